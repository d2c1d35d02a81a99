#include "face/warp.h"

#include <cglm/cglm.h>

static void apply(const fsk_warp_step *step, float amount, float *point) {
    const float x = point[0] - step->center[0];
    const float y = point[1] - step->center[1];
    const float across = x * step->axes[0][0] + y * step->axes[0][1];
    const float down = x * step->axes[1][0] + y * step->axes[1][1];
    const float inside = 1.0f - across * across - down * down;
    if (inside > 0.0f) {
        point[0] += amount * inside * inside * (step->pull[0] + step->bulge * x);
        point[1] += amount * inside * inside * (step->pull[1] + step->bulge * y);
    }
}

// Whether the step reaches into the box. If so, the box grows to hold all that the step can move.
static bool reaches(const fsk_warp_step *step, vec2 box[2]) {
    vec2 least = {step->center[0] - step->reach_px, step->center[1] - step->reach_px};
    vec2 most = {step->center[0] + step->reach_px, step->center[1] + step->reach_px};
    if (least[0] > box[1][0] || least[1] > box[1][1] || most[0] < box[0][0] ||
        most[1] < box[0][1]) {
        return false;
    }
    glm_vec2_minv(box[0], least, box[0]);
    glm_vec2_maxv(box[1], most, box[1]);
    return true;
}

void fsk_warp_points(const fsk_warp *warp, float *points, size_t stride, size_t count) {
    if (!warp) {
        return;
    }
    vec2 box[2] = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        glm_vec2_minv(box[0], points + i * stride, box[0]);
        glm_vec2_maxv(box[1], points + i * stride, box[1]);
    }
    for (size_t at = 0; at < warp->count; at++) {
        const fsk_warp_step step = warp->steps[at];
        const size_t reached_count = reaches(&step, box) ? count : 0;
        for (size_t i = 0; i < reached_count; i++) {
            apply(&step, warp->amount, points + i * stride);
        }
    }
}
