// The native half of Pack.java.
#include "bridge.h"

typedef struct opening {
    JNIEnv *env;
    jclass native;
    jobject listener;
} opening;

// An exception from the listener cancels the load, and reaches the caller as it is.
static bool report_progress(void *user, float fraction) {
    const opening *call = user;
    JNIEnv *env = call->env;
    jmethodID report =
        (*env)->GetStaticMethodID(env, call->native, "report", "(Ljava/lang/Object;F)Z");
    const bool keep_going = report && (*env)->CallStaticBooleanMethod(env, call->native, report,
                                                                      call->listener, fraction);
    return !(*env)->ExceptionCheck(env) && keep_going;
}

// `bytes` is a zip, or a path that ends in NUL.
static jlong open_pack(JNIEnv *env, jclass native, jbyteArray bytes, jboolean is_path,
                       jlong budget_bytes, jboolean preview_only, jobject listener) {
    opening call = {env, native, listener};
    const fsk_pack_options options = FSK_INIT(
        fsk_pack_options, .memory_budget_bytes = (size_t)budget_bytes, .preview_only = preview_only,
        .on_progress = listener ? report_progress : NULL, .user = &call);
    const size_t size = (size_t)(*env)->GetArrayLength(env, bytes);
    jbyte *elements = (*env)->GetByteArrayElements(env, bytes, NULL);
    if (!elements) {
        return 0;
    }
    fsk_pack *pack = NULL;
    fsk_error error;
    const fsk_result result = is_path
                                  ? fsk_pack_open((const char *)elements, &options, &pack, &error)
                                  : fsk_pack_open_memory(elements, size, &options, &pack, &error);
    (*env)->ReleaseByteArrayElements(env, bytes, elements, JNI_ABORT);
    fsk_jni_check(env, native, result, &error);
    return HANDLE(pack);
}

static void release_pack(JNIEnv *env, jclass native, jlong pack) {
    fsk_pack_release(POINTER(fsk_pack, pack));
}

static fsk_pack_info info_of(jlong pack) {
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(POINTER(fsk_pack, pack), &info);
    return info;
}

static jbyteArray pack_name(JNIEnv *env, jclass native, jlong pack) {
    return fsk_jni_text(env, info_of(pack).name);
}

static jbyteArray pack_icon(JNIEnv *env, jclass native, jlong pack) {
    const fsk_pack_info info = info_of(pack);
    return fsk_jni_bytes(env, info.icon, info.icon_size_bytes);
}

static jint pack_node_count(JNIEnv *env, jclass native, jlong pack) {
    return (jint)info_of(pack).node_count;
}

// All zero if the node has none.
static fsk_sound sound_of(jlong pack, jint node) {
    fsk_sound sound = FSK_INIT(fsk_sound);
    fsk_pack_get_sound(POINTER(fsk_pack, pack), (size_t)node, &sound);
    return sound;
}

static jbyteArray pack_sound(JNIEnv *env, jclass native, jlong pack, jint node) {
    const fsk_sound sound = sound_of(pack, node);
    return fsk_jni_bytes(env, sound.bytes, sound.size_bytes);
}

static jboolean pack_sound_loops(JNIEnv *env, jclass native, jlong pack, jint node) {
    return sound_of(pack, node).loops;
}

const JNINativeMethod fsk_jni_pack_methods[] = {
    {"openPack", "([BZJZLjava/lang/Object;)J", open_pack},
    {"releasePack", "(J)V", release_pack},
    {"packName", "(J)[B", pack_name},
    {"packIcon", "(J)[B", pack_icon},
    {"packNodeCount", "(J)I", pack_node_count},
    {"packSound", "(JI)[B", pack_sound},
    {"packSoundLoops", "(JI)Z", pack_sound_loops},
    {0},
};
