// Loads a frame set: finds each node's files, measures them, and fits them into a budget.
#pragma once

#include "config/loader.h"
#include "frames/frame_set.h"

/// Start one as `{.loader = ..., .set = ...}`, and end it with fsk_frames_free_scratch.
typedef struct fsk_frame_loader {
    fsk_loader *loader;
    fsk_frame_set *set;
    fsk_sequence *sequences[FSK_MAX_NODES];
    int sequence_count;
    size_t frame_count; ///< Of all sequences.
    size_t frames_checked;
    uint64_t prepaid_work; ///< What the meter has counted for frames not decoded yet.
    uint8_t *scratch;
    size_t scratch_bytes;
} fsk_frame_loader;

/// What the config says of one node's frames.
typedef struct fsk_frames_query {
    const char *label, *dirname;
    int count; ///< Zero for all that there are.
    bool trims;
} fsk_frames_query;

/// Lists the files in playing order, or none after a problem.
fsk_result fsk_frames_find(fsk_loader *loader, const fsk_frames_query *query,
                           fsk_sequence *sequence);

/// Gives a new sequence, one that shows the same files, or NULL after a problem.
fsk_result fsk_frames_add(fsk_frame_loader *frames, const fsk_frames_query *query,
                          fsk_sequence **sequence);

/// Reads the headers of all frames that were added.
fsk_result fsk_frames_measure(fsk_frame_loader *frames);

/// The most work that fitting the frames to the budget, and checking them, is expected to take.
uint64_t fsk_frames_work(const fsk_frame_loader *frames, size_t budget_bytes);

/// The most memory that the frames could need if all were resident at full size.
uint64_t fsk_frames_most_bytes(const fsk_frame_loader *frames);

/// Decides what is resident, streamed and scaled down, and builds the pages. Copies the textures
/// that the set has already into the pack's arena.
fsk_result fsk_frames_fit_budget(fsk_frame_loader *frames, size_t budget_bytes);

/// Decodes a frame into the scratch, and counts it as progress.
fsk_result fsk_frames_decode(fsk_frame_loader *frames, fsk_sequence *sequence, int index,
                             fsk_trimmed *trimmed);

/// Decodes the frames that have not been decoded yet, to report the broken ones.
fsk_result fsk_frames_check_all(fsk_frame_loader *frames);

void fsk_frames_warn_of_scaling(const fsk_frame_loader *frames);
void fsk_frames_free_scratch(fsk_frame_loader *frames);
