// Fits a pack's frames into its budget, in which every pixel counts twice: here and on the GPU.
//
// Only decoding tells how small a frame trims, so sequences are decoded and kept, smallest first,
// for as long as they fit. The others stream. If that is still too much, more of them stream, and
// at last the largest frames are scaled down and it all starts again.
#include "pack/loader.h"
#include "pack/pictures.h"

enum {
    FEWEST_SLOTS = 3,         ///< One shown, one being uploaded and one being decoded.
    FEWEST_SLOTS_BY_FACE = 5, ///< Lets two faces show different frames.
    SPARE_SLOTS = 3,          ///< More than these would only take memory.
    SMALLEST_FRAME_PIXELS = 16,
};

typedef struct planner {
    fsk_loader *loader;
    fsk_pack *pack;
    uint64_t budget_bytes;
    fsk_pictures pictures;
} planner;

static bool streams(const fsk_sequence *sequence) {
    return sequence->resident_count < sequence->count;
}

// A frame that takes nearly the whole budget to decode can be afforded only while loading.
static bool may_stream(const planner *plan, const fsk_sequence *sequence) {
    return sequence->count > 1 && sequence->scratch_bytes <= plan->budget_bytes / 8 * 7;
}

static int slots_for(const fsk_pack *pack, int node, bool generous) {
    const int faces =
        fsk_pack_node_plays_by_face(pack, node) ? pack->config.nodes[node].max_faces : 1;
    const int fewest = faces > 1 ? FEWEST_SLOTS_BY_FACE : FEWEST_SLOTS;
    const int wanted = generous ? FEWEST_SLOTS * faces + SPARE_SLOTS : fewest;
    const int streamed_frames = pack->nodes[node].sequence->count - 1;
    return wanted < streamed_frames ? wanted : streamed_frames;
}

static size_t slot_bytes(const fsk_sequence *sequence, fsk_frame_limits limits) {
    size_t most = 0;
    for (const fsk_frame_file *frame = sequence->frames; frame < sequence->frames + sequence->count;
         frame++) {
        if (frame > sequence->frames && frame->extent.width_px == frame[-1].extent.width_px &&
            frame->extent.height_px == frame[-1].extent.height_px) {
            continue;
        }
        const fsk_cutout whole = fsk_cutout_whole(fsk_frame_fitted(frame->extent, limits));
        fsk_cells cells;
        const size_t bytes = fsk_extent_bytes(fsk_cutout_block(&whole, &cells));
        most = bytes > most ? bytes : most;
    }
    return most;
}

static uint64_t fewest_slots_cost(const planner *plan, const fsk_sequence *sequence) {
    uint64_t slots = 0;
    for (int node = 0; node < plan->pack->config.node_count; node++) {
        slots +=
            plan->pack->nodes[node].sequence == sequence ? slots_for(plan->pack, node, false) : 0;
    }
    return 2 * slots * sequence->slot_bytes;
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
    fsk_pictures_sweep(&plan->pictures);
}

// Keeps all of the first `count` frames, or if they do not fit, at most the first.
static fsk_result keep_frames(planner *plan, fsk_sequence *sequence, int count) {
    // The loader's scratch is in use beside the pictures, but the GPU's copy is not there yet.
    const uint64_t half = plan->budget_bytes / 2;
    const size_t scratch = plan->loader->scratch_bytes;
    const bool scratch_crowds = scratch > half && scratch <= plan->budget_bytes / 8 * 7;
    const size_t room = (size_t)(scratch_crowds ? plan->budget_bytes - scratch : half);

    while (sequence->resident_count < count) {
        fsk_picture **picture = &sequence->frames[sequence->resident_count].picture;
        fsk_cutout cutout;
        FSK_TRY(fsk_loader_decode(plan->loader, sequence, sequence->resident_count, &cutout));
        if (fsk_pictures_add(&plan->pictures, &cutout, room, picture) != FSK_OK) {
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
    for (int i = 0; i < plan->loader->sequence_count; i++) {
        const fsk_sequence *sequence = plan->loader->sequences[i];
        if (streams(sequence) && may_stream(plan, sequence) && sequence->scratch_bytes > most) {
            most = sequence->scratch_bytes;
        }
    }
    return most;
}

// What the pack takes as it stands, with the fewest slots; UINT64_MAX if it cannot play like that.
static fsk_result total_cost(planner *plan, uint64_t *cost) {
    uint64_t streaming = streaming_scratch(plan);
    *cost = UINT64_MAX;
    for (int i = 0; i < plan->loader->sequence_count; i++) {
        fsk_sequence *sequence = plan->loader->sequences[i];
        FSK_TRY(keep_frames(plan, sequence, 1));
        if (sequence->resident_count == 0 || (streams(sequence) && !may_stream(plan, sequence))) {
            return FSK_OK;
        }
        streaming += streams(sequence) ? fewest_slots_cost(plan, sequence) : 0;
    }
    if (streaming + 2 * (uint64_t)plan->pictures.cell_bytes > plan->budget_bytes) {
        return FSK_OK;
    }
    if (fsk_pictures_lay_out(&plan->pictures, plan->pack->limits.texture_side_px) != FSK_OK) {
        return fsk_loader_out_of_memory(plan->loader);
    }
    *cost = streaming + 2 * (uint64_t)plan->pictures.atlas.size_bytes +
            plan->pictures.count * sizeof(fsk_frame);
    return FSK_OK;
}

// Streams the resident sequence for which that saves the most. False if it saves nothing for any.
static bool stream_one_more(planner *plan) {
    const size_t scratch = streaming_scratch(plan);
    fsk_sequence *best = NULL;
    int64_t best_saving = 0;
    for (int i = 0; i < plan->loader->sequence_count; i++) {
        fsk_sequence *sequence = plan->loader->sequences[i];
        if (streams(sequence) || !may_stream(plan, sequence)) {
            continue;
        }
        const size_t more_scratch =
            sequence->scratch_bytes > scratch ? sequence->scratch_bytes - scratch : 0;
        const int64_t saving = (int64_t)kept_cost(sequence, 1) -
                               (int64_t)(fewest_slots_cost(plan, sequence) + more_scratch);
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
    double cost = (double)streaming_scratch(plan);
    for (int i = 0; i < plan->loader->sequence_count; i++) {
        const fsk_sequence *sequence = plan->loader->sequences[i];
        uint64_t now = kept_cost(sequence, 0);
        if (streams(sequence) && may_stream(plan, sequence)) {
            now = fewest_slots_cost(plan, sequence) + 2 * (uint64_t)sequence->slot_bytes;
        } else if (streams(sequence)) {
            now = 2 * (uint64_t)sequence->slot_bytes * (uint64_t)sequence->count;
        }
        cost += (double)now * (double)slot_bytes(sequence, limits) / (double)sequence->slot_bytes;
    }
    return cost;
}

// The limit is on a frame's pixels, so the largest frames shrink first and small ones stay sharp.
static fsk_result lower_limits(planner *plan) {
    fsk_frame_limits limits = plan->pack->limits;
    const double now = estimated_cost(plan, limits);
    // Pages may waste more than the estimate allows for, so it must fall even if it seems to fit.
    const double target =
        0.97 * (now < (double)plan->budget_bytes ? now : (double)plan->budget_bytes);
    do {
        limits.pixel_count -= limits.pixel_count / 16;
    } while (limits.pixel_count >= SMALLEST_FRAME_PIXELS && estimated_cost(plan, limits) > target);
    if (limits.pixel_count < SMALLEST_FRAME_PIXELS) {
        return fsk_problems_error(&plan->loader->problems, FSK_ERROR_LIMIT,
                                  "%s: does not fit a memory budget of %zu bytes, however far its "
                                  "frames are scaled down; raise the budget",
                                  fsk_source_name(plan->loader->source),
                                  plan->loader->options.memory_budget_bytes);
    }
    plan->pack->limits = limits;
    for (int i = 0; i < plan->loader->sequence_count; i++) {
        drop_frames(plan, plan->loader->sequences[i], 0);
    }
    return FSK_OK;
}

static void sort_smallest_first(fsk_sequence **sequences, int count) {
    for (int sorted = 1; sorted < count; sorted++) {
        fsk_sequence *next = sequences[sorted];
        int at = sorted;
        for (; at > 0 && (uint64_t)sequences[at - 1]->slot_bytes * sequences[at - 1]->count >
                             (uint64_t)next->slot_bytes * next->count;
             at--) {
            sequences[at] = sequences[at - 1];
        }
        sequences[at] = next;
    }
}

static fsk_result try_limits(planner *plan, uint64_t *cost) {
    fsk_loader *loader = plan->loader;
    for (int i = 0; i < loader->sequence_count; i++) {
        loader->sequences[i]->slot_bytes = slot_bytes(loader->sequences[i], plan->pack->limits);
    }
    sort_smallest_first(loader->sequences, loader->sequence_count);
    for (int i = 0; i < loader->sequence_count; i++) {
        FSK_TRY(keep_frames(plan, loader->sequences[i], loader->sequences[i]->count));
    }
    do {
        FSK_TRY(total_cost(plan, cost));
    } while (*cost > plan->budget_bytes && stream_one_more(plan));
    return FSK_OK;
}

// Every streamed node gets the fewest slots, and then one more in turn while bytes are left.
static void share_out_slots(fsk_pack *pack, uint64_t spare_bytes) {
    int total = 0;
    for (int node = 0; node < pack->config.node_count; node++) {
        if (pack->nodes[node].sequence && streams(pack->nodes[node].sequence)) {
            total += pack->nodes[node].slot_count = slots_for(pack, node, false);
        }
    }
    for (int before = 0; before < total;) {
        before = total;
        for (int i = 0; i < pack->config.node_count && total < FSK_MAX_PLANNED_SLOTS; i++) {
            fsk_pack_node *node = &pack->nodes[i];
            if (node->slot_count > 0 && node->slot_count < slots_for(pack, i, true) &&
                2 * (uint64_t)node->sequence->slot_bytes <= spare_bytes) {
                spare_bytes -= 2 * (uint64_t)node->sequence->slot_bytes;
                node->slot_count++;
                total++;
            }
        }
    }
}

static fsk_result build_pages(planner *plan, size_t more_textures) {
    fsk_loader *loader = plan->loader;
    fsk_pack *pack = plan->pack;
    // The pages take the scratch's place.
    fsk_free(&loader->options.allocator, loader->scratch);
    loader->scratch = NULL;

    pack->texture_count = plan->pictures.atlas.page_count;
    pack->gpu_bytes += plan->pictures.atlas.size_bytes;
    pack->textures =
        FSK_ARENA_NEW(&pack->arena, fsk_draw_texture, pack->texture_count + more_textures);
    if (!pack->textures ||
        fsk_pictures_build(&plan->pictures, &pack->arena, pack->textures) != FSK_OK) {
        return fsk_loader_out_of_memory(loader);
    }
    for (int i = 0; i < loader->sequence_count; i++) {
        const fsk_sequence *sequence = loader->sequences[i];
        for (int frame = 0; frame < sequence->resident_count; frame++) {
            sequence->frames[frame].resident = sequence->frames[frame].picture->frame;
            sequence->frames[frame].picture = NULL;
        }
    }
    return FSK_OK;
}

static fsk_result fit(planner *plan, size_t more_textures) {
    uint64_t cost = 0;
    FSK_TRY(try_limits(plan, &cost));
    while (cost > plan->budget_bytes) {
        FSK_TRY(lower_limits(plan));
        FSK_TRY(try_limits(plan, &cost));
    }
    plan->pack->scratch_bytes = streaming_scratch(plan);
    share_out_slots(plan->pack, plan->budget_bytes - cost);
    return build_pages(plan, more_textures);
}

fsk_result fsk_loader_fit_budget(fsk_loader *loader, size_t budget_bytes, size_t more_textures) {
    planner plan = {loader, loader->pack, budget_bytes, {.allocator = &loader->options.allocator}};
    const fsk_result result = fit(&plan, more_textures);
    fsk_pictures_release(&plan.pictures);
    return result;
}
