#include "core/json.h"
#include "support/test.h"

#include <string.h>

static fsk_result parse(const char *text, cJSON **root, fsk_error *error) {
    char copy[256];
    const size_t size = strlen(text);
    memcpy(copy, text, size + 1);
    fsk_json_blank_comments_and_commas(copy, size);
    return fsk_json_parse(copy, size, "a.json", root, error);
}

TEST(comments_commas_and_a_byte_order_mark_change_nothing) {
    cJSON *root = NULL;
    assert_ok(parse("\xEF\xBB\xBF{ // \"x\r\n\"a\": [1, 2, /* ] */ ],\r\n\"b\": \"//,]\\\"\",}\n",
                    &root, &error));
    char *text = cJSON_PrintUnformatted(root);
    assert_string_equal(text, "{\"a\":[1,2],\"b\":\"//,]\\\"\"}");
    cJSON_free(text);
    cJSON_Delete(root);
}

TEST(an_error_gives_its_line) {
    cJSON *root = NULL;
    assert_fails(parse("{\n/* one\ntwo */\"a\": 1\n\"b\": 2}", &root, &error), FSK_ERROR_FORMAT,
                 "a.json: line 4: broken JSON at '\"b\": 2}'");
    assert_fails(parse("{}\n{}", &root, &error), FSK_ERROR_FORMAT, "line 2");
    assert_fails(parse("{\n\"a\": \"\xB0\xD7\"}", &root, &error), FSK_ERROR_FORMAT,
                 "line 2: the text is not UTF-8");
    assert_fails(parse(" \n", &root, &error), FSK_ERROR_FORMAT, "empty");
    assert_null(root);
}

static fsk_result parse_nested(size_t depth, fsk_error *error) {
    char text[256] = "";
    memset(text, '[', depth);
    memcpy(text + depth, "\"[{\"", 5);
    memset(text + depth + 4, ']', depth);
    cJSON *root = NULL;
    const fsk_result result = parse(text, &root, error);
    cJSON_Delete(root);
    return result;
}

TEST(nesting_is_refused_long_before_a_small_stack_runs_out) {
    assert_ok(parse_nested(64, &error));
    assert_fails(parse_nested(65, &error), FSK_ERROR_LIMIT, "a.json: line 1: lists and objects");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_commas_and_a_byte_order_mark_change_nothing),
        cmocka_unit_test(an_error_gives_its_line),
        cmocka_unit_test(nesting_is_refused_long_before_a_small_stack_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
