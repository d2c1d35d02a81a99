// Draws a layer's meshes into our own colour and depth buffers, and blends that onto the target.
//
// Core ES 2.0 has no multisampling off screen, so a layer is drawn at twice the size and scaled
// down. A layer that is too large for our buffers is drawn in tiles, which limits their memory.
#include "core/error.h"
#include "gl/commands.h"
#include "gl/mesh.h"
#include "gl/shadow.h"

#if FSK_WITH_3D

#include <cglm/cglm.h>

#include <string.h>

enum {
    SAMPLES_A_SIDE = 2,
    LARGEST_SIDE_PX = 2048,
    SMALLEST_SIDE_PX = 256,
};

static int32_t smaller(int64_t a, int32_t b) {
    return a < b ? (int32_t)a : b;
}

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static fsk_area intersect(fsk_area a, fsk_area b) {
    const int32_t x = larger(a.x, b.x);
    const int32_t y = larger(a.y, b.y);
    const int32_t right = smaller((int64_t)a.x + larger(a.width, 0), b.x + b.width);
    const int32_t top = smaller((int64_t)a.y + larger(a.height, 0), b.y + b.height);
    return (fsk_area){x, y, larger(right, x) - x, larger(top, y) - y};
}

// Sides double, so that a face that comes closer does not resize the buffers each frame.
static int32_t grown_side(const fsk_renderer *renderer, int32_t present_px, int32_t covered_px) {
    const int32_t largest_px = smaller(renderer->device.largest_target_px, LARGEST_SIDE_PX);
    const int32_t wanted_px = smaller((int64_t)covered_px * SAMPLES_A_SIDE, largest_px);
    int32_t side_px = larger(present_px, SMALLEST_SIDE_PX);
    while (side_px < wanted_px) {
        side_px *= 2;
    }
    return smaller(side_px, largest_px);
}

static fsk_result attach_depth(fsk_renderer *renderer, const fsk_gl_texture *color,
                               fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    GLuint *depth = &renderer->objects.layer_depth;
    gl->BindRenderbuffer(GL_RENDERBUFFER, fsk_gl_make(renderer, gl->GenRenderbuffers, depth));
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, color->width_px,
                            color->height_px);
    // While it is bound here, another context of the share group could not free it.
    gl->BindRenderbuffer(GL_RENDERBUFFER, 0);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, *depth);
    FSK_TRY(fsk_gl_check_errors(gl, "make the depth buffer for 3D stickers", error));
    const GLenum status = gl->CheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        return FSK_FAIL(error, FSK_ERROR_GL,
                        "OpenGL refused the framebuffer for 3D stickers: status 0x%04X", status);
    }
    return FSK_OK;
}

static fsk_gl_target *layer_target(fsk_renderer *renderer) {
    return &renderer->objects.targets[FSK_GL_LAYER_TARGET];
}

static fsk_result reserve_buffers(fsk_renderer *renderer, fsk_area area, fsk_error *error) {
    fsk_gl_target *target = layer_target(renderer);
    const fsk_gl_texture present = target->framebuffer ? target->texture : (fsk_gl_texture){0};
    const int32_t width_px = grown_side(renderer, present.width_px, area.width);
    const int32_t height_px = grown_side(renderer, present.height_px, area.height);
    target->last_draw = renderer->draws;
    if (width_px == present.width_px && height_px == present.height_px) {
        return FSK_OK;
    }
    FSK_TRY(fsk_gl_reserve_target(renderer, target, width_px, height_px, error));
    const fsk_result result = attach_depth(renderer, &target->texture, error);
    if (result != FSK_OK) {
        fsk_gl_delete(renderer, renderer->device.api.DeleteFramebuffers, &target->framebuffer);
    }
    return result;
}

// NULL for a command of another type.
static const fsk_draw_mesh *mesh_at(const fsk_gl_layer_job *job, uint32_t index) {
    const fsk_draw_command *command = FSK_ITEM(fsk_draw_command, job->list->commands, index);
    return command->type == FSK_COMMAND_MESH ? &command->mesh : NULL;
}

static bool is_fading_solid(const fsk_draw_mesh *mesh) {
    return mesh && mesh->opacity < 1.0f &&
           (mesh->material.surface == FSK_SURFACE_OPAQUE ||
            mesh->material.surface == FSK_SURFACE_MASKED);
}

// The end of the meshes that fade together with the one at `first`.
static uint32_t end_of_group(const fsk_gl_layer_job *job, uint32_t first) {
    const fsk_draw_mesh *mesh = mesh_at(job, first);
    uint32_t end = first + 1;
    while (end < job->end && is_fading_solid(mesh) && is_fading_solid(mesh_at(job, end)) &&
           mesh_at(job, end)->opacity == mesh->opacity) {
        end++;
    }
    return end;
}

static void draw_group(fsk_renderer *renderer, fsk_gl_layer_job *job, uint32_t first, uint32_t end,
                       fsk_gl_mesh_pass pass) {
    for (uint32_t index = first; index < end; index++) {
        const fsk_draw_command command = fsk_gl_read_command(job->list, index);
        fsk_gl_draw_mesh(renderer, job, &command.mesh, pass);
    }
}

// A solid mesh replaces what is behind it, so a fading one would cut a hole in earlier meshes.
// To avoid that, draw a fading group's depth first, and then blend only its nearest surface.
static void draw_in_order(fsk_renderer *renderer, fsk_gl_layer_job *job) {
    bool has_color = false;
    for (uint32_t first = job->first, end = 0; first < job->end; first = end) {
        const fsk_draw_mesh *mesh = mesh_at(job, first);
        end = end_of_group(job, first);
        if (has_color && is_fading_solid(mesh)) {
            draw_group(renderer, job, first, end, FSK_GL_MESH_DEPTH);
            draw_group(renderer, job, first, end, FSK_GL_MESH_COLOR);
        } else if (mesh) {
            draw_group(renderer, job, first, end, FSK_GL_WHOLE_MESH);
            has_color |= mesh->opacity > 0.0f && mesh->material.surface != FSK_SURFACE_OCCLUDER;
        }
    }
}

// Solid meshes are left out: where they are, the layer hides the target anyway.
static void draw_hues(fsk_renderer *renderer, fsk_gl_layer_job *job) {
    for (uint32_t index = job->first; index < job->end; index++) {
        const fsk_draw_mesh *mesh = mesh_at(job, index);
        if (mesh && mesh->material.surface == FSK_SURFACE_OCCLUDER) {
            fsk_gl_draw_mesh(renderer, job, mesh, FSK_GL_WHOLE_MESH);
        } else if (mesh && fsk_gl_is_tinted_glass(mesh)) {
            fsk_gl_draw_mesh(renderer, job, mesh, FSK_GL_MESH_HUE);
        }
    }
}

static void draw_meshes(fsk_renderer *renderer, fsk_gl_layer_job *job, int32_t width_px,
                        int32_t height_px, bool only_hues) {
    const fsk_gl_api *gl = &renderer->device.api;
    gl->BindFramebuffer(GL_FRAMEBUFFER, layer_target(renderer)->framebuffer);
    fsk_gl_set_viewport(&renderer->state, (GLint[]){0, 0, width_px, height_px});
    // Clear a margin too, because a device without highp may sample it.
    gl->Scissor(0, 0, width_px + SAMPLES_A_SIDE, height_px + SAMPLES_A_SIDE);
    fsk_gl_enable_only(&renderer->state, FSK_GL_SCISSOR);
    gl->DepthMask(GL_TRUE);
    const float level = only_hues;
    gl->ClearColor(level, level, level, level);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    renderer->state.sprite_buffer = 0;
    memset(&job->known, 0, sizeof job->known);
    (only_hues ? draw_hues : draw_in_order)(renderer, job);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

// A pixel's centre falls between its four samples, so one bilinear read averages them.
static void composite(fsk_renderer *renderer, const fsk_gl_layer_job *job, fsk_area tile,
                      bool only_hues) {
    const fsk_gl_api *gl = &renderer->device.api;
    const fsk_gl_texture *color = &layer_target(renderer)->texture;
    fsk_sprite_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const int32_t x = i & 1 ? tile.width : 0;
        const int32_t y = i & 2 ? tile.height : 0;
        corners[i] = (fsk_sprite_vertex){
            .position = {2.0f * (float)(tile.x + x) / (float)job->list->width_px - 1.0f,
                         2.0f * (float)(tile.y + y) / (float)job->list->height_px - 1.0f, 0.0f,
                         1.0f},
            .uv = {(float)(x * SAMPLES_A_SIDE) / (float)color->width_px,
                   (float)(y * SAMPLES_A_SIDE) / (float)color->height_px},
            .opacity = 1.0f};
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->state.saved.draw_framebuffer);
    fsk_gl_set_target(renderer, job->list, job->list->area, FSK_GL_BLEND);
    // Hues multiply as FSK_BLEND_MULTIPLY does, but leave a transparent target transparent.
    if (only_hues) {
        gl->BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    } else {
        fsk_gl_set_blend(gl, job->layer.blend);
    }
    fsk_gl_use_sprite_program(renderer, job->list, false);
    fsk_gl_bind_texture(&renderer->state, 0, color->name);
    fsk_gl_draw_quad(renderer, corners);
}

static void draw_tile(fsk_renderer *renderer, fsk_gl_layer_job *job, fsk_area tile) {
    const fsk_draw_list *list = job->list;
    vec4 *matrix = job->target_from_clip;
    glm_mat4_identity(matrix);
    matrix[0][0] = (float)list->width_px / (float)tile.width;
    matrix[1][1] = (float)list->height_px / (float)tile.height;
    matrix[3][0] = (float)(list->width_px - 2 * tile.x - tile.width) / (float)tile.width;
    matrix[3][1] = (float)(list->height_px - 2 * tile.y - tile.height) / (float)tile.height;
    for (int hues = job->has_tinted_glass && job->layer.blend == FSK_BLEND_NORMAL; hues >= 0;
         hues--) {
        draw_meshes(renderer, job, tile.width * SAMPLES_A_SIDE, tile.height * SAMPLES_A_SIDE, hues);
        composite(renderer, job, tile, hues);
    }
}

static fsk_result draw_shadow(fsk_renderer *renderer, fsk_gl_layer_job *job, fsk_error *error) {
    const fsk_gl_texture *view = &layer_target(renderer)->texture;
    const int32_t side_px = smaller(view->width_px, SMALLEST_SIDE_PX);
    memcpy(job->target_from_clip, job->layer.shadow.shadow_from_clip, sizeof(mat4));
    job->is_for_shadow = true;
    draw_meshes(renderer, job, side_px, side_px, false);
    job->is_for_shadow = false;
    return fsk_gl_cast_shadow(renderer, job, view, side_px, error);
}

// Finds the layer's end too.
static fsk_result prepare_meshes(fsk_renderer *renderer, fsk_gl_layer_job *job, fsk_error *error) {
    for (job->end = job->first; job->end < job->list->commands.count; job->end++) {
        const fsk_draw_command command = fsk_gl_read_command(job->list, job->end);
        if (command.type == FSK_COMMAND_END_LAYER) {
            break;
        }
        if (command.type == FSK_COMMAND_MESH) {
            FSK_TRY(fsk_gl_prepare_mesh(renderer, &command.mesh, error));
            job->has_tinted_glass |= fsk_gl_is_tinted_glass(&command.mesh);
        }
    }
    return FSK_OK;
}

fsk_result fsk_gl_draw_layer(fsk_renderer *renderer, const fsk_draw_list *list, uint32_t *index,
                             fsk_error *error) {
    fsk_gl_layer_job job = {
        .list = list, .layer = fsk_gl_read_command(list, *index).layer, .first = *index + 1};
    FSK_TRY(prepare_meshes(renderer, &job, error));
    *index = job.end;
    const fsk_area area =
        intersect(job.layer.area, (fsk_area){0, 0, list->width_px, list->height_px});
    if (!area.width || !area.height) {
        return FSK_OK;
    }

    fsk_gl_save(&renderer->state, FSK_GL_DRAWING | FSK_GL_SCISSOR_BOX | FSK_GL_CLEAR_COLOR |
                                      FSK_GL_DEPTH | FSK_GL_FRAMEBUFFERS);
    FSK_TRY(reserve_buffers(renderer, area, error));
    FSK_TRY(job.layer.shadow.strength > 0 ? draw_shadow(renderer, &job, error) : FSK_OK);
    fsk_area tile = {.width = layer_target(renderer)->texture.width_px / SAMPLES_A_SIDE,
                     .height = layer_target(renderer)->texture.height_px / SAMPLES_A_SIDE};
    for (tile.y = area.y; tile.y < area.y + area.height; tile.y += tile.height) {
        for (tile.x = area.x; tile.x < area.x + area.width; tile.x += tile.width) {
            draw_tile(renderer, &job, intersect(tile, area));
        }
    }
    return FSK_OK;
}

#endif
