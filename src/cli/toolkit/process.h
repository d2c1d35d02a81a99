// ffmpeg and ffprobe as child processes. They are started with an argument vector, never by a
// shell.
#pragma once

#include "toolkit/failure.h"

#include <limits.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct command_line {
    char *words[64];
    size_t count;
    char text[4 * PATH_MAX];
    size_t text_size;
} command_line;

/// Adds one argument, even if it has spaces. Prefix paths with "file:", or `a:b.mp4` is a protocol.
PRINTF_LIKE(2) void command_line_add_word(command_line *line, const char *format, ...);

/// Splits at spaces, so it is for our own constant options only.
void command_line_add_words(command_line *line, const char *words);

/// A running program, and the pipe from or to it. All zero when there is none.
typedef struct process {
    pid_t id;
    FILE *pipe;
} process;

/// The pipe takes the place of the program's stdin or stdout, whichever `replaced` is. Its stderr
/// goes to `log`, or to ours if that is NULL. `path` is the video, for messages.
fsk_result process_start(const command_line *line, int replaced, FILE *log, const char *path,
                         process *started, fsk_error *error);

/// Returns whether the program succeeded. Accepts a zeroed process, and zeroes it.
bool process_finish(process *running, bool at_once);
