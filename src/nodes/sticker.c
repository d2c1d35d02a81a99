#include "nodes/sticker.h"

#include "draw/sprites.h"
#include "face/behind_head.h"

// clang-format off
#define FIELD(field) FSK_FIELD(fsk_sticker, field)
static const fsk_key keys[] = {
    FSK_ANCHOR_KEYS(fsk_sticker),
    {"startIndex", fsk_read_landmark, FIELD(start_index), .required = true},
    {"endIndex",   fsk_read_landmark, FIELD(end_index), .required = true},
    {"keepSize",   fsk_read_flag,     FIELD(keep_size)},
    {0},
};

static const fsk_key depth_keys[] = {
    {"depth",    fsk_read_float, FIELD(depth), -1, 1, .changes = true},
    {"occluded", fsk_read_flag,  FIELD(quad.node.is_hidden_by_head)},
    {"swing",    fsk_read_swing, FIELD(swing), .members = fsk_swing_keys},
    FSK_TRIMMED_KEY,
    {0},
};
// clang-format on

static const fsk_sticker defaults = {.quad.ratio = 1,
                                     .anchor = FSK_ANCHOR_DEFAULTS,
                                     .start_index = FSK_NONE,
                                     .end_index = FSK_NONE,
                                     .keep_size = true};

void fsk_sticker_check_width(fsk_reader *reader, const fsk_sticker *sticker) {
    if (sticker->start_index == sticker->end_index && sticker->start_index != FSK_NONE) {
        fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                        "has %d as both startIndex and endIndex, so it has no width; 1 and 31 span "
                        "the face",
                        sticker->start_index);
    }
}

static void check(fsk_reader *reader, const cJSON *object, fsk_node *node) {
    fsk_anchor_require(reader, object);
    const fsk_sticker *sticker = (const fsk_sticker *)node;
    fsk_sticker_check_width(reader, sticker);
    if (!fsk_value_member(object, "occluded")) {
        node->is_hidden_by_head =
            fsk_value_member(object, "depth") || sticker->anchor.place >= FSK_PLACE_LEFT_EARLOBE;
    }
    if (!FSK_WITH_SURFACE && node->is_hidden_by_head) {
        fsk_reader_fail(reader, FSK_ERROR_UNSUPPORTED,
                        "is hidden by the head, which needs a build with FSK_WITH_SURFACE; or set "
                        "\"occluded\": false");
    }
}

static void capacity(const fsk_node *node, size_t *capacity) {
    if (node->is_hidden_by_head) {
        fsk_sprite_capacity(FSK_BEHIND_HEAD_MAX_VERTICES, FSK_BEHIND_HEAD_MAX_INDICES, capacity);
    } else {
        fsk_quad_capacity(node, capacity);
    }
}

// The pose is measured along the line of sight to the face, so the perspective is centred on the
// anchor: a point at depth z is drawn D / (D + z) as far from it.
static void flatten_towards_anchor(float distance_px, mat4 picture_from_anchor) {
    const float *anchor = picture_from_anchor[3];
    for (int column = 0; column < 3; column++) {
        float *axis = picture_from_anchor[column];
        const float w = axis[2] / distance_px;
        glm_vec4_copy((vec4){axis[0] + anchor[0] * w, axis[1] + anchor[1] * w, 0.0f, w}, axis);
    }
}

float fsk_sticker_span(const fsk_sticker *sticker, const fsk_head *head) {
    const float *start = head->points[sticker->start_index];
    const float *end = head->points[sticker->end_index];
    return sticker->keep_size
               ? fsk_head_frontal_span(head, sticker->start_index, sticker->end_index)
               : hypotf(end[0] - start[0], end[1] - start[1]);
}

void fsk_sticker_lay_out(const fsk_sticker *sticker, float span_px, const fsk_draw_context *context,
                         mat4 picture_from_image) {
    const fsk_quad *quad = &sticker->quad;
    const fsk_head *head = &context->face->head;
    const float width = span_px * quad->ratio;
    fsk_anchor_on_head(&sticker->anchor, head, picture_from_image);
    flatten_towards_anchor(context->projection.distance_px, picture_from_image);
    glm_translate_z(picture_from_image, sticker->depth * head->pixels_per_metre);
    fsk_quad_lay_out(quad, (vec2){width, width * quad->height / quad->width}, picture_from_image);
}

static fsk_result create(fsk_node_state *state, fsk_arena *arena) {
    return ((const fsk_sticker *)state->node)->swing.is_on ? fsk_swing_create(state, arena)
                                                           : FSK_OK;
}

static void update(fsk_node_state *state, const fsk_update_context *context) {
    const fsk_sticker *sticker = (const fsk_sticker *)state->node;
    if (sticker->swing.is_on) {
        fsk_swing_update(&sticker->swing, &sticker->anchor, state, context);
    }
}

// Turns the image about the pivot. Its space is not square, so it is stretched to its shape for
// that.
static void add_swing(const fsk_node_state *state, const fsk_draw_context *context, float span_px,
                      mat4 picture_from_image) {
    const fsk_sticker *sticker = context->appearance->settings;
    const fsk_quad *quad = &sticker->quad;
    vec3 size = {span_px * quad->ratio, span_px * quad->ratio * quad->height / quad->width, 1};
    vec3 pivot = {0};
    vec2 arm;
    for (int axis = 0; axis < 2; axis++) {
        const float given = sticker->swing.pivot[axis];
        const float sign = quad->flip[axis] > 0.5f ? -1 : 1;
        const float half_sizes = isnan(given) ? -quad->offset[axis] : given;
        arm[axis] = -half_sizes * size[axis] / 2;
        size[axis] *= sign;
        pivot[axis] = (1 + sign * half_sizes) / 2 * size[axis];
    }
    glm_vec2_rotate(arm, glm_rad(quad->rotation_degrees), arm);
    glm_scale(picture_from_image, (vec3){1 / size[0], 1 / size[1], 1});
    glm_rotate_at(picture_from_image, pivot, fsk_swing_angle(state, context, arm), GLM_ZUP);
    glm_scale(picture_from_image, size);
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    const fsk_sticker *sticker = context->appearance->settings;
    const fsk_head *head = &context->face->head;
    mat4 matrix;
    const float span_px = fsk_sticker_span(sticker, head);
    fsk_sticker_lay_out(sticker, span_px, context, matrix);
    if (sticker->swing.is_on) {
        add_swing(state, context, span_px, matrix);
    }
    if (FSK_WITH_SURFACE && state->node->is_hidden_by_head) {
        fsk_draw_quad_behind_head(context, matrix, fsk_quad_frame_box(&sticker->quad),
                                  fsk_anchor_depth(&sticker->anchor, head));
    } else {
        fsk_draw_quad(context, matrix, fsk_quad_frame_box(&sticker->quad));
    }
}

const fsk_node_kind fsk_sticker_kind = {
    .name = "2dAnim",
    .traits = FSK_ON_FACE | FSK_HAS_FRAMES,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {keys, fsk_quad_keys, depth_keys},
    .check = check,
    .load = fsk_quad_load,
    .create = create,
    .copy = fsk_swing_copy,
    .update = update,
    .capacity = capacity,
    .draw = draw,
};
