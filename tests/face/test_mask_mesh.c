#include "face/mask_area.h"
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

TEST(the_only_open_edges_are_the_outline_the_eyes_and_the_mouth) {
    static uint8_t edges[FSK_MASK_VERTEX_COUNT][FSK_MASK_VERTEX_COUNT];
    const uint16_t *indices = fsk_get_mask_template().indices;
    for (int i = 0; i < 3 * FSK_MASK_TRIANGLE_COUNT; i++) {
        assert_int_equal(edges[indices[i]][indices[i - i % 3 + (i + 1) % 3]]++, 0);
    }
    int open = 0;
    for (int from = 0; from < FSK_MASK_VERTEX_COUNT; from++) {
        for (int to = 0; to < FSK_MASK_VERTEX_COUNT; to++) {
            open += edges[from][to] && !edges[to][from];
        }
    }
    assert_int_equal(open, 33 + 11 + 3 * 8); // The jaw, the hairline and three holes.
}

TEST(a_frontal_face_has_its_vertices_on_its_landmarks) {
    const posed_face posed = pose_face((posing){.x = 300, .roll = 1, .jaw_drop = 0.2f});
    const fsk_head head = observe_posed(&posed).head;
    float positions[FSK_MASK_VERTEX_COUNT][2];
    fsk_mask_mesh_fit(&head, positions);
    assert_memory_equal(positions, head.points, sizeof head.points);
}

TEST(the_mesh_does_not_fold_as_the_head_turns) {
    for (int yaw = -50; yaw <= 50; yaw += 10) {
        for (int pitch = -30; pitch <= 30; pitch += 10) {
            const posed_face posed =
                pose_face((posing){.yaw = DEGREES(yaw), .pitch = DEGREES(pitch), .roll = 0.5f});
            const fsk_head head = observe_posed(&posed).head;
            assert_near(folded_share(&head), 0, 1e-3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_template_covers_the_forehead_and_leaves_eyes_and_mouth_clear),
        cmocka_unit_test(the_only_open_edges_are_the_outline_the_eyes_and_the_mouth),
        cmocka_unit_test(a_frontal_face_has_its_vertices_on_its_landmarks),
        cmocka_unit_test(the_mesh_does_not_fold_as_the_head_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
