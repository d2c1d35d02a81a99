#include "gl/reference.h"
#include "gl/sketch.h"
#include "gl/spy.h"
#include "gl/stage.h"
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

static int draw_and_compare(gl_stage *stage, const gl_sketch *sketch, int tolerance) {
    picture background = make_noise(SIDE_PX, 1);
    gl_context_write(&stage->context, &background);
    assert_ok(fsk_renderer_draw(stage->renderer, &sketch->list, &error));
    stage_look(stage);
    const int changed = assert_matches_cpu(&sketch->list, &background, &stage->seen, tolerance);
    picture_destroy(&background);
    return changed;
}

TEST(each_blend_mode_matches_its_formula_within_one_level) {
    gl_stage stage;
    stage_open(&stage, SIDE_PX, SIDE_PX, NULL);
    picture sticker = make_noise(SIDE_PX, 2);
    for (int blend = FSK_BLEND_NORMAL; blend <= FSK_BLEND_SCREEN; blend++) {
        gl_sketch sketch;
        sketch_begin(&sketch, SIDE_PX, SIDE_PX);
        sketch_sprite(&sketch, sketch_texture(&sketch, SIDE_PX, SIDE_PX, sticker.pixels), blend,
                      whole);
        assert_true(draw_and_compare(&stage, &sketch, 1) > SIDE_PX * SIDE_PX * 9 / 10);
    }
    picture_destroy(&sticker);
    stage_close(&stage);
}

TEST(turned_and_faded_quads_match_a_cpu_compositing) {
    gl_stage stage;
    stage_open(&stage, SIDE_PX, SIDE_PX, NULL);
    picture sticker = make_noise(5, 3);
    gl_sketch sketch;
    sketch_begin(&sketch, SIDE_PX, SIDE_PX);
    const int texture = sketch_texture(&sketch, 5, 5, sticker.pixels);
    for (int quad = 0; quad < 4; quad++) {
        fsk_sprite_vertex *corners = sketch_sprite(&sketch, texture, quad, whole);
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
    assert_true(draw_and_compare(&stage, &sketch, 3) > SIDE_PX * SIDE_PX / 2);
    picture_destroy(&sticker);
    stage_close(&stage);
}

TEST(nothing_is_drawn_outside_the_lists_area) {
    gl_stage stage;
    stage_open(&stage, SIDE_PX, SIDE_PX, NULL);
    gl_sketch sketch;
    sketch_begin(&sketch, SIDE_PX, SIDE_PX);
    sketch.list.area = (fsk_area){5, 10, 30, 20};
    sketch_sprite(&sketch, sketch_color(&sketch, 0xFF00FFFF), FSK_BLEND_NORMAL,
                  (fsk_rect){-70, 0, 140, 64});
    assert_in_range(draw_and_compare(&stage, &sketch, 0), 590, 30 * 20);
    stage_close(&stage);
}

TEST(a_steady_frame_makes_one_call_a_command_and_no_error_check) {
    gl_spy spy;
    const fsk_renderer_options options = spy_begin(&spy);
    gl_stage stage;
    stage_open(&stage, SIDE_PX, SIDE_PX, &options);
    gl_sketch sketch;
    sketch_begin(&sketch, SIDE_PX, SIDE_PX);
    sketch_sprite(&sketch, sketch_color(&sketch, 0xFF0000FF), FSK_BLEND_NORMAL, whole);
    sketch_command(&sketch, (fsk_command_type)99);
    sketch_sprite(&sketch, sketch_color(&sketch, 0x00FF00FF), FSK_BLEND_ADD, whole);
    stage_draw(&stage, 0, &sketch.list);

    const size_t allocations = stage.heap.calls;
    const fsk_renderer_stats before = stage_stats(&stage);
    spy = (gl_spy){0};
    stage_draw(&stage, 0, &sketch.list);
    assert_pixel(&stage, 9, 9, 0xFFFF00FF, 0);
    assert_int_equal(spy.draws, 2);
    assert_int_equal(spy.error_checks, 0);
    assert_in_range(spy.queries, 1, 14);
    assert_int_equal(stage.heap.calls, allocations);
    assert_int_equal(stage_stats(&stage).draw_calls - before.draw_calls, 2);
    assert_int_equal(stage_stats(&stage).uploaded_bytes, before.uploaded_bytes);
    stage_close(&stage);
}

TEST(reading_back_gives_the_top_row_first_either_way) {
    gl_stage stage;
    stage_open(&stage, 5, 7, NULL);
    gl_sketch sketch;
    sketch_begin(&sketch, 5, 7);
    sketch_sprite(&sketch, sketch_color(&sketch, 0x804020C0), FSK_BLEND_NORMAL,
                  (fsk_rect){0, 0, 2, 1});
    stage_draw(&stage, 0, &sketch.list);
    const size_t size = picture_size_bytes(&stage.seen);
    for (int top_down = 0; top_down < 2; top_down++) {
        sketch.list.top_down = top_down;
        memset(stage.seen.pixels, 7, size);
        assert_ok(fsk_renderer_read_pixels(stage.renderer, &sketch.list, stage.seen.pixels, size,
                                           &error));
        assert_pixel(&stage, 1, top_down ? 0 : 6, 0x804020C0, 0);
        assert_pixel(&stage, 1, top_down ? 6 : 0, 0, 0);
        assert_pixel(&stage, 3, top_down ? 0 : 6, 0, 0);
    }
    assert_fails(
        fsk_renderer_read_pixels(stage.renderer, &sketch.list, stage.seen.pixels, size - 1, &error),
        FSK_ERROR_ARGUMENT, "size_bytes is 139, but 5×7 pixels take 140");
    stage_close(&stage);
}

static void assert_refused(gl_stage *stage, gl_sketch *sketch, const char *words) {
    assert_fails(fsk_renderer_draw(stage->renderer, &sketch->list, &error), FSK_ERROR_ARGUMENT,
                 words);
    sketch_everything(sketch);
}

TEST(a_broken_list_is_refused_before_anything_is_drawn) {
    gl_stage stage;
    stage_open(&stage, SIDE_PX, SIDE_PX, NULL);
    gl_sketch sketch;
    sketch_everything(&sketch);
    sketch.list.width_px = 0;
    assert_refused(&stage, &sketch, "fill it with fsk_player_build");
    sketch.commands[7].sprites.texture = 2;
    assert_refused(&stage, &sketch, "commands[7]: its texture is not in the list");
    sketch.commands[0].sprites.first_index = UINT32_MAX;
    assert_refused(&stage, &sketch, "commands[0]: its vertices or indices");
    sketch.commands[1].layer.blend = 4;
    assert_refused(&stage, &sketch, "blend mode is unknown");
    sketch.commands[2].mesh.index_count = 9;
    assert_refused(&stage, &sketch, "too short");
    sketch.commands[3].mesh.shape_buffer = sketch.commands[3].mesh.index_buffer;
    assert_refused(&stage, &sketch, "wrong kind");
    sketch.commands[3].mesh.material.emission_texture = 5;
    assert_refused(&stage, &sketch, "a texture of its material");
    sketch.commands[3].mesh.material.wrap[1] = 3;
    assert_refused(&stage, &sketch, "wrap mode is unknown");
    sketch.textures[1].pixels = NULL;
    assert_refused(&stage, &sketch, "textures[1] has 2 rows due");
    sketch.buffers[2].bytes = NULL;
    assert_refused(&stage, &sketch, "buffers[2].bytes is NULL");
    assert_fails(fsk_renderer_draw(stage.renderer, NULL, &error), FSK_ERROR_ARGUMENT,
                 "list is NULL");
    assert_int_equal(stage_stats(&stage).draw_calls, 0);
    stage_close(&stage);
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
