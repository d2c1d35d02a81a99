// A host with a player, a list and a fixture, on a square picture. A failure fails the test.
#pragma once

#include "face/posed_face.h"
#include "gl/fixture.h"

#include <facesticker/player.h>

enum {
    APP_SIDE_PX = 128,
    APP_MAX_FACES = 5,
};

typedef struct app {
    gl_fixture fixture;
    test_heap heap; ///< Of the packs, the player and the list.
    fsk_player *player;
    fsk_draw_list *list;
    fsk_view view;
} app;

/// Plays the pack in `folder`, or none for NULL. Smoothing is off, and the view is top-down.
void app_start(app *host, const char *folder);
void app_play(app *host, const char *folder);

/// Also checks that nothing has leaked.
void app_stop(app *host);

/// Submits these faces and updates.
void app_update(app *host, int64_t time_ms, const posing *poses, uint32_t count);

/// Builds, draws over 0xRRGGBBAA and reads the pixels.
void app_show(app *host, uint32_t background);
