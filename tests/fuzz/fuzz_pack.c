// Loads a pack and plays what loads. The input is a zip or, since mutations rarely get past a zip's
// checksums, plain files, each after "\n@@name\n".
#include "fuzz/fuzz.h"

#include "face/posed_face.h"
#include "pack/pack.h"
#include "support/packs.h"

#include <facesticker/player.h>

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FILES = 32,
    MAX_ALLOCATION_BYTES = 4 << 20, ///< Keeps runs quick, and tries the failures.
};

typedef struct files {
    const char *names[MAX_FILES];
    uint8_t *bytes[MAX_FILES];
    size_t sizes[MAX_FILES];
    int count;
} files;

static void *allocate(void *user, size_t size) {
    (void)user;
    return size <= MAX_ALLOCATION_BYTES ? malloc(size) : NULL;
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

static uint8_t *find(uint8_t *from, uint8_t *end, const char *mark) {
    const size_t size = strlen(mark);
    for (; (size_t)(end - from) >= size; from++) {
        if (*from == '\n' && memcmp(from, mark, size) == 0) {
            return from;
        }
    }
    return end;
}

static files split(uint8_t *bytes, size_t size) {
    files found = {0};
    uint8_t *end = bytes + size;
    for (uint8_t *at = find(bytes, end, "\n@@"); at < end && found.count < MAX_FILES;) {
        uint8_t *name_end = find(at + 1, end, "\n");
        if (name_end == end) {
            break;
        }
        *name_end = '\0';
        found.names[found.count] = (const char *)at + 3;
        found.bytes[found.count] = name_end + 1;
        at = find(name_end + 1, end, "\n@@");
        found.sizes[found.count] = (size_t)(at - name_end - 1);
        mend_png_checksums(name_end + 1, found.sizes[found.count++]);
    }
    return found;
}

static bool list_files(void *user, fsk_file_visitor visit, void *context) {
    const files *all = user;
    for (int i = 0; i < all->count; i++) {
        visit(context, all->names[i], all->sizes[i]);
    }
    return true;
}

static bool read_listed(void *user, const char *name, void *buffer, size_t size) {
    const files *all = user;
    for (int i = 0; i < all->count; i++) {
        if (strcmp(all->names[i], name) == 0) {
            require(size <= all->sizes[i]);
            memcpy(buffer, all->bytes[i], size);
            return true;
        }
    }
    abort();
}

static void check_frame(const fsk_frame *frame, const fsk_draw_texture *textures) {
    for (int level = 0; level < frame->level_count; level++) {
        const fsk_draw_texture *texture = &textures[frame->texture];
        const fsk_box *box = &frame->levels[level].in_texture;
        require(texture->pixels && texture->rows_due == texture->height_px);
        require(box->left > 0 && box->left < box->right && box->right < 1);
        require(box->top > 0 && box->top < box->bottom && box->bottom < 1);
    }
}

static void decode_every_frame(fsk_pack *pack) {
    fsk_worker *worker = NULL;
    fsk_stream *stream = NULL;
    require(fsk_worker_create(NULL, &worker) == FSK_OK);
    require(fsk_pack_create_stream(pack, worker, false, NULL, &stream) == FSK_OK);
    fsk_draw_texture *textures = calloc(fsk_stream_texture_count(stream) + 1, sizeof *textures);
    for (int node = 0; node < pack->config.node_count; node++) {
        const fsk_sequence *sequence = pack->frames.uses[node].sequence;
        for (int index = 0; sequence && index < sequence->count; index++) {
            fsk_frame_request request = {.node = node, .index = index};
            fsk_stream_update(stream, &request, 1, 0, true);
            fsk_stream_pin pin = fsk_stream_pin_textures(stream, textures);
            check_frame(request.frame, textures);
            fsk_stream_unpin(&pin);
        }
    }
    free(textures);
    fsk_stream_close(stream);
    fsk_worker_destroy(worker);
}

static void check_list(const fsk_draw_list *list) {
    for (uint32_t i = 0; i < list->vertex_count * 4; i++) {
        require(isfinite(list->vertices[i / 4].position[i % 4]));
    }
    for (uint32_t i = 0; i < list->passes.count; i++) {
        const fsk_draw_pass *pass = FSK_ITEM(fsk_draw_pass, list->passes, i);
        require(pass->first_index + pass->index_count <= list->index_count);
        for (uint32_t k = 0; k < pass->index_count; k++) {
            require(pass->first_vertex + list->indices[pass->first_index + k] < list->vertex_count);
        }
        for (int k = 0; k < 16; k++) {
            require(isfinite(pass->parameters[k / 4][k % 4]));
        }
    }
    for (uint32_t i = 0; i < list->commands.count; i++) {
        const fsk_draw_command *command = FSK_ITEM(fsk_draw_command, list->commands, i);
        if (command->type != FSK_COMMAND_MESH) {
            continue;
        }
        const fsk_draw_mesh *mesh = &command->mesh;
        const fsk_draw_buffer *shape = FSK_ITEM(fsk_draw_buffer, list->buffers, mesh->shape_buffer);
        const uint16_t *indices =
            FSK_ITEM(fsk_draw_buffer, list->buffers, mesh->index_buffer)->bytes;
        for (uint32_t k = 0; k < mesh->index_count; k++) {
            require(indices[k] < shape->size_bytes / sizeof(fsk_shape_vertex));
        }
    }
}

// Faces come and go, turn, smile and open their mouths, and the app taps.
static void play_on_faces(fsk_pack *pack) {
    fsk_player *player = NULL;
    fsk_draw_list *list = NULL;
    require(fsk_player_create(NULL, &player, NULL) == FSK_OK);
    require(fsk_draw_list_create(NULL, &list, NULL) == FSK_OK);
    fsk_player_set_blocking(player, true);
    fsk_player_set_seed(player, 1);
    require(fsk_player_set_pack(player, pack) == FSK_OK);
    for (int step = 0; step < 8; step++) {
        const int64_t time_us = (int64_t)step * step * 30000;
        const float swing = (float)(step % 4) * 0.2f;
        const posed_face posed[] = {
            pose_face((posing){.x = 400, .y = 300, .yaw = swing, .jaw_drop = swing}),
            pose_face((posing){.x = 900, .y = 400, .roll = swing, .smile = swing})};
        const fsk_face faces[] = {posed_as_face(&posed[0]), posed_as_face(&posed[1])};
        const fsk_tracking tracking =
            posed_as_tracking(faces, step == 6 ? 0 : 1 + step % 2, time_us);
        const fsk_view view = FSK_INIT(fsk_view, 320, 180, .mirrored = step % 2);
        require(fsk_player_submit_faces(player, &tracking, NULL) == FSK_OK);
        require(step % 3 || fsk_player_fire(player, "tap", NULL, NULL) == FSK_OK);
        require(fsk_player_update(player, time_us, NULL) == FSK_OK);
        require(fsk_player_build(player, &view, list, NULL) == FSK_OK);
        check_list(list);
    }
    fsk_draw_list_destroy(list);
    fsk_player_destroy(player);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // The budget and the texture size vary with the input, to reach streaming and scaling.
    const fsk_pack_options options =
        FSK_INIT(fsk_pack_options, .allocator = {allocate, release, NULL},
                 .memory_budget_bytes = (size_t)100000 << size % 4,
                 .max_texture_size_px = 64 << size % 3, .check_every_frame = size % 5 == 0);
    uint8_t *copy = memcpy(malloc(size + 1), data, size);
    files all = split(copy, size);
    const fsk_file_source source = FSK_INIT(fsk_file_source, list_files, read_listed, .user = &all);
    fsk_pack *pack = NULL;
    fsk_error error = {0};
    const fsk_result result = all.count > 0
                                  ? fsk_pack_open_source(&source, &options, &pack, &error)
                                  : fsk_pack_open_memory(copy, size, &options, &pack, &error);
    require(result == error.code && (result == FSK_OK) == (pack != NULL));
    require(result == FSK_OK || error.message[0]);
    if (pack) {
        decode_every_frame(pack);
        play_on_faces(pack);
    }
    fsk_pack_release(pack);
    free(copy);
    return 0;
}
