// Colour tables, backgrounds and the app's masks, and how the renderer runs passes.
#include "nodes/effects_gl.h"
#include "support/packs.h"

#include <EGL/egl.h>
#include <GLES2/gl2.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static uint32_t all_colors(int x, int y) {
    return (uint32_t)(x * 7919 + y * 104729) * 2654435761U >> 8;
}

static double graded(int channel, double red, double green, double blue) {
    const double values[3] = {red * red + 0.2 * blue, 1.3 * green - 0.15, 1 - blue * red};
    return values[channel];
}

static double interpolated(int side, int channel, const uint8_t *color) {
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        double at[3];
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            const double place = color[axis] / 255.0 * (side - 1);
            at[axis] = (floor(place) + (corner >> axis & 1)) / (side - 1);
            weight *= 1 - fabs(at[axis] * (side - 1) - place);
        }
        sum += weight * graded(channel, at[0], at[1], at[2]);
    }
    return 255 * fmin(fmax(sum, 0), 1);
}

static studio *open_cube(int side, bool is_neutral, const char *nodes) {
    const path folder = scratch_folder();
    harness_write_pack(folder.text, make_path("{'nodes':[%s]}", nodes).text);
    FILE *file = fopen(make_path("%s/t.CUBE", folder.text).text, "w");
    fprintf(file, "LUT_3D_SIZE %d\n", side);
    for (int i = 0; i < 3 * side * side * side; i++) {
        const int place[3] = {i / 3 % side, i / 3 / side % side, i / 3 / side / side};
        const double at[3] = {place[0] / (side - 1.0), place[1] / (side - 1.0),
                              place[2] / (side - 1.0)};
        fprintf(file, "%f%c", is_neutral ? at[i % 3] : graded(i % 3, at[0], at[1], at[2]),
                i % 3 == 2 ? '\n' : ' ');
    }
    fclose(file);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    return studio_play(pack, all_colors);
}

#define LUT "{'type':'lut','file':'t.cube'}"

TEST(a_table_is_within_3_of_trilinear_interpolation) {
    static const int sides[] = {2, 4, 17, 33};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        studio *test = open_cube(sides[i], false, LUT);
        studio_show(test);
        for (size_t at = 0; at < picture_size_bytes(&test->camera); at += 44) {
            for (int channel = 0; channel < 3; channel++) {
                assert_near(test->gl.image.pixels[at + channel],
                            interpolated(sides[i], channel, test->camera.pixels + at), 3);
            }
        }
        studio_close(test);
    }
}

TEST(a_neutral_table_changes_nothing_for_any_frame_or_view) {
    studio *test = open_cube(16, true, LUT);
    for (int setting = 0; setting < 8; setting++) {
        test->frame.rotation_degrees = 180 * (setting & 1);
        test->frame.mirrored = setting & 2;
        test->frame.format = setting % 3 ? FSK_CAMERA_RGBA : FSK_CAMERA_BGRA;
        test->app->view.mirrored = setting & 4;
        test->app->view.top_down = setting % 5;
        test->app->view.rotation_degrees = 90 * setting;
        test->app->view.no_passes = true;
        studio_show(test);
        picture plain = copy_picture(&test->gl.image);
        test->app->view.no_passes = false;
        studio_show(test);
        assert_int_equal(test->app->list->passes.count, 1);
        assert_in_range(picture_distance(&plain, &test->gl.image), 0, 1);
        picture_destroy(&plain);
    }
    studio_close(test);
}

TEST(the_public_neutral_lookup_picture_changes_nothing) {
    const path folder = scratch_pack("{\"nodes\":[{\"type\":\"lut\",\"file\":\"l.png\"}]}");
    size_t size = 0;
    char *bytes = read_file(shared_path("art/luts/lookup.png").text, &size);
    write_file(make_path("%s/l.png", folder.text).text, bytes, size);
    free(bytes);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    studio *test = studio_play(pack, all_colors);
    studio_show(test);
    assert_in_range(picture_distance(&test->camera, &test->gl.image), 0, 3);
    studio_close(test);
}

enum {
    EDGE_PX = 184
};

static uint32_t person_on_the_left(int x, int y) {
    return x < EDGE_PX ? 0xE02020 : (x / 4 + y / 4) % 2 ? 0x00C000 : 0x008000;
}

static const uint8_t left_half[16] = {255, 255, 255, 255, 255, 255, 255, 255};
static const fsk_camera_mask person = {sizeof person, .name = "person", .width_px = 16,
                                       .height_px = 1, .plane = {.bytes = left_half}};

TEST(a_new_background_ends_where_the_person_does_although_the_mask_is_coarse) {
    studio *test = studio_open("{'type':'background','dirname':'a','number':1,'tint':'#0000ff'}",
                               person_on_the_left);
    test->frame.masks = &person;
    test->frame.mask_count = 1;
    studio_show(test);
    for (int x = 0; x < STUDIO_WIDTH_PX; x++) {
        assert_pixel(&test->gl, x, 300, x < EDGE_PX ? 0xE02020FF : 0x0000FFFF, 20);
    }
    assert_int_equal(
        fsk_player_node_status_in_view(test->app->player, &test->app->view, &test->frame, 0, 0),
        FSK_NODE_DRAWN);

    test->frame.mask_count = 0;
    studio_show(test);
    assert_pixel(&test->gl, 50, 300, 0x0000FFFF, 0);
    assert_int_equal(
        fsk_player_node_status_in_view(test->app->player, &test->app->view, &test->frame, 0, 0),
        FSK_NODE_NO_MASK);
    studio_close(test);
}

TEST(a_blurred_background_has_no_halo_of_the_person) {
    studio *test = studio_open("{'type':'background'}", person_on_the_left);
    test->frame.masks = &person;
    test->frame.mask_count = 1;
    studio_show(test);
    for (int x = 0; x < STUDIO_WIDTH_PX; x++) {
        assert_pixel(&test->gl, x, 300, x < EDGE_PX ? 0xE02020FF : 0x00A000FF, 16);
    }
    studio_close(test);
}

TEST(nodes_show_within_and_behind_masks_of_bytes_floats_and_textures) {
    studio *test =
        studio_open("{'type':'screen','dirname':'a','number':1,'tint':'#ff0000','behind':'person'},"
                    "{'type':'screen','dirname':'a','number':1,'tint':'#00ff00','within':'sky','"
                    "behind':'hands'},"
                    "{'type':'screen','dirname':'a','number':1,'pin':'bottom','ratio':0.2}",
                    plain_skin);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 16, 1, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE,
                 left_half);
    const fsk_camera_mask masks[] = {
        FSK_INIT(fsk_camera_mask, .name = "hands", .format = FSK_MASK_TEXTURE, .texture = texture,
                 .mirrored = true),
        person,
        FSK_INIT(fsk_camera_mask, .name = "sky", .format = FSK_MASK_FLOATS, .width_px = 4,
                 .height_px = 1, .plane = {.bytes = (float[]){1, 7, 0, NAN}},
                 .rotation_degrees = 90)};
    test->frame.masks = masks;
    test->frame.mask_count = 3;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        test->app->view.mirrored = mirrored;
        studio_show(test);
        const int left = mirrored ? 300 : 60;
        assert_pixel(&test->gl, left, 100, 0x00FF00FF, 0);
        assert_pixel(&test->gl, left, 500, 0xC89678FF, 0);
        assert_pixel(&test->gl, STUDIO_WIDTH_PX - left, 100, 0xFF0000FF, 0);
        assert_pixel(&test->gl, 160, 630, 0xFFFFFFFF, 0);
    }
    glDeleteTextures(1, &texture);
    studio_close(test);
}

TEST(an_effect_can_be_within_a_mask_and_a_bad_mask_is_named) {
    studio *test = open_cube(2, false, "{'type':'lut','file':'t.cube','within':'person'}");
    fsk_camera_mask mask = person;
    test->frame.masks = &mask;
    test->frame.mask_count = 1;
    studio_show(test);
    assert_true(studio_change_at(test, 43, -100, 0, 5) > 100);
    assert_int_equal(studio_change_at(test, 43, 100, 0, 5), 0);
    mask.plane.bytes = NULL;
    assert_fails(fsk_renderer_draw_camera(test->gl.renderer, &test->frame, test->app->list, &error),
                 FSK_ERROR_ARGUMENT, "the mask \"person\": plane.bytes is NULL");
    studio_close(test);
}

TEST(a_host_that_forgets_the_passes_gets_an_error) {
    studio *test = open_cube(2, true, LUT);
    studio_show(test);
    harness_update(test->app, 10);
    assert_fails(fsk_renderer_draw(test->gl.renderer, test->app->list, &error), FSK_ERROR_ARGUMENT,
                 "call fsk_renderer_draw_camera");
    studio_close(test);
}

TEST(shaders_are_compiled_one_a_frame_while_the_pack_loads_and_then_nothing_is_allocated) {
    studio *test =
        studio_open("{'type':'smooth','trigger':'smile'},{'type':'reshape','eyes':1,'trigger':'"
                    "smile'},{'type':'makeup','region':'lips','trigger':'smile'}",
                    plain_skin);
    fsk_player_set_blocking(test->app->player, false);
    studio_show(test);
    uint32_t objects = fixture_stats(&test->gl).gl_objects;
    for (int frame = 0; frame < 12; frame++) {
        studio_show(test);
        assert_in_range(fixture_stats(&test->gl).gl_objects - objects, 0, 1);
        objects = fixture_stats(&test->gl).gl_objects;
    }
    const size_t calls = test->app->heap.calls + test->gl.heap.calls;
    studio_show_faces(test, (harness_face[]){{1, 360, 560, .smile = 1}, {2, 200, 900, .smile = 1}},
                      2);
    assert_true(test->app->list->passes.count > 10);
    // Four images with their framebuffers, and the buffers of vertices and indices.
    assert_int_equal(fixture_stats(&test->gl).gl_objects - objects, 10);
    assert_int_equal(test->app->heap.calls + test->gl.heap.calls, calls);
    studio_close(test);
}

TEST(effects_are_the_same_after_a_context_loss_and_leave_the_hosts_state) {
    studio *test = studio_open("{'type':'smooth'},{'type':'reshape','eyes':1},{'type':'background'}"
                               ",{'type':'faceCopy','pin':'top','ratio':0.3}",
                               person_on_the_left);
    test->frame.masks = &person;
    test->frame.mask_count = 1;
    studio_show(test);
    picture before = copy_picture(&test->gl.image);
    fsk_renderer_forget_context(test->gl.renderer);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glEnable(GL_CULL_FACE);
    glActiveTexture(GL_TEXTURE3);
    studio_show(test);
    assert_int_equal(picture_distance(&before, &test->gl.image), 0);
    GLint values[2];
    glGetIntegerv(GL_ACTIVE_TEXTURE, &values[0]);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &values[1]);
    assert_true(values[0] == GL_TEXTURE3 && values[1] == 0 && glIsEnabled(GL_CULL_FACE));
    picture_destroy(&before);
    studio_close(test);
}

static int sources_changed;

static void source_without_highp(GLuint shader, GLsizei count, const char *const *texts,
                                 const GLint *lengths) {
    const char *all[32];
    memcpy(all, texts, (size_t)count * sizeof *all);
    char *last = strdup(texts[count - 1]);
    for (char *at; (at = strstr(last, "GL_FRAGMENT_PRECISION_HIGH")); sources_changed++) {
        at[0] = 'X';
    }
    all[count - 1] = last;
    glShaderSource(shader, count, all, lengths);
    free(last);
}

static fsk_gl_function find_without_highp(const char *name) {
    return strcmp(name, "glShaderSource") == 0 ? (fsk_gl_function)source_without_highp
                                               : eglGetProcAddress(name);
}

TEST(effects_hold_on_a_device_without_highp) {
    studio *test = open_cube(17, false,
                             LUT ",{'type':'smooth'},{'type':'makeup','region':'lips'},{'type':'"
                                 "reshape','slim':1},{'type':'background'}");
    for (size_t at = 0; at < picture_size_bytes(&test->camera); at++) {
        const size_t x = at / 4 % STUDIO_WIDTH_PX;
        test->camera.pixels[at] =
            (uint8_t)(180 - 40 * (at % 4) + x / 8 + at / 4 / STUDIO_WIDTH_PX / 32);
    }
    test->frame.masks = &person;
    test->frame.mask_count = 1;
    studio_show(test);
    picture precise = copy_picture(&test->gl.image);
    fixture_close(&test->gl);
    fixture_open(&test->gl, STUDIO_WIDTH_PX, STUDIO_HEIGHT_PX,
                 &FSK_INIT(fsk_renderer_options, .get_proc_address = find_without_highp));
    studio_show(test);
    const int distance = picture_distance(&precise, &test->gl.image);
    double mean = 0;
    for (size_t at = 0; at < picture_size_bytes(&precise); at++) {
        mean += abs(precise.pixels[at] - test->gl.image.pixels[at]) /
                (3.0 * STUDIO_WIDTH_PX * STUDIO_HEIGHT_PX);
    }
    picture_destroy(&precise);
    studio_close(test);
    SKIP_UNLESS(sources_changed > 0); // GL is linked, and so cannot be replaced.
    assert_near(mean, 0, 1);          // Half floats round each pass by up to one level.
    assert_in_range(distance, 0, 16);
}

TEST(a_background_that_is_set_before_the_first_update_never_shows_the_room) {
    studio *test = studio_open("{'type':'background','dirname':'a','number':1,'tint':'#0000ff'}",
                               person_on_the_left);
    fsk_player_set_blocking(test->app->player, false);
    test->frame.masks = &person;
    test->frame.mask_count = 1;
    for (int frame = 0; frame < 3; frame++) {
        studio_show(test);
        assert_pixel(&test->gl, STUDIO_WIDTH_PX - 20, 300, 0x0000FFFF, 0);
    }
    studio_close(test);
}

TEST(a_tinted_layer_over_effects_has_its_colour) {
    studio *test = studio_open("{'type':'reshape','eyes':1},{'type':'smooth'},"
                               "{'type':'screen','dirname':'a','tint':'#ff0080'}",
                               plain_skin);
    studio_show(test);
    assert_near(studio_pixel_at(test, 46, 0, 0)[2], 0x80, 1);
    studio_close(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_is_within_3_of_trilinear_interpolation),
        cmocka_unit_test(a_neutral_table_changes_nothing_for_any_frame_or_view),
        cmocka_unit_test(the_public_neutral_lookup_picture_changes_nothing),
        cmocka_unit_test(a_new_background_ends_where_the_person_does_although_the_mask_is_coarse),
        cmocka_unit_test(a_blurred_background_has_no_halo_of_the_person),
        cmocka_unit_test(nodes_show_within_and_behind_masks_of_bytes_floats_and_textures),
        cmocka_unit_test(an_effect_can_be_within_a_mask_and_a_bad_mask_is_named),
        cmocka_unit_test(a_host_that_forgets_the_passes_gets_an_error),
        cmocka_unit_test(
            shaders_are_compiled_one_a_frame_while_the_pack_loads_and_then_nothing_is_allocated),
        cmocka_unit_test(effects_are_the_same_after_a_context_loss_and_leave_the_hosts_state),
        cmocka_unit_test(effects_hold_on_a_device_without_highp),
        cmocka_unit_test(a_background_that_is_set_before_the_first_update_never_shows_the_room),
        cmocka_unit_test(a_tinted_layer_over_effects_has_its_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
