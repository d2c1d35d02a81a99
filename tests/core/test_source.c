#include "core/source.h"

#include "support/packs.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_listing(const fsk_source *source, const char *expected) {
    size_t count = 0;
    const fsk_source_file *files = fsk_source_files(source, &count);
    path listing = {""};
    for (size_t i = 0; i < count; i++) {
        listing = make_path("%s%s ", listing.text, files[i].path);
    }
    assert_string_equal(listing.text, expected);
}

static void assert_holds(fsk_source *source, const char *name, const char *text) {
    const fsk_source_file *file = find_file(source, name);
    assert_non_null(file);
    char bytes[64] = "";
    assert_ok(fsk_source_read(source, file, bytes, sizeof bytes - 1, &error));
    assert_string_equal(bytes, text);
}

static void put_text(path folder, const char *name, const char *text) {
    write_text(make_path("%s/%s", folder.text, name).text, text);
}

TEST(folder_lists_files_without_system_files_links_or_pipes) {
    const path folder = scratch_folder();
    put_text(folder, "secret", "no");
    put_text(folder, "pack/b/猫.png", "cat");
    put_text(folder, "pack/A.txt", "a");
    put_text(folder, "pack/.DS_Store", "");
    put_text(folder, "pack/__MACOSX/b/x.png", "");
    assert_int_equal(symlink("../secret", make_path("%s/pack/link", folder.text).text), 0);
    assert_int_equal(symlink("..", make_path("%s/pack/up", folder.text).text), 0);
    assert_int_equal(mkfifo(make_path("%s/pack/pipe", folder.text).text, 0600), 0);

    fsk_source *source = NULL;
    assert_ok(fsk_source_open_path(make_path("%s/pack/", folder.text).text, NULL, &source, &error));
    assert_listing(source, "A.txt b/猫.png ");
    assert_non_null(fsk_source_skipped_path(source));
    assert_holds(source, ".\\B/../b//猫.PNG", "cat");
    assert_null(find_file(source, "../secret"));
    assert_null(find_file(source, "/A.txt"));
    assert_null(find_file(source, "up/secret"));
    fsk_source_close(source);
    assert_fails(
        fsk_source_open_path(make_path("%s/pack/pipe", folder.text).text, NULL, &source, &error),
        FSK_ERROR_FILE, "neither a folder nor a zip");
}

TEST(link_put_in_after_the_listing_is_not_followed) {
    const path folder = scratch_folder();
    put_text(folder, "outside/file", "no");
    put_text(folder, "pack/inner/file", "ok");
    fsk_source *source = NULL;
    assert_ok(fsk_source_open_path(make_path("%s/pack", folder.text).text, NULL, &source, &error));
    const path inner = make_path("%s/pack/inner", folder.text);
    assert_int_equal(rename(inner.text, make_path("%s/moved", folder.text).text), 0);
    assert_int_equal(symlink("../outside", inner.text), 0);
    char bytes[2];
    assert_fails(fsk_source_read(source, find_file(source, "inner/file"), bytes, 2, &error),
                 FSK_ERROR_FILE, "pack/inner/file: cannot be opened");
    fsk_source_close(source);
}

TEST(folders_nested_too_deep_are_refused) {
    const path folder = scratch_folder();
    put_text(folder, "1/2/3/4/5/6/7/8/9/10/11/12/13/14/15/16/17/file", "");
    fsk_source *source = NULL;
    assert_fails(fsk_source_open_path(folder.text, NULL, &source, &error), FSK_ERROR_LIMIT,
                 "limit of 16 folders");
}

typedef struct host {
    const char *names[3];
    int repeats;
    int closes;
} host;

static bool list_host(void *user, fsk_file_visitor visit, void *context) {
    const host *files = user;
    for (int round = 0; round <= files->repeats; round++) {
        for (int i = 0; i < 3 && files->names[i]; i++) {
            if (!visit(context, files->names[i], strlen(files->names[i]))) {
                return false;
            }
        }
    }
    return true;
}

static bool read_name(void *user, const char *name, void *buffer, size_t size) {
    (void)user;
    memcpy(buffer, name, size);
    return true;
}

static void close_host(void *user) {
    ((host *)user)->closes++;
}

static fsk_result open_host(host *files, fsk_source **source, fsk_error *error) {
    const fsk_file_source callbacks =
        FSK_INIT(fsk_file_source, list_host, read_name, close_host, files);
    return fsk_source_open_callbacks(&callbacks, NULL, source, error);
}

TEST(host_is_asked_by_its_own_names_and_closed_once) {
    host files = {.names = {"./a\\b", "Case", "case"}};
    fsk_source *source = NULL;
    assert_ok(open_host(&files, &source, &error));
    assert_holds(source, "a/b", "./a\\b");
    assert_holds(source, "case", "case");
    assert_null(find_file(source, "CASE"));
    assert_int_equal(files.closes, 0);
    fsk_source_close(source);
    assert_int_equal(files.closes, 1);
}

TEST(endless_listing_is_refused_and_closed) {
    host files = {.names = {".hidden"}, .repeats = FSK_MAX_SOURCE_ENTRIES};
    fsk_source *source = NULL;
    assert_fails(open_host(&files, &source, &error), FSK_ERROR_LIMIT, "limit of 200000 files");
    assert_int_equal(files.closes, 1);
}

static fsk_result open_zip(blob zip, fsk_source **source, fsk_error *error) {
    const fsk_result result = fsk_source_open_zip_memory(zip.data, zip.size, NULL, source, error);
    if (result == FSK_OK) {
        assert_int_equal(fsk_source_keep(*source, error), FSK_OK);
    }
    free(zip.data);
    return result;
}

TEST(zip_lists_what_its_folder_would) {
    const zip_entry entries[] = {
        {.name = "cat/"},
        {"cat\\ear\\1.png", "first", .size = 5},
        {"./cat/config.json", "second", .size = 6},
        {"__MACOSX/cat/._config.json", "x", .size = 1},
        {"cat/link", "../secret", 9, .unix_mode = 0120777},
    };
    fsk_source *source = NULL;
    if (!FSK_WITH_ZIP) {
        assert_fails(open_zip(encode_zip(entries, 5), &source, &error), FSK_ERROR_UNSUPPORTED,
                     "FSK_WITH_ZIP");
        return;
    }
    assert_ok(open_zip(encode_zip(entries, 5), &source, &error));
    assert_listing(source, "cat/config.json cat/ear/1.png ");
    assert_holds(source, "cat/ear/1.png", "first");
    assert_holds(source, "cat/config.json", "second");
    assert_string_equal(fsk_source_skipped_path(source), "cat/link");
    fsk_source_close(source);
}

TEST(zip_names_that_lead_outside_or_repeat_are_refused) {
    SKIP_UNLESS(FSK_WITH_ZIP);
    static const char *const names[] = {"../x", "a/../../x", "/x", "..\\x", "C:\\x", "\\x"};
    fsk_source *source = NULL;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_fails(open_zip(encode_zip(&(zip_entry){.name = names[i]}, 1), &source, &error),
                     FSK_ERROR_FORMAT, "leads outside the pack");
    }
    assert_fails(
        open_zip(encode_zip((zip_entry[]){{.name = "a/b"}, {.name = "a\\b"}}, 2), &source, &error),
        FSK_ERROR_FORMAT, "two files named a/b");
}

TEST(damaged_zip_is_an_error_or_gives_the_right_bytes) {
    SKIP_UNLESS(FSK_WITH_ZIP);
    const blob zip = encode_zip(&(zip_entry){"file", "some text", .size = 9}, 1);
    fsk_source *source = NULL;
    int refused_reads = 0;
    for (size_t at = 0; at < zip.size; at++) {
        // minizip does not need the last fields of the final record, which hold no file data.
        if (at < zip.size - 10) {
            assert_fails(fsk_source_open_zip_memory(zip.data, at, NULL, &source, &error),
                         FSK_ERROR_FORMAT, "(zip): is ");
        }
        zip.data[at] ^= 0x10;
        if (fsk_source_open_zip_memory(zip.data, zip.size, NULL, &source, NULL) == FSK_OK) {
            const fsk_source_file *file = find_file(source, "file");
            char bytes[32] = "";
            const bool read = file && fsk_source_read(source, file, bytes, 31, NULL) == FSK_OK;
            assert_true(!read || strcmp(bytes, "some text") == 0);
            refused_reads += !read;
            fsk_source_close(source);
        }
        zip.data[at] ^= 0x10;
    }
    assert_true(refused_reads > 9);
    free(zip.data);
}

TEST(encrypted_zip_is_reported_as_encrypted) {
    SKIP_UNLESS(FSK_WITH_ZIP);
    fsk_source *source = NULL;
    assert_ok(
        open_zip(encode_zip(&(zip_entry){"file", "text", 4, .flags = 1}, 1), &source, &error));
    char bytes[4];
    assert_fails(fsk_source_read(source, find_file(source, "file"), bytes, 4, &error),
                 FSK_ERROR_UNSUPPORTED, "without a password");
    fsk_source_close(source);
}

TEST(names_match_in_any_letter_case_and_unicode_form) {
    SKIP_UNLESS(FSK_WITH_UNICODE);
    // Each name as a config may give it, and as it is stored.
    static const char *const pairs[][2] = {
        {"\u00E9toile/\u00C9.png", "e\u0301toile/\u00E9.PNG"},
        {"\uACE0\uC591", "\u1100\u1169\u110B\u1163\u11BC"}, // Korean
        {"\u304B\u3099", "\u304C"},                         // Japanese
        {"\u1EC7", "e\u0302\u0323"},                        // Vietnamese, marks in another order
        {"\u0401\u0416", "\u0435\u0308\u0436"},             // Russian
        {"\u00C9/\xC3\xA8\xB6", "\u00E9/\xC3\xA8\xB6"},     // One name is not UTF-8.
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        const char *stored = pairs[i][1];
        fsk_source *sources[3] = {0};
        host files = {.names = {stored, "etoile/e.png"}};
        assert_ok(open_host(&files, &sources[0], &error));
        const path folder = scratch_folder();
        put_text(folder, stored, stored);
        assert_ok(fsk_source_open_path(folder.text, NULL, &sources[1], &error));
        if (FSK_WITH_ZIP) {
            assert_ok(open_zip(zip_folder(folder.text, ""), &sources[2], &error));
        }
        for (int kind = 0; kind < 2 + FSK_WITH_ZIP; kind++) {
            assert_holds(sources[kind], pairs[i][0], stored);
            fsk_source_close(sources[kind]);
        }
    }
}

TEST(of_names_that_match_the_exact_one_wins_and_a_tie_is_named) {
    SKIP_UNLESS(FSK_WITH_UNICODE);
    host files = {.names = {"\u00E9a", "e\u0301a", "\u00C9A"}};
    fsk_source *source = NULL;
    assert_ok(open_host(&files, &source, &error));
    for (int i = 0; i < 3; i++) {
        assert_holds(source, files.names[i], files.names[i]);
    }
    assert_holds(source, "\u00C9a", "\u00C9A");
    fsk_source_close(source);

    files.names[2] = NULL;
    assert_ok(open_host(&files, &source, &error));
    const fsk_source_file *file = NULL;
    assert_fails(fsk_source_look_up(source, "\u00C9a", &file, &error), FSK_ERROR_FILE,
                 "\u00C9a could mean e\u0301a or \u00E9a, which differ only in letter case");
    assert_null(file);
    fsk_source_close(source);
}

TEST(the_key_of_the_longest_path_fits_its_buffer) {
    SKIP_UNLESS(FSK_WITH_UNICODE);
    // Those that grow most: by three, as UnicodeData.txt decomposes them.
    static const char *const letters[] = {"\u0390", "\uAC01", "\U0001D160"};
    for (size_t i = 0; i < sizeof letters / sizeof *letters; i++) {
        const size_t size = strlen(letters[i]);
        char name[FSK_MAX_PATH_BYTES + 1] = "";
        for (size_t at = 0; at + size <= FSK_MAX_PATH_BYTES; at += size) {
            memcpy(name + at, letters[i], size);
        }
        fsk_path_key key;
        fsk_path_make_key(name, &key);
        assert_int_equal(strlen(key.text), 3 * strlen(name));
    }
}

TEST(a_zips_unicode_path_replaces_a_name_in_a_code_page) {
    SKIP_UNLESS(FSK_WITH_ZIP);
    const zip_entry gbk = {"\xC3\xA8\xB6\xFA/0.png", "ear", 3, .unicode_name = "猫耳/0.png"};
    fsk_source *source = NULL;
    assert_ok(open_zip(encode_zip(&gbk, 1), &source, &error));
    assert_holds(source, "猫耳/0.png", "ear");
    fsk_source_close(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folder_lists_files_without_system_files_links_or_pipes),
        cmocka_unit_test(link_put_in_after_the_listing_is_not_followed),
        cmocka_unit_test(folders_nested_too_deep_are_refused),
        cmocka_unit_test(host_is_asked_by_its_own_names_and_closed_once),
        cmocka_unit_test(endless_listing_is_refused_and_closed),
        cmocka_unit_test(zip_lists_what_its_folder_would),
        cmocka_unit_test(zip_names_that_lead_outside_or_repeat_are_refused),
        cmocka_unit_test(damaged_zip_is_an_error_or_gives_the_right_bytes),
        cmocka_unit_test(encrypted_zip_is_reported_as_encrypted),
        cmocka_unit_test(names_match_in_any_letter_case_and_unicode_form),
        cmocka_unit_test(of_names_that_match_the_exact_one_wins_and_a_tie_is_named),
        cmocka_unit_test(the_key_of_the_longest_path_fits_its_buffer),
        cmocka_unit_test(a_zips_unicode_path_replaces_a_name_in_a_code_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
