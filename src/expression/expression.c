// Choosing expressions, and making new ones from them.
#include "expression/spelling.h"
#include "expression/templates.h"

#include "core/error.h"

#include <string.h>

const char *const fsk_personality_names[FSK_PERSONALITY_COUNT] = {
    "helper",   "reformer",   "achiever",   "individualist", "investigator",
    "loyalist", "enthusiast", "challenger", "peacemaker",
};

const char *const fsk_emotion_names[FSK_EMOTION_COUNT] = {
    "neutral",  "happiness", "sadness", "fear",       "surprise",          "anger",
    "jealousy", "anxiety",   "tension", "melancholy", "delightedSurprise",
};

const char *fsk_personality_name(fsk_personality personality) {
    return (unsigned)personality < FSK_PERSONALITY_COUNT ? fsk_personality_names[personality]
                                                         : NULL;
}

const char *fsk_emotion_name(fsk_emotion emotion) {
    return (unsigned)emotion < FSK_EMOTION_COUNT ? fsk_emotion_names[emotion] : NULL;
}

fsk_result fsk_personality_find(const char *name, fsk_personality *personality, fsk_error *error) {
    FSK_REQUIRE(error, name);
    FSK_REQUIRE(error, personality);
    const int found =
        fsk_spelling_find(name, fsk_personality_names, FSK_PERSONALITY_COUNT, "personality", error);
    if (found < 0) {
        return FSK_ERROR_ARGUMENT;
    }
    *personality = (fsk_personality)found;
    return FSK_OK;
}

fsk_result fsk_emotion_find(const char *name, fsk_emotion *emotion, fsk_error *error) {
    FSK_REQUIRE(error, name);
    FSK_REQUIRE(error, emotion);
    const int found =
        fsk_spelling_find(name, fsk_emotion_names, FSK_EMOTION_COUNT, "emotion", error);
    if (found < 0) {
        return FSK_ERROR_ARGUMENT;
    }
    *emotion = (fsk_emotion)found;
    return FSK_OK;
}

fsk_region fsk_region_of(fsk_blend_shape shape) {
    const char *name = fsk_shape_name(shape);
    if (strncmp(name, "brow", 4) == 0) {
        return FSK_REGION_BROWS;
    }
    const bool is_eye_or_nose = strncmp(name, "eye", 3) == 0 || strncmp(name, "nose", 4) == 0;
    return is_eye_or_nose ? FSK_REGION_EYES : FSK_REGION_MOUTH;
}

void fsk_expression_set_region(fsk_expression *expression, fsk_region region,
                               const fsk_expression *source, float weight) {
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        if (fsk_region_of((fsk_blend_shape)shape) == region) {
            expression->weights[shape] = fsk_clamp_weight(source->weights[shape] * weight);
        }
    }
}

void fsk_expression_mix(const fsk_expression *parts, const float *shares, size_t count,
                        fsk_expression *mix) {
    fsk_expression sum = {0};
    double total = 0;
    double onset_us = 0;
    double hold_us = 0;
    double release_us = 0;
    for (size_t i = 0; i < count; i++) {
        const float share = isfinite(shares[i]) ? fmaxf(shares[i], 0) : 0;
        for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
            sum.weights[shape] =
                fsk_clamp_weight(sum.weights[shape] + share * parts[i].weights[shape]);
        }
        total += share;
        onset_us += share * (double)parts[i].onset_us;
        hold_us += share * (double)parts[i].hold_us;
        release_us += share * (double)parts[i].release_us;
    }
    if (total > 0) {
        sum.onset_us = llround(onset_us / total);
        sum.hold_us = llround(hold_us / total);
        sum.release_us = llround(release_us / total);
    }
    *mix = sum;
}

void fsk_expression_get(const fsk_templates *templates, fsk_personality personality,
                        fsk_emotion emotion, float intensity, fsk_expression *expression) {
    if (!fsk_personality_name(personality) || !fsk_emotion_name(emotion)) {
        *expression = (fsk_expression){0};
        return;
    }
    const fsk_expression *basics = templates->basics[personality];
    if (emotion == FSK_EMOTION_NEUTRAL) {
        // All weights are zero, and the timing is the personality's mean.
        static const float equal_shares[FSK_BASIC_COUNT] = {1, 1, 1, 1, 1, 1};
        fsk_expression_mix(basics, equal_shares, FSK_BASIC_COUNT, expression);
        intensity = 0;
    } else if ((int)emotion < FSK_FIRST_COMPOUND) {
        *expression = basics[emotion - FSK_FIRST_BASIC];
    } else {
        fsk_expression_mix(basics, templates->compounds[emotion - FSK_FIRST_COMPOUND],
                           FSK_BASIC_COUNT, expression);
    }
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        expression->weights[shape] = fsk_clamp_weight(expression->weights[shape] * intensity);
    }
}
