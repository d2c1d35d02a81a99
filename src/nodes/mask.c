// The kind "mask": frames painted on the face's template, and stretched over its landmarks.
#include "draw/sprites.h"
#include "face/mask_mesh.h"
#include "nodes/node.h"

static const fsk_node defaults = {0};

static void capacity(const fsk_node *node, size_t *capacity) {
    (void)node;
    fsk_sprite_capacity(FSK_MASK_VERTEX_COUNT, (size_t)FSK_MASK_TRIANGLE_COUNT * 3, capacity);
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    (void)state;
    const fsk_mask_template mesh = fsk_get_mask_template();
    vec2 positions[FSK_MASK_VERTEX_COUNT];
    fsk_mask_mesh_fit(&context->face->head, positions);
    fsk_draw_flat_mesh(context, &mesh, positions);
}

const fsk_node_kind fsk_mask_kind = {
    .name = "mask",
    .traits = FSK_ON_FACE | FSK_HAS_FRAMES | FSK_UNTRIMMED_FRAMES,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .capacity = capacity,
    .draw = draw,
};
