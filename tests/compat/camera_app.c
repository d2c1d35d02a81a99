// A camera app written against release 1.0. Every later release must build it unchanged, and draw
// the packs beside it as pictures/ shows them. So it uses nothing of the project but the public
// headers, and neither it nor its files may be edited to make a change pass.
//
// Its picture is a strip: a mirrored preview at four moments, then a photo.
#include <facesticker/facesticker.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>

#ifndef __clang_analyzer__ // Its findings there are not ours to mend.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>
#include <stb_image_write.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TRACKER_WIDTH_PX = 480,
    TRACKER_HEIGHT_PX = 640,
    WIDTH_PX = 144,
    HEIGHT_PX = 192,
    SHOT_COUNT = 5,
    TAP_MS = 3600,
    // Drivers round and fill edges differently, which evens out over a block. A moved sticker
    // does not.
    BLOCK_PX = 4,
    TOLERANCE = 20,
};

static const int64_t shots_ms[SHOT_COUNT - 1] = {600, 2800, 4200, 5200};

typedef struct camera_app {
    fsk_player *player;
    fsk_renderer *renderer;
    fsk_draw_list *list;
    fsk_pack *pack;
    fsk_camera_frame camera;
    float points[2][FSK_LANDMARK_COUNT][2];
    fsk_face faces[2];
    fsk_tracking tracking;
    int shot_count;
    uint8_t shots[SHOT_COUNT * HEIGHT_PX][WIDTH_PX][4];
} camera_app;

static fsk_error error;

static void require(bool condition, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "camera_app: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static void check(fsk_result result) {
    require(result == FSK_OK, error.message);
}

static EGLDisplay open_screen(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    require(eglInitialize(display, NULL, NULL), "there is no EGL display");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                          (EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE});
    require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context),
            "there is no OpenGL ES context");
    GLuint texture = 0;
    GLuint framebuffer = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, WIDTH_PX, HEIGHT_PX, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return display;
}

// The display stays open: closing it unloads Mesa, whose own memory then looks like a leak.
static void close_screen(EGLDisplay display) {
    eglDestroyContext(display, eglGetCurrentContext());
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

// A sensor that lies on its side, as in a phone, and sees a wall with no symmetry.
static fsk_camera_frame open_camera(void) {
    static const uint8_t luma[] = {110, 130, 150, 170, 90, 110, 130, 150};
    static const uint8_t chroma[] = {150, 110, 110, 140};
    return FSK_INIT(fsk_camera_frame, .format = FSK_CAMERA_NV12, .width_px = 4, .height_px = 2,
                    .planes = {{.bytes = luma}, {.bytes = chroma}}, .rotation_degrees = 90);
}

static bool read_number(FILE *track, double *number) {
    char word[32];
    if (fscanf(track, "%31s", word) != 1) {
        return false;
    }
    *number = strtod(word, NULL);
    return true;
}

// A track's frame is its time in milliseconds, its number of faces, and x and y of their landmarks.
static bool track_faces(FILE *track, camera_app *app) {
    double time_ms = 0;
    double count = 0;
    if (!read_number(track, &time_ms) || !read_number(track, &count)) {
        return false;
    }
    require(count <= 2, "the track has too many faces");
    for (int face = 0; face < (int)count; face++) {
        for (int i = 0; i < FSK_LANDMARK_COUNT * 2; i++) {
            double coordinate = 0;
            require(read_number(track, &coordinate), "the track is cut short");
            app->points[face][i / 2][i % 2] = (float)coordinate;
        }
        app->faces[face] = (fsk_face){.points = app->points[face],
                                      .point_count = FSK_LANDMARK_COUNT,
                                      .id = face,
                                      .has_id = true};
    }
    app->tracking =
        FSK_INIT(fsk_tracking, .layout = FSK_LAYOUT_FACEPP106, .time_us = (int64_t)time_ms * 1000,
                 .width_px = TRACKER_WIDTH_PX, .height_px = TRACKER_HEIGHT_PX, .faces = app->faces,
                 .face_count = (uint32_t)count);
    return true;
}

static void pick_sticker(camera_app *app, const char *path) {
    check(fsk_pack_open(path, NULL, &app->pack, &error));
    require(fsk_player_set_pack(app->player, app->pack) == FSK_OK, "out of memory");
}

static void take_shot(camera_app *app) {
    check(fsk_renderer_draw_camera(app->renderer, &app->camera, app->list, &error));
    check(fsk_renderer_draw(app->renderer, app->list, &error));
    check(fsk_renderer_read_pixels(app->renderer, app->list,
                                   app->shots[app->shot_count++ * HEIGHT_PX],
                                   sizeof app->shots / SHOT_COUNT, &error));
}

static void play_sounds(camera_app *app) {
    fsk_event event = FSK_INIT(fsk_event);
    fsk_sound sound = FSK_INIT(fsk_sound);
    while (fsk_player_poll_event(app->player, &event)) {
        if (event.type == FSK_EVENT_SOUND_START) {
            require(fsk_pack_get_sound(app->pack, (size_t)event.node, &sound) &&
                        sound.size_bytes > 4 && memcmp(sound.bytes, "RIFF", 4) == 0,
                    "a sound is not the pack's file");
            printf("%s plays at %d ms\n", sound.file_name, (int)(event.time_us / 1000));
        }
    }
}

static void run_camera(camera_app *app, FILE *track) {
    const fsk_view preview =
        FSK_INIT(fsk_view, .width_px = WIDTH_PX, .height_px = HEIGHT_PX, .mirrored = true);
    while (track_faces(track, app)) {
        const int64_t time_ms = app->tracking.time_us / 1000;
        if (time_ms == TAP_MS) {
            check(fsk_player_fire(app->player, "tap", NULL, &error));
        }
        check(fsk_player_submit_faces(app->player, &app->tracking, &error));
        check(fsk_player_update(app->player, app->tracking.time_us, &error));
        check(fsk_player_build(app->player, &preview, app->list, &error));
        play_sounds(app);
        if (app->shot_count < SHOT_COUNT - 1 && time_ms == shots_ms[app->shot_count]) {
            take_shot(app);
        }
    }
    const fsk_view photo =
        FSK_INIT(fsk_view, .width_px = WIDTH_PX, .height_px = HEIGHT_PX, .top_down = true);
    check(fsk_player_build_photo(app->player, &photo, &app->tracking, app->list, &error));
    take_shot(app);
}

// The largest mean difference in any channel of any block.
static int difference(const camera_app *app, const uint8_t *expected) {
    int largest = 0;
    for (int top = 0; top < SHOT_COUNT * HEIGHT_PX; top += BLOCK_PX) {
        for (int column = 0; column < WIDTH_PX / BLOCK_PX * 4; column++) {
            const int channel = column % 4;
            int sum = 0;
            for (int i = 0; i < BLOCK_PX * BLOCK_PX; i++) {
                const int x = column / 4 * BLOCK_PX + i % BLOCK_PX;
                const int y = top + i / BLOCK_PX;
                sum += abs(app->shots[y][x][channel] - expected[(y * WIDTH_PX + x) * 4 + channel]);
            }
            largest = sum > largest ? sum : largest;
        }
    }
    return largest / (BLOCK_PX * BLOCK_PX);
}

static void compare(const camera_app *app, const char *path) {
    int width_px = 0;
    int height_px = 0;
    uint8_t *expected = stbi_load(path, &width_px, &height_px, NULL, 4);
    require(expected && width_px == WIDTH_PX && height_px == SHOT_COUNT * HEIGHT_PX,
            "the frozen picture is missing, or has another size");
    const int found = difference(app, expected);
    stbi_image_free(expected);
    printf("differs from %s by %d, where %d is allowed\n", path, found, TOLERANCE);
    require(found <= TOLERANCE, "the pack is not drawn as in release 1.0");
}

int main(int argc, char **argv) {
    require(argc == 5, "usage: camera_app PACK TRACK FROZEN.png DRAWN.png");
    FILE *track = fopen(argv[2], "r");
    require(track != NULL, "the track cannot be opened");
    EGLDisplay display = open_screen();

    static camera_app app;
    app.camera = open_camera();
    check(fsk_player_create(NULL, &app.player, &error));
    check(fsk_renderer_create(NULL, &app.renderer, &error));
    check(fsk_draw_list_create(NULL, &app.list, &error));
    fsk_player_set_blocking(app.player, true);
    fsk_player_set_smoothing(app.player, false); // Later releases are free to smooth better.
    pick_sticker(&app, argv[1]);
    run_camera(&app, track);

    fsk_pack_release(app.pack);
    fsk_draw_list_destroy(app.list);
    fsk_renderer_destroy(app.renderer);
    fsk_player_destroy(app.player);
    close_screen(display);
    fclose(track);

    require(stbi_write_png(argv[4], WIDTH_PX, SHOT_COUNT * HEIGHT_PX, 4, app.shots, 0),
            "the picture cannot be written");
    compare(&app, argv[3]);
}
