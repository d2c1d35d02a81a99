// Writes small packs for tests: PNG frames in folders, and zips of them.
#pragma once

#include "core/source.h"
#include "support/files.h"

#include <facesticker/pack.h>

/// For what a build may lack: `SKIP_UNLESS(FSK_WITH_ZIP);`
#define SKIP_UNLESS(feature) ((feature) ? (void)0 : skip())

/// The file of a source with this name, or NULL.
const fsk_source_file *find_file(const fsk_source *source, const char *name);

/// free() the data.
typedef struct blob {
    uint8_t *data;
    size_t size;
} blob;

typedef struct png_form {
    int width, height;
    int color_type; ///< 0 grey, 2 RGB, 3 palette, 4 grey and alpha, 6 RGBA.
    int depth;      ///< Bits a sample. At 16, each byte given is written twice.
    bool interlaced;
    bool apple; ///< Xcode's CgBI: the caller gives premultiplied BGRA.
    const uint8_t (*palette)[4];
    int palette_size;
    size_t padding_bytes; ///< Zeros after the last row, within the compressed data.
} png_form;

/// `samples` has one byte a sample, top row first.
blob encode_png(png_form form, const uint8_t *samples);
uint32_t png_checksum(const uint8_t *bytes, size_t size);
/// Lets a fuzzer's mutated chunks through to the decoder. Leaves other formats alone.
void mend_png_checksums(uint8_t *bytes, size_t size);

/// A progressive JPEG of 40x24 px, all (200, 100, 50).
blob orange_jpeg(void);

/// Straight RGBA. Makes the folders on the way.
void write_png(const char *file, int width, int height, const uint8_t *rgba);

/// Writes <pack>/<dirname>/<dirname>_000.png and so on. Frame i is opaque all over, in the colour
/// (i % 256, i / 256, 200), so a pixel tells which frame it is from.
void write_frames(const char *pack, const char *dirname, int count, int width, int height);

/// A scratch folder with this config.json.
path scratch_pack(const char *config);

typedef struct zip_entry {
    const char *name;
    const void *bytes;
    size_t size;
    unsigned unix_mode;       ///< Optional.
    unsigned flags;           ///< Optional: the zip format's general purpose bits.
    const char *unicode_name; ///< Optional: for Info-ZIP's Unicode Path field.
} zip_entry;

/// Deflated, with the names exactly as given.
blob encode_zip(const zip_entry *entries, size_t count);

/// A zip of all files in `folder`, each name starting with `wrapper`.
blob zip_folder(const char *folder, const char *wrapper);
