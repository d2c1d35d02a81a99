// UTF-8 checks and letter case. The C library's own depend on the host's locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// How many of the first `size` bytes are whole UTF-8 characters. NUL does not count as one.
size_t fsk_text_valid_size(const char *text, size_t size);

/// Replaces control characters and bytes that are not UTF-8 with '?'.
void fsk_text_make_printable(char *text);

/// Reads "#rrggbb" or "#rgb" as values from 0 to 1. The '#' may be left out.
bool fsk_text_to_color(const char *text, float color[3]);

/// Converts only A to Z to lower case.
static inline int fsk_text_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}
