// Packs with a small glTF model, whose every position is easy to work out by hand.
#pragma once

#include "player/harness.h"

/// The keys that a node needs to show the model between the eyes.
#define TILE "'dirname':'m','model':'tile.gltf','facePos':43"

/// The model is a square of 2 cm, so 40 px, that faces the viewer, on a joint `tile` below a joint
/// `root`. Its clip `slide` moves the root 10 cm to the right in a second, and `lift` holds it
/// 5 cm up. Its morph targets `jawOpen` and `mouthSmile_L` move the square 1 cm down and right.
typedef struct tile_model {
    const char
        *material; ///< JSON keys; by default unlit red. Texture 0 is the harness's a_000.png.
    const char *tile_keys; ///< More JSON keys for the node `tile`, each with a comma after it.
} tile_model;

/// Returns the pack's folder.
path tile_write_pack(const char *config, tile_model model);
harness *tile_play(path folder);
harness *tile_create(const char *config, tile_model model);

/// Plays a pack whose m/model.glb is `fixture`, as gltf/fixture.h writes it.
harness *tile_create_with(const char *config, const char *fixture);
#define MODEL "'dirname':'m','model':'model.glb','facePos':43"

/// For such a fixture: a primitive that faces the viewer, given in metres. `keys` follow its
/// POSITION, and must close its `attributes`.
#define CARD(left, right, bottom, top, z, keys)                                                    \
    "{'mode':5,'attributes':{'POSITION':<VEC3 f32 " #left " " #bottom " " #z " " #right            \
    " " #bottom " " #z " " #left " " #top " " #z " " #right " " #top " " #z ">" keys "}"

/// The middle of the box around a node.
float tile_x(const harness *app, int node, int64_t face_id);
float tile_y(const harness *app, int node, int64_t face_id);
