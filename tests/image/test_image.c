#include "image/image.h"

#include "core/memory.h"
#include "support/heap.h"
#include "support/pictures.h"
#include "support/random.h"
#include "support/test.h"

#include <glob.h>
#include <math.h>
#include <string.h>

static fsk_image decoded(blob file, fsk_alpha alpha) {
    fsk_image image;
    assert_ok(decode_texture(file.data, file.size, alpha, NULL, &image, &error));
    free(file.data);
    return image;
}

// What the PNG specification says a pixel's samples mean.
static void expected_pixel(png_form form, const uint8_t *samples, uint8_t rgba[4]) {
    const uint8_t grey =
        (uint8_t)(form.depth < 8 ? samples[0] * 255 / ((1 << form.depth) - 1) : samples[0]);
    const bool colored = form.color_type & 2;
    for (int i = 0; i < 3; i++) {
        rgba[i] = colored && !form.palette ? samples[i] : grey;
    }
    rgba[3] = form.color_type & 4 ? samples[colored ? 3 : 1] : 255;
    if (form.palette) {
        memcpy(rgba, form.palette[samples[0]], 4);
    }
}

static void check_form(png_form form, int channels, rng *random) {
    const size_t count = (size_t)form.width * form.height;
    uint8_t *samples = calloc(count, channels);
    for (size_t i = 0; i < count * channels; i++) {
        samples[i] = (uint8_t)random_below(random, form.depth < 8 ? 1U << form.depth : 256);
    }
    const fsk_image image = decoded(encode_png(form, samples), FSK_ALPHA_STRAIGHT);
    assert_int_equal(image.width_px, form.width);
    assert_int_equal(image.height_px, form.height);
    for (size_t i = 0; i < count; i++) {
        uint8_t expected[4];
        expected_pixel(form, samples + i * channels, expected);
        assert_memory_equal(image.pixels + i * 4, expected, 4);
    }
    free(image.pixels);
    free(samples);
}

TEST(every_kind_of_png_decodes_within_the_scratch_size_from_its_header) {
    static const int kinds[][3] = {{0, 1, 1}, {0, 2, 1},  {0, 4, 1},  {0, 8, 1}, {0, 16, 1},
                                   {2, 8, 3}, {2, 16, 3}, {3, 1, 1},  {3, 2, 1}, {3, 4, 1},
                                   {3, 8, 1}, {4, 8, 2},  {4, 16, 2}, {6, 8, 4}, {6, 16, 4}};
    static const int sizes[][2] = {{1, 1}, {13, 7}, {1, 4096}, {61, 50}};
    rng random = {1};
    uint8_t palette[256][4];
    for (size_t i = 0; i < sizeof palette; i++) {
        palette[i / 4][i % 4] = (uint8_t)random_below(&random, 256);
    }
    for (size_t i = 0; i < FSK_COUNT_OF(kinds) * FSK_COUNT_OF(sizes) * 2; i++) {
        const int *kind = kinds[i / 2 % FSK_COUNT_OF(kinds)];
        const int *size = sizes[i / 2 / FSK_COUNT_OF(kinds)];
        const png_form form = {size[0],
                               size[1],
                               kind[0],
                               kind[1],
                               .interlaced = i % 2,
                               .palette = kind[0] == 3 ? (const uint8_t(*)[4])palette : NULL,
                               .palette_size = kind[0] == 3 ? 1 << kind[1] : 0};
        check_form(form, kind[2], &random);
    }
}

TEST(smooth_pictures_fit_their_scratch_too) {
    // Their files are tiny, so an allowance for the file's size cannot hide too small a scratch.
    static const int color_types[] = {0, 2, 4, 6};
    uint8_t *zeros = calloc(300 * 300, 4);
    for (int i = 0; i < 32; i++) {
        const png_form form = {300,
                               300,
                               color_types[i % 4],
                               i & 4 ? 16 : 8,
                               .interlaced = i & 8,
                               .apple = i & 16,
                               .padding_bytes = 100};
        const fsk_image image = decoded(encode_png(form, zeros), FSK_ALPHA_STRAIGHT);
        assert_int_equal(image.pixels[300 * 300 * 4 - 1], form.color_type & 4 ? 0 : 255);
        free(image.pixels);
    }
    free(zeros);
}

TEST(premultiplying_rounds_to_nearest_for_every_colour_and_alpha) {
    static uint8_t rgba[256 * 256][4];
    for (int i = 0; i < 256 * 256; i++) {
        memcpy(rgba[i], (uint8_t[]){i % 256, 255 - i % 256, i * 7 % 256, i / 256}, 4);
    }
    const png_form form = {256, 256, 6, .depth = 8};
    const fsk_image image = decoded(encode_png(form, (uint8_t *)rgba), FSK_ALPHA_PREMULTIPLIED);
    for (int i = 0; i < 256 * 256 * 4; i++) {
        const uint8_t *pixel = rgba[i / 4];
        assert_int_equal(image.pixels[i],
                         i % 4 == 3 ? pixel[3] : lround(pixel[i % 4] * pixel[3] / 255.0));
    }
    free(image.pixels);
}

TEST(apples_png_gives_the_same_picture) {
    const png_form form = {2, 1, 6, 8, .apple = true};
    const uint8_t bgra[] = {10, 20, 30, 255, 0, 17, 51, 51};
    fsk_image image = decoded(encode_png(form, bgra), FSK_ALPHA_PREMULTIPLIED);
    assert_memory_equal(image.pixels, ((uint8_t[]){30, 20, 10, 255, 51, 17, 0, 51}), 8);
    free(image.pixels);
    image = decoded(encode_png(form, bgra), FSK_ALPHA_STRAIGHT);
    assert_memory_equal(image.pixels, ((uint8_t[]){30, 20, 10, 255, 255, 85, 0, 51}), 8);
    free(image.pixels);
}

TEST(jpeg_decodes_opaque) {
    const blob file = orange_jpeg();
    const fsk_image image = decoded(file, FSK_ALPHA_PREMULTIPLIED);
    assert_int_equal(image.width_px, 40);
    assert_near(image.pixels[0], 200, 2);
    assert_near(image.pixels[2], 50, 2);
    assert_int_equal(image.pixels[3], 255);
    free(image.pixels);
}

TEST(jpeg_with_an_oversized_huffman_table_is_refused) {
    const blob sound = orange_jpeg();
    uint8_t file[2000] = {0xFF, 0xD8, 0xFF, 0xC4, 0x02, 0x11, [19] = 255, 255};
    const size_t rest = 4 + 0x211;
    memcpy(file + rest, sound.data + 2, sound.size - 2);
    fsk_image image;
    assert_fails(decode_texture(file, rest + sound.size - 2, 0, NULL, &image, &error),
                 FSK_ERROR_FORMAT, "bad Huffman table");
    free(sound.data);
}

TEST(decompression_bombs_allocate_little) {
    test_heap heap = {0};
    const fsk_allocator allocator = test_heap_allocator(&heap);
    fsk_image image;
    blob file = encode_png((png_form){1, 1, 0, 8, .padding_bytes = 1 << 20}, (uint8_t[]){0});
    assert_ok(decode_texture(file.data, file.size, 0, &allocator, &image, &error));
    fsk_free(&allocator, image.pixels);
    memcpy(file.data + 16, (uint8_t[]){0, 0, 0x10, 0x01}, 4);
    assert_fails(decode_texture(file.data, file.size, 0, &allocator, &image, &error),
                 FSK_ERROR_LIMIT, "4097x1 px, past the limit of 4096");
    assert_true(heap.peak_bytes < 100000);
    assert_int_equal(heap.live_bytes, 0);
    free(file.data);
}

TEST(any_flipped_bit_or_cut_in_a_png_is_an_error) {
    const blob file =
        encode_png((png_form){2, 1, 6, .depth = 8}, (uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8});
    fsk_image image;
    const size_t end_chunk_bytes = 12;
    for (size_t at = 0; at < file.size - end_chunk_bytes; at++) {
        assert_int_not_equal(decode_texture(file.data, at, 0, NULL, &image, NULL), FSK_OK);
        file.data[at] ^= 4;
        assert_int_not_equal(decode_texture(file.data, file.size, 0, NULL, &image, NULL), FSK_OK);
        file.data[at] ^= 4;
    }
    assert_fails(decode_texture("GIF89a", 6, 0, NULL, &image, &error), FSK_ERROR_FORMAT,
                 "is a GIF");
    assert_fails(decode_texture("%PDF-1", 6, 0, NULL, &image, &error), FSK_ERROR_FORMAT,
                 "not a PNG, a JPEG or a WebP");
    free(file.data);
}

TEST(shrinking_averages_by_area_also_in_place) {
    uint8_t pixels[] = {0, 0, 0, 255, 90, 90, 90, 255, 240, 240, 240, 255};
    fsk_image_scale(&(fsk_image){3, 1, pixels}, FSK_ALPHA_PREMULTIPLIED, &(fsk_image){2, 1, pixels},
                    NULL);
    assert_memory_equal(pixels, ((uint8_t[]){30, 30, 30, 255, 190, 190, 190, 255}), 8);
}

TEST(enlarging_is_bilinear) {
    uint8_t from[] = {0, 0, 0, 255, 200, 0, 0, 255};
    uint8_t to[16];
    fsk_image_scale(&(fsk_image){1, 2, from}, FSK_ALPHA_STRAIGHT, &(fsk_image){1, 4, to}, NULL);
    assert_memory_equal(((uint8_t[]){to[0], to[4], to[8], to[12]}), ((uint8_t[]){0, 50, 150, 200}),
                        4);
}

TEST(transparent_colours_do_not_tint_a_straight_picture) {
    uint8_t from[] = {255, 255, 255, 255, 0, 0, 0, 0};
    uint8_t to[4];
    fsk_image_scale(&(fsk_image){2, 1, from}, FSK_ALPHA_STRAIGHT, &(fsk_image){1, 1, to}, NULL);
    assert_memory_equal(to, ((uint8_t[]){255, 255, 255, 128}), 4);
}

static void expect_the_same_from_xcode(const fsk_image *straight, const fsk_image *premultiplied) {
    const blob file = encode_apple_png(straight->width_px, straight->height_px, straight->pixels);
    const fsk_image image = decoded(file, FSK_ALPHA_PREMULTIPLIED);
    assert_memory_equal(image.pixels, premultiplied->pixels,
                        (size_t)straight->width_px * straight->height_px * 4);
    free(image.pixels);
}

TEST(apples_png_opens_at_whichever_bit_its_data_ends) {
    rng random = {2};
    uint8_t pixels[200][4];
    for (int width = 1; width <= 200; width++) {
        const uint8_t grey = (uint8_t)random_below(&random, 256);
        memcpy(pixels[width - 1], (uint8_t[]){grey, grey / 2, grey % 3, 255}, 4);
        const fsk_image opaque = {width, 1, pixels[0]};
        expect_the_same_from_xcode(&opaque, &opaque);
    }
}

TEST(every_sample_frame_opens_after_xcode) {
    glob_t found;
    assert_int_equal(glob(asset_path("packs/*/*/*.png").text, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const fsk_image straight = decoded(read_blob(found.gl_pathv[i]), FSK_ALPHA_STRAIGHT);
        const fsk_image expected = decoded(read_blob(found.gl_pathv[i]), FSK_ALPHA_PREMULTIPLIED);
        expect_the_same_from_xcode(&straight, &expected);
        free(straight.pixels);
        free(expected.pixels);
    }
    globfree(&found);
}

TEST(a_jpeg_is_turned_within_the_scratch_size_from_its_header) {
    const path file = make_path("%s/photo.jpg", scratch_folder().text);
    for (uint8_t tag = 1; tag <= 8; tag++) {
        write_tagged_jpeg(file.text, tag, tag % 2);
        const blob jpeg = read_blob(file.text);
        fsk_image_header header;
        assert_ok(fsk_image_measure(jpeg.data, jpeg.size, jpeg.size, &header, &error));
        assert_int_equal(header.upright_width_px, tag <= 4 ? 32 : 16);
        assert_int_equal(header.upright_height_px, tag <= 4 ? 16 : 32);
        void *scratch = malloc(header.scratch_bytes);
        uint8_t pixels[32 * 16 * 4];
        fsk_image image = {header.upright_width_px, header.upright_height_px, pixels};
        assert_ok(fsk_image_decode_upright(jpeg.data, jpeg.size, FSK_ALPHA_STRAIGHT, scratch,
                                           header.scratch_bytes, &image, &error));
        const int *corner = tagged_jpeg_corners[tag - 1];
        for (int i = 0; i < 32 * 16; i++) {
            const bool is_white =
                abs(i % image.width_px - corner[0]) < 8 && abs(i / image.width_px - corner[1]) < 8;
            assert_near(image.pixels[i * 4], is_white ? 255 : 0, 8);
        }
        free(scratch);

        // A texture stays as it is stored.
        image = decoded(jpeg, FSK_ALPHA_STRAIGHT);
        assert_true(image.width_px == 32 && header.width_px == 32 && image.pixels[0] > 240);
        free(image.pixels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_decodes_within_the_scratch_size_from_its_header),
        cmocka_unit_test(smooth_pictures_fit_their_scratch_too),
        cmocka_unit_test(premultiplying_rounds_to_nearest_for_every_colour_and_alpha),
        cmocka_unit_test(apples_png_gives_the_same_picture),
        cmocka_unit_test(jpeg_decodes_opaque),
        cmocka_unit_test(jpeg_with_an_oversized_huffman_table_is_refused),
        cmocka_unit_test(decompression_bombs_allocate_little),
        cmocka_unit_test(any_flipped_bit_or_cut_in_a_png_is_an_error),
        cmocka_unit_test(shrinking_averages_by_area_also_in_place),
        cmocka_unit_test(enlarging_is_bilinear),
        cmocka_unit_test(transparent_colours_do_not_tint_a_straight_picture),
        cmocka_unit_test(apples_png_opens_at_whichever_bit_its_data_ends),
        cmocka_unit_test(every_sample_frame_opens_after_xcode),
        cmocka_unit_test(a_jpeg_is_turned_within_the_scratch_size_from_its_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
