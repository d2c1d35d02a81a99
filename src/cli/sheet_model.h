// Wraps a glTF model in an in-memory pack, scaled and centred to show its face.
#pragma once

#include <facesticker/expression.h>
#include <facesticker/pack.h>

typedef struct character_request {
    const char *model_path;
    const char *output_path;              ///< Refused if it is one of the files that are read.
    const char *templates_path;           ///< Or NULL.
    const char *aliases[FSK_SHAPE_COUNT]; ///< As for fsk_shape_links_find.
    /// The part of the model that its shapes move is scaled to this width, and centred on
    /// landmark 43.
    float face_width_m;
} character_request;

/// Fails for a model with no shape at all. `lacking` gets the shapes that it does not have.
fsk_result character_open(const character_request *request, fsk_pack **pack, fsk_shape_set *lacking,
                          fsk_error *error);
