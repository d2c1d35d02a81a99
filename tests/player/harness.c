#include "player/harness.h"

#include "draw/list.h"
#include "face/head.h"
#include "support/packs.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void harness_write_json(const char *file, const char *json) {
    char *text = strdup(json);
    double_quotes(text);
    write_text(file, text);
    free(text);
}

void harness_write_pack(const char *folder, const char *config) {
    harness_write_json(make_path("%s/config.json", folder).text, config);
    write_text(make_path("%s/pop.wav", folder).text, "RIFF");
    for (int frame = 0; frame < HARNESS_FRAME_COUNT; frame++) {
        const path file = make_path("%s/a/a_%03d.png", folder, frame);
        uint8_t rgba[20 * 40 * 4];
        memset(rgba, 255 - frame, sizeof rgba);
        write_png(file.text, 40, 20, rgba);
    }
}

fsk_pack *harness_open_pack(const char *config) {
    const path folder = scratch_folder();
    harness_write_pack(folder.text, config);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    return pack;
}

harness *harness_play(fsk_pack *pack) {
    harness *app = calloc(1, sizeof *app);
    const fsk_player_options options =
        FSK_INIT(fsk_player_options, .allocator = test_heap_allocator(&app->heap));
    assert_ok(fsk_player_create(&options, &app->player, &error));
    assert_ok(fsk_draw_list_create(&options.allocator, &app->list, &error));
    fsk_player_set_smoothing(app->player, false);
    assert_int_equal(fsk_player_set_pack(app->player, pack), FSK_OK);
    fsk_pack_release(pack);
    app->view = FSK_INIT(fsk_view, .width_px = HARNESS_WIDTH_PX, .height_px = HARNESS_HEIGHT_PX);
    return app;
}

void harness_set_slot(harness *app, int slot, fsk_pack *pack) {
    assert_ok(fsk_player_set_slot(app->player, slot, pack, &error));
    fsk_pack_release(pack);
}

void harness_destroy(harness *app) {
    fsk_player_destroy(app->player);
    fsk_draw_list_destroy(app->list);
    assert_int_equal(app->heap.live_bytes, 0);
    free(app);
}

static void turn(float *a, float *b, float angle) {
    const float turned = *a * cosf(angle) - *b * sinf(angle);
    *b = *a * sinf(angle) + *b * cosf(angle);
    *a = turned;
}

fsk_tracking harness_tracking(harness *app, int64_t time_ms, const harness_face *faces,
                              uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const harness_face *face = &faces[index];
        for (int point = 0; point < FSK_LANDMARK_COUNT; point++) {
            float x = fsk_mean_face[point][0] - fsk_mean_face[43][0];
            float y = fsk_mean_face[point][1] - fsk_mean_face[43][1];
            float z = fsk_mean_face[point][2] - fsk_mean_face[43][2];
            turn(&y, &z, face->pitch);
            turn(&z, &x, face->yaw);
            turn(&x, &y, face->roll);
            app->points[index][point][0] = face->x_px + x * HARNESS_PIXELS_PER_METRE;
            app->points[index][point][1] = face->y_px + y * HARNESS_PIXELS_PER_METRE;
        }
        float *shapes = app->shapes[index];
        shapes[FSK_SHAPE_JAW_OPEN] = face->jaw_open;
        shapes[FSK_SHAPE_MOUTH_SMILE_LEFT] = shapes[FSK_SHAPE_MOUTH_SMILE_RIGHT] = face->smile;
        shapes[FSK_SHAPE_EYE_BLINK_LEFT] = face->left_blink;
        app->faces[index] = (fsk_face){.points = app->points[index],
                                       .point_count = FSK_LANDMARK_COUNT,
                                       .id = face->id,
                                       .has_id = true,
                                       .has_angles = true,
                                       .yaw = face->yaw,
                                       .pitch = face->pitch,
                                       .roll = face->roll,
                                       .shapes = shapes};
    }
    return FSK_INIT(fsk_tracking, .time_us = time_ms * 1000, .width_px = HARNESS_WIDTH_PX,
                    .height_px = HARNESS_HEIGHT_PX, .faces = app->faces, .face_count = count);
}

void harness_update(harness *app, int64_t time_ms) {
    assert_ok(fsk_player_update(app->player, time_ms * 1000, &error));
    assert_ok(fsk_player_build(app->player, &app->view, app->list, &error));
    const fsk_list_builder *list = (const fsk_list_builder *)app->list;
    for (int array = 0; array < FSK_LIST_ARRAY_COUNT; array++) {
        assert_in_range(list->arrays[array].count, 0, list->arrays[array].capacity);
    }
}

void harness_step(harness *app, int64_t time_ms, const harness_face *faces, uint32_t count) {
    const fsk_tracking tracking = harness_tracking(app, time_ms, faces, count);
    assert_ok(fsk_player_submit_faces(app->player, &tracking, &error));
    harness_update(app, time_ms);
}

const fsk_placement *harness_find_in_slot(const harness *app, int slot, int node, int64_t face_id) {
    for (uint32_t index = 0; index < app->list->placements.count; index++) {
        const fsk_placement *placement = FSK_ITEM(fsk_placement, app->list->placements, index);
        if (placement->slot == slot && placement->node == node &&
            (!placement->on_face || placement->face_id == face_id)) {
            return placement;
        }
    }
    return NULL;
}

const fsk_placement *harness_placement(const harness *app, int node, int64_t face_id) {
    const fsk_placement *placement = harness_find(app, node, face_id);
    if (!placement) {
        FAIL("node %d is not drawn on face %d", node, (int)face_id);
    }
    return placement;
}

int harness_frame(const harness *app, int node, int64_t face_id) {
    const fsk_placement *placement = harness_find(app, node, face_id);
    return placement ? placement->frame : -1;
}

float harness_width(const fsk_placement *placed) {
    return hypotf(placed->corners_px[1][0] - placed->corners_px[0][0],
                  placed->corners_px[1][1] - placed->corners_px[0][1]);
}

float harness_centre(const fsk_placement *placed, int axis) {
    return (placed->corners_px[0][axis] + placed->corners_px[3][axis]) / 2;
}

const char *harness_events(harness *app) {
    static const char *const marks[] = {
        [FSK_EVENT_TRIGGER_BEGAN] = "+",     [FSK_EVENT_TRIGGER_ENDED] = "-",
        [FSK_EVENT_SEQUENCE_ENDED] = "end:", [FSK_EVENT_SOUND_START] = "play:",
        [FSK_EVENT_SOUND_STOP] = "stop:",    [FSK_EVENT_PACK_STARTED] = "pack:",
        [FSK_EVENT_FRAME_FAILED] = "bad:",   [FSK_EVENT_QUEUE_FULL] = "full",
        [FSK_EVENT_PICKED] = "pick:",        [FSK_EVENT_MARKER] = "mark:",
    };
    static char text[8192];
    FILE *stream = fmemopen(text, sizeof text, "w");
    text[0] = '\0';
    fsk_event event = FSK_INIT(fsk_event);
    for (const char *gap = ""; fsk_player_poll_event(app->player, &event); gap = " ") {
        fputs(gap, stream);
        if (event.slot > 0) {
            fprintf(stream, "%d/", event.slot);
        }
        fprintf(stream, "%s%s", marks[event.type], event.name);
        if (event.on_face) {
            fprintf(stream, "@%d", (int)event.face_id);
        }
    }
    fclose(stream);
    return text;
}
