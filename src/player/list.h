// The storage behind a draw list.
#ifndef FSK_PLAYER_LIST_H
#define FSK_PLAYER_LIST_H

#include "player/stream.h"

typedef enum fsk_list_array {
    FSK_LIST_TEXTURES,
    FSK_LIST_BUFFERS,
    FSK_LIST_VERTICES,
    FSK_LIST_INDICES,
    FSK_LIST_COMMANDS,
    FSK_LIST_PLACEMENTS,
    FSK_LIST_SHAPES, ///< Copies of deformed vertices, which the next update overwrites.
    FSK_LIST_ARRAY_COUNT,
} fsk_list_array;

typedef struct fsk_list {
    fsk_draw_list published; ///< First, so that the host's pointer is ours too.
    fsk_allocator allocator;
    struct fsk_list_storage {
        void *items;
        size_t count, capacity;
    } arrays[FSK_LIST_ARRAY_COUNT];
    fsk_stream_pin pins[2]; ///< Of the playing pack, and of one that is being uploaded.
} fsk_list;

/// Empties the list and makes room for this many items in each array, so that adding cannot fail.
/// If this fails, the list stays as it was.
fsk_result fsk_list_begin(fsk_list *list, const size_t room[FSK_LIST_ARRAY_COUNT],
                          fsk_error *error);

/// Returns the first of `count` new items, for the caller to fill.
void *fsk_list_add(fsk_list *list, fsk_list_array array, size_t count);

/// Names a stream's textures, and keeps its pack alive. The first stream's indices are its own.
void fsk_list_add_stream(fsk_list *list, fsk_stream *stream);

/// Adds triangles, to the last command if it can take them. Returns their vertices, to fill.
fsk_sprite_vertex *fsk_list_add_sprite(fsk_list *list, int texture, fsk_blend blend,
                                       size_t vertex_count, const uint16_t *indices,
                                       size_t index_count);

/// Shows the host what was added.
void fsk_list_publish(fsk_list *list);

#endif
