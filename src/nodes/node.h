// A node is one entry of a config's `nodes`, and its kind is the entry's `type`.
// docs/architecture.md says how to add a kind.
#pragma once

#include "config/loader.h"
#include "config/properties.h"
#include "config/triggers.h"
#include "draw/context.h"
#include "draw/resources.h"
#include "face/face_tracker.h"
#include "nodes/drivers.h"

#include <facesticker/expression.h>

typedef struct fsk_node_kind fsk_node_kind;

/// A reference to another node, by its name or index.
typedef struct fsk_node_link {
    const cJSON *value; ///< Valid only while the config is read.
    int index;          ///< Or FSK_NONE.
} fsk_node_link;

/// `choice`: of the nodes with one `group`, only those of one random `option` play.
typedef struct fsk_node_choice {
    const char *group;  ///< NULL for a node that always plays.
    const char *option; ///< By default the node's name.
    float weight;
    int first_of_group, first_of_option; ///< Indices of nodes.
    bool is_per_face; ///< Otherwise its group has a node on the screen, and all faces share a
                      ///< result.
} fsk_node_choice;

/// An entry of `markers`: a time in a clip that makes an event, and may start a sound.
typedef struct fsk_marker {
    const char *name;
    const char *clip;  ///< NULL for the node's own.
    const char *sound; ///< Or NULL.
    int64_t at_us;
    int sound_index; ///< Among those of the pack's markers, or FSK_NONE.
} fsk_marker;

/// The settings that all kinds have. A kind's own settings struct starts with this one.
typedef struct fsk_node {
    const fsk_node_kind *kind;
    int index;
    const char *name;    ///< By default its `dirname`, or else its type.
    const char *label;   ///< For messages: "cat/config.json: nodes[1]".
    const char *dirname; ///< Or NULL.
    bool is_loadable;    ///< False if a config error has left out its type or its files.
    int max_faces;       ///< `maxcount`, or fewer if the memory budget demands it.

    int frame_count;           ///< `number`; if that is absent, zero until the files are counted.
    int64_t frame_duration_us; ///< Their mean, if `duration` is a list.
    const int64_t *frame_ends_us; ///< For such a list; or NULL.
    int duration_count;           ///< How many the config gives.
    int64_t spin_us;              ///< `pick`: it stops on a random frame after this long; or 0.
    uint64_t length_us;           ///< Of one pass. A kind's `load` may change it.
    bool loops, hold_last_frame;
    fsk_trigger_rule rule;
    fsk_node_link after;  ///< The node whose end starts this one.
    fsk_node_link parent; ///< The node that it is attached to, and appears and fades with.
    int64_t delay_us, fade_in_us, fade_out_us;
    int64_t linger_us; ///< It shows for this long after its end, and fades out only then.
    fsk_driver *drivers;
    fsk_node_choice choice;
    const char *sound; ///< Or NULL.
    fsk_marker *markers;
    int marker_count;
    bool sound_loops;

    fsk_draw_mask mask;    ///< With bits by the config's masks.
    uint32_t own_mask;     ///< The bit of a mask that its kind uses, or zero.
    uint32_t pass_shaders; ///< Bits by fsk_pass_shader. With any, it draws passes and nothing else.

    fsk_blend blend;
    bool is_hidden_by_head; ///< Where the head is in front of it. Its kind sets this.
    float visible;          ///< 0 or 1, or between them while it is eased.
    float opacity, tint[3];
    int picture;        ///< The app's, in place of its frames: see fsk_property_field.
    float frame_aspect; ///< The width over the height that it draws frames at, if it is fixed.

    float size_m[3];     ///< As in fsk_node_info.
    const char *ignored; ///< Likewise, or NULL.

    const fsk_property_field *properties;
    int property_count;
} fsk_node;

/// Whether the node starts again at its end.
static inline bool fsk_node_repeats(const fsk_node *node) {
    return node->loops &&
           (node->rule.trigger == FSK_NONE || node->rule.mode != FSK_TRIGGER_MODE_ONCE);
}

/// A node while one player plays it.
typedef struct fsk_node_state {
    const fsk_node *node;
    const struct fsk_node_state *parent;           ///< Or NULL.
    void *own;                                     ///< For its kind.
    fsk_appearance appearances[FSK_MAX_FACES + 1]; ///< By face index.
    uint32_t passed_markers[FSK_MAX_FACES]; ///< Bits that its kind's `update` sets, by face index.
} fsk_node_state;

typedef struct fsk_load_context {
    fsk_loader *loader;
    fsk_resources *resources;
    const fsk_sequence *sequence; ///< The node's frames, measured; or NULL.
} fsk_load_context;

/// A face keeps its index for as long as it is tracked, so state can be kept in arrays.
typedef struct fsk_live_face {
    uint64_t serial; ///< Zero at an index that has no face.
    int64_t id;
    int rank; ///< 0 for the face tracked longest. `maxcount` limits this.
    const fsk_tracked_face *tracked;
    fsk_trigger_bits triggers;
} fsk_live_face;

/// The emotion that the app has asked for. All zero keeps each character's own.
typedef struct fsk_emotion_override {
    bool has_personality, has_emotion;
    fsk_personality personality;
    fsk_emotion emotion;
    float intensity;
} fsk_emotion_override;

typedef struct fsk_update_context {
    uint64_t now_us;            ///< How long the pack has played.
    uint64_t step_us;           ///< Since the last update.
    bool has_jumped;            ///< The clocks were set, so state starts again from their ages.
    const fsk_live_face *faces; ///< By face index.
    float width_px, height_px;  ///< Of the picture that the faces are in.
    const fsk_emotion_override *emotion;
} fsk_update_context;

/// The values of `blend` after those of fsk_blend.
enum {
    FSK_BLEND_SOFT_LIGHT = FSK_BLEND_SCREEN + 1,
    FSK_BLEND_OVERLAY,
};

/// What the pack and the player do for a kind.
enum {
    FSK_ON_FACE = 1 << 0,           ///< It is drawn on each face, and has the key `maxcount`.
    FSK_HAS_FRAMES = 1 << 1,        ///< It has the keys `dirname`, `number` and `duration`.
    FSK_UNTRIMMED_FRAMES = 1 << 2,  ///< Its frames keep their transparent margins.
    FSK_CLOCK_PER_FACE = 1 << 3,    ///< Even without a trigger.
    FSK_IN_LAYER = 1 << 4,          ///< It draws meshes, into a layer that its neighbours share.
    FSK_HAS_JOINTS = 1 << 5,        ///< Other nodes can be attached to it.
    FSK_USES_SURFACE = 1 << 6,      ///< It draws with fsk_surface_source_of.
    FSK_OPTIONAL_FRAMES = 1 << 7,   ///< With FSK_HAS_FRAMES: it may lack a `dirname`.
    FSK_OWN_BLENDING = 1 << 8,      ///< It lacks the usual keys `blend` and `tint`.
    FSK_COPIES_PICTURE = 1 << 9,    ///< It draws sprites with the camera picture.
    FSK_SHOWS_ALL_FRAMES = 1 << 10, ///< At once, from its sequence, which is never streamed.
};

/// All functions but `capacity` and `draw` are optional.
struct fsk_node_kind {
    const char *name; ///< `type` in config.json.
    unsigned traits;
    const void *defaults; ///< Its settings struct; the fsk_node at its start is ignored.
    size_t size_bytes;    ///< Of that struct.
    const fsk_key *keys[3];
    uint32_t pass_shaders; ///< What its nodes start with.

    /// Reports keys that do not go together. `object` is the node's JSON.
    void (*check)(fsk_reader *reader, const cJSON *object, fsk_node *node);
    /// Reports its problems to the loader. `unload` is called also if `load` failed or never ran.
    fsk_result (*load)(fsk_node *node, const fsk_load_context *context);
    void (*unload)(fsk_node *node);

    /// Sets `state->own`, and fails only for lack of memory. `destroy` is called also then.
    fsk_result (*create)(fsk_node_state *state, fsk_arena *arena);
    void (*destroy)(fsk_node_state *state);
    /// For a snapshot: copies what `draw` reads of `own` into a state that `create` has just made.
    void (*copy)(const fsk_node_state *from, fsk_node_state *to);
    /// Called once a frame, after the node's appearances and its parent are updated.
    void (*update)(fsk_node_state *state, const fsk_update_context *context);

    /// Adds the most that one `draw` puts into each of a list's arrays, apart from its placement.
    void (*capacity)(const fsk_node *node, size_t *capacity);
    /// Called for each view and each face on which the node is shown. It reads its properties from
    /// the appearance's `settings`.
    void (*draw)(const fsk_node_state *state, fsk_draw_context *context);
};

/// Whether it is left out of a view that runs no passes.
static inline bool fsk_node_needs_picture(const fsk_node *node) {
    return node->pass_shaders || node->kind->traits & FSK_COPIES_PICTURE;
}

/// For a row of a key table: where the value goes in a settings struct.
#define FSK_FIELD(type, field) .offset = offsetof(type, field)

fsk_read fsk_read_frame_count; ///< int
fsk_read fsk_read_face_count;  ///< int
fsk_read fsk_read_duration;    ///< fsk_node, for a kind without frames

/// Lists all keys of a kind: the common ones, then its own.
void fsk_node_kind_keys(const fsk_node_kind *kind, fsk_key keys[FSK_MAX_KEYS]);

/// Adds to a node's properties. Fails only for lack of memory.
fsk_result fsk_node_add_properties(fsk_node *node, const fsk_property_field *added, int count,
                                   fsk_arena *arena);

/// Once the node and its frames are loaded: binds its drivers, and settles its length.
void fsk_node_finish(fsk_node *node, fsk_problems *problems);

/// Reads a config's list of nodes, each with `read_node`.
bool fsk_read_node_list(fsk_reader *reader, const fsk_key *key, const cJSON *value,
                        fsk_read *read_node, fsk_config *config);

/// Reads a node of this kind by `keys`, and adds it to the reader's config, even if it has errors.
/// Returns NULL for lack of memory.
fsk_node *fsk_node_read(fsk_reader *reader, const fsk_node_kind *kind, const fsk_key *keys,
                        const cJSON *object);
