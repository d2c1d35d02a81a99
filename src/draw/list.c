#include "draw/list.h"

#include "core/error.h"
#include "core/memory.h"

#include <string.h>

static const size_t item_sizes[FSK_LIST_ARRAY_COUNT] = {
    [FSK_LIST_TEXTURES] = sizeof(fsk_draw_texture),
    [FSK_LIST_BUFFERS] = sizeof(fsk_draw_buffer),
    [FSK_LIST_VERTICES] = sizeof(fsk_sprite_vertex),
    [FSK_LIST_INDICES] = sizeof(uint16_t),
    [FSK_LIST_COMMANDS] = sizeof(fsk_draw_command),
    [FSK_LIST_PLACEMENTS] = sizeof(fsk_placement),
    [FSK_LIST_SHAPES] = sizeof(fsk_shape_vertex),
    [FSK_LIST_TINTS] = 4,
    [FSK_LIST_PINS] = sizeof(fsk_stream_pin),
    [FSK_LIST_HIT_TARGETS] = sizeof(fsk_hit_target),
    [FSK_LIST_PASSES] = sizeof(fsk_list_pass),
    [FSK_LIST_WARP_STEPS] = sizeof(fsk_warp_step),
    [FSK_LIST_LIGHTS] = sizeof(fsk_draw_light),
    [FSK_LIST_MESH_NEEDS] = sizeof(uint32_t),
    [FSK_LIST_SORTED_MESHES] = sizeof(fsk_draw_mesh),
    [FSK_LIST_SORT_KEYS] = sizeof(fsk_sort_key),
    [FSK_LIST_FADING_GROUPS] = sizeof(fsk_fading_group),
};

fsk_result fsk_draw_list_create(const fsk_allocator *allocator, fsk_draw_list **list,
                                fsk_error *error) {
    FSK_REQUIRE(error, list);
    fsk_list_builder *made = fsk_alloc_zeroed(allocator, 1, sizeof *made);
    *list = (fsk_draw_list *)made;
    if (!made) {
        return FSK_FAIL_MEMORY(error);
    }
    made->allocator = allocator ? *allocator : (fsk_allocator){0};
    made->published.struct_size = sizeof made->published;
    fsk_list_publish(made);
    return FSK_OK;
}

static void unpin(fsk_list_builder *list) {
    for (size_t pin = 0; pin < list->arrays[FSK_LIST_PINS].count; pin++) {
        fsk_stream_unpin((fsk_stream_pin *)list->arrays[FSK_LIST_PINS].items + pin);
    }
}

void fsk_draw_list_destroy(fsk_draw_list *list) {
    fsk_list_builder *storage = (fsk_list_builder *)list;
    if (!storage) {
        return;
    }
    unpin(storage);
    for (int array = 0; array < FSK_LIST_ARRAY_COUNT; array++) {
        fsk_free(&storage->allocator, storage->arrays[array].items);
    }
    fsk_free(&storage->allocator, storage);
}

fsk_result fsk_list_begin(fsk_list_builder *list, const size_t capacity[FSK_LIST_ARRAY_COUNT],
                          fsk_error *error) {
    void *larger[FSK_LIST_ARRAY_COUNT] = {0};
    bool failed = false;
    for (int array = 0; array < FSK_LIST_ARRAY_COUNT && !failed; array++) {
        if (capacity[array] > list->arrays[array].capacity) {
            larger[array] = fsk_alloc(&list->allocator, capacity[array] * item_sizes[array]);
            failed = !larger[array];
        }
    }
    if (failed) {
        for (int array = 0; array < FSK_LIST_ARRAY_COUNT; array++) {
            fsk_free(&list->allocator, larger[array]);
        }
        return FSK_FAIL_MEMORY(error);
    }
    unpin(list);
    for (int array = 0; array < FSK_LIST_ARRAY_COUNT; array++) {
        struct fsk_list_storage *storage = &list->arrays[array];
        if (larger[array]) {
            fsk_free(&list->allocator, storage->items);
            *storage =
                (struct fsk_list_storage){.items = larger[array], .capacity = capacity[array]};
        }
        storage->count = 0;
    }
    list->mask = (fsk_draw_mask){0};
    list->published.picture_image = FSK_IMAGE_NONE;
    list->published.serial++;
    return FSK_OK;
}

void *fsk_list_add(fsk_list_builder *list, fsk_list_array array, size_t count) {
    struct fsk_list_storage *storage = &list->arrays[array];
    const size_t first = storage->count;
    storage->count += count;
    return storage->items ? (char *)storage->items + first * item_sizes[array] : NULL;
}

void fsk_list_stream_capacity(const fsk_stream *stream, size_t *capacity) {
    capacity[FSK_LIST_TEXTURES] += fsk_stream_texture_count(stream);
    capacity[FSK_LIST_PINS]++;
}

int fsk_list_add_stream(fsk_list_builder *list, fsk_stream *stream) {
    const int first = (int)list->arrays[FSK_LIST_TEXTURES].count;
    fsk_draw_texture *textures =
        fsk_list_add(list, FSK_LIST_TEXTURES, fsk_stream_texture_count(stream));
    *(fsk_stream_pin *)fsk_list_add(list, FSK_LIST_PINS, 1) =
        fsk_stream_pin_textures(stream, textures);
    return first;
}

static fsk_draw_sprites *open_batch(fsk_list_builder *list, int texture, fsk_blend blend,
                                    size_t vertex_count) {
    const struct fsk_list_storage *commands = &list->arrays[FSK_LIST_COMMANDS];
    const size_t first_vertex = list->arrays[FSK_LIST_VERTICES].count;
    const fsk_command_type type = texture < 0 ? FSK_COMMAND_PICTURE_SPRITES : FSK_COMMAND_SPRITES;
    if (commands->count > 0) {
        fsk_draw_command *last = (fsk_draw_command *)commands->items + commands->count - 1;
        if (last->type == type && last->sprites.texture == texture &&
            last->sprites.blend == blend &&
            first_vertex + vertex_count - last->sprites.first_vertex <= UINT16_MAX) {
            return &last->sprites;
        }
    }
    fsk_draw_command *command = fsk_list_add(list, FSK_LIST_COMMANDS, 1);
    command->type = type;
    command->sprites = (fsk_draw_sprites){
        .texture = texture,
        .blend = blend,
        .first_vertex = (uint32_t)first_vertex,
        .first_index = (uint32_t)list->arrays[FSK_LIST_INDICES].count,
    };
    return &command->sprites;
}

fsk_sprite_vertex *fsk_list_add_sprite(fsk_list_builder *list, int texture, fsk_blend blend,
                                       size_t vertex_count, const uint16_t *indices,
                                       size_t index_count) {
    fsk_draw_sprites *batch = open_batch(list, texture, blend, vertex_count);
    const size_t base = list->arrays[FSK_LIST_VERTICES].count - batch->first_vertex;
    fsk_hit_target *target = fsk_list_add(list, FSK_LIST_HIT_TARGETS, 1);
    target->placement = (int)list->arrays[FSK_LIST_PLACEMENTS].count - 1;
    target->layer = FSK_NONE;
    target->sprites = *batch;
    target->sprites.first_index += batch->index_count;
    target->sprites.index_count = (uint32_t)index_count;

    uint16_t *added = fsk_list_add(list, FSK_LIST_INDICES, index_count);
    for (size_t i = 0; indices && i < index_count; i++) {
        added[i] = (uint16_t)(base + indices[i]);
    }
    for (size_t corner = base; !indices && corner < base + vertex_count; corner += 4, added += 6) {
        const uint16_t first = (uint16_t)corner;
        memcpy(added, (uint16_t[]){first, first + 1, first + 2, first + 2, first + 1, first + 3},
               6 * sizeof *added);
    }
    batch->index_count += (uint32_t)index_count;
    return fsk_list_add(list, FSK_LIST_VERTICES, vertex_count);
}

void fsk_list_set_mask(fsk_list_builder *list, fsk_draw_mask mask) {
    if (mask.within != list->mask.within || mask.behind != list->mask.behind) {
        list->mask = mask;
        *(fsk_draw_command *)fsk_list_add(list, FSK_LIST_COMMANDS, 1) =
            (fsk_draw_command){.type = FSK_COMMAND_MASK, .mask = mask};
    }
}

uint8_t *fsk_list_add_tints(fsk_list_builder *list, size_t count) {
    const size_t white_count =
        list->arrays[FSK_LIST_VERTICES].count - count - list->arrays[FSK_LIST_TINTS].count;
    memset(fsk_list_add(list, FSK_LIST_TINTS, white_count), UINT8_MAX, white_count * 4);
    return fsk_list_add(list, FSK_LIST_TINTS, count);
}

static fsk_items items_of(const fsk_list_builder *list, fsk_list_array array) {
    return (fsk_items){.data = list->arrays[array].items,
                       .count = (uint32_t)list->arrays[array].count,
                       .stride_bytes = (uint32_t)item_sizes[array]};
}

void fsk_list_publish(fsk_list_builder *list) {
    fsk_draw_list *published = &list->published;
    published->textures = items_of(list, FSK_LIST_TEXTURES);
    published->buffers = items_of(list, FSK_LIST_BUFFERS);
    published->commands = items_of(list, FSK_LIST_COMMANDS);
    published->placements = items_of(list, FSK_LIST_PLACEMENTS);
    published->passes = items_of(list, FSK_LIST_PASSES);
    published->lights = items_of(list, FSK_LIST_LIGHTS);
    published->mesh_needs = items_of(list, FSK_LIST_MESH_NEEDS);
    published->masks.data = list->masks;
    published->masks.stride_bytes = sizeof *list->masks;
    published->vertices = list->arrays[FSK_LIST_VERTICES].items;
    published->vertex_count = (uint32_t)list->arrays[FSK_LIST_VERTICES].count;
    published->vertex_tints = NULL;
    if (list->arrays[FSK_LIST_TINTS].count > 0) {
        fsk_list_add_tints(list, 0);
        published->vertex_tints = list->arrays[FSK_LIST_TINTS].items;
    }
    published->indices = list->arrays[FSK_LIST_INDICES].items;
    published->index_count = (uint32_t)list->arrays[FSK_LIST_INDICES].count;
}
