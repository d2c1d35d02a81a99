#include "player/events.h"

#include "core/text.h"

#include <stdio.h>

static struct fsk_queued_event *entry_at(fsk_events *events, size_t position) {
    return &events->ring[(events->first + position) % FSK_EVENT_CAPACITY];
}

void fsk_events_push(fsk_events *events, fsk_event event) {
    if (!events) {
        return;
    }
    if (events->count >= FSK_EVENT_CAPACITY - 1) {
        if (entry_at(events, events->count - 1)->event.type == FSK_EVENT_QUEUE_FULL) {
            return;
        }
        event = (fsk_event){
            .type = FSK_EVENT_QUEUE_FULL, .time_us = event.time_us, .node = -1, .slot = -1};
    }
    struct fsk_queued_event *entry = entry_at(events, events->count++);
    snprintf(entry->name, sizeof entry->name, "%s", event.name ? event.name : "");
    fsk_text_make_printable(entry->name);
    entry->event = event;
    entry->event.name = entry->name;
}

bool fsk_events_pop(fsk_events *events, fsk_event *event) {
    if (events->count == 0) {
        return false;
    }
    *event = entry_at(events, 0)->event;
    events->first = (events->first + 1) % FSK_EVENT_CAPACITY;
    events->count--;
    return true;
}
