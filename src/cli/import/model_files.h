// The files that a glTF model names: its buffers and its pictures.
#pragma once

#include <facesticker/core.h>

/// Fails if the output is the model's file or one that it names, whether or not that is drawn.
/// `bytes` is the model as glTF. Errors in it are not reported here.
fsk_result model_files_check_output(const char *output_path, const char *model_path,
                                    const char *bytes, size_t size, fsk_error *error);

/// The path of the file that the model refers to as `name`, which it may spell in another letter
/// case or Unicode form. `found` must hold PATH_MAX bytes.
bool model_files_find(const char *model_path, const char *name, char *found);
