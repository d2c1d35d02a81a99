// Triggers: their names, modes and thresholds. A trigger's number is an fsk_face_trigger or,
// counting on from those, one of the pack's app triggers.
#pragma once

#include "config/reader.h"

/// `triggerMode`
typedef enum fsk_trigger_mode {
    FSK_TRIGGER_MODE_HOLD,
    FSK_TRIGGER_MODE_ONCE,
    FSK_TRIGGER_MODE_TOGGLE,
    FSK_TRIGGER_MODE_ABSENT, ///< Only until fsk_trigger_rule_finish.
} fsk_trigger_mode;

extern const char *const fsk_trigger_mode_names[];

/// When a node or a reaction plays.
typedef struct fsk_trigger_rule {
    int trigger; ///< Or FSK_NONE.
    fsk_trigger_mode mode;
} fsk_trigger_rule;

/// What the triggers do in one update, as one bit for each trigger's number.
typedef struct fsk_trigger_bits {
    uint32_t began, holding;
} fsk_trigger_bits;

const char *fsk_trigger_name(const fsk_config *config, int trigger);

fsk_read fsk_read_trigger;      ///< int
fsk_read fsk_read_app_triggers; ///< Adds them to the reader's config.
fsk_read fsk_read_thresholds;   ///< float[FSK_MAX_TRIGGERS]

/// Chooses the mode if it is absent, and checks that it suits the trigger.
bool fsk_trigger_rule_finish(fsk_reader *reader, fsk_trigger_rule *rule);

static inline bool fsk_trigger_rule_began(const fsk_trigger_rule *rule, fsk_trigger_bits triggers) {
    return triggers.began >> rule->trigger & 1U;
}

/// Whether a rule of the mode "hold" or "toggle" is on after these triggers.
bool fsk_trigger_rule_is_on(const fsk_trigger_rule *rule, fsk_trigger_bits triggers, bool was_on);
