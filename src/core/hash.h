// Content hashes name textures and meshes, so that ids are unique without a global counter.
#ifndef FSK_CORE_HASH_H
#define FSK_CORE_HASH_H

#include <stddef.h>
#include <stdint.h>

/// Never zero. Chain calls through `seed` to hash several things. Not for secrets.
uint64_t fsk_hash(uint64_t seed, const void *bytes, size_t size);

#endif
