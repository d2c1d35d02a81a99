#include "gl/probe.h"

#include "core/error.h"
#include "gl/camera.h"
#include "gl/commands.h"
#include "gl/shaders.h"

#if FSK_WITH_3D

#include <math.h>
#include <string.h>

enum {
    PICTURE_SIDE_PX = 96,
    SMOOTHING_US = 250000, ///< The time constant.
    LONGEST_STEP_US = 1000000,
};

static const float texel_range = 1.6f; // As in probe.frag.

// A second output of the same frame starts from the same previous result, so time counts once.
static void advance(fsk_gl_probe *state, const fsk_draw_list *list, bool has_result) {
    const fsk_light_probe *wanted = &list->light_probe;
    const uint64_t step_us = (uint64_t)wanted->time_us - (uint64_t)state->time_us;
    if (!has_result || !wanted->live || state->owner != list->owner || step_us > LONGEST_STEP_US) {
        state->weight = 1;
    } else if (step_us > 0) {
        state->weight = -expm1f(-(float)step_us / (float)SMOOTHING_US);
        state->turn = !state->turn;
    }
    state->owner = list->owner;
    state->time_us = wanted->time_us;
}

fsk_result fsk_gl_probe_light(fsk_renderer *renderer, const fsk_camera_frame *frame,
                              const fsk_draw_list *list, fsk_error *error) {
    const fsk_gl_variant variant = {FSK_GL_PROBE_SHADER, 0};
    fsk_gl_target *picture = &renderer->objects.targets[FSK_GL_PROBED_PICTURE_TARGET];
    fsk_gl_target *results = &renderer->objects.targets[FSK_GL_PROBE_TARGET];
    fsk_gl_probe *state = &renderer->objects.probe;
    FSK_TRY(fsk_gl_build_program(renderer, variant, error));
    FSK_TRY(fsk_gl_reserve_target(renderer, picture, PICTURE_SIDE_PX, PICTURE_SIDE_PX, error));
    const fsk_draw_list image = fsk_gl_whole_image(PICTURE_SIDE_PX, PICTURE_SIDE_PX);
    FSK_TRY(fsk_gl_draw_frame(renderer, frame,
                              &(fsk_gl_frame_job){.list = &image, .may_alias = true}, error));

    advance(state, list, results[state->turn].framebuffer);
    fsk_gl_target *previous = &results[!state->turn];
    previous->last_draw = renderer->draws;
    FSK_TRY(fsk_gl_reserve_target(renderer, &results[state->turn], 2, 2, error));
    float parameters[4][4] = {
        [2] = {list->light_probe.right[0], list->light_probe.right[1], state->weight}};
    memcpy(parameters, list->light_probe.patches, sizeof list->light_probe.patches);
    fsk_gl_use_program(renderer, variant,
                       &(fsk_gl_masked_uniforms){.parameters = (float *)parameters});
    fsk_gl_bind_texture(&renderer->state, 1,
                        (state->weight < 1 ? previous : picture)->texture.name);
    fsk_gl_bind_texture(&renderer->state, 0, picture->texture.name);
    fsk_gl_fill_target(renderer, &results[state->turn].texture, (const float[]){1, 1});
    renderer->device.api.BindFramebuffer(GL_FRAMEBUFFER, renderer->state.saved.draw_framebuffer);
    return FSK_OK;
}

GLuint fsk_gl_find_probe(const fsk_renderer *renderer, const fsk_draw_list *list, float scales[2]) {
    const fsk_gl_probe *state = &renderer->objects.probe;
    const fsk_gl_target *result = &renderer->objects.targets[FSK_GL_PROBE_TARGET + state->turn];
    if (!result->framebuffer || state->owner != list->owner) {
        return 0;
    }
    scales[0] = list->light_probe.mirrored ? -1 : 1;
    scales[1] = texel_range;
    return result->texture.name;
}

#endif
