#include "face/mask_cover.h"
#include "face/posed_face.h"
#include "support/test.h"

static int triangles_over(const float point[2]) {
    const fsk_mask_template mask = fsk_get_mask_template();
    int count = 0;
    for (uint32_t i = 0; i < mask.triangle_count; i++) {
        const float *a = &mask.uvs[2 * mask.indices[3 * i]];
        const float *b = &mask.uvs[2 * mask.indices[3 * i + 1]];
        const float *c = &mask.uvs[2 * mask.indices[3 * i + 2]];
        assert_true(clockwise_area(a, b, c) > 0);
        count += clockwise_area(a, b, point) > 0 && clockwise_area(b, c, point) > 0 &&
                 clockwise_area(c, a, point) > 0;
    }
    return count;
}

TEST(the_template_covers_the_forehead_and_leaves_eyes_and_mouth_clear) {
    const float *uvs = fsk_get_mask_template().uvs;
    assert_int_equal(triangles_over((float[]){0.47f, uvs[2 * 37 + 1] - 0.15f}), 1);
    assert_int_equal(triangles_over(&uvs[2 * 104]), 0);
    assert_int_equal(triangles_over(&uvs[2 * 105]), 0);
    assert_int_equal(triangles_over((float[]){0.501f, uvs[2 * 98 + 1] + 0.01f}), 0);
}

static fsk_flat_mesh mesh;

static fsk_head make_mask(posing pose, fsk_uv_layout layout) {
    const posed_face posed = pose_face(pose);
    const fsk_head head = observe_posed(&posed).head;
    fsk_mask_mesh_make((fsk_surface_source){.head = &head}, layout, &mesh);
    return head;
}

TEST(a_texture_on_the_template_keeps_its_features_on_their_landmarks) {
    static const int features[] = {35, 40, 43, 46, 49, 82, 83, 87, 93};
    const float *uvs = fsk_get_mask_template().uvs;
    for (int yaw = -20; yaw <= 20; yaw += 20) {
        const fsk_head head = make_mask(
            (posing){.x = 300, .yaw = DEGREES(yaw), .roll = 1, .jaw_drop = 0.2f}, FSK_UV_TEMPLATE);
        for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
            const float *point = head.points[features[i]];
            const mask_cover cover = cover_at(&mesh, (float[]){point[0] + 0.01f, point[1] + 0.02f});
            assert_int_equal(cover.count, 1);
            assert_near(points_apart((float[]){cover.u, cover.v}, &uvs[2 * features[i]]), 0, 0.02);
        }
    }
}

TEST(mediapipes_layout_has_the_tip_of_the_nose_in_its_middle) {
    const fsk_head head = make_mask((posing){0}, FSK_UV_MEDIAPIPE);
    const mask_cover cover =
        cover_at(&mesh, (float[]){head.points[46][0] + 0.01f, head.points[46][1]});
    assert_near(cover.u, 0.5, 0.01);
    assert_near(cover.v, 0.527, 0.015); // Of vertex 4 in the canonical face model.
}

TEST(closed_lips_have_no_seam_and_an_open_mouth_and_the_eyes_are_clear) {
    for (int is_open = 0; is_open < 2; is_open++) {
        const fsk_head head =
            make_mask((posing){.lips_apart = is_open ? 0.2f : 0}, FSK_UV_TEMPLATE);
        float least = 1;
        for (int step = -40; step <= 40; step++) {
            const float y =
                (head.points[98][1] + head.points[102][1]) / 2 + 0.1f * (float)step + 0.003f;
            least = fminf(least, cover_at(&mesh, (float[]){head.points[98][0] + 3, y}).opacity);
        }
        assert_near(least, is_open ? 0 : 1, 0.01);
        assert_int_equal(cover_at(&mesh, head.points[104]).count, 0);
    }
}

TEST(the_border_fades_out) {
    const fsk_head head = make_mask((posing){0}, FSK_UV_TEMPLATE);
    float point[2] = {0.01f, head.points[16][1] + 5};
    while (cover_at(&mesh, point).count == 0) {
        point[1] -= 0.1f;
    }
    assert_true(cover_at(&mesh, point).opacity < 0.1f);
    point[1] -= 15;
    assert_near(cover_at(&mesh, point).opacity, 1, 0.01);
}

TEST(no_point_is_painted_twice_as_the_head_turns) {
    for (int yaw = -60; yaw <= 60; yaw += 20) {
        for (int pitch = -30; pitch <= 30; pitch += 30) {
            const fsk_head head =
                make_mask((posing){.yaw = DEGREES(yaw), .pitch = DEGREES(pitch), .roll = 0.5f},
                          FSK_UV_TEMPLATE);
            assert_near(overlapping_share(&head), 0, 0.005);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_template_covers_the_forehead_and_leaves_eyes_and_mouth_clear),
        cmocka_unit_test(a_texture_on_the_template_keeps_its_features_on_their_landmarks),
        cmocka_unit_test(mediapipes_layout_has_the_tip_of_the_nose_in_its_middle),
        cmocka_unit_test(closed_lips_have_no_seam_and_an_open_mouth_and_the_eyes_are_clear),
        cmocka_unit_test(the_border_fades_out),
        cmocka_unit_test(no_point_is_painted_twice_as_the_head_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
