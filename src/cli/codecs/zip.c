#include "codecs/codecs.h"

#include <zip.h>

enum {
    UTF8_NAMES = 1 << 11
};

// A picture that is compressed already is stored, and so read faster.
static bool add_file(zipFile zip, const named_file *added) {
    const zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
    const int method = picture_is_named(added->name) ? 0 : Z_DEFLATED;
    return zipOpenNewFileInZip4(zip, added->name, &info, NULL, 0, NULL, 0, NULL, method,
                                Z_BEST_COMPRESSION, 0, -MAX_WBITS, MAX_MEM_LEVEL,
                                Z_DEFAULT_STRATEGY, NULL, 0, 0, UTF8_NAMES) == ZIP_OK &&
           zipWriteInFileInZip(zip, added->file.bytes, (unsigned)added->file.size) == ZIP_OK &&
           zipCloseFileInZip(zip) == ZIP_OK;
}

fsk_result write_zip(const char *path, const named_file *files, size_t count, fsk_error *error) {
    zipFile zip = zipOpen(path, APPEND_STATUS_CREATE);
    bool written = zip;
    for (size_t i = 0; written && i < count; i++) {
        written = add_file(zip, &files[i]);
    }
    written &= zip && zipClose(zip, NULL) == ZIP_OK;
    return written ? FSK_OK : FAILURE(error, FSK_ERROR_FILE, "%s: cannot write the file", path);
}
