// The app's pictures for one pack, and what each replaces. A set holds a reference to each.
#pragma once

#include "frames/app_picture.h"
#include "player/target.h"

enum {
    FSK_MAX_APP_PICTURES = 32
};

/// All zero is empty.
typedef struct fsk_picture_set {
    uint64_t nodes; ///< A bit for each node that has had any.
    int count;
    struct fsk_placed_picture {
        fsk_target target;
        fsk_app_picture *picture;
    } items[FSK_MAX_APP_PICTURES];
} fsk_picture_set;

/// These two free nothing, so that a lock may be held: what they remove goes into `removed`, an
/// empty set. The first takes the caller's reference, and returns false if the set is full.
bool fsk_picture_set_put(fsk_picture_set *set, const fsk_target *target, fsk_app_picture *picture,
                         const fsk_followed *in_view, fsk_picture_set *removed);
void fsk_picture_set_remove(fsk_picture_set *set, const fsk_target *target,
                            fsk_picture_set *removed);

/// `to` is empty.
void fsk_picture_set_copy(const fsk_picture_set *from, fsk_picture_set *to);
void fsk_picture_set_empty(fsk_picture_set *set);

/// Makes rows come due, and takes their size from `upload_bytes`. Returns whether all are due.
bool fsk_picture_set_upload(const fsk_picture_set *set, size_t *upload_bytes, bool blocking);

/// Changes a copy of a node's settings. `face` may be NULL.
void fsk_picture_set_apply(const fsk_picture_set *set, const fsk_live_face *face,
                           fsk_node *settings);
