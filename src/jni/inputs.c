// Reads the objects that describe a frame. Java has checked that their buffers are large enough.
#include "classes.h"

// The records of Tracking.java. Points are counted from the first of its numbers.
typedef struct tracking_records {
    struct face_record {
        int64_t id;
        int32_t has_id, first_point, point_count, first_contour, contour_count;
        int32_t first_shape; // Counted in points too; below zero if there are none.
        int32_t has_angles, has_box;
        float angles[3], box[4], padding;
    } faces[FSK_JNI_MAX_FACES];
    struct contour_record {
        int32_t feature, first_point, point_count;
    } contours[FSK_JNI_MAX_CONTOURS];
} tracking_records;
_Static_assert(sizeof(struct face_record) == 72, "FACE_SIZE in Tracking.java");

void fsk_jni_read_tracking(JNIEnv *env, jobject from, fsk_jni_tracking *tracking) {
    tracking->c =
        FSK_INIT(fsk_tracking, .point_stride_bytes = 3 * sizeof(float), .faces = tracking->faces);
    fsk_jni_read(env, fsk_jni_tracking_fields, from, tracking);
    tracking->c.y_up = tracking->upwards;
    const tracking_records *records = tracking->records;
    const float(*points)[3] = (const float(*)[3])tracking->numbers;
    for (int index = 0; index < tracking->contour_count; index++) {
        const struct contour_record *contour = &records->contours[index];
        tracking->contours[index] = (fsk_contour){.feature = (fsk_feature)contour->feature,
                                                  .point_count = (uint32_t)contour->point_count,
                                                  .points = points[contour->first_point]};
    }
    for (uint32_t index = 0; index < tracking->c.face_count; index++) {
        const struct face_record *face = &records->faces[index];
        tracking->faces[index] = (fsk_face){
            .points = points[face->first_point],
            .point_count = (uint32_t)face->point_count,
            .contours = tracking->contours + face->first_contour,
            .contour_count = (uint32_t)face->contour_count,
            .id = face->id,
            .has_id = face->has_id,
            .has_angles = face->has_angles,
            .yaw = face->angles[0],
            .pitch = face->angles[1],
            .roll = face->angles[2],
            .has_box = face->has_box,
            .box_x = face->box[0],
            .box_y = face->box[1],
            .box_width = face->box[2],
            .box_height = face->box[3],
            .shapes = face->first_shape < 0 ? NULL : points[face->first_shape],
        };
    }
}

fsk_view fsk_jni_read_view(JNIEnv *env, jobject output) {
    fsk_view view = FSK_INIT(fsk_view);
    fsk_jni_read(env, fsk_jni_view_fields, output, &view);
    return view;
}

static const float *read_matrix(JNIEnv *env, jfloatArray from, float matrix[16]) {
    if (from) {
        (*env)->GetFloatArrayRegion(env, from, 0, 16, matrix);
    }
    return from ? matrix : NULL;
}

static void read_mask(JNIEnv *env, fsk_jni_frame *frame, jsize index) {
    fsk_jni_mask mask = {.c = FSK_INIT(fsk_camera_mask, .name = frame->mask_names[index])};
    fsk_jni_read(env, fsk_jni_mask_fields,
                 (*env)->GetObjectArrayElement(env, frame->checked_masks, index), &mask);
    fsk_jni_read(env, fsk_jni_plane_fields, mask.plane, &mask.c.plane);
    mask.c.texture_matrix = read_matrix(env, mask.texture_matrix, frame->mask_matrices[index]);
    const jsize capacity = sizeof *frame->mask_names - 1;
    const jsize length = (*env)->GetArrayLength(env, mask.name);
    (*env)->GetByteArrayRegion(env, mask.name, 0, length < capacity ? length : capacity,
                               (jbyte *)frame->mask_names[index]);
    frame->masks[index] = mask.c;
}

void fsk_jni_read_frame(JNIEnv *env, jobject from, fsk_jni_frame *frame) {
    *frame = (fsk_jni_frame){.c = FSK_INIT(fsk_camera_frame, .masks = frame->masks)};
    if ((*env)->EnsureLocalCapacity(env, 16 + 4 * FSK_JNI_MAX_MASKS) != JNI_OK) {
        return;
    }
    fsk_jni_read(env, fsk_jni_frame_fields, from, frame);
    frame->c.texture_matrix = read_matrix(env, frame->texture_matrix, frame->matrix);
    for (jsize index = 0; index < 3; index++) {
        fsk_jni_read(env, fsk_jni_plane_fields,
                     (*env)->GetObjectArrayElement(env, frame->planes, index),
                     &frame->c.planes[index]);
    }
    for (uint32_t index = 0; index < frame->c.mask_count; index++) {
        read_mask(env, frame, (jsize)index);
    }
}
