#include "nodes/effects/cube.h"

#include "core/c_locale.h"
#include "core/error.h"
#include "core/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct parser {
    const char *at;
    int line;
    fsk_cube *cube;
    fsk_error *error;
} parser;

#define FAIL_AT(text, code, format, ...)                                                           \
    FSK_FAIL((text)->error, code, "line %d: " format, (text)->line, __VA_ARGS__)

static int line_length(const parser *text) {
    return (int)FSK_MIN(strcspn(text->at, "\r\n"), 40);
}

// Moves to the first word of the next line that is neither empty nor a comment, or to the end.
static void skip_blank_lines(parser *text) {
    for (;; text->at++) {
        text->at += *text->at == '#' ? strcspn(text->at, "\r\n") : 0;
        if (!*text->at || !strchr(" \t\r\n", *text->at)) {
            return;
        }
        text->line += *text->at == '\n' || (*text->at == '\r' && text->at[1] != '\n');
    }
}

// Reads the rest of the line, from `from`, as exactly `count` numbers.
static fsk_result read_numbers(parser *text, const char *from, int count, float *numbers) {
    bool is_valid = true;
    for (int i = 0; i < count && is_valid; i++) {
        from += strspn(from, " \t");
        char *end = NULL;
        is_valid = *from && strchr("0123456789+-.", *from);
        numbers[i] = is_valid ? strtof(from, &end) : 0;
        is_valid = is_valid && end != from && fabsf(numbers[i]) < 1e9f && strchr(" \t\r\n#", *end);
        from = is_valid ? end : from;
    }
    from += strspn(from, " \t");
    if (!is_valid || !strchr("\r\n#", *from)) {
        return FAIL_AT(text, FSK_ERROR_FORMAT,
                       "\"%.*s\" must have %d number%s, with a point for decimals",
                       line_length(text), text->at, count, count == 1 ? "" : "s");
    }
    text->at = from;
    return FSK_OK;
}

static fsk_result read_size(parser *text, const char *from, int limit, fsk_cube_table *table) {
    float size = 0;
    FSK_TRY(read_numbers(text, from, 1, &size));
    if (table->size) {
        return FAIL_AT(text, FSK_ERROR_FORMAT, "the size was given before, as %d", table->size);
    }
    if (size < 2 || size > (float)limit || size != floorf(size)) {
        return FAIL_AT(text, size > (float)limit ? FSK_ERROR_LIMIT : FSK_ERROR_FORMAT,
                       "the size is %g, but must be from 2 to %d", size, limit);
    }
    table->size = (int)size;
    return FSK_OK;
}

static fsk_result read_range(parser *text, const char *from, fsk_cube_table *table) {
    float ends[2];
    FSK_TRY(read_numbers(text, from, 2, ends));
    for (int axis = 0; axis < 3; axis++) {
        table->min[axis] = ends[0];
        table->max[axis] = ends[1];
    }
    return FSK_OK;
}

static bool starts_with_word(const parser *text, const char *word) {
    const size_t length = strlen(word);
    return strncasecmp(text->at, word, length) == 0 && strchr(" \t\r\n", text->at[length]);
}

static fsk_result read_keyword(parser *text, fsk_cube_table *domain) {
    const char *rest = text->at + strcspn(text->at, " \t\r\n");
    if (starts_with_word(text, "TITLE")) {
        text->at += strcspn(text->at, "\r\n");
        return FSK_OK;
    }
    if (starts_with_word(text, "LUT_1D_SIZE")) {
        return read_size(text, rest, FSK_MAX_CURVE_SIZE, &text->cube->curve);
    }
    if (starts_with_word(text, "LUT_3D_SIZE")) {
        return read_size(text, rest, FSK_MAX_CUBE_SIDE, &text->cube->grid);
    }
    if (starts_with_word(text, "LUT_1D_INPUT_RANGE")) {
        return read_range(text, rest, &text->cube->curve);
    }
    if (starts_with_word(text, "LUT_3D_INPUT_RANGE")) {
        return read_range(text, rest, &text->cube->grid);
    }
    if (starts_with_word(text, "DOMAIN_MIN")) {
        return read_numbers(text, rest, 3, domain->min);
    }
    if (starts_with_word(text, "DOMAIN_MAX")) {
        return read_numbers(text, rest, 3, domain->max);
    }
    return FAIL_AT(text, FSK_ERROR_FORMAT, "\"%.*s\" is not part of the .cube format",
                   line_length(text), text->at);
}

static fsk_result read_header(parser *text) {
    fsk_cube *cube = text->cube;
    fsk_cube_table domain = {.min = {NAN, NAN, NAN}, .max = {NAN, NAN, NAN}};
    for (skip_blank_lines(text); *text->at && !strchr("0123456789+-.", *text->at);
         skip_blank_lines(text)) {
        FSK_TRY(read_keyword(text, &domain));
    }
    if (!cube->curve.size && !cube->grid.size) {
        return FAIL_AT(text, FSK_ERROR_FORMAT, "%s must come before the table", "LUT_3D_SIZE");
    }
    fsk_cube_table *first = cube->curve.size ? &cube->curve : &cube->grid;
    for (int axis = 0; axis < 3; axis++) {
        first->min[axis] = isnan(domain.min[axis]) ? first->min[axis] : domain.min[axis];
        first->max[axis] = isnan(domain.max[axis]) ? first->max[axis] : domain.max[axis];
        if (!(fminf(cube->curve.max[axis] - cube->curve.min[axis],
                    cube->grid.max[axis] - cube->grid.min[axis]) > 1e-9f)) {
            return FAIL_AT(text, FSK_ERROR_FORMAT, "the %s above must end higher than it starts",
                           "domain");
        }
    }
    return FSK_OK;
}

static fsk_result read_entries(parser *text, int count) {
    for (int i = 0; i < count; i++, skip_blank_lines(text)) {
        if (!*text->at) {
            return FAIL_AT(text, FSK_ERROR_FORMAT, "the file ends after %d of its %d entries", i,
                           count);
        }
        FSK_TRY(read_numbers(text, text->at, 3, text->cube->curve.entries[i]));
    }
    return *text->at ? FAIL_AT(text, FSK_ERROR_FORMAT,
                               "there is more than the %d entries that its size gives", count)
                     : FSK_OK;
}

fsk_result fsk_cube_read(const char *text, size_t size, const fsk_allocator *allocator,
                         fsk_cube *cube, fsk_error *error) {
    *cube = (fsk_cube){.curve.max = {1, 1, 1}, .grid.max = {1, 1, 1}};
    parser reading = {text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0), 1, cube, error};
    if (strlen(text) < size) {
        return FAIL_AT(&reading, FSK_ERROR_FORMAT, "it is not plain text; save it as %s", "UTF-8");
    }
    locale_t hosts = fsk_c_locale_enter();
    fsk_result result = read_header(&reading);
    fsk_c_locale_leave(hosts);
    FSK_TRY(result);

    const int count = cube->curve.size + cube->grid.size * cube->grid.size * cube->grid.size;
    cube->curve.entries = fsk_alloc(allocator, (size_t)count * sizeof *cube->curve.entries);
    if (!cube->curve.entries) {
        return FSK_FAIL_MEMORY(error);
    }
    cube->grid.entries = cube->curve.entries + cube->curve.size;
    hosts = fsk_c_locale_enter();
    result = read_entries(&reading, count);
    fsk_c_locale_leave(hosts);
    return result;
}

// Returns the entry before the value along one axis, and how far it is to the next.
static int locate(const fsk_cube_table *table, int axis, float value, float *fraction) {
    const float share = (value - table->min[axis]) / (table->max[axis] - table->min[axis]);
    const float place = fminf(fmaxf(share, 0), 1) * (float)(table->size - 1);
    const int before = FSK_MIN((int)place, table->size - 2);
    *fraction = place - (float)before;
    return before;
}

void fsk_cube_apply(const fsk_cube *cube, float color[3]) {
    float fractions[3];
    for (int axis = 0; axis < 3 && cube->curve.size; axis++) {
        float(*pair)[3] = cube->curve.entries + locate(&cube->curve, axis, color[axis], fractions);
        color[axis] = pair[0][axis] + fractions[0] * (pair[1][axis] - pair[0][axis]);
    }
    if (!cube->grid.size) {
        return;
    }
    const int strides[3] = {1, cube->grid.size, cube->grid.size * cube->grid.size};
    int first = 0;
    for (int axis = 0; axis < 3; axis++) {
        first += strides[axis] * locate(&cube->grid, axis, color[axis], &fractions[axis]);
        color[axis] = 0;
    }
    for (int corner = 0; corner < 8; corner++) {
        int entry = first;
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            entry += corner >> axis & 1 ? strides[axis] : 0;
            weight *= corner >> axis & 1 ? fractions[axis] : 1 - fractions[axis];
        }
        for (int channel = 0; channel < 3; channel++) {
            color[channel] += weight * cube->grid.entries[entry][channel];
        }
    }
}
