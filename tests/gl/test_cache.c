#include "gl/fixture.h"
#include "gl/list_builder.h"
#include "gl/mock_driver.h"
#include "support/test.h"

#include <string.h>

static const fsk_rect whole = {0, 0, 8, 8};

static void build_one_color(list_builder *builder, uint64_t owner, uint64_t id, uint32_t color) {
    builder_begin(builder, 8, 8);
    builder_add_sprite(builder, builder_add_color(builder, color), FSK_BLEND_NORMAL, whole);
    builder->list.owner = owner;
    builder->textures[0].id = id;
}

TEST(rows_are_uploaded_once_as_they_come_due) {
    uint8_t pixels[8][3][4];
    gl_fixture fixture;
    fixture_open(&fixture, 8, 8, NULL);
    list_builder builder;
    builder_begin(&builder, 8, 8);
    builder_add_texture(&builder, 3, 8, NULL);
    for (int due = 0; due <= 8; due += 2) {
        memset(pixels, 10 * due, sizeof pixels);
        builder.textures[0].rows_due = due;
        builder.textures[0].pixels = due ? &pixels[0][0][0] : NULL;
        fixture_draw(&fixture, 0, &builder.list);
        assert_int_equal(fixture_stats(&fixture).uploaded_bytes, due * 3 * 4);
    }
    builder_add_sprite(&builder, 0, FSK_BLEND_NORMAL, whole);
    fixture_draw(&fixture, 0, &builder.list);
    assert_pixel(&fixture, 4, 1, 0x14141414, 0);
    assert_pixel(&fixture, 4, 2, 0x28282828, 0);
    assert_pixel(&fixture, 4, 7, 0x50505050, 0);
    fixture_close(&fixture);
}

TEST(a_new_generation_is_uploaded_again_at_any_size) {
    static const uint8_t wide[2][4] = {{0, 255, 0, 255}, {0, 0, 255, 255}};
    gl_fixture fixture;
    fixture_open(&fixture, 8, 8, NULL);
    list_builder builder;
    build_one_color(&builder, 1, 1, 0xFF0000FF);
    fixture_draw(&fixture, 0, &builder.list);
    build_one_color(&builder, 1, 1, 0xFFFF00FF);
    fixture_draw(&fixture, 0, &builder.list);
    assert_pixel(&fixture, 0, 0, 0xFF0000FF, 0);
    builder.textures[0].generation = 1;
    fixture_draw(&fixture, 0, &builder.list);
    assert_pixel(&fixture, 0, 0, 0xFFFF00FF, 0);

    builder.textures[0] = (fsk_draw_texture){1, 2, 2, 1, 1, (const uint8_t *)wide, false};
    fixture_draw(&fixture, 0, &builder.list);
    assert_pixel(&fixture, 0, 0, 0x00FF00FF, 0);
    assert_pixel(&fixture, 7, 0, 0x0000FFFF, 0);
    fixture_close(&fixture);
}

TEST(lists_a_frame_apart_and_other_players_do_not_evict_each_other) {
    gl_fixture fixture;
    fixture_open(&fixture, 8, 8, NULL);
    for (int round = 0; round < 30; round++) {
        for (uint32_t i = 0; i < 12; i++) {
            list_builder builder;
            build_one_color(&builder, 1 + i / 2, 1 + i % 2, i << 8 | 0xFF);
            fixture_draw(&fixture, 0, &builder.list);
            assert_pixel(&fixture, 3, 3, i << 8 | 0xFF, 0);
        }
    }
    assert_int_equal(fixture_stats(&fixture).uploaded_bytes, 12 * 4);
    fixture_close(&fixture);
}

TEST(what_a_player_no_longer_lists_is_deleted_within_four_lists) {
    gl_fixture fixture;
    fixture_open(&fixture, 8, 8, NULL);
    list_builder builder;
    build_one_color(&builder, 1, 1, 0xFF0000FF);
    fixture_draw(&fixture, 0, &builder.list);
    const int with_texture = count_gl_objects();
    const uint32_t reported = fixture_stats(&fixture).gl_objects;
    builder_begin(&builder, 8, 8);
    for (int i = 0; i < 4; i++) {
        fixture_draw(&fixture, 0, &builder.list);
    }
    assert_int_equal(count_gl_objects(), with_texture - 1);
    assert_int_equal(fixture_stats(&fixture).gl_objects, reported - 1);
    fixture_close(&fixture);
}

TEST(textures_of_a_player_that_is_no_longer_drawn_are_freed) {
    gl_fixture fixture;
    fixture_open(&fixture, 8, 8, NULL);
    list_builder gone;
    list_builder staying;
    build_one_color(&gone, 1, 1, 0xFF0000FF);
    build_one_color(&staying, 2, 1, 0x00FF00FF);
    fixture_draw(&fixture, 0, &staying.list);
    const int for_one = count_gl_objects();
    fixture_draw(&fixture, 0, &gone.list);
    assert_int_equal(count_gl_objects(), for_one + 1);
    for (int i = 0; i < 250; i++) {
        fixture_draw(&fixture, 0, &staying.list);
    }
    assert_int_equal(count_gl_objects(), for_one);
    fixture_draw(&fixture, 0, &gone.list);
    assert_pixel(&fixture, 3, 3, 0xFF0000FF, 0);
    fixture_close(&fixture);
}

TEST(a_texture_too_large_for_the_device_is_averaged_down) {
    // One-pixel stripes: white and black above, green and black below.
    static uint8_t pixels[201][256][4];
    for (int y = 0; y < 201; y++) {
        for (int x = 0; x < 256; x++) {
            const uint8_t level = x % 2 ? 255 : 0;
            const uint8_t other = y < 100 ? level : 0;
            memcpy(pixels[y][x], (uint8_t[]){other, level, other, 255}, 4);
        }
    }
    mock_driver driver;
    const fsk_renderer_options options = mock_driver_begin(&driver);
    driver.largest_texture_px = 64;
    gl_fixture fixture;
    fixture_open(&fixture, 8, 8, &options);
    list_builder builder;
    builder_begin(&builder, 8, 8);
    builder_add_sprite(&builder, builder_add_texture(&builder, 256, 201, pixels), FSK_BLEND_NORMAL,
                       whole);
    for (int due = 67; due <= 201; due += 67) {
        builder.textures[0].rows_due = due;
        fixture_draw(&fixture, 0, &builder.list);
    }
    for (int y = 0; y < 8; y++) {
        assert_pixel(&fixture, y, y, y < 4 ? 0x808080FF : 0x008000FF, 1);
    }
    fixture_close(&fixture);
}

TEST(running_out_of_either_memory_is_reported_and_survived) {
    mock_driver driver;
    const fsk_renderer_options options = mock_driver_begin(&driver);
    gl_fixture fixture;
    fixture_open(&fixture, 8, 8, &options);
    list_builder builder;
    build_one_color(&builder, 1, 1, 0xFF0000FF);
    fixture.heap.failing_call = fixture.heap.calls + 2;
    assert_fails(fsk_renderer_draw(fixture.renderer, &builder.list, &error), FSK_ERROR_MEMORY,
                 "memory");
    driver.out_of_memory = true;
    assert_fails(fsk_renderer_draw(fixture.renderer, &builder.list, &error), FSK_ERROR_GL,
                 "could not make a texture: error 0x0505, out of memory (1×1 px)");
    driver.out_of_memory = false;
    fixture_draw(&fixture, 0, &builder.list);
    assert_pixel(&fixture, 3, 3, 0xFF0000FF, 0);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_uploaded_once_as_they_come_due),
        cmocka_unit_test(a_new_generation_is_uploaded_again_at_any_size),
        cmocka_unit_test(lists_a_frame_apart_and_other_players_do_not_evict_each_other),
        cmocka_unit_test(what_a_player_no_longer_lists_is_deleted_within_four_lists),
        cmocka_unit_test(textures_of_a_player_that_is_no_longer_drawn_are_freed),
        cmocka_unit_test(a_texture_too_large_for_the_device_is_averaged_down),
        cmocka_unit_test(running_out_of_either_memory_is_reported_and_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
