// Textures and meshes use content hashes as ids, so no global counter is needed.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// Never zero. Chain calls through `seed` to hash several things. Not cryptographic.
uint64_t fsk_hash(uint64_t seed, const void *bytes, size_t size);
