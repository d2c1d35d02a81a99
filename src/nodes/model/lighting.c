#include "nodes/model/lighting.h"

#include "face/head_mesh.h"
#include "face/places.h"
#include "face/surface_fit.h"

// The view from the light covers this far round the middle of the face, and this deep.
#define SHADOW_RADIUS_M 0.125f
#define SHADOW_DEPTH_M 0.5f
// Between these depths behind the bridge of the nose, the shadow fades out: the head's real outline
// is not known there.
#define SHADOW_FULL_M 0.035f
#define SHADOW_GONE_M 0.07f

fsk_result fsk_shadow_lay_out(fsk_model_set *set, fsk_resources *resources) {
    fsk_surface_vertex vertices[FSK_HEAD_VERTEX_COUNT] = {0};
    for (int vertex = 0; vertex < FSK_HEAD_VERTEX_COUNT - FSK_NECK_VERTEX_COUNT; vertex++) {
        const int in_skull = vertex - FSK_SURFACE_VERTEX_COUNT;
        const float z = in_skull < 0 ? fsk_mean_surface_vertex(vertex)[2]
                                     : (float)fsk_skull_vertices[in_skull].position[2] *
                                           FSK_METRES_PER_SHAPE_UNIT;
        const float depth = z - fsk_mean_face[FSK_BRIDGE_LANDMARK][2];
        vertices[vertex].color[3] =
            (uint8_t)(UINT8_MAX * glm_smoothstep(SHADOW_GONE_M, SHADOW_FULL_M, depth));
    }
    set->shadow_buffer = fsk_resources_add_buffer(resources, vertices, sizeof vertices, false);
    return set->shadow_buffer == FSK_NONE ? FSK_ERROR_MEMORY : FSK_OK;
}

// From (x, y, w, 1) of clip space to the light's axes, in metres from the bridge of the nose.
static void find_light_from_clip(const fsk_draw_context *context, mat4 light_from_clip,
                                 mat4 light_from_head) {
    mat4 matrix;
    fsk_anchor_in_depth(&fsk_between_the_eyes, &context->face->head, &context->projection,
                        light_from_head, matrix);
    glm_mat4_mul((vec4 *)context->projection.clip_from_pixels, matrix, matrix);
    glm_scale(matrix, (vec3){1, -1, -1});
    for (int column = 0; column < 4; column++) {
        matrix[column][2] = matrix[column][3];
        matrix[column][3] = (float)(column == 3);
        glm_vec3_mul(light_from_head[column], (vec3){1, -1, -1}, light_from_head[column]);
    }
    glm_mat4_inv(matrix, light_from_clip);
}

static void set_probe(const fsk_draw_context *context, fsk_light_probe *probe) {
    // Between the outline and the side of the nose, a point stays on the cheek as the head turns.
    static const uint8_t cheeks[2][2] = {{5, 80}, {27, 81}};
    const fsk_head *head = context->face->unwarped ? context->face->unwarped : &context->face->head;
    const fsk_projection *projection = &context->projection;
    const bool is_mirrored = projection->mirrors_faces;
    *probe = (fsk_light_probe){
        .wanted = true,
        .mirrored = is_mirrored,
        .right = {cosf(head->roll), sinf(is_mirrored ? head->roll : -head->roll)}};
    for (int side = 0; side < 2; side++) {
        glm_vec2_lerp((float *)head->points[cheeks[side][0]],
                      (float *)head->points[cheeks[side][1]], 0.5f,
                      probe->patches[side != is_mirrored]);
    }
    vec3 forehead;
    fsk_place_on_head(FSK_PLACE_FOREHEAD, head, forehead);
    glm_vec2(forehead, probe->patches[2]);
    glm_vec2_fill(probe->patches[3], 0.022f * head->pixels_per_metre);
    for (int i = 0; i < 4; i++) {
        float *patch = probe->patches[i];
        glm_vec2_div(patch, (vec2){projection->width_px, projection->height_px}, patch);
        patch[0] = is_mirrored && i < 3 ? 1 - patch[0] : patch[0];
    }
}

int fsk_lighting_add(const fsk_model_set *set, fsk_draw_context *context) {
    fsk_list_builder *list = context->list;
    fsk_draw_light *light = fsk_list_add(list, FSK_LIST_LIGHTS, 1);
    *light = set->light;
    if (light->environment_texture != FSK_NONE) {
        light->environment_texture += context->first_texture;
        mat4 light_from_clip;
        mat4 light_from_head;
        find_light_from_clip(context, light_from_clip, light_from_head);
        vec3 *eye_from_clip = (vec3 *)context->layer.settings.eye_from_clip;
        glm_mat4_pick3(light_from_clip, eye_from_clip);
        glm_mat3_scale(eye_from_clip, -1 / glm_vec3_norm(eye_from_clip[2]));
    }
    // The nearest face is drawn last, and so is the one that is measured.
    if (set->lighting->matches_camera) {
        set_probe(context, &list->published.light_probe);
    }
    return (int)list->arrays[FSK_LIST_LIGHTS].count - 1;
}

void fsk_shadow_add(const fsk_model_set *set, const fsk_draw_mesh *head,
                    fsk_draw_context *context) {
    // Its view of the face is not cut by the app's masks.
    if (set->lighting->shadow == 0 || context->blend != FSK_BLEND_NORMAL || context->mask.within ||
        context->mask.behind) {
        return;
    }
    mat4 light_from_clip;
    mat4 light_from_head;
    find_light_from_clip(context, light_from_clip, light_from_head);
    vec3 middle;
    glm_mat4_mulv3(light_from_head, (vec3){0, 0.02f, 0.02f}, 0, middle);
    // The light is moved towards the viewer, which keeps the shadow close to what casts it.
    const float *direction = set->lighting->direction;
    mat4 matrix;
    glm_look(middle, (vec3){-direction[0], -direction[1], -glm_max(direction[2], 0.2f) - 0.4f},
             GLM_YUP, matrix);
    glm_mat4_mul(matrix, light_from_clip, matrix);
    // The meshes keep their winding if the view is mirrored as the target is.
    mat4 scale;
    glm_scale_make(scale,
                   (vec3){(glm_mat4_det(light_from_clip) < 0 ? 1.0f : -1.0f) / SHADOW_RADIUS_M,
                          1 / SHADOW_RADIUS_M, -1 / SHADOW_DEPTH_M});
    glm_mat4_mul(scale, matrix, matrix);
    fsk_draw_shadow *shadow = &context->layer.settings.shadow;
    *shadow = (fsk_draw_shadow){.strength = fsk_is_drawable(matrix) ? set->lighting->shadow : 0,
                                .shape_buffer = head->shape_buffer,
                                .surface_buffer = context->first_buffer + set->shadow_buffer,
                                .index_buffer = head->index_buffer,
                                .index_count = head->index_count,
                                .front_is_clockwise = head->front_is_clockwise};
    memcpy(shadow->clip_from_mesh, head->clip_from_mesh, sizeof shadow->clip_from_mesh);
    memcpy(shadow->shadow_from_clip, matrix, sizeof matrix);
}
