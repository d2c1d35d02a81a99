// The whole integration. Files replace the camera and the tracker, and a PNG replaces the screen.
#include <facesticker/facesticker.h>

#include "toolkit/gl_context.h"
#include "toolkit/track.h"

#include <stdio.h>
#include <stdlib.h>

static fsk_error error;

static void check(fsk_result result) {
    if (result != FSK_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: minimal PACK TRACK PICTURE OUT.png\n", stderr);
        return 2;
    }
    // Your app has these already.
    static track tracker;
    static picture camera;
    static gl_context gl;
    check(track_read(argv[2], &tracker, &error));
    check(picture_read(argv[3], &camera, &error));
    check(gl_context_create(2, camera.width_px, camera.height_px, &gl, &error));

    // Once, with the GL context current.
    fsk_player *player;
    fsk_renderer *renderer;
    fsk_draw_list *list;
    check(fsk_player_create(NULL, &player, &error));
    check(fsk_renderer_create(NULL, &renderer, &error));
    check(fsk_draw_list_create(NULL, &list, &error));
    fsk_player_set_blocking(player, true); // For a photo. A live preview leaves this out.

    // When the user picks a sticker, on any thread.
    fsk_pack *pack;
    check(fsk_pack_open(argv[1], NULL, &pack, &error));
    fsk_player_set_pack(player, pack);
    fsk_pack_release(pack);

    const fsk_view view =
        FSK_INIT(fsk_view, .width_px = gl.width_px, .height_px = gl.height_px,
                 .picture_width_px = camera.width_px, .picture_height_px = camera.height_px);
    const fsk_camera_frame frame =
        FSK_INIT(fsk_camera_frame, .width_px = camera.width_px, .height_px = camera.height_px,
                 .planes = {{.bytes = camera.pixels}});
    for (size_t i = 0; i < tracker.frame_count; i++) {
        // Whenever the tracker answers, on its thread.
        check(fsk_player_submit_faces(player, &tracker.frames[i], &error));

        // Each camera frame.
        check(fsk_player_update(player, tracker.frames[i].time_us, &error));
        check(fsk_player_build(player, &view, list, &error));
        check(fsk_renderer_draw_camera(renderer, &frame, list, &error));
        check(fsk_renderer_draw(renderer, list, &error));
    }
    check(fsk_renderer_read_pixels(renderer, list, camera.pixels, picture_size_bytes(&camera),
                                   &error));
    check(picture_write(&camera, argv[4], &error));

    fsk_draw_list_destroy(list);
    fsk_renderer_destroy(renderer);
    fsk_player_destroy(player);
}
