// Making, copying and destroying a scene.
#include "player/scene.h"

#include "core/hash.h"

#include <string.h>
#include <time.h>

static void add_list_capacity(const fsk_node *node, size_t *capacity) {
    size_t per_face[FSK_LIST_ARRAY_COUNT] = {[FSK_LIST_PLACEMENTS] = 1};
    node->kind->capacity(node, per_face);
    per_face[FSK_LIST_COMMANDS] += node->mask.within || node->mask.behind ? 2 : 0;
    for (int array = 0; array < FSK_LIST_ARRAY_COUNT; array++) {
        capacity[array] += per_face[array] * (size_t)node->max_faces;
    }
}

static void add_needs(const fsk_node *node, fsk_shader_needs *needs) {
    const uint32_t never_masked =
        1U << FSK_PASS_BLUR | 1U << FSK_PASS_SKIN_BLUR | 1U << FSK_PASS_MATTE;
    const bool is_masked = node->mask.within || node->mask.behind;
    needs->passes |= node->pass_shaders;
    needs->masked_passes |= (is_masked ? node->pass_shaders & ~never_masked : 0) |
                            (node->own_mask ? 1U << FSK_PASS_MASK : 0);
    needs->masked_sprites |= is_masked && !node->pass_shaders;
}

static int count_shaders(fsk_shader_needs needs) {
    // Sprites come with and without tints, and the picture and masks with and without reducing.
    const int others = 2 * (needs.masked_sprites + (needs.masked_sprites || needs.passes) +
                            (needs.masked_sprites || needs.masked_passes));
    return __builtin_popcount(needs.passes) + __builtin_popcount(needs.masked_passes) + others;
}

static int count_mesh_shaders(const fsk_scene *scene) {
    const fsk_resources *resources = &scene->pack->resources;
    if (resources->mesh_need_count == 0) {
        return 0;
    }
    // The occluder, the light probe and the shadow have their own, and glass has a second.
    int count = 1 + scene->pack->config.lighting.matches_camera + 2 * scene->needs.shadows;
    for (size_t i = 0; i < resources->mesh_need_count; i++) {
        count += resources->mesh_needs[i] & FSK_MESH_GLASS ? 2 : 1;
    }
    return count;
}

static fsk_result create_nodes(fsk_scene *scene) {
    const fsk_config *config = &scene->pack->config;
    const int count = scene->pack->preview_only ? 0 : config->node_count;
    scene->nodes = FSK_ARENA_NEW(&scene->arena, fsk_playing_node, count);
    scene->frame_requests =
        FSK_ARENA_NEW(&scene->arena, fsk_frame_request, count * (FSK_MAX_FACES + 1));
    if (!scene->nodes || !scene->frame_requests) {
        return FSK_ERROR_MEMORY;
    }
    while (scene->node_count < count) {
        const fsk_node *node = config->nodes[scene->node_count];
        fsk_playing_node *playing = &scene->nodes[scene->node_count++];
        playing->state.node = node;
        playing->state.parent =
            node->parent.index == FSK_NONE ? NULL : &scene->nodes[node->parent.index].state;
        if (node->after.index != FSK_NONE) {
            playing->after = &scene->nodes[node->after.index];
            scene->nodes[node->after.index].leads = true;
        }
        playing->playback_count =
            fsk_pack_has_clock_per_face(scene->pack, node) ? FSK_MAX_FACES + 1 : 1;
        playing->playbacks = FSK_ARENA_NEW(&scene->arena, fsk_playback, playing->playback_count);
        playing->settings =
            fsk_arena_alloc(&scene->arena, node->kind->traits & FSK_ON_FACE ? FSK_MAX_FACES + 1 : 1,
                            node->kind->size_bytes);
        const bool leads_group = node->choice.group && node->choice.first_of_group == node->index;
        playing->choices =
            leads_group ? FSK_ARENA_NEW(&scene->arena, fsk_choice_state, FSK_MAX_FACES + 1) : NULL;
        if (!playing->playbacks || !playing->settings || (leads_group && !playing->choices)) {
            return FSK_ERROR_MEMORY;
        }
        add_list_capacity(node, scene->list_capacity);
        add_needs(node, &scene->needs);
        scene->hides_room |= node->own_mask != 0;
        FSK_TRY(node->kind->create ? node->kind->create(&playing->state, &scene->arena) : FSK_OK);
    }
    return FSK_OK;
}

fsk_result fsk_scene_create(fsk_pack *pack, fsk_worker *worker, bool on_demand,
                            const fsk_allocator *allocator, fsk_scene **scene) {
    fsk_arena arena = {.allocator = *allocator};
    fsk_scene *made = FSK_ARENA_NEW(&arena, fsk_scene, 1);
    if (!made) {
        return FSK_ERROR_MEMORY;
    }
    made->arena = arena;
    made->pack = pack;
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    made->seed = fsk_hash((uintptr_t)made, &now, sizeof now);
    made->uses_surface = fsk_pack_uses_surface(pack);
    made->list_capacity[FSK_LIST_BUFFERS] = pack->resources.buffer_count;
    if (fsk_pack_create_stream(pack, worker, on_demand, allocator, &made->stream) != FSK_OK ||
        create_nodes(made) != FSK_OK) {
        fsk_scene_destroy(made);
        return FSK_ERROR_MEMORY;
    }
    made->needs.shadows = pack->resources.mesh_need_count > 0 && pack->config.lighting.shadow > 0;
    made->mesh_warm_up_count = count_mesh_shaders(made);
    made->warm_up_count = count_shaders(made->needs) + made->mesh_warm_up_count;
    *scene = made;
    return FSK_OK;
}

void fsk_scene_destroy(fsk_scene *scene) {
    if (!scene) {
        return;
    }
    for (int i = 0; i < scene->node_count; i++) {
        fsk_node_state *state = &scene->nodes[i].state;
        if (state->node->kind->destroy) {
            state->node->kind->destroy(state);
        }
    }
    fsk_picture_set_empty(&scene->asked.pictures);
    fsk_picture_set_empty(&scene->next_pictures);
    fsk_picture_set_empty(&scene->pictures);
    fsk_stream_close(scene->stream);
    fsk_arena_release(&scene->arena);
}

void fsk_scene_copy(const fsk_scene *from, fsk_scene *to, bool all) {
    to->overrides = from->overrides;
    to->seed = from->seed;
    fsk_picture_set_copy(&from->pictures, &to->pictures);
    if (!all && from->uploads_pictures) {
        fsk_picture_set_copy(&from->next_pictures, &to->next_pictures);
        to->uploads_pictures = true;
    }
    to->now_us = all ? from->now_us : 0;
    for (int i = 0; all && i < to->node_count; i++) {
        const fsk_playing_node *original = &from->nodes[i];
        memcpy(to->nodes[i].playbacks, original->playbacks,
               (size_t)original->playback_count * sizeof *original->playbacks);
        if (original->state.node->kind->copy) {
            original->state.node->kind->copy(&original->state, &to->nodes[i].state);
        }
    }
}

void fsk_scene_take_requests(fsk_scene *scene, uint64_t step_us) {
    if (!scene) {
        return;
    }
    fsk_scene_requests *asked = &scene->asked;
    fsk_overrides_step(&asked->overrides, step_us, &scene->overrides);
    // An upload that has begun is finished first, or pictures that come quickly would never show.
    if (asked->changes_pictures && !scene->uploads_pictures) {
        fsk_picture_set_copy(&asked->pictures, &scene->next_pictures);
        scene->uploads_pictures = true;
        asked->changes_pictures = false;
    }
    if (asked->seeks) {
        scene->now_us = asked->position_us;
        scene->seeks = true;
        asked->seeks = false;
    }
}
