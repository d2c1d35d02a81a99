#include "draw/layer.h"

#include "draw/mesh_order.h"

#include <string.h>

// In clip space, w is the distance from the eye divided by the picture's distance.
static const float nearest_w = 0.05f;

void fsk_layer_capacity(size_t mesh_count, size_t *capacity) {
    // A partly solid mesh is drawn twice.
    capacity[FSK_LIST_COMMANDS] += 2 * mesh_count + 2;
    capacity[FSK_LIST_SORTED_MESHES] += 2 * mesh_count;
    capacity[FSK_LIST_SORT_KEYS] += 2 * mesh_count;
    capacity[FSK_LIST_HIT_TARGETS] += mesh_count;
    capacity[FSK_LIST_FADING_GROUPS]++;
}

void fsk_layer_begin(fsk_draw_context *context) {
    context->layer = (fsk_layer){.begin = fsk_list_add(context->list, FSK_LIST_COMMANDS, 1),
                                 .number = (int)context->list->arrays[FSK_LIST_HIT_TARGETS].count,
                                 .box_px = FSK_EMPTY_BOX,
                                 .near_w = INFINITY};
}

// The depth of the front of the largest sphere in the middle of the bounds. For a flat mesh that
// is its middle, and a shell sorts in front of what it encloses.
static float sorting_depth(mat4 clip_from_mesh, float bounds[2][3]) {
    vec3 w_per_unit = {clip_from_mesh[0][3], clip_from_mesh[1][3], clip_from_mesh[2][3]};
    vec3 middle;
    vec3 size;
    glm_vec3_center(bounds[0], bounds[1], middle);
    glm_vec3_sub(bounds[1], bounds[0], size);
    return clip_from_mesh[3][3] + glm_vec3_dot(w_per_unit, middle) -
           glm_vec3_norm(w_per_unit) * glm_vec3_min(size) / 2.0f;
}

void fsk_layer_add_mesh(fsk_draw_context *context, const fsk_draw_mesh *mesh, float bounds[2][3],
                        bool partly_solid, fsk_box *box_px) {
    // Vertices this far out would overflow the depth range of the whole layer.
    if (!(glm_vec3_norm_one(bounds[0]) + glm_vec3_norm_one(bounds[1]) < 1e12f)) {
        return;
    }
    fsk_layer *layer = &context->layer;
    mat4 clip_from_mesh;
    memcpy(clip_from_mesh, mesh->clip_from_mesh, sizeof clip_from_mesh);
    for (int corner = 0; corner < 8; corner++) {
        vec4 clip = {bounds[corner & 1][0], bounds[corner >> 1 & 1][1], bounds[corner >> 2][2], 1};
        glm_mat4_mulv(clip_from_mesh, clip, clip);
        layer->near_w = fminf(layer->near_w, clip[3]);
        layer->far_w = fmaxf(layer->far_w, clip[3]);
        if (mesh->material.surface != FSK_SURFACE_OCCLUDER) {
            vec2 position_px;
            fsk_projection_to_output(&context->projection, clip, position_px);
            fsk_box_include(box_px, position_px);
            fsk_box_include(&layer->box_px, position_px);
        }
    }
    // The node reports its placement after its meshes.
    const int placement = (int)context->list->arrays[FSK_LIST_PLACEMENTS].count;
    *(fsk_hit_target *)fsk_list_add(context->list, FSK_LIST_HIT_TARGETS, 1) = (fsk_hit_target){
        .placement = mesh->material.surface == FSK_SURFACE_OCCLUDER ? FSK_NONE : placement,
        .layer = layer->number,
        .mesh = *mesh};
    fsk_mesh_order_add(context->list, mesh, sorting_depth(clip_from_mesh, bounds), partly_solid);
    // An occluder hides only what is drawn after it, so it goes first.
    if (mesh->material.surface == FSK_SURFACE_OCCLUDER) {
        const struct fsk_list_storage *commands = &context->list->arrays[FSK_LIST_COMMANDS];
        fsk_draw_command *first = layer->begin + 1;
        fsk_draw_command *last = (fsk_draw_command *)commands->items + commands->count - 1;
        const fsk_draw_command occluder = *last;
        memmove(first + 1, first, (size_t)(last - first) * sizeof *first);
        *first = occluder;
    }
}

// Uses all 16 bits of the depth buffer for the range that the layer's meshes cover.
static void fit_depth(const fsk_layer *layer, fsk_draw_command *commands, size_t count) {
    const float margin = 0.01f * (layer->far_w - layer->near_w) + 1e-4f;
    const float near = fmaxf(layer->near_w - margin, nearest_w);
    const float far = fmaxf(layer->far_w, near) + margin;
    for (size_t index = 0; index < count; index++) {
        float *matrix = commands[index].mesh.clip_from_mesh;
        for (int column = 0; column < 4; column++) {
            matrix[column * 4 + 2] = matrix[column * 4 + 3] * (far + near) / (far - near);
        }
        matrix[14] -= 2.0f * far * near / (far - near);
    }
}

void fsk_layer_end(fsk_draw_context *context, const fsk_lighting *lighting) {
    const fsk_layer *layer = &context->layer;
    fsk_mesh_order_finish(context->list);
    fsk_draw_command *end = fsk_list_add(context->list, FSK_LIST_COMMANDS, 1);
    fit_depth(layer, layer->begin + 1, (size_t)(end - layer->begin - 1));

    // The extra pixel is for the antialiased edge.
    const fsk_box box = {layer->box_px.left - 1.0f, layer->box_px.top - 1.0f,
                         layer->box_px.right + 1.0f, layer->box_px.bottom + 1.0f};
    fsk_draw_layer settings = layer->settings;
    settings.area = layer->near_w < nearest_w ? context->projection.area
                                              : fsk_projection_area_of(&context->projection, box);
    settings.blend = context->blend;
    memcpy(settings.light_direction, lighting->direction, sizeof settings.light_direction);
    memcpy(settings.light_color, lighting->color, sizeof settings.light_color);
    memcpy(settings.ambient_color, lighting->ambient, sizeof settings.ambient_color);
    *layer->begin = (fsk_draw_command){.type = FSK_COMMAND_BEGIN_LAYER, .layer = settings};
    *end = (fsk_draw_command){.type = FSK_COMMAND_END_LAYER, .layer = settings};
    if (settings.area.width <= 0 || settings.area.height <= 0) {
        context->list->arrays[FSK_LIST_COMMANDS].count -= (size_t)(end - layer->begin + 1);
    }
}
