#include "gl/fixture.h"
#include "support/random.h"
#include "support/test.h"

#include <GLES2/gl2.h>

#include <string.h>

enum {
    PADDING = 0xEE,
    MOST_BYTES = 4096,
};

static gl_fixture fixture;
static uint8_t planes[3][MOST_BYTES];

// The equations of BT.601 and BT.709, in floating point. Component 0 is Y, 1 Cb and 2 Cr.
static double encode(const fsk_video_frame *frame, const double rgb[3], int component) {
    const double red = frame->color_matrix == FSK_COLOR_BT709 ? 0.2126 : 0.299;
    const double blue = frame->color_matrix == FSK_COLOR_BT709 ? 0.0722 : 0.114;
    const double luma = red * rgb[0] + (1 - red - blue) * rgb[1] + blue * rgb[2];
    if (component == 0) {
        return frame->video_range ? 16 + 219 * luma : 255 * luma;
    }
    const double difference =
        component == 1 ? (rgb[2] - luma) / (1 - blue) : (rgb[0] - luma) / (1 - red);
    return 128 + (frame->video_range ? 112 : 127.5) * difference;
}

// The mean of a square of pixels, counted from the top. Past the edge, the edge is repeated.
static void mean_color(const picture *image, bool top_down, int x, int y, int side, double rgb[3]) {
    for (int i = 0; i < side * side; i++) {
        const int column = x + i % side < image->width_px ? x + i % side : image->width_px - 1;
        const int row = y + i / side < image->height_px ? y + i / side : image->height_px - 1;
        const uint8_t *pixel =
            picture_pixel(image, column, top_down ? row : image->height_px - 1 - row);
        for (int channel = 0; channel < 3; channel++) {
            rgb[channel] += pixel[channel] / 255.0 / side / side;
        }
    }
}

static int sample_at(const fsk_video_frame *frame, int component, int x, int y) {
    const bool in_pairs = component > 0 && frame->format != FSK_CAMERA_I420;
    const int plane = in_pairs ? 1 : component;
    const int second = (component == 2) == (frame->format == FSK_CAMERA_NV12);
    return planes[plane]
                 [y * frame->planes[plane].row_stride_bytes + (in_pairs ? 2 * x + second : x)];
}

static void compare(const fsk_video_frame *frame, const picture *image, bool top_down) {
    for (int component = 0; component < 3; component++) {
        const int side = component == 0 ? 1 : 2;
        for (int y = 0; y < image->height_px; y += side) {
            for (int x = 0; x < image->width_px; x += side) {
                double rgb[3] = {0};
                mean_color(image, top_down, x, y, side, rgb);
                assert_near(sample_at(frame, component, x / side, y / side),
                            encode(frame, rgb, component), 1.5);
            }
        }
    }
}

static fsk_video_frame frame_of(fsk_camera_format format, int width_px, int padding_bytes) {
    const int chroma_bytes = (width_px + 1) / 2 * (format == FSK_CAMERA_I420 ? 1 : 2);
    memset(planes, PADDING, sizeof planes);
    return FSK_INIT(fsk_video_frame, .format = format,
                    .planes = {{planes[0], MOST_BYTES, width_px + padding_bytes},
                               {planes[1], MOST_BYTES, chroma_bytes + padding_bytes},
                               {planes[2], MOST_BYTES, chroma_bytes + padding_bytes}});
}

TEST(every_format_size_and_range_matches_the_standards_equations) {
    static const int sizes[][2] = {{32, 18}, {37, 21}, {6, 2}, {1, 1}};
    rng random = {3};
    fixture_open(&fixture, 8, 8, NULL);
    for (int form = 0; form < 4 * 3 * 4; form++) {
        const int *size = sizes[form % 4];
        fixture_resize(&fixture, size[0], size[1]);
        picture image;
        assert_ok(picture_create(size[0], size[1], &image, &error));
        for (size_t i = 0; i < picture_size_bytes(&image); i++) {
            image.pixels[i] = (uint8_t)random_below(&random, 256);
        }
        gl_context_write(&fixture.context, &image);

        const int kind = form / 12;
        const fsk_draw_list list = FSK_INIT(fsk_draw_list, .width_px = size[0],
                                            .height_px = size[1], .top_down = kind & 1);
        fsk_video_frame frame =
            frame_of((fsk_camera_format)(FSK_CAMERA_NV12 + form / 4 % 3), size[0], kind / 2 * 3);
        frame.color_matrix = kind == 1 || kind == 2 ? FSK_COLOR_BT709 : FSK_COLOR_BT601;
        frame.video_range = kind >= 2;
        assert_ok(fsk_renderer_read_video_frame(fixture.renderer, &list, &frame, &error));
        compare(&frame, &image, list.top_down);
        assert_int_equal(planes[0][(size[1] - 1) * frame.planes[0].row_stride_bytes + size[0]],
                         PADDING);

        GLint bound = 0;
        glGetIntegerv(GL_FRAMEBUFFER_BINDING, &bound);
        assert_int_equal(bound, fixture.context.framebuffer);
        fixture_read_pixels(&fixture);
        assert_int_equal(picture_distance(&fixture.image, &image), 0);
        picture_destroy(&image);
    }
    fixture_close(&fixture);
}

TEST(a_wrong_format_or_a_short_plane_is_refused_before_any_is_written) {
    fixture_open(&fixture, 8, 8, NULL);
    const fsk_draw_list list = FSK_INIT(fsk_draw_list, .width_px = 8, .height_px = 8);
    fsk_video_frame frame = frame_of(FSK_CAMERA_RGBA, 8, 0);
    assert_fails(fsk_renderer_read_video_frame(fixture.renderer, &list, &frame, &error),
                 FSK_ERROR_ARGUMENT, "must be FSK_CAMERA_NV12");
    frame = frame_of(FSK_CAMERA_I420, 8, 0);
    frame.planes[2].size_bytes = 15;
    assert_fails(fsk_renderer_read_video_frame(fixture.renderer, &list, &frame, &error),
                 FSK_ERROR_ARGUMENT, "planes[2] has 15 bytes, but needs 16");
    frame = frame_of(FSK_CAMERA_NV12, 8, -1);
    assert_fails(fsk_renderer_read_video_frame(fixture.renderer, &list, &frame, &error),
                 FSK_ERROR_ARGUMENT, "is 7, but a row takes 8");
    assert_int_equal(planes[0][0], PADDING);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_size_and_range_matches_the_standards_equations),
        cmocka_unit_test(a_wrong_format_or_a_short_plane_is_refused_before_any_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
