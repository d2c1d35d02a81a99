#include "nodes/quad.h"

#include "draw/sprites.h"

// clang-format off
#define FIELD(field) FSK_FIELD(fsk_quad, field)
const fsk_key fsk_quad_keys[] = {
    {"ratio",    fsk_read_float, FIELD(ratio), FSK_RATIO_RANGE, .changes = true},
    {"offsetX",  fsk_read_float, FIELD(offset[0]), FSK_OFFSET_RANGE, .changes = true},
    {"offsetY",  fsk_read_float, FIELD(offset[1]), FSK_OFFSET_RANGE, .changes = true},
    {"rotation", fsk_read_float, FIELD(rotation_degrees), FSK_ROTATION_RANGE, .changes = true},
    {"flipX",    fsk_read_level, FIELD(flip[0]), .changes = true},
    {"flipY",    fsk_read_level, FIELD(flip[1]), .changes = true},
    {"width",    fsk_read_float, FIELD(width), FSK_SIZE_RANGE},
    {"height",   fsk_read_float, FIELD(height), FSK_SIZE_RANGE},
    {0},
};
// clang-format on

bool fsk_read_trimmed(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_quad *quad = field;
    const float *box = quad->trimmed;
    return (fsk_read_list(reader, key, value, (fsk_list_format){4, sizeof(float), fsk_read_float},
                          quad->trimmed) == 4 &&
            box[2] > 0 && box[3] > 0 && box[0] + box[2] <= quad->width &&
            box[1] + box[3] <= quad->height) ||
           fsk_reader_refuse(reader, value,
                             "it must be the left, top, width and height of a box within the "
                             "node's width and height");
}

fsk_box fsk_quad_frame_box(const fsk_quad *quad) {
    const float *box = quad->trimmed;
    if (box[2] == 0 || quad->node.picture != FSK_NONE) {
        return (fsk_box){0, 0, 1, 1};
    }
    return (fsk_box){box[0] / quad->width, box[1] / quad->height, (box[0] + box[2]) / quad->width,
                     (box[1] + box[3]) / quad->height};
}

// Takes the size from the first frame if the config has none, and warns if the two differ.
fsk_result fsk_quad_load(fsk_node *node, const fsk_load_context *context) {
    fsk_quad *quad = (fsk_quad *)node;
    const fsk_frame_file *first = context->sequence->frames;
    const float width = (float)first->extent.width_px;
    const float height = (float)first->extent.height_px;
    quad->width = quad->width > 0 ? quad->width : width;
    quad->height = quad->height > 0 ? quad->height : height;
    node->frame_aspect = quad->width / quad->height;
    if (width > 0 && quad->trimmed[2] == 0 && (quad->width != width || quad->height != height)) {
        fsk_problems_warn(&context->loader->problems,
                          "%s: width and height say %gx%g, but %s is %gx%g; it is stretched to the "
                          "declared shape",
                          node->label, quad->width, quad->height, first->file->path, width, height);
    }
    return FSK_OK;
}

void fsk_quad_capacity(const fsk_node *node, size_t *capacity) {
    (void)node;
    fsk_sprite_capacity(4, 6, capacity);
}

void fsk_quad_lay_out(const fsk_quad *quad, const vec2 size, mat4 matrix) {
    if (quad->rotation_degrees != 0.0f) {
        glm_rotate_z(matrix, glm_rad(quad->rotation_degrees), matrix);
    }
    // Packs give offsets in half-sizes, so an offset of 1 puts the origin on the edge.
    const vec2 sign = {1.0f - 2.0f * quad->flip[0], 1.0f - 2.0f * quad->flip[1]};
    glm_translate(matrix, (vec3){size[0] / 2.0f * (quad->offset[0] - sign[0]),
                                 size[1] / 2.0f * (quad->offset[1] - sign[1]), 0.0f});
    glm_scale(matrix, (vec3){size[0] * sign[0], size[1] * sign[1], 1.0f});
}
