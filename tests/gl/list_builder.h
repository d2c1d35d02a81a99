// Builds draw lists without a player. They are top-down, so y is a row of the fixture's image.
#pragma once

#include <facesticker/draw_list.h>
#include <facesticker/view.h>

enum {
    BUILDER_CAPACITY = 32
};

typedef struct list_builder {
    fsk_draw_list list;
    fsk_draw_texture textures[BUILDER_CAPACITY];
    uint8_t colors[BUILDER_CAPACITY][4];
    fsk_draw_buffer buffers[BUILDER_CAPACITY];
    fsk_draw_command commands[BUILDER_CAPACITY];
    fsk_sprite_vertex vertices[BUILDER_CAPACITY * 4];
    uint16_t indices[BUILDER_CAPACITY * 6];
} list_builder;

/// The picture covers the whole target.
void builder_begin(list_builder *builder, int width_px, int height_px);

/// Each returns an index. The pixels and bytes are not copied, and the id is the index plus one.
int builder_add_texture(list_builder *builder, int width_px, int height_px, const void *pixels);
int builder_add_color(list_builder *builder, uint32_t rgba);
int builder_add_buffer(list_builder *builder, const void *bytes, size_t size_bytes,
                       bool holds_indices);

fsk_draw_command *builder_add_command(list_builder *builder, fsk_command_type type);

/// Adds a command for one quad, and returns its corners: top-left, top-right, then the bottom two.
fsk_sprite_vertex *builder_add_sprite(list_builder *builder, int texture, fsk_blend blend,
                                      fsk_rect where_px);

/// Begins a layer over the whole target, lit from the front with a quarter of ambient light.
fsk_draw_layer *builder_add_layer(list_builder *builder);
void builder_end_layer(list_builder *builder);

/// Adds a white, opaque square that faces the viewer, at a depth from -1 (near) to 1.
fsk_draw_mesh *builder_add_square(list_builder *builder, fsk_rect where_px, float depth);

/// Sprites and, where the build has them, a layer with every kind of surface; 64 px square.
void builder_fill_with_every_kind(list_builder *builder);
