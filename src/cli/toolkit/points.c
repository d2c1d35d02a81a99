#include "toolkit/points.h"

#include <math.h>

typedef struct position {
    float x, y;
} position;

// In fractions of the whole upright, unmirrored picture.
static position upright_position(const fsk_tracking *frame, const fsk_face *face,
                                 const float *point) {
    position at = {point[0], point[1]};
    if (face->has_box) {
        at =
            (position){face->box_x + at.x * face->box_width, face->box_y + at.y * face->box_height};
    }
    if (!frame->normalized) {
        at = (position){at.x / (float)frame->width_px, at.y / (float)frame->height_px};
    }
    at.y = frame->y_up ? 1 - at.y : at.y;
    for (int turned = 0; turned < (frame->rotation_degrees + 360) % 360; turned += 90) {
        at = (position){1 - at.y, at.x};
    }
    at.x = frame->mirrored ? 1 - at.x : at.x;
    const fsk_rect *crop = &frame->crop;
    return (position){crop->x + at.x * crop->width, crop->y + at.y * crop->height};
}

static void visit_contour(const fsk_tracking *frame, const fsk_face *face,
                          const fsk_contour *contour, const fsk_draw_list *list,
                          point_visitor visit, void *user) {
    const size_t stride = frame->point_stride_bytes / sizeof(float);
    for (size_t i = 0; i < contour->point_count; i++) {
        const position at =
            upright_position(frame, face, (const float *)contour->points + i * stride);
        float clip[2];
        for (int axis = 0; axis < 2; axis++) {
            const float *row = list->clip_from_picture[axis];
            clip[axis] = row[0] * at.x + row[1] * at.y + row[2];
        }
        if (fabsf(clip[0]) <= 1 && fabsf(clip[1]) <= 1) {
            visit(user, (clip[0] + 1) / 2 * (float)list->width_px,
                  (clip[1] + 1) / 2 * (float)list->height_px);
        }
    }
}

void points_visit(const fsk_tracking *frame, const fsk_draw_list *list, point_visitor visit,
                  void *user) {
    for (size_t i = 0; i < frame->face_count; i++) {
        const fsk_face *face = &frame->faces[i];
        const fsk_contour all = {.points = face->points, .point_count = face->point_count};
        visit_contour(frame, face, &all, list, visit, user);
        for (size_t k = 0; k < face->contour_count; k++) {
            visit_contour(frame, face, &face->contours[k], list, visit, user);
        }
    }
}
