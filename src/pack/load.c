#include "pack/load.h"

#include "frames/load.h"

enum {
    /// The budget's share for the config, the listing and the player: one part in so many.
    BOOKKEEPING_SHARE = 32,
};

static bool has_failed(const fsk_loader *loader) {
    return loader->problems.first_error.code != FSK_OK;
}

static size_t subtract_down_to(size_t bytes, size_t taken, size_t floor) {
    return bytes > taken + floor ? bytes - taken : floor;
}

static fsk_result find_frames(fsk_pack *pack, fsk_frame_loader *frames) {
    pack->frames.use_count = pack->config.node_count;
    for (int i = 0; i < pack->config.node_count; i++) {
        fsk_node *node = pack->config.nodes[i];
        node->length_us = (uint64_t)node->frame_duration_us;
        if (!node->is_loadable || !(node->kind->traits & FSK_HAS_FRAMES) || !node->dirname) {
            continue;
        }
        fsk_sequence_use *use = &pack->frames.uses[i];
        *use = (fsk_sequence_use){
            .label = node->label,
            .playhead_count = fsk_pack_has_clock_per_face(pack, node) ? node->max_faces : 1,
            .frame_duration_ms = (int)(node->frame_duration_us / 1000),
            .resumes = node->loops && node->rule.trigger == FSK_NONE,
        };
        const fsk_frames_query query = {node->label, node->dirname, node->frame_count,
                                        .trims = !(node->kind->traits & FSK_UNTRIMMED_FRAMES)};
        FSK_TRY(fsk_loader_progress(frames->loader, 0));
        FSK_TRY(fsk_frames_add(frames, &query, &use->sequence));
        node->is_loadable = use->sequence != NULL;
        if (use->sequence && node->kind->traits & FSK_SHOWS_ALL_FRAMES) {
            use->sequence->shows_all_at_once = true;
        }
        node->frame_count = use->sequence ? use->sequence->count : 0;
        node->length_us = node->frame_ends_us
                              ? (uint64_t)node->frame_ends_us[node->duration_count - 1]
                              : node->length_us * (uint64_t)node->frame_count;
    }
    return fsk_frames_measure(frames);
}

// The nodes' resources get half of the budget, or more if the frames cannot need their half.
static fsk_result load_nodes(fsk_pack *pack, const fsk_frame_loader *frames, size_t budget_bytes) {
    const uint64_t frames_bytes = fsk_frames_most_bytes(frames);
    pack->resources.budget_bytes =
        budget_bytes - (frames_bytes < budget_bytes / 2 ? (size_t)frames_bytes : budget_bytes / 2);
    for (int i = 0; i < pack->config.node_count; i++) {
        fsk_node *node = pack->config.nodes[i];
        const fsk_load_context context = {frames->loader, &pack->resources,
                                          pack->frames.uses[i].sequence};
        if (node->is_loadable && node->kind->load) {
            FSK_TRY(fsk_if_fatal(node->kind->load(node, &context)));
        }
    }
    // A node that has failed to load may lack properties.
    for (int i = 0; i < pack->config.node_count && !has_failed(frames->loader); i++) {
        fsk_node_finish(pack->config.nodes[i], &frames->loader->problems);
    }
    return FSK_OK;
}

// `kept_bytes` is the size of the files that the pack keeps as they are.
static fsk_result load_within_budget(fsk_pack *pack, fsk_frame_loader *frames, size_t kept_bytes) {
    fsk_loader *loader = frames->loader;
    const size_t whole = loader->options.memory_budget_bytes;
    // A pack of very many files needs more than the share for its lists of them.
    const size_t planned_bytes = whole / BOOKKEEPING_SHARE + kept_bytes;
    const size_t held_bytes = pack->arena.size_bytes + fsk_source_size_bytes(loader->source);
    const size_t budget =
        subtract_down_to(whole, held_bytes > planned_bytes ? held_bytes : planned_bytes, whole / 4);
    // Counted before anything is decoded, so that a pack past the limit is refused at once.
    frames->prepaid_work = fsk_frames_work(frames, budget);
    FSK_TRY(fsk_loader_spend(loader, frames->prepaid_work));

    fsk_loader_begin_step(loader, frames->frame_count > 0 ? 0.5f : 0.95f);
    FSK_TRY(load_nodes(pack, frames, budget));
    fsk_loader_begin_step(loader, 0.95f);
    if (has_failed(loader)) {
        return FSK_OK;
    }
    pack->frames.textures = pack->resources.textures;
    pack->frames.texture_count = pack->resources.texture_count;
    FSK_TRY(fsk_if_fatal(fsk_frames_fit_budget(
        frames, subtract_down_to(budget, fsk_resources_used_bytes(&pack->resources), 0))));
    if (!has_failed(loader)) {
        fsk_frames_warn_of_scaling(frames);
    }
    return FSK_OK;
}

static fsk_result run_steps(fsk_pack *pack, fsk_frame_loader *frames) {
    fsk_loader *loader = frames->loader;
    FSK_TRY(fsk_loader_progress(loader, 0));
    FSK_TRY(fsk_load_config(loader));
    // The icon and the sounds have limits of their own, and may be larger than a small budget.
    const size_t limit_bytes = loader->meter->limit_bytes;
    loader->meter->limit_bytes = SIZE_MAX;
    FSK_TRY(fsk_load_icon(loader, &pack->icon));
    if (!pack->preview_only) {
        size_t kept_bytes = 0;
        FSK_TRY(fsk_load_sounds(loader, pack->sounds, &kept_bytes));
        kept_bytes += pack->icon.size_bytes;
        const size_t within_bytes = loader->options.memory_budget_bytes / 4 * 3;
        loader->meter->limit_bytes = limit_bytes + subtract_down_to(kept_bytes, within_bytes, 0);
        const size_t listing_bytes = fsk_source_size_bytes(loader->source);
        fsk_loader_begin_step(loader, 0.1f);
        FSK_TRY(find_frames(pack, frames));
        // The source grows by what it holds for packed frames.
        kept_bytes += fsk_source_size_bytes(loader->source) - listing_bytes;
        FSK_TRY(load_within_budget(pack, frames, kept_bytes));
        if (loader->options.check_every_frame) {
            FSK_TRY(fsk_frames_check_all(frames));
        }
    }
    FSK_TRY(loader->problems.first_error.code);
    fsk_frames_free_scratch(frames);
    // The copy of a zip in memory is outside the budget.
    loader->meter->limit_bytes = SIZE_MAX;
    if (pack->frames.scratch_bytes > 0 && fsk_source_keep(loader->source, NULL) != FSK_OK) {
        return fsk_loader_out_of_memory(loader);
    }
    fsk_loader_begin_step(loader, 1);
    return fsk_loader_progress(loader, 1);
}

// Sets `made` also if this fails, unless there is no memory for it.
static fsk_result make_pack(fsk_loader *loader, fsk_pack **made) {
    fsk_arena arena = {.allocator = loader->options.allocator};
    fsk_pack *pack = *made = FSK_ARENA_NEW(&arena, fsk_pack, 1);
    if (!pack) {
        return fsk_loader_out_of_memory(loader);
    }
    atomic_init(&pack->references, 1);
    pack->arena = arena;
    pack->resources.arena.allocator = arena.allocator;
    pack->preview_only = loader->options.preview_only;
    pack->frames.limits = (fsk_frame_limits){loader->options.max_texture_size_px,
                                             FSK_MAX_IMAGE_SIDE_PX * FSK_MAX_IMAGE_SIDE_PX};
    loader->arena = &pack->arena;
    loader->config = &pack->config;
    fsk_frame_loader frames = {.loader = loader, .set = &pack->frames};
    const fsk_result result = run_steps(pack, &frames);
    fsk_frames_free_scratch(&frames);
    return result;
}

fsk_result fsk_pack_load(fsk_loader *loader, const fsk_error *source_failure, fsk_pack **pack,
                         fsk_error *error) {
    fsk_source *source = loader->source;
    fsk_pack *made = NULL;
    // A source that does not open is reported like any other problem.
    const fsk_result result =
        source ? make_pack(loader, &made) : fsk_problems_add(&loader->problems, source_failure);
    if (result != FSK_OK || !made) {
        if (loader->meter->stop != FSK_METER_RUNNING) {
            fsk_loader_report_stop(loader);
        }
        fsk_source_close(source);
        fsk_pack_release(made);
        fsk_free(&loader->meter->host, loader->meter);
        const fsk_error *first = &loader->problems.first_error;
        return FSK_FAIL(error, first->code, "%s", first->message);
    }
    loader->meter->finished = true;
    made->meter = loader->meter;
    made->cpu_bytes =
        made->arena.size_bytes + made->resources.arena.size_bytes + made->resources.other_cpu_bytes;
    made->gpu_bytes = made->frames.page_bytes + made->resources.gpu_bytes;
    if (made->frames.scratch_bytes > 0) {
        made->frames.source = source;
        made->cpu_bytes += fsk_source_size_bytes(source);
    } else {
        fsk_source_close(source);
    }
    *pack = made;
    return FSK_OK;
}
