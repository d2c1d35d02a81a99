#include "cli/run_tool.h"

#include "support/files.h"
#include "support/test.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_WORDS = 64
};

extern char **environ;

tool_run run_program(const char *const *words) {
    static char *texts[2];
    const path folder = scratch_folder();
    const path files[2] = {make_path("%s/out", folder.text), make_path("%s/err", folder.text)};

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 2; i++) {
        write_text(files[i].text, "");
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO + i, files[i].text, O_WRONLY, 0);
    }
    pid_t child = 0;
    int status = 0;
    int code = 127;
    if (posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ) == 0) {
        assert_int_equal(waitpid(child, &status, 0), child);
        code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    posix_spawn_file_actions_destroy(&actions);

    for (int i = 0; i < 2; i++) {
        free(texts[i]);
        texts[i] = read_file(files[i].text, NULL);
    }
    return (tool_run){code, texts[0], texts[1]};
}

tool_run run_tool(const char *const *words) {
    const char *line[MAX_WORDS] = {TOOL_COMMAND};
    size_t count = 0;
    while (line[count]) {
        count++;
    }
    if (count == 0) {
        skip();
    }
    for (; *words; words++) {
        assert_true(count + 1 < MAX_WORDS);
        line[count++] = *words;
    }
    return run_program(line);
}

void check_exit(tool_run run, int expected_code, const char *file, int line) {
    if (run.exit_code != expected_code) {
        FAIL("%s:%d: exit code %d, not %d; stderr: %s", file, line, run.exit_code, expected_code,
             run.err);
    }
}
