// Packs that have every node kind between them, and a camera frame for their effects.
#pragma once

#include "support/files.h"

#include <facesticker/camera.h>

enum {
    EVERY_KIND_PACK_COUNT = 3
};

/// Skips the test in a build that lacks something that the packs need.
path every_kind_pack(int index);

/// It has the mask `person`.
const fsk_camera_frame *every_kind_camera(void);
