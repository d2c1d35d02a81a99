// The native half of Pack.java.
#include "classes.h"

typedef struct opening {
    JNIEnv *env;
    jobject java_options;
    jmethodID report_progress, report_problem;
    fsk_pack_options options;
} opening;

// An exception from a listener cancels the load, and reaches the caller as it is.
static bool report_progress(void *user, float fraction) {
    const opening *call = user;
    JNIEnv *env = call->env;
    return !(*env)->ExceptionCheck(env) &&
           (*env)->CallBooleanMethod(env, call->java_options, call->report_progress, fraction) &&
           !(*env)->ExceptionCheck(env);
}

static void report_problem(void *user, fsk_severity severity, const char *message) {
    const opening *call = user;
    JNIEnv *env = call->env;
    jstring text = (*env)->ExceptionCheck(env) ? NULL : fsk_jni_string(env, message);
    if (text) {
        (*env)->CallVoidMethod(env, call->java_options, call->report_problem, (jint)severity, text);
        (*env)->DeleteLocalRef(env, text);
    }
}

static void start_opening(JNIEnv *env, jobject options, opening *call) {
    jclass type = (*env)->GetObjectClass(env, options);
    *call = (opening){
        .env = env,
        .java_options = options,
        .report_progress = (*env)->GetMethodID(env, type, "reportProgress", "(F)Z"),
        .report_problem = (*env)->GetMethodID(env, type, "reportProblem", "(I" STRING ")V"),
        .options = FSK_INIT(fsk_pack_options, .on_progress = report_progress,
                            .on_problem = report_problem, .user = call),
    };
    fsk_jni_read(env, fsk_jni_pack_options_fields, options, &call->options);
}

// `bytes` is a zip, or a path from Native.encode.
static jlong open_pack(JNIEnv *env, jclass native, jbyteArray bytes, jboolean is_path,
                       jobject options) {
    opening call;
    start_opening(env, options, &call);
    const size_t size = (size_t)(*env)->GetArrayLength(env, bytes);
    const char *given = fsk_jni_get_text(env, bytes);
    fsk_pack *pack = NULL;
    CHECK(is_path ? fsk_pack_open(given, &call.options, &pack, &error)
                  : fsk_pack_open_memory(given, size, &call.options, &pack, &error));
    fsk_jni_release_text(env, bytes, given);
    return HANDLE(pack);
}

static jlong open_source(JNIEnv *env, jclass native, jobject reader, jobject options) {
    opening call;
    start_opening(env, options, &call);
    fsk_file_source source;
    fsk_pack *pack = NULL;
    if (fsk_jni_make_source(env, reader, &source)) {
        CHECK(fsk_pack_open_source(&source, &call.options, &pack, &error));
    } else {
        fsk_jni_throw(env, native, FSK_ERROR_MEMORY, "out of memory");
    }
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

static void pack_info(JNIEnv *env, jclass native, jlong pack, jobject into) {
    const fsk_pack_info info = info_of(pack);
    fsk_jni_write(env, fsk_jni_pack_info_fields, &info, into);
}

static jbyteArray pack_icon(JNIEnv *env, jclass native, jlong pack) {
    const fsk_pack_info info = info_of(pack);
    return fsk_jni_bytes(env, info.icon, info.icon_size_bytes);
}

static jboolean pack_node(JNIEnv *env, jclass native, jlong pack, jint node, jobject into) {
    fsk_node_info info = FSK_INIT(fsk_node_info);
    if (!fsk_pack_get_node(POINTER(fsk_pack, pack), (size_t)node, &info)) {
        return false;
    }
    fsk_jni_write(env, fsk_jni_node_info_fields, &info, into);
    return true;
}

static jboolean pack_property(JNIEnv *env, jclass native, jlong pack, jint node, jint index,
                              jobject into) {
    fsk_property_info info = FSK_INIT(fsk_property_info);
    if (!fsk_pack_get_property(POINTER(fsk_pack, pack), (size_t)node, (size_t)index, &info)) {
        return false;
    }
    fsk_jni_write(env, fsk_jni_property_info_fields, &info, into);
    return true;
}

static jstring pack_need(JNIEnv *env, jclass native, jlong pack, jint kind, jint index) {
    return fsk_jni_string(
        env, fsk_pack_need_name(POINTER(fsk_pack, pack), (fsk_need)kind, (size_t)index));
}

// All zero if there is none.
static fsk_sound sound_of(jlong pack, jint index) {
    fsk_sound sound = FSK_INIT(fsk_sound);
    fsk_pack_get_sound(POINTER(fsk_pack, pack), (size_t)index, &sound);
    return sound;
}

static jbyteArray pack_sound(JNIEnv *env, jclass native, jlong pack, jint index) {
    const fsk_sound sound = sound_of(pack, index);
    return fsk_jni_bytes(env, sound.bytes, sound.size_bytes);
}

static jstring pack_sound_name(JNIEnv *env, jclass native, jlong pack, jint index) {
    return fsk_jni_string(env, sound_of(pack, index).file_name);
}

static jboolean pack_sound_loops(JNIEnv *env, jclass native, jlong pack, jint index) {
    return sound_of(pack, index).loops;
}

const JNINativeMethod fsk_jni_pack_methods[] = {
    {"openPack", "([BZ" OURS("Pack$Options") ")J", open_pack},
    {"openSource", "(" OURS("FileReader") OURS("Pack$Options") ")J", open_source},
    {"releasePack", "(J)V", release_pack},
    {"packInfo", "(J" OURS("Pack$Info") ")V", pack_info},
    {"packIcon", "(J)[B", pack_icon},
    {"packNode", "(JI" OURS("NodeInfo") ")Z", pack_node},
    {"packProperty", "(JII" OURS("PropertyInfo") ")Z", pack_property},
    {"packNeed", "(JII)" STRING, pack_need},
    {"packSound", "(JI)[B", pack_sound},
    {"packSoundName", "(JI)" STRING, pack_sound_name},
    {"packSoundLoops", "(JI)Z", pack_sound_loops},
    {0},
};
