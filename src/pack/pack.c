// A loaded pack: its references, and what it can be asked.
#include "pack/pack.h"

#include "core/sized.h"

fsk_pack *fsk_pack_retain(fsk_pack *pack) {
    if (pack) {
        atomic_fetch_add(&pack->references, 1);
    }
    return pack;
}

void fsk_pack_release(fsk_pack *pack) {
    if (pack && atomic_fetch_sub(&pack->references, 1) == 1) {
        for (int i = 0; i < pack->config.node_count; i++) {
            fsk_node *node = pack->config.nodes[i];
            if (node->kind->unload) {
                node->kind->unload(node);
            }
        }
        fsk_resources_release(&pack->resources);
        fsk_source_close(pack->frames.source);
        fsk_meter *meter = pack->meter;
        fsk_arena_release(&pack->arena);
        if (meter) {
            fsk_free(&meter->host, meter);
        }
    }
}

void fsk_pack_get_info(const fsk_pack *pack, fsk_pack_info *info) {
    fsk_pack_info known = {.name = ""};
    if (pack) {
        known = (fsk_pack_info){.name = pack->config.name,
                                .icon = pack->icon.bytes,
                                .icon_size_bytes = pack->icon.size_bytes,
                                .node_count = (size_t)pack->config.node_count,
                                .cpu_bytes = pack->cpu_bytes + pack->frames.scratch_bytes,
                                .gpu_bytes = pack->gpu_bytes,
                                .loading_peak_bytes = pack->meter->peak_bytes,
                                .sound_count = (size_t)pack->config.node_count +
                                               (size_t)pack->config.marker_sound_count};
    }
    for (size_t i = 0; i < known.node_count; i++) {
        const fsk_sequence_use *use = &pack->frames.uses[i];
        if (use->entry_count > 0) {
            known.streamed_node_count++;
            known.cpu_bytes += use->sequence->entry_bytes * (size_t)use->entry_count;
            known.gpu_bytes += use->sequence->entry_bytes * (size_t)use->entry_count;
        }
    }
    if (info) {
        fsk_sized_write(info, &known, sizeof known);
    }
}

bool fsk_pack_get_sound(const fsk_pack *pack, size_t index, fsk_sound *sound) {
    if (!pack || index >= FSK_COUNT_OF(pack->sounds) || !pack->sounds[index].bytes) {
        return false;
    }
    const fsk_pack_file *file = &pack->sounds[index];
    const fsk_sound known = {.file_name = file->name,
                             .bytes = file->bytes,
                             .size_bytes = file->size_bytes,
                             .loops = index < (size_t)pack->config.node_count &&
                                      pack->config.nodes[index]->sound_loops};
    if (sound) {
        fsk_sized_write(sound, &known, sizeof known);
    }
    return true;
}

bool fsk_pack_uses_surface(const fsk_pack *pack) {
    for (int i = 0; i < pack->config.node_count; i++) {
        const fsk_node *node = pack->config.nodes[i];
        if (node->kind->traits & FSK_USES_SURFACE || node->is_hidden_by_head) {
            return true;
        }
    }
    return false;
}

bool fsk_pack_has_clock_per_face(const fsk_pack *pack, const fsk_node *node) {
    // A config that has errors may have a circle of `after`, so the steps are counted.
    for (int step = 0; step < pack->config.node_count && node->kind->traits & FSK_ON_FACE; step++) {
        if (node->rule.trigger != FSK_NONE || node->kind->traits & FSK_CLOCK_PER_FACE ||
            node->spin_us > 0 || node->choice.is_per_face ||
            fsk_drivers_end_us(node->drivers) > 0) {
            return true;
        }
        if (node->after.index == FSK_NONE) {
            break;
        }
        node = pack->config.nodes[node->after.index];
    }
    return false;
}

static void release_owner(void *pack) {
    fsk_pack_release(pack);
}

fsk_result fsk_pack_create_stream(fsk_pack *pack, fsk_worker *worker, bool on_demand,
                                  const fsk_allocator *allocator, fsk_stream **stream) {
    const fsk_frame_owner owner = {fsk_pack_retain(pack), release_owner, pack->cpu_bytes};
    return fsk_stream_create(&pack->frames, owner, worker, on_demand, allocator, stream);
}
