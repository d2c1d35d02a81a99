#include "nodes/effects/cube.h"
#include "support/test.h"

#include <string.h>

#define SWAP_RED_AND_BLUE(end)                                                                     \
    "0 0 0" end "0 0 1" end "0 1 0" end "0 1 1" end "1 0 0" end "1 0 1" end "1 1 0" end "1 1 1"

static fsk_result apply(const char *text, float color[3], fsk_error *error) {
    fsk_cube cube;
    const fsk_result result = fsk_cube_read(text, strlen(text), NULL, &cube, error);
    if (result == FSK_OK) {
        fsk_cube_apply(&cube, color);
    }
    free(cube.curve.entries);
    return result;
}

TEST(a_table_reads_the_same_however_it_was_saved) {
    static const char *const texts[] = {
        "LUT_3D_SIZE 2\n" SWAP_RED_AND_BLUE("\n"),
        "\xEF\xBB\xBF# Made by hand\r\nTITLE \"1 # 2\"\r\n\r\nlut_3d_size\t2 "
        "\r\n" SWAP_RED_AND_BLUE(" # c\r\n") "\r\n\r\n",
        "DOMAIN_MIN 0 0 0\rDOMAIN_MAX 1.0 +1 1e0\rLUT_3D_SIZE 2\r" SWAP_RED_AND_BLUE("\r")};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        float color[3] = {0.2f, 0.5f, 0.9f};
        assert_ok(apply(texts[i], color, &error));
        assert_near(color[0], 0.9, 1e-6);
        assert_near(color[1], 0.5, 1e-6);
        assert_near(color[2], 0.2, 1e-6);
    }
}

TEST(a_domain_and_a_curve_come_before_the_table) {
    float color[3] = {0.2f, 0.5f, 0.9f};
    assert_ok(apply("DOMAIN_MAX 2 2 2\nLUT_3D_SIZE 2\n" SWAP_RED_AND_BLUE("\n"), color, &error));
    assert_near(color[0], 0.45, 1e-6);
    assert_ok(apply("LUT_1D_SIZE 2\nLUT_3D_SIZE 2\n1 1 1\n0 0 0\n" SWAP_RED_AND_BLUE("\n"), color,
                    &error));
    assert_near(color[2], 0.55, 1e-6);
}

TEST(a_broken_or_oversized_table_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"", "line 1: LUT_3D_SIZE must come before"},
        {"\r\nLUT_3D_SIZE 2\r\n0 0 0\r\n0,5 0 0", "line 4: \"0,5 0 0\" must have 3 numbers"},
        {"LUT_3D_SIZE 2\n0 0\n0", "line 2: \"0 0\" must have 3"},
        {"LUT_3D_SIZE 2\n0 0 -nan", "line 2"},
        {"LUT_3D_SIZE 2\n0 0 0\n", "line 3: the file ends after 1 of its 8"},
        {"LUT_3D_SIZE 2\n" SWAP_RED_AND_BLUE("\n") "\n0 0 0", "line 10: there is more than the 8"},
        {"LUT_3D_SIZE 2\nLUT_3D_SIZE 3", "line 2: the size was given before"},
        {"LUT_3D_SIZE 2\nDOMAIN_MAX 0 1 1\n0 0 0", "must end higher"},
        {"<html>", "line 1: \"<html>\" is not part"}};
    float color[3] = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(apply(cases[i][0], color, &error), FSK_ERROR_FORMAT, cases[i][1]);
    }
    assert_fails(apply("#\nLUT_3D_SIZE 256\n", color, &error), FSK_ERROR_LIMIT,
                 "line 2: the size is 256, but must be from 2 to 65");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_domain_and_a_curve_come_before_the_table),
        cmocka_unit_test(a_broken_or_oversized_table_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
