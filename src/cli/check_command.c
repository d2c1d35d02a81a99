// `facesticker check`: lists a pack's problems and the memory that it needs.
#include "command.h"

#include <facesticker/pack.h>

#include <stdio.h>
#include <unistd.h>

static const double bytes_per_mib = 1 << 20;

typedef struct check_state {
    int errors, warnings;
    int shown_percent; ///< Of the progress line; -1 while there is none.
} check_state;

static void clear_progress(check_state *found) {
    if (found->shown_percent >= 0) {
        fputs("\r             \r", stderr);
        found->shown_percent = -1;
    }
}

static bool show_progress(void *user, float fraction) {
    check_state *found = user;
    const int percent = (int)(fraction * 100);
    if (percent != found->shown_percent) {
        fprintf(stderr, "\rchecking %3d%%", percent);
        found->shown_percent = percent;
    }
    return true;
}

static void print_problem(void *user, fsk_severity severity, const char *message) {
    check_state *found = user;
    const bool is_error = severity == FSK_SEVERITY_ERROR;
    clear_progress(found);
    fprintf(stderr, "%s: %s\n", is_error ? "error" : "warning", message);
    found->errors += is_error;
    found->warnings += !is_error;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

// A pack's names are untrusted, and a terminal would act on control characters in them.
static void print_text(const char *before, const char *text) {
    fputs(before, stdout);
    for (; *text; text++) {
        putchar((unsigned char)*text < ' ' ? '?' : *text);
    }
}

static void print_nodes(const fsk_pack *pack) {
    fsk_node_info node = FSK_INIT(fsk_node_info);
    for (size_t index = 0; fsk_pack_get_node(pack, index, &node); index++) {
        printf("  %zu", index);
        print_text(node.name[0] ? " " : "", node.name);
        printf(" (%s", node.kind);
        print_text(node.trigger ? ", on " : "", node.trigger ? node.trigger : "");
        fsk_property_info property = FSK_INIT(fsk_property_info);
        for (size_t i = 0; fsk_pack_get_property(pack, index, i, &property); i++) {
            print_text(i == 0 ? "): " : ", ", property.key);
        }
        putchar('\n');
        if (node.size_m[0] + node.size_m[1] + node.size_m[2] > 0) {
            printf("    size on the head: %.1f cm wide, %.1f high, %.1f deep\n",
                   100 * node.size_m[0], 100 * node.size_m[1], 100 * node.size_m[2]);
        }
        if (node.ignored[0]) {
            print_text("    ignored: ", node.ignored);
            putchar('\n');
        }
    }
}

static void print_needs(const fsk_pack *pack) {
    static const char *const titles[] = {[FSK_NEED_TRIGGER] = "triggers: ",
                                         [FSK_NEED_SIGNAL] = "signals:  ",
                                         [FSK_NEED_MASK] = "masks:    "};
    for (fsk_need kind = 0; kind < COUNT_OF(titles); kind++) {
        for (size_t i = 0; fsk_pack_need_name(pack, kind, i); i++) {
            print_text(i == 0 ? titles[kind] : ", ", fsk_pack_need_name(pack, kind, i));
            fputs(fsk_pack_need_name(pack, kind, i + 1) ? "" : "\n", stdout);
        }
    }
}

static void print_summary(const char *path, const fsk_pack *pack, int warnings) {
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(pack, &info);
    printf("%s: ok, %d warning%s\n", path, warnings, plural(warnings));
    if (info.name[0]) {
        print_text("name:   ", info.name);
        putchar('\n');
    }
    printf("nodes:  %zu, of which %zu streamed\n", info.node_count, info.streamed_node_count);
    print_nodes(pack);
    print_needs(pack);
    const double cpu_mib = (double)info.cpu_bytes / bytes_per_mib;
    const double gpu_mib = (double)info.gpu_bytes / bytes_per_mib;
    printf("memory: %.1f MiB (%.1f on the CPU, %.1f on the GPU)\n", cpu_mib + gpu_mib, cpu_mib,
           gpu_mib);
    printf("peak:   %.1f MiB while loading\n", (double)info.loading_peak_bytes / bytes_per_mib);
}

static int run(const arguments *given) {
    const char *path = argument_operand(given);
    check_state found = {.shown_percent = -1};
    const fsk_pack_options options = FSK_INIT(
        fsk_pack_options, .check_every_frame = true, .on_problem = print_problem, .user = &found,
        .on_progress = isatty(STDERR_FILENO) ? show_progress : NULL,
        .memory_budget_bytes = (size_t)(argument_number(given, "budget", 0) * bytes_per_mib));
    fsk_pack *pack = NULL;
    fsk_error error = {0};
    const fsk_result result = fsk_pack_open(path, &options, &pack, &error);
    clear_progress(&found);
    if (result != FSK_OK && found.errors == 0) {
        return exit_code(result, &error);
    }
    if (result != FSK_OK || (found.warnings > 0 && argument_given(given, "strict"))) {
        fprintf(stderr, "%s: %d error%s, %d warning%s\n", path, found.errors, plural(found.errors),
                found.warnings, plural(found.warnings));
        fsk_pack_release(pack);
        return EXIT_BAD_INPUT;
    }
    print_summary(path, pack, found.warnings);
    fsk_pack_release(pack);
    return EXIT_SUCCESS;
}

const command check_command = {
    .name = "check",
    .operand = "PACK",
    .summary = "List all of a pack's problems, its properties and what it needs",
    .details = "PACK is a folder or a zip. Every frame is decoded. Problems go to stderr.\n",
    .options =
        {
            {"budget", "MIB", "The app's memory budget for a pack (64)", .type = OPTION_NUMBER,
             .min = 1, .max = 2048},
            {"strict", .help = "Fail on warnings too"},
        },
    .run = run,
};
