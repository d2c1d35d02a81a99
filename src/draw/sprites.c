#include "draw/sprites.h"

#include <string.h>

void fsk_sprite_capacity(size_t vertex_count, size_t index_count, size_t *capacity) {
    capacity[FSK_LIST_VERTICES] += vertex_count;
    capacity[FSK_LIST_INDICES] += index_count;
    capacity[FSK_LIST_TINTS] += vertex_count;
    capacity[FSK_LIST_COMMANDS]++;
    capacity[FSK_LIST_HIT_TARGETS]++;
}

// Picks the mip level for a frame whose whole image is drawn this large. Bilinear sampling starts
// to skip texels, and so to flicker, at about 1.5 texels per pixel.
static const fsk_cell *choose_cell(const fsk_frame *frame, float width_px, float height_px) {
    float pixels_a_texel =
        glm_min(width_px / (float)frame->width_px, height_px / (float)frame->height_px);
    int level = 0;
    while (level + 1 < frame->level_count && pixels_a_texel < 1.0f / 1.5f) {
        pixels_a_texel *= 2.0f;
        level++;
    }
    return &frame->levels[level];
}

static void point_in_box(const fsk_box *box, const float fraction[2], float point[2]) {
    point[0] = glm_lerp(box->left, box->right, fraction[0]);
    point[1] = glm_lerp(box->top, box->bottom, fraction[1]);
}

static void project(mat4 clip_from_plane, const float point[2], float clip[4]) {
    glm_mat4_mulv(clip_from_plane, (vec4){point[0], point[1], 0.0f, 1.0f}, clip);
}

static void project_to_output(const fsk_draw_context *context, mat4 clip_from_plane,
                              const float point[2], float position_px[2]) {
    vec4 clip;
    project(clip_from_plane, point, clip);
    fsk_projection_to_output(&context->projection, clip, position_px);
}

static fsk_sprite_vertex *add_sprite(const fsk_draw_context *context, size_t vertex_count,
                                     const uint16_t *indices, size_t index_count) {
    fsk_sprite_vertex *vertices =
        fsk_list_add_sprite(context->list, context->first_texture + context->appearance->texture,
                            context->blend, vertex_count, indices, index_count);
    for (size_t i = 0; i < vertex_count; i++) {
        vertices[i].opacity = context->appearance->opacity;
    }
    const float *tint = context->appearance->tint;
    if (tint[0] + tint[1] + tint[2] < 3.0f) {
        const uint8_t bytes[4] = {(uint8_t)(tint[0] * 255 + 0.5f), (uint8_t)(tint[1] * 255 + 0.5f),
                                  (uint8_t)(tint[2] * 255 + 0.5f), UINT8_MAX};
        uint8_t *tints = fsk_list_add_tints(context->list, vertex_count);
        for (size_t i = 0; i < vertex_count; i++) {
            memcpy(tints + i * 4, bytes, 4);
        }
    }
    return vertices;
}

void fsk_draw_quad(fsk_draw_context *context, mat4 picture_from_image) {
    static const float corners[4][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    mat4 mvp;
    glm_mat4_mul(context->projection.clip_from_pixels, picture_from_image, mvp);
    if (!fsk_is_drawable(mvp)) {
        return;
    }
    vec2 corners_px[4];
    for (int corner = 0; corner < 4; corner++) {
        project_to_output(context, mvp, corners[corner], corners_px[corner]);
    }
    fsk_report_corners(context, corners_px);

    const fsk_frame *frame = context->appearance->frame;
    if (frame->level_count == 0) {
        return;
    }
    const fsk_cell *cell = choose_cell(frame, glm_vec2_distance(corners_px[0], corners_px[1]),
                                       glm_vec2_distance(corners_px[0], corners_px[2]));
    fsk_sprite_vertex *vertices = add_sprite(context, 4, indices, 6);
    for (int corner = 0; corner < 4; corner++) {
        vec2 in_image;
        point_in_box(&cell->in_image, corners[corner], in_image);
        project(mvp, in_image, vertices[corner].position);
        point_in_box(&cell->in_texture, corners[corner], vertices[corner].uv);
    }
}

void fsk_draw_flat_mesh(fsk_draw_context *context, const fsk_mask_template *mesh, vec2 *positions) {
    vec4 *clip_from_pixels = context->projection.clip_from_pixels;
    fsk_box box_px = FSK_EMPTY_BOX;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vec2 position_px;
        project_to_output(context, clip_from_pixels, positions[i], position_px);
        if (!isfinite(position_px[0] + position_px[1])) {
            return;
        }
        fsk_box_include(&box_px, position_px);
    }
    fsk_report_box(context, box_px);

    const fsk_frame *frame = context->appearance->frame;
    if (frame->level_count == 0) {
        return;
    }
    // The face fills the image from top to bottom, and a turn of the head keeps that length.
    const float size_px = glm_max(box_px.right - box_px.left, box_px.bottom - box_px.top);
    const fsk_cell *cell = choose_cell(frame, size_px, size_px);
    fsk_sprite_vertex *vertices =
        add_sprite(context, mesh->vertex_count, mesh->indices, (size_t)mesh->triangle_count * 3);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        project(clip_from_pixels, positions[i], vertices[i].position);
        point_in_box(&cell->in_texture, &mesh->uvs[i * 2], vertices[i].uv);
    }
}
