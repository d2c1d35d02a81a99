// The emotion that the app has asked the characters to show.
#ifndef FSK_PLAYER_3D_MOOD_H
#define FSK_PLAYER_3D_MOOD_H

#include <facesticker/expression.h>

/// All zero leaves the characters as their pack has them.
typedef struct fsk_mood {
    bool has_personality, has_emotion;
    fsk_personality personality;
    fsk_emotion emotion;
    float intensity;
} fsk_mood;

#endif
