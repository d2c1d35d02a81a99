// A camera at 30 fps, and trackers that answer late, twice, out of order or on another clock.
// The reference is mostly the same clip through a tracker that does none of that.
#include "face/posed_face.h"
#include "player/harness.h"

#include <string.h>

#define HOUR_US INT64_C(3600000000)

enum {
    FRAME_US = 33333,
    FRAME_COUNT = 150,
    START_US = 50000000,
    // The clip: a face that drifts to the right with some jitter, blinks for one frame, opens its
    // mouth, nods, and leaves.
    BLINK_FRAME = 20,
    MOUTH_FRAME = 40,
    NOD_FRAME = 72,
    LEAVING_FRAME = 120,
};

typedef struct tracker {
    int64_t offset_us;
    int jump_frame;                ///< From which the offset applies.
    int period;                    ///< It is given one frame in this many; 0 means every frame.
    int delay;                     ///< Frames until it answers.
    int first_frame;               ///< That it is given.
    int empty_frame;               ///< In which it misses the face; 0 for none.
    int overtaken;                 ///< Every other answer takes this many frames longer.
    int stall_frame, stall_length; ///< So many answers from there are 18 frames later still.
    int skipped_count;             ///< Frames that it skips after the empty one.
    bool repeats;                  ///< Its last answer comes again with every frame.
    bool falls_silent;             ///< After its first answer without the face.
} tracker;

typedef struct outcome {
    float x_px[FRAME_COUNT]; ///< Of the sticker, or NAN.
    int beginnings[FSK_FACE_TRIGGER_COUNT], ends[FSK_FACE_TRIGGER_COUNT];
    int64_t mouth_opened_us;
} outcome;

static float true_x(int frame) {
    return 200 + 4 * (float)frame;
}

static void answer(harness *app, const tracker *given, int frame) {
    const bool nods = frame >= NOD_FRAME && frame < NOD_FRAME + 18;
    const harness_face face = {
        .x_px = true_x(frame) + (float)(frame * 7 % 5 - 2) * 0.4f,
        .y_px = 500,
        .pitch = nods ? 0.35f * sinf((float)(frame - NOD_FRAME) * (float)M_PI / 18) : 0,
        .left_blink = frame == BLINK_FRAME ? 1 : 0,
        .jaw_open = frame >= MOUTH_FRAME && frame < MOUTH_FRAME + 15 ? 1 : 0};
    const bool seen = frame < LEAVING_FRAME && (frame == 0 || frame != given->empty_frame);
    fsk_tracking tracking = harness_tracking(app, 0, &face, seen);
    tracking.time_us =
        START_US + frame * FRAME_US + (frame >= given->jump_frame ? given->offset_us : 0);
    assert_ok(fsk_player_submit_faces(app->player, &tracking, &error));
}

static void count_events(harness *app, outcome *result) {
    fsk_event event = FSK_INIT(fsk_event);
    while (fsk_player_poll_event(app->player, &event)) {
        for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
            const bool is_it = strcmp(event.name, fsk_face_trigger_names[trigger]) == 0;
            result->beginnings[trigger] += is_it && event.type == FSK_EVENT_TRIGGER_BEGAN;
            result->ends[trigger] += is_it && event.type == FSK_EVENT_TRIGGER_ENDED;
        }
        if (event.type == FSK_EVENT_TRIGGER_BEGAN && strcmp(event.name, "mouthOpen") == 0) {
            result->mouth_opened_us = event.time_us;
        }
    }
}

/// The frame in which the answer for this one comes, or -1.
static int arrival_of(const tracker *given, int frame) {
    const int period = given->period ? given->period : 1;
    if (frame % period != 0 ||
        (frame > given->empty_frame && frame <= given->empty_frame + given->skipped_count)) {
        return -1;
    }
    const bool overtaken = frame > 0 && frame / period % 2 == 0;
    const bool stalled =
        frame >= given->stall_frame && frame < given->stall_frame + given->stall_length;
    return frame + given->delay + (overtaken ? given->overtaken : 0) + (stalled ? 18 : 0);
}

static outcome play(tracker given) {
    harness *app = harness_create("{'nodes':[{'dirname':'a','facePos':43,'startIndex':52,"
                                  "'endIndex':61,'followPitch':false}]}");
    fsk_player_set_smoothing(app->player, true);
    const int last_frame = given.falls_silent ? LEAVING_FRAME : FRAME_COUNT;
    outcome result = {0};
    int answered = -1;
    for (int now = 0; now < FRAME_COUNT; now++) {
        for (int frame = now; frame >= given.first_frame; frame--) {
            if (frame <= last_frame && arrival_of(&given, frame) == now) {
                answer(app, &given, frame);
                answered = frame;
            }
        }
        if (given.repeats && answered >= 0) {
            answer(app, &given, answered);
        }
        assert_ok(fsk_player_update(app->player, START_US + now * FRAME_US, &error));
        assert_ok(fsk_player_build(app->player, &app->view, app->list, &error));
        const fsk_placement *placed = harness_find(app, 0, 0);
        result.x_px[now] = placed ? (placed->corners_px[0][0] + placed->corners_px[1][0]) / 2 : NAN;
        count_events(app, &result);
    }
    harness_destroy(app);
    return result;
}

static void assert_once(const outcome *result, fsk_face_trigger trigger) {
    assert_int_equal(result->beginnings[trigger], 1);
    assert_int_equal(result->ends[trigger], 1);
}

static void assert_same_triggers(const outcome *result, const outcome *reference) {
    assert_once(result, FSK_FACE_TRIGGER_FACE_FOUND);
    assert_once(result, FSK_FACE_TRIGGER_MOUTH_OPEN);
    assert_once(result, FSK_FACE_TRIGGER_NOD);
    assert_memory_equal(result->beginnings, reference->beginnings, sizeof result->beginnings);
    assert_memory_equal(result->ends, reference->ends, sizeof result->ends);
}

static void assert_same_path(const outcome *result, const outcome *reference, int from_frame) {
    for (int frame = from_frame; frame < FRAME_COUNT; frame++) {
        assert_int_equal(!isnan(result->x_px[frame]), !isnan(reference->x_px[frame]));
        if (!isnan(reference->x_px[frame])) {
            assert_near(result->x_px[frame], reference->x_px[frame], 0.01);
        }
    }
}

TEST(a_tracker_on_another_clock_works_as_one_on_the_same) {
    static const int64_t offsets_us[] = {HOUR_US, -HOUR_US, 2000000, -700000,
                                         INT64_C(1700000000000000)};
    static const tracker trackers[] = {{0},
                                       {.delay = 1},
                                       {.delay = 3},
                                       {.delay = 6},
                                       {.period = 2},
                                       {.period = 2, .delay = 2},
                                       {.period = 4, .delay = 4}};
    for (size_t i = 0; i < sizeof trackers / sizeof *trackers; i++) {
        tracker given = trackers[i];
        given.empty_frame = 60;
        given.falls_silent = true;
        const outcome reference = play(given);
        assert_true(isnan(reference.x_px[FRAME_COUNT - 1]));
        for (size_t k = 0; k < sizeof offsets_us / sizeof *offsets_us; k++) {
            given.offset_us = offsets_us[k];
            const outcome result = play(given);
            assert_same_triggers(&result, &reference);
            assert_same_path(&result, &reference, 16);
            assert_int_equal(result.mouth_opened_us, START_US + MOUTH_FRAME * FRAME_US);
        }
    }
}

TEST(a_busy_tracker_that_starts_late_on_another_clock_trails_by_a_frame_at_most) {
    tracker given = {.period = 3, .delay = 3, .first_frame = 30};
    const outcome reference = play(given);
    given.offset_us = -HOUR_US;
    const outcome result = play(given);
    for (int frame = 60; frame < NOD_FRAME; frame++) {
        assert_near(result.x_px[frame], reference.x_px[frame] - 2, 2.2); // A frame is 4 px.
    }
}

TEST(an_offset_that_changes_is_followed) {
    const outcome reference = play((tracker){0});
    const outcome result = play((tracker){.offset_us = -3000000, .jump_frame = 10});
    assert_same_triggers(&result, &reference);
    for (int frame = 60; frame < LEAVING_FRAME; frame++) {
        assert_near(result.x_px[frame], reference.x_px[frame], 0.1);
    }
}

TEST(a_repeated_answer_changes_nothing) {
    for (int period = 1; period <= 2; period++) {
        const outcome reference = play((tracker){.period = period, .delay = 1});
        const outcome result = play((tracker){.period = period, .delay = 1, .repeats = true});
        assert_same_triggers(&result, &reference);
        assert_same_path(&result, &reference, 0);
    }
}

TEST(answers_out_of_order_keep_the_smoothing_and_each_trigger) {
    const outcome reference = play((tracker){0});
    for (int overtaken = 1; overtaken <= 6; overtaken++) {
        const outcome result = play((tracker){.overtaken = overtaken});
        assert_once(&result, FSK_FACE_TRIGGER_BLINK);
        assert_same_triggers(&result, &reference);
        // Without the filters, every other frame would trail by 4 px, which is 2 px on average.
        float error_px = 0;
        for (int frame = 30; frame < 70; frame++) {
            error_px += fabsf(result.x_px[frame] - true_x(frame)) / 40;
        }
        assert_near(error_px, 0, 1.5);
    }
}

TEST(one_empty_answer_restarts_nothing_at_any_rate_and_delay) {
    for (int period = 1; period <= 5; period++) {
        for (int delay = 0; delay <= 6; delay++) {
            const outcome result =
                play((tracker){.period = period, .delay = delay, .empty_frame = 60});
            assert_once(&result, FSK_FACE_TRIGGER_FACE_FOUND);
            for (int frame = delay; frame < LEAVING_FRAME; frame++) {
                assert_false(isnan(result.x_px[frame]));
            }
        }
    }
}

TEST(an_editor_that_steps_back_sees_each_frames_own_face) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE "}]}");
    for (int step = 0; step < 60; step++) {
        const int frame = step < 30 ? step : 58 - step;
        harness_step(app, 1000 + frame * 33, &(harness_face){.x_px = true_x(frame)}, 1);
        const fsk_placement *placed = harness_placement(app, 0, 0);
        assert_near((placed->corners_px[0][0] + placed->corners_px[1][0]) / 2, true_x(frame), 0.01);
    }
    harness_destroy(app);
}

TEST(a_second_answer_for_one_picture_can_begin_and_end_a_trigger) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE "}]}");
    harness_step(app, 0, &(harness_face){0}, 1);
    harness_events(app);
    for (int round = 0; round < 2; round++) {
        harness_step(app, 0, &(harness_face){.jaw_open = 1}, 1);
        assert_string_equal(harness_events(app), "+mouthOpen@0");
        harness_step(app, 0, &(harness_face){0}, 1);
        assert_string_equal(harness_events(app), "-mouthOpen@0");
    }
    harness_destroy(app);
}

TEST(a_clock_that_starts_after_a_first_time_of_zero_ends_nothing) {
    harness *app = harness_create("{'nodes':[{'type':'screen','dirname':'a','isloop':0,"
                                  "'duration':100,'fadeIn':200},{" ON_NOSE ",'isloop':0}]}");
    const harness_face face = {.id = 1};
    harness_step(app, 0, &face, 1);
    harness_step(app, 0, &face, 1);
    for (int frame = 0; frame <= HARNESS_FRAME_COUNT; frame++) {
        harness_step(app, 86400000 + frame * 100, &face, 1);
        assert_int_equal(harness_frame(app, 0, 0), frame < HARNESS_FRAME_COUNT ? frame : -1);
        assert_int_equal(harness_frame(app, 1, 1), harness_frame(app, 0, 0));
        if (frame == 1) {
            assert_near(harness_placement(app, 0, 0)->opacity, 0.5, 1e-6);
        }
    }
    harness_destroy(app);
}

TEST(a_tracker_may_slow_down_after_an_empty_answer) {
    const outcome result = play((tracker){.delay = 6, .empty_frame = 60, .skipped_count = 3});
    assert_once(&result, FSK_FACE_TRIGGER_FACE_FOUND);
}

TEST(one_very_late_answer_is_dropped) {
    const outcome reference = play((tracker){.empty_frame = 5});
    const outcome result = play((tracker){.empty_frame = 5, .stall_frame = 5, .stall_length = 1});
    assert_same_triggers(&result, &reference);
    assert_same_path(&result, &reference, 0);
}

TEST(a_slow_tracker_is_carried_forward_again_after_a_stall) {
    const outcome reference = play((tracker){.delay = 4});
    const outcome result = play((tracker){.delay = 4, .stall_frame = 5, .stall_length = 24});
    for (int frame = 100; frame < LEAVING_FRAME; frame++) {
        assert_near(result.x_px[frame], reference.x_px[frame], 0.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tracker_on_another_clock_works_as_one_on_the_same),
        cmocka_unit_test(
            a_busy_tracker_that_starts_late_on_another_clock_trails_by_a_frame_at_most),
        cmocka_unit_test(an_offset_that_changes_is_followed),
        cmocka_unit_test(a_repeated_answer_changes_nothing),
        cmocka_unit_test(answers_out_of_order_keep_the_smoothing_and_each_trigger),
        cmocka_unit_test(one_empty_answer_restarts_nothing_at_any_rate_and_delay),
        cmocka_unit_test(an_editor_that_steps_back_sees_each_frames_own_face),
        cmocka_unit_test(a_second_answer_for_one_picture_can_begin_and_end_a_trigger),
        cmocka_unit_test(a_clock_that_starts_after_a_first_time_of_zero_ends_nothing),
        cmocka_unit_test(a_tracker_may_slow_down_after_an_empty_answer),
        cmocka_unit_test(one_very_late_answer_is_dropped),
        cmocka_unit_test(a_slow_tracker_is_carried_forward_again_after_a_stall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
