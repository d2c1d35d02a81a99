#include "pack/opening.h"

#include "support/test.h"

#include <stdio.h>
#include <string.h>

static void log_problem(void *user, fsk_severity severity, const char *message) {
    problem_log *log = user;
    char *text = severity == FSK_SEVERITY_ERROR ? log->errors : log->warnings;
    snprintf(text + strlen(text), sizeof log->errors - strlen(text), "%s\n", message);
}

fsk_pack_options logging_options(problem_log *log) {
    *log = (problem_log){0};
    return FSK_INIT(fsk_pack_options, .on_problem = log_problem, .user = log);
}

fsk_pack *open_with_budget(const char *pack_path, size_t budget_bytes) {
    const fsk_pack_options options =
        FSK_INIT(fsk_pack_options, .memory_budget_bytes = budget_bytes);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(pack_path, &options, &pack, &error));
    return pack;
}

const uint8_t *centre_texel(const fsk_frame *frame, const fsk_draw_texture *textures) {
    const fsk_draw_texture *texture = &textures[frame->texture];
    const fsk_box *box = &frame->levels[0].in_texture;
    const int x = (int)((box->left + box->right) / 2 * (float)texture->width_px);
    const int y = (int)((box->top + box->bottom) / 2 * (float)texture->height_px);
    assert_true(frame->level_count > 0 && texture->id != 0);
    assert_int_equal(texture->rows_due, texture->height_px);
    return texture->pixels + ((size_t)y * texture->width_px + x) * 4;
}

int index_painted_in(const fsk_frame *frame, const fsk_draw_texture *textures) {
    const uint8_t *texel = centre_texel(frame, textures);
    assert_int_equal(texel[2], 200);
    return texel[0] + 256 * texel[1];
}
