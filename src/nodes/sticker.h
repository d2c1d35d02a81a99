// The kind "2dAnim": frames on a rectangle that moves and turns with the face.
#pragma once

#include "nodes/anchor.h"
#include "nodes/quad.h"
#include "nodes/swing.h"

typedef struct fsk_sticker {
    fsk_quad quad;
    fsk_anchor anchor;
    int start_index, end_index; ///< The landmarks whose distance, times `ratio`, is its width.
    bool keep_size;
    float depth; ///< In metres behind the anchor.
    fsk_swing swing;
} fsk_sticker;

extern const fsk_node_kind fsk_sticker_kind;

/// Reports a sticker whose two landmarks are the same.
void fsk_sticker_check_width(fsk_reader *reader, const fsk_sticker *sticker);

/// The distance of its two landmarks, in pixels.
float fsk_sticker_span(const fsk_sticker *sticker, const fsk_head *head);

/// On the context's face.
void fsk_sticker_lay_out(const fsk_sticker *sticker, float span_px, const fsk_draw_context *context,
                         mat4 picture_from_image);
