// The kind "screen": frames that cover the view, or are pinned to a point of it.
#pragma once

#include "nodes/quad.h"

/// The values of `pin` are three rows of three, from the top-left.
enum {
    FSK_PIN_CENTER = 4,
    FSK_PIN_BOTTOM_LEFT = 6,
};

typedef struct fsk_screen {
    fsk_quad
        quad;    ///< With a pin, `ratio` is its width over the view's; without, it scales the fit.
    fsk_fit fit; ///< Used without a pin.
    int pin;     ///< Or FSK_NONE.
} fsk_screen;

extern const fsk_node_kind fsk_screen_kind;
extern const fsk_key fsk_screen_keys[];
extern const char *const fsk_fit_names[], *const fsk_pin_names[];

/// Warns of `fit` with a pin, and of `ratio` without one.
void fsk_screen_check(fsk_reader *reader, const cJSON *object, fsk_node *node);
void fsk_screen_lay_out(const fsk_screen *screen, const fsk_draw_context *context,
                        mat4 picture_from_image);
