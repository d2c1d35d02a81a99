// The kind "background": blurs or replaces what lies outside the mask `person`.
//
// The person is cut out of the picture, the new background is drawn over all of it, and the person
// goes back on top.
#include "config/masks.h"
#include "draw/effects/passes.h"
#include "draw/sprites.h"
#include "nodes/screen.h"

typedef struct background {
    fsk_screen screen;
    float blur, strength;
} background;

// clang-format off
static const fsk_key keys[] = {
    {"blur",     fsk_read_float, FSK_FIELD(background, blur), .max = 1, .changes = true},
    {"strength", fsk_read_float, FSK_FIELD(background, strength), .max = 1, .changes = true},
    {"tint",     fsk_read_color, FSK_FIELD(fsk_node, tint), .changes = true},
    {0},
};
// clang-format on

static const background defaults = {.screen = {.quad.ratio = 1, .pin = FSK_NONE}, .strength = 1};

static void check(fsk_reader *reader, const cJSON *object, fsk_node *node) {
    fsk_screen_check(reader, object, node);
    node->own_mask = fsk_use_mask(reader, "person");
    if (!node->dirname && !fsk_value_member(object, "blur")) {
        ((background *)node)->blur = 0.5f;
    }
}

static fsk_result load(fsk_node *node, const fsk_load_context *context) {
    return context->sequence ? fsk_quad_load(node, context) : FSK_OK;
}

static void capacity(const fsk_node *node, size_t *capacity) {
    (void)node;
    fsk_pass_capacity(12, 0, 0, capacity);
}

static void add_whole(fsk_draw_context *context, fsk_pass_stage stage, fsk_draw_pass pass) {
    fsk_pass_add_box(context, stage, pass, FSK_WHOLE_IMAGE, FSK_WHOLE_IMAGE);
}

typedef enum side {
    BOTH_SIDES,
    INSIDE,
    OUTSIDE,
} side;

// `step` is a fraction of the picture's longer side. Only what is surely on that side counts.
static void add_blur(fsk_draw_context *context, fsk_pass_image from, fsk_pass_image to, float step,
                     side kept) {
    static const float weights[][2] = {
        [BOTH_SIDES] = {0, 1}, [INSIDE] = {4, -3}, [OUTSIDE] = {-4, 1}};
    const fsk_projection *projection = &context->projection;
    const float step_px = step * fmaxf(projection->width_px, projection->height_px);
    add_whole(context, FSK_STAGE_BACKGROUND,
              (fsk_draw_pass){
                  FSK_PASS_BLUR,
                  {from},
                  .output = to,
                  .parameters = {{step_px / projection->width_px, step_px / projection->height_px,
                                  weights[kept][0], weights[kept][1]}}});
}

// Leaves the person in FSK_IMAGE_SECOND, and the reduced picture in FSK_IMAGE_SMALL_A.
static void cut_out_person(fsk_draw_context *context, uint32_t person) {
    const fsk_draw_pass set_alpha = {FSK_PASS_MASK, .output = FSK_IMAGE_PICTURE,
                                     .write = FSK_WRITE_ALPHA};
    fsk_draw_pass mask = set_alpha;
    mask.mask.within = person;
    add_whole(context, FSK_STAGE_PERSON, mask);
    add_blur(context, FSK_IMAGE_PICTURE, FSK_IMAGE_SMALL_A, 0.25f / (float)FSK_SMALL_IMAGE_SIDE_PX,
             BOTH_SIDES);
    add_blur(context, FSK_IMAGE_SMALL_A, FSK_IMAGE_SMALL_B, 0.009f, INSIDE);
    add_blur(context, FSK_IMAGE_SMALL_A, FSK_IMAGE_SMALL_C, 0.009f, OUTSIDE);
    add_whole(context, FSK_STAGE_BACKGROUND,
              (fsk_draw_pass){FSK_PASS_MATTE,
                              {FSK_IMAGE_PICTURE, FSK_IMAGE_SMALL_B, FSK_IMAGE_SMALL_C},
                              .output = FSK_IMAGE_SECOND});
    add_whole(context, FSK_STAGE_FOREGROUND,
              (fsk_draw_pass){FSK_PASS_COPY,
                              {FSK_IMAGE_SECOND},
                              .output = FSK_IMAGE_PICTURE,
                              .write = FSK_WRITE_OVER});
    add_whole(context, FSK_STAGE_FOREGROUND, set_alpha);
}

static fsk_draw_pass drawing_of(const fsk_draw_context *context, fsk_pass_image input,
                                float opacity) {
    const background *settings = context->appearance->settings;
    const float *tint = context->appearance->tint;
    opacity *= settings->strength * context->appearance->opacity;
    return (fsk_draw_pass){
        FSK_PASS_PAINT,
        {input},
        .output = FSK_IMAGE_PICTURE,
        .write = FSK_WRITE_OVER,
        .mask = context->mask,
        .parameters = {{tint[0] * opacity, tint[1] * opacity, tint[2] * opacity, opacity},
                       {input == FSK_IMAGE_TEXTURE ? 0.0f : 1.0f}}};
}

// The person's colours are left out of the blur, where they would make a halo.
static void draw_blurred(fsk_draw_context *context, float blur) {
    add_blur(context, FSK_IMAGE_SMALL_A, FSK_IMAGE_SMALL_B, 0.005f * blur, OUTSIDE);
    add_blur(context, FSK_IMAGE_SMALL_B, FSK_IMAGE_SMALL_C, 0.012f * blur, OUTSIDE);
    add_blur(context, FSK_IMAGE_SMALL_C, FSK_IMAGE_SMALL_B, 0.02f * blur, OUTSIDE);
    // The small image is blurred already, so the least blurs fade it in.
    add_whole(context, FSK_STAGE_BACKGROUND,
              drawing_of(context, FSK_IMAGE_SMALL_B, fminf(blur / 0.05f, 1)));
}

static void draw_frame(fsk_draw_context *context, fsk_screen screen, const fsk_frame *frame) {
    if (screen.quad.width == 0) { // The app's picture, on a node without frames.
        screen.quad.width = (float)frame->width_px;
        screen.quad.height = (float)frame->height_px;
    }
    mat4 matrix;
    fsk_screen_lay_out(&screen, context, matrix);
    const fsk_cell *cell =
        fsk_choose_cell(frame, glm_vec2_norm(matrix[0]), glm_vec2_norm(matrix[1]));
    fsk_draw_pass pass = drawing_of(context, FSK_IMAGE_TEXTURE, 1);
    pass.texture = context->first_texture + context->appearance->texture;
    fsk_pass_begin(context, &pass);
    fsk_sprite_vertex *corners = fsk_pass_add_quad(context);
    for (int i = 0; i < 4; i++) {
        vec4 at = {i & 1 ? cell->in_image.right : cell->in_image.left,
                   i & 2 ? cell->in_image.bottom : cell->in_image.top, 0, 1};
        glm_mat4_mulv(matrix, at, at);
        fsk_image_point(context, at, at);
        corners[i] = fsk_pass_vertex(at,
                                     (vec2){i & 1 ? cell->in_texture.right : cell->in_texture.left,
                                            i & 2 ? cell->in_texture.bottom : cell->in_texture.top},
                                     1);
    }
    fsk_pass_end(context, FSK_STAGE_BACKGROUND, &pass);
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    const background *settings = context->appearance->settings;
    const fsk_frame *frame = context->appearance->frame;
    const bool has_frame = frame && frame->level_count > 0;
    const float blur = settings->blur;
    if (settings->strength * context->appearance->opacity <= 0 || (blur <= 0 && !has_frame)) {
        return;
    }
    if (!context->effects.has_matte) {
        context->effects.has_matte = true;
        cut_out_person(context, context->mask_bits[__builtin_ctz(state->node->own_mask)]);
    }
    if (blur > 0) {
        draw_blurred(context, blur);
    }
    if (has_frame) {
        draw_frame(context, settings->screen, frame);
    }
}

const fsk_node_kind fsk_background_kind = {
    .name = "background",
    .traits = FSK_HAS_FRAMES | FSK_OPTIONAL_FRAMES | FSK_OWN_BLENDING,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {keys, fsk_screen_keys, fsk_quad_keys},
    .pass_shaders = 1U << FSK_PASS_COPY | 1U << FSK_PASS_PAINT | 1U << FSK_PASS_BLUR |
                    1U << FSK_PASS_MASK | 1U << FSK_PASS_MATTE,
    .check = check,
    .load = load,
    .capacity = capacity,
    .draw = draw,
};
