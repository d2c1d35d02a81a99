#include "draw/projection.h"

#include "core/error.h"
#include "core/sized.h"

#include <cglm/affine2d.h>

enum {
    MAX_SIDE_PX = 1 << 15
};

static bool is_side(int32_t length_px) {
    return length_px > 0 && length_px <= MAX_SIDE_PX;
}

static fsk_result check_view(const fsk_view *view, fsk_error *error) {
    if (!is_side(view->width_px) || !is_side(view->height_px)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the view is %d x %d, but sides run from 1 to %d", view->width_px,
                        view->height_px, MAX_SIDE_PX);
    }
    if ((view->picture_width_px || view->picture_height_px) &&
        !(is_side(view->picture_width_px) && is_side(view->picture_height_px))) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the view's picture is %d x %d; give both sides, from 1 to %d, or neither",
                        view->picture_width_px, view->picture_height_px, MAX_SIDE_PX);
    }
    if (view->rotation_degrees % 90 != 0) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the view's rotation_degrees is %d, but must be a multiple of 90",
                        view->rotation_degrees);
    }
    if ((unsigned)view->fit > FSK_FIT_STRETCH) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "the view's fit is %d, which is no fsk_fit",
                        (int)view->fit);
    }
    const fsk_rect *crop = &view->crop;
    const float slack = 1e-4f;
    if (!(crop->x >= 0.0f && crop->width > slack && crop->x + crop->width <= 1.0f + slack &&
          crop->y >= 0.0f && crop->height > slack && crop->y + crop->height <= 1.0f + slack)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the view's crop is %g x %g at (%g, %g), but must be a part of the "
                        "picture, in fractions from 0 to 1",
                        crop->width, crop->height, crop->x, crop->y);
    }
    return FSK_OK;
}

void fsk_fit_size(fsk_fit fit, const float space[2], float size[2]) {
    const float across = space[0] / size[0];
    const float down = space[1] / size[1];
    const float even = fit == FSK_FIT_FILL ? fmaxf(across, down) : fminf(across, down);
    size[0] *= fit == FSK_FIT_STRETCH ? across : even;
    size[1] *= fit == FSK_FIT_STRETCH ? down : even;
}

static int quarter_turns(const fsk_view *view) {
    return (view->rotation_degrees / 90 % 4 + 4) % 4;
}

static void choose_picture_size(fsk_projection *projection, const uint32_t tracked_size_px[2]) {
    const fsk_view *view = &projection->view;
    if (view->picture_width_px) {
        projection->width_px = (float)view->picture_width_px;
        projection->height_px = (float)view->picture_height_px;
    } else if (tracked_size_px[0]) {
        projection->width_px = (float)tracked_size_px[0];
        projection->height_px = (float)tracked_size_px[1];
    } else {
        const bool sideways = quarter_turns(view) % 2;
        projection->width_px = (float)(sideways ? view->height_px : view->width_px);
        projection->height_px = (float)(sideways ? view->width_px : view->height_px);
    }
    projection->distance_px = fsk_eye_distance_px(projection->height_px);
}

// `extent` is how much of the target the picture spans, 1 being all. The steps apply in reverse.
static void map_picture(const fsk_view *view, const vec2 extent, mat3 clip_from_picture) {
    static const float cosines[4] = {1.0f, 0.0f, -1.0f, 0.0f};
    const float cosine = cosines[quarter_turns(view)];
    const float sine = cosines[(quarter_turns(view) + 3) % 4];
    const fsk_rect *crop = &view->crop;

    glm_scale2d_make(clip_from_picture, (vec2){extent[0], view->top_down ? extent[1] : -extent[1]});
    glm_mat3_mul(clip_from_picture, (mat3){{cosine, sine, 0}, {-sine, cosine, 0}, {0, 0, 1}},
                 clip_from_picture);
    glm_scale2d(clip_from_picture,
                (vec2){(view->mirrored ? -2.0f : 2.0f) / crop->width, 2.0f / crop->height});
    glm_translate2d(clip_from_picture,
                    (vec2){-crop->x - crop->width / 2.0f, -crop->y - crop->height / 2.0f});
}

static void find_visible_part(fsk_projection *projection, mat3 clip_from_plane, const vec2 extent) {
    const fsk_view *view = &projection->view;
    const vec2 shown = {fminf(extent[0], 1.0f), fminf(extent[1], 1.0f)};
    const int32_t bar_x = (int32_t)lroundf((1.0f - shown[0]) * (float)view->width_px / 2.0f);
    const int32_t bar_y = (int32_t)lroundf((1.0f - shown[1]) * (float)view->height_px / 2.0f);
    projection->area =
        (fsk_area){bar_x, bar_y, view->width_px - 2 * bar_x, view->height_px - 2 * bar_y};

    mat3 plane_from_clip;
    vec3 one;
    vec3 other;
    glm_mat3_inv(clip_from_plane, plane_from_clip);
    glm_mat3_mulv(plane_from_clip, (vec3){-shown[0], -shown[1], 1.0f}, one);
    glm_mat3_mulv(plane_from_clip, (vec3){shown[0], shown[1], 1.0f}, other);
    projection->visible = (fsk_box){fminf(one[0], other[0]), fminf(one[1], other[1]),
                                    fmaxf(one[0], other[0]), fmaxf(one[1], other[1])};
}

// Depth shrinks things towards the picture's centre. Points at z = 0 stay where they are.
static void add_perspective(fsk_projection *projection, mat3 clip_from_plane) {
    vec3 centre;
    glm_mat3_mulv(clip_from_plane, (vec3){projection->width_px / 2, projection->height_px / 2, 1},
                  centre);
    const float per_px = 1.0f / projection->distance_px;
    glm_mat4_copy((mat4){{clip_from_plane[0][0], clip_from_plane[0][1], 0.0f, 0.0f},
                         {clip_from_plane[1][0], clip_from_plane[1][1], 0.0f, 0.0f},
                         {centre[0] * per_px, centre[1] * per_px, 0.0f, per_px},
                         {clip_from_plane[2][0], clip_from_plane[2][1], 0.0f, 1.0f}},
                  projection->clip_from_pixels);
}

fsk_result fsk_projection_make(const fsk_view *view, const uint32_t tracked_size_px[2],
                               fsk_projection *projection, fsk_error *error) {
    FSK_TRY(FSK_SIZED_READ(fsk_view, &projection->view, view, error));
    view = &projection->view;
    if (view->crop.width == 0.0f && view->crop.height == 0.0f) {
        projection->view.crop = (fsk_rect){0.0f, 0.0f, 1.0f, 1.0f};
    }
    FSK_TRY(check_view(view, error));
    choose_picture_size(projection, tracked_size_px);
    projection->mirrors_faces = view->mirrored && !view->mirror_stickers;

    const int across = quarter_turns(view) % 2;
    vec2 target_px = {(float)view->width_px, (float)view->height_px};
    vec2 extent;
    extent[across] = projection->width_px * view->crop.width;
    extent[1 - across] = projection->height_px * view->crop.height;
    fsk_fit_size(view->fit, target_px, extent);
    glm_vec2_div(extent, target_px, extent);

    mat3 mapping;
    map_picture(view, extent, mapping);
    for (int column = 0; column < 3; column++) {
        projection->clip_from_picture[0][column] = mapping[column][0];
        projection->clip_from_picture[1][column] = mapping[column][1];
    }
    if (projection->mirrors_faces) {
        glm_translate2d_x(mapping, 1.0f);
        glm_scale2d(mapping, (vec2){-1.0f, 1.0f});
    }
    glm_scale2d(mapping, (vec2){1.0f / projection->width_px, 1.0f / projection->height_px});
    find_visible_part(projection, mapping, extent);
    add_perspective(projection, mapping);
    return FSK_OK;
}

void fsk_projection_place_head(const fsk_projection *projection, const uint32_t tracked_size_px[2],
                               fsk_head *head) {
    vec2 scale = {projection->width_px / (float)tracked_size_px[0],
                  projection->height_px / (float)tracked_size_px[1]};
    for (int point = 0; point < FSK_LANDMARK_COUNT; point++) {
        glm_vec2_mul(head->points[point], scale, head->points[point]);
    }
    head->pixels_per_metre *= sqrtf(scale[0] * scale[1]);
    if (projection->mirrors_faces) {
        fsk_head_mirror(head, projection->width_px);
    }
}

void fsk_projection_to_output(const fsk_projection *projection, const float clip[4],
                              float position_px[2]) {
    // A point at or behind the eye has no place in the picture; this puts it far outside.
    const float w = fmaxf(clip[3], 1e-3f);
    const float down = projection->view.top_down ? clip[1] : -clip[1];
    position_px[0] = (clip[0] / w + 1.0f) * (float)projection->view.width_px / 2.0f;
    position_px[1] = (down / w + 1.0f) * (float)projection->view.height_px / 2.0f;
}

static int32_t clamp_px(float position, int32_t start, int32_t length) {
    return (int32_t)fminf(fmaxf(position, (float)start), (float)(start + length));
}

fsk_area fsk_projection_area_of(const fsk_projection *projection, fsk_box box_px) {
    // The picture is centred, so its area is the same counted from the top or from the bottom.
    const fsk_area *picture = &projection->area;
    const int32_t left = clamp_px(floorf(box_px.left), picture->x, picture->width);
    const int32_t right = clamp_px(ceilf(box_px.right), picture->x, picture->width);
    const int32_t top = clamp_px(floorf(box_px.top), picture->y, picture->height);
    const int32_t bottom = clamp_px(ceilf(box_px.bottom), picture->y, picture->height);
    return (fsk_area){left, projection->view.top_down ? top : projection->view.height_px - bottom,
                      right - left, bottom - top};
}
