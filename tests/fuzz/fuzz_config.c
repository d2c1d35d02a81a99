// Any text gives a message, or a config that the player can index and compute with unchecked.
#include "face/names.h"
#include "fuzz/fuzz.h"
#include "nodes/model/settings.h"
#include "nodes/sticker.h"
#include "pack/read_config.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void check_path(const char *path) {
    require(!path || (path[0] && path[0] != '/' && strncmp(path, "../", 3) != 0 &&
                      !strstr(path, "/../") && !strchr(path, '\\')));
}

static void check_rule(const fsk_config *config, fsk_trigger_rule rule) {
    require(rule.trigger >= FSK_NONE && rule.mode < FSK_TRIGGER_MODE_ABSENT &&
            rule.trigger < FSK_FACE_TRIGGER_COUNT + config->app_trigger_count);
}

static void check_anchor(const fsk_anchor *anchor) {
    for (int i = 0; i < anchor->landmark_count; i++) {
        require(anchor->landmarks[i] < FSK_LANDMARK_COUNT);
    }
}

static void check_sticker(const fsk_sticker *sticker) {
    const fsk_quad *quad = &sticker->quad;
    require(quad->ratio > 0 && isfinite(quad->ratio * quad->offset[0] * quad->offset[1]));
    require(sticker->start_index >= 0 && sticker->start_index < FSK_LANDMARK_COUNT);
    require(sticker->end_index >= 0 && sticker->end_index < FSK_LANDMARK_COUNT);
    require(sticker->anchor.landmark_count > 0 || sticker->anchor.place != FSK_NONE);
    check_anchor(&sticker->anchor);
}

static void check_node(const fsk_config *config, const fsk_node *node) {
    require(node->is_loadable && node->frame_duration_us > 0 &&
            node->frame_count <= FSK_MAX_FRAMES);
    check_rule(config, node->rule);
    if (node->kind == &fsk_sticker_kind) {
        check_sticker((const fsk_sticker *)node);
    }
    if (node->kind->traits & FSK_HAS_JOINTS) {
        const fsk_model_node *model = (const fsk_model_node *)node;
        check_anchor(&model->anchor);
        for (int i = 0; i < model->reaction_count; i++) {
            check_rule(config, model->reactions[i].rule);
        }
    }
}

static void check_order(const fsk_config *config) {
    bool updated[FSK_MAX_NODES] = {0};
    for (int i = 0; i < config->node_count; i++) {
        const int index = config->update_order[i];
        const fsk_node *node = config->nodes[index];
        require(!updated[index] && (node->after.index == FSK_NONE || updated[node->after.index]));
        require(node->parent.index == FSK_NONE || updated[node->parent.index]);
        updated[index] = true;
        check_node(config, node);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fsk_alloc(NULL, size);
    memcpy(text, data, size);
    fsk_arena arena = {0};
    fsk_problems problems = {0};
    fsk_config config;
    const fsk_result result = fsk_config_read(text, size, "json", &arena, &problems, &config);
    fsk_free(NULL, text);
    require(result == problems.first_error.code);
    check_path(config.icon);
    for (int i = 0; i < config.node_count; i++) {
        check_path(config.nodes[i]->dirname);
        check_path(config.nodes[i]->sound);
        if (config.nodes[i]->kind->traits & FSK_HAS_JOINTS) {
            check_path(((const fsk_model_node *)config.nodes[i])->file);
        }
    }
    if (result == FSK_OK) {
        check_order(&config);
    }
    fsk_arena_release(&arena);
    return 0;
}
