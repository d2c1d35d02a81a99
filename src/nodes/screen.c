#include "nodes/screen.h"

#include "draw/sprites.h"

static const char *const fits[] = {"fill", "fit", "stretch", NULL};
static const char *const pins[] = {"topLeft", "top",        "topRight", "left",        "center",
                                   "right",   "bottomLeft", "bottom",   "bottomRight", NULL};

static const fsk_key keys[] = {
    {"fit", fsk_read_choice, FSK_FIELD(fsk_screen, fit), .choices = fits},
    {"pin", fsk_read_choice, FSK_FIELD(fsk_screen, pin), .choices = pins},
    {0},
};

static const fsk_screen defaults = {.quad.ratio = 1, .pin = FSK_NONE};

static void check(fsk_reader *reader, const cJSON *object, fsk_node *node) {
    if (fsk_value_member(object, "pin")) {
        fsk_reader_warn_if_given(reader, object, "fit", "on a layer with a pin");
    } else {
        fsk_reader_warn_if_given(reader, object, "ratio", "on a layer without a pin");
        ((fsk_quad *)node)->ratio = 1;
    }
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    (void)state;
    const fsk_screen *screen = context->appearance->settings;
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
    mat4 picture_from_centre;
    glm_translate_make(picture_from_centre,
                       (vec3){view.left + (size[0] + (float)pin.rem * (space[0] - size[0])) / 2,
                              view.top + (size[1] + (float)pin.quot * (space[1] - size[1])) / 2,
                              0});
    fsk_quad_lay_out(quad, size, picture_from_centre);
    fsk_draw_quad(context, picture_from_centre);
}

const fsk_node_kind fsk_screen_kind = {
    .name = "screen",
    .traits = FSK_HAS_FRAMES,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {keys, fsk_quad_keys},
    .check = check,
    .load = fsk_quad_load,
    .capacity = fsk_quad_capacity,
    .draw = draw,
};
