// The memory layout of poses, baked clips and meshes, shared by the builders and the kernels.
//
// Joints and vertices are kept in blocks of eight. A block has one row for each component, so
// that one vector holds, say, the x of four or eight of them.
#pragma once

#include <facesticker/anim.h>

enum {
    FSK_BLOCK = 8, ///< Joints or vertices in a block, and so the floats in a row.
    FSK_QUAD = 4,  ///< Clips are baked in groups of this many joints or values.
};

/// The rows of a block of joints, in the order of fsk_transform's numbers.
enum {
    FSK_ROW_TRANSLATION = 0,
    FSK_ROW_ROTATION = 3,
    FSK_ROW_SCALE = 7,
    FSK_JOINT_ROWS = 10,
};

/// The rows of a block of vertices. A mesh has the first 3, 6 or 10.
enum {
    FSK_ROW_POSITION = 0,
    FSK_ROW_NORMAL = 3,
    FSK_ROW_TANGENT = 6,
    FSK_ROW_HANDEDNESS = 9,
    FSK_VERTEX_ROWS = 10,
};

static inline uint32_t fsk_block_count(uint32_t count) {
    return (count + FSK_BLOCK - 1) / FSK_BLOCK;
}

/// Where an item's first component lies in blocks of `rows`. The others follow FSK_BLOCK apart.
static inline uint32_t fsk_block_offset(uint32_t item, uint32_t rows) {
    return item / FSK_BLOCK * FSK_BLOCK * rows + item % FSK_BLOCK;
}

struct fsk_pose {
    const fsk_skeleton *skeleton;
    /// Blocks of joints, padded with identities, then the morph weights, padded to a whole row.
    float *values;
    /// Identifies the constant joint values of the clip last sampled, so that the next sample need
    /// not write them again. 0 if anything else has written to a joint since.
    uint64_t constants_id;
    /// True only if every scale is the rest scale. Blends then skip the scale rows.
    bool scales_at_rest;
    fsk_allocator allocator;
};

struct fsk_skeleton {
    const struct fsk_kernels *kernels;
    uint32_t joint_count;
    uint32_t weight_count;
    uint32_t weights_offset; ///< In a pose's values.
    uint32_t value_count;
    int32_t *parents;
    uint32_t *subtree_ends; ///< One past each joint's last descendant.
    const char **names;
    fsk_pose *rest;
};

enum {
    FSK_KEY_ONE = 32767, ///< The largest baked key, and the sum of two frames' weights.
    FSK_FRAME_TICKS = FSK_KEY_ONE + 1, ///< So that a count of ticks is a frame and a weight.
    FSK_KEYS_PER_SPAN = 4,             ///< Of the authored ones, where they come at a steady rate.
    FSK_SPAN_TICKS = FSK_KEYS_PER_SPAN * FSK_FRAME_TICKS,
    FSK_MAX_SPANS = INT32_MAX / FSK_SPAN_TICKS,
    FSK_MAX_UNIFORM_FRAMES = UINT16_MAX,
};

/// A value of a pose that a clip holds still, but not at rest.
typedef struct fsk_constant {
    uint32_t offset;
    float value;
} fsk_constant;

/// Four joints' rotations. An offset is that of x; y, z and w are in the next rows.
typedef struct fsk_rotation_group {
    uint32_t offsets[FSK_QUAD];
} fsk_rotation_group;

/// Four values of a pose that are `middle` + `step` · key · FSK_KEY_ONE.
typedef struct fsk_linear_group {
    float middle[FSK_QUAD];
    float step[FSK_QUAD];
    uint32_t offsets[FSK_QUAD];
} fsk_linear_group;

/// The part of a baked clip whose values have the same frame times. Most clips are a single strip.
typedef struct fsk_strip {
    struct fsk_strip *next;
    uint32_t constant_count;
    /// The first groups of each kind are `adjacent`: their offsets follow each other, so one vector
    /// stores them. The others collect what moves alone among constant neighbours.
    uint32_t rotation_count, adjacent_rotation_count;
    uint32_t linear_count, adjacent_linear_count;
    uint32_t keys_per_frame;
    uint32_t frame_count; ///< At least 2.

    float *times_s; ///< Rising. NULL where time is divided into equal spans instead.
    /// Each span's first frame, and one entry more. A span's frames are evenly spaced, and it has
    /// as many as its motion needs.
    uint16_t *span_frames;
    uint32_t span_count;
    int32_t last_tick;
    float start_s, ticks_per_s;

    fsk_constant *constants; ///< Those of morph weights come last.
    fsk_rotation_group *rotations;
    fsk_linear_group *linears;
    /// Frame after frame: 16 keys for each rotation group, then 4 for each linear group.
    int16_t *keys;
} fsk_strip;

/// The index of the last time at or before `time_s`, or 0. Without branches to mispredict.
static inline uint32_t fsk_find_time(const float *times_s, uint32_t count, float time_s) {
    uint32_t index = 0;
    while (count > 1) {
        const uint32_t half = count / 2;
        index = times_s[index + half] <= time_s ? index + half : index;
        count -= half;
    }
    return index;
}

/// Blocks of vertices that are skinned alike.
typedef struct fsk_skin_run {
    uint32_t first_block;
    uint32_t block_count;
    uint32_t influence_count;
    /// Whether all its vertices have the same joints. Then they are listed once, and the first has
    /// no row of weights. Otherwise each block has a row of joints and a row of weights per
    /// influence.
    bool shared;
    uint32_t first_joint;
    uint32_t first_weight;
} fsk_skin_run;

/// How a morph target moves one attribute of one block of vertices.
typedef struct fsk_morph_patch {
    float rows[3][FSK_BLOCK];
} fsk_morph_patch;

typedef struct fsk_morph {
    uint32_t patch_count;
    uint32_t *offsets; ///< Where each patch goes in the vertices.
    fsk_morph_patch *patches;
} fsk_morph;
