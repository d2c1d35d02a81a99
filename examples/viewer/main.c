// Plays a pack on a track in a window, and reloads it whenever its files are saved.
#include "camera.h"
#include "panel.h"
#include "reloader.h"
#include "toolkit/failure.h"
#include "toolkit/points.h"

#define GLFW_INCLUDE_ES3 // For glBlitFramebuffer; the library itself needs only ES 2.0.
#include <GLFW/glfw3.h>

#include <math.h>
#include <stdlib.h>

static const double max_lag_s = 0.5;

/// A part of the window, drawn to a texture and then copied to the window. Its first row is the
/// top.
typedef struct pane {
    GLuint texture, framebuffer;
    int width_px, height_px;
} pane;

typedef struct viewer {
    GLFWwindow *window;
    pane scene_pane, panel_pane;
    camera source;
    panel controls;
    reloader watcher;
    fsk_player *player;
    fsk_renderer *renderer;
    fsk_draw_list *list;
    bool paused, wants_step, shows_landmarks, mirrored;
} viewer;

static void pane_fill(pane *part, int width_px, int height_px, const void *pixels) {
    if (!part->texture) {
        glGenTextures(1, &part->texture);
        glGenFramebuffers(1, &part->framebuffer);
    }
    part->width_px = width_px;
    part->height_px = height_px;
    glBindTexture(GL_TEXTURE_2D, part->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width_px, height_px, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
    glBindFramebuffer(GL_FRAMEBUFFER, part->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, part->texture, 0);
}

static void pane_show(const pane *part, int left, int top, int right, int bottom) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, part->framebuffer);
    glBlitFramebuffer(0, 0, part->width_px, part->height_px, left, top, right, bottom,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

static void refresh_panel(viewer *app) {
    panel_paint(&app->controls);
    pane_fill(&app->panel_pane, PANEL_WIDTH_PX, PANEL_HEIGHT_PX, app->controls.image.pixels);
}

static void apply_emotion(viewer *app) {
    // Names past the last are NULL, which leaves the choice to the pack.
    fsk_player_set_emotion(
        app->player, fsk_personality_name((fsk_personality)app->controls.personality),
        fsk_emotion_name((fsk_emotion)app->controls.emotion), 1, &app->controls.message);
    refresh_panel(app);
}

// After the last item comes the pack's own choice.
static int next_choice(int choice, int count) {
    return choice + 1 < count ? choice + 1 : PANEL_UNCHOSEN;
}

static void on_key(GLFWwindow *window, int key, int scan_code, int action, int modifiers) {
    (void)scan_code;
    (void)modifiers;
    viewer *app = glfwGetWindowUserPointer(window);
    panel *controls = &app->controls;
    switch (action == GLFW_RELEASE ? GLFW_KEY_UNKNOWN : key) {
    case GLFW_KEY_ESCAPE:
        glfwSetWindowShouldClose(window, true);
        break;
    case GLFW_KEY_SPACE:
        app->paused = !app->paused;
        break;
    case GLFW_KEY_RIGHT:
        app->paused = app->wants_step = true;
        break;
    case GLFW_KEY_L:
        app->shows_landmarks = !app->shows_landmarks;
        break;
    case GLFW_KEY_M:
        app->mirrored = !app->mirrored;
        break;
    case GLFW_KEY_T:
        fsk_player_fire(app->player, "tap", NULL, NULL);
        break;
    case GLFW_KEY_P:
        controls->personality = next_choice(controls->personality, FSK_PERSONALITY_COUNT);
        apply_emotion(app);
        break;
    case GLFW_KEY_E:
        controls->emotion = next_choice(controls->emotion, FSK_EMOTION_COUNT);
        apply_emotion(app);
        break;
    default:
        if (action == GLFW_PRESS && key >= GLFW_KEY_0 && key <= GLFW_KEY_0 + FSK_EMOTION_JEALOUSY) {
            controls->emotion = key - GLFW_KEY_0;
            apply_emotion(app);
        }
    }
}

static void on_click(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    if (button != GLFW_MOUSE_BUTTON_LEFT || action != GLFW_PRESS) {
        return;
    }
    viewer *app = glfwGetWindowUserPointer(window);
    double x = 0;
    double y = 0;
    int width = 0;
    glfwGetCursorPos(window, &x, &y);
    glfwGetWindowSize(window, &width, NULL);
    if (x < width - PANEL_WIDTH_PX) {
        fsk_player_fire(app->player, "tap", NULL, NULL);
    } else if (panel_click(&app->controls, (int)x - width + PANEL_WIDTH_PX, (int)y)) {
        apply_emotion(app);
    }
}

static void mark_landmark(void *user, float x_px, float y_px) {
    (void)user;
    glScissor((int)x_px - 1, (int)y_px - 1, 3, 3);
    glClear(GL_COLOR_BUFFER_BIT);
}

static fsk_result draw_scene(viewer *app, int width_px, int height_px, fsk_error *error) {
    if (width_px != app->scene_pane.width_px || height_px != app->scene_pane.height_px) {
        pane_fill(&app->scene_pane, width_px, height_px, NULL);
    }
    const camera *source = &app->source;
    const fsk_view view = FSK_INIT(fsk_view, .width_px = width_px, .height_px = height_px,
                                   .mirrored = app->mirrored != source->faces.mirrored,
                                   .fit = FSK_FIT_INSIDE, .top_down = true);
    const fsk_camera_frame frame = FSK_INIT(
        fsk_camera_frame, .width_px = source->image.width_px, .height_px = source->image.height_px,
        .planes = {{.bytes = source->image.pixels}}, .mirrored = source->faces.mirrored);
    glBindFramebuffer(GL_FRAMEBUFFER, app->scene_pane.framebuffer);
    TRY(fsk_player_build(app->player, &view, app->list, error));
    TRY(fsk_renderer_draw_camera(app->renderer, &frame, app->list, error));
    TRY(fsk_renderer_draw(app->renderer, app->list, error));
    if (app->shows_landmarks) {
        glEnable(GL_SCISSOR_TEST);
        glClearColor(0, 1, 0.4f, 1);
        points_visit(&source->faces, app->list, mark_landmark, NULL);
        glDisable(GL_SCISSOR_TEST);
    }
    return FSK_OK;
}

static fsk_result draw_window(viewer *app, fsk_error *error) {
    int width = 0;
    int width_px = 0;
    int height_px = 0;
    glfwGetWindowSize(app->window, &width, NULL);
    glfwGetFramebufferSize(app->window, &width_px, &height_px);
    if (width <= PANEL_WIDTH_PX || height_px == 0) {
        return FSK_OK;
    }
    const int split_px = width_px - PANEL_WIDTH_PX * width_px / width;
    TRY(draw_scene(app, split_px, height_px, error));

    const uint8_t *back = app->controls.image.pixels;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor((float)back[0] / 255, (float)back[1] / 255, (float)back[2] / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    pane_show(&app->scene_pane, 0, height_px, split_px, 0);
    pane_show(&app->panel_pane, split_px, height_px, width_px,
              height_px - PANEL_HEIGHT_PX * width_px / width);
    glfwSwapBuffers(app->window);
    return FSK_OK;
}

static void show_messages(viewer *app) {
    fsk_error *message = &app->controls.message;
    if (reloader_take_message(&app->watcher, message)) {
        fprintf(stderr, "%s\n", message->message);
        refresh_panel(app);
    }
    fsk_event event = FSK_INIT(fsk_event);
    while (fsk_player_poll_event(app->player, &event)) {
        if (event.type == FSK_EVENT_FRAME_FAILED) {
            failure_set(message, FSK_ERROR_FORMAT, "%s", event.name);
            refresh_panel(app);
        }
    }
}

static fsk_result next_frame(viewer *app, fsk_error *error) {
    TRY(camera_next(&app->source, error));
    TRY(fsk_player_submit_faces(app->player, &app->source.faces, error));
    return fsk_player_update(app->player, app->source.time_us, error);
}

static fsk_result play(viewer *app, fsk_error *error) {
    const double period_s = 1 / app->source.plan.fps;
    double due_s = glfwGetTime() + period_s;
    TRY(next_frame(app, error));
    while (!glfwWindowShouldClose(app->window)) {
        if (app->paused) {
            // Time does not advance, but an update is needed to start a reloaded pack.
            TRY(fsk_player_update(app->player, app->source.time_us, error));
        }
        show_messages(app);
        TRY(draw_window(app, error));
        glfwWaitEventsTimeout(fmax(due_s - glfwGetTime(), 0));

        if (app->wants_step) {
            app->wants_step = false;
            TRY(next_frame(app, error));
        }
        // A slow machine skips drawing some frames, so that the pack plays at its real speed.
        const double now_s = glfwGetTime();
        due_s = fmax(due_s, now_s - max_lag_s);
        while (due_s <= now_s) {
            TRY(app->paused ? FSK_OK : next_frame(app, error));
            due_s += period_s;
        }
    }
    return FSK_OK;
}

static fsk_result open_window(viewer *app, fsk_error *error) {
    if (glfwInit()) {
        const track *recording = &app->source.recording;
        const double shape = fmin((double)recording->width_px / recording->height_px, 1.5);
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        app->window = glfwCreateWindow((int)(shape * PANEL_HEIGHT_PX) + PANEL_WIDTH_PX,
                                       PANEL_HEIGHT_PX, "facesticker viewer", NULL, NULL);
    }
    if (!app->window) {
        const char *reason = "";
        glfwGetError(&reason);
        return FAILURE(error, FSK_ERROR_GL, "cannot open a window: %s", reason);
    }
    glfwMakeContextCurrent(app->window);
    glfwSetWindowSizeLimits(app->window, PANEL_WIDTH_PX + 100, 100, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowUserPointer(app->window, app);
    glfwSetKeyCallback(app->window, on_key);
    glfwSetMouseButtonCallback(app->window, on_click);
    return FSK_OK;
}

static fsk_result run(viewer *app, char **paths, fsk_error *error) {
    const fsk_renderer_options options =
        FSK_INIT(fsk_renderer_options, .get_proc_address = glfwGetProcAddress);
    TRY(camera_open(paths[1], paths[2], &app->source, error));
    TRY(picture_create(PANEL_WIDTH_PX, PANEL_HEIGHT_PX, &app->controls.image, error));
    TRY(open_window(app, error));
    TRY(fsk_renderer_create(&options, &app->renderer, error));
    TRY(fsk_player_create(NULL, &app->player, error));
    TRY(fsk_draw_list_create(NULL, &app->list, error));
    TRY(reloader_start(paths[0], app->player, &app->watcher, error));
    refresh_panel(app);
    return play(app, error);
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4) {
        fputs("usage: viewer PACK TRACK [PICTURE|VIDEO]\n"
              "       viewer assets/packs/cat assets/demo.json assets/demo.mp4\n",
              stderr);
        return 2;
    }
    viewer app = {.controls = {.personality = PANEL_UNCHOSEN, .emotion = PANEL_UNCHOSEN}};
    fsk_error error;
    const fsk_result result = run(&app, argv + 1, &error);
    if (result != FSK_OK) {
        fprintf(stderr, "viewer: %s\n", error.message);
    }
    reloader_stop(&app.watcher);
    fsk_draw_list_destroy(app.list);
    fsk_player_destroy(app.player);
    fsk_renderer_destroy(app.renderer);
    glfwTerminate();
    picture_destroy(&app.controls.image);
    camera_close(&app.source);
    return result == FSK_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
