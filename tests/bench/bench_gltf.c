// The time that opening a model takes, with its clips baked and without. Images are not decoded.
//
//     bench_gltf MODEL...
#include "support/timing.h"

#include <facesticker/model.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 21
};

static void require(fsk_result result, const fsk_error *error) {
    if (result != FSK_OK) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

static double time_open_ms(const char *file, bool exact, size_t *size_bytes) {
    const fsk_model_options options = FSK_INIT(fsk_model_options, .exact_clips = exact);
    fsk_model *model = NULL;
    fsk_error error;
    const double start_ns = thread_time_ns();
    require(fsk_model_open(file, &options, &model, &error), &error);
    const double elapsed_ns = thread_time_ns() - start_ns;
    *size_bytes = fsk_model_get_info(model)->size_bytes;
    fsk_model_destroy(model);
    return elapsed_ns / 1e6;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: %s MODEL...\n", argv[0]);
        return 2;
    }
    printf("%10s %10s %10s  model\n", "baked ms", "exact ms", "KiB held");
    for (int i = 1; i < argc; i++) {
        double baked_ms[ROUNDS];
        double exact_ms[ROUNDS];
        size_t size_bytes = 0;
        for (int round = 0; round < ROUNDS; round++) {
            exact_ms[round] = time_open_ms(argv[i], true, &size_bytes);
            baked_ms[round] = time_open_ms(argv[i], false, &size_bytes);
        }
        printf("%10.2f %10.2f %10zu  %s\n", median(baked_ms, ROUNDS), median(exact_ms, ROUNDS),
               size_bytes / 1024, argv[i]);
    }
    return 0;
}
