// The native half of Player.java: its life, its frame loop and what that reports.
#include "classes.h"

#include <string.h>

static jstring version(JNIEnv *env, jclass native) {
    return fsk_jni_string(env, fsk_version());
}

static jlong create_player(JNIEnv *env, jclass native, jint upload_bytes) {
    const fsk_player_options options =
        FSK_INIT(fsk_player_options, .upload_bytes_per_update = (size_t)upload_bytes);
    fsk_player *player = NULL;
    CHECK(fsk_player_create(&options, &player, &error));
    return HANDLE(player);
}

static void destroy_player(JNIEnv *env, jclass native, jlong player) {
    fsk_player_destroy(PLAYER(player));
}

static void update(JNIEnv *env, jclass native, jlong player, jlong time_us) {
    CHECK(fsk_player_update(PLAYER(player), time_us, &error));
}

static jlong position(JNIEnv *env, jclass native, jlong player, jint slot) {
    return fsk_player_position_us(PLAYER(player), slot);
}

// Returns the length of the event's name, or -1 if there is no event.
static jint poll_event(JNIEnv *env, jclass native, jlong player, jobject into, jbyteArray name) {
    fsk_event event = FSK_INIT(fsk_event);
    if (!fsk_player_poll_event(PLAYER(player), &event)) {
        return -1;
    }
    fsk_jni_write(env, fsk_jni_event_fields, &event, into);
    const jsize length = (jsize)strnlen(event.name, (size_t)(*env)->GetArrayLength(env, name));
    (*env)->SetByteArrayRegion(env, name, 0, length, (const jbyte *)event.name);
    return length;
}

// `output` and `camera` may be null.
static jint node_status(JNIEnv *env, jclass native, jlong player, jobject output, jobject camera,
                        jint slot, jint node) {
    if (!output) {
        return (jint)fsk_player_node_status_in_slot(PLAYER(player), slot, (size_t)node);
    }
    const fsk_view view = fsk_jni_read_view(env, output);
    fsk_jni_frame frame;
    if (camera) {
        fsk_jni_read_frame(env, camera, &frame);
    }
    return (jint)fsk_player_node_status_in_view(PLAYER(player), &view, camera ? &frame.c : NULL,
                                                slot, (size_t)node);
}

static void get_usage(JNIEnv *env, jclass native, jlong player, jobject into) {
    fsk_player_usage usage = FSK_INIT(fsk_player_usage);
    fsk_player_get_usage(PLAYER(player), &usage);
    fsk_jni_write(env, fsk_jni_usage_fields, &usage, into);
}

static void trim(JNIEnv *env, jclass native, jlong player) {
    fsk_player_trim(PLAYER(player));
}

const JNINativeMethod fsk_jni_player_methods[] = {
    {"version", "()" STRING, version},
    {"createPlayer", "(I)J", create_player},
    {"destroyPlayer", "(J)V", destroy_player},
    {"update", "(JJ)V", update},
    {"position", "(JI)J", position},
    {"pollEvent", "(J" OURS("Event") "[B)I", poll_event},
    {"nodeStatus", "(J" OURS("Output") OURS("CameraFrame") "II)I", node_status},
    {"getUsage", "(J" OURS("Player$Usage") ")V", get_usage},
    {"trim", "(J)V", trim},
    {0},
};
