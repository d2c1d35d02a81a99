#include "core/error.h"

#include "core/c_locale.h"
#include "core/text.h"

#include <stdio.h>
#include <string.h>

void fsk_error_append_list(fsk_error *error, const char *format, va_list arguments) {
    if (!error) {
        return;
    }
    const size_t used = strlen(error->message);
    char *added = error->message + used;
    const locale_t previous_locale = fsk_c_locale_enter();
    vsnprintf(added, sizeof error->message - used, format, arguments);
    fsk_c_locale_leave(previous_locale);
    // Messages quote names from files and may be cut within a character, but hosts pass them to
    // terminals and to string types that require valid UTF-8.
    fsk_text_make_printable(added);
}

void fsk_error_set(fsk_error *error, fsk_result code, const char *format, ...) {
    if (!error) {
        return;
    }
    error->code = code;
    error->message[0] = '\0';
    FSK_APPEND_ARGUMENTS(error, format);
}

void fsk_error_append(fsk_error *error, const char *format, ...) {
    FSK_APPEND_ARGUMENTS(error, format);
}

void fsk_error_append_names(fsk_error *error, const char *const *names, size_t count) {
    for (size_t i = 0; i < count && names[i]; i++) {
        const char *separator = i + 1 < count && names[i + 1] ? ", " : " or ";
        fsk_error_append(error, "%s%s", i > 0 ? separator : "", names[i]);
    }
}

void fsk_error_append_name(fsk_error *error, const char *name, int *count) {
    if (name && name[0]) {
        fsk_error_append(error, "%s%s", (*count)++ > 0 ? ", " : "", name);
    }
}

void fsk_error_prefix(fsk_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    const fsk_error before = *error;
    error->message[0] = '\0';
    FSK_APPEND_ARGUMENTS(error, format);
    fsk_error_append(error, "%s", before.message);
}
