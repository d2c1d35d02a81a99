#include "cli/run_tool.h"
#include "cli/scene.h"
#include "support/test.h"

#include <cJSON.h>

#include <string.h>

static size_t line_count(const char *text) {
    size_t count = 0;
    for (; (text = strchr(text, '\n')); text++) {
        count++;
    }
    return count;
}

static path line_at(const char *text, size_t index) {
    for (; index > 0; index--) {
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return make_path("%.*s", (int)strcspn(text, "\n"), text);
}

TEST(each_frame_is_a_line_of_faces_quads_and_events) {
    const path track = SCENE_TRACK({0, 50}, {150.5, 90}, {5000, SCENE_NO_FACE});
    const tool_run run =
        RUN_TOOL("place", scene_pack("").text, "--track", track.text, "--no-smoothing");
    assert_exit(run, 0);
    assert_int_equal(line_count(run.out), 3);
    assert_contains(line_at(run.out, 0).text, "\"events\":[{\"type\":\"faceFound\",\"face\":7}");

    const path second = line_at(run.out, 1);
    assert_contains(second.text,
                    "{\"time_ms\":150.5,\"faces\":[{\"id\":7,\"yaw\":0,\"pitch\":0,\"roll\":0}],"
                    "\"quads\":[{\"node\":0,\"face\":7,\"frame\":1,\"corners\":");
    static const double expected[4][2] = {{70, 50}, {110, 50}, {70, 70}, {110, 70}};
    cJSON *line = cJSON_Parse(second.text);
    const cJSON *corners =
        cJSON_GetObjectItem(cJSON_GetArrayItem(cJSON_GetObjectItem(line, "quads"), 0), "corners");
    for (int i = 0; i < 8; i++) {
        assert_near(
            cJSON_GetNumberValue(cJSON_GetArrayItem(cJSON_GetArrayItem(corners, i / 2), i % 2)),
            expected[i / 2][i % 2], 0.01);
    }
    cJSON_Delete(line);

    assert_contains(line_at(run.out, 2).text, "\"faces\":[],\"quads\":[]");
    assert_contains(line_at(run.out, 2).text,
                    "{\"type\":\"triggerEnded\",\"face\":7,\"trigger\":\"faceFound\"}");
}

TEST(a_fired_trigger_begins_at_the_first_frame_from_its_time) {
    const path track = SCENE_TRACK({0, 80}, {100, 80}, {200, 80});
    const tool_run run = RUN_TOOL("place", scene_pack("\"trigger\": \"tap\",").text, "-t",
                                  track.text, "--fire", "tap@150");
    assert_exit(run, 0);
    assert_contains(line_at(run.out, 1).text, "\"quads\":[]");
    assert_contains(line_at(run.out, 2).text, "\"frame\":0");
    assert_contains(line_at(run.out, 2).text, "{\"type\":\"tap\"");
}

TEST(a_screen_layer_has_no_face) {
    const tool_run run = RUN_TOOL("place", scene_pack("\"type\": \"screen\",").text, "-t",
                                  SCENE_TRACK({0, SCENE_NO_FACE}).text);
    assert_exit(run, 0);
    assert_contains(run.out, "\"quads\":[{\"node\":0,\"face\":null,");
}

TEST(signals_are_printed_on_request) {
    const tool_run run =
        RUN_TOOL("place", scene_pack("").text, "-t", asset_path("face.json").text, "--signals");
    assert_exit(run, 0);
    assert_contains(run.out, "\"signals\":{\"mouthOpen\":");
}

TEST(a_late_error_prints_no_lines) {
    const path track = make_path("%s/short.json", scratch_folder().text);
    write_text(track.text, "{\"layout\": \"facepp106\", \"width\": 9, \"height\": 9, \"frames\": ["
                           "{\"time_ms\": 0, \"faces\": []},"
                           "{\"time_ms\": 9, \"faces\": [{\"points\": [[1, 2], [3, 4]]}]}]}");
    const tool_run run = RUN_TOOL("place", scene_pack("").text, "-t", track.text);
    assert_exit(run, 1);
    assert_contains(run.err, "short.json: frames[1]: ");
    assert_contains(run.err, "106");
    assert_string_equal(run.out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_is_a_line_of_faces_quads_and_events),
        cmocka_unit_test(a_fired_trigger_begins_at_the_first_frame_from_its_time),
        cmocka_unit_test(a_screen_layer_has_no_face),
        cmocka_unit_test(signals_are_printed_on_request),
        cmocka_unit_test(a_late_error_prints_no_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
