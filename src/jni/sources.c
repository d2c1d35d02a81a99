// The native half of FileReader.java. A pack that streams calls it from the library's own thread.
#include "bridge.h"

#include <stdlib.h>

typedef struct java_source {
    JavaVM *vm;
    jobject reader;
    jmethodID path, size, read;
} java_source;

typedef struct attachment {
    JNIEnv *env; ///< NULL if the thread could not be attached.
    bool is_new;
} attachment;

static attachment attach(const java_source *source) {
    attachment thread = {0};
    if ((*source->vm)->GetEnv(source->vm, (void **)&thread.env, JNI_VERSION_1_6) != JNI_OK) {
        thread.is_new =
            (*source->vm)->AttachCurrentThread(source->vm, (void *)&thread.env, NULL) == JNI_OK;
    }
    return thread;
}

static void detach(const java_source *source, attachment thread) {
    if (thread.is_new) {
        (*source->vm)->DetachCurrentThread(source->vm);
    }
}

// Only the opening thread lists, and it is attached.
static bool list_files(void *user, fsk_file_visitor visit, void *context) {
    const java_source *source = user;
    JNIEnv *env = attach(source).env;
    bool goes_on = true;
    for (jint index = 0; goes_on && !(*env)->ExceptionCheck(env); index++) {
        jbyteArray bytes = (*env)->CallObjectMethod(env, source->reader, source->path, index);
        if ((*env)->ExceptionCheck(env) || !bytes) {
            break;
        }
        const jlong size = (*env)->CallLongMethod(env, source->reader, source->size, index);
        const char *path = (*env)->ExceptionCheck(env) ? NULL : fsk_jni_get_text(env, bytes);
        goes_on = path && visit(context, path, (uint64_t)size);
        fsk_jni_release_text(env, bytes, path);
        (*env)->DeleteLocalRef(env, bytes);
    }
    return !(*env)->ExceptionCheck(env);
}

static bool read_file(void *user, const char *path, void *buffer, size_t size_bytes) {
    const java_source *source = user;
    const attachment thread = attach(source);
    JNIEnv *env = thread.env;
    bool was_read = size_bytes == 0;
    if (!was_read && env && !(*env)->ExceptionCheck(env) &&
        (*env)->PushLocalFrame(env, 4) == JNI_OK) {
        jstring name = fsk_jni_string(env, path);
        jobject into = name ? (*env)->NewDirectByteBuffer(env, buffer, (jlong)size_bytes) : NULL;
        was_read = into && (*env)->CallBooleanMethod(env, source->reader, source->read, name, into);
        was_read = !(*env)->ExceptionCheck(env) && was_read;
        (*env)->PopLocalFrame(env, NULL);
    }
    detach(source, thread);
    return was_read;
}

static void close_source(void *user) {
    java_source *source = user;
    const attachment thread = attach(source);
    if (thread.env) {
        (*thread.env)->DeleteGlobalRef(thread.env, source->reader);
    }
    detach(source, thread);
    free(source);
}

bool fsk_jni_make_source(JNIEnv *env, jobject reader, fsk_file_source *source) {
    java_source *made = malloc(sizeof *made);
    if (!made) {
        return false;
    }
    jclass type = (*env)->GetObjectClass(env, reader);
    *made = (java_source){.reader = (*env)->NewGlobalRef(env, reader),
                          .path = (*env)->GetMethodID(env, type, "path", "(I)[B"),
                          .size = (*env)->GetMethodID(env, type, "size", "(I)J"),
                          .read = (*env)->GetMethodID(env, type, "read", "(" STRING BUFFER ")Z")};
    (*env)->GetJavaVM(env, &made->vm);
    *source = FSK_INIT(fsk_file_source, list_files, read_file, close_source, made);
    return true;
}
