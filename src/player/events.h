// The queue of events that the app polls.
#pragma once

#include <facesticker/player.h>

enum {
    FSK_EVENT_CAPACITY = 256
};

/// All zero is an empty queue.
typedef struct fsk_events {
    size_t first, count;
    struct fsk_queued_event {
        fsk_event event;
        char name[200]; ///< A copy, since the event may outlive its pack.
    } ring[FSK_EVENT_CAPACITY];
} fsk_events;

/// The queue's last place goes to FSK_EVENT_QUEUE_FULL, and what follows that is dropped.
/// Does nothing if `events` is NULL.
void fsk_events_push(fsk_events *events, fsk_event event);

bool fsk_events_pop(fsk_events *events, fsk_event *event);
