// A player with a pack, a list and a drawn-up face, for tests that go through the public API.
#ifndef TESTS_PLAYER_BOOTH_H
#define TESTS_PLAYER_BOOTH_H

#include "support/files.h"
#include "support/heap.h"
#include "support/test.h"

#include <facesticker/player.h>

enum {
    BOOTH_WIDTH_PX = 720,
    BOOTH_HEIGHT_PX = 1280,
    BOOTH_FRAME_COUNT = 4,
    BOOTH_PIXELS_PER_METRE = 2000,
};

/// The keys that every face node needs. Its frames are 40 x 20, and there are four.
#define ON_NOSE "'dirname':'a','facePos':46,'startIndex':52,'endIndex':61"

typedef struct booth_face {
    int64_t id;
    float x_px, y_px; ///< Of landmark 43, between the eyes.
    float yaw, pitch, roll;
    float jaw_open, smile, left_blink; ///< Given to the player as blend-shape weights.
} booth_face;

typedef struct booth {
    test_heap heap;
    fsk_player *player;
    fsk_draw_list *list;
    fsk_view view;
    fsk_face faces[FSK_MAX_FACES];
    float points[FSK_MAX_FACES][FSK_LANDMARK_COUNT][2];
    float shapes[FSK_MAX_FACES][FSK_SHAPE_COUNT];
} booth;

/// Tests write JSON with ' for ".
void booth_write_json(const char *file, const char *json);

/// Writes `config` into `folder`, beside a sequence `a` and a sound `pop.wav`.
void booth_write_pack(const char *folder, const char *config);
fsk_pack *booth_open_pack(const char *config);

/// A player without smoothing that plays `pack`, and takes over the reference to it.
booth *booth_play(fsk_pack *pack);
#define booth_create(config) booth_play(booth_open_pack(config))

/// Also checks that nothing has leaked.
void booth_destroy(booth *stand);

/// Poses the mean face. The result points into the booth.
fsk_tracking booth_tracking(booth *stand, int64_t time_ms, const booth_face *faces, uint32_t count);

/// Updates and builds.
void booth_update(booth *stand, int64_t time_ms);

/// Submits, updates and builds.
void booth_step(booth *stand, int64_t time_ms, const booth_face *faces, uint32_t count);

/// NULL if the node is not drawn on that face. The id means nothing for a screen layer.
const fsk_placement *booth_find(const booth *stand, int node, int64_t face_id);

/// The same, but it must be drawn.
const fsk_placement *booth_placement(const booth *stand, int node, int64_t face_id);

/// The frame shown, or -1.
int booth_frame(const booth *stand, int node, int64_t face_id);

/// Polls all events, as "+mouthOpen@7 end:a ...". Valid until the next call.
const char *booth_events(booth *stand);

#endif
