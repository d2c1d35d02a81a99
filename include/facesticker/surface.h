/// The face as a dense 3D surface, on MediaPipe's canonical topology, from any tracker.
///
/// Where the tracker gives MediaPipe's 468 or 478 points, the surface is those points, smoothed.
/// From any other layout it is fitted to the landmarks. docs/performance.md has its accuracy.
#ifndef FSK_SURFACE_H
#define FSK_SURFACE_H

#include <facesticker/player.h>

enum {
    FSK_SURFACE_VERTEX_COUNT = 468
};

/// What all surfaces share. The arrays are constants.
typedef struct fsk_surface_topology {
    /// u, v for each vertex in MediaPipe's layout, 0 to 1 from the top-left of a square picture.
    const float *uvs;
    const uint16_t *indices; ///< Three for each triangle, anticlockwise as seen from the front.
    uint32_t triangle_count;
    /// The skin comes first. The triangles after it close the eyes and the mouth.
    uint32_t skin_triangle_count;
} fsk_surface_topology;

/// All zero in a build without FSK_WITH_SURFACE. Any thread.
FSK_API fsk_surface_topology fsk_get_surface_topology(void);

/// One face's surface, in the upright, unmirrored picture. About 11 KB.
typedef struct fsk_face_surface {
    uint32_t struct_size;
    bool measured; ///< It is made of the tracker's own points. Otherwise it is fitted.
    /// x and y in pixels of the picture. z is on their scale: zero at the bridge of the nose, and
    /// larger away from the viewer.
    float positions_px[FSK_SURFACE_VERTEX_COUNT][3];
    /// Unit vectors, out of the face. Where z is above zero, the skin is turned from the viewer.
    float normals[FSK_SURFACE_VERTEX_COUNT][3];
    float iris_centers_px[2][2]; ///< x and y of the left and the right one.
    int32_t width_px, height_px; ///< Of the picture, on the tracker's scale.
} fsk_face_surface;

/// Says whether the app reads surfaces; call it before submitting their faces. Off at first, since
/// following measured points costs time and memory. Packs that need a surface do not need this.
/// Fails only for lack of memory. Any thread.
FSK_API fsk_result fsk_player_set_face_surfaces(fsk_player *player, bool wanted, fsk_error *error);

/// Computes the surface of the face that fsk_player_get_face has at `index`. Fails past the last
/// face, and without fsk_player_set_face_surfaces. Make `surface` with FSK_INIT. For the frame
/// loop.
FSK_API fsk_result fsk_player_get_face_surface(const fsk_player *player, size_t index,
                                               fsk_face_surface *surface, fsk_error *error);

#endif
