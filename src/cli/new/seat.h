// Works out how a model of any size sits on the head.
#pragma once

#include "new/new_pack.h"

#include <cglm/types.h>

typedef struct triangle {
    vec3 corners[3];
} triangle;

/// As a node's keys have them.
typedef struct seating {
    float ratio, yaw_degrees;
    vec3 offset;
} seating;

/// `face_widths` is the width that is wanted, or 0 for what suits the place. It may turn the
/// triangles. The ratio is not finite if they have no size.
seating seat_model(triangle *triangles, size_t count, const place *where, float face_widths);
