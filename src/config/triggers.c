#include "config/triggers.h"

#include "face/triggers.h"

#include <string.h>

_Static_assert(FSK_FACE_TRIGGER_COUNT + FSK_MAX_APP_TRIGGERS < FSK_MAX_TRIGGERS,
               "a list of all names ends with NULL, and fsk_trigger_bits has a bit for each");

const char *const fsk_trigger_mode_names[] = {"hold", "once", "toggle", NULL};

static void list_triggers(const fsk_config *config, const char *names[FSK_MAX_TRIGGERS]) {
    memset(names, 0, FSK_MAX_TRIGGERS * sizeof *names);
    memcpy(names, fsk_face_trigger_names, sizeof fsk_face_trigger_names);
    memcpy(names + FSK_FACE_TRIGGER_COUNT, config->app_triggers,
           config->app_trigger_count * sizeof *names);
}

const char *fsk_trigger_name(const fsk_config *config, int trigger) {
    return trigger < FSK_FACE_TRIGGER_COUNT
               ? fsk_face_trigger_names[trigger]
               : config->app_triggers[trigger - FSK_FACE_TRIGGER_COUNT];
}

bool fsk_read_trigger(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key;
    const char *names[FSK_MAX_TRIGGERS];
    list_triggers(reader->config, names);
    const int trigger = fsk_name_index(names, cJSON_GetStringValue(value));
    if (trigger == FSK_NONE) {
        // Any trigger is stored, to avoid a second message that the trigger is missing.
        *(int *)field = FSK_FACE_TRIGGER_FACE_FOUND;
        fsk_error valid = {0};
        fsk_error_append_names(&valid, names, SIZE_MAX);
        return fsk_reader_refuse(reader, value,
                                 "it must be %s; list the app's own triggers in appTriggers",
                                 valid.message);
    }
    *(int *)field = trigger;
    reader->config->used_triggers |= 1U << trigger;
    if (trigger < FSK_FACE_TRIGGER_COUNT) {
        reader->config->used_signals |= fsk_trigger_signals((fsk_face_trigger)trigger);
    }
    return true;
}

// Adds to the config's triggers itself, so that the next name is compared with this one.
static bool add_app_trigger(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                            void *field) {
    (void)field;
    const char *name = NULL;
    if (!fsk_read_text(reader, key, value, &name)) {
        return false;
    }
    if (name[0] == '\0' || strlen(name) > FSK_MAX_TRIGGER_NAME_BYTES) {
        return fsk_reader_refuse(reader, value, "a trigger's name must be 1 to %d bytes long",
                                 FSK_MAX_TRIGGER_NAME_BYTES);
    }
    fsk_config *config = reader->config;
    const char *names[FSK_MAX_TRIGGERS];
    list_triggers(config, names);
    const int known = fsk_name_index(names, name);
    if (known == FSK_NONE) {
        config->app_triggers[config->app_trigger_count++] = name;
    } else if (known < FSK_FACE_TRIGGER_COUNT || strcmp(names[known], name) != 0) {
        return fsk_reader_refuse(
            reader, value, "there is already a trigger %s; choose another name", names[known]);
    }
    return true;
}

bool fsk_read_app_triggers(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                           void *field) {
    const fsk_list_format list = {FSK_MAX_APP_TRIGGERS - 1, 0, add_app_trigger};
    return fsk_read_list(reader, key, value, list, field) == cJSON_GetArraySize(value);
}

bool fsk_read_thresholds(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    // Every trigger before `faceFound` watches a signal.
    fsk_key members[FSK_FACE_TRIGGER_FACE_FOUND + 1] = {0};
    for (size_t i = 0; i < FSK_FACE_TRIGGER_FACE_FOUND; i++) {
        members[i] = (fsk_key){fsk_face_trigger_names[i], fsk_read_float, i * sizeof(float),
                               .min = key->min, .max = key->max};
    }
    return fsk_read_object(reader, &(fsk_key){.members = members}, value, field);
}

bool fsk_trigger_rule_finish(fsk_reader *reader, fsk_trigger_rule *rule) {
    const int trigger = rule->trigger;
    const bool is_held = trigger == FSK_NONE || trigger == FSK_FACE_TRIGGER_MOUTH_OPEN ||
                         trigger == FSK_FACE_TRIGGER_SMILE ||
                         trigger == FSK_FACE_TRIGGER_BROW_RAISE;
    const bool is_momentary = trigger == FSK_FACE_TRIGGER_NOD ||
                              trigger == FSK_FACE_TRIGGER_SHAKE ||
                              trigger >= FSK_FACE_TRIGGER_COUNT;
    if (rule->mode == FSK_TRIGGER_MODE_ABSENT) {
        rule->mode = is_held ? FSK_TRIGGER_MODE_HOLD : FSK_TRIGGER_MODE_ONCE;
    } else if (trigger == FSK_NONE) {
        fsk_reader_warn(reader, "has a triggerMode, which does nothing without a trigger");
        rule->mode = FSK_TRIGGER_MODE_HOLD;
    } else if (is_momentary && rule->mode == FSK_TRIGGER_MODE_HOLD) {
        return fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                               "has the triggerMode hold, but %s is over in a moment; use once or "
                               "toggle",
                               fsk_trigger_name(reader->config, trigger));
    }
    return true;
}

bool fsk_trigger_rule_is_on(const fsk_trigger_rule *rule, fsk_trigger_bits triggers, bool was_on) {
    if (rule->mode == FSK_TRIGGER_MODE_TOGGLE) {
        return was_on != fsk_trigger_rule_began(rule, triggers);
    }
    // A trigger that began and ended between two updates still gets one frame.
    return (triggers.holding | triggers.began) >> rule->trigger & 1U;
}
