#include "player/build.h"

#include "draw/layer.h"
#include "player/player.h"

#include <string.h>

/// One slot in one view.
typedef struct view_slot {
    const fsk_scene *scene;
    int first_texture, first_picture, first_buffer;
    /// By the view's faces: the slot's rank for each, or FSK_MAX_FACES, and its face index.
    uint8_t ranks[FSK_MAX_FACES], indices[FSK_MAX_FACES];
} view_slot;

typedef struct view_node {
    uint8_t slot, node;
} view_node;

typedef struct view_builder {
    fsk_draw_context context;
    const fsk_view_faces *faces;
    view_slot slots[FSK_SLOT_COUNT];
    int node_count;
    view_node nodes[FSK_SLOT_COUNT * FSK_MAX_NODES]; ///< Of all slots, in drawing order.
} view_builder;

static void add_texture_capacity(const fsk_scene *scene, size_t *capacity) {
    fsk_list_stream_capacity(scene->stream, capacity);
    // A picture is one texture with a stream of its own.
    const size_t picture_count = (size_t)scene->pictures.count + (size_t)scene->next_pictures.count;
    capacity[FSK_LIST_TEXTURES] += picture_count;
    capacity[FSK_LIST_PINS] += picture_count;
}

static void add_capacity(const fsk_scene *scene, size_t *capacity) {
    add_texture_capacity(scene, capacity);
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

static void add_slot(view_builder *builder, int number, const fsk_slot *slot) {
    fsk_list_builder *list = builder->context.list;
    view_slot *added = &builder->slots[number];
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
        builder->nodes[builder->node_count++] = (view_node){(uint8_t)number, (uint8_t)node};
    }
}

static const fsk_node_state *state_of(const view_builder *builder, int at) {
    return &builder->slots[builder->nodes[at].slot].scene->nodes[builder->nodes[at].node].state;
}

static bool is_shown(const view_builder *builder, int at, int face) {
    const view_slot *slot = &builder->slots[builder->nodes[at].slot];
    const fsk_node_state *state = state_of(builder, at);
    return slot->ranks[face] < state->node->max_faces &&
           state->appearances[slot->indices[face]].shown;
}

// `face` is among the view's, or FSK_NONE.
static void draw_node(view_builder *builder, int at, int face) {
    const view_slot *slot = &builder->slots[builder->nodes[at].slot];
    const fsk_node_state *state = state_of(builder, at);
    fsk_draw_context *context = &builder->context;
    context->slot = builder->nodes[at].slot;
    context->node = builder->nodes[at].node;
    context->blend = state->node->blend;
    context->first_texture = slot->first_texture;
    context->first_picture = slot->first_picture;
    context->first_buffer = slot->first_buffer;
    context->face = face == FSK_NONE ? NULL : &builder->faces->faces[face];
    context->face_index = face == FSK_NONE ? FSK_NO_FACE : slot->indices[face];
    context->appearance = &state->appearances[context->face_index];
    state->node->kind->draw(state, context);
}

static void draw_flat_node(view_builder *builder, int at) {
    const fsk_node_state *state = state_of(builder, at);
    if (!(state->node->kind->traits & FSK_ON_FACE)) {
        if (state->appearances[FSK_NO_FACE].shown) {
            draw_node(builder, at, FSK_NONE);
        }
        return;
    }
    for (int face = 0; face < builder->faces->count; face++) {
        if (is_shown(builder, at, face)) {
            draw_node(builder, at, face);
        }
    }
}

// The layer has the lighting of the first pack that draws into it.
static void draw_layer(view_builder *builder, int first, int end, int face) {
    const fsk_lighting *lighting = NULL;
    for (int at = first; at < end; at++) {
        if (is_shown(builder, at, face)) {
            if (!lighting) {
                fsk_layer_begin(&builder->context);
                lighting = &builder->slots[builder->nodes[at].slot].scene->pack->config.lighting;
            }
            draw_node(builder, at, face);
        }
    }
    if (lighting) {
        fsk_layer_end(&builder->context, lighting);
    }
}

// Draws `first` and the layer nodes that directly follow it with the same blend mode, in one layer
// for each face. Returns the node after them.
static int draw_layers(view_builder *builder, int first) {
    int end = first + 1;
    while (end < builder->node_count && state_of(builder, end)->node->kind->traits & FSK_IN_LAYER &&
           state_of(builder, end)->node->blend == state_of(builder, first)->node->blend) {
        end++;
    }
    // The smaller face is the farther one, and is drawn first.
    const fsk_view_face *faces = builder->faces->faces;
    const int count = builder->faces->count;
    int order[FSK_MAX_FACES];
    for (int face = 0; face < count; face++) {
        int at = face;
        for (; at > 0 &&
               faces[order[at - 1]].head.pixels_per_metre > faces[face].head.pixels_per_metre;
             at--) {
            order[at] = order[at - 1];
        }
        order[at] = face;
    }
    for (int turn = 0; turn < count; turn++) {
        draw_layer(builder, first, end, order[turn]);
    }
    return end;
}

static fsk_result begin_list(const fsk_slots *shown, const fsk_projection *projection,
                             fsk_draw_list *list, fsk_error *error) {
    size_t capacity[FSK_LIST_ARRAY_COUNT] = {0};
    for (const fsk_slot *slot = shown->slots; slot < shown->slots + shown->count; slot++) {
        if (slot->scene) {
            add_capacity(slot->scene, capacity);
        }
        if (slot->next) {
            add_texture_capacity(slot->next, capacity);
        }
    }
    FSK_TRY(fsk_list_begin((fsk_list_builder *)list, capacity, error));
    list->width_px = projection->view.width_px;
    list->height_px = projection->view.height_px;
    list->area = projection->area;
    list->top_down = projection->view.top_down;
    list->crop = projection->view.crop;
    list->fit = projection->view.fit;
    list->owner = shown->owner;
    memcpy(list->clip_from_picture, projection->clip_from_picture, sizeof list->clip_from_picture);
    return FSK_OK;
}

fsk_result fsk_build_view(const fsk_slots *shown, const fsk_view *view, fsk_view_faces *faces,
                          fsk_draw_list *list, fsk_error *error) {
    FSK_REQUIRE(error, view);
    FSK_REQUIRE(error, list);
    view_builder builder;
    builder.faces = faces;
    builder.node_count = 0;
    builder.context.list = (fsk_list_builder *)list;
    fsk_projection *projection = &builder.context.projection;
    FSK_TRY(fsk_projection_make(view, faces->size_px, projection, error));
    for (int face = 0; face < faces->count; face++) {
        fsk_projection_place_head(projection, faces->size_px, &faces->faces[face].head);
    }
    FSK_TRY(begin_list(shown, projection, list, error));
    for (int slot = 0; slot < shown->count; slot++) {
        if (shown->slots[slot].scene) {
            add_slot(&builder, slot, &shown->slots[slot]);
        }
        if (shown->slots[slot].next) {
            add_textures(builder.context.list, shown->slots[slot].next);
        }
    }
    for (int at = 0; at < builder.node_count;) {
        if (state_of(&builder, at)->node->kind->traits & FSK_IN_LAYER) {
            at = draw_layers(&builder, at);
        } else {
            draw_flat_node(&builder, at++);
        }
    }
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
        faces.faces[face].id = live->faces[face].state.id;
        faces.serials[face] = live->faces[face].serial;
        faces.is_newcomer[face] = false;
    }
    return fsk_build_view(shown, view, &faces, list, error);
}

fsk_result fsk_player_build(const fsk_player *player, const fsk_view *view, fsk_draw_list *list,
                            fsk_error *error) {
    FSK_REQUIRE(error, player);
    return fsk_build_live_view(&player->shown, view, list, error);
}
