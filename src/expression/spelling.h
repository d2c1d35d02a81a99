// Name matching that ignores case, spaces and punctuation.
#pragma once

#include <facesticker/expression.h>

/// The index of `name` in `names`; or -1, with a message that lists the valid names for `what`.
int fsk_spelling_find(const char *name, const char *const *names, int count, const char *what,
                      fsk_error *error);

/// The shape that `name` spells, both shapes of a pair if it names no side, or none.
fsk_shape_set fsk_spelling_shapes(const char *name);

static inline fsk_shape_set fsk_shape_bit(int shape) {
    return (fsk_shape_set)1 << shape;
}
