// The kind "lut": a colour table. Its texture has a square of red and green for each step of blue.
#include "draw/effects/passes.h"
#include "image/image.h"
#include "nodes/effects/cube.h"
#include "nodes/effects/effect.h"

enum {
    MAX_FILE_BYTES = 32 << 20,
    LOOKUP_SIDE = 64,
    LOOKUP_SIDE_PX = 512,
};

typedef struct lut {
    fsk_effect effect;
    const char *file;
    int side; ///< Entries along each axis.
} lut;

static const fsk_key keys[] = {
    {"dirname", fsk_read_path, FSK_FIELD(fsk_node, dirname)},
    {"file", fsk_read_path, FSK_FIELD(lut, file), .required = true},
    {0},
};

static const lut defaults = {.effect.strength = 1};

static void check(fsk_reader *reader, const cJSON *object, fsk_node *node) {
    (void)reader, (void)object;
    node->is_loadable = ((lut *)node)->file != NULL;
}

static int column_count(const lut *table) {
    return (int)ceilf(sqrtf((float)table->side));
}

static int row_count(const lut *table) {
    return (table->side + column_count(table) - 1) / column_count(table);
}

// A texture has no values outside 0 to 1. Such a table gets more entries, so that cutting them off
// before the interpolation makes no visible difference.
static int choose_side(const fsk_cube *cube) {
    const fsk_cube_table *grid = &cube->grid;
    bool is_plain = cube->curve.size == 0;
    for (int axis = 0; axis < 3; axis++) {
        is_plain &= grid->min[axis] == 0 && grid->max[axis] == 1;
    }
    bool is_in_range = true;
    for (int i = 0; i < 3 * grid->size * grid->size * grid->size; i++) {
        is_in_range &= fabsf(grid->entries[i / 3][i % 3] - 0.5f) < 0.502f;
    }
    if (!is_plain) {
        return FSK_MAX_CUBE_SIDE;
    }
    return is_in_range ? grid->size
                       : (FSK_MAX_CUBE_SIDE - 1) / (grid->size - 1) * (grid->size - 1) + 1;
}

static fsk_result paint_cube(lut *table, const fsk_cube *cube, const fsk_load_context *context) {
    const int side = table->side = choose_side(cube);
    const int columns = column_count(table);
    fsk_draw_texture texture;
    uint8_t *pixels = fsk_effect_start_texture(&table->effect, context, columns * side,
                                               row_count(table) * side, &texture);
    if (!pixels) {
        return FSK_OK;
    }
    FSK_TRY(fsk_loader_spend(context->loader, 64 * (uint64_t)side * side * side));
    for (int i = 0; i < side * side * side; i++) {
        const int place[3] = {i % side, i / side % side, i / side / side};
        vec3 color = {(float)place[0], (float)place[1], (float)place[2]};
        glm_vec3_divs(color, (float)(side - 1), color);
        fsk_cube_apply(cube, color);
        const size_t y = (size_t)(place[2] / columns) * side + place[1];
        uint8_t *texel =
            pixels + 4 * (y * texture.width_px + (size_t)(place[2] % columns) * side + place[0]);
        for (int channel = 0; channel < 3; channel++) {
            texel[channel] = (uint8_t)(255 * glm_clamp_zo(color[channel]) + 0.5f);
        }
        texel[3] = UINT8_MAX;
    }
    return fsk_effect_finish_texture(&table->effect, context, texture);
}

// These two leave `error` as it is for a failure that they have reported.
static fsk_result load_cube(lut *table, const fsk_loaded_file *file,
                            const fsk_load_context *context, fsk_error *error) {
    const fsk_allocator *allocator = &context->loader->options.allocator;
    fsk_cube cube;
    fsk_result result = fsk_cube_read(file->bytes, file->size_bytes, allocator, &cube, error);
    result = result == FSK_OK ? paint_cube(table, &cube, context) : result;
    fsk_free(allocator, cube.curve.entries);
    return result;
}

static fsk_result load_lookup(lut *table, const fsk_loaded_file *file,
                              const fsk_load_context *context, fsk_error *error) {
    fsk_image_header header;
    FSK_TRY(fsk_image_measure(file->bytes, file->size_bytes, file->size_bytes, &header, error));
    if (header.width_px != LOOKUP_SIDE_PX || header.height_px != LOOKUP_SIDE_PX) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT,
                        "is %dx%d, but a lookup picture is 512x512, in 8 by 8 squares",
                        header.width_px, header.height_px);
    }
    table->side = LOOKUP_SIDE;
    fsk_draw_texture texture;
    const fsk_image image = {LOOKUP_SIDE_PX, LOOKUP_SIDE_PX,
                             fsk_effect_start_texture(&table->effect, context, LOOKUP_SIDE_PX,
                                                      LOOKUP_SIDE_PX, &texture)};
    if (!image.pixels) {
        return FSK_OK;
    }
    FSK_TRY(fsk_image_decode_scaled(file->bytes, file->size_bytes, FSK_ALPHA_STRAIGHT,
                                    &context->loader->options.allocator, &image, error));
    return fsk_effect_finish_texture(&table->effect, context, texture);
}

static fsk_result load(fsk_node *node, const fsk_load_context *context) {
    fsk_loader *loader = context->loader;
    lut *table = (lut *)node;
    fsk_loaded_file file;
    FSK_TRY(fsk_loader_read_file(loader, node->label,
                                 fsk_loader_path(loader, node->dirname, table->file),
                                 MAX_FILE_BYTES, &file));
    const bool is_cube = fsk_path_ends_with(file.path, ".cube");
    fsk_error error = {0};
    const fsk_result result = (is_cube ? load_cube : load_lookup)(table, &file, context, &error);
    fsk_free(&loader->options.allocator, file.bytes);
    if (error.code != FSK_OK) {
        fsk_error_prefix(&error, "%s: %s: ", node->label, file.path);
        fsk_problems_add(&loader->problems, &error);
    }
    return result;
}

static void capacity(const fsk_node *node, size_t *capacity) {
    (void)node;
    fsk_pass_capacity(1, 0, 0, capacity);
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    const lut *table = (const lut *)state->node;
    const float side = (float)table->side;
    const float columns = (float)column_count(table);
    const bool is_second = context->list->published.picture_image == FSK_IMAGE_SECOND;
    const fsk_draw_pass pass = {
        FSK_PASS_LOOKUP,
        {is_second ? FSK_IMAGE_SECOND : FSK_IMAGE_PICTURE, FSK_IMAGE_TEXTURE},
        context->first_texture + table->effect.texture,
        is_second ? FSK_IMAGE_PICTURE : FSK_IMAGE_SECOND,
        .mask = context->mask,
        .parameters = {
            {side - 1, 1 / columns, 1.0f / (float)row_count(table), fsk_effect_amount(context)},
            {columns, (side - 1) / side, 0.5f / side}}};
    if (fsk_effect_amount(context) > 0) {
        fsk_pass_add_box(context, FSK_STAGE_COLOR, pass, FSK_WHOLE_IMAGE, FSK_WHOLE_IMAGE);
    }
}

const fsk_node_kind fsk_lut_kind = {
    .name = "lut",
    .traits = FSK_OWN_BLENDING,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {keys, fsk_effect_keys},
    .pass_shaders = 1U << FSK_PASS_LOOKUP,
    .check = check,
    .load = load,
    .capacity = capacity,
    .draw = draw,
};
