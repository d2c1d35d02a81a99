// Matches ARKit's blend shapes to the morph targets of one model.
#include "expression/spelling.h"

#include "core/error.h"

#include <math.h>
#include <string.h>

// Exporters put the mesh or deformer first ("blendShape1.jawOpen", "Head:jawOpen"), or a serial
// number ("A25_Jaw_Open"). Other words in front mean another target: "mouthClose_jawOpen".
static fsk_shape_set shapes_of_target(const char *name) {
    fsk_shape_set shapes = fsk_spelling_shapes(name);
    for (const char *at = name; *at && !shapes; at++) {
        const bool ends_number = *at == '_' && at > name && at[-1] >= '0' && at[-1] <= '9';
        if (ends_number || strchr(".:|", *at)) {
            shapes = fsk_spelling_shapes(at + 1);
        }
    }
    return shapes;
}

static bool is_pair(fsk_shape_set shapes) {
    return (shapes & (shapes - 1)) != 0;
}

static void link_by_name(const char *const *target_names, size_t count, fsk_shape_set *links) {
    fsk_shape_set with_own_target = 0;
    for (size_t i = 0; i < count; i++) {
        links[i] = target_names[i] ? shapes_of_target(target_names[i]) : 0;
        with_own_target |= is_pair(links[i]) ? 0 : links[i];
    }
    // If a model has both mouthSmile and mouthSmileLeft, drive only one of them.
    for (size_t i = 0; i < count; i++) {
        links[i] &= is_pair(links[i]) ? ~with_own_target : links[i];
    }
}

static bool is_called(const char *target_name, const char *name) {
    return target_name && strcmp(target_name, name) == 0;
}

static fsk_result check_alias(const char *const *target_names, size_t count, int shape,
                              const char *alias, fsk_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (is_called(target_names[i], alias)) {
            return FSK_OK;
        }
    }
    fsk_error_set(error, FSK_ERROR_FORMAT,
                  "%s is mapped to \"%.60s\", but the model has no such morph target; it has ",
                  fsk_shape_name((fsk_blend_shape)shape), alias);
    int listed = 0;
    for (size_t i = 0; i < count; i++) {
        fsk_error_append_name(error, target_names[i], &listed);
    }
    fsk_error_append(error, "%s", listed ? "" : "none with a name");
    return FSK_ERROR_FORMAT;
}

fsk_result fsk_shape_links_find(const char *const *target_names, size_t count,
                                const char *const *aliases, fsk_shape_set *links,
                                fsk_shape_set *lacking, fsk_error *error) {
    if (count > 0) {
        FSK_REQUIRE(error, target_names);
        FSK_REQUIRE(error, links);
    }
    for (int shape = 0; aliases && shape < FSK_SHAPE_COUNT; shape++) {
        if (aliases[shape]) {
            FSK_TRY(check_alias(target_names, count, shape, aliases[shape], error));
        }
    }
    link_by_name(target_names, count, links);
    fsk_shape_set linked = 0;
    for (size_t i = 0; i < count; i++) {
        for (int shape = 0; aliases && shape < FSK_SHAPE_COUNT; shape++) {
            if (aliases[shape]) {
                links[i] &= ~fsk_shape_bit(shape);
                links[i] |= is_called(target_names[i], aliases[shape]) ? fsk_shape_bit(shape) : 0;
            }
        }
        linked |= links[i];
    }
    if (lacking) {
        *lacking = (fsk_shape_bit(FSK_SHAPE_COUNT) - 1) & ~linked;
    }
    return FSK_OK;
}

void fsk_shape_links_apply(const fsk_shape_set *links, size_t count,
                           const float weights[FSK_SHAPE_COUNT], float *target_weights) {
    for (size_t i = 0; i < count; i++) {
        for (fsk_shape_set shapes = links[i]; shapes; shapes &= shapes - 1) {
            const float weight = weights[__builtin_ctzll(shapes)];
            // A weight of zero leaves a clip's negative one alone.
            if (weight > 0) {
                target_weights[i] = fmaxf(target_weights[i], weight);
            }
        }
    }
}
