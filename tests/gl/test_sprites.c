#include "gl/fixture.h"
#include "gl/list_builder.h"
#include "gl/mock_driver.h"
#include "gl/reference.h"
#include "support/random.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

enum {
    SIDE_PX = 64
};

static const fsk_rect whole = {0, 0, SIDE_PX, SIDE_PX};

static picture make_noise(int side_px, uint64_t seed) {
    rng random = {seed};
    picture noise;
    assert_ok(picture_create(side_px, side_px, &noise, &error));
    for (size_t i = 0; i < picture_size_bytes(&noise); i++) {
        noise.pixels[i] = (uint8_t)random_below(&random, 256);
    }
    picture_premultiply(&noise);
    return noise;
}

static int draw_and_compare(gl_fixture *fixture, const list_builder *builder, int tolerance) {
    picture background = make_noise(SIDE_PX, 1);
    gl_context_write(&fixture->context, &background);
    assert_ok(fsk_renderer_draw(fixture->renderer, &builder->list, &error));
    fixture_read_pixels(fixture);
    const int changed = assert_matches_cpu(&builder->list, &background, &fixture->image, tolerance);
    picture_destroy(&background);
    return changed;
}

TEST(each_blend_mode_matches_its_formula_within_one_level) {
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, NULL);
    picture sticker = make_noise(SIDE_PX, 2);
    for (int blend = FSK_BLEND_NORMAL; blend <= FSK_BLEND_SCREEN; blend++) {
        list_builder builder;
        builder_begin(&builder, SIDE_PX, SIDE_PX);
        builder_add_sprite(&builder,
                           builder_add_texture(&builder, SIDE_PX, SIDE_PX, sticker.pixels), blend,
                           whole);
        assert_true(draw_and_compare(&fixture, &builder, 1) > SIDE_PX * SIDE_PX * 9 / 10);
    }
    picture_destroy(&sticker);
    fixture_close(&fixture);
}

TEST(turned_and_faded_quads_match_a_cpu_compositing) {
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, NULL);
    picture sticker = make_noise(5, 3);
    list_builder builder;
    builder_begin(&builder, SIDE_PX, SIDE_PX);
    const int texture = builder_add_texture(&builder, 5, 5, sticker.pixels);
    for (int quad = 0; quad < 4; quad++) {
        fsk_sprite_vertex *corners = builder_add_sprite(&builder, texture, quad, whole);
        const float roll = 1.3f * (float)quad + 0.2f;
        for (int i = 0; i < 4; i++) {
            const float x = 0.5f * corners[i].position[0];
            const float y = 0.4f * corners[i].position[1];
            corners[i].position[0] = x * cosf(roll) - y * sinf(roll) + (quad & 1 ? 0.45f : -0.45f);
            corners[i].position[1] = x * sinf(roll) + y * cosf(roll) + (quad & 2 ? 0.45f : -0.45f);
            corners[i].position[3] = 1.0f + 0.8f * x;
            corners[i].opacity = 1.0f - 0.2f * (float)quad;
        }
    }
    assert_true(draw_and_compare(&fixture, &builder, 3) > SIDE_PX * SIDE_PX / 2);
    picture_destroy(&sticker);
    fixture_close(&fixture);
}

TEST(nothing_is_drawn_outside_the_lists_area) {
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, NULL);
    list_builder builder;
    builder_begin(&builder, SIDE_PX, SIDE_PX);
    builder.list.area = (fsk_area){5, 10, 30, 20};
    builder_add_sprite(&builder, builder_add_color(&builder, 0xFF00FFFF), FSK_BLEND_NORMAL,
                       (fsk_rect){-70, 0, 140, 64});
    assert_in_range(draw_and_compare(&fixture, &builder, 0), 590, 30 * 20);
    fixture_close(&fixture);
}

TEST(a_steady_frame_makes_one_call_a_command_and_no_error_check) {
    mock_driver driver;
    const fsk_renderer_options options = mock_driver_begin(&driver);
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, &options);
    list_builder builder;
    builder_begin(&builder, SIDE_PX, SIDE_PX);
    builder_add_sprite(&builder, builder_add_color(&builder, 0xFF0000FF), FSK_BLEND_NORMAL, whole);
    builder_add_command(&builder, (fsk_command_type)99);
    builder_add_sprite(&builder, builder_add_color(&builder, 0x00FF00FF), FSK_BLEND_ADD, whole);
    fixture_draw(&fixture, 0, &builder.list);

    const size_t allocations = fixture.heap.calls;
    const fsk_renderer_stats before = fixture_stats(&fixture);
    driver = (mock_driver){0};
    fixture_draw(&fixture, 0, &builder.list);
    assert_pixel(&fixture, 9, 9, 0xFFFF00FF, 0);
    assert_int_equal(driver.draws, 2);
    assert_int_equal(driver.error_checks, 0);
    assert_in_range(driver.queries, 1, 14);
    assert_int_equal(fixture.heap.calls, allocations);
    assert_int_equal(fixture_stats(&fixture).draw_calls - before.draw_calls, 2);
    assert_int_equal(fixture_stats(&fixture).uploaded_bytes, before.uploaded_bytes);
    fixture_close(&fixture);
}

TEST(reading_back_gives_the_top_row_first_either_way) {
    gl_fixture fixture;
    fixture_open(&fixture, 5, 7, NULL);
    list_builder builder;
    builder_begin(&builder, 5, 7);
    builder_add_sprite(&builder, builder_add_color(&builder, 0x804020C0), FSK_BLEND_NORMAL,
                       (fsk_rect){0, 0, 2, 1});
    fixture_draw(&fixture, 0, &builder.list);
    const size_t size = picture_size_bytes(&fixture.image);
    for (int top_down = 0; top_down < 2; top_down++) {
        builder.list.top_down = top_down;
        memset(fixture.image.pixels, 7, size);
        assert_ok(fsk_renderer_read_pixels(fixture.renderer, &builder.list, fixture.image.pixels,
                                           size, &error));
        assert_pixel(&fixture, 1, top_down ? 0 : 6, 0x804020C0, 0);
        assert_pixel(&fixture, 1, top_down ? 6 : 0, 0, 0);
        assert_pixel(&fixture, 3, top_down ? 0 : 6, 0, 0);
    }
    assert_fails(fsk_renderer_read_pixels(fixture.renderer, &builder.list, fixture.image.pixels,
                                          size - 1, &error),
                 FSK_ERROR_ARGUMENT, "size_bytes is 139, but 5×7 pixels take 140");
    fixture_close(&fixture);
}

static void assert_refused(gl_fixture *fixture, list_builder *builder, const char *words) {
    assert_fails(fsk_renderer_draw(fixture->renderer, &builder->list, &error), FSK_ERROR_ARGUMENT,
                 words);
    builder_fill_with_every_kind(builder);
}

TEST(a_broken_list_is_refused_before_anything_is_drawn) {
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, NULL);
    list_builder builder;
    builder_fill_with_every_kind(&builder);
    builder.list.width_px = 0;
    assert_refused(&fixture, &builder, "fill it with fsk_player_build");
    builder.commands[7].sprites.texture = 2;
    assert_refused(&fixture, &builder, "commands[7]: its texture is not in the list");
    builder.commands[0].sprites.first_index = UINT32_MAX;
    assert_refused(&fixture, &builder, "commands[0]: its vertices or indices");
    builder.commands[1].layer.blend = 4;
    assert_refused(&fixture, &builder, "blend mode is unknown");
    builder.commands[2].mesh.index_count = 9;
    assert_refused(&fixture, &builder, "too short");
    builder.commands[3].mesh.shape_buffer = builder.commands[3].mesh.index_buffer;
    assert_refused(&fixture, &builder, "wrong kind");
    builder.commands[3].mesh.material.emission_texture = 5;
    assert_refused(&fixture, &builder, "a texture of its material");
    builder.commands[3].mesh.material.wrap[1] = 3;
    assert_refused(&fixture, &builder, "wrap mode is unknown");
    builder.textures[1].pixels = NULL;
    assert_refused(&fixture, &builder, "textures[1] has 2 rows due");
    builder.buffers[2].bytes = NULL;
    assert_refused(&fixture, &builder, "buffers[2].bytes is NULL");
    assert_fails(fsk_renderer_draw(fixture.renderer, NULL, &error), FSK_ERROR_ARGUMENT,
                 "list is NULL");
    assert_int_equal(fixture_stats(&fixture).draw_calls, 0);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_blend_mode_matches_its_formula_within_one_level),
        cmocka_unit_test(turned_and_faded_quads_match_a_cpu_compositing),
        cmocka_unit_test(nothing_is_drawn_outside_the_lists_area),
        cmocka_unit_test(a_steady_frame_makes_one_call_a_command_and_no_error_check),
        cmocka_unit_test(reading_back_gives_the_top_row_first_either_way),
        cmocka_unit_test(a_broken_list_is_refused_before_anything_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
