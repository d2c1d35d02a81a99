// Pashto's decimal sign takes two bytes in UTF-8.
#include "pack/opening.h"
#include "support/test.h"

#include <locale.h>
#include <stdio.h>

TEST(numbers_are_read_and_written_with_a_point_and_the_locale_is_left_alone) {
    const path good = scratch_pack(
        "{\"name\":1.5,\"nodes\":[" NODE("a") ",\"ratio\":0.25,\"offsetX\":\"-1.5\"}]}");
    const path bad = scratch_pack(CONFIG(NODE("a") ",\"ratio\":-0.5}"));
    write_frames(good.text, "a", 1, 4, 4);
    if (!setlocale(LC_ALL, "ps_AF")) {
        skip();
    }
    fsk_pack *pack = open_with_budget(good.text, 0);
    assert_near(first_quad(pack)->ratio, 0.25, 0);
    assert_near(first_quad(pack)->offset[0], -1.5, 0);
    assert_string_equal(pack->config.name, "1.5");
    fsk_pack_release(pack);
    assert_fails(fsk_pack_open(bad.text, NULL, &pack, &error), FSK_ERROR_FORMAT, "is -0.5");
    assert_fails(fsk_pack_open(bad.text, NULL, &pack, &error), FSK_ERROR_FORMAT, "from 0.0001 to");

    char half[8];
    snprintf(half, sizeof half, "%.1f", 0.5);
    assert_string_equal(half, "0\u066B5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_and_written_with_a_point_and_the_locale_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
