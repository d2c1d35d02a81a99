// A get_proc_address that counts the renderer's GL calls, and can imitate a device with less.
#pragma once

#include <facesticker/renderer.h>

typedef struct mock_driver {
    const char *version, *extensions; ///< Reported instead of the real ones, unless NULL.
    int largest_texture_px;           ///< Likewise, unless zero.
    bool out_of_memory;               ///< Making a texture fails.

    /// WebGL's UNPACK_FLIP_Y and UNPACK_PREMULTIPLY_ALPHA. An upload with either on fails the test.
    int web_unpacking[2];

    int draws, deletions, error_checks, queries;
} mock_driver;

/// Resets `driver`, and returns options for a renderer that uses it. Skips the test in a
/// build that links GL.
fsk_renderer_options mock_driver_begin(mock_driver *driver);
