/// A pack is a folder or zip with config.json, frames and models (docs/pack-format.md).
///
/// Threads: packs are immutable, so every function is safe from any thread. Opening one decodes
/// pictures; do it away from the camera's thread. A pack opens whole or not at all.
#ifndef FSK_PACK_H
#define FSK_PACK_H

#include <facesticker/core.h>

typedef struct fsk_pack fsk_pack;

typedef enum fsk_severity {
    FSK_SEVERITY_WARNING = 0, ///< The pack plays, but its artist should know.
    FSK_SEVERITY_ERROR,
} fsk_severity;

typedef struct fsk_pack_options {
    uint32_t struct_size;
    fsk_allocator allocator;
    /// For decoded pixels, models, one GPU copy and decoding scratch; 64 MiB by default. Sequences
    /// that do not fit are streamed, and frames that still do not fit are scaled down. Opening the
    /// pack may take its largest picture more, at 4 bytes a pixel.
    size_t memory_budget_bytes;
    /// The longest side of a texture; 2048 by default. Larger frames are scaled down.
    int32_t max_texture_size_px;
    /// Reads only the name, the icon and the config, for a picker. Such a pack draws nothing.
    bool preview_only;
    /// Also decodes the frames that will be streamed, to find a corrupt one now.
    bool check_every_frame;

    /// Optional. Called on the opening thread, from 0 to 1, after each picture and otherwise at
    /// least every 100 ms of work. The fraction may repeat. Return false to cancel.
    bool (*on_progress)(void *user, float fraction);
    /// Optional. Called on the opening thread for every problem, not only the first error.
    void (*on_problem)(void *user, fsk_severity severity, const char *message);
    void *user;
} fsk_pack_options;

/// Opens a folder or a zip file. `options` may be NULL. A pack that streams goes on reading its
/// files, so leave them in place.
FSK_API fsk_result fsk_pack_open(const char *path, const fsk_pack_options *options, fsk_pack **pack,
                                 fsk_error *error);

/// Opens a zip in memory. The bytes are copied if the pack needs them later.
FSK_API fsk_result fsk_pack_open_memory(const void *zip, size_t size_bytes,
                                        const fsk_pack_options *options, fsk_pack **pack,
                                        fsk_error *error);

/// Opens files that the host reads. A pack that streams calls `source` until it is freed.
FSK_API fsk_result fsk_pack_open_source(const fsk_file_source *source,
                                        const fsk_pack_options *options, fsk_pack **pack,
                                        fsk_error *error);

/// Adds a reference and returns `pack`.
FSK_API fsk_pack *fsk_pack_retain(fsk_pack *pack);

/// Drops a reference; players and draw lists hold their own. Accepts NULL.
FSK_API void fsk_pack_release(fsk_pack *pack);

/// The pointers last as long as the pack.
typedef struct fsk_pack_info {
    uint32_t struct_size;
    const char *name; ///< UTF-8; empty if the pack has none.
    const void *icon; ///< The PNG, JPEG or WebP file as it is, or NULL.
    size_t icon_size_bytes;
    size_t node_count;
    size_t streamed_node_count;
    size_t cpu_bytes; ///< The most that one player playing the pack holds, the pack included.
    size_t gpu_bytes;
    /// The most that opening the pack held on the heap at once, cJSON's and minizip's share
    /// included.
    size_t loading_peak_bytes;
    size_t sound_count; ///< The indices for fsk_pack_get_sound are below this.
} fsk_pack_info;

/// Make `info` with FSK_INIT.
FSK_API void fsk_pack_get_info(const fsk_pack *pack, fsk_pack_info *info);

/// The pointers last as long as the pack.
typedef struct fsk_node_info {
    uint32_t struct_size;
    const char *name;    ///< Empty if it has neither a `name` nor a `dirname`.
    const char *kind;    ///< Its `type`, such as "2dAnim".
    const char *trigger; ///< Or NULL.
    bool on_face;
    size_t property_count;
    float size_m[3];     ///< Of a model on the mean head, along its own axes; otherwise zero.
    const char *ignored; ///< What a model's materials use that is not drawn; or "".
} fsk_node_info;

/// Returns false past the last node. Make `info` with FSK_INIT.
FSK_API bool fsk_pack_get_node(const fsk_pack *pack, size_t node, fsk_node_info *info);

typedef enum fsk_property_type {
    FSK_PROPERTY_NUMBER = 0, ///< One value.
    FSK_PROPERTY_FLAG,       ///< One value, 0 or 1.
    FSK_PROPERTY_COLOR,      ///< Red, green and blue in sRGB, from 0 to 1.
    FSK_PROPERTY_VECTOR,     ///< Three values.
    FSK_PROPERTY_PICTURE,    ///< No value; see fsk_player_set_picture.
} fsk_property_type;

/// Something of a node that can change while it plays.
typedef struct fsk_property_info {
    uint32_t struct_size;
    const char *key; ///< It lasts as long as the pack.
    fsk_property_type type;
    size_t value_count;
    float values[4]; ///< The pack's own.
    float min, max;  ///< Of each value.
} fsk_property_info;

/// Returns false past the node's last property. Those of a model's materials are known only if the
/// pack was opened whole. Make `info` with FSK_INIT.
FSK_API bool fsk_pack_get_property(const fsk_pack *pack, size_t node, size_t index,
                                   fsk_property_info *info);

typedef enum fsk_need {
    FSK_NEED_TRIGGER = 0, ///< A face trigger, such as "mouthOpen", or one that the app fires.
    FSK_NEED_SIGNAL,      ///< One that the tracker's points must give, as fsk_signal_name has it.
    FSK_NEED_MASK,        ///< A mask that the app gives with each camera frame, such as "person".
} fsk_need;

/// The name of something that the pack's nodes use, or NULL past the last of its kind. It lasts as
/// long as the pack. `preview_only` is enough for this.
FSK_API const char *fsk_pack_need_name(const fsk_pack *pack, fsk_need kind, size_t index);

/// The pointers last as long as the pack.
typedef struct fsk_sound {
    uint32_t struct_size;
    const char *file_name; ///< Its ending tells the format.
    const void *bytes;     ///< The file as it is.
    size_t size_bytes;
    bool loops;
} fsk_sound;

/// Each node's sound has the node's index, and those of markers follow. Returns false for a node
/// without one, and past the last. Make `sound` with FSK_INIT.
FSK_API bool fsk_pack_get_sound(const fsk_pack *pack, size_t index, fsk_sound *sound);

#endif
