// From an artist's animation to the zip that is shipped.
#include "cli/run_tool.h"
#include "player/harness.h"
#include "support/packs.h"
#include "toolkit/picture.h"

#include <string.h>
#include <unistd.h>

static path folder;

static path in_folder(const char *name) {
    return make_path("%s/%s", folder.text, name);
}

// Three frames of 64 by 48 px with a red square that moves right, for 40, 200 and 120 ms.
static void make_sources(void) {
    folder = scratch_folder();
    static uint8_t sheet[96][128][4];
    for (int frame = 0; frame < 3; frame++) {
        uint8_t pixels[48][64][4] = {0};
        for (int i = 0; i < 64; i++) {
            memcpy(pixels[16 + i / 8][16 + 8 * frame + i % 8], (uint8_t[]){255, 0, 0, 255}, 4);
            memcpy(sheet[frame / 2 * 48 + 16 + i / 8][frame % 2 * 64 + 16 + 8 * frame + i % 8],
                   (uint8_t[]){255, 0, 0, 255}, 4);
        }
        write_png(make_path("%s/f%d.png", folder.text, frame).text, 64, 48, pixels[0][0]);
    }
    write_png(in_folder("sheet.png").text, 128, 96, sheet[0][0]);
    write_text(in_folder("list.txt").text,
               "file f0.png\nduration 0.04\nfile f1.png\nduration 0.2\nfile f2.png\n");
    const char *const outputs[][6] = {{"sparkle.gif", "-vf",
                                       "split[a][b];[a]palettegen[p];[b][p]paletteuse",
                                       "-final_delay", "12"},
                                      {"a.png", "-f", "apng", "-final_delay", "0.12"},
                                      {"a.webm", "-pix_fmt", "yuva420p", "-lossless", "1"}};
    for (int i = 0; i < 3; i++) {
        const char *const *words = outputs[i];
        const tool_run run = RUN_PROGRAM("ffmpeg", "-v", "error", "-f", "concat", "-i",
                                         in_folder("list.txt").text, "-vsync", "vfr", words[1],
                                         words[2], words[3], words[4], in_folder(words[0]).text);
        if (run.exit_code == 127) {
            skip();
        }
        assert_exit(run, 0);
    }
    if (RUN_PROGRAM("img2webp", "-d", "40", in_folder("f0.png").text, "-d", "200",
                    in_folder("f1.png").text, "-d", "120", in_folder("f2.png").text, "-o",
                    in_folder("a.webp").text)
            .exit_code == 127) {
        skip();
    }
}

static void expect_frames(const char *pack, const char *durations) {
    for (int frame = 0; frame < 3; frame++) {
        picture image;
        assert_ok(
            picture_read(make_path("%s/nose/nose_%03d.png", pack, frame).text, &image, &error));
        for (int place = 0; place < 3; place++) {
            const uint8_t *pixel = picture_pixel(&image, 20 + 8 * place, 20);
            assert_int_equal(pixel[3], place == frame ? 255 : 0);
            assert_true(place != frame || (pixel[0] > 250 && pixel[1] < 5));
        }
        picture_destroy(&image);
    }
    assert_int_not_equal(access(make_path("%s/nose/nose_003.png", pack).text, F_OK), 0);
    char *config = read_file(make_path("%s/config.json", pack).text, NULL);
    assert_contains(config, durations);
    free(config);
}

TEST(new_keeps_the_transparency_and_delays_of_each_kind_of_animation) {
    make_sources();
    const char *const cases[][2] = {{"sparkle.gif", "[40, 200, 120]"},
                                    {"a.png", "[40, 200, 120]"},
                                    {"a.webp", "[40, 200, 120]"},
                                    {"a.webm", "[40, 200, "}};
    for (int i = 0; i < 4; i++) {
        const path pack = make_path("%s/pack%d", folder.text, i);
        assert_exit(
            RUN_TOOL("new", in_folder(cases[i][0]).text, "--place", "nose", "-o", pack.text), 0);
        expect_frames(pack.text, cases[i][1]);
    }
    const path sheet = in_folder("sheet.png");
    assert_exit(RUN_TOOL("new", sheet.text, "--sheet", "2x2", "--duration", "70", "--place", "nose",
                         "-o", in_folder("cut").text),
                0);
    expect_frames(in_folder("cut").text, "70");
    assert_contains(
        RUN_TOOL("new", sheet.text, "--place", "screen", "-o", in_folder("whole").text).out,
        "1 frame on the screen");
    assert_contains(
        RUN_TOOL("new", sheet.text, "--sheet", "3x2", "--place", "nose", "-o", in_folder("no").text)
            .err,
        "does not divide");
    assert_contains(
        RUN_TOOL("new", in_folder("list.txt").text, "--place", "nose", "-o", in_folder("no").text)
            .err,
        "list.txt");
    assert_int_not_equal(access(in_folder("no").text, F_OK), 0);
}

TEST(check_names_an_animation_that_is_used_as_a_frame) {
    make_sources();
    const char *const cases[][2] = {{"a.png", "s_000.png"},
                                    {"a.webp", "s_000.webp"},
                                    {"sparkle.gif", "s_000.png"},
                                    {"sparkle.gif", "s.gif"}};
    for (int i = 0; i < (FSK_WITH_WEBP ? 4 : 1); i++) {
        const path pack = scratch_folder();
        size_t size = 0;
        char *bytes = read_file(in_folder(cases[i][0]).text, &size);
        write_file(make_path("%s/s/%s", pack.text, cases[i][1]).text, bytes, size);
        free(bytes);
        harness_write_pack(pack.text, "{'nodes':[{'type':'screen','dirname':'s'}]}");
        const tool_run run = RUN_TOOL("check", pack.text, "--strict");
        assert_exit(run, 1);
        assert_contains(run.err, cases[i][1]);
        assert_contains(run.err, "`facesticker new FILE --place PLACE -o PACK`");
    }
}

static void expect_same_picture(const char *first, const char *second) {
    picture images[2];
    for (int i = 0; i < 2; i++) {
        assert_exit(RUN_TOOL("render", i ? second : first, "-t", asset_path("face.json").text,
                             "--time", "100", "-o", in_folder("out.png").text),
                    0);
        assert_ok(picture_read(in_folder("out.png").text, &images[i], &error));
        picture_premultiply(&images[i]);
    }
    size_t shown = 0;
    for (size_t at = 0; at < picture_size_bytes(images); at++) {
        shown += images[0].pixels[at] > 0;
        assert_in_range(images[0].pixels[at] + 2, images[1].pixels[at], images[1].pixels[at] + 4);
    }
    assert_true(shown > 500);
    picture_destroy(&images[0]);
    picture_destroy(&images[1]);
}

static bool zip_has(const char *zip, const char *text) {
    size_t size = 0;
    char *bytes = read_file(zip, &size);
    bool has = false;
    for (size_t at = 0; at + strlen(text) <= size; at++) {
        has |= memcmp(bytes + at, text, strlen(text)) == 0;
    }
    free(bytes);
    return has;
}

TEST(pack_leaves_out_waste_and_keeps_the_picture) {
    make_sources();
    const path pack = in_folder("pack");
    const path zip = in_folder("pack.zip");
    assert_exit(RUN_TOOL("new", in_folder("sparkle.gif").text, "--place", "nose", "-o", pack.text),
                0);
    harness_write_json(
        in_folder("pack/config.json").text,
        "{'icon':'nose/nose_001.png','nodes':[{'dirname':'./Nose/"
        "','facePos':46,'startIndex':1,'endIndex':31,'flipX':true,"
        "'rotation':20,'offsetY':1}, // a note\n{'type':'screen','dirname':'nose','fit':'fit'}]}");
    write_text(in_folder("pack/layers.psd").text, "unused");
    for (int webp = 0; webp <= FSK_WITH_WEBP; webp++) {
        const tool_run run = RUN_TOOL("pack", pack.text, "-o", zip.text, webp ? "--webp" : NULL);
        assert_exit(run, 0);
        assert_contains(run.out, "bytes in 5 files\nafter: ");
        assert_true(zip_has(zip.text, webp ? "nose_002.webp" : "nose_002.png") &&
                    !zip_has(zip.text, "psd"));
        assert_exit(RUN_TOOL("check", zip.text, "--strict"), 0);
        expect_same_picture(pack.text, zip.text);
    }
    write_text(in_folder("pack/nose/nose_002.png").text, "broken");
    const tool_run run = RUN_TOOL("pack", pack.text, "-o", in_folder("broken.zip").text);
    assert_exit(run, 1);
    assert_contains(run.err, "nose_002.png");
    assert_int_not_equal(access(in_folder("broken.zip").text, F_OK), 0);
}

TEST(the_guides_three_commands_make_a_zip_from_a_gif_and_from_a_model) {
    make_sources();
    assert_int_equal(symlink(asset_path("").text, in_folder("assets").text), 0);
    const char *const sources[] = {"sparkle.gif", "assets/packs/glasses/glasses/glasses.glb"};
    for (int i = 0; i <= FSK_WITH_3D; i++) {
        const path script = make_path("cd '%s' && rm -rf mypack* && PATH='%s':$PATH && sed -n "
                                      "'/^## Start/,/^`/s/^    //p' '%s/docs/authoring.md' |"
                                      "sed 's|sparkle.gif|%s|; /render/s/$/ --duration 200/' | sh "
                                      "-ev && facesticker check --strict mypack.zip",
                                      folder.text, FSK_BINARY_DIR, FSK_SOURCE_DIR, sources[i]);
        assert_exit(RUN_PROGRAM("sh", "-c", script.text), 0);
        assert_int_equal(access(in_folder("mypack.mp4").text, F_OK), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_keeps_the_transparency_and_delays_of_each_kind_of_animation),
        cmocka_unit_test(check_names_an_animation_that_is_used_as_a_frame),
        cmocka_unit_test(pack_leaves_out_waste_and_keeps_the_picture),
        cmocka_unit_test(the_guides_three_commands_make_a_zip_from_a_gif_and_from_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
