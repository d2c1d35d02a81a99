// The player's state, in two parts: what any thread may touch, and what the frame loop owns.
#pragma once

#include "core/thread.h"
#include "player/slot.h"

enum {
    FSK_MAX_PENDING_TRIGGERS = 32
};

typedef struct fsk_app_trigger {
    char trigger[FSK_MAX_TRIGGER_NAME_BYTES + 1];
    int slot; ///< Or FSK_ALL_SLOTS.
    fsk_face_choice faces;
} fsk_app_trigger;

typedef struct fsk_slot_request {
    bool switches_pack;
    fsk_scene
        *latest; ///< Of the pack that was set last, or NULL. Until it switches, it is owned here.
    fsk_face_choice faces;
    bool paused;
    bool was_paused; ///< At some time since the update before.
} fsk_slot_request;

/// What the app has asked for.
typedef struct fsk_pending {
    bool blocking, has_seed;
    uint64_t seed;
    fsk_emotion_override emotion_override;
    int slot_count; ///< Later slots have never had a pack.
    fsk_slot_request slots[FSK_SLOT_COUNT];
    size_t app_trigger_count;
    fsk_app_trigger app_triggers[FSK_MAX_PENDING_TRIGGERS];
} fsk_pending;

/// Guarded by `lock`, which is never held across an allocation, a file or a decoder.
typedef struct fsk_inbox {
    fsk_mutex lock;
    fsk_face_tracker face_tracker;
    fsk_pending pending;
    fsk_surface_store *surfaces; ///< NULL until something uses a surface.
    bool measures_surfaces, app_reads_surfaces;
} fsk_inbox;

struct fsk_player {
    fsk_allocator allocator;
    size_t upload_bytes_per_update;
    fsk_worker *worker;
    fsk_inbox *inbox;

    bool has_time;
    int64_t time_us;            ///< The caller's, at the last update.
    uint64_t last_known_serial; ///< Of the newest face at the last update.
    fsk_slots shown;
    fsk_events events;
};

/// With `takes_all`, FSK_ALL_SLOTS is valid too.
fsk_result fsk_check_slot(int32_t slot, bool takes_all, fsk_error *error);

static inline fsk_face_choice fsk_choose_face(const int64_t *face_id) {
    return (fsk_face_choice){face_id != NULL, face_id ? *face_id : 0};
}

static inline bool fsk_slots_include(int32_t chosen, int number) {
    return chosen == FSK_ALL_SLOTS || chosen == number;
}
