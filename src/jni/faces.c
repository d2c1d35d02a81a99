// The native half of Player.java's faces, and of FaceMesh.java.
#include "classes.h"

static void submit(JNIEnv *env, jclass native, jlong player, jobject from) {
    fsk_jni_tracking tracking;
    fsk_jni_read_tracking(env, from, &tracking);
    CHECK(fsk_player_submit_faces(PLAYER(player), &tracking.c, &error));
}

static void reset_tracking(JNIEnv *env, jclass native, jlong player) {
    fsk_player_reset_tracking(PLAYER(player));
}

static void set_smoothing(JNIEnv *env, jclass native, jlong player, jboolean smoothing) {
    fsk_player_set_smoothing(PLAYER(player), smoothing);
}

static void set_face_timeout(JNIEnv *env, jclass native, jlong player, jlong timeout_us) {
    CHECK(fsk_player_set_face_timeout(PLAYER(player), timeout_us, &error));
}

static void set_face_surfaces(JNIEnv *env, jclass native, jlong player, jboolean wanted) {
    CHECK(fsk_player_set_face_surfaces(PLAYER(player), wanted, &error));
}

static jboolean get_face(JNIEnv *env, jclass native, jlong player, jint index, jobject into) {
    fsk_face_state face = FSK_INIT(fsk_face_state);
    if (!fsk_player_get_face(PLAYER(player), (size_t)index, &face)) {
        return false;
    }
    fsk_jni_write(env, fsk_jni_face_state_fields, &face, into);
    return true;
}

static void get_face_geometry(JNIEnv *env, jclass native, jlong player, jobject output, jint index,
                              jobject into) {
    const fsk_view view = fsk_jni_read_view(env, output);
    fsk_face_geometry geometry = FSK_INIT(fsk_face_geometry);
    CHECK(fsk_player_get_face_geometry(PLAYER(player), &view, (size_t)index, &geometry, &error));
    fsk_jni_write(env, fsk_jni_face_geometry_fields, &geometry, into);
}

static void get_face_surface(JNIEnv *env, jclass native, jlong player, jint index, jobject into) {
    fsk_face_surface surface = FSK_INIT(fsk_face_surface);
    CHECK(fsk_player_get_face_surface(PLAYER(player), (size_t)index, &surface, &error));
    fsk_jni_write(env, fsk_jni_face_surface_fields, &surface, into);
}

// The buffers wrap the library's constants, which FaceMesh makes read-only.
static jobject make_mesh(JNIEnv *env, const float *uvs, uint32_t vertex_count,
                         const uint16_t *indices, uint32_t triangle_count, uint32_t skin_count) {
    jclass type = (*env)->FindClass(env, "facesticker/FaceMesh");
    jmethodID make = (*env)->GetMethodID(env, type, "<init>", "(" BUFFER BUFFER "I)V");
    jobject uv_bytes =
        (*env)->NewDirectByteBuffer(env, (void *)uvs, vertex_count * 2 * (jlong)sizeof *uvs);
    jobject index_bytes =
        uv_bytes ? (*env)->NewDirectByteBuffer(env, (void *)indices,
                                               triangle_count * 3 * (jlong)sizeof *indices)
                 : NULL;
    return index_bytes ? (*env)->NewObject(env, type, make, uv_bytes, index_bytes, (jint)skin_count)
                       : NULL;
}

static jobject surface_topology(JNIEnv *env, jclass native) {
    const fsk_surface_topology mesh = fsk_get_surface_topology();
    return mesh.uvs ? make_mesh(env, mesh.uvs, FSK_SURFACE_VERTEX_COUNT, mesh.indices,
                                mesh.triangle_count, mesh.skin_triangle_count)
                    : NULL;
}

static jobject mask_template(JNIEnv *env, jclass native) {
    const fsk_mask_template mesh = fsk_get_mask_template();
    return mesh.uvs ? make_mesh(env, mesh.uvs, mesh.vertex_count, mesh.indices, mesh.triangle_count,
                                mesh.triangle_count)
                    : NULL;
}

const JNINativeMethod fsk_jni_face_methods[] = {
    {"submit", "(J" OURS("Tracking") ")V", submit},
    {"resetTracking", "(J)V", reset_tracking},
    {"setSmoothing", "(JZ)V", set_smoothing},
    {"setFaceTimeout", "(JJ)V", set_face_timeout},
    {"setFaceSurfaces", "(JZ)V", set_face_surfaces},
    {"getFace", "(JI" OURS("FaceState") ")Z", get_face},
    {"getFaceGeometry", "(J" OURS("Output") "I" OURS("FaceGeometry") ")V", get_face_geometry},
    {"getFaceSurface", "(JI" OURS("FaceSurface") ")V", get_face_surface},
    {"surfaceTopology", "()" OURS("FaceMesh"), surface_topology},
    {"maskTemplate", "()" OURS("FaceMesh"), mask_template},
    {0},
};
