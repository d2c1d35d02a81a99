#include "gl/camera.h"

#include <math.h>

// Aspect ratios this close differ only by rounding to whole pixels, as 854x480 and 1280x720 do.
#define SAME_SHAPE 0.01f
// Bilinear sampling reads two texels a side, so it skips none up to this many texels a pixel.
#define MAX_BILINEAR_TEXELS 2.01f
#define MAX_TAPS 16.0f // As in camera.frag.

// The corner (u, v) of the upright, unmirrored picture: where it goes, and where it is stored.
static fsk_sprite_vertex place_corner(const fsk_camera_frame *frame, const float *matrix,
                                      const fsk_draw_list *list, float u, float v) {
    float s = frame->mirrored ? 1.0f - u : u;
    float t = v;
    for (int turns = (frame->rotation_degrees / 90 % 4 + 4) % 4; turns > 0; turns--) {
        const float turned_s = s;
        s = t;
        t = 1.0f - turned_s;
    }
    fsk_sprite_vertex corner = {.position = {[3] = 1.0f}, .uv = {s, t}, .opacity = 1.0f};
    for (int axis = 0; axis < 2; axis++) {
        const float *row = list->clip_from_picture[axis];
        corner.position[axis] = row[0] * u + row[1] * v + row[2];
        if (matrix) {
            corner.uv[axis] = matrix[axis] * s + matrix[4 + axis] * (1.0f - t) + matrix[12 + axis];
        }
    }
    return corner;
}

// Side 0 is the picture's top, from corner 0 to 1, and side 1 its left, from corner 0 to 2.

static float side_in_texels(const fsk_gl_camera_quad *quad, const fsk_camera_frame *frame,
                            int side) {
    const float *from = quad->corners[0].uv;
    const float *to = quad->corners[1 + side].uv;
    return hypotf((to[0] - from[0]) * (float)frame->width_px,
                  (to[1] - from[1]) * (float)frame->height_px);
}

static float side_in_pixels(const fsk_gl_camera_quad *quad, const fsk_draw_list *list, int side) {
    const float *from = quad->corners[0].position;
    const float *to = quad->corners[1 + side].position;
    return hypotf((to[0] - from[0]) * (float)list->width_px / 2.0f,
                  (to[1] - from[1]) * (float)list->height_px / 2.0f);
}

static bool wants_shape_kept(const fsk_draw_list *list) {
    return list->struct_size > offsetof(fsk_draw_list, fit) && list->fit != FSK_FIT_STRETCH &&
           list->crop.width > 0.0f && list->crop.height > 0.0f;
}

// The player never sees the frame, so the list may have been built for a picture of another shape.
static void keep_shape(fsk_gl_camera_quad *quad, const float texels[2], const fsk_draw_list *list) {
    const float pixels[2] = {side_in_pixels(quad, list, 0), side_in_pixels(quad, list, 1)};
    const float stretch = pixels[0] * texels[1] / (pixels[1] * texels[0]);
    if (!wants_shape_kept(list) || !isnormal(stretch) || fabsf(stretch - 1.0f) < SAME_SHAPE) {
        return;
    }
    const float crop[2] = {list->crop.width, list->crop.height};
    const bool sideways = list->clip_from_picture[0][0] == 0.0f;
    const int sides[2] = {sideways, !sideways}; // Those along the target's x and y.
    const float target_px[2] = {(float)list->width_px, (float)list->height_px};
    const float across = target_px[0] / (texels[sides[0]] * crop[sides[0]]);
    const float down = target_px[1] / (texels[sides[1]] * crop[sides[1]]);
    const float scale = list->fit == FSK_FIT_FILL ? fmaxf(across, down) : fminf(across, down);

    int32_t bars_px[2];
    for (int axis = 0; axis < 2; axis++) {
        const int side = sides[axis];
        for (int corner = 0; corner < 4; corner++) {
            quad->corners[corner].position[axis] *= texels[side] * scale / pixels[side];
        }
        const float spare_px = target_px[axis] - texels[side] * crop[side] * scale;
        bars_px[axis] = (int32_t)lroundf(fmaxf(spare_px, 0.0f) / 2.0f);
    }
    quad->area = (fsk_area){bars_px[0], bars_px[1], list->width_px - 2 * bars_px[0],
                            list->height_px - 2 * bars_px[1]};
}

static void plan_taps(fsk_gl_camera_quad *quad, const float texels[2], const fsk_draw_list *list) {
    for (int side = 0; side < 2; side++) {
        const float pixels = side_in_pixels(quad, list, side);
        const float texels_a_pixel = texels[side] / pixels;
        quad->is_reduced |= texels_a_pixel > MAX_BILINEAR_TEXELS;
        quad->tap_counts[side] = fminf(fmaxf(ceilf(texels_a_pixel - 0.01f), 1.0f), MAX_TAPS);
        for (int axis = 0; axis < 2; axis++) {
            const float span = quad->corners[1 + side].uv[axis] - quad->corners[0].uv[axis];
            quad->tap_steps[side][axis] = span / (pixels * quad->tap_counts[side]);
        }
    }
}

static fsk_gl_camera_quad place_corners(const fsk_camera_frame *frame, const fsk_draw_list *list) {
    const float *matrix = frame->format >= FSK_CAMERA_TEXTURE_2D ? frame->texture_matrix : NULL;
    fsk_gl_camera_quad quad = {.area = list->area};
    for (int corner = 0; corner < 4; corner++) {
        quad.corners[corner] =
            place_corner(frame, matrix, list, (float)(corner & 1), (float)(corner >> 1));
    }
    return quad;
}

void fsk_gl_measure_camera(const fsk_camera_frame *frame, const fsk_draw_list *list,
                           float size_px[2]) {
    const fsk_gl_camera_quad quad = place_corners(frame, list);
    for (int side = 0; side < 2; side++) {
        size_px[side] = frame->width_px > 0 && frame->height_px > 0
                            ? side_in_texels(&quad, frame, side)
                            : side_in_pixels(&quad, list, side);
    }
}

fsk_gl_camera_quad fsk_gl_place_camera(const fsk_camera_frame *frame, const fsk_draw_list *list) {
    fsk_gl_camera_quad quad = place_corners(frame, list);
    if (frame->width_px > 0 && frame->height_px > 0) {
        const float texels[2] = {side_in_texels(&quad, frame, 0), side_in_texels(&quad, frame, 1)};
        keep_shape(&quad, texels, list);
        plan_taps(&quad, texels, list);
    }
    return quad;
}

fsk_draw_list fsk_gl_whole_image(int32_t width_px, int32_t height_px) {
    return (fsk_draw_list){.width_px = width_px,
                           .height_px = height_px,
                           .area = {0, 0, width_px, height_px},
                           .clip_from_picture = {{2, 0, -1}, {0, 2, -1}}};
}
