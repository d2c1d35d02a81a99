#include "cli/scene.h"
#include "support/test.h"
#include "toolkit/file.h"
#include "toolkit/paint.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A black JPEG of 32 by 16 whose stored top-left is white, with an orientation tag after its start.
static path tagged_jpeg(uint8_t tag, bool big_endian) {
    const path file = make_path("%s/photo.JPG", scratch_folder().text);
    picture stored;
    assert_ok(picture_create(32, 16, &stored, &error));
    paint_box(&stored, 0, 0, 8, 8, 0xFFFFFFFF);
    assert_ok(picture_write(&stored, file.text, &error));
    picture_destroy(&stored);

    const uint8_t start[] = {0xFF, 0xD8, 0xFF, 0xE1, 0, 30, 'E', 'x', 'i', 'f', 0, 0};
    const uint8_t tiffs[2][22] = {
        {'I', 'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, tag},
        {'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, tag}};
    size_t size = 0;
    char *plain = read_file(file.text, &size);
    uint8_t tagged[4096];
    assert_in_range(size, 2, sizeof tagged - 32);
    memcpy(tagged, start, 12);
    memcpy(tagged + 12, tiffs[big_endian], 22);
    memcpy(tagged + 34, plain + 2, size - 2);
    write_file(file.text, tagged, size + 32);
    free(plain);
    return file;
}

TEST(a_photo_is_turned_as_its_exif_tag_says) {
    // Where the Exif standard puts the first stored pixel, for tags 1 to 8.
    static const int corners[8][2] = {{0, 0}, {31, 0}, {31, 15}, {0, 15},
                                      {0, 0}, {15, 0}, {15, 31}, {0, 31}};
    for (uint8_t tag = 1; tag <= 8; tag++) {
        const int *corner = corners[tag - 1];
        assert_file_pixel(tagged_jpeg(tag, false).text, corner[0], corner[1], 0xFFFFFFFF, 8);
        assert_file_pixel(tagged_jpeg(tag, true).text, corner[0], corner[1], 0xFFFFFFFF, 8);
    }
    assert_file_pixel(tagged_jpeg(200, true).text, 0, 0, 0xFFFFFFFF, 8);
}

TEST(a_file_that_is_no_picture_is_named) {
    picture image;
    assert_fails(picture_decode("text", 4, "me.png", &image, &error), FSK_ERROR_FORMAT,
                 "me.png: not a whole PNG or JPEG");
}

TEST(a_failed_output_leaves_the_old_file_and_no_draft) {
    const path folder = scratch_folder();
    const path file = make_path("%s/out.mp4", folder.text);
    write_text(file.text, "old");
    output_file output;
    assert_ok(output_open(file.text, &output, &error));
    write_text(output.draft_path, "half");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_photo_is_turned_as_its_exif_tag_says),
        cmocka_unit_test(a_file_that_is_no_picture_is_named),
        cmocka_unit_test(a_failed_output_leaves_the_old_file_and_no_draft),
        cmocka_unit_test(saving_keeps_a_link_and_the_files_mode),
        cmocka_unit_test(a_file_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
