/// What a face tracker reports, described so that the host converts nothing.
///
/// Everything here is plain data, and the functions are safe from any thread. A submission is read
/// during the call and not kept. docs/trackers.md has a recipe for each tracker.
///
/// Axes: x right, y down, z away from the viewer. Left and right are as seen in the picture. The
/// head's rotation is Rz(roll) Ry(yaw) Rx(pitch), all zero facing the camera: +yaw turns the nose
/// to the left, +pitch nods down, +roll tilts clockwise.
#ifndef FSK_TRACKING_H
#define FSK_TRACKING_H

#include <facesticker/core.h>
#include <facesticker/shapes.h>
#include <facesticker/view.h>

enum {
    /// More is not an error: the faces already followed are kept, and then the largest.
    FSK_MAX_FACES = 16,
    /// Packs address the 106-point layout, whichever layout the tracker has.
    FSK_LANDMARK_COUNT = 106,
};

typedef enum fsk_layout {
    FSK_LAYOUT_FACEPP106 = 0, ///< Face++, SenseTime, Mars-Face. Up to 10 extra points are ignored.
    FSK_LAYOUT_MEDIAPIPE468,  ///< MediaPipe, and ML Kit's face mesh.
    FSK_LAYOUT_MEDIAPIPE478,  ///< MediaPipe with irises.
    FSK_LAYOUT_IBUG68,        ///< dlib, OpenCV.
    FSK_LAYOUT_TABLE,         ///< Any other list of points, through `fsk_tracking.table`.
    FSK_LAYOUT_CONTOURS,      ///< Named contours or points, such as a face detector's.
    FSK_LAYOUT_MLKIT133,      ///< ML Kit's `allContours`, joined. A face without points is skipped.
    FSK_LAYOUT_VISION76,      ///< Apple Vision's regions, joined as in docs/ios.md. Likewise.
} fsk_layout;

/// One row of a host's layout: a landmark is the sum of `weight` times `point` over its rows, whose
/// weights add up to 1. Landmarks without a row are estimated from the others.
typedef struct fsk_layout_term {
    uint16_t landmark; ///< 0 to 105.
    uint16_t point;    ///< Index in the tracker's list.
    float weight;
} fsk_layout_term;

/// What a contour traces. A paired feature is simply given twice: its side, and where a contour
/// starts and which way it runs, are read from the geometry. Both eyes (or both pupils) are needed;
/// whatever else is missing is estimated.
typedef enum fsk_feature {
    FSK_FEATURE_EYE = 0,          ///< Paired. A loop around the lids, or one point, its centre.
    FSK_FEATURE_PUPIL,            ///< Paired. One point.
    FSK_FEATURE_BROW,             ///< Paired. A loop around the brow, or a line along it.
    FSK_FEATURE_BROW_TOP,         ///< Paired. A line.
    FSK_FEATURE_BROW_BOTTOM,      ///< Paired. A line.
    FSK_FEATURE_JAW,              ///< A line from ear to ear through the chin, or the chin alone.
    FSK_FEATURE_OVAL,             ///< A loop around the face, forehead included.
    FSK_FEATURE_NOSE_RIDGE,       ///< A line from between the eyes to the tip, or the tip alone.
                                  ///< Two nostril wings at one end are ignored.
    FSK_FEATURE_NOSE_BASE,        ///< A line under the nostrils, or its middle alone.
    FSK_FEATURE_OUTER_LIPS,       ///< A loop, or one point, the mouth's centre.
    FSK_FEATURE_INNER_LIPS,       ///< A loop.
    FSK_FEATURE_UPPER_LIP_TOP,    ///< A line from corner to corner, or its middle alone.
    FSK_FEATURE_UPPER_LIP_BOTTOM, ///< Likewise.
    FSK_FEATURE_LOWER_LIP_TOP,    ///< Likewise.
    FSK_FEATURE_LOWER_LIP_BOTTOM, ///< Likewise.
    FSK_FEATURE_MOUTH_CORNER,     ///< Paired. One point.
} fsk_feature;

typedef struct fsk_contour {
    fsk_feature feature;
    uint32_t point_count; ///< At most 256. A contour without points is ignored.
    const void *points;   ///< In the submission's point format.
} fsk_contour;

typedef enum fsk_shape_order {
    FSK_SHAPE_ORDER_ARKIT = 0, ///< As in fsk_blend_shape.
    FSK_SHAPE_ORDER_MEDIAPIPE, ///< Face Landmarker's 52: `_neutral` first, and no `tongueOut`.
} fsk_shape_order;

/// One face. Later releases may add fields, so start it from all zeros.
/// A face with a landmark or angle that is not finite, or with all its points equal, is skipped.
typedef struct fsk_face {
    const void *points; ///< For every layout but FSK_LAYOUT_CONTOURS.
    const fsk_contour *contours;
    uint32_t point_count;
    uint32_t contour_count;

    int64_t id;      ///< The tracker's id for this person.
    bool has_id;     ///< Otherwise a face is matched to the nearest one of the last submission.
    bool has_angles; ///< Otherwise the pose is solved from the points, which is the safer choice.
    bool has_box;
    float yaw, pitch, roll; ///< As seen in the tracker's picture, in the convention above.

    /// With `has_box`, points run from 0 to 1 across this box, as Apple Vision's do. The box itself
    /// is in the submission's units and axes, so with `y_up`, `box_y` is its bottom edge.
    float box_x, box_y, box_width, box_height;

    /// Optional: FSK_SHAPE_COUNT blend-shape weights from 0 to 1. They replace the signals read
    /// from the landmarks, and can drive a character's face.
    const float *shapes;
} fsk_face;

/// One result of the tracker. An empty one means that no face is visible.
typedef struct fsk_tracking {
    uint32_t struct_size;
    fsk_layout layout;
    int64_t time_us; ///< When the picture was captured; best on the clock that updates use.

    /// The picture that the points refer to, before any turn. It shows the camera picture, or
    /// `crop` of it, at any resolution.
    int32_t width_px, height_px;
    int32_t rotation_degrees; ///< The clockwise turn that makes it upright: a multiple of 90.
    bool mirrored;            ///< Once upright, it is a mirror image of the scene.

    /// A point is x, y and perhaps z, one after the other: by default two floats, in pixels.
    bool doubles;
    bool normalized; ///< 0 to 1 across the picture.
    bool y_up;       ///< The origin is the bottom-left corner.
    bool has_z;      ///< On the scale of x, and smaller when nearer. It improves the solved pose.
    uint32_t point_stride_bytes; ///< 0 means packed.

    const fsk_face *faces;
    uint32_t face_count;
    uint32_t face_stride_bytes; ///< 0 means packed.

    const fsk_layout_term *table; ///< For FSK_LAYOUT_TABLE, in any order.
    uint32_t table_count;
    fsk_shape_order shape_order;

    /// The part of the upright, unmirrored camera picture that the tracker's picture shows, in
    /// fractions of its size from the top-left. All zero means the whole. It reaches outside 0 to 1
    /// if the tracker sees more than is drawn, and may be up to 4 wide and high.
    fsk_rect crop;
} fsk_tracking;

/// The strength of a facial movement, from 0 to 1.
typedef enum fsk_signal {
    FSK_SIGNAL_MOUTH_OPEN = 0,
    FSK_SIGNAL_SMILE,
    FSK_SIGNAL_LEFT_EYE_CLOSED, ///< Left in the upright, unmirrored picture: the person's right.
    FSK_SIGNAL_RIGHT_EYE_CLOSED,
    FSK_SIGNAL_BROWS_RAISED,
    FSK_SIGNAL_NOD,
    FSK_SIGNAL_SHAKE,
    FSK_SIGNAL_COUNT,
} fsk_signal;

/// "mouthOpen", "leftEyeClosed" and so on; NULL for a value that is no signal.
FSK_API const char *fsk_signal_name(fsk_signal signal);

enum {
    FSK_SIGNAL_CAPACITY = 16 ///< Reserves space for future signals.
};

/// A face as the library follows it, in the upright, unmirrored picture.
typedef struct fsk_face_state {
    uint32_t struct_size;
    int64_t id; ///< The tracker's, or one given out from 0 upwards.
    float yaw, pitch, roll;
    /// Bit `1 << signal` is set if the tracker's points are enough to measure it. The other signals
    /// are 0.
    uint32_t available_signals;
    float signals[FSK_SIGNAL_CAPACITY]; ///< By fsk_signal.
} fsk_face_state;

/// The flat face that masks are painted on. The arrays are constants.
typedef struct fsk_mask_template {
    /// u, v for each vertex, 0 to 1 from the top-left of a square picture. The first
    /// FSK_LANDMARK_COUNT vertices are the landmarks.
    const float *uvs;
    const uint16_t *indices; ///< Three for each triangle.
    uint32_t vertex_count;
    uint32_t triangle_count;
} fsk_mask_template;

FSK_API fsk_mask_template fsk_get_mask_template(void);

#endif
