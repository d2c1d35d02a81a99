// Decoding a row at a time gives what stb_image gives for the whole file.
#include "image/image.h"

#include "core/memory.h"
#include "support/pictures.h"
#include "support/random.h"
#include "support/test.h"

#include <string.h>

#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__ // Static analysers see only stb's declarations.
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#pragma GCC diagnostic ignored "-Wunused-function"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <stb_image.h>

static void expect_what_stb_gives(blob file) {
    int width = 0;
    int height = 0;
    uint8_t *expected = stbi_load_from_memory(file.data, (int)file.size, &width, &height, NULL, 4);
    assert_non_null(expected);
    fsk_image image;
    assert_ok(decode_texture(file.data, file.size, FSK_ALPHA_STRAIGHT, NULL, &image, &error));
    assert_true(image.width_px == width && image.height_px == height);
    assert_memory_equal(image.pixels, expected, (size_t)width * height * 4);
    free(image.pixels);
    free(expected);
    free(file.data);
}

TEST(every_kind_of_jpeg_gives_the_same_pixels) {
    static const char *const names[] = {"baseline_420",    "baseline_422", "progressive_420",
                                        "progressive_444", "grey",         "cmyk"};
    for (size_t i = 0; i < FSK_COUNT_OF(names); i++) {
        expect_what_stb_gives(
            read_blob(make_path(FSK_SOURCE_DIR "/tests/image/jpeg/%s.jpg", names[i]).text));
    }
}

static void append(blob *file, const void *bytes, size_t size) {
    memcpy(file->data + file->size, bytes, size);
    file->size += size;
}

static void append_number(blob *file, uint32_t value) {
    append(file, (uint8_t[]){value >> 24, value >> 16, value >> 8, value}, 4);
}

static void append_chunk(blob *file, const char *type, const uint8_t *data, size_t size) {
    append_number(file, (uint32_t)size);
    append(file, type, 4);
    append(file, data, size);
    append_number(file, png_checksum(file->data + file->size - size - 4, size + 4));
}

// Bytes from 0 to 4 are samples and filters alike, so such noise is a picture of any form, in which
// every filter occurs. Its data is stored uncompressed, in chunks of all sizes.
static blob filtered_noise(int color_type, int depth, bool interlaced, rng *random) {
    enum {
        DATA_BYTES = 4000
    };
    uint8_t data[7 + DATA_BYTES + 4] = {
        0x78, 1, 1, DATA_BYTES & 255, DATA_BYTES >> 8, ~DATA_BYTES & 255, ~DATA_BYTES >> 8 & 255};
    uint8_t palette[256 * 3];
    for (size_t i = 7; i < sizeof data; i++) {
        data[i] = (uint8_t)(random_below(random, 3) ? 0 : random_below(random, 5));
        palette[i % sizeof palette] = (uint8_t)random_below(random, 256);
    }
    blob file = {calloc(3, sizeof data), 0};
    append(&file, "\x89PNG\r\n\x1A\n", 8);
    append_chunk(&file, "IHDR",
                 (uint8_t[]){0, 0, 0, 21, 0, 0, 0, 19, depth, color_type, 0, 0, interlaced}, 13);
    if (color_type == 3) {
        append_chunk(&file, "PLTE", palette, sizeof palette);
        append_chunk(&file, "tRNS", palette, 100);
    } else if (color_type < 3) {
        append_chunk(&file, "tRNS", (uint8_t[6]){0}, color_type == 0 ? 2 : 6);
    }
    for (size_t at = 0, size = 1; at < sizeof data; at += size++) {
        append_chunk(&file, "IDAT", data + at, size < sizeof data - at ? size : sizeof data - at);
    }
    append_chunk(&file, "IEND", data, 0);
    return file;
}

TEST(every_filter_and_transparent_colour_of_png_gives_the_same_pixels) {
    static const int kinds[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    rng random = {3};
    for (size_t i = 0; i < 2 * FSK_COUNT_OF(kinds); i++) {
        expect_what_stb_gives(filtered_noise(kinds[i / 2][0], kinds[i / 2][1], i % 2, &random));
    }
}

TEST(a_picture_scaled_while_it_is_decoded_has_the_means_of_its_pixels) {
    uint8_t grey[12][9];
    for (int i = 0; i < 12 * 9; i++) {
        grey[i / 9][i % 9] = (uint8_t)(i / 9 * 10 + i % 9 * 3);
    }
    const blob file = encode_png((png_form){9, 12, 0, 8, .interlaced = true}, grey[0]);
    uint8_t pixels[3][3][4];
    assert_ok(fsk_image_decode_scaled(file.data, file.size, FSK_ALPHA_STRAIGHT, NULL,
                                      &(fsk_image){3, 3, pixels[0][0]}, &error));
    for (int i = 0; i < 9; i++) {
        assert_int_equal(pixels[i / 3][i % 3][0], (i / 3 * 40 + 15) + (i % 3 * 9 + 3));
    }
    free(file.data);
}

TEST(a_baseline_jpeg_may_not_repeat_its_scan) {
    blob file = read_blob(FSK_SOURCE_DIR "/tests/image/jpeg/grey.jpg");
    uint8_t repeated[2000];
    blob longer = {repeated, 0};
    append(&longer, file.data, file.size - 2);
    for (int i = 0; i < 10; i++) {
        append(&longer, (uint8_t[]){0xFF, 0xDA, 0, 8, 1, 1, 0, 0, 63, 0}, 10);
    }
    append(&longer, "\xFF\xD9", 2);
    fsk_image image;
    assert_fails(decode_texture(repeated, longer.size, 0, NULL, &image, &error), FSK_ERROR_FORMAT,
                 "too many scans");
    free(file.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_jpeg_gives_the_same_pixels),
        cmocka_unit_test(every_filter_and_transparent_colour_of_png_gives_the_same_pixels),
        cmocka_unit_test(a_picture_scaled_while_it_is_decoded_has_the_means_of_its_pixels),
        cmocka_unit_test(a_baseline_jpeg_may_not_repeat_its_scan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
