#include "support/packs.h"

#include "support/test.h"

#include <zlib.h>

#include <string.h>

const fsk_source_file *find_file(const fsk_source *source, const char *name) {
    const fsk_source_file *file = NULL;
    fsk_source_look_up(source, name, &file, NULL);
    return file;
}

static void put(blob *out, const void *bytes, size_t size) {
    uint8_t *grown = realloc(out->data, out->size + size + 1);
    if (!grown) {
        FAIL("out of memory");
    }
    if (size > 0) {
        memcpy(grown + out->size, bytes, size);
    }
    *out = (blob){grown, out->size + size};
}

static void put_big_endian(blob *out, uint32_t value) {
    put(out, (uint8_t[]){value >> 24, value >> 16, value >> 8, value}, 4);
}

static void put_little_endian(blob *out, size_t value, size_t size) {
    put(out, (uint8_t[]){value, value >> 8, value >> 16, value >> 24}, size);
}

uint32_t png_checksum(const uint8_t *bytes, size_t size) {
    return (uint32_t)crc32(0, bytes, (uInt)size);
}

// A zlib stream, or the bare deflate data within it.
static blob deflated(const void *bytes, size_t size, bool bare) {
    uLongf stream_size = compressBound(size);
    uint8_t *stream = malloc(stream_size);
    if (!stream || compress2(stream, &stream_size, bytes, size, Z_BEST_SPEED) != Z_OK) {
        FAIL("out of memory");
    }
    blob out = {0};
    put(&out, bare ? stream + 2 : stream, stream_size - (bare ? 6 : 0));
    free(stream);
    return out;
}

// Frees `body`.
static void put_chunk(blob *out, const char *type, blob body) {
    put_big_endian(out, (uint32_t)body.size);
    put(out, type, 4);
    put(out, body.data, body.size);
    put_big_endian(out, png_checksum(out->data + out->size - body.size - 4, body.size + 4));
    free(body.data);
}

// Packs every `step`-th pixel of a row of samples, from `first` on. Returns the size in bytes.
static size_t pack_row(png_form form, const uint8_t *samples, int y, int first, int step,
                       uint8_t *row) {
    const size_t channels = (size_t[]){1, 0, 3, 1, 2, 0, 4}[form.color_type];
    samples += (size_t)y * form.width * channels;
    if (form.depth == 8 && step == 1) {
        memcpy(row, samples, form.width * channels);
        return form.width * channels;
    }
    size_t bit = 0;
    for (int x = first; x < form.width; x += step) {
        for (size_t channel = 0; channel < channels; channel++, bit += form.depth) {
            const uint8_t value = samples[x * channels + channel];
            if (form.depth == 16) {
                row[bit / 8] = row[bit / 8 + 1] = value;
            } else {
                row[bit / 8] |= value << (8 - form.depth - bit % 8);
            }
        }
    }
    return (bit + 7) / 8;
}

static blob scanlines(png_form form, const uint8_t *samples) {
    // Adam7's passes as first x, first y, step in x, step in y; then the pass of a plain file.
    static const int passes[8][4] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                     {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0, 0, 1, 1}};
    blob out = {calloc((size_t)form.height * (form.width * 8 + 8) + form.padding_bytes, 1), 0};
    if (!out.data) {
        FAIL("out of memory");
    }
    for (int pass = form.interlaced ? 0 : 7; pass < (form.interlaced ? 7 : 8); pass++) {
        const int *at = passes[pass];
        for (int y = at[1]; y < form.height && at[0] < form.width; y += at[3]) {
            out.size += 1 + pack_row(form, samples, y, at[0], at[2], out.data + out.size + 1);
        }
    }
    out.size += form.padding_bytes;
    return out;
}

blob encode_png(png_form form, const uint8_t *samples) {
    blob out = {0};
    put(&out, "\x89PNG\r\n\x1A\n", 8);
    if (form.apple) {
        blob flags = {0};
        put_big_endian(&flags, 0x50002006);
        put_chunk(&out, "CgBI", flags);
    }
    blob header = {0};
    put_big_endian(&header, form.width);
    put_big_endian(&header, form.height);
    put(&header, (uint8_t[]){form.depth, form.color_type, 0, 0, form.interlaced}, 5);
    put_chunk(&out, "IHDR", header);
    if (form.palette) {
        blob colors = {0};
        blob alphas = {0};
        for (int i = 0; i < form.palette_size; i++) {
            put(&colors, form.palette[i], 3);
            put(&alphas, form.palette[i] + 3, 1);
        }
        put_chunk(&out, "PLTE", colors);
        put_chunk(&out, "tRNS", alphas);
    }
    const blob rows = scanlines(form, samples);
    put_chunk(&out, "IDAT", deflated(rows.data, rows.size, form.apple));
    free(rows.data);
    put_chunk(&out, "IEND", (blob){0});
    return out;
}

blob orange_jpeg(void) {
    blob out = {0};
    out.data = (uint8_t *)read_file(FSK_SOURCE_DIR "/tests/support/orange.jpg", &out.size);
    return out;
}

void write_png(const char *file, int width, int height, const uint8_t *rgba) {
    const png_form form = {.width = width, .height = height, .color_type = 6, .depth = 8};
    const blob png = encode_png(form, rgba);
    write_file(file, png.data, png.size);
    free(png.data);
}

void write_frames(const char *pack, const char *dirname, int count, int width, int height) {
    uint8_t *indices = calloc((size_t)width, (size_t)height);
    for (int i = 0; i < count; i++) {
        const uint8_t palette[1][4] = {{i % 256, i / 256, 200, 255}};
        const png_form form = {width, height, 3, 1, .palette = palette, .palette_size = 1};
        const blob png = encode_png(form, indices);
        write_file(make_path("%s/%s/%s_%03d.png", pack, dirname, dirname, i).text, png.data,
                   png.size);
        free(png.data);
    }
    free(indices);
}

path scratch_pack(const char *config) {
    const path folder = scratch_folder();
    write_text(make_path("%s/config.json", folder.text).text, config);
    return folder;
}

// The fields that a file's two headers share.
static void put_zip_fields(blob *out, const zip_entry *entry, size_t packed_size, blob extra) {
    put_little_endian(out, 20, 2);
    put_little_endian(out, entry->flags, 2);
    put_little_endian(out, 8, 2);
    put_little_endian(out, 0x00210000, 4);
    put_little_endian(out, png_checksum(entry->bytes, entry->size), 4);
    put_little_endian(out, packed_size, 4);
    put_little_endian(out, entry->size, 4);
    put_little_endian(out, strlen(entry->name), 2);
    put_little_endian(out, extra.size, 2);
}

static blob extra_fields(const zip_entry *entry) {
    blob out = {0};
    if (entry->unicode_name) {
        put_little_endian(&out, 0x7075, 2);
        put_little_endian(&out, 5 + strlen(entry->unicode_name), 2);
        put_little_endian(&out, 1, 1);
        put_little_endian(&out, png_checksum((const uint8_t *)entry->name, strlen(entry->name)), 4);
        put(&out, entry->unicode_name, strlen(entry->unicode_name));
    }
    return out;
}

blob encode_zip(const zip_entry *entries, size_t count) {
    blob out = {0};
    blob directory = {0};
    for (const zip_entry *entry = entries; entry < entries + count; entry++) {
        const blob packed = deflated(entry->bytes, entry->size, true);
        const blob extra = extra_fields(entry);
        put(&directory, "PK\1\2\x14\3", 6);
        put_zip_fields(&directory, entry, packed.size, extra);
        put(&directory, "\0\0\0\0\0", 6);
        put_little_endian(&directory, entry->unix_mode << 16, 4);
        put_little_endian(&directory, out.size, 4);
        put(&directory, entry->name, strlen(entry->name));
        put(&directory, extra.data, extra.size);
        free(extra.data);

        put(&out, "PK\3\4", 4);
        put_zip_fields(&out, entry, packed.size, (blob){0});
        put(&out, entry->name, strlen(entry->name));
        put(&out, packed.data, packed.size);
        free(packed.data);
    }
    const size_t directory_start = out.size;
    put(&out, directory.data, directory.size);
    put(&out, "PK\5\6\0\0\0", 8);
    put_little_endian(&out, count | count << 16, 4);
    put_little_endian(&out, directory.size, 4);
    put_little_endian(&out, directory_start, 4);
    put_little_endian(&out, 0, 2);
    free(directory.data);
    return out;
}

blob zip_folder(const char *folder, const char *wrapper) {
    fsk_source *source = NULL;
    assert_ok(fsk_source_open_path(folder, NULL, &source, &error));
    size_t count = 0;
    const fsk_source_file *files = fsk_source_files(source, &count);
    zip_entry *entries = calloc(count + 1, sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        entries[i].name = strdup(make_path("%s%s", wrapper, files[i].path).text);
        entries[i].bytes =
            read_file(make_path("%s/%s", folder, files[i].path).text, &entries[i].size);
    }
    const blob zip = encode_zip(entries, count);
    for (size_t i = 0; i < count; i++) {
        free((void *)entries[i].name);
        free((void *)entries[i].bytes);
    }
    free(entries);
    fsk_source_close(source);
    return zip;
}

void mend_png_checksums(uint8_t *bytes, size_t size) {
    for (size_t at = 8; at + 12 <= size && bytes[0] == 0x89;) {
        const size_t length = (size_t)bytes[at + 2] << 8 | bytes[at + 3];
        if (length > size - at - 12) {
            return;
        }
        const uint32_t sum = png_checksum(bytes + at + 4, length + 4);
        memcpy(bytes + at + 8 + length, (uint8_t[]){sum >> 24, sum >> 16, sum >> 8, sum}, 4);
        at += length + 12;
    }
}
