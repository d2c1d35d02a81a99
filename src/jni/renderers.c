// The native half of Renderer.java, which has checked that the buffers are direct.
#include "classes.h"

#define RENDERER(handle) POINTER(fsk_renderer, handle)

static jlong create_renderer(JNIEnv *env, jclass native, jboolean skip_state_restore) {
    const fsk_renderer_options options =
        FSK_INIT(fsk_renderer_options, .skip_state_restore = skip_state_restore);
    fsk_renderer *renderer = NULL;
    CHECK(fsk_renderer_create(&options, &renderer, &error));
    return HANDLE(renderer);
}

static void destroy_renderer(JNIEnv *env, jclass native, jlong renderer) {
    fsk_renderer_destroy(RENDERER(renderer));
}

static void forget_context(JNIEnv *env, jclass native, jlong renderer) {
    fsk_renderer_forget_context(RENDERER(renderer));
}

static void set_framebuffer(JNIEnv *env, jclass native, jlong renderer, jlong name) {
    fsk_renderer_set_framebuffer(RENDERER(renderer), name);
}

static void draw(JNIEnv *env, jclass native, jlong renderer, jlong list) {
    CHECK(fsk_renderer_draw(RENDERER(renderer), LIST(list), &error));
}

static void draw_camera(JNIEnv *env, jclass native, jlong renderer, jlong list, jobject camera) {
    fsk_jni_frame frame;
    fsk_jni_read_frame(env, camera, &frame);
    CHECK(fsk_renderer_draw_camera(RENDERER(renderer), &frame.c, LIST(list), &error));
}

static void read_pixels(JNIEnv *env, jclass native, jlong renderer, jlong list, jobject pixels,
                        jint size) {
    CHECK(fsk_renderer_read_pixels(RENDERER(renderer), LIST(list), fsk_jni_address(env, pixels),
                                   (size_t)size, &error));
}

static void read_video_frame(JNIEnv *env, jclass native, jlong renderer, jlong list, jobject into,
                             jintArray plane_sizes) {
    fsk_jni_frame given;
    fsk_jni_read_frame(env, into, &given);
    jint sizes[3];
    (*env)->GetIntArrayRegion(env, plane_sizes, 0, 3, sizes);
    fsk_video_frame frame =
        FSK_INIT(fsk_video_frame, .format = given.c.format, .color_matrix = given.c.color_matrix,
                 .video_range = given.c.video_range);
    for (int index = 0; index < 3; index++) {
        const fsk_camera_plane *plane = &given.c.planes[index];
        frame.planes[index] =
            (fsk_output_plane){(void *)plane->bytes, (size_t)sizes[index], plane->row_stride_bytes};
    }
    CHECK(fsk_renderer_read_video_frame(RENDERER(renderer), LIST(list), &frame, &error));
}

static void get_stats(JNIEnv *env, jclass native, jlong renderer, jobject into) {
    fsk_renderer_stats stats = FSK_INIT(fsk_renderer_stats);
    fsk_renderer_get_stats(RENDERER(renderer), &stats);
    fsk_jni_write(env, fsk_jni_stats_fields, &stats, into);
}

const JNINativeMethod fsk_jni_renderer_methods[] = {
    {"createRenderer", "(Z)J", create_renderer},
    {"destroyRenderer", "(J)V", destroy_renderer},
    {"forgetContext", "(J)V", forget_context},
    {"setFramebuffer", "(JJ)V", set_framebuffer},
    {"draw", "(JJ)V", draw},
    {"drawCamera", "(JJ" OURS("CameraFrame") ")V", draw_camera},
    {"readPixels", "(JJ" BUFFER "I)V", read_pixels},
    {"readVideoFrame", "(JJ" OURS("CameraFrame") "[I)V", read_video_frame},
    {"getStats", "(J" OURS("Renderer$Stats") ")V", get_stats},
    {0},
};
