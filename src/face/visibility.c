// A line of sight that goes into the nose must come out of it before it reaches the cheek behind,
// through a triangle that faces away. So what is hidden is exactly what such triangles cover, and
// there are far fewer of them than of the others.
#include "face/visibility.h"

#include "face/lanes.h"
#include "face/surface_tables.h"

#include <cglm/util.h>

#include <string.h>

enum {
    BAND_COUNT = 32,
    SET_WORDS = (FSK_MASK_TRIANGLE_COUNT + 63) / 64,
    MAX_PIECES = 24,
};

// A part smaller than this share of the box round the face is a rounding error.
#define SMALLEST_AREA 2e-7f

/// The first and last band that something touches along x, y and z.
typedef struct extent {
    uint8_t first[3], last[3];
} extent;

/// A triangle's corners, and the first again.
typedef struct corner_lanes {
    fsk_lanes x, y, z;
} corner_lanes;

typedef int32_t lane_flags __attribute__((vector_size(sizeof(fsk_lanes))));

/// The triangles that face away, and sets of them by where they are.
typedef struct blockers {
    const fsk_flat_vertex *vertices;
    float smallest_area;
    int count, word_count;
    uint16_t triangles[FSK_MASK_TRIANGLE_COUNT];
    uint64_t in_band[2][BAND_COUNT][SET_WORDS];
    uint64_t starts_by_depth[BAND_COUNT][SET_WORDS];
} blockers;

/// Divides the box round the vertices into bands. Returns its area.
static float find_bands(const fsk_flat_vertex *vertices, uint8_t bands[][3]) {
    float least[3] = {INFINITY, INFINITY, INFINITY};
    float most[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < FSK_MASK_VERTEX_COUNT; i++) {
        const float point[3] = {vertices[i].x, vertices[i].y, vertices[i].z};
        for (int axis = 0; axis < 3; axis++) {
            least[axis] = glm_min(least[axis], point[axis]);
            most[axis] = glm_max(most[axis], point[axis]);
        }
    }
    float scale[3];
    for (int axis = 0; axis < 3; axis++) {
        scale[axis] = (float)BAND_COUNT / (most[axis] - least[axis]);
    }
    for (int i = 0; i < FSK_MASK_VERTEX_COUNT; i++) {
        const float point[3] = {vertices[i].x, vertices[i].y, vertices[i].z};
        for (int axis = 0; axis < 3; axis++) {
            const float band = (point[axis] - least[axis]) * scale[axis];
            bands[i][axis] = band < (float)BAND_COUNT ? (uint8_t)band : BAND_COUNT - 1;
        }
    }
    return (most[0] - least[0]) * (most[1] - least[1]);
}

static inline extent extent_of(uint8_t bands[][3], const uint16_t corners[3]) {
    extent reach;
    for (int axis = 0; axis < 3; axis++) {
        const uint8_t a = bands[corners[0]][axis];
        const uint8_t b = bands[corners[1]][axis];
        const uint8_t c = bands[corners[2]][axis];
        const uint8_t low = a < b ? a : b;
        const uint8_t high = a < b ? b : a;
        reach.first[axis] = c < low ? c : low;
        reach.last[axis] = c > high ? c : high;
    }
    return reach;
}

static void add_blocker(blockers *all, int triangle, extent reach) {
    const int word = all->count / 64;
    const uint64_t bit = 1ull << all->count % 64;
    all->triangles[all->count++] = (uint16_t)triangle;
    all->word_count = word + 1;
    for (int axis = 0; axis < 2; axis++) {
        for (int band = reach.first[axis]; band <= reach.last[axis]; band++) {
            all->in_band[axis][band][word] |= bit;
        }
    }
    for (int band = reach.first[2]; band < BAND_COUNT; band++) {
        all->starts_by_depth[band][word] |= bit;
    }
}

static corner_lanes corners_of(const fsk_flat_vertex *vertices, const uint16_t corners[3]) {
    const fsk_flat_vertex *a = &vertices[corners[0]];
    const fsk_flat_vertex *b = &vertices[corners[1]];
    const fsk_flat_vertex *c = &vertices[corners[2]];
    return (corner_lanes){
        {a->x, b->x, c->x, a->x}, {a->y, b->y, c->y, a->y}, {a->z, b->z, c->z, a->z}};
}

static fsk_lanes next_corner(fsk_lanes values) {
    return (fsk_lanes){values[1], values[2], values[0], values[1]};
}

/// Whether all of `other` lies beyond one side. `sign` is 1 for a triangle that faces the viewer.
static inline bool has_separating_side(const corner_lanes *triangle, float sign,
                                       const corner_lanes *other, float margin) {
    const fsk_lanes dx = (next_corner(triangle->y) - triangle->y) * sign;
    const fsk_lanes dy = (triangle->x - next_corner(triangle->x)) * sign;
    lane_flags separates = ~(lane_flags){0};
    for (int i = 0; i < 3; i++) {
        separates &= dx * (other->x[i] - triangle->x) + dy * (other->y[i] - triangle->y) <= margin;
    }
    return separates[0] | separates[1] | separates[2];
}

static bool may_cover(const blockers *all, const corner_lanes *facing, int triangle) {
    const corner_lanes blocker = corners_of(all->vertices, fsk_mask_triangles[triangle]);
    const lane_flags is_nearer =
        (blocker.z < facing->z[0]) | (blocker.z < facing->z[1]) | (blocker.z < facing->z[2]);
    return (is_nearer[0] | is_nearer[1] | is_nearer[2]) &&
           !has_separating_side(facing, 1, &blocker, all->smallest_area) &&
           !has_separating_side(&blocker, -1, facing, all->smallest_area);
}

/// Lists the triangles that may cover one of this extent.
static int find_blockers(const blockers *all, const uint16_t corners[3], extent reach,
                         uint16_t *found) {
    int count = 0;
    for (int word = 0; word < all->word_count; word++) {
        uint64_t set = all->starts_by_depth[reach.last[2]][word];
        for (int axis = 0; axis < 2 && set; axis++) {
            uint64_t along = 0;
            for (int band = reach.first[axis]; band <= reach.last[axis]; band++) {
                along |= all->in_band[axis][band][word];
            }
            set &= along;
        }
        for (; set; set &= set - 1) {
            const corner_lanes facing = corners_of(all->vertices, corners);
            found[count] = all->triangles[word * 64 + __builtin_ctzll(set)];
            count += may_cover(all, &facing, found[count]);
        }
    }
    return count;
}

static bool is_outside(const fsk_polygon *polygon, fsk_half_plane half, float margin) {
    bool outside = true;
    for (int i = 0; i < polygon->count; i++) {
        outside &= fsk_half_plane_at(half, &polygon->corners[i]) <= margin;
    }
    return outside;
}

/// If the triangle covers some of the polygon, gives what is left of it outside each side.
static bool subtract(const blockers *all, int triangle, const fsk_polygon *polygon,
                     fsk_polygon rest[3]) {
    const uint16_t *corners = fsk_mask_triangles[triangle];
    fsk_half_plane sides[3]; // Each is opposite the corner with its index.
    for (int i = 0; i < 3; i++) {
        sides[i] = fsk_half_plane_left_of(&all->vertices[corners[(i + 2) % 3]],
                                          &all->vertices[corners[(i + 1) % 3]]);
        if (is_outside(polygon, sides[i], all->smallest_area)) {
            return false;
        }
    }
    fsk_polygon covered = *polygon;
    for (int i = 0; i < 3; i++) {
        fsk_polygon_cut(&covered, sides[i], &rest[i]);
    }
    // The sides' values at a point are its barycentric weights, but for a common factor.
    float behind = 0.0f;
    for (int k = 0; k < covered.count; k++) {
        for (int i = 0; i < 3; i++) {
            behind += fsk_half_plane_at(sides[i], &covered.corners[k]) *
                      (covered.corners[k].z - all->vertices[corners[i]].z);
        }
    }
    return behind > 0.0f && fsk_polygon_doubled_area(&covered) > all->smallest_area;
}

static void add_uncovered(const blockers *all, const uint16_t corners[3], const uint16_t *found,
                          int found_count, fsk_flat_mesh *mesh) {
    struct {
        fsk_polygon polygon;
        int next; // The blockers before this one do not cover it.
    } pieces[MAX_PIECES];
    pieces[0].next = 0;
    pieces[0].polygon.count = 3;
    for (int i = 0; i < 3; i++) {
        pieces[0].polygon.corners[i] = mesh->vertices[corners[i]];
    }
    bool is_whole = true;
    for (int count = 1; count-- > 0;) {
        fsk_polygon rest[3];
        int next = pieces[count].next;
        while (next < found_count && !subtract(all, found[next], &pieces[count].polygon, rest)) {
            next++;
        }
        if (next == found_count && is_whole) {
            fsk_flat_mesh_add_triangle(mesh, corners);
        } else if (next == found_count) {
            fsk_flat_mesh_add_polygon(mesh, &pieces[count].polygon);
        }
        is_whole = false;
        for (int i = 0; i < 3 && next < found_count && count < MAX_PIECES; i++) {
            if (fsk_polygon_doubled_area(&rest[i]) > all->smallest_area) {
                pieces[count].polygon = rest[i];
                pieces[count++].next = next + 1;
            }
        }
    }
}

void fsk_add_visible_triangles(fsk_flat_mesh *mesh) {
    const fsk_flat_vertex *vertices = mesh->vertices;
    uint8_t bands[FSK_MASK_VERTEX_COUNT][3];
    blockers all = {.vertices = vertices};
    all.smallest_area = SMALLEST_AREA * find_bands(vertices, bands);
    uint16_t facing[FSK_MASK_TRIANGLE_COUNT];
    int facing_count = 0;
    for (int triangle = 0; triangle < FSK_MASK_TRIANGLE_COUNT; triangle++) {
        const uint16_t *corners = fsk_mask_triangles[triangle];
        const float area =
            fsk_half_plane_at(fsk_half_plane_left_of(&vertices[corners[0]], &vertices[corners[1]]),
                              &vertices[corners[2]]);
        if (area > 0.0f) {
            facing[facing_count++] = (uint16_t)triangle;
        } else if (area < -all.smallest_area) {
            add_blocker(&all, triangle, extent_of(bands, corners));
        }
    }
    for (int i = 0; i < facing_count; i++) {
        const uint16_t *corners = fsk_mask_triangles[facing[i]];
        uint16_t found[FSK_MASK_TRIANGLE_COUNT];
        const int found_count = find_blockers(&all, corners, extent_of(bands, corners), found);
        if (found_count == 0) {
            fsk_flat_mesh_add_triangle(mesh, corners);
        } else {
            add_uncovered(&all, corners, found, found_count, mesh);
        }
    }
}
