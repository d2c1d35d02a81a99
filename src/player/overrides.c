#include "player/overrides.h"

#include <string.h>

typedef struct fsk_easing_override easing;

_Static_assert(FSK_MAX_NODES <= 64, "fsk_overrides has a bit for each node");

static void ease_to(easing *item, fsk_weighted_value to, uint32_t ease_us) {
    const fsk_override now = {item->now.target, ease_us > 0 ? item->now.value : to};
    // One that is on its way goes on, or a value that is set again in every frame would never move.
    const bool waits = item->is_new || item->elapsed_us == item->ease_us;
    *item = (easing){.now = now, .from = now.value, .to = to, .ease_us = ease_us, .is_new = waits};
}

static easing *find_or_add(fsk_override_requests *requests, const fsk_target *target,
                           const fsk_followed *in_view) {
    easing *spare = NULL;
    for (easing *item = requests->items; item < requests->items + requests->count; item++) {
        if (fsk_targets_are_equal(&item->now.target, target)) {
            return item;
        }
        const bool is_cleared = item->now.value.weight == 0 && item->to.weight == 0;
        if (is_cleared || (!spare && fsk_target_is_absent(&item->now.target, in_view))) {
            spare = item;
        }
    }
    spare = requests->count < FSK_MAX_OVERRIDES ? &requests->items[requests->count++] : spare;
    if (spare) {
        *spare = (easing){.now.target = *target};
    }
    return spare;
}

bool fsk_overrides_set(fsk_override_requests *requests, const fsk_target *target,
                       const float *values, uint32_t ease_us, const fsk_followed *in_view) {
    easing *item = find_or_add(requests, target, in_view);
    if (item) {
        fsk_weighted_value to = {.weight = 1};
        memcpy(to.weighted, values, fsk_property_value_count(target->field->type) * sizeof *values);
        ease_to(item, to, ease_us);
    }
    return item != NULL;
}

void fsk_overrides_clear(fsk_override_requests *requests, const fsk_target *target,
                         uint32_t ease_us) {
    for (easing *item = requests->items; item < requests->items + requests->count; item++) {
        if (fsk_target_includes(target, &item->now.target)) {
            ease_to(item, (fsk_weighted_value){0}, ease_us);
        }
    }
}

static void step(easing *item, uint64_t step_us) {
    item->elapsed_us +=
        item->is_new ? 0 : (uint32_t)FSK_MIN(step_us, item->ease_us - item->elapsed_us);
    item->is_new = false;
    const float left = item->ease_us > 0 ? 1 - (float)item->elapsed_us / (float)item->ease_us : 0;
    glm_vec3_lerp(item->to.weighted, item->from.weighted, left * left, item->now.value.weighted);
    item->now.value.weight = glm_lerp(item->to.weight, item->from.weight, left * left);
}

void fsk_overrides_step(fsk_override_requests *requests, uint64_t step_us, fsk_overrides *current) {
    current->nodes = 0;
    current->count = 0;
    for (easing *item = requests->items; item < requests->items + requests->count; item++) {
        step(item, step_us);
        if (item->now.value.weight > 0 || item->to.weight > 0) {
            current->nodes |= UINT64_C(1) << item->now.target.node;
            current->items[current->count] = item->now;
            requests->items[current->count++] = *item;
        }
    }
    requests->count = current->count;
}

void fsk_overrides_apply(const fsk_overrides *overrides, const fsk_live_face *face,
                         fsk_node *settings) {
    for (int round = 0; round < 2; round++) {
        for (const fsk_override *item = overrides->items;
             item < overrides->items + overrides->count; item++) {
            if (!fsk_target_applies(&item->target, settings->index, face, round)) {
                continue;
            }
            float *values = (float *)(void *)((char *)settings + item->target.field->offset);
            for (size_t i = 0; i < fsk_property_value_count(item->target.field->type); i++) {
                values[i] = values[i] * (1 - item->value.weight) + item->value.weighted[i];
            }
        }
    }
}
