// The lists that ML Kit and Apple Vision would give for a face's 106 landmarks.
#pragma once

#include "face/posed_face.h"

typedef struct vendor_list {
    uint32_t count;
    float points[133][3]; ///< With the stride of a posed_face.
} vendor_list;

/// For FSK_LAYOUT_MLKIT133 or FSK_LAYOUT_VISION76.
vendor_list make_vendor_list(fsk_layout layout, const posed_face *face);

posed_face landmarks_of(const fsk_head *head);
