#include "config/loader.h"

#include "core/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

fsk_pack_path fsk_loader_path(const fsk_loader *loader, const char *dirname, const char *name) {
    fsk_pack_path path;
    // A name that is cut here is still too long to match a file.
    snprintf(path.text, sizeof path.text, "%s%.*s%s%.*s", loader->folder, FSK_MAX_PATH_BYTES,
             dirname ? dirname : "", dirname ? "/" : "", FSK_MAX_PATH_BYTES + 1, name);
    return path;
}

fsk_result fsk_loader_find_file(const fsk_loader *loader, const char *dirname, const char *name,
                                const fsk_source_file **file, fsk_error *error) {
    const fsk_pack_path path = fsk_loader_path(loader, dirname, name);
    return fsk_source_look_up(loader->source, path.text, file, error);
}

fsk_result fsk_loader_out_of_memory(fsk_loader *loader) {
    return fsk_problems_error(&loader->problems, FSK_ERROR_MEMORY, "%s: out of memory",
                              fsk_source_name(loader->source));
}

void fsk_loader_begin_step(fsk_loader *loader, float end) {
    loader->step_start = loader->step_end;
    loader->step_end = end;
}

fsk_result fsk_loader_progress(fsk_loader *loader, float fraction) {
    const float left = (1.0f - fraction) * (loader->step_end - loader->step_start);
    loader->progress = fmaxf(loader->progress, loader->step_end - left);
    fsk_meter *meter = loader->meter;
    if (meter->stop == FSK_METER_RUNNING && loader->options.on_progress &&
        !loader->options.on_progress(loader->options.user, loader->progress)) {
        meter->stop = FSK_METER_CANCELLED;
    }
    return meter->stop == FSK_METER_RUNNING ? FSK_OK : FSK_ERROR_CANCELLED;
}

void fsk_loader_allow_picture(fsk_loader *loader, int width_px, int height_px) {
    const size_t bytes = (size_t)width_px * (size_t)height_px * 4;
    if (bytes > loader->largest_picture_bytes) {
        loader->meter->limit_bytes += bytes - loader->largest_picture_bytes;
        loader->largest_picture_bytes = bytes;
    }
}

fsk_result fsk_loader_spend(fsk_loader *loader, uint64_t work) {
    return fsk_meter_spend(loader->meter, work) ? FSK_OK : FSK_ERROR_CANCELLED;
}

fsk_result fsk_loader_missing(fsk_loader *loader, fsk_error *error) {
    const char *skipped = fsk_source_skipped_path(loader->source);
    if (skipped) {
        fsk_error_append(error, " (%s is a link or a device, and only real files count)", skipped);
    }
    size_t count = 0;
    const fsk_source_file *files = fsk_source_files(loader->source, &count);
    for (size_t i = 0; i < count; i++) {
        const size_t size = strlen(files[i].path);
        if (fsk_text_valid_size(files[i].path, size) < size) {
            fsk_error_append(error, " (the name %s is not UTF-8; zip the pack with UTF-8 names)",
                             files[i].path);
            break;
        }
    }
    return fsk_problems_add(&loader->problems, error);
}

fsk_result fsk_loader_read_file(fsk_loader *loader, const char *label, fsk_pack_path path,
                                size_t limit_bytes, fsk_loaded_file *loaded) {
    const fsk_source_file *file = NULL;
    fsk_error error;
    if (fsk_source_look_up(loader->source, path.text, &file, &error) != FSK_OK) {
        fsk_error_prefix(&error, "%s: ", label);
        return fsk_problems_add(&loader->problems, &error);
    }
    if (!file) {
        fsk_error_set(&error, FSK_ERROR_FILE, "%s: %s is missing; add it", label, path.text);
        return fsk_loader_missing(loader, &error);
    }
    if (file->size_bytes > limit_bytes) {
        return fsk_problems_error(&loader->problems, FSK_ERROR_LIMIT,
                                  "%s: %s is past the limit of %zu MiB", label, file->path,
                                  limit_bytes >> 20);
    }
    const size_t size = (size_t)file->size_bytes;
    FSK_TRY(fsk_loader_spend(loader, 16 * (uint64_t)size));
    *loaded = (fsk_loaded_file){file->path, fsk_alloc(&loader->options.allocator, size + 1), size};
    if (!loaded->bytes) {
        return fsk_loader_out_of_memory(loader);
    }
    loaded->bytes[size] = '\0';
    if (fsk_source_read(loader->source, file, loaded->bytes, size, &error) != FSK_OK) {
        fsk_free(&loader->options.allocator, loaded->bytes);
        return fsk_problems_add(&loader->problems, &error);
    }
    return FSK_OK;
}
