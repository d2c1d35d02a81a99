#include "toolkit/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

void command_line_add_word(command_line *line, const char *format, ...) {
    char *word = line->text + line->text_size;
    va_list values;
    va_start(values, format);
    vsnprintf(word, PATH_MAX + sizeof "file:", format, values);
    va_end(values);
    line->words[line->count++] = word;
    line->text_size += strlen(word) + 1;
}

void command_line_add_words(command_line *line, const char *words) {
    while (*words) {
        const size_t length = strcspn(words, " ");
        command_line_add_word(line, "%.*s", (int)length, words);
        words += length + (words[length] == ' ');
    }
}

fsk_result process_start(const command_line *line, int replaced, FILE *log, const char *path,
                         process *started, fsk_error *error) {
    int ends[2];
    if (pipe(ends) != 0) {
        return FAILURE(error, FSK_ERROR_FILE, "cannot make a pipe: %s", strerror(errno));
    }
    const bool writes = replaced == STDIN_FILENO;
    const int parent_end = ends[writes];
    const int child_end = ends[!writes];
    fcntl(parent_end, F_SETFD, FD_CLOEXEC);
    signal(SIGPIPE, SIG_IGN); // If ffmpeg exits early, report an error and do not die.

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, child_end, replaced);
    if (log) {
        posix_spawn_file_actions_adddup2(&actions, fileno(log), STDERR_FILENO);
    }
    pid_t id = 0;
    const int failure = posix_spawnp(&id, line->words[0], &actions, NULL, line->words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(child_end);
    if (failure) {
        close(parent_end);
        return FAILURE(error, FSK_ERROR_UNSUPPORTED,
                       "%s: video needs %s, which cannot be started (%s); install FFmpeg, or use "
                       "PNG and JPEG files",
                       path, line->words[0], strerror(failure));
    }
    started->id = id;
    started->pipe = fdopen(parent_end, writes ? "wb" : "rb");
    return started->pipe ? FSK_OK : OUT_OF_MEMORY(error);
}

bool process_finish(process *running, bool at_once) {
    if (at_once && running->id) {
        kill(running->id, SIGKILL);
    }
    const bool flushed = !running->pipe || fclose(running->pipe) == 0;
    int status = 0;
    const bool waited = !running->id || waitpid(running->id, &status, 0) > 0;
    *running = (process){0};
    return flushed && waited && status == 0;
}
