// A player with a pack, a list and a synthetic face, for tests that go through the public API.
#pragma once

#include "support/files.h"
#include "support/heap.h"
#include "support/test.h"

#include <facesticker/property.h>

enum {
    HARNESS_WIDTH_PX = 720,
    HARNESS_HEIGHT_PX = 1280,
    HARNESS_FRAME_COUNT = 4,
    HARNESS_PIXELS_PER_METRE = 2000,
};

/// The keys that every face node needs. Its frames are 40 x 20, and there are four.
#define ON_NOSE "'dirname':'a','facePos':46,'startIndex':52,'endIndex':61"

typedef struct harness_face {
    int64_t id;
    float x_px, y_px; ///< Of landmark 43, between the eyes.
    float yaw, pitch, roll;
    float jaw_open, smile, left_blink; ///< Given to the player as blend-shape weights.
} harness_face;

typedef struct harness {
    test_heap heap;
    fsk_player *player;
    fsk_draw_list *list;
    fsk_view view;
    fsk_face faces[FSK_MAX_FACES];
    float points[FSK_MAX_FACES][FSK_LANDMARK_COUNT][2];
    float shapes[FSK_MAX_FACES][FSK_SHAPE_COUNT];
} harness;

/// Tests write JSON with ' for ".
void harness_write_json(const char *file, const char *json);

/// Writes `config` into `folder`, beside a sequence `a` and a sound `pop.wav`.
void harness_write_pack(const char *folder, const char *config);
fsk_pack *harness_open_pack(const char *config);

/// A player without smoothing that plays `pack`, and takes over the reference to it.
harness *harness_play(fsk_pack *pack);
#define harness_create(config) harness_play(harness_open_pack(config))

/// Sets a slot to the pack, and takes over the reference to it.
void harness_set_slot(harness *app, int slot, fsk_pack *pack);

/// Also checks that nothing has leaked.
void harness_destroy(harness *app);

/// Poses the mean face. The result points into the harness.
fsk_tracking harness_tracking(harness *app, int64_t time_ms, const harness_face *faces,
                              uint32_t count);

/// Updates and builds.
void harness_update(harness *app, int64_t time_ms);

/// Submits, updates and builds.
void harness_step(harness *app, int64_t time_ms, const harness_face *faces, uint32_t count);

/// NULL if the node is not drawn on that face. The id means nothing for a screen layer.
const fsk_placement *harness_find_in_slot(const harness *app, int slot, int node, int64_t face_id);
#define harness_find(app, node, face_id) harness_find_in_slot(app, 0, node, face_id)

/// The same, but it must be drawn.
const fsk_placement *harness_placement(const harness *app, int node, int64_t face_id);

/// The frame shown, or -1.
int harness_frame(const harness *app, int node, int64_t face_id);

/// Sets a property. `HARNESS_SET(app, (.node = 1, .key = "tint"), 1, 0, 0);`
#define HARNESS_SET(app, fields, ...) assert_ok(HARNESS_TRY(app, fields, __VA_ARGS__))
#define HARNESS_TRY(app, fields, ...)                                                              \
    fsk_player_set_property((app)->player, PROPERTY fields, (const float[]){__VA_ARGS__},          \
                            sizeof((const float[]){__VA_ARGS__}) / sizeof(float), &error)
#define PROPERTY(...) &FSK_INIT(fsk_property, __VA_ARGS__)

/// Of a placement's top edge, and its middle.
float harness_width(const fsk_placement *placed);
float harness_centre(const fsk_placement *placed, int axis);

/// Polls all events, as "+mouthOpen@7 end:a 2/end:b ...", with a slot above 0 in front. Valid until
/// the next call.
const char *harness_events(harness *app);
