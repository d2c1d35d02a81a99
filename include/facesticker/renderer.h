/// The renderer draws draw lists with OpenGL ES 2.0 or later, or WebGL.
///
/// Threads: a renderer belongs to one GL context. Call it from one thread at a time, with that
/// context current. Contexts that share objects need a renderer each.
/// Every call leaves the GL state as it found it, and what it draws does not depend on that state.
/// docs/rendering.md has the details.
#ifndef FSK_RENDERER_H
#define FSK_RENDERER_H

#include <facesticker/camera.h>
#include <facesticker/draw_list.h>

typedef struct fsk_renderer fsk_renderer;

typedef void (*fsk_gl_function)(void);

typedef struct fsk_renderer_options {
    uint32_t struct_size;
    fsk_allocator allocator;
    /// On a desktop, where GL comes from: glfwGetProcAddress, say. By default the system's EGL.
    /// Android, iOS and the web link the platform's GL and need none.
    fsk_gl_function (*get_proc_address)(const char *name);
    /// For a host that sets all GL state itself, and calls fsk_renderer_forget_context: only the
    /// framebuffer binding is restored, and no other query is made in a frame.
    bool skip_state_restore;
} fsk_renderer_options;

/// Needs the context current. `options` may be NULL.
FSK_API fsk_result fsk_renderer_create(const fsk_renderer_options *options, fsk_renderer **renderer,
                                       fsk_error *error);

/// Deletes the GL objects too if their context, or one that shares them, is current. Otherwise
/// leaves them to their context. Accepts NULL.
FSK_API void fsk_renderer_destroy(fsk_renderer *renderer);

/// Promises which framebuffer is bound for the calls that follow, so that 3D stickers and effects
/// need not ask GL. With -1, the default, they ask. Only counts with `skip_state_restore`.
FSK_API void fsk_renderer_set_framebuffer(fsk_renderer *renderer, int64_t name);

/// Draws the stickers over what the bound framebuffer holds. It must have the list's size, and
/// needs no depth buffer. Draw empty lists too: they carry the uploads of a pack that is loading.
/// Fails if the list has effects on the camera picture and fsk_renderer_draw_camera did not run
/// them.
FSK_API fsk_result fsk_renderer_draw(fsk_renderer *renderer, const fsk_draw_list *list,
                                     fsk_error *error);

/// Fills the bound framebuffer with the camera's picture, placed as the list's view says, with
/// black bars beside it, and with the list's effects on it. Draws no stickers: call
/// fsk_renderer_draw next.
FSK_API fsk_result fsk_renderer_draw_camera(fsk_renderer *renderer, const fsk_camera_frame *frame,
                                            const fsk_draw_list *list, fsk_error *error);

/// Reads the bound framebuffer, to which `list` was drawn, as premultiplied RGBA, top row first and
/// unpadded. `size_bytes` is at least 4 · width · height. Waits for the GPU.
FSK_API fsk_result fsk_renderer_read_pixels(fsk_renderer *renderer, const fsk_draw_list *list,
                                            void *pixels, size_t size_bytes, fsk_error *error);

/// Memory for rows of samples, top row first.
typedef struct fsk_output_plane {
    void *bytes;
    size_t size_bytes;
    int32_t row_stride_bytes; ///< Default: no padding.
} fsk_output_plane;

typedef struct fsk_video_frame {
    uint32_t struct_size;
    fsk_camera_format format; ///< FSK_CAMERA_NV12, FSK_CAMERA_NV21 or FSK_CAMERA_I420.
    /// Y has the list's size, and chroma half of each side, rounded up.
    fsk_output_plane planes[3];
    fsk_color_matrix color_matrix;
    bool video_range; ///< As in fsk_camera_frame. WebRTC and most encoders expect it.
} fsk_video_frame;

/// As fsk_renderer_read_pixels, but converts to Y, Cb and Cr on the GPU, for a video call or an
/// encoder. Alpha is ignored. Waits for the GPU.
FSK_API fsk_result fsk_renderer_read_video_frame(fsk_renderer *renderer, const fsk_draw_list *list,
                                                 const fsk_video_frame *frame, fsk_error *error);

/// Forgets a lost context, without any GL call. The next draw rebuilds everything in the context
/// that is current then, and deletes the old objects if that context shares them. Players and packs
/// are not affected.
FSK_API void fsk_renderer_forget_context(fsk_renderer *renderer);

typedef struct fsk_renderer_stats {
    uint32_t struct_size;
    uint32_t gl_objects; ///< Alive now: textures, buffers, programs and so on.
    uint64_t draw_calls; ///< Since the renderer was created.
    uint64_t
        uploaded_bytes; ///< Likewise: of textures, camera planes and mesh buffers that have an id.
} fsk_renderer_stats;

/// Make `stats` with FSK_INIT. Makes no GL call.
FSK_API void fsk_renderer_get_stats(const fsk_renderer *renderer, fsk_renderer_stats *stats);

#endif
