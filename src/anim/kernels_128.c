#define LANES 4
#include "anim/simd/all.h"

const fsk_kernels fsk_kernels_128 = KERNELS("128-bit");
