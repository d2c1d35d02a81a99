#include "nodes/screen.h"

#include "draw/sprites.h"

const char *const fsk_fit_names[] = {"fill", "fit", "stretch", NULL};
const char *const fsk_pin_names[] = {"topLeft", "top",        "topRight", "left",        "center",
                                     "right",   "bottomLeft", "bottom",   "bottomRight", NULL};

const fsk_key fsk_screen_keys[] = {
    {"fit", fsk_read_choice, FSK_FIELD(fsk_screen, fit), .choices = fsk_fit_names},
    {"pin", fsk_read_choice, FSK_FIELD(fsk_screen, pin), .choices = fsk_pin_names},
    {0},
};

static const fsk_key own_keys[] = {FSK_TRIMMED_KEY, {0}};

static const fsk_screen defaults = {.quad.ratio = 1, .pin = FSK_NONE};

void fsk_screen_check(fsk_reader *reader, const cJSON *object, fsk_node *node) {
    if (fsk_value_member(object, "pin")) {
        fsk_reader_warn_if_given(reader, object, "fit", "on a layer with a pin");
    } else {
        fsk_reader_warn_if_given(reader, object, "ratio", "on a layer without a pin");
        ((fsk_quad *)node)->ratio = 1;
    }
}

void fsk_screen_lay_out(const fsk_screen *screen, const fsk_draw_context *context,
                        mat4 picture_from_image) {
    const fsk_quad *quad = &screen->quad;
    const fsk_box view = context->projection.visible;
    const vec2 space = {view.right - view.left, view.bottom - view.top};
    vec2 size = {quad->width, quad->height};
    if (screen->pin == FSK_NONE) {
        fsk_fit_size(screen->fit, space, size);
        glm_vec2_scale(size, quad->ratio, size);
    } else {
        glm_vec2_scale(size, quad->ratio * space[0] / quad->width, size);
    }
    const div_t pin = div(screen->pin == FSK_NONE ? FSK_PIN_CENTER : screen->pin, 3);
    glm_translate_make(picture_from_image,
                       (vec3){view.left + (size[0] + (float)pin.rem * (space[0] - size[0])) / 2,
                              view.top + (size[1] + (float)pin.quot * (space[1] - size[1])) / 2,
                              0});
    fsk_quad_lay_out(quad, size, picture_from_image);
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    (void)state;
    mat4 matrix;
    fsk_screen_lay_out(context->appearance->settings, context, matrix);
    fsk_draw_quad(context, matrix, fsk_quad_frame_box(context->appearance->settings));
}

const fsk_node_kind fsk_screen_kind = {
    .name = "screen",
    .traits = FSK_HAS_FRAMES,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {fsk_screen_keys, fsk_quad_keys, own_keys},
    .check = fsk_screen_check,
    .load = fsk_quad_load,
    .capacity = fsk_quad_capacity,
    .draw = draw,
};
