// A context, a renderer and a target to read back. A failure fails the test.
#pragma once

#include "support/heap.h"
#include "toolkit/gl_context.h"

#include <facesticker/renderer.h>

typedef struct gl_fixture {
    gl_context context;
    fsk_renderer *renderer;
    test_heap heap; ///< The renderer's.
    picture image;  ///< The target after the last fixture_read_pixels, first row first.
} gl_fixture;

/// Makes a transparent target. `options` may be NULL.
void fixture_open(gl_fixture *fixture, int width_px, int height_px,
                  const fsk_renderer_options *options);

/// Also checks that GL saw no error, and that the renderer left no memory or GL object behind.
void fixture_close(gl_fixture *fixture);

void fixture_resize(gl_fixture *fixture, int width_px, int height_px);
void fixture_read_pixels(gl_fixture *fixture);

/// Clears to 0xRRGGBBAA, draws and reads the pixels.
void fixture_draw(gl_fixture *fixture, uint32_t background, const fsk_draw_list *list);

fsk_renderer_stats fixture_stats(const gl_fixture *fixture);

/// Asks GL itself how many objects the current context has, without the target's two.
int count_gl_objects(void);

picture copy_picture(const picture *image);

/// The largest difference in any channel of any pixel.
int picture_distance(const picture *a, const picture *b);

/// Compares a pixel of the fixture's image with 0xRRGGBBAA.
#define assert_pixel(fixture, x, y, color, tolerance)                                              \
    check_pixel(&(fixture)->image, x, y, color, tolerance, __LINE__)
void check_pixel(const picture *image, int x, int y, uint32_t color, int tolerance, int line);
