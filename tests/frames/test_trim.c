#include "frames/trim.h"

#include "support/random.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

static fsk_image new_image(int width, int height) {
    return (fsk_image){width, height, calloc((size_t)width * height, 4)};
}

static int clamped(const fsk_image *image, int x, int y, int channel) {
    const int column = (int)fmin(fmax(x, 0), image->width_px - 1);
    const int row = (int)fmin(fmax(y, 0), image->height_px - 1);
    return image->pixels[(row * image->width_px + column) * 4 + channel];
}

// As OpenGL samples, at a point given in texels.
static double bilinear(const fsk_image *image, double x, double y, int channel) {
    const int left = (int)floor(x - 0.5);
    const int top = (int)floor(y - 0.5);
    const double across = x - 0.5 - left;
    const double down = y - 0.5 - top;
    return (1 - down) * ((1 - across) * clamped(image, left, top, channel) +
                         across * clamped(image, left + 1, top, channel)) +
           down * ((1 - across) * clamped(image, left, top + 1, channel) +
                   across * clamped(image, left + 1, top + 1, channel));
}

// Frees `image`.
static fsk_image halve(fsk_image image) {
    const fsk_image half = new_image((image.width_px + 1) / 2, (image.height_px + 1) / 2);
    for (int i = 0; i < half.width_px * half.height_px * 4; i++) {
        const int x = i / 4 % half.width_px;
        const int y = i / 4 / half.width_px;
        half.pixels[i] = (uint8_t)lround(bilinear(&image, 2 * x + 1, 2 * y + 1, i % 4));
    }
    free(image.pixels);
    return half;
}

static double drawn(const fsk_cell *cell, const fsk_image *texture, double u, double v,
                    int channel) {
    const fsk_box *from = &cell->in_image;
    const fsk_box *to = &cell->in_texture;
    const double across = (u - from->left) / (from->right - from->left);
    const double down = (v - from->top) / (from->bottom - from->top);
    if (across < 0 || across > 1 || down < 0 || down > 1) {
        return 0;
    }
    return bilinear(texture, (to->left + across * (to->right - to->left)) * texture->width_px,
                    (to->top + down * (to->bottom - to->top)) * texture->height_px, channel);
}

// Noise in a rectangle that often touches the image's edges.
static fsk_image random_image(rng *random) {
    const fsk_image image =
        new_image(1 + (int)random_below(random, 90), 1 + (int)random_below(random, 90));
    const float reach[4] = {random_between(random, -0.4f, 0.4f), random_between(random, 0.5f, 1.4f),
                            random_between(random, -0.4f, 0.4f),
                            random_between(random, 0.5f, 1.4f)};
    for (int i = 0; i < image.width_px * image.height_px * 4; i++) {
        const int row = i / 4 / image.width_px;
        const float x = (float)(i / 4 % image.width_px) / (float)image.width_px;
        const float y = (float)row / (float)image.height_px;
        const bool inside = x >= reach[0] && x <= reach[1] && y >= reach[2] && y <= reach[3];
        image.pixels[i] = inside ? (uint8_t)(1 + random_below(random, 255)) : 0;
    }
    return image;
}

TEST(every_level_draws_as_the_whole_image_would_whatever_lies_beside_it) {
    for (uint64_t seed = 0; seed < 80; seed++) {
        rng random = {seed};
        fsk_image image = random_image(&random);
        const fsk_trimmed trimmed = fsk_trim(&image, true);
        const fsk_trimmed whole = fsk_untrimmed(trimmed.whole);
        fsk_cells cells;
        const fsk_extent most = fsk_cells_lay_out(&whole, &cells);
        const fsk_extent block = fsk_cells_lay_out(&trimmed, &cells);
        assert_true(block.width_px <= most.width_px && block.height_px <= most.height_px);

        const fsk_image texture = new_image(most.width_px, most.height_px);
        memset(texture.pixels, 255, fsk_extent_bytes(most));
        const fsk_frame frame = fsk_cells_paint(&trimmed, &cells, &texture);
        for (int level = 0; level < frame.level_count; level++) {
            for (int sample = 0; sample < 300; sample++) {
                const double u = random_between(&random, 0, 1);
                const double v = random_between(&random, 0, 1);
                assert_near(drawn(&frame.levels[level], &texture, u, v, sample % 4),
                            bilinear(&image, ldexp(u * frame.width_px, -level),
                                     ldexp(v * frame.height_px, -level), sample % 4),
                            0.05);
            }
            image = halve(image);
        }
        free(image.pixels);
        free(texture.pixels);
    }
}

TEST(trimming_finds_the_faintest_pixel_and_a_mask_keeps_all) {
    const fsk_image image = new_image(200, 100);
    fsk_cells cells;
    fsk_trimmed trimmed = fsk_trim(&image, true);
    assert_int_equal(fsk_extent_bytes(fsk_cells_lay_out(&trimmed, &cells)), 0);
    assert_int_equal(cells.count, 0);

    image.pixels[(30 * 200 + 150) * 4 + 3] = 1;
    image.pixels[(60 * 200 + 20) * 4 + 3] = 1;
    trimmed = fsk_trim(&image, true);
    assert_memory_equal(&trimmed.visible, (&(fsk_patch){20, 30, 131, 31}), sizeof(fsk_patch));
    fsk_cells_lay_out(&trimmed, &cells);
    assert_int_equal(cells.count, 5); // 200, 100, 50, 25 and 13 px wide
    trimmed = fsk_trim(&image, false);
    assert_memory_equal(&trimmed.visible, (&(fsk_patch){0, 0, 200, 100}), sizeof(fsk_patch));
    free(image.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_draws_as_the_whole_image_would_whatever_lies_beside_it),
        cmocka_unit_test(trimming_finds_the_faintest_pixel_and_a_mask_keeps_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
