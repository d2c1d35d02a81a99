#include "gltf/fields.h"

#include "gltf/limits.h"

#include <float.h>
#include <math.h>
#include <string.h>

const cJSON *fsk_gltf_required(fsk_gltf *gltf, const cJSON *parent, const char *key) {
    const cJSON *field = fsk_json_member(parent, key);
    if (!field) {
        FSK_GLTF_REFUSE(gltf, parent, "has no \"%s\", which glTF 2.0 requires", key);
    }
    return field;
}

const cJSON *fsk_gltf_extension(const cJSON *parent, const char *name) {
    return fsk_json_member(fsk_json_member(parent, "extensions"), name);
}

const cJSON *fsk_gltf_array(fsk_gltf *gltf, const cJSON *parent, const char *key) {
    const cJSON *field = fsk_json_member(parent, key);
    if (field && !cJSON_IsArray(field)) {
        FSK_GLTF_REFUSE(gltf, field, "must be an array");
        return NULL;
    }
    return field;
}

fsk_gltf_items fsk_gltf_objects(fsk_gltf *gltf, const cJSON *parent, const char *key,
                                uint32_t limit) {
    const cJSON *array = fsk_gltf_array(gltf, parent, key);
    const uint32_t count = (uint32_t)cJSON_GetArraySize(array);
    fsk_gltf_items items = {.key = key};
    if (!array || !fsk_gltf_within(gltf, array, count, limit, "entries")) {
        return items;
    }
    items.at = FSK_GLTF_NEW(gltf, &gltf->scratch, const cJSON *, count);
    for (const cJSON *item = array->child; item && items.at; item = item->next) {
        if (!cJSON_IsObject(item)) {
            FSK_GLTF_REFUSE(gltf, item, "must be an object");
        }
        fsk_gltf_within(gltf, item, (uint32_t)cJSON_GetArraySize(item), FSK_GLTF_MAX_KEYS, "keys");
        items.at[items.count++] = item;
    }
    return items;
}

const char *fsk_gltf_text(fsk_gltf *gltf, const cJSON *parent, const char *key,
                          const char *fallback) {
    const cJSON *field = fsk_json_member(parent, key);
    if (field && !cJSON_IsString(field)) {
        FSK_GLTF_REFUSE(gltf, field, "must be a string");
        return fallback;
    }
    return field ? field->valuestring : fallback;
}

static bool is_number(fsk_gltf *gltf, const cJSON *value) {
    if (!cJSON_IsNumber(value) || !(fabs(value->valuedouble) <= FLT_MAX)) {
        FSK_GLTF_REFUSE(gltf, value, "must be a finite number");
        return false;
    }
    return true;
}

static bool is_integer(fsk_gltf *gltf, const cJSON *value) {
    if (!is_number(gltf, value)) {
        return false;
    }
    const double number = value->valuedouble;
    if (number < 0 || number > UINT32_MAX || number != floor(number)) {
        FSK_GLTF_REFUSE(gltf, value, "is %.12g, but must be a whole number from 0 to %u", number,
                        UINT32_MAX);
        return false;
    }
    return true;
}

uint32_t fsk_gltf_integer(fsk_gltf *gltf, const cJSON *parent, const char *key, uint32_t fallback) {
    const cJSON *field = fsk_json_member(parent, key);
    return field && is_integer(gltf, field) ? (uint32_t)field->valuedouble : fallback;
}

float fsk_gltf_number(fsk_gltf *gltf, const cJSON *parent, const char *key, float fallback) {
    const cJSON *field = fsk_json_member(parent, key);
    return field && is_number(gltf, field) ? (float)field->valuedouble : fallback;
}

bool fsk_gltf_numbers(fsk_gltf *gltf, const cJSON *parent, const char *key, float *numbers,
                      uint32_t count) {
    const cJSON *array = fsk_gltf_array(gltf, parent, key);
    if (!array) {
        return false;
    }
    const uint32_t found = (uint32_t)cJSON_GetArraySize(array);
    if (found != count) {
        FSK_GLTF_REFUSE(gltf, array, "has %u numbers, but needs %u", found, count);
        return false;
    }
    for (const cJSON *item = array->child; item && is_number(gltf, item); item = item->next) {
        *numbers++ = (float)item->valuedouble;
    }
    return !fsk_gltf_failed(gltf);
}

uint32_t fsk_gltf_choice(fsk_gltf *gltf, const cJSON *parent, const char *key,
                         const char *const *names) {
    const char *text = fsk_gltf_text(gltf, parent, key, names[0]);
    for (uint32_t i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
    }
    if (!fsk_gltf_failed(gltf)) {
        FSK_GLTF_REFUSE(gltf, fsk_json_member(parent, key), "is \"%.40s\", but must be one of",
                        text);
        for (uint32_t i = 0; names[i]; i++) {
            fsk_error_append(gltf->error, "%s %s", i ? "," : "", names[i]);
        }
    }
    return 0;
}

int32_t fsk_gltf_index(fsk_gltf *gltf, const cJSON *value, const fsk_gltf_items *items) {
    if (!value || fsk_gltf_failed(gltf) || !is_integer(gltf, value)) {
        return FSK_GLTF_NONE;
    }
    if (value->valuedouble >= items->count) {
        FSK_GLTF_REFUSE(gltf, value, "is %.0f, but there are only %u %s, counted from 0",
                        value->valuedouble, items->count, items->key);
        return FSK_GLTF_NONE;
    }
    return (int32_t)value->valuedouble;
}

int32_t fsk_gltf_reference(fsk_gltf *gltf, const cJSON *parent, const char *key,
                           fsk_gltf_list list) {
    return fsk_gltf_index(gltf, fsk_json_member(parent, key), &gltf->lists[list]);
}

const cJSON *fsk_gltf_referred(fsk_gltf *gltf, const cJSON *parent, const char *key,
                               fsk_gltf_list list) {
    const int32_t index = fsk_gltf_reference(gltf, parent, key, list);
    return index == FSK_GLTF_NONE ? NULL : gltf->lists[list].at[index];
}
