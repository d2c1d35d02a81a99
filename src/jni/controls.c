// The native half of Player.java: what the app changes.
#include "classes.h"

static void set_slot(JNIEnv *env, jclass native, jlong player, jint slot, jlong pack) {
    CHECK(fsk_player_set_slot(PLAYER(player), slot, POINTER(fsk_pack, pack), &error));
}

static void set_slot_face(JNIEnv *env, jclass native, jlong player, jint slot, jboolean on_face,
                          jlong face_id) {
    const int64_t id = face_id;
    CHECK(fsk_player_set_slot_face(PLAYER(player), slot, on_face ? &id : NULL, &error));
}

static void set_blocking(JNIEnv *env, jclass native, jlong player, jboolean blocking) {
    fsk_player_set_blocking(PLAYER(player), blocking);
}

static void set_seed(JNIEnv *env, jclass native, jlong player, jlong seed) {
    fsk_player_set_seed(PLAYER(player), (uint64_t)seed);
}

static void set_paused(JNIEnv *env, jclass native, jlong player, jint slot, jboolean paused) {
    CHECK(fsk_player_set_paused(PLAYER(player), slot, paused, &error));
}

static void seek(JNIEnv *env, jclass native, jlong player, jint slot, jlong position_us) {
    CHECK(fsk_player_seek(PLAYER(player), slot, position_us, &error));
}

static void fire(JNIEnv *env, jclass native, jlong player, jint slot, jbyteArray trigger,
                 jboolean on_face, jlong face_id) {
    const int64_t id = face_id;
    const char *name = fsk_jni_get_text(env, trigger);
    CHECK(fsk_player_fire_in_slot(PLAYER(player), slot, name, on_face ? &id : NULL, &error));
    fsk_jni_release_text(env, trigger, name);
}

static void set_emotion(JNIEnv *env, jclass native, jlong player, jbyteArray personality,
                        jbyteArray emotion, jfloat intensity) {
    const char *names[] = {fsk_jni_get_text(env, personality), fsk_jni_get_text(env, emotion)};
    CHECK(fsk_player_set_emotion(PLAYER(player), names[0], names[1], intensity, &error));
    fsk_jni_release_text(env, personality, names[0]);
    fsk_jni_release_text(env, emotion, names[1]);
}

static void get_property(JNIEnv *env, jobject from, fsk_jni_property *property) {
    property->c = FSK_INIT(fsk_property);
    fsk_jni_read(env, fsk_jni_property_fields, from, property);
    property->c.node_name = fsk_jni_get_text(env, property->node_name);
    property->c.key = fsk_jni_get_text(env, property->key);
    property->c.face_id = property->on_face ? &property->face_id : NULL;
}

static void release_property(JNIEnv *env, const fsk_jni_property *property) {
    fsk_jni_release_text(env, property->node_name, property->c.node_name);
    fsk_jni_release_text(env, property->key, property->c.key);
}

static void set_property(JNIEnv *env, jclass native, jlong player, jobject from, jint count,
                         jfloat x, jfloat y, jfloat z) {
    fsk_jni_property property;
    get_property(env, from, &property);
    const float values[] = {x, y, z};
    CHECK(fsk_player_set_property(PLAYER(player), &property.c, values, (size_t)count, &error));
    release_property(env, &property);
}

static void clear_property(JNIEnv *env, jclass native, jlong player, jobject from) {
    fsk_jni_property property;
    get_property(env, from, &property);
    CHECK(fsk_player_clear_property(PLAYER(player), &property.c, &error));
    release_property(env, &property);
}

static void set_picture(JNIEnv *env, jclass native, jlong player, jobject from, jobject picture) {
    fsk_bitmap bitmap = FSK_INIT(fsk_bitmap);
    fsk_jni_read(env, fsk_jni_bitmap_fields, picture, &bitmap);
    fsk_jni_property property;
    get_property(env, from, &property);
    CHECK(fsk_player_set_picture(PLAYER(player), &property.c, &bitmap, &error));
    release_property(env, &property);
}

const JNINativeMethod fsk_jni_control_methods[] = {
    {"setSlot", "(JIJ)V", set_slot},
    {"setSlotFace", "(JIZJ)V", set_slot_face},
    {"setBlocking", "(JZ)V", set_blocking},
    {"setSeed", "(JJ)V", set_seed},
    {"setPaused", "(JIZ)V", set_paused},
    {"seek", "(JIJ)V", seek},
    {"fire", "(JI[BZJ)V", fire},
    {"setEmotion", "(J[B[BF)V", set_emotion},
    {"setProperty", "(J" OURS("Property") "IFFF)V", set_property},
    {"clearProperty", "(J" OURS("Property") ")V", clear_property},
    {"setPicture", "(J" OURS("Property") OURS("Picture") ")V", set_picture},
    {0},
};
