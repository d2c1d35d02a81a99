// The keys of config.json. docs/pack.schema.json mirrors these tables, and a test keeps it so.
#include "pack/config_dialect.h"

#include <facesticker/expression.h>

#include <cglm/util.h>

// Each in the order of its enum.
static const char *const node_types[] = {"2dAnim", "screen", "mask", "3dModel", "3dAnim", NULL};
static const char *const trigger_modes[] = {"hold", "once", "toggle", NULL};
static const char *const blends[] = {"normal", "add", "multiply", "screen", NULL};
static const char *const fits[] = {"fill", "fit", "stretch", NULL};

// Three rows of three.
static const char *const pins[] = {"topLeft", "top",        "topRight", "left",        "center",
                                   "right",   "bottomLeft", "bottom",   "bottomRight", NULL};

static bool read_pin(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_screen_config *screen = field;
    int pin = 0;
    const bool right = fsk_read_choice(reader, key, value, &pin);
    const int row = pin / 3;
    screen->pinned = true;
    screen->pin[0] = 0.5f * (float)(pin % 3);
    screen->pin[1] = 0.5f * (float)row;
    return right;
}

static bool read_rotation(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    float *angles = field;
    const bool right = fsk_read_vector(reader, key, value, angles);
    for (int axis = 0; axis < 3; axis++) {
        angles[axis] = glm_rad(angles[axis]);
    }
    return right;
}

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

#else

// The loader refuses the nodes that have these.
#define read_personality fsk_read_text
#define read_emotion fsk_read_text

#endif

static bool read_reaction(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_reaction *reaction = field;
    *reaction = (fsk_reaction){.cue = {FSK_NONE, FSK_TRIGGER_MODE_ABSENT}, .fade_us = 250000};
    if (!fsk_read_object(reader, key, value, reaction)) {
        return false;
    }
    if (!reaction->clip && !reaction->emotion) {
        return fsk_reader_fail(reader, FSK_ERROR_FORMAT, "needs a clip or an emotion to show");
    }
    return fsk_finish_cue(reader, &reaction->cue);
}

static bool read_reactions(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                           void *field) {
    fsk_model_config *model = field;
    const fsk_list list = {FSK_MAX_REACTIONS, sizeof(fsk_reaction), read_reaction};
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
    fsk_model_config *model = field;
    const fsk_list list = {FSK_MAX_SPRINGS, sizeof(fsk_spring_config), read_spring};
    fsk_spring_config *springs = fsk_reader_allocate(reader, FSK_MAX_SPRINGS, sizeof *springs);
    model->springs = springs;
    model->spring_count = springs ? fsk_read_list(reader, key, value, list, springs) : 0;
    return model->spring_count == cJSON_GetArraySize(value);
}

static bool read_aliases(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key;
    _Static_assert((int)FSK_SHAPE_COUNT <= (int)FSK_MAX_KEYS, "each shape is a key");
    fsk_model_config *model = field;
    fsk_key members[FSK_SHAPE_COUNT + 1] = {0};
    const char *targets[FSK_SHAPE_COUNT] = {0};
    for (size_t i = 0; i < FSK_SHAPE_COUNT; i++) {
        members[i] = (fsk_key){fsk_shape_name((fsk_blend_shape)i), fsk_read_text,
                               .offset = i * sizeof *targets};
    }
    const bool right = fsk_read_object(reader, &(fsk_key){.members = members}, value, targets);
    fsk_shape_alias *aliases = fsk_reader_allocate(reader, FSK_SHAPE_COUNT, sizeof *aliases);
    for (size_t i = 0; aliases && i < FSK_SHAPE_COUNT; i++) {
        if (targets[i]) {
            aliases[model->alias_count++] = (fsk_shape_alias){members[i].name, targets[i]};
        }
    }
    model->aliases = aliases;
    return right && aliases;
}

// clang-format off
#define REACTION_FIELD(field) .offset = offsetof(fsk_reaction, field)
static const fsk_key reaction_keys[] = {
    {"trigger",     fsk_read_trigger,      REACTION_FIELD(cue.trigger), .required = true},
    {"triggerMode", fsk_read_choice,       REACTION_FIELD(cue.mode), .choices = trigger_modes},
    {"clip",        fsk_read_text,         REACTION_FIELD(clip), .only_for = FSK_ANIMATED_MODELS},
    {"emotion",     read_emotion,          REACTION_FIELD(emotion)},
    {"fade",        fsk_read_milliseconds, REACTION_FIELD(fade_us), FSK_FADE_RANGE},
    {0},
};

#define SPRING_FIELD(field) .offset = offsetof(fsk_spring_config, field)
static const fsk_key spring_keys[] = {
    {"joint",     fsk_read_text,  SPRING_FIELD(joint), .required = true},
    {"stiffness", fsk_read_float, SPRING_FIELD(stiffness), .max = 1},
    {"damping",   fsk_read_float, SPRING_FIELD(damping), .max = 1},
    {0},
};

#define DRAFT_FIELD(field) .offset = offsetof(fsk_node_draft, field)
static const fsk_key attach_keys[] = {
    {"node",  fsk_read_later, DRAFT_FIELD(attach_node), .required = true},
    {"joint", fsk_read_text,  FSK_NODE_FIELD(model.attach_joint), .required = true},
    {0},
};

static const fsk_key aim_keys[] = {
    {"joint",  fsk_read_text,      FSK_NODE_FIELD(model.aim_joint), .required = true},
    {"axis",   fsk_read_direction, FSK_NODE_FIELD(model.aim_axis), FSK_OFFSET_RANGE},
    {"weight", fsk_read_float,     FSK_NODE_FIELD(model.aim_weight), .max = 1},
    {0},
};

enum {
    PLACED = FSK_STICKERS | FSK_SCREENS | FSK_MODELS,
    SIZED = FSK_STICKERS | FSK_SCREENS,
    ANCHORED = FSK_STICKERS | FSK_MODELS,
    ON_FACES = ANCHORED | FSK_MASKS,
    WITHOUT_CLIPS = FSK_PICTURES | 1 << FSK_NODE_MODEL,
};

static const fsk_key node_keys[] = {
    {"type",    fsk_read_node_type, FSK_NODE_FIELD(type), .choices = node_types},
    {"name",    fsk_read_text,      FSK_NODE_FIELD(name)},
    {"dirname", fsk_read_path,      FSK_NODE_FIELD(dirname), .required = true},

    {"facePos",     fsk_read_anchor,   FSK_NODE_FIELD(anchor), .only_for = ANCHORED},
    {"startIndex",  fsk_read_landmark, FSK_NODE_FIELD(start_index), .only_for = FSK_STICKERS, .required = true},
    {"endIndex",    fsk_read_landmark, FSK_NODE_FIELD(end_index), .only_for = FSK_STICKERS, .required = true},
    {"ratio",       fsk_read_float,    FSK_NODE_FIELD(ratio), FSK_RATIO_RANGE, .only_for = PLACED},
    {"offsetX",     fsk_read_float,    FSK_NODE_FIELD(offset[0]), FSK_OFFSET_RANGE, .only_for = PLACED},
    {"offsetY",     fsk_read_float,    FSK_NODE_FIELD(offset[1]), FSK_OFFSET_RANGE, .only_for = PLACED},
    {"offsetZ",     fsk_read_float,    FSK_NODE_FIELD(offset[2]), FSK_OFFSET_RANGE, .only_for = FSK_MODELS},
    {"width",       fsk_read_float,    FSK_NODE_FIELD(width), FSK_SIZE_RANGE, .only_for = SIZED},
    {"height",      fsk_read_float,    FSK_NODE_FIELD(height), FSK_SIZE_RANGE, .only_for = SIZED},
    {"followYaw",   fsk_read_flag,     DRAFT_FIELD(follow_yaw), .only_for = ANCHORED},
    {"followPitch", fsk_read_flag,     DRAFT_FIELD(follow_pitch), .only_for = ANCHORED},
    {"keepSize",    fsk_read_flag,     FSK_NODE_FIELD(keep_size), .only_for = FSK_STICKERS},
    {"maxcount",    fsk_read_face_count, FSK_NODE_FIELD(max_faces), 1, FSK_MAX_FACES, .only_for = ON_FACES},
    {"fit",         fsk_read_choice,   FSK_NODE_FIELD(screen.fit), .choices = fits, .only_for = FSK_SCREENS},
    {"pin",         read_pin,          FSK_NODE_FIELD(screen), .choices = pins, .only_for = FSK_SCREENS},

    {"number",        fsk_read_frame_count,  FSK_NODE_FIELD(frame_count), 1, FSK_MAX_FRAMES, .only_for = FSK_PICTURES},
    {"duration",      fsk_read_milliseconds, FSK_NODE_FIELD(frame_duration_us), FSK_DURATION_RANGE, .only_for = WITHOUT_CLIPS},
    {"isloop",        fsk_read_flag,         FSK_NODE_FIELD(loops)},
    {"trigger",       fsk_read_trigger,      FSK_NODE_FIELD(cue.trigger)},
    {"triggerMode",   fsk_read_choice,       FSK_NODE_FIELD(cue.mode), .choices = trigger_modes},
    {"after",         fsk_read_later,        DRAFT_FIELD(after)},
    {"holdLastFrame", fsk_read_flag,         FSK_NODE_FIELD(hold_last_frame)},
    {"fadeIn",        fsk_read_milliseconds, FSK_NODE_FIELD(fade_in_us), FSK_FADE_RANGE},
    {"fadeOut",       fsk_read_milliseconds, FSK_NODE_FIELD(fade_out_us), FSK_FADE_RANGE},
    {"sound",         fsk_read_path,         FSK_NODE_FIELD(sound)},
    {"soundLoop",     fsk_read_flag,         FSK_NODE_FIELD(sound_loops)},
    {"blend",         fsk_read_choice,       FSK_NODE_FIELD(blend), .choices = blends},
    {"opacity",       fsk_read_float,        FSK_NODE_FIELD(opacity), .max = 1},

    {"model",       fsk_read_path,    FSK_NODE_FIELD(model.file), .only_for = FSK_MODELS, .required = true},
    {"rotation",    read_rotation,    FSK_NODE_FIELD(model.rotation), -360, 360, .only_for = FSK_MODELS},
    {"attach",      fsk_read_object,  .members = attach_keys, .only_for = FSK_MODELS},
    {"clip",        fsk_read_text,    FSK_NODE_FIELD(model.clip), .only_for = FSK_ANIMATED_MODELS},
    {"speed",       fsk_read_float,   FSK_NODE_FIELD(model.speed), 0.01, 100, .only_for = FSK_ANIMATED_MODELS},
    {"aim",         fsk_read_object,  .members = aim_keys, .only_for = FSK_MODELS},
    {"springs",     read_springs,     FSK_NODE_FIELD(model), .members = spring_keys, .only_for = FSK_MODELS},
    {"reactions",   read_reactions,   FSK_NODE_FIELD(model), .members = reaction_keys, .only_for = FSK_MODELS},
    {"personality", read_personality, FSK_NODE_FIELD(model.personality), .only_for = FSK_MODELS},
    {"emotion",     read_emotion,     FSK_NODE_FIELD(model.emotion), .only_for = FSK_MODELS},
    {"intensity",   fsk_read_float,   FSK_NODE_FIELD(model.intensity), .max = 2, .only_for = FSK_MODELS},
    {"mirrorFace",  fsk_read_flag,    FSK_NODE_FIELD(model.mirror_face), .only_for = FSK_MODELS},
    {"shapes",      read_aliases,     FSK_NODE_FIELD(model), .only_for = FSK_MODELS},
    {0},
};
// clang-format on
_Static_assert(FSK_COUNT_OF(node_keys) <= FSK_MAX_KEYS, "the reader has room for every key");

static void warn_if_given(fsk_reader *reader, const cJSON *node, const char *key,
                          const char *circumstance) {
    if (fsk_value_member(node, key)) {
        const size_t mark = fsk_reader_enter(reader, ".%s", key);
        fsk_reader_warn(reader, "does nothing %s", circumstance);
        fsk_reader_leave(reader, mark);
    }
}

static void check_combinations(fsk_reader *reader, const cJSON *value,
                               const fsk_node_config *node) {
    const bool is_attached = fsk_node_is_3d(node) && fsk_value_member(value, "attach");
    if (is_attached) {
        warn_if_given(reader, value, "facePos", "on a node that is attached to another");
    } else if (1 << node->type & ANCHORED && !fsk_value_member(value, "facePos")) {
        const size_t mark = fsk_reader_enter(reader, ".facePos");
        fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                        "is missing; give a landmark such as 46, or a place such as \"nose\"");
        fsk_reader_leave(reader, mark);
    }
    if (node->type == FSK_NODE_SCREEN && node->screen.pinned) {
        warn_if_given(reader, value, "fit", "on a layer with a pin");
    } else if (node->type == FSK_NODE_SCREEN) {
        warn_if_given(reader, value, "ratio", "on a layer without a pin");
        warn_if_given(reader, value, "offsetX", "on a layer without a pin");
        warn_if_given(reader, value, "offsetY", "on a layer without a pin");
    }
    if (!fsk_value_member(value, "sound")) {
        warn_if_given(reader, value, "soundLoop", "without a sound");
    }
    if (node->hold_last_frame && node->loops && node->cue.mode != FSK_TRIGGER_MODE_ONCE) {
        warn_if_given(reader, value, "holdLastFrame", "on a node that loops; set isloop to 0");
    }
}

static bool read_node(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_node_draft *draft = field;
    fsk_node_config *node = &draft->node;
    if (fsk_read_node(reader, key, value, draft) && cJSON_IsObject(value)) {
        check_combinations(reader, value, node);
    }
    node->max_yaw = draft->follow_yaw ? node->max_yaw : 0;
    node->max_pitch = draft->follow_pitch ? node->max_pitch : 0;
    if (fsk_node_is_3d(node) && !node->model.file) {
        node->dirname = NULL;
    }
    return true;
}

static bool read_nodes(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    return fsk_read_nodes(reader, key, value, read_node, field);
}

// clang-format off
static const fsk_key lighting_keys[] = {
    {"direction", fsk_read_direction, FSK_CONFIG_FIELD(light_direction), FSK_OFFSET_RANGE},
    {"color",     fsk_read_vector,    FSK_CONFIG_FIELD(light_color), .max = 4},
    {"ambient",   fsk_read_vector,    FSK_CONFIG_FIELD(ambient_color), .max = 4},
    {0},
};

const fsk_key fsk_config_keys[] = {
    {"$schema",       .read = fsk_read_nothing},
    {"formatVersion", .read = fsk_read_nothing}, // Checked before the dialect is chosen.
    {"name",          fsk_read_text,       FSK_CONFIG_FIELD(name)},
    {"icon",          fsk_read_path,       FSK_CONFIG_FIELD(icon)},
    {"appTriggers",   .read = fsk_read_app_triggers},
    {"thresholds",    fsk_read_thresholds, FSK_CONFIG_FIELD(thresholds), 0.01, 1},
    {"occluder",      fsk_read_flag,       FSK_CONFIG_FIELD(occluder)},
    {"lighting",      fsk_read_object,     .members = lighting_keys},
    {"expressions",   fsk_read_path,       FSK_CONFIG_FIELD(expressions)},
    {"nodes",         read_nodes,          .members = node_keys, .required = true},
    {0},
};
// clang-format on
