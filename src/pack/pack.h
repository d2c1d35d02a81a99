// A loaded pack, as the player sees it.
#pragma once

#include "frames/stream.h"
#include "nodes/node.h"

#include <stdatomic.h>

typedef struct fsk_pack_file {
    const char *name;
    const void *bytes; ///< NULL if there is no such file.
    size_t size_bytes;
} fsk_pack_file;

struct fsk_pack {
    atomic_size_t references;
    fsk_meter *meter; ///< Of the load, once that has succeeded. All else is allocated through it.
    fsk_arena arena;  ///< Holds the pack itself, and all but its resources and its source.
    bool preview_only;
    size_t cpu_bytes, gpu_bytes; ///< Without a player's frame caches and scratch.

    fsk_config config;
    fsk_frame_set frames;
    fsk_resources resources;
    fsk_pack_file icon;
    fsk_pack_file sounds[FSK_MAX_NODES + FSK_MAX_MARKER_SOUNDS]; ///< The nodes', then the markers'.
};

/// Whether each face has a clock of its own for the node, and so may show another frame.
bool fsk_pack_has_clock_per_face(const fsk_pack *pack, const fsk_node *node);

/// Whether any node is drawn on the face's surface, or hidden by the head.
bool fsk_pack_uses_surface(const fsk_pack *pack);

/// A stream of the pack's frames, which keeps a reference to the pack.
fsk_result fsk_pack_create_stream(fsk_pack *pack, fsk_worker *worker, bool on_demand,
                                  const fsk_allocator *allocator, fsk_stream **stream);
