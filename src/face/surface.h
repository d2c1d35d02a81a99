// A head's dense surface, and the rings of vertices round its features.
#pragma once

#include "face/surface_detail.h"
#include "face/surface_tables.h"
#include "face/warp.h"

enum {
    FSK_LEFT_PUPIL_LANDMARK = 104 ///< The right one is the next.
};

/// Of an adult's iris, which varies little between people.
#define FSK_IRIS_RADIUS_M 0.0059f

/// A face that a surface can be made for.
typedef struct fsk_surface_source {
    const fsk_head *head;
    const fsk_surface_detail *detail; ///< NULL where the tracker does not measure the surface.
    bool mirrored;                    ///< The head has been mirrored, and the detail has not.
    const fsk_warp *warp;             ///< Moves the surface once it is made; or NULL.
} fsk_surface_source;

/// Where the bridge of the nose is, after the warp.
void fsk_surface_bridge(fsk_surface_source source, float position[2]);

/// In the head's pixels. About half the work of fsk_surface_make.
void fsk_surface_positions(fsk_surface_source source, float positions[FSK_SURFACE_VERTEX_COUNT][3]);

/// Fills in all but `struct_size` and the picture's size.
void fsk_surface_make(fsk_surface_source source, fsk_face_surface *surface);

/// Trackers leave closed lips a little apart. This joins them, so that paint shows no seam there,
/// and leaves an open mouth as it is.
void fsk_surface_seal_lips(const fsk_head *head, float positions[FSK_SURFACE_VERTEX_COUNT][3]);

/// Left and right are as seen in the picture.
typedef enum fsk_ring_name {
    FSK_RING_LEFT_EYE,
    FSK_RING_RIGHT_EYE,
    FSK_RING_LEFT_BROW,
    FSK_RING_RIGHT_BROW,
    FSK_RING_OUTER_LIPS,
    FSK_RING_INNER_LIPS,
    FSK_RING_BORDER,
    FSK_RING_COUNT,
} fsk_ring_name;

/// A ring starts at a corner (the outer one of an eye or a brow, the left one of the lips), runs
/// over the top to vertex `count / 2`, and returns below. The border runs clockwise from its top.
typedef struct fsk_ring {
    const uint16_t *vertices;
    int count;
} fsk_ring;

extern const fsk_ring fsk_surface_rings[FSK_RING_COUNT];
