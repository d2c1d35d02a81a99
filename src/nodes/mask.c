// The kind "mask": frames painted on a flat layout of the face, and drawn on its surface.
#include "draw/effects/skin.h"
#include "draw/sprites.h"
#include "face/mask_mesh.h"
#include "nodes/node.h"

typedef struct mask {
    fsk_node node;
    fsk_uv_layout uv;
    bool is_overlay; ///< If it draws a pass; otherwise that is soft light.
} mask;

static const char *const layout_names[] = {"template", "mediapipe", NULL};

static const fsk_key keys[] = {
    {"uv", fsk_read_choice, FSK_FIELD(mask, uv), .choices = layout_names},
    {0},
};

static const mask defaults = {.uv = FSK_UV_TEMPLATE};

// These two blends need the colour below, which only a pass can read.
static void check(fsk_reader *reader, const cJSON *object, fsk_node *node) {
    (void)reader, (void)object;
    if (FSK_WITH_EFFECTS && node->blend > FSK_BLEND_SCREEN) {
        ((mask *)node)->is_overlay = (int)node->blend == FSK_BLEND_OVERLAY;
        node->blend = FSK_BLEND_NORMAL;
        node->pass_shaders = 1U << FSK_PASS_COPY | 1U << FSK_PASS_BLEND;
    }
}

static void capacity(const fsk_node *node, size_t *capacity) {
    if (FSK_WITH_EFFECTS && node->pass_shaders) {
        fsk_skin_capacity(capacity);
    } else {
        fsk_sprite_capacity(FSK_FLAT_MESH_MAX_VERTICES, FSK_FLAT_MESH_MAX_INDICES, capacity);
    }
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    const mask *settings = (const mask *)state->node;
    fsk_flat_mesh mesh;
    fsk_mask_mesh_make(fsk_surface_source_of(context), settings->uv, &mesh);
    if (FSK_WITH_EFFECTS && settings->node.pass_shaders) {
        fsk_skin_blend_frame(context, &mesh, settings->is_overlay);
    } else {
        fsk_draw_flat_mesh(context, &mesh);
    }
}

const fsk_node_kind fsk_mask_kind = {
    .name = "mask",
    .traits = FSK_ON_FACE | FSK_HAS_FRAMES | FSK_UNTRIMMED_FRAMES | FSK_USES_SURFACE,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {keys},
    .check = check,
    .capacity = capacity,
    .draw = draw,
};
