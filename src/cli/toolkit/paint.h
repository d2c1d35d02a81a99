// Dots, lines and labels on a picture. Colours are 0xRRGGBBAA, with straight alpha. Whatever falls
// outside the picture is left out.
#pragma once

#include "toolkit/picture.h"

enum {
    PAINT_TEXT_HEIGHT_PX = 9 ///< At scale 1, descenders included; digits take the upper 7.
};

void paint_box(picture *canvas, int x, int y, int width_px, int height_px, uint32_t color);
void paint_dot(picture *canvas, float x, float y, float radius_px, uint32_t color);
void paint_line(picture *canvas, const float from[2], const float to[2], float width_px,
                uint32_t color);

/// Draws `image` over the canvas, with its top-left at x, y.
void paint_picture(picture *canvas, int x, int y, const picture *image);

/// One line, with its top-left at x, y. Letters outside ASCII show as question marks.
void paint_text(picture *canvas, int x, int y, int scale, const char *text, uint32_t color);
int paint_text_width_px(const char *text, int scale);
