// The templates in memory.
#pragma once

#include <facesticker/expression.h>

#include <math.h>

enum {
    FSK_FIRST_BASIC = FSK_EMOTION_HAPPINESS,
    FSK_FIRST_COMPOUND = FSK_EMOTION_ANXIETY,
    FSK_BASIC_COUNT = FSK_FIRST_COMPOUND - FSK_FIRST_BASIC,
    FSK_COMPOUND_COUNT = FSK_EMOTION_COUNT - FSK_FIRST_COMPOUND,
};

struct fsk_templates {
    fsk_allocator allocator;
    fsk_expression basics[FSK_PERSONALITY_COUNT][FSK_BASIC_COUNT];
    float compounds[FSK_COMPOUND_COUNT][FSK_BASIC_COUNT]; ///< The share of each basic emotion.
};

extern const char *const fsk_personality_names[FSK_PERSONALITY_COUNT];
extern const char *const fsk_emotion_names[FSK_EMOTION_COUNT];

fsk_region fsk_region_of(fsk_blend_shape shape);

/// From 0 to 1; NaN gives 0.
static inline float fsk_clamp_weight(float weight) {
    return weight > 0 ? fminf(weight, 1) : 0;
}
