#include "expression/spelling.h"

#include "core/error.h"
#include "core/text.h"

#include <string.h>

static const char separators[] = " _-.";

// What follows the first `size` letters of `word` in `text`, or NULL if it starts otherwise.
static const char *skip_word(const char *text, const char *word, size_t size) {
    for (size_t i = 0; i < size; i++) {
        text += strspn(text, separators);
        if (fsk_text_lower(*text++) != fsk_text_lower(word[i])) {
            return NULL;
        }
    }
    return text + strspn(text, separators);
}

static bool spells(const char *text, const char *word) {
    const char *rest = skip_word(text, word, strlen(word));
    return rest && *rest == '\0';
}

int fsk_spelling_find(const char *name, const char *const *names, int count, const char *what,
                      fsk_error *error) {
    for (int i = 0; i < count; i++) {
        if (spells(name, names[i])) {
            return i;
        }
    }
    fsk_error_set(error, FSK_ERROR_ARGUMENT, "there is no %s \"%.60s\"; use ", what, name);
    fsk_error_append_names(error, names, (size_t)count);
    return -1;
}

static bool spells_side(const char *text, const char *side) {
    const char *after_initial = skip_word(text, side, 1);
    return after_initial && (*after_initial == '\0' || spells(text, side));
}

static bool spells_shape(const char *text, fsk_blend_shape shape) {
    const char *name = fsk_shape_name(shape);
    const char *side = strstr(name, "Left") ? strstr(name, "Left") : strstr(name, "Right");
    const char *rest = skip_word(text, name, side ? (size_t)(side - name) : strlen(name));
    if (!rest) {
        return false;
    }
    if (*rest == '\0') {
        // In these four, the side is a direction: "jaw" is not both of jawLeft and jawRight.
        return shape != FSK_SHAPE_JAW_LEFT && shape != FSK_SHAPE_JAW_RIGHT &&
               shape != FSK_SHAPE_MOUTH_LEFT && shape != FSK_SHAPE_MOUTH_RIGHT;
    }
    if (side) {
        return spells_side(rest, side);
    }
    // Some rigs split into halves what ARKit has as one: browInnerUp_L and browInnerUp_R.
    return spells_side(rest, "Left") || spells_side(rest, "Right");
}

fsk_shape_set fsk_spelling_shapes(const char *name) {
    fsk_shape_set shapes = 0;
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        shapes |= spells_shape(name, (fsk_blend_shape)shape) ? fsk_shape_bit(shape) : 0;
    }
    return shapes;
}
