#include "codecs/codecs.h"

static fsk_result refuse(fsk_error *error) {
    return FAILURE(
        error, FSK_ERROR_UNSUPPORTED,
        "this needs a build of the tool with libpng-dev, libwebp-dev and libminizip-dev");
}

fsk_result encode_png(const picture *image, file_bytes *file, fsk_error *error) {
    (void)image, (void)file;
    return refuse(error);
}

fsk_result encode_webp(const picture *image, int quality, file_bytes *file, fsk_error *error) {
    (void)image, (void)quality, (void)file;
    return refuse(error);
}

fsk_result decode_animated_webp(file_bytes file, const char *name, frame_visitor *visit, void *user,
                                fsk_error *error) {
    (void)file, (void)name, (void)visit, (void)user;
    return refuse(error);
}

fsk_result write_zip(const char *path, const named_file *files, size_t count, fsk_error *error) {
    (void)path, (void)files, (void)count;
    return refuse(error);
}
