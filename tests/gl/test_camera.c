#include "gl/fixture.h"
#include "gl/list_builder.h"
#include "gl/mock_driver.h"
#include "support/test.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>
#include <math.h>
#include <string.h>

// The scene is a grid of coloured blocks, wider than high, so that any turn or flip shows.
enum {
    BLOCK_PX = 8,
    WIDTH_PX = 4 * BLOCK_PX,
    HEIGHT_PX = 2 * BLOCK_PX,
};

static const uint32_t blocks[2][4] = {{0xE01010FF, 0x10C020FF, 0x2030F0FF, 0x808080FF},
                                      {0xFFFFFFFF, 0x000000FF, 0xC89678FF, 0xF0E020FF}};

typedef struct test_frame {
    fsk_camera_frame frame;
    uint8_t rgba[WIDTH_PX * HEIGHT_PX][4], ycbcr[WIDTH_PX * HEIGHT_PX][4];
    uint8_t *memory[3];
} test_frame;

// The equations of ITU-R BT.601 and BT.709, in the direction that the renderer does not use.
static void encode(const fsk_camera_frame *frame, const uint8_t *rgb, uint8_t *ycbcr) {
    const bool hd = frame->color_matrix == FSK_COLOR_BT709;
    const double luma = (hd ? 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2]
                            : 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2]) /
                        255;
    const double cb = (rgb[2] / 255.0 - luma) / (hd ? 1.8556 : 1.772);
    const double cr = (rgb[0] / 255.0 - luma) / (hd ? 1.5748 : 1.402);
    ycbcr[0] = (uint8_t)lround(frame->video_range ? 16 + 219 * luma : 255 * luma);
    ycbcr[1] = (uint8_t)lround(128 + cb * (frame->video_range ? 224 : 255));
    ycbcr[2] = (uint8_t)lround(128 + cr * (frame->video_range ? 224 : 255));
}

// Stores the scene so that the frame's rotation and mirror make it upright again.
static void fill_frame(test_frame *made, fsk_camera_frame frame) {
    const int turns = (frame.rotation_degrees + 360) / 90 % 4;
    frame.width_px = turns % 2 ? HEIGHT_PX : WIDTH_PX;
    frame.height_px = turns % 2 ? WIDTH_PX : HEIGHT_PX;
    *made = (test_frame){.frame = frame};
    for (int i = 0; i < WIDTH_PX * HEIGHT_PX; i++) {
        const int x = i % frame.width_px;
        const int y = i / frame.width_px;
        const int upright[4][2] = {{x, y},
                                   {WIDTH_PX - 1 - y, x},
                                   {WIDTH_PX - 1 - x, HEIGHT_PX - 1 - y},
                                   {y, HEIGHT_PX - 1 - x}};
        const int column = upright[turns][0] / BLOCK_PX;
        const uint32_t color =
            blocks[upright[turns][1] / BLOCK_PX][frame.mirrored ? 3 - column : column];
        memcpy(made->rgba[i], (uint8_t[]){color >> 24, color >> 16, color >> 8, 17}, 4);
        encode(&frame, made->rgba[i], made->ycbcr[i]);
    }
}

// `channels` are digits that pick from RGBA, or from Y, Cb, Cr. The memory ends with the last
// sample, so that a sanitizer sees any read of the padding that a camera may leave out.
static void store(test_frame *made, int plane, const char *channels, int gap, int padding) {
    const int count = (int)strlen(channels);
    const int step = plane ? 2 : 1;
    const int width = made->frame.width_px / step;
    const int height = made->frame.height_px / step;
    const int row_stride = width * (count + gap) + padding;
    uint8_t *bytes = calloc(1, (size_t)row_stride * height - padding - gap);
    for (int i = 0; i < width * height; i++) {
        const int at = (i / width * made->frame.width_px + i % width) * step;
        for (int c = 0; c < count; c++) {
            bytes[i / width * row_stride + i % width * (count + gap) + c] =
                (count == 4 ? made->rgba : made->ycbcr)[at][channels[c] - '0'];
        }
    }
    made->memory[plane] = bytes;
    made->frame.planes[plane] =
        (fsk_camera_plane){bytes, padding ? row_stride : 0, gap ? count + gap : 0};
}

static void store_planes(test_frame *made, int gap, int padding) {
    static const char *const layouts[][3] = {[FSK_CAMERA_RGBA] = {"0123"},
                                             [FSK_CAMERA_BGRA] = {"2103"},
                                             [FSK_CAMERA_NV12] = {"0", "12"},
                                             [FSK_CAMERA_NV21] = {"0", "21"},
                                             [FSK_CAMERA_I420] = {"0", "1", "2"}};
    for (int plane = 0; plane < 3 && layouts[made->frame.format][plane]; plane++) {
        store(made, plane, layouts[made->frame.format][plane], gap, padding);
    }
}

static void store_texture(test_frame *made, int plane, const char *channels, GLenum format) {
    store(made, plane, channels, 0, 0);
    glGenTextures(1, &made->frame.textures[plane]);
    glBindTexture(GL_TEXTURE_2D, made->frame.textures[plane]);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, made->frame.width_px >> plane,
                 made->frame.height_px >> plane, 0, format, GL_UNSIGNED_BYTE, made->memory[plane]);
}

static void free_frame(test_frame *made) {
    glDeleteTextures(2, made->frame.textures);
    for (int plane = 0; plane < 3; plane++) {
        free(made->memory[plane]);
    }
}

static void assert_shows_scene(gl_fixture *fixture, const fsk_camera_frame *frame) {
    list_builder builder;
    builder_begin(&builder, WIDTH_PX, HEIGHT_PX);
    gl_context_clear(&fixture->context, 0x12345678);
    assert_ok(fsk_renderer_draw_camera(fixture->renderer, frame, &builder.list, &error));
    fixture_read_pixels(fixture);
    for (int y = 0; y < HEIGHT_PX; y++) {
        for (int x = 0; x < WIDTH_PX; x++) {
            // Chroma blends across the pixels beside an inner border.
            const bool at_border = (x > 0 && x < WIDTH_PX - 1 && (x + 1) % BLOCK_PX < 2) ||
                                   y == BLOCK_PX - 1 || y == BLOCK_PX;
            assert_pixel(fixture, x, y, blocks[y / BLOCK_PX][x / BLOCK_PX], at_border ? 255 : 2);
        }
    }
}

static fsk_camera_frame frame_for(fsk_camera_format format, int variant) {
    return FSK_INIT(fsk_camera_frame, .format = format, .rotation_degrees = variant % 4 * 90 - 90,
                    .mirrored = variant & 4, .color_matrix = variant >> 3 & 1,
                    .video_range = variant & 16);
}

static void try_all_planes(const fsk_renderer_options *options) {
    static const int gaps_and_paddings[][2] = {{0, 0}, {0, 12}, {0, 5}, {1, 0}, {2, 7}};
    gl_fixture fixture;
    fixture_open(&fixture, WIDTH_PX, HEIGHT_PX, options);
    for (int format = FSK_CAMERA_RGBA; format <= FSK_CAMERA_I420; format++) {
        for (int variant = 0; variant < 32 * 5; variant++) {
            test_frame made;
            fill_frame(&made, frame_for(format, variant));
            store_planes(&made, gaps_and_paddings[variant / 32][0],
                         gaps_and_paddings[variant / 32][1]);
            assert_shows_scene(&fixture, &made.frame);
            free_frame(&made);
        }
    }
    fixture_close(&fixture);
}

TEST(planes_are_right_for_every_format_turn_mirror_matrix_range_and_stride) {
    try_all_planes(NULL);
}

TEST(strides_need_no_extension) {
    mock_driver driver;
    const fsk_renderer_options options = mock_driver_begin(&driver);
    driver = (mock_driver){.version = "OpenGL ES 2.0", .extensions = ""};
    try_all_planes(&options);
}

TEST(androids_interleaved_chroma_planes_are_accepted_as_they_are) {
    gl_fixture fixture;
    fixture_open(&fixture, WIDTH_PX, HEIGHT_PX, NULL);
    test_frame made;
    fill_frame(&made, frame_for(FSK_CAMERA_NV21, 0));
    store_planes(&made, 0, 8);
    const int32_t row_stride = made.frame.planes[1].row_stride_bytes;
    made.frame.format = FSK_CAMERA_I420;
    made.frame.planes[1] = (fsk_camera_plane){made.memory[1] + 1, row_stride, 2};
    made.frame.planes[2] = (fsk_camera_plane){made.memory[1], row_stride, 2};
    assert_shows_scene(&fixture, &made.frame);
    const size_t allocations = fixture.heap.calls;
    assert_shows_scene(&fixture, &made.frame);
    assert_int_equal(fixture.heap.calls, allocations);
    free_frame(&made);
    fixture_close(&fixture);
}

TEST(chroma_of_an_odd_sized_frame_stays_under_its_pixels) {
    const uint8_t luma[] = {128, 128, 128, 128, 128};
    const uint8_t chroma[] = {128, 128, 128, 128, 128, 208};
    for (int tall = 0; tall < 2; tall++) {
        const fsk_camera_frame frame =
            FSK_INIT(fsk_camera_frame, .format = FSK_CAMERA_NV12, .width_px = tall ? 1 : 5,
                     .height_px = tall ? 5 : 1, .rotation_degrees = tall ? 270 : 0,
                     .planes = {{.bytes = luma}, {.bytes = chroma}});
        gl_fixture fixture;
        fixture_open(&fixture, 15, 1, NULL);
        list_builder builder;
        builder_begin(&builder, 15, 1);
        assert_ok(fsk_renderer_draw_camera(fixture.renderer, &frame, &builder.list, &error));
        fixture_read_pixels(&fixture);
        // The last sample's red fades in from 3 px to 5 px of the frame.
        assert_near(picture_pixel(&fixture.image, 8, 0)[0], 128, 1);
        assert_near(picture_pixel(&fixture.image, 10, 0)[0], 128 + 1.402 * 80 * 3 / 12, 2);
        assert_near(picture_pixel(&fixture.image, 14, 0)[0], 128 + 1.402 * 80 * 11 / 12, 2);
        fixture_close(&fixture);
    }
}

TEST(the_hosts_textures_are_right_and_keep_their_filters) {
    gl_fixture fixture;
    fixture_open(&fixture, WIDTH_PX, HEIGHT_PX, NULL);
    for (int variant = 0; variant < 32 * 3; variant++) {
        test_frame made;
        fill_frame(&made, frame_for(variant < 32 ? FSK_CAMERA_TEXTURE_2D : FSK_CAMERA_TEXTURE_YCBCR,
                                    variant));
        if (variant < 32) {
            store_texture(&made, 0, "0123", GL_RGBA);
        } else {
            store_texture(&made, 0, "0", variant < 64 ? GL_LUMINANCE : GL_RED_EXT);
            store_texture(&made, 1, "12", variant < 64 ? GL_LUMINANCE_ALPHA : GL_RG_EXT);
        }
        assert_shows_scene(&fixture, &made.frame);
        GLint filter = 0;
        glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
        assert_int_equal(filter, GL_NEAREST_MIPMAP_LINEAR);
        free_frame(&made);
    }
    fixture_close(&fixture);
}

// Makes textures[0] an external texture with the same pixels, and keeps the other in textures[1].
static void make_external(const gl_fixture *fixture, test_frame *made) {
    const PFNGLEGLIMAGETARGETTEXTURE2DOESPROC attach =
        (PFNGLEGLIMAGETARGETTEXTURE2DOESPROC)eglGetProcAddress("glEGLImageTargetTexture2DOES");
    store_texture(made, 0, "0123", GL_RGBA);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    made->frame.textures[1] = made->frame.textures[0];
    // NOLINTNEXTLINE(performance-no-int-to-ptr): EGL takes a texture's name as a pointer
    EGLClientBuffer source = (EGLClientBuffer)(uintptr_t)made->frame.textures[0];
    EGLImage image = eglCreateImage(fixture->context.display, fixture->context.context,
                                    EGL_GL_TEXTURE_2D, source, NULL);
    assert_non_null(image);
    glGenTextures(1, &made->frame.textures[0]);
    glBindTexture(GL_TEXTURE_EXTERNAL_OES, made->frame.textures[0]);
    attach(GL_TEXTURE_EXTERNAL_OES, image);
    glBindTexture(GL_TEXTURE_EXTERNAL_OES, 0);
    eglDestroyImage(fixture->context.display, image);
}

TEST(an_external_texture_is_read_through_its_matrix) {
    static const float flip[16] = {1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1};
    static const float flip_and_turn[16] = {0, -1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 1};
    gl_fixture fixture;
    fixture_open(&fixture, WIDTH_PX, HEIGHT_PX, NULL);
    for (int variant = 0; variant < 8; variant++) {
        test_frame made;
        fill_frame(&made, frame_for(FSK_CAMERA_TEXTURE_EXTERNAL, variant));
        make_external(&fixture, &made);
        made.frame.texture_matrix = flip;
        assert_shows_scene(&fixture, &made.frame);
        // Android may put the sensor's quarter turn into the matrix.
        made.frame.texture_matrix = flip_and_turn;
        made.frame.rotation_degrees -= 90;
        assert_shows_scene(&fixture, &made.frame);
        free_frame(&made);
    }
    fixture_close(&fixture);
}

TEST(bars_are_black_and_a_crop_stops_at_the_area) {
    gl_fixture fixture;
    fixture_open(&fixture, WIDTH_PX, HEIGHT_PX, NULL);
    test_frame made;
    fill_frame(&made, frame_for(FSK_CAMERA_RGBA, 1));
    store_planes(&made, 0, 0);
    list_builder builder;
    builder_begin(&builder, WIDTH_PX, HEIGHT_PX);
    builder.list.area = (fsk_area){4, 0, 24, HEIGHT_PX};
    memcpy(builder.list.clip_from_picture, (float[2][3]){{-2, 0, 1}, {0, -2, 1}},
           sizeof(float[2][3]));
    gl_context_clear(&fixture.context, 0x12345678);
    assert_ok(fsk_renderer_draw_camera(fixture.renderer, &made.frame, &builder.list, &error));
    fixture_read_pixels(&fixture);
    assert_pixel(&fixture, 3, 2, 0x000000FF, 0);
    assert_pixel(&fixture, 4, 2, blocks[1][3], 0);
    assert_pixel(&fixture, 27, 12, blocks[0][0], 0);
    assert_pixel(&fixture, 28, 12, 0x000000FF, 0);
    free_frame(&made);
    fixture_close(&fixture);
}

static void assert_refused(gl_fixture *fixture, fsk_camera_frame *frame, const test_frame *good,
                           fsk_result code, const char *words) {
    list_builder builder;
    builder_begin(&builder, WIDTH_PX, HEIGHT_PX);
    assert_fails(fsk_renderer_draw_camera(fixture->renderer, frame, &builder.list, &error), code,
                 words);
    *frame = good->frame;
    assert_shows_scene(fixture, frame);
}

TEST(a_bad_frame_is_explained_and_the_next_good_one_works) {
    gl_fixture fixture;
    fixture_open(&fixture, WIDTH_PX, HEIGHT_PX, NULL);
    test_frame good;
    fill_frame(&good, frame_for(FSK_CAMERA_NV12, 1));
    store_planes(&good, 0, 0);
    fsk_camera_frame frame = good.frame;
    frame.planes[0].row_stride_bytes = 31;
    assert_refused(&fixture, &frame, &good, FSK_ERROR_ARGUMENT,
                   "planes[0].row_stride_bytes is 31, but a row of 32 samples takes 32");
    frame.planes[1].pixel_stride_bytes = 1;
    assert_refused(&fixture, &frame, &good, FSK_ERROR_ARGUMENT, "is 1, but NV12 needs at least 2");
    frame.format = FSK_CAMERA_I420;
    assert_refused(&fixture, &frame, &good, FSK_ERROR_ARGUMENT,
                   "planes[2].bytes is NULL, but I420 needs it");
    frame.height_px = 0;
    assert_refused(&fixture, &frame, &good, FSK_ERROR_ARGUMENT, "32×0 px");
    frame.width_px = INT32_MAX;
    assert_refused(&fixture, &frame, &good, FSK_ERROR_LIMIT, "this device takes at most");
    frame.rotation_degrees = 45;
    assert_refused(&fixture, &frame, &good, FSK_ERROR_ARGUMENT, "multiple of 90");
    frame.format = 8;
    assert_refused(&fixture, &frame, &good, FSK_ERROR_ARGUMENT, "format is 8");
    frame.color_matrix = 2;
    assert_refused(&fixture, &frame, &good, FSK_ERROR_ARGUMENT, "color_matrix is 2");
    frame.struct_size = 0;
    assert_refused(&fixture, &frame, &good, FSK_ERROR_ARGUMENT, "FSK_INIT(fsk_camera_frame)");
    frame.format = FSK_CAMERA_TEXTURE_2D;
    assert_refused(&fixture, &frame, &good, FSK_ERROR_ARGUMENT,
                   "textures[0] is 0, which is no texture");
    frame.format = FSK_CAMERA_TEXTURE_EXTERNAL;
    frame.textures[0] = fixture.context.texture;
    assert_refused(&fixture, &frame, &good, FSK_ERROR_ARGUMENT, "is not an external texture");
    free_frame(&good);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planes_are_right_for_every_format_turn_mirror_matrix_range_and_stride),
        cmocka_unit_test(strides_need_no_extension),
        cmocka_unit_test(androids_interleaved_chroma_planes_are_accepted_as_they_are),
        cmocka_unit_test(chroma_of_an_odd_sized_frame_stays_under_its_pixels),
        cmocka_unit_test(the_hosts_textures_are_right_and_keep_their_filters),
        cmocka_unit_test(an_external_texture_is_read_through_its_matrix),
        cmocka_unit_test(bars_are_black_and_a_crop_stops_at_the_area),
        cmocka_unit_test(a_bad_frame_is_explained_and_the_next_good_one_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
