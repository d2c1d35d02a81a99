#include "core/json.h"

#include "core/c_locale.h"
#include "core/error.h"
#include "core/json_tree.h"
#include "core/text.h"

#include <string.h>

enum {
    /// cJSON recurses, and its own limit of 1,000 would overrun a browser's stack of 64 KB.
    MAX_DEPTH = 64,
    MAX_VALUES = 2 << 20, ///< Of a text that is loaded under a meter.
    WORK_PER_VALUE = 2048,
    WORK_PER_BYTE = 16,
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

void fsk_json_blank_comments_and_commas(char *text, size_t size) {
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

typedef struct json_stats {
    size_t first_too_deep; ///< At or past the text's end if no bracket opens past the limit.
    size_t value_count;
    uint64_t tree_bytes;
} json_stats;

// malloc adds one word to each block and rounds up to a multiple of two words, at least four.
static size_t with_overhead(size_t size) {
    const size_t step = 2 * sizeof(size_t);
    return size < step ? 2 * step : (size + sizeof(size_t) + step - 1) / step * step;
}

static json_stats scan_json(const char *text, size_t size) {
    json_stats found = {.value_count = 1};
    ptrdiff_t depth = 0;
    size_t at = 0;
    while (at < size) {
        if (text[at] > ',' && text[at] < '[') { // Most of a model is digits.
            at++;
            continue;
        }
        const bool opens = text[at] == '[' || text[at] == '{';
        depth += opens - (text[at] == ']' || text[at] == '}');
        if (depth > MAX_DEPTH) {
            break;
        }
        found.value_count += opens || text[at] == ',';
        const size_t end = text[at] == '"' ? string_end(text, size, at) : at + 1;
        found.tree_bytes += text[at] == '"' ? with_overhead(end - at) : 0;
        at = end;
    }
    found.first_too_deep = at;
    found.tree_bytes += (uint64_t)found.value_count * with_overhead(sizeof(cJSON));
    return found;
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

static fsk_result check_size(const char *text, size_t size, const char *file_name, fsk_json *json,
                             fsk_error *error) {
    const json_stats found = scan_json(text, size);
    if (found.first_too_deep < size) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT,
                        "%s: line %zu: lists and objects may nest at most %d deep", file_name,
                        line_of(text, found.first_too_deep), MAX_DEPTH);
    }
    if (json->meter && found.value_count > MAX_VALUES) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT,
                        "%s: has %zu JSON values, but the limit is %d; simplify or split it",
                        file_name, found.value_count, MAX_VALUES);
    }
    const size_t tree_bytes = found.tree_bytes < SIZE_MAX ? (size_t)found.tree_bytes : SIZE_MAX;
    if (!fsk_meter_spend(json->meter, (uint64_t)found.value_count * WORK_PER_VALUE) ||
        !fsk_meter_reserve(json->meter, tree_bytes)) {
        return FSK_FAIL_MEMORY(error);
    }
    json->size_bytes = tree_bytes;
    return FSK_OK;
}

fsk_result fsk_json_load(const char *text, size_t size, const char *file_name,
                         const fsk_allocator *allocator, fsk_json *json, fsk_error *error) {
    *json = (fsk_json){.meter = fsk_meter_of(allocator)};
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
    if (!fsk_meter_spend(json->meter, (uint64_t)size * WORK_PER_BYTE)) {
        return FSK_FAIL_MEMORY(error);
    }
    FSK_TRY(check_size(text, size, file_name, json, error));
    const char *end = text;
    cJSON *parsed = fsk_json_build_tree(text, size, json->meter, &end);
    if (!parsed || end != text + size) {
        cJSON_Delete(parsed);
        while (end < text + size - 1 && is_space(*end)) {
            end++;
        }
        return fail_at(text, size, (size_t)(end - text), file_name, error);
    }
    json->root = parsed;
    return FSK_OK;
}

void fsk_json_release(fsk_json *json) {
    cJSON_Delete(json->root);
    fsk_meter_unreserve(json->meter, json->size_bytes);
    *json = (fsk_json){0};
}

fsk_result fsk_json_parse(const char *text, size_t size, const char *file_name, cJSON **root,
                          fsk_error *error) {
    fsk_json json;
    const fsk_result result = fsk_json_load(text, size, file_name, NULL, &json, error);
    *root = json.root;
    return result;
}

bool fsk_json_print(const cJSON *value, char *text, size_t size) {
    const locale_t previous_locale = fsk_c_locale_enter();
    const bool printed = cJSON_PrintPreallocated((cJSON *)value, text, (int)size, false);
    fsk_c_locale_leave(previous_locale);
    return printed;
}

const cJSON *fsk_json_member(const cJSON *object, const char *key) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(member) ? NULL : member;
}

// NOLINTNEXTLINE(misc-no-recursion): the nesting has been checked.
static bool prefix_path(const cJSON *from, const cJSON *target, const char *dot, fsk_error *error) {
    uint32_t index = 0;
    for (const cJSON *child = from->child; child; child = child->next, index++) {
        if (child != target && !prefix_path(child, target, ".", error)) {
            continue;
        }
        if (child->string) {
            fsk_error_prefix(error, "%s%.40s", dot, child->string);
        } else {
            fsk_error_prefix(error, "[%u]", index);
        }
        return true;
    }
    return false;
}

bool fsk_json_prefix_path(const cJSON *root, const cJSON *target, fsk_error *error) {
    return prefix_path(root, target, "", error);
}
