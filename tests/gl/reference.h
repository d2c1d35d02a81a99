// A slow, plain compositor of a list's sprites, written from draw_list.h alone, in doubles.
#pragma once

#include "toolkit/picture.h"

#include <facesticker/draw_list.h>

/// Draws over `target`, first row first. Returns a byte for each pixel, to free(), that is set
/// where a triangle's edge passes so near the centre that rasterisers may differ.
uint8_t *composite_on_cpu(const fsk_draw_list *list, picture *target);

/// Composites over `background` and fails unless `drawn` agrees within `tolerance` off the edges.
/// Returns how many pixels the sprites changed.
int assert_matches_cpu(const fsk_draw_list *list, const picture *background, const picture *drawn,
                       int tolerance);
