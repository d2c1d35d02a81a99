// Seeded random numbers that are the same on every platform.
#pragma once

#include <stdint.h>

typedef struct rng {
    uint64_t state; ///< Start it at the seed.
} rng;

/// From 0 to `count` - 1.
uint32_t random_below(rng *random, uint32_t count);
float random_between(rng *random, float low, float high);
/// Mean 0, standard deviation 1.
float random_gaussian(rng *random);
