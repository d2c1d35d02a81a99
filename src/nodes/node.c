// The keys that all node kinds share, and reading a node.
#include "nodes/node.h"

#include "config/masks.h"

#include <string.h>

bool fsk_read_frame_count(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    double number = 0;
    if (fsk_value_to_number(value, &number) && number > key->max) {
        return fsk_reader_fail(reader, FSK_ERROR_LIMIT,
                               "is %.10g, but the limit is %.0f frames a node", number, key->max);
    }
    return fsk_read_integer(reader, key, value, field);
}

bool fsk_read_face_count(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    // Artists write 99 for "everyone".
    double number = 0;
    if (fsk_value_to_number(value, &number) && number > key->max) {
        *(int *)field = (int)key->max;
        return true;
    }
    return fsk_read_integer(reader, key, value, field);
}

bool fsk_read_duration(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_node *node = field;
    node->duration_count = 1;
    return fsk_read_milliseconds(reader, key, value, &node->frame_duration_us);
}

static bool read_durations(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                           void *field) {
    const int count = cJSON_IsArray(value) ? cJSON_GetArraySize(value) : 0;
    if (count == 0) {
        return fsk_read_duration(reader, key, value, field);
    }
    const fsk_list_format list = {FSK_MAX_FRAMES, sizeof(int64_t), fsk_read_milliseconds};
    int64_t *ends_us = fsk_reader_allocate(reader, FSK_MIN(count, FSK_MAX_FRAMES), sizeof *ends_us);
    if (!ends_us || fsk_read_list(reader, key, value, list, ends_us) != count) {
        return false;
    }
    for (int i = 1; i < count; i++) {
        ends_us[i] += ends_us[i - 1];
    }
    fsk_node *node = field;
    node->frame_ends_us = ends_us;
    node->duration_count = count;
    node->frame_duration_us = ends_us[count - 1] / count;
    return true;
}

// A kind that has the last two turns them into passes, in its `check`.
static const char *const blends[] = {"normal",    "add",     "multiply", "screen",
                                     "softLight", "overlay", NULL};

// clang-format off
#define FIELD(field) FSK_FIELD(fsk_node, field)
static const fsk_key choice_keys[] = {
    {"group",  fsk_read_text,  FIELD(choice.group), .required = true},
    {"option", fsk_read_text,  FIELD(choice.option)},
    {"weight", fsk_read_float, FIELD(choice.weight), 0.001, 1000},
    {0},
};

static const fsk_key common_keys[] = {
    {"type",          .read = NULL}, // It is read first, to choose the kind.
    {"name",          fsk_read_text,         FIELD(name)},
    {"isloop",        fsk_read_flag,         FIELD(loops)},
    {"trigger",       fsk_read_trigger,      FIELD(rule.trigger)},
    {"triggerMode",   fsk_read_choice,       FIELD(rule.mode), .choices = fsk_trigger_mode_names},
    {"after",         fsk_read_json,         FIELD(after.value)},
    {"holdLastFrame", fsk_read_flag,         FIELD(hold_last_frame)},
    {"delay",         fsk_read_milliseconds, FIELD(delay_us), .max = 3600000},
    {"fadeIn",        fsk_read_milliseconds, FIELD(fade_in_us), FSK_FADE_RANGE},
    {"fadeOut",       fsk_read_milliseconds, FIELD(fade_out_us), FSK_FADE_RANGE},
    {"sound",         fsk_read_path,         FIELD(sound)},
    {"soundLoop",     fsk_read_flag,         FIELD(sound_loops)},
    {"within",        fsk_read_mask,         FIELD(mask.within)},
    {"behind",        fsk_read_mask,         FIELD(mask.behind)},
    {"visible",       fsk_read_level,        FIELD(visible), .changes = true},
    {"opacity",       fsk_read_float,        FIELD(opacity), .max = 1, .changes = true},
    {"animate",       fsk_read_drivers,      FIELD(drivers), .members = fsk_animate_keys},
    {"follow",        fsk_read_drivers,      FIELD(drivers), .members = fsk_follow_keys},
    {"choice",        fsk_read_object,       .members = choice_keys},
    {0},
};

static const fsk_key blend_keys[] = {
    {"blend", fsk_read_choice, FIELD(blend), .choices = blends},
    {"tint",  fsk_read_color,  FIELD(tint), .changes = true},
    {0},
};

static const fsk_key face_keys[] = {
    {"maxcount", fsk_read_face_count, FIELD(max_faces), 1, FSK_MAX_FACES},
    {0},
};

static const fsk_key frame_keys[] = {
    {"dirname",  fsk_read_path,         FIELD(dirname), .required = true},
    {"number",   fsk_read_frame_count,  FIELD(frame_count), 1, FSK_MAX_FRAMES},
    {"duration", read_durations,        FSK_DURATION_RANGE},
    {"pick",     fsk_read_milliseconds, FIELD(spin_us), 1, 60000},
    {0},
};
// clang-format on

void fsk_node_kind_keys(const fsk_node_kind *kind, fsk_key keys[FSK_MAX_KEYS]) {
    const fsk_key *tables[] = {common_keys,
                               kind->traits & FSK_OWN_BLENDING ? NULL : blend_keys,
                               kind->traits & FSK_ON_FACE ? face_keys : NULL,
                               kind->traits & FSK_HAS_FRAMES ? frame_keys : NULL,
                               kind->keys[0],
                               kind->keys[1],
                               kind->keys[2]};
    int count = 0;
    for (size_t i = 0; i < FSK_COUNT_OF(tables); i++) {
        for (const fsk_key *key = tables[i]; key && key->name && count + 1 < FSK_MAX_KEYS; key++) {
            keys[count] = *key;
            keys[count++].required &=
                !(tables[i] == frame_keys && kind->traits & FSK_OPTIONAL_FRAMES);
        }
    }
    keys[count] = (fsk_key){0};
}

fsk_result fsk_node_add_properties(fsk_node *node, const fsk_property_field *added, int count,
                                   fsk_arena *arena) {
    fsk_property_field *all =
        FSK_ARENA_NEW(arena, fsk_property_field, node->property_count + count);
    if (!all) {
        return FSK_ERROR_MEMORY;
    }
    for (int i = 0; i < node->property_count + count; i++) {
        all[i] = i < node->property_count ? node->properties[i] : added[i - node->property_count];
    }
    node->properties = all;
    node->property_count += count;
    return FSK_OK;
}

// They follow from the kind's keys, whichever dialect the node is written in.
static void list_properties(fsk_reader *reader, fsk_node *node) {
    fsk_key keys[FSK_MAX_KEYS];
    fsk_node_kind_keys(node->kind, keys);
    fsk_property_field fields[FSK_MAX_KEYS];
    int count = 0;
    for (const fsk_key *key = keys; key->name; key++) {
        if (key->changes) {
            fields[count++] = fsk_property_of_key(key);
        }
    }
    if (node->kind->traits & FSK_HAS_FRAMES) {
        fields[count++] = (fsk_property_field){"picture", FIELD(picture), FSK_PROPERTY_PICTURE};
    }
    if (fsk_node_add_properties(node, fields, count, reader->arena) != FSK_OK) {
        fsk_reader_fail(reader, FSK_ERROR_MEMORY, "cannot be kept: out of memory");
    }
}

fsk_node *fsk_node_read(fsk_reader *reader, const fsk_node_kind *kind, const fsk_key *keys,
                        const cJSON *object) {
    fsk_node *node = fsk_reader_allocate(reader, 1, kind->size_bytes);
    if (!node) {
        return NULL;
    }
    memcpy(node, kind->defaults, kind->size_bytes);
    *node = (fsk_node){
        .kind = kind,
        .index = reader->config->node_count,
        .label = fsk_reader_join(reader, reader->file_name, ": ", reader->path),
        .max_faces = kind->traits & FSK_ON_FACE ? FSK_MAX_FACES : 1,
        .frame_duration_us = 100000,
        .loops = true,
        .rule = {FSK_NONE, FSK_TRIGGER_MODE_ABSENT},
        .after.index = FSK_NONE,
        .parent.index = FSK_NONE,
        .choice.weight = 1,
        .visible = 1,
        .opacity = 1,
        .tint = {1, 1, 1},
        .picture = FSK_NONE,
        .pass_shaders = kind->pass_shaders,
    };
    reader->config->nodes[reader->config->node_count++] = node;
    list_properties(reader, node);
    fsk_read_object(reader, &(fsk_key){.members = keys}, object, node);
    reader->node_type = NULL;

    if (!node->name) {
        node->name = node->dirname ? node->dirname : kind->name;
    }
    node->choice.option = node->choice.option ? node->choice.option : node->name;
    if (node->spin_us > 0) {
        node->loops = false;
        node->hold_last_frame |= !fsk_value_member(object, "holdLastFrame");
    }
    node->is_loadable =
        node->dirname || !(kind->traits & FSK_HAS_FRAMES) || kind->traits & FSK_OPTIONAL_FRAMES;
    fsk_trigger_rule_finish(reader, &node->rule);
    return node;
}

void fsk_node_finish(fsk_node *node, fsk_problems *problems) {
    fsk_drivers_bind(node->drivers, node->properties, node->property_count, node->label, problems);
    if (node->frame_ends_us && node->frame_count > 0 && node->duration_count != node->frame_count) {
        fsk_problems_error(problems, FSK_ERROR_FORMAT,
                           "%s.duration lists %d times, but there are %d frames", node->label,
                           node->duration_count, node->frame_count);
    }
    if (node->spin_us > 0) {
        node->length_us = (uint64_t)node->spin_us;
    } else if (node->duration_count == 0) {
        node->length_us = FSK_MAX(node->length_us, (uint64_t)fsk_drivers_end_us(node->drivers));
    }
}

bool fsk_read_node_list(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                        fsk_read *read_node, fsk_config *config) {
    if (cJSON_IsArray(value) && !value->child) {
        return fsk_reader_fail(reader, FSK_ERROR_FORMAT, "is empty, so there is nothing to draw");
    }
    return fsk_read_list(reader, key, value, (fsk_list_format){FSK_MAX_NODES, 0, read_node},
                         config) > 0;
}
