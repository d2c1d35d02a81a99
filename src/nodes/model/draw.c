#include "nodes/model/draw.h"

#include "draw/layer.h"
#include "nodes/model/instance_pool.h"
#include "nodes/model/lighting.h"
#include "nodes/model/materials.h"
#include "nodes/model/model_set.h"
#include "nodes/model/occluder.h"
#include "nodes/model/shading.h"

#include <string.h>

typedef struct placement {
    mat4 picture_from_model;
    mat4 light_from_model;
    int light;
} placement;

void fsk_model_capacity(const fsk_node *node, size_t *capacity) {
    const fsk_asset *asset = ((const fsk_model_node *)node)->binding->asset;
    fsk_layer_capacity(asset->part_count + 1, capacity); // One more for the occluder.
    capacity[FSK_LIST_BUFFERS] += 2 * asset->part_count;
    capacity[FSK_LIST_LIGHTS]++;
    capacity[FSK_LIST_SHAPES] += asset->copied_count;
    if (node->is_hidden_by_head) {
        fsk_occluder_capacity(capacity);
    }
}

static void place_on_head(const fsk_draw_context *context, const fsk_anchor *anchor,
                          mat4 head_from_model, placement *place) {
    mat4 turn;
    mat4 picture_from_world;
    fsk_anchor_in_depth(anchor, &context->face->head, &context->projection, turn,
                        picture_from_world);
    glm_mat4_mul(turn, head_from_model, turn);
    glm_scale_make(place->light_from_model, (vec3){1.0f, -1.0f, -1.0f});
    glm_mat4_mul(place->light_from_model, turn, place->light_from_model);
    glm_mat4_mul(picture_from_world, turn, place->picture_from_model);
}

// Scaled to about unit size, since a shader may have only half floats for it.
static void make_normal_matrix(mat4 light_from_mesh, float normals[9]) {
    mat3 matrix;
    glm_mat4_pick3(light_from_mesh, matrix);
    glm_mat3_scale(matrix, 1.0f / cbrtf(fabsf(glm_mat3_det(matrix))));
    glm_mat3_inv(matrix, matrix);
    glm_mat3_transpose(matrix);
    memcpy(normals, matrix, sizeof matrix);
}

// Adds room for vertices of either kind to the list, and sets `buffer` to its index.
static void *add_vertices(fsk_list_builder *list, size_t count, int32_t *buffer) {
    void *vertices = fsk_list_add(list, FSK_LIST_SHAPES, count);
    *buffer = (int32_t)list->arrays[FSK_LIST_BUFFERS].count;
    *(fsk_draw_buffer *)fsk_list_add(list, FSK_LIST_BUFFERS, 1) =
        (fsk_draw_buffer){.bytes = vertices, .size_bytes = count * sizeof(fsk_shape_vertex)};
    return vertices;
}

/// Deforms an instance's parts, in their order, into buffers of the list.
typedef struct deformer {
    const fsk_asset *asset;
    fsk_instance *posed;
    fsk_shape_vertex *scratch;
    const fsk_primitive *in_scratch;
    fsk_part_vertices shared;
    int32_t shape_buffer, detail_buffer;
} deformer;

// Sets the part's bounds, and those of its buffers that deform.
static void deform(deformer *work, fsk_list_builder *list, fsk_part *part) {
    const bool has_details = part->mesh.material.detail_buffer == FSK_NONE;
    if (part->shared_vertex_count > 0) {
        work->shared.shape = add_vertices(list, part->shared_vertex_count, &work->shape_buffer);
        work->shared.details =
            has_details ? add_vertices(list, part->shared_vertex_count, &work->detail_buffer)
                        : NULL;
    }
    const fsk_part_vertices to = {work->shared.shape + part->first_vertex,
                                  has_details ? work->shared.details + part->first_vertex : NULL};
    if (part->vertices) {
        void *details = has_details ? work->scratch + part->primitive->vertex_count : NULL;
        const fsk_part_vertices whole = {work->scratch, details};
        if (work->in_scratch != part->primitive) {
            work->in_scratch = part->primitive;
            fsk_write_primitive(work->asset, work->posed, part->primitive_index, whole);
        }
        fsk_gather_vertices(whole, part->vertices, part->vertex_count, to);
    } else {
        fsk_write_primitive(work->asset, work->posed, part->primitive_index, to);
    }
    fsk_measure_shape(to.shape, part->vertex_count, part->bounds);
    part->mesh.shape_buffer = work->shape_buffer;
    part->mesh.material.detail_buffer =
        has_details ? work->detail_buffer : part->mesh.material.detail_buffer;
}

static void offset_index(int32_t *index, int first) {
    *index += *index == FSK_NONE ? 0 : first;
}

// From indices among the pack's resources to those in the list.
static void offset_indices(const fsk_draw_context *context, fsk_draw_mesh *mesh) {
    offset_index(&mesh->shape_buffer, context->first_buffer);
    offset_index(&mesh->surface_buffer, context->first_buffer);
    offset_index(&mesh->index_buffer, context->first_buffer);
    offset_index(&mesh->material.detail_buffer, context->first_buffer);
    int32_t *textures[FSK_MAP_COUNT + 2];
    for (int i = fsk_shading_textures(&mesh->material, textures); i-- > 0;) {
        *textures[i] += context->first_texture;
    }
}

// `joint` is the matrix of the part's node in the model, or NULL.
static void add_part(fsk_draw_context *context, fsk_part *part, const fsk_matrix *joint,
                     const placement *of_model, fsk_box *box_px) {
    // Not passed by value: 32-bit ARM does not keep cglm's alignment in arguments.
    placement place = *of_model;
    mat4 node = GLM_MAT4_IDENTITY_INIT;
    if (joint) {
        memcpy(node, joint->m, sizeof node);
    }
    if (part->follows_joint) {
        glm_mat4_mul(place.picture_from_model, node, place.picture_from_model);
        glm_mat4_mul(place.light_from_model, node, place.light_from_model);
    }
    mat4 clip_from_mesh;
    glm_mat4_mul(context->projection.clip_from_pixels, place.picture_from_model, clip_from_mesh);
    fsk_draw_mesh mesh = part->mesh;
    make_normal_matrix(place.light_from_model, mesh.light_from_mesh);
    if (!fsk_is_drawable(clip_from_mesh) || !isfinite(mesh.light_from_mesh[0])) {
        return; // Clips hide a part by scaling it to nothing.
    }
    memcpy(mesh.clip_from_mesh, clip_from_mesh, sizeof clip_from_mesh);
    mesh.opacity = mesh.material.surface == FSK_SURFACE_OCCLUDER ? 1 : context->appearance->opacity;
    mesh.material.light = place.light;
    bool partly_solid = part->partly_solid;
    if (part->primitive) {
        fsk_materials_apply(context, part, &mesh.material, &partly_solid);
    }

    // Each mirroring transform reverses the winding. An upright window has none.
    const fsk_projection *projection = &context->projection;
    const bool mirrored_by_node = glm_mat4_det(node) < 0.0f && !part->follows_joint;
    const bool mirrored_by_view =
        projection->view.top_down != (projection->view.mirrored && !projection->mirrors_faces);
    mesh.front_is_clockwise =
        (glm_mat4_det(place.light_from_model) < 0.0f) ^ mirrored_by_node ^ mirrored_by_view;
    fsk_layer_add_mesh(context, &mesh, part->bounds, partly_solid, box_px);
    if (!part->primitive) {
        context->layer.head = mesh;
    }
}

static void add_head(fsk_draw_context *context, const fsk_part *shared, int light) {
    // Its vertices are turned and scaled already.
    mat4 head_from_model;
    fsk_anchor_on_head(&fsk_between_the_eyes, &context->face->head, head_from_model);
    glm_vec3_zero(head_from_model[3]);
    glm_mat4_transpose(head_from_model);
    glm_scale_uni(head_from_model, 1.0f / context->face->head.pixels_per_metre);
    placement place = {.light = light};
    place_on_head(context, &fsk_between_the_eyes, head_from_model, &place);
    fsk_part part = *shared;
    fsk_occluder_fit(&part, context);
    offset_indices(context, &part.mesh);
    add_part(context, &part, NULL, &place, NULL);
}

static fsk_part as_occluder(const fsk_part *visible) {
    fsk_part part = *visible;
    part.partly_solid = false;
    part.mesh.surface_buffer = FSK_NONE;
    part.mesh.material = (fsk_draw_material){.surface = FSK_SURFACE_OCCLUDER,
                                             .base_texture = FSK_NONE,
                                             .emission_texture = FSK_NONE,
                                             .double_sided = visible->mesh.material.double_sided};
    return part;
}

void fsk_model_draw(const fsk_node_state *state, fsk_draw_context *context) {
    const fsk_model_node *model = fsk_model_of(state);
    placement place = {.light = fsk_lighting_add(model->set, context)};
    const fsk_draw_mesh *head = &context->layer.head;
    if (model->node.is_hidden_by_head && head->index_count == 0) {
        add_head(context, &model->set->occluder, place.light);
    }
    if (model->node.is_hidden_by_head && head->index_count > 0 &&
        context->layer.settings.shadow.strength == 0) {
        fsk_shadow_add(model->set, head, context);
    }
    const int face_index = context->face_index;
    const bool mirrored = context->projection.mirrors_faces;
    mat4 head_from_model;
    const fsk_anchor *anchor =
        fsk_instance_pool_place(state, face_index, mirrored, head_from_model);
    place_on_head(context, anchor, head_from_model, &place);

    const fsk_asset *asset = model->binding->asset;
    const fsk_matrix *joints = fsk_instance_pool_joints(state, face_index, mirrored);
    fsk_box box_px = FSK_EMPTY_BOX;
    fsk_model_instance *instance = fsk_instance_pool_get(state, face_index);
    deformer work = {.asset = asset,
                     .posed = instance ? fsk_model_instance_posed(instance, mirrored) : NULL,
                     .scratch = instance ? instance->scratch : NULL};
    for (size_t i = 0; i < asset->part_count; i++) {
        fsk_part part = asset->parts[i];
        offset_indices(context, &part.mesh);
        if (part.mesh.shape_buffer == FSK_NONE) {
            deform(&work, context->list, &part);
        }
        part = model->is_occluder ? as_occluder(&part) : part;
        add_part(context, &part, part.primitive->skinned ? NULL : &joints[part.primitive->joint],
                 &place, &box_px);
    }
    if (box_px.left <= box_px.right) {
        fsk_report_box(context, box_px);
    }
}
