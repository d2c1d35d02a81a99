#include "support/files.h"

#include "support/test.h"

#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

path make_path(const char *format, ...) {
    path made;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof made.text - 1);
    return made;
}

path shared_path(const char *relative) {
    static const char folder[] = FSK_SOURCE_DIR "/../shared/data";
    if (access(folder, R_OK) != 0) {
        skip();
    }
    return make_path("%s/%s", folder, relative);
}

path asset_path(const char *relative) {
    return make_path("%s/assets/%s", FSK_SOURCE_DIR, relative);
}

static path scratch_root;

static void remove_scratch(void) {
    FTS *tree = fts_open((char *[]){scratch_root.text, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree) {
        return;
    }
    for (FTSENT *entry = fts_read(tree); entry; entry = fts_read(tree)) {
        if (entry->fts_info != FTS_D) {
            remove(entry->fts_path);
        }
    }
    fts_close(tree);
}

path scratch_folder(void) {
    if (!scratch_root.text[0]) {
        scratch_root = make_path("%s/scratch-XXXXXX", FSK_BINARY_DIR);
        assert_non_null(mkdtemp(scratch_root.text));
        atexit(remove_scratch);
    }
    path folder = make_path("%s/XXXXXX", scratch_root.text);
    assert_non_null(mkdtemp(folder.text));
    return folder;
}

void write_file(const char *file, const void *bytes, size_t size) {
    path folder = make_path("%s", file);
    for (char *slash = strchr(folder.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder.text, 0777);
        *slash = '/';
    }
    FILE *stream = fopen(file, "wb");
    if (!stream) {
        FAIL("cannot write %s", file);
    }
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

void write_text(const char *file, const char *text) {
    write_file(file, text, strlen(text));
}

char *double_quotes(char *text) {
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return text;
}

char *read_file(const char *file, size_t *size) {
    struct stat status;
    FILE *stream = fopen(file, "rb");
    if (!stream || fstat(fileno(stream), &status) != 0) {
        FAIL("cannot read %s", file);
    }
    const size_t file_size = (size_t)status.st_size;
    char *bytes = calloc(file_size + 1, 1);
    assert_non_null(bytes);
    assert_int_equal(fread(bytes, 1, file_size, stream), file_size);
    fclose(stream);
    if (size) {
        *size = file_size;
    }
    return bytes;
}
