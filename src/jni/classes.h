// The Java classes that stand for the library's structs. Where a struct has pointers that need more
// than copying, it is the member `c` of a larger one.
#pragma once

#include "fields.h"

enum {
    FSK_JNI_MAX_FACES = 32, ///< These are as in Tracking.java and CameraFrame.java.
    FSK_JNI_MAX_CONTOURS = 256,
    FSK_JNI_MAX_MASKS = 16,
};

typedef struct fsk_jni_tracking {
    fsk_tracking c;
    bool upwards; ///< Java's style allows no field called yUp.
    int32_t contour_count;
    const void *records, *numbers;
    fsk_face faces[FSK_JNI_MAX_FACES];
    fsk_contour contours[FSK_JNI_MAX_CONTOURS];
} fsk_jni_tracking;

typedef struct fsk_jni_property {
    fsk_property c;
    jbyteArray node_name, key;
    bool on_face;
    int64_t face_id;
} fsk_jni_property;

typedef struct fsk_jni_mask {
    fsk_camera_mask c;
    jbyteArray name;
    jobject plane;
    jfloatArray texture_matrix;
} fsk_jni_mask;

typedef struct fsk_jni_frame {
    fsk_camera_frame c;
    jobjectArray planes, checked_masks;
    jfloatArray texture_matrix;
    fsk_camera_mask masks[FSK_JNI_MAX_MASKS];
    /// One byte longer than a pack's, so that a name that is cut short matches none.
    char mask_names[FSK_JNI_MAX_MASKS][FSK_MAX_MASK_NAME_BYTES + 2];
    float matrix[16], mask_matrices[FSK_JNI_MAX_MASKS][16];
} fsk_jni_frame;

extern fsk_jni_field fsk_jni_pack_options_fields[];
extern fsk_jni_field fsk_jni_pack_info_fields[];
extern fsk_jni_field fsk_jni_node_info_fields[];
extern fsk_jni_field fsk_jni_property_info_fields[];
extern fsk_jni_field fsk_jni_tracking_fields[];
extern fsk_jni_field fsk_jni_view_fields[];
extern fsk_jni_field fsk_jni_placement_fields[];
extern fsk_jni_field fsk_jni_event_fields[];
extern fsk_jni_field fsk_jni_face_state_fields[];
extern fsk_jni_field fsk_jni_face_geometry_fields[];
extern fsk_jni_field fsk_jni_face_surface_fields[];
extern fsk_jni_field fsk_jni_usage_fields[];
extern fsk_jni_field fsk_jni_property_fields[];
extern fsk_jni_field fsk_jni_bitmap_fields[];
extern fsk_jni_field fsk_jni_plane_fields[];
extern fsk_jni_field fsk_jni_mask_fields[];
extern fsk_jni_field fsk_jni_frame_fields[];
extern fsk_jni_field fsk_jni_stats_fields[];

/// Call it once, before any table is used.
bool fsk_jni_find_fields(JNIEnv *env);

/// Each fills `c`, with pointers into the larger struct and into Java's direct buffers.
void fsk_jni_read_tracking(JNIEnv *env, jobject from, fsk_jni_tracking *tracking);
void fsk_jni_read_frame(JNIEnv *env, jobject from, fsk_jni_frame *frame);

fsk_view fsk_jni_read_view(JNIEnv *env, jobject output);
