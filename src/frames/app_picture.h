// A picture from the app, made into a frame or a model's texture. It is immutable and counts its
// references. A stream of its one texture paces the upload, and keeps it alive for draw lists.
#pragma once

#include "config/properties.h"
#include "frames/stream.h"

#include <facesticker/property.h>

#include <stdatomic.h>

typedef struct fsk_app_picture {
    atomic_size_t references;
    fsk_allocator allocator;
    fsk_stream *stream;
    fsk_frame frame; ///< If it replaces frames.
    fsk_draw_texture texture;
    fsk_frame_set set;
} fsk_app_picture;

typedef struct fsk_app_picture_format {
    fsk_picture_use use;
    float aspect; ///< The width over the height that a frame is drawn at; 0 to stretch it.
    int max_side_px;
} fsk_app_picture_format;

fsk_result fsk_app_picture_create(const fsk_bitmap *bitmap, fsk_app_picture_format format,
                                  fsk_worker *worker, const fsk_allocator *allocator,
                                  fsk_app_picture **picture, fsk_error *error);

/// Accepts NULL.
void fsk_app_picture_release(fsk_app_picture *picture);

static inline size_t fsk_app_picture_bytes(const fsk_app_picture *picture) {
    return fsk_extent_bytes((fsk_extent){picture->texture.width_px, picture->texture.height_px});
}
