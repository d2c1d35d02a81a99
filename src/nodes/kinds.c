#include "nodes/kinds.h"

#include <string.h>

extern const fsk_node_kind fsk_sticker_kind, fsk_screen_kind, fsk_mask_kind, fsk_model_kind,
    fsk_animated_model_kind, fsk_lut_kind, fsk_smooth_kind, fsk_reshape_kind, fsk_makeup_kind,
    fsk_face_copy_kind, fsk_background_kind, fsk_particles_kind;

#if !FSK_WITH_EFFECTS
// A kind that the build lacks is still known, so that a pack is refused with the reason.
static fsk_result refuse(fsk_node *node, const fsk_load_context *context) {
    const char *type = node->kind->name;
    const char *const *reason =
        type[0] == '3' ? (const char *const[]){"a 3D sticker", "3D"}
        : strcmp(type, "mask") == 0
            ? (const char *const[]){"a mask", "SURFACE"}
            : (const char *const[]){"an effect on the camera picture", "EFFECTS"};
    return fsk_problems_error(&context->loader->problems, FSK_ERROR_UNSUPPORTED,
                              "%s: is %s, and this build has none (FSK_WITH_%s is off)",
                              node->label, reason[0], reason[1]);
}

static const fsk_node no_settings;
#endif

// KIND(FSK_WITH_EFFECTS, ...) becomes KIND_1 or KIND_0.
#define KIND(is_built, kind, type) KIND_IF(is_built, kind, type)
#define KIND_IF(is_built, kind, type) KIND_##is_built(kind, type)
#define KIND_1(kind, type) &(kind)
#define KIND_0(kind, type)                                                                         \
    &(const fsk_node_kind) {                                                                       \
        type, 0, &no_settings, sizeof no_settings, .load = refuse                                  \
    }

// clang-format off
const fsk_node_kind *const fsk_node_kinds[] = {
    &fsk_sticker_kind,
    &fsk_screen_kind,
    KIND(FSK_WITH_SURFACE, fsk_mask_kind, "mask"),
    KIND(FSK_WITH_SURFACE, fsk_model_kind, "3dModel"),
    KIND(FSK_WITH_SURFACE, fsk_animated_model_kind, "3dAnim"),
    KIND(FSK_WITH_EFFECTS, fsk_lut_kind, "lut"),
    KIND(FSK_WITH_EFFECTS, fsk_smooth_kind, "smooth"),
    KIND(FSK_WITH_EFFECTS, fsk_reshape_kind, "reshape"),
    KIND(FSK_WITH_EFFECTS, fsk_makeup_kind, "makeup"),
    KIND(FSK_WITH_EFFECTS, fsk_face_copy_kind, "faceCopy"),
    KIND(FSK_WITH_EFFECTS, fsk_background_kind, "background"),
    &fsk_particles_kind,
    NULL,
};
// clang-format on

static bool is_key_of_other_type(const char *type, const char *name) {
    bool is_known = false;
    for (const fsk_node_kind *const *kind = fsk_node_kinds; *kind; kind++) {
        fsk_key keys[FSK_MAX_KEYS];
        fsk_node_kind_keys(*kind, keys);
        if (fsk_key_find(keys, name)) {
            if (strcmp((*kind)->name, type) == 0) {
                return false;
            }
            is_known = true;
        }
    }
    return is_known;
}

// Returns NULL after an error.
static const fsk_node_kind *read_type(fsk_reader *reader, const cJSON *value) {
    const char *names[FSK_COUNT_OF(fsk_node_kinds)] = {0};
    for (size_t i = 0; fsk_node_kinds[i]; i++) {
        names[i] = fsk_node_kinds[i]->name;
    }
    int index = 0;
    const size_t mark = fsk_reader_enter(reader, ".type");
    const bool is_known =
        !value || fsk_read_choice(reader, &(fsk_key){.choices = names}, value, &index);
    fsk_reader_leave(reader, mark);
    return is_known ? fsk_node_kinds[index] : NULL;
}

static void check_common_keys(fsk_reader *reader, const cJSON *object, const fsk_node *node) {
    if (!fsk_value_member(object, "sound")) {
        fsk_reader_warn_if_given(reader, object, "soundLoop", "without a sound");
    }
    if (node->hold_last_frame && node->loops && node->rule.mode != FSK_TRIGGER_MODE_ONCE) {
        fsk_reader_warn_if_given(reader, object, "holdLastFrame",
                                 "on a node that loops; set isloop to 0");
    }
}

bool fsk_read_any_node(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key, (void)field;
    const fsk_node_kind *known = read_type(reader, fsk_value_member(value, "type"));
    const fsk_node_kind *kind = known ? known : fsk_node_kinds[0];
    fsk_key keys[FSK_MAX_KEYS];
    fsk_node_kind_keys(kind, keys);
    // A node of an unknown type is still read, so that its other errors are listed and links to it
    // work.
    for (fsk_key *each = keys; !known && each->name; each++) {
        each->required = false;
    }
    reader->node_type = known ? kind->name : NULL;
    reader->is_key_of_other_type = is_key_of_other_type;
    fsk_node *node = fsk_node_read(reader, kind, keys, value);
    if (node && !known) {
        node->is_loadable = false;
    } else if (node && cJSON_IsObject(value)) {
        check_common_keys(reader, value, node);
        if (kind->check) {
            kind->check(reader, value, node);
        }
        if (node->blend > FSK_BLEND_SCREEN) {
            fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                            "has the blend softLight or overlay, which only a mask can have, in a "
                            "build with effects");
        }
    }
    return node != NULL;
}
