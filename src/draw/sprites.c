#include "draw/sprites.h"

#include "face/behind_head.h"
#include "face/surface_fit.h"

#include <string.h>

void fsk_sprite_capacity(size_t vertex_count, size_t index_count, size_t *capacity) {
    capacity[FSK_LIST_VERTICES] += vertex_count;
    capacity[FSK_LIST_INDICES] += index_count;
    capacity[FSK_LIST_COMMANDS]++;
    capacity[FSK_LIST_HIT_TARGETS]++;
}

// Picks the mip level for a frame whose whole image is drawn this large. Bilinear sampling starts
// to skip texels, and so to flicker, at about 1.5 texels per pixel.
const fsk_cell *fsk_choose_cell(const fsk_frame *frame, float width_px, float height_px) {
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

fsk_sprite_vertex *fsk_add_sprite(const fsk_draw_context *context, int texture, size_t vertex_count,
                                  const uint16_t *indices, size_t index_count) {
    fsk_sprite_vertex *vertices = fsk_list_add_sprite(context->list, texture, context->blend,
                                                      vertex_count, indices, index_count);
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

static fsk_sprite_vertex *add_sprite(const fsk_draw_context *context, size_t vertex_count,
                                     const uint16_t *indices, size_t index_count) {
    return fsk_add_sprite(context, context->first_texture + context->appearance->texture,
                          vertex_count, indices, index_count);
}

static const float corners[4][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};

bool fsk_report_quad(fsk_draw_context *context, mat4 picture_from_image, mat4 mvp, vec2 size_px) {
    glm_mat4_mul(context->projection.clip_from_pixels, picture_from_image, mvp);
    if (!fsk_is_drawable(mvp)) {
        return false;
    }
    vec2 corners_px[4];
    for (int corner = 0; corner < 4; corner++) {
        project_to_output(context, mvp, corners[corner], corners_px[corner]);
    }
    fsk_report_corners(context, corners_px);
    size_px[0] = glm_vec2_distance(corners_px[0], corners_px[1]);
    size_px[1] = glm_vec2_distance(corners_px[0], corners_px[2]);
    return true;
}

// Returns what to draw on the quad, or NULL for nothing. Both matrices are then from the file's
// box.
static const fsk_cell *place_quad(fsk_draw_context *context, mat4 picture_from_image,
                                  fsk_box frame_box, mat4 mvp) {
    const fsk_frame *frame = context->appearance->frame;
    vec2 size_px;
    if (!fsk_report_quad(context, picture_from_image, mvp, size_px) || frame->level_count == 0) {
        return NULL;
    }
    vec3 share = {frame_box.right - frame_box.left, frame_box.bottom - frame_box.top, 1};
    if (share[0] * share[1] < 1) {
        glm_translate(picture_from_image, (vec3){frame_box.left, frame_box.top, 0});
        glm_scale(picture_from_image, share);
        glm_mat4_mul(context->projection.clip_from_pixels, picture_from_image, mvp);
    }
    return fsk_choose_cell(frame, size_px[0] * share[0], size_px[1] * share[1]);
}

// `in_cell` runs from 0 to 1 across the trimmed frame.
static void set_vertex(const fsk_cell *cell, mat4 mvp, const float in_cell[2], float opacity,
                       fsk_sprite_vertex *vertex) {
    vec2 in_image;
    point_in_box(&cell->in_image, in_cell, in_image);
    project(mvp, in_image, vertex->position);
    point_in_box(&cell->in_texture, in_cell, vertex->uv);
    vertex->opacity = opacity;
}

static void add_whole_quad(const fsk_draw_context *context, const fsk_cell *cell, mat4 mvp) {
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    fsk_sprite_vertex *vertices = add_sprite(context, 4, indices, 6);
    for (int corner = 0; corner < 4; corner++) {
        set_vertex(cell, mvp, corners[corner], context->appearance->opacity, &vertices[corner]);
    }
}

void fsk_draw_quad(fsk_draw_context *context, mat4 picture_from_image, fsk_box frame_box) {
    mat4 mvp;
    const fsk_cell *cell = place_quad(context, picture_from_image, frame_box, mvp);
    if (cell) {
        add_whole_quad(context, cell, mvp);
    }
}

// Returns false for a cell that is seen edge on.
static bool describe_cell(const fsk_draw_context *context, const fsk_cell *cell,
                          mat4 picture_from_image, fsk_flat_picture *flat) {
    const float *bridge = context->face->head.points[FSK_BRIDGE_LANDMARK];
    vec3 seen[4]; // x and y times w, and w.
    for (int corner = 0; corner < 4; corner++) {
        vec2 in_image;
        vec4 placed;
        point_in_box(&cell->in_image, corners[corner], in_image);
        project(picture_from_image, in_image, placed);
        glm_vec3_copy((vec3){placed[0], placed[1], placed[3]}, seen[corner]);
        const float w = fmaxf(placed[3], 0.01f);
        flat->reach_px =
            fmaxf(flat->reach_px, hypotf(placed[0] / w - bridge[0], placed[1] / w - bridge[1]));
    }
    mat3 matrix;
    glm_vec3_sub(seen[1], seen[0], matrix[0]);
    glm_vec3_sub(seen[2], seen[0], matrix[1]);
    glm_vec3_copy(seen[0], matrix[2]);
    const bool has_area = fabsf(glm_mat3_det(matrix)) > 1e-3f;
    glm_mat3_inv(matrix, matrix);
    glm_mat3_transpose_to(matrix, flat->from_pixels);
    return has_area;
}

void fsk_draw_quad_behind_head(fsk_draw_context *context, mat4 picture_from_image,
                               fsk_box frame_box, float depth_px) {
    mat4 mvp;
    const fsk_cell *cell = place_quad(context, picture_from_image, frame_box, mvp);
    fsk_flat_picture flat = {.depth_px = depth_px, .distance_px = context->projection.distance_px};
    if (!cell || !describe_cell(context, cell, picture_from_image, &flat)) {
        return;
    }
    fsk_flat_mesh mesh;
    if (!fsk_cut_behind_head(fsk_surface_source_of(context), &flat, &mesh)) {
        add_whole_quad(context, cell, mvp);
    } else if (mesh.index_count > 0) {
        fsk_sprite_vertex *vertices =
            add_sprite(context, mesh.vertex_count, mesh.indices, mesh.index_count);
        for (int i = 0; i < mesh.vertex_count; i++) {
            const fsk_flat_vertex *flat_vertex = &mesh.vertices[i];
            set_vertex(cell, mvp, (vec2){flat_vertex->u, flat_vertex->v},
                       flat_vertex->opacity * context->appearance->opacity, &vertices[i]);
        }
    }
}

// Returns false if extreme landmarks have overflowed the mesh.
static bool measure_mesh(fsk_draw_context *context, const fsk_flat_mesh *mesh, fsk_box *box_px) {
    vec2 ends[2] = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    float sum = 0.0f;
    for (int i = 0; i < mesh->vertex_count; i++) {
        vec2 position = {mesh->vertices[i].x, mesh->vertices[i].y};
        glm_vec2_minv(ends[0], position, ends[0]);
        glm_vec2_maxv(ends[1], position, ends[1]);
        sum += position[0] + position[1];
    }
    *box_px = FSK_EMPTY_BOX;
    for (int end = 0; end < 2; end++) {
        vec2 position_px;
        project_to_output(context, context->projection.clip_from_pixels, ends[end], position_px);
        fsk_box_include(box_px, position_px);
        sum += position_px[0] + position_px[1];
    }
    return isfinite(sum);
}

void fsk_draw_flat_mesh(fsk_draw_context *context, const fsk_flat_mesh *mesh) {
    fsk_box box_px;
    if (!measure_mesh(context, mesh, &box_px)) {
        return;
    }
    fsk_report_box(context, box_px);
    const fsk_frame *frame = context->appearance->frame;
    if (frame->level_count == 0 || mesh->index_count == 0) {
        return;
    }
    // The face fills the image from top to bottom, and a turn of the head keeps that length.
    const float size_px = glm_max(box_px.right - box_px.left, box_px.bottom - box_px.top);
    const fsk_box in_texture = fsk_choose_cell(frame, size_px, size_px)->in_texture;
    const float opacity = context->appearance->opacity;
    mat4 clip_from_pixels;
    glm_mat4_copy(context->projection.clip_from_pixels, clip_from_pixels);
    fsk_sprite_vertex *vertices =
        add_sprite(context, mesh->vertex_count, mesh->indices, mesh->index_count);
    for (int i = 0; i < mesh->vertex_count; i++) {
        const fsk_flat_vertex *flat = &mesh->vertices[i];
        for (int axis = 0; axis < 4; axis++) {
            vertices[i].position[axis] = clip_from_pixels[0][axis] * flat->x +
                                         clip_from_pixels[1][axis] * flat->y +
                                         clip_from_pixels[3][axis];
        }
        point_in_box(&in_texture, (vec2){flat->u, flat->v}, vertices[i].uv);
        vertices[i].opacity = flat->opacity * opacity;
    }
}
