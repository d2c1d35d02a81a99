// The kind "reshape": changes the shape of the face, by sliders and by an artist's own warps.
#include "draw/effects/warp_grid.h"
#include "nodes/anchor.h"
#include "nodes/effects/effect.h"

enum {
    MAX_WARPS = 16,
    MAX_PULL_STEPS = 2,
};

typedef enum slider {
    EYES,
    SLIM,
    CHIN,
    NOSE,
    MOUTH,
    SLIDER_COUNT,
} slider;

/// An entry of `warps`. Lengths are metres, to the right and down on the head.
typedef struct own_warp {
    fsk_anchor anchor;
    float radius, bulge, pull[2];
} own_warp;

typedef struct reshape {
    fsk_effect effect;
    float sliders[SLIDER_COUNT];
    own_warp *warps;
    int warp_count;
} reshape;

// What a slider does at 1, around the middle of two landmarks.
// clang-format off
static const struct {
    slider slider;
    uint8_t landmarks[2];
    float radii[2], bulge, pull[2];
} slider_steps[] = {
    {SLIM,  {5, 5},    {0.036f, 0.050f}, .pull = {0.0045f, 0}},
    {SLIM,  {27, 27},  {0.036f, 0.050f}, .pull = {-0.0045f, 0}},
    {SLIM,  {10, 10},  {0.034f, 0.042f}, .pull = {0.0055f, -0.002f}},
    {SLIM,  {22, 22},  {0.034f, 0.042f}, .pull = {-0.0055f, -0.002f}},
    {CHIN,  {16, 16},  {0.055f, 0.036f}, .pull = {0, 0.009f}},
    {MOUTH, {98, 102}, {0.052f, 0.036f}, .bulge = 0.30f},
    {NOSE,  {46, 46},  {0.032f, 0.030f}, .bulge = 0.30f},
    {EYES,  {52, 55},  {0.029f, 0.023f}, .bulge = 0.32f},
    {EYES,  {58, 61},  {0.029f, 0.023f}, .bulge = 0.32f},
};

static const fsk_key warp_keys[] = {
    {"facePos", fsk_read_anchor, FSK_FIELD(own_warp, anchor), .required = true},
    {"radius",  fsk_read_float,  FSK_FIELD(own_warp, radius), 0.015, 0.2},
    {"bulge",   fsk_read_float,  FSK_FIELD(own_warp, bulge), -1, 1},
    {"pullX",   fsk_read_float,  FSK_FIELD(own_warp, pull[0]), -0.2, 0.2},
    {"pullY",   fsk_read_float,  FSK_FIELD(own_warp, pull[1]), -0.2, 0.2},
    {0},
};
// clang-format on

static bool read_warp(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    own_warp *warp = field;
    *warp = (own_warp){.anchor = FSK_ANCHOR_DEFAULTS, .radius = 0.04f};
    if (!fsk_read_object(reader, key, value, warp)) {
        return false;
    }
    const float pull = hypotf(warp->pull[0], warp->pull[1]);
    return pull <= 0.701f * warp->radius ||
           fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                           "pulls by %g, which needs a radius of at least %.3g", pull, pull / 0.7f);
}

static bool read_warps(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    reshape *settings = field;
    const fsk_list_format list = {MAX_WARPS, sizeof(own_warp), read_warp};
    settings->warps = fsk_reader_allocate(reader, MAX_WARPS, sizeof *settings->warps);
    settings->warp_count =
        settings->warps ? fsk_read_list(reader, key, value, list, settings->warps) : 0;
    return settings->warp_count == cJSON_GetArraySize(value);
}

// clang-format off
#define SLIDER(index) fsk_read_float, FSK_FIELD(reshape, sliders[index]), -1, 1, .changes = true
static const fsk_key keys[] = {
    {"eyes",  SLIDER(EYES)},
    {"slim",  SLIDER(SLIM)},
    {"chin",  SLIDER(CHIN)},
    {"nose",  SLIDER(NOSE)},
    {"mouth", SLIDER(MOUTH)},
    {"warps", read_warps, .members = warp_keys},
    {0},
};
// clang-format on

static const reshape defaults = {.effect.strength = 1};

static void capacity(const fsk_node *node, size_t *capacity) {
    fsk_warp_capacity(FSK_COUNT_OF(slider_steps) +
                          (size_t)((const reshape *)node)->warp_count * (1 + MAX_PULL_STEPS),
                      capacity);
}

// The radii and the pull are in metres on the head, and shorten as it turns.
static fsk_warp_step make_step(const fsk_head *head, const float center[2], const float radii[2],
                               const float pull[2]) {
    const vec2 scales = {head->pixels_per_metre * fmaxf(cosf(head->yaw), 0.6f),
                         head->pixels_per_metre * fmaxf(cosf(head->pitch), 0.6f)};
    const vec2 directions[2] = {{cosf(head->roll), sinf(head->roll)},
                                {-sinf(head->roll), cosf(head->roll)}};
    fsk_warp_step step = {.center = {center[0], center[1]},
                          .reach_px = fmaxf(radii[0] * scales[0], radii[1] * scales[1])};
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < 2; i++) {
            step.axes[axis][i] = directions[axis][i] / (radii[axis] * scales[axis]);
            step.pull[i] += directions[axis][i] * pull[axis] * scales[axis];
        }
    }
    return step;
}

static void add_own_warp(fsk_draw_context *context, const own_warp *warp, float amount) {
    const fsk_head *head = &context->face->head;
    const vec2 radii = {warp->radius, warp->radius};
    mat4 anchor;
    fsk_anchor_on_head(&warp->anchor, head, anchor);
    if (warp->bulge != 0) {
        fsk_warp_step step = make_step(head, anchor[3], radii, (vec2){0});
        step.bulge = amount * warp->bulge * (warp->bulge > 0 ? 1 : 0.6f);
        fsk_warp_add(context, &step);
    }
    const float share = amount / (float)MAX_PULL_STEPS;
    for (int i = 0; i < MAX_PULL_STEPS && (warp->pull[0] != 0 || warp->pull[1] != 0); i++) {
        fsk_warp_step step =
            make_step(head, anchor[3], radii, (vec2){share * warp->pull[0], share * warp->pull[1]});
        fsk_warp_add(context, &step);
        glm_vec2_add(anchor[3], step.pull, anchor[3]);
    }
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    (void)state;
    const reshape *settings = context->appearance->settings;
    const fsk_head *head = &context->face->head;
    const float amount = fsk_effect_amount(context);
    for (size_t i = 0; i < FSK_COUNT_OF(slider_steps); i++) {
        const float value = amount * settings->sliders[slider_steps[i].slider];
        const float *first = head->points[slider_steps[i].landmarks[0]];
        const float *second = head->points[slider_steps[i].landmarks[1]];
        if (value != 0) {
            fsk_warp_step step =
                make_step(head, (vec2){(first[0] + second[0]) / 2, (first[1] + second[1]) / 2},
                          slider_steps[i].radii,
                          (vec2){value * slider_steps[i].pull[0], value * slider_steps[i].pull[1]});
            step.bulge = value * slider_steps[i].bulge;
            fsk_warp_add(context, &step);
        }
    }
    for (int i = 0; i < settings->warp_count && amount > 0; i++) {
        add_own_warp(context, &settings->warps[i], amount);
    }
}

const fsk_node_kind fsk_reshape_kind = {
    .name = "reshape",
    .traits = FSK_ON_FACE | FSK_OWN_BLENDING,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {keys, fsk_effect_keys},
    .pass_shaders = 1U << FSK_PASS_COPY,
    .capacity = capacity,
    .draw = draw,
};
