#include "render_masks.h"

#include "toolkit/video_span.h"

#include <math.h>
#include <string.h>

int mask_files_parse(const arguments *given, mask_files *all) {
    for (const char *text; (text = argument_text_at(given, "mask", all->count));) {
        const size_t length = strcspn(text, "=");
        if (length == 0 || length > FSK_MAX_MASK_NAME_BYTES || !text[length] || !text[length + 1]) {
            return usage_error(given, "--mask is '%s', but must be like person=mask.png", text);
        }
        if (all->count == FSK_MAX_MASKS) {
            return usage_error(given, "--mask can be given at most %d times", FSK_MAX_MASKS);
        }
        mask_file *file = &all->files[all->count++];
        memcpy(file->name, text, length);
        file->path = text + length + 1;
    }
    return EXIT_SUCCESS;
}

// Green stands for the grey. It is premultiplied, so what is transparent is outside.
static void describe(const mask_file *file, fsk_camera_mask *mask) {
    *mask = FSK_INIT(fsk_camera_mask, .name = file->name, .width_px = file->image.width_px,
                     .height_px = file->image.height_px,
                     .plane = {file->image.pixels + 1, .pixel_stride_bytes = 4});
}

fsk_result mask_files_open(mask_files *all, double from_s, double until_s, double fps,
                           fsk_error *error) {
    for (uint32_t i = 0; i < all->count; i++) {
        mask_file *file = &all->files[i];
        if (picture_is_named(file->path)) {
            TRY(picture_read(file->path, &file->image, error));
            picture_premultiply(&file->image);
        } else {
            video_span span;
            TRY(video_span_measure(file->path, until_s, &span, error));
            TRY(video_open_reader(file->path, fmin(from_s, span.length_s), fps, &file->reader,
                                  error));
            TRY(video_read(&file->reader, &file->image, error));
        }
        if (!file->image.pixels) {
            return FAILURE(error, FSK_ERROR_FORMAT, "%s: the mask has no picture at %.0f ms",
                           file->path, from_s * 1000);
        }
        describe(file, &all->masks[i]);
    }
    return FSK_OK;
}

fsk_result mask_files_advance(mask_files *all, fsk_error *error) {
    for (uint32_t i = 0; i < all->count; i++) {
        TRY(video_read(&all->files[i].reader, &all->files[i].image, error));
    }
    return FSK_OK;
}

void mask_files_close(mask_files *all) {
    for (uint32_t i = 0; i < all->count; i++) {
        video_close_reader(&all->files[i].reader);
        picture_destroy(&all->files[i].image);
    }
}
