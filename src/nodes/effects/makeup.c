// The kind "makeup": colours one region of the face, and keeps its texture and shading.
#include "draw/effects/skin.h"
#include "nodes/effects/shapes.h"

typedef struct makeup {
    fsk_effect effect;
    fsk_paint_region region;
    float gloss;
} makeup;

static const char *const region_names[] = {"lips",  "cheeks", "eyeshadow", "eyeliner",
                                           "brows", "iris",   NULL};

// clang-format off
static const fsk_key keys[] = {
    {"region", fsk_read_choice, FSK_FIELD(makeup, region), .choices = region_names, .required = true},
    {"tint",   fsk_read_color,  FSK_FIELD(fsk_node, tint), .changes = true},
    {"gloss",  fsk_read_float,  FSK_FIELD(makeup, gloss), .max = 1, .changes = true},
    {0},
};

static const struct {
    float tint[3];   ///< If the config has none.
    int vertices[2]; ///< Of the surface, where the region's own colour is read.
    float usual;     ///< The brightness there at which the tint shows as it is.
    float following; ///< From 0 to 1: how far the tint follows a darker or a lighter region.
} regions[] = {
    [FSK_PAINT_LIPS]      = {{0.75f, 0.20f, 0.28f}, {85, 315},  0.45f, 0.45f},
    [FSK_PAINT_CHEEKS]    = {{0.95f, 0.42f, 0.45f}, {50, 280},  0.62f, 0.90f},
    [FSK_PAINT_EYESHADOW] = {{0.50f, 0.30f, 0.28f}, {223, 443}, 0.52f, 0.60f},
    [FSK_PAINT_EYELINER]  = {{0.08f, 0.06f, 0.06f}, {27, 257},  0.50f, 0.30f},
    [FSK_PAINT_BROWS]     = {{0.25f, 0.17f, 0.13f}, {52, 282},  0.45f, 0.45f},
    [FSK_PAINT_IRIS]      = {{0.25f, 0.50f, 0.70f}, {0, 0},     0.35f, 0.50f},
};
// clang-format on

static const makeup defaults = {.effect.strength = 1};

static void check(fsk_reader *reader, const cJSON *object, fsk_node *node) {
    (void)reader;
    const fsk_paint_region region = ((makeup *)node)->region;
    for (int channel = 0; channel < 3 && !fsk_value_member(object, "tint"); channel++) {
        node->tint[channel] = regions[region].tint[channel];
    }
    node->name = fsk_value_member(object, "name") ? node->name : region_names[region];
}

static fsk_result load(fsk_node *node, const fsk_load_context *context) {
    return fsk_paint_load((fsk_effect *)node, ((makeup *)node)->region, context);
}

static void capacity(const fsk_node *node, size_t *capacity) {
    (void)node;
    fsk_skin_capacity(capacity);
}

// Fills the opening of an eye, with u and v counted from its iris. An eye that the turn of the head
// has narrowed is faded out, since the nose may be in front of it.
static void add_eye(const fsk_draw_context *context, int side, fsk_flat_mesh *mesh) {
    const fsk_head *head = &context->face->head;
    const float *center = head->points[FSK_LEFT_PUPIL_LANDMARK + side];
    const fsk_ring ring = fsk_surface_rings[FSK_RING_LEFT_EYE + side];
    const fsk_flat_vertex *skin = context->effects.skin.vertices;
    const fsk_flat_vertex *corners[2] = {&skin[ring.vertices[0]],
                                         &skin[ring.vertices[ring.count / 2]]};
    const float width_m = hypotf(corners[0]->x - corners[1]->x, corners[0]->y - corners[1]->y) /
                          head->pixels_per_metre;
    const float per_px = 0.1f / (FSK_IRIS_RADIUS_M * head->pixels_per_metre);
    const uint16_t first = (uint16_t)mesh->vertex_count;
    for (int i = 0; i < ring.count; i++) {
        fsk_flat_vertex vertex = skin[ring.vertices[i]];
        vertex.u = 0.5f + (vertex.x - center[0]) * per_px;
        vertex.v = 0.5f + (vertex.y - center[1]) * per_px;
        vertex.opacity = glm_smoothstep(0.008f, 0.014f, width_m);
        mesh->vertices[mesh->vertex_count++] = vertex;
    }
    // A strip between the lids, which stays valid as they close.
    for (int i = 0; i < ring.count / 2; i++) {
        const int below = (ring.count - i) % ring.count;
        const int quad[6] = {i, i + 1, below, i + 1, ring.count - i - 1, below};
        for (int k = 0; k < 6; k++) {
            mesh->indices[mesh->index_count++] = (uint16_t)(first + quad[k]);
        }
    }
}

static void draw_irises(fsk_draw_context *context, fsk_draw_pass *pass) {
    fsk_flat_mesh eyes;
    eyes.vertex_count = eyes.index_count = 0;
    for (int side = 0; side < 2; side++) {
        add_eye(context, side, &eyes);
        fsk_skin_tile_point(context, context->face->head.points[FSK_LEFT_PUPIL_LANDMARK + side],
                            &pass->parameters[1][2 * side]);
    }
    fsk_skin_draw(context, FSK_STAGE_MAKEUP, pass, &eyes, fsk_paint_box(FSK_PAINT_IRIS),
                  fsk_effect_amount(context));
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    (void)state;
    const makeup *settings = context->appearance->settings;
    const fsk_paint_region region = settings->region;
    if (fsk_effect_amount(context) <= 0) {
        return;
    }
    fsk_draw_pass pass = fsk_skin_pass(context, FSK_PASS_MAKEUP, settings->effect.texture);
    fsk_paint_transform(region, pass.parameters[0]);
    for (int channel = 0; channel < 3; channel++) {
        pass.parameters[2][channel] = context->appearance->tint[channel];
    }
    pass.parameters[2][3] = settings->gloss;
    pass.parameters[3][0] = regions[region].usual;
    pass.parameters[3][1] = regions[region].following;
    if (region == FSK_PAINT_IRIS) {
        draw_irises(context, &pass);
        return;
    }
    const fsk_flat_mesh *skin = &context->effects.skin;
    for (int side = 0; side < 2; side++) {
        const fsk_flat_vertex *vertex = &skin->vertices[regions[region].vertices[side]];
        fsk_skin_tile_point(context, (vec2){vertex->x, vertex->y}, &pass.parameters[1][2 * side]);
    }
    fsk_skin_draw(context, FSK_STAGE_MAKEUP, &pass, skin, fsk_paint_box(region),
                  fsk_effect_amount(context));
}

const fsk_node_kind fsk_makeup_kind = {
    .name = "makeup",
    .traits = FSK_ON_FACE | FSK_USES_SURFACE | FSK_OWN_BLENDING,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {keys, fsk_effect_keys},
    .pass_shaders = FSK_SKIN_SHADERS | 1U << FSK_PASS_MAKEUP,
    .check = check,
    .load = load,
    .capacity = capacity,
    .draw = draw,
};
