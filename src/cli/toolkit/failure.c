#include "toolkit/failure.h"

#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>

void failure_set(fsk_error *error, fsk_result code, const char *format, ...) {
    fsk_error failure = {.code = code};
    va_list values;
    va_start(values, format);
    vsnprintf(failure.message, sizeof failure.message, format, values);
    va_end(values);
    fsk_text_make_printable(failure.message);
    *error = failure;
}
