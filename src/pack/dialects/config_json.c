// The top-level keys of config.json. A test compares the key tables with docs/pack.schema.json.
#include "pack/dialects/dialects.h"

#include "nodes/kinds.h"

static bool read_nodes(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    return fsk_read_node_list(reader, key, value, fsk_read_any_node, field);
}

// clang-format off
#define FIELD(field) FSK_FIELD(fsk_config, field)
static const fsk_key lighting_keys[] = {
    {"direction", fsk_read_direction, FIELD(lighting.direction), FSK_OFFSET_RANGE},
    {"color",     fsk_read_vector,    FIELD(lighting.color), .max = 4},
    {"ambient",   fsk_read_vector,    FIELD(lighting.ambient), .max = 4},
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
    {"lighting",      fsk_read_object,     .members = lighting_keys},
    {"expressions",   fsk_read_path,       FIELD(expressions)},
    {"nodes",         read_nodes,          .required = true},
    {0},
};
// clang-format on
