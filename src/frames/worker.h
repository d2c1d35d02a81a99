// One thread that does its clients' work, earliest deadline first, and destroys them after their
// last reference.
#pragma once

#include <facesticker/core.h>

/// The thread starts with the first client that needs it.
typedef struct fsk_worker fsk_worker;

fsk_result fsk_worker_create(const fsk_allocator *allocator, fsk_worker **worker);

/// Joins the thread. Clients may live on in draw lists, but get no more work done.
void fsk_worker_destroy(fsk_worker *worker);

enum {
    FSK_NO_WORK = INT32_MAX
};

typedef struct fsk_worker_client {
    /// In how many milliseconds its next piece of work is needed; or FSK_NO_WORK. Called with the
    /// lock.
    int (*deadline)(struct fsk_worker_client *client);
    /// Does that piece of work. Called with the lock, which it drops meanwhile.
    void (*work)(struct fsk_worker_client *client);
    /// Called without the lock, once the last reference has gone.
    void (*destroy)(struct fsk_worker_client *client);
    fsk_worker *worker;
    struct fsk_worker_client *next;
    size_t references; ///< Under the lock.
} fsk_worker_client;

/// Gives `client` its first reference. Returns false if a thread was needed and did not start.
bool fsk_worker_add_client(fsk_worker *worker, fsk_worker_client *client, bool needs_thread);

/// Guards the state of all clients. It is never held across a decode, a file or an allocation.
void fsk_worker_lock(fsk_worker *worker);
void fsk_worker_unlock(fsk_worker *worker);

/// Signal a change, and wait for one. Call both with the lock held.
void fsk_worker_notify(fsk_worker *worker);
void fsk_worker_wait(fsk_worker *worker);

/// Drops a reference, and the lock. Returning megabytes to the system takes milliseconds, so the
/// thread destroys the client if there is one.
void fsk_worker_release_and_unlock(fsk_worker_client *client);
