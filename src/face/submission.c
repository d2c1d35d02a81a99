#include "face/submission.h"

#include "core/error.h"
#include "core/sized.h"
#include "face/layouts.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define REFUSE(error, ...) FSK_FAIL(error, FSK_ERROR_ARGUMENT, "fsk_tracking." __VA_ARGS__)

enum {
    V1_FACE_SIZE = offsetof(fsk_face, shapes) + sizeof(const float *),
    /// 32-bit ARM pads the struct to the alignment of its id.
    V1_FACE_STRIDE =
        (V1_FACE_SIZE + _Alignof(fsk_face) - 1) / _Alignof(fsk_face) * _Alignof(fsk_face),
    MAX_CONTOURS = 64,
    MAX_PICTURE_PX = 65536,
    MAX_CROP_SIZE = 4,
};

// A stride of 0 must suit both an old program and the same one built again with newer headers.
_Static_assert(sizeof(fsk_face) == V1_FACE_STRIDE,
               "grow fsk_tracking with fsk_face, and take the default stride from its struct_size");

fsk_face fsk_submission_face(const fsk_tracking *tracking, uint32_t index) {
    fsk_face face = {0};
    const size_t stride = tracking->face_stride_bytes;
    memcpy(&face, (const char *)tracking->faces + index * stride,
           stride < sizeof face ? stride : sizeof face);
    return face;
}

static fsk_result check_picture(fsk_tracking *tracking, fsk_error *error) {
    if (tracking->rotation_degrees % 90 != 0) {
        return REFUSE(error, "rotation_degrees is %" PRId32 ", but must be a multiple of 90",
                      tracking->rotation_degrees);
    }
    tracking->rotation_degrees = (tracking->rotation_degrees % 360 + 360) % 360;
    const bool empty = tracking->width_px == 0 || tracking->height_px == 0;
    if ((empty && tracking->face_count > 0) || (uint32_t)tracking->width_px > MAX_PICTURE_PX ||
        (uint32_t)tracking->height_px > MAX_PICTURE_PX) {
        return REFUSE(error,
                      "width_px and height_px are %" PRId32 " and %" PRId32
                      "; give the size of the tracker's picture, from 1 to %d",
                      tracking->width_px, tracking->height_px, MAX_PICTURE_PX);
    }
    return FSK_OK;
}

void fsk_submission_picture_size(const fsk_tracking *tracking, float size_px[2]) {
    const bool sideways = tracking->rotation_degrees % 180 != 0;
    const float width_px = (float)(sideways ? tracking->height_px : tracking->width_px);
    const float height_px = (float)(sideways ? tracking->width_px : tracking->height_px);
    size_px[0] = fmaxf(roundf(width_px / tracking->crop.width), fminf(width_px, 1.0f));
    size_px[1] = fmaxf(roundf(height_px / tracking->crop.height), fminf(height_px, 1.0f));
}

static bool overlaps_picture(float start, float size) {
    return size > 0.0f && size <= (float)MAX_CROP_SIZE && start < 1.0f && start + size > 0.0f;
}

static fsk_result check_crop(fsk_tracking *tracking, fsk_error *error) {
    fsk_rect *crop = &tracking->crop;
    if (crop->x == 0.0f && crop->y == 0.0f && crop->width == 0.0f && crop->height == 0.0f) {
        crop->width = crop->height = 1.0f;
    }
    if (!overlaps_picture(crop->x, crop->width) || !overlaps_picture(crop->y, crop->height)) {
        return REFUSE(error,
                      "crop is %g x %g at (%g, %g), but must overlap the camera picture and be in "
                      "fractions of its size, above 0 and at most %d",
                      (double)crop->width, (double)crop->height, (double)crop->x, (double)crop->y,
                      MAX_CROP_SIZE);
    }
    float size_px[2];
    fsk_submission_picture_size(tracking, size_px);
    if (fmaxf(size_px[0], size_px[1]) > (float)MAX_PICTURE_PX) {
        return REFUSE(error,
                      "crop is %g x %g, which makes the whole picture %g x %g of the tracker's "
                      "pixels; the limit is %d",
                      (double)crop->width, (double)crop->height, (double)size_px[0],
                      (double)size_px[1], MAX_PICTURE_PX);
    }
    return FSK_OK;
}

static fsk_result check_format(fsk_tracking *tracking, fsk_error *error) {
    if ((unsigned)tracking->layout > FSK_LAYOUT_VISION76) {
        return REFUSE(error, "layout is %d, which is not a valid fsk_layout",
                      (int)tracking->layout);
    }
    if ((unsigned)tracking->shape_order > FSK_SHAPE_ORDER_MEDIAPIPE) {
        return REFUSE(error, "shape_order is %d, which is not a valid fsk_shape_order",
                      (int)tracking->shape_order);
    }
    const uint32_t numbers = tracking->has_z ? 3 : 2;
    const uint32_t point_size = numbers * (tracking->doubles ? 8 : 4);
    if (tracking->point_stride_bytes == 0) {
        tracking->point_stride_bytes = point_size;
    } else if (tracking->point_stride_bytes < point_size) {
        return REFUSE(error,
                      "point_stride_bytes is %" PRIu32 ", but a point of %" PRIu32
                      " %s takes %" PRIu32 " bytes",
                      tracking->point_stride_bytes, numbers,
                      tracking->doubles ? "doubles" : "floats", point_size);
    }
    if (tracking->face_stride_bytes == 0) {
        tracking->face_stride_bytes = V1_FACE_STRIDE;
    } else if (tracking->face_stride_bytes < V1_FACE_SIZE) {
        return REFUSE(error, "face_stride_bytes is %" PRIu32 "; set it to sizeof(fsk_face)",
                      tracking->face_stride_bytes);
    }
    if (!tracking->faces && tracking->face_count > 0) {
        return REFUSE(error, "faces is NULL, but face_count is %" PRIu32, tracking->face_count);
    }
    return FSK_OK;
}

/// Also finds how many points the table expects of a face.
static fsk_result check_table(const fsk_tracking *tracking, uint32_t *point_count,
                              fsk_error *error) {
    float sums[FSK_LANDMARK_COUNT] = {0};
    bool used[FSK_LANDMARK_COUNT] = {0};
    for (uint32_t i = 0; tracking->table && i < tracking->table_count; i++) {
        const fsk_layout_term term = tracking->table[i];
        if (term.landmark >= FSK_LANDMARK_COUNT) {
            return REFUSE(error,
                          "table[%" PRIu32 "].landmark is %d, but landmarks run from 0 to %d", i,
                          term.landmark, FSK_LANDMARK_COUNT - 1);
        }
        sums[term.landmark] += term.weight;
        used[term.landmark] = true;
        *point_count = term.point < *point_count ? *point_count : term.point + 1u;
    }
    int used_count = 0;
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        used_count += used[i];
        if (used[i] && !(fabsf(sums[i] - 1.0f) <= 0.002f)) {
            return REFUSE(error, "table: the weights of landmark %d add up to %g, not to 1", i,
                          (double)sums[i]);
        }
    }
    if (used_count < 2) {
        return REFUSE(error, "table gives %d landmarks, but FSK_LAYOUT_TABLE needs at least 2",
                      used_count);
    }
    return FSK_OK;
}

// The checks of one face start their messages at its field.

static fsk_result check_contours(const fsk_face *face, fsk_error *error) {
    if (!face->contours) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "contours is NULL, but the layout is FSK_LAYOUT_CONTOURS");
    }
    if (face->contour_count > MAX_CONTOURS) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "contour_count is %" PRIu32 "; the limit is %d",
                        face->contour_count, MAX_CONTOURS);
    }
    int counts[FSK_FEATURE_MOUTH_CORNER + 1] = {0};
    bool empty = true;
    for (uint32_t i = 0; i < face->contour_count; i++) {
        const fsk_contour *contour = &face->contours[i];
        if ((unsigned)contour->feature > FSK_FEATURE_MOUTH_CORNER) {
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                            "contours[%" PRIu32 "].feature is %d, which is not a valid fsk_feature",
                            i, (int)contour->feature);
        }
        if (contour->point_count > FSK_MAX_CONTOUR_POINTS) {
            return FSK_FAIL(error, FSK_ERROR_LIMIT,
                            "contours[%" PRIu32 "] has %" PRIu32 " points; the limit is %d", i,
                            contour->point_count, FSK_MAX_CONTOUR_POINTS);
        }
        if (contour->point_count > 0 && !contour->points) {
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "contours[%" PRIu32 "].points is NULL", i);
        }
        counts[contour->feature] += contour->point_count > 0;
        empty &= contour->point_count == 0;
    }
    // ML Kit lists faces other than the most prominent with empty contours. They are skipped.
    if (!empty && counts[FSK_FEATURE_EYE] != 2 && counts[FSK_FEATURE_PUPIL] != 2) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "contours has %d of FSK_FEATURE_EYE and %d of FSK_FEATURE_PUPIL, but "
                        "needs 2 of either",
                        counts[FSK_FEATURE_EYE], counts[FSK_FEATURE_PUPIL]);
    }
    return FSK_OK;
}

static fsk_result check_points(fsk_layout layout, uint32_t table_point_count, const fsk_face *face,
                               fsk_error *error) {
    // ML Kit gives contours only to the most prominent face, and Vision may give no landmarks.
    if (face->point_count == 0 && fsk_layout_has_regions(layout)) {
        return FSK_OK;
    }
    const bool table = layout == FSK_LAYOUT_TABLE;
    const uint32_t needed = table ? table_point_count : fsk_point_layouts[layout].point_count;
    // Trackers append private points to the 106. Another count means another layout.
    const uint32_t extra = layout == FSK_LAYOUT_FACEPP106 ? 10 : 0;
    if (face->point_count < needed || (!table && face->point_count > needed + extra)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "point_count is %" PRIu32 ", but layout %s needs %" PRIu32 " points",
                        face->point_count, table ? "table" : fsk_point_layouts[layout].name,
                        needed);
    }
    if (!face->points) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "points is NULL");
    }
    return FSK_OK;
}

fsk_result fsk_submission_read(const fsk_tracking *given, fsk_tracking *tracking,
                               fsk_error *error) {
    if (!given) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "tracking is NULL; to say that the faces are lost, submit none");
    }
    FSK_TRY(FSK_SIZED_READ(fsk_tracking, tracking, given, error));
    FSK_TRY(check_picture(tracking, error));
    FSK_TRY(check_crop(tracking, error));
    FSK_TRY(check_format(tracking, error));
    uint32_t table_point_count = 0;
    if (tracking->layout == FSK_LAYOUT_TABLE && tracking->face_count > 0) {
        FSK_TRY(check_table(tracking, &table_point_count, error));
    }
    for (uint32_t i = 0; i < tracking->face_count; i++) {
        const fsk_face face = fsk_submission_face(tracking, i);
        const fsk_result result =
            tracking->layout == FSK_LAYOUT_CONTOURS
                ? check_contours(&face, error)
                : check_points(tracking->layout, table_point_count, &face, error);
        if (result != FSK_OK) {
            fsk_error_prefix(error, "fsk_tracking.faces[%" PRIu32 "].", i);
            return result;
        }
    }
    return FSK_OK;
}
