#include "cli/run_tool.h"
#include "support/files.h"
#include "support/test.h"

#include <string.h>

TEST(version_is_the_librarys) {
    const tool_run run = RUN_TOOL("--version");
    assert_exit(run, 0);
    assert_string_equal(run.out, make_path("facesticker %d.%d.%d\n", FSK_VERSION_MAJOR,
                                           FSK_VERSION_MINOR, FSK_VERSION_PATCH)
                                     .text);
}

TEST(every_listed_command_has_help_that_fits_a_terminal) {
    char *overview = strdup(RUN_TOOL("--help").out);
    assert_contains(overview, "\n  place ");
    char *rest = NULL;
    for (char *line = strtok_r(overview, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (line[0] != ' ') {
            continue;
        }
        const path name = make_path("%.*s", (int)strcspn(line + 2, " "), line + 2);
        const tool_run run = RUN_TOOL("help", name.text);
        assert_exit(run, 0);
        assert_contains(run.out, make_path("Usage: facesticker %s", name.text).text);
        for (const char *text = run.out; *text; text++) {
            assert_in_range(strcspn(text, "\n"), 0, 100);
        }
    }
    free(overview);
}

TEST(bad_usage_exits_2_and_names_the_mistake) {
    static const struct {
        const char *words[11], *message;
    } cases[] = {
        {{NULL}, "Usage: facesticker COMMAND"},
        {{"plaice"}, "unknown command 'plaice'"},
        {{"place"}, "PACK is missing"},
        {{"place", "pack"}, "--track FILE is missing"},
        {{"place", "pack", "--track"}, "--track needs a value"},
        {{"place", "pack", "-t", "a", "--track=b"}, "--track is given twice"},
        {{"check", "pack", "more"}, "unexpected argument 'more'"},
        {{"place", "0", "1", "2", "3", "4", "5", "6", "7", "8"}, "at most 8 of PACK"},
        {{"place", "pack", "--smooth"}, "unknown option '--smooth'"},
        {{"place", "pack", "-t", "a", "--fire", "tap"}, "must be like tap@1500"},
        {{"template", "-o", "a.png", "--size", "big"}, "whole number from 256 to 4096"},
        {{"template", "-o", "a.png", "--size", "300.5"}, "whole number"},
        {{"template", "-o", "a.png", "--size", "nan"}, "whole number"},
        {{"template", "-o", "a.bmp"}, "must end in .png"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const tool_run run = run_tool(cases[i].words);
        assert_exit(run, 2);
        assert_contains(run.err, cases[i].message);
        assert_string_equal(run.out, "");
    }
}

TEST(an_operand_may_start_with_a_dash_after_two) {
    const tool_run run = RUN_TOOL("place", "-t", asset_path("face.json").text, "--", "-pack");
    assert_exit(run, 1);
    assert_contains(run.err, "-pack");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_is_the_librarys),
        cmocka_unit_test(every_listed_command_has_help_that_fits_a_terminal),
        cmocka_unit_test(bad_usage_exits_2_and_names_the_mistake),
        cmocka_unit_test(an_operand_may_start_with_a_dash_after_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
