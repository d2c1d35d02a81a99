// Converts a tracker's points to the 106 landmarks.
#pragma once

#include "face/head.h"
#include "face/lanes.h"

enum {
    FSK_MAX_CONTOUR_POINTS = 256
};

/// The landmarks that a tracker gave, in pixels of the upright, unmirrored picture.
typedef struct fsk_landmarks {
    /// x, y, z and a weight of 1, or all zero where not known. z is zero without `has_z`.
    fsk_lanes points[FSK_LANDMARK_COUNT];
    bool complete; ///< Every landmark is known.
    bool has_z;
    bool swaps_twins; ///< Each landmark was taken from its twin's points.
    bool flipped; ///< The app mirrored the points and kept their numbering. That is corrected here.
} fsk_landmarks;

static inline bool fsk_landmark_known(const fsk_landmarks *landmarks, int landmark) {
    return landmarks->points[landmark][3] > 0.0f;
}

typedef struct fsk_point_layout {
    const char *name;
    uint32_t point_count;
    struct fsk_layout_terms {
        const fsk_layout_term *terms;
        size_t count;
    } parts[2];
} fsk_point_layout;

/// The layouts with a fixed number of points, by fsk_layout. The other rows are empty.
extern const fsk_point_layout fsk_point_layouts[FSK_LAYOUT_VISION76 + 1];

/// Whether the layout's list is contours joined together, so that it has no terms.
static inline bool fsk_layout_has_regions(fsk_layout layout) {
    return layout == FSK_LAYOUT_MLKIT133 || layout == FSK_LAYOUT_VISION76;
}

/// The memory layout of one face's points, and their transform to the upright, unmirrored picture.
typedef struct fsk_point_reader {
    size_t stride_bytes;
    bool doubles;
    bool has_z;
    fsk_lanes transform[4]; ///< Columns of the matrix that multiplies x, y, z, 1.
} fsk_point_reader;

/// For pairs of floats that are in the upright picture already.
fsk_point_reader fsk_point_reader_plain(size_t stride_bytes);

/// `tracking` has been checked, and its strides filled in.
fsk_point_reader fsk_point_reader_make(const fsk_tracking *tracking, const fsk_face *face);
fsk_lanes fsk_point_read(const fsk_point_reader *reader, const void *points, size_t index);

/// For a table, and for every layout that numbers its points.
void fsk_landmarks_from_points(const fsk_tracking *tracking, const fsk_face *face,
                               fsk_landmarks *landmarks);

/// For a layout with regions. A face without points gives no landmarks.
void fsk_landmarks_from_regions(const fsk_tracking *tracking, const fsk_face *face,
                                fsk_landmarks *landmarks);

/// Gives no landmarks unless both eyes are present.
void fsk_landmarks_from_contours(const fsk_point_reader *reader, const fsk_contour *contours,
                                 uint32_t contour_count, fsk_landmarks *landmarks);
