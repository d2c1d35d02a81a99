#include "reloader.h"

#include "toolkit/failure.h"

#include <fts.h>
#include <sys/stat.h>
#include <time.h>

static const struct timespec poll_interval = {.tv_nsec = 200000000};

// Changes when a file is saved, added, renamed or removed.
static uint64_t fingerprint(const char *path) {
    uint64_t sum = 0;
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!tree) {
        return sum;
    }
    for (const FTSENT *entry = fts_read(tree); entry; entry = fts_read(tree)) {
        if (entry->fts_info == FTS_F) {
            const struct stat *status = entry->fts_statp;
            sum +=
                (uint64_t)status->st_ctim.tv_sec * 1000000000 + (uint64_t)status->st_ctim.tv_nsec;
        }
    }
    fts_close(tree);
    return sum;
}

static bool keep_loading(void *user, float fraction) {
    (void)fraction;
    return !((reloader *)user)->stopping;
}

static void load(reloader *watcher) {
    const fsk_pack_options options =
        FSK_INIT(fsk_pack_options, .on_progress = keep_loading, .user = watcher);
    fsk_error message;
    fsk_pack *pack = NULL;
    if (fsk_pack_open(watcher->path, &options, &pack, &message) == FSK_OK) {
        fsk_pack_info info = FSK_INIT(fsk_pack_info);
        fsk_pack_get_info(pack, &info);
        failure_set(&message, FSK_OK, "Loaded %s (%.1f MiB)", watcher->path,
                    (double)(info.cpu_bytes + info.gpu_bytes) / (1 << 20));
        if (fsk_player_set_pack(watcher->player, pack) != FSK_OK) {
            (void)OUT_OF_MEMORY(&message);
        }
        fsk_pack_release(pack);
    }
    pthread_mutex_lock(&watcher->lock);
    watcher->message = message;
    watcher->has_message = true;
    pthread_mutex_unlock(&watcher->lock);
}

static void *watch(void *user) {
    reloader *watcher = user;
    uint64_t seen = fingerprint(watcher->path);
    uint64_t loaded = seen;
    load(watcher);
    while (!watcher->stopping) {
        nanosleep(&poll_interval, NULL);
        // An export writes many files, so wait until two polls give the same result.
        const uint64_t now = fingerprint(watcher->path);
        if (now == seen && now != loaded) {
            loaded = now;
            load(watcher);
        }
        seen = now;
    }
    return NULL;
}

fsk_result reloader_start(const char *path, fsk_player *player, reloader *started,
                          fsk_error *error) {
    *started = (reloader){.path = path, .player = player, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (pthread_create(&started->thread, NULL, watch, started) != 0) {
        started->player = NULL;
        return FAILURE(error, FSK_ERROR_MEMORY, "cannot start a thread");
    }
    return FSK_OK;
}

void reloader_stop(reloader *watcher) {
    if (watcher->player) {
        watcher->stopping = true;
        pthread_join(watcher->thread, NULL);
    }
}

bool reloader_take_message(reloader *watcher, fsk_error *message) {
    pthread_mutex_lock(&watcher->lock);
    const bool has_message = watcher->has_message;
    if (has_message) {
        *message = watcher->message;
    }
    watcher->has_message = false;
    pthread_mutex_unlock(&watcher->lock);
    return has_message;
}
