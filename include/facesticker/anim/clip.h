/// Clips: keys over time. A clip never changes, so any number of threads may sample it at once.
#ifndef FSK_ANIM_CLIP_H
#define FSK_ANIM_CLIP_H

#include <facesticker/anim/pose.h>

enum {
    /// The most numbers that a clip's keys may hold, and the most that baking makes of them.
    FSK_MAX_CLIP_VALUES = 1 << 24
};

typedef enum fsk_channel_path {
    FSK_PATH_TRANSLATION, ///< 3 numbers per key.
    FSK_PATH_ROTATION,    ///< 4 numbers per key, which need not have unit length.
    FSK_PATH_SCALE,       ///< 3 numbers per key.
    FSK_PATH_WEIGHTS,     ///< `weight_count` numbers per key.
} fsk_channel_path;

/// As glTF defines them.
typedef enum fsk_interpolation {
    FSK_INTERPOLATION_LINEAR, ///< Rotations take the shorter arc, at a steady rate.
    FSK_INTERPOLATION_STEP,
    FSK_INTERPOLATION_CUBIC, ///< Each key holds an in-tangent, a value and an out-tangent.
} fsk_interpolation;

/// The keys of one property. It holds its end values before the first key and after the last.
typedef struct fsk_channel {
    uint32_t struct_size;
    fsk_channel_path path;
    fsk_interpolation interpolation;
    uint32_t target;       ///< The joint, or for FSK_PATH_WEIGHTS the first morph weight.
    uint32_t weight_count; ///< Only for FSK_PATH_WEIGHTS.
    uint32_t key_count;    ///< At least 1.
    const float *times_s;  ///< From 0 up, never decreasing. Two equal times make a jump.
    const float *values;
} fsk_channel;

typedef struct fsk_clip_desc {
    uint32_t struct_size;
    uint32_t channel_count;
    /// The first `struct_size` is the stride. Of two channels on one property, the later is used.
    const fsk_channel *channels;
    const char *name;
    /// How far baking may move any point within `reach` of any joint, in the model's units.
    /// The default is a thousandth of the diagonal of the bounds of the joints at rest.
    float tolerance;
    /// How far vertices lie from their joints, in the model's units. The default is half of that
    /// diagonal. Give both where the joints say little about the model's size.
    float reach;
    bool exact; ///< Keep the authored keys and do not bake: larger and slower.
} fsk_clip_desc;

/// Baking uses the first of these that meets the tolerance.
typedef enum fsk_clip_form {
    FSK_CLIP_UNIFORM, ///< 16-bit frames on a steady grid, fewer where little moves.
    FSK_CLIP_KEYED,   ///< 16-bit frames at the authored times, with more between them on curves.
    FSK_CLIP_EXACT,   ///< The authored keys; also where baking would take too long.
} fsk_clip_form;

typedef struct fsk_clip_info {
    uint32_t struct_size;
    fsk_clip_form form;
    float max_error; ///< The largest that baking measured, in the model's units.
    size_t size_bytes;
} fsk_clip_info;

typedef struct fsk_clip fsk_clip;

/// The skeleton must outlive the clip.
FSK_API fsk_result fsk_clip_create(const fsk_skeleton *skeleton, const fsk_clip_desc *desc,
                                   const fsk_allocator *allocator, fsk_clip **clip,
                                   fsk_error *error);
FSK_API void fsk_clip_destroy(fsk_clip *clip);

/// "" if it has none.
FSK_API const char *fsk_clip_name(const fsk_clip *clip);

/// The time of the last key. Clips start at 0, wherever their first key is.
FSK_API float fsk_clip_duration_s(const fsk_clip *clip);

/// The time of the first key; a channel with only one does not count. A loop runs from here to the
/// last key, since nothing moves before it.
FSK_API float fsk_clip_loop_start_s(const fsk_clip *clip);

FSK_API void fsk_clip_get_info(const fsk_clip *clip, fsk_clip_info *info);

/// Overwrites the whole pose; what the clip does not move is at rest. Times outside the clip
/// give its ends. There is no cursor, so any order of times costs the same.
/// It is fastest if the pose was last sampled from this clip: constant joints are not rewritten.
/// Fails only for a pose of another skeleton.
FSK_API fsk_result fsk_clip_sample(const fsk_clip *clip, float time_s, fsk_pose *pose,
                                   fsk_error *error);

#endif
