#include "config/problems.h"

static void report(const fsk_problems *problems, fsk_severity severity, const char *message) {
    if (problems->on_problem) {
        problems->on_problem(problems->user, severity, message);
    }
}

fsk_result fsk_problems_add(fsk_problems *problems, const fsk_error *error) {
    if (problems->first_error.code == FSK_OK) {
        problems->first_error = *error;
    }
    report(problems, FSK_SEVERITY_ERROR, error->message);
    return error->code;
}

fsk_result fsk_problems_error(fsk_problems *problems, fsk_result code, const char *format, ...) {
    fsk_error error = {.code = code};
    FSK_APPEND_ARGUMENTS(&error, format);
    return fsk_problems_add(problems, &error);
}

void fsk_problems_warn(fsk_problems *problems, const char *format, ...) {
    fsk_error warning = {0};
    FSK_APPEND_ARGUMENTS(&warning, format);
    report(problems, FSK_SEVERITY_WARNING, warning.message);
}
