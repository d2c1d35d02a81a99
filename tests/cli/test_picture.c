#include "cli/scene.h"
#include "support/pictures.h"
#include "support/test.h"
#include "toolkit/file.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static path tagged_jpeg(uint8_t tag, bool big_endian) {
    const path file = make_path("%s/photo.JPG", scratch_folder().text);
    write_tagged_jpeg(file.text, tag, big_endian);
    return file;
}

TEST(a_photo_is_turned_as_its_exif_tag_says) {
    for (uint8_t tag = 1; tag <= 8; tag++) {
        const int *corner = tagged_jpeg_corners[tag - 1];
        assert_file_pixel(tagged_jpeg(tag, false).text, corner[0], corner[1], 0xFFFFFFFF, 8);
        assert_file_pixel(tagged_jpeg(tag, true).text, corner[0], corner[1], 0xFFFFFFFF, 8);
    }
    assert_file_pixel(tagged_jpeg(200, true).text, 0, 0, 0xFFFFFFFF, 8);
}

TEST(a_file_that_is_no_picture_is_named) {
    picture image;
    assert_fails(picture_decode("text", 4, "me.png", &image, &error), FSK_ERROR_FORMAT,
                 "me.png: is not a PNG, a JPEG or a WebP");
}

TEST(a_failed_output_leaves_the_old_file_and_no_temporary_file) {
    const path folder = scratch_folder();
    const path file = make_path("%s/out.mp4", folder.text);
    write_text(file.text, "old");
    output_file output;
    assert_ok(output_open(file.text, &output, &error));
    write_text(output.temp_path, "half");
    assert_int_equal(output_close(&output, FSK_ERROR_GL, &(fsk_error){0}), FSK_ERROR_GL);

    char *text = read_file(file.text, NULL);
    assert_string_equal(text, "old");
    free(text);
    assert_int_equal(unlink(file.text), 0);
    assert_int_equal(rmdir(folder.text), 0);
}

TEST(saving_keeps_a_link_and_the_files_mode) {
    const path folder = scratch_folder();
    const path target = make_path("%s/target", folder.text);
    const path link = make_path("%s/link", folder.text);
    write_text(target.text, "old");
    assert_int_equal(chmod(target.text, 0640), 0);
    assert_int_equal(symlink("target", link.text), 0);
    assert_ok(file_save(link.text, "newer", 5, &error));

    struct stat status;
    assert_int_equal(stat(target.text, &status), 0);
    assert_int_equal(status.st_size, 5);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_fails(file_save(folder.text, "", 0, &error), FSK_ERROR_FILE, "a folder or a device");
}

TEST(a_file_past_the_limit_is_refused) {
    const path file = make_path("%s/large", scratch_folder().text);
    write_text(file.text, "");
    char *bytes = NULL;
    size_t size = 0;
    assert_int_equal(truncate(file.text, 1 << 20), 0);
    assert_ok(file_load(file.text, 1, &bytes, &size, &error));
    assert_int_equal(size, 1 << 20);
    free(bytes);
    assert_int_equal(truncate(file.text, (1 << 20) + 1), 0);
    assert_fails(file_load(file.text, 1, &bytes, &size, &error), FSK_ERROR_LIMIT,
                 "larger than 1 MiB");
}

TEST(a_png_from_xcode_keeps_its_colours) {
    const path file = make_path("%s/photo.png", scratch_folder().text);
    write_apple_png(file.text, 2, 1, (uint8_t[]){200, 100, 0, 255, 255, 85, 0, 51});
    assert_file_pixel(file.text, 0, 0, 0xC86400FF, 0);
    assert_file_pixel(file.text, 1, 0, 0xFF550033, 0);
}

TEST(a_photo_may_be_larger_than_a_frame) {
    const path file = make_path("%s/wide.png", scratch_folder().text);
    picture image;
    scene_write_plain(file.text, PICTURE_MAX_SIDE_PX, 1, 0x102030FF);
    assert_file_pixel(file.text, PICTURE_MAX_SIDE_PX - 1, 0, 0x102030FF, 0);
    uint8_t *pixels = calloc(PICTURE_MAX_SIDE_PX + 1, 4);
    write_png(file.text, PICTURE_MAX_SIDE_PX + 1, 1, pixels);
    free(pixels);
    assert_fails(picture_read(file.text, &image, &error), FSK_ERROR_LIMIT, "limit of 16384 px");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_photo_is_turned_as_its_exif_tag_says),
        cmocka_unit_test(a_file_that_is_no_picture_is_named),
        cmocka_unit_test(a_failed_output_leaves_the_old_file_and_no_temporary_file),
        cmocka_unit_test(saving_keeps_a_link_and_the_files_mode),
        cmocka_unit_test(a_file_past_the_limit_is_refused),
        cmocka_unit_test(a_png_from_xcode_keeps_its_colours),
        cmocka_unit_test(a_photo_may_be_larger_than_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
