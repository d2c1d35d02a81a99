// The player's state, in two parts: what any thread may touch, and what the frame loop owns.
#pragma once

#include "core/thread.h"
#include "player/scene.h"

enum {
    FSK_MAX_PENDING_TRIGGERS = 32
};

typedef struct fsk_app_trigger {
    char trigger[FSK_MAX_TRIGGER_NAME_BYTES + 1];
    bool on_face;
    int64_t face_id;
} fsk_app_trigger;

/// What the app asked for since the last update.
typedef struct fsk_pending {
    bool switches_pack;
    fsk_scene *scene; ///< To switch to; NULL for none.
    bool blocking;
    fsk_emotion_override emotion_override;
    size_t app_trigger_count;
    fsk_app_trigger app_triggers[FSK_MAX_PENDING_TRIGGERS];
} fsk_pending;

/// Guarded by `lock`, which is never held across an allocation, a file or a decoder.
typedef struct fsk_inbox {
    fsk_mutex lock;
    fsk_face_tracker face_tracker;
    fsk_pending pending;
    const fsk_pack *latest_pack; ///< The one set last; its scene keeps it alive.
} fsk_inbox;

struct fsk_player {
    fsk_allocator allocator;
    size_t upload_bytes_per_update;
    fsk_worker *worker;
    fsk_inbox *inbox;

    fsk_scene *scene; ///< Playing, or NULL.
    fsk_scene *next;  ///< Takes over once its textures are uploaded; or NULL.
    bool has_time;
    int64_t time_us; ///< The caller's, at the last update.
    uint64_t now_us; ///< The sum of all steps forward.
    fsk_face_table faces;
    fsk_events events;
};

/// The number of an app trigger, or FSK_NONE. `pack` may be NULL.
int fsk_find_app_trigger(const fsk_pack *pack, const char *name);
