// Files packed into one, as CainCamera stores a sticker's frames. The index is text:
// "name:offset:size;" for each file.
#include "core/source_kind.h"

#include "core/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_INDEX_BYTES = 1 << 20,
    MAX_DIGITS = 18,
};

static bool read_number(const char *text, uint64_t *number) {
    const size_t digit_count = strspn(text, "0123456789");
    *number = strtoull(text, NULL, 10);
    return digit_count > 0 && digit_count <= MAX_DIGITS &&
           text[digit_count + strspn(text + digit_count, " \r\n")] == '\0';
}

static const char *join(fsk_arena *arena, const char *folder, const char *name) {
    const size_t size = strlen(folder) + strlen(name) + 2;
    char *path = FSK_ARENA_NEW(arena, char, size);
    if (path) {
        snprintf(path, size, "%s/%s", folder, name);
    }
    return path;
}

// As in CainCamera, an entry without exactly three fields is skipped.
static fsk_result add_entry(fsk_source *source, fsk_packed_file *packed, char *entry,
                            fsk_error *error) {
    char *offset = strchr(entry, ':');
    char *size = offset ? strchr(offset + 1, ':') : NULL;
    if (!size || strchr(size + 1, ':')) {
        return FSK_OK;
    }
    *offset++ = '\0';
    *size++ = '\0';
    const char *name = entry + strspn(entry, " \r\n");
    fsk_source_file file = {.packed = packed};
    if (!read_number(offset, &file.locator[0]) || !read_number(size, &file.size_bytes)) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT, "the offset or size of %.80s is not a number",
                        name);
    }
    if (file.locator[0] + file.size_bytes > packed->data->size_bytes) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT,
                        "%.80s lies past the end of %s, which is cut short", name,
                        packed->data->path);
    }
    file.path = file.key = join(&source->arena, packed->data->path, name);
    if (!file.path) {
        return FSK_FAIL_MEMORY(error);
    }
    packed->files[packed->file_count++] = file;
    return FSK_OK;
}

static fsk_result parse_index(fsk_source *source, char *text, size_t max_count,
                              fsk_packed_file *packed, fsk_error *error) {
    size_t count = 0;
    for (const char *at = text; *at; at++) {
        count += *at == ':';
    }
    count /= 2;
    if (count > max_count) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "lists %zu files, past the limit of %zu", count,
                        max_count);
    }
    packed->files = FSK_ARENA_NEW(&source->arena, fsk_source_file, count);
    if (!packed->files) {
        return FSK_FAIL_MEMORY(error);
    }
    for (char *entry = strsep(&text, ";"); entry; entry = strsep(&text, ";")) {
        FSK_TRY(add_entry(source, packed, entry, error));
    }
    if (packed->file_count == 0) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT, "lists no files as name:offset:size;");
    }
    return FSK_OK;
}

static fsk_result read_index(fsk_source *source, const fsk_source_file *index, size_t max_count,
                             fsk_packed_file *packed, fsk_error *error) {
    if (index->size_bytes > MAX_INDEX_BYTES) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "%s/%s: is past the limit of 1 MiB", source->name,
                        index->path);
    }
    const size_t size = (size_t)index->size_bytes;
    char *text = fsk_alloc_zeroed(&source->arena.allocator, size + 1, 1);
    fsk_result result =
        text ? fsk_source_read(source, index, text, size, error) : FSK_FAIL_MEMORY(error);
    if (result == FSK_OK) {
        result = parse_index(source, text, max_count, packed, error);
        fsk_error_prefix(result == FSK_OK ? NULL : error, "%s/%s: ", source->name, index->path);
    }
    fsk_free(&source->arena.allocator, text);
    return result;
}

static fsk_result keep_data(fsk_source *source, size_t max_kept_bytes, fsk_packed_file *packed,
                            fsk_error *error) {
    uint64_t kept_bytes = packed->data->size_bytes;
    for (const fsk_packed_file *other = source->packed_files; other; other = other->next) {
        kept_bytes += other->data->size_bytes;
    }
    if (packed->data->size_bytes > max_kept_bytes || kept_bytes > max_kept_bytes) {
        return FSK_FAIL(
            error, FSK_ERROR_LIMIT,
            "%s/%s: the app's file source reads only whole files, and the packed frames "
            "are past the %zu bytes that the memory budget has for them; open the pack "
            "as a folder or a zip, or raise the budget",
            source->name, packed->data->path, max_kept_bytes);
    }
    const size_t size = (size_t)packed->data->size_bytes;
    uint8_t *bytes = FSK_ARENA_NEW(&source->arena, uint8_t, size);
    packed->bytes = bytes;
    return bytes ? fsk_source_read(source, packed->data, bytes, size, error)
                 : FSK_FAIL_MEMORY(error);
}

fsk_result fsk_source_unpack(fsk_source *source, const fsk_unpack_request *request,
                             const fsk_source_file **files, size_t *count, fsk_error *error) {
    fsk_packed_file *packed = source->packed_files;
    while (packed && packed->data != request->data) {
        packed = packed->next;
    }
    if (!packed) {
        packed = FSK_ARENA_NEW(&source->arena, fsk_packed_file, 1);
        if (!packed) {
            return FSK_FAIL_MEMORY(error);
        }
        *packed = (fsk_packed_file){.next = source->packed_files, .data = request->data};
        FSK_TRY(read_index(source, request->index, request->max_count, packed, error));
        if (!source->kind->read_at) {
            FSK_TRY(keep_data(source, request->max_kept_bytes, packed, error));
        }
        source->packed_files = packed;
    }
    *files = packed->files;
    *count = packed->file_count;
    return FSK_OK;
}
