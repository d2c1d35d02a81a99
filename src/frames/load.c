#include "frames/load.h"

#include <string.h>

fsk_result fsk_frames_add(fsk_frame_loader *frames, const fsk_frames_query *query,
                          fsk_sequence **sequence) {
    fsk_sequence *found = FSK_ARENA_NEW(frames->loader->arena, fsk_sequence, 1);
    if (!found) {
        return fsk_loader_out_of_memory(frames->loader);
    }
    found->trims = query->trims;
    FSK_TRY(fsk_frames_find(frames->loader, query, found));
    if (found->count == 0) {
        return FSK_OK;
    }
    for (int i = 0; i < frames->sequence_count; i++) {
        fsk_sequence *known = frames->sequences[i];
        if (known->frames->file == found->frames->file && known->count == found->count &&
            known->trims == found->trims) {
            *sequence = known;
            return FSK_OK;
        }
    }
    *sequence = frames->sequences[frames->sequence_count++] = found;
    frames->frame_count += (size_t)found->count;
    return FSK_OK;
}

static void warn_of_mixed_sizes(fsk_loader *loader, const fsk_sequence_use *use) {
    const fsk_extent first = use->sequence->frames->extent;
    for (int i = 1; i < use->sequence->count && first.width_px > 0; i++) {
        const fsk_frame_file *frame = &use->sequence->frames[i];
        if (frame->extent.width_px > 0 && memcmp(&frame->extent, &first, sizeof first) != 0) {
            fsk_problems_warn(&loader->problems,
                              "%s: %s is %dx%d, but the first frame is %dx%d; all are stretched to "
                              "one size",
                              use->label, frame->file->path, frame->extent.width_px,
                              frame->extent.height_px, first.width_px, first.height_px);
            return;
        }
    }
}

fsk_result fsk_frames_measure(fsk_frame_loader *frames) {
    fsk_loader *loader = frames->loader;
    uint64_t work = 0;
    for (int i = 0; i < frames->sequence_count; i++) {
        work += fsk_sequence_measuring_work(frames->sequences[i]);
    }
    FSK_TRY(fsk_loader_spend(loader, work));
    size_t measured = 0;
    for (int i = 0; i < frames->sequence_count; i++) {
        fsk_sequence *sequence = frames->sequences[i];
        for (int index = 0; index < sequence->count; index++) {
            FSK_TRY(fsk_loader_progress(loader, (float)measured++ / (float)frames->frame_count));
            fsk_frame_file *frame = &sequence->frames[index];
            fsk_error error;
            if (fsk_sequence_measure(sequence, frame, loader->source, &loader->options.allocator,
                                     &error) != FSK_OK) {
                frame->checked = true;
                FSK_TRY(fsk_if_fatal(fsk_problems_add(&loader->problems, &error)));
            }
            fsk_loader_allow_picture(loader, frame->extent.width_px, frame->extent.height_px);
        }
    }
    for (int i = 0; i < frames->set->use_count; i++) {
        if (frames->set->uses[i].sequence) {
            warn_of_mixed_sizes(loader, &frames->set->uses[i]);
        }
    }
    return FSK_OK;
}

uint64_t fsk_frames_most_bytes(const fsk_frame_loader *frames) {
    uint64_t bytes = frames->loader->largest_picture_bytes;
    for (int i = 0; i < frames->sequence_count; i++) {
        bytes += frames->sequences[i]->decoder_bytes;
        for (int index = 0; index < frames->sequences[i]->count; index++) {
            // Twice for the GPU's copy, and twice again for mip levels and unused atlas space.
            bytes += 4 * (uint64_t)fsk_extent_bytes(frames->sequences[i]->frames[index].extent);
        }
    }
    return bytes;
}

void fsk_frames_free_scratch(fsk_frame_loader *frames) {
    fsk_free(&frames->loader->options.allocator, frames->scratch);
    frames->scratch = NULL;
    frames->scratch_bytes = 0;
}

static fsk_result prepare_to_decode(fsk_frame_loader *frames, const fsk_sequence *sequence,
                                    const fsk_frame_file *frame) {
    fsk_loader *loader = frames->loader;
    const uint64_t prepaid =
        frame->work < frames->prepaid_work ? frame->work : frames->prepaid_work;
    frames->prepaid_work -= prepaid;
    FSK_TRY(fsk_loader_spend(loader, frame->work - prepaid));
    if (frames->scratch_bytes != fsk_sequence_scratch_bytes(sequence)) {
        fsk_frames_free_scratch(frames);
        frames->scratch_bytes = fsk_sequence_scratch_bytes(sequence);
        loader->current_file = frame->file->path;
        frames->scratch = fsk_alloc(&loader->options.allocator, frames->scratch_bytes);
        if (!frames->scratch) {
            return fsk_loader_out_of_memory(loader);
        }
        loader->current_file = NULL;
    }
    return FSK_OK;
}

fsk_result fsk_frames_decode(fsk_frame_loader *frames, fsk_sequence *sequence, int index,
                             fsk_trimmed *trimmed) {
    FSK_TRY(prepare_to_decode(frames, sequence, &sequence->frames[index]));
    const bool is_new = !sequence->frames[index].checked;
    frames->frames_checked += is_new;
    sequence->frames[index].checked = true;
    FSK_TRY(fsk_loader_progress(frames->loader,
                                (float)frames->frames_checked / (float)frames->frame_count));
    fsk_decoded decoded;
    fsk_error error;
    if (fsk_sequence_decode(sequence, index, frames->loader->source, frames->set->limits,
                            frames->scratch, &decoded, &error) != FSK_OK) {
        return fsk_problems_add(&frames->loader->problems, &error);
    }
    if (decoded.is_animated && is_new) {
        fsk_problems_warn(
            &frames->loader->problems,
            "%s/%s: is an animated PNG, of which only one picture shows; " FSK_CONVERT_ANIMATION,
            fsk_source_name(frames->loader->source), sequence->frames[index].file->path);
    }
    *trimmed = decoded.trimmed;
    return FSK_OK;
}

fsk_result fsk_frames_check_all(fsk_frame_loader *frames) {
    for (int i = 0; i < frames->sequence_count; i++) {
        fsk_sequence *sequence = frames->sequences[i];
        fsk_sequence_fit(sequence, frames->set->limits, frames->loader->meter);
        for (int index = 0; index < sequence->count; index++) {
            fsk_trimmed unused;
            if (!sequence->frames[index].checked) {
                FSK_TRY(fsk_if_fatal(fsk_frames_decode(frames, sequence, index, &unused)));
            }
        }
    }
    return FSK_OK;
}

void fsk_frames_warn_of_scaling(const fsk_frame_loader *frames) {
    const fsk_frame_set *set = frames->set;
    for (const fsk_sequence_use *use = set->uses; use < set->uses + set->use_count; use++) {
        for (int index = 0; use->sequence && index < use->sequence->count &&
                            fsk_meter_advance(frames->loader->meter, FSK_WORK_TO_FIT_A_FRAME);
             index++) {
            const fsk_frame_file *frame = &use->sequence->frames[index];
            const fsk_extent fitted = fsk_frame_fitted(frame->extent, set->limits);
            if (fsk_extent_bytes(fitted) < fsk_extent_bytes(frame->extent)) {
                const bool for_budget =
                    set->limits.pixel_count < fsk_extent_bytes(frame->extent) / 4;
                fsk_problems_warn(
                    &frames->loader->problems,
                    "%s: frames such as %s are scaled down from %dx%d to %dx%d to fit %s",
                    use->label, frame->file->path, frame->extent.width_px, frame->extent.height_px,
                    fitted.width_px, fitted.height_px,
                    for_budget ? "the memory budget" : "a texture");
                break;
            }
        }
    }
}
