// The renderer's data, which the files of this folder share.
#pragma once

#include "gl/objects.h"
#include "gl/saved_state.h"

enum {
    /// An object that this many draws have not used is deleted: some seconds of video.
    FSK_GL_IDLE_DRAWS = 240
};

/// Where one of the current list's textures or buffers is on the GPU.
typedef struct fsk_gl_resource {
    GLuint name;
    size_t offset_bytes;
    bool has_mipmaps;
} fsk_gl_resource;

/// All that is lost with a context. A name of zero is an object not yet made.
typedef struct fsk_gl_objects {
    GLuint marker;     ///< A shader whose source identifies our share group.
    bool context_lost; ///< The host has said so.
    GLuint sprite_vertices, sprite_tints, sprite_indices, quad_vertices;
    GLuint transient_buffers[2]; ///< For buffers without an id: vertices, then indices.
    fsk_gl_texture camera_planes[2], white, layer_color;
    fsk_gl_texture video_source, video_plane;
    GLuint layer_depth, layer_framebuffer;
    uint64_t last_layer_draw, last_camera_draw, last_video_draw;
    size_t cached_count, program_count;
    uint32_t count; ///< Of all GL objects.
} fsk_gl_objects;

struct fsk_renderer {
    fsk_allocator allocator;
    fsk_gl_device device;
    fsk_gl_state state;
    fsk_gl_objects objects;
    char marker_text[48];
    unsigned context_number;
    uint64_t draws; ///< How many lists were drawn. The age of unused objects is counted in these.
    fsk_renderer_stats stats;

    struct fsk_gl_program *programs;
    struct fsk_gl_cached *cached;
    fsk_gl_resource *resources; ///< The list's textures, then its buffers.
    uint8_t *scratch;
    size_t program_capacity, cached_capacity, resource_capacity, scratch_capacity;
};
