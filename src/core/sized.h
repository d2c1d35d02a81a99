// Structs that start with `struct_size`, as programs built against other releases pass them.
#pragma once

#include <facesticker/core.h>

/// Copies the host's struct into our_struct, with zero for what it lacks. NULL gives all defaults.
#define FSK_SIZED_READ(type, our_struct, host_struct, error)                                       \
    fsk_sized_read(our_struct, sizeof(type), host_struct, #type, error)
fsk_result fsk_sized_read(void *our_struct, size_t our_size, const void *host_struct,
                          const char *type_name, fsk_error *error);

/// Copies as much of our struct as the host's can hold, and keeps its `struct_size`.
void fsk_sized_write(void *host_struct, const void *our_struct, size_t our_size);
