#include "player/picture_set.h"

#include <string.h>

static void move_out(fsk_picture_set *set, int index, fsk_picture_set *removed) {
    removed->items[removed->count++] = set->items[index];
    set->items[index] = set->items[--set->count];
}

bool fsk_picture_set_put(fsk_picture_set *set, const fsk_target *target, fsk_app_picture *picture,
                         const fsk_followed *in_view, fsk_picture_set *removed) {
    for (int i = 0; i < set->count; i++) {
        if (fsk_targets_are_equal(&set->items[i].target, target)) {
            move_out(set, i, removed);
        }
    }
    for (int i = 0; i < set->count && set->count == FSK_MAX_APP_PICTURES; i++) {
        if (fsk_target_is_absent(&set->items[i].target, in_view)) {
            move_out(set, i, removed);
        }
    }
    fsk_picture_set *to = set->count < FSK_MAX_APP_PICTURES ? set : removed;
    to->items[to->count++] = (struct fsk_placed_picture){*target, picture};
    to->nodes |= UINT64_C(1) << target->node;
    return to == set;
}

void fsk_picture_set_remove(fsk_picture_set *set, const fsk_target *target,
                            fsk_picture_set *removed) {
    for (int i = set->count - 1; i >= 0; i--) {
        if (fsk_target_includes(target, &set->items[i].target)) {
            move_out(set, i, removed);
        }
    }
}

void fsk_picture_set_copy(const fsk_picture_set *from, fsk_picture_set *to) {
    *to = *from;
    for (int i = 0; i < to->count; i++) {
        atomic_fetch_add(&to->items[i].picture->references, 1);
    }
}

void fsk_picture_set_empty(fsk_picture_set *set) {
    while (set->count > 0) {
        fsk_app_picture_release(set->items[--set->count].picture);
    }
}

bool fsk_picture_set_upload(const fsk_picture_set *set, size_t *upload_bytes, bool blocking) {
    bool is_ready = true;
    for (int i = 0; i < set->count; i++) {
        fsk_stream *stream = set->items[i].picture->stream;
        *upload_bytes = fsk_stream_update(stream, NULL, 0, *upload_bytes, blocking);
        is_ready &= fsk_stream_is_ready(stream);
    }
    return is_ready;
}

void fsk_picture_set_apply(const fsk_picture_set *set, const fsk_live_face *face,
                           fsk_node *settings) {
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < set->count; i++) {
            const fsk_target *target = &set->items[i].target;
            if (fsk_target_applies(target, settings->index, face, round)) {
                memcpy((char *)settings + target->field->offset, &i, sizeof i);
            }
        }
    }
}
