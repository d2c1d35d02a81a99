#include "nodes/drivers.h"

#include <facesticker/expression.h>

#include <cglm/util.h>

#include <string.h>
#include <strings.h>

enum {
    FIRST_SHAPE = FSK_SIGNAL_COUNT,
    FIRST_ANGLE = FIRST_SHAPE + FSK_SHAPE_COUNT,
    INPUT_COUNT = FIRST_ANGLE + 3,
};

static bool read_value(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key;
    fsk_driven_value *read = field;
    const fsk_key any_number = {.min = -1e6, .max = 1e6};
    if (cJSON_IsArray(value)) {
        read->type = FSK_PROPERTY_VECTOR;
        return fsk_read_vector(reader, &any_number, value, read->numbers);
    }
    const bool is_color = cJSON_IsString(value) && strchr(value->valuestring, '#');
    read->type = is_color ? FSK_PROPERTY_COLOR : FSK_PROPERTY_NUMBER;
    return (is_color ? fsk_read_color : fsk_read_float)(reader, &any_number, value, read->numbers);
}

static bool read_keyframes(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                           void *field) {
    fsk_driver *driver = field;
    const int count = cJSON_IsArray(value) ? cJSON_GetArraySize(value) : 0;
    if (count == 0) {
        return fsk_reader_refuse(reader, value,
                                 "it must be a list such as [{\"at\": 0, \"value\": 1}]");
    }
    const fsk_list_format list = {FSK_MAX_KEYFRAMES, sizeof(fsk_keyframe), fsk_read_object};
    driver->keyframes =
        fsk_reader_allocate(reader, FSK_MIN(count, FSK_MAX_KEYFRAMES), sizeof(fsk_keyframe));
    driver->keyframe_count =
        driver->keyframes ? fsk_read_list(reader, key, value, list, driver->keyframes) : 0;
    for (int i = 1; i < driver->keyframe_count; i++) {
        if (driver->keyframes[i].at_us < driver->keyframes[i - 1].at_us) {
            return fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                                   "has key %d before key %d in time; sort them by \"at\"", i,
                                   i - 1);
        }
    }
    return driver->keyframe_count == count;
}

static bool read_input(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key;
    fsk_driver *driver = field;
    const char *names[INPUT_COUNT + 1] = {[FIRST_ANGLE] = "yaw", "pitch", "roll"};
    for (int i = 0; i < FIRST_ANGLE; i++) {
        names[i] = i < FIRST_SHAPE ? fsk_signal_name((fsk_signal)i)
                                   : fsk_shape_name((fsk_blend_shape)(i - FIRST_SHAPE));
    }
    driver->input = fsk_name_index(names, cJSON_GetStringValue(value));
    if (driver->input == FSK_NONE) {
        fsk_error signals = {0};
        fsk_error_append_names(&signals, names, FIRST_SHAPE);
        return fsk_reader_refuse(
            reader, value,
            "it must be yaw, pitch, roll, a blend shape such as jawOpen, or a signal: %s",
            signals.message);
    }
    const bool is_angle = driver->input >= FIRST_ANGLE;
    driver->input_range[0] = is_angle ? -45 : 0;
    driver->input_range[1] = is_angle ? 45 : 1;
    reader->config->used_signals |= driver->input < FIRST_SHAPE ? 1U << driver->input : 0;
    return true;
}

// clang-format off
static const fsk_key keyframe_keys[] = {
    {"at",    fsk_read_milliseconds, offsetof(fsk_keyframe, at_us), .max = 3600000, .required = true},
    {"value", read_value,            offsetof(fsk_keyframe, value), .required = true},
    {"ease",  fsk_read_easing,       .offset = offsetof(fsk_keyframe, easing)},
    {0},
};

const fsk_key fsk_animate_keys[] = {
    {"keys", read_keyframes, .members = keyframe_keys, .required = true},
    {"loop", fsk_read_flag,  .offset = offsetof(fsk_driver, loops)},
    {0},
};

const fsk_key fsk_follow_keys[] = {
    {"signal", read_input,     .required = true},
    {"from",   read_value,     offsetof(fsk_driver, ends[0]), .required = true},
    {"to",     read_value,     offsetof(fsk_driver, ends[1]), .required = true},
    {"min",    fsk_read_float, offsetof(fsk_driver, input_range[0]), -180, .max = 180},
    {"max",    fsk_read_float, offsetof(fsk_driver, input_range[1]), -180, .max = 180},
    {0},
};
// clang-format on

static bool read_driver(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                        fsk_driver **list) {
    for (; *list; list = &(*list)->next) {
        if (strcasecmp((*list)->key, value->string) == 0) {
            return fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                                   "is already animated or followed; keep one of the two");
        }
    }
    fsk_driver *driver = fsk_reader_allocate(reader, 1, sizeof *driver);
    if (!driver || !fsk_read_object(reader, key, value, driver)) {
        return false;
    }
    if (!driver->keyframes && driver->input_range[0] >= driver->input_range[1]) {
        return fsk_reader_fail(reader, FSK_ERROR_FORMAT, "needs a min that is below its max");
    }
    driver->key = fsk_reader_join(reader, value->string, "", "");
    *list = driver->key ? driver : NULL;
    return driver->key;
}

bool fsk_read_drivers(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    if (!cJSON_IsObject(value) || cJSON_GetArraySize(value) > FSK_MAX_DRIVERS) {
        return fsk_reader_refuse(reader, value, "it must be an object with up to %d properties",
                                 FSK_MAX_DRIVERS);
    }
    bool valid = true;
    for (const cJSON *member = value->child; member; member = member->next) {
        const size_t mark = fsk_reader_enter(reader, ".%.40s", member->string);
        valid &= read_driver(reader, key, member, field);
        fsk_reader_leave(reader, mark);
    }
    return valid;
}

// Returns what is wrong, in words, or NULL. Zero may stand for a least value that is above it.
static const char *value_problem(const fsk_driven_value *value, const fsk_property_field *field,
                                 fsk_error *words) {
    static const char *const kinds[] = {[FSK_PROPERTY_NUMBER] = "numbers",
                                        [FSK_PROPERTY_COLOR] = "colours such as \"#ff8000\"",
                                        [FSK_PROPERTY_VECTOR] = "lists of three numbers"};
    const fsk_property_type type =
        field->type == FSK_PROPERTY_FLAG ? FSK_PROPERTY_NUMBER : field->type;
    if (value->type != type) {
        return kinds[type];
    }
    for (size_t i = 0; i < fsk_property_value_count(type); i++) {
        if (value->numbers[i] < fminf(field->min, 0) || value->numbers[i] > field->max) {
            fsk_error_append(words, "from %g to %g", fminf(field->min, 0), field->max);
            return words->message;
        }
    }
    return NULL;
}

static void bind(fsk_driver *driver, const fsk_property_field *fields, int field_count,
                 const char *label, fsk_problems *problems) {
    const char *parent = driver->keyframes ? "animate" : "follow";
    fsk_error words = {0};
    int listed = 0;
    for (const fsk_property_field *field = fields; field < fields + field_count; field++) {
        if (field->type != FSK_PROPERTY_PICTURE) {
            const bool is_better = !driver->field || strcmp(field->key, driver->key) == 0;
            driver->field =
                is_better && strcasecmp(field->key, driver->key) == 0 ? field : driver->field;
            fsk_error_append_name(&words, field->key, &listed);
        }
    }
    if (!driver->field) {
        fsk_problems_error(problems, FSK_ERROR_FORMAT,
                           "%s.%s has \"%s\", but the properties of this node are %s", label,
                           parent, driver->key, words.message);
        return;
    }
    words = (fsk_error){0};
    const char *problem = NULL;
    for (int i = 0; i < (driver->keyframes ? driver->keyframe_count : 2) && !problem; i++) {
        problem = value_problem(driver->keyframes ? &driver->keyframes[i].value : &driver->ends[i],
                                driver->field, &words);
    }
    if (problem) {
        fsk_problems_error(problems, FSK_ERROR_FORMAT, "%s.%s.%s: its values must be %s", label,
                           parent, driver->key, problem);
    }
}

void fsk_drivers_bind(fsk_driver *first, const fsk_property_field *fields, int field_count,
                      const char *label, fsk_problems *problems) {
    for (fsk_driver *driver = first; driver; driver = driver->next) {
        bind(driver, fields, field_count, label, problems);
    }
}

int64_t fsk_drivers_end_us(const fsk_driver *first) {
    int64_t end_us = 0;
    for (const fsk_driver *driver = first; driver; driver = driver->next) {
        if (driver->keyframes && !driver->loops) {
            end_us = FSK_MAX(end_us, driver->keyframes[driver->keyframe_count - 1].at_us);
        }
    }
    return end_us;
}

// Both give the two values that the property lies between, and return how far it is to the second.

static float between_keyframes(const fsk_driver *driver, uint64_t age_us,
                               const fsk_driven_value *ends[2]) {
    const fsk_keyframe *next = driver->keyframes;
    const fsk_keyframe *last = next + driver->keyframe_count - 1;
    const uint64_t length_us = (uint64_t)last->at_us;
    const int64_t time_us =
        (int64_t)(driver->loops && length_us > 0 ? age_us % length_us : FSK_MIN(age_us, length_us));
    while (next < last && next->at_us <= time_us) {
        next++;
    }
    ends[0] = ends[1] = &next->value;
    if (next == driver->keyframes || next->at_us <= time_us) {
        return 0;
    }
    ends[0] = &next[-1].value;
    return fsk_ease(&next->easing,
                    (float)(time_us - next[-1].at_us) / (float)(next->at_us - next[-1].at_us));
}

static float read_face(int input, const fsk_tracked_face *face) {
    if (input >= FIRST_ANGLE) {
        return glm_deg(
            (float[]){face->state.yaw, face->state.pitch, face->state.roll}[input - FIRST_ANGLE]);
    }
    if (input < FIRST_SHAPE || face->has_shapes) {
        return input < FIRST_SHAPE ? face->state.signals[input] : face->shapes[input - FIRST_SHAPE];
    }
    float shapes[FSK_SHAPE_COUNT];
    fsk_shapes_from_signals(face->state.signals, shapes);
    return shapes[input - FIRST_SHAPE];
}

static float between_ends(const fsk_driver *driver, const fsk_tracked_face *face,
                          const fsk_driven_value *ends[2]) {
    ends[0] = &driver->ends[0];
    ends[1] = &driver->ends[1];
    const float *range = driver->input_range;
    return glm_clamp_zo(((face ? read_face(driver->input, face) : 0) - range[0]) /
                        (range[1] - range[0]));
}

void fsk_drivers_apply(const fsk_driver *first, uint64_t age_us, const fsk_tracked_face *face,
                       void *settings) {
    for (const fsk_driver *driver = first; driver; driver = driver->next) {
        const fsk_driven_value *ends[2];
        const float share = driver->keyframes ? between_keyframes(driver, age_us, ends)
                                              : between_ends(driver, face, ends);
        const fsk_property_field *field = driver->field;
        float *values = (float *)(void *)((char *)settings + field->offset);
        for (size_t i = 0; i < fsk_property_value_count(field->type); i++) {
            values[i] = glm_clamp(glm_lerp(ends[0]->numbers[i], ends[1]->numbers[i], share),
                                  field->min, field->max);
        }
    }
}
