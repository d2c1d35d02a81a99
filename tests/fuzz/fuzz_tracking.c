// Whatever numbers a tracker reports, the faces that come out are finite and their ids distinct.
#include "face/face_tracker.h"
#include "face/mask_mesh.h"
#include "fuzz/fuzz.h"

#include <math.h>
#include <stdlib.h>

enum {
    FACES = 18,
    POINTS = 478,
    ROWS = 8,
};

typedef struct input {
    const uint8_t *data;
    size_t size, used;
} input;

/// Goes round again at the end, so that a short input fills a large face.
static uint8_t next_byte(input *in) {
    return in->data[in->used++ % in->size];
}

static float next_number(input *in) {
    static const float odd[] = {NAN, INFINITY, -3e38f, 3e38f, 4e6f, -4e6f, 1e-30f, 0.03f};
    const uint8_t byte = next_byte(in);
    return byte == 255 && next_byte(in) < 64 ? odd[next_byte(in) % 8] : (float)byte;
}

static fsk_face next_face(input *in, fsk_layout layout, float points[POINTS][3],
                          fsk_contour contours[ROWS]) {
    static const uint32_t point_counts[] = {106, 468, 478, 68, 256, 256, 133, 76};
    const uint8_t flags = next_byte(in);
    fsk_face face = {.points = points,
                     .point_count = point_counts[layout],
                     .contours = contours,
                     .contour_count = ROWS,
                     .id = flags >> 4,
                     .has_id = flags & 1,
                     .has_angles = flags & 2,
                     .shapes = flags & 4 ? points[0] : NULL};
    face.yaw = next_number(in);
    face.roll = next_number(in);
    for (int i = 0; i < ROWS; i++) {
        const fsk_feature feature = i < 2 ? FSK_FEATURE_EYE : 1 + next_byte(in) % 15;
        contours[i] = (fsk_contour){feature, next_byte(in) + 1u, points[i * 20]};
    }
    for (uint32_t i = 0; i < 3 * face.point_count; i++) {
        points[i / 3][i % 3] = next_number(in);
    }
    return face;
}

static void check(const fsk_tracked_faces *faces) {
    for (uint32_t i = 0; i < faces->count; i++) {
        const fsk_tracked_face *face = &faces->faces[i];
        static fsk_flat_mesh mask;
        fsk_mask_mesh_make((fsk_surface_source){.head = &face->head}, FSK_UV_TEMPLATE, &mask);
        bool good = face->head.pixels_per_metre > 0;
        for (int k = 0; k < FSK_MASK_VERTEX_COUNT; k++) {
            good &= isfinite(mask.vertices[k].x) && isfinite(mask.vertices[k].y);
        }
        for (int k = 0; k < FSK_SIGNAL_COUNT; k++) {
            good &= face->state.signals[k] >= 0 && face->state.signals[k] <= 1;
        }
        for (uint32_t k = 0; k < i; k++) {
            good &= faces->faces[k].state.id != face->state.id;
        }
        require(good);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const int64_t steps_us[] = {33333, 33333, 33333, 1, 0, -50000, 400000, 1LL << 59};
    static float points[FACES][POINTS][3];
    static fsk_face_tracker face_tracker;
    static fsk_observations observations;
    static fsk_tracked_faces tracked;
    if (size == 0) {
        return 0;
    }
    input in = {data, size, 0};
    face_tracker = (fsk_face_tracker){0};
    fsk_contour contours[FACES][ROWS];
    fsk_face faces[FACES];
    fsk_layout_term table[ROWS];
    fsk_tracking tracking =
        FSK_INIT(fsk_tracking, .layout = next_byte(&in) % 8, .height_px = 200, .faces = faces,
                 .point_stride_bytes = sizeof points[0][0], .table = table, .table_count = ROWS);
    for (int i = 0; i < ROWS; i++) {
        table[i] = (fsk_layout_term){(uint16_t)(i * 13 + next_byte(&in) % 15), next_byte(&in), 1};
    }
    for (int frame = 0; frame < 6; frame++) {
        const uint8_t flags = next_byte(&in);
        tracking.time_us += steps_us[flags % 8];
        tracking.has_z = flags & 8;
        tracking.mirrored = flags & 16;
        tracking.width_px = flags >= 224 ? 1 : 300;
        tracking.crop = (fsk_rect){0};
        if (flags >= 192) {
            tracking.crop.x = next_number(&in) / 255;
            tracking.crop.width = next_number(&in) / 100;
            tracking.crop.height = 1;
        }
        tracking.face_count = next_byte(&in) % (flags & 32 ? FACES + 1 : 3);
        for (uint32_t i = 0; i < tracking.face_count; i++) {
            faces[i] = next_face(&in, tracking.layout, points[i], contours[i]);
        }
        fsk_followed followed;
        fsk_face_tracker_followed(&face_tracker, &followed);
        if (fsk_observe(&tracking, &followed, &observations, NULL) == FSK_OK) {
            fsk_face_tracker_submit(&face_tracker, &observations);
        }
        fsk_face_tracker_read(&face_tracker, tracking.time_us + next_byte(&in) * 1500, &tracked);
        check(&tracked);
    }
    return 0;
}
