// Colour tables in the .cube format of Adobe and DaVinci Resolve: a 3D table, a 1D one, or both.
#pragma once

#include <facesticker/core.h>

enum {
    FSK_MAX_CUBE_SIDE = 65,
    FSK_MAX_CURVE_SIZE = 65536,
};

typedef struct fsk_cube_table {
    int size;             ///< Entries along each axis, or zero if the file has no such table.
    float min[3], max[3]; ///< The inputs at its first and last entry.
    float (*entries)[3];  ///< In a 3D table, red changes fastest.
} fsk_cube_table;

typedef struct fsk_cube {
    fsk_cube_table curve, grid; ///< A colour goes through the 1D table first.
} fsk_cube;

/// `text` has a NUL after its `size` bytes. A message starts with the line. Afterwards, free
/// `cube->curve.entries`, even if this failed.
fsk_result fsk_cube_read(const char *text, size_t size, const fsk_allocator *allocator,
                         fsk_cube *cube, fsk_error *error);

/// By linear and trilinear interpolation. The result may lie outside 0 to 1.
void fsk_cube_apply(const fsk_cube *cube, float color[3]);
