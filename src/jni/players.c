// The native half of Player.java and Output.java.
#include "bridge.h"

#include <string.h>

// As in Tracking.java.
enum {
    MAX_FACES = 32,
    MAX_CONTOURS = 256,
    NUMBERS_PER_POINT = 3,
};

typedef struct java_tracking {
    int64_t time_us, layout, width_px, height_px, rotation_degrees, mirrored, normalized, has_z;
    int64_t face_count, contour_count;
    double crop[4];
    struct java_face {
        int64_t has_id, id, first_point, point_count, first_contour, contour_count;
        int64_t first_shape; // Counted in points too; below zero if there are none.
    } faces[MAX_FACES];
    struct java_contour {
        int64_t feature, first_point, point_count;
    } contours[MAX_CONTOURS];
} java_tracking;

typedef struct submission {
    fsk_tracking tracking;
    fsk_face faces[MAX_FACES];
    fsk_contour contours[MAX_CONTOURS];
} submission;

static void read_tracking(JNIEnv *env, jobject records, jobject numbers, submission *read) {
    const java_tracking *given = (*env)->GetDirectBufferAddress(env, records);
    const float(*points)[NUMBERS_PER_POINT] = (*env)->GetDirectBufferAddress(env, numbers);
    for (int index = 0; index < given->contour_count; index++) {
        const struct java_contour *contour = &given->contours[index];
        read->contours[index] = (fsk_contour){.feature = (fsk_feature)contour->feature,
                                              .point_count = (uint32_t)contour->point_count,
                                              .points = points[contour->first_point]};
    }
    for (int index = 0; index < given->face_count; index++) {
        const struct java_face *face = &given->faces[index];
        read->faces[index] = (fsk_face){
            .points = points[face->first_point],
            .point_count = (uint32_t)face->point_count,
            .contours = read->contours + face->first_contour,
            .contour_count = (uint32_t)face->contour_count,
            .id = face->id,
            .has_id = face->has_id,
            .shapes = face->first_shape < 0 ? NULL : points[face->first_shape],
        };
    }
    read->tracking =
        FSK_INIT(fsk_tracking, .layout = (fsk_layout)given->layout, .time_us = given->time_us,
                 .width_px = (int32_t)given->width_px, .height_px = (int32_t)given->height_px,
                 .rotation_degrees = (int32_t)given->rotation_degrees, .mirrored = given->mirrored,
                 .normalized = given->normalized, .has_z = given->has_z,
                 .point_stride_bytes = sizeof *points, .faces = read->faces,
                 .face_count = (uint32_t)given->face_count, .face_stride_bytes = sizeof(fsk_face),
                 .shape_order = FSK_SHAPE_ORDER_MEDIAPIPE,
                 .crop = {(float)given->crop[0], (float)given->crop[1], (float)given->crop[2],
                          (float)given->crop[3]});
}

// In the order of Output.java's `pack`.
static fsk_view read_view(JNIEnv *env, jfloatArray fields) {
    float field[13];
    (*env)->GetFloatArrayRegion(env, fields, 0, sizeof field / sizeof *field, field);
    return FSK_INIT(fsk_view, .width_px = (int32_t)field[0], .height_px = (int32_t)field[1],
                    .picture_width_px = (int32_t)field[2], .picture_height_px = (int32_t)field[3],
                    .crop = {field[4], field[5], field[6], field[7]}, .mirrored = field[8] != 0,
                    .mirror_stickers = field[9] != 0, .rotation_degrees = (int32_t)field[10],
                    .fit = (fsk_fit)field[11], .top_down = field[12] != 0);
}

static jlong create_player(JNIEnv *env, jclass native) {
    fsk_player *player = NULL;
    fsk_error error;
    fsk_jni_check(env, native, fsk_player_create(NULL, &player, &error), &error);
    return HANDLE(player);
}

static void destroy_player(JNIEnv *env, jclass native, jlong player) {
    fsk_player_destroy(POINTER(fsk_player, player));
}

static void set_pack(JNIEnv *env, jclass native, jlong player, jlong pack) {
    if (fsk_player_set_pack(POINTER(fsk_player, player), POINTER(fsk_pack, pack)) != FSK_OK) {
        fsk_jni_throw(env, native, FSK_ERROR_MEMORY, "out of memory");
    }
}

static void submit(JNIEnv *env, jclass native, jlong player, jobject records, jobject numbers) {
    submission read;
    read_tracking(env, records, numbers, &read);
    fsk_error error;
    fsk_jni_check(env, native,
                  fsk_player_submit_faces(POINTER(fsk_player, player), &read.tracking, &error),
                  &error);
}

static void reset_tracking(JNIEnv *env, jclass native, jlong player) {
    fsk_player_reset_tracking(POINTER(fsk_player, player));
}

static void set_smoothing(JNIEnv *env, jclass native, jlong player, jboolean smoothing) {
    fsk_player_set_smoothing(POINTER(fsk_player, player), smoothing);
}

static void set_blocking(JNIEnv *env, jclass native, jlong player, jboolean blocking) {
    fsk_player_set_blocking(POINTER(fsk_player, player), blocking);
}

static void fire(JNIEnv *env, jclass native, jlong player, jbyteArray trigger, jboolean on_face,
                 jlong face_id) {
    fsk_jni_name name;
    const int64_t id = face_id;
    fsk_error error;
    fsk_jni_check(env, native,
                  fsk_player_fire(POINTER(fsk_player, player),
                                  fsk_jni_read_name(env, trigger, name), on_face ? &id : NULL,
                                  &error),
                  &error);
}

static void set_emotion(JNIEnv *env, jclass native, jlong player, jbyteArray personality,
                        jbyteArray emotion, jfloat intensity) {
    fsk_jni_name names[2];
    fsk_error error;
    const fsk_result result = fsk_player_set_emotion(
        POINTER(fsk_player, player), fsk_jni_read_name(env, personality, names[0]),
        fsk_jni_read_name(env, emotion, names[1]), intensity, &error);
    fsk_jni_check(env, native, result, &error);
}

static void update(JNIEnv *env, jclass native, jlong player, jlong time_us) {
    fsk_error error;
    fsk_jni_check(env, native, fsk_player_update(POINTER(fsk_player, player), time_us, &error),
                  &error);
}

// For a photo, `records` and `numbers` are its faces.
static void build(JNIEnv *env, jclass native, jlong player, jfloatArray fields, jobject records,
                  jobject numbers, jlong list) {
    const fsk_player *from = POINTER(fsk_player, player);
    fsk_draw_list *into = POINTER(fsk_draw_list, list);
    const fsk_view view = read_view(env, fields);
    submission photo;
    if (records) {
        read_tracking(env, records, numbers, &photo);
    }
    fsk_error error;
    fsk_jni_check(env, native,
                  records ? fsk_player_build_photo(from, &view, &photo.tracking, into, &error)
                          : fsk_player_build(from, &view, into, &error),
                  &error);
}

// In the order that Event.java reads them.
static jboolean poll_event(JNIEnv *env, jclass native, jlong player, jlongArray fields,
                           jbyteArray name) {
    fsk_event event = FSK_INIT(fsk_event);
    if (!fsk_player_poll_event(POINTER(fsk_player, player), &event)) {
        return false;
    }
    const jsize length = (jsize)strnlen(event.name, (size_t)(*env)->GetArrayLength(env, name));
    const jlong values[] = {event.type,    event.time_us, event.node,
                            event.on_face, event.face_id, length};
    (*env)->SetLongArrayRegion(env, fields, 0, sizeof values / sizeof *values, values);
    (*env)->SetByteArrayRegion(env, name, 0, length, (const jbyte *)event.name);
    return true;
}

static jint node_status(JNIEnv *env, jclass native, jlong player, jint node) {
    return (jint)fsk_player_node_status(POINTER(fsk_player, player), (size_t)node);
}

static jlong memory_bytes(JNIEnv *env, jclass native, jlong player) {
    fsk_player_usage usage = FSK_INIT(fsk_player_usage);
    fsk_player_get_usage(POINTER(fsk_player, player), &usage);
    return (jlong)usage.cpu_bytes + (jlong)usage.gpu_bytes;
}

static void trim(JNIEnv *env, jclass native, jlong player) {
    fsk_player_trim(POINTER(fsk_player, player));
}

static jlong create_list(JNIEnv *env, jclass native) {
    fsk_draw_list *list = NULL;
    fsk_error error;
    fsk_jni_check(env, native, fsk_draw_list_create(NULL, &list, &error), &error);
    return HANDLE(list);
}

static void destroy_list(JNIEnv *env, jclass native, jlong list) {
    fsk_draw_list_destroy(POINTER(fsk_draw_list, list));
}

#define BUFFERS "Ljava/nio/Buffer;Ljava/nio/Buffer;"

const JNINativeMethod fsk_jni_player_methods[] = {
    {"createPlayer", "()J", create_player},
    {"destroyPlayer", "(J)V", destroy_player},
    {"setPack", "(JJ)V", set_pack},
    {"submit", "(J" BUFFERS ")V", submit},
    {"resetTracking", "(J)V", reset_tracking},
    {"setSmoothing", "(JZ)V", set_smoothing},
    {"setBlocking", "(JZ)V", set_blocking},
    {"fire", "(J[BZJ)V", fire},
    {"setEmotion", "(J[B[BF)V", set_emotion},
    {"update", "(JJ)V", update},
    {"build", "(J[F" BUFFERS "J)V", build},
    {"pollEvent", "(J[J[B)Z", poll_event},
    {"nodeStatus", "(JI)I", node_status},
    {"memoryBytes", "(J)J", memory_bytes},
    {"trim", "(J)V", trim},
    {"createList", "()J", create_list},
    {"destroyList", "(J)V", destroy_list},
    {0},
};
