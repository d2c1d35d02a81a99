/// Draws a player's packs on a photo that has landmarks of its own.
///
/// Threads: the functions that take a player belong to its frame loop. A snapshot is independent of
/// its player, and may be used on any one thread at a time. All of these allocate, and those that
/// build also decode the streamed frames that they need.
#ifndef FSK_PHOTO_H
#define FSK_PHOTO_H

#include <facesticker/player.h>

typedef struct fsk_snapshot fsk_snapshot;

/// Keeps what the last update shows, for a photo whose landmarks come later. Call it at the
/// shutter.
FSK_API fsk_result fsk_player_take_snapshot(const fsk_player *player, fsk_snapshot **snapshot,
                                            fsk_error *error);

/// As fsk_player_build_photo would have done when the snapshot was taken.
FSK_API fsk_result fsk_snapshot_build(fsk_snapshot *snapshot, const fsk_view *view,
                                      const fsk_tracking *tracking, fsk_draw_list *list,
                                      fsk_error *error);

/// Accepts NULL. Lists that it built stay valid.
FSK_API void fsk_snapshot_destroy(fsk_snapshot *snapshot);

/// For a photo that the preview never showed, such as one from the gallery. It has the last
/// update's packs and properties, but its own expressions set the triggers. Fades are complete, and
/// each animation is at its middle, or at its end if it holds its last frame or another comes after
/// it.
FSK_API fsk_result fsk_player_build_still(const fsk_player *player, const fsk_view *view,
                                          const fsk_tracking *tracking, fsk_draw_list *list,
                                          fsk_error *error);

#endif
