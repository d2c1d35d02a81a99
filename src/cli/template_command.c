// `template`: the flat face that masks are painted on, or a chart of the landmarks' numbers.
#include "command.h"
#include "toolkit/file.h"
#include "toolkit/paint.h"

#include <facesticker/surface.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    END = -1, // Of an outline.
    TEMPLATE_SIZE_PX = 1024,
    CHART_SIZE_PX = 1400,
    LABEL_DIRECTIONS = 16,
    LABEL_DISTANCES = 6,
};

static const uint32_t mesh_color = 0x5B7FA670;
static const uint32_t edge_color = 0x2B4F76FF;
static const uint32_t feature_color = 0x8A94A0FF;
static const uint32_t dot_color = 0xD6335AFF;
static const uint32_t label_color = 0x14181DFF;

// clang-format off
static const int outlines[] = {
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
    17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, END, // Jaw
    33, 34, 35, 36, 37, 67, 66, 65, 64, 33, END,                         // Brows
    38, 39, 40, 41, 42, 71, 70, 69, 68, 38, END,
    52, 53, 72, 54, 55, 56, 73, 57, 52, END,                             // Eyes
    58, 59, 75, 60, 61, 62, 76, 63, 58, END,
    43, 44, 45, 46, END,                                                 // Nose
    78, 80, 82, 47, 48, 49, 50, 51, 83, 81, 79, END,
    84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 84, END,             // Lips
    96, 97, 98, 99, 100, 101, 102, 103, 96, END,
};
// clang-format on

typedef struct pixel {
    float px[2];
} pixel;

typedef struct drawing {
    picture canvas;
    fsk_mask_template mesh;
    float scale, shift_px[2]; ///< From the template's u and v to pixels.
    float line_px;
} drawing;

typedef struct label {
    pixel centre;
    float half_width_px, half_height_px;
} label;

static pixel vertex_pixel(const drawing *page, int vertex) {
    const float *uv = page->mesh.uvs + 2 * vertex;
    return (pixel){
        {uv[0] * page->scale + page->shift_px[0], uv[1] * page->scale + page->shift_px[1]}};
}

static void draw_edge(drawing *page, int from, int to, float weight, uint32_t color) {
    paint_line(&page->canvas, vertex_pixel(page, from).px, vertex_pixel(page, to).px,
               weight * page->line_px, color);
}

static void draw_outlines(drawing *page) {
    for (size_t i = 1; i < COUNT_OF(outlines); i++) {
        if (outlines[i - 1] != END && outlines[i] != END) {
            draw_edge(page, outlines[i - 1], outlines[i], 2, feature_color);
        }
    }
}

static int corner_after(const fsk_mask_template *mesh, uint32_t corner) {
    return mesh->indices[corner % 3 == 2 ? corner - 2 : corner + 1];
}

// An edge of only one triangle is a boundary: around the face, the eyes or the mouth.
static bool is_boundary(const fsk_mask_template *mesh, int from, int to) {
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        if (mesh->indices[corner] == to && corner_after(mesh, corner) == from) {
            return false;
        }
    }
    return true;
}

static void draw_mesh(drawing *page) {
    for (uint32_t corner = 0; corner < 3 * page->mesh.triangle_count; corner++) {
        const int from = page->mesh.indices[corner];
        const int to = corner_after(&page->mesh, corner);
        if (is_boundary(&page->mesh, from, to)) {
            draw_edge(page, from, to, 3, edge_color);
        } else if (from < to) {
            draw_edge(page, from, to, 1, mesh_color);
        }
    }
}

static void draw_template(drawing *page) {
    draw_outlines(page);
    draw_mesh(page);
}

static void draw_mediapipe_layout(drawing *page) {
    const fsk_surface_topology surface = fsk_get_surface_topology();
    page->mesh = (fsk_mask_template){surface.uvs, surface.indices, FSK_SURFACE_VERTEX_COUNT,
                                     surface.skin_triangle_count};
    draw_mesh(page);
}

// The chart omits the forehead, to have more space for its numbers.
static void zoom_to_landmarks(drawing *page) {
    float min[2] = {1, 1};
    float max[2] = {0, 0};
    for (int i = 0; i < 2 * FSK_LANDMARK_COUNT; i++) {
        min[i % 2] = fminf(min[i % 2], page->mesh.uvs[i]);
        max[i % 2] = fmaxf(max[i % 2], page->mesh.uvs[i]);
    }
    const float size_px = (float)page->canvas.width_px;
    page->scale = 0.88f * size_px / fmaxf(max[0] - min[0], max[1] - min[1]);
    for (int axis = 0; axis < 2; axis++) {
        page->shift_px[axis] = (size_px - (min[axis] + max[axis]) * page->scale) / 2;
    }
}

// How far the label's box is from another box; negative where they overlap.
static float gap_px(const label *a, const label *b) {
    return fmaxf(fabsf(a->centre.px[0] - b->centre.px[0]) - a->half_width_px - b->half_width_px,
                 fabsf(a->centre.px[1] - b->centre.px[1]) - a->half_height_px - b->half_height_px);
}

static float clearance_px(const drawing *page, const label *labels, int landmark) {
    float min = INFINITY;
    for (int other = 0; other < FSK_LANDMARK_COUNT; other++) {
        const label dot = {vertex_pixel(page, other), 4 * page->line_px, 4 * page->line_px};
        min = other == landmark ? min : fminf(min, gap_px(&labels[landmark], &dot));
        min = other < landmark ? fminf(min, gap_px(&labels[landmark], &labels[other])) : min;
    }
    return min;
}

// Uses the direction with the most clearance, at the first distance where that is enough.
static void place_label(const drawing *page, label *labels, int landmark) {
    const pixel dot = vertex_pixel(page, landmark);
    label *placed = &labels[landmark];
    pixel best = dot;
    float best_px = -INFINITY;
    for (int step = 1; step <= LABEL_DISTANCES && best_px < 3 * page->line_px; step++) {
        const float distance_px = 9 * page->line_px * (float)step;
        for (int turn = 0; turn < LABEL_DIRECTIONS; turn++) {
            const float angle = 2 * (float)M_PI * (float)turn / LABEL_DIRECTIONS;
            placed->centre.px[0] = dot.px[0] + sinf(angle) * (placed->half_width_px + distance_px);
            placed->centre.px[1] = dot.px[1] - cosf(angle) * (placed->half_height_px + distance_px);
            const float gap = clearance_px(page, labels, landmark);
            if (gap > best_px) {
                best_px = gap;
                best = placed->centre;
            }
        }
    }
    placed->centre = best;
}

static void draw_chart(drawing *page) {
    picture *canvas = &page->canvas;
    paint_box(canvas, 0, 0, canvas->width_px, canvas->height_px, 0xFFFFFFFF);
    zoom_to_landmarks(page);
    draw_outlines(page);

    const int text_scale = (int)fmaxf(1, roundf(2 * page->line_px));
    label labels[FSK_LANDMARK_COUNT];
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        char number[8];
        snprintf(number, sizeof number, "%d", i);
        const int width_px = paint_text_width_px(number, text_scale) - text_scale;
        const int height_px = 7 * text_scale;
        labels[i] =
            (label){.half_width_px = (float)width_px / 2, .half_height_px = (float)height_px / 2};
        place_label(page, labels, i);

        const pixel dot = vertex_pixel(page, i);
        const int x = (int)labels[i].centre.px[0] - width_px / 2;
        const int y = (int)labels[i].centre.px[1] - height_px / 2;
        paint_line(canvas, dot.px, labels[i].centre.px, page->line_px, dot_color);
        paint_box(canvas, x - 2, y - 2, width_px + 4, height_px + 4, 0xFFFFFFFF);
        paint_text(canvas, x, y, text_scale, number, label_color);
        paint_dot(canvas, dot.px[0], dot.px[1], 3.5f * page->line_px, dot_color);
    }
}

static int run(const arguments *given) {
    const char *path = argument_text(given, "output");
    if (!file_has_extension(path, ".png")) {
        return usage_error(given, "the output '%s' must end in .png", path);
    }
    const bool is_chart = argument_given(given, "numbers");
    const char *uv = argument_given(given, "uv") ? argument_text(given, "uv") : "template";
    const bool is_mediapipe = strcmp(uv, "mediapipe") == 0;
    if (!is_mediapipe && strcmp(uv, "template") != 0) {
        return usage_error(given, "--uv is '%s', but must be template or mediapipe", uv);
    }
    if (is_mediapipe && is_chart) {
        return usage_error(given, "--numbers draws the 106 landmarks, and takes no --uv");
    }
    const int size_px =
        (int)argument_number(given, "size", is_chart ? CHART_SIZE_PX : TEMPLATE_SIZE_PX);
    drawing page = {.mesh = fsk_get_mask_template(),
                    .scale = (float)size_px,
                    .line_px = (float)size_px / TEMPLATE_SIZE_PX};
    fsk_error error;
    fsk_result result = picture_create(size_px, size_px, &page.canvas, &error);
    if (result == FSK_OK) {
        (is_chart ? draw_chart : is_mediapipe ? draw_mediapipe_layout : draw_template)(&page);
        result = picture_write(&page.canvas, path, &error);
    }
    picture_destroy(&page.canvas);
    return exit_code(result, &error);
}

const command template_command = {
    .name = "template",
    .summary = "Write the template that face masks are painted on",
    .details = "Paint on a layer below the template, then hide the template and save that layer.\n"
               "The mask shows inside the dark outline, apart from the eyes and the open mouth.\n",
    .options =
        {
            {"output", "FILE", "a .png", 'o', .required = true},
            {"size", "PX", "the square's side (default: 1024; 1400 with --numbers)",
             .type = OPTION_INTEGER, .min = 256, .max = 4096},
            {.name = "uv",
             "LAYOUT",
             "template or mediapipe, as in the mask's node (default: template)"},
            {.name = "numbers", .help = "write a chart of the 106 landmarks instead"},
        },
    .run = run,
};
