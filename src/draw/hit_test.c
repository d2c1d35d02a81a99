// Finds what a list draws at one point, by reading its triangles and textures on the CPU.
#include "draw/list.h"
#include "draw/texels.h"

#include <cglm/cglm.h>

#include <string.h>

/// A pixel counts if it changes what is below it by this much.
static const float least_coverage = 0.1f;

/// Where the line of sight through a point meets a triangle.
typedef struct crossing {
    vec3 weights; ///< Of the corners.
    float w;
    bool is_clockwise;
} crossing;

// In homogeneous coordinates, so that it is perspective-correct and needs no clipping.
static bool cross_triangle(vec4 clip[3], const float point[2], crossing *found) {
    vec3 across;
    vec3 up;
    for (int corner = 0; corner < 3; corner++) {
        across[corner] = clip[corner][0] - point[0] * clip[corner][3];
        up[corner] = clip[corner][1] - point[1] * clip[corner][3];
    }
    glm_vec3_cross(across, up, found->weights);
    const float sum = glm_vec3_hadd(found->weights);
    glm_vec3_divs(found->weights, sum, found->weights);
    found->w = glm_vec3_dot(found->weights, (vec3){clip[0][3], clip[1][3], clip[2][3]});
    found->is_clockwise = sum < 0;
    return found->weights[0] >= 0 && found->weights[1] >= 0 && found->weights[2] >= 0 &&
           found->w > 0;
}

static const uint8_t *texel_at(const fsk_draw_list *list, int index, const float uv[2],
                               const fsk_wrap wrap[2]) {
    const fsk_draw_texture *texture = FSK_ITEM(fsk_draw_texture, list->textures, index);
    const size_t x = fsk_texel_index(uv[0], wrap[0], texture->width_px);
    const size_t y = fsk_texel_index(uv[1], wrap[1], texture->height_px);
    return texture->pixels + (y * (size_t)texture->width_px + x) * 4;
}

// Black adds nothing, and white multiplies by one.
static float coverage_of(const uint8_t texel[4], const uint8_t *tint, fsk_blend blend) {
    vec3 color = {texel[0], texel[1], texel[2]};
    for (int channel = 0; tint && channel < 3; channel++) {
        color[channel] *= (float)tint[channel] / 255;
    }
    if (blend == FSK_BLEND_ADD || blend == FSK_BLEND_SCREEN) {
        return glm_vec3_max(color) / 255;
    }
    return ((float)texel[3] - (blend == FSK_BLEND_MULTIPLY ? glm_vec3_min(color) : 0)) / 255;
}

static bool hits_sprites(const fsk_draw_list *list, const fsk_draw_sprites *sprites,
                         const float point[2]) {
    const fsk_sprite_vertex *vertices = list->vertices + sprites->first_vertex;
    const uint16_t *first = list->indices + sprites->first_index;
    for (const uint16_t *corners = first; corners < first + sprites->index_count; corners += 3) {
        vec4 clip[3];
        for (int corner = 0; corner < 3; corner++) {
            memcpy(clip[corner], vertices[corners[corner]].position, sizeof clip[corner]);
        }
        crossing at;
        if (!cross_triangle(clip, point, &at)) {
            continue;
        }
        vec3 uv_opacity = {0};
        for (int corner = 0; corner < 3; corner++) {
            const fsk_sprite_vertex *vertex = &vertices[corners[corner]];
            glm_vec3_muladds((vec3){vertex->uv[0], vertex->uv[1], vertex->opacity},
                             at.weights[corner], uv_opacity);
        }
        static const uint8_t white[4] = {255, 255, 255, 255};
        const uint8_t *texel = sprites->texture == FSK_NONE
                                   ? white
                                   : texel_at(list, sprites->texture, uv_opacity, (fsk_wrap[2]){0});
        const size_t vertex = (size_t)sprites->first_vertex + corners[0];
        const uint8_t *tint = list->vertex_tints ? list->vertex_tints + 4 * vertex : NULL;
        if (coverage_of(texel, tint, sprites->blend) * uv_opacity[2] >= least_coverage) {
            return true;
        }
    }
    return false;
}

static const void *buffer_bytes(const fsk_draw_list *list, int index) {
    return FSK_ITEM(fsk_draw_buffer, list->buffers, index)->bytes;
}

static bool mesh_shows(const fsk_draw_list *list, const fsk_draw_mesh *mesh,
                       const uint16_t corners[3], const crossing *at) {
    const fsk_draw_material *material = &mesh->material;
    if (!material->double_sided && at->is_clockwise != mesh->front_is_clockwise) {
        return false;
    }
    vec3 uv_alpha = {0, 0, mesh->surface_buffer < 0 ? 1.0f : 0.0f};
    for (int corner = 0; corner < 3 && mesh->surface_buffer >= 0; corner++) {
        const fsk_surface_vertex *vertex =
            (const fsk_surface_vertex *)buffer_bytes(list, mesh->surface_buffer) + corners[corner];
        glm_vec3_muladds((vec3){vertex->uv[0], vertex->uv[1], (float)vertex->color[3] / 255},
                         at->weights[corner], uv_alpha);
    }
    float alpha = material->base_color[3] * uv_alpha[2];
    if (material->base_texture >= 0) {
        alpha *= (float)texel_at(list, material->base_texture, uv_alpha, material->wrap)[3] / 255;
    }
    if (material->surface != FSK_SURFACE_BLENDED) {
        alpha = material->surface == FSK_SURFACE_MASKED && alpha < material->alpha_cutoff ? 0 : 1;
    }
    return alpha * mesh->opacity >= least_coverage;
}

// The w of the nearest point that the mesh shows there, or infinity.
static float mesh_distance(const fsk_draw_list *list, const fsk_draw_mesh *mesh,
                           const float point[2]) {
    const fsk_shape_vertex *vertices = buffer_bytes(list, mesh->shape_buffer);
    const uint16_t *first = buffer_bytes(list, mesh->index_buffer);
    mat4 clip_from_mesh;
    memcpy(clip_from_mesh, mesh->clip_from_mesh, sizeof clip_from_mesh);
    float nearest = INFINITY;
    for (const uint16_t *corners = first; corners < first + mesh->index_count; corners += 3) {
        vec4 clip[3];
        for (int corner = 0; corner < 3; corner++) {
            const float *position = vertices[corners[corner]].position;
            glm_mat4_mulv(clip_from_mesh, (vec4){position[0], position[1], position[2], 1},
                          clip[corner]);
        }
        crossing at;
        if (cross_triangle(clip, point, &at) && at.w < nearest &&
            mesh_shows(list, mesh, corners, &at)) {
            nearest = at.w;
        }
    }
    return nearest;
}

// Tests the layer whose last mesh is before `*end`, and moves `*end` to its first.
static int hit_in_layer(const fsk_draw_list *list, const fsk_hit_target *targets, size_t *end,
                        const float point[2]) {
    const int layer = targets[*end - 1].layer;
    int placement = FSK_NONE;
    float nearest = INFINITY;
    for (; *end > 0 && targets[*end - 1].layer == layer; --*end) {
        const float distance = mesh_distance(list, &targets[*end - 1].mesh, point);
        placement = distance < nearest ? targets[*end - 1].placement : placement;
        nearest = fminf(nearest, distance);
    }
    return placement;
}

const fsk_placement *fsk_draw_list_hit_test(const fsk_draw_list *list, float x_px, float y_px) {
    // The area is centred, so it is the same counted from the top or from the bottom.
    if (!list ||
        !(x_px >= (float)list->area.x && x_px < (float)(list->area.x + list->area.width) &&
          y_px >= (float)list->area.y && y_px < (float)(list->area.y + list->area.height))) {
        return NULL;
    }
    const float down = 2 * y_px / (float)list->height_px - 1;
    const float point[2] = {2 * x_px / (float)list->width_px - 1, list->top_down ? down : -down};
    const struct fsk_list_storage *array =
        &((const fsk_list_builder *)list)->arrays[FSK_LIST_HIT_TARGETS];
    const fsk_hit_target *targets = array->items;
    int placement = FSK_NONE;
    for (size_t end = array->count; end > 0 && placement == FSK_NONE;) {
        if (FSK_WITH_3D && targets[end - 1].layer != FSK_NONE) {
            placement = hit_in_layer(list, targets, &end, point);
        } else if (hits_sprites(list, &targets[--end].sprites, point)) {
            placement = targets[end].placement;
        }
    }
    return placement == FSK_NONE ? NULL : FSK_ITEM(fsk_placement, list->placements, placement);
}
