// Opens a pack on a thread of its own, and again whenever its files change. Drawing never waits
// for it, and if a pack has an error the last valid one keeps playing.
#pragma once

#include <facesticker/player.h>

#include <pthread.h>
#include <stdatomic.h>

typedef struct reloader {
    const char *path;
    fsk_player *player; ///< NULL until the thread runs.
    pthread_t thread;
    atomic_bool stopping;

    pthread_mutex_t lock; ///< Guards what follows.
    bool has_message;
    fsk_error message;
} reloader;

fsk_result reloader_start(const char *path, fsk_player *player, reloader *started,
                          fsk_error *error);

/// Accepts a zeroed reloader.
void reloader_stop(reloader *watcher);

/// True once after each attempt, with its error or, for FSK_OK, a line about the pack.
bool reloader_take_message(reloader *watcher, fsk_error *message);
