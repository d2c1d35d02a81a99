// A window without a screen, a player, and a made-up face.
#pragma once

#include <facesticker/facesticker.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE_PX = 128,
    PIXEL_COUNT = SIDE_PX * SIDE_PX,
};

static fsk_error error;

static inline void check(fsk_result result) {
    if (result != FSK_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static inline void start_gl(void) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_ALPHA_SIZE, 8, EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, SIDE_PX, EGL_HEIGHT, SIDE_PX, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLConfig config = NULL;
    EGLint config_count = 0;
    eglInitialize(display, NULL, NULL);
    eglChooseConfig(display, wanted, &config, 1, &config_count);
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, version));
}

typedef struct host {
    fsk_player *player;
    fsk_renderer *renderer;
    fsk_draw_list *list;
} host;

static inline host host_start(void) {
    host app;
    start_gl();
    check(fsk_player_create(NULL, &app.player, &error));
    check(fsk_renderer_create(NULL, &app.renderer, &error));
    check(fsk_draw_list_create(NULL, &app.list, &error));
    fsk_player_set_blocking(app.player, true);
    return app;
}

static inline fsk_view host_build(const host *app) {
    const fsk_face face = {.points = fsk_get_mask_template().uvs,
                           .point_count = FSK_LANDMARK_COUNT};
    const fsk_tracking tracking = FSK_INIT(fsk_tracking, .width_px = SIDE_PX, .height_px = SIDE_PX,
                                           .normalized = true, .faces = &face, .face_count = 1);
    const fsk_view view = FSK_INIT(fsk_view, .width_px = SIDE_PX, .height_px = SIDE_PX);
    check(fsk_player_submit_faces(app->player, &tracking, &error));
    check(fsk_player_update(app->player, 0, &error));
    check(fsk_player_build(app->player, &view, app->list, &error));
    return view;
}
