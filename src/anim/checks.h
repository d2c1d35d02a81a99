// Argument checks that the module's constructors share.
#pragma once

#include "core/error.h"

#include <math.h>

/// The index of the first NaN or infinity, or `count`.
static inline size_t fsk_count_finite(const float *values, size_t count) {
    size_t index = 0;
    while (index < count && isfinite(values[index])) {
        index++;
    }
    return index;
}

static inline bool fsk_all_finite(const float *values, size_t count) {
    return fsk_count_finite(values, count) == count;
}

static inline fsk_result fsk_check_count(uint64_t count, uint32_t limit, const char *things,
                                         fsk_error *error) {
    if (count > limit) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "there are %llu %s, but the limit is %u",
                        (unsigned long long)count, things, limit);
    }
    return FSK_OK;
}

/// An item of a caller's array, whose stride is its first `struct_size`.
static inline const void *fsk_sized_item(const void *items, size_t index) {
    return (const char *)items + index * *(const uint32_t *)items;
}

/// Scales a quaternion to unit length. A zero or invalid one becomes the identity, and gives false.
static inline bool fsk_normalize_rotation(float q[4]) {
    const float squared = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    const bool valid = isnormal(squared);
    const float scale = valid ? 1 / sqrtf(squared) : 0;
    for (int i = 0; i < 4; i++) {
        q[i] = valid ? q[i] * scale : (float)(i == 3);
        // Exporters write values like 1e-17. Their products are denormal, which is slow on x86.
        q[i] = fabsf(q[i]) < 1e-9f ? 0 : q[i];
    }
    return valid;
}
