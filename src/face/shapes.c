#include "face/names.h"

#include <facesticker/expression.h>

#include <cglm/util.h>

#include <string.h>

static const char shape_names[FSK_SHAPE_COUNT][20] = {
    "browDownLeft",      "browDownRight",      "browInnerUp",         "browOuterUpLeft",
    "browOuterUpRight",  "cheekPuff",          "cheekSquintLeft",     "cheekSquintRight",
    "eyeBlinkLeft",      "eyeBlinkRight",      "eyeLookDownLeft",     "eyeLookDownRight",
    "eyeLookInLeft",     "eyeLookInRight",     "eyeLookOutLeft",      "eyeLookOutRight",
    "eyeLookUpLeft",     "eyeLookUpRight",     "eyeSquintLeft",       "eyeSquintRight",
    "eyeWideLeft",       "eyeWideRight",       "jawForward",          "jawLeft",
    "jawOpen",           "jawRight",           "mouthClose",          "mouthDimpleLeft",
    "mouthDimpleRight",  "mouthFrownLeft",     "mouthFrownRight",     "mouthFunnel",
    "mouthLeft",         "mouthLowerDownLeft", "mouthLowerDownRight", "mouthPressLeft",
    "mouthPressRight",   "mouthPucker",        "mouthRight",          "mouthRollLower",
    "mouthRollUpper",    "mouthShrugLower",    "mouthShrugUpper",     "mouthSmileLeft",
    "mouthSmileRight",   "mouthStretchLeft",   "mouthStretchRight",   "mouthUpperUpLeft",
    "mouthUpperUpRight", "noseSneerLeft",      "noseSneerRight",      "tongueOut",
};

static const uint8_t shape_pairs[][2] = {
    {FSK_SHAPE_BROW_DOWN_LEFT, FSK_SHAPE_BROW_DOWN_RIGHT},
    {FSK_SHAPE_BROW_OUTER_UP_LEFT, FSK_SHAPE_BROW_OUTER_UP_RIGHT},
    {FSK_SHAPE_CHEEK_SQUINT_LEFT, FSK_SHAPE_CHEEK_SQUINT_RIGHT},
    {FSK_SHAPE_EYE_BLINK_LEFT, FSK_SHAPE_EYE_BLINK_RIGHT},
    {FSK_SHAPE_EYE_LOOK_DOWN_LEFT, FSK_SHAPE_EYE_LOOK_DOWN_RIGHT},
    {FSK_SHAPE_EYE_LOOK_IN_LEFT, FSK_SHAPE_EYE_LOOK_IN_RIGHT},
    {FSK_SHAPE_EYE_LOOK_OUT_LEFT, FSK_SHAPE_EYE_LOOK_OUT_RIGHT},
    {FSK_SHAPE_EYE_LOOK_UP_LEFT, FSK_SHAPE_EYE_LOOK_UP_RIGHT},
    {FSK_SHAPE_EYE_SQUINT_LEFT, FSK_SHAPE_EYE_SQUINT_RIGHT},
    {FSK_SHAPE_EYE_WIDE_LEFT, FSK_SHAPE_EYE_WIDE_RIGHT},
    {FSK_SHAPE_JAW_LEFT, FSK_SHAPE_JAW_RIGHT},
    {FSK_SHAPE_MOUTH_LEFT, FSK_SHAPE_MOUTH_RIGHT},
    {FSK_SHAPE_MOUTH_DIMPLE_LEFT, FSK_SHAPE_MOUTH_DIMPLE_RIGHT},
    {FSK_SHAPE_MOUTH_FROWN_LEFT, FSK_SHAPE_MOUTH_FROWN_RIGHT},
    {FSK_SHAPE_MOUTH_LOWER_DOWN_LEFT, FSK_SHAPE_MOUTH_LOWER_DOWN_RIGHT},
    {FSK_SHAPE_MOUTH_PRESS_LEFT, FSK_SHAPE_MOUTH_PRESS_RIGHT},
    {FSK_SHAPE_MOUTH_SMILE_LEFT, FSK_SHAPE_MOUTH_SMILE_RIGHT},
    {FSK_SHAPE_MOUTH_STRETCH_LEFT, FSK_SHAPE_MOUTH_STRETCH_RIGHT},
    {FSK_SHAPE_MOUTH_UPPER_UP_LEFT, FSK_SHAPE_MOUTH_UPPER_UP_RIGHT},
    {FSK_SHAPE_NOSE_SNEER_LEFT, FSK_SHAPE_NOSE_SNEER_RIGHT},
};

const char *fsk_shape_name(fsk_blend_shape shape) {
    return (unsigned)shape < FSK_SHAPE_COUNT ? shape_names[shape] : NULL;
}

fsk_blend_shape fsk_shape_find(const char *name) {
    for (int shape = 0; name && shape < FSK_SHAPE_COUNT; shape++) {
        if (strcmp(name, shape_names[shape]) == 0) {
            return (fsk_blend_shape)shape;
        }
    }
    return FSK_SHAPE_COUNT;
}

void fsk_shapes_mirror(float shapes[FSK_SHAPE_COUNT]) {
    for (size_t i = 0; i < sizeof shape_pairs / sizeof shape_pairs[0]; i++) {
        const float left = shapes[shape_pairs[i][0]];
        shapes[shape_pairs[i][0]] = shapes[shape_pairs[i][1]];
        shapes[shape_pairs[i][1]] = left;
    }
}

void fsk_shapes_from_signals(const float signals[FSK_SIGNAL_CAPACITY],
                             float weights[FSK_SHAPE_COUNT]) {
    // Signals use the picture's left and shapes the person's own, so the eyes are swapped.
    static const struct {
        uint8_t signal, shape;
        float gain;
        float idle; ///< What trackers still measure on a face at rest.
    } effects[] = {
        {FSK_SIGNAL_MOUTH_OPEN, FSK_SHAPE_JAW_OPEN, 0.8f, 0.15f},
        {FSK_SIGNAL_SMILE, FSK_SHAPE_MOUTH_SMILE_LEFT, 1, 0.1f},
        {FSK_SIGNAL_SMILE, FSK_SHAPE_MOUTH_SMILE_RIGHT, 1, 0.1f},
        {FSK_SIGNAL_SMILE, FSK_SHAPE_CHEEK_SQUINT_LEFT, 0.4f, 0.1f},
        {FSK_SIGNAL_SMILE, FSK_SHAPE_CHEEK_SQUINT_RIGHT, 0.4f, 0.1f},
        {FSK_SIGNAL_LEFT_EYE_CLOSED, FSK_SHAPE_EYE_BLINK_RIGHT, 1, 0.1f},
        {FSK_SIGNAL_RIGHT_EYE_CLOSED, FSK_SHAPE_EYE_BLINK_LEFT, 1, 0.1f},
        {FSK_SIGNAL_BROWS_RAISED, FSK_SHAPE_BROW_INNER_UP, 1, 0.1f},
        {FSK_SIGNAL_BROWS_RAISED, FSK_SHAPE_BROW_OUTER_UP_LEFT, 1, 0.1f},
        {FSK_SIGNAL_BROWS_RAISED, FSK_SHAPE_BROW_OUTER_UP_RIGHT, 1, 0.1f},
    };
    memset(weights, 0, FSK_SHAPE_COUNT * sizeof *weights);
    for (size_t i = 0; i < sizeof effects / sizeof effects[0]; i++) {
        const float above_idle =
            (signals[effects[i].signal] - effects[i].idle) / (1 - effects[i].idle);
        weights[effects[i].shape] = effects[i].gain * glm_clamp_zo(above_idle);
    }
}
