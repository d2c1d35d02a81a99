#include "pack/opening.h"
#include "support/pictures.h"
#include "support/test.h"

#include <math.h>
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
        // Photoshop, without and with layer groups.
        {"h", "h/h_0000_Layer 12.png|h/h_0001_Layer 11.png|h/h_0002_Background.png", 0, 3,
         "start at h/h_0000_Layer 12.png"},
        {"h", "h/h_0000s_0000_b.png|h/h_0000s_0001_a.png", 2, 2, "start at"},
        // ezgif, Figma, Windows, and a size before the counter.
        {"h", "h/frame_09_delay-0.1s.png|h/frame_10_delay-0.04s.png", 0, 2, "start at"},
        {"h", "h/Frame 9@2x.png|h/Frame 10@2x.png|h/Frame 11@2x.png", 0, 3, "start at"},
        {"h", "h/h (9).png|h/h (10).png|h/icon.png", 0, 2, "h/icon.png is not one of"},
        {"h", "h/v2@2x 64x64 9 b.png|h/v2@2x 64x64 10 a.png|h/v3.png", 0, 2, "v3.png is not"},
        // Copies at other scales are not frames.
        {"h", "h/h.png|h/h@2x.png|h/h@3x.png", 0, 1, "is not one of"},
        {"h", "h/F 1.png|h/F 2.png|h/F 1@2x.png|h/F 2@2x.png", 0, 2, "is not one of"},
        // A still that is named after the folder wins, unless more frames are declared.
        {"h", "h/h.png|h/h_1_old.png|h/h_2_old.png", 0, 1, "is not one of"},
        {"h", "h/F 1@2x.png|h/F 2@2x.png|h/h.png", 2, 2, "h/h.png is not one of"},
    };
    for (size_t i = 0; i < FSK_COUNT_OF(cases); i++) {
        problem_log log;
        const fsk_pack_options options = logging_options(&log);
        const path folder = pack_with(cases[i].dirname, cases[i].number, cases[i].files);
        fsk_pack *pack = NULL;
        assert_ok(fsk_pack_open(folder.text, &options, &pack, &error));
        assert_int_equal(pack->config.nodes[0]->frame_count, cases[i].played);
        for (int frame = 0; frame < cases[i].played; frame++) {
            const fsk_frame *found = pack->frames.uses[0].sequence->frames[frame].resident;
            assert_int_equal(index_painted_in(found, pack->frames.textures), frame);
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
         "two sequences, from ear/a_0.png and from ear/ear_0.png"},
        {"ear/left.png|ear/right.png", 0, FSK_ERROR_FORMAT, "two sequences"},
        {"ear/e_0.png|ear/e_1.png|ear/e_01.png", 2, FSK_ERROR_FORMAT, "are both frame 1"},
        {"ear/e_000.png|ear/e_002.png", 0, FSK_ERROR_FILE,
         "ear/e_001.png is missing, which leaves a gap"},
        {"ear/e_000.png|ear/e_001.png", 3, FSK_ERROR_FILE,
         "number is 3, but the folder \"ear\" has only 2 frames, so ear/e_002.png is missing"},
        {"ear/e_001.png|ear/e_002.png", 3, FSK_ERROR_FILE, "ear/e_000.png is missing"},
        {"ear/F 1@2x.png|ear/F 3@2x.png", 0, FSK_ERROR_FILE, "frame 2 is missing, which leaves"},
        {"ear/F 1@2x.png|ear/F 2@2x.png|ear/F 2@3x.png", 0, FSK_ERROR_FORMAT, "both frame 2"},
        {"ear/a (1).png|ear/a (2).png|ear/b (1).png|ear/b (2).png", 0, FSK_ERROR_FORMAT,
         "two sequences"},
        {"Ear/e_0.png|EAR/e_0.png", 0, FSK_ERROR_FORMAT, "e_0.png differ only in letter case"},
        {"ear/still.png", 2, FSK_ERROR_FILE, "has only 1 frame;"},
        {"ears/ear_000.png", 1, FSK_ERROR_FILE,
         "config.json: nodes[0]: dirname is \"ear\", but there is no such folder"},
        {"ear/ear_000.tiff", 1, FSK_ERROR_FILE, "only files such as ear/ear_000.tiff"},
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

TEST(a_folder_is_found_in_any_letter_case_and_unicode_form) {
    SKIP_UNLESS(FSK_WITH_UNICODE);
    static const char *const cases[][2] = {
        {"\u00E9t", "e\u0301t/e\u0301t_000.png|e\u0301t/\u00C9T_001.png"},
        {"e\u0301t", "\u00C9t/\u00C9t_000.png|\u00C9t/\u00C9t_001.png"},
        {"\uADC0", "\u1100\u1171/\u1100\u1171_000.png|\u1100\u1171/\u1100\u1171_001.png"},
        // The folder that is spelled as in the config wins.
        {"\u00E9", "\u00E9/\u00E9_000.png|\u00E9/\u00E9_001.png|e\u0301/\u00E9_000.png"},
    };
    for (size_t i = 0; i < FSK_COUNT_OF(cases); i++) {
        problem_log log;
        const fsk_pack_options options = logging_options(&log);
        fsk_pack *pack = NULL;
        assert_ok(
            fsk_pack_open(pack_with(cases[i][0], 2, cases[i][1]).text, &options, &pack, &error));
        assert_string_equal(log.warnings, "");
        const fsk_frame_file *frames = pack->frames.uses[0].sequence->frames;
        assert_int_equal(index_painted_in(frames[0].resident, pack->frames.textures), 0);
        assert_int_equal(index_painted_in(frames[1].resident, pack->frames.textures), 1);
        fsk_pack_release(pack);
    }
    fsk_pack *pack = NULL;
    const path twins = pack_with("\u00C9", 0, "\u00E9/0.png|e\u0301/0.png");
    assert_fails(fsk_pack_open(twins.text, NULL, &pack, &error), FSK_ERROR_FORMAT,
                 "differ only in letter case or Unicode form");
}

TEST(a_jpeg_frame_is_measured_and_decoded_upright) {
    const path folder = scratch_pack(CONFIG(NODE("a") "}"));
    for (uint8_t tag = 1; tag <= 8; tag++) {
        write_tagged_jpeg(make_path("%s/a/a_000.jpg", folder.text).text, tag, false);
        fsk_pack *pack = NULL;
        assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
        const fsk_quad *node = first_quad(pack);
        assert_near(node->width, tag <= 4 ? 32 : 16, 0);
        assert_near(node->height, tag <= 4 ? 16 : 32, 0);
        const fsk_frame *frame = pack->frames.uses[0].sequence->frames->resident;
        const fsk_draw_texture *page = &pack->frames.textures[frame->texture];
        const fsk_box *cell = &frame->levels[0].in_texture;
        const int *corner = tagged_jpeg_corners[tag - 1];
        const long x = lroundf(cell->left * (float)page->width_px) + corner[0];
        const long y = lroundf(cell->top * (float)page->height_px) + corner[1];
        assert_near(page->pixels[(y * page->width_px + x) * 4], 255, 8);
        fsk_pack_release(pack);
    }
}

TEST(a_message_names_the_keys_of_the_packs_dialect) {
    const path folder = scratch_pack(
        "{\"stickerList\": [{\"type\": \"frame\", \"stickerName\": \"a\", \"frames\": 3}]}");
    fsk_pack *pack = NULL;
    assert_fails(fsk_pack_open(folder.text, NULL, &pack, &error), FSK_ERROR_FILE,
                 "stickerName is \"a\", but there is no such folder");
    write_frames(folder.text, "a", 2, 1, 1);
    assert_fails(fsk_pack_open(folder.text, NULL, &pack, &error), FSK_ERROR_FILE,
                 "set frames to 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_play_in_order_however_they_are_named),
        cmocka_unit_test(what_is_ambiguous_or_missing_is_refused_with_its_cause),
        cmocka_unit_test(more_frames_than_the_limit_are_refused),
        cmocka_unit_test(zip_with_names_in_a_legacy_encoding_says_so),
        cmocka_unit_test(a_folder_is_found_in_any_letter_case_and_unicode_form),
        cmocka_unit_test(a_jpeg_frame_is_measured_and_decoded_upright),
        cmocka_unit_test(a_message_names_the_keys_of_the_packs_dialect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
