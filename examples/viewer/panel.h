// The controls beside the picture: personalities, emotions, the keys, and the latest message.
#pragma once

#include "toolkit/picture.h"

#include <facesticker/facesticker.h>

enum {
    PANEL_WIDTH_PX = 420,
    PANEL_HEIGHT_PX = 640,
    PANEL_UNCHOSEN = -1, ///< The pack's own personality or emotion.
};

typedef struct panel {
    int personality, emotion;
    fsk_error message; ///< Red unless its code is FSK_OK.
    picture image;
} panel;

/// Repaints `image`.
void panel_paint(panel *controls);

/// Selects or deselects the row under the pointer. False if there is none.
bool panel_click(panel *controls, int x_px, int y_px);
