// Easing curves: CSS's, a bounce and a spring.
#pragma once

#include "config/reader.h"

typedef enum fsk_easing_curve {
    FSK_EASING_LINEAR = 0,
    FSK_EASING_BEZIER,
    FSK_EASING_STEPS,
    FSK_EASING_BOUNCE,
    FSK_EASING_SPRING,
} fsk_easing_curve;

typedef struct fsk_easing {
    fsk_easing_curve curve;
    /// A Bézier's x1, y1, x2 and y2; or the count of steps, and 1 if each comes at its start.
    float numbers[4];
} fsk_easing;

fsk_read fsk_read_easing; ///< fsk_easing

/// For a fraction from 0 to 1. The result may overshoot.
float fsk_ease(const fsk_easing *easing, float fraction);
