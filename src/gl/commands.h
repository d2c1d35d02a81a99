// The steps of drawing a list: checking it, uploading its data and drawing its commands.
#pragma once

#include "gl/objects.h"

/// A copy, with zeros for what a list of an earlier release lacks.
fsk_draw_command fsk_gl_read_command(const fsk_draw_list *list, uint32_t index);

/// Refuses a list whose commands refer to anything outside its arrays.
fsk_result fsk_gl_check_list(const fsk_draw_list *list, fsk_error *error);

/// Uploads what is new of the list's textures, and fills their part of the renderer's `resources`.
fsk_result fsk_gl_update_textures(fsk_renderer *renderer, const fsk_draw_list *list,
                                  fsk_error *error);
/// Uploads what is new in the list, fills the renderer's `resources`, and deletes unused objects.
fsk_result fsk_gl_update_cache(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error);
void fsk_gl_empty_cache(fsk_renderer *renderer);

/// Builds one of the programs that the list's packs may need, if any is missing.
fsk_result fsk_gl_build_ahead(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error);

/// Sets the state for drawing into `area` of the host's framebuffer.
void fsk_gl_set_target(fsk_renderer *renderer, const fsk_draw_list *list, fsk_area area,
                       unsigned capabilities);
void fsk_gl_set_blend(const fsk_gl_api *gl, fsk_blend blend);
/// Multiplies the target's colour, and leaves its alpha.
void fsk_gl_set_tinting(const fsk_gl_api *gl);
/// Covers the whole of a target, which is bound, with the first `uv_range` of the textures.
void fsk_gl_fill_target(fsk_renderer *renderer, const fsk_gl_texture *target,
                        const float uv_range[2]);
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
