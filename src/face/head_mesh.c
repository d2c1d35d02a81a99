#include "face/head_mesh.h"

#include "face/places.h"
#include "face/surface_fit.h"

#include <cglm/util.h>

// Models are made for the mean face, and sink into a fuller one. So the face is moved away along
// the line of sight, which leaves its outline as it is: a little in the middle, more at the sides.
#define MIDDLE_SETBACK_M 0.005f
#define SIDE_SETBACK_M 0.016f

// How much the skull's width may differ from the mean. Hats must still go round the widest.
#define NARROWEST 0.85f
#define WIDEST 1.08f

static float side_m(void) {
    return fsk_mean_surface_vertex(FSK_RIGHT_SIDE_VERTEX)[0];
}

/// Takes the surface from the picture into depth. Returns the head's width over the mean one's.
static float place_face(fsk_surface_source source, const fsk_head_frame *frame, float distance_px,
                        float vertices[][3]) {
    const fsk_head *head = source.head;
    float bridge[2];
    fsk_surface_bridge(source, bridge);
    const float per_side = 1.0f / side_m();
    for (int vertex = 0; vertex < FSK_SURFACE_VERTEX_COUNT; vertex++) {
        float *point = vertices[vertex];
        const float side = fsk_mean_surface_vertex(vertex)[0] * per_side;
        point[2] +=
            head->pixels_per_metre * glm_lerp(MIDDLE_SETBACK_M, SIDE_SETBACK_M, side * side);
        const float w = 1.0f + point[2] / distance_px;
        point[0] = (point[0] - bridge[0]) * w;
        point[1] = (point[1] - bridge[1]) * w;
    }
    const fsk_lanes across = fsk_lanes_load3(vertices[FSK_RIGHT_SIDE_VERTEX]) -
                             fsk_lanes_load3(vertices[FSK_LEFT_SIDE_VERTEX]);
    const float width_m =
        fsk_lanes_sum(across * frame->axes[0]) / fsk_lanes_sum(frame->axes[0] * frame->axes[0]);
    return glm_clamp(width_m * per_side / 2.0f, NARROWEST, WIDEST);
}

static fsk_lanes skull_position(const fsk_skull_vertex *vertex) {
    return fsk_lanes_load_integers(vertex->position) * FSK_METRES_PER_SHAPE_UNIT;
}

void fsk_head_mesh_make(fsk_surface_source source, float distance_px,
                        float vertices[FSK_HEAD_VERTEX_COUNT][3]) {
    const fsk_head *head = source.head;
    fsk_head_frame frame = fsk_head_frame_of(head);
    fsk_surface_positions(source, vertices);
    const float width = place_face(source, &frame, distance_px, vertices);
    frame.axes[0] *= width;
    frame.origin =
        -fsk_head_frame_turn(&frame, fsk_lanes_load3(fsk_mean_face[FSK_BRIDGE_LANDMARK]));

    float(*skull)[3] = &vertices[FSK_SURFACE_VERTEX_COUNT];
    const int first_of_neck = FSK_SKULL_VERTEX_COUNT - FSK_NECK_VERTEX_COUNT;
    for (int i = 0; i < first_of_neck; i++) {
        const fsk_skull_vertex *vertex = &fsk_skull_vertices[i];
        const float share = (float)vertex->share * (1.0f / UINT8_MAX);
        const fsk_lanes from_leader =
            skull_position(vertex) - share * fsk_mean_surface_vertex(vertex->leader);
        fsk_lanes_store3(skull[i], fsk_head_frame_turn(&frame, from_leader) +
                                       (1.0f - share) * frame.origin +
                                       share * fsk_lanes_load3(vertices[vertex->leader]));
    }
    fsk_head_frame neck = fsk_neck_frame_of(head, &frame);
    neck.axes[0] *= width;
    for (int i = first_of_neck; i < FSK_SKULL_VERTEX_COUNT; i++) {
        fsk_lanes_store3(skull[i],
                         neck.origin +
                             fsk_head_frame_turn(&neck, skull_position(&fsk_skull_vertices[i])));
    }
}
