// Every kernel, for the number of LANES that the including file has defined.
#pragma once

#include "anim/simd/blend.h"
#include "anim/simd/matrices.h"
#include "anim/simd/palette.h"
#include "anim/simd/sample.h"
#include "anim/simd/skin.h"

#define KERNELS(name)                                                                              \
    { name, sample, mix, blend, to_model, build_palette, morph, skin }
