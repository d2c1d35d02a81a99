// From a pack's files to pixels, through the public API alone.
#include "gl/app.h"
#include "support/packs.h"
#include "support/test.h"

#include <string.h>

static void frame(app *host, int64_t time_ms, posing pose, uint32_t background) {
    app_update(host, time_ms, &pose, 1);
    app_show(host, background);
}

static const posing centred = {.x = 64, .y = 64, .width_px = 60};

/// One node, as wide as the face, whose frames a function fills with straight 0xRRGGBBAA.
static path paint_pack(int side_px, int frame_count, uint32_t (*painter)(int frame, int x, int y)) {
    const path folder = scratch_pack(
        "{\"nodes\":[{\"dirname\":\"a\",\"facePos\":46,\"startIndex\":0,\"endIndex\":32}]}");
    picture image;
    assert_ok(picture_create(side_px, side_px, &image, &error));
    for (int index = 0; index < frame_count; index++) {
        for (int i = 0; i < side_px * side_px * 4; i++) {
            image.pixels[i] =
                (uint8_t)(painter(index, i / 4 % side_px, i / 4 / side_px) >> (24 - i % 4 * 8));
        }
        write_png(make_path("%s/a/a_%03d.png", folder.text, index).text, side_px, side_px,
                  image.pixels);
    }
    picture_destroy(&image);
    return folder;
}

// Red at the top-left, green at the top-right; below, blue in frame 0 and white in frame 1.
static uint32_t paint_flag(int index, int x, int y) {
    const uint32_t colors[] = {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFFFF};
    return colors[y < 8 ? x / 8 : 2 + index];
}

// The pixel at a fraction of the way across and down the first sticker, which is not turned.
static const uint8_t *pixel_in_sticker(const app *host, float across, float down) {
    assert_true(host->list->placements.count > 0);
    const float(*corners)[2] = FSK_ITEM(fsk_placement, host->list->placements, 0)->corners_px;
    return picture_pixel(&host->fixture.image,
                         (int)(corners[0][0] + across * (corners[1][0] - corners[0][0])),
                         (int)(corners[0][1] + down * (corners[2][1] - corners[0][1])));
}

// The middle of all that has this colour, in pixels from the first row's start.
static void find_color(const app *host, uint32_t color, double centre[2]) {
    const picture *seen = &host->fixture.image;
    const uint8_t wanted[] = {color >> 24, color >> 16, color >> 8, color};
    double sums[3] = {0};
    for (int y = 0; y < seen->height_px; y++) {
        for (int x = 0; x < seen->width_px; x++) {
            const bool matches = memcmp(picture_pixel(seen, x, y), wanted, 4) == 0;
            sums[0] += matches * (x + 0.5);
            sums[1] += matches * (y + 0.5);
            sums[2] += matches;
        }
    }
    assert_true(sums[2] > 0);
    centre[0] = sums[0] / sums[2];
    centre[1] = sums[1] / sums[2];
}

static void assert_flag(const app *host, double green_x, double green_y, double blue_x,
                        double blue_y) {
    double red[2];
    double green[2];
    double blue[2];
    find_color(host, 0xFF0000FF, red);
    find_color(host, 0x00FF00FF, green);
    find_color(host, 0x0000FFFF, blue);
    assert_near(green[0] - red[0], green_x, 2);
    assert_near(green[1] - red[1], green_y, 2);
    assert_near(blue[0] - red[0], blue_x, 2);
    assert_near(blue[1] - red[1], blue_y, 2);
}

TEST(a_sticker_is_upright_on_a_window_and_on_a_top_down_texture) {
    app host;
    app_start(&host, paint_pack(16, 1, paint_flag).text);
    frame(&host, 0, centred, 0);
    assert_flag(&host, 31, 0, 15, 31);
    picture top_down = copy_picture(&host.fixture.image);

    host.view.top_down = false;
    app_show(&host, 0);
    assert_flag(&host, 31, 0, 15, -31);
    assert_ok(fsk_renderer_read_pixels(host.fixture.renderer, host.list, host.fixture.image.pixels,
                                       picture_size_bytes(&top_down), &error));
    assert_in_range(picture_distance(&host.fixture.image, &top_down), 0, 2);
    picture_destroy(&top_down);
    app_stop(&host);
}

TEST(one_update_reaches_a_mirrored_preview_and_a_sideways_recording) {
    app host;
    app_start(&host, paint_pack(16, 2, paint_flag).text);
    const posing left = {.x = 40, .y = 64, .width_px = 60};
    app_update(&host, 0, &left, 1);
    app_update(&host, 99, &left, 1);
    double blue[2];
    for (int repeat = 0; repeat < 2; repeat++) {
        fixture_resize(&host.fixture, APP_SIDE_PX, APP_SIDE_PX);
        host.view =
            FSK_INIT(fsk_view, .width_px = APP_SIDE_PX, .height_px = APP_SIDE_PX, .mirrored = true);
        app_show(&host, 0);
        assert_flag(&host, 31, 0, 15, -31);
        find_color(&host, 0x0000FFFF, blue);
        assert_near(blue[0], APP_SIDE_PX - 40, 1);

        fixture_resize(&host.fixture, 96, 64);
        host.view = FSK_INIT(fsk_view, .width_px = 96, .height_px = 64, .rotation_degrees = 90,
                             .fit = FSK_FIT_INSIDE, .top_down = true);
        app_show(&host, 0);
        assert_flag(&host, 0, 16, -16, 8);
        find_color(&host, 0x0000FFFF, blue);
        assert_near(blue[1], 20, 1);
    }
    app_stop(&host);
}

TEST(the_camera_and_the_sticker_agree_in_every_view) {
    // The camera sees a white dot where the nose is, which the sticker covers with its middle.
    static uint8_t seen_by_camera[APP_SIDE_PX][APP_SIDE_PX][4];
    const posing pose = {.x = 50, .y = 58, .width_px = 30};
    const posed_face face = pose_face(pose);
    for (int i = 0; i < 36; i++) {
        memset(seen_by_camera[lroundf(face.points[46][1]) - 3 + i / 6]
                             [lroundf(face.points[46][0]) - 3 + i % 6],
               255, 4);
    }
    const fsk_camera_frame camera =
        FSK_INIT(fsk_camera_frame, .width_px = APP_SIDE_PX, .height_px = APP_SIDE_PX,
                 .planes = {{.bytes = seen_by_camera}});
    app host;
    app_start(&host, paint_pack(16, 1, paint_flag).text);
    fixture_resize(&host.fixture, APP_SIDE_PX, 100);
    app_update(&host, 0, &pose, 1);
    for (int variant = 0; variant < 64; variant++) {
        host.view =
            FSK_INIT(fsk_view, .width_px = APP_SIDE_PX, .height_px = 100,
                     .rotation_degrees = variant % 4 * 90, .mirrored = variant & 4,
                     .top_down = variant & 8, .fit = variant >> 4 & 1,
                     .crop = variant & 32 ? (fsk_rect){0.1f, 0.2f, 0.7f, 0.6f} : (fsk_rect){0});
        app_show(&host, 0);
        double parts[3][2];
        find_color(&host, 0xFF0000FF, parts[0]);
        find_color(&host, 0x00FF00FF, parts[1]);
        find_color(&host, 0x0000FFFF, parts[2]);
        double dot[2];
        assert_ok(fsk_renderer_draw_camera(host.fixture.renderer, &camera, host.list, &error));
        fixture_read_pixels(&host.fixture);
        find_color(&host, 0xFFFFFFFF, dot);
        for (int axis = 0; axis < 2; axis++) {
            assert_near((parts[0][axis] + parts[1][axis] + 2 * parts[2][axis]) / 4, dot[axis],
                        1.25);
        }
    }
    app_stop(&host);
}

// A half-transparent white disc on transparent black, between frames of solid black.
static uint32_t paint_disc(int index, int x, int y) {
    if (index != 2) {
        return 0x000000FF;
    }
    return (x - 30) * (x - 30) + (y - 30) * (y - 30) < 1000 ? 0xFFFFFF80 : 0;
}

TEST(white_edges_stay_white_at_any_size_and_no_neighbour_bleeds_in) {
    app host;
    app_start(&host, paint_pack(64, 5, paint_disc).text);
    app_update(&host, 0, &centred, 1);
    for (int step = 0; step < 12; step++) {
        const posing pose = {.x = 63.3f,
                             .y = 60.6f,
                             .width_px = 6 * powf(1.35f, (float)step),
                             .roll = 0.4f * (float)step};
        frame(&host, 200 + step, pose, 0x000000FF);
        double centre[2];
        find_color(&host, 0x808080FF, centre);
        app_show(&host, 0xFFFFFFFF);
        for (int i = 0; i < APP_SIDE_PX * APP_SIDE_PX; i++) {
            assert_pixel(&host.fixture, i % APP_SIDE_PX, i / APP_SIDE_PX, 0xFFFFFFFF, 0);
        }
    }
    app_stop(&host);
}

static uint32_t paint_stripes(int index, int x, int y) {
    (void)index;
    (void)y;
    return x % 3 ? 0x000000FF : 0xFFFFFFFF;
}

TEST(a_large_finely_striped_frame_does_not_shimmer_when_drawn_small) {
    app host;
    app_start(&host, paint_pack(600, 1, paint_stripes).text);
    for (int step = 0; step < 40; step++) {
        const int size = step / 8;
        const posing pose = {
            .x = 64 + 0.13f * (float)step, .y = 64, .width_px = 20 + 17 * (float)size};
        frame(&host, step, pose, 0xFF0000FF);
        // Sampled from the full-size frame, these would swing from 0 to 255.
        for (int i = 2; i < 9; i++) {
            assert_near(pixel_in_sticker(&host, 0.1f * (float)i, 0.5f)[1], 85, 24);
        }
    }
    app_stop(&host);
}

TEST(two_hundred_pack_switches_leave_no_memory_and_no_gl_object) {
    const path folders[] = {paint_pack(16, 1, paint_flag), paint_pack(64, 5, paint_disc)};
    app host;
    app_start(&host, NULL);
    size_t first_bytes = 0;
    int first_objects = 0;
    int64_t time_ms = 0;
    for (int switches = 0; switches <= 202; switches++) {
        app_play(&host, folders[switches % 2].text);
        const bool is_measured = switches == 2 || switches == 202;
        for (int i = 0; i < (is_measured ? 6 : 2); i++) {
            frame(&host, time_ms += 10, centred, 0x808080FF);
        }
        assert_int_equal(pixel_in_sticker(&host, 0.2f, 0.2f)[0], switches % 2 ? 0 : 255);
        if (switches == 2) {
            first_bytes = host.heap.live_bytes + host.fixture.heap.live_bytes;
            first_objects = count_gl_objects();
        }
    }
    assert_int_equal(host.heap.live_bytes + host.fixture.heap.live_bytes, first_bytes);
    assert_int_equal(count_gl_objects(), first_objects);
    app_stop(&host);
}

TEST(after_a_resume_the_picture_is_the_same_without_reloading_the_pack) {
    app host;
    app_start(&host, paint_pack(16, 1, paint_flag).text);
    frame(&host, 0, centred, 0);
    picture before = copy_picture(&host.fixture.image);
    fsk_renderer_forget_context(host.fixture.renderer);
    gl_context_destroy(&host.fixture.context);
    assert_ok(gl_context_create(2, APP_SIDE_PX, APP_SIDE_PX, &host.fixture.context, &error));
    frame(&host, 5000, centred, 0);
    assert_flag(&host, 31, 0, 15, 31);
    assert_int_equal(picture_distance(&host.fixture.image, &before), 0);
    picture_destroy(&before);
    app_stop(&host);
}

TEST(two_instances_run_side_by_side_and_one_can_be_made_anew) {
    const path folders[] = {paint_pack(16, 1, paint_flag), paint_pack(64, 1, paint_disc)};
    app hosts[2];
    app_start(&hosts[0], folders[0].text);
    for (int life = 0; life < 3; life++) {
        app_start(&hosts[1], folders[1].text);
        for (int i = 0; i < 4; i++) {
            app *host = &hosts[i % 2];
            gl_context_make_current(&host->fixture.context);
            frame(host, life * 100 + i, centred, 0x808080FF);
            assert_int_equal(pixel_in_sticker(host, 0.2f, 0.2f)[0], i % 2 ? 0 : 255);
        }
        // One renderer may also serve both players.
        for (int i = 0; i < 2; i++) {
            fixture_draw(&hosts[1].fixture, 0x808080FF, hosts[i].list);
            assert_int_equal(pixel_in_sticker(&hosts[1], 0.2f, 0.2f)[0], i ? 0 : 255);
        }
        app_stop(&hosts[1]);
    }
    gl_context_make_current(&hosts[0].fixture.context);
    app_stop(&hosts[0]);
}

TEST(a_new_player_never_shows_the_textures_of_a_destroyed_one) {
    const path folders[] = {paint_pack(16, 1, paint_flag), paint_pack(16, 1, paint_disc)};
    app host;
    app_start(&host, NULL);
    for (int life = 0; life < 12; life++) {
        fsk_player_destroy(host.player);
        fsk_draw_list_destroy(host.list);
        assert_ok(fsk_player_create(NULL, &host.player, &error));
        assert_ok(fsk_draw_list_create(NULL, &host.list, &error));
        app_play(&host, folders[life % 2].text);
        frame(&host, 0, centred, 0x808080FF);
        assert_int_equal(pixel_in_sticker(&host, 0.2f, 0.2f)[0], life % 2 ? 0 : 255);
    }
    app_stop(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sticker_is_upright_on_a_window_and_on_a_top_down_texture),
        cmocka_unit_test(one_update_reaches_a_mirrored_preview_and_a_sideways_recording),
        cmocka_unit_test(the_camera_and_the_sticker_agree_in_every_view),
        cmocka_unit_test(white_edges_stay_white_at_any_size_and_no_neighbour_bleeds_in),
        cmocka_unit_test(a_large_finely_striped_frame_does_not_shimmer_when_drawn_small),
        cmocka_unit_test(two_hundred_pack_switches_leave_no_memory_and_no_gl_object),
        cmocka_unit_test(after_a_resume_the_picture_is_the_same_without_reloading_the_pack),
        cmocka_unit_test(two_instances_run_side_by_side_and_one_can_be_made_anew),
        cmocka_unit_test(a_new_player_never_shows_the_textures_of_a_destroyed_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
