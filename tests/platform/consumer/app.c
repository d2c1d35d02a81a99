// Draws a pack on a made-up face with nothing but the installed headers and EGL, and succeeds if
// the sticker covers some of the picture but not all of it.
#include "host.h"

static int covered_count(const uint8_t *pixels) {
    int count = 0;
    for (int i = 0; i < PIXEL_COUNT; i++) {
        count += pixels[4 * i + 3] > 0;
    }
    return count;
}

int main(int argc, char **argv) {
    const host app = host_start();
    fsk_pack *pack;
    check(fsk_pack_open(argv[argc - 1], NULL, &pack, &error));
    check(fsk_player_set_pack(app.player, pack));
    host_build(&app);
    static uint8_t pixels[4 * PIXEL_COUNT];
    check(fsk_renderer_draw(app.renderer, app.list, &error));
    check(fsk_renderer_read_pixels(app.renderer, app.list, pixels, sizeof pixels, &error));

    const int covered = covered_count(pixels);
    printf("facesticker %s covered %d of %d pixels\n", fsk_version(), covered, PIXEL_COUNT);
    return covered > PIXEL_COUNT / 50 && covered < PIXEL_COUNT * 9 / 10 ? EXIT_SUCCESS
                                                                        : EXIT_FAILURE;
}
