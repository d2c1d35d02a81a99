// The frames of a node: their files, and how one becomes pixels.
#ifndef FSK_PACK_SEQUENCE_H
#define FSK_PACK_SEQUENCE_H

#include "core/source.h"
#include "pack/cutout.h"

typedef struct fsk_frame_file {
    const fsk_source_file *file;
    fsk_extent extent;
    bool checked;                ///< It has been decoded once, or reported as broken.
    struct fsk_picture *picture; ///< While loading, if it is kept.
    const fsk_frame *resident;   ///< NULL for a frame that is streamed.
} fsk_frame_file;

/// Nodes that show the same files share one.
typedef struct fsk_sequence {
    fsk_frame_file *frames;
    int count;
    int resident_count;   ///< The first frames; all of them, or one if the others are streamed.
    bool trims;           ///< False for a mask, whose mesh addresses the whole image.
    size_t scratch_bytes; ///< For reading and decoding any one of its frames.
    size_t slot_bytes;    ///< For the cells of any one.
} fsk_sequence;

/// How large frames may be. Larger ones are scaled down.
typedef struct fsk_frame_limits {
    int texture_side_px;
    size_t pixel_count;
} fsk_frame_limits;

fsk_extent fsk_frame_fitted(fsk_extent extent, fsk_frame_limits limits);

/// Fills in `frame->extent`, and raises the sequence's scratch to what the frame needs.
fsk_result fsk_sequence_measure(fsk_sequence *sequence, fsk_frame_file *frame, fsk_source *source,
                                const fsk_allocator *allocator, fsk_error *error);

typedef struct fsk_decoded {
    fsk_cutout cutout;  ///< Points into the scratch.
    uint64_t file_hash; ///< Of the file's bytes.
} fsk_decoded;

/// Reads, decodes, scales and trims a frame, all within the sequence's `scratch_bytes`.
fsk_result fsk_sequence_decode(const fsk_sequence *sequence, int index, fsk_source *source,
                               fsk_frame_limits limits, uint8_t *scratch, fsk_decoded *decoded,
                               fsk_error *error);

#endif
