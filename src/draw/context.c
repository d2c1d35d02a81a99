#include "draw/context.h"

#include <string.h>

void fsk_report_corners(const fsk_draw_context *context, vec2 corners_px[4]) {
    fsk_placement *placement = fsk_list_add(context->list, FSK_LIST_PLACEMENTS, 1);
    *placement = (fsk_placement){
        .slot = context->slot,
        .node = context->node,
        .on_face = context->face != NULL,
        .face_id = context->face ? context->face->id : 0,
        .frame = context->appearance->frame_index,
        .opacity = context->appearance->opacity,
    };
    memcpy(placement->corners_px, corners_px, sizeof placement->corners_px);
}

void fsk_report_box(const fsk_draw_context *context, fsk_box box_px) {
    fsk_report_corners(context, (vec2[]){{box_px.left, box_px.top},
                                         {box_px.right, box_px.top},
                                         {box_px.left, box_px.bottom},
                                         {box_px.right, box_px.bottom}});
}

void fsk_box_include(fsk_box *box, const float point[2]) {
    *box = (fsk_box){glm_min(box->left, point[0]), glm_min(box->top, point[1]),
                     glm_max(box->right, point[0]), glm_max(box->bottom, point[1])};
}

bool fsk_is_drawable(mat4 matrix) {
    float sum = 0.0f;
    for (int column = 0; column < 4; column++) {
        sum += glm_vec4_norm_one(matrix[column]);
    }
    return sum < 1e12f;
}
