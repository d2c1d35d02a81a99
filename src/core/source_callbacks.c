// The host's own files as a source.
#include "core/source_kind.h"

#include "core/error.h"
#include "core/sized.h"

#include <string.h>

typedef struct listing {
    fsk_source *source;
    fsk_result result;
    fsk_error *error;
} listing;

// The host is asked for a file by the name that it listed, not by the normalised one.
static bool visit(void *context, const char *path, uint64_t size_bytes) {
    listing *list = context;
    if (list->result != FSK_OK || !path) {
        return list->result == FSK_OK;
    }
    fsk_source_file file = {.path = path, .size_bytes = size_bytes};
    const char *listed = fsk_arena_text(&list->source->arena, path);
    memcpy(file.locator, &listed, sizeof listed);
    list->result = listed ? fsk_source_add(list->source, FSK_ENTRY_FILE, file, list->error)
                          : FSK_FAIL_MEMORY(list->error);
    return list->result == FSK_OK;
}

static fsk_result open_callbacks(fsk_source *source, const void *argument, fsk_error *error) {
    fsk_file_source *host = FSK_ARENA_NEW(&source->arena, fsk_file_source, 1);
    if (!host) {
        return FSK_FAIL_MEMORY(error);
    }
    *host = *(const fsk_file_source *)argument;
    source->state = host;
    listing list = {.source = source, .error = error};
    if (!host->list(host->user, visit, &list) && list.result == FSK_OK) {
        return FSK_FAIL(error, FSK_ERROR_FILE, "the app's file source could not list its files");
    }
    return list.result;
}

static fsk_result read_from_host(fsk_source *source, const fsk_source_file *file, void *buffer,
                                 size_t size_bytes, fsk_error *error) {
    const fsk_file_source *host = source->state;
    const char *listed = NULL;
    memcpy(&listed, file->locator, sizeof listed);
    if (!host->read(host->user, listed, buffer, size_bytes)) {
        return FSK_FAIL(error, FSK_ERROR_FILE, "the app's file source could not read it");
    }
    return FSK_OK;
}

static void close_callbacks(fsk_source *source) {
    const fsk_file_source *host = source->state;
    if (host->close) {
        host->close(host->user);
    }
}

fsk_result fsk_source_open_callbacks(const fsk_file_source *callbacks,
                                     const fsk_allocator *allocator, fsk_source **source,
                                     fsk_error *error) {
    static const fsk_source_kind kind = {
        .open = open_callbacks, .read = read_from_host, .close = close_callbacks};
    *source = NULL;
    fsk_file_source host;
    FSK_TRY(FSK_SIZED_READ(fsk_file_source, &host, callbacks, error));

    // The source gets `close` only once it is open, so that every failure closes exactly once.
    fsk_file_source unclosed = host;
    unclosed.close = NULL;
    const fsk_result result =
        host.list && host.read
            ? fsk_source_open(&kind, "(pack)", &unclosed, allocator, source, error)
            : FSK_FAIL(error, FSK_ERROR_ARGUMENT, "fsk_file_source needs both list and read");
    if (result == FSK_OK) {
        *(fsk_file_source *)(*source)->state = host;
    } else if (host.close) {
        host.close(host.user);
    }
    return result;
}
