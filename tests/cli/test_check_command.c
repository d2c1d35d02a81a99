#include "cli/run_tool.h"
#include "support/packs.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define NODE(dirname) "{\"dirname\": \"" dirname "\", \"startIndex\": 1, \"endIndex\": 31, "

static double reported_mib(tool_run run) {
    assert_exit(run, 0);
    assert_contains(run.out, "memory: ");
    return strtod(strstr(run.out, "memory: ") + strlen("memory: "), NULL);
}

TEST(a_valid_pack_gets_its_name_and_memory) {
    const path pack = scratch_pack("{\"name\": \"猫\\u001b[2J\", \"nodes\": [" //
                                   NODE("a") "\"facePos\": 46}]}");
    write_frames(pack.text, "a", 16, 256, 256);
    tool_run run = RUN_TOOL("check", pack.text);
    // 4 MiB of pixels, on the CPU and again on the GPU.
    assert_in_range(reported_mib(run), 8, 16);
    assert_contains(run.out, "ok, 0 warnings\nname:   猫?[2J\nnodes:  1, of which 0 streamed");
    assert_string_equal(run.err, "");
    // The frames, and the pages that they are copied to.
    assert_contains(run.out, "peak:   ");
    assert_in_range(strtod(strstr(run.out, "peak:") + strlen("peak:"), NULL), 8, 16);

    run = RUN_TOOL("check", pack.text, "--budget", "4");
    assert_true(reported_mib(run) <= 4);
    assert_contains(run.out, "of which 1 streamed");
}

TEST(problems_of_the_config_and_of_the_files_are_listed_together) {
    const path pack = scratch_pack("{\"nodes\": [" NODE("a") "\"facePos\": 146, \"colour\": 1}," //
                                   NODE("b") "\"facePos\": 46, \"number\": 3},"                  //
                                   NODE("c") "\"facePos\": 46, \"duration\": 0}]}");
    write_frames(pack.text, "a", 1, 4, 4);
    write_frames(pack.text, "b", 2, 4, 4);
    write_frames(pack.text, "c", 2, 4, 4);
    write_text(make_path("%s/c/c_001.png", pack.text).text, "not a picture");
    const tool_run run = RUN_TOOL("check", pack.text);
    assert_exit(run, 1);
    assert_contains(run.err, "nodes[0].facePos is 146");
    assert_contains(run.err, "nodes[0].colour is not a known key");
    assert_contains(run.err, "b_002.png is missing");
    assert_contains(run.err, "nodes[2].duration is 0");
    assert_contains(run.err, "c_001.png");
    assert_contains(run.err, "4 errors, 1 warning\n");
    assert_string_equal(run.out, "");
}

TEST(a_warning_fails_only_a_strict_check) {
    const path pack = scratch_pack("{\"nodes\": [" NODE("a") "\"facePos\": 46, \"colour\": 1}]}");
    write_frames(pack.text, "a", 1, 4, 4);
    assert_exit(RUN_TOOL("check", pack.text), 0);
    assert_exit(RUN_TOOL("check", pack.text, "--strict"), 1);
}

TEST(a_missing_pack_is_named) {
    const tool_run run = RUN_TOOL("check", "no-such-pack");
    assert_exit(run, 1);
    assert_contains(run.err, "no-such-pack");
}

TEST(real_packs_of_both_dialects_are_valid) {
    assert_exit(RUN_TOOL("check", shared_path("packs/baixiaomaohuxu").text), 0);
    SKIP_UNLESS(FSK_WITH_ZIP);
    assert_exit(RUN_TOOL("check", shared_path("packs/cat.zip").text), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_valid_pack_gets_its_name_and_memory),
        cmocka_unit_test(problems_of_the_config_and_of_the_files_are_listed_together),
        cmocka_unit_test(a_warning_fails_only_a_strict_check),
        cmocka_unit_test(a_missing_pack_is_named),
        cmocka_unit_test(real_packs_of_both_dialects_are_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
