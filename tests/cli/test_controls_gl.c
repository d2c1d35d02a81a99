// Several packs, --face and --set.
#include "cli/run_tool.h"
#include "cli/scene.h"
#include "support/test.h"

#include <string.h>

TEST(place_takes_several_packs_and_keeps_a_slot_to_a_face) {
    const path track = SCENE_TRACK({0, 50});
    const path pack = scene_pack("");
    const tool_run run = RUN_TOOL("place", pack.text, pack.text, pack.text, "-t", track.text,
                                  "--face", "0=9", "--face", "2=7", "--set", "2:0.opacity=0.5");
    assert_exit(run, 0);
    assert_null(strstr(run.out, "\"opacity\":1,\"slot\":0"));
    assert_contains(run.out, "\"opacity\":1,\"slot\":1}");
    assert_contains(run.out, "\"opacity\":0.5,\"slot\":2}");
    assert_contains(run.out, "{\"type\":\"faceFound\",\"face\":7,\"slot\":2}");
}

TEST(render_sets_colours_and_pictures_of_nodes_with_dots_in_their_names) {
    const path track = SCENE_TRACK({0, 50});
    const path pack = scene_pack("\"name\":\"hat.v2\",");
    const path folder = scratch_folder();
    const path out = make_path("%s/out.png", folder.text);
    assert_exit(RUN_TOOL("render", pack.text, "-t", track.text, "-o", out.text, "--set",
                         "hat.v2.tint=#800000"),
                0);
    assert_file_pixel(out.text, 50, 55, 0x800000FF, 1);

    const path green = make_path("%s/green.png", folder.text);
    scene_write_plain(green.text, 4, 2, 0x00FF00FF);
    const path setting = make_path("0.picture=%s", green.text);
    assert_exit(
        RUN_TOOL("render", pack.text, "-t", track.text, "-o", out.text, "--set", setting.text), 0);
    assert_file_pixel(out.text, 50, 65, 0x00FF00FF, 0);
    assert_exit(
        RUN_TOOL("render", pack.text, "-t", track.text, "-o", green.text, "--set", setting.text),
        1);
}

TEST(a_wrong_setting_says_what_is_allowed) {
    static const struct {
        const char *option, *value;
        int exit_code;
        const char *words;
    } cases[] = {
        {"--set", "opacity=1", 2, "must be like ears.ratio=1.5"},
        {"--set", "1:0.opacity=1", 2, "slots 0 to 0"},
        {"--set", "0.tint=red", 2, "a colour like #ff8000"},
        {"--set", "0.opacity=2", 1, "must be from 0 to 1"},
        {"--set", "0.size=2", 1, "it has visible, opacity"},
        {"--set", "cap.ratio=2", 1, "has no node \"cap\"; it has 0"},
        {"--face", "7", 2, "like 1=7"},
        {"--face", "1=7", 2, "slots 0 to 0"},
    };
    const path track = SCENE_TRACK({0, 50});
    const path pack = scene_pack("");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const tool_run run =
            RUN_TOOL("place", pack.text, "-t", track.text, cases[i].option, cases[i].value);
        assert_exit(run, cases[i].exit_code);
        assert_contains(run.err, cases[i].words);
    }
}

TEST(check_prints_the_nodes_their_properties_and_what_the_pack_needs) {
    const tool_run run =
        RUN_TOOL("check", scene_pack("\"name\":\"hat\",\"trigger\":\"smile\",").text);
    assert_exit(run, 0);
    assert_contains(run.out, "  0 hat (2dAnim, on smile): visible, opacity, tint, ratio,");
    assert_contains(run.out, "\ntriggers: smile\nsignals:  smile\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(place_takes_several_packs_and_keeps_a_slot_to_a_face),
        cmocka_unit_test(render_sets_colours_and_pictures_of_nodes_with_dots_in_their_names),
        cmocka_unit_test(a_wrong_setting_says_what_is_allowed),
        cmocka_unit_test(check_prints_the_nodes_their_properties_and_what_the_pack_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
