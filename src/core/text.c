#include "core/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The length of the character at `bytes`, or 0 if there is none (Unicode, table 3-7).
static size_t character_size(const uint8_t *bytes, size_t available) {
    static const struct {
        uint8_t last_lead, size, second_min, second_max;
    } forms[] = {
        {0x00, 0, 0, 0},       {0x7F, 1, 0, 0},       {0xC1, 0, 0, 0},       {0xDF, 2, 0x80, 0xBF},
        {0xE0, 3, 0xA0, 0xBF}, {0xEC, 3, 0x80, 0xBF}, {0xED, 3, 0x80, 0x9F}, {0xEF, 3, 0x80, 0xBF},
        {0xF0, 4, 0x90, 0xBF}, {0xF3, 4, 0x80, 0xBF}, {0xF4, 4, 0x80, 0x8F}, {0xFF, 0, 0, 0},
    };
    size_t form = 0;
    while (bytes[0] > forms[form].last_lead) {
        form++;
    }
    const size_t size = forms[form].size;
    if (size > available) {
        return 0;
    }
    for (size_t i = 1; i < size; i++) {
        const uint8_t min = i == 1 ? forms[form].second_min : 0x80;
        const uint8_t max = i == 1 ? forms[form].second_max : 0xBF;
        if (bytes[i] < min || bytes[i] > max) {
            return 0;
        }
    }
    return size;
}

size_t fsk_text_valid_size(const char *text, size_t size) {
    size_t valid = 0;
    while (valid < size) {
        const uint8_t *bytes = (const uint8_t *)text + valid;
        const size_t step = bytes[0] - 1U < 0x7F ? 1 : character_size(bytes, size - valid);
        if (step == 0) {
            break;
        }
        valid += step;
    }
    return valid;
}

void fsk_text_make_printable(char *text) {
    const size_t size = strlen(text);
    for (size_t at = 0; at < size;) {
        const size_t step = character_size((const uint8_t *)text + at, size - at);
        if (step == 0 || (uint8_t)text[at] < ' ') {
            text[at] = '?';
        }
        at += step ? step : 1;
    }
}

bool fsk_text_to_color(const char *text, float color[3]) {
    text += text[0] == '#';
    const size_t digit_count = strspn(text, "0123456789abcdefABCDEF");
    if (text[digit_count] || (digit_count != 3 && digit_count != 6)) {
        return false;
    }
    const unsigned bits = digit_count == 3 ? 4 : 8;
    const unsigned long full = (1UL << bits) - 1;
    const unsigned long number = strtoul(text, NULL, 16);
    for (unsigned channel = 0; channel < 3; channel++) {
        color[channel] = (float)(number >> (2 - channel) * bits & full) / (float)full;
    }
    return true;
}
