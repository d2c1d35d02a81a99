#include "cli/run_tool.h"
#include "cli/scene.h"
#include "support/test.h"

#include <facesticker/tracking.h>

TEST(the_template_is_transparent_and_outlines_the_mesh) {
    const path file = make_path("%s/template.png", scratch_folder().text);
    assert_exit(RUN_TOOL("template", "--size", "512", "-o", file.text), 0);
    picture image;
    assert_ok(picture_read(file.text, &image, &error));
    assert_int_equal(image.width_px, 512);
    assert_int_equal(image.height_px, 512);
    assert_int_equal(picture_pixel(&image, 0, 511)[3], 0);
    const float *uvs = fsk_get_mask_template().uvs;
    for (int i = 0; i <= 32; i++) {
        assert_true(picture_pixel(&image, (int)(uvs[2 * i] * 512), (int)(uvs[2 * i + 1] * 512))[3] >
                    128);
    }
    picture_destroy(&image);
}

TEST(the_chart_in_the_docs_is_the_one_that_the_tool_draws) {
    const path file = make_path("%s/chart.png", scratch_folder().text);
    assert_exit(RUN_TOOL("template", "--numbers", "-o", file.text), 0);
    picture drawn;
    picture published;
    assert_ok(picture_read(file.text, &drawn, &error));
    assert_ok(picture_read(FSK_SOURCE_DIR "/docs/images/landmarks.png", &published, &error));
    assert_int_equal(picture_size_bytes(&drawn), picture_size_bytes(&published));
    // Only the red dots are compared: rounding may move a label to a side with equal clearance.
    size_t dot_count = 0;
    size_t shared_count = 0;
    for (size_t at = 0; at < picture_size_bytes(&drawn); at += 4) {
        const bool is_dot = drawn.pixels[at] > drawn.pixels[at + 1] + 150;
        dot_count += is_dot;
        shared_count += is_dot && published.pixels[at] > published.pixels[at + 1] + 150;
    }
    assert_true(dot_count > FSK_LANDMARK_COUNT * 30);
    assert_true(shared_count > dot_count * 9 / 10);
    picture_destroy(&drawn);
    picture_destroy(&published);
}

TEST(mediapipes_layout_is_outlined_where_its_border_is) {
    const path file = make_path("%s/template.png", scratch_folder().text);
    assert_exit(RUN_TOOL("template", "--uv", "mediapipe", "-o", file.text), 0);
    // Vertex 234 of the canonical face model.
    assert_file_pixel(file.text, 7, 492, 0x2B4F76FF, 40);
    assert_exit(RUN_TOOL("template", "--uv", "arkit", "-o", file.text), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_template_is_transparent_and_outlines_the_mesh),
        cmocka_unit_test(the_chart_in_the_docs_is_the_one_that_the_tool_draws),
        cmocka_unit_test(mediapipes_layout_is_outlined_where_its_border_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
