// What the tests of loading share.
#pragma once

#include "nodes/quad.h"
#include "pack/pack.h"
#include "support/packs.h"

/// A node on the nose, to be followed by more keys and the closing brace.
#define NODE(dirname) "{\"dirname\":\"" dirname "\",\"facePos\":46,\"startIndex\":1,\"endIndex\":31"
#define CONFIG(nodes) "{\"nodes\":[" nodes "]}"

static inline const fsk_quad *first_quad(const fsk_pack *pack) {
    return (const fsk_quad *)pack->config.nodes[0];
}

/// One problem a line.
typedef struct problem_log {
    char warnings[4096], errors[4096];
} problem_log;

/// Options that empty `log` and then fill it.
fsk_pack_options logging_options(problem_log *log);

fsk_pack *open_with_budget(const char *pack_path, size_t budget_bytes);

/// The texel at the centre of a frame's full-size cell.
const uint8_t *centre_texel(const fsk_frame *frame, const fsk_draw_texture *textures);

/// The index that write_frames put into a frame's colour.
int index_painted_in(const fsk_frame *frame, const fsk_draw_texture *textures);
