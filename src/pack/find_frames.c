// Finds a node's frames in its folder. Artists name them in many ways, so any one run of numbered
// pictures will do; what could be read in two ways is refused.
#include "pack/loader.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIGITS = 9,
    UNNUMBERED = -1,
};

// A picture's name, as prefix, number and ending: "ear_", "007", ".png".
typedef struct picture_name {
    const fsk_source_file *file;
    const char *text;
    int prefix_bytes, digit_count;
    int number;
} picture_name;

typedef struct run {
    const picture_name *names;
    int count;
} run;

typedef struct search {
    fsk_loader *loader;
    const fsk_node_config *node;
    const char *folder_name; ///< The last part of `dirname`.
} search;

static bool parse_name(const fsk_source_file *file, size_t folder_bytes, picture_name *name) {
    const char *text = file->path + folder_bytes;
    if (strchr(text, '/') ||
        !(fsk_path_ends_with(text, ".png") || fsk_path_ends_with(text, ".jpg") ||
          fsk_path_ends_with(text, ".jpeg"))) {
        return false;
    }
    *name = (picture_name){file, text, (int)(strrchr(text, '.') - text), 0, UNNUMBERED};
    while (name->prefix_bytes > 0 && name->digit_count < MAX_DIGITS &&
           strchr("0123456789", text[name->prefix_bytes - 1])) {
        name->prefix_bytes--;
        name->digit_count++;
    }
    if (name->digit_count > 0) {
        name->number = (int)strtol(text + name->prefix_bytes, NULL, 10);
    }
    return true;
}

// Zero for two names of one run. A picture without a number is a run of its own.
static int compare_runs(const picture_name *a, const picture_name *b) {
    if (a->number == UNNUMBERED || b->number == UNNUMBERED) {
        return a->number == b->number ? strcmp(a->text, b->text) : b->digit_count - a->digit_count;
    }
    return a->prefix_bytes != b->prefix_bytes
               ? a->prefix_bytes - b->prefix_bytes
               : fsk_path_compare(a->text, b->text, (size_t)a->prefix_bytes);
}

static int compare_names(const void *left, const void *right) {
    const picture_name *a = left;
    const picture_name *b = right;
    const int order = compare_runs(a, b);
    if (order != 0) {
        return order;
    }
    return a->number != b->number ? a->number - b->number : strcmp(a->text, b->text);
}

static run run_from(const picture_name *first, const picture_name *end) {
    run found = {first, 1};
    while (first + found.count < end && compare_runs(first, first + found.count) == 0) {
        found.count++;
    }
    return found;
}

static bool is_named_after_folder(const search *in, const picture_name *name) {
    const size_t size = strlen(in->folder_name);
    return fsk_path_compare(name->text, in->folder_name, size) == 0 &&
           (name->text[size] == '.' ||
            (name->text[size] == '_' && (size_t)name->prefix_bytes == size + 1));
}

// Of two runs that rank the same, nothing tells which is meant.
static int rank(const search *in, run candidate) {
    if (candidate.count > 1) {
        return 3;
    }
    if (!is_named_after_folder(in, candidate.names)) {
        return 0;
    }
    return candidate.names->number == UNNUMBERED ? 1 : 2;
}

static bool choose_run(const search *in, const picture_name *names, size_t count, run *chosen) {
    const picture_name *end = names + count;
    *chosen = run_from(names, end);
    const picture_name *rival = NULL;
    for (const picture_name *at = names + chosen->count; at < end;) {
        const run next = run_from(at, end);
        if (rank(in, next) > rank(in, *chosen)) {
            *chosen = next;
            rival = NULL;
        } else if (rank(in, next) == rank(in, *chosen) && !rival) {
            rival = at;
        }
        at += next.count;
    }
    if (rival) {
        fsk_problems_error(&in->loader->problems, FSK_ERROR_FORMAT,
                           "%s: the folder \"%s\" holds two sequences, from %s and from %s; keep "
                           "one, and number its frames",
                           in->node->label, in->node->dirname, chosen->names->text, rival->text);
    } else if ((size_t)chosen->count < count) {
        const picture_name *stray = chosen->names == names ? names + chosen->count : names;
        fsk_problems_warn(&in->loader->problems, "%s: %s is not one of the frames, and is ignored",
                          in->node->label, stray->file->path);
    }
    return !rival;
}

// Names the file that would have this number, in the style of `like`.
static void append_name(fsk_error *error, const picture_name *like, int number) {
    const int folder_and_prefix = (int)(like->text - like->file->path) + like->prefix_bytes;
    fsk_error_append(error, "%.*s%0*d%s", folder_and_prefix, like->file->path, like->digit_count,
                     number, like->text + like->prefix_bytes + like->digit_count);
}

static bool check_numbers(const search *in, run frames, int wanted) {
    bool sound = true;
    for (int i = 1; i < frames.count && i <= wanted; i++) {
        const picture_name *before = &frames.names[i - 1];
        const picture_name *name = &frames.names[i];
        if (name->number == before->number) {
            fsk_problems_error(&in->loader->problems, FSK_ERROR_FORMAT,
                               "%s: %s and %s are both frame %d; remove one", in->node->label,
                               before->file->path, name->text, name->number);
            sound = false;
        } else if (name->number > before->number + 1 && i < wanted) {
            fsk_error error;
            fsk_error_set(&error, FSK_ERROR_FILE, "%s: ", in->node->label);
            append_name(&error, before, before->number + 1);
            fsk_error_append(&error,
                             " is missing, which leaves a gap before %s; add it, or renumber the "
                             "frames",
                             name->text);
            fsk_loader_missing(in->loader, &error);
            sound = false;
        }
    }
    return sound;
}

static void report_too_few(const search *in, run frames) {
    const picture_name *first = frames.names;
    const picture_name *last = first + frames.count - 1;
    fsk_error error;
    fsk_error_set(&error, FSK_ERROR_FILE, "%s: number is %d, but the folder \"%s\" has only %d",
                  in->node->label, in->node->frame_count, in->node->dirname, frames.count);
    fsk_error_append(&error, frames.count == 1 ? " frame" : " frames");
    if (first->number != UNNUMBERED) {
        const bool lacks_start = first->number > 0 && last->number == in->node->frame_count - 1;
        fsk_error_append(&error, ", so ");
        append_name(&error, last, lacks_start ? 0 : last->number + 1);
        fsk_error_append(&error, " is missing");
    }
    fsk_error_append(&error, "; add the rest, or set number to %d", frames.count);
    fsk_loader_missing(in->loader, &error);
}

// How many frames of the run are played; zero after an error.
static int check_run(const search *in, run frames) {
    const fsk_node_config *node = in->node;
    fsk_problems *problems = &in->loader->problems;
    const int wanted = node->frame_count > 0 ? node->frame_count : frames.count;
    if (wanted > FSK_MAX_FRAMES) {
        fsk_problems_error(problems, FSK_ERROR_LIMIT,
                           "%s: the folder \"%s\" has %d frames, past the limit of %d a node",
                           node->label, node->dirname, wanted, FSK_MAX_FRAMES);
        return 0;
    }
    if (!check_numbers(in, frames, wanted)) {
        return 0;
    }
    if (frames.count < wanted) {
        report_too_few(in, frames);
        return 0;
    }
    if (frames.count > wanted) {
        fsk_problems_warn(problems, "%s: number is %d, so %s and later frames are never shown",
                          node->label, wanted, frames.names[wanted].file->path);
    }
    if (frames.count > 1 &&
        (frames.names->number > 0 || !is_named_after_folder(in, frames.names))) {
        fsk_problems_warn(problems,
                          "%s: the frames start at %s; that plays here, but other players look for "
                          "%s_000.png",
                          node->label, frames.names->file->path, in->folder_name);
    }
    return wanted;
}

// Of two folders whose names differ only in case, the one spelled as in the config counts.
static size_t list_pictures(const char *folder, const fsk_source_file *files, size_t count,
                            size_t folder_bytes, picture_name *names) {
    size_t found = 0;
    for (int exact = 1; exact >= 0 && found == 0; exact--) {
        for (size_t i = 0; i < count; i++) {
            if (!exact || strncmp(files[i].path, folder, strlen(folder)) == 0) {
                found += parse_name(&files[i], folder_bytes, &names[found]);
            }
        }
    }
    qsort(names, found, sizeof *names, compare_names);
    return found;
}

fsk_result fsk_loader_find_frames(fsk_loader *loader, const fsk_node_config *node,
                                  fsk_sequence *sequence) {
    const fsk_allocator *allocator = &loader->options.allocator;
    const fsk_pack_path folder = fsk_loader_path(loader, node->dirname);
    size_t count = 0;
    size_t folder_bytes = 0;
    const fsk_source_file *files =
        fsk_source_files_under(loader->source, folder.text, &count, &folder_bytes);
    picture_name *names = fsk_alloc_zeroed(allocator, count, sizeof *names);
    if (!names) {
        return fsk_loader_out_of_memory(loader);
    }
    const size_t found = list_pictures(folder.text, files, count, folder_bytes, names);
    const search in = {loader, node, fsk_path_name(node->dirname)};
    run frames = {0};
    if (found == 0) {
        fsk_error error;
        fsk_error_set(&error, FSK_ERROR_FILE, "%s: dirname is \"%s\", but %s%s", node->label,
                      node->dirname,
                      count ? "that folder has no PNG or JPEG frames, only files such as "
                            : "there is no such folder beside the config, or it is empty",
                      count ? files[0].path : "");
        fsk_loader_missing(loader, &error);
    } else if (choose_run(&in, names, found, &frames)) {
        frames.count = check_run(&in, frames);
    } else {
        frames.count = 0;
    }
    sequence->frames = FSK_ARENA_NEW(&loader->pack->arena, fsk_frame_file, (size_t)frames.count);
    for (sequence->count = 0; sequence->frames && sequence->count < frames.count;
         sequence->count++) {
        sequence->frames[sequence->count].file = frames.names[sequence->count].file;
    }
    fsk_free(allocator, names);
    return sequence->frames ? FSK_OK : fsk_loader_out_of_memory(loader);
}
