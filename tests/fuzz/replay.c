// Runs a fuzz target on every file of a folder, for builds without libFuzzer.
#include "fuzz/fuzz.h"
#include "support/files.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    glob_t files;
    if (argc != 2 || glob(make_path("%s/*", argv[1]).text, 0, NULL, &files) != 0) {
        fprintf(stderr, "usage: %s FOLDER, with at least one file in it\n", argv[0]);
        return 2;
    }
    for (size_t i = 0; i < files.gl_pathc; i++) {
        puts(files.gl_pathv[i]);
        size_t size = 0;
        char *bytes = read_file(files.gl_pathv[i], &size);
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
        free(bytes);
    }
    globfree(&files);
    return 0;
}
