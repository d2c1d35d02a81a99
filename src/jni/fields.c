#include "fields.h"

#include <string.h>

static void to_camel_case(const char *member, char *name) {
    const char *dot = strrchr(member, '.');
    for (const char *letter = dot ? dot + 1 : member; *letter; letter++) {
        *name++ = (char)(*letter == '_' ? *++letter - 'a' + 'A' : *letter);
    }
    *name = '\0';
}

bool fsk_jni_bind(JNIEnv *env, const char *class_name, fsk_jni_field *fields) {
    jclass found = (*env)->FindClass(env, class_name);
    for (fsk_jni_field *field = fields; found && field->member; field++) {
        char name[64];
        to_camel_case(field->member, name);
        field->id = (*env)->GetFieldID(env, found, name, field->signature);
        if (!field->id) {
            return false;
        }
    }
    (*env)->DeleteLocalRef(env, found);
    return found != NULL;
}

static jsize length_of(const fsk_jni_field *array) {
    return (jsize)(array->size_bytes / sizeof(jint));
}

static void read_long(const fsk_jni_field *field, jlong value, void *to) {
    if (field->size_bytes == sizeof(int64_t)) {
        *(int64_t *)to = value;
    } else {
        *(uint32_t *)to = (uint64_t)value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
    }
}

static void read_object(JNIEnv *env, const fsk_jni_field *field, jobject value, void *to) {
    switch (field->kind) {
    case FSK_JNI_FLOATS:
        (*env)->GetFloatArrayRegion(env, value, 0, length_of(field), to);
        break;
    case FSK_JNI_INTS:
        (*env)->GetIntArrayRegion(env, value, 0, length_of(field), to);
        break;
    case FSK_JNI_ENUM:
        *(int32_t *)to = fsk_jni_ordinal(env, value);
        break;
    case FSK_JNI_BUFFER:
        *(void **)to = fsk_jni_address(env, value);
        break;
    default:
        *(jobject *)to = value;
        return;
    }
    (*env)->DeleteLocalRef(env, value);
}

void fsk_jni_read(JNIEnv *env, const fsk_jni_field *fields, jobject from, void *to) {
    for (const fsk_jni_field *field = fields; field->member; field++) {
        void *member = (char *)to + field->offset;
        switch (field->kind) {
        case FSK_JNI_BOOLEAN:
            *(bool *)member = (*env)->GetBooleanField(env, from, field->id);
            break;
        case FSK_JNI_INT:
            *(int32_t *)member = (*env)->GetIntField(env, from, field->id);
            break;
        case FSK_JNI_LONG:
            read_long(field, (*env)->GetLongField(env, from, field->id), member);
            break;
        case FSK_JNI_FLOAT:
            *(float *)member = (*env)->GetFloatField(env, from, field->id);
            break;
        default:
            read_object(env, field, (*env)->GetObjectField(env, from, field->id), member);
        }
    }
}

static void write_field(JNIEnv *env, const fsk_jni_field *field, const void *member, jobject to) {
    jobject object = NULL;
    switch (field->kind) {
    case FSK_JNI_BOOLEAN:
        (*env)->SetBooleanField(env, to, field->id, *(const bool *)member);
        break;
    case FSK_JNI_INT:
        (*env)->SetIntField(env, to, field->id, *(const int32_t *)member);
        break;
    case FSK_JNI_LONG:
        (*env)->SetLongField(env, to, field->id,
                             field->size_bytes == sizeof(int64_t) ? *(const int64_t *)member
                                                                  : *(const uint32_t *)member);
        break;
    case FSK_JNI_FLOAT:
        (*env)->SetFloatField(env, to, field->id, *(const float *)member);
        break;
    case FSK_JNI_FLOATS:
        object = (*env)->GetObjectField(env, to, field->id);
        (*env)->SetFloatArrayRegion(env, object, 0, length_of(field), member);
        break;
    default:
        object = fsk_jni_string(env, *(const char *const *)member);
        if (!(*env)->ExceptionCheck(env)) {
            (*env)->SetObjectField(env, to, field->id, object);
        }
    }
    (*env)->DeleteLocalRef(env, object);
}

void fsk_jni_write(JNIEnv *env, const fsk_jni_field *fields, const void *from, jobject to) {
    for (const fsk_jni_field *field = fields; field->member && !(*env)->ExceptionCheck(env);
         field++) {
        write_field(env, field, (const char *)from + field->offset, to);
    }
}
