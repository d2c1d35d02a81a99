// Builds a draw list from the last update, for one view.
#include "draw/layer.h"
#include "player/player.h"

#include <string.h>

typedef struct view_builder {
    fsk_draw_context context;
    const fsk_scene *scene;
    int face_count;
    fsk_view_face faces[FSK_MAX_FACES]; ///< By rank.
} view_builder;

// Enough for every node on as many faces as it allows, so that only a new pack can need more.
static void add_capacity(const fsk_scene *scene, size_t capacity[FSK_LIST_ARRAY_COUNT]) {
    capacity[FSK_LIST_TEXTURES] += fsk_stream_texture_count(scene->stream);
    capacity[FSK_LIST_BUFFERS] += scene->pack->resources.buffer_count;
    for (int i = 0; i < scene->node_count; i++) {
        const fsk_node *node = scene->nodes[i].state.node;
        size_t per_face[FSK_LIST_ARRAY_COUNT] = {[FSK_LIST_PLACEMENTS] = 1};
        node->kind->capacity(node, per_face);
        for (int array = 0; array < FSK_LIST_ARRAY_COUNT; array++) {
            capacity[array] += per_face[array] * (size_t)node->max_faces;
        }
    }
}

static bool is_shown(const view_builder *builder, const fsk_node_state *state, int rank) {
    return rank < state->node->max_faces && state->appearances[builder->faces[rank].index].shown;
}

static void draw_node(fsk_draw_context *context, const fsk_node_state *state,
                      const fsk_view_face *face) {
    context->node = state->node->index;
    context->blend = state->node->blend;
    context->face = face;
    context->appearance = &state->appearances[face ? face->index : FSK_NO_FACE];
    state->node->kind->draw(state, context);
}

static void draw_flat_node(view_builder *builder, const fsk_node_state *state) {
    if (!(state->node->kind->traits & FSK_ON_FACE)) {
        if (state->appearances[FSK_NO_FACE].shown) {
            draw_node(&builder->context, state, NULL);
        }
        return;
    }
    for (int rank = 0; rank < builder->face_count; rank++) {
        if (is_shown(builder, state, rank)) {
            draw_node(&builder->context, state, &builder->faces[rank]);
        }
    }
}

static void draw_layer(view_builder *builder, int first_node, int end_node, int rank) {
    bool is_open = false;
    for (int node = first_node; node < end_node; node++) {
        const fsk_node_state *state = &builder->scene->nodes[node].state;
        if (is_shown(builder, state, rank)) {
            if (!is_open) {
                fsk_layer_begin(&builder->context);
                is_open = true;
            }
            draw_node(&builder->context, state, &builder->faces[rank]);
        }
    }
    if (is_open) {
        fsk_layer_end(&builder->context, &builder->scene->pack->config.lighting);
    }
}

// Draws `first` and the layer nodes that directly follow it with the same blend mode, in one layer
// for each face. Returns the node after them.
static int draw_layers(view_builder *builder, int first) {
    fsk_node *const *nodes = builder->scene->pack->config.nodes;
    int end = first + 1;
    while (end < builder->scene->node_count && nodes[end]->kind->traits & FSK_IN_LAYER &&
           nodes[end]->blend == nodes[first]->blend) {
        end++;
    }
    // The smaller face is the farther one, and is drawn first.
    const fsk_view_face *faces = builder->faces;
    int order[FSK_MAX_FACES];
    for (int rank = 0; rank < builder->face_count; rank++) {
        int at = rank;
        for (; at > 0 &&
               faces[order[at - 1]].head.pixels_per_metre > faces[rank].head.pixels_per_metre;
             at--) {
            order[at] = order[at - 1];
        }
        order[at] = rank;
    }
    for (int turn = 0; turn < builder->face_count; turn++) {
        draw_layer(builder, first, end, order[turn]);
    }
    return end;
}

static void draw_scene(view_builder *builder, const fsk_scene *scene) {
    fsk_list_builder *list = builder->context.list;
    builder->scene = scene;
    builder->context.first_texture = fsk_list_add_stream(list, scene->stream);
    builder->context.first_buffer = (int)list->arrays[FSK_LIST_BUFFERS].count;
    const fsk_resources *resources = &scene->pack->resources;
    for (size_t i = 0; i < resources->buffer_count; i++) {
        *(fsk_draw_buffer *)fsk_list_add(list, FSK_LIST_BUFFERS, 1) = resources->buffers[i];
    }
    for (int node = 0; node < scene->node_count;) {
        if (scene->nodes[node].state.node->kind->traits & FSK_IN_LAYER) {
            node = draw_layers(builder, node);
        } else {
            draw_flat_node(builder, &scene->nodes[node++].state);
        }
    }
}

// `builder` has its faces, still in the tracker's picture.
static fsk_result build(const fsk_player *player, const fsk_view *view,
                        const uint32_t tracked_size_px[2], view_builder *builder,
                        fsk_draw_list *list, fsk_error *error) {
    fsk_projection *projection = &builder->context.projection;
    FSK_TRY(fsk_projection_make(view, tracked_size_px, projection, error));
    for (int face = 0; face < builder->face_count; face++) {
        fsk_projection_place_head(projection, tracked_size_px, &builder->faces[face].head);
    }
    size_t capacity[FSK_LIST_ARRAY_COUNT] = {0};
    if (player->scene) {
        add_capacity(player->scene, capacity);
    }
    if (player->next) {
        capacity[FSK_LIST_TEXTURES] += fsk_stream_texture_count(player->next->stream);
    }
    builder->context.list = (fsk_list_builder *)list;
    FSK_TRY(fsk_list_begin(builder->context.list, capacity, error));
    list->width_px = projection->view.width_px;
    list->height_px = projection->view.height_px;
    list->area = projection->area;
    list->top_down = projection->view.top_down;
    list->crop = projection->view.crop;
    list->fit = projection->view.fit;
    list->owner = (uintptr_t)player;
    memcpy(list->clip_from_picture, projection->clip_from_picture, sizeof list->clip_from_picture);

    if (player->scene) {
        draw_scene(builder, player->scene);
    }
    if (player->next) {
        fsk_list_add_stream(builder->context.list, player->next->stream);
    }
    fsk_list_publish(builder->context.list);
    return FSK_OK;
}

fsk_result fsk_player_build(const fsk_player *player, const fsk_view *view, fsk_draw_list *list,
                            fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_REQUIRE(error, view);
    FSK_REQUIRE(error, list);
    const fsk_tracked_faces *live = &player->faces.tracked;
    view_builder builder;
    builder.face_count = (int)live->count;
    for (int rank = 0; rank < builder.face_count; rank++) {
        builder.faces[rank].head = live->faces[rank].head;
        builder.faces[rank].id = live->faces[rank].state.id;
        builder.faces[rank].index = player->faces.index_of_rank[rank];
    }
    return build(player, view, (uint32_t[]){live->width_px, live->height_px}, &builder, list,
                 error);
}

// Puts the photo's faces in the order of the live ones, so that `maxcount` picks the same people.
static void add_photo_faces(const fsk_face_table *table, const fsk_observations *photo,
                            view_builder *builder) {
    int indices[FSK_MAX_FACES];
    for (uint32_t face = 0; face < photo->count; face++) {
        indices[face] = fsk_face_table_match(table, photo, face);
    }
    builder->face_count = 0;
    for (uint32_t rank = 0; rank <= table->tracked.count; rank++) {
        const int index = rank < table->tracked.count ? table->index_of_rank[rank] : FSK_NO_FACE;
        for (uint32_t face = 0; face < photo->count; face++) {
            const fsk_observation *seen = &photo->faces[face];
            if (indices[face] == index) {
                const int64_t live_id = index == FSK_NO_FACE ? face : table->faces[index].id;
                builder->faces[builder->face_count++] = (fsk_view_face){
                    .head = seen->head, .id = seen->has_id ? seen->id : live_id, .index = index};
            }
        }
    }
}

fsk_result fsk_player_build_photo(const fsk_player *player, const fsk_view *view,
                                  const fsk_tracking *tracking, fsk_draw_list *list,
                                  fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_REQUIRE(error, view);
    FSK_REQUIRE(error, tracking);
    FSK_REQUIRE(error, list);
    fsk_observations photo;
    FSK_TRY(fsk_observe(tracking, NULL, &photo, error));
    view_builder builder;
    add_photo_faces(&player->faces, &photo, &builder);
    return build(player, view, (uint32_t[]){photo.width_px, photo.height_px}, &builder, list,
                 error);
}
