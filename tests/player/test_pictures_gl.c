// Tints and the app's pictures on 2D nodes, as they are drawn.
#include "gl/fixture.h"
#include "player/harness.h"

#include <string.h>

// The layer's frames are twice as wide as high, so it covers the middle half of the square view.
#define LAYER "{'nodes':[{'type':'screen','dirname':'a','fit':'fit','duration':1e6}]}"

static const uint32_t blue = 0x0000FFFF;
static gl_fixture fixture;

static harness *start(const char *config) {
    fixture_open(&fixture, 80, 80, NULL);
    harness *app = harness_create(config);
    app->view = FSK_INIT(fsk_view, .width_px = 80, .height_px = 80, .top_down = true,
                         .picture_width_px = 80, .picture_height_px = 80);
    return app;
}

static void show(harness *app) {
    harness_update(app, 0);
    fixture_draw(&fixture, blue, app->list);
}

static void stop(harness *app) {
    harness_destroy(app);
    fixture_close(&fixture);
}

// A square: red above, and green at half alpha below. Its rows are padded.
static fsk_bitmap two_bands(int side_px, bool premultiplied) {
    static uint8_t rgba[2100 * 2101 * 4];
    const size_t stride_bytes = (size_t)side_px * 4 + 4;
    for (size_t y = 0; y < (size_t)side_px; y++) {
        for (size_t x = 0; x < (size_t)side_px; x++) {
            const uint8_t upper[] = {255, 0, 0, 255};
            const uint8_t lower[] = {0, premultiplied ? 128 : 255, 0, 128};
            memcpy(rgba + y * stride_bytes + x * 4, y < (size_t)side_px / 2 ? upper : lower, 4);
        }
    }
    return FSK_INIT(fsk_bitmap, .pixels = rgba, .width_px = side_px, .height_px = side_px,
                    .row_stride_bytes = (int32_t)stride_bytes, .premultiplied = premultiplied);
}

static void set_picture(harness *app, const fsk_property *property, fsk_bitmap bitmap) {
    assert_ok(fsk_player_set_picture(app->player, property, &bitmap, &error));
}

TEST(a_tint_multiplies_its_node_alone_and_compiles_nothing) {
    harness *app =
        start("{'nodes':[{'type':'screen','dirname':'a','pin':'top','ratio':0.5,'opacity':0.5},{'"
              "type':'screen','dirname':'a','pin':'bottom','ratio':0.5}]}");
    show(app);
    const fsk_renderer_stats before = fixture_stats(&fixture);
    HARNESS_SET(app, (.key = "tint"), 1, 0.5f, 0);
    show(app);
    assert_pixel(&fixture, 40, 10, 0x804080FF, 1);
    assert_pixel(&fixture, 40, 70, 0xFFFFFFFF, 0);
    assert_int_equal(fixture_stats(&fixture).draw_calls, before.draw_calls + 1);
    assert_int_equal(fixture_stats(&fixture).gl_objects,
                     before.gl_objects + 1); // The tints' buffer.
    stop(app);
}

TEST(a_picture_fits_inside_its_node_or_fills_it_until_it_is_cleared) {
    harness *app = start(LAYER);
    for (int form = 0; form < 4; form++) {
        fsk_bitmap bitmap = two_bands(form == 0 ? 2100 : 32, form & 1);
        bitmap.fill = form & 2;
        fsk_player_set_blocking(app->player, true);
        set_picture(app, PROPERTY(.key = "picture"), bitmap);
        show(app);
        assert_pixel(&fixture, 40, 25, 0xFF0000FF, 0);
        assert_pixel(&fixture, 40, 55, 0x00807FFF, 1);
        assert_pixel(&fixture, 21, 25, 0xFF0000FF, 0);
        assert_pixel(&fixture, 18, 25, bitmap.fill ? 0xFF0000FF : blue, 0);
        assert_pixel(&fixture, 40, 18, blue, 0);
    }
    assert_ok(fsk_player_clear_property(app->player, PROPERTY(.key = "picture"), &error));
    show(app);
    assert_pixel(&fixture, 18, 25, 0xFFFFFFFF, 0);
    stop(app);
}

TEST(a_large_picture_shows_once_it_is_uploaded_and_outlives_its_player_in_a_list) {
    if (!FSK_WITH_THREADS) {
        skip();
    }
    harness *app = start(LAYER);
    show(app);
    const uint64_t before = fixture_stats(&fixture).uploaded_bytes;
    set_picture(app, PROPERTY(.key = "picture"), two_bands(2100, false));
    show(app);
    assert_pixel(&fixture, 40, 25, 0xFFFFFFFF, 0);
    assert_in_range(fixture_stats(&fixture).uploaded_bytes - before, 1 << 20, 8 << 20);
    show(app);
    fsk_player_destroy(app->player);
    app->player = NULL;
    fsk_renderer_forget_context(fixture.renderer);
    fixture_draw(&fixture, blue, app->list);
    assert_pixel(&fixture, 40, 25, 0xFF0000FF, 0);
    stop(app);
}

TEST(each_person_can_have_a_picture_of_their_own) {
    harness *app = start("{'nodes':[{" ON_NOSE "}]}");
    app->view.picture_width_px = app->view.picture_height_px = 0;
    const harness_face pair[] = {{.id = 7, .x_px = 180, .y_px = 640},
                                 {.id = 8, .x_px = 540, .y_px = 640}};
    const uint8_t green[4] = {0, 255, 0, 255};
    harness_step(app, 0, pair, 2);
    for (int64_t id = 8; id < 100; id++) {
        set_picture(app, PROPERTY(.key = "picture", .face_id = &id),
                    FSK_INIT(fsk_bitmap, .pixels = green, .width_px = 1, .height_px = 1));
    }
    show(app);
    const int y = (int)harness_centre(harness_placement(app, 0, 7), 1);
    assert_pixel(&fixture, 20, y, 0xFFFFFFFF, 0);
    assert_pixel(&fixture, 60, y, 0x00FF00FF, 0);
    stop(app);
}

TEST(a_wrong_bitmap_or_a_failed_allocation_changes_nothing) {
    harness *app = start(LAYER);
    fsk_bitmap bitmap = two_bands(32, false);
    assert_fails(fsk_player_set_picture(app->player, PROPERTY(.key = "tint"), &bitmap, &error),
                 FSK_ERROR_ARGUMENT, "tint takes numbers");
    bitmap.row_stride_bytes = 127;
    assert_fails(fsk_player_set_picture(app->player, PROPERTY(.key = "picture"), &bitmap, &error),
                 FSK_ERROR_ARGUMENT, "a row takes 128");
    bitmap.width_px = 20000;
    assert_fails(fsk_player_set_picture(app->player, PROPERTY(.key = "picture"), &bitmap, &error),
                 FSK_ERROR_ARGUMENT, "from 1 to 16384");
    bitmap = two_bands(32, false);
    fsk_result result = FSK_ERROR_MEMORY;
    for (size_t call = 1; result == FSK_ERROR_MEMORY; call++) {
        app->heap.failing_call = app->heap.calls + call;
        result = fsk_player_set_picture(app->player, PROPERTY(.key = "picture"), &bitmap, NULL);
        app->heap.failing_call = 0;
        show(app);
        assert_pixel(&fixture, 40, 25, result == FSK_OK ? 0xFF0000FF : 0xFFFFFFFF, 0);
    }
    assert_int_equal(result, FSK_OK);
    stop(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tint_multiplies_its_node_alone_and_compiles_nothing),
        cmocka_unit_test(a_picture_fits_inside_its_node_or_fills_it_until_it_is_cleared),
        cmocka_unit_test(
            a_large_picture_shows_once_it_is_uploaded_and_outlives_its_player_in_a_list),
        cmocka_unit_test(each_person_can_have_a_picture_of_their_own),
        cmocka_unit_test(a_wrong_bitmap_or_a_failed_allocation_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
