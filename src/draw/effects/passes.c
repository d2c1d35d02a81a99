#include "draw/effects/passes.h"

#include <string.h>

void fsk_pass_capacity(size_t pass_count, size_t vertex_count, size_t index_count,
                       size_t *capacity) {
    capacity[FSK_LIST_PASSES] += pass_count;
    capacity[FSK_LIST_VERTICES] += 4 * pass_count + vertex_count;
    capacity[FSK_LIST_INDICES] += 6 * pass_count + index_count;
}

void fsk_image_point(const fsk_draw_context *context, const float point_px[2], float point[2]) {
    const fsk_projection *projection = &context->projection;
    const float across = point_px[0] / projection->width_px;
    point[0] = projection->mirrors_faces ? 1.0f - across : across;
    point[1] = point_px[1] / projection->height_px;
}

fsk_box fsk_image_box(const fsk_draw_context *context, fsk_box box_px) {
    vec2 ends[2];
    fsk_image_point(context, (vec2){box_px.left, box_px.top}, ends[0]);
    fsk_image_point(context, (vec2){box_px.right, box_px.bottom}, ends[1]);
    return (fsk_box){fminf(ends[0][0], ends[1][0]), ends[0][1], fmaxf(ends[0][0], ends[1][0]),
                     ends[1][1]};
}

fsk_sprite_vertex fsk_pass_vertex(const float at[2], const float uv[2], float opacity) {
    return (fsk_sprite_vertex){{2 * at[0] - 1, 2 * at[1] - 1, 0, 1}, {uv[0], uv[1]}, opacity};
}

void fsk_pass_begin(fsk_draw_context *context, fsk_draw_pass *pass) {
    pass->first_vertex = (uint32_t)context->list->arrays[FSK_LIST_VERTICES].count;
    pass->first_index = (uint32_t)context->list->arrays[FSK_LIST_INDICES].count;
}

// Has no width if the triangles are outside the image, or if extreme landmarks have overflowed
// them.
static fsk_rect area_of(const fsk_sprite_vertex *vertices, size_t count) {
    vec2 least = {1, 1};
    vec2 most = {0, 0};
    float sum = 0;
    for (size_t i = 0; i < count; i++) {
        vec2 at = {vertices[i].position[0] / 2 + 0.5f, vertices[i].position[1] / 2 + 0.5f};
        sum += at[0] + at[1] + vertices[i].uv[0] + vertices[i].uv[1];
        glm_vec2_clamp(at, 0, 1);
        glm_vec2_minv(least, at, least);
        glm_vec2_maxv(most, at, most);
    }
    return (fsk_rect){least[0], least[1], isfinite(sum) ? most[0] - least[0] : 0,
                      most[1] - least[1]};
}

void fsk_pass_end(fsk_draw_context *context, fsk_pass_stage stage, fsk_draw_pass *pass) {
    fsk_list_builder *list = context->list;
    struct fsk_list_storage *vertices = &list->arrays[FSK_LIST_VERTICES];
    pass->index_count = (uint32_t)list->arrays[FSK_LIST_INDICES].count - pass->first_index;
    pass->area = area_of((fsk_sprite_vertex *)vertices->items + pass->first_vertex,
                         vertices->count - pass->first_vertex);
    if (!(pass->area.width > 0 && pass->area.height > 0)) {
        vertices->count = pass->first_vertex;
        list->arrays[FSK_LIST_INDICES].count = pass->first_index;
        return;
    }
    fsk_list_pass *place = fsk_list_add(list, FSK_LIST_PASSES, 1);
    for (; place != list->arrays[FSK_LIST_PASSES].items && place[-1].stage > (int)stage; place--) {
        place[0] = place[-1];
    }
    *place = (fsk_list_pass){*pass, (int)stage};
    if (stage == FSK_STAGE_COLOR || list->published.picture_image == FSK_IMAGE_NONE) {
        list->published.picture_image = stage == FSK_STAGE_COLOR ? pass->output : FSK_IMAGE_PICTURE;
    }
}

fsk_sprite_vertex *fsk_pass_add_quad(fsk_draw_context *context) {
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    memcpy(fsk_list_add(context->list, FSK_LIST_INDICES, 6), indices, sizeof indices);
    return fsk_list_add(context->list, FSK_LIST_VERTICES, 4);
}

void fsk_pass_add_box(fsk_draw_context *context, fsk_pass_stage stage, fsk_draw_pass pass,
                      fsk_box to, fsk_box from) {
    fsk_pass_begin(context, &pass);
    fsk_sprite_vertex *corners = fsk_pass_add_quad(context);
    for (int i = 0; i < 4; i++) {
        corners[i] = fsk_pass_vertex(
            (vec2){i & 1 ? to.right : to.left, i & 2 ? to.bottom : to.top},
            (vec2){i & 1 ? from.right : from.left, i & 2 ? from.bottom : from.top}, 1);
    }
    fsk_pass_end(context, stage, &pass);
}

void fsk_pass_copy_box(fsk_draw_context *context, fsk_pass_stage stage, fsk_box box) {
    const float margin = 0.005f;
    const fsk_box wider = {fmaxf(box.left - margin, 0), fmaxf(box.top - margin, 0),
                           fminf(box.right + margin, 1), fminf(box.bottom + margin, 1)};
    const fsk_draw_pass copy = {FSK_PASS_COPY, {FSK_IMAGE_PICTURE}, .output = FSK_IMAGE_SECOND};
    fsk_pass_add_box(context, stage, copy, wider, wider);
}
