// Reads values from a JSON file, with messages like `frames[2].id is "a", but must be a number`.
#ifndef TOOLKIT_FIELD_H
#define TOOLKIT_FIELD_H

#include <facesticker/core.h>

#include <cJSON.h>

typedef struct field_file {
    const char *path;
    fsk_error *error; ///< Takes the message of any function here.
} field_file;

/// A value and the way to it.
typedef struct field {
    const cJSON *json; ///< NULL if absent.
    const field_file *file;
    const struct field *parent;
    const char *key; ///< NULL for an item of a list.
    size_t index;
} field;

/// Accepts comments and trailing commas. Release the tree with cJSON_Delete.
fsk_result field_load(const field_file *file, size_t limit_mib, cJSON **root);

/// A member that is null counts as absent.
field field_member(const field *object, const char *key);

#define FIELD_FOR_EACH(item, list)                                                                 \
    for (field item = {(list)->json->child, (list)->file, (list), NULL, 0}; (item).json;           \
         (item).json = (item).json->next, (item).index++)

void field_describe_fault(const field *at, const char *wanted);

static inline fsk_result field_expect(const field *at, bool holds, const char *wanted) {
    if (holds) {
        return FSK_OK;
    }
    field_describe_fault(at, wanted);
    return FSK_ERROR_FORMAT;
}

/// Also takes a number in quotes, as JavaScript's toFixed leaves it. NaN for anything else.
double field_number(field at);

fsk_result field_integer(field at, double least, double most, double *value);
fsk_result field_flag(field at, bool *value);

/// JavaScript's null and Python's NaN and Infinity all give NaN.
fsk_result field_float(field at, float *value);
fsk_result field_floats(const field *list, int count, const char *wanted, float *values);

/// `names` ends in NULL.
fsk_result field_choice(field at, const char *const *names, int *index);

#endif
