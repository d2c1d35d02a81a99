#include "support/test.h"

#include <facesticker/init.h>

TEST(the_macro_takes_fields_with_or_without_a_trailing_comma) {
    // clang-format off
    const fsk_view views[] = {
        FSK_INIT(fsk_view, .width_px = 3, .crop = {0, 0, 1, 2}),
        FSK_INIT(fsk_view, .width_px = 3, .crop = {0, 0, 1, 2},),
        FSK_INIT(fsk_view, .crop = {0, 0, 1, 2}, .width_px = 3,),
        FSK_INIT(fsk_view, 3, .crop.height = 2,),
    };
    const fsk_view empty[] = {FSK_INIT(fsk_view), FSK_INIT(fsk_view,)};
    // clang-format on
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        assert_int_equal(views[i].struct_size, sizeof(fsk_view));
        assert_int_equal(views[i].width_px, 3);
        assert_near(views[i].crop.height, 2, 0);
        assert_int_equal(empty[i % 2].struct_size, sizeof(fsk_view));
        assert_int_equal(empty[i % 2].width_px, 0);
    }
}

TEST(the_functions_give_the_size_and_zeros) {
    const fsk_camera_frame frame = fsk_camera_frame_init();
    assert_int_equal(frame.struct_size, sizeof frame);
    assert_null(frame.masks);
}

TEST(items_follow_their_stride_and_end_in_null) {
    const struct {
        fsk_placement placement;
        int64_t of_a_later_release;
    } grown[] = {{.placement.node = 4}, {.placement.node = 9}};
    const fsk_draw_list list = {.placements = {grown, 2, sizeof *grown}};
    assert_int_equal(fsk_draw_list_placement(&list, 1)->node, 9);
    assert_null(fsk_draw_list_placement(&list, 2));
    assert_null(fsk_draw_list_command(&list, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_macro_takes_fields_with_or_without_a_trailing_comma),
        cmocka_unit_test(the_functions_give_the_size_and_zeros),
        cmocka_unit_test(items_follow_their_stride_and_end_in_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
