// From a tracker's own points to the 106 landmarks.
#ifndef FSK_FACE_LAYOUTS_H
#define FSK_FACE_LAYOUTS_H

#include "face/head.h"
#include "face/lanes.h"

enum {
    FSK_MAX_CONTOUR_POINTS = 256
};

/// The landmarks that a tracker gave, in pixels of the upright, unmirrored picture.
typedef struct fsk_landmarks {
    /// x, y, z and a weight of 1, or all zero where not known. z is zero without `has_z`.
    fsk_lanes points[FSK_LANDMARK_COUNT];
    bool complete; ///< Sure to have every landmark.
    bool has_z;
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

/// The built-in layouts, by fsk_layout.
extern const fsk_point_layout fsk_point_layouts[FSK_LAYOUT_TABLE];

/// How one face's points lie in memory, and the way from them to the upright, unmirrored picture.
typedef struct fsk_point_reader {
    size_t stride_bytes;
    bool doubles;
    bool has_z;
    fsk_lanes transform[4]; ///< Columns of the matrix that multiplies x, y, z, 1.
} fsk_point_reader;

/// `tracking` has been checked, and its strides filled in.
fsk_point_reader fsk_point_reader_make(const fsk_tracking *tracking, const fsk_face *face);
fsk_lanes fsk_point_read(const fsk_point_reader *reader, const void *points, size_t index);

/// For every layout that is a list of points.
void fsk_landmarks_from_points(const fsk_tracking *tracking, const fsk_face *face,
                               fsk_landmarks *landmarks);

/// For FSK_LAYOUT_CONTOURS. Without both eyes, nothing is known.
void fsk_landmarks_from_contours(const fsk_tracking *tracking, const fsk_face *face,
                                 fsk_landmarks *landmarks);

#endif
