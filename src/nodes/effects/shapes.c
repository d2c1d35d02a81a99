// Lengths are centimetres on the template: x from its middle to either side, and y from its top.
#include "nodes/effects/shapes.h"

enum {
    SIDE_PX = 128,
    MAX_RING_COUNT = 36,
};

static const float template_cm = 20;

typedef struct outline {
    int count;
    vec2 points[MAX_RING_COUNT + 1]; ///< The first comes again at the end.
} outline;

typedef struct features {
    outline rings[FSK_RING_COUNT];
} features;

static features find_features(void) {
    features face;
    for (int name = 0; name < FSK_RING_COUNT; name++) {
        const fsk_ring ring = fsk_surface_rings[name];
        face.rings[name].count = ring.count;
        for (int i = 0; i <= ring.count; i++) {
            const uint16_t *uv = fsk_mask_template_points[ring.vertices[i % ring.count]].uv;
            face.rings[name].points[i][0] = template_cm * ((float)uv[0] / UINT16_MAX - 0.5f);
            face.rings[name].points[i][1] = template_cm * (float)uv[1] / UINT16_MAX;
        }
    }
    return face;
}

// `along` is from 0 at `from` to 1 at `to`.
static float squared_distance(const vec2 point, const vec2 from, const vec2 to, float *along) {
    const vec2 line = {to[0] - from[0], to[1] - from[1]};
    const vec2 offset = {point[0] - from[0], point[1] - from[1]};
    *along = glm_clamp_zo((offset[0] * line[0] + offset[1] * line[1]) /
                          (line[0] * line[0] + line[1] * line[1]));
    return glm_pow2(offset[0] - *along * line[0]) + glm_pow2(offset[1] - *along * line[1]);
}

// Negative inside.
static float distance_to(const outline *ring, const vec2 point) {
    float least = INFINITY;
    bool is_inside = false;
    for (int i = 0; i < ring->count; i++) {
        const float *a = ring->points[i];
        const float *b = ring->points[i + 1];
        float along = 0;
        least = glm_min(least, squared_distance(point, a, b, &along));
        is_inside ^= (a[1] > point[1]) != (b[1] > point[1]) &&
                     point[0] < glm_lerp(a[0], b[0], (point[1] - a[1]) / (b[1] - a[1]));
    }
    return is_inside ? -sqrtf(least) : sqrtf(least);
}

// From 1 at `full` to 0 at `none`.
static float fade(float full, float none, float value) {
    return glm_smoothstep(none, full, value);
}

// 1 at the centre, and 0 from the radii on.
static float spot(float x, float y, float radius_x, float radius_y) {
    return glm_pow2(glm_max(1 - glm_pow2(x / radius_x) - glm_pow2(y / radius_y), 0));
}

static void paint_lips(const features *face, const vec2 at, vec4 paint) {
    paint[0] = 0.92f * fade(-0.11f, 0.06f, distance_to(&face->rings[FSK_RING_OUTER_LIPS], at));
    paint[1] = fade(0.1f, 0.45f, distance_to(&face->rings[FSK_RING_INNER_LIPS], at));
    paint[2] = spot(at[0] - 0.3f, at[1] - 15.35f, 1.2f, 0.3f) +
               0.4f * spot(at[0] - 0.6f, at[1] - 13.95f, 0.6f, 0.2f);
}

static void paint_cheeks(const features *face, const vec2 at, vec4 paint) {
    (void)face;
    const float x = at[0] - 4.3f;
    paint[0] = 0.45f * spot(x, at[1] - 10.7f + 0.35f * x, 2.7f, 2.2f);
}

static void paint_eyeshadow(const features *face, const vec2 at, vec4 paint) {
    const outline *eye = &face->rings[FSK_RING_RIGHT_EYE];
    const float outwards = glm_smoothstep(1.4f, 4.2f, at[0]);
    const float above =
        fade(-0.25f, 0.25f, at[1] - eye->points[0][1] + 0.3f * glm_max(at[0] - 4.3f, 0));
    const float reach = glm_lerp(0.3f * outwards + 0.05f, 0.45f + 0.65f * outwards, above);
    paint[0] = (0.45f + 0.35f * outwards) * glm_lerp(0.6f, 1, above) *
               fade(0.2f * reach, reach, distance_to(eye, at));
}

// A line along the upper lid that widens outwards, and then runs out in a wing.
static void paint_eyeliner(const features *face, const vec2 at, vec4 paint) {
    const outline *eye = &face->rings[FSK_RING_RIGHT_EYE];
    const int half = eye->count / 2;
    const float *corner = eye->points[0];
    float along = 0;
    const float from_wing =
        sqrtf(squared_distance(at, (vec2){corner[0] - 0.15f, corner[1] - 0.1f},
                               (vec2){corner[0] + 0.6f, corner[1] - 0.3f}, &along));
    float beyond = from_wing - 0.12f * (1 - along);
    for (int i = 0; i < half; i++) {
        const float from_lid =
            sqrtf(squared_distance(at, eye->points[i], eye->points[i + 1], &along));
        const float inwards = ((float)i + along) / (float)half;
        beyond = glm_min(beyond, from_lid - 0.17f * (1 - inwards * inwards) *
                                                glm_min(0.4f + 3 * inwards, 1));
    }
    paint[0] = 0.92f * fade(-0.04f, 0.05f, beyond);
}

static void paint_brows(const features *face, const vec2 at, vec4 paint) {
    paint[0] = 0.7f * fade(-0.22f, 0.12f, distance_to(&face->rings[FSK_RING_RIGHT_BROW], at)) *
               fade(2.2f, 0.7f, at[0]);
    paint[3] = 0.7f;
}

static void paint_iris(const features *face, const vec2 at, vec4 paint) {
    (void)face;
    const float radii = hypotf(at[0], at[1] - template_cm / 2) / (0.1f * template_cm);
    paint[0] = 0.85f * fade(0.75f, 1.0f, radii) * fade(0.45f, 0.22f, radii);
    paint[3] = 1;
}

static void paint_skin(const features *face, const vec2 at, vec4 paint) {
    const float nostrils = spot(at[0] - 0.9f, at[1] - 11.8f, 1.7f, 1.0f);
    paint[0] = fade(0.75f, 0.25f, distance_to(&face->rings[FSK_RING_RIGHT_EYE], at)) *
               fade(0.6f, 0.15f, distance_to(&face->rings[FSK_RING_RIGHT_BROW], at)) *
               fade(0.5f, 0.1f, distance_to(&face->rings[FSK_RING_OUTER_LIPS], at)) *
               fade(-0.7f, 0.1f, distance_to(&face->rings[FSK_RING_BORDER], at)) *
               fade(0, 0.6f, nostrils);
}

static const struct {
    fsk_box box_cm;
    void (*paint)(const features *face, const vec2 at, vec4 paint);
} shapes[] = {
    [FSK_PAINT_LIPS] = {{0, 13.3f, 2.8f, 16.3f}, paint_lips},
    [FSK_PAINT_CHEEKS] = {{1.5f, 8.2f, 7.1f, 13.2f}, paint_cheeks},
    [FSK_PAINT_EYESHADOW] = {{1.1f, 5.9f, 5.8f, 8.7f}, paint_eyeshadow},
    [FSK_PAINT_EYELINER] = {{1.6f, 6.9f, 5.3f, 8.2f}, paint_eyeliner},
    [FSK_PAINT_BROWS] = {{0.7f, 4.9f, 6.0f, 7.2f}, paint_brows},
    [FSK_PAINT_IRIS] = {{0, 7.9f, 2.1f, 12.1f}, paint_iris},
    [FSK_PAINT_SKIN] = {{0, 1.5f, 7.5f, 19.5f}, paint_skin},
};

fsk_box fsk_paint_box(fsk_paint_region region) {
    const fsk_box box = shapes[region].box_cm;
    return (fsk_box){box.left / template_cm, box.top / template_cm, box.right / template_cm,
                     box.bottom / template_cm};
}

void fsk_paint_transform(fsk_paint_region region, float transform[4]) {
    const fsk_box box = fsk_paint_box(region);
    transform[0] = 1 / (box.right - box.left);
    transform[1] = 1 / (box.bottom - box.top);
    transform[2] = -box.left * transform[0];
    transform[3] = -box.top * transform[1];
}

fsk_result fsk_paint_load(fsk_effect *effect, fsk_paint_region region,
                          const fsk_load_context *context) {
    FSK_TRY(fsk_loader_spend(context->loader, (uint64_t)256 * SIDE_PX * SIDE_PX));
    fsk_draw_texture texture;
    uint8_t *texel = fsk_effect_start_texture(effect, context, SIDE_PX, SIDE_PX, &texture);
    if (!texel) {
        return FSK_OK;
    }
    const features face = find_features();
    const fsk_box box = shapes[region].box_cm;
    for (int y = 0; y < SIDE_PX; y++) {
        for (int x = 0; x < SIDE_PX; x++) {
            const vec2 at = {glm_lerp(box.left, box.right, ((float)x + 0.5f) / (float)SIDE_PX),
                             glm_lerp(box.top, box.bottom, ((float)y + 0.5f) / (float)SIDE_PX)};
            vec4 paint = {0};
            shapes[region].paint(&face, at, paint);
            // Beyond its edges the texture is clamped, and must paint nothing.
            paint[0] *=
                (float)(y > 0 && y < SIDE_PX - 1 && x < SIDE_PX - 1 && (x > 0 || box.left == 0));
            for (int channel = 0; channel < 4; channel++) {
                *texel++ = (uint8_t)(255 * glm_clamp_zo(paint[channel]) + 0.5f);
            }
        }
    }
    return fsk_effect_finish_texture(effect, context, texture);
}
