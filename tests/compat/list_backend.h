// A host's own backend for the draw list, written from facesticker/draw_list.h and
// docs/rendering.md of release 1.0. It draws on the CPU, so its pictures depend on no driver.
#ifndef LIST_BACKEND_H
#define LIST_BACKEND_H

#include <facesticker/draw_list.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    TARGET_WIDTH_PX = 144,
    TARGET_HEIGHT_PX = 192,
};

/// Premultiplied RGBA from 0 to 1. The first row is at y = -w in clip space.
typedef float target_pixels[TARGET_HEIGHT_PX][TARGET_WIDTH_PX][4];

/// Copies the list's new buffers and due rows, and frees what it no longer names. Call it for every
/// list. An empty list frees everything.
void backend_upload(const fsk_draw_list *list);

/// Draws the list that was uploaded last over the target.
void backend_draw(const fsk_draw_list *list, target_pixels target);

/// Ends the program with the message unless the condition holds.
static inline void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "list_app: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

#endif
