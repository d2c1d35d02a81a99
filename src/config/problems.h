// Collects what is wrong with a pack, so that a load can go on and list every problem at once.
#pragma once

#include "core/error.h"

#include <facesticker/pack.h>

typedef struct fsk_problems {
    void (*on_problem)(void *user, fsk_severity severity, const char *message); ///< May be NULL.
    void *user;
    fsk_error first_error; ///< Its code is FSK_OK while there is none.
} fsk_problems;

/// Records an error, and returns its code.
fsk_result fsk_problems_add(fsk_problems *problems, const fsk_error *error);
FSK_PRINTF(3)
fsk_result fsk_problems_error(fsk_problems *problems, fsk_result code, const char *format, ...);
FSK_PRINTF(2) void fsk_problems_warn(fsk_problems *problems, const char *format, ...);
