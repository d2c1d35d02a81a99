#include "core/sized.h"

#include "core/error.h"

#include <string.h>

static size_t shared_size(const void *host_struct, size_t our_size) {
    uint32_t size = 0;
    memcpy(&size, host_struct, sizeof size);
    return size < our_size ? size : our_size;
}

fsk_result fsk_sized_read(void *our_struct, size_t our_size, const void *host_struct,
                          const char *type_name, fsk_error *error) {
    const size_t size = host_struct ? shared_size(host_struct, our_size) : 0;
    memset((char *)our_struct + size, 0, our_size - size);
    if (!host_struct) {
        return FSK_OK;
    }
    memcpy(our_struct, host_struct, size);
    if (size < sizeof(uint32_t)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "%s.struct_size is not set; make the struct with FSK_INIT(%s)", type_name,
                        type_name);
    }
    return FSK_OK;
}

void fsk_sized_write(void *host_struct, const void *our_struct, size_t our_size) {
    const size_t size = shared_size(host_struct, our_size);
    const size_t skipped = sizeof(uint32_t);
    if (size > skipped) {
        memcpy((char *)host_struct + skipped, (const char *)our_struct + skipped, size - skipped);
    }
}
