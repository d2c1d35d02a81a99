// A command of the tool. The file <name>_command.c defines `const command <name>_command`, and the
// build lists it; parsing, usage errors and --help all come from its table of options.
#pragma once

#include "toolkit/failure.h"

#include <stdlib.h>

enum {
    EXIT_BAD_INPUT = 1,
    EXIT_BAD_USAGE = 2,
    COMMAND_MAX_OPTIONS = 24,
    COMMAND_MAX_OPERANDS = 8,
};

typedef enum option_type {
    OPTION_TEXT = 0, ///< Or a flag, if the option has no `value_name`.
    OPTION_NUMBER,   ///< From `min` to `max`.
    OPTION_INTEGER,  ///< Likewise, and whole.
} option_type;

typedef struct command_option {
    const char *name;       ///< "output" for --output.
    const char *value_name; ///< "FILE"; NULL for a flag.
    const char *help;
    char letter; ///< 'o' for -o; optional.
    bool required;
    bool repeats; ///< May be given more than once.
    option_type type;
    double min, max;
} command_option;

typedef struct arguments arguments;

typedef struct command {
    const char *name;
    const char *operand; ///< What an argument without a flag is, such as "PACK"; or NULL.
    int max_operands;    ///< One by default.
    const char *summary; ///< One line, for the list of commands.
    const char *details; ///< Optional whole lines for the command's own help: an example, say.
    command_option options[COMMAND_MAX_OPTIONS];
    int (*run)(const arguments *given); ///< Returns the exit code.
} command;

const char *argument_operand(const arguments *given);
/// NULL past the last.
const char *argument_operand_at(const arguments *given, int index);
bool argument_given(const arguments *given, const char *option);
/// NULL if the option was not given.
const char *argument_text(const arguments *given, const char *option);
/// For an option that repeats; NULL past the last.
const char *argument_text_at(const arguments *given, const char *option, size_t index);
double argument_number(const arguments *given, const char *option, double if_absent);

/// Whether all of `text` is a number from `min` to `max`.
bool parse_number(const char *text, double min, double max, double *number);

/// Prints the message and where to find help, and returns EXIT_BAD_USAGE.
PRINTF_LIKE(2) int usage_error(const arguments *given, const char *format, ...);

/// EXIT_SUCCESS for FSK_OK. Otherwise prints the error and returns EXIT_BAD_INPUT.
int exit_code(fsk_result result, const fsk_error *error);

/// Parses the words, of which the first is the command's name, and runs the command.
int command_run(const command *chosen, int word_count, char **words);
