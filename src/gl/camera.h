// The steps of drawing a camera frame.
#pragma once

#include "gl/objects.h"

typedef struct fsk_gl_camera_quad {
    fsk_sprite_vertex corners[4]; ///< A triangle strip.
    fsk_area area;                ///< The part of the target to draw in.
    /// The frame is shown so small that one bilinear sample a pixel would skip texels.
    bool is_reduced;
    /// The grid of samples that then covers a pixel, along the picture's x and y. The steps are in
    /// texture coordinates.
    float tap_counts[2], tap_steps[2][2];
} fsk_gl_camera_quad;

/// Finds where the frame goes in the target, and how it is sampled. Makes no GL call.
fsk_gl_camera_quad fsk_gl_place_camera(const fsk_camera_frame *frame, const fsk_draw_list *list);

/// A list that places the picture upright on the whole of an image.
fsk_draw_list fsk_gl_whole_image(int32_t width_px, int32_t height_px);

/// The size of the upright picture: in the frame's pixels or, if it has no size, in the target's.
void fsk_gl_measure_camera(const fsk_camera_frame *frame, const fsk_draw_list *list,
                           float size_px[2]);

fsk_result fsk_gl_check_frame(const fsk_renderer *renderer, const fsk_camera_frame *frame,
                              fsk_error *error);

typedef struct fsk_gl_frame_job {
    const fsk_draw_list *list; ///< Places the picture in the framebuffer that is bound.
    bool is_ours;              ///< The frame's texture is one of the renderer's.
    bool may_alias;            ///< One sample a pixel will do, however small it is drawn.
    unsigned channel_bit;      ///< For a mask: it is drawn into this channel.
} fsk_gl_frame_job;

/// To black. Even without bars it saves time, since a tiled GPU need not load the old content.
void fsk_gl_clear_camera_target(fsk_renderer *renderer);

/// For a frame that has been checked and uploaded.
fsk_result fsk_gl_draw_frame(fsk_renderer *renderer, const fsk_camera_frame *frame,
                             const fsk_gl_frame_job *job, fsk_error *error);

/// Does nothing for a frame that is a texture.
fsk_result fsk_gl_upload_frame(fsk_renderer *renderer, const fsk_camera_frame *frame,
                               fsk_error *error);

/// Uploads a mask of bytes or floats as luminance.
fsk_result fsk_gl_upload_mask(fsk_renderer *renderer, const fsk_camera_mask *mask,
                              fsk_gl_texture *texture, fsk_error *error);

/// Uploads a frame in memory to `camera_planes`: the picture or Y, then the chroma pairs.
fsk_result fsk_gl_upload_planes(fsk_renderer *renderer, const fsk_camera_frame *frame,
                                fsk_error *error);
