// A pack and tracks simple enough that a test can compute where the sticker lands.
#pragma once

#include "support/files.h"
#include "toolkit/picture.h"

enum {
    SCENE_WIDTH_PX = 160,
    SCENE_HEIGHT_PX = 120,
    SCENE_NO_FACE = -1,
};

typedef struct scene_frame {
    double time_ms;
    int x_px; ///< Of face 7's anchor, whose y is 60; or SCENE_NO_FACE.
} scene_frame;

/// One node, 40 by 20 px about the anchor. Its upper half is red, green, then blue, for 100 ms
/// each, and its lower half is white at alpha 128. `node_keys` are more of its keys, each with a
/// comma.
path scene_pack(const char *node_keys);

path scene_track(const scene_frame *frames, size_t count);
#define SCENE_TRACK(...)                                                                           \
    scene_track((scene_frame[]){__VA_ARGS__},                                                      \
                sizeof((scene_frame[]){__VA_ARGS__}) / sizeof(scene_frame))

/// Writes a picture of one 0xRRGGBBAA.
void scene_write_plain(const char *file, int width_px, int height_px, uint32_t color);

/// Reads the file, and expects each channel within `tolerance` of a 0xRRGGBBAA.
#define assert_file_pixel(file, x, y, color, tolerance)                                            \
    check_file_pixel(file, x, y, color, tolerance, __FILE__, __LINE__)
void check_file_pixel(const char *file, int x, int y, uint32_t color, int tolerance,
                      const char *source, int line);
