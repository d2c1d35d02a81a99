// A camera app written against release 1.1, with slots, properties, a seed and a mask. As with
// camera_app.c, whose camera and comparison it uses, neither it nor its files may be edited to make
// a change pass.
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wreturn-type"
#define main main_of_release_1_0
#include "camera_app.c" // NOLINT(bugprone-suspicious-include)
#undef main

// Squares, in which a warp or a blur shows; and a person who fills the lower middle.
static fsk_camera_frame open_camera_with_mask(void) {
    static uint8_t pixels[HEIGHT_PX][WIDTH_PX][4];
    for (int y = 0; y < HEIGHT_PX; y++) {
        for (int x = 0; x < WIDTH_PX; x++) {
            const int shade = (x / 8 + y / 8) % 2 * 70;
            memcpy(pixels[y][x], (uint8_t[]){230 - shade, 180 - shade, 150 - shade, 255}, 4);
        }
    }
    static const uint8_t inside[4][6] = {
        {0}, {0, 255, 255, 255, 255}, {0, 255, 255, 255, 255}, {0, 255, 255, 255, 255}};
    static fsk_camera_mask person;
    person = FSK_INIT(fsk_camera_mask, .name = "person", .width_px = 6, .height_px = 4,
                      .plane = {.bytes = inside}, );
    return FSK_INIT(fsk_camera_frame, .width_px = WIDTH_PX, .height_px = HEIGHT_PX,
                    .planes = {{.bytes = pixels}}, .masks = &person, .mask_count = 1);
}

int main(int argc, char **argv) {
    require(argc == 6, "usage: slots_app LOWER_PACK UPPER_PACK TRACK FROZEN.png DRAWN.png");
    FILE *track = fopen(argv[3], "r");
    require(track != NULL, "the track cannot be opened");
    EGLDisplay display = open_screen();

    static camera_app app;
    app.camera = open_camera_with_mask();
    check(fsk_player_create(NULL, &app.player, &error));
    check(fsk_renderer_create(NULL, &app.renderer, &error));
    check(fsk_draw_list_create(NULL, &app.list, &error));
    fsk_player_set_blocking(app.player, true);
    fsk_player_set_smoothing(app.player, false);
    fsk_player_set_seed(app.player, 11);
    pick_sticker(&app, argv[1]);
    fsk_pack *upper = NULL;
    check(fsk_pack_open(argv[2], NULL, &upper, &error));
    check(fsk_player_set_slot(app.player, 1, upper, &error));
    const fsk_property tint = FSK_INIT(fsk_property, .slot = 1, .key = "tint", .ease_us = 2000000);
    check(fsk_player_set_property(app.player, &tint, (float[]){1, 0.5f, 0.2f}, 3, &error));

    const fsk_view view = FSK_INIT(fsk_view, .width_px = WIDTH_PX, .height_px = HEIGHT_PX);
    while (track_faces(track, &app)) {
        const int64_t time_ms = app.tracking.time_us / 1000;
        if (time_ms == TAP_MS) {
            check(fsk_player_fire_in_slot(app.player, FSK_ALL_SLOTS, "tap", NULL, &error));
        }
        check(fsk_player_submit_faces(app.player, &app.tracking, &error));
        check(fsk_player_update(app.player, app.tracking.time_us, &error));
        check(fsk_player_build(app.player, &view, app.list, &error));
        if (app.shot_count < SHOT_COUNT - 1 && time_ms == shots_ms[app.shot_count]) {
            take_shot(&app);
        }
    }
    check(fsk_player_build_still(app.player, &view, &app.tracking, app.list, &error));
    take_shot(&app);

    fsk_pack_release(upper);
    fsk_pack_release(app.pack);
    fsk_draw_list_destroy(app.list);
    fsk_renderer_destroy(app.renderer);
    fsk_player_destroy(app.player);
    close_screen(display);
    fclose(track);

    require(stbi_write_png(argv[5], WIDTH_PX, SHOT_COUNT * HEIGHT_PX, 4, app.shots, 0),
            "the picture cannot be written");
    compare(&app, argv[4]);
}
