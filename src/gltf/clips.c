// Converts glTF animations to clips.
#include "gltf/fields.h"
#include "gltf/keys.h"
#include "gltf/loader.h"

#include <cglm/cglm.h>

static const float DEFAULT_CLIP_TOLERANCE = 1e-3f;

// Returns false for a channel that has no effect on the model.
static bool read_target(fsk_gltf_loader *loader, const cJSON *json, fsk_channel *channel) {
    fsk_gltf *gltf = &loader->gltf;
    const cJSON *target = fsk_gltf_required(gltf, json, "target");
    const int32_t index = fsk_gltf_reference(gltf, target, "node", FSK_GLTF_NODES);
    if (index == FSK_GLTF_NONE || !fsk_gltf_read_path(gltf, target, &channel->path)) {
        return false;
    }
    const fsk_gltf_node *node = &loader->nodes[index];
    if (channel->path != FSK_PATH_WEIGHTS) {
        channel->target = (uint32_t)node->joint;
        return true;
    }
    channel->target = node->first_weight;
    channel->weight_count = node->mesh ? node->mesh->target_count : 0;
    return channel->weight_count > 0;
}

static void read_channels(fsk_gltf_loader *loader, fsk_arena *arena, const cJSON *animation,
                          fsk_clip_desc *desc) {
    fsk_gltf *gltf = &loader->gltf;
    const fsk_gltf_items samplers = fsk_gltf_objects(gltf, animation, "samplers", UINT32_MAX);
    const fsk_gltf_items items = fsk_gltf_objects(gltf, animation, "channels", UINT32_MAX);
    fsk_channel *channels = FSK_GLTF_NEW(gltf, arena, fsk_channel, items.count);
    uint64_t number_count = 0;
    for (uint32_t i = 0; channels && i < items.count; i++) {
        fsk_channel channel = {.struct_size = sizeof channel};
        const int32_t sampler =
            fsk_gltf_index(gltf, fsk_gltf_required(gltf, items.at[i], "sampler"), &samplers);
        if (sampler == FSK_GLTF_NONE || !read_target(loader, items.at[i], &channel)) {
            continue;
        }
        fsk_gltf_read_keys(gltf, arena, samplers.at[sampler], &channel);
        channels[desc->channel_count++] = channel;
        number_count += (uint64_t)channel.key_count * fsk_channel_width(&channel);
        fsk_gltf_within(gltf, animation, number_count, FSK_MAX_CLIP_VALUES, "numbers in its keys");
    }
    desc->channels = channels;
}

void fsk_gltf_read_clips(fsk_gltf_loader *loader) {
    fsk_gltf *gltf = &loader->gltf;
    fsk_model *model = loader->model;
    const fsk_gltf_items *items = &gltf->lists[FSK_GLTF_ANIMATIONS];
    const float fraction = loader->options.clip_tolerance > 0 ? loader->options.clip_tolerance
                                                              : DEFAULT_CLIP_TOLERANCE;
    const float tolerance =
        fraction * glm_vec3_distance(model->info.bounds_min, model->info.bounds_max);
    // A model with zero size at rest gives no tolerance, so its clips are not baked.
    const bool measured = isnormal(tolerance) && isnormal(loader->reach);

    model->clips = FSK_GLTF_NEW(gltf, &model->arena, fsk_clip *, items->count);
    for (uint32_t i = 0; i < items->count && !fsk_gltf_failed(gltf); i++) {
        fsk_arena arena = {.allocator = model->arena.allocator};
        fsk_clip_desc desc =
            FSK_INIT(fsk_clip_desc, .name = fsk_gltf_text(gltf, items->at[i], "name", NULL),
                     .tolerance = measured ? tolerance : 0, .reach = measured ? loader->reach : 0,
                     .exact = loader->options.exact_clips || !measured);
        const fsk_clip_choice *choice = loader->clip_choice;
        if (!choice || choice->wants(choice->user, i, desc.name ? desc.name : "")) {
            read_channels(loader, &arena, items->at[i], &desc);
        } else {
            desc.exact = true;
        }
        if (!fsk_gltf_failed(gltf) &&
            fsk_gltf_check(gltf, items->at[i],
                           fsk_clip_create(model->skeleton, &desc, &arena.allocator,
                                           &model->clips[i], gltf->error))) {
            model->info.clip_count++;
        }
        fsk_arena_release(&arena);
    }
}
