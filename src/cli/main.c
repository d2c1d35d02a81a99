// The facesticker tool: picks a command and runs it.
#include "command.h"

#include <stdio.h>
#include <string.h>

#define COMMAND(name) extern const command name;
#include "commands.inc"
#undef COMMAND

static const command *const commands[] = {
#define COMMAND(name) &(name),
#include "commands.inc"
#undef COMMAND
    NULL,
};

static void print_overview(FILE *stream) {
    fputs("Usage: facesticker COMMAND [OPTIONS]\n\n"
          "Makes, checks and previews face-sticker packs.\n\nCommands:\n",
          stream);
    for (const command *const *each = commands; *each; each++) {
        fprintf(stream, "  %-12s%s\n", (*each)->name, (*each)->summary);
    }
    fputs("\n'facesticker COMMAND --help' explains a command, and --version prints the version.\n"
          "A PACK is a folder or a zip. The exit code is 1 for bad input and 2 for bad usage.\n",
          stream);
}

static int run(int word_count, char **words) {
    if (word_count == 0) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    const char *name = words[0];
    if (strcmp(name, "--version") == 0) {
        printf("facesticker %s\n", fsk_version());
        return EXIT_SUCCESS;
    }
    char *help_words[] = {words[1], "--help", NULL};
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        if (word_count == 1) {
            print_overview(stdout);
            return EXIT_SUCCESS;
        }
        name = words[1];
        words = help_words;
        word_count = 2;
    }
    for (const command *const *each = commands; *each; each++) {
        if (strcmp(name, (*each)->name) == 0) {
            return command_run(*each, word_count, words);
        }
    }
    fprintf(stderr, "facesticker: unknown command '%s'\n\n", name);
    print_overview(stderr);
    return EXIT_BAD_USAGE;
}

int main(int argc, char **argv) {
    const int status = run(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("facesticker: cannot write the output");
        return EXIT_BAD_INPUT;
    }
    return status;
}
