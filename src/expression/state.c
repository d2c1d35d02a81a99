// Animates an expression: the weights rise from their current values to a peak, hold, and fall to
// the resting values. For fsk_expression_move, the peak and the resting values are the same.
#include "expression/templates.h"

#include <string.h>

// How long the speed of an interrupted movement takes to decay. If it took the whole onset, a slow
// movement that follows a fast one would overshoot far.
static const double momentum_us = 80e3;

static const int64_t longest_phase_us = 3600000000;

typedef struct progress {
    float done, per_us;
} progress;

// Smoothstep, which starts and ends at rest.
static progress ease(double elapsed_us, double span_us) {
    if (elapsed_us >= span_us || elapsed_us < 0) {
        return (progress){elapsed_us < 0 ? 0.0f : 1.0f, 0};
    }
    const double t = elapsed_us / span_us;
    return (progress){(float)(t * t * (3 - 2 * t)), (float)(6 * t * (1 - t) / span_us)};
}

// The Hermite term that starts at unit speed, and ends at zero and at rest.
static progress momentum(double elapsed_us, double span_us) {
    if (elapsed_us >= span_us) {
        return (progress){0, 0};
    }
    const double t = elapsed_us / span_us;
    return (progress){(float)(elapsed_us * (1 - t) * (1 - t)), (float)((1 - t) * (1 - 3 * t))};
}

static void evaluate(const fsk_expression_state *state, int64_t time_us, float *weights,
                     float *speeds) {
    const double elapsed_us = fmax((double)time_us - (double)state->start_us, 0);
    const double rise_us = (double)state->rise_us;
    const progress rise = ease(elapsed_us, rise_us);
    const progress drift = momentum(elapsed_us, fmin(rise_us, momentum_us));
    const progress fall =
        ease(elapsed_us - rise_us - (double)state->hold_us, (double)state->fall_us);
    for (int i = 0; i < FSK_SHAPE_COUNT; i++) {
        // Written so that each phase ends exactly on its weights.
        const float risen = state->from[i] * (1 - rise.done) + state->peak[i] * rise.done +
                            state->from_speed[i] * drift.done;
        const float weight = risen * (1 - fall.done) + state->rest[i] * fall.done;
        const float speed = (state->peak[i] - state->from[i]) * rise.per_us +
                            state->from_speed[i] * drift.per_us +
                            (state->rest[i] - state->peak[i]) * fall.per_us;
        weights[i] = fsk_clamp_weight(weight);
        speeds[i] = weights[i] == weight ? speed : 0;
    }
}

void fsk_expression_sample(const fsk_expression_state *state, int64_t time_us,
                           float weights[FSK_SHAPE_COUNT]) {
    float speeds[FSK_SHAPE_COUNT];
    evaluate(state, time_us, weights, speeds);
}

static int64_t phase_us(int64_t wanted_us) {
    if (wanted_us < 0) {
        return 0;
    }
    return wanted_us < longest_phase_us ? wanted_us : longest_phase_us;
}

static void start_transition(fsk_expression_state *state, const fsk_expression *expression,
                             int64_t time_us) {
    const fsk_expression_state before = *state;
    evaluate(&before, time_us, state->from, state->from_speed);
    for (int i = 0; i < FSK_SHAPE_COUNT; i++) {
        state->peak[i] = fsk_clamp_weight(expression->weights[i]);
    }
    state->start_us = time_us;
    state->rise_us = phase_us(expression->onset_us);
    state->hold_us = phase_us(expression->hold_us);
    state->fall_us = phase_us(expression->release_us);
}

static bool is_neutral(const float weights[FSK_SHAPE_COUNT]) {
    for (int i = 0; i < FSK_SHAPE_COUNT; i++) {
        if (weights[i] > 0) {
            return false;
        }
    }
    return true;
}

void fsk_expression_move(fsk_expression_state *state, const fsk_expression *expression,
                         int64_t time_us) {
    const double showing_us = (double)(state->rise_us + state->hold_us + state->fall_us);
    const bool at_rest = (double)time_us - (double)state->start_us >= showing_us;
    const int64_t release_us = at_rest ? state->rest_release_us : state->fall_us;
    const bool releases = is_neutral(expression->weights) && expression->onset_us > 0 &&
                          !is_neutral(at_rest ? state->rest : state->peak);
    start_transition(state, expression, time_us);
    if (releases) {
        state->rise_us = release_us;
    }
    memcpy(state->rest, state->peak, sizeof state->rest);
    state->rest_release_us = state->fall_us;
}

int64_t fsk_expression_show_once(fsk_expression_state *state, const fsk_expression *expression,
                                 int64_t time_us) {
    start_transition(state, expression, time_us);
    return state->rise_us + state->hold_us + state->fall_us;
}
