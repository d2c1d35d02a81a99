// The inner loops, compiled once for each instruction set. Skeletons and meshes keep the set that
// was chosen when they were made, so no global is needed.
#pragma once

#include "anim/simd/layout.h"

#if defined(__x86_64__) || defined(__i386__)
#define FSK_HAS_AVX2_KERNELS 1
#else
#define FSK_HAS_AVX2_KERNELS 0
#endif

/// A pose's values, and its weight in a mix.
typedef struct fsk_mix_term {
    const float *values;
    float weight;
} fsk_mix_term;

/// How one pose's values differ from another's, and how much of that to add.
typedef struct fsk_mix_addition {
    const float *values;
    const float *reference;
    float weight;
} fsk_mix_addition;

enum {
    FSK_MAX_MIX_LAYERS = 16 ///< More layers use the `blend` kernel.
};

/// The common blend, which has no masks.
typedef struct fsk_mix {
    uint32_t term_count; ///< At least 1. The weights add up to 1.
    uint32_t addition_count;
    fsk_mix_term terms[FSK_MAX_MIX_LAYERS + 1]; ///< The rest pose may follow the layers.
    fsk_mix_addition additions[FSK_MAX_MIX_LAYERS];
} fsk_mix;

/// The caller's layers, already checked.
typedef struct fsk_layer_list {
    const fsk_blend_layer *end;
    size_t stride_bytes;
    /// The first of each kind that has any weight, or `end`.
    const fsk_blend_layer *first_plain;
    const fsk_blend_layer *first_additive;
    const fsk_blend_layer *plain_end; ///< Just after the last such plain layer.
} fsk_layer_list;

static inline const fsk_blend_layer *fsk_layer_after(const fsk_blend_layer *layer, size_t bytes) {
    return (const fsk_blend_layer *)((const char *)layer + bytes);
}

/// A skinning job, already checked. The outputs point at the first run's first vertex.
typedef struct fsk_skin_task {
    const float *vertices;
    uint32_t row_count;
    const uint32_t *joints;
    const float *weights;
    const fsk_skin_matrix *palette;
    bool stretched; ///< Whether normals need the palette's normal_rows.
    char *positions;
    char *normals;
    char *tangents;
    size_t stride_bytes;
} fsk_skin_task;

typedef struct fsk_kernels {
    const char *name;
    void (*sample)(const fsk_strip *strips, float time_s, float *values);
    /// Both blends expect the result's `scales_at_rest` to be set already, and then only copy
    /// scales.
    void (*mix)(const fsk_mix *mix, fsk_pose *result);
    void (*blend)(const fsk_layer_list *layers, fsk_pose *result);
    void (*to_model)(const fsk_pose *pose, uint32_t first, uint32_t end, fsk_matrix *models);
    void (*build_palette)(const fsk_matrix *models, const int32_t *joints,
                          const fsk_matrix *inverse_binds, uint32_t count,
                          fsk_skin_matrix *palette);
    void (*morph)(const fsk_morph *morph, float weight, float *vertices);
    /// The runs are consecutive, and every block is written whole.
    void (*skin)(const fsk_skin_task *task, const fsk_skin_run *runs, uint32_t run_count);
} fsk_kernels;

/// SSE2, NEON or WebAssembly SIMD, or plain code where the target has none.
extern const fsk_kernels fsk_kernels_128;
#if FSK_HAS_AVX2_KERNELS
extern const fsk_kernels fsk_kernels_avx2;
#endif

/// The fastest set that this processor runs.
static inline const fsk_kernels *fsk_kernels_best(void) {
#if FSK_HAS_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return &fsk_kernels_avx2;
    }
#endif
    return &fsk_kernels_128;
}
