#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>

/// Each fuzz target defines this; libFuzzer or replay.c calls it.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
