// Sets up the meter of a pack's load, and tells the host why it stopped.
#include "config/loader.h"

enum {
    /// Any load may take this much, since a config and a decoder take some whatever the pack.
    LEAST_LIMIT_BYTES = 2 << 20,
    /// What minizip with zlib, or the C library for open folders, takes from malloc.
    SOURCE_LIBRARY_BYTES = 128 << 10,
};

static bool poll_host(void *loader) {
    return fsk_loader_progress(loader, 0) == FSK_OK;
}

// Once the meter has stopped, steps fail with false "out of memory" errors. Those are dropped.
static void pass_on_problem(void *user, fsk_severity severity, const char *message) {
    fsk_loader *loader = user;
    if (loader->meter->stop == FSK_METER_RUNNING) {
        loader->has_own_error |= severity == FSK_SEVERITY_ERROR;
        if (loader->options.on_problem) {
            loader->options.on_problem(loader->options.user, severity, message);
        }
    }
}

static fsk_error describe_stop(const fsk_loader *loader) {
    fsk_error error;
    if (loader->meter->stop == FSK_METER_CANCELLED) {
        fsk_error_set(&error, FSK_ERROR_CANCELLED, "loading was cancelled");
    } else if (loader->meter->stop == FSK_METER_WORK_LIMIT) {
        fsk_error_set(
            &error, FSK_ERROR_LIMIT,
            "is past the limit on a load's work; use fewer or smaller frames, textures and "
            "models");
    } else {
        fsk_error_set(&error, FSK_ERROR_LIMIT,
                      "takes more memory to load than the limit of %.4g MiB, which is the memory "
                      "budget and the largest picture; make it smaller, or raise the budget",
                      (double)loader->meter->limit_bytes / (1 << 20));
    }
    if (loader->source) {
        fsk_error_prefix(&error, "%s%s%s: ", fsk_source_name(loader->source),
                         loader->current_file ? "/" : "",
                         loader->current_file ? loader->current_file : "");
    }
    return error;
}

void fsk_loader_report_stop(fsk_loader *loader) {
    const fsk_error error = describe_stop(loader);
    // A host that cancels gets FSK_ERROR_CANCELLED, even after another error, and no problem
    // report.
    const bool cancelled = error.code == FSK_ERROR_CANCELLED;
    if (cancelled || !loader->has_own_error) {
        loader->problems.first_error = error;
    }
    if (!cancelled && loader->options.on_problem) {
        loader->options.on_problem(loader->options.user, FSK_SEVERITY_ERROR, error.message);
    }
}

fsk_result fsk_loader_start(fsk_loader *loader, const fsk_pack_options *options, fsk_error *error) {
    *loader = (fsk_loader){.options = *options,
                           .meter = fsk_alloc(&options->allocator, sizeof(fsk_meter)),
                           .problems = {.on_problem = pass_on_problem, .user = loader}};
    if (!loader->meter) {
        return FSK_FAIL_MEMORY(error);
    }
    // Later additions to the limit must not overflow.
    const size_t budget =
        options->memory_budget_bytes < SIZE_MAX / 2 ? options->memory_budget_bytes : SIZE_MAX / 2;
    *loader->meter =
        (fsk_meter){.host = options->allocator,
                    .limit_bytes = budget > LEAST_LIMIT_BYTES ? budget : LEAST_LIMIT_BYTES,
                    .on_poll = options->on_progress ? poll_host : NULL,
                    .user = loader};
    fsk_meter_reserve(loader->meter, sizeof(fsk_meter) + SOURCE_LIBRARY_BYTES);
    loader->options.allocator = fsk_meter_allocator(loader->meter);
    return FSK_OK;
}
