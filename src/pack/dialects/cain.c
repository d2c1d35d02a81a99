// CainCamera's dialect: a file named `json`, with a `stickerList`.
#include "pack/dialects/dialects.h"

#include "nodes/screen.h"
#include "nodes/sticker.h"

// The size in pixels of a `static` layer is taken to be meant for a picture this wide.
static const float static_screen_width_px = 720;

enum {
    STICKER,
    FRAME,
    STATIC
};
static const char *const types[] = {"sticker", "frame", "static", NULL};

enum {
    STICKER_ONLY_KEYS = 6 ///< The first rows of the table below.
};

// clang-format off
#define FIELD(field) FSK_FIELD(fsk_sticker, field)
static const fsk_key node_keys[] = {
    {"centerIndexList", fsk_read_anchor,       FIELD(anchor), .required = true},
    {"startIndex",      fsk_read_landmark,     FIELD(start_index), .required = true},
    {"endIndex",        fsk_read_landmark,     FIELD(end_index), .required = true},
    {"baseScale",       fsk_read_float,        FIELD(quad.ratio), FSK_RATIO_RANGE},
    {"offsetX",         fsk_read_float,        FIELD(quad.offset[0]), FSK_OFFSET_RANGE},
    {"offsetY",         fsk_read_float,        FIELD(quad.offset[1]), FSK_OFFSET_RANGE},

    {"type",            .read = NULL}, // It is read first, to choose the kind.
    {"stickerName",     fsk_read_path,         FIELD(quad.node.dirname), .required = true},
    {"width",           fsk_read_float,        FIELD(quad.width), FSK_SIZE_RANGE},
    {"height",          fsk_read_float,        FIELD(quad.height), FSK_SIZE_RANGE},
    {"frames",          fsk_read_frame_count,  FIELD(quad.node.frame_count), 1, FSK_MAX_FRAMES},
    {"duration",        fsk_read_milliseconds, FIELD(quad.node.frame_duration_us), FSK_DURATION_RANGE},
    {"stickerLooping",  fsk_read_flag,         FIELD(quad.node.loops)},
    {"audioPath",       fsk_read_path,         FIELD(quad.node.sound)},
    {"audioLooping",    fsk_read_flag,         FIELD(quad.node.sound_loops)},
    {"maxcount",        fsk_read_face_count,   FIELD(quad.node.max_faces), 1, FSK_MAX_FACES},
    {"action",          .read = NULL},
    {"alignMode",       .read = NULL}, // CainCamera reads it, and never uses it.
    {0},
};
// clang-format on

static bool is_sticker_key(const char *type, const char *name) {
    (void)type;
    return fsk_key_find(node_keys, name) != NULL;
}

static void convert_sticker(fsk_reader *reader, fsk_sticker *sticker) {
    // Its offsets are in whole sizes, and ours in halves.
    glm_vec2_scale(sticker->quad.offset, 2, sticker->quad.offset);
    sticker->anchor.max_yaw = glm_rad(50);
    sticker->anchor.max_pitch = glm_rad(30);
    fsk_sticker_check_width(reader, sticker);
}

static void convert_layer(fsk_screen *screen, bool is_static) {
    screen->quad.node.max_faces = 1;
    screen->fit = FSK_FIT_STRETCH;
    screen->pin = is_static ? FSK_PIN_BOTTOM_LEFT : FSK_NONE;
    if (is_static && screen->quad.width > 0) {
        screen->quad.ratio = glm_min(screen->quad.width / static_screen_width_px, 1);
    }
}

static bool read_node(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key, (void)field;
    const cJSON *given = fsk_value_member(value, "type");
    const int type = given ? fsk_name_index(types, cJSON_GetStringValue(given)) : STICKER;
    if (type == FSK_NONE) {
        fsk_reader_warn(reader,
                        "is skipped, as in CainCamera, since its type \"%.60s\" is not sticker, "
                        "frame or static",
                        cJSON_IsString(given) ? given->valuestring : "");
        return false;
    }
    reader->node_type = types[type];
    reader->is_key_of_other_type = is_sticker_key;
    fsk_node *node = type == STICKER ? fsk_node_read(reader, &fsk_sticker_kind, node_keys, value)
                                     : fsk_node_read(reader, &fsk_screen_kind,
                                                     node_keys + STICKER_ONLY_KEYS, value);
    if (!node) {
        return false;
    }
    if (type == STICKER) {
        convert_sticker(reader, (fsk_sticker *)node);
    } else {
        convert_layer((fsk_screen *)node, type == STATIC);
    }
    // Its sounds lie beside the frames.
    if (node->sound && node->dirname) {
        node->sound = fsk_reader_join(reader, node->dirname, "/", node->sound);
    }
    return true;
}

static bool read_nodes(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    reader->config->dirname_key = "stickerName";
    reader->config->number_key = "frames";
    const bool has_nodes = fsk_read_node_list(reader, key, value, read_node, field);
    if (!has_nodes && reader->result == FSK_OK) {
        fsk_reader_fail(
            reader, FSK_ERROR_FORMAT,
            "has nothing of type sticker, frame or static, so there is nothing to draw");
    }
    return has_nodes;
}

const fsk_key fsk_cain_keys[] = {
    {"name", fsk_read_text, FSK_FIELD(fsk_config, name)},
    {"icon", fsk_read_path, FSK_FIELD(fsk_config, icon)},
    {"stickerList", read_nodes, .members = node_keys, .required = true},
    {0},
};
