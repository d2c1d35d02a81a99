// Any bytes are refused with a message, or decode within the scratch memory that their header
// asked for.
#include "fuzz/fuzz.h"
#include "image/image.h"
#include "support/packs.h"

#include <string.h>

enum {
    MAX_PIXELS = 1 << 16 ///< Keeps runs quick.
};

static void decode(const uint8_t *bytes, size_t size, const fsk_image_header *header) {
    const int shrink = 1 + (int)(size % 3);
    fsk_image to = {(header->upright_width_px + shrink - 1) / shrink,
                    (header->upright_height_px + shrink - 1) / shrink, NULL};
    const size_t count = (size_t)to.width_px * (size_t)to.height_px;
    to.pixels = malloc(count * 4);
    void *scratch = malloc(header->scratch_bytes);
    fsk_error error = {0};
    const fsk_result result = fsk_image_decode_upright(bytes, size, FSK_ALPHA_PREMULTIPLIED,
                                                       scratch, header->scratch_bytes, &to, &error);
    require(result == FSK_OK || error.message[0]);
    for (size_t at = 0; result == FSK_OK && at < count * 4; at++) {
        require(to.pixels[at] <= to.pixels[at | 3]);
    }
    free(scratch);
    free(to.pixels);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = memcpy(malloc(size + !size), data, size);
    mend_png_checksums(bytes, size);
    fsk_image_header header;
    if (fsk_image_measure(bytes, size, size, &header, NULL) == FSK_OK &&
        header.width_px * header.height_px <= MAX_PIXELS) {
        decode(bytes, size, &header);
    }
    free(bytes);
    return 0;
}
