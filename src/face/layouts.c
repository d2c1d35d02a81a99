#include "face/layouts.h"

#include "core/memory.h"
#include "face/submission.h"

#include <math.h>
#include <string.h>

/// Appends x = x * scale + shift, on one axis, to the reader's transform.
static void scale_axis(fsk_point_reader *reader, int axis, float scale, float shift) {
    for (int column = 0; column < 4; column++) {
        reader->transform[column][axis] *= scale;
    }
    reader->transform[3][axis] += shift;
}

fsk_point_reader fsk_point_reader_plain(size_t stride_bytes) {
    return (fsk_point_reader){
        .stride_bytes = stride_bytes,
        .transform = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
}

fsk_point_reader fsk_point_reader_make(const fsk_tracking *tracking, const fsk_face *face) {
    fsk_point_reader reader = fsk_point_reader_plain(tracking->point_stride_bytes);
    reader.doubles = tracking->doubles;
    reader.has_z = tracking->has_z;
    float width = (float)tracking->width_px;
    float height = (float)tracking->height_px;
    if (face->has_box) {
        scale_axis(&reader, 0, face->box_width, face->box_x);
        scale_axis(&reader, 1, face->box_height, face->box_y);
    }
    if (tracking->normalized) {
        scale_axis(&reader, 0, width, 0);
        scale_axis(&reader, 1, height, 0);
    }
    scale_axis(&reader, 2, reader.transform[0][0], 0);
    if (tracking->y_up) {
        scale_axis(&reader, 1, -1, height);
    }
    for (int turned = 0; turned < tracking->rotation_degrees; turned += 90) {
        // A quarter turn clockwise takes (x, y) to (height - y, x).
        for (int column = 0; column < 4; column++) {
            const fsk_lanes old = reader.transform[column];
            reader.transform[column] = (fsk_lanes){old[1], old[0], old[2], old[3]};
        }
        scale_axis(&reader, 0, -1, height);
        const float new_width = height;
        height = width;
        width = new_width;
    }
    if (tracking->mirrored) {
        scale_axis(&reader, 0, -1, width);
    }
    // The whole picture's size is rounded, so the scale is nearly 1, but not exactly.
    float whole[2];
    fsk_submission_picture_size(tracking, whole);
    const fsk_rect *crop = &tracking->crop;
    scale_axis(&reader, 0, crop->width * whole[0] / width, crop->x * whole[0]);
    scale_axis(&reader, 1, crop->height * whole[1] / height, crop->y * whole[1]);
    return reader;
}

/// x, y, z and 1, as given. Through memcpy, because a stride need not keep the numbers aligned.
static inline fsk_lanes load_point(const fsk_point_reader *reader, const void *points,
                                   size_t index) {
    const char *bytes = (const char *)points + index * reader->stride_bytes;
    if (reader->doubles) {
        double point[3] = {0};
        memcpy(point, bytes, 2 * sizeof(double));
        if (reader->has_z) {
            memcpy(&point[2], bytes + 2 * sizeof(double), sizeof(double));
        }
        return (fsk_lanes){(float)point[0], (float)point[1], (float)point[2], 1.0f};
    }
    float x = 0;
    float y = 0;
    float z = 0;
    memcpy(&x, bytes, sizeof x);
    memcpy(&y, bytes + sizeof x, sizeof y);
    if (reader->has_z) {
        memcpy(&z, bytes + 2 * sizeof x, sizeof z);
    }
    return (fsk_lanes){x, y, z, 1.0f};
}

/// Takes a point, or a weighted sum of points, into the upright picture.
static inline fsk_lanes transform_point(const fsk_point_reader *reader, fsk_lanes given) {
    const fsk_lanes *columns = reader->transform;
    return (columns[0] * given[0] + columns[1] * given[1]) +
           (columns[2] * given[2] + columns[3] * given[3]);
}

fsk_lanes fsk_point_read(const fsk_point_reader *reader, const void *points, size_t index) {
    return transform_point(reader, load_point(reader, points, index));
}

static void blend_points(const fsk_point_layout *layout, fsk_point_reader reader,
                         const void *points, fsk_lanes sums[FSK_LANDMARK_COUNT]) {
    // The table reads the points out of order, and another core wrote them, so prefetch them.
    for (size_t i = 0; i < layout->point_count; i += 5) {
        __builtin_prefetch((const char *)points + i * reader.stride_bytes);
    }
    memset(sums, 0, FSK_LANDMARK_COUNT * sizeof *sums);
    for (size_t part = 0; part < FSK_COUNT_OF(layout->parts); part++) {
        const struct fsk_layout_terms rows = layout->parts[part];
        for (size_t i = 0; i < rows.count; i++) {
            const fsk_layout_term term = rows.terms[i];
            sums[term.landmark] += term.weight * load_point(&reader, points, term.point);
        }
    }
}

/// Whether the landmarks are numbered as in a mirror, found by how well they correlate with the
/// mean face and with its reflection, each at its best roll. If they do not clearly say so, as with
/// two eyes alone or a profile, the result is `expected`.
static bool is_mirror_image(const fsk_lanes points[FSK_LANDMARK_COUNT], int step, bool expected) {
    // Each vector holds the seen x and y, and then the model's.
    fsk_lanes pairs[FSK_LANDMARK_COUNT];
    fsk_lanes center = {0};
    float count = 0.0f;
    for (int i = 0; i < FSK_LANDMARK_COUNT; i += step) {
        pairs[i] =
            (fsk_lanes){points[i][0], points[i][1], fsk_mean_face[i][0], fsk_mean_face[i][1]};
        center += pairs[i] * points[i][3];
        count += points[i][3];
    }
    center /= count;
    fsk_lanes squares = {0};
    fsk_lanes cross = {0};
    for (int i = 0; i < FSK_LANDMARK_COUNT; i += step) {
        const fsk_lanes p = (pairs[i] - center) * points[i][3];
        squares += p * p;
        cross += (fsk_lanes){p[0], p[0], p[1], p[1]} * (fsk_lanes){p[2], p[3], p[2], p[3]};
    }
    const float best = sqrtf((squares[0] + squares[1]) * (squares[2] + squares[3]));
    const float correlations[2] = {hypotf(cross[0] + cross[3], cross[2] - cross[1]) / best,
                                   hypotf(cross[0] - cross[3], cross[2] + cross[1]) / best};
    const float other = correlations[!expected];
    return expected != (other > 0.7f && other > correlations[expected] + 0.2f);
}

void fsk_landmarks_from_points(const fsk_tracking *tracking, const fsk_face *face,
                               fsk_landmarks *landmarks) {
    const fsk_point_reader reader = fsk_point_reader_make(tracking, face);
    fsk_lanes sums[FSK_LANDMARK_COUNT];
    if (tracking->layout == FSK_LAYOUT_FACEPP106) {
        for (size_t i = 0; i < FSK_LANDMARK_COUNT; i++) {
            sums[i] = load_point(&reader, face->points, i);
        }
    } else if (tracking->layout == FSK_LAYOUT_TABLE) {
        const fsk_point_layout custom = {.parts = {{tracking->table, tracking->table_count}}};
        blend_points(&custom, reader, face->points, sums);
    } else {
        blend_points(&fsk_point_layouts[tracking->layout], reader, face->points, sums);
    }

    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        sums[i] = transform_point(&reader, sums[i]);
    }
    landmarks->complete = tracking->layout != FSK_LAYOUT_TABLE;
    // Trackers number points by their side in the picture, so mirroring swaps left and right. With
    // all landmarks present, every fourth one is enough to detect that.
    const bool swapped = is_mirror_image(sums, landmarks->complete ? 4 : 1, tracking->mirrored);
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        landmarks->points[i] = sums[swapped ? fsk_landmark_twins[i] : i];
    }
    landmarks->swaps_twins = swapped;
    landmarks->flipped = swapped != tracking->mirrored;
    landmarks->has_z = tracking->has_z;
}
