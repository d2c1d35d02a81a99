// Runs the facesticker tool as a user would. Where the tool is not built, or cannot run on this
// machine, a test that calls it is skipped.
#pragma once

/// The texts last until the next run.
typedef struct tool_run {
    int exit_code; ///< 128 plus the signal's number if one ended it.
    const char *out, *err;
} tool_run;

/// `const tool_run run = RUN_TOOL("check", folder.text);`
#define RUN_TOOL(...) run_tool((const char *const[]){__VA_ARGS__, NULL})
tool_run run_tool(const char *const *words);

/// The same for a program on the PATH; the exit code is 127 if there is none.
#define RUN_PROGRAM(...) run_program((const char *const[]){__VA_ARGS__, NULL})
tool_run run_program(const char *const *words);

/// Shows what the run wrote to stderr if it ended otherwise.
#define assert_exit(run, expected_code) check_exit(run, expected_code, __FILE__, __LINE__)
void check_exit(tool_run run, int expected_code, const char *file, int line);
