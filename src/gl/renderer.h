// The renderer's data, which the files of this folder share.
#pragma once

#include "gl/objects.h"
#include "gl/saved_state.h"

enum {
    /// An object that this many draws have not used is deleted: some seconds of video.
    FSK_GL_IDLE_DRAWS = 240,
    FSK_GL_REMEMBERED_LISTS = 4,
};

/// The places among `targets`. Between them are the passes' images, by fsk_pass_image.
enum {
    FSK_GL_LAYER_TARGET = FSK_IMAGE_NONE,
    FSK_GL_MASKS_TARGET = FSK_IMAGE_TEXTURE,
    FSK_GL_SHADOW_TARGET,
    FSK_GL_PROBED_PICTURE_TARGET,
    FSK_GL_PROBE_TARGET, ///< And the next: they take turns to hold the result and the previous one.
    FSK_GL_TARGET_COUNT = FSK_GL_PROBE_TARGET + 2,
};

/// A list whose camera picture was drawn.
typedef struct fsk_gl_camera_draw {
    const fsk_draw_list *list;
    uint64_t serial;
    float picture_from_clip[3][3]; ///< Column-major.
} fsk_gl_camera_draw;

/// Where one of the current list's textures or buffers is on the GPU.
typedef struct fsk_gl_resource {
    GLuint name;
    size_t offset_bytes;
    bool has_mipmaps;
    uint8_t sampling; ///< Stands for the filter and wrap modes last set on it; 0 if unknown.
} fsk_gl_resource;

/// The camera's light, as it is being smoothed.
typedef struct fsk_gl_probe {
    uint64_t owner; ///< Of the list that it was measured for.
    int64_t time_us;
    float weight; ///< Of the last measurement.
    int turn;     ///< Which of the two targets holds the result.
} fsk_gl_probe;

/// All that is lost with a context. A name of zero is an object not yet made.
typedef struct fsk_gl_objects {
    GLuint marker;     ///< A shader whose source identifies our share group.
    bool context_lost; ///< The host has said so.
    GLuint sprite_vertices, sprite_tints, sprite_indices, quad_vertices;
    GLuint transient_buffers[2]; ///< For buffers without an id: vertices, then indices.
    fsk_gl_texture camera_planes[2], mask_planes[FSK_MAX_MASKS], white;
    fsk_gl_target targets[FSK_GL_TARGET_COUNT];
    fsk_gl_camera_draw camera_draws[FSK_GL_REMEMBERED_LISTS]; ///< The latest first.
    fsk_gl_texture video_source, video_plane;
    fsk_gl_probe probe;
    GLuint layer_depth;
    uint32_t checked_formats; ///< Bits by the camera formats whose host textures were right once.
    uint64_t last_camera_draw, last_video_draw;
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
    fsk_draw_mask mask; ///< In force for the commands that are being drawn.

    struct fsk_gl_program *programs;
    struct fsk_gl_cached *cached;
    fsk_gl_resource *resources; ///< The list's textures, then its buffers.
    uint8_t *scratch;
    size_t program_capacity, cached_capacity, resource_capacity, scratch_capacity;
};

/// Whether a list is of a release that has passes and masks.
static inline bool fsk_gl_list_has_effects(const fsk_draw_list *list) {
    return FSK_WITH_EFFECTS && list->struct_size > offsetof(fsk_draw_list, serial);
}

/// Whether a list has image-based light. Otherwise its commands may end before those fields too.
static inline bool fsk_gl_list_has_lights(const fsk_draw_list *list) {
    return FSK_WITH_3D && list->struct_size > offsetof(fsk_draw_list, mesh_needs);
}
