// Two packs at once, a changed colour, and a tap that takes a sticker off.
#include <facesticker/facesticker.h>

#include "toolkit/gl_context.h"
#include "toolkit/track.h"

#include <stdio.h>
#include <stdlib.h>

static fsk_error error;
static fsk_player *player;
static fsk_renderer *renderer;
static fsk_draw_list *list;
static fsk_view view;
static fsk_camera_frame camera;

static void check(fsk_result result) {
    if (result != FSK_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void put_on(int slot, const char *assets, const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/packs/%s", assets, name);
    fsk_pack *pack;
    check(fsk_pack_open(path, NULL, &pack, &error));
    check(fsk_player_set_slot(player, slot, pack, &error));
    fsk_pack_release(pack);
}

static void draw_frame(int64_t time_us) {
    check(fsk_player_update(player, time_us, &error));
    check(fsk_player_build(player, &view, list, &error));
    check(fsk_renderer_draw_camera(renderer, &camera, list, &error));
    check(fsk_renderer_draw(renderer, list, &error));
}

// Fades out the sticker under the finger, on that person alone.
static bool tap(float x_px, float y_px) {
    const fsk_placement *hit = fsk_draw_list_hit_test(list, x_px, y_px);
    if (hit) {
        printf("The tap hit node %d of slot %d.\n", hit->node, hit->slot);
        const fsk_property visible =
            FSK_INIT(fsk_property, .slot = hit->slot, .node = hit->node, .key = "visible",
                     .face_id = hit->on_face ? &hit->face_id : NULL, .ease_us = 200000);
        check(fsk_player_set_property(player, &visible, &(float){0}, 1, &error));
    }
    return hit != NULL;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: control ASSETS TRACK PICTURE OUT.png\n", stderr);
        return 2;
    }
    // Your app has these already.
    static track tracker;
    static picture photo;
    static gl_context gl;
    check(track_read(argv[2], &tracker, &error));
    check(picture_read(argv[3], &photo, &error));
    check(gl_context_create(2, photo.width_px, photo.height_px, &gl, &error));
    view = FSK_INIT(fsk_view, .width_px = photo.width_px, .height_px = photo.height_px);
    camera = FSK_INIT(fsk_camera_frame, .width_px = photo.width_px, .height_px = photo.height_px,
                      .planes = {{.bytes = photo.pixels}});

    check(fsk_player_create(NULL, &player, &error));
    check(fsk_renderer_create(NULL, &renderer, &error));
    check(fsk_draw_list_create(NULL, &list, &error));
    fsk_player_set_blocking(player, true); // For a photo. A live preview leaves this out.

    put_on(0, argv[1], "cat");
    put_on(1, argv[1], "glasses");
    const fsk_property frame_color =
        FSK_INIT(fsk_property, .slot = 1, .node = 0, .key = "tint.glossy");
    check(fsk_player_set_property(player, &frame_color, (float[]){0.2f, 0.5f, 1.0f}, 3, &error));

    check(fsk_player_submit_faces(player, &tracker.frames[0], &error));
    draw_frame(0);

    // The user taps the tip of the nose, which is landmark 46.
    fsk_face_geometry face = FSK_INIT(fsk_face_geometry);
    check(fsk_player_get_face_geometry(player, &view, 0, &face, &error));
    const bool hit = tap(face.landmarks_px[46][0], face.landmarks_px[46][1]);
    for (int64_t time_us = 33333; time_us < 500000; time_us += 33333) {
        draw_frame(time_us);
    }

    check(
        fsk_renderer_read_pixels(renderer, list, photo.pixels, picture_size_bytes(&photo), &error));
    check(picture_write(&photo, argv[4], &error));
    fsk_draw_list_destroy(list);
    fsk_renderer_destroy(renderer);
    fsk_player_destroy(player);
    return hit ? EXIT_SUCCESS : EXIT_FAILURE;
}
