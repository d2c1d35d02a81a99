// Copies between a Java object and a C struct, by a table of their fields.
#pragma once

#include "bridge.h"

typedef enum fsk_jni_kind {
    FSK_JNI_BOOLEAN,
    FSK_JNI_INT,
    FSK_JNI_LONG, ///< A 64-bit integer or a size_t.
    FSK_JNI_FLOAT,
    FSK_JNI_FLOATS, ///< A final array of the right length.
    FSK_JNI_STRING, ///< To Java only.
    FSK_JNI_INTS,   ///< This and the rest go to C only.
    FSK_JNI_ENUM,   ///< Its constants are in C's order.
    FSK_JNI_BUFFER, ///< A pointer in C.
    FSK_JNI_OBJECT, ///< A local reference in C.
} fsk_jni_kind;

typedef struct fsk_jni_field {
    const char *member; ///< Such as "c.width_px", for which Java has `widthPx`. NULL ends a table.
    size_t offset, size_bytes;
    fsk_jni_kind kind;
    const char *signature;
    jfieldID id;
} fsk_jni_field;

/// Sets each `id`. Returns false, with an exception pending, if Java lacks a field.
bool fsk_jni_bind(JNIEnv *env, const char *class_name, fsk_jni_field *fields);

void fsk_jni_read(JNIEnv *env, const fsk_jni_field *fields, jobject from, void *to);
void fsk_jni_write(JNIEnv *env, const fsk_jni_field *fields, const void *from, jobject to);
