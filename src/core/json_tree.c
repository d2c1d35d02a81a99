// One call of cJSON cannot report progress or be cancelled. So in a large text, lists and objects
// are walked here, and cJSON is given one key or plain value at a time.
#include "core/json_tree.h"

#include "core/c_locale.h"

#include <string.h>

enum {
    MAX_BYTES_AT_ONCE = 1 << 20,
    WORK_PER_VALUE = 256,
};

typedef struct parser {
    const char *at, *end;
    fsk_meter *meter;
} parser;

static cJSON *parse_at_once(parser *state) {
    const locale_t previous_locale = fsk_c_locale_enter();
    // The position comes back through `at`, since cJSON_GetErrorPtr is shared by all threads.
    cJSON *value =
        cJSON_ParseWithLengthOpts(state->at, (size_t)(state->end - state->at), &state->at, false);
    fsk_c_locale_leave(previous_locale);
    return value;
}

// Skips whitespace. If `sign` comes next, skips it too and returns true.
static bool accept_char(parser *state, char sign) {
    while (state->at < state->end && (uint8_t)*state->at <= ' ') {
        state->at++;
    }
    const bool found = state->at < state->end && *state->at == sign;
    state->at += found;
    return found;
}

static cJSON *parse_in_steps(parser *state);

// NOLINTNEXTLINE(misc-no-recursion): the nesting has been checked.
static bool add_member(parser *state, cJSON *parent) {
    cJSON *key = cJSON_IsObject(parent) ? parse_at_once(state) : NULL;
    const bool ready = cJSON_IsArray(parent) || (cJSON_IsString(key) && accept_char(state, ':'));
    cJSON *value = ready ? parse_in_steps(state) : NULL;
    if (value && key) {
        value->string = key->valuestring;
        key->valuestring = NULL;
    }
    cJSON_Delete(key);
    return cJSON_AddItemToArray(parent, value);
}

// NOLINTNEXTLINE(misc-no-recursion): likewise.
static cJSON *parse_in_steps(parser *state) {
    if (!fsk_meter_advance(state->meter, WORK_PER_VALUE)) {
        return NULL;
    }
    const bool is_object = accept_char(state, '{');
    if (!is_object && !accept_char(state, '[')) {
        return parse_at_once(state);
    }
    const char closing = is_object ? '}' : ']';
    cJSON *parent = is_object ? cJSON_CreateObject() : cJSON_CreateArray();
    if (!parent || accept_char(state, closing)) {
        return parent;
    }
    while (add_member(state, parent)) {
        if (accept_char(state, closing)) {
            return parent;
        }
        if (!accept_char(state, ',')) {
            break;
        }
    }
    cJSON_Delete(parent);
    return NULL;
}

cJSON *fsk_json_build_tree(const char *text, size_t size, fsk_meter *meter, const char **end) {
    parser state = {text, text + size, meter};
    const bool in_steps = size > MAX_BYTES_AT_ONCE && meter && meter->on_poll;
    if (in_steps && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        state.at += 3; // A byte-order mark.
    }
    cJSON *root = in_steps ? parse_in_steps(&state) : parse_at_once(&state);
    *end = state.at;
    return root;
}
