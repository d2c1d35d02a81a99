// The three ways to open a pack.
#include "core/sized.h"
#include "pack/load.h"

enum {
    DEFAULT_BUDGET_BYTES = 64 << 20,
    DEFAULT_TEXTURE_SIDE_PX = 2048,
    SMALLEST_TEXTURE_SIDE_PX = 64, ///< What OpenGL ES 2.0 promises.
    LARGEST_TEXTURE_SIDE_PX = 8192,
};

static fsk_result read_options(const fsk_pack_options *given, fsk_pack_options *options,
                               fsk_pack **pack, fsk_error *error) {
    if (!pack) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "opening a pack: pack is NULL");
    }
    *pack = NULL;
    FSK_TRY(FSK_SIZED_READ(fsk_pack_options, options, given, error));
    if (options->memory_budget_bytes == 0) {
        options->memory_budget_bytes = DEFAULT_BUDGET_BYTES;
    }
    if (options->max_texture_size_px == 0) {
        options->max_texture_size_px = DEFAULT_TEXTURE_SIDE_PX;
    }
    if (options->max_texture_size_px < SMALLEST_TEXTURE_SIDE_PX) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "fsk_pack_options.max_texture_size_px is %d, but must be at least %d",
                        options->max_texture_size_px, SMALLEST_TEXTURE_SIDE_PX);
    }
    if (options->max_texture_size_px > LARGEST_TEXTURE_SIDE_PX) {
        options->max_texture_size_px = LARGEST_TEXTURE_SIDE_PX;
    }
    return FSK_OK;
}

fsk_result fsk_pack_open(const char *path, const fsk_pack_options *options, fsk_pack **pack,
                         fsk_error *error) {
    fsk_pack_options known;
    FSK_TRY(read_options(options, &known, pack, error));
    FSK_REQUIRE(error, path);
    fsk_loader loader;
    FSK_TRY(fsk_loader_start(&loader, &known, error));
    fsk_error failure;
    fsk_source_open_path(path, &loader.options.allocator, &loader.source, &failure);
    return fsk_pack_load(&loader, &failure, pack, error);
}

fsk_result fsk_pack_open_memory(const void *zip, size_t size_bytes, const fsk_pack_options *options,
                                fsk_pack **pack, fsk_error *error) {
    fsk_pack_options known;
    FSK_TRY(read_options(options, &known, pack, error));
    FSK_REQUIRE(error, zip);
    fsk_loader loader;
    FSK_TRY(fsk_loader_start(&loader, &known, error));
    fsk_error failure;
    fsk_source_open_zip_memory(zip, size_bytes, &loader.options.allocator, &loader.source,
                               &failure);
    return fsk_pack_load(&loader, &failure, pack, error);
}

fsk_result fsk_pack_open_source(const fsk_file_source *source, const fsk_pack_options *options,
                                fsk_pack **pack, fsk_error *error) {
    fsk_pack_options known;
    fsk_result result = read_options(options, &known, pack, error);
    FSK_REQUIRE(error, source);
    fsk_loader loader;
    result = result == FSK_OK ? fsk_loader_start(&loader, &known, error) : result;
    if (result != FSK_OK) {
        fsk_file_source host;
        if (FSK_SIZED_READ(fsk_file_source, &host, source, NULL) == FSK_OK && host.close) {
            host.close(host.user);
        }
        return result;
    }
    fsk_error failure;
    fsk_source_open_callbacks(source, &loader.options.allocator, &loader.source, &failure);
    return fsk_pack_load(&loader, &failure, pack, error);
}
