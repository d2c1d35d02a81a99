#include "pack/config_reading.h"

#include "support/files.h"

#include <stdio.h>
#include <string.h>

static void keep_problem(void *user, fsk_severity severity, const char *message) {
    config_reading *reading = user;
    const bool is_error = severity == FSK_SEVERITY_ERROR;
    char *lines = is_error ? reading->errors : reading->warnings;
    const size_t used = strlen(lines);
    snprintf(lines + used, sizeof reading->errors - used, "%s\n", message);
    reading->error_count += is_error;
    reading->warning_count += !is_error;
}

const config_reading *read_config_text(const char *json) {
    static config_reading reading;
    static fsk_arena arena;
    fsk_arena_release(&arena);
    arena = (fsk_arena){0};
    reading = (config_reading){0};

    char *text = fsk_arena_text(&arena, json);
    double_quotes(text);
    fsk_problems problems = {.on_problem = keep_problem, .user = &reading};
    const size_t size = strlen(text);
    reading.result =
        fsk_config_read(text, size, "cat/config.json", &arena, &problems, &reading.config);
    assert_int_equal(reading.result, problems.first_error.code);
    // The config must not point into the text.
    memset(text, '?', size);
    return &reading;
}

const fsk_config *read_clean_config(const char *json) {
    const config_reading *reading = read_config_text(json);
    assert_string_equal(reading->errors, "");
    assert_string_equal(reading->warnings, "");
    return &reading->config;
}
