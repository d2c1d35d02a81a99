// The kind "mask": frames painted on a flat layout of the face, and drawn on its surface.
#include "draw/sprites.h"
#include "face/mask_mesh.h"
#include "nodes/node.h"

typedef struct mask {
    fsk_node node;
    fsk_uv_layout uv;
} mask;

static const char *const layout_names[] = {"template", "mediapipe", NULL};

static const fsk_key keys[] = {
    {"uv", fsk_read_choice, FSK_FIELD(mask, uv), .choices = layout_names},
    {0},
};

static const mask defaults = {.uv = FSK_UV_TEMPLATE};

static void capacity(const fsk_node *node, size_t *capacity) {
    (void)node;
    fsk_sprite_capacity(FSK_FLAT_MESH_MAX_VERTICES, FSK_FLAT_MESH_MAX_INDICES, capacity);
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    fsk_flat_mesh mesh;
    fsk_mask_mesh_make(fsk_surface_source_of(context), ((const mask *)state->node)->uv, &mesh);
    fsk_draw_flat_mesh(context, &mesh);
}

const fsk_node_kind fsk_mask_kind = {
    .name = "mask",
    .traits = FSK_ON_FACE | FSK_HAS_FRAMES | FSK_UNTRIMMED_FRAMES | FSK_USES_SURFACE,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {keys},
    .capacity = capacity,
    .draw = draw,
};
