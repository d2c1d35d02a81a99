// The schema and the reference say what the reader's tables say.
#include "core/json.h"
#include "face/names.h"
#include "face/places.h"
#include "nodes/kinds.h"
#include "pack/dialects/dialects.h"
#include "support/files.h"
#include "support/test.h"

#include <facesticker/expression.h>

#include <string.h>

static cJSON *schema;
static char *reference;

static const cJSON *member(const cJSON *object, const char *name) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, name);
    if (!found) {
        FAIL("the schema's %s lacks %s", object->string, name);
    }
    return found;
}

// Steps from a reference to its definition, and from a list to its items.
static const cJSON *resolve(const cJSON *rule) {
    if (cJSON_HasObjectItem(rule, "$ref")) {
        return member(member(schema, "$defs"), strrchr(member(rule, "$ref")->valuestring, '/') + 1);
    }
    return cJSON_HasObjectItem(rule, "items") ? member(rule, "items") : rule;
}

static void expect_names(const cJSON *list, const char *const *names, int count) {
    assert_int_equal(cJSON_GetArraySize(list), count);
    for (int i = 0; i < count; i++) {
        assert_string_equal(cJSON_GetArrayItem(list, i)->valuestring, names[i]);
    }
}

static void compare_value(const cJSON *rule, const fsk_key *key) {
    int choice_count = 0;
    while (key->choices && key->choices[choice_count]) {
        choice_count++;
    }
    if (choice_count > 0) {
        // Two kinds have a `region`, and the schema lists the names of one after the other's.
        cJSON *names = cJSON_Duplicate(member(rule, "enum"), true);
        while (strcmp(key->name, "region") == 0 && cJSON_GetArraySize(names) > choice_count) {
            const bool is_first = strcmp(names->child->valuestring, key->choices[0]) == 0;
            cJSON_DeleteItemFromArray(names, is_first ? choice_count : 0);
        }
        expect_names(names, key->choices, choice_count);
        cJSON_Delete(names);
    }
    if (key->read == fsk_read_thresholds) {
        rule = member(rule, "additionalProperties");
    }
    if (key->max > 0) {
        assert_near(member(rule, "minimum")->valuedouble, key->min, 0);
    }
    // A larger count of faces is not an error.
    if (key->max > 0 && key->read != fsk_read_face_count) {
        assert_near(member(rule, "maximum")->valuedouble, key->max, 0);
    }
}

// Takes the keys of one table out of `unmatched`, a copy of the schema's rule.
// NOLINTNEXTLINE(misc-no-recursion): the tables nest two deep.
static void compare_object(const cJSON *rule, const fsk_key *keys, cJSON *unmatched) {
    for (const fsk_key *key = keys; key->name; key++) {
        const cJSON *value_rule = resolve(member(member(rule, "properties"), key->name));
        compare_value(value_rule, key);
        cJSON_DeleteItemFromObjectCaseSensitive(unmatched, key->name);
        if (key->read == fsk_read_drivers) {
            value_rule = member(value_rule, "additionalProperties");
        }
        if (key->members) {
            compare_object(value_rule, key->members, NULL);
        }
    }
}

static cJSON *copy_properties(const cJSON *rule) {
    return cJSON_Duplicate(member(rule, "properties"), true);
}

static void expect_none_left(cJSON *unmatched) {
    if (unmatched->child) {
        FAIL("no key table has the schema's %s", unmatched->child->string);
    }
    cJSON_Delete(unmatched);
}

TEST(the_schema_has_the_readers_keys_choices_and_ranges) {
    cJSON *unmatched = copy_properties(schema);
    compare_object(schema, fsk_config_keys, unmatched);
    expect_none_left(unmatched);

    const cJSON *node = resolve(member(member(schema, "properties"), "nodes"));
    const char *types[32];
    int count = 0;
    unmatched = copy_properties(node);
    for (; fsk_node_kinds[count]; count++) {
        fsk_key keys[FSK_MAX_KEYS] = {0};
        fsk_node_kind_keys(fsk_node_kinds[count], keys);
        assert_null(keys[FSK_MAX_KEYS - 2].name); // Otherwise keys may have been cut off.
        compare_object(node, keys, unmatched);
        types[count] = fsk_node_kinds[count]->name;
    }
    if (!FSK_WITH_EFFECTS) {
        cJSON_Delete(unmatched);
        skip();
    }
    expect_none_left(unmatched);
    expect_names(member(member(member(node, "properties"), "type"), "enum"), types, count);
}

TEST(the_schema_has_the_librarys_names) {
    const cJSON *definitions = member(schema, "$defs");
    expect_names(member(member(definitions, "place"), "enum"), fsk_place_names, FSK_PLACE_COUNT);
    const cJSON *top = member(schema, "properties");
    expect_names(member(member(member(top, "thresholds"), "propertyNames"), "enum"),
                 fsk_face_trigger_names, FSK_FACE_TRIGGER_FACE_FOUND);

    const cJSON *node = member(resolve(member(top, "nodes")), "properties");
    const char *names[FSK_SHAPE_COUNT];
    for (int i = 0; i < FSK_SHAPE_COUNT; i++) {
        names[i] = fsk_shape_name((fsk_blend_shape)i);
    }
    expect_names(member(member(member(node, "shapes"), "propertyNames"), "enum"), names,
                 FSK_SHAPE_COUNT);
#if FSK_WITH_3D
    for (int i = 0; i < FSK_EMOTION_COUNT; i++) {
        names[i] = fsk_emotion_name((fsk_emotion)i);
    }
    expect_names(member(member(definitions, "emotion"), "enum"), names, FSK_EMOTION_COUNT);
    for (int i = 0; i < FSK_PERSONALITY_COUNT; i++) {
        names[i] = fsk_personality_name((fsk_personality)i);
    }
    expect_names(member(member(node, "personality"), "enum"), names, FSK_PERSONALITY_COUNT);
#endif
}

// NOLINTNEXTLINE(misc-no-recursion): the tables nest two deep.
static void expect_documented(const fsk_key *keys) {
    for (const fsk_key *key = keys; key->name; key++) {
        if (!strstr(reference, make_path("`%s`", key->name).text)) {
            FAIL("pack-format.md lacks `%s`", key->name);
        }
        if (key->members) {
            expect_documented(key->members);
        }
    }
}

TEST(the_reference_names_every_key_of_both_dialects) {
    expect_documented(fsk_config_keys);
    expect_documented(fsk_cain_keys);
    for (const fsk_node_kind *const *kind = fsk_node_kinds; *kind; kind++) {
        fsk_key keys[FSK_MAX_KEYS];
        fsk_node_kind_keys(*kind, keys);
        expect_documented(keys);
    }
}

static int set_up(void **state) {
    (void)state;
    reference = read_file(FSK_SOURCE_DIR "/docs/pack-format.md", NULL);
    size_t size = 0;
    char *text = read_file(FSK_SOURCE_DIR "/docs/pack.schema.json", &size);
    const fsk_result result = fsk_json_parse(text, size, "pack.schema.json", &schema, NULL);
    free(text);
    return result;
}

static int tear_down(void **state) {
    (void)state;
    cJSON_Delete(schema);
    free(reference);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_schema_has_the_readers_keys_choices_and_ranges),
        cmocka_unit_test(the_schema_has_the_librarys_names),
        cmocka_unit_test(the_reference_names_every_key_of_both_dialects),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
