#include "toolkit/paint.h"

#include <math.h>

#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>

static void blend_pixel(picture *canvas, int x, int y, uint32_t color, float coverage) {
    const float alpha = (float)(color & 255) / 255 * coverage;
    if (x < 0 || y < 0 || x >= canvas->width_px || y >= canvas->height_px || alpha <= 0) {
        return;
    }
    uint8_t *pixel = picture_pixel(canvas, x, y);
    const float below = (float)pixel[3] / 255 * (1 - alpha);
    for (int channel = 0; channel < 3; channel++) {
        const float above = (float)(color >> (24 - 8 * channel) & 255);
        pixel[channel] =
            (uint8_t)lroundf((above * alpha + (float)pixel[channel] * below) / (alpha + below));
    }
    pixel[3] = (uint8_t)lroundf(255 * (alpha + below));
}

void paint_box(picture *canvas, int x, int y, int width_px, int height_px, uint32_t color) {
    for (int row = y; row < y + height_px; row++) {
        for (int column = x; column < x + width_px; column++) {
            blend_pixel(canvas, column, row, color, 1);
        }
    }
}

static float clamp(float value, float max) {
    return fminf(fmaxf(value, 0), max);
}

void paint_line(picture *canvas, const float from[2], const float to[2], float width_px,
                uint32_t color) {
    const float radius = width_px / 2 + 0.5f;
    const int left = (int)clamp(fminf(from[0], to[0]) - radius, (float)canvas->width_px);
    const int right = (int)clamp(fmaxf(from[0], to[0]) + radius, (float)canvas->width_px);
    const int top = (int)clamp(fminf(from[1], to[1]) - radius, (float)canvas->height_px);
    const int bottom = (int)clamp(fmaxf(from[1], to[1]) + radius, (float)canvas->height_px);
    const float run = to[0] - from[0];
    const float rise = to[1] - from[1];
    const float length_squared = fmaxf(run * run + rise * rise, 1e-6f);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const float dx = (float)x + 0.5f - from[0];
            const float dy = (float)y + 0.5f - from[1];
            const float along = clamp((dx * run + dy * rise) / length_squared, 1);
            const float distance = hypotf(dx - along * run, dy - along * rise);
            blend_pixel(canvas, x, y, color, clamp(radius - distance, 1));
        }
    }
}

void paint_dot(picture *canvas, float x, float y, float radius_px, uint32_t color) {
    const float centre[2] = {x, y};
    paint_line(canvas, centre, centre, 2 * radius_px, color);
}

void paint_picture(picture *canvas, int x, int y, const picture *image) {
    for (int row = 0; row < image->height_px; row++) {
        for (int column = 0; column < image->width_px; column++) {
            const uint8_t *pixel = picture_pixel(image, column, row);
            const uint32_t color =
                (uint32_t)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3];
            blend_pixel(canvas, x + column, y + row, color, 1);
        }
    }
}

static char printable(char letter) {
    return (char)(letter >= ' ' && letter <= '~' ? letter : '?');
}

void paint_text(picture *canvas, int x, int y, int scale, const char *text, uint32_t color) {
    for (; *text; text++) {
        char letter[2] = {printable(*text)};
        float strokes[32][4][4]; // Four corners each, of x, y, z and a colour.
        const int count = stb_easy_font_print(0, 0, letter, NULL, strokes, sizeof strokes);
        for (int i = 0; i < count; i++) {
            const float *first = strokes[i][0];
            const float *last = strokes[i][2];
            paint_box(canvas, x + scale * (int)first[0], y + scale * (int)first[1],
                      scale * (int)(last[0] - first[0]), scale * (int)(last[1] - first[1]), color);
        }
        x += paint_text_width_px(letter, scale);
    }
}

int paint_text_width_px(const char *text, int scale) {
    int width_px = 0;
    for (; *text; text++) {
        width_px += scale * stb_easy_font_width((char[2]){printable(*text)});
    }
    return width_px;
}
