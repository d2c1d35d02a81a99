// Fits a pack's frames into its budget, in which every pixel counts twice: here and on the GPU.
//
// Only decoding tells how small a frame trims, so sequences are decoded and kept, smallest first,
// for as long as they fit. The others stream. If that is still too much, more of them stream, and
// as a last step the largest frames are scaled down and planning starts again.
#include "frames/load.h"
#include "frames/pictures.h"

#include <math.h>

enum {
    FEWEST_ENTRIES = 3,        ///< One shown, one being uploaded and one being decoded.
    FEWEST_SHARED_ENTRIES = 5, ///< Lets two faces show different frames.
    SPARE_ENTRIES = 3,         ///< More than these would only take memory.
    SMALLEST_FRAME_PIXELS = 16,
    EXPECTED_ROUNDS = 3, ///< Of scaling down and starting again.
};

/// The limit on decoding sequences to see whether they fit. Beyond it they stream without a trial.
#define MAX_TRIAL_WORK (FSK_MAX_WORK / 4)

typedef struct planner {
    fsk_loader *loader;
    fsk_frame_loader *frames;
    uint64_t budget_bytes;
    size_t loading_bytes; ///< What the load may hold beside what it had when planning began.
    uint64_t trial_work;
    fsk_pictures pictures;
} planner;

static bool streams(const fsk_sequence *sequence) {
    return sequence->resident_count < sequence->count;
}

// A frame that takes nearly the whole budget to decode can be decoded only while loading.
static bool may_stream(uint64_t budget_bytes, const fsk_sequence *sequence) {
    return sequence->count > 1 && !sequence->shows_all_at_once &&
           sequence->decoder_bytes <= budget_bytes / 4 * 3;
}

static int entries_for(const fsk_sequence_use *use, bool generous) {
    const int fewest = use->playhead_count > 1 ? FEWEST_SHARED_ENTRIES : FEWEST_ENTRIES;
    const int wanted = generous ? FEWEST_ENTRIES * use->playhead_count + SPARE_ENTRIES : fewest;
    const int streamed_frames = use->sequence->count - 1;
    return wanted < streamed_frames ? wanted : streamed_frames;
}

static uint64_t fewest_entries_cost(const planner *plan, const fsk_sequence *sequence) {
    const fsk_frame_set *set = plan->frames->set;
    uint64_t entries = 0;
    for (const fsk_sequence_use *use = set->uses; use < set->uses + set->use_count; use++) {
        entries += use->sequence == sequence ? entries_for(use, false) : 0;
    }
    return 2 * entries * sequence->entry_bytes;
}

// A picture's cost is split between the frames that share it.
static uint64_t kept_cost(const fsk_sequence *sequence, int from_frame) {
    uint64_t bytes = 0;
    for (int i = from_frame; i < sequence->resident_count; i++) {
        const fsk_picture *picture = sequence->frames[i].picture;
        bytes += picture->cell_bytes / (size_t)picture->users;
    }
    return 2 * bytes;
}

static void drop_frames(planner *plan, fsk_sequence *sequence, int from_frame) {
    while (sequence->resident_count > from_frame) {
        fsk_frame_file *frame = &sequence->frames[--sequence->resident_count];
        frame->picture->users--;
        frame->picture = NULL;
    }
    fsk_pictures_free_unused(&plan->pictures);
}

// The bytes that kept pictures may take. While loading, the scratch counts and the GPU's copy does
// not. Only a scratch that takes nearly the whole budget may use the load's extra allowance.
static uint64_t picture_capacity(const planner *plan, size_t scratch_bytes) {
    const uint64_t both =
        scratch_bytes <= plan->budget_bytes / 4 * 3 ? plan->budget_bytes : plan->loading_bytes;
    const uint64_t capacity = both > scratch_bytes ? both - scratch_bytes : 0;
    return capacity < plan->budget_bytes / 2 ? capacity : plan->budget_bytes / 2;
}

static size_t loading_scratch(const planner *plan) {
    size_t most = 0;
    for (int i = 0; i < plan->frames->sequence_count; i++) {
        const size_t bytes = fsk_sequence_scratch_bytes(plan->frames->sequences[i]);
        most = bytes > most ? bytes : most;
    }
    return most;
}

// Keeps all of the first `count` frames, or if they do not fit, at most the first.
static fsk_result keep_frames(planner *plan, fsk_sequence *sequence, int count) {
    const size_t capacity = (size_t)picture_capacity(plan, loading_scratch(plan));
    while (sequence->resident_count < count) {
        plan->trial_work += may_stream(plan->budget_bytes, sequence)
                                ? sequence->frames[sequence->resident_count].work
                                : 0;
        fsk_picture **picture = &sequence->frames[sequence->resident_count].picture;
        fsk_trimmed trimmed;
        FSK_TRY(fsk_frames_decode(plan->frames, sequence, sequence->resident_count, &trimmed));
        if (fsk_pictures_add(&plan->pictures, &trimmed, capacity, picture) != FSK_OK) {
            return fsk_loader_out_of_memory(plan->loader);
        }
        if (!*picture) {
            drop_frames(plan, sequence, 1);
            break;
        }
        sequence->resident_count++;
    }
    return FSK_OK;
}

static size_t streaming_scratch(const planner *plan) {
    size_t most = 0;
    for (int i = 0; i < plan->frames->sequence_count; i++) {
        const fsk_sequence *sequence = plan->frames->sequences[i];
        if (streams(sequence) && may_stream(plan->budget_bytes, sequence) &&
            fsk_sequence_scratch_bytes(sequence) > most) {
            most = fsk_sequence_scratch_bytes(sequence);
        }
    }
    return most;
}

// The bytes of the present plan with the fewest cache entries; UINT64_MAX if it cannot be played.
static fsk_result total_cost(planner *plan, uint64_t *cost) {
    uint64_t streaming = streaming_scratch(plan);
    *cost = UINT64_MAX;
    for (int i = 0; i < plan->frames->sequence_count; i++) {
        fsk_sequence *sequence = plan->frames->sequences[i];
        FSK_TRY(keep_frames(plan, sequence, 1));
        if (sequence->resident_count == 0 ||
            (streams(sequence) && !may_stream(plan->budget_bytes, sequence))) {
            return FSK_OK;
        }
        streaming += streams(sequence) ? fewest_entries_cost(plan, sequence) : 0;
    }
    if (streaming + 2 * (uint64_t)plan->pictures.cell_bytes > plan->budget_bytes) {
        return FSK_OK;
    }
    if (fsk_pictures_lay_out(&plan->pictures, plan->frames->set->limits.texture_side_px) !=
        FSK_OK) {
        return fsk_loader_out_of_memory(plan->loader);
    }
    *cost = streaming + 2 * (uint64_t)plan->pictures.atlas.size_bytes +
            plan->pictures.count * sizeof(fsk_frame);
    return FSK_OK;
}

// Streams the resident sequence that saves the most memory. Returns false if none saves any.
static bool stream_one_more(planner *plan) {
    const size_t scratch = streaming_scratch(plan);
    fsk_sequence *best = NULL;
    int64_t best_saving = 0;
    for (int i = 0; i < plan->frames->sequence_count; i++) {
        fsk_sequence *sequence = plan->frames->sequences[i];
        if (streams(sequence) || !may_stream(plan->budget_bytes, sequence)) {
            continue;
        }
        const size_t more_scratch = fsk_sequence_scratch_bytes(sequence) > scratch
                                        ? fsk_sequence_scratch_bytes(sequence) - scratch
                                        : 0;
        const int64_t saving = (int64_t)kept_cost(sequence, 1) -
                               (int64_t)(fewest_entries_cost(plan, sequence) + more_scratch);
        if (saving > best_saving) {
            best = sequence;
            best_saving = saving;
        }
    }
    if (best) {
        drop_frames(plan, best, 1);
    }
    return best != NULL;
}

// What the pack would take under smaller limits, if each sequence stayed resident or streamed.
static double estimated_cost(const planner *plan, fsk_frame_limits limits) {
    double kept = 0;
    double entries = 0;
    size_t to_load = 0;
    size_t to_stream = 0;
    for (int i = 0; i < plan->frames->sequence_count; i++) {
        const fsk_sequence *now = plan->frames->sequences[i];
        fsk_sequence then = *now;
        fsk_sequence_fit(&then, limits, plan->loader->meter);
        const double shrinkage = (double)then.entry_bytes / (double)now->entry_bytes;
        const size_t scratch = fsk_sequence_scratch_bytes(&then);
        to_load = scratch > to_load ? scratch : to_load;
        if (!streams(now)) {
            kept += (double)kept_cost(now, 0) * shrinkage;
        } else if (may_stream(plan->budget_bytes, now)) {
            kept += 2 * (double)then.entry_bytes;
            entries += (double)fewest_entries_cost(plan, now) * shrinkage;
            to_stream = scratch > to_stream ? scratch : to_stream;
        } else {
            kept += 2 * (double)then.entry_bytes * now->count;
        }
    }
    // The memory needed while loading is scaled to the budget, so that the two can be compared.
    const double capacity = (double)picture_capacity(plan, to_load) + 1;
    return fmax(kept + entries + (double)to_stream,
                kept / 2 / capacity * (double)plan->budget_bytes);
}

// The limit is on a frame's pixels, so the largest frames shrink first and small ones stay sharp.
static fsk_result lower_limits(planner *plan) {
    fsk_frame_limits limits = plan->frames->set->limits;
    // Pages may waste more than the estimate allows for, so it must fall even if it seems to fit.
    const double target = 0.97 * fmin(estimated_cost(plan, limits), (double)plan->budget_bytes);
    size_t fitting = 0;
    for (size_t too_many = limits.pixel_count; too_many - fitting > 1 + fitting / 256;) {
        limits.pixel_count = (fitting + too_many) / 2;
        *(estimated_cost(plan, limits) <= target ? &fitting : &too_many) = limits.pixel_count;
    }
    if (fitting < SMALLEST_FRAME_PIXELS) {
        return fsk_problems_error(&plan->loader->problems, FSK_ERROR_LIMIT,
                                  "%s: does not fit a memory budget of %zu bytes, however far its "
                                  "frames are scaled down; raise the budget",
                                  fsk_source_name(plan->loader->source),
                                  plan->loader->options.memory_budget_bytes);
    }
    plan->frames->set->limits.pixel_count = fitting;
    for (int i = 0; i < plan->frames->sequence_count; i++) {
        drop_frames(plan, plan->frames->sequences[i], 0);
    }
    return FSK_OK;
}

static void sort_smallest_first(fsk_sequence **sequences, int count) {
    for (int sorted = 1; sorted < count; sorted++) {
        fsk_sequence *next = sequences[sorted];
        int at = sorted;
        for (; at > 0 && (uint64_t)sequences[at - 1]->entry_bytes * sequences[at - 1]->count >
                             (uint64_t)next->entry_bytes * next->count;
             at--) {
            sequences[at] = sequences[at - 1];
        }
        sequences[at] = next;
    }
}

static fsk_result try_limits(planner *plan, uint64_t *cost) {
    for (int i = 0; i < plan->frames->sequence_count; i++) {
        fsk_sequence_fit(plan->frames->sequences[i], plan->frames->set->limits,
                         plan->loader->meter);
    }
    sort_smallest_first(plan->frames->sequences, plan->frames->sequence_count);
    if (loading_scratch(plan) > plan->loading_bytes) {
        *cost = UINT64_MAX;
        return FSK_OK;
    }
    for (int i = 0; i < plan->frames->sequence_count; i++) {
        fsk_sequence *sequence = plan->frames->sequences[i];
        const bool tries_all = !may_stream(plan->budget_bytes, sequence) ||
                               plan->trial_work + sequence->work <= MAX_TRIAL_WORK;
        FSK_TRY(keep_frames(plan, sequence, tries_all ? sequence->count : 1));
    }
    do {
        FSK_TRY(total_cost(plan, cost));
    } while (*cost > plan->budget_bytes && stream_one_more(plan));
    return FSK_OK;
}

// Every streamed node gets the fewest entries, and then one more in turn while bytes are left.
static void assign_entries(fsk_frame_set *set, uint64_t spare_bytes) {
    const fsk_sequence_use *end = set->uses + set->use_count;
    int total = 0;
    for (fsk_sequence_use *use = set->uses; use < end; use++) {
        if (use->sequence && streams(use->sequence)) {
            total += use->entry_count = entries_for(use, false);
        }
    }
    for (int before = 0; before < total;) {
        before = total;
        for (fsk_sequence_use *use = set->uses; use < end && total < FSK_MAX_PLANNED_ENTRIES;
             use++) {
            if (use->entry_count > 0 && use->entry_count < entries_for(use, true) &&
                2 * (uint64_t)use->sequence->entry_bytes <= spare_bytes) {
                spare_bytes -= 2 * (uint64_t)use->sequence->entry_bytes;
                use->entry_count++;
                total++;
            }
        }
    }
}

static fsk_result build_pages(planner *plan) {
    fsk_loader *loader = plan->loader;
    fsk_frame_set *set = plan->frames->set;
    // The pages need the scratch's share of the budget.
    fsk_frames_free_scratch(plan->frames);

    const size_t first_page = set->texture_count;
    set->texture_count += plan->pictures.atlas.page_count;
    set->page_bytes = plan->pictures.atlas.size_bytes;
    fsk_draw_texture *textures = FSK_ARENA_NEW(loader->arena, fsk_draw_texture, set->texture_count);
    if (!textures ||
        fsk_pictures_build(&plan->pictures, loader->arena, textures, (int)first_page) != FSK_OK) {
        return fsk_loader_out_of_memory(loader);
    }
    for (size_t i = 0; i < first_page; i++) {
        textures[i] = set->textures[i];
    }
    set->textures = textures;
    for (int i = 0; i < plan->frames->sequence_count; i++) {
        const fsk_sequence *sequence = plan->frames->sequences[i];
        for (int frame = 0; frame < sequence->resident_count; frame++) {
            sequence->frames[frame].resident = sequence->frames[frame].picture->frame;
            sequence->frames[frame].picture = NULL;
        }
    }
    return FSK_OK;
}

// Scaling cannot help if a file and its decoder alone take more memory than the load may use.
static fsk_result check_decoders(const planner *plan) {
    fsk_loader *loader = plan->loader;
    for (int i = 0; i < plan->frames->sequence_count; i++) {
        const fsk_sequence *sequence = plan->frames->sequences[i];
        if (sequence->decoder_bytes > plan->loading_bytes) {
            return fsk_problems_error(
                &loader->problems, FSK_ERROR_LIMIT,
                "%s: frames such as %s take %.1f MiB to decode, but the memory budget leaves %.1f "
                "MiB; scale them down, or save them as 8-bit PNG or baseline JPEG",
                fsk_source_name(loader->source), sequence->frames->file->path,
                (double)sequence->decoder_bytes / (1 << 20),
                (double)plan->loading_bytes / (1 << 20));
        }
    }
    return FSK_OK;
}

static fsk_result fit(planner *plan) {
    FSK_TRY(check_decoders(plan));
    uint64_t cost = 0;
    FSK_TRY(try_limits(plan, &cost));
    while (cost > plan->budget_bytes) {
        FSK_TRY(lower_limits(plan));
        FSK_TRY(try_limits(plan, &cost));
    }
    plan->frames->set->scratch_bytes = streaming_scratch(plan);
    assign_entries(plan->frames->set, plan->budget_bytes - cost);
    return build_pages(plan);
}

uint64_t fsk_frames_work(const fsk_frame_loader *frames, size_t budget_bytes) {
    uint64_t needed = 0;
    uint64_t trials = 0;
    for (int i = 0; i < frames->sequence_count; i++) {
        const fsk_sequence *sequence = frames->sequences[i];
        const bool optional = may_stream(budget_bytes, sequence);
        needed += EXPECTED_ROUNDS * (optional ? sequence->frames->work : sequence->work);
        needed += optional && frames->loader->options.check_every_frame ? sequence->work : 0;
        trials +=
            optional && sequence->work <= MAX_TRIAL_WORK ? EXPECTED_ROUNDS * sequence->work : 0;
    }
    return needed + (trials < MAX_TRIAL_WORK ? trials : MAX_TRIAL_WORK);
}

fsk_result fsk_frames_fit_budget(fsk_frame_loader *frames, size_t budget_bytes) {
    fsk_loader *loader = frames->loader;
    planner plan = {.loader = loader,
                    .frames = frames,
                    .budget_bytes = budget_bytes,
                    .loading_bytes =
                        (loader->meter->limit_bytes - loader->meter->used_bytes) / 64 * 63,
                    .pictures = {.allocator = &loader->options.allocator}};
    const fsk_result result = fit(&plan);
    fsk_pictures_release(&plan.pictures);
    return result;
}
