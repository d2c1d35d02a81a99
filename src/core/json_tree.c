// One call of cJSON cannot report progress or be cancelled. So in a large text, lists and objects
// are walked here, and cJSON is given one key or plain value at a time.
#include "core/json_tree.h"

#include "core/c_locale.h"

#include <string.h>

enum {
    MAX_BYTES_AT_ONCE = 1 << 20,
    WORK_PER_VALUE = 256,
};

typedef struct walker {
    const char *at, *end;
    fsk_meter *meter;
} walker;

static cJSON *parse_at_once(walker *walk) {
    const locale_t hosts = fsk_c_locale_enter();
    // The position comes back through `at`, since cJSON_GetErrorPtr is shared by all threads.
    cJSON *value =
        cJSON_ParseWithLengthOpts(walk->at, (size_t)(walk->end - walk->at), &walk->at, false);
    fsk_c_locale_leave(hosts);
    return value;
}

// Passes over spaces, and over `sign` if that comes next.
static bool take(walker *walk, char sign) {
    while (walk->at < walk->end && (uint8_t)*walk->at <= ' ') {
        walk->at++;
    }
    const bool found = walk->at < walk->end && *walk->at == sign;
    walk->at += found;
    return found;
}

static cJSON *parse_in_steps(walker *walk);

// NOLINTNEXTLINE(misc-no-recursion): the nesting has been checked.
static bool add_member(walker *walk, cJSON *parent) {
    cJSON *key = cJSON_IsObject(parent) ? parse_at_once(walk) : NULL;
    const bool ready = cJSON_IsArray(parent) || (cJSON_IsString(key) && take(walk, ':'));
    cJSON *value = ready ? parse_in_steps(walk) : NULL;
    if (value && key) {
        value->string = key->valuestring;
        key->valuestring = NULL;
    }
    cJSON_Delete(key);
    return cJSON_AddItemToArray(parent, value);
}

// NOLINTNEXTLINE(misc-no-recursion): likewise.
static cJSON *parse_in_steps(walker *walk) {
    if (!fsk_meter_advance(walk->meter, WORK_PER_VALUE)) {
        return NULL;
    }
    const bool is_object = take(walk, '{');
    if (!is_object && !take(walk, '[')) {
        return parse_at_once(walk);
    }
    const char closing = is_object ? '}' : ']';
    cJSON *parent = is_object ? cJSON_CreateObject() : cJSON_CreateArray();
    if (!parent || take(walk, closing)) {
        return parent;
    }
    while (add_member(walk, parent)) {
        if (take(walk, closing)) {
            return parent;
        }
        if (!take(walk, ',')) {
            break;
        }
    }
    cJSON_Delete(parent);
    return NULL;
}

cJSON *fsk_json_build_tree(const char *text, size_t size, fsk_meter *meter, const char **end) {
    walker walk = {text, text + size, meter};
    const bool in_steps = size > MAX_BYTES_AT_ONCE && meter && meter->on_poll;
    if (in_steps && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        walk.at += 3; // A byte-order mark.
    }
    cJSON *root = in_steps ? parse_in_steps(&walk) : parse_at_once(&walk);
    *end = walk.at;
    return root;
}
