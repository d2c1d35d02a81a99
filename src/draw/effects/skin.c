#include "draw/effects/skin.h"

#include "draw/sprites.h"
#include "face/mask_mesh.h"

#include <string.h>

enum {
    TILES_A_SIDE = 4
};
_Static_assert(TILES_A_SIDE *TILES_A_SIDE >= FSK_MAX_FACES, "each face has a tile");

// A tile shows a square this wide, at about 4 mm a texel.
static const float tile_side_m = 0.25f;

void fsk_skin_capacity(size_t *capacity) {
    fsk_pass_capacity(4, FSK_FLAT_MESH_MAX_VERTICES, FSK_FLAT_MESH_MAX_INDICES, capacity);
}

static fsk_box box_of(const fsk_flat_mesh *mesh) {
    vec2 ends[2] = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < mesh->vertex_count; i++) {
        vec2 position = {mesh->vertices[i].x, mesh->vertices[i].y};
        glm_vec2_minv(ends[0], position, ends[0]);
        glm_vec2_maxv(ends[1], position, ends[1]);
    }
    return (fsk_box){ends[0][0], ends[0][1], ends[1][0], ends[1][1]};
}

static fsk_box tile_of(const fsk_draw_context *context) {
    const div_t place = div((int)(context->face - context->faces), TILES_A_SIDE);
    const float side = 1.0f / (float)TILES_A_SIDE;
    const vec2 corner = {(float)place.rem * side, (float)place.quot * side};
    return (fsk_box){corner[0], corner[1], corner[0] + side, corner[1] + side};
}

// In fractions of the picture.
static fsk_box shown_in_tile(const fsk_draw_context *context) {
    const fsk_box skin = context->effects.skin_box;
    const float side_px = tile_side_m * context->face->head.pixels_per_metre;
    const vec2 middle = {(skin.left + skin.right) / 2, (skin.top + skin.bottom) / 2};
    const vec2 half = {side_px / context->projection.width_px / 2,
                       side_px / context->projection.height_px / 2};
    return (fsk_box){middle[0] - half[0], middle[1] - half[1], middle[0] + half[0],
                     middle[1] + half[1]};
}

static void start_face(fsk_draw_context *context) {
    fsk_effects *effects = &context->effects;
    effects->skin_face = context->face;
    fsk_mask_mesh_make(fsk_surface_source_of(context), FSK_UV_TEMPLATE, &effects->skin);
    effects->skin_box = fsk_image_box(context, box_of(&effects->skin));

    const fsk_box tile = tile_of(context);
    const fsk_box shown = shown_in_tile(context);
    const float texel = 1.0f / (float)FSK_SMALL_IMAGE_SIDE_PX;
    const float step = texel * (float)TILES_A_SIDE / 4;
    const fsk_draw_pass reduce = {FSK_PASS_BLUR,
                                  {FSK_IMAGE_PICTURE},
                                  .output = FSK_IMAGE_SMALL_A,
                                  .parameters = {{(shown.right - shown.left) * step,
                                                  (shown.bottom - shown.top) * step, 0, 1}}};
    fsk_draw_pass blur = {FSK_PASS_SKIN_BLUR,
                          {FSK_IMAGE_SMALL_A},
                          .output = FSK_IMAGE_SMALL_B,
                          .parameters = {{texel, texel}}};
    static const int cheek_vertices[2] = {101, 330};
    for (int side = 0; side < 2; side++) {
        const fsk_flat_vertex *cheek = &effects->skin.vertices[cheek_vertices[side]];
        fsk_skin_tile_point(context, (vec2){cheek->x, cheek->y}, &blur.parameters[1][2 * side]);
    }
    fsk_pass_add_box(context, FSK_STAGE_REDUCE_FACES, reduce, tile, shown);
    fsk_pass_add_box(context, FSK_STAGE_BLUR_FACES, blur, tile, tile);
}

fsk_draw_pass fsk_skin_pass(fsk_draw_context *context, fsk_pass_shader shader, int texture) {
    fsk_effects *effects = &context->effects;
    if (effects->skin_face != context->face) {
        start_face(context);
    }
    return (fsk_draw_pass){shader,
                           {FSK_IMAGE_SECOND, FSK_IMAGE_SMALL_B, FSK_IMAGE_TEXTURE},
                           context->first_texture + texture,
                           FSK_IMAGE_PICTURE,
                           FSK_WRITE_OVER,
                           .mask = context->mask};
}

void fsk_skin_tile_from_image(const fsk_draw_context *context, float transform[4]) {
    const fsk_box tile = tile_of(context);
    const fsk_box shown = shown_in_tile(context);
    transform[0] = (tile.right - tile.left) / (shown.right - shown.left);
    transform[1] = (tile.bottom - tile.top) / (shown.bottom - shown.top);
    transform[2] = tile.left - shown.left * transform[0];
    transform[3] = tile.top - shown.top * transform[1];
}

void fsk_skin_tile_point(const fsk_draw_context *context, const float point_px[2], float point[2]) {
    float transform[4];
    fsk_skin_tile_from_image(context, transform);
    fsk_image_point(context, point_px, point);
    point[0] = point[0] * transform[0] + transform[2];
    point[1] = point[1] * transform[1] + transform[3];
}

// Bits for the sides of the region that the vertex lies beyond.
static unsigned sides_beyond(const fsk_flat_vertex *vertex, fsk_box region) {
    const float across = fabsf(vertex->u - 0.5f);
    return (across < region.left) | (across > region.right) << 1 | (vertex->v < region.top) << 2 |
           (vertex->v > region.bottom) << 3;
}

static bool reaches_into(const fsk_flat_mesh *mesh, const uint16_t corners[3], fsk_box region) {
    return !(sides_beyond(&mesh->vertices[corners[0]], region) &
             sides_beyond(&mesh->vertices[corners[1]], region) &
             sides_beyond(&mesh->vertices[corners[2]], region));
}

void fsk_skin_draw(fsk_draw_context *context, fsk_pass_stage stage, fsk_draw_pass *pass,
                   const fsk_flat_mesh *mesh, fsk_box region, float opacity) {
    uint16_t numbers[FSK_FLAT_MESH_MAX_VERTICES] = {0}; // In the pass, from 1.
    uint16_t count = 0;
    fsk_box box_px = FSK_EMPTY_BOX;
    for (int i = 0; i < mesh->index_count; i += 3) {
        for (int k = 0; k < 3 && reaches_into(mesh, mesh->indices + i, region); k++) {
            const fsk_flat_vertex *corner = &mesh->vertices[mesh->indices[i + k]];
            fsk_box_include(&box_px, (vec2){corner->x, corner->y});
        }
    }
    if (!(box_px.left < box_px.right)) {
        return;
    }
    // Each blended mask has a copy of its own, so that it blends with those before it.
    fsk_pass_copy_box(context, stage == FSK_STAGE_BLENDED_MASKS ? stage : stage - 1,
                      fsk_image_box(context, box_px));
    fsk_pass_begin(context, pass);
    for (const uint16_t *corners = mesh->indices; corners < mesh->indices + mesh->index_count;
         corners += 3) {
        if (!reaches_into(mesh, corners, region)) {
            continue;
        }
        uint16_t *indices = fsk_list_add(context->list, FSK_LIST_INDICES, 3);
        for (int i = 0; i < 3; i++) {
            if (!numbers[corners[i]]) {
                const fsk_flat_vertex *flat = &mesh->vertices[corners[i]];
                vec2 at;
                fsk_image_point(context, (vec2){flat->x, flat->y}, at);
                *(fsk_sprite_vertex *)fsk_list_add(context->list, FSK_LIST_VERTICES, 1) =
                    fsk_pass_vertex(at, (vec2){flat->u, flat->v}, flat->opacity * opacity);
                numbers[corners[i]] = ++count;
            }
            indices[i] = (uint16_t)(numbers[corners[i]] - 1);
        }
    }
    fsk_pass_end(context, stage, pass);
}

void fsk_skin_blend_frame(fsk_draw_context *context, fsk_flat_mesh *mesh, bool is_overlay) {
    const fsk_appearance *appearance = context->appearance;
    if (appearance->frame->level_count == 0) {
        return;
    }
    const fsk_box box_px = box_of(mesh);
    const float size_px = fmaxf(box_px.right - box_px.left, box_px.bottom - box_px.top);
    const fsk_box cell = fsk_choose_cell(appearance->frame, size_px, size_px)->in_texture;
    for (fsk_flat_vertex *at = mesh->vertices; at < mesh->vertices + mesh->vertex_count; at++) {
        at->u = glm_lerp(cell.left, cell.right, at->u);
        at->v = glm_lerp(cell.top, cell.bottom, at->v);
    }
    fsk_draw_pass pass = {FSK_PASS_BLEND,
                          {FSK_IMAGE_SECOND, FSK_IMAGE_TEXTURE},
                          context->first_texture + appearance->texture,
                          FSK_IMAGE_PICTURE,
                          FSK_WRITE_OVER,
                          .mask = context->mask,
                          .parameters = {{appearance->tint[0], appearance->tint[1],
                                          appearance->tint[2], is_overlay}}};
    fsk_skin_draw(context, FSK_STAGE_BLENDED_MASKS, &pass, mesh, FSK_WHOLE_IMAGE,
                  appearance->opacity);
}
