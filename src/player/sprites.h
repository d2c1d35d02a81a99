// 2D nodes into a draw list: stickers, screen layers and face masks.
#ifndef FSK_PLAYER_SPRITES_H
#define FSK_PLAYER_SPRITES_H

#include "player/stage.h"

/// Adds the most that this node can take to `room`.
void fsk_sprites_add_room(const fsk_scene_node *node, size_t room[FSK_LIST_ARRAY_COUNT]);

/// Draws a node on all its faces.
void fsk_sprites_draw(fsk_stage *stage, int node);

#endif
