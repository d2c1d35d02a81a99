// Finds the keys that can be removed from a channel.
#pragma once

#include <facesticker/anim.h>

/// Sets `kept`, one flag per key and all false at first, and returns how many it set. The first and
/// last keys stay. `tolerance` is a distance for translations, an angle for rotations, a fraction
/// for scales and a difference for weights.
uint32_t thin_keys(const fsk_channel *channel, double tolerance, bool *kept);
