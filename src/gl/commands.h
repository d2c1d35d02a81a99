// The steps of drawing a list: checking it, uploading its data and drawing its commands.
#pragma once

#include "gl/api.h"

/// Refuses a list whose commands refer to anything outside its arrays.
fsk_result fsk_gl_check_list(const fsk_draw_list *list, fsk_error *error);

/// Uploads what is new of the list's textures, and fills their part of the renderer's `resources`.
fsk_result fsk_gl_update_textures(fsk_renderer *renderer, const fsk_draw_list *list,
                                  fsk_error *error);
/// Uploads what is new in the list, fills the renderer's `resources`, and deletes unused objects.
fsk_result fsk_gl_update_cache(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error);
void fsk_gl_empty_cache(fsk_renderer *renderer);

/// Sets the state for drawing into `area` of the host's framebuffer.
void fsk_gl_set_target(fsk_renderer *renderer, const fsk_draw_list *list, fsk_area area,
                       unsigned capabilities);
void fsk_gl_set_blend(const fsk_gl_api *gl, fsk_blend blend);
/// Draws a triangle strip with the current program and textures.
void fsk_gl_draw_quad(fsk_renderer *renderer, const fsk_sprite_vertex corners[4]);

/// With the mask that is in force.
void fsk_gl_use_sprite_program(fsk_renderer *renderer, const fsk_draw_list *list, bool tinted);
/// Draws triangles of the list's vertices, once those are uploaded.
void fsk_gl_draw_triangles(fsk_renderer *renderer, uint32_t first_vertex, uint32_t first_index,
                           uint32_t index_count);

void fsk_gl_upload_sprites(fsk_renderer *renderer, const fsk_draw_list *list);
/// Draws the sprite commands from `first` up to a command of another type, and returns its index.
uint32_t fsk_gl_draw_sprites(fsk_renderer *renderer, const fsk_draw_list *list, uint32_t first);

/// Draws the layer that begins at command `*index`, and moves `*index` past its meshes.
fsk_result fsk_gl_draw_layer(fsk_renderer *renderer, const fsk_draw_list *list, uint32_t *index,
                             fsk_error *error);

/// A run of a layer's commands, drawn into one tile.
typedef struct fsk_gl_layer_job {
    const fsk_draw_list *list;
    const fsk_draw_layer *layer;
    uint32_t first, end;
    float scale[2], shift[2]; ///< Into the tile's clip space: x' = scale · x + shift · w.
} fsk_gl_layer_job;

typedef enum fsk_gl_mesh_pass {
    FSK_GL_WHOLE_MESH = 0, ///< As its surface says.
    FSK_GL_MESH_DEPTH,     ///< Only a solid mesh's depth.
    FSK_GL_MESH_COLOR,     ///< Then its colour, blended.
} fsk_gl_mesh_pass;

/// Makes what the mesh needs, so that drawing it cannot fail.
fsk_result fsk_gl_prepare_mesh(fsk_renderer *renderer, const fsk_draw_mesh *mesh, fsk_error *error);
void fsk_gl_draw_mesh(fsk_renderer *renderer, const fsk_gl_layer_job *job,
                      const fsk_draw_mesh *mesh, fsk_gl_mesh_pass pass);
