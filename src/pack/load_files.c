// The files that a pack hands to the app as they are: its icon and its sounds.
#include "pack/load.h"

enum {
    MAX_ICON_BYTES = 8 << 20,
    MAX_SOUNDS_BYTES = 32 << 20,
};

static fsk_result keep_file(fsk_loader *loader, const fsk_source_file *file, size_t limit_bytes,
                            const char *limit, fsk_pack_file *kept) {
    if (file->size_bytes > limit_bytes) {
        fsk_problems_error(&loader->problems, FSK_ERROR_LIMIT, "%s/%s: is past the limit of %s",
                           fsk_source_name(loader->source), file->path, limit);
        return FSK_OK;
    }
    const size_t size = (size_t)file->size_bytes;
    uint8_t *bytes = FSK_ARENA_NEW(loader->arena, uint8_t, size);
    *kept = (fsk_pack_file){fsk_arena_text(loader->arena, fsk_path_name(file->path)), bytes, size};
    if (!bytes || !kept->name) {
        return fsk_loader_out_of_memory(loader);
    }
    fsk_error error;
    if (fsk_source_read(loader->source, file, bytes, size, &error) != FSK_OK) {
        kept->bytes = NULL;
        fsk_problems_add(&loader->problems, &error);
    }
    return FSK_OK;
}

// A pack plays without its icon, so a bad one is only a warning.
fsk_result fsk_load_icon(fsk_loader *loader, fsk_pack_file *icon) {
    const char *name = loader->config->icon;
    const char *pack_name = fsk_source_name(loader->source);
    const fsk_source_file *file = NULL;
    fsk_error error;
    if (name && fsk_loader_find_file(loader, NULL, name, &file, &error) != FSK_OK) {
        fsk_problems_warn(&loader->problems, "%s: the icon %s", pack_name, error.message);
        return FSK_OK;
    }
    if (!file) {
        if (name) {
            fsk_problems_warn(&loader->problems, "%s/%s%s: the icon is missing; add it", pack_name,
                              loader->folder, name);
        }
        return FSK_OK;
    }
    FSK_TRY(keep_file(loader, file, MAX_ICON_BYTES, "8 MiB for an icon", icon));
    fsk_image_header header;
    if (icon->bytes &&
        fsk_image_measure(icon->bytes, icon->size_bytes, icon->size_bytes, &header, &error)) {
        fsk_problems_warn(&loader->problems, "%s/%s: the icon %s", pack_name, file->path,
                          error.message);
        *icon = (fsk_pack_file){0};
    }
    return FSK_OK;
}

typedef struct sound_loader {
    fsk_loader *loader;
    fsk_pack_file *sounds;
    size_t total_bytes;
    const fsk_source_file *files[FSK_MAX_NODES + FSK_MAX_MARKER_SOUNDS];
} sound_loader;

static fsk_result load_sound(sound_loader *load, const fsk_node *node, const char *name,
                             int index) {
    fsk_loader *loader = load->loader;
    const fsk_source_file *file = NULL;
    fsk_error error;
    if (fsk_loader_find_file(loader, NULL, name, &file, &error) != FSK_OK) {
        fsk_error_prefix(&error, "%s: the sound ", node->label);
        fsk_problems_add(&loader->problems, &error);
        return FSK_OK;
    }
    if (!file) {
        fsk_error_set(&error, FSK_ERROR_FILE, "%s: the sound %s%s is missing; add it", node->label,
                      loader->folder, name);
        fsk_loader_missing(loader, &error);
        return FSK_OK;
    }
    for (size_t other = 0; other < FSK_COUNT_OF(load->files); other++) {
        if (load->files[other] == file) {
            load->sounds[index] = load->sounds[other];
            return FSK_OK;
        }
    }
    load->files[index] = file;
    FSK_TRY(keep_file(loader, file, MAX_SOUNDS_BYTES - load->total_bytes,
                      "32 MiB for all sounds of a pack", &load->sounds[index]));
    load->total_bytes += load->sounds[index].size_bytes;
    return FSK_OK;
}

fsk_result fsk_load_sounds(fsk_loader *loader, fsk_pack_file *sounds, size_t *total_bytes) {
    const fsk_config *config = loader->config;
    sound_loader load = {.loader = loader, .sounds = sounds, .total_bytes = *total_bytes};
    for (int i = 0; i < config->node_count; i++) {
        const fsk_node *node = config->nodes[i];
        FSK_TRY(node->is_loadable && node->sound ? load_sound(&load, node, node->sound, i)
                                                 : FSK_OK);
        for (int k = 0; node->is_loadable && k < node->marker_count; k++) {
            const fsk_marker *marker = &node->markers[k];
            FSK_TRY(marker->sound ? load_sound(&load, node, marker->sound,
                                               config->node_count + marker->sound_index)
                                  : FSK_OK);
        }
    }
    *total_bytes = load.total_bytes;
    return FSK_OK;
}
