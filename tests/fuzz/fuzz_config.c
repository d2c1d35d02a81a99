// Any text gives a message, or a config that the player can index and compute with unchecked.
#include "face/names.h"
#include "fuzz/fuzz.h"
#include "pack/config.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void check_path(const char *path) {
    require(!path || (path[0] && path[0] != '/' && strncmp(path, "../", 3) != 0 &&
                      !strstr(path, "/../") && !strchr(path, '\\')));
}

static void check_cue(const fsk_config *config, fsk_cue cue) {
    require(cue.trigger >= FSK_NONE && cue.mode <= FSK_TRIGGER_MODE_TOGGLE &&
            cue.trigger < FSK_FACE_TRIGGER_COUNT + config->app_trigger_count);
}

static void check_node(const fsk_config *config, const fsk_node_config *node) {
    require(node->dirname && node->frame_duration_us > 0 && node->frame_count <= FSK_MAX_FRAMES);
    require(node->ratio > 0 && isfinite(node->ratio * node->offset[0] * node->offset[1]));
    require(node->start_index >= 0 && node->start_index < FSK_LANDMARK_COUNT);
    require(node->end_index >= 0 && node->end_index < FSK_LANDMARK_COUNT);
    require(node->type != FSK_NODE_STICKER || node->anchor.landmark_count > 0 ||
            node->anchor.place != FSK_NONE);
    for (int i = 0; i < node->anchor.landmark_count; i++) {
        require(node->anchor.landmarks[i] < FSK_LANDMARK_COUNT);
    }
    check_cue(config, node->cue);
    for (int i = 0; i < node->model.reaction_count; i++) {
        check_cue(config, node->model.reactions[i].cue);
    }
}

static void check_order(const fsk_config *config) {
    bool updated[FSK_MAX_NODES] = {0};
    for (int i = 0; i < config->node_count; i++) {
        const int index = config->update_order[i];
        const fsk_node_config *node = &config->nodes[index];
        require(!updated[index] && (node->after == FSK_NONE || updated[node->after]));
        require(node->model.attach_node == FSK_NONE || updated[node->model.attach_node]);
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
        check_path(config.nodes[i].dirname);
        check_path(config.nodes[i].sound);
        check_path(config.nodes[i].model.file);
    }
    if (result == FSK_OK) {
        check_order(&config);
    }
    fsk_arena_release(&arena);
    return 0;
}
