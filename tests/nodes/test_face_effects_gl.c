#include "nodes/effects_gl.h"

#include <math.h>

static int luma(const uint8_t *pixel) {
    return (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2]) / 1000;
}

static uint32_t mottled(uint32_t color, int x, int y) {
    return (x / 2 + y / 2) % 2 ? color : color - (color >> 3 & 0x1F1F1F);
}

static uint32_t mottled_light_skin(int x, int y) {
    return x == 140 ? 0x201810 : mottled(0xE0B090, x, y); // With a strand of hair.
}

static uint32_t mottled_dark_skin(int x, int y) {
    return x == 140 ? 0x080604 : mottled(0x604030, x, y);
}

// Over 8 by 8 pixels of the right cheek.
static void measure_cheek(const studio *test, double *mean, double *spread) {
    double sums[2] = {0};
    for (int i = 0; i < 64; i++) {
        const double value = luma(studio_pixel_at(test, 83, 22 + i % 8, i / 8));
        sums[0] += value / 64;
        sums[1] += value * value / 64;
    }
    *mean = sums[0];
    *spread = sqrt(sums[1] - sums[0] * sums[0]);
}

TEST(smoothing_evens_light_and_dark_skin_without_lightening_it_and_spares_the_rest) {
    for (int is_dark = 0; is_dark < 2; is_dark++) {
        studio *test = studio_open("{'type':'smooth','strength':0}",
                                   is_dark ? mottled_dark_skin : mottled_light_skin);
        double means[2];
        double spreads[2];
        for (int strength = 0; strength < 2; strength++) {
            HARNESS_SET(test->app, (.node_name = "smooth", .key = "strength"), (float)strength);
            studio_show(test);
            measure_cheek(test, &means[strength], &spreads[strength]);
        }
        assert_true(spreads[1] < 0.3 * spreads[0]);
        assert_near(means[1], means[0], 1);
        assert_int_equal(studio_change_at(test, 105, 0, 0, 3), 0);
        assert_int_equal(studio_change_at(test, 40, 0, 3, 1), 0);
        assert_int_equal(studio_change_at(test, 93, 0, -4, 1), 0);
        assert_int_equal(studio_change_at(test, 32, 20, 0, 15), 0);
        assert_pixel(&test->gl, 140, 325, is_dark ? 0x080604FF : 0x201810FF, 2);
        studio_close(test);
    }
}

TEST(each_makeup_colours_its_own_region_and_no_other_in_every_view) {
    static const struct {
        const char *region;
        int landmark, right_px, down_px;
    } spots[] = {{"lips", 93, 0, -4},     {"cheeks", 83, 26, -10}, {"eyeshadow", 60, 0, -4},
                 {"eyeliner", 61, 3, -2}, {"brows", 40, 0, 3},     {"iris", 105, 3, 0}};
    for (int i = 0; i < 6; i++) {
        studio *test = studio_play(
            harness_open_pack(
                make_path("{'nodes':[{'type':'makeup','region':'%s','tint':'#0000ff'}]}",
                          spots[i].region)
                    .text),
            plain_skin);
        studio_show(test);
        for (int other = 0; other < 6; other++) {
            const int change = studio_change_at(test, spots[other].landmark, spots[other].right_px,
                                                spots[other].down_px, other == i);
            assert_true(other == i ? change > 60 : change < 12 || (i == 2 && other == 3));
        }
        picture plain = copy_picture(&test->gl.image);
        test->app->view.mirrored = true;
        studio_show(test);
        assert_in_range(picture_distance(&plain, &test->gl.image), 0, 12); // The face is symmetric.
        picture_destroy(&plain);
        studio_close(test);
    }
}

static uint32_t lips_and_a_tooth(int x, int y) {
    return x >= 184 && x < 190 && y < 352 ? 0xE8E4D8 : mottled(0xB06060, x, y);
}

TEST(lipstick_keeps_the_texture_of_the_lips_and_leaves_teeth_clean) {
    studio *test =
        studio_open("{'type':'makeup','region':'lips','tint':'#8040c0'}", lips_and_a_tooth);
    studio_show(test);
    const uint8_t *pixels[2] = {studio_pixel_at(test, 93, -6, -4),
                                studio_pixel_at(test, 93, -8, -4)};
    assert_true(pixels[0][2] > pixels[0][0] + 30);
    assert_near(fabs(log((double)luma(pixels[0]) / luma(pixels[1]))), log(8.0 / 7), 0.05);
    assert_pixel(&test->gl, 186, 349, 0xE8E4D8FF, 4);
    studio_close(test);
}

TEST(soft_light_and_overlay_follow_css_and_stack) {
    // The frame is white, so the tint is the colour above. Below is 0xC89678.
    studio *test =
        studio_open("{'type':'mask','dirname':'a','number':1,'blend':'softLight','tint':'#4080c0'},"
                    "{'type':'mask','dirname':'a','number':1,'blend':'overlay','tint':'#4080c0','"
                    "visible':false}",
                    plain_skin);
    studio_show(test);
    assert_pixel(&test->gl, 215, 320, 0xB39694FF, 1);
    HARNESS_SET(test->app, (.node = 1, .key = "visible"), 1);
    studio_show(test);
    assert_pixel(&test->gl, 215, 320, 0x8D96CAFF, 2);
    studio_close(test);
}

// A pixel of `gradients` tells where it came from.
static void origin_of(const uint8_t *pixel, float origin_px[2]) {
    origin_px[0] = ((float)pixel[0] + 0.5f) * (float)STUDIO_WIDTH_PX / 255;
    origin_px[1] = ((float)pixel[1] + 0.5f) * (float)STUDIO_HEIGHT_PX / 255;
}

TEST(reshaping_moves_the_picture_and_stickers_alike_and_nothing_far_from_the_face) {
    studio *test = studio_open("{'type':'reshape','slim':1,'eyes':1},{'dirname':'a','facePos':9,'"
                               "startIndex':52,'endIndex':55,'opacity':0}",
                               gradients);
    studio_show(test);
    const fsk_placement *placed = harness_placement(test->app, 1, 1);
    const float *jaw = test->app->points[0][9];
    assert_true(harness_centre(placed, 0) > jaw[0] / 2 + 4);
    assert_true(harness_width(placed) >
                1.1f * (test->app->points[0][55][0] - test->app->points[0][52][0]) / 2);
    float origin_px[2];
    origin_of(picture_pixel(&test->gl.image, (int)harness_centre(placed, 0),
                            (int)harness_centre(placed, 1)),
              origin_px);
    assert_near(origin_px[0], jaw[0] / 2, 2);
    assert_near(origin_px[1], jaw[1] / 2, 3);
    assert_int_equal(studio_change_at(test, 5, -60, 0, 20), 0);

    test->app->view.no_passes = true;
    studio_show(test);
    assert_near(harness_centre(harness_placement(test->app, 1, 1), 0), jaw[0] / 2, 0.01);
    assert_int_equal(
        fsk_player_node_status_in_view(test->app->player, &test->app->view, NULL, 0, 0),
        FSK_NODE_NO_PASSES);
    assert_int_equal(picture_distance(&test->gl.image, &test->camera), 0);
    studio_close(test);
}

static int count_turned_over(const fsk_draw_list *list, int *total) {
    int count = 0;
    for (uint32_t i = 0; i < list->passes.count; i++) {
        const fsk_draw_pass *pass = FSK_ITEM(fsk_draw_pass, list->passes, i);
        for (uint32_t at = 0; at < pass->index_count && pass->output == FSK_IMAGE_PICTURE;
             at += 3, ++*total) {
            const float *p[3];
            for (int k = 0; k < 3; k++) {
                p[k] =
                    list->vertices[pass->first_vertex + list->indices[pass->first_index + at + k]]
                        .position;
            }
            count += (p[1][0] - p[0][0]) * (p[2][1] - p[0][1]) <
                     (p[1][1] - p[0][1]) * (p[2][0] - p[0][0]);
        }
    }
    return count;
}

#define HARSH                                                                                      \
    "{'facePos':46,'radius':0.015,'bulge':1,'pullX':0.01},{'facePos':46,'radius':0.2,'bulge':1},{" \
    "'facePos':49,'radius':0.02,'bulge':-1,'pullY':0.013}"

TEST(no_setting_or_pose_folds_the_picture) {
    harness *app = harness_create("{'nodes':[{'type':'reshape'},{'type':'reshape','warps':[" HARSH
                                  "," HARSH "]}]}");
    fsk_player_set_blocking(app->player, true);
    static const char *const keys[] = {"eyes", "slim", "chin", "nose", "mouth"};
    int total = 0;
    for (int setting = 0; setting < 64; setting++) {
        for (int i = 0; i < 5; i++) {
            HARNESS_SET(app, (.key = keys[i]), setting >> i & 1 ? 1.0f : -1.0f);
        }
        HARNESS_SET(app, (.node = 1, .key = "visible"), (float)(setting >> 5));
        const float turn = sinf((float)setting);
        harness_step(
            app, setting,
            (harness_face[]){{1, 360, 560, .yaw = turn, 0.5f * cosf((float)setting), 3 * turn},
                             {2, 460, .y_px = 600}},
            2);
        assert_int_equal(count_turned_over(app->list, &total), 0);
    }
    assert_true(total > 50000);
    harness_destroy(app);
}

TEST(a_face_copy_is_upright_soft_and_of_the_face_that_it_names) {
    studio *test =
        studio_open("{'type':'faceCopy','region':'mouth','pin':'top','ratio':0.4},{'type':'"
                    "faceCopy','region':'leftEye','facePos':'forehead','from':'next'}",
                    gradients);
    const harness_face faces[] = {{.id = 1, .x_px = 400, .y_px = 560, .roll = (float)M_PI / 2},
                                  {.id = 2, .x_px = 300, .y_px = 1000}};
    studio_show_faces(test, faces, 2);
    const float *mouth = test->app->points[0][98];
    float origin_px[2];
    // The copy is about twice the size. On that face, right is down.
    origin_of(picture_pixel(&test->gl.image, 180 + 30, 51), origin_px);
    assert_near(origin_px[0], mouth[0] / 2, 4);
    assert_near(origin_px[1], mouth[1] / 2 + 15, 3);
    assert_pixel(&test->gl, 110, 2, gradients(110, 2) << 8 | 0xFF, 0);

    const fsk_placement *placed = harness_placement(test->app, 1, 1);
    origin_of(picture_pixel(&test->gl.image, (int)harness_centre(placed, 0),
                            (int)harness_centre(placed, 1)),
              origin_px);
    assert_near(origin_px[0], test->app->points[1][104][0] / 2, 3);
    assert_near(origin_px[1], test->app->points[1][104][1] / 2, 3);
    studio_close(test);
}

static void assert_refused(const char *node, fsk_result code, const char *words) {
    const path folder = scratch_folder();
    harness_write_pack(folder.text, make_path("{'nodes':[%s]}", node).text);
    fsk_pack *pack = NULL;
    assert_fails(fsk_pack_open(folder.text, NULL, &pack, &error), code, words);
}

TEST(a_wrong_effect_is_refused_with_its_cause) {
    assert_refused("{'type':'makeup'}", FSK_ERROR_FORMAT, "region");
    assert_refused("{'type':'lut','file':'warm.cube'}", FSK_ERROR_FILE, "warm.cube is missing");
    assert_refused("{'type':'lut','dirname':'a','file':'a_000.png'}", FSK_ERROR_FORMAT,
                   "a/a_000.png: is 40x20, but a lookup picture is 512x512");
    assert_refused("{'type':'reshape','warps':[{'facePos':46,'pullX':0.07}]}", FSK_ERROR_FORMAT,
                   "needs a radius of at least 0.1");
    assert_refused("{" ON_NOSE ",'blend':'overlay'}", FSK_ERROR_FORMAT, "only a mask");
    assert_refused("{'type':'smooth','within':'a','behind':'b'},{'type':'smooth','within':'c','"
                   "behind':'d'},{'type':'background'}",
                   FSK_ERROR_LIMIT, "4 masks");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            smoothing_evens_light_and_dark_skin_without_lightening_it_and_spares_the_rest),
        cmocka_unit_test(each_makeup_colours_its_own_region_and_no_other_in_every_view),
        cmocka_unit_test(lipstick_keeps_the_texture_of_the_lips_and_leaves_teeth_clean),
        cmocka_unit_test(soft_light_and_overlay_follow_css_and_stack),
        cmocka_unit_test(
            reshaping_moves_the_picture_and_stickers_alike_and_nothing_far_from_the_face),
        cmocka_unit_test(no_setting_or_pose_folds_the_picture),
        cmocka_unit_test(a_face_copy_is_upright_soft_and_of_the_face_that_it_names),
        cmocka_unit_test(a_wrong_effect_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
