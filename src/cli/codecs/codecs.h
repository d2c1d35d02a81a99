// Small PNG and WebP files, animated WebP, and zips. In a tool that was built without their
// libraries, each of these fails and says what to install.
#pragma once

#include "toolkit/failure.h"
#include "toolkit/picture.h"

/// free() the bytes.
typedef struct file_bytes {
    char *bytes;
    size_t size;
} file_bytes;

/// Uses a palette if there are at most 256 colours.
fsk_result encode_png(const picture *image, file_bytes *file, fsk_error *error);

/// `quality` runs to 100, which is lossless. Alpha is always kept exactly.
fsk_result encode_webp(const picture *image, int quality, file_bytes *file, fsk_error *error);

/// Takes one frame of an animation, as it shows.
typedef fsk_result frame_visitor(void *user, const picture *frame, double duration_ms,
                                 fsk_error *error);

fsk_result decode_animated_webp(file_bytes file, const char *name, frame_visitor *visit, void *user,
                                fsk_error *error);

typedef struct named_file {
    char *name;
    file_bytes file;
} named_file;

/// The same files always give the same zip.
fsk_result write_zip(const char *path, const named_file *files, size_t count, fsk_error *error);
