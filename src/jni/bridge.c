#include "bridge.h"

#include <string.h>

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env = NULL;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_6) != JNI_OK) {
        return JNI_ERR;
    }
    jclass native = (*env)->FindClass(env, "facesticker/Native");
    const JNINativeMethod *const lists[] = {fsk_jni_pack_methods, fsk_jni_player_methods,
                                            fsk_jni_renderer_methods};
    for (size_t list = 0; list < sizeof lists / sizeof(void *); list++) {
        for (const JNINativeMethod *method = lists[list]; method->name; method++) {
            if (!native || (*env)->RegisterNatives(env, native, method, 1) != JNI_OK) {
                return JNI_ERR;
            }
        }
    }
    return JNI_VERSION_1_6;
}

jbyteArray fsk_jni_bytes(JNIEnv *env, const void *bytes, size_t size) {
    jbyteArray array = bytes ? (*env)->NewByteArray(env, (jsize)size) : NULL;
    if (array) {
        (*env)->SetByteArrayRegion(env, array, 0, (jsize)size, bytes);
    }
    return array;
}

jbyteArray fsk_jni_text(JNIEnv *env, const char *text) {
    return fsk_jni_bytes(env, text, text ? strlen(text) : 0);
}

const char *fsk_jni_read_name(JNIEnv *env, jbyteArray bytes, fsk_jni_name name) {
    if (!bytes) {
        return NULL;
    }
    const jsize capacity = sizeof(fsk_jni_name) - 1;
    const jsize length = (*env)->GetArrayLength(env, bytes);
    memset(name, 0, sizeof(fsk_jni_name));
    (*env)->GetByteArrayRegion(env, bytes, 0, length < capacity ? length : capacity, (jbyte *)name);
    return name;
}

void fsk_jni_throw(JNIEnv *env, jclass native, fsk_result result, const char *message) {
    if ((*env)->ExceptionCheck(env)) {
        return;
    }
    jmethodID fail = (*env)->GetStaticMethodID(env, native, "fail", "(I[B)V");
    jbyteArray text = fail ? fsk_jni_text(env, message) : NULL;
    if (text) {
        (*env)->CallStaticVoidMethod(env, native, fail, (jint)result, text);
    }
}

void fsk_jni_check(JNIEnv *env, jclass native, fsk_result result, const fsk_error *error) {
    if (result != FSK_OK) {
        fsk_jni_throw(env, native, result, error->message);
    }
}
