#include "player/controller.h"

#include "support/test.h"

#include <sched.h>

// The slot's pack may lack the node or the key, so FSK_ERROR_ARGUMENT is in order.
static fsk_result change_property(controller *control, int slot, const int64_t *face_id) {
    static const char *const keys[] = {"visible", "opacity", "ratio",   "offsetX",
                                       "flipX",   "tint",    "picture", "strength"};
    static const uint8_t pixels[8 * 8 * 4] = {255, 255, 255, 255};
    rng *random = &control->random;
    const uint32_t key = random_below(random, 8);
    const fsk_property property = FSK_INIT(
        fsk_property, .slot = slot, .node = (int32_t)random_below(random, 3), .key = keys[key],
        .face_id = face_id, .ease_us = random_below(random, 2) * 200000LL);
    const float values[3] = {(float)random_below(random, 3) / 2, 0.5f, 1};
    const fsk_bitmap bitmap = FSK_INIT(fsk_bitmap, .pixels = pixels, .width_px = 8,
                                       .height_px = 1 + (int32_t)random_below(random, 8));
    if (random_below(random, 3) == 0) {
        return fsk_player_clear_property(control->player, &property, NULL);
    }
    const fsk_result result =
        key == 6
            ? fsk_player_set_picture(control->player, &property, &bitmap, NULL)
            : fsk_player_set_property(control->player, &property, values, key == 5 ? 3 : 1, NULL);
    control->accepted_count += result == FSK_OK;
    return result;
}

static bool make_call(controller *control) {
    rng *random = &control->random;
    fsk_player *player = control->player;
    const int slot = (int)random_below(random, (uint32_t)control->slot_count);
    const int64_t id = random_below(random, 8);
    const int64_t *face_id = random_below(random, 4) == 0 ? &id : NULL;
    switch (random_below(random, 20)) {
    case 0:
        return fsk_player_set_slot(player, slot,
                                   control->packs[random_below(random, control->pack_count)],
                                   NULL) == FSK_OK;
    case 1:
        return fsk_player_set_slot_face(player, slot, face_id, NULL) == FSK_OK;
    case 2:
        return fsk_player_set_paused(player, slot, id == 0, NULL) == FSK_OK;
    case 3:
        return fsk_player_seek(player, slot, random_below(random, 5000000), NULL) == FSK_OK;
    default:
        return change_property(control, slot, face_id) <= FSK_ERROR_ARGUMENT;
    }
}

// Returns non-NULL after a failure.
static void *run(void *argument) {
    controller *control = argument;
    bool passed = true;
    for (; control->calls_left > 0; control->calls_left--) {
        passed &= make_call(control);
        sched_yield();
    }
    return passed ? NULL : control;
}

void controller_start(controller *control, int call_count) {
    control->calls_left = call_count;
#if FSK_WITH_THREADS
    assert_int_equal(pthread_create(&control->thread, NULL, run, control), 0);
#else
    assert_null(run(control));
#endif
}

void controller_finish(controller *control) {
    void *failure = NULL;
#if FSK_WITH_THREADS
    pthread_join(control->thread, &failure);
#endif
    assert_true(failure == NULL && control->calls_left == 0);
}
