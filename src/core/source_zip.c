// A zip, in a file or in memory, as a source.
#include "core/source_kind.h"

#include "core/error.h"
#include "core/meter.h"

typedef struct zip_origin {
    const char *path; ///< NULL for a zip in memory.
    const void *bytes;
    size_t size_bytes;
} zip_origin;

#if FSK_WITH_ZIP

#include <unzip.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    BYTES_PER_READ = 1 << 20, ///< A load can be cancelled between reads.
    WORK_PER_BYTE = 4,
    WORK_PER_ENTRY = 4096,
    /// Higher, because the amount to skip is not known before the load starts.
    WORK_PER_SKIPPED_BYTE = 32,
    READER_BYTES = 64 << 10, ///< What minizip and zlib take from malloc for an open entry.
};

// One reader of the zip. The first reads whole files. Deflated data can only be read forwards, so
// each file that is read in parts gets a further reader, which keeps its position.
typedef struct zip {
    unzFile archive;
    uint64_t position; ///< Within a zip in memory.
    struct zip *next;
    const fsk_source_file *file; ///< The one read in parts.
    uint64_t offset;             ///< Within it; UINT64_MAX while it is not open.
} zip;

static voidpf memory_open(voidpf source, const void *reader, int mode) {
    (void)source, (void)mode;
    return (voidpf)reader;
}

static uLong memory_read(voidpf opaque, voidpf stream, void *buffer, uLong size) {
    const fsk_source *source = opaque;
    zip *state = stream;
    const size_t left = source->size_bytes - (size_t)state->position;
    const size_t count = size < left ? size : left;
    memcpy(buffer, source->bytes + state->position, count);
    state->position += count;
    return (uLong)count;
}

static ZPOS64_T memory_tell(voidpf source, voidpf stream) {
    (void)source;
    return ((zip *)stream)->position;
}

static long memory_seek(voidpf source, voidpf stream, ZPOS64_T offset, int origin) {
    const size_t size = ((fsk_source *)source)->size_bytes;
    zip *state = stream;
    const uint64_t bases[] = {[ZLIB_FILEFUNC_SEEK_SET] = 0,
                              [ZLIB_FILEFUNC_SEEK_CUR] = state->position,
                              [ZLIB_FILEFUNC_SEEK_END] = size};
    if (bases[origin] + offset > size) {
        return -1;
    }
    state->position = bases[origin] + offset;
    return 0;
}

static int memory_no_error(voidpf source, voidpf stream) {
    (void)source, (void)stream;
    return 0;
}

static fsk_result fail_damaged(fsk_error *error) {
    return FSK_FAIL(error, FSK_ERROR_FORMAT, "is damaged; download or zip the pack again");
}

// minizip returns the same code for a failed read and for corrupt data, so check errno. EINVAL
// comes from seeking to a corrupt offset.
static fsk_result fail_reading(fsk_error *error) {
    return errno && errno != EINVAL
               ? FSK_FAIL(error, FSK_ERROR_FILE, "cannot be read: %s", strerror(errno))
               : fail_damaged(error);
}

static fsk_entry_type entry_type(const unz_file_info64 *info, const char *name) {
    // The zip format keeps the Unix mode in the upper half of the external attributes.
    enum {
        TYPE_BITS = 0170000,
        LINK = 0120000,
        FOLDER = 0040000
    };
    const uLong type = (info->external_fa >> 16) & TYPE_BITS;
    const size_t size = strlen(name);
    if (type == FOLDER || size == 0 || strchr("/\\", name[size - 1])) {
        return FSK_ENTRY_FOLDER;
    }
    // `zip -` marks data from standard input as a pipe, so only links are treated as special.
    return type == LINK ? FSK_ENTRY_SPECIAL : FSK_ENTRY_FILE;
}

// A zip does not say which code page its names are in, but some archivers add each in UTF-8, in
// Info-ZIP's Unicode Path field: a version, the checksum of the other name, and the text.
static void use_unicode_path(const uint8_t *extra, size_t size, char name[FSK_MAX_PATH_BYTES + 2]) {
    const uLong checksum = crc32(0, (const Bytef *)name, (uInt)strlen(name));
    const uint8_t start[] = {1, (uint8_t)checksum, (uint8_t)(checksum >> 8),
                             (uint8_t)(checksum >> 16), (uint8_t)(checksum >> 24)};
    for (size_t at = 0; at + 4 <= size;) {
        const uint8_t *field = extra + at;
        const size_t length = field[2] | (size_t)field[3] << 8;
        at += 4 + length;
        if (at <= size && memcmp(field, "up", 2) == 0 && length > sizeof start &&
            memcmp(field + 4, start, sizeof start) == 0) {
            snprintf(name, FSK_MAX_PATH_BYTES + 2, "%.*s", (int)(length - sizeof start),
                     (const char *)field + 4 + sizeof start);
        }
    }
}

static fsk_result list_entries(fsk_source *source, unzFile archive, fsk_error *error) {
    unz_global_info64 global;
    if (unzGetGlobalInfo64(archive, &global) != UNZ_OK) {
        return fail_damaged(error);
    }
    if (global.number_entry == 0) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT, "is empty, or is cut short");
    }
    for (uint64_t i = 0; i < global.number_entry; i++) {
        char name[FSK_MAX_PATH_BYTES + 2] = "";
        uint8_t extra[2 * FSK_MAX_PATH_BYTES];
        unz_file_info64 info;
        unz64_file_pos position;
        if ((i == 0 ? unzGoToFirstFile(archive) : unzGoToNextFile(archive)) != UNZ_OK ||
            unzGetCurrentFileInfo64(archive, &info, name, sizeof name - 1, extra, sizeof extra,
                                    NULL, 0) ||
            unzGetFilePos64(archive, &position) != UNZ_OK) {
            return fail_damaged(error);
        }
        if (!fsk_meter_advance(fsk_meter_of(&source->arena.allocator), WORK_PER_ENTRY)) {
            return FSK_FAIL_MEMORY(error);
        }
        use_unicode_path(
            extra, info.size_file_extra < sizeof extra ? info.size_file_extra : sizeof extra, name);
        const fsk_source_file file = {
            .path = name,
            .size_bytes = info.uncompressed_size,
            .locator = {position.pos_in_zip_directory, position.num_of_file}};
        FSK_TRY(fsk_source_add(source, entry_type(&info, name), file, error));
    }
    return FSK_OK;
}

// `path` is NULL for a zip in memory.
static fsk_result open_reader(fsk_source *source, const char *path, zip *reader, fsk_error *error) {
    zlib_filefunc64_def memory = {.zopen64_file = memory_open,
                                  .zread_file = memory_read,
                                  .ztell64_file = memory_tell,
                                  .zseek64_file = memory_seek,
                                  .zclose_file = memory_no_error,
                                  .zerror_file = memory_no_error,
                                  .opaque = source};
    errno = 0;
    reader->archive = path ? unzOpen64(path) : unzOpen2_64(reader, &memory);
    if (!reader->archive && (errno == EACCES || errno == EMFILE)) {
        return FSK_FAIL(error, FSK_ERROR_FILE, "cannot be opened: %s", strerror(errno));
    }
    if (!reader->archive) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT,
                        "is not a zip, or is cut short; give the pack's folder or a whole zip");
    }
    return FSK_OK;
}

static fsk_result open_zip(fsk_source *source, const void *argument, fsk_error *error) {
    const zip_origin *origin = argument;
    zip *reader = FSK_ARENA_NEW(&source->arena, zip, 1);
    if (!reader) {
        return FSK_FAIL_MEMORY(error);
    }
    source->state = reader;
    source->bytes = origin->bytes;
    source->size_bytes = origin->size_bytes;
    FSK_TRY(open_reader(source, origin->path, reader, error));
    return list_entries(source, reader->archive, error);
}

static fsk_result open_entry(unzFile archive, const fsk_source_file *file, fsk_error *error) {
    const unz64_file_pos position = {file->locator[0], file->locator[1]};
    unz_file_info64 info;
    errno = 0;
    if (unzGoToFilePos64(archive, &position) != UNZ_OK ||
        unzGetCurrentFileInfo64(archive, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK) {
        return fail_reading(error);
    }
    if (info.flag & 1) {
        return FSK_FAIL(error, FSK_ERROR_UNSUPPORTED, "is encrypted; zip it without a password");
    }
    if (info.compression_method != 0 && info.compression_method != Z_DEFLATED) {
        return FSK_FAIL(error, FSK_ERROR_UNSUPPORTED,
                        "is compressed by method %lu; zip it with Deflate, the usual one",
                        info.compression_method);
    }
    return unzOpenCurrentFile(archive) == UNZ_OK ? FSK_OK : fail_reading(error);
}

static bool read_next(fsk_source *source, unzFile archive, void *buffer, size_t size_bytes) {
    fsk_meter *meter = fsk_meter_of(&source->arena.allocator);
    bool whole = true;
    for (size_t at = 0; whole && at < size_bytes; at += BYTES_PER_READ) {
        const size_t size = size_bytes - at < BYTES_PER_READ ? size_bytes - at : BYTES_PER_READ;
        whole = fsk_meter_advance(meter, size * WORK_PER_BYTE);
        errno = 0; // The host's callback may have run.
        whole =
            whole && unzReadCurrentFile(archive, (char *)buffer + at, (unsigned)size) == (int)size;
    }
    return whole;
}

static fsk_result check_size(uint64_t size_bytes, fsk_error *error) {
    return size_bytes <= FSK_MAX_FILE_BYTES
               ? FSK_OK
               : FSK_FAIL(error, FSK_ERROR_LIMIT, "is past the limit of %d MiB a file",
                          FSK_MAX_FILE_BYTES >> 20);
}

static fsk_result read_from_zip(fsk_source *source, const fsk_source_file *file, void *buffer,
                                size_t size_bytes, fsk_error *error) {
    unzFile archive = ((zip *)source->state)->archive;
    FSK_TRY(check_size(size_bytes, error));
    FSK_TRY(open_entry(archive, file, error));
    const bool whole = read_next(source, archive, buffer, size_bytes);
    // Closing compares the checksum, if the whole file was read.
    const bool intact = unzCloseCurrentFile(archive) == UNZ_OK;
    return intact && whole ? FSK_OK : fail_reading(error);
}

// A file's reader is made when its first frame is measured, so never after the load.
static fsk_result find_reader(fsk_source *source, const fsk_source_file *file, zip **found,
                              fsk_error *error) {
    zip *last = source->state;
    while (last->file != file && last->next) {
        last = last->next;
    }
    *found = last;
    if (last->file == file) {
        return FSK_OK;
    }
    *found = FSK_ARENA_NEW(&source->arena, zip, 1);
    if (!*found || !fsk_meter_reserve(fsk_meter_of(&source->arena.allocator), READER_BYTES)) {
        return FSK_FAIL_MEMORY(error);
    }
    **found = (zip){.file = file, .offset = UINT64_MAX};
    FSK_TRY(open_reader(source, source->bytes ? NULL : source->name, *found, error));
    source->reader_bytes += READER_BYTES;
    last->next = *found;
    return FSK_OK;
}

static fsk_result read_at(fsk_source *source, const fsk_source_file *file, uint64_t offset,
                          void *buffer, size_t size_bytes, fsk_error *error) {
    zip *reader = NULL;
    FSK_TRY(check_size(offset + size_bytes, error));
    FSK_TRY(find_reader(source, file, &reader, error));
    uint64_t at = reader->offset;
    reader->offset = UINT64_MAX;
    if (at > offset) {
        // This also closes the entry if it is open.
        FSK_TRY(open_entry(reader->archive, file, error));
        at = 0;
    }
    bool whole = true;
    for (uint8_t skipped[4096]; whole && at < offset; at += sizeof skipped) {
        const size_t size = offset - at < sizeof skipped ? (size_t)(offset - at) : sizeof skipped;
        whole =
            fsk_meter_spend(fsk_meter_of(&source->arena.allocator), size * WORK_PER_SKIPPED_BYTE) &&
            read_next(source, reader->archive, skipped, size);
    }
    if (!whole || !read_next(source, reader->archive, buffer, size_bytes)) {
        return fail_reading(error);
    }
    reader->offset = offset + size_bytes;
    return FSK_OK;
}

static void close_zip(fsk_source *source) {
    for (const zip *reader = source->state; reader && reader->archive; reader = reader->next) {
        unzClose(reader->archive);
    }
}

static const fsk_source_kind zip_kind = {
    .open = open_zip, .read = read_from_zip, .read_at = read_at, .close = close_zip};

#else

static fsk_result refuse_zip(fsk_source *source, const void *argument, fsk_error *error) {
    (void)source, (void)argument;
    return FSK_FAIL(error, FSK_ERROR_UNSUPPORTED,
                    "this build reads no zips (FSK_WITH_ZIP is off); give the pack's folder");
}

static const fsk_source_kind zip_kind = {.open = refuse_zip};

#endif

fsk_result fsk_source_open_zip_file(const char *path, const fsk_allocator *allocator,
                                    fsk_source **source, fsk_error *error) {
    const zip_origin origin = {.path = path};
    return fsk_source_open(&zip_kind, path, &origin, allocator, source, error);
}

fsk_result fsk_source_open_zip_memory(const void *bytes, size_t size_bytes,
                                      const fsk_allocator *allocator, fsk_source **source,
                                      fsk_error *error) {
    const zip_origin origin = {.bytes = bytes, .size_bytes = size_bytes};
    return fsk_source_open(&zip_kind, "(zip)", &origin, allocator, source, error);
}
