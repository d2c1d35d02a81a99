#include "draw/effects/warp_grid.h"

#include <string.h>

enum {
    CELLS = 36, ///< Along each side.
    SIDE = CELLS + 1,
    VERTEX_COUNT = SIDE * SIDE,
    INDEX_COUNT = 6 * CELLS * CELLS,
};

void fsk_warp_capacity(size_t step_count, size_t *capacity) {
    capacity[FSK_LIST_WARP_STEPS] += step_count;
    fsk_pass_capacity(2, VERTEX_COUNT, INDEX_COUNT, capacity);
}

void fsk_warp_add(fsk_draw_context *context, const fsk_warp_step *step) {
    fsk_effects *effects = &context->effects;
    if (effects->warped_count == 0 ||
        effects->warped[effects->warped_count - 1].face != context->face) {
        effects->warped[effects->warped_count++] =
            (struct fsk_warped_face){.face = context->face, .box_px = FSK_EMPTY_BOX};
    }
    struct fsk_warped_face *warped = &effects->warped[effects->warped_count - 1];
    warped->mask.within = context->mask.within ? context->mask.within : warped->mask.within;
    warped->mask.behind = context->mask.behind ? context->mask.behind : warped->mask.behind;
    for (int side = -1; side <= 1; side += 2) {
        const float reach_px = (float)side * step->reach_px;
        fsk_box_include(&warped->box_px,
                        (vec2){step->center[0] + reach_px, step->center[1] + reach_px});
    }
    *(fsk_warp_step *)fsk_list_add(context->list, FSK_LIST_WARP_STEPS, 1) = *step;
}

static void grid_point(fsk_box box, int vertex, vec2 point) {
    const div_t place = div(vertex, SIDE);
    point[0] = glm_lerp(box.left, box.right, (float)place.rem / (float)CELLS);
    point[1] = glm_lerp(box.top, box.bottom, (float)place.quot / (float)CELLS);
}

static uint16_t corner_of(int index) {
    static const int corners[6] = {0, 1, SIDE, SIDE + 1, SIDE, 1};
    return (uint16_t)(index / 6 / CELLS * SIDE + index / 6 % CELLS + corners[index % 6]);
}

// The warp never folds, but many strong steps can bend it more sharply than the grid can follow.
static bool folds(vec2 *points) {
    bool is_folded = false;
    for (int index = 0; index < INDEX_COUNT; index += 3) {
        vec2 sides[2];
        glm_vec2_sub(points[corner_of(index + 1)], points[corner_of(index)], sides[0]);
        glm_vec2_sub(points[corner_of(index + 2)], points[corner_of(index)], sides[1]);
        is_folded |= glm_vec2_cross(sides[0], sides[1]) < 0;
    }
    return is_folded;
}

// All steps bend every face's grid, so grids that overlap agree. Triangles that do not move are
// left out. Returns false if it folds.
static bool add_grid(const fsk_draw_context *context, fsk_box box_px) {
    fsk_sprite_vertex *vertices = fsk_list_add(context->list, FSK_LIST_VERTICES, VERTEX_COUNT);
    vec2 points[VERTEX_COUNT];
    bool moves[VERTEX_COUNT];
    for (int i = 0; i < VERTEX_COUNT; i++) {
        grid_point(box_px, i, points[i]);
        fsk_image_point(context, points[i], vertices[i].uv);
    }
    fsk_warp_points(&context->effects.warp, (float *)points, 2, VERTEX_COUNT);
    for (int i = 0; i < VERTEX_COUNT; i++) {
        vec2 at;
        fsk_image_point(context, points[i], at);
        moves[i] = at[0] != vertices[i].uv[0] || at[1] != vertices[i].uv[1];
        vertices[i] = fsk_pass_vertex(at, vertices[i].uv, 1);
    }
    for (int index = 0; index < INDEX_COUNT; index += 3) {
        const uint16_t corners[3] = {corner_of(index), corner_of(index + 1), corner_of(index + 2)};
        if (moves[corners[0]] || moves[corners[1]] || moves[corners[2]]) {
            memcpy(fsk_list_add(context->list, FSK_LIST_INDICES, 3), corners, sizeof corners);
        }
    }
    return !folds(points);
}

static bool add_grids(fsk_draw_context *context) {
    const fsk_effects *effects = &context->effects;
    bool is_unfolded = true;
    for (int face = 0; face < effects->warped_count; face++) {
        const struct fsk_warped_face *warped = &effects->warped[face];
        fsk_draw_pass pass = {
            FSK_PASS_COPY, {FSK_IMAGE_SECOND}, .output = FSK_IMAGE_PICTURE, .mask = warped->mask};
        fsk_pass_begin(context, &pass);
        is_unfolded &= add_grid(context, warped->box_px);
        fsk_pass_end(context, FSK_STAGE_WARP, &pass);
    }
    return is_unfolded;
}

static void remove_grids(fsk_list_builder *list, size_t vertex_count, size_t index_count) {
    fsk_list_pass *passes = list->arrays[FSK_LIST_PASSES].items;
    size_t kept = 0;
    for (size_t i = 0; i < list->arrays[FSK_LIST_PASSES].count; i++) {
        passes[kept] = passes[i];
        kept += passes[i].stage != FSK_STAGE_WARP;
    }
    list->arrays[FSK_LIST_PASSES].count = kept;
    list->arrays[FSK_LIST_VERTICES].count = vertex_count;
    list->arrays[FSK_LIST_INDICES].count = index_count;
}

void fsk_warp_finish(fsk_draw_context *context) {
    fsk_effects *effects = &context->effects;
    const struct fsk_list_storage *arrays = context->list->arrays;
    effects->warp =
        (fsk_warp){arrays[FSK_LIST_WARP_STEPS].items, arrays[FSK_LIST_WARP_STEPS].count, 1};
    for (int face = 0; face < effects->warped_count; face++) {
        fsk_pass_copy_box(context, FSK_STAGE_BEFORE_WARP,
                          fsk_image_box(context, effects->warped[face].box_px));
    }
    const size_t vertex_count = arrays[FSK_LIST_VERTICES].count;
    const size_t index_count = arrays[FSK_LIST_INDICES].count;
    while (!add_grids(context) && effects->warp.amount > 0) {
        remove_grids(context->list, vertex_count, index_count);
        effects->warp.amount = effects->warp.amount > 0.02f ? 0.8f * effects->warp.amount : 0;
    }
}
