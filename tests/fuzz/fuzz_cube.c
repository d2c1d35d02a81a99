// Any text is refused, or is a colour table that gives finite colours.
#include "fuzz/fuzz.h"
#include "nodes/effects/cube.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    memcpy(text, data, size);
    fsk_cube cube;
    fsk_error error;
    if (fsk_cube_read(text, size, NULL, &cube, &error) == FSK_OK) {
        float color[3] = {0, 0.4f, 1};
        fsk_cube_apply(&cube, color);
        require(isfinite(color[0] + color[1] + color[2]));
    }
    free(cube.curve.entries);
    free(text);
    return 0;
}
