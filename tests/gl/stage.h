// A context, a renderer and a target to look at. A failure fails the test.
#ifndef TESTS_GL_STAGE_H
#define TESTS_GL_STAGE_H

#include "support/heap.h"
#include "toolkit/gl_context.h"

#include <facesticker/renderer.h>

typedef struct gl_stage {
    gl_context context;
    fsk_renderer *renderer;
    test_heap heap; ///< The renderer's.
    picture seen;   ///< The target after the last stage_look, first row first.
} gl_stage;

/// Makes a transparent target. `options` may be NULL.
void stage_open(gl_stage *stage, int width_px, int height_px, const fsk_renderer_options *options);

/// Also checks that GL saw no error, and that the renderer left no memory or GL object behind.
void stage_close(gl_stage *stage);

void stage_resize(gl_stage *stage, int width_px, int height_px);
void stage_look(gl_stage *stage);

/// Clears to 0xRRGGBBAA, draws and looks.
void stage_draw(gl_stage *stage, uint32_t background, const fsk_draw_list *list);

fsk_renderer_stats stage_stats(const gl_stage *stage);

/// Asks GL itself how many objects the current context has, its target's two aside.
int count_gl_objects(void);

picture copy_picture(const picture *image);

/// The largest difference in any channel of any pixel.
int picture_distance(const picture *a, const picture *b);

/// Compares what the stage last saw with 0xRRGGBBAA.
#define assert_pixel(stage, x, y, color, tolerance)                                                \
    check_pixel(&(stage)->seen, x, y, color, tolerance, __LINE__)
void check_pixel(const picture *image, int x, int y, uint32_t color, int tolerance, int line);

#endif
