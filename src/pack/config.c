// Reading a config, from its text to the choice of a dialect.
#include "pack/config_dialect.h"

#include "core/json.h"

static const fsk_config defaults = {
    .name = "",
    .dirname_key = "dirname",
    .number_key = "number",
    .app_triggers = {"tap"},
    .app_trigger_count = 1,
    .occluder = true,
    // From above, and a little to the left of the viewer.
    .light_direction = {-0.36f, 0.48f, 0.8f},
    // They add up to 1, so that white keeps its shading instead of clipping.
    .light_color = {0.7f, 0.7f, 0.7f},
    .ambient_color = {0.3f, 0.3f, 0.3f},
};

// A newer format may mean anything by its other keys, so they are left unread.
static bool version_is_known(fsk_reader *reader, const cJSON *root) {
    const cJSON *value = fsk_value_member(root, "formatVersion");
    if (!value) {
        return true;
    }
    const size_t mark = fsk_reader_enter(reader, "formatVersion");
    double version = 0;
    if (!fsk_value_to_number(value, &version) || version < 1) {
        fsk_reader_refuse(reader, value, "it must be a whole number, from 1");
    } else if (version > (double)FSK_FORMAT_VERSION) {
        fsk_reader_fail(reader, FSK_ERROR_NEWER_FORMAT,
                        "is %.10g, so the pack needs a newer library; this one reads version %d",
                        version, FSK_FORMAT_VERSION);
    }
    fsk_reader_leave(reader, mark);
    return reader->result != FSK_ERROR_NEWER_FORMAT;
}

// The first list or object under a key that is not ours: where another kit keeps its stickers.
static const cJSON *foreign_content(const cJSON *root) {
    for (const cJSON *member = root->child; member; member = member->next) {
        if ((cJSON_IsArray(member) || cJSON_IsObject(member)) &&
            !fsk_key_find(fsk_config_keys, member->string)) {
            return member;
        }
    }
    return NULL;
}

// CainCamera's other downloads also have a file named `json`.
static bool refuse_other_cain_file(fsk_reader *reader, const cJSON *root) {
    static const struct {
        const char *key, *kind;
    } kinds[] = {{"filterList", "colour filter"},
                 {"makeupList", "makeup pack"},
                 {"effectList", "video effect"}};
    for (size_t i = 0; i < FSK_COUNT_OF(kinds); i++) {
        if (fsk_value_member(root, kinds[i].key)) {
            fsk_reader_fail(reader, FSK_ERROR_UNSUPPORTED,
                            "has \"%s\", so this is a CainCamera %s and not a sticker pack; only "
                            "its packs with a \"stickerList\" are read",
                            kinds[i].key, kinds[i].kind);
            return true;
        }
    }
    return false;
}

// NULL for a format that we do not read.
static const fsk_key *choose_dialect(fsk_reader *reader, const cJSON *root) {
    if (!cJSON_IsObject(root) || fsk_value_member(root, "nodes")) {
        return fsk_config_keys;
    }
    if (fsk_value_member(root, "stickerList")) {
        return fsk_cain_keys;
    }
    if (refuse_other_cain_file(reader, root)) {
        return NULL;
    }
    const cJSON *foreign = foreign_content(root);
    if (!foreign) {
        return fsk_config_keys;
    }
    fsk_reader_fail(reader, FSK_ERROR_UNSUPPORTED,
                    "has \"%.60s\" but no \"nodes\", so it seems to be in another vendor's format; "
                    "only config.json with \"nodes\" and CainCamera's \"stickerList\" are read",
                    foreign->string);
    return NULL;
}

static void read_root(fsk_reader *reader, const cJSON *root, fsk_config_draft *draft) {
    const fsk_key *keys = version_is_known(reader, root) ? choose_dialect(reader, root) : NULL;
    if (!keys) {
        return;
    }
    const fsk_allocator *allocator = &reader->arena->allocator;
    draft->nodes = fsk_alloc_zeroed(allocator, FSK_MAX_NODES, sizeof *draft->nodes);
    if (!draft->nodes) {
        fsk_reader_fail(reader, FSK_ERROR_MEMORY, "cannot be read: out of memory");
        return;
    }
    fsk_read_object(reader, &(fsk_key){.members = keys}, root, draft);
    fsk_link_nodes(reader, draft);
    fsk_free(allocator, draft->nodes);
}

fsk_result fsk_config_read(char *text, size_t size, const char *file_name, fsk_arena *arena,
                           fsk_problems *problems, fsk_config *config) {
    *config = defaults;
    if (size > FSK_MAX_CONFIG_BYTES) {
        return fsk_problems_error(problems, FSK_ERROR_LIMIT,
                                  "%s: the file has %zu bytes, but the limit is %d MiB", file_name,
                                  size, FSK_MAX_CONFIG_BYTES >> 20);
    }
    fsk_json_blank_comments_and_commas(text, size);
    fsk_json json;
    fsk_error error = {0};
    if (fsk_json_load(text, size, file_name, &arena->allocator, &json, &error) != FSK_OK) {
        fsk_json_release(&json);
        return fsk_problems_add(problems, &error);
    }
    fsk_config_draft draft = {.config = defaults};
    fsk_reader reader = {
        .file_name = file_name, .arena = arena, .problems = problems, .config = &draft.config};
    read_root(&reader, json.root, &draft);
    fsk_json_release(&json);
    *config = draft.config;
    return reader.result;
}
