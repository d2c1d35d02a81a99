#include "pack/opening.h"
#include "support/test.h"

#include <string.h>

// A pack whose one node has these files, separated by '|'. The red of each is its place here.
static path pack_with(const char *dirname, int number, const char *files) {
    const path count = number ? make_path(",\"number\":%d", number) : (path){""};
    const path pack = scratch_pack(make_path(CONFIG(NODE("%s") "%s}"), dirname, count.text).text);
    for (uint8_t place = 0; *files; place++) {
        const int size = (int)strcspn(files, "|");
        write_png(make_path("%s/%.*s", pack.text, size, files).text, 1, 1,
                  (uint8_t[]){place, 0, 200, 255});
        files += size + (files[size] ? 1 : 0);
    }
    return pack;
}

TEST(frames_play_in_order_however_they_are_named) {
    static const struct {
        const char *dirname, *files;
        int number, played;
        const char *warning;
    } cases[] = {
        {"ear", "ear/ear_000.png|ear/ear_001.png", 2, 2, NULL},
        {"ear", "ear/ear_0000.PNG|ear/EAR_0001.png", 0, 2, NULL},
        {"ear", "Ear/ear_000.png|Ear/ear_001.png", 2, 2, NULL},
        {"耳朵", "耳朵/耳朵_000.png|耳朵/耳朵_001.png", 2, 2, NULL},
        {"art/ear2", "art/ear2/ear2_000.png|art/ear2/ear2_001.png", 2, 2, NULL},
        {"ear", "ear/ear_000.png|ear/ear_001.png|ear/old/ear_000.png|ear/notes.txt", 0, 2, NULL},
        {"ear", "ear/drawing.png", 0, 1, NULL},
        {"ear", "ear/F_Cat_000.png|ear/F_Cat_001.png", 2, 2, "start at ear/F_Cat_000.png"},
        {"ear", "ear/ear_001.png|ear/ear_002.png", 2, 2, "start at ear/ear_001.png"},
        {"ear", "ear/8.png|ear/9.png|ear/10.png", 0, 3, "start at ear/8.png"},
        {"ear", "ear/ear_000.png|ear/ear_001.png|ear/ear_005.png", 2, 2, "ear_005.png and later"},
        {"ear", "ear/ear_000.png|ear/ear_001.png|ear/a.png", 0, 2, "ear/a.png is not one of"},
        {"ear", "ear/ear_000.png|ear/ear_000 copy 2.png", 1, 1, "copy 2.png is not one of"},
    };
    for (size_t i = 0; i < FSK_COUNT_OF(cases); i++) {
        problem_log log;
        const fsk_pack_options options = logging_options(&log);
        const path folder = pack_with(cases[i].dirname, cases[i].number, cases[i].files);
        fsk_pack *pack = NULL;
        assert_ok(fsk_pack_open(folder.text, &options, &pack, &error));
        assert_int_equal(pack->config.nodes[0].frame_count, cases[i].played);
        for (int frame = 0; frame < cases[i].played; frame++) {
            const fsk_frame *found = pack->nodes[0].sequence->frames[frame].resident;
            assert_int_equal(index_painted_in(found, pack->textures), frame);
        }
        if (cases[i].warning) {
            assert_contains(log.warnings, cases[i].warning);
        } else {
            assert_string_equal(log.warnings, "");
        }
        fsk_pack_release(pack);
    }
}

TEST(what_is_ambiguous_or_missing_is_refused_with_its_cause) {
    static const struct {
        const char *files;
        int number;
        fsk_result code;
        const char *words;
    } cases[] = {
        {"ear/a_0.png|ear/a_1.png|ear/ear_0.png|ear/ear_1.png", 2, FSK_ERROR_FORMAT,
         "two sequences, from a_0.png and from ear_0.png"},
        {"ear/left.png|ear/right.png", 0, FSK_ERROR_FORMAT, "two sequences"},
        {"ear/e_0.png|ear/e_1.png|ear/e_01.png", 2, FSK_ERROR_FORMAT, "are both frame 1"},
        {"ear/e_000.png|ear/e_002.png", 0, FSK_ERROR_FILE,
         "ear/e_001.png is missing, which leaves a gap"},
        {"ear/e_000.png|ear/e_001.png", 3, FSK_ERROR_FILE,
         "number is 3, but the folder \"ear\" has only 2 frames, so ear/e_002.png is missing"},
        {"ear/e_001.png|ear/e_002.png", 3, FSK_ERROR_FILE, "ear/e_000.png is missing"},
        {"ear/still.png", 2, FSK_ERROR_FILE, "has only 1 frame;"},
        {"ears/ear_000.png", 1, FSK_ERROR_FILE,
         "config.json: nodes[0]: dirname is \"ear\", but there is no such folder"},
        {"ear/ear_000.webp", 1, FSK_ERROR_FILE, "only files such as ear/ear_000.webp"},
    };
    for (size_t i = 0; i < FSK_COUNT_OF(cases); i++) {
        const path folder = pack_with("ear", cases[i].number, cases[i].files);
        fsk_pack *pack = NULL;
        assert_fails(fsk_pack_open(folder.text, NULL, &pack, &error), cases[i].code,
                     cases[i].words);
        assert_null(pack);
    }
}

TEST(more_frames_than_the_limit_are_refused) {
    const path folder = scratch_pack(CONFIG(NODE("ear") "}"));
    for (int i = 0; i <= FSK_MAX_FRAMES; i++) {
        write_text(make_path("%s/ear/%d.png", folder.text, i).text, "");
    }
    fsk_pack *pack = NULL;
    assert_fails(fsk_pack_open(folder.text, NULL, &pack, &error), FSK_ERROR_LIMIT,
                 "2049 frames, past the limit of 2048");
}

TEST(zip_with_names_in_a_legacy_encoding_says_so) {
    SKIP_UNLESS(FSK_WITH_ZIP);
    static const char config[] = CONFIG(NODE("猫") "}");
    const zip_entry entries[] = {{"config.json", config, .size = sizeof config - 1},
                                 {.name = "\xC3\xA8\xB6\xFA/0.png"}};
    const blob zip = encode_zip(entries, 2);
    fsk_pack *pack = NULL;
    assert_fails(fsk_pack_open_memory(zip.data, zip.size, NULL, &pack, &error), FSK_ERROR_FILE,
                 "zip the pack with UTF-8 names");
    free(zip.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_play_in_order_however_they_are_named),
        cmocka_unit_test(what_is_ambiguous_or_missing_is_refused_with_its_cause),
        cmocka_unit_test(more_frames_than_the_limit_are_refused),
        cmocka_unit_test(zip_with_names_in_a_legacy_encoding_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
