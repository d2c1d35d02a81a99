#include "cli/run_tool.h"
#include "player/harness.h"
#include "support/pictures.h"

static const uint8_t pixels[2][3][4] = {{{255, 0, 0, 255}, {0, 200, 0, 128}, {1, 2, 3, 255}},
                                        {{9, 9, 9, 255}, {0, 0, 250, 51}, {80, 90, 100, 255}}};

static path write_webp(const char *folder, const char *name) {
    const path png = make_path("%s/in.png", scratch_folder().text);
    const path webp = make_path("%s/%s", folder, name);
    write_png(png.text, 3, 2, pixels[0][0]);
    write_text(webp.text, "");
    if (!FSK_WITH_WEBP ||
        RUN_PROGRAM("cwebp", "-lossless", png.text, "-o", webp.text).exit_code == 127) {
        skip();
    }
    return webp;
}

TEST(a_lossless_webp_gives_its_pixels_and_a_cut_one_is_refused) {
    const blob file = read_blob(write_webp(scratch_folder().text, "a.webp").text);
    fsk_image image;
    assert_ok(decode_texture(file.data, file.size, FSK_ALPHA_STRAIGHT, NULL, &image, &error));
    assert_memory_equal(image.pixels, pixels, sizeof pixels);
    assert_ok(fsk_image_decode_scaled(file.data, file.size, FSK_ALPHA_PREMULTIPLIED, NULL, &image,
                                      &error));
    assert_memory_equal(image.pixels + 16, ((uint8_t[]){0, 0, 50, 51}), 4);
    assert_fails(fsk_image_decode_scaled(file.data, file.size - 12, FSK_ALPHA_STRAIGHT, NULL,
                                         &image, &error),
                 FSK_ERROR_FORMAT, "is a damaged picture");
    free(image.pixels);
    free(file.data);
}

TEST(webp_frames_play) {
    const path folder = scratch_folder();
    harness_write_pack(folder.text, "{'nodes':[{'type':'screen','dirname':'w','duration':100}]}");
    write_webp(folder.text, "w/w_000.webp");
    write_webp(folder.text, "w/w_001.WEBP");
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    harness *app = harness_play(pack);
    harness_update(app, 0);
    harness_update(app, 150);
    assert_int_equal(harness_frame(app, 0, 0), 1);
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lossless_webp_gives_its_pixels_and_a_cut_one_is_refused),
        cmocka_unit_test(webp_frames_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
