// Draw lists made by hand. They are top-down, so y counts rows of what a stage sees.
#ifndef TESTS_GL_SKETCH_H
#define TESTS_GL_SKETCH_H

#include <facesticker/draw_list.h>
#include <facesticker/view.h>

enum {
    SKETCH_ROOM = 32
};

typedef struct gl_sketch {
    fsk_draw_list list;
    fsk_draw_texture textures[SKETCH_ROOM];
    uint8_t colors[SKETCH_ROOM][4];
    fsk_draw_buffer buffers[SKETCH_ROOM];
    fsk_draw_command commands[SKETCH_ROOM];
    fsk_sprite_vertex vertices[SKETCH_ROOM * 4];
    uint16_t indices[SKETCH_ROOM * 6];
} gl_sketch;

/// The picture covers the whole target.
void sketch_begin(gl_sketch *sketch, int width_px, int height_px);

/// Each returns an index. The pixels and bytes are not copied, and the id is the index plus one.
int sketch_texture(gl_sketch *sketch, int width_px, int height_px, const void *pixels);
int sketch_color(gl_sketch *sketch, uint32_t rgba);
int sketch_buffer(gl_sketch *sketch, const void *bytes, size_t size_bytes, bool holds_indices);

fsk_draw_command *sketch_command(gl_sketch *sketch, fsk_command_type type);

/// Adds a command for one quad, and returns its corners: top-left, top-right, then the bottom two.
fsk_sprite_vertex *sketch_sprite(gl_sketch *sketch, int texture, fsk_blend blend,
                                 fsk_rect where_px);

/// Begins a layer over the whole target, lit from the front with a quarter of ambient light.
fsk_draw_layer *sketch_layer(gl_sketch *sketch);
void sketch_end_layer(gl_sketch *sketch);

/// Adds a white, opaque square that faces the viewer, at a depth from -1 (near) to 1.
fsk_draw_mesh *sketch_square(gl_sketch *sketch, fsk_rect where_px, float depth);

/// Sprites and, where the build has them, a layer with every kind of surface; 64 px square.
void sketch_everything(gl_sketch *sketch);

#endif
