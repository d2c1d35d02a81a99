#include "gltf/document.h"

#include "gltf/limits.h"

#include <string.h>

static void prefix_location(fsk_gltf *gltf, const cJSON *where, const char *separator) {
    fsk_error_prefix(gltf->error, "%s", separator);
    if (!gltf->root || !fsk_json_prefix_path(gltf->root, where, gltf->error)) {
        fsk_error_prefix(gltf->error, "the model");
    }
    fsk_error_prefix(gltf->error, "%s: ", gltf->file_name);
}

void fsk_gltf_fail(fsk_gltf *gltf, fsk_result code, const cJSON *where, const char *format, ...) {
    if (fsk_gltf_failed(gltf)) {
        return;
    }
    gltf->result = FSK_FAIL(gltf->error, code, "%s", "");
    FSK_APPEND_ARGUMENTS(gltf->error, format);
    prefix_location(gltf, where, " ");
}

bool fsk_gltf_check(fsk_gltf *gltf, const cJSON *where, fsk_result result) {
    if (result != FSK_OK && !fsk_gltf_failed(gltf)) {
        gltf->result = result;
        prefix_location(gltf, where, ": ");
    }
    return !fsk_gltf_failed(gltf);
}

bool fsk_gltf_within(fsk_gltf *gltf, const cJSON *where, uint64_t count, uint32_t limit,
                     const char *things) {
    if (count > limit) {
        fsk_gltf_fail(gltf, FSK_ERROR_LIMIT, where,
                      "has %llu %s, but the limit is %u; simplify or split the model",
                      (unsigned long long)count, things, limit);
    }
    return !fsk_gltf_failed(gltf);
}

void *fsk_gltf_alloc(fsk_gltf *gltf, fsk_arena *arena, size_t count, size_t item_size) {
    if (fsk_gltf_failed(gltf)) {
        return NULL;
    }
    void *memory = fsk_arena_alloc(arena, count, item_size);
    if (!memory) {
        gltf->result = FSK_FAIL_MEMORY(gltf->error);
    }
    return memory;
}

const char *fsk_gltf_copy_text(fsk_gltf *gltf, fsk_arena *arena, const char *text) {
    char *copy = text ? FSK_GLTF_NEW(gltf, arena, char, strlen(text) + 1) : NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : "";
}

bool fsk_gltf_count_work(fsk_gltf *gltf, const cJSON *where, uint64_t number_count) {
    const uint64_t work = number_count * FSK_GLTF_WORK_PER_NUMBER;
    gltf->work += work;
    // The tool's import runs without a meter, so the limit is checked here too.
    if (!fsk_meter_spend(gltf->json.meter, work) || gltf->work > FSK_MAX_WORK) {
        fsk_gltf_fail(gltf, FSK_ERROR_LIMIT, where,
                      "takes the model past the limit on a load's work; use fewer vertices, morph "
                      "targets or keys");
    }
    return !fsk_gltf_failed(gltf);
}
