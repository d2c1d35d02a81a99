/// A camera frame, and the masks that come with it.
#ifndef FSK_CAMERA_H
#define FSK_CAMERA_H

#include <facesticker/core.h>

typedef enum fsk_camera_format {
    FSK_CAMERA_RGBA = 0, ///< One plane of four bytes a pixel; alpha is ignored.
    FSK_CAMERA_BGRA,
    FSK_CAMERA_NV12, ///< A Y plane, and one of Cb, Cr pairs at half the width and height.
    FSK_CAMERA_NV21, ///< The same with Cr first.
    FSK_CAMERA_I420, ///< Y, Cb and Cr planes. With pixel strides, any YUV_420_888 of Android.
    FSK_CAMERA_TEXTURE_2D,
    FSK_CAMERA_TEXTURE_EXTERNAL, ///< GL_TEXTURE_EXTERNAL_OES, as from Android's SurfaceTexture.
    /// Two 2D textures, as from iOS: Y, then Cb and Cr as luminance and alpha or red and green.
    FSK_CAMERA_TEXTURE_YCBCR,
} fsk_camera_format;

typedef enum fsk_color_matrix {
    FSK_COLOR_BT601 = 0,
    FSK_COLOR_BT709,
} fsk_color_matrix;

/// Rows of samples in memory, top row first. Nothing after the last sample is read.
typedef struct fsk_camera_plane {
    const void *bytes;
    int32_t row_stride_bytes;   ///< From one row to the next. Default: no padding.
    int32_t pixel_stride_bytes; ///< From one sample, or Cb, Cr pair, to the next. Default: no gap.
} fsk_camera_plane;

typedef enum fsk_mask_format {
    FSK_MASK_BYTES = 0, ///< 255 is inside.
    FSK_MASK_FLOATS,    ///< 1 is inside.
    FSK_MASK_TEXTURE,   ///< A 2D texture, by its red or luminance.
} fsk_mask_format;

/// A grey picture of any size that covers the whole camera picture, as a segmenter gives it.
typedef struct fsk_camera_mask {
    uint32_t struct_size;
    fsk_mask_format format;
    const char *name; ///< As packs call it: "person", "hair", "hands" or one of the app's own.
    int32_t width_px, height_px;
    fsk_camera_plane plane; ///< For bytes and floats.
    uint32_t texture;
    /// These three are as in fsk_camera_frame, but describe the mask.
    int32_t rotation_degrees;
    const float *texture_matrix;
    bool mirrored;
} fsk_camera_mask;

typedef struct fsk_camera_frame {
    uint32_t struct_size;
    fsk_camera_format format;

    /// As stored, before any turn or matrix. Give it for textures too, since GL cannot tell it:
    /// without it they are taken to have the view's picture shape, and are not filtered when small.
    int32_t width_px, height_px;
    fsk_camera_plane planes[3];

    uint32_t textures[2]; ///< GL names. Their first row is the top, unless there is a matrix.
    /// Optional: 16 floats, column-major, from (s, t, 0, 1) with (0, 0) at the frame's bottom-left
    /// to texture coordinates. SurfaceTexture's matrix fits; so does the identity, for a texture
    /// that GL rendered bottom-up.
    const float *texture_matrix;

    int32_t rotation_degrees; ///< The clockwise turn that makes the frame upright.
    bool mirrored;            ///< The frame, once upright, is a mirror image.

    fsk_color_matrix color_matrix; ///< For Y, Cb and Cr.
    bool video_range;              ///< Y runs from 16 to 235 rather than from 0 to 255.

    /// Optional. A mask that a pack needs and that is not among these counts as all outside.
    const fsk_camera_mask *masks;
    uint32_t mask_count;
} fsk_camera_frame;

#endif
