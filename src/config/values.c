// The kinds of value that a key can have.
#include "config/reader.h"

#include "core/json.h"
#include "core/text.h"

#include <cglm/vec3.h>

#include <math.h>
#include <string.h>

enum {
    MAX_TEXT_BYTES = 1024
};

bool fsk_value_to_number(const cJSON *value, double *number) {
    // Unlike strtod, this reads "0.5" the same in every locale. A list or an object is no number,
    // and its tree could be large.
    cJSON *unquoted = NULL;
    if (cJSON_IsString(value) && !strpbrk(value->valuestring, "[{")) {
        fsk_json_parse(value->valuestring, strlen(value->valuestring), "", &unquoted, NULL);
    }
    const cJSON *plain = unquoted ? unquoted : value;
    const bool is_number = cJSON_IsNumber(plain) || cJSON_IsBool(plain);
    *number = cJSON_IsNumber(plain) ? plain->valuedouble : cJSON_IsTrue(plain);
    cJSON_Delete(unquoted);
    return is_number;
}

static bool read_number(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                        double *number) {
    if (fsk_value_to_number(value, number) && *number >= key->min && *number <= key->max) {
        return true;
    }
    return fsk_reader_refuse(reader, value, "it must be a number from %.10g to %.10g", key->min,
                             key->max);
}

bool fsk_read_float(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    double number = 0;
    if (!read_number(reader, key, value, &number)) {
        return false;
    }
    *(float *)field = (float)number;
    return true;
}

bool fsk_read_integer(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    double number = 0;
    if (!read_number(reader, key, value, &number)) {
        return false;
    }
    if (number != floor(number)) {
        return fsk_reader_refuse(reader, value, "it must be a whole number");
    }
    *(int *)field = (int)number;
    return true;
}

bool fsk_read_milliseconds(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                           void *field) {
    double number = 0;
    if (!fsk_value_to_number(value, &number) || number < key->min || number > key->max) {
        return fsk_reader_refuse(reader, value, "it must be from %.0f to %.0f milliseconds",
                                 key->min, key->max);
    }
    *(int64_t *)field = llround(number * 1000);
    return true;
}

bool fsk_read_vector(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    if (!cJSON_IsArray(value) || cJSON_GetArraySize(value) != 3) {
        return fsk_reader_refuse(reader, value, "it must be a list of three numbers");
    }
    return fsk_read_list(reader, key, value, (fsk_list_format){3, sizeof(float), fsk_read_float},
                         field) == 3;
}

bool fsk_read_direction(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    vec3 direction = {0};
    if (!fsk_read_vector(reader, key, value, direction)) {
        return false;
    }
    if (glm_vec3_norm(direction) < 1e-6f) {
        return fsk_reader_refuse(reader, value, "a direction cannot be all zeros");
    }
    glm_vec3_normalize_to(direction, field);
    return true;
}

bool fsk_read_flag(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key;
    double number = 0;
    if (!fsk_value_to_number(value, &number) || (number != 0 && number != 1)) {
        return fsk_reader_refuse(reader, value, "it must be true or false, or 1 or 0");
    }
    *(bool *)field = number == 1;
    return true;
}

bool fsk_read_level(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    bool flag = false;
    const bool valid = fsk_read_flag(reader, key, value, &flag);
    *(float *)field = (float)flag;
    return valid;
}

bool fsk_read_color(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key;
    return (cJSON_IsString(value) && fsk_text_to_color(value->valuestring, field)) ||
           fsk_reader_refuse(reader, value, "it must be a colour in quotes, such as \"#ff8000\"");
}

// A number is taken as it is written, since a pack or a folder may well be called 2024.
static char *copy_text(fsk_reader *reader, const cJSON *value) {
    char digits[32];
    const char *text = cJSON_GetStringValue(value);
    if (cJSON_IsNumber(value) && isfinite(value->valuedouble) &&
        fsk_json_print(value, digits, sizeof digits)) {
        text = digits;
    }
    if (!text) {
        fsk_reader_refuse(reader, value, "it must be text, in double quotes");
        return NULL;
    }
    if (strlen(text) > MAX_TEXT_BYTES) {
        fsk_reader_fail(reader, FSK_ERROR_LIMIT, "is %zu bytes long, but the limit is %d",
                        strlen(text), MAX_TEXT_BYTES);
        return NULL;
    }
    return fsk_reader_join(reader, text, "", "");
}

bool fsk_read_text(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key;
    const char *text = copy_text(reader, value);
    if (text) {
        *(const char **)field = text;
    }
    return text != NULL;
}

// Rewrites ".\art\\cat\" as "art/cat". Returns false for a path that could leave its folder.
static bool normalize_path(char *path) {
    if (strspn(path, "/\\") > 0 || (path[0] && path[1] == ':')) {
        return false;
    }
    char *end = path;
    for (const char *name = path; *name; name += strspn(name, "/\\")) {
        const size_t size = strcspn(name, "/\\");
        if (size == 2 && strncmp(name, "..", 2) == 0) {
            return false;
        }
        if (size != 1 || name[0] != '.') {
            if (end > path) {
                *end++ = '/';
            }
            memmove(end, name, size);
            end += size;
        }
        name += size;
    }
    *end = '\0';
    return end > path;
}

bool fsk_read_path(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key;
    char *path = copy_text(reader, value);
    if (!path) {
        return false;
    }
    if (!normalize_path(path)) {
        return fsk_reader_refuse(reader, value,
                                 "it must name something inside the pack, by a relative path "
                                 "without \"..\"");
    }
    *(const char **)field = path;
    return true;
}

_Static_assert(sizeof(fsk_result) == sizeof(int), "choices are stored in enums as ints");

bool fsk_read_choice(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    const int index = fsk_name_index(key->choices, cJSON_GetStringValue(value));
    if (index == FSK_NONE) {
        fsk_error names = {0};
        fsk_error_append_names(&names, key->choices, SIZE_MAX);
        return fsk_reader_refuse(reader, value, "it must be %s", names.message);
    }
    memcpy(field, &index, sizeof index);
    return true;
}

bool fsk_read_json(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)reader;
    (void)key;
    *(const cJSON **)field = value;
    return true;
}
