// Reads the built-in templates from JSON, and then a pack's overrides.
#include "expression/templates.h"
#include "expression/spelling.h"

#include "core/error.h"
#include "core/json.h"
#include "core/memory.h"
#include "core/sized.h"

#include <string.h>

enum {
    MAX_OVERRIDES_BYTES = 1 << 20,
    MAX_PHASE_MS = 60000,
    PHASE_COUNT = 3,
};

static const unsigned char built_in[] = {
#include "expression/templates.inc"
};

// The regions in the order of their enum, and then the phases.
static const char *const template_keys[FSK_REGION_COUNT + PHASE_COUNT] = {
    "brows", "eyes", "mouth", "onset", "hold", "release"};

// Describes an object whose keys come from one list. Each level prefixes its key to an error
// message, which gives a path such as "helper: fear: eyes: ...".
typedef struct section {
    const char *what;
    const char *const *keys;
    int key_count;
    fsk_result (*read)(const cJSON *value, int key, void *target, fsk_error *error);
} section;

static fsk_result require_object(const cJSON *value, fsk_error *error) {
    return cJSON_IsObject(value) ? FSK_OK
                                 : FSK_FAIL(error, FSK_ERROR_FORMAT, "must be an object, in { }");
}

static fsk_result read_section(const cJSON *object, section kind, void *target, fsk_error *error) {
    FSK_TRY(require_object(object, error));
    unsigned seen = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        const int key =
            fsk_spelling_find(member->string, kind.keys, kind.key_count, kind.what, error);
        if (key < 0) {
            return FSK_ERROR_FORMAT;
        }
        if (seen & 1u << key) {
            return FSK_FAIL(error, FSK_ERROR_FORMAT, "%s is given twice", kind.keys[key]);
        }
        seen |= 1u << key;
        if (kind.read(member, key, target, error) != FSK_OK) {
            fsk_error_prefix(error, "%s: ", kind.keys[key]);
            return FSK_ERROR_FORMAT;
        }
    }
    return FSK_OK;
}

static fsk_result check_number(const cJSON *value, double max, fsk_error *error) {
    if (!cJSON_IsNumber(value)) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT, "must be a number from 0 to %g, without quotes",
                        max);
    }
    if (value->valuedouble < 0 || value->valuedouble > max) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT, "is %g, but must be from 0 to %g",
                        value->valuedouble, max);
    }
    return FSK_OK;
}

static fsk_result refuse_shape(const char *name, fsk_region region, fsk_error *error) {
    fsk_error_set(error, FSK_ERROR_FORMAT, "\"%.60s\" is not a shape of this region, which has ",
                  name);
    for (int shape = 0, listed = 0; shape < FSK_SHAPE_COUNT; shape++) {
        if (fsk_region_of((fsk_blend_shape)shape) == region) {
            fsk_error_append_name(error, fsk_shape_name((fsk_blend_shape)shape), &listed);
        }
    }
    return FSK_ERROR_FORMAT;
}

static fsk_result read_region(const cJSON *object, fsk_region region, fsk_expression *expression,
                              fsk_error *error) {
    FSK_TRY(require_object(object, error));
    fsk_expression part = {0};
    fsk_shape_set seen = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        fsk_shape_set shapes = fsk_spelling_shapes(member->string);
        if (!shapes || fsk_region_of((fsk_blend_shape)__builtin_ctzll(shapes)) != region) {
            return refuse_shape(member->string, region, error);
        }
        if (seen & shapes) {
            return FSK_FAIL(error, FSK_ERROR_FORMAT, "%s is given twice",
                            fsk_shape_name((fsk_blend_shape)__builtin_ctzll(seen & shapes)));
        }
        if (check_number(member, 1, error) != FSK_OK) {
            fsk_error_prefix(error, "%.60s: ", member->string);
            return FSK_ERROR_FORMAT;
        }
        for (seen |= shapes; shapes; shapes &= shapes - 1) {
            part.weights[__builtin_ctzll(shapes)] = (float)member->valuedouble;
        }
    }
    fsk_expression_set_region(expression, region, &part, 1);
    return FSK_OK;
}

static fsk_result read_template_key(const cJSON *value, int key, void *target, fsk_error *error) {
    fsk_expression *expression = target;
    if (key < FSK_REGION_COUNT) {
        return read_region(value, (fsk_region)key, expression, error);
    }
    FSK_TRY(check_number(value, MAX_PHASE_MS, error));
    int64_t *const phases_us[PHASE_COUNT] = {&expression->onset_us, &expression->hold_us,
                                             &expression->release_us};
    *phases_us[key - FSK_REGION_COUNT] = llround(value->valuedouble * 1000);
    return FSK_OK;
}

static fsk_result read_template(const cJSON *value, int emotion, void *basics, fsk_error *error) {
    const section kind = {"key", template_keys, FSK_COUNT_OF(template_keys), read_template_key};
    return read_section(value, kind, (fsk_expression *)basics + emotion, error);
}

static fsk_result read_share(const cJSON *value, int emotion, void *shares, fsk_error *error) {
    FSK_TRY(check_number(value, 1, error));
    ((float *)shares)[emotion] = (float)value->valuedouble;
    return FSK_OK;
}

static fsk_result read_compound(const cJSON *value, int compound, void *target, fsk_error *error) {
    fsk_templates *templates = target;
    memset(templates->compounds[compound], 0, sizeof templates->compounds[compound]);
    const section kind = {"basic emotion", fsk_emotion_names + FSK_FIRST_BASIC, FSK_BASIC_COUNT,
                          read_share};
    return read_section(value, kind, templates->compounds[compound], error);
}

static fsk_result read_personality(const cJSON *value, int personality, void *target,
                                   fsk_error *error) {
    fsk_templates *templates = target;
    const section kind = {"basic emotion", fsk_emotion_names + FSK_FIRST_BASIC, FSK_BASIC_COUNT,
                          read_template};
    return read_section(value, kind, templates->basics[personality], error);
}

static fsk_result read_top_key(const cJSON *value, int key, void *templates, fsk_error *error) {
    static const section kinds[] = {
        {"personality", fsk_personality_names, FSK_PERSONALITY_COUNT, read_personality},
        {"compound", fsk_emotion_names + FSK_FIRST_COMPOUND, FSK_COMPOUND_COUNT, read_compound},
    };
    return read_section(value, kinds[key], templates, error);
}

static fsk_result read_text(const char *text, size_t size, const char *file_name,
                            fsk_templates *templates, fsk_error *error) {
    static const char *const top_keys[] = {"templates", "compounds"};
    fsk_json json;
    fsk_result result = fsk_json_load(text, size, file_name, &templates->allocator, &json, error);
    const section kind = {"key", top_keys, FSK_COUNT_OF(top_keys), read_top_key};
    if (result == FSK_OK && read_section(json.root, kind, templates, error) != FSK_OK) {
        const fsk_error cause = error ? *error : (fsk_error){0};
        result = FSK_FAIL(error, FSK_ERROR_FORMAT, "%s: %s", file_name, cause.message);
    }
    fsk_json_release(&json);
    return result;
}

static fsk_result read_overrides(const fsk_templates_options *options, fsk_templates *templates,
                                 fsk_error *error) {
    const char *file_name =
        options->overrides_file_name ? options->overrides_file_name : "the overrides";
    const size_t size = options->overrides_size_bytes;
    if (size > MAX_OVERRIDES_BYTES) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT,
                        "%s: the file has %zu bytes, but the limit is 1 MiB", file_name, size);
    }
    char *text = fsk_alloc(&options->allocator, size);
    if (!text) {
        return FSK_FAIL_MEMORY(error);
    }
    memcpy(text, options->overrides, size);
    fsk_json_blank_comments_and_commas(text, size);
    const fsk_result result = read_text(text, size, file_name, templates, error);
    fsk_free(&options->allocator, text);
    return result;
}

fsk_result fsk_templates_create(const fsk_templates_options *options, fsk_templates **templates,
                                fsk_error *error) {
    FSK_REQUIRE(error, templates);
    *templates = NULL;
    fsk_templates_options given;
    FSK_TRY(FSK_SIZED_READ(fsk_templates_options, &given, options, error));
    fsk_templates *made = fsk_alloc_zeroed(&given.allocator, 1, sizeof *made);
    if (!made) {
        return FSK_FAIL_MEMORY(error);
    }
    made->allocator = given.allocator;
    fsk_result result =
        read_text((const char *)built_in, sizeof built_in, "the built-in templates", made, error);
    if (result == FSK_OK && given.overrides) {
        result = read_overrides(&given, made, error);
    }
    if (result != FSK_OK) {
        fsk_templates_destroy(made);
        return result;
    }
    *templates = made;
    return FSK_OK;
}

void fsk_templates_destroy(fsk_templates *templates) {
    if (templates) {
        fsk_free(&templates->allocator, templates);
    }
}
