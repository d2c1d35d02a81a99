#include "gl/list_builder.h"

#include "support/test.h"

#include <string.h>

static const uint16_t quad_indices[] = {0, 1, 2, 2, 1, 3};

void builder_begin(list_builder *builder, int width_px, int height_px) {
    memset(builder, 0, sizeof *builder);
    builder->list = FSK_INIT(fsk_draw_list, .width_px = width_px, .height_px = height_px,
                             .area = {0, 0, width_px, height_px}, .top_down = true,
                             .clip_from_picture = {{2, 0, -1}, {0, 2, -1}}, .owner = 1,
                             .textures = {builder->textures, 0, sizeof(fsk_draw_texture)},
                             .buffers = {builder->buffers, 0, sizeof(fsk_draw_buffer)},
                             .commands = {builder->commands, 0, sizeof(fsk_draw_command)},
                             .vertices = builder->vertices, .indices = builder->indices);
}

static int append(fsk_items *items) {
    if (items->count == BUILDER_CAPACITY) {
        FAIL("the builder is full");
    }
    return (int)items->count++;
}

int builder_add_texture(list_builder *builder, int width_px, int height_px, const void *pixels) {
    const int index = append(&builder->list.textures);
    builder->textures[index] = (fsk_draw_texture){.id = index + 1,
                                                  .width_px = width_px,
                                                  .height_px = height_px,
                                                  .rows_due = height_px,
                                                  .pixels = pixels};
    return index;
}

int builder_add_color(list_builder *builder, uint32_t rgba) {
    const int index = builder_add_texture(builder, 1, 1, NULL);
    for (int channel = 0; channel < 4; channel++) {
        builder->colors[index][channel] = (uint8_t)(rgba >> (24 - 8 * channel));
    }
    builder->textures[index].pixels = builder->colors[index];
    return index;
}

int builder_add_buffer(list_builder *builder, const void *bytes, size_t size_bytes,
                       bool holds_indices) {
    const int index = append(&builder->list.buffers);
    builder->buffers[index] =
        (fsk_draw_buffer){BUILDER_CAPACITY + index + 1, bytes, size_bytes, holds_indices};
    return index;
}

fsk_draw_command *builder_add_command(list_builder *builder, fsk_command_type type) {
    fsk_draw_command *command = &builder->commands[append(&builder->list.commands)];
    command->type = type;
    return command;
}

static fsk_rect in_clip_space(const list_builder *builder, fsk_rect where_px) {
    const float across = 2.0f / (float)builder->list.width_px;
    const float down = 2.0f / (float)builder->list.height_px;
    return (fsk_rect){where_px.x * across - 1, where_px.y * down - 1, where_px.width * across,
                      where_px.height * down};
}

fsk_sprite_vertex *builder_add_sprite(list_builder *builder, int texture, fsk_blend blend,
                                      fsk_rect where_px) {
    fsk_draw_list *list = &builder->list;
    builder_add_command(builder, FSK_COMMAND_SPRITES)->sprites =
        (fsk_draw_sprites){texture, blend, list->vertex_count, list->index_count, 6};
    const fsk_rect where = in_clip_space(builder, where_px);
    fsk_sprite_vertex *corners = &builder->vertices[list->vertex_count];
    for (int i = 0; i < 4; i++) {
        const float u = (float)(i & 1);
        const float v = (float)(i >> 1);
        corners[i] = (fsk_sprite_vertex){
            {where.x + u * where.width, where.y + v * where.height, 0, 1}, {u, v}, 1};
    }
    memcpy(&builder->indices[list->index_count], quad_indices, sizeof quad_indices);
    list->vertex_count += 4;
    list->index_count += 6;
    return corners;
}

fsk_draw_layer *builder_add_layer(list_builder *builder) {
    fsk_draw_layer *layer = &builder_add_command(builder, FSK_COMMAND_BEGIN_LAYER)->layer;
    *layer = (fsk_draw_layer){.area = builder->list.area,
                              .light_direction = {0, 0, 1},
                              .light_color = {0.75f, 0.75f, 0.75f},
                              .ambient_color = {0.25f, 0.25f, 0.25f}};
    return layer;
}

void builder_end_layer(list_builder *builder) {
    const fsk_draw_command *begin = &builder->commands[builder->list.commands.count - 1];
    while (begin->type != FSK_COMMAND_BEGIN_LAYER) {
        begin--;
    }
    builder_add_command(builder, FSK_COMMAND_END_LAYER)->layer = begin->layer;
}

fsk_draw_mesh *builder_add_square(list_builder *builder, fsk_rect where_px, float depth) {
    static const fsk_shape_vertex shape[] = {{{0, 0, 0}, {0, 0, 3}},
                                             {{1, 0, 0}, {0, 0, 3}},
                                             {{0, 1, 0}, {0, 0, 3}},
                                             {{1, 1, 0}, {0, 0, 3}}};
    const fsk_rect where = in_clip_space(builder, where_px);
    fsk_draw_mesh *mesh = &builder_add_command(builder, FSK_COMMAND_MESH)->mesh;
    *mesh = (fsk_draw_mesh){
        .surface_buffer = -1,
        .index_count = 6,
        .clip_from_mesh =
            {[0] = where.width, [5] = where.height, [12] = where.x, where.y, depth, 1},
        .light_from_mesh = {1, 0, 0, 0, 1, 0, 0, 0, 1},
        .opacity = 1,
        .material = {
            .base_color = {1, 1, 1, 1}, .base_texture = -1, .emission_texture = -1, .unlit = true}};
    mesh->shape_buffer = builder_add_buffer(builder, shape, sizeof shape, false);
    mesh->index_buffer = builder_add_buffer(builder, quad_indices, sizeof quad_indices, true);
    return mesh;
}

void builder_fill_with_every_kind(list_builder *builder) {
    static const uint8_t stripes[3][3][4] = {
        {{200, 0, 0, 200}, {0, 90, 0, 90}, {0, 0, 255, 255}},
        {{9, 9, 9, 9}, {250, 250, 0, 255}, {0, 0, 0, 0}},
        {{0, 70, 70, 128}, {30, 0, 60, 99}, {255, 255, 255, 255}}};
    static const fsk_surface_vertex surface[] = {{{0, 0}, {255, 0, 0, 255}},
                                                 {{2, 0}, {0, 255, 0, 200}},
                                                 {{0, 2}, {0, 0, 255, 255}},
                                                 {{2, 2}, {255, 255, 255, 90}}};
    builder_begin(builder, 64, 64);
    const int texture = builder_add_texture(builder, 3, 3, stripes);
    builder_add_sprite(builder, texture, FSK_BLEND_NORMAL, (fsk_rect){2, 3, 50, 40});

    const int skin = builder_add_texture(builder, 2, 2, stripes);
    builder->textures[skin].for_meshes = true;
    builder_add_layer(builder)->area = (fsk_area){6, 6, 54, 56};
    for (int kind = FSK_SURFACE_OCCLUDER; kind >= FSK_SURFACE_OPAQUE; kind--) {
        const float step = (float)kind;
        fsk_draw_mesh *mesh = builder_add_square(
            builder, (fsk_rect){30 - 7 * step, 8.5f + 9 * step, 25, 25}, -0.2f * step);
        mesh->surface_buffer = builder_add_buffer(builder, surface, sizeof surface, false);
        builder->buffers[mesh->shape_buffer].id = 0;
        mesh->material = (fsk_draw_material){.surface = kind,
                                             .base_color = {1, 1, 1, 1},
                                             .emission = {0, 0.2f, 0},
                                             .base_texture = skin,
                                             .emission_texture = skin,
                                             .wrap = {FSK_WRAP_REPEAT},
                                             .alpha_cutoff = 0.4f};
    }
    builder_end_layer(builder);
    builder_add_sprite(builder, texture, FSK_BLEND_SCREEN, (fsk_rect){30, 35, 30, 25});
}
