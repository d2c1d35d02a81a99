#include "toolkit/field.h"

#include "core/json.h"
#include "toolkit/failure.h"
#include "toolkit/file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Python writes these words, which are not JSON. Each becomes an empty string, as null does not
// fit.
static void blank_non_numbers(char *text) {
    static const char *const words[] = {"NaN", "Infinity", "-Infinity"};
    bool in_string = false;
    for (char *at = text; *at; at++) {
        for (size_t i = 0; i < COUNT_OF(words) && !in_string; i++) {
            if (*at == words[i][0] && strncmp(at, words[i], strlen(words[i])) == 0) {
                memset(at, ' ', strlen(words[i]));
                at[0] = at[1] = '"';
            }
        }
        in_string ^= *at == '"';
        at += *at == '\\' && at[1];
    }
}

static bool is_no_number(const cJSON *json) {
    const char *text = cJSON_GetStringValue(json);
    return text ? !*text || strcmp(text, "NaN") == 0 : cJSON_IsNull(json);
}

fsk_result field_load(const field_file *file, size_t limit_mib, cJSON **root) {
    char *text = NULL;
    size_t size = 0;
    TRY(file_load(file->path, limit_mib, &text, &size, file->error));
    fsk_json_blank_comments_and_commas(text, size);
    blank_non_numbers(text);
    const fsk_result result = fsk_json_parse(text, size, file->path, root, file->error);
    free(text);
    return result;
}

field field_member(const field *object, const char *key) {
    const cJSON *json = cJSON_GetObjectItemCaseSensitive(object->json, key);
    return (field){cJSON_IsNull(json) ? NULL : json, object->file, object, key, 0};
}

void field_describe_fault(const field *at, const char *wanted) {
    fsk_error *error = at->file->error;
    char *value = at->json ? cJSON_PrintUnformatted(at->json) : NULL;
    failure_set(error, FSK_ERROR_FORMAT, " is %.40s%s, but must be %s", value ? value : "missing",
                value && strlen(value) > 40 ? "..." : "", wanted);
    cJSON_free(value);
    const bool is_root = !at->parent;
    for (; at->parent; at = at->parent) {
        if (at->key) {
            failure_set(error, error->code, "%s%s%s", at->parent->parent ? "." : "", at->key,
                        error->message);
        } else {
            failure_set(error, error->code, "[%zu]%s", at->index, error->message);
        }
    }
    failure_set(error, error->code, "%s: %s%s", at->file->path, is_root ? "the file" : "",
                error->message);
}

double field_number(field at) {
    const char *text = cJSON_GetStringValue(at.json);
    if (!text) {
        return cJSON_GetNumberValue(at.json);
    }
    char *end = NULL;
    const double number = strtod(text, &end);
    return end != text && *end == '\0' ? number : NAN;
}

fsk_result field_integer(field at, double least, double most, double *value) {
    char wanted[96];
    snprintf(wanted, sizeof wanted, "a whole number from %.0f to %.0f", least, most);
    *value = field_number(at);
    return field_expect(&at, *value >= least && *value <= most && *value == floor(*value), wanted);
}

fsk_result field_flag(field at, bool *value) {
    *value = cJSON_IsTrue(at.json);
    return field_expect(&at, !at.json || cJSON_IsBool(at.json), "true or false");
}

fsk_result field_float(field at, float *value) {
    *value = (float)field_number(at);
    return field_expect(&at, !isnan(*value) || is_no_number(at.json), "a number");
}

fsk_result field_floats(const field *list, int count, const char *wanted, float *values) {
    TRY(field_expect(
        list, list->json && cJSON_IsArray(list->json) && cJSON_GetArraySize(list->json) == count,
        wanted));
    FIELD_FOR_EACH(item, list) {
        TRY(field_float(item, &values[item.index]));
    }
    return FSK_OK;
}

fsk_result field_choice(field at, const char *const *names, int *index) {
    const char *text = cJSON_GetStringValue(at.json);
    char wanted[256] = "one of";
    for (*index = 0; names[*index]; ++*index) {
        if (text && strcmp(text, names[*index]) == 0) {
            return FSK_OK;
        }
        const size_t length = strlen(wanted);
        snprintf(wanted + length, sizeof wanted - length, "%s %s", *index ? "," : "",
                 names[*index]);
    }
    return field_expect(&at, false, wanted);
}
