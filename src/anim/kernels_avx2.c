#include "anim/simd/kernels.h"

#if FSK_HAS_AVX2_KERNELS

// Pragmas rather than flags, so that one command line can build for several architectures.
#include <immintrin.h>
#include <string.h>
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#else
#pragma GCC target("avx2,fma")
#endif

#define LANES 8
#include "anim/simd/all.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const fsk_kernels fsk_kernels_avx2 = KERNELS("AVX2");

#endif
