// The options --face and --set, which control a player as an app would.
#pragma once

#include "command.h"

#include <facesticker/player.h>

/// `packs` has those of the player's slots, and NULL for an empty one. Returns an exit code.
int controls_apply(const arguments *given, fsk_player *player, fsk_pack *const *packs);

/// The picture file that one --set names, or NULL if it names none. It points into `text`.
const char *controls_picture_path(const char *text);
