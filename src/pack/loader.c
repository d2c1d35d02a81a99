#include "pack/loader.h"

#include "core/text.h"

#include <stdio.h>
#include <string.h>

fsk_pack_path fsk_loader_path(const fsk_loader *loader, const char *relative) {
    fsk_pack_path path;
    // A name that is cut here is still too long to match a file.
    snprintf(path.text, sizeof path.text, "%s%.*s", loader->folder, FSK_MAX_PATH_BYTES + 1,
             relative);
    return path;
}

fsk_result fsk_loader_out_of_memory(fsk_loader *loader) {
    return fsk_problems_error(&loader->problems, FSK_ERROR_MEMORY, "%s: out of memory",
                              fsk_source_name(loader->source));
}

fsk_result fsk_loader_progress(fsk_loader *loader, float fraction) {
    loader->progress = fraction > loader->progress ? fraction : loader->progress;
    fsk_meter *meter = loader->meter;
    if (meter->stop == FSK_METER_RUNNING && loader->options.on_progress &&
        !loader->options.on_progress(loader->options.user, loader->progress)) {
        meter->stop = FSK_METER_CANCELLED;
    }
    return meter->stop == FSK_METER_RUNNING ? FSK_OK : FSK_ERROR_CANCELLED;
}

void fsk_loader_allow_picture(fsk_loader *loader, fsk_extent extent) {
    const size_t bytes = fsk_extent_bytes(extent);
    if (bytes > loader->largest_picture_bytes) {
        loader->meter->limit_bytes += bytes - loader->largest_picture_bytes;
        loader->largest_picture_bytes = bytes;
    }
}

fsk_result fsk_loader_spend(fsk_loader *loader, uint64_t work) {
    return fsk_meter_spend(loader->meter, work) ? FSK_OK : FSK_ERROR_CANCELLED;
}

fsk_result fsk_loader_missing(fsk_loader *loader, fsk_error *error) {
    const char *left_out = fsk_source_skipped_path(loader->source);
    if (left_out) {
        fsk_error_append(error, " (%s is a link or a device, and only real files count)", left_out);
    }
    size_t count = 0;
    const fsk_source_file *files = fsk_source_files(loader->source, &count);
    for (size_t i = 0; i < count; i++) {
        const size_t size = strlen(files[i].path);
        if (fsk_text_valid_size(files[i].path, size) < size) {
            fsk_error_append(error, " (the name %s is not UTF-8; zip the pack with UTF-8 names)",
                             files[i].path);
            break;
        }
    }
    return fsk_problems_add(&loader->problems, error);
}

void fsk_loader_free_scratch(fsk_loader *loader) {
    fsk_free(&loader->options.allocator, loader->scratch);
    loader->scratch = NULL;
    loader->scratch_bytes = 0;
}

static fsk_result prepare_to_decode(fsk_loader *loader, const fsk_sequence *sequence,
                                    const fsk_frame_file *frame) {
    const uint64_t prepaid =
        frame->work < loader->prepaid_work ? frame->work : loader->prepaid_work;
    loader->prepaid_work -= prepaid;
    FSK_TRY(fsk_loader_spend(loader, frame->work - prepaid));
    if (loader->scratch_bytes != fsk_sequence_scratch_bytes(sequence)) {
        fsk_loader_free_scratch(loader);
        loader->scratch_bytes = fsk_sequence_scratch_bytes(sequence);
        loader->file_in_hand = frame->file->path;
        loader->scratch = fsk_alloc(&loader->options.allocator, loader->scratch_bytes);
        if (!loader->scratch) {
            return fsk_loader_out_of_memory(loader);
        }
        loader->file_in_hand = NULL;
    }
    return FSK_OK;
}

fsk_result fsk_loader_decode(fsk_loader *loader, fsk_sequence *sequence, int index,
                             fsk_cutout *cutout) {
    FSK_TRY(prepare_to_decode(loader, sequence, &sequence->frames[index]));
    loader->frames_checked += !sequence->frames[index].checked;
    sequence->frames[index].checked = true;
    const float share = (float)loader->frames_checked / (float)loader->frame_count;
    FSK_TRY(fsk_loader_progress_between(loader, loader->progress_after_models, FSK_PROGRESS_DECODED,
                                        share));

    fsk_decoded decoded;
    fsk_error error;
    if (fsk_sequence_decode(sequence, index, loader->source, loader->pack->limits, loader->scratch,
                            &decoded, &error) != FSK_OK) {
        return fsk_problems_add(&loader->problems, &error);
    }
    *cutout = decoded.cutout;
    return FSK_OK;
}
