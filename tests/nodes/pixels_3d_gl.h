// What a harness's models look like once they are drawn.
#pragma once

#include "nodes/tile_3d.h"

static const harness_face centred = {.x_px = 360, .y_px = 640};
static const uint32_t blue = 0x0000FFFF;
static const uint32_t red = 0xFF0000FF;

#define STILL(keys) "{'nodes':[{'type':'3dModel'," TILE "," keys "}]}"

/// Draws the list over blue, and checks one pixel, counted from the output's top-left.
void assert_shows(const harness *app, float x_px, float y_px, uint32_t expected);
