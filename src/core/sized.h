// Structs that start with `struct_size`, as programs built against other releases pass them.
#ifndef FSK_CORE_SIZED_H
#define FSK_CORE_SIZED_H

#include <facesticker/core.h>

/// Copies the host's struct into ours, with zero for what it lacks. NULL gives all defaults.
#define FSK_SIZED_READ(type, ours, hosts, error)                                                   \
    fsk_sized_read(ours, sizeof(type), hosts, #type, error)
fsk_result fsk_sized_read(void *ours, size_t our_size, const void *hosts, const char *type_name,
                          fsk_error *error);

/// Copies as much of our struct as the host's has room for, and keeps its `struct_size`.
void fsk_sized_write(void *hosts, const void *ours, size_t our_size);

#endif
