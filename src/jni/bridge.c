#include "bridge.h"

#include "classes.h"

#include <string.h>

// Set once, when the library loads.
static struct {
    jclass native;
    jmethodID decode, fail, ordinal, position;
} java;

static jmethodID find_method(JNIEnv *env, const char *class_name, const char *name) {
    jclass found = (*env)->FindClass(env, class_name);
    return found ? (*env)->GetMethodID(env, found, name, "()I") : NULL;
}

static bool find_methods(JNIEnv *env) {
    jclass native = (*env)->FindClass(env, "facesticker/Native");
    return native && (java.native = (*env)->NewWeakGlobalRef(env, native)) &&
           (java.decode = (*env)->GetStaticMethodID(env, native, "decode", "([B)" STRING)) &&
           (java.fail = (*env)->GetStaticMethodID(env, native, "fail", "(I" STRING ")V")) &&
           (java.ordinal = find_method(env, "java/lang/Enum", "ordinal")) &&
           (java.position = find_method(env, "java/nio/Buffer", "position"));
}

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env = NULL;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_6) != JNI_OK || !find_methods(env) ||
        !fsk_jni_find_fields(env)) {
        return JNI_ERR;
    }
    const JNINativeMethod *const lists[] = {fsk_jni_pack_methods,    fsk_jni_player_methods,
                                            fsk_jni_control_methods, fsk_jni_face_methods,
                                            fsk_jni_output_methods,  fsk_jni_renderer_methods};
    for (size_t list = 0; list < sizeof lists / sizeof(void *); list++) {
        for (const JNINativeMethod *method = lists[list]; method->name; method++) {
            if ((*env)->RegisterNatives(env, java.native, method, 1) != JNI_OK) {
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

jstring fsk_jni_string(JNIEnv *env, const char *text) {
    jbyteArray bytes = fsk_jni_bytes(env, text, text ? strlen(text) : 0);
    if (!bytes) {
        return NULL;
    }
    jstring string = (*env)->CallStaticObjectMethod(env, java.native, java.decode, bytes);
    (*env)->DeleteLocalRef(env, bytes);
    return (*env)->ExceptionCheck(env) ? NULL : string;
}

const char *fsk_jni_get_text(JNIEnv *env, jbyteArray bytes) {
    return bytes ? (const char *)(*env)->GetByteArrayElements(env, bytes, NULL) : NULL;
}

void fsk_jni_release_text(JNIEnv *env, jbyteArray bytes, const char *text) {
    if (text) {
        (*env)->ReleaseByteArrayElements(env, bytes, (jbyte *)text, JNI_ABORT);
    }
}

static int32_t call_for_int(JNIEnv *env, jobject object, jmethodID method) {
    const jint value = (*env)->CallIntMethod(env, object, method);
    return (*env)->ExceptionCheck(env) ? 0 : value;
}

void *fsk_jni_address(JNIEnv *env, jobject buffer) {
    char *start = buffer ? (*env)->GetDirectBufferAddress(env, buffer) : NULL;
    return start ? start + call_for_int(env, buffer, java.position) : NULL;
}

// The library refuses -1 with a message that names the field.
int32_t fsk_jni_ordinal(JNIEnv *env, jobject constant) {
    return constant ? call_for_int(env, constant, java.ordinal) : -1;
}

void fsk_jni_throw(JNIEnv *env, jclass native, fsk_result result, const char *message) {
    jstring text = (*env)->ExceptionCheck(env) ? NULL : fsk_jni_string(env, message);
    if (text) {
        (*env)->CallStaticVoidMethod(env, native, java.fail, (jint)result, text);
    }
}
