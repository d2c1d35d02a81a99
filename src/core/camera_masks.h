// Reads the masks of a camera frame, whose struct may be of another release.
#pragma once

#include "core/error.h"
#include "core/sized.h"

#include <facesticker/camera.h>

#include <string.h>

/// Leaves `mask->name` NULL if the frame has no mask of this name. `frame` has our own size.
static inline fsk_result fsk_camera_find_mask(const fsk_camera_frame *frame, const char *name,
                                              fsk_camera_mask *mask, fsk_error *error) {
    for (uint32_t i = 0; i < frame->mask_count; i++) {
        FSK_REQUIRE(error, frame->masks);
        const void *given = (const char *)frame->masks + (size_t)i * frame->masks->struct_size;
        FSK_TRY(FSK_SIZED_READ(fsk_camera_mask, mask, (const fsk_camera_mask *)given, error));
        FSK_REQUIRE(error, mask->name);
        if (strcmp(mask->name, name) == 0) {
            return FSK_OK;
        }
    }
    mask->name = NULL;
    return FSK_OK;
}
