#include "cli/scene.h"

#include "support/test.h"
#include "toolkit/paint.h"

#include <facesticker/tracking.h>

#include <stdio.h>

path scene_pack(const char *node_keys) {
    static const uint32_t colors[] = {0xFF0000FF, 0x00FF00FF, 0x0000FFFF};
    const path folder = scratch_folder();
    write_text(make_path("%s/config.json", folder.text).text,
               make_path("{\"nodes\": [{%s \"dirname\": \"flag\", \"facePos\": 46, "
                         "\"startIndex\": 0, \"endIndex\": 32}]}",
                         node_keys)
                   .text);
    for (int i = 0; i < 3; i++) {
        const path file = make_path("%s/flag/flag_%03d.png", folder.text, i);
        picture frame;
        assert_ok(picture_create(40, 20, &frame, &error));
        paint_box(&frame, 0, 0, 40, 10, colors[i]);
        paint_box(&frame, 0, 10, 40, 10, 0xFFFFFF80);
        write_text(file.text, "");
        assert_ok(picture_write(&frame, file.text, &error));
        picture_destroy(&frame);
    }
    return folder;
}

// The angles are given, so the other landmarks only have to be spread out.
static void print_face(FILE *stream, int x_px) {
    fputs("{\"id\": 7, \"yaw\": 0, \"pitch\": 0, \"roll\": 0, \"points\": [", stream);
    const fsk_mask_template face = fsk_get_mask_template();
    const float scale = 40 / (face.uvs[2 * 32] - face.uvs[0]);
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        fprintf(stream, "%s[%.4f, %.4f]", i ? ", " : "",
                (float)x_px + scale * (face.uvs[2 * i] - face.uvs[2 * 46]),
                60 + scale * (face.uvs[2 * i + 1] - face.uvs[2 * 46 + 1]));
    }
    fputs("]}", stream);
}

path scene_track(const scene_frame *frames, size_t count) {
    const path file = make_path("%s/track.json", scratch_folder().text);
    FILE *stream = fopen(file.text, "w");
    assert_non_null(stream);
    fprintf(stream, "{\"layout\": \"facepp106\", \"width\": %d, \"height\": %d, \"frames\": [",
            SCENE_WIDTH_PX, SCENE_HEIGHT_PX);
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, "%s{\"time_ms\": %.15g, \"faces\": [", i ? ",\n" : "", frames[i].time_ms);
        if (frames[i].x_px != SCENE_NO_FACE) {
            print_face(stream, frames[i].x_px);
        }
        fputs("]}", stream);
    }
    fputs("]}\n", stream);
    assert_int_equal(fclose(stream), 0);
    return file;
}

void scene_write_plain(const char *file, int width_px, int height_px, uint32_t color) {
    picture plain;
    assert_ok(picture_create(width_px, height_px, &plain, &error));
    paint_box(&plain, 0, 0, width_px, height_px, color);
    assert_ok(picture_write(&plain, file, &error));
    picture_destroy(&plain);
}

void check_file_pixel(const char *file, int x, int y, uint32_t color, int tolerance,
                      const char *source, int line) {
    picture image;
    assert_ok(picture_read(file, &image, &error));
    assert_true(x < image.width_px && y < image.height_px);
    const uint8_t *pixel = picture_pixel(&image, x, y);
    for (int channel = 0; channel < 4; channel++) {
        if (abs(pixel[channel] - (int)(color >> (24 - 8 * channel) & 255)) > tolerance) {
            FAIL("%s:%d: pixel %d, %d is %02X%02X%02X%02X, not %08X", source, line, x, y, pixel[0],
                 pixel[1], pixel[2], pixel[3], (unsigned)color);
        }
    }
    picture_destroy(&image);
}
