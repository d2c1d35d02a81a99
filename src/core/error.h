// Builds the message of an fsk_error. Every function accepts a NULL error.
#pragma once

#include <facesticker/core.h>

#include <stdarg.h>

#define FSK_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

FSK_PRINTF(3) void fsk_error_set(fsk_error *error, fsk_result code, const char *format, ...);

/// Adds to the end of the message: a list of valid names, say.
FSK_PRINTF(2) void fsk_error_append(fsk_error *error, const char *format, ...);
void fsk_error_append_list(fsk_error *error, const char *format, va_list arguments);

/// In a function whose parameters end in `format, ...`: appends the text that they give.
#define FSK_APPEND_ARGUMENTS(error, format)                                                        \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    fsk_error_append_list(error, format, arguments);                                               \
    va_end(arguments)

/// Appends "a, b or c", of `count` names or of those before a NULL.
void fsk_error_append_names(fsk_error *error, const char *const *names, size_t count);

/// Appends one more name of a list, after a comma if `*count` says that it is not the first.
void fsk_error_append_name(fsk_error *error, const char *name, int *count);

/// Adds to the start of the message, where a caller knows the file and its callee did not.
FSK_PRINTF(2) void fsk_error_prefix(fsk_error *error, const char *format, ...);

/// `return FSK_FAIL(error, FSK_ERROR_FORMAT, "...", ...);`
#define FSK_FAIL(error, code, ...) (fsk_error_set(error, code, __VA_ARGS__), (code))

#define FSK_FAIL_MEMORY(error) FSK_FAIL(error, FSK_ERROR_MEMORY, "out of memory")

/// Returns a failure to the caller. Only for functions that hold nothing to release.
#define FSK_TRY(call)                                                                              \
    do {                                                                                           \
        const fsk_result tried = (call);                                                           \
        if (tried != FSK_OK) {                                                                     \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/// Fails, naming the argument, if an argument of a public function is NULL.
#define FSK_REQUIRE(error, argument)                                                               \
    do {                                                                                           \
        if (!(argument)) {                                                                         \
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "%s: %s is NULL", __func__, #argument);     \
        }                                                                                          \
    } while (0)
