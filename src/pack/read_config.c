#include "pack/read_config.h"

#include "core/json.h"
#include "pack/dialects/dialects.h"

static const fsk_config defaults = {
    .name = "",
    .dirname_key = "dirname",
    .number_key = "number",
    .app_triggers = {"tap"},
    .app_trigger_count = 1,
    .occluder = true,
    // From above, and a little to the left of the viewer.
    .lighting.direction = {-0.36f, 0.48f, 0.8f},
    // They add up to 1, so that white keeps its shading instead of clipping.
    .lighting.color = {0.7f, 0.7f, 0.7f},
    .lighting.ambient = {0.3f, 0.3f, 0.3f},
};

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
    fsk_reader reader = {
        .file_name = file_name, .arena = arena, .problems = problems, .config = config};
    const fsk_key *keys = fsk_choose_dialect(&reader, json.root);
    if (keys) {
        fsk_read_object(&reader, &(fsk_key){.members = keys}, json.root, config);
        fsk_link_nodes(&reader);
    }
    fsk_json_release(&json);
    return reader.result;
}
