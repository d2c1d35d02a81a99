// Any text, as overrides or as a morph target's name, gives a message or weights from 0 to 1.
#include "fuzz/fuzz.h"

#include <facesticker/expression.h>

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fsk_templates_options options = FSK_INIT(
        fsk_templates_options, .overrides = (const char *)data, .overrides_size_bytes = size);
    fsk_templates *templates = NULL;
    fsk_error error = {0};
    const fsk_result result = fsk_templates_create(&options, &templates, &error);
    require(result == error.code);
    for (int emotion = 0; templates && emotion < FSK_EMOTION_COUNT; emotion++) {
        fsk_expression face;
        fsk_expression_get(templates, FSK_PERSONALITY_HELPER, (fsk_emotion)emotion, 1, &face);
        for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
            require(face.weights[shape] >= 0 && face.weights[shape] <= 1);
        }
    }
    fsk_templates_destroy(templates);

    char name[64] = "";
    memcpy(name, data, size < sizeof name ? size : sizeof name - 1);
    fsk_shape_set link = 0;
    fsk_shape_links_find((const char *[]){name}, 1, NULL, &link, NULL, NULL);
    return 0;
}
