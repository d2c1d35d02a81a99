/// The player turns packs, faces and the time into draw lists. property.h changes what it plays,
/// and photo.h draws it on photos.
///
/// Threads: functions marked "any thread" may be called at any moment between create and destroy.
/// The others belong to the frame loop: call them from one thread at a time. None needs OpenGL.
/// After the first frame of a pack, a frame allocates nothing, opens no file, decodes nothing and
/// waits for no worker, unless the player is blocking.
#ifndef FSK_PLAYER_H
#define FSK_PLAYER_H

#include <facesticker/camera.h>
#include <facesticker/draw_list.h>
#include <facesticker/pack.h>
#include <facesticker/tracking.h>
#include <facesticker/view.h>

typedef struct fsk_player fsk_player;

enum {
    /// A player plays one pack in each slot, and draws the slots in order, from 0.
    FSK_SLOT_COUNT = 8,
    FSK_ALL_SLOTS = -1, ///< Where a function says that it takes this.
};

typedef struct fsk_player_options {
    uint32_t struct_size;
    fsk_allocator allocator;
    /// How much of all slots' textures comes due in one update; 8 MiB by default.
    size_t upload_bytes_per_update;
} fsk_player_options;

/// `options` may be NULL.
FSK_API fsk_result fsk_player_create(const fsk_player_options *options, fsk_player **player,
                                     fsk_error *error);

/// Accepts NULL. Lists that the player built stay valid.
FSK_API void fsk_player_destroy(fsk_player *player);

/// Switches a slot to `pack`, or to none for NULL, with new clocks and no properties set. Other
/// slots play on. The player takes its own reference. The old pack plays until the new one's
/// textures are uploaded, and also if this fails. Any thread; best the one that opened the pack.
FSK_API fsk_result fsk_player_set_slot(fsk_player *player, int32_t slot, fsk_pack *pack,
                                       fsk_error *error);

/// The same for slot 0. It fails only for lack of memory.
FSK_API fsk_result fsk_player_set_pack(fsk_player *player, fsk_pack *pack);

/// Keeps a slot, with this and later packs, to the face with this id; NULL gives it all faces
/// again. Any thread.
FSK_API fsk_result fsk_player_set_slot_face(fsk_player *player, int32_t slot,
                                            const int64_t *face_id, fsk_error *error);

/// Hands over the tracker's latest result; the next update uses it. No call means no news, and
/// zero faces mean lost. The points are copied. Any thread. Allocates nothing.
FSK_API fsk_result fsk_player_submit_faces(fsk_player *player, const fsk_tracking *tracking,
                                           fsk_error *error);

/// Forgets all faces at once, for when the camera flips. Any thread.
FSK_API void fsk_player_reset_tracking(fsk_player *player);

/// Smoothing is on at first. Off, stickers sit exactly on the submitted points. Any thread.
FSK_API void fsk_player_set_smoothing(fsk_player *player, bool smoothing);

/// A blocking player decodes in fsk_player_update whatever is late, and switches packs at once, so
/// every frame is exact: for photos and export. Off at first, except in a build without threads.
/// Any thread.
FSK_API void fsk_player_set_blocking(fsk_player *player, bool blocking);

/// Fixes all chance from the next update on: with the same seed, packs, faces and times, pickers,
/// choices and particles come out the same. Until then, each pack that is set has a random seed.
/// Any thread.
FSK_API void fsk_player_set_seed(fsk_player *player, uint64_t seed);

/// Drops all faces when the tracker's newest answer is this much older than the update, for a
/// tracker that may stall. Zero, as at first, keeps them until the next answer. Any thread.
FSK_API fsk_result fsk_player_set_face_timeout(fsk_player *player, int64_t timeout_us,
                                               fsk_error *error);

/// Stops the clocks and sounds of a slot, or of FSK_ALL_SLOTS; stickers still follow the faces.
/// Clocks resume where they stopped, whether or not updates came meanwhile. Looping sounds then
/// start again, and others do not. Any thread.
FSK_API fsk_result fsk_player_set_paused(fsk_player *player, int32_t slot, bool paused,
                                         fsk_error *error);

/// Makes the next update show a slot's pack, or those of FSK_ALL_SLOTS, as if it had played for
/// `position_us` with faces in view and no other trigger. Any thread.
FSK_API fsk_result fsk_player_seek(fsk_player *player, int32_t slot, int64_t position_us,
                                   fsk_error *error);

/// How long the slot's pack had played at the last update; 0 if there is none.
FSK_API int64_t fsk_player_position_us(const fsk_player *player, int32_t slot);

/// Fires `tap`, or one of a pack's `appTriggers`, in the next update, in every slot that knows it:
/// for the face with this id or, if `face_id` is NULL, for all faces. A pack that is still loading
/// misses it. Any thread.
FSK_API fsk_result fsk_player_fire(fsk_player *player, const char *trigger, const int64_t *face_id,
                                   fsk_error *error);

/// The same in one slot, or FSK_ALL_SLOTS.
FSK_API fsk_result fsk_player_fire_in_slot(fsk_player *player, int32_t slot, const char *trigger,
                                           const int64_t *face_id, fsk_error *error);

/// Moves the characters of this and later packs to an emotion, or back to their own for NULL.
/// A NULL `personality` keeps each character's. `intensity` is usually 1. Any thread.
FSK_API fsk_result fsk_player_set_emotion(fsk_player *player, const char *personality,
                                          const char *emotion, float intensity, fsk_error *error);

/// Advances clocks, faces, triggers and models to `time_us`, the capture time of the picture that
/// is drawn. Call it once a camera frame, however many outputs there are. If time goes backwards,
/// or leaps from 0 to over 10 s as a camera's clock does when it starts, animations carry on.
FSK_API fsk_result fsk_player_update(fsk_player *player, int64_t time_us, fsk_error *error);

/// Fills `list` with the last update as `view` sees it. Changes nothing in the player.
/// No other thread may be drawing the list meanwhile.
FSK_API fsk_result fsk_player_build(const fsk_player *player, const fsk_view *view,
                                    fsk_draw_list *list, fsk_error *error);

/// The same for a photo with landmarks of its own. Each of its faces shows the animation state of
/// the live face with its id or, without ids, of the nearest one. photo.h has more ways.
FSK_API fsk_result fsk_player_build_photo(const fsk_player *player, const fsk_view *view,
                                          const fsk_tracking *tracking, fsk_draw_list *list,
                                          fsk_error *error);

/// Describes a face of the last update; index 0 is the one tracked longest.
/// Returns false past the last face. Make `face` with FSK_INIT.
FSK_API bool fsk_player_get_face(const fsk_player *player, size_t index, fsk_face_state *face);

/// A smoothed face as one view shows it, in pixels from the output's top-left.
typedef struct fsk_face_geometry {
    uint32_t struct_size;
    int64_t id;
    /// Numbered as packs see them: in a mirrored view, left and right are the mirrored picture's.
    float landmarks_px[FSK_LANDMARK_COUNT][2];
    fsk_rect box_px; ///< Around the landmarks.
    /// Column-major. From metres around the point between the eyes, with a model's axes (x right,
    /// y up, z out of the face), to pixels once divided by w. Then z is 0 at the eyes, and grows
    /// away from the viewer.
    float view_from_head[16];
} fsk_face_geometry;

/// For the face that fsk_player_get_face has at `index`. Make `geometry` with FSK_INIT.
FSK_API fsk_result fsk_player_get_face_geometry(const fsk_player *player, const fsk_view *view,
                                                size_t index, fsk_face_geometry *geometry,
                                                fsk_error *error);

typedef enum fsk_event_type {
    FSK_EVENT_TRIGGER_BEGAN = 0, ///< `name` is the trigger's, whether or not a node uses it.
    FSK_EVENT_TRIGGER_ENDED,     ///< `faceFound` ends when the face is lost.
    FSK_EVENT_SEQUENCE_ENDED,    ///< A node has reached its end, or its trigger has turned it off.
    FSK_EVENT_SOUND_START,       ///< Keep your reference to the pack, to get the sound `result`.
    FSK_EVENT_SOUND_STOP,
    FSK_EVENT_PACK_STARTED, ///< From here on, `node` refers to the slot's pack that was set last.
    FSK_EVENT_FRAME_FAILED, ///< A streamed frame is unreadable; `name` says why. Play goes on.
    FSK_EVENT_QUEUE_FULL,   ///< Events were dropped here, since nobody polled.
    /// A picker has stopped, on the frame `result`. Or an option of a `choice` has started: `name`
    /// is that option, and `result` counts the options before it.
    FSK_EVENT_PICKED,
    FSK_EVENT_MARKER, ///< A model's clip has passed the marker `name`, whose index is `result`.
} fsk_event_type;

typedef struct fsk_event {
    uint32_t struct_size;
    fsk_event_type type;
    int64_t time_us;  ///< On the clock of the updates.
    const char *name; ///< Never NULL; valid until the next poll or update.
    int32_t node;     ///< Index in config.json, or -1.
    bool on_face;     ///< Whether `face_id` is given.
    int64_t face_id;
    /// Each slot that has a pack reports the face triggers by its own thresholds, and slot 0 does
    /// so even without one. It is -1 for FSK_EVENT_QUEUE_FULL.
    int32_t slot;
    int32_t result; ///< As its type says.
} fsk_event;

/// Takes the oldest event, or returns false. Make `event` with FSK_INIT.
FSK_API bool fsk_player_poll_event(fsk_player *player, fsk_event *event);

typedef enum fsk_node_status {
    FSK_NODE_DRAWN = 0,
    FSK_NODE_NO_SUCH_NODE, ///< No pack is set, or the index is past its nodes.
    FSK_NODE_LOADING,      ///< The pack is set, but its textures are still being uploaded.
    FSK_NODE_NO_FACE,
    FSK_NODE_NOT_TRIGGERED, ///< Or it is not the option of its `choice` that plays.
    FSK_NODE_WAITING, ///< For its `delay`, or the node that it comes `after` or is attached to.
    FSK_NODE_ENDED,
    FSK_NODE_HIDDEN, ///< Its `visible` is false.
    // Only fsk_player_node_status_in_view gives these:
    FSK_NODE_NO_PASSES, ///< It needs the camera picture, and the view has `no_passes`.
    FSK_NODE_NO_MASK,   ///< The frame lacks a mask that it uses, so that counts as all outside.
} fsk_node_status;

/// Says whether the last update drew a node of the slot's pack that was set last, and if not, why.
FSK_API fsk_node_status fsk_player_node_status_in_slot(const fsk_player *player, int32_t slot,
                                                       size_t node);

/// The same for slot 0.
FSK_API fsk_node_status fsk_player_node_status(const fsk_player *player, size_t node);

/// The same for one output. `frame` is NULL for an app that draws the camera picture itself.
FSK_API fsk_node_status fsk_player_node_status_in_view(const fsk_player *player,
                                                       const fsk_view *view,
                                                       const fsk_camera_frame *frame, int32_t slot,
                                                       size_t node);

typedef struct fsk_player_usage {
    uint32_t struct_size;
    size_t cpu_bytes;      ///< Of the packs that play or are about to, and the app's pictures.
    size_t gpu_bytes;      ///< One copy of their textures and meshes.
    uint64_t frames_shown; ///< Frames of streamed nodes that came due since their pack started.
    uint64_t frames_late;  ///< Those of them that were not decoded in time.
} fsk_player_usage;

/// Make `usage` with FSK_INIT.
FSK_API void fsk_player_get_usage(const fsk_player *player, fsk_player_usage *usage);

/// For a memory warning: frees frames that were decoded ahead, and decodes as little ahead as it
/// can until the next pack.
FSK_API void fsk_player_trim(fsk_player *player);

#endif
