#include "cli/run_tool.h"
#include "cli/scene.h"
#include "support/test.h"

TEST(render_takes_masks_and_warns_of_what_a_node_lacks) {
    const path folder = scratch_folder();
    const path pack = scene_pack("\"within\":\"hair\",");
    const path track = SCENE_TRACK({0, 80});
    const path input = make_path("%s/in.png", folder.text);
    const path mask = make_path("hair=%s/mask.png", folder.text);
    const path output = make_path("%s/out.png", folder.text);
    scene_write_plain(input.text, SCENE_WIDTH_PX, SCENE_HEIGHT_PX, 0x0000FFFF);
    scene_write_plain(mask.text + 5, 3, 7, 0x808080FF);
    assert_exit(RUN_TOOL("render", pack.text, "-t", track.text, "-i", input.text, "--mask",
                         mask.text, "-o", output.text),
                0);
    assert_file_pixel(output.text, 80, 55, 0x80007FFF, 1);

    assert_contains(
        RUN_TOOL("render", pack.text, "-t", track.text, "-i", input.text, "-o", output.text).err,
        "needs a mask");
    assert_file_pixel(output.text, 80, 55, 0x0000FFFF, 0);
    assert_contains(
        RUN_TOOL("render", asset_path("packs/funny").text, "-t", track.text, "-o", output.text).err,
        "give --input");
    assert_contains(RUN_TOOL("check", pack.text).out, "masks:    hair");
    assert_exit(
        RUN_TOOL("render", pack.text, "-t", track.text, "--mask", "hair", "-o", output.text), 2);
    assert_exit(
        RUN_TOOL("render", pack.text, "-t", track.text, "--mask", mask.text, "-o", mask.text + 5),
        1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(render_takes_masks_and_warns_of_what_a_node_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
