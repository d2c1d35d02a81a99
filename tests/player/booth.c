#include "player/booth.h"

#include "face/head.h"
#include "support/packs.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void booth_write_json(const char *file, const char *json) {
    char *text = strdup(json);
    double_quotes(text);
    write_text(file, text);
    free(text);
}

void booth_write_pack(const char *folder, const char *config) {
    booth_write_json(make_path("%s/config.json", folder).text, config);
    write_text(make_path("%s/pop.wav", folder).text, "RIFF");
    for (int frame = 0; frame < BOOTH_FRAME_COUNT; frame++) {
        const path file = make_path("%s/a/a_%03d.png", folder, frame);
        uint8_t rgba[20 * 40 * 4];
        memset(rgba, 255 - frame, sizeof rgba);
        write_png(file.text, 40, 20, rgba);
    }
}

fsk_pack *booth_open_pack(const char *config) {
    const path folder = scratch_folder();
    booth_write_pack(folder.text, config);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    return pack;
}

booth *booth_play(fsk_pack *pack) {
    booth *stand = calloc(1, sizeof *stand);
    const fsk_player_options options =
        FSK_INIT(fsk_player_options, .allocator = test_heap_allocator(&stand->heap));
    assert_ok(fsk_player_create(&options, &stand->player, &error));
    assert_ok(fsk_draw_list_create(&options.allocator, &stand->list, &error));
    fsk_player_set_smoothing(stand->player, false);
    assert_int_equal(fsk_player_set_pack(stand->player, pack), FSK_OK);
    fsk_pack_release(pack);
    stand->view = FSK_INIT(fsk_view, .width_px = BOOTH_WIDTH_PX, .height_px = BOOTH_HEIGHT_PX);
    return stand;
}

void booth_destroy(booth *stand) {
    fsk_player_destroy(stand->player);
    fsk_draw_list_destroy(stand->list);
    assert_int_equal(stand->heap.live_bytes, 0);
    free(stand);
}

static void turn(float *a, float *b, float angle) {
    const float turned = *a * cosf(angle) - *b * sinf(angle);
    *b = *a * sinf(angle) + *b * cosf(angle);
    *a = turned;
}

fsk_tracking booth_tracking(booth *stand, int64_t time_ms, const booth_face *faces,
                            uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const booth_face *face = &faces[index];
        for (int point = 0; point < FSK_LANDMARK_COUNT; point++) {
            float x = fsk_mean_face[point][0] - fsk_mean_face[43][0];
            float y = fsk_mean_face[point][1] - fsk_mean_face[43][1];
            float z = fsk_mean_face[point][2] - fsk_mean_face[43][2];
            turn(&y, &z, face->pitch);
            turn(&z, &x, face->yaw);
            turn(&x, &y, face->roll);
            stand->points[index][point][0] = face->x_px + x * BOOTH_PIXELS_PER_METRE;
            stand->points[index][point][1] = face->y_px + y * BOOTH_PIXELS_PER_METRE;
        }
        float *shapes = stand->shapes[index];
        shapes[FSK_SHAPE_JAW_OPEN] = face->jaw_open;
        shapes[FSK_SHAPE_MOUTH_SMILE_LEFT] = shapes[FSK_SHAPE_MOUTH_SMILE_RIGHT] = face->smile;
        shapes[FSK_SHAPE_EYE_BLINK_LEFT] = face->left_blink;
        stand->faces[index] = (fsk_face){.points = stand->points[index],
                                         .point_count = FSK_LANDMARK_COUNT,
                                         .id = face->id,
                                         .has_id = true,
                                         .has_angles = true,
                                         .yaw = face->yaw,
                                         .pitch = face->pitch,
                                         .roll = face->roll,
                                         .shapes = shapes};
    }
    return FSK_INIT(fsk_tracking, .time_us = time_ms * 1000, .width_px = BOOTH_WIDTH_PX,
                    .height_px = BOOTH_HEIGHT_PX, .faces = stand->faces, .face_count = count);
}

void booth_update(booth *stand, int64_t time_ms) {
    assert_ok(fsk_player_update(stand->player, time_ms * 1000, &error));
    assert_ok(fsk_player_build(stand->player, &stand->view, stand->list, &error));
}

void booth_step(booth *stand, int64_t time_ms, const booth_face *faces, uint32_t count) {
    const fsk_tracking tracking = booth_tracking(stand, time_ms, faces, count);
    assert_ok(fsk_player_submit_faces(stand->player, &tracking, &error));
    booth_update(stand, time_ms);
}

const fsk_placement *booth_find(const booth *stand, int node, int64_t face_id) {
    for (uint32_t index = 0; index < stand->list->placements.count; index++) {
        const fsk_placement *placement = FSK_ITEM(fsk_placement, stand->list->placements, index);
        if (placement->node == node && (!placement->on_face || placement->face_id == face_id)) {
            return placement;
        }
    }
    return NULL;
}

const fsk_placement *booth_placement(const booth *stand, int node, int64_t face_id) {
    const fsk_placement *placement = booth_find(stand, node, face_id);
    if (!placement) {
        FAIL("node %d is not drawn on face %d", node, (int)face_id);
    }
    return placement;
}

int booth_frame(const booth *stand, int node, int64_t face_id) {
    const fsk_placement *placement = booth_find(stand, node, face_id);
    return placement ? placement->frame : -1;
}

const char *booth_events(booth *stand) {
    static const char *const marks[] = {
        [FSK_EVENT_TRIGGER_BEGAN] = "+",     [FSK_EVENT_TRIGGER_ENDED] = "-",
        [FSK_EVENT_SEQUENCE_ENDED] = "end:", [FSK_EVENT_SOUND_START] = "play:",
        [FSK_EVENT_SOUND_STOP] = "stop:",    [FSK_EVENT_PACK_STARTED] = "pack:",
        [FSK_EVENT_FRAME_FAILED] = "bad:",   [FSK_EVENT_QUEUE_FULL] = "full",
    };
    static char text[8192];
    FILE *stream = fmemopen(text, sizeof text, "w");
    text[0] = '\0';
    fsk_event event = FSK_INIT(fsk_event);
    for (const char *gap = ""; fsk_player_poll_event(stand->player, &event); gap = " ") {
        fprintf(stream, "%s%s%s", gap, marks[event.type], event.name);
        if (event.on_face) {
            fprintf(stream, "@%d", (int)event.face_id);
        }
    }
    fclose(stream);
    return text;
}
