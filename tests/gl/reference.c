#include "gl/reference.h"

#include "gl/fixture.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

typedef struct cpu_triangle {
    const fsk_sprite_vertex *vertices[3];
    double x[3], y[3]; ///< In pixels.
} cpu_triangle;

static void sample(const fsk_draw_texture *texture, double u, double v, double color[4]) {
    const double x = u * texture->width_px - 0.5;
    const double y = v * texture->height_px - 0.5;
    memset(color, 0, 4 * sizeof *color);
    for (int i = 0; i < 4; i++) {
        const double column = floor(x) + (i & 1);
        const double row = floor(y) + (i >> 1);
        const double weight = (1 - fabs(x - column)) * (1 - fabs(y - row));
        const size_t at = (size_t)fmin(fmax(row, 0), texture->rows_due - 1) * texture->width_px +
                          (size_t)fmin(fmax(column, 0), texture->width_px - 1);
        for (int channel = 0; channel < 4; channel++) {
            color[channel] += weight * texture->pixels[at * 4 + channel] / 255;
        }
    }
}

static void blend_pixel(fsk_blend blend, const double source[4], double opacity, uint8_t *pixel) {
    const double alpha = source[3] * opacity;
    for (int channel = 0; channel < 4; channel++) {
        const double s = source[channel] * opacity;
        const double d = pixel[channel] / 255.0;
        const double results[] = {[FSK_BLEND_NORMAL] = s + d * (1 - alpha),
                                  [FSK_BLEND_ADD] = s + d,
                                  [FSK_BLEND_MULTIPLY] = s * d + d * (1 - alpha),
                                  [FSK_BLEND_SCREEN] = s + d * (1 - s)};
        pixel[channel] = (uint8_t)lround(255 * fmin(results[channel == 3 ? 0 : blend], 1));
    }
}

// Gives perspective-correct weights, and returns how far inside the point lies, in pixels.
static double find_weights(const cpu_triangle *triangle, double x, double y, double weights[3]) {
    const double *xs = triangle->x;
    const double *ys = triangle->y;
    const double area = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (ys[1] - ys[0]) * (xs[2] - xs[0]);
    double depth_px = INFINITY;
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        const int a = (i + 1) % 3;
        const int b = (i + 2) % 3;
        const double share = ((xs[b] - xs[a]) * (y - ys[a]) - (ys[b] - ys[a]) * (x - xs[a])) / area;
        depth_px = fmin(depth_px, share * fabs(area) / hypot(xs[b] - xs[a], ys[b] - ys[a]));
        weights[i] = share / triangle->vertices[i]->position[3];
        sum += weights[i];
    }
    for (int i = 0; i < 3; i++) {
        weights[i] /= sum;
    }
    return area == 0 ? -INFINITY : depth_px;
}

static void draw_triangle(const fsk_draw_list *list, const fsk_draw_sprites *sprites,
                          const cpu_triangle *triangle, picture *target, uint8_t *doubtful) {
    const fsk_area area = list->area;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            double weights[3];
            const double depth_px = find_weights(triangle, x + 0.5, y + 0.5, weights);
            doubtful[y * target->width_px + x] |= fabs(depth_px) < 0.01;
            if (depth_px <= 0) {
                continue;
            }
            double u = 0;
            double v = 0;
            double opacity = 0;
            for (int i = 0; i < 3; i++) {
                u += weights[i] * triangle->vertices[i]->uv[0];
                v += weights[i] * triangle->vertices[i]->uv[1];
                opacity += weights[i] * triangle->vertices[i]->opacity;
            }
            double color[4];
            sample(FSK_ITEM(fsk_draw_texture, list->textures, sprites->texture), u, v, color);
            blend_pixel(sprites->blend, color, opacity, picture_pixel(target, x, y));
        }
    }
}

uint8_t *composite_on_cpu(const fsk_draw_list *list, picture *target) {
    uint8_t *doubtful = calloc(target->width_px, target->height_px);
    for (uint32_t index = 0; index < list->commands.count; index++) {
        const fsk_draw_command *command = FSK_ITEM(fsk_draw_command, list->commands, index);
        assert_int_equal(command->type, FSK_COMMAND_SPRITES);
        const fsk_draw_sprites *sprites = &command->sprites;
        for (uint32_t first = 0; first < sprites->index_count; first += 3) {
            cpu_triangle triangle;
            for (int i = 0; i < 3; i++) {
                const uint16_t vertex = list->indices[sprites->first_index + first + i];
                triangle.vertices[i] = &list->vertices[sprites->first_vertex + vertex];
                const float *position = triangle.vertices[i]->position;
                triangle.x[i] = ((double)position[0] / position[3] + 1) / 2 * list->width_px;
                triangle.y[i] = ((double)position[1] / position[3] + 1) / 2 * list->height_px;
            }
            draw_triangle(list, sprites, &triangle, target, doubtful);
        }
    }
    return doubtful;
}

int assert_matches_cpu(const fsk_draw_list *list, const picture *background, const picture *drawn,
                       int tolerance) {
    picture expected = copy_picture(background);
    uint8_t *doubtful = composite_on_cpu(list, &expected);
    int changed = 0;
    for (int y = 0; y < drawn->height_px; y++) {
        for (int x = 0; x < drawn->width_px; x++) {
            const uint8_t *pixel = picture_pixel(&expected, x, y);
            const uint32_t color =
                (uint32_t)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3];
            if (!doubtful[y * drawn->width_px + x]) {
                check_pixel(drawn, x, y, color, tolerance, __LINE__);
                changed += memcmp(pixel, picture_pixel(background, x, y), 4) != 0;
            }
        }
    }
    free(doubtful);
    picture_destroy(&expected);
    return changed;
}
