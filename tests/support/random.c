#include "support/random.h"

#include <math.h>

// The top half of a linear congruential generator with Knuth's MMIX constants.
static uint32_t next(rng *random) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random->state >> 32);
}

uint32_t random_below(rng *random, uint32_t count) {
    return (uint32_t)(((uint64_t)next(random) * count) >> 32);
}

float random_between(rng *random, float low, float high) {
    return low + (high - low) * (float)(next(random) >> 8) * 0x1p-24f;
}

float random_gaussian(rng *random) {
    const float radius = sqrtf(-2.0f * logf(1.0f - random_between(random, 0.0f, 1.0f)));
    return radius * cosf(random_between(random, 0.0f, 2.0f * (float)M_PI));
}
