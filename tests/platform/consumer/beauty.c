// Draws a beauty look under a 3D sticker on a grey picture, with nothing but the installed headers
// and EGL, and succeeds if the lips are red and the lenses dark.
//
//   beauty BEAUTY_PACK SUNGLASSES_PACK
#include "host.h"

#include <string.h>

static uint8_t pixels[SIDE_PX][SIDE_PX][4];

static const uint8_t *pixel_at(const float point_px[2]) {
    return pixels[(int)point_px[1]][(int)point_px[0]];
}

int main(int argc, char **argv) {
    host app = host_start();
    for (int slot = 0; slot < argc - 1; slot++) {
        fsk_pack *pack;
        check(fsk_pack_open(argv[1 + slot], NULL, &pack, &error));
        check(fsk_player_set_slot(app.player, slot, pack, &error));
        fsk_pack_release(pack);
    }
    memset(pixels, 180, sizeof pixels);
    const fsk_camera_frame frame = FSK_INIT(fsk_camera_frame, .width_px = SIDE_PX,
                                            .height_px = SIDE_PX, .planes = {{.bytes = pixels}});
    const fsk_view view = host_build(&app);
    check(fsk_renderer_draw_camera(app.renderer, &frame, app.list, &error));
    check(fsk_renderer_draw(app.renderer, app.list, &error));
    check(fsk_renderer_read_pixels(app.renderer, app.list, pixels, sizeof pixels, &error));

    fsk_face_geometry face = FSK_INIT(fsk_face_geometry);
    check(fsk_player_get_face_geometry(app.player, &view, 0, &face, &error));
    const uint8_t *lens = pixel_at(face.landmarks_px[74]);
    const uint8_t *lip = pixel_at((float[]){
        face.landmarks_px[93][0], (face.landmarks_px[93][1] + face.landmarks_px[102][1]) / 2});
    printf("the lip is %d %d %d, and the lens %d %d %d\n", lip[0], lip[1], lip[2], lens[0], lens[1],
           lens[2]);
    return lip[0] > lip[1] + 40 && lens[1] < 100 ? EXIT_SUCCESS : EXIT_FAILURE;
}
