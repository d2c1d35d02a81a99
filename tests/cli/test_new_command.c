#include "cli/run_tool.h"
#include "face/places.h"
#include "support/packs.h"
#include "support/test.h"

#include <glob.h>
#include <string.h>

// The frame's width tells it from the others.
static void add_frame(const path *folder, const char *name, int width) {
    static const uint8_t pixels[16 * 4] = {255, 0, 0, 255};
    write_png(make_path("%s/%s", folder->text, name).text, width, 1, pixels);
}

static int png_width(const path *pack, const char *name) {
    char *bytes = read_file(make_path("%s/%s", pack->text, name).text, NULL);
    const int width = (uint8_t)bytes[19];
    free(bytes);
    return width;
}

TEST(frames_are_put_in_the_order_of_their_numbers) {
    const path frames = scratch_folder();
    add_frame(&frames, "耳 (9).png", 9);
    add_frame(&frames, "耳 (10).PNG", 10);
    add_frame(&frames, "耳 (11).png", 11);
    write_text(make_path("%s/._耳 (9).png", frames.text).text, "hidden");
    write_text(make_path("%s/notes.txt", frames.text).text, "notes");
    const path pack = make_path("%s/pack/", scratch_folder().text);
    const char name[] = "a \"cat\" \\ 猫";
    assert_exit(RUN_TOOL("new", frames.text, "--place", "chin", "--name", name, "-o", pack.text),
                0);
    assert_int_equal(png_width(&pack, "chin/chin_000.png"), 9);
    assert_int_equal(png_width(&pack, "chin/chin_002.png"), 11);

    fsk_pack *opened = NULL;
    assert_ok(fsk_pack_open(pack.text, NULL, &opened, &error));
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(opened, &info);
    assert_string_equal(info.name, name);
    assert_non_null(info.icon);
    fsk_pack_release(opened);
}

TEST(every_place_gives_a_pack_without_a_warning) {
    const path frames = scratch_folder();
    add_frame(&frames, "hat.png", 8);
    for (int place = 0; place < FSK_PLACE_COUNT; place++) {
        const char *name = fsk_place_names[place];
        const path pack = make_path("%s/%s", frames.text, name);
        assert_exit(RUN_TOOL("new", frames.text, "--place", name, "-o", pack.text), 0);
        assert_exit(RUN_TOOL("check", "--strict", pack.text), 0);
    }
}

static void expect_refusal(const path *frames, const char *place, const char *words) {
    const path parent = scratch_folder();
    const tool_run run = RUN_TOOL("new", frames->text, "--place", place, "-o",
                                  make_path("%s/pack", parent.text).text);
    assert_exit(run, 1);
    assert_contains(run.err, words);
    glob_t left;
    assert_int_equal(glob(make_path("%s/*", parent.text).text, 0, NULL, &left), GLOB_NOMATCH);
}

TEST(a_refusal_names_its_cause_and_leaves_nothing_behind) {
    const path frames = scratch_folder();
    expect_refusal(&frames, "nose", "no PNG, JPEG or WebP pictures");
    add_frame(&frames, "a1.png", 1);
    expect_refusal(&frames, "ear", "use nose, eyes, forehead");
    add_frame(&frames, "a3.png", 1);
    expect_refusal(&frames, "nose", "frame 2 is missing between a1.png and a3.png");
    write_text(make_path("%s/a2.png", frames.text).text, "not a picture");
    expect_refusal(&frames, "nose", "a2.png");
    add_frame(&frames, "icon.png", 1);
    expect_refusal(&frames, "nose", "a3.png and icon.png are not frames of one");
}

TEST(an_existing_pack_is_not_overwritten) {
    const path pack = scratch_pack("mine");
    add_frame(&pack, "a.png", 1);
    const tool_run run = RUN_TOOL("new", pack.text, "--place", "nose", "-o", pack.text);
    assert_exit(run, 1);
    assert_contains(run.err, "already exists");
    char *config = read_file(make_path("%s/config.json", pack.text).text, NULL);
    assert_string_equal(config, "mine");
    free(config);
}

TEST(sequences_from_drawing_programs_are_put_in_order) {
    static const char *const sequences[][3] = {
        {"h_0000_Layer 12.png", "h_0001_Layer 11.png", "h_0002_Background.png"},
        {"frame_08_delay-0.1s.png", "frame_09_delay-0.04s.png", "frame_10_delay-0.04s.png"},
        {"Frame 9@2x.png", "Frame 10@2x.png", "Frame 11@2x.png"},
        {"a1.png", "a2 final.png", "a3.png"},
    };
    for (size_t i = 0; i < sizeof sequences / sizeof *sequences; i++) {
        const path frames = scratch_folder();
        for (int frame = 0; frame < 3; frame++) {
            add_frame(&frames, sequences[i][frame], frame + 1);
        }
        const path pack = make_path("%s/pack", scratch_folder().text);
        assert_exit(RUN_TOOL("new", frames.text, "--place", "chin", "-o", pack.text), 0);
        for (int frame = 0; frame < 3; frame++) {
            assert_int_equal(png_width(&pack, make_path("chin/chin_%03d.png", frame).text),
                             frame + 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_put_in_the_order_of_their_numbers),
        cmocka_unit_test(every_place_gives_a_pack_without_a_warning),
        cmocka_unit_test(a_refusal_names_its_cause_and_leaves_nothing_behind),
        cmocka_unit_test(an_existing_pack_is_not_overwritten),
        cmocka_unit_test(sequences_from_drawing_programs_are_put_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
