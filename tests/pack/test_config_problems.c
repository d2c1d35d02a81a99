// What the config reader says of a config that is wrong or doubtful.
#include "pack/config_reading.h"

#include <stdio.h>
#include <string.h>

typedef struct mistake {
    const char *json, *words;
} mistake;

static void expect_one_error_each(const mistake *mistakes, size_t count, fsk_result code) {
    for (size_t i = 0; i < count; i++) {
        const config_reading *reading = read_config_text(mistakes[i].json);
        assert_contains(reading->errors, mistakes[i].words);
        if (reading->error_count != 1 || reading->result != code) {
            FAIL("%s gives code %d and:\n%s", mistakes[i].json, reading->result, reading->errors);
        }
    }
}

#define EXPECT_REFUSED(mistakes)                                                                   \
    expect_one_error_each(mistakes, FSK_COUNT_OF(mistakes), FSK_ERROR_FORMAT)
#define MASK(more) "{'type': 'mask', 'dirname': 'paint'" more "}"

TEST(a_message_names_file_key_value_and_mend) {
    const config_reading *reading = read_config_text(
        NODES(STICKER("") ", {'dirname': 'a', 'facePos': 146, 'startIndex': 0, 'endIndex': 1}"));
    assert_string_equal(
        reading->errors,
        "cat/config.json: nodes[1].facePos is 146, but landmarks run from 0 to 105\n");
}

TEST(wrong_values_are_refused) {
    static const mistake mistakes[] = {
        {"{'nodes': [\n{'dirname' 'a'}]}", "cat/config.json: line 2"},
        {"[1]", "the config is [1], but it must be an object"},
        {"{'name': 'cat'}", "nodes is missing"},
        {"{'nodes': []}", "nodes is empty"},
        {"{'nodes': {}}", "nodes is {}, but it must be a list"},
        {NODES("7"), "nodes[0] is 7, but it must be an object"},
        {NODES("{'type': 'mask'}"), "nodes[0].dirname is missing"},
        {NODES("{'dirname': 'a', 'startIndex': 1, 'endIndex': 2}"), "nodes[0].facePos is missing"},
        {NODES("{'dirname': 'a', 'facePos': 1, 'endIndex': 0}"), "nodes[0].startIndex is missing"},
        {NODES("{'dirname': 'a', 'facePos': 1, 'startIndex': 2, 'endIndex': 2}"), "has no width"},
        {NODES("{'type': '3dModel', 'dirname': 'a', 'facePos': 1}"), "nodes[0].model is missing"},
        {NODES("{'type': '3dModel', 'dirname': 'a', 'model': 'b', 'facePos': [1, -1]}"),
         "facePos[1] is -1, but landmarks run"},
        {NODES(STICKER(", 'duration': 0")), "duration is 0, but it must be from 1 to 3600000 mil"},
        {NODES(STICKER(", 'duration': '100ms'")), "duration is \"100ms\""},
        {NODES(STICKER(", 'duration': 1e300")), "duration is 1e+300"},
        {NODES(STICKER(", 'ratio': 1e999")), "ratio is too large a number"},
        {NODES(STICKER(", 'ratio': '1,5'")), "ratio is \"1,5\", but it must be a number from"},
        {NODES(STICKER(", 'ratio': 'NaN'")), "ratio is \"NaN\""},
        {NODES(STICKER(", 'ratio': 0")), "ratio is 0"},
        {NODES(STICKER(", 'width': -200")), "width is -200"},
        {NODES(STICKER(", 'number': 2.5")), "number is 2.5, but it must be a whole number"},
        {NODES(STICKER(", 'number': 0")), "number is 0"},
        {NODES(STICKER(", 'maxcount': 0")), "maxcount is 0"},
        {NODES(STICKER(", 'isloop': 2")), "isloop is 2, but it must be true or false"},
        {NODES(STICKER(", 'opacity': 50")), "opacity is 50, but it must be a number from 0 to 1"},
        {NODES(STICKER(", 'name': ['a']")), "name is [\"a\"], but it must be text"},
        {NODES(STICKER(", 'trigger': 'nod', 'triggerMode': 'hold'")), "nod is over in a moment"},
        {NODES(STICKER(", 'trigger': 'tap', 'triggerMode': 'hold'")), "tap is over in a moment"},
        {NODES(MODEL(", 'rotation': [0, 90]")), "rotation is [0,90], but it must be a list of thr"},
        {NODES(MODEL(", 'aim': {'joint': 'a', 'axis': [0, 0, 0]}")), "aim.axis is [0,0,0]"},
        {NODES(MODEL(", 'springs': [{}]")), "nodes[0].springs[0].joint is missing"},
        {NODES(MODEL(", 'reactions': [{'trigger': 'nod'}]")), "needs a clip or an emotion"},
        {"{'appTriggers': ['Smile'], 'nodes': [" MASK("") "]}", "already a trigger smile"},
        {"{'appTriggers': [''], 'nodes': [" MASK("") "]}", "must be 1 to 63 bytes"},
        {"{'thresholds': {'smile': 60}, 'nodes': [" MASK("") "]}", "thresholds.smile is 60"},
        {"{'formatVersion': 0, 'nodes': [" MASK("") "]}", "formatVersion is 0"},
    };
    EXPECT_REFUSED(mistakes);
}

TEST(an_unknown_name_lists_the_valid_ones) {
    static const mistake mistakes[] =
    { {NODES("{'type': '2d', 'dirname': 'a'}"), "2dAnim, screen, mask, 3dModel, 3dAnim, lut, "},
      {NODES(MASK(", 'blend': 'lighten'")), "normal, add, multiply, screen, softLight or overlay"},
      {NODES(MASK(", 'trigger': 'wink', 'triggerMode': 'once'")),
       "mouthOpen, smile, blink, browRaise, nod, shake, faceFound or tap"},
      {NODES(MASK(", 'trigger': 'nod', 'triggerMode': 'x'")), "hold, once or toggle"},
      {NODES("{'type': 'screen', 'dirname': 'a', 'pin': 'middle'}"), "left, center, right"},
      {NODES("{'dirname': 'a', 'facePos': 'ear', 'startIndex': 0, 'endIndex': 1}"),
       "nose, eyes, forehead, mouth, chin"},
      {NODES(STICKER("") "," MASK(", 'after': 'ear'")), "from 0 to 1, or its name: ears or paint"},
      {"{'stickerList': [{'type': 'x', 'stickerName': 'a'}]}", "sticker, frame or static"},
#if FSK_WITH_3D
      {NODES(MODEL(", 'personality': 'grumpy'")), "no personality \"grumpy\"; use helper, ref"},
      {NODES(MODEL(", 'reactions': [{'trigger': 'nod', 'emotion': 'joy'}]")),
       "reactions[0].emotion is wrong: there is no emotion \"joy\"; use neutral, happiness"},
#endif
    };
    EXPECT_REFUSED(mistakes);
}

TEST(no_path_leaves_the_pack) {
    static const mistake mistakes[] = {
        {NODES("{'type': 'mask', 'dirname': '../a'}"), "dirname is \"../a\", but it must name som"},
        {NODES("{'type': 'mask', 'dirname': 'a\\\\..\\\\..'}"), "inside the pack"},
        {NODES("{'type': 'mask', 'dirname': './'}"), "inside the pack"},
        {NODES(MASK(", 'sound': '/music/a.ogg'")), "inside the pack"},
        {NODES(MASK(", 'sound': 'C:\\\\a.ogg'")), "inside the pack"},
        {NODES("{'type': '3dModel', 'dirname': 'a', 'facePos': 1, 'model': '../b'}"), "inside the"},
        {"{'icon': '\\\\\\\\server\\\\a.png', 'nodes': [" MASK("") "]}", "inside the pack"},
        {"{'expressions': 'a/../../b', 'nodes': [" MASK("") "]}", "inside the pack"},
        {"{'stickerList': [{'type': 'frame', 'stickerName': 'a', 'audioPath': '../../b'}]}",
         "inside the pack"},
    };
    EXPECT_REFUSED(mistakes);
    assert_string_equal(read_clean_config(NODES(MASK(", 'sound': '..a/b..ogg'")))->nodes[0]->sound,
                        "..a/b..ogg");
}

TEST(links_between_nodes_must_lead_somewhere) {
    static const mistake mistakes[] = {
        {NODES(MASK(", 'isloop': 0, 'after': 0")), "circle: \"paint\" waits for \"paint\""},
        {NODES(MASK(", 'after': 'a'") "," MASK(", 'name': 'a', 'after': 'b'") "," //
               MASK(", 'name': 'b', 'after': 'a'")),
         "circle: \"a\" waits for \"b\" waits for \"a\""},
        {NODES(MODEL(", 'after': 1") "," MODEL(", 'attach': {'node': 0, 'joint': 'a'}")), "circle"},
        {NODES(MASK(", 'after': 1")), "nodes[0].after is 1, but it must be a node's index"},
        {NODES(MASK("") "," MASK(", 'after': 'paint'")), "nodes 0 and 1 are both called that"},
        {NODES(MODEL(", 'attach': {'node': 0, 'joint': 'a'}")), "must come earlier"},
        {NODES(MASK("") "," MODEL(", 'attach': {'node': 0, 'joint': 'a'}")), "has joints"},
        {NODES(MODEL("") "," MODEL(", 'attach': {'node': 0}")), "attach.joint is missing"},
    };
    EXPECT_REFUSED(mistakes);
}

TEST(a_key_with_two_values_is_ambiguous) {
    static const mistake mistakes[] = {
        {NODES(STICKER(", 'maxcount': 2, 'maxCount': 3")),
         "nodes[0].maxCount is 3, but it was already given as 2"},
        {"{'nodes': [" MASK("") "], 'nodes': [" STICKER("") "]}", "keep one of the two"},
    };
    EXPECT_REFUSED(mistakes);
}

TEST(another_vendors_format_is_refused_as_such) {
    const config_reading *reading =
        read_config_text("{'name': 'cat', 'version': '2.1', 'parts': {'ear': {'frames': 9}}}");
    assert_int_equal(reading->result, FSK_ERROR_UNSUPPORTED);
    assert_contains(reading->errors, "has \"parts\" but no \"nodes\"");
    assert_contains(reading->errors, "another vendor's format");
    assert_int_equal(reading->error_count + reading->warning_count, 1);
}

TEST(a_newer_format_is_all_that_is_reported) {
    static const mistake newer = {"{'formatVersion': 2, 'nodes': [{'type': 'hologram'}]}",
                                  "formatVersion is 2, so the pack needs a newer library"};
    expect_one_error_each(&newer, 1, FSK_ERROR_NEWER_FORMAT);
}

static const config_reading *read_repeated(const char *start, const char *part, int count,
                                           const char *end) {
    static char json[FSK_MAX_CONFIG_BYTES + 256];
    char *at = stpcpy(json, start);
    for (int i = 0; i < count; i++) {
        at = stpcpy(at, part);
    }
    stpcpy(at, end);
    return read_config_text(json);
}

TEST(limits_are_reached_but_not_passed) {
    static const struct {
        const char *start, *part, *end;
        int limit;
        const char *words;
    } limits[] = {
        {"{'nodes': [", MASK("") ",", "]}", 64, "nodes has 65 entries, but the limit is 64"},
        {"{'nodes': [{'type': '3dModel', 'dirname': 'a', 'model': 'b', 'facePos': [", "1,", "]}]}",
         16, "facePos has 17 entries"},
        {"{'nodes': [" MASK("") "], 'name': '", "x", "'}", 1024, "name is 1025 bytes long"},
        {NODES(MASK("")), " ", "", (1 << 20) + 1 - sizeof NODES(MASK("")), "limit is 1 MiB"},
    };
    for (size_t i = 0; i < FSK_COUNT_OF(limits); i++) {
        const config_reading *reading =
            read_repeated(limits[i].start, limits[i].part, limits[i].limit, limits[i].end);
        assert_string_equal(reading->errors, "");
        reading =
            read_repeated(limits[i].start, limits[i].part, limits[i].limit + 1, limits[i].end);
        assert_int_equal(reading->result, FSK_ERROR_LIMIT);
        assert_contains(reading->errors, limits[i].words);
    }
    assert_int_equal(read_clean_config(NODES(MASK(", 'number': 2048")))->nodes[0]->frame_count,
                     2048);
    static const mistake frames = {NODES(MASK(", 'number': 2049")), "limit is 2048 frames"};
    expect_one_error_each(&frames, 1, FSK_ERROR_LIMIT);
}

TEST(all_problems_are_listed_and_usable_nodes_kept) {
    const config_reading *reading = read_config_text(
        NODES(STICKER(", 'ratio': -1, 'blend': 'x'") "," //
                                                     "{'type': 'x', 'dirname': 'b', 'duration': "
                                                     "0}, {'type': 'mask'}"));
    assert_int_equal(reading->error_count, 5);
    assert_int_equal(reading->config.node_count, 3);
    assert_true(reading->config.nodes[0]->is_loadable);
    assert_false(reading->config.nodes[1]->is_loadable);
    assert_false(reading->config.nodes[2]->is_loadable);
}

TEST(what_has_no_effect_gets_a_warning) {
    static const mistake doubts[] = {
        {NODES(STICKER(", 'ofsetX': 1")), "nodes[0].ofsetX is not a known key"},
        {NODES(STICKER(", 'clip': 'idle'")), "nodes[0].clip does nothing on a node of type 2dAnim"},
        {NODES("{'type': '3dModel', 'dirname': 'a', 'model': 'b', 'facePos': 1, 'reactions': "
               "[{'trigger': 'nod', 'emotion': 'fear', 'clip': 'a'}]}"),
         "reactions[0].clip does nothing on a node of type 3dModel"},
        {"{'stickerList': [{'type': 'frame', 'stickerName': 'a', 'baseScale': 2}]}",
         "baseScale does nothing on a node of type frame"},
        {NODES(MASK(", 'facePos': 999")), "facePos does nothing on a node of type mask"},
        {NODES(STICKER(", 'ratio': 2, 'ratio': 2")), "ratio is given twice"},
        {NODES(STICKER(", 'triggerMode': 'once'")), "does nothing without a trigger"},
        {NODES(STICKER(", 'soundLoop': 1")), "soundLoop does nothing without a sound"},
        {NODES(STICKER(", 'holdLastFrame': 1")), "does nothing on a node that loops"},
        {NODES("{'type': 'screen', 'dirname': 'a', 'ratio': 2}"), "on a layer without a pin"},
        {NODES("{'type': 'screen', 'dirname': 'a', 'pin': 'top', 'fit': 'fit'}"), "with a pin"},
        {NODES(MODEL(", 'shapes': {'grin': 'a'}")), "shapes.grin is not a known key"},
        {NODES(STICKER("") "," MASK(", 'after': 0")), "waits for \"ears\", which never ends"},
    };
    for (size_t i = 0; i < FSK_COUNT_OF(doubts); i++) {
        const config_reading *reading = read_config_text(doubts[i].json);
        assert_string_equal(reading->errors, "");
        assert_contains(reading->warnings, doubts[i].words);
        assert_int_equal(reading->warning_count, 1);
    }
}

TEST(caincameras_unknown_types_are_skipped_and_its_frames_stretched) {
    const config_reading *reading =
        read_config_text("{'stickerList': [{'type': 'particle', 'frames': 0, 'rate': 3},"
                         "{'type': 'frame', 'stickerName': 'a', 'alignMode': 0},"
                         "{'type': 'frame', 'stickerName': 'b', 'alignMode': 7}]}");
    assert_string_equal(reading->errors, "");
    assert_int_equal(reading->warning_count, 1);
    assert_contains(reading->warnings, "stickerList[0] is skipped");
    assert_int_equal(reading->config.node_count, 2);
    assert_string_equal(reading->config.nodes[0]->label, "cat/config.json: stickerList[1]");
    assert_int_equal(screen_at(&reading->config, 0)->fit, FSK_FIT_STRETCH);
    assert_int_equal(screen_at(&reading->config, 1)->fit, FSK_FIT_STRETCH);
}

TEST(caincameras_other_downloads_are_named) {
    static const mistake others[] = {
        {"{'filterList': [{'type': 'filter'}]}", "a CainCamera colour filter and not a sticker"},
        {"{'makeupList': [{'type': 'lipstick'}]}", "a CainCamera makeup pack"},
        {"{'effectList': [{'type': 'effect'}]}", "a CainCamera video effect"},
    };
    expect_one_error_each(others, FSK_COUNT_OF(others), FSK_ERROR_UNSUPPORTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_names_file_key_value_and_mend),
        cmocka_unit_test(wrong_values_are_refused),
        cmocka_unit_test(an_unknown_name_lists_the_valid_ones),
        cmocka_unit_test(no_path_leaves_the_pack),
        cmocka_unit_test(links_between_nodes_must_lead_somewhere),
        cmocka_unit_test(a_key_with_two_values_is_ambiguous),
        cmocka_unit_test(another_vendors_format_is_refused_as_such),
        cmocka_unit_test(a_newer_format_is_all_that_is_reported),
        cmocka_unit_test(limits_are_reached_but_not_passed),
        cmocka_unit_test(all_problems_are_listed_and_usable_nodes_kept),
        cmocka_unit_test(what_has_no_effect_gets_a_warning),
        cmocka_unit_test(caincameras_unknown_types_are_skipped_and_its_frames_stretched),
        cmocka_unit_test(caincameras_other_downloads_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
