// Adds passes on the camera picture to a list. Nodes add them in any order; stages sort them.
#pragma once

#include "draw/context.h"

/// Between stages, the picture so far is in FSK_IMAGE_PICTURE. Only the last may leave it
/// elsewhere.
typedef enum fsk_pass_stage {
    FSK_STAGE_REDUCE_FACES,
    FSK_STAGE_BLUR_FACES,
    FSK_STAGE_BEFORE_SMOOTH, ///< Each stage called BEFORE copies what the next one reads.
    FSK_STAGE_SMOOTH,
    FSK_STAGE_BEFORE_MAKEUP,
    FSK_STAGE_MAKEUP,
    FSK_STAGE_BLENDED_MASKS,
    FSK_STAGE_PERSON, ///< Puts that mask into the picture's alpha, where the warp moves it too.
    FSK_STAGE_BEFORE_WARP,
    FSK_STAGE_WARP,
    FSK_STAGE_BACKGROUND,
    FSK_STAGE_FOREGROUND,
    FSK_STAGE_COLOR,
} fsk_pass_stage;

#define FSK_WHOLE_IMAGE ((fsk_box){0, 0, 1, 1})

/// Adds to a list's capacity so many passes with boxes, and these vertices and indices beside.
void fsk_pass_capacity(size_t pass_count, size_t vertex_count, size_t index_count,
                       size_t *capacity);

/// From picture space to fractions of the unmirrored image.
void fsk_image_point(const fsk_draw_context *context, const float point_px[2], float point[2]);
fsk_box fsk_image_box(const fsk_draw_context *context, fsk_box box_px);

/// `at` is in fractions of the output.
fsk_sprite_vertex fsk_pass_vertex(const float at[2], const float uv[2], float opacity);

/// Starts a pass. Its triangles are the vertices and indices that the list gets until fsk_pass_end.
void fsk_pass_begin(fsk_draw_context *context, fsk_draw_pass *pass);
void fsk_pass_end(fsk_draw_context *context, fsk_pass_stage stage, fsk_draw_pass *pass);

/// Returns its top-left, top-right, bottom-left and bottom-right, to fill.
fsk_sprite_vertex *fsk_pass_add_quad(fsk_draw_context *context);

/// A whole pass, which draws the box `from` of its input onto the box `to` of its output.
void fsk_pass_add_box(fsk_draw_context *context, fsk_pass_stage stage, fsk_draw_pass pass,
                      fsk_box to, fsk_box from);

/// Copies a box of the picture, and a margin for filtering, into FSK_IMAGE_SECOND.
void fsk_pass_copy_box(fsk_draw_context *context, fsk_pass_stage stage, fsk_box box);
