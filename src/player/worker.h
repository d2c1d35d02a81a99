// One thread that works for its clients in turn, and frees them when they are let go.
#ifndef FSK_PLAYER_WORKER_H
#define FSK_PLAYER_WORKER_H

#include "player/stream.h"

typedef struct fsk_worker_client {
    /// Does one piece of work, or returns false. Called with the lock, which it drops meanwhile.
    bool (*work)(struct fsk_worker_client *client);
    /// Called without the lock, once the last reference has gone.
    void (*destroy)(struct fsk_worker_client *client);
    fsk_worker *worker;
    struct fsk_worker_client *next;
    size_t references; ///< Under the lock.
} fsk_worker_client;

/// Gives `client` its first reference. Returns false if a thread was needed and did not start.
bool fsk_worker_adopt(fsk_worker *worker, fsk_worker_client *client, bool needs_thread);

/// Guards the state of all clients. It is never held across a decode, a file or an allocation.
void fsk_worker_lock(fsk_worker *worker);
void fsk_worker_unlock(fsk_worker *worker);

/// Both with the lock: tells of a change, and sleeps until there is one.
void fsk_worker_notify(fsk_worker *worker);
void fsk_worker_wait(fsk_worker *worker);

/// Drops a reference, and the lock. Returning megabytes to the system takes milliseconds, so the
/// thread destroys the client if there is one.
void fsk_worker_release_and_unlock(fsk_worker_client *client);

#endif
