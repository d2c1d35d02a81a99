// One property of one node, on one face or on all.
#pragma once

#include "player/face_table.h"

typedef struct fsk_target {
    int node;
    const fsk_property_field *field; ///< NULL stands for all of them, when clearing.
    fsk_face_choice faces;
} fsk_target;

static inline bool fsk_targets_are_equal(const fsk_target *a, const fsk_target *b) {
    return a->node == b->node && a->field == b->field && a->faces.only_one == b->faces.only_one &&
           a->faces.id == b->faces.id;
}

/// Whether clearing `whole` clears `part`.
static inline bool fsk_target_includes(const fsk_target *whole, const fsk_target *part) {
    return whole->node == part->node && (!whole->field || whole->field == part->field) &&
           (!whole->faces.only_one || (part->faces.only_one && whole->faces.id == part->faces.id));
}

/// Whether it is for a face that is not in view. A full table drops such an entry.
static inline bool fsk_target_is_absent(const fsk_target *target, const fsk_followed *in_view) {
    bool is_absent = target->faces.only_one;
    for (uint32_t i = 0; i < in_view->count; i++) {
        is_absent &= in_view->faces[i].id != target->faces.id;
    }
    return is_absent;
}

/// Whether it applies to a node on this face, or on none if that is NULL. Those for all faces apply
/// in a first round, and those for one face in a second.
static inline bool fsk_target_applies(const fsk_target *target, int node, const fsk_live_face *face,
                                      bool second_round) {
    return target->node == node && target->faces.only_one == second_round &&
           (!second_round || (face && face->id == target->faces.id));
}
