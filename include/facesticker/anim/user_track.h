/// User tracks: values of your own over a clip's time, such as a light's colour or whether a hand
/// holds something. A track never changes, so any number of threads may share it.
#ifndef FSK_ANIM_USER_TRACK_H
#define FSK_ANIM_USER_TRACK_H

#include <facesticker/anim/step.h>

typedef struct fsk_user_track_desc {
    uint32_t struct_size;
    uint32_t width;                  ///< Numbers per key, up to 4. The default is 1.
    bool holds_rotations;            ///< Keys are quaternions, and `width` is ignored.
    fsk_interpolation interpolation; ///< Linear or step.
    uint32_t key_count;              ///< At least 1.
    const float *times_s;            ///< As in fsk_channel.
    const float *values;
} fsk_user_track_desc;

typedef struct fsk_user_track fsk_user_track;

FSK_API fsk_result fsk_user_track_create(const fsk_user_track_desc *desc,
                                         const fsk_allocator *allocator, fsk_user_track **track,
                                         fsk_error *error);
FSK_API void fsk_user_track_destroy(fsk_user_track *track);

/// Writes one key's worth of numbers. Times outside the keys give the end values.
FSK_API void fsk_user_track_sample(const fsk_user_track *track, float time_s, float *value);

/// On while a track's first number is above the threshold. Keep one for each character and purpose,
/// and use it with the track of whichever clip plays.
typedef struct fsk_edge_trigger {
    float threshold;
    bool on;
} fsk_edge_trigger;

typedef struct fsk_edge {
    float time_s; ///< In the clip.
    bool rising;
} fsk_edge;

/// Lists the trigger's changes during a step, in order, and returns their number. They rise and
/// fall in turn: where a loop, a seek or a new clip lands on the other side, that is an edge too.
/// Those past `capacity` are dropped.
FSK_API uint32_t fsk_user_track_find_edges(const fsk_user_track *track, const fsk_clip_step *step,
                                           fsk_edge_trigger *trigger, fsk_edge *edges,
                                           uint32_t capacity);

#endif
