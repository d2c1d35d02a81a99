// The part of the head that is in front of the picture is nearly convex. Its outline is measured
// along spokes from its middle, and the picture is drawn between the spokes, outside that outline.
#include "face/behind_head.h"

#include "face/surface_fit.h"

#include <cglm/vec2.h>

// The soft edge reaches this far to each side of the outline.
#define FEATHER_M 0.002f

enum {
    SPOKES = FSK_OUTLINE_SPOKES
};

typedef struct outline {
    vec2 center;
    vec2 directions[SPOKES];
    float radii_px[SPOKES];
} outline;

typedef struct head_point {
    vec2 position; ///< From the outline's centre, once that is known.
    float lead;    ///< Above zero in front of the picture.
    int sector;    ///< The spoke before it, clockwise.
} head_point;

static float row_at(const float row[3], float x, float y) {
    return row[0] * x + row[1] * y + row[2];
}

/// Returns whether any point is in front. `center` is the middle of the box round those that are.
static bool project_head(fsk_surface_source source, const fsk_flat_picture *picture,
                         head_point *points, vec2 center) {
    float vertices[FSK_HEAD_VERTEX_COUNT][3];
    fsk_head_mesh_make(source, picture->distance_px, vertices);
    vec2 bridge;
    fsk_surface_bridge(source, bridge);
    vec2 least = {INFINITY, INFINITY};
    vec2 most = {-INFINITY, -INFINITY};
    for (int i = 0; i < FSK_HEAD_VERTEX_COUNT; i++) {
        const float shrink = 1.0f / glm_max(1.0f + vertices[i][2] / picture->distance_px, 0.1f);
        const float w = 1.0f + (vertices[i][2] - picture->depth_px) / picture->distance_px;
        float *position = points[i].position;
        position[0] = bridge[0] + vertices[i][0] * shrink;
        position[1] = bridge[1] + vertices[i][1] * shrink;
        points[i].lead = 1.0f - w * row_at(picture->from_pixels[2], position[0], position[1]);
        if (points[i].lead > 0.0f) {
            glm_vec2_minv(least, position, least);
            glm_vec2_maxv(most, position, most);
        }
    }
    glm_vec2_lerp(least, most, 0.5f, center);
    return isfinite(center[0] + center[1]);
}

static int sector_of(outline *around, vec2 position) {
    int sector = position[1] < 0.0f ? SPOKES / 2 : 0;
    for (int step = SPOKES / 4; step > 0; step /= 2) {
        sector += glm_vec2_cross(around->directions[sector + step], position) >= 0.0f ? step : 0;
    }
    return sector;
}

/// Lengthens the spokes that a line between two points crosses.
static void include_line(outline *around, head_point *a, head_point *b) {
    if (a->sector == b->sector) {
        return;
    }
    const float area = glm_vec2_cross(a->position, b->position);
    vec2 along;
    glm_vec2_sub(b->position, a->position, along);
    const float longest = glm_max(glm_vec2_norm2(a->position), glm_vec2_norm2(b->position));
    const int last = (area > 0.0f ? b : a)->sector;
    for (int spoke = (area > 0.0f ? a : b)->sector; spoke != last;) {
        spoke = (spoke + 1) % SPOKES;
        const float radius = area / glm_vec2_cross(around->directions[spoke], along);
        if (radius > around->radii_px[spoke] && radius * radius <= 1.001f * longest) {
            around->radii_px[spoke] = radius;
        }
    }
}

static void include_triangle(outline *around, head_point *points, const uint16_t corners[3]) {
    head_point crossings[2];
    int crossing_count = 0;
    for (int i = 0; i < 3; i++) {
        head_point *a = &points[corners[i]];
        head_point *b = &points[corners[(i + 1) % 3]];
        if ((a->lead > 0.0f) != (b->lead > 0.0f)) {
            head_point *crossing = &crossings[crossing_count++];
            glm_vec2_lerp(a->position, b->position, a->lead / (a->lead - b->lead),
                          crossing->position);
            crossing->sector = sector_of(around, crossing->position);
            include_line(around, a->lead > 0.0f ? a : b, crossing);
        } else if (a->lead > 0.0f && a < b) { // The triangle beside it has the line from b to a.
            include_line(around, a, b);
        }
    }
    if (crossing_count == 2) {
        include_line(around, &crossings[0], &crossings[1]);
    }
}

static void measure_outline(outline *around, head_point *points) {
    const vec2 step = {cosf(2.0f * GLM_PIf / (float)SPOKES), sinf(2.0f * GLM_PIf / (float)SPOKES)};
    glm_vec2_copy((vec2){1.0f, 0.0f}, around->directions[0]);
    for (int spoke = 1; spoke < SPOKES; spoke++) {
        const float *before = around->directions[spoke - 1];
        around->directions[spoke][0] = before[0] * step[0] - before[1] * step[1];
        around->directions[spoke][1] = before[0] * step[1] + before[1] * step[0];
    }
    for (int i = 0; i < FSK_HEAD_VERTEX_COUNT; i++) {
        glm_vec2_sub(points[i].position, around->center, points[i].position);
        points[i].sector = points[i].lead > 0.0f ? sector_of(around, points[i].position) : 0;
    }
    for (int triangle = 0; triangle < FSK_HEAD_TRIANGLE_COUNT; triangle++) {
        include_triangle(around, points, fsk_head_triangle(triangle));
    }
}

/// The rectangle's sides, as where u, v, 1 - u and 1 - v are above zero.
static void find_sides(const fsk_flat_picture *picture, const vec2 center,
                       fsk_half_plane sides[4]) {
    for (int side = 0; side < 4; side++) {
        float row[3];
        for (int i = 0; i < 3; i++) {
            const float term = picture->from_pixels[side % 2][i];
            row[i] = side < 2 ? term : picture->from_pixels[2][i] - term;
        }
        const float back = row_at(row, center[0], center[1]) / (row[0] * row[0] + row[1] * row[1]);
        sides[side] =
            (fsk_half_plane){center[0] - back * row[0], center[1] - back * row[1], row[0], row[1]};
    }
}

static fsk_flat_vertex on_spoke(const outline *around, int spoke, float beyond_px, float opacity) {
    const float radius = glm_max(around->radii_px[spoke % SPOKES] + beyond_px, 0.0f);
    const float *direction = around->directions[spoke % SPOKES];
    return (fsk_flat_vertex){.x = around->center[0] + radius * direction[0],
                             .y = around->center[1] + radius * direction[1],
                             .opacity = opacity};
}

bool fsk_cut_behind_head(fsk_surface_source source, const fsk_flat_picture *picture,
                         fsk_flat_mesh *mesh) {
    head_point points[FSK_HEAD_VERTEX_COUNT];
    outline around = {0};
    if (!project_head(source, picture, points, around.center)) {
        return false;
    }
    measure_outline(&around, points);
    fsk_half_plane sides[4];
    find_sides(picture, around.center, sides);

    const float feather_px = FEATHER_M * source.head->pixels_per_metre;
    vec2 bridge;
    fsk_surface_bridge(source, bridge);
    const float far_px = feather_px + 1.1f * picture->reach_px +
                         1.1f * hypotf(bridge[0] - around.center[0], bridge[1] - around.center[1]);
    const float rings_px[3] = {-feather_px, feather_px, far_px};
    mesh->vertex_count = mesh->index_count = 0;
    for (int quad = 0; quad < 2 * SPOKES; quad++) {
        const int spoke = quad / 2;
        const int ring = quad % 2;
        fsk_polygon part = {4,
                            {on_spoke(&around, spoke, rings_px[ring], (float)ring),
                             on_spoke(&around, spoke + 1, rings_px[ring], (float)ring),
                             on_spoke(&around, spoke + 1, rings_px[ring + 1], 1.0f),
                             on_spoke(&around, spoke, rings_px[ring + 1], 1.0f)}};
        for (int side = 0; side < 4; side++) {
            fsk_polygon_cut(&part, sides[side], NULL);
        }
        if (mesh->vertex_count + part.count <= FSK_BEHIND_HEAD_MAX_VERTICES &&
            mesh->index_count + 3 * part.count <= FSK_BEHIND_HEAD_MAX_INDICES) {
            fsk_flat_mesh_add_polygon(mesh, &part);
        }
    }
    for (fsk_flat_vertex *at = mesh->vertices; at < mesh->vertices + mesh->vertex_count; at++) {
        const float w = 1.0f / row_at(picture->from_pixels[2], at->x, at->y);
        at->u = glm_clamp_zo(w * row_at(picture->from_pixels[0], at->x, at->y));
        at->v = glm_clamp_zo(w * row_at(picture->from_pixels[1], at->x, at->y));
    }
    return true;
}
