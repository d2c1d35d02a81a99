// Part of list_app, and frozen with it.
#include "list_backend.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_RESOURCES = 64,
    SAMPLES_A_SIDE = 2, ///< In a layer.
    LAYER_WIDTH = TARGET_WIDTH_PX * SAMPLES_A_SIDE,
    LAYER_HEIGHT = TARGET_HEIGHT_PX * SAMPLES_A_SIDE,
    // Where the values that are interpolated across a triangle start.
    UV = 0,
    COLOR = 2,
    NORMAL = 6,
    VALUE_COUNT = 9,
};

/// Our copy of a texture or buffer, as it would be in GPU memory.
typedef struct resource {
    uint64_t id, generation;
    int32_t width_px, height_px, rows;
    uint8_t *bytes;
} resource;

typedef struct vertex {
    float clip[4], values[VALUE_COUNT];
} vertex;

typedef struct fragment {
    int x, y;
    float depth, values[VALUE_COUNT];
    bool is_clockwise;
} fragment;

typedef struct draw_call {
    const fsk_draw_command *command;
    const fsk_draw_layer *layer; ///< NULL for sprites.
    fsk_area area;
    float (*target)[TARGET_WIDTH_PX][4];
    void (*shade)(const struct draw_call *call, const fragment *at);
} draw_call;

// In the order of the last list's textures and buffers.
static resource textures[MAX_RESOURCES], buffers[MAX_RESOURCES];
static float layer_color[LAYER_HEIGHT][LAYER_WIDTH][4], layer_depth[LAYER_HEIGHT][LAYER_WIDTH];

// Uploads

// Moves the resource with this id out of `kept`, or gives an empty one.
static resource take(resource kept[MAX_RESOURCES], uint64_t id) {
    for (int i = 0; id && i < MAX_RESOURCES; i++) {
        if (kept[i].id == id) {
            const resource found = kept[i];
            kept[i] = (resource){0};
            return found;
        }
    }
    return (resource){.id = id};
}

static void replace(resource kept[MAX_RESOURCES], const resource named[MAX_RESOURCES]) {
    for (int i = 0; i < MAX_RESOURCES; i++) {
        free(kept[i].bytes);
        kept[i] = named[i];
    }
}

static void upload_texture(resource *copy, const fsk_draw_texture *texture) {
    const size_t row_bytes = (size_t)texture->width_px * 4;
    if (!copy->bytes || copy->generation != texture->generation) {
        free(copy->bytes);
        *copy = (resource){texture->id, texture->generation, texture->width_px, texture->height_px,
                           .bytes = calloc(texture->height_px, row_bytes)};
        require(copy->bytes, "out of memory");
    }
    require(copy->width_px == texture->width_px && copy->height_px == texture->height_px,
            "a texture changed its size within a generation");
    require(texture->rows_due <= texture->height_px, "more rows are due than a texture has");
    for (; copy->rows < texture->rows_due; copy->rows++) {
        memcpy(copy->bytes + copy->rows * row_bytes, texture->pixels + copy->rows * row_bytes,
               row_bytes);
    }
}

void backend_upload(const fsk_draw_list *list) {
    require(list->textures.count <= MAX_RESOURCES && list->buffers.count <= MAX_RESOURCES,
            "the list names too many textures or buffers");
    resource named[MAX_RESOURCES] = {{0}};
    for (uint32_t i = 0; i < list->textures.count; i++) {
        const fsk_draw_texture *texture = FSK_ITEM(fsk_draw_texture, list->textures, i);
        named[i] = take(textures, texture->id);
        if (texture->id && texture->rows_due > 0) {
            upload_texture(&named[i], texture);
        }
    }
    replace(textures, named);

    memset(named, 0, sizeof named);
    for (uint32_t i = 0; i < list->buffers.count; i++) {
        const fsk_draw_buffer *buffer = FSK_ITEM(fsk_draw_buffer, list->buffers, i);
        named[i] = take(buffers, buffer->id);
        if (!named[i].bytes && buffer->size_bytes) {
            named[i].bytes = malloc(buffer->size_bytes);
            require(named[i].bytes, "out of memory");
            memcpy(named[i].bytes, buffer->bytes, buffer->size_bytes);
        }
    }
    replace(buffers, named);
}

// What a GPU does: sampling, blending and filling triangles

static int wrapped(int index, int size, fsk_wrap wrap) {
    if (wrap == FSK_WRAP_CLAMP) {
        return (int)fmin(fmax(index, 0), size - 1);
    }
    const int period = wrap == FSK_WRAP_MIRROR ? 2 * size : size;
    const int within = (index % period + period) % period;
    return within < size ? within : period - 1 - within;
}

static void sample(int32_t index, const float uv[2], const fsk_wrap wrap[2], bool nearest,
                   float color[4]) {
    const resource *texture = &textures[index];
    require(texture->bytes, "a command uses a texture that has no rows due");
    float x = uv[0] * (float)texture->width_px - 0.5f;
    float y = uv[1] * (float)texture->height_px - 0.5f;
    x = nearest ? roundf(x) : x;
    y = nearest ? roundf(y) : y;
    memset(color, 0, 4 * sizeof *color);
    for (int corner = 0; corner < 4; corner++) {
        const int column = (int)floorf(x) + corner % 2;
        const int row = (int)floorf(y) + corner / 2;
        const float weight = (1 - fabsf(x - (float)column)) * (1 - fabsf(y - (float)row));
        const size_t texel = (size_t)wrapped(row, texture->height_px, wrap[1]) * texture->width_px +
                             wrapped(column, texture->width_px, wrap[0]);
        for (int c = 0; c < 4; c++) {
            color[c] += weight * (float)texture->bytes[texel * 4 + c] / 255;
        }
    }
}

static void blend(fsk_blend mode, const float s[4], float d[4]) {
    for (int c = 0; c < 3; c++) {
        const float results[] = {[FSK_BLEND_NORMAL] = s[c] + d[c] * (1 - s[3]),
                                 [FSK_BLEND_ADD] = s[c] + d[c],
                                 [FSK_BLEND_MULTIPLY] = s[c] * d[c] + d[c] * (1 - s[3]),
                                 [FSK_BLEND_SCREEN] = s[c] + d[c] * (1 - s[c])};
        d[c] = fminf(results[mode], 1);
    }
    d[3] = s[3] + d[3] * (1 - s[3]);
}

// Positive where (x, y) is left of the edge. Exact, as the corners are multiples of 1/256.
static double edge_side(const double from[2], const double to[2], double x, double y) {
    return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
}

// False outside the triangle. A sample on an edge belongs to only one of the triangles beside it.
static bool interpolate(const vertex corners[3], double points[3][2], double area, fragment *at) {
    double total = 0;
    double values[VALUE_COUNT] = {0};
    for (int i = 0; i < 3; i++) {
        const double *from = points[(i + 1) % 3];
        const double *to = points[(i + 2) % 3];
        const double share = edge_side(from, to, at->x + 0.5, at->y + 0.5) / area;
        const double slope = (to[1] != from[1] ? to[1] - from[1] : to[0] - from[0]) / area;
        if (share < 0 || (share == 0 && slope < 0)) {
            return false;
        }
        const double weight = share / corners[i].clip[3];
        total += weight;
        at->depth += (float)(weight * corners[i].clip[2]);
        for (int v = 0; v < VALUE_COUNT; v++) {
            values[v] += weight * corners[i].values[v];
        }
    }
    for (int v = 0; v < VALUE_COUNT; v++) {
        at->values[v] = (float)(values[v] / total);
    }
    return fabsf(at->depth) <= 1;
}

static void fill_triangle(const draw_call *call, const vertex corners[3]) {
    const int scale = call->layer ? SAMPLES_A_SIDE : 1;
    const double size[2] = {TARGET_WIDTH_PX * scale, TARGET_HEIGHT_PX * scale};
    const int start[2] = {call->area.x * scale, call->area.y * scale};
    const int length[2] = {call->area.width * scale, call->area.height * scale};
    double points[3][2];
    int first[2];
    int end[2];
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < 3; i++) {
            require(corners[i].clip[3] > 0, "a vertex is behind the camera");
            const double unit = (corners[i].clip[axis] / corners[i].clip[3] + 1) / 2;
            points[i][axis] = round(unit * size[axis] * 256) / 256;
        }
        const double low = fmin(points[0][axis], fmin(points[1][axis], points[2][axis]));
        const double high = fmax(points[0][axis], fmax(points[1][axis], points[2][axis]));
        first[axis] = (int)fmax(low, start[axis]);
        end[axis] = (int)fmin(ceil(high), start[axis] + length[axis]);
    }
    const double area = edge_side(points[0], points[1], points[2][0], points[2][1]);
    for (int y = first[1]; area != 0 && y < end[1]; y++) {
        for (int x = first[0]; x < end[0]; x++) {
            fragment at = {.x = x, .y = y, .is_clockwise = area < 0};
            if (interpolate(corners, points, area, &at)) {
                call->shade(call, &at);
            }
        }
    }
}

// Sprites

static void shade_sprite(const draw_call *call, const fragment *at) {
    float color[4];
    sample(call->command->sprites.texture, &at->values[UV],
           (const fsk_wrap[]){FSK_WRAP_CLAMP, FSK_WRAP_CLAMP}, false, color);
    for (int c = 0; c < 4; c++) {
        color[c] *= at->values[COLOR];
    }
    blend(call->command->sprites.blend, color, call->target[at->y][at->x]);
}

static void draw_sprites(const draw_call *call, const fsk_draw_list *list) {
    const fsk_draw_sprites *sprites = &call->command->sprites;
    vertex corners[3];
    for (uint32_t i = 0; i < sprites->index_count; i++) {
        const fsk_sprite_vertex *given =
            &list->vertices[sprites->first_vertex + list->indices[sprites->first_index + i]];
        corners[i % 3] = (vertex){.values = {given->uv[0], given->uv[1], given->opacity}};
        memcpy(corners[i % 3].clip, given->position, sizeof given->position);
        if (i % 3 == 2) {
            fill_triangle(call, corners);
        }
    }
}

// Meshes

static float linear_from_srgb(float value) {
    return value < 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static float srgb_from_linear(float value) {
    return value < 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Linear RGB and alpha; white for a material without this texture.
static void read_material_texture(const fsk_draw_material *material, int32_t index,
                                  const fragment *at, float texel[4]) {
    texel[0] = texel[1] = texel[2] = texel[3] = 1;
    if (index >= 0) {
        sample(index, &at->values[UV], material->wrap, material->nearest, texel);
    }
    for (int c = 0; c < 3; c++) {
        texel[c] = linear_from_srgb(texel[c]);
    }
}

static void shade_mesh(const draw_call *call, const fragment *at) {
    const fsk_draw_mesh *mesh = &call->command->mesh;
    const fsk_draw_material *material = &mesh->material;
    const bool is_front = at->is_clockwise == mesh->front_is_clockwise;
    if ((!is_front && !material->double_sided) || at->depth > layer_depth[at->y][at->x]) {
        return;
    }
    if (material->surface == FSK_SURFACE_OCCLUDER) {
        layer_depth[at->y][at->x] = at->depth;
        return;
    }
    float base[4];
    float emission[4];
    read_material_texture(material, material->base_texture, at, base);
    read_material_texture(material, material->emission_texture, at, emission);
    for (int c = 0; c < 4; c++) {
        base[c] *= material->base_color[c] * at->values[COLOR + c];
    }
    if (material->surface == FSK_SURFACE_MASKED && base[3] < material->alpha_cutoff) {
        return;
    }

    const fsk_draw_layer *layer = call->layer;
    const float *normal = &at->values[NORMAL];
    const float cosine = dot(normal, layer->light_direction) / sqrtf(dot(normal, normal));
    const float facing = fmaxf(0, ((is_front ? cosine : -cosine) + 0.5f) / 1.5f);
    const bool is_blended = material->surface == FSK_SURFACE_BLENDED;
    float color[4] = {[3] = (is_blended ? base[3] : 1) * mesh->opacity};
    for (int c = 0; c < 3; c++) {
        const float lit = base[c] * (layer->ambient_color[c] + layer->light_color[c] * facing) +
                          material->emission[c] * emission[c];
        color[c] = srgb_from_linear(fminf(material->unlit ? base[c] : lit, 1)) * color[3];
    }
    if (is_blended) {
        blend(FSK_BLEND_NORMAL, color, layer_color[at->y][at->x]);
    } else {
        memcpy(layer_color[at->y][at->x], color, sizeof color);
        layer_depth[at->y][at->x] = at->depth;
    }
}

static vertex mesh_vertex(const fsk_draw_mesh *mesh, uint16_t index) {
    fsk_shape_vertex shape;
    fsk_surface_vertex surface = {.color = {255, 255, 255, 255}};
    memcpy(&shape, buffers[mesh->shape_buffer].bytes + index * sizeof shape, sizeof shape);
    if (mesh->surface_buffer >= 0) {
        memcpy(&surface, buffers[mesh->surface_buffer].bytes + index * sizeof surface,
               sizeof surface);
    }
    vertex made = {.values = {surface.uv[0], surface.uv[1]}};
    for (int row = 0; row < 4; row++) {
        const float *m = mesh->clip_from_mesh + row;
        const float channel = (float)surface.color[row] / 255;
        made.clip[row] = dot((const float[]){m[0], m[4], m[8]}, shape.position) + m[12];
        made.values[COLOR + row] = row < 3 ? linear_from_srgb(channel) : channel;
    }
    float normal[3];
    for (int row = 0; row < 3; row++) {
        const float *m = mesh->light_from_mesh + row;
        normal[row] = dot((const float[]){m[0], m[3], m[6]}, shape.normal);
    }
    for (int row = 0; row < 3; row++) {
        made.values[NORMAL + row] = normal[row] / sqrtf(dot(normal, normal));
    }
    return made;
}

static void draw_mesh(const draw_call *call) {
    const fsk_draw_mesh *mesh = &call->command->mesh;
    require(call->layer, "a mesh is outside any layer");
    for (size_t i = 0; i + 3 <= mesh->index_count; i += 3) {
        uint16_t indices[3];
        memcpy(indices, buffers[mesh->index_buffer].bytes + i * sizeof *indices, sizeof indices);
        fill_triangle(call,
                      (const vertex[]){mesh_vertex(mesh, indices[0]), mesh_vertex(mesh, indices[1]),
                                       mesh_vertex(mesh, indices[2])});
    }
}

// Layers

static void clear_layer(void) {
    memset(layer_color, 0, sizeof layer_color);
    for (int i = 0; i < LAYER_WIDTH * LAYER_HEIGHT; i++) {
        layer_depth[i / LAYER_WIDTH][i % LAYER_WIDTH] = 1;
    }
}

static void blend_layer(const fsk_draw_layer *layer, target_pixels target) {
    const int count = SAMPLES_A_SIDE * SAMPLES_A_SIDE;
    for (int y = layer->area.y; y < layer->area.y + layer->area.height; y++) {
        for (int x = layer->area.x; x < layer->area.x + layer->area.width; x++) {
            float mean[4] = {0};
            for (int i = 0; i < count; i++) {
                const float *color = layer_color[y * SAMPLES_A_SIDE + i / SAMPLES_A_SIDE]
                                                [x * SAMPLES_A_SIDE + i % SAMPLES_A_SIDE];
                for (int c = 0; c < 4; c++) {
                    mean[c] += color[c] / (float)count;
                }
            }
            blend(layer->blend, mean, target[y][x]);
        }
    }
}

static bool lies_within(fsk_area inner, fsk_area outer) {
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

void backend_draw(const fsk_draw_list *list, target_pixels target) {
    require(list->width_px == TARGET_WIDTH_PX && list->height_px == TARGET_HEIGHT_PX &&
                lies_within(list->area, (fsk_area){0, 0, TARGET_WIDTH_PX, TARGET_HEIGHT_PX}),
            "the list does not have the view's size");
    const fsk_draw_layer *layer = NULL;
    for (uint32_t i = 0; i < list->commands.count; i++) {
        const fsk_draw_command *command = FSK_ITEM(fsk_draw_command, list->commands, i);
        if (command->type == FSK_COMMAND_SPRITES) {
            require(!layer, "a layer holds sprites");
            draw_sprites(&(draw_call){command, NULL, list->area, target, shade_sprite}, list);
        } else if (command->type == FSK_COMMAND_BEGIN_LAYER) {
            layer = &command->layer;
            clear_layer();
        } else if (command->type == FSK_COMMAND_MESH) {
            draw_mesh(&(draw_call){command, layer, list->area, target, shade_mesh});
        } else if (command->type == FSK_COMMAND_END_LAYER) {
            require(lies_within(command->layer.area, list->area), "a layer leaves the list's area");
            blend_layer(&command->layer, target);
            layer = NULL;
        }
    }
}
