// Error reporting in the library's style: a code, and a message in an fsk_error, which is never
// NULL here.
#pragma once

#include <facesticker/core.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// The arguments may include the error's old message.
PRINTF_LIKE(3) void failure_set(fsk_error *error, fsk_result code, const char *format, ...);

/// `return FAILURE(error, FSK_ERROR_FILE, "...", ...);`
#define FAILURE(error, code, ...) (failure_set(error, code, __VA_ARGS__), (code))

#define OUT_OF_MEMORY(error) FAILURE(error, FSK_ERROR_MEMORY, "out of memory")

/// Returns a failure to the caller, which releases what was made so far.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const fsk_result outcome = (call);                                                         \
        if (outcome != FSK_OK) {                                                                   \
            return outcome;                                                                        \
        }                                                                                          \
    } while (0)
