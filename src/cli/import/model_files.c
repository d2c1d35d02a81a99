#include "import/model_files.h"

#include "gltf/files.h"
#include "gltf/open.h"
#include "gltf/uri.h"
#include "toolkit/failure.h"
#include "toolkit/file.h"

#include <unistd.h>

typedef struct output_check {
    const char *output_path, *model_path;
    fsk_error *refusal; ///< Its code is FSK_OK until a file is the output.
} output_check;

bool model_files_find(const char *model_path, const char *name, char *found) {
    fsk_arena arena = {0};
    const fsk_result result = fsk_gltf_find_beside(model_path, name, &arena, found, NULL);
    fsk_arena_release(&arena);
    return result == FSK_OK;
}

static fsk_result check_and_fetch(const void *user, const char *name, fsk_arena *arena,
                                  fsk_gltf_bytes *bytes, fsk_error *error) {
    const output_check *check = user;
    char found[PATH_MAX];
    TRY(fsk_gltf_find_beside(check->model_path, name, arena, found, error));
    TRY(output_check_input(check->output_path, found, check->refusal));
    return fsk_gltf_read_file(found, arena, bytes, error);
}

fsk_result model_files_check_output(const char *output_path, const char *model_path,
                                    const char *bytes, size_t size, fsk_error *error) {
    if (access(output_path, F_OK) != 0) {
        return FSK_OK;
    }
    TRY(output_check_input(output_path, model_path, error));
    *error = (fsk_error){0};
    const output_check check = {output_path, model_path, error};
    fsk_error ignored = {0};
    fsk_gltf gltf = {.file_name = model_path,
                     .files = {check_and_fetch, &check},
                     .error = &ignored,
                     .caller_decodes_draco = true};
    fsk_gltf_open(&gltf, (fsk_gltf_bytes){(const uint8_t *)bytes, size}); // Reads the buffers.
    const fsk_gltf_items *images = &gltf.lists[FSK_GLTF_IMAGES];
    for (uint32_t i = 0; i < images->count; i++) {
        gltf.result = FSK_OK; // A missing picture must not hide the later ones.
        if (cJSON_HasObjectItem(images->at[i], "uri")) {
            fsk_gltf_read_uri(&gltf, images->at[i]);
        }
    }
    fsk_gltf_close(&gltf);
    return error->code;
}
