/// Changes a playing pack's nodes: their size, colour, picture and so on. fsk_pack_get_property
/// lists what a node has, and docs/control.md explains it.
///
/// Threads: every function is safe from any thread, and the next update shows its change. A change
/// belongs to the pack that was set last in its slot, and ends with that pack. A call that fails
/// names what is allowed, and changes nothing.
#ifndef FSK_PROPERTY_H
#define FSK_PROPERTY_H

#include <facesticker/player.h>

/// Which property to change, and how.
///
///     FSK_INIT(fsk_property, .slot = 1, .node_name = "glasses", .key = "tint.Frame")
typedef struct fsk_property {
    uint32_t struct_size;
    int32_t slot;
    const char *node_name; ///< The node's `name`, which is its `dirname` by default.
    int32_t node;          ///< Its index in config.json; used if `node_name` is NULL.
    const char *key;
    /// NULL for all faces. A value for one face wins over a value for all.
    const int64_t *face_id;
    int64_t ease_us; ///< The change takes this long, slowing towards its end. Up to an hour.
} fsk_property;

/// `values` are as fsk_property_type says. Allocates nothing.
FSK_API fsk_result fsk_player_set_property(fsk_player *player, const fsk_property *property,
                                           const float *values, size_t count, fsk_error *error);

/// Goes back to the pack's own value or picture. Without a `face_id` it does so on every face, and
/// without a `key` for all of the node's properties. Allocates nothing.
FSK_API fsk_result fsk_player_clear_property(fsk_player *player, const fsk_property *property,
                                             fsk_error *error);

/// The app's own picture: sRGB, as RGBA bytes, top row first.
typedef struct fsk_bitmap {
    uint32_t struct_size;
    const void *pixels;
    int32_t width_px, height_px; ///< Up to 16384.
    int32_t row_stride_bytes;    ///< Default: no padding.
    bool premultiplied;          ///< As Android's and Apple's bitmaps are.
    /// A sticker or screen layer keeps its shape. The picture fits inside that or, with `fill`,
    /// fills it. On a mask or a material it is stretched.
    bool fill;
} fsk_bitmap;

/// Replaces a node's frames (the key `picture`) or a material's texture (`picture.MATERIAL`), once
/// the picture is uploaded. This copies and scales it, so call it away from the camera's thread.
FSK_API fsk_result fsk_player_set_picture(fsk_player *player, const fsk_property *property,
                                          const fsk_bitmap *bitmap, fsk_error *error);

#endif
