// The native half of Output.java and Snapshot.java, and the ways to build an output.
#include "classes.h"

static jlong create_list(JNIEnv *env, jclass native) {
    fsk_draw_list *list = NULL;
    CHECK(fsk_draw_list_create(NULL, &list, &error));
    return HANDLE(list);
}

static void destroy_list(JNIEnv *env, jclass native, jlong list) {
    fsk_draw_list_destroy(LIST(list));
}

static void build(JNIEnv *env, jclass native, jlong player, jobject output, jlong list) {
    const fsk_view view = fsk_jni_read_view(env, output);
    CHECK(fsk_player_build(PLAYER(player), &view, LIST(list), &error));
}

static void build_photo(JNIEnv *env, jclass native, jlong player, jobject output, jlong list,
                        jobject faces, jboolean is_still) {
    const fsk_view view = fsk_jni_read_view(env, output);
    fsk_jni_tracking photo;
    fsk_jni_read_tracking(env, faces, &photo);
    CHECK(is_still ? fsk_player_build_still(PLAYER(player), &view, &photo.c, LIST(list), &error)
                   : fsk_player_build_photo(PLAYER(player), &view, &photo.c, LIST(list), &error));
}

static jlong take_snapshot(JNIEnv *env, jclass native, jlong player) {
    fsk_snapshot *snapshot = NULL;
    CHECK(fsk_player_take_snapshot(PLAYER(player), &snapshot, &error));
    return HANDLE(snapshot);
}

static void build_snapshot(JNIEnv *env, jclass native, jlong snapshot, jobject output, jlong list,
                           jobject faces) {
    const fsk_view view = fsk_jni_read_view(env, output);
    fsk_jni_tracking photo;
    fsk_jni_read_tracking(env, faces, &photo);
    CHECK(fsk_snapshot_build(POINTER(fsk_snapshot, snapshot), &view, &photo.c, LIST(list), &error));
}

static void destroy_snapshot(JNIEnv *env, jclass native, jlong snapshot) {
    fsk_snapshot_destroy(POINTER(fsk_snapshot, snapshot));
}

static jboolean write_placement(JNIEnv *env, const fsk_placement *placement, jobject into) {
    if (placement) {
        fsk_jni_write(env, fsk_jni_placement_fields, placement, into);
    }
    return placement != NULL;
}

static jboolean get_placement(JNIEnv *env, jclass native, jlong list, jint index, jobject into) {
    return write_placement(env, fsk_draw_list_placement(LIST(list), (uint32_t)index), into);
}

static jboolean hit_test(JNIEnv *env, jclass native, jlong list, jfloat x_px, jfloat y_px,
                         jobject into) {
    return write_placement(env, fsk_draw_list_hit_test(LIST(list), x_px, y_px), into);
}

const JNINativeMethod fsk_jni_output_methods[] = {
    {"createList", "()J", create_list},
    {"destroyList", "(J)V", destroy_list},
    {"build", "(J" OURS("Output") "J)V", build},
    {"buildPhoto", "(J" OURS("Output") "J" OURS("Tracking") "Z)V", build_photo},
    {"takeSnapshot", "(J)J", take_snapshot},
    {"buildSnapshot", "(J" OURS("Output") "J" OURS("Tracking") ")V", build_snapshot},
    {"destroySnapshot", "(J)V", destroy_snapshot},
    {"getPlacement", "(JI" OURS("Placement") ")Z", get_placement},
    {"hitTest", "(JFF" OURS("Placement") ")Z", hit_test},
    {0},
};
