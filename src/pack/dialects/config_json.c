// The top-level keys of config.json. A test compares the key tables with docs/pack.schema.json.
#include "pack/dialects/dialects.h"

#include "nodes/kinds.h"

#include <string.h>

static bool read_nodes(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    return fsk_read_node_list(reader, key, value, fsk_read_any_node, field);
}

static bool read_lighting(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_lighting *lighting = &((fsk_config *)field)->lighting;
    const bool valid = fsk_read_object(reader, key, value, field);
    const bool has_direction = fsk_value_member(value, "direction");
    lighting->has_light = has_direction || fsk_value_member(value, "color");
    lighting->has_ambient = fsk_value_member(value, "ambient");
    if (lighting->matches_camera && !has_direction) {
        // The camera's picture says which side the light is on.
        memcpy(lighting->direction, (float[]){0, 0.6f, 0.8f}, sizeof lighting->direction);
    }
    if (lighting->matches_camera && !fsk_value_member(value, "shadow")) {
        lighting->shadow = 0.6f;
    }
    return valid;
}

// clang-format off
#define FIELD(field) FSK_FIELD(fsk_config, field)
static const fsk_key lighting_keys[] = {
    {"direction",   fsk_read_direction, FIELD(lighting.direction), FSK_OFFSET_RANGE},
    {"color",       fsk_read_vector,    FIELD(lighting.color), .max = 4},
    {"ambient",     fsk_read_vector,    FIELD(lighting.ambient), .max = 4},
    {"environment", fsk_read_path,      FIELD(lighting.environment)},
    {"matchCamera", fsk_read_flag,      FIELD(lighting.matches_camera)},
    {"shadow",      fsk_read_float,     FIELD(lighting.shadow), .max = 1},
    {0},
};

const fsk_key fsk_config_keys[] = {
    {"$schema",       .read = NULL},
    {"formatVersion", .read = NULL}, // Checked before the dialect is chosen.
    {"name",          fsk_read_text,       FIELD(name)},
    {"icon",          fsk_read_path,       FIELD(icon)},
    {"appTriggers",   .read = fsk_read_app_triggers},
    {"thresholds",    fsk_read_thresholds, FIELD(thresholds), 0.01, 1},
    {"occluder",      fsk_read_flag,       FIELD(occluder)},
    {"lighting",      read_lighting,       .members = lighting_keys},
    {"expressions",   fsk_read_path,       FIELD(expressions)},
    {"nodes",         read_nodes,          .required = true},
    {0},
};
// clang-format on
