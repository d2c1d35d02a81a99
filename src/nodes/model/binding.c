#include "nodes/model/binding.h"

typedef struct lookup {
    const fsk_model_node *model;
    fsk_arena *arena;
    fsk_problems *problems;
    fsk_result result; // The first failure.
} lookup;

static void report(lookup *look, const fsk_error *error) {
    fsk_problems_add(look->problems, error);
    look->result = look->result == FSK_OK ? error->code : look->result;
}

static void *allocate(lookup *look, size_t count, size_t item_size) {
    void *memory = fsk_arena_alloc(look->arena, count, item_size);
    if (!memory) {
        fsk_error error;
        fsk_error_set(&error, FSK_ERROR_MEMORY, "out of memory");
        report(look, &error);
    }
    return memory;
}

static const fsk_skeleton *skeleton_of(const fsk_asset *asset) {
    return fsk_model_get_info(asset->model)->skeleton;
}

static const char *clip_name(const fsk_asset *asset, uint32_t index) {
    const fsk_clip *clip = fsk_model_get_clip(asset->model, index);
    return clip ? fsk_clip_name(clip) : NULL;
}

static const char *joint_name(const fsk_asset *asset, uint32_t index) {
    return fsk_skeleton_joint_name(skeleton_of(asset), (int32_t)index);
}

static void report_missing(lookup *look, const char *key, const char *name, const char *kind,
                           const fsk_asset *asset,
                           const char *(*name_at)(const fsk_asset *, uint32_t)) {
    fsk_error error;
    fsk_error_set(&error, FSK_ERROR_FORMAT,
                  "%s.%s is \"%s\", but the named %s of %s are: ", look->model->node.label, key,
                  name, kind, asset->path);
    int listed = 0;
    for (uint32_t index = 0; name_at(asset, index); index++) {
        fsk_error_append_name(&error, name_at(asset, index), &listed);
    }
    fsk_error_append(&error, "%s", listed ? "" : "none");
    report(look, &error);
}

static const fsk_clip *find_clip(lookup *look, const fsk_asset *asset, const char *key,
                                 const char *name) {
    const fsk_clip *clip = name ? fsk_model_find_clip(asset->model, name) : NULL;
    if (name && !clip) {
        report_missing(look, key, name, "clips", asset, clip_name);
    }
    return clip;
}

static int32_t find_joint(lookup *look, const fsk_asset *asset, const char *key, const char *name) {
    const int32_t joint = name ? fsk_skeleton_find_joint(skeleton_of(asset), name) : FSK_NO_JOINT;
    if (name && joint == FSK_NO_JOINT) {
        report_missing(look, key, name, "joints", asset, joint_name);
    }
    return joint;
}

// A bone ends at its joint's first child. The last bone of a chain repeats the one before it.
static void find_tips(const fsk_asset *asset, fsk_spring_joint *by_joint) {
    const fsk_skeleton *skeleton = skeleton_of(asset);
    const fsk_pose *rest = fsk_instance_pose(asset->at_rest);
    // Backwards, so that children come before their parent and the first child writes last.
    for (int32_t joint = (int32_t)fsk_skeleton_joint_count(skeleton) - 1; joint >= 0; joint--) {
        fsk_transform own = fsk_pose_joint(rest, joint);
        const int32_t parent = fsk_skeleton_parent(skeleton, joint);
        if (parent != FSK_NO_JOINT && glm_vec3_norm2(own.translation) > 0.0f) {
            glm_vec3_copy(own.translation, by_joint[parent].tip);
        }
        if (glm_vec3_norm2(by_joint[joint].tip) == 0.0f) {
            glm_quat_conjugate(own.rotation, own.rotation);
            glm_quat_rotatev(own.rotation, own.translation, by_joint[joint].tip);
        }
    }
}

static void resolve_springs(lookup *look, fsk_model_binding *binding) {
    const fsk_model_node *model = look->model;
    const fsk_skeleton *skeleton = skeleton_of(binding->asset);
    const uint32_t joint_count = fsk_skeleton_joint_count(skeleton);
    binding->springs = allocate(look, joint_count, sizeof *binding->springs);
    if (!binding->springs) {
        return;
    }
    // The array is first indexed by joint, so that children can take their parent's settings. Then
    // the joints without a spring are removed.
    for (int chain = 0; chain < model->spring_count; chain++) {
        const int32_t root =
            find_joint(look, binding->asset, "springs[].joint", model->springs[chain].joint);
        if (root != FSK_NO_JOINT) {
            binding->springs[root].config = &model->springs[chain];
        }
    }
    for (int32_t joint = 0; joint < (int32_t)joint_count; joint++) {
        const int32_t parent = fsk_skeleton_parent(skeleton, joint);
        if (!binding->springs[joint].config && parent != FSK_NO_JOINT) {
            binding->springs[joint].config = binding->springs[parent].config;
        }
    }
    find_tips(binding->asset, binding->springs);
    for (int32_t joint = 0; joint < (int32_t)joint_count; joint++) {
        fsk_spring_joint spring = binding->springs[joint];
        spring.joint = joint;
        if (spring.config && glm_vec3_norm2(spring.tip) > 0.0f) {
            binding->springs[binding->spring_count++] = spring;
        }
    }
}

static bool is_character(const fsk_model_node *model) {
    bool emotes = model->personality || model->emotion || model->mirror_face;
    for (int index = 0; index < model->reaction_count; index++) {
        emotes = emotes || model->reactions[index].emotion;
    }
    return emotes || model->shape_targets;
}

bool fsk_model_node_moves(const fsk_model_node *model) {
    return model->plays_clip || model->reaction_count > 0 || model->aim_joint ||
           model->head_joint || model->spring_count > 0 || is_character(model);
}

static void warn_of_missing_shapes(const lookup *look, const fsk_asset *asset,
                                   fsk_shape_set lacking) {
    fsk_error names = {0};
    for (int shape = 0, listed = 0; shape < FSK_SHAPE_COUNT; shape++) {
        // No template and no tracker but ARKit moves the tongue, so few models have one.
        if (lacking >> shape & 1U && shape != FSK_SHAPE_TONGUE_OUT) {
            fsk_error_append_name(&names, fsk_shape_name(shape), &listed);
        }
    }
    if (names.message[0]) {
        fsk_problems_warn(look->problems,
                          "%s: %s lacks these shapes, unless `shapes` maps them: %s",
                          look->model->node.label, asset->path, names.message);
    }
}

static void resolve_shapes(lookup *look, fsk_model_binding *binding) {
    const fsk_model_node *model = look->model;
    const uint32_t count = fsk_skeleton_weight_count(skeleton_of(binding->asset));
    const char **names = allocate(look, count, sizeof *names);
    fsk_shape_set *links = allocate(look, count, sizeof *links);
    if (!names || !links) {
        return;
    }
    for (uint32_t weight = 0; weight < count; weight++) {
        names[weight] = fsk_model_weight_name(binding->asset->model, weight);
    }
    fsk_error error;
    fsk_shape_set lacking = 0;
    if (fsk_shape_links_find(names, count, model->shape_targets, links, &lacking, &error) !=
        FSK_OK) {
        fsk_error_prefix(&error, "%s.shapes: ", look->model->node.label);
        report(look, &error);
        return;
    }
    binding->links = __builtin_popcountll(lacking) < FSK_SHAPE_COUNT ? links : NULL;
    if (is_character(model)) {
        warn_of_missing_shapes(look, binding->asset, lacking);
    }
}

static bool plays(const fsk_model_binding *binding, const fsk_clip *clip) {
    bool found = clip == binding->clip;
    for (int i = 0; i < FSK_MAX_REACTIONS; i++) {
        found |= clip == binding->reactions[i].clip;
    }
    return clip && found;
}

static void resolve_marker(lookup *look, fsk_model_binding *binding, int index) {
    const fsk_node *node = &look->model->node;
    const fsk_marker *marker = &node->markers[index];
    const fsk_clip *clip = marker->clip
                               ? find_clip(look, binding->asset, "markers[].clip", marker->clip)
                               : binding->clip;
    if (!plays(binding, clip)) {
        fsk_problems_warn(look->problems, "%s.markers[%d]: is in no clip that the node plays",
                          node->label, index);
        return;
    }
    const float duration_s = fsk_clip_duration_s(clip);
    const float time_s = (float)marker->at_us * 1e-6f;
    if (time_s > duration_s + 1e-3f) {
        fsk_problems_warn(look->problems, "%s.markers[%d].at is %g, but its clip ends at %.0f ms",
                          node->label, index, time_s * 1e3, duration_s * 1e3);
    }
    // Just before the end, which a clock in microseconds may not quite reach.
    binding->markers[index] =
        (struct fsk_bound_marker){clip, fminf(time_s, duration_s * (1 - 1e-4f))};
}

// The config reader has checked these names.
static fsk_emotion emotion_named(const char *name) {
    fsk_emotion emotion = FSK_EMOTION_NEUTRAL;
    if (name) {
        fsk_emotion_find(name, &emotion, NULL);
    }
    return emotion;
}

fsk_result fsk_model_bind(fsk_model_binding *binding, const fsk_model_node *model,
                          const fsk_asset *parent, fsk_arena *arena, fsk_problems *problems) {
    lookup look = {.model = model, .arena = arena, .problems = problems};
    const fsk_asset *asset = binding->asset;

    binding->clip = model->clip || !model->plays_clip ? find_clip(&look, asset, "clip", model->clip)
                                                      : fsk_model_get_clip(asset->model, 0);
    for (int index = 0; index < model->reaction_count; index++) {
        const fsk_reaction *reaction = &model->reactions[index];
        binding->reactions[index] = (fsk_bound_reaction){
            .config = reaction,
            .clip = find_clip(&look, asset, "reactions[].clip", reaction->clip),
            .emotion = emotion_named(reaction->emotion),
        };
    }
    for (int index = 0; index < model->node.marker_count && look.result == FSK_OK; index++) {
        resolve_marker(&look, binding, index);
    }
    binding->attach_joint =
        parent ? find_joint(&look, parent, "attach.joint", model->attach_joint) : FSK_NO_JOINT;
    binding->aim_joint = find_joint(&look, asset, "aim.joint", model->aim_joint);
    binding->head_joint = find_joint(&look, asset, "headJoint", model->head_joint);
    if (model->spring_count > 0) {
        resolve_springs(&look, binding);
    }
    if (model->personality) {
        fsk_personality_find(model->personality, &binding->personality, NULL);
    }
    binding->emotion = emotion_named(model->emotion);
    if (asset->moves) {
        resolve_shapes(&look, binding);
    }
    return look.result;
}
