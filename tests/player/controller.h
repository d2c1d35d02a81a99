// A thread that changes a player's slots and properties at random, as an app's user interface
// would.
#pragma once

#include "support/random.h"

#include <facesticker/property.h>

#include <pthread.h>
#include <stdatomic.h>

typedef struct controller {
    fsk_player *player;
    fsk_pack *const *packs; ///< NULL among them empties a slot.
    uint32_t pack_count;
    int slot_count;
    rng random;

    pthread_t thread;
    atomic_int calls_left;
    int accepted_count; ///< Of the properties and pictures that it set.
} controller;

/// Starts making this many calls, on a thread of its own if the library has threads.
void controller_start(controller *control, int call_count);

/// Waits for it, and fails the test if a call failed that should not have.
void controller_finish(controller *control);
