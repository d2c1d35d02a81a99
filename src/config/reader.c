// Reading objects and lists, and reporting problems with the path of the value.
#include "config/reader.h"

#include "core/json.h"
#include "core/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

size_t fsk_reader_enter(fsk_reader *reader, const char *format, ...) {
    const size_t mark = strlen(reader->path);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->path + mark, sizeof reader->path - mark, format, arguments);
    va_end(arguments);
    return mark;
}

void fsk_reader_leave(fsk_reader *reader, size_t mark) {
    reader->path[mark] = '\0';
}

static size_t enter_member(fsk_reader *reader, const char *name) {
    return fsk_reader_enter(reader, "%s%s", reader->path[0] ? "." : "", name);
}

static fsk_error begin_message(const fsk_reader *reader, fsk_result code) {
    fsk_error message;
    fsk_error_set(&message, code, "%s: %s ", reader->file_name,
                  reader->path[0] ? reader->path : "the config");
    return message;
}

static bool report(fsk_reader *reader, const fsk_error *error) {
    // Running out of memory replaces an earlier error, since the caller cannot continue after it.
    if (reader->result == FSK_OK || error->code == FSK_ERROR_MEMORY) {
        reader->result = error->code;
    }
    fsk_problems_add(reader->problems, error);
    return false;
}

bool fsk_reader_fail(fsk_reader *reader, fsk_result code, const char *format, ...) {
    fsk_error error = begin_message(reader, code);
    FSK_APPEND_ARGUMENTS(&error, format);
    return report(reader, &error);
}

static void append_value(fsk_error *message, const cJSON *value) {
    char printed[80];
    if (cJSON_IsNumber(value) && isinf(value->valuedouble)) {
        fsk_error_append(message, "too large a number");
    } else if (fsk_json_print(value, printed, sizeof printed)) {
        fsk_error_append(message, "%s", printed);
    } else if (cJSON_IsString(value)) {
        fsk_error_append(message, "\"%.60s...\"", value->valuestring);
    } else {
        fsk_error_append(message, cJSON_IsArray(value) ? "a list" : "an object");
    }
}

bool fsk_reader_refuse(fsk_reader *reader, const cJSON *value, const char *format, ...) {
    fsk_error error = begin_message(reader, FSK_ERROR_FORMAT);
    fsk_error_append(&error, "is ");
    append_value(&error, value);
    fsk_error_append(&error, ", but ");
    FSK_APPEND_ARGUMENTS(&error, format);
    return report(reader, &error);
}

void fsk_reader_warn(fsk_reader *reader, const char *format, ...) {
    fsk_error warning = begin_message(reader, FSK_OK);
    FSK_APPEND_ARGUMENTS(&warning, format);
    fsk_problems_warn(reader->problems, "%s", warning.message);
}

void *fsk_reader_allocate(fsk_reader *reader, size_t count, size_t item_size) {
    void *memory = fsk_arena_alloc(reader->arena, count, item_size);
    if (!memory) {
        fsk_reader_fail(reader, FSK_ERROR_MEMORY, "cannot be kept: out of memory");
    }
    return memory;
}

char *fsk_reader_join(fsk_reader *reader, const char *first, const char *between,
                      const char *last) {
    const size_t size = strlen(first) + strlen(between) + strlen(last) + 1;
    char *text = fsk_reader_allocate(reader, size, 1);
    if (text) {
        snprintf(text, size, "%s%s%s", first, between, last);
    }
    return text;
}

// Ignores case and spaces. strcasecmp follows the host's locale, and a Turkish one would tell
// "isloop" from "Isloop".
static bool same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a == '\0' || fsk_text_lower(*a) != fsk_text_lower(*b)) {
            return *a == *b;
        }
    }
}

static bool is_absent(const cJSON *value) {
    return cJSON_IsNull(value) || (cJSON_IsString(value) && value->valuestring[0] == '\0');
}

const cJSON *fsk_value_member(const cJSON *object, const char *name) {
    const cJSON *first = cJSON_IsObject(object) ? object->child : NULL;
    for (const cJSON *member = first; member; member = member->next) {
        if (same_name(member->string, name) && !is_absent(member)) {
            return member;
        }
    }
    return NULL;
}

void fsk_reader_warn_if_given(fsk_reader *reader, const cJSON *object, const char *key,
                              const char *reason) {
    if (fsk_value_member(object, key)) {
        const size_t mark = enter_member(reader, key);
        fsk_reader_warn(reader, "does nothing %s", reason);
        fsk_reader_leave(reader, mark);
    }
}

const fsk_key *fsk_key_find(const fsk_key *keys, const char *name) {
    while (keys->name && !same_name(keys->name, name)) {
        keys++;
    }
    return keys->name ? keys : NULL;
}

int fsk_name_index(const char *const *names, const char *name) {
    for (int i = 0; name && names[i]; i++) {
        if (same_name(names[i], name)) {
            return i;
        }
    }
    return FSK_NONE;
}

// Programs disagree on which of two values counts, so only equal ones are accepted.
static bool accept_repeat(fsk_reader *reader, const cJSON *first, const cJSON *second) {
    // cJSON_Compare takes exponential time on nested objects, so they count as different.
    if (!first->child && cJSON_Compare(first, second, true)) {
        fsk_reader_warn(reader, "is given twice");
        return true;
    }
    fsk_error earlier = {0};
    append_value(&earlier, first);
    return fsk_reader_refuse(reader, second, "it was already given as %s; keep one of the two",
                             earlier.message);
}

// Sorts the members of `object` into `values`, by the index of their keys.
static bool gather(fsk_reader *reader, const fsk_key *keys, const cJSON *object,
                   const cJSON *values[FSK_MAX_KEYS]) {
    bool valid = true;
    for (const cJSON *member = object->child; member; member = member->next) {
        const fsk_key *key = fsk_key_find(keys, member->string);
        const size_t mark = enter_member(reader, member->string);
        if (!key && reader->node_type &&
            reader->is_key_of_other_type(reader->node_type, member->string)) {
            if (!is_absent(member)) {
                fsk_reader_warn(reader, "does nothing on a node of type %s", reader->node_type);
            }
        } else if (!key) {
            fsk_reader_warn(reader, "is not a known key, and is ignored");
        } else if (!is_absent(member) && values[key - keys]) {
            valid &= accept_repeat(reader, values[key - keys], member);
        } else if (!is_absent(member)) {
            values[key - keys] = member;
        }
        fsk_reader_leave(reader, mark);
    }
    return valid;
}

bool fsk_read_object(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    if (!cJSON_IsObject(value)) {
        return fsk_reader_refuse(reader, value, "it must be an object, in { }");
    }
    const cJSON *values[FSK_MAX_KEYS] = {0};
    bool valid = gather(reader, key->members, value, values);
    for (int k = 0; key->members[k].name; k++) {
        const fsk_key *member = &key->members[k];
        const size_t mark = enter_member(reader, member->name);
        if (values[k] && member->read) {
            valid &= member->read(reader, member, values[k], (char *)field + member->offset);
        } else if (member->required) {
            valid = fsk_reader_fail(reader, FSK_ERROR_FORMAT, "is missing");
        }
        fsk_reader_leave(reader, mark);
    }
    return valid;
}

int fsk_read_list(fsk_reader *reader, const fsk_key *key, const cJSON *value, fsk_list_format list,
                  void *elements) {
    if (!cJSON_IsArray(value)) {
        fsk_reader_refuse(reader, value, "it must be a list, in [ ]");
        return 0;
    }
    const int count = cJSON_GetArraySize(value);
    if (count > list.max_count) {
        fsk_reader_fail(reader, FSK_ERROR_LIMIT, "has %d entries, but the limit is %d", count,
                        list.max_count);
        return 0;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const size_t mark = fsk_reader_enter(reader, "[%d]", i);
        kept += list.read_element(reader, key, cJSON_GetArrayItem(value, i),
                                  (char *)elements + kept * list.element_size);
        fsk_reader_leave(reader, mark);
    }
    return kept;
}
