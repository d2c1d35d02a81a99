#include "player/build.h"

#include "player/player.h"
#include "player/view_builder.h"

#include <string.h>

static void add_loading_capacity(const fsk_scene *scene, size_t *capacity) {
    fsk_list_stream_capacity(scene->stream, capacity);
    capacity[FSK_LIST_MESH_NEEDS] += scene->pack->resources.mesh_need_count;
    // A picture is one texture with a stream of its own.
    const size_t picture_count = (size_t)scene->pictures.count + (size_t)scene->next_pictures.count;
    capacity[FSK_LIST_TEXTURES] += picture_count;
    capacity[FSK_LIST_PINS] += picture_count;
}

static void add_capacity(const fsk_scene *scene, size_t *capacity) {
    add_loading_capacity(scene, capacity);
    for (int array = 0; array < FSK_LIST_ARRAY_COUNT; array++) {
        capacity[array] += scene->list_capacity[array];
    }
}

static int add_textures(fsk_list_builder *list, const fsk_scene *scene) {
    const int first = fsk_list_add_stream(list, scene->stream);
    for (int i = 0; i < scene->pictures.count; i++) {
        fsk_list_add_stream(list, scene->pictures.items[i].picture->stream);
    }
    for (int i = 0; i < scene->next_pictures.count; i++) {
        fsk_list_add_stream(list, scene->next_pictures.items[i].picture->stream);
    }
    return first;
}

static void add_slot(fsk_view_builder *builder, int number, const fsk_slot *slot) {
    fsk_list_builder *list = builder->context.list;
    fsk_view_slot *added = &builder->slots[number];
    added->scene = slot->scene;
    added->first_texture = add_textures(list, slot->scene);
    added->first_picture =
        added->first_texture + (int)fsk_stream_texture_count(slot->scene->stream);
    added->first_buffer = (int)list->arrays[FSK_LIST_BUFFERS].count;
    const fsk_resources *resources = &slot->scene->pack->resources;
    for (size_t i = 0; i < resources->buffer_count; i++) {
        *(fsk_draw_buffer *)fsk_list_add(list, FSK_LIST_BUFFERS, 1) = resources->buffers[i];
    }
    uint8_t rank = 0;
    for (int face = 0; face < builder->faces->count; face++) {
        const uint64_t serial = builder->faces->serials[face];
        const int index = serial ? fsk_face_table_find(&slot->faces, serial) : FSK_NO_FACE;
        const bool is_chosen =
            serial ? index != FSK_NO_FACE &&
                         !(slot->faces.choice.only_one && builder->faces->is_newcomer[face])
                   : fsk_face_is_chosen(slot->faces.choice, builder->faces->faces[face].id);
        added->indices[face] = (uint8_t)index;
        added->ranks[face] = is_chosen ? rank++ : FSK_MAX_FACES;
    }
    for (int node = 0; node < slot->scene->node_count; node++) {
        if (!builder->context.projection.view.no_passes ||
            !fsk_node_needs_picture(slot->scene->nodes[node].state.node)) {
            builder->nodes[builder->node_count++] = (fsk_view_node){(uint8_t)number, (uint8_t)node};
        }
    }
}

static void add_needs(const fsk_scene *scene, fsk_list_builder *list) {
    if (!scene) {
        return;
    }
    fsk_shader_needs *needs = &list->published.needs;
    needs->passes |= scene->needs.passes;
    needs->masked_passes |= scene->needs.masked_passes;
    needs->masked_sprites |= scene->needs.masked_sprites;
    needs->shadows |= scene->needs.shadows;
    const fsk_resources *resources = &scene->pack->resources;
    for (size_t i = 0; i < resources->mesh_need_count; i++) {
        *(uint32_t *)fsk_list_add(list, FSK_LIST_MESH_NEEDS, 1) = resources->mesh_needs[i];
    }
}

typedef struct mask_list {
    int count;
    const char *names[FSK_MAX_MASKS];
} mask_list;

// Gives each mask of the packs that play a place in the list.
static fsk_result number_masks(const fsk_slots *shown, fsk_view_builder *builder, mask_list *masks,
                               fsk_error *error) {
    for (int slot = 0; slot < shown->count; slot++) {
        const fsk_scene *scene = shown->slots[slot].scene;
        for (int own = 0; scene && own < scene->pack->config.mask_count; own++) {
            const char *name = scene->pack->config.masks[own];
            int index = 0;
            while (index < masks->count && strcmp(masks->names[index], name) != 0) {
                index++;
            }
            if (index == FSK_MAX_MASKS) {
                return FSK_FAIL(
                    error, FSK_ERROR_LIMIT,
                    "slot %d needs the mask \"%s\", but all slots together can use only %d masks",
                    slot, name, FSK_MAX_MASKS);
            }
            masks->names[index] = name;
            masks->count = FSK_MAX(masks->count, index + 1);
            builder->slots[slot].mask_bits[own] = 1U << index;
        }
    }
    return FSK_OK;
}

static void list_masks_and_needs(const fsk_slots *shown, const mask_list *masks,
                                 fsk_list_builder *list) {
    list->published.masks.count = (uint32_t)masks->count;
    for (int i = 0; i < masks->count; i++) {
        memcpy(list->masks[i].text, masks->names[i], strlen(masks->names[i]) + 1);
    }
    list->published.needs = (fsk_shader_needs){0};
    for (int slot = 0; slot < shown->count; slot++) {
        add_needs(shown->slots[slot].scene, list);
        add_needs(shown->slots[slot].next, list);
    }
}

static fsk_result begin_list(const fsk_slots *shown, const fsk_projection *projection,
                             fsk_draw_list *list, fsk_error *error) {
    size_t capacity[FSK_LIST_ARRAY_COUNT] = {0};
    for (const fsk_slot *slot = shown->slots; slot < shown->slots + shown->count; slot++) {
        if (slot->scene) {
            add_capacity(slot->scene, capacity);
        }
        if (slot->next) {
            add_loading_capacity(slot->next, capacity);
        }
    }
    // Once one sprite is tinted, every vertex has a tint, those of passes too.
    capacity[FSK_LIST_TINTS] = capacity[FSK_LIST_VERTICES];
    FSK_TRY(fsk_list_begin((fsk_list_builder *)list, capacity, error));
    list->width_px = projection->view.width_px;
    list->height_px = projection->view.height_px;
    list->area = projection->area;
    list->top_down = projection->view.top_down;
    list->crop = projection->view.crop;
    list->fit = projection->view.fit;
    list->owner = shown->owner;
    list->light_probe = (fsk_light_probe){0};
    memcpy(list->clip_from_picture, projection->clip_from_picture, sizeof list->clip_from_picture);
    return FSK_OK;
}

fsk_result fsk_build_view(const fsk_slots *shown, const fsk_view *view, fsk_view_faces *faces,
                          fsk_draw_list *list, fsk_error *error) {
    FSK_REQUIRE(error, view);
    FSK_REQUIRE(error, list);
    fsk_view_builder builder;
    builder.faces = faces;
    builder.node_count = 0;
    builder.context.list = (fsk_list_builder *)list;
    fsk_projection *projection = &builder.context.projection;
    FSK_TRY(fsk_projection_make(view, faces->size_px, projection, error));
    for (int face = 0; face < faces->count; face++) {
        fsk_projection_place_head(projection, faces->size_px, &faces->faces[face].head);
    }
    builder.context.faces = faces->faces;
    builder.context.face_count = faces->count;
    mask_list masks = {0};
    FSK_TRY(number_masks(shown, &builder, &masks, error));
    FSK_TRY(begin_list(shown, projection, list, error));
    list_masks_and_needs(shown, &masks, builder.context.list);
    for (int slot = 0; slot < shown->count; slot++) {
        if (shown->slots[slot].scene) {
            add_slot(&builder, slot, &shown->slots[slot]);
        }
        if (shown->slots[slot].next) {
            add_textures(builder.context.list, shown->slots[slot].next);
        }
    }
    fsk_draw_nodes(&builder);
    fsk_list_publish(builder.context.list);
    return FSK_OK;
}

fsk_result fsk_build_live_view(const fsk_slots *shown, const fsk_view *view, fsk_draw_list *list,
                               fsk_error *error) {
    const fsk_tracked_faces *live = &shown->tracked;
    fsk_view_faces faces;
    faces.size_px[0] = live->width_px;
    faces.size_px[1] = live->height_px;
    faces.count = (int)live->count;
    for (int face = 0; face < faces.count; face++) {
        faces.faces[face].head = live->faces[face].head;
        faces.faces[face].detail = fsk_surfaces_of_live_face(shown->surfaces, &live->faces[face]);
        faces.faces[face].unwarped = NULL;
        faces.faces[face].id = live->faces[face].state.id;
        faces.serials[face] = live->faces[face].serial;
        faces.is_newcomer[face] = false;
    }
    return fsk_build_view(shown, view, &faces, list, error);
}

fsk_result fsk_player_build(const fsk_player *player, const fsk_view *view, fsk_draw_list *list,
                            fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_TRY(fsk_build_live_view(&player->shown, view, list, error));
    list->light_probe.live = true;
    list->light_probe.time_us = player->time_us;
    return FSK_OK;
}
