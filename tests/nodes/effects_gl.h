// A harness that draws its effects on a camera picture.
#pragma once

#include "gl/fixture.h"
#include "player/harness.h"

/// The camera picture and the target are half the harness's size, so there are 1000 px to the
/// metre.
enum {
    STUDIO_WIDTH_PX = HARNESS_WIDTH_PX / 2,
    STUDIO_HEIGHT_PX = HARNESS_HEIGHT_PX / 2,
};

typedef struct studio {
    gl_fixture gl;
    harness *app;
    picture camera;
    fsk_camera_frame frame;
    int64_t time_ms;
} studio;

static const harness_face in_the_middle = {.id = 1, .x_px = 360, .y_px = 560};

/// Gives 0xRRGGBB for each pixel of the camera picture.
typedef uint32_t pattern(int x, int y);
pattern plain_skin, gradients;

/// Takes over the reference to the pack.
studio *studio_play(fsk_pack *pack, pattern *paint);
#define studio_open(nodes, paint) studio_play(harness_open_pack("{'nodes':[" nodes "]}"), paint)
void studio_close(studio *test);

/// Submits, updates, builds, draws and reads the pixels. The second does it for `in_the_middle`.
void studio_show_faces(studio *test, const harness_face *faces, uint32_t count);
void studio_show(studio *test);

/// Of the first face's landmark, moved by some pixels.
const uint8_t *studio_pixel_at(const studio *test, int landmark, int right_px, int down_px);
/// The largest difference from the camera picture in a channel, within so many pixels of that.
int studio_change_at(const studio *test, int landmark, int right_px, int down_px, int reach_px);
