#include "face/places.h"
#include "face/posed_face.h"
#include "support/test.h"

static fsk_head head_at(posing pose) {
    const posed_face posed = pose_face(pose);
    return observe_posed(&posed).head;
}

TEST(a_mirrored_head_is_the_head_turned_the_other_way) {
    fsk_head head = head_at((posing){.x = 300, .y = 200, .yaw = 0.5f, .pitch = 0.2f, .roll = 1});
    const fsk_head other =
        head_at((posing){.x = 700, .y = 200, .yaw = -0.5f, .pitch = 0.2f, .roll = -1});
    fsk_head_mirror(&head, 1000);
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        assert_near(points_apart(head.points[i], other.points[i]), 0, 1e-3);
    }
    assert_near(head.yaw, other.yaw, 1e-4);
    assert_near(head.pitch, other.pitch, 1e-4);
    assert_near(head.roll, other.roll, 1e-4);
}

TEST(places_stay_on_the_head_and_spans_keep_their_length_as_it_turns) {
    for (int i = -3; i <= 3; i++) {
        const float amount = (float)i / 3;
        const posing pose = {.x = 500, .yaw = amount, .pitch = -0.5f * amount, .roll = 3 * amount};
        const fsk_head head = head_at(pose);
        assert_near(fsk_head_frontal_span(&head, 0, 32), 200, 0.5);
        for (fsk_place place = 0; place < FSK_PLACE_NECK; place++) {
            float model[3];
            float expected[3];
            float found[3];
            fsk_place_on_mean_face(place, model);
            pose_point(pose, model, expected);
            fsk_place_on_head(place, &head, found);
            assert_near(points_apart(found, expected), 0, 0.5);
        }
    }
}

TEST(places_lie_where_their_names_say) {
    const fsk_head head = head_at((posing){0});
    float at[FSK_PLACE_COUNT][3];
    for (fsk_place place = 0; place < FSK_PLACE_COUNT; place++) {
        fsk_place_on_head(place, &head, at[place]);
    }
    const fsk_place downwards[] = {FSK_PLACE_CROWN, FSK_PLACE_FOREHEAD, FSK_PLACE_EYES,
                                   FSK_PLACE_NOSE,  FSK_PLACE_MOUTH,    FSK_PLACE_CHIN,
                                   FSK_PLACE_NECK};
    for (int i = 1; i < 7; i++) {
        assert_near(at[downwards[i]][0], 0, 0.1);
        assert_true(at[downwards[i]][1] > at[downwards[i - 1]][1] + 30);
    }
    assert_true(at[FSK_PLACE_LEFT_EYE][0] < -40 && at[FSK_PLACE_RIGHT_EYE][0] > 40);
    assert_true(at[FSK_PLACE_LEFT_CHEEK][0] < -50 && at[FSK_PLACE_RIGHT_CHEEK][0] > 50);
    assert_true(at[FSK_PLACE_LEFT_EARLOBE][0] < -100 && at[FSK_PLACE_RIGHT_EARLOBE][0] > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_head_is_the_head_turned_the_other_way),
        cmocka_unit_test(places_stay_on_the_head_and_spans_keep_their_length_as_it_turns),
        cmocka_unit_test(places_lie_where_their_names_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
