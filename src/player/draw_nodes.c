// The order in which a view's nodes are drawn on its faces.
#include "draw/effects/warp_grid.h"
#include "draw/layer.h"
#include "player/view_builder.h"

static const fsk_node_state *state_of(const fsk_view_builder *builder, int at) {
    return &builder->slots[builder->nodes[at].slot].scene->nodes[builder->nodes[at].node].state;
}

static fsk_draw_mask mask_of(const fsk_view_builder *builder, int at) {
    const uint32_t *bits = builder->slots[builder->nodes[at].slot].mask_bits;
    const fsk_draw_mask own = state_of(builder, at)->node->mask;
    return (fsk_draw_mask){own.within ? bits[__builtin_ctz(own.within)] : 0,
                           own.behind ? bits[__builtin_ctz(own.behind)] : 0};
}

// `face` is among the view's, or FSK_NONE.
static bool is_shown(const fsk_view_builder *builder, int at, int face) {
    const fsk_view_slot *slot = &builder->slots[builder->nodes[at].slot];
    const fsk_node_state *state = state_of(builder, at);
    return face == FSK_NONE ? state->appearances[FSK_NO_FACE].shown
                            : slot->ranks[face] < state->node->max_faces &&
                                  state->appearances[slot->indices[face]].shown;
}

static void draw_node(fsk_view_builder *builder, int at, int face) {
    const fsk_view_slot *slot = &builder->slots[builder->nodes[at].slot];
    const fsk_node_state *state = state_of(builder, at);
    fsk_draw_context *context = &builder->context;
    context->slot = builder->nodes[at].slot;
    context->node = builder->nodes[at].node;
    context->blend = state->node->blend;
    context->mask = mask_of(builder, at);
    context->mask_bits = slot->mask_bits;
    context->first_texture = slot->first_texture;
    context->first_picture = slot->first_picture;
    context->first_buffer = slot->first_buffer;
    context->face = face == FSK_NONE ? NULL : &builder->faces->faces[face];
    context->face_index = face == FSK_NONE ? FSK_NO_FACE : slot->indices[face];
    context->appearance = &state->appearances[context->face_index];
    state->node->kind->draw(state, context);
}

static void draw_flat_node(fsk_view_builder *builder, int at) {
    const bool on_face = state_of(builder, at)->node->kind->traits & FSK_ON_FACE;
    for (int face = on_face ? 0 : FSK_NONE; face < (on_face ? builder->faces->count : 0); face++) {
        if (is_shown(builder, at, face)) {
            fsk_list_set_mask(builder->context.list, mask_of(builder, at));
            draw_node(builder, at, face);
        }
    }
}

// For a backend without `lights`, the layer has the lighting of the first pack that draws into it.
static void draw_layer(fsk_view_builder *builder, int first, int end, int face) {
    const fsk_lighting *lighting = NULL;
    for (int at = first; at < end; at++) {
        if (is_shown(builder, at, face)) {
            if (!lighting) {
                fsk_list_set_mask(builder->context.list, mask_of(builder, at));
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

static bool shares_layer(const fsk_view_builder *builder, int first, int at) {
    const fsk_node *node = state_of(builder, at)->node;
    const fsk_draw_mask masks[2] = {mask_of(builder, first), mask_of(builder, at)};
    return node->kind->traits & FSK_IN_LAYER &&
           node->blend == state_of(builder, first)->node->blend &&
           masks[0].within == masks[1].within && masks[0].behind == masks[1].behind;
}

// Draws `first` and the nodes after it that can share its layer, in one layer for each face.
// Returns the node after them.
static int draw_layers(fsk_view_builder *builder, int first) {
    int end = first + 1;
    while (end < builder->node_count && shares_layer(builder, first, end)) {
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

#if FSK_WITH_EFFECTS
// Each face's come together, since they share its skin.
static void draw_effects(fsk_view_builder *builder) {
    fsk_effects *effects = &builder->context.effects;
    effects->warped_count = 0;
    effects->has_matte = false;
    effects->skin_face = NULL;
    for (int face = FSK_NONE; face < builder->faces->count; face++) {
        for (int at = 0; at < builder->node_count; at++) {
            const fsk_node *node = state_of(builder, at)->node;
            const bool on_face = node->kind->traits & FSK_ON_FACE;
            if (node->pass_shaders && on_face == (face != FSK_NONE) &&
                is_shown(builder, at, face)) {
                draw_node(builder, at, face);
            }
        }
    }
    fsk_warp_finish(&builder->context);
    for (int face = 0; face < builder->faces->count && effects->warp.count > 0; face++) {
        fsk_view_face *warped = &builder->faces->faces[face];
        builder->unwarped[face] = warped->head;
        warped->unwarped = &builder->unwarped[face];
        fsk_warp_points(&effects->warp, (float *)warped->head.points, 2, FSK_LANDMARK_COUNT);
    }
}
#endif

void fsk_draw_nodes(fsk_view_builder *builder) {
#if FSK_WITH_EFFECTS
    if (builder->context.list->published.needs.passes) {
        draw_effects(builder);
    }
#endif
    for (int at = 0; at < builder->node_count;) {
        const fsk_node *node = state_of(builder, at)->node;
        if (FSK_WITH_3D && node->kind->traits & FSK_IN_LAYER) {
            at = draw_layers(builder, at);
        } else if (node->pass_shaders) {
            at++;
        } else {
            draw_flat_node(builder, at++);
        }
    }
}
