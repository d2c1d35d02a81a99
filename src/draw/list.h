// Builds a draw list, and owns its storage.
#pragma once

#include "face/warp.h"
#include "frames/stream.h"

typedef enum fsk_list_array {
    FSK_LIST_TEXTURES,
    FSK_LIST_BUFFERS,
    FSK_LIST_VERTICES,
    FSK_LIST_INDICES,
    FSK_LIST_COMMANDS,
    FSK_LIST_PLACEMENTS,
    FSK_LIST_SHAPES, ///< Copies of deformed vertices, which the next update overwrites.
    FSK_LIST_TINTS,  ///< Of the vertices up to the last tinted one.
    FSK_LIST_PINS,   ///< One for each stream.
    FSK_LIST_HIT_TARGETS,
    FSK_LIST_PASSES,
    FSK_LIST_WARP_STEPS,
    FSK_LIST_LIGHTS,
    FSK_LIST_MESH_NEEDS,
    // Scratch for mesh_order.c:
    FSK_LIST_SORTED_MESHES,
    FSK_LIST_SORT_KEYS,
    FSK_LIST_FADING_GROUPS,
    FSK_LIST_ARRAY_COUNT,
} fsk_list_array;

/// Orders a layer's see-through meshes; the fields are compared from first to last.
typedef struct fsk_sort_key {
    float group_depth;
    int pass;
    float depth;
    uint32_t index;
} fsk_sort_key;

/// The solid meshes of one opacity below 1. They are drawn together, so that they fade as one.
typedef struct fsk_fading_group {
    float opacity, near, far;
} fsk_fading_group;

/// What a hit test looks at. Commands will not do, since they merge sprites and reorder meshes.
typedef struct fsk_hit_target {
    int placement; ///< FSK_NONE for an occluder.
    int layer;     ///< The same for the meshes of one layer; FSK_NONE for sprites.
    union {
        fsk_draw_sprites sprites;
        fsk_draw_mesh mesh;
    };
} fsk_hit_target;

typedef struct fsk_list_pass {
    fsk_draw_pass published;
    int stage; ///< An fsk_pass_stage.
} fsk_list_pass;

typedef struct fsk_list_builder {
    fsk_draw_list published; ///< First, so that the host's pointer is ours too.
    fsk_allocator allocator;
    struct fsk_list_storage {
        void *items;
        size_t count, capacity;
    } arrays[FSK_LIST_ARRAY_COUNT];
    fsk_mask_name masks[FSK_MAX_MASKS];
    fsk_draw_mask mask; ///< That the commands so far leave in force.
} fsk_list_builder;

/// Empties the list and reserves this many items in each array, so that adding cannot fail.
/// If this fails, the list stays as it was.
fsk_result fsk_list_begin(fsk_list_builder *list, const size_t capacity[FSK_LIST_ARRAY_COUNT],
                          fsk_error *error);

/// Returns the first of `count` new items, for the caller to fill.
void *fsk_list_add(fsk_list_builder *list, fsk_list_array array, size_t count);

/// Adds what fsk_list_add_stream takes to a list's capacity.
void fsk_list_stream_capacity(const fsk_stream *stream, size_t *capacity);

/// Lists a stream's textures, and keeps their owner alive. Returns the index of the first.
int fsk_list_add_stream(fsk_list_builder *list, fsk_stream *stream);

/// Adds triangles of the last placement, to the last command if it can take them. Returns their
/// vertices, to fill. A `texture` of FSK_NONE is the camera picture. Without `indices`, each four
/// vertices are a quad.
fsk_sprite_vertex *fsk_list_add_sprite(fsk_list_builder *list, int texture, fsk_blend blend,
                                       size_t vertex_count, const uint16_t *indices,
                                       size_t index_count);

/// Adds a command if the mask differs from the one in force.
void fsk_list_set_mask(fsk_list_builder *list, fsk_draw_mask mask);

/// Returns the tints of the last `count` vertices, to fill. Other vertices stay white.
uint8_t *fsk_list_add_tints(fsk_list_builder *list, size_t count);

/// Copies the counts and addresses into the public struct.
void fsk_list_publish(fsk_list_builder *list);
