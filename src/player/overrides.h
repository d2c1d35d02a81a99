// The values that the app has given to one pack's properties, and their easing.
#pragma once

#include "player/target.h"

enum {
    FSK_MAX_OVERRIDES = 256
};

/// The property becomes `own * (1 - weight) + weighted`. Easing both parts eases the property, from
/// and to a value of the pack's that may itself be changing.
typedef struct fsk_weighted_value {
    float weighted[3], weight;
} fsk_weighted_value;

typedef struct fsk_override {
    fsk_target target;
    fsk_weighted_value value;
} fsk_override;

/// What any thread changes, under the inbox's lock. All zero is empty.
typedef struct fsk_override_requests {
    int count;
    struct fsk_easing_override {
        fsk_override now;
        fsk_weighted_value from, to;
        uint32_t ease_us, elapsed_us;
        bool is_new; ///< Its easing starts at the next update.
    } items[FSK_MAX_OVERRIDES];
} fsk_override_requests;

/// Their values in one update.
typedef struct fsk_overrides {
    uint64_t nodes; ///< A bit for each node that has any.
    int count;
    fsk_override items[FSK_MAX_OVERRIDES];
} fsk_overrides;

/// Returns false if the table is full. `values` are as many as the target's type has.
bool fsk_overrides_set(fsk_override_requests *requests, const fsk_target *target,
                       const float *values, uint32_t ease_us, const fsk_followed *in_view);
void fsk_overrides_clear(fsk_override_requests *requests, const fsk_target *target,
                         uint32_t ease_us);

/// Eases them on by a step, and gives the result.
void fsk_overrides_step(fsk_override_requests *requests, uint64_t step_us, fsk_overrides *current);

/// Changes a copy of a node's settings. `face` may be NULL.
void fsk_overrides_apply(const fsk_overrides *overrides, const fsk_live_face *face,
                         fsk_node *settings);
