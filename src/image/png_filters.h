// The PNG filters in which each pixel waits for the one before it. stb_image undoes them a byte at
// a time, which takes as long as inflating; these take a whole RGB or RGBA pixel at once.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// As fsk_stb_unfilter. Returns false, and does nothing, for any other filter or size of pixel.
bool fsk_png_unfilter_pixels(uint8_t *pair, size_t row_bytes, int pixel_bytes);
