#include "pack/opening.h"
#include "support/test.h"

#include <string.h>

static void put_pack(path folder, const char *config_path) {
    path file = make_path("%s/%s", folder.text, config_path);
    write_text(file.text, CONFIG(NODE("ear") "}"));
    *strrchr(file.text, '/') = '\0';
    write_frames(file.text, "ear", 1, 2, 2);
}

TEST(config_is_found_inside_wrapper_folders_beside_archiver_files) {
    const path folder = scratch_folder();
    put_pack(folder, "下载/cat v2/Config.JSON");
    put_pack(folder, "下载/cat v2/old/config.json");
    write_text(make_path("%s/__MACOSX/config.json", folder.text).text, "litter");
    problem_log log;
    const fsk_pack_options options = logging_options(&log);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, &options, &pack, &error));
    assert_contains(log.warnings, "old/config.json is ignored");
    fsk_pack_release(pack);
}

TEST(two_configs_side_by_side_are_ambiguous) {
    static const char *const others[] = {"b/config.json", "a/json", "b/c/config.json"};
    for (size_t i = 0; i < FSK_COUNT_OF(others); i++) {
        const path folder = scratch_folder();
        put_pack(folder, "a/config.json");
        put_pack(folder, others[i]);
        fsk_pack *pack = NULL;
        assert_fails(fsk_pack_open(folder.text, NULL, &pack, &error), FSK_ERROR_FORMAT,
                     make_path("two configs, a/config.json and %s", others[i]).text);
    }
}

TEST(absent_config_is_explained_by_what_is_there) {
    static const struct {
        const char *file;
        fsk_result code;
        const char *words;
    } cases[] = {
        {"ear.png", FSK_ERROR_FILE, "has no config.json"},
        {"config.json.txt", FSK_ERROR_FILE, ".txt taken off"},
        {"cat.zip", FSK_ERROR_FILE, "cat.zip may be the pack"},
        {"cat/params.json", FSK_ERROR_UNSUPPORTED, "cat/params.json suggests another vendor's"},
        {"20001_1/params.txt", FSK_ERROR_UNSUPPORTED, "params.txt suggests a FaceU effect"},
        {"cat.bundle", FSK_ERROR_UNSUPPORTED, "another vendor's"},
    };
    for (size_t i = 0; i < FSK_COUNT_OF(cases); i++) {
        const path folder = scratch_folder();
        write_text(make_path("%s/%s", folder.text, cases[i].file).text, "{}");
        fsk_pack *pack = NULL;
        assert_fails(fsk_pack_open(folder.text, NULL, &pack, &error), cases[i].code,
                     cases[i].words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(config_is_found_inside_wrapper_folders_beside_archiver_files),
        cmocka_unit_test(two_configs_side_by_side_are_ambiguous),
        cmocka_unit_test(absent_config_is_explained_by_what_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
