// The files of a pack's folder that the library reads. It is opened to find that out.
#pragma once

#include "codecs/codecs.h"

#include <facesticker/pack.h>

typedef struct pack_files {
    const char *folder;
    named_file *files; ///< Sorted by name.
    size_t count;
    size_t folder_count, folder_bytes; ///< Of all files in the folder.
    fsk_pack *pack;
} pack_files;

/// Checks every frame. Release the files also if this fails.
fsk_result pack_files_read(const char *folder, const fsk_pack_options *options, pack_files *read,
                           fsk_error *error);
void pack_files_release(pack_files *read);
