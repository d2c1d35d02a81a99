// Finds a pack's config among its files, inside however many wrapper folders.
#include "pack/load.h"
#include "pack/read_config.h"

#include <stdio.h>
#include <string.h>

static bool is_config(const char *path) {
    const char *name = fsk_path_name(path);
    return fsk_path_compare(name, "config.json", SIZE_MAX) == 0 ||
           fsk_path_compare(name, "json", SIZE_MAX) == 0;
}

static size_t folder_bytes(const char *path) {
    return (size_t)(fsk_path_name(path) - path);
}

static fsk_result explain_absence(fsk_loader *loader, const fsk_source_file *files, size_t count) {
    static const char other_vendor[] = "suggests another vendor's format, which is not supported";
    static const struct {
        const char *ending, *meaning;
        fsk_result code;
    } hints[] = {
        {"config.json.txt", "needs its .txt taken off", FSK_ERROR_FILE},
        {"params.txt", "suggests a FaceU effect, which is not supported", FSK_ERROR_UNSUPPORTED},
        {".zip", "may be the pack; open that itself", FSK_ERROR_FILE},
        {".json", other_vendor, FSK_ERROR_UNSUPPORTED},
        {".bundle", other_vendor, FSK_ERROR_UNSUPPORTED},
        {".deepar", other_vendor, FSK_ERROR_UNSUPPORTED},
        {".arexport", other_vendor, FSK_ERROR_UNSUPPORTED},
        {".lns", other_vendor, FSK_ERROR_UNSUPPORTED},
        {".plist", other_vendor, FSK_ERROR_UNSUPPORTED},
        {".xml", other_vendor, FSK_ERROR_UNSUPPORTED},
    };
    fsk_error error;
    fsk_error_set(&error, FSK_ERROR_FILE, "%s: has no config.json (nor CainCamera's \"json\")",
                  fsk_source_name(loader->source));
    for (size_t hint = 0; hint < FSK_COUNT_OF(hints); hint++) {
        for (size_t i = 0; i < count; i++) {
            if (fsk_path_ends_with(files[i].path, hints[hint].ending)) {
                fsk_error_append(&error, "; %s %s", files[i].path, hints[hint].meaning);
                error.code = hints[hint].code;
                return fsk_problems_add(&loader->problems, &error);
            }
        }
    }
    return fsk_loader_missing(loader, &error);
}

// The outermost config counts. One in a subfolder is ignored, but one beside it is an error.
static const fsk_source_file *find_config(fsk_loader *loader) {
    size_t count = 0;
    const fsk_source_file *files = fsk_source_files(loader->source, &count);
    const fsk_source_file *found = NULL;
    for (size_t i = 0; i < count; i++) {
        if (is_config(files[i].path) &&
            (!found || folder_bytes(files[i].path) < folder_bytes(found->path))) {
            found = &files[i];
        }
    }
    if (!found) {
        explain_absence(loader, files, count);
        return NULL;
    }
    const char *name = fsk_source_name(loader->source);
    const size_t size = folder_bytes(found->path);
    for (const fsk_source_file *other = files; other < files + count; other++) {
        if (other == found || !is_config(other->path)) {
            continue;
        }
        if (folder_bytes(other->path) == size || strncmp(other->path, found->path, size) != 0) {
            fsk_problems_error(&loader->problems, FSK_ERROR_FORMAT,
                               "%s: has two configs, %s and %s; a pack has one", name, found->path,
                               other->path);
            return NULL;
        }
        fsk_problems_warn(&loader->problems, "%s: %s is ignored, since there is %s", name,
                          other->path, found->path);
    }
    return found;
}

fsk_result fsk_load_config(fsk_loader *loader) {
    const fsk_source_file *file = find_config(loader);
    if (!file) {
        return loader->problems.first_error.code;
    }
    strncat(loader->folder, file->path, folder_bytes(file->path));
    char name[2 * FSK_MAX_PATH_BYTES];
    snprintf(name, sizeof name, "%s/%s", fsk_source_name(loader->source), file->path);
    if (file->size_bytes > FSK_MAX_CONFIG_BYTES) {
        return fsk_problems_error(&loader->problems, FSK_ERROR_LIMIT,
                                  "%s: has %llu bytes, past the limit of 1 MiB for a config", name,
                                  (unsigned long long)file->size_bytes);
    }
    const size_t size = (size_t)file->size_bytes;
    char *text = fsk_alloc_zeroed(&loader->options.allocator, size + 1, 1);
    if (!text) {
        return fsk_loader_out_of_memory(loader);
    }
    fsk_error error;
    fsk_result result = fsk_source_read(loader->source, file, text, size, &error);
    if (result == FSK_OK) {
        result =
            fsk_config_read(text, size, name, loader->arena, &loader->problems, loader->config);
        // The nodes that could be read still have their files checked.
        result = result == FSK_ERROR_FORMAT ? FSK_OK : result;
    } else {
        fsk_problems_add(&loader->problems, &error);
    }
    fsk_free(&loader->options.allocator, text);
    return result;
}
