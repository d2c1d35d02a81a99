// Where a node sits on the face, and how far it turns with the head.
#pragma once

#include "face/places.h"
#include "nodes/node.h"

enum {
    FSK_MAX_ANCHOR_LANDMARKS = 16
};

/// `facePos`: a landmark, a list of them whose mean is taken, or the name of a place.
typedef struct fsk_anchor {
    int place; ///< An fsk_place, or FSK_NONE.
    int landmark_count;
    uint8_t landmarks[FSK_MAX_ANCHOR_LANDMARKS];
    float max_yaw, max_pitch; ///< `followYaw` or `followPitch` false makes it 0.
} fsk_anchor;

// clang-format off
#define FSK_ANCHOR_DEFAULTS {.place = FSK_NONE, .max_yaw = GLM_PIf, .max_pitch = GLM_PIf}

/// The rows of a key table, for a settings struct with the member `anchor`.
#define FSK_ANCHOR_KEYS(type)                                              \
    {"facePos",     fsk_read_anchor,  FSK_FIELD(type, anchor)},            \
    {"followYaw",   fsk_read_follows, FSK_FIELD(type, anchor.max_yaw)},    \
    {"followPitch", fsk_read_follows, FSK_FIELD(type, anchor.max_pitch)}
// clang-format on

fsk_read fsk_read_landmark; ///< int
fsk_read fsk_read_anchor;   ///< fsk_anchor
fsk_read fsk_read_follows;  ///< float, which false makes 0

/// Reports a node without `facePos`.
void fsk_anchor_require(fsk_reader *reader, const cJSON *object);

/// Moves the origin to the anchor, and turns the axes with the head. Lengths stay in pixels.
void fsk_anchor_on_head(const fsk_anchor *anchor, const fsk_head *head, mat4 picture_from_anchor);

/// The landmark that lies at z = 0 in picture space.
extern const fsk_anchor fsk_between_the_eyes;

/// For what has depth. The first matrix turns head space with the head; the second then takes it to
/// the anchor in picture space.
void fsk_anchor_in_depth(const fsk_anchor *anchor, const fsk_head *head,
                         const fsk_projection *projection, mat4 world_from_head,
                         mat4 picture_from_world);

/// In pixels behind the bridge of the nose.
float fsk_anchor_depth(const fsk_anchor *anchor, const fsk_head *head);

/// Where the anchor is on fsk_mean_face, in metres.
void fsk_anchor_on_mean_face(const fsk_anchor *anchor, vec3 position);
