// What the native methods of facesticker.Native share. Java holds each handle in a long.
#pragma once

#include <facesticker/facesticker.h>

#include <jni.h>

#define POINTER(type, handle) ((type *)(intptr_t)(handle))
#define HANDLE(pointer) ((jlong)(intptr_t)(pointer))

/// Each list ends with a NULL name.
extern const JNINativeMethod fsk_jni_pack_methods[];
extern const JNINativeMethod fsk_jni_player_methods[];
extern const JNINativeMethod fsk_jni_renderer_methods[];

/// Throws for a failure, unless an exception is already pending. `native` is the class Native.
void fsk_jni_check(JNIEnv *env, jclass native, fsk_result result, const fsk_error *error);
void fsk_jni_throw(JNIEnv *env, jclass native, fsk_result result, const char *message);

/// Text is passed as UTF-8 bytes, since JNI's own strings use a variant that breaks on emoji.
/// NULL gives null; so does a lack of memory, with an exception pending.
jbyteArray fsk_jni_bytes(JNIEnv *env, const void *bytes, size_t size);
jbyteArray fsk_jni_text(JNIEnv *env, const char *text);

/// Copies a name, which is cut short if it is longer than any valid one. Null gives NULL.
typedef char fsk_jni_name[128];
const char *fsk_jni_read_name(JNIEnv *env, jbyteArray bytes, fsk_jni_name name);
