// The kind "smooth": evens the skin.
#include "draw/effects/skin.h"
#include "nodes/effects/shapes.h"

static const fsk_effect defaults = {.strength = 1};

static fsk_result load(fsk_node *node, const fsk_load_context *context) {
    return fsk_paint_load((fsk_effect *)node, FSK_PAINT_SKIN, context);
}

static void capacity(const fsk_node *node, size_t *capacity) {
    (void)node;
    fsk_skin_capacity(capacity);
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    if (fsk_effect_amount(context) <= 0) {
        return;
    }
    fsk_draw_pass pass =
        fsk_skin_pass(context, FSK_PASS_SMOOTH, ((const fsk_effect *)state->node)->texture);
    const fsk_flat_mesh *skin = &context->effects.skin;
    fsk_paint_transform(FSK_PAINT_SKIN, pass.parameters[0]);
    fsk_skin_tile_from_image(context, pass.parameters[1]);
    fsk_skin_draw(context, FSK_STAGE_SMOOTH, &pass, skin, fsk_paint_box(FSK_PAINT_SKIN),
                  fsk_effect_amount(context));
}

const fsk_node_kind fsk_smooth_kind = {
    .name = "smooth",
    .traits = FSK_ON_FACE | FSK_USES_SURFACE | FSK_OWN_BLENDING,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {fsk_effect_keys},
    .pass_shaders = FSK_SKIN_SHADERS | 1U << FSK_PASS_SMOOTH,
    .load = load,
    .capacity = capacity,
    .draw = draw,
};
