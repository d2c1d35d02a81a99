// A pack's config, checked and with its defaults filled in, whichever dialect it was written in.
#pragma once

#include <facesticker/passes.h>

enum {
    FSK_FORMAT_VERSION = 1,
    FSK_MAX_CONFIG_BYTES = 1 << 20,
    FSK_MAX_NODES = 64,
    FSK_MAX_FRAMES = 2048,
    FSK_MAX_APP_TRIGGERS = 16, ///< `tap` included.
    FSK_MAX_TRIGGER_NAME_BYTES = 63,
    FSK_MAX_TRIGGERS = 32,
    FSK_MAX_MARKERS = 32, ///< In a node.
    FSK_MAX_MARKER_SOUNDS = 64,
    FSK_NONE = -1, ///< For any index that is absent.
};

typedef struct fsk_lighting {
    float direction[3]; ///< A unit vector: x right, y up, z to the viewer.
    float color[3], ambient[3];
    const char *environment;     ///< Or NULL for the studio.
    bool has_light, has_ambient; ///< The config gives them, so they add to an environment.
    bool matches_camera;
    float shadow;
} fsk_lighting;

typedef struct fsk_config {
    const char *name;                     ///< Empty if absent.
    const char *icon;                     ///< Or NULL.
    const char *dirname_key, *number_key; ///< What the dialect calls those keys, for messages.
    struct fsk_node *nodes[FSK_MAX_NODES];
    int node_count;
    uint8_t update_order[FSK_MAX_NODES]; ///< Each node comes after the nodes that it depends on.

    const char *app_triggers[FSK_MAX_APP_TRIGGERS]; ///< "tap", then `appTriggers`.
    int app_trigger_count;
    float thresholds[FSK_MAX_TRIGGERS]; ///< By face trigger; zero if absent.

    // What its nodes use:
    uint32_t used_triggers, used_signals; ///< Bits by their numbers.
    const char *masks[FSK_MAX_MASKS];     ///< The names of the app's masks.
    int mask_count;
    int marker_sound_count;
    int particle_count; ///< That can be alive at once on one face.

    bool occluder;
    fsk_lighting lighting;
    const char *expressions; ///< A file of templates that override the built-in ones; or NULL.
} fsk_config;
