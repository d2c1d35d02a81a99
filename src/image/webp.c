// WebP, through libwebp. It decodes a whole picture at once, and takes its own working memory from
// malloc, for which it has no hook.
#include "image/format.h"

#if FSK_WITH_WEBP

#include <webp/decode.h>

enum {
    WORK_PER_PIXEL = 12
};

const char *fsk_webp_probe(const uint8_t *bytes, size_t size, fsk_image_info *info) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(bytes, size, &features) != VP8_STATUS_OK) {
        return "bad header";
    }
    const uint64_t pixels = (uint64_t)features.width * (uint64_t)features.height;
    *info = (fsk_image_info){.width_px = (uint32_t)features.width,
                             .height_px = (uint32_t)features.height,
                             .scratch_bytes = pixels * 4,
                             .work = pixels * WORK_PER_PIXEL,
                             .has_straight_alpha = true,
                             .is_animated = features.has_animation};
    return NULL;
}

const char *fsk_webp_open(const uint8_t *bytes, size_t size, const fsk_image_info *info,
                          fsk_image_memory *memory, fsk_rows *rows) {
    const int width_px = (int)info->width_px;
    const size_t size_bytes = (size_t)width_px * info->height_px * 4;
    fsk_image *whole = fsk_image_memory_alloc(memory, sizeof *whole);
    uint8_t *pixels = fsk_image_memory_alloc(memory, size_bytes);
    if (!whole || !pixels || !WebPDecodeRGBAInto(bytes, size, pixels, size_bytes, width_px * 4)) {
        return "cut short, or not valid WebP";
    }
    *whole = (fsk_image){width_px, (int)info->height_px, pixels};
    *rows = fsk_rows_of(whole);
    return NULL;
}

#endif
