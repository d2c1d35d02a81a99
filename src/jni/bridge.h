// What the native methods of facesticker.Native share. Java holds each handle in a long.
#pragma once

#include <facesticker/facesticker.h>

#include <jni.h>

#define POINTER(type, handle) ((type *)(intptr_t)(handle))
#define PLAYER(handle) POINTER(fsk_player, handle)
#define LIST(handle) POINTER(fsk_draw_list, handle)
#define HANDLE(pointer) ((jlong)(intptr_t)(pointer))

/// Parts of signatures.
#define OURS(name) "Lfacesticker/" name ";"
#define STRING "Ljava/lang/String;"
#define BUFFER "Ljava/nio/ByteBuffer;"

/// Calls a function of the library that takes `&error`, and throws if it fails. `env` and `native`,
/// the class Native, must be in scope.
#define CHECK(call)                                                                                \
    do {                                                                                           \
        fsk_error error;                                                                           \
        const fsk_result result = (call);                                                          \
        if (result != FSK_OK) {                                                                    \
            fsk_jni_throw(env, native, result, error.message);                                     \
        }                                                                                          \
    } while (0)

/// Each list ends with a NULL name.
extern const JNINativeMethod fsk_jni_pack_methods[];
extern const JNINativeMethod fsk_jni_player_methods[];
extern const JNINativeMethod fsk_jni_control_methods[];
extern const JNINativeMethod fsk_jni_face_methods[];
extern const JNINativeMethod fsk_jni_output_methods[];
extern const JNINativeMethod fsk_jni_renderer_methods[];

/// Does nothing if an exception is already pending.
void fsk_jni_throw(JNIEnv *env, jclass native, fsk_result result, const char *message);

/// NULL gives null; so does a lack of memory, with an exception pending.
jbyteArray fsk_jni_bytes(JNIEnv *env, const void *bytes, size_t size);

/// Text travels as UTF-8 bytes, since JNI's own strings use a variant that breaks on emoji.
jstring fsk_jni_string(JNIEnv *env, const char *text);

/// The text in an array from Native.encode. Null gives NULL.
const char *fsk_jni_get_text(JNIEnv *env, jbyteArray bytes);
void fsk_jni_release_text(JNIEnv *env, jbyteArray bytes, const char *text);

/// The address of a direct buffer's position. Null gives NULL.
void *fsk_jni_address(JNIEnv *env, jobject buffer);

int32_t fsk_jni_ordinal(JNIEnv *env, jobject constant);

/// A pack's files, which a FileReader reads. This fails only for lack of memory.
bool fsk_jni_make_source(JNIEnv *env, jobject reader, fsk_file_source *source);
