// The kinds "3dModel" and "3dAnim": their keys. This is the only file of the folder that a build
// without 3D has, so that it can read a config and say why it refuses the pack.
#include "nodes/model/draw.h"
#include "nodes/model/instance_pool.h"
#include "nodes/model/model_set.h"

#if FSK_WITH_3D

static bool refuse_name(fsk_reader *reader, const fsk_error *error, const char **name) {
    *name = NULL;
    return fsk_reader_fail(reader, FSK_ERROR_FORMAT, "is wrong: %s", error->message);
}

static bool read_personality(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                             void *field) {
    const char **name = field;
    fsk_personality found = FSK_PERSONALITY_HELPER;
    fsk_error error = {0};
    return fsk_read_text(reader, key, value, name) &&
           (fsk_personality_find(*name, &found, &error) == FSK_OK ||
            refuse_name(reader, &error, name));
}

static bool read_emotion(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    const char **name = field;
    fsk_emotion found = FSK_EMOTION_NEUTRAL;
    fsk_error error = {0};
    return fsk_read_text(reader, key, value, name) &&
           (fsk_emotion_find(*name, &found, &error) == FSK_OK || refuse_name(reader, &error, name));
}

#define MODEL_FUNCTIONS                                                                            \
    .load = fsk_model_set_load, .unload = fsk_model_set_unload,                                    \
    .create = fsk_instance_pool_create, .destroy = fsk_instance_pool_destroy,                      \
    .copy = fsk_instance_pool_copy, .update = fsk_instance_pool_update,                            \
    .capacity = fsk_model_capacity, .draw = fsk_model_draw

#else

#define read_personality fsk_read_text
#define read_emotion fsk_read_text

static fsk_result refuse(fsk_node *node, const fsk_load_context *context) {
    return fsk_problems_error(&context->loader->problems, FSK_ERROR_UNSUPPORTED,
                              "%s: is a 3D sticker, and this build has none (FSK_WITH_3D is off)",
                              node->label);
}

#define MODEL_FUNCTIONS .load = refuse

#endif

static bool read_reaction(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_reaction *reaction = field;
    *reaction = (fsk_reaction){.rule = {FSK_NONE, FSK_TRIGGER_MODE_ABSENT}, .fade_us = 250000};
    if (!fsk_read_object(reader, key, value, reaction)) {
        return false;
    }
    if (!reaction->clip && !reaction->emotion) {
        return fsk_reader_fail(reader, FSK_ERROR_FORMAT, "needs a clip or an emotion to show");
    }
    return fsk_trigger_rule_finish(reader, &reaction->rule);
}

static bool read_reactions(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                           void *field) {
    fsk_model_node *model = field;
    const fsk_list_format list = {FSK_MAX_REACTIONS, sizeof(fsk_reaction), read_reaction};
    fsk_reaction *reactions = fsk_reader_allocate(reader, FSK_MAX_REACTIONS, sizeof *reactions);
    model->reactions = reactions;
    model->reaction_count = reactions ? fsk_read_list(reader, key, value, list, reactions) : 0;
    return model->reaction_count == cJSON_GetArraySize(value);
}

static bool read_spring(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    *(fsk_spring_config *)field = (fsk_spring_config){.stiffness = 0.5f, .damping = 0.5f};
    return fsk_read_object(reader, key, value, field);
}

static bool read_springs(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_model_node *model = field;
    const fsk_list_format list = {FSK_MAX_SPRINGS, sizeof(fsk_spring_config), read_spring};
    fsk_spring_config *springs = fsk_reader_allocate(reader, FSK_MAX_SPRINGS, sizeof *springs);
    model->springs = springs;
    model->spring_count = springs ? fsk_read_list(reader, key, value, list, springs) : 0;
    return model->spring_count == cJSON_GetArraySize(value);
}

static bool read_marker(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_marker *marker = field;
    if (!fsk_read_object(reader, key, value, marker)) {
        return false;
    }
    if (!marker->name && !marker->sound) {
        return fsk_reader_fail(reader, FSK_ERROR_FORMAT, "needs a name or a sound");
    }
    if (marker->sound && reader->config->marker_sound_count == FSK_MAX_MARKER_SOUNDS) {
        return fsk_reader_fail(reader, FSK_ERROR_LIMIT,
                               "is past the limit of %d markers with sounds in a pack",
                               FSK_MAX_MARKER_SOUNDS);
    }
    marker->sound_index = marker->sound ? reader->config->marker_sound_count++ : FSK_NONE;
    return true;
}

static bool read_markers(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_node *node = field;
    const fsk_list_format list = {FSK_MAX_MARKERS, sizeof(fsk_marker), read_marker};
    node->markers = fsk_reader_allocate(reader, FSK_MAX_MARKERS, sizeof *node->markers);
    node->marker_count = node->markers ? fsk_read_list(reader, key, value, list, node->markers) : 0;
    return node->marker_count == cJSON_GetArraySize(value);
}

static bool read_shapes(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key;
    _Static_assert((int)FSK_SHAPE_COUNT <= (int)FSK_MAX_KEYS, "each shape is a key");
    fsk_key members[FSK_SHAPE_COUNT + 1] = {0};
    const char **targets = fsk_reader_allocate(reader, FSK_SHAPE_COUNT, sizeof *targets);
    for (size_t i = 0; i < FSK_SHAPE_COUNT; i++) {
        members[i] = (fsk_key){fsk_shape_name((fsk_blend_shape)i), fsk_read_text,
                               .offset = i * sizeof *targets};
    }
    *(const char ***)field = targets;
    return targets && fsk_read_object(reader, &(fsk_key){.members = members}, value, targets);
}

// clang-format off
// Only a 3dAnim node has the first key.
static const fsk_key reaction_keys[] = {
    {"clip",        fsk_read_text,         FSK_FIELD(fsk_reaction, clip)},
    {"trigger",     fsk_read_trigger,      FSK_FIELD(fsk_reaction, rule.trigger), .required = true},
    {"triggerMode", fsk_read_choice,       FSK_FIELD(fsk_reaction, rule.mode), .choices = fsk_trigger_mode_names},
    {"emotion",     read_emotion,          FSK_FIELD(fsk_reaction, emotion)},
    {"fade",        fsk_read_milliseconds, FSK_FIELD(fsk_reaction, fade_us), FSK_FADE_RANGE},
    {0},
};

static const fsk_key marker_keys[] = {
    {"at",    fsk_read_milliseconds, FSK_FIELD(fsk_marker, at_us), 0, 3600000, .required = true},
    {"name",  fsk_read_text,         FSK_FIELD(fsk_marker, name)},
    {"clip",  fsk_read_text,         FSK_FIELD(fsk_marker, clip)},
    {"sound", fsk_read_path,         FSK_FIELD(fsk_marker, sound)},
    {0},
};

static const fsk_key spring_keys[] = {
    {"joint",     fsk_read_text,  FSK_FIELD(fsk_spring_config, joint), .required = true},
    {"stiffness", fsk_read_float, FSK_FIELD(fsk_spring_config, stiffness), .max = 1},
    {"damping",   fsk_read_float, FSK_FIELD(fsk_spring_config, damping), .max = 1},
    {0},
};

#define FIELD(field) FSK_FIELD(fsk_model_node, field)
static const fsk_key attach_keys[] = {
    {"node",  fsk_read_json, FIELD(node.parent.value), .required = true},
    {"joint", fsk_read_text, FIELD(attach_joint), .required = true},
    {0},
};

static const fsk_key aim_keys[] = {
    {"joint",  fsk_read_text,      FIELD(aim_joint), .required = true},
    {"axis",   fsk_read_direction, FIELD(aim_axis), FSK_OFFSET_RANGE},
    {"weight", fsk_read_float,     FIELD(aim_weight), .max = 1},
    {0},
};

static const fsk_key model_keys[] = {
    {"dirname",     fsk_read_path,    FIELD(node.dirname), .required = true},
    {"model",       fsk_read_path,    FIELD(file), .required = true},
    FSK_ANCHOR_KEYS(fsk_model_node),
    {"ratio",       fsk_read_float,   FIELD(ratio), FSK_RATIO_RANGE, .changes = true},
    {"offsetX",     fsk_read_float,   FIELD(offset[0]), FSK_OFFSET_RANGE, .changes = true},
    {"offsetY",     fsk_read_float,   FIELD(offset[1]), FSK_OFFSET_RANGE, .changes = true},
    {"offsetZ",     fsk_read_float,   FIELD(offset[2]), FSK_OFFSET_RANGE, .changes = true},
    {"rotation",    fsk_read_vector,  FIELD(rotation_degrees), FSK_ROTATION_RANGE, .changes = true},
    {"attach",      fsk_read_object,  .members = attach_keys},
    {"occluder",    fsk_read_flag,    FIELD(is_occluder)},
    {"headJoint",   fsk_read_text,    FIELD(head_joint)},
    {"aim",         fsk_read_object,  .members = aim_keys},
    {"springs",     read_springs,     .members = spring_keys},
    {"personality", read_personality, FIELD(personality)},
    {"emotion",     read_emotion,     FIELD(emotion)},
    {"intensity",   fsk_read_float,   FIELD(intensity), .max = 2},
    {"mirrorFace",  fsk_read_flag,    FIELD(mirror_face)},
    {"shapes",      read_shapes,      FIELD(shape_targets)},
    {0},
};

static const fsk_key still_keys[] = {
    {"duration",  fsk_read_duration,     FSK_DURATION_RANGE},
    {"reactions", read_reactions,        .members = reaction_keys + 1},
    {0},
};

static const fsk_key animated_keys[] = {
    {"clip",      fsk_read_text,  FIELD(clip)},
    {"speed",     fsk_read_float, FIELD(speed), 0.01, 100},
    {"reactions", read_reactions, .members = reaction_keys},
    {"markers",   read_markers,   .members = marker_keys},
    {0},
};
// clang-format on

static const fsk_model_node defaults = {.anchor = FSK_ANCHOR_DEFAULTS,
                                        .ratio = 1,
                                        .speed = 1,
                                        .aim_axis = {0, 0, 1},
                                        .aim_weight = 1,
                                        .intensity = 1};

static void check(fsk_reader *reader, const cJSON *object, fsk_node *node) {
    fsk_model_node *model = (fsk_model_node *)node;
    model->plays_clip = node->kind->traits & FSK_CLOCK_PER_FACE;
    node->is_loadable = node->dirname && model->file;
    if (model->mirror_face) {
        reader->config->used_signals |= (1U << FSK_SIGNAL_NOD) - 1; // All but the gestures.
    }
    if (fsk_value_member(object, "attach")) {
        fsk_reader_warn_if_given(reader, object, "facePos",
                                 "on a node that is attached to another");
        fsk_reader_warn_if_given(reader, object, "headJoint",
                                 "on a node that is attached to another");
        model->head_joint = NULL;
    } else {
        fsk_anchor_require(reader, object);
    }
}

const fsk_node_kind fsk_model_kind = {
    .name = "3dModel",
    .traits = FSK_ON_FACE | FSK_IN_LAYER | FSK_HAS_JOINTS,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {model_keys, still_keys},
    .check = check,
    MODEL_FUNCTIONS,
};

const fsk_node_kind fsk_animated_model_kind = {
    .name = "3dAnim",
    .traits = FSK_ON_FACE | FSK_IN_LAYER | FSK_HAS_JOINTS | FSK_CLOCK_PER_FACE,
    .defaults = &defaults,
    .size_bytes = sizeof defaults,
    .keys = {model_keys, animated_keys},
    .check = check,
    MODEL_FUNCTIONS,
};
