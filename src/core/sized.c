#include "core/sized.h"

#include "core/error.h"

#include <string.h>

static size_t shared_size(const void *hosts, size_t our_size) {
    uint32_t size = 0;
    memcpy(&size, hosts, sizeof size);
    return size < our_size ? size : our_size;
}

fsk_result fsk_sized_read(void *ours, size_t our_size, const void *hosts, const char *type_name,
                          fsk_error *error) {
    const size_t size = hosts ? shared_size(hosts, our_size) : 0;
    memset((char *)ours + size, 0, our_size - size);
    if (!hosts) {
        return FSK_OK;
    }
    memcpy(ours, hosts, size);
    if (size < sizeof(uint32_t)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "%s.struct_size is not set; make the struct with FSK_INIT(%s)", type_name,
                        type_name);
    }
    return FSK_OK;
}

void fsk_sized_write(void *hosts, const void *ours, size_t our_size) {
    const size_t size = shared_size(hosts, our_size);
    const size_t skipped = sizeof(uint32_t);
    if (size > skipped) {
        memcpy((char *)hosts + skipped, (const char *)ours + skipped, size - skipped);
    }
}
