// Reads configs from text, and keeps what the reader said.
#pragma once

#include "nodes/model/settings.h"
#include "nodes/screen.h"
#include "nodes/sticker.h"
#include "pack/read_config.h"
#include "support/test.h"

typedef struct config_reading {
    fsk_result result;
    fsk_config config;
    int error_count, warning_count;
    char errors[8192], warnings[8192]; ///< One a line.
} config_reading;

/// `json` has ' for ", and is called "cat/config.json". The result lasts until the next call.
const config_reading *read_config_text(const char *json);

/// The same, but fails the test on any error or warning.
const fsk_config *read_clean_config(const char *json);

static inline const fsk_screen *screen_at(const fsk_config *config, int index) {
    assert_string_equal(config->nodes[index]->kind->name, "screen");
    return (const fsk_screen *)config->nodes[index];
}

/// A sticker with only what it needs, and room for more keys: STICKER(", 'ratio': 2").
#define STICKER(more) "{'dirname': 'ears', 'facePos': 43, 'startIndex': 1, 'endIndex': 31" more "}"
#define MODEL(more)                                                                                \
    "{'type': '3dAnim', 'dirname': 'pet', 'model': 'pet.glb', 'facePos': 43" more "}"
#define NODES(nodes) "{'nodes': [" nodes "]}"
