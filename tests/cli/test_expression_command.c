#include "cli/run_tool.h"
#include "support/files.h"
#include "support/test.h"

#include <facesticker/expression.h>

#include <cJSON.h>

static double printed_weight(tool_run run, const char *shape) {
    assert_exit(run, 0);
    cJSON *weights = cJSON_Parse(run.out);
    assert_int_equal(cJSON_GetArraySize(weights), 52);
    const double weight = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(weights, shape));
    cJSON_Delete(weights);
    return weight;
}

TEST(the_weights_are_json_under_arkits_names) {
    const tool_run run =
        RUN_TOOL("expression", "--personality", "enthusiast", "--emotion", "sadness");
    assert_near(printed_weight(run, "eyeBlinkLeft"), 1, 0);
    assert_near(printed_weight(run, "mouthSmileLeft"), 0, 0);
}

TEST(overrides_intensity_and_region_weights_apply) {
    const path file = make_path("%s/faces.json", scratch_folder().text);
    write_text(file.text, "{\"templates\": {\"helper\": {\"fear\": {\"brows\": {\"browDown\": 0.8},"
                          "\"mouth\": {\"jawOpen\": 0.8}}}}}");
    const tool_run run =
        RUN_TOOL("expression", "--personality", "helper", "--emotion", "fear", "--templates",
                 file.text, "--intensity", "0.5", "--mouth", "0.25");
    assert_near(printed_weight(run, "browDownRight"), 0.4, 1e-6);
    assert_near(printed_weight(run, "jawOpen"), 0.1, 1e-6);
}

TEST(an_unknown_name_lists_the_valid_ones) {
    const tool_run run = RUN_TOOL("expression", "--personality", "helper", "--emotion", "joy");
    assert_exit(run, 1);
    assert_contains(run.err, "happiness, sadness, fear");
    assert_string_equal(run.out, "");
}

TEST(the_help_names_every_personality_and_emotion) {
    const tool_run run = RUN_TOOL("expression", "--help");
    for (int i = 0; i < FSK_PERSONALITY_COUNT; i++) {
        assert_contains(run.out, fsk_personality_name((fsk_personality)i));
    }
    for (int i = 0; i < FSK_EMOTION_COUNT; i++) {
        assert_contains(run.out, fsk_emotion_name((fsk_emotion)i));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_weights_are_json_under_arkits_names),
        cmocka_unit_test(overrides_intensity_and_region_weights_apply),
        cmocka_unit_test(an_unknown_name_lists_the_valid_ones),
        cmocka_unit_test(the_help_names_every_personality_and_emotion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
