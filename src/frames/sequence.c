#include "frames/sequence.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"

enum {
    MAX_METADATA_BYTES = 4 << 20,
    WORK_PER_MEASURED_BYTE = 2,
    WORK_PER_MEASURED_FILE = 4096,
    MAX_BYTES_PER_PIXEL = 9, ///< Above 16-bit RGBA that is not compressed at all.
};

static bool fits(fsk_extent extent, fsk_frame_limits limits) {
    const fsk_trimmed whole = fsk_untrimmed(extent);
    fsk_cells cells;
    const fsk_extent block = fsk_cells_lay_out(&whole, &cells);
    return block.width_px <= limits.texture_side_px && block.height_px <= limits.texture_side_px &&
           fsk_extent_bytes(extent) / 4 <= limits.pixel_count;
}

static fsk_extent with_longer_side(fsk_extent extent, int longer_px, int side_px) {
    const int width = (extent.width_px * side_px + longer_px / 2) / longer_px;
    const int height = (extent.height_px * side_px + longer_px / 2) / longer_px;
    return (fsk_extent){width ? width : 1, height ? height : 1};
}

fsk_extent fsk_frame_fitted(fsk_extent extent, fsk_frame_limits limits) {
    const int longer_px = extent.width_px > extent.height_px ? extent.width_px : extent.height_px;
    int fitting = 1;
    for (int most = longer_px, tried = most; fitting < most; tried = (fitting + most + 1) / 2) {
        if (fits(with_longer_side(extent, longer_px, tried), limits)) {
            fitting = tried;
        } else {
            most = tried - 1;
        }
    }
    return with_longer_side(extent, longer_px, fitting);
}

void fsk_sequence_fit(fsk_sequence *sequence, fsk_frame_limits limits, fsk_meter *meter) {
    sequence->fitted_bytes = sequence->entry_bytes = 0;
    for (const fsk_frame_file *frame = sequence->frames; frame < sequence->frames + sequence->count;
         frame++) {
        const bool repeats = frame > sequence->frames &&
                             frame->extent.width_px == frame[-1].extent.width_px &&
                             frame->extent.height_px == frame[-1].extent.height_px;
        if (repeats || frame->extent.width_px == 0) {
            continue;
        }
        const fsk_trimmed whole = fsk_untrimmed(fsk_frame_fitted(frame->extent, limits));
        fsk_cells cells;
        sequence->fitted_bytes = FSK_MAX(sequence->fitted_bytes, fsk_extent_bytes(whole.whole));
        const fsk_extent block = fsk_cells_lay_out(&whole, &cells);
        sequence->entry_bytes = FSK_MAX(sequence->entry_bytes, fsk_extent_bytes(block));
        if (!fsk_meter_spend(meter, FSK_WORK_TO_FIT_A_FRAME)) {
            return;
        }
    }
}

static void name_file(const fsk_source *source, const fsk_source_file *file, fsk_error *error) {
    fsk_error_prefix(error, "%s/%s: ", fsk_source_name(source), file->path);
}

// The scratch holds the file, the decoder's memory and the pixels, and each must be aligned.
static size_t aligned(size_t size_bytes) {
    return (size_bytes / FSK_ARENA_ALIGNMENT + 1) * FSK_ARENA_ALIGNMENT;
}

static fsk_result read_header(fsk_source *source, const fsk_source_file *file,
                              const fsk_allocator *allocator, fsk_image_header *header,
                              fsk_error *error) {
    // A JPEG's size may follow its thumbnail and colour profile, and its scans run to its end.
    static const size_t attempts[] = {FSK_PNG_HEADER_BYTES, 4096, 128 << 10, MAX_METADATA_BYTES};
    const size_t file_bytes =
        file->size_bytes > FSK_MAX_FILE_BYTES ? FSK_MAX_FILE_BYTES + 1 : (size_t)file->size_bytes;
    fsk_result result = FSK_ERROR_FORMAT;
    fsk_error attempt_error;
    // A packed file gets one read, since going back in a zip means inflating from the start.
    for (size_t i = file->packed ? FSK_COUNT_OF(attempts) - 1 : 0;
         i < FSK_COUNT_OF(attempts) &&
         (result == FSK_ERROR_FORMAT || (result == FSK_OK && header->work_is_guessed));
         i++) {
        const size_t size = attempts[i] < file_bytes ? attempts[i] : file_bytes;
        uint8_t on_stack[FSK_PNG_HEADER_BYTES];
        uint8_t *bytes = size <= sizeof on_stack ? on_stack : fsk_alloc(allocator, size);
        result = bytes ? fsk_source_read(source, file, bytes, size, &attempt_error)
                       : FSK_FAIL_MEMORY(&attempt_error);
        if (result == FSK_OK) {
            result = fsk_image_measure(bytes, size, file_bytes, header, &attempt_error);
            name_file(source, file, result == FSK_OK ? NULL : &attempt_error);
        }
        fsk_free(allocator, bytes == on_stack ? NULL : bytes);
    }
    return result == FSK_OK ? FSK_OK : FSK_FAIL(error, result, "%s", attempt_error.message);
}

uint64_t fsk_sequence_measuring_work(const fsk_sequence *sequence) {
    uint64_t work = 0;
    for (int i = 0; i < sequence->count; i++) {
        const uint64_t size = sequence->frames[i].file->size_bytes;
        work += WORK_PER_MEASURED_FILE +
                WORK_PER_MEASURED_BYTE * (size < MAX_METADATA_BYTES ? size : MAX_METADATA_BYTES);
    }
    return work;
}

fsk_result fsk_sequence_measure(fsk_sequence *sequence, fsk_frame_file *frame, fsk_source *source,
                                const fsk_allocator *allocator, fsk_error *error) {
    fsk_image_header header;
    FSK_TRY(read_header(source, frame->file, allocator, &header, error));
    const size_t limit = (size_t)header.width_px * (size_t)header.height_px * MAX_BYTES_PER_PIXEL +
                         MAX_METADATA_BYTES;
    if (frame->file->size_bytes > limit) {
        fsk_error_set(error, FSK_ERROR_LIMIT,
                      "has %zu bytes, past the limit of %zu for %dx%d px; export it without its "
                      "metadata",
                      (size_t)frame->file->size_bytes, limit, header.width_px, header.height_px);
        name_file(source, frame->file, error);
        return FSK_ERROR_LIMIT;
    }
    frame->extent = (fsk_extent){header.upright_width_px, header.upright_height_px};
    frame->work = header.work;
    sequence->work += header.work;
    const size_t needed = aligned((size_t)frame->file->size_bytes) + aligned(header.scratch_bytes);
    sequence->decoder_bytes = FSK_MAX(sequence->decoder_bytes, needed);
    return FSK_OK;
}

fsk_result fsk_sequence_decode(const fsk_sequence *sequence, int index, fsk_source *source,
                               fsk_frame_limits limits, uint8_t *scratch, fsk_decoded *decoded,
                               fsk_error *error) {
    const fsk_frame_file *frame = &sequence->frames[index];
    const size_t size = (size_t)frame->file->size_bytes;
    FSK_TRY(fsk_source_read(source, frame->file, scratch, size, error));

    const fsk_extent fitted = fsk_frame_fitted(frame->extent, limits);
    const fsk_image scaled = {fitted.width_px, fitted.height_px, scratch + sequence->decoder_bytes};
    fsk_image_header header;
    fsk_result result = fsk_image_measure(scratch, size, size, &header, error);
    if (result == FSK_OK && (header.upright_width_px != frame->extent.width_px ||
                             header.upright_height_px != frame->extent.height_px)) {
        result = FSK_FAIL(error, FSK_ERROR_FILE, "has changed since it was measured");
    }
    if (result == FSK_OK) {
        result = fsk_image_decode_upright(scratch, size, FSK_ALPHA_PREMULTIPLIED,
                                          scratch + aligned(size),
                                          sequence->decoder_bytes - aligned(size), &scaled, error);
    }
    if (result != FSK_OK) {
        name_file(source, frame->file, error);
        return result;
    }
    *decoded = (fsk_decoded){fsk_trim(&scaled, sequence->trims), fsk_hash(0, scratch, size),
                             header.is_animated};
    return FSK_OK;
}
