// The kind "faceCopy": a part of the live face, upright and with a soft edge, placed as a sticker
// or as a screen layer is.
#include "draw/effects/passes.h"
#include "draw/sprites.h"
#include "nodes/screen.h"
#include "nodes/sticker.h"

enum {
    SPOKES = 32,
    VERTEX_COUNT = 2 * SPOKES + 1, ///< The soft edge's outer and inner ring, then the middle.
    INDEX_COUNT = 9 * SPOKES,
};

typedef enum whose {
    OWN,
    NEXT,
    FIRST,
} whose;

typedef struct face_copy {
    fsk_sticker sticker;
    fsk_fit fit;
    int pin, region;
    whose from;
    bool is_on_screen;
} face_copy;

static const char *const region_names[] = {"face", "leftEye", "rightEye", "mouth", NULL};
static const char *const whose_names[] = {"own",   "next",   "first", "second",
                                          "third", "fourth", NULL};

// clang-format off
static const struct {
    int ring;        ///< Of the surface, or FSK_NONE for all of it.
    float size_m[2]; ///< Of the rectangle that is copied.
    float margin_m;  ///< Round the ring.
    float solid;     ///< The share of the way to the edge that is not faded.
} regions[] = {
    {FSK_NONE,            {0.150f, 0.190f}, 0,      0.84f},
    {FSK_RING_LEFT_EYE,   {0.044f, 0.028f}, 0.008f, 0.6f},
    {FSK_RING_RIGHT_EYE,  {0.044f, 0.028f}, 0.008f, 0.6f},
    {FSK_RING_OUTER_LIPS, {0.070f, 0.050f}, 0.008f, 0.72f},
};

#define FIELD(field) FSK_FIELD(face_copy, field)
static const fsk_key keys[] = {
    {"region",     fsk_read_choice,       FIELD(region), .choices = region_names},
    {"from",       fsk_read_choice,       FIELD(from), .choices = whose_names},
    FSK_ANCHOR_KEYS(fsk_sticker),
    {"startIndex", fsk_read_landmark,     FIELD(sticker.start_index)},
    {"endIndex",   fsk_read_landmark,     FIELD(sticker.end_index)},
    {"keepSize",   fsk_read_flag,         FIELD(sticker.keep_size)},
    {"fit",        fsk_read_choice,       FIELD(fit), .choices = fsk_fit_names},
    {"pin",        fsk_read_choice,       FIELD(pin), .choices = fsk_pin_names},
    {"duration",   fsk_read_milliseconds, FSK_FIELD(fsk_node, frame_duration_us), FSK_DURATION_RANGE},
    {0},
};
// clang-format on

// The copy shows the turn of the head already, so by default it does not turn again.
static const face_copy defaults = {.sticker = {.quad.ratio = 1,
                                               .anchor.place = FSK_NONE,
                                               .start_index = FSK_NONE,
                                               .end_index = FSK_NONE,
                                               .keep_size = true},
                                   .fit = FSK_FIT_INSIDE,
                                   .pin = FSK_NONE};

static void check(fsk_reader *reader, const cJSON *object, fsk_node *node) {
    face_copy *copy = (face_copy *)node;
    fsk_sticker *sticker = &copy->sticker;
    copy->is_on_screen = !fsk_value_member(object, "facePos");
    if (copy->is_on_screen) {
        fsk_screen_check(reader, object, node);
        node->max_faces = 1;
    } else {
        fsk_reader_warn_if_given(reader, object, "pin", "on a copy with a facePos");
        fsk_sticker_check_width(reader, sticker);
    }
    if ((sticker->start_index == FSK_NONE) != (sticker->end_index == FSK_NONE)) {
        fsk_reader_fail(reader, FSK_ERROR_FORMAT, "needs both startIndex and endIndex, or neither");
    }
    if (sticker->quad.width == 0 || sticker->quad.height == 0) {
        sticker->quad.width = regions[copy->region].size_m[0];
        sticker->quad.height = regions[copy->region].size_m[1];
    }
}

static void capacity(const fsk_node *node, size_t *capacity) {
    (void)node;
    fsk_sprite_capacity(VERTEX_COUNT, INDEX_COUNT, capacity);
}

// NULL if there is no such face.
static const fsk_view_face *find_source(const face_copy *copy, const fsk_draw_context *context) {
    const int own = (int)(context->face - context->faces);
    if (copy->from == NEXT) {
        return context->face_count > 1 ? &context->faces[(own + 1) % context->face_count] : NULL;
    }
    const int index = copy->from == OWN ? own : (int)copy->from - FIRST;
    return index < context->face_count ? &context->faces[index] : NULL;
}

// The convex outline of the region, in pixels along the axes of a head that is not tilted.
static void find_outline(fsk_draw_context *context, const fsk_view_face *source, int region,
                         vec2 outline[SPOKES], vec2 middle) {
    const fsk_view_face *target = context->face;
    float positions[FSK_SURFACE_VERTEX_COUNT][3];
    context->face = source;
    fsk_surface_positions(fsk_surface_source_of(context), positions);
    context->face = target;

    const fsk_ring *ring =
        regions[region].ring == FSK_NONE ? NULL : &fsk_surface_rings[regions[region].ring];
    const float step = 2 * GLM_PIf / (float)SPOKES;
    float reaches[SPOKES + 1];
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        vec2 direction = {cosf(step * (float)spoke + source->head.roll),
                          sinf(step * (float)spoke + source->head.roll)};
        float reach = -INFINITY;
        for (int i = 0; i < (ring ? ring->count : FSK_SURFACE_VERTEX_COUNT); i++) {
            reach =
                glm_max(reach, glm_vec2_dot(direction, positions[ring ? ring->vertices[i] : i]));
        }
        reaches[spoke] = reach + regions[region].margin_m * source->head.pixels_per_metre;
    }
    reaches[SPOKES] = reaches[0];
    middle[0] = (reaches[0] - reaches[SPOKES / 2]) / 2;
    middle[1] = (reaches[SPOKES / 4] - reaches[3 * SPOKES / 4]) / 2;
    // Each corner is where the tangents of two spokes meet.
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        const float along = (reaches[spoke + 1] - reaches[spoke] * cosf(step)) / sinf(step);
        glm_vec2_rotate((vec2){reaches[spoke], along}, step * (float)spoke, outline[spoke]);
    }
}

static fsk_sprite_vertex *add_disc(const fsk_draw_context *context) {
    uint16_t indices[INDEX_COUNT];
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        const int next = (spoke + 1) % SPOKES;
        const int corners[9] = {spoke,          next,          SPOKES + spoke,
                                next,           SPOKES + next, SPOKES + spoke,
                                SPOKES + spoke, SPOKES + next, 2 * SPOKES};
        for (int i = 0; i < 9; i++) {
            indices[9 * spoke + i] = (uint16_t)corners[i];
        }
    }
    return fsk_add_sprite(context, FSK_NONE, VERTEX_COUNT, indices, INDEX_COUNT);
}

static void lay_out(const face_copy *copy, const fsk_draw_context *context,
                    mat4 picture_from_image) {
    const fsk_sticker *sticker = &copy->sticker;
    const fsk_head *head = &context->face->head;
    if (copy->is_on_screen) {
        fsk_screen_lay_out(&(fsk_screen){sticker->quad, copy->fit, copy->pin}, context,
                           picture_from_image);
    } else {
        const float span_px = sticker->start_index == FSK_NONE
                                  ? regions[copy->region].size_m[0] * head->pixels_per_metre
                                  : fsk_sticker_span(sticker, head);
        fsk_sticker_lay_out(sticker, span_px, context, picture_from_image);
    }
}

static void draw(const fsk_node_state *state, fsk_draw_context *context) {
    (void)state;
    const face_copy *copy = context->appearance->settings;
    const fsk_view_face *source = find_source(copy, context);
    if (!source) {
        return;
    }
    vec2 outline[SPOKES];
    vec2 middle;
    vec2 size_px;
    mat4 matrix;
    find_outline(context, source, copy->region, outline, middle);
    lay_out(copy, context, matrix);
    if (!isfinite(middle[0] + middle[1]) || !fsk_report_quad(context, matrix, matrix, size_px)) {
        return;
    }
    if (context->list->published.picture_image == FSK_IMAGE_NONE) {
        context->list->published.picture_image = FSK_IMAGE_PICTURE;
    }
    fsk_sprite_vertex *vertices = add_disc(context);
    for (int i = 0; i < VERTEX_COUNT; i++) {
        const float share = i < SPOKES ? 1 : i < 2 * SPOKES ? regions[copy->region].solid : 0;
        vec2 point;
        vec4 at = {0, 0, 0, 1};
        glm_vec2_lerp(middle, outline[i % SPOKES], share, point);
        for (int axis = 0; axis < 2; axis++) {
            at[axis] = 0.5f + (point[axis] - middle[axis]) / (regions[copy->region].size_m[axis] *
                                                              source->head.pixels_per_metre);
        }
        glm_mat4_mulv(matrix, at, at);
        vertices[i] = (fsk_sprite_vertex){{at[0], at[1], at[2], at[3]},
                                          .opacity = i < SPOKES ? 0 : context->appearance->opacity};
        glm_vec2_rotate(point, source->head.roll, point);
        fsk_image_point(context, point, vertices[i].uv);
    }
}

const fsk_node_kind fsk_face_copy_kind = {
    .name = "faceCopy",
    .traits = FSK_ON_FACE | FSK_USES_SURFACE | FSK_COPIES_PICTURE,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {keys, fsk_quad_keys},
    .check = check,
    .capacity = capacity,
    .draw = draw,
};
