// The frames of a node: their files, and how one becomes pixels.
#pragma once

#include "core/meter.h"
#include "core/source.h"
#include "frames/trim.h"

typedef struct fsk_frame_file {
    const fsk_source_file *file;
    fsk_extent extent;
    uint64_t work;               ///< Of reading and decoding it, in the steps of FSK_MAX_WORK.
    bool checked;                ///< It has been decoded once, or reported as broken.
    struct fsk_picture *picture; ///< While loading, if it is kept.
    const fsk_frame *resident;   ///< NULL for a frame that is streamed.
} fsk_frame_file;

/// Nodes that show the same files share one.
typedef struct fsk_sequence {
    fsk_frame_file *frames;
    int count;
    int resident_count;     ///< The first frames; all of them, or one if the others are streamed.
    bool trims;             ///< False for a mask, whose mesh addresses the whole image.
    bool shows_all_at_once; ///< So it is never streamed.
    uint64_t work;          ///< Of all frames.
    // The most that any one of its frames takes:
    size_t decoder_bytes; ///< Its file, and the decoder's own memory.
    size_t fitted_bytes;  ///< Its pixels, scaled to the pack's limits.
    size_t entry_bytes;   ///< Its cells.
} fsk_sequence;

/// For reading and decoding any one of its frames.
static inline size_t fsk_sequence_scratch_bytes(const fsk_sequence *sequence) {
    return sequence->decoder_bytes + sequence->fitted_bytes;
}

/// How large frames may be. Larger ones are scaled down.
typedef struct fsk_frame_limits {
    int texture_side_px;
    size_t pixel_count;
} fsk_frame_limits;

enum {
    FSK_WORK_TO_FIT_A_FRAME = 1024
};

fsk_extent fsk_frame_fitted(fsk_extent extent, fsk_frame_limits limits);

/// Sets `fitted_bytes` and `entry_bytes`.
void fsk_sequence_fit(fsk_sequence *sequence, fsk_frame_limits limits, fsk_meter *meter);

/// The most work that measuring all its frames can take, to judge by their files' sizes.
uint64_t fsk_sequence_measuring_work(const fsk_sequence *sequence);

/// Fills in the frame's `extent` and `work`, and adds them to what the sequence needs.
fsk_result fsk_sequence_measure(fsk_sequence *sequence, fsk_frame_file *frame, fsk_source *source,
                                const fsk_allocator *allocator, fsk_error *error);

typedef struct fsk_decoded {
    fsk_trimmed trimmed; ///< Points into the scratch.
    uint64_t file_hash;  ///< Of the file's bytes.
    bool is_animated;
} fsk_decoded;

/// Reads, decodes, scales and trims a frame, all within the sequence's scratch.
fsk_result fsk_sequence_decode(const fsk_sequence *sequence, int index, fsk_source *source,
                               fsk_frame_limits limits, uint8_t *scratch, fsk_decoded *decoded,
                               fsk_error *error);
