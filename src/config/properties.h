// A property is a field of a node's settings that can change while the node plays.
#pragma once

#include "config/reader.h"

/// What an app's picture replaces.
typedef enum fsk_picture_use {
    FSK_PICTURE_AS_FRAME,
    FSK_PICTURE_AS_TEXTURE,
    FSK_PICTURE_AS_OPAQUE_TEXTURE,
} fsk_picture_use;

/// The field is floats or, for a picture, an int: its place among the app's pictures, or FSK_NONE.
typedef struct fsk_property_field {
    const char *key;
    size_t offset; ///< Within the node's settings.
    fsk_property_type type;
    float min, max;
    fsk_picture_use use;
} fsk_property_field;

/// For a key that `changes`.
fsk_property_field fsk_property_of_key(const fsk_key *key);

size_t fsk_property_value_count(fsk_property_type type);
