// Draws a pack on a made-up face with nothing but the installed headers and EGL, and succeeds if
// the sticker covers some of the picture but not all of it.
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

static void check(fsk_result result) {
    if (result != FSK_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void start_gl(void) {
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

static int covered_count(const uint8_t *pixels) {
    int count = 0;
    for (int i = 0; i < PIXEL_COUNT; i++) {
        count += pixels[4 * i + 3] > 0;
    }
    return count;
}

int main(int argc, char **argv) {
    fsk_pack *pack;
    fsk_player *player;
    fsk_renderer *renderer;
    fsk_draw_list *list;
    start_gl();
    check(fsk_pack_open(argv[argc - 1], NULL, &pack, &error));
    check(fsk_player_create(NULL, &player, &error));
    check(fsk_renderer_create(NULL, &renderer, &error));
    check(fsk_draw_list_create(NULL, &list, &error));
    fsk_player_set_blocking(player, true);
    check(fsk_player_set_pack(player, pack));

    const fsk_face face = {.points = fsk_get_mask_template().uvs,
                           .point_count = FSK_LANDMARK_COUNT};
    const fsk_tracking tracking = FSK_INIT(fsk_tracking, .width_px = SIDE_PX, .height_px = SIDE_PX,
                                           .normalized = true, .faces = &face, .face_count = 1);
    const fsk_view view = FSK_INIT(fsk_view, .width_px = SIDE_PX, .height_px = SIDE_PX);
    static uint8_t pixels[4 * PIXEL_COUNT];
    check(fsk_player_submit_faces(player, &tracking, &error));
    check(fsk_player_update(player, 0, &error));
    check(fsk_player_build(player, &view, list, &error));
    check(fsk_renderer_draw(renderer, list, &error));
    check(fsk_renderer_read_pixels(renderer, list, pixels, sizeof pixels, &error));

    const int covered = covered_count(pixels);
    printf("facesticker %s covered %d of %d pixels\n", fsk_version(), covered, PIXEL_COUNT);
    return covered > PIXEL_COUNT / 50 && covered < PIXEL_COUNT * 9 / 10 ? EXIT_SUCCESS
                                                                        : EXIT_FAILURE;
}
