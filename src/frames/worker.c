#include "frames/worker.h"

#include "core/memory.h"
#include "core/thread.h"

struct fsk_worker {
    fsk_allocator allocator;
    fsk_mutex lock;
    fsk_condition changed;
    fsk_worker_client *clients; ///< Oldest first, so the playing pack goes before the next.
    bool running;
    bool released; ///< By the player; the last client then frees the worker.
#if FSK_WITH_THREADS
    bool stopping;
    pthread_t thread;
#endif
};

void fsk_worker_lock(fsk_worker *worker) {
    fsk_mutex_lock(&worker->lock);
}

void fsk_worker_unlock(fsk_worker *worker) {
    fsk_mutex_unlock(&worker->lock);
}

static void remove_client(fsk_worker *worker, const fsk_worker_client *client) {
    fsk_worker_client **link = &worker->clients;
    while (*link != client) {
        link = &(*link)->next;
    }
    *link = client->next;
}

void fsk_worker_notify(fsk_worker *worker) {
    fsk_condition_notify(&worker->changed);
}

void fsk_worker_wait(fsk_worker *worker) {
    fsk_condition_wait(&worker->changed, &worker->lock);
}

#if FSK_WITH_THREADS

// The list may change whenever the lock is dropped, so each step starts from its head again.
static bool take_step(fsk_worker *worker) {
    for (fsk_worker_client *client = worker->clients; client; client = client->next) {
        if (client->references == 0) {
            remove_client(worker, client);
            fsk_worker_unlock(worker);
            client->destroy(client);
            fsk_worker_lock(worker);
            return true;
        }
    }
    fsk_worker_client *chosen = NULL;
    int least = FSK_NO_WORK;
    for (fsk_worker_client *client = worker->clients; client; client = client->next) {
        const int deadline = worker->stopping ? FSK_NO_WORK : client->deadline(client);
        chosen = deadline < least ? client : chosen;
        least = deadline < least ? deadline : least;
    }
    if (chosen) {
        chosen->work(chosen);
    }
    return chosen != NULL;
}

static void *run(void *argument) {
    fsk_worker *worker = argument;
    fsk_worker_lock(worker);
    while (worker->running) {
        if (take_step(worker)) {
            continue;
        }
        if (worker->stopping) {
            worker->running = false;
        } else {
            fsk_worker_wait(worker);
        }
    }
    fsk_worker_unlock(worker);
    return NULL;
}

static bool start_thread(fsk_worker *worker) {
    if (!worker->running) {
        worker->running = pthread_create(&worker->thread, NULL, run, worker) == 0;
    }
    return worker->running;
}

static void stop_thread(fsk_worker *worker) {
    if (worker->running) {
        worker->stopping = true;
        fsk_worker_notify(worker);
        fsk_worker_unlock(worker);
        pthread_join(worker->thread, NULL);
        fsk_worker_lock(worker);
    }
}

#else

#define start_thread(worker) true
#define stop_thread(worker) ((void)0)

#endif

fsk_result fsk_worker_create(const fsk_allocator *allocator, fsk_worker **worker) {
    *worker = fsk_alloc_zeroed(allocator, 1, sizeof **worker);
    if (!*worker) {
        return FSK_ERROR_MEMORY;
    }
    (*worker)->allocator = allocator ? *allocator : (fsk_allocator){0};
    fsk_mutex_init(&(*worker)->lock);
    fsk_condition_init(&(*worker)->changed);
    return FSK_OK;
}

static void unlock_and_free_if_unused(fsk_worker *worker) {
    const bool unused = worker->released && !worker->clients;
    fsk_worker_unlock(worker);
    if (unused) {
        fsk_condition_destroy(&worker->changed);
        fsk_mutex_destroy(&worker->lock);
        fsk_free(&worker->allocator, worker);
    }
}

void fsk_worker_destroy(fsk_worker *worker) {
    if (worker) {
        fsk_worker_lock(worker);
        stop_thread(worker);
        worker->released = true;
        unlock_and_free_if_unused(worker);
    }
}

bool fsk_worker_add_client(fsk_worker *worker, fsk_worker_client *client, bool needs_thread) {
    fsk_worker_lock(worker);
    const bool added = !needs_thread || start_thread(worker);
    if (added) {
        client->worker = worker;
        client->references = 1;
        fsk_worker_client **link = &worker->clients;
        while (*link) {
            link = &(*link)->next;
        }
        *link = client;
        fsk_worker_notify(worker);
    }
    fsk_worker_unlock(worker);
    return added;
}

void fsk_worker_release_and_unlock(fsk_worker_client *client) {
    fsk_worker *worker = client->worker;
    if (--client->references == 0 && !worker->running) {
        remove_client(worker, client);
        unlock_and_free_if_unused(worker);
        client->destroy(client);
        return;
    }
    fsk_worker_notify(worker);
    fsk_worker_unlock(worker);
}
