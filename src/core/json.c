#include "core/json.h"

#include "core/error.h"
#include "core/text.h"

#include <string.h>

enum {
    /// cJSON recurses, and its own limit of 1,000 would overrun a browser's stack of 64 KB.
    MAX_DEPTH = 64
};

static bool is_space(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

static bool starts_with(const char *text, size_t size, size_t at, const char *pair) {
    return at + 1 < size && text[at] == pair[0] && text[at + 1] == pair[1];
}

static size_t string_end(const char *text, size_t size, size_t quote) {
    size_t at = quote + 1;
    while (at < size && text[at] != '"') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at + 1;
}

// Returns `start` where no comment starts.
static size_t comment_end(const char *text, size_t size, size_t start) {
    size_t at = start;
    if (starts_with(text, size, start, "//")) {
        while (at < size && text[at] != '\n' && text[at] != '\r') {
            at++;
        }
    } else if (starts_with(text, size, start, "/*")) {
        at += 2;
        while (at < size && !starts_with(text, size, at, "*/")) {
            at++;
        }
        at = at < size ? at + 2 : size;
    }
    return at;
}

void fsk_json_blank_extras(char *text, size_t size) {
    char *open_comma = NULL;
    for (size_t at = 0; at < size;) {
        const size_t end = comment_end(text, size, at);
        if (end > at) {
            for (; at < end; at++) {
                text[at] = text[at] == '\n' ? '\n' : ' ';
            }
            continue;
        }
        if (open_comma && (text[at] == '}' || text[at] == ']')) {
            *open_comma = ' ';
        }
        if (!is_space(text[at])) {
            open_comma = text[at] == ',' ? &text[at] : NULL;
        }
        at = text[at] == '"' ? string_end(text, size, at) : at + 1;
    }
}

static size_t line_of(const char *text, size_t at) {
    size_t line = 1;
    for (size_t i = 0; i < at; i++) {
        line += text[i] == '\n';
    }
    return line;
}

// Returns `size` if no bracket opens past the limit.
static size_t first_too_deep(const char *text, size_t size) {
    ptrdiff_t depth = 0;
    for (size_t at = 0; at < size; at = text[at] == '"' ? string_end(text, size, at) : at + 1) {
        depth += (text[at] == '[' || text[at] == '{') - (text[at] == ']' || text[at] == '}');
        if (depth > MAX_DEPTH) {
            return at;
        }
    }
    return size;
}

static fsk_result fail_at(const char *text, size_t size, size_t at, const char *file_name,
                          fsk_error *error) {
    int shown = 0;
    while (shown < 24 && at + (size_t)shown < size && (uint8_t)text[at + (size_t)shown] >= ' ') {
        shown++;
    }
    return FSK_FAIL(error, FSK_ERROR_FORMAT,
                    "%s: line %zu: broken JSON at '%.*s'; look for a missing comma, straight "
                    "double quote or bracket at or before it",
                    file_name, line_of(text, at), shown, text + at);
}

fsk_result fsk_json_parse(const char *text, size_t size, const char *file_name, cJSON **root,
                          fsk_error *error) {
    *root = NULL;
    while (size > 0 && (is_space(text[size - 1]) || text[size - 1] == '\0')) {
        size--;
    }
    if (size == 0) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT, "%s: the file is empty", file_name);
    }
    const size_t valid = fsk_text_valid_size(text, size);
    if (valid < size) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT,
                        "%s: line %zu: the text is not UTF-8; save the file with that encoding",
                        file_name, line_of(text, valid));
    }
    const size_t too_deep = first_too_deep(text, size);
    if (too_deep < size) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT,
                        "%s: line %zu: lists and objects may nest at most %d deep", file_name,
                        line_of(text, too_deep), MAX_DEPTH);
    }
    // The position comes back through `end`, since cJSON_GetErrorPtr is shared by all threads.
    const char *end = text;
    cJSON *parsed = cJSON_ParseWithLengthOpts(text, size, &end, false);
    if (!parsed || end != text + size) {
        cJSON_Delete(parsed);
        while (end < text + size - 1 && is_space(*end)) {
            end++;
        }
        return fail_at(text, size, (size_t)(end - text), file_name, error);
    }
    *root = parsed;
    return FSK_OK;
}
