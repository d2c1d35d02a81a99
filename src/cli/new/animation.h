// The frames of a GIF, an APNG or a video, through ffmpeg.
#pragma once

#include "codecs/codecs.h"

enum {
    ANIMATION_MAX_FRAMES = 2048
};

fsk_result animation_read(const char *path, frame_visitor *visit, void *user, fsk_error *error);
