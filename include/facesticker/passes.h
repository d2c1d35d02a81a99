/// Effects on the camera picture, as a draw list gives them. fsk_renderer_draw_camera runs them;
/// this header is for those who write another backend, with docs/backends.md.
#ifndef FSK_PASSES_H
#define FSK_PASSES_H

#include <facesticker/view.h>

enum {
    FSK_SMALL_IMAGE_SIDE_PX = 256,
    FSK_MAX_MASKS = 4, ///< That the packs of one player may use.
    FSK_MAX_MASK_NAME_BYTES = 31,
};

/// RGBA images of 8 bits a channel, which are sampled bilinearly and clamped. Their first row is
/// the top.
typedef enum fsk_pass_image {
    FSK_IMAGE_NONE = 0,
    FSK_IMAGE_PICTURE, ///< Starts as the upright, unmirrored camera picture, with an alpha of 1.
    FSK_IMAGE_SECOND,  ///< Of the same size.
    FSK_IMAGE_SMALL_A, ///< These three are squares of FSK_SMALL_IMAGE_SIDE_PX.
    FSK_IMAGE_SMALL_B,
    FSK_IMAGE_SMALL_C,
    FSK_IMAGE_TEXTURE, ///< As an input: the pass's `texture`.
} fsk_pass_image;

/// Each is the file of its name in shaders/, which says what its inputs and parameters are.
typedef enum fsk_pass_shader {
    FSK_PASS_COPY = 0,
    FSK_PASS_BLUR,
    FSK_PASS_SKIN_BLUR,
    FSK_PASS_SMOOTH,
    FSK_PASS_MAKEUP,
    FSK_PASS_BLEND,
    FSK_PASS_MASK,
    FSK_PASS_PAINT,
    FSK_PASS_MATTE,
    FSK_PASS_LOOKUP,
    FSK_PASS_SHADER_COUNT,
} fsk_pass_shader;

typedef enum fsk_pass_write {
    FSK_WRITE_ALL = 0,
    FSK_WRITE_OVER,  ///< As FSK_BLEND_NORMAL.
    FSK_WRITE_ALPHA, ///< Leaves the colour as it is.
} fsk_pass_write;

/// Where something shows: inside one of the app's masks, and outside another. Each is zero for
/// none, or has the bit of that mask's index in the list.
typedef struct fsk_draw_mask {
    uint32_t within, behind;
} fsk_draw_mask;

typedef struct fsk_mask_name {
    char text[FSK_MAX_MASK_NAME_BYTES + 1];
} fsk_mask_name;

/// Triangles drawn into an image, without depth test or culling.
typedef struct fsk_draw_pass {
    fsk_pass_shader shader;
    fsk_pass_image inputs[3];
    int32_t texture; ///< Index into the list's textures, if an input asks for it.
    fsk_pass_image output;
    fsk_pass_write write;
    fsk_draw_mask mask;
    /// As in fsk_draw_sprites. Positions are in the output's clip space, with a w of 1.
    uint32_t first_vertex, first_index, index_count;
    fsk_rect area; ///< Holds the triangles, in fractions of the output.
    float parameters[4][4];
} fsk_draw_pass;

/// What the packs that play or load may ask for, so that a backend can compile it ahead.
typedef struct fsk_shader_needs {
    uint32_t passes, masked_passes; ///< Bits by fsk_pass_shader.
    bool masked_sprites, shadows;
} fsk_shader_needs;

#endif
