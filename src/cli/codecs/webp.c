#include "codecs/codecs.h"

#include <webp/demux.h>
#include <webp/encode.h>

#include <stdlib.h>
#include <string.h>

fsk_result encode_webp(const picture *image, int quality, file_bytes *file, fsk_error *error) {
    uint8_t *encoded = NULL;
    const int width = image->width_px;
    const size_t size =
        quality == 100
            ? WebPEncodeLosslessRGBA(image->pixels, width, image->height_px, 4 * width, &encoded)
            : WebPEncodeRGBA(image->pixels, width, image->height_px, 4 * width, (float)quality,
                             &encoded);
    *file = (file_bytes){size ? malloc(size) : NULL, size};
    if (file->bytes) {
        memcpy(file->bytes, encoded, size);
    }
    WebPFree(encoded);
    return file->bytes ? FSK_OK : OUT_OF_MEMORY(error);
}

fsk_result decode_animated_webp(file_bytes file, const char *name, frame_visitor *visit, void *user,
                                fsk_error *error) {
    WebPAnimDecoder *decoder =
        WebPAnimDecoderNew(&(WebPData){(uint8_t *)file.bytes, file.size}, NULL);
    WebPAnimInfo info = {0};
    bool is_whole = decoder && WebPAnimDecoderGetInfo(decoder, &info);
    fsk_result result = FSK_OK;
    for (int start_ms = 0, end_ms = 0;
         is_whole && result == FSK_OK && WebPAnimDecoderHasMoreFrames(decoder); start_ms = end_ms) {
        picture frame = {(int)info.canvas_width, (int)info.canvas_height, NULL};
        is_whole = WebPAnimDecoderGetNext(decoder, &frame.pixels, &end_ms);
        // As in browsers, a frame of up to 10 ms lasts 100.
        result = is_whole
                     ? visit(user, &frame, end_ms - start_ms > 10 ? end_ms - start_ms : 100, error)
                     : FSK_OK;
    }
    WebPAnimDecoderDelete(decoder);
    return is_whole
               ? result
               : FAILURE(error, FSK_ERROR_FORMAT, "%s: is a damaged WebP; export it again", name);
}
