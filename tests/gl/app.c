#include "gl/app.h"

#include "support/test.h"

#include <string.h>

void app_play(app *host, const char *folder) {
    const fsk_pack_options options =
        FSK_INIT(fsk_pack_options, .allocator = test_heap_allocator(&host->heap));
    fsk_pack *pack = NULL;
    if (folder) {
        assert_ok(fsk_pack_open(folder, &options, &pack, &error));
    }
    assert_int_equal(fsk_player_set_pack(host->player, pack), FSK_OK);
    fsk_pack_release(pack);
}

void app_start(app *host, const char *folder) {
    memset(host, 0, sizeof *host);
    fixture_open(&host->fixture, APP_SIDE_PX, APP_SIDE_PX, NULL);
    const fsk_player_options options =
        FSK_INIT(fsk_player_options, .allocator = test_heap_allocator(&host->heap));
    assert_ok(fsk_player_create(&options, &host->player, &error));
    assert_ok(fsk_draw_list_create(&options.allocator, &host->list, &error));
    fsk_player_set_smoothing(host->player, false);
    host->view =
        FSK_INIT(fsk_view, .width_px = APP_SIDE_PX, .height_px = APP_SIDE_PX, .top_down = true);
    app_play(host, folder);
}

void app_stop(app *host) {
    fsk_player_destroy(host->player);
    fsk_draw_list_destroy(host->list);
    assert_int_equal(host->heap.live_bytes, 0);
    fixture_close(&host->fixture);
}

void app_update(app *host, int64_t time_ms, const posing *poses, uint32_t count) {
    posed_face points[APP_MAX_FACES];
    fsk_face faces[APP_MAX_FACES];
    for (uint32_t i = 0; i < count; i++) {
        points[i] = pose_face(poses[i]);
        faces[i] = posed_as_face(&points[i]);
    }
    fsk_tracking tracking = posed_as_tracking(faces, count, time_ms * 1000);
    tracking.width_px = tracking.height_px = APP_SIDE_PX;
    assert_ok(fsk_player_submit_faces(host->player, &tracking, &error));
    assert_ok(fsk_player_update(host->player, time_ms * 1000, &error));
}

void app_show(app *host, uint32_t background) {
    assert_ok(fsk_player_build(host->player, &host->view, host->list, &error));
    fixture_draw(&host->fixture, background, host->list);
}
