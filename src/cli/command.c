#include "command.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    KEY_OPERAND = 1,        // What getopt returns for a word without a flag.
    KEY_FIRST_OPTION = 256, // Above every short option.
    HELP_COLUMN = 26,
};

typedef struct argument {
    const command_option *option;
    const char *text;
} argument;

struct arguments {
    const command *command;
    const char *operands[COMMAND_MAX_OPERANDS];
    int operand_count;
    argument *items;
    size_t count;
    bool wants_help;
};

const char *argument_operand(const arguments *given) {
    return given->operands[0];
}

const char *argument_operand_at(const arguments *given, int index) {
    return index < given->operand_count ? given->operands[index] : NULL;
}

const char *argument_text_at(const arguments *given, const char *option, size_t index) {
    for (size_t i = 0; i < given->count; i++) {
        if (strcmp(given->items[i].option->name, option) == 0 && index-- == 0) {
            return given->items[i].text;
        }
    }
    return NULL;
}

const char *argument_text(const arguments *given, const char *option) {
    return argument_text_at(given, option, 0);
}

bool argument_given(const arguments *given, const char *option) {
    return argument_text(given, option) != NULL;
}

double argument_number(const arguments *given, const char *option, double if_absent) {
    const char *text = argument_text(given, option);
    return text ? strtod(text, NULL) : if_absent;
}

bool parse_number(const char *text, double min, double max, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && *number >= min && *number <= max;
}

int usage_error(const arguments *given, const char *format, ...) {
    fprintf(stderr, "facesticker %s: ", given->command->name);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fprintf(stderr, "\nTry 'facesticker %s --help'.\n", given->command->name);
    return EXIT_BAD_USAGE;
}

int exit_code(fsk_result result, const fsk_error *error) {
    if (result == FSK_OK) {
        return EXIT_SUCCESS;
    }
    fprintf(stderr, "facesticker: %s\n", error->message);
    return EXIT_BAD_INPUT;
}

static int option_count(const command *chosen) {
    int count = 0;
    while (count < COMMAND_MAX_OPTIONS && chosen->options[count].name) {
        count++;
    }
    return count;
}

static void print_option(const command_option *option) {
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    column += printf("--%s %s", option->name, option->value_name ? option->value_name : "");
    printf("%*s %s\n", column < HELP_COLUMN ? HELP_COLUMN - column : 0, "", option->help);
}

static void print_help(const command *chosen) {
    printf("Usage: facesticker %s", chosen->name);
    if (chosen->operand) {
        printf(" %s%s", chosen->operand, chosen->max_operands > 1 ? "..." : "");
    }
    bool has_optional = false;
    for (int i = 0; i < option_count(chosen); i++) {
        const command_option *option = &chosen->options[i];
        if (option->required) {
            printf(" --%s %s", option->name, option->value_name);
        }
        has_optional |= !option->required;
    }
    printf("%s\n\n%s\n\nOptions:\n", has_optional ? " [OPTIONS]" : "", chosen->summary);
    for (int i = 0; i < option_count(chosen); i++) {
        print_option(&chosen->options[i]);
    }
    print_option(&(command_option){.name = "help", .letter = 'h', .help = "show this help"});
    if (chosen->details) {
        printf("\n%s", chosen->details);
    }
}

static const command_option *option_for_key(const command *chosen, int key) {
    for (int i = 0; i < option_count(chosen); i++) {
        if (key == KEY_FIRST_OPTION + i || (key != 0 && key == chosen->options[i].letter)) {
            return &chosen->options[i];
        }
    }
    return NULL;
}

static int add_operand(arguments *given, const char *text) {
    const command *chosen = given->command;
    if (chosen->max_operands > 1 && given->operand_count == chosen->max_operands) {
        return usage_error(given, "at most %d of %s can be given", chosen->max_operands,
                           chosen->operand);
    }
    if (!chosen->operand || (chosen->max_operands <= 1 && given->operand_count > 0)) {
        return usage_error(given, "unexpected argument '%s'", text);
    }
    given->operands[given->operand_count++] = text;
    return EXIT_SUCCESS;
}

static int add_option(arguments *given, const command_option *option, const char *text) {
    if (!option->repeats && argument_given(given, option->name)) {
        return usage_error(given, "--%s is given twice", option->name);
    }
    const bool whole = option->type == OPTION_INTEGER;
    double number = 0;
    if (option->type != OPTION_TEXT && (!parse_number(text, option->min, option->max, &number) ||
                                        (whole && number != floor(number)))) {
        return usage_error(given, "--%s is '%s', but must be a %snumber from %.12g to %.12g",
                           option->name, text, whole ? "whole " : "", option->min, option->max);
    }
    given->items[given->count++] = (argument){option, text};
    return EXIT_SUCCESS;
}

static int handle_key(arguments *given, int key, const char *word) {
    const command_option *option = option_for_key(given->command, key);
    if (option) {
        return add_option(given, option, optarg ? optarg : "");
    }
    switch (key) {
    case KEY_OPERAND:
        return add_operand(given, word);
    case 'h':
        given->wants_help = true;
        return EXIT_SUCCESS;
    case ':':
        return usage_error(given, "%s needs a value", word);
    default:
        return usage_error(given, "unknown option '%s'", word);
    }
}

static int parse_words(arguments *given, int word_count, char **words) {
    // The '-' keeps the words in their order, and the ':' turns off getopt's own messages.
    char letters[2 * COMMAND_MAX_OPTIONS + 4] = "-:h";
    struct option table[COMMAND_MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; i < option_count(given->command); i++) {
        const command_option *option = &given->command->options[i];
        table[i + 1] = (struct option){.name = option->name,
                                       .has_arg = option->value_name != NULL,
                                       .val = KEY_FIRST_OPTION + i};
        if (option->letter) {
            char *end = strchr(letters, '\0');
            end[0] = option->letter;
            end[1] = option->value_name ? ':' : '\0';
        }
    }
    int status = EXIT_SUCCESS;
    while (status == EXIT_SUCCESS && !given->wants_help) {
        const char *word = words[optind];
        const int key = getopt_long(word_count, words, letters, table, NULL);
        if (key != -1) {
            status = handle_key(given, key, word);
            continue;
        }
        // What follows "--" is not an option, whatever it starts with.
        for (int i = optind; i < word_count && status == EXIT_SUCCESS; i++) {
            status = add_operand(given, words[i]);
        }
        break;
    }
    return status;
}

static int run_if_complete(const arguments *given) {
    const command *chosen = given->command;
    if (given->wants_help) {
        print_help(chosen);
        return EXIT_SUCCESS;
    }
    if (chosen->operand && given->operand_count == 0) {
        return usage_error(given, "%s is missing", chosen->operand);
    }
    for (int i = 0; i < option_count(chosen); i++) {
        const command_option *option = &chosen->options[i];
        if (option->required && !argument_given(given, option->name)) {
            return usage_error(given, "--%s %s is missing", option->name, option->value_name);
        }
    }
    return chosen->run(given);
}

int command_run(const command *chosen, int word_count, char **words) {
    // Letters can share a word, but each flag counts only once.
    argument *items = calloc((size_t)word_count + COMMAND_MAX_OPTIONS, sizeof *items);
    if (!items) {
        fsk_error error;
        return exit_code(OUT_OF_MEMORY(&error), &error);
    }
    arguments given = {.command = chosen, .items = items};
    int status = parse_words(&given, word_count, words);
    if (status == EXIT_SUCCESS) {
        status = run_if_complete(&given);
    }
    free(items);
    return status;
}
