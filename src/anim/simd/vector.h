// The compiler's vector types, and the few operations that they lack. Only this file knows
// instruction sets. A `quad` has four floats, and a `wide` has LANES: one quad or two.
#pragma once

#include "anim/simd/kernels.h"

#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

typedef float quad __attribute__((vector_size(16), may_alias));
typedef int32_t quad_bits __attribute__((vector_size(16)));
typedef float wide __attribute__((vector_size(LANES * 4), may_alias));
typedef int32_t wide_bits __attribute__((vector_size(LANES * 4)));

// Small arrays of vectors only stay in registers if their loops are unrolled, at -O2 and -Os too.
#define INLINE static inline __attribute__((always_inline))
#ifdef __clang__
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("nounroll")
#define PICK(bits, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define UNROLLED _Pragma("GCC unroll 12")
#define ROLLED _Pragma("GCC unroll 1")
#define PICK(bits, a, b, ...) __builtin_shuffle(a, b, (bits){__VA_ARGS__})
#endif

/// Picks from `a` (0 to 3) and `b` (4 to 7). SHUFFLE does so in each quad of a wide.
#define SHUFFLE_QUAD(a, b, i, j, k, l) PICK(quad_bits, a, b, i, j, k, l)
#if LANES == 4
#define SHUFFLE SHUFFLE_QUAD
#else
#define LOW(i) ((i) + ((i)&4))
#define SHUFFLE(a, b, i, j, k, l)                                                                  \
    PICK(wide_bits, a, b, LOW(i), LOW(j), LOW(k), LOW(l), LOW(i) + 4, LOW(j) + 4, LOW(k) + 4,      \
         LOW(l) + 4)
#endif

/// Rows of blocks are aligned.
INLINE wide load_row(const float *first, uint32_t row) {
    return *(const wide *)(first + row * FSK_BLOCK);
}

INLINE void store_row(float *first, uint32_t row, wide value) {
    *(wide *)(first + row * FSK_BLOCK) = value;
}

INLINE quad load_quad(const float *unaligned) {
    quad value;
    memcpy(&value, unaligned, sizeof value);
    return value;
}

INLINE void store_quad(void *unaligned, quad value) {
    memcpy(unaligned, &value, sizeof value);
}

INLINE wide splat(float value) {
    return value - (wide){0};
}

/// 0 elsewhere.
INLINE wide only_where(wide_bits condition, wide value) {
    return (wide)(condition & (wide_bits)value);
}

/// `value`, negated where `sign` is negative.
INLINE wide times_sign(wide value, wide sign) {
    return (wide)((wide_bits)value ^ ((wide_bits)sign & INT32_MIN));
}

INLINE quad inverse_sqrt_quad(quad value) {
#if defined(__SSE2__)
    return 1.0f / (quad)_mm_sqrt_ps((__m128)value);
#elif defined(__aarch64__)
    return 1.0f / (quad)vsqrtq_f32((float32x4_t)value);
#elif defined(__ARM_NEON)
    quad root = (quad)vrsqrteq_f32((float32x4_t)value);
    root *= 1.5f - 0.5f * value * root * root;
    return root * (1.5f - 0.5f * value * root * root);
#else
    return 1.0f / (quad){__builtin_sqrtf(value[0]), __builtin_sqrtf(value[1]),
                         __builtin_sqrtf(value[2]), __builtin_sqrtf(value[3])};
#endif
}

INLINE int32_t pack_weights(int32_t to_weight) {
    // to_weight in the high half, the remainder in the low.
    return to_weight * 0xFFFF + FSK_KEY_ONE;
}

/// Four baked keys from each of two frames, times the frames' weights, which add up to FSK_KEY_ONE.
INLINE quad mix_keys(const int16_t *from, const int16_t *to, int32_t to_weight) {
#if defined(__SSE2__)
    const __m128i pairs =
        _mm_unpacklo_epi16(_mm_loadl_epi64((const void *)from), _mm_loadl_epi64((const void *)to));
    return (quad)_mm_cvtepi32_ps(_mm_madd_epi16(pairs, _mm_set1_epi32(pack_weights(to_weight))));
#elif defined(__ARM_NEON)
    const int32x4_t part = vmull_n_s16(vld1_s16(from), (int16_t)(FSK_KEY_ONE - to_weight));
    return (quad)vcvtq_f32_s32(vmlal_n_s16(part, vld1_s16(to), (int16_t)to_weight));
#else
    const quad_bits sum =
        (quad_bits){from[0], from[1], from[2], from[3]} * (FSK_KEY_ONE - to_weight) +
        (quad_bits){to[0], to[1], to[2], to[3]} * to_weight;
    return __builtin_convertvector(sum, quad);
#endif
}

/// The same for two wides of keys. Their quads alternate between the two results.
INLINE void mix_wide_keys(const int16_t *from, const int16_t *to, int32_t to_weight,
                          wide mixed[2]) {
#if LANES == 8
    const __m256i a = _mm256_loadu_si256((const void *)from);
    const __m256i b = _mm256_loadu_si256((const void *)to);
    const __m256i weights = _mm256_set1_epi32(pack_weights(to_weight));
    mixed[0] = (wide)_mm256_cvtepi32_ps(_mm256_madd_epi16(_mm256_unpacklo_epi16(a, b), weights));
    mixed[1] = (wide)_mm256_cvtepi32_ps(_mm256_madd_epi16(_mm256_unpackhi_epi16(a, b), weights));
#elif defined(__SSE2__)
    const __m128i a = _mm_loadu_si128((const void *)from);
    const __m128i b = _mm_loadu_si128((const void *)to);
    const __m128i weights = _mm_set1_epi32(pack_weights(to_weight));
    mixed[0] = (wide)_mm_cvtepi32_ps(_mm_madd_epi16(_mm_unpacklo_epi16(a, b), weights));
    mixed[1] = (wide)_mm_cvtepi32_ps(_mm_madd_epi16(_mm_unpackhi_epi16(a, b), weights));
#else
    mixed[0] = mix_keys(from, to, to_weight);
    mixed[1] = mix_keys(from + FSK_QUAD, to + FSK_QUAD, to_weight);
#endif
}

#if LANES == 4

#define inverse_sqrt inverse_sqrt_quad

INLINE quad quad_of(wide value, int index) {
    (void)index;
    return value;
}

INLINE wide sum_quads(wide value) {
    return value;
}

INLINE wide join_quads(const float *first, const float *last) {
    (void)last;
    return load_quad(first);
}

#else

INLINE wide inverse_sqrt(wide value) {
    const wide root = (wide)_mm256_rsqrt_ps((__m256)value);
    return root * 1.5f - (value * root) * (root * root * 0.5f);
}

INLINE quad quad_of(wide value, int index) {
    return (quad)(index ? _mm256_extractf128_ps((__m256)value, 1)
                        : _mm256_castps256_ps128((__m256)value));
}

/// In each quad.
INLINE wide sum_quads(wide value) {
    return value + PICK(wide_bits, value, value, 4, 5, 6, 7, 0, 1, 2, 3);
}

INLINE wide join_quads(const float *first, const float *last) {
    return (wide)_mm256_loadu2_m128(last, first);
}

#endif

INLINE bool any(wide_bits condition) {
#if LANES == 8
    return _mm256_movemask_ps((__m256)condition);
#elif defined(__SSE2__)
    return _mm_movemask_ps((__m128)condition);
#else
    return condition[0] | condition[1] | condition[2] | condition[3];
#endif
}

/// One lane, which must be a constant, in all four places.
INLINE quad broadcast(const wide *value, int lane) {
#if LANES == 8
    return (quad)_mm_broadcast_ss((const float *)value + lane);
#elif defined(__SSE2__) && !defined(__clang__)
    // As integers, GCC shuffles straight from memory, without a copy first.
    return (quad)__builtin_shuffle((quad_bits)*value, (quad_bits){lane, lane, lane, lane});
#else
    return splat((*value)[lane]);
#endif
}

/// Transposes the 4 × 4 matrix in each quad.
INLINE void transpose(wide m[4]) {
    const wide xy01 = SHUFFLE(m[0], m[1], 0, 4, 1, 5);
    const wide xy23 = SHUFFLE(m[0], m[1], 2, 6, 3, 7);
    const wide zw01 = SHUFFLE(m[2], m[3], 0, 4, 1, 5);
    const wide zw23 = SHUFFLE(m[2], m[3], 2, 6, 3, 7);
    m[0] = SHUFFLE(xy01, zw01, 0, 1, 4, 5);
    m[1] = SHUFFLE(xy01, zw01, 2, 3, 6, 7);
    m[2] = SHUFFLE(xy23, zw23, 0, 1, 4, 5);
    m[3] = SHUFFLE(xy23, zw23, 2, 3, 6, 7);
}
