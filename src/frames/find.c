// Finds a node's frames in its folder. Artists name them in many ways, so any one run of numbered
// pictures is accepted. A folder that could be read in two ways is refused.
#include "frames/load.h"
#include "frames/names.h"

#include <stdio.h>

typedef struct search {
    fsk_loader *loader;
    const fsk_frames_query *query;
    const char *folder_name; ///< The last part of `dirname`.
    fsk_path_key folder_name_key;
} search;

// The names hold the files' keys, so that their letter case and Unicode form do not count.
static const char *path_of(const fsk_frame_name *name) {
    return ((const fsk_source_file *)name->file)->path;
}

static bool is_named_after_folder(const search *in, const fsk_frame_name *name) {
    const size_t size = strlen(in->folder_name_key.text);
    return fsk_path_compare(name->text, in->folder_name_key.text, size) == 0 &&
           (name->text[size] == '.' ||
            (name->text[size] == '_' && (size_t)name->prefix_bytes == size + 1 &&
             fsk_frame_name_ends_in_number(name)));
}

// How likely a run is to be the frames. Two runs of the highest rank are ambiguous.
static int rank(const search *in, fsk_frame_run candidate) {
    if (candidate.count > 1) {
        return 3;
    }
    if (!is_named_after_folder(in, candidate.names)) {
        return 0;
    }
    return candidate.names->number == FSK_UNNUMBERED ? 1 : 2;
}

// `tied` is the start of another run of the same rank, or NULL.
static fsk_frame_run best_run(const search *in, const fsk_frame_name *names, size_t count,
                              const fsk_frame_name **tied) {
    const fsk_frame_name *end = names + count;
    fsk_frame_run best = fsk_frame_run_from(names, end);
    *tied = NULL;
    for (const fsk_frame_name *at = names + best.count; at < end;) {
        const fsk_frame_run next = fsk_frame_run_from(at, end);
        if (rank(in, next) > rank(in, best)) {
            best = next;
            *tied = NULL;
        } else if (rank(in, next) == rank(in, best) && !*tied) {
            *tied = at;
        }
        at += next.count;
    }
    return best;
}

// Names that end in their number go first, so that copies such as `ear_000@2x.png` are ignored.
static bool choose_run(const search *in, fsk_frame_name *names, size_t count,
                       fsk_frame_run *chosen) {
    const fsk_frame_name *tied = NULL;
    fsk_frame_names_sort(names, count);
    *chosen = best_run(in, names, count, &tied);
    if (rank(in, *chosen) == 0 || chosen->count < in->query->count) {
        fsk_frame_names_sort_by_counter(names, count, chosen->count);
        *chosen = best_run(in, names, count, &tied);
    }
    if (tied) {
        fsk_problems_error(&in->loader->problems, FSK_ERROR_FORMAT,
                           "%s: the folder \"%s\" holds two sequences, from %s and from %s; keep "
                           "one, and number its frames",
                           in->query->label, in->query->dirname, path_of(chosen->names),
                           path_of(tied));
    } else if ((size_t)chosen->count < count) {
        const fsk_frame_name *ignored = chosen->names == names ? names + chosen->count : names;
        fsk_problems_warn(&in->loader->problems, "%s: %s is not one of the frames, and is ignored",
                          in->query->label, path_of(ignored));
    }
    return !tied;
}

// Names the file that would have this number, in the style of `like` if that is plain.
static void append_name(fsk_error *error, const fsk_frame_name *like, int number) {
    if (!fsk_frame_name_ends_in_number(like)) {
        fsk_error_append(error, "frame %d", number);
        return;
    }
    const char *path = path_of(like);
    const char *extension = strrchr(path, '.');
    fsk_error_append(error, "%.*s%0*d%s", (int)(extension - path) - like->digit_count, path,
                     like->digit_count, number, extension);
}

static void report_repeat(const search *in, const fsk_frame_name *a, const fsk_frame_name *b) {
    if (fsk_path_compare(a->text, b->text, SIZE_MAX) == 0) {
        fsk_problems_error(&in->loader->problems, FSK_ERROR_FORMAT,
                           "%s: %s and %s differ only in letter case or Unicode form; remove one",
                           in->query->label, path_of(a), path_of(b));
    } else {
        fsk_problems_error(&in->loader->problems, FSK_ERROR_FORMAT,
                           "%s: %s and %s are both frame %d; remove one", in->query->label,
                           path_of(a), path_of(b), a->number);
    }
}

static bool check_numbers(const search *in, fsk_frame_run frames, int wanted) {
    bool valid = true;
    for (int i = 1; i < frames.count && i <= wanted; i++) {
        const fsk_frame_name *before = &frames.names[i - 1];
        const fsk_frame_name *name = &frames.names[i];
        if (name->number == before->number) {
            report_repeat(in, before, name);
            valid = false;
        } else if (name->number > before->number + 1 && i < wanted) {
            fsk_error error;
            fsk_error_set(&error, FSK_ERROR_FILE, "%s: ", in->query->label);
            append_name(&error, before, before->number + 1);
            fsk_error_append(&error,
                             " is missing, which leaves a gap before %s; add it, or renumber the "
                             "frames",
                             fsk_path_name(path_of(name)));
            fsk_loader_missing(in->loader, &error);
            valid = false;
        }
    }
    return valid;
}

static void report_too_few(const search *in, fsk_frame_run frames) {
    const fsk_frame_name *first = frames.names;
    const fsk_frame_name *last = first + frames.count - 1;
    fsk_error error;
    fsk_error_set(&error, FSK_ERROR_FILE, "%s: %s is %d, but the folder \"%s\" has only %d",
                  in->query->label, in->loader->config->number_key, in->query->count,
                  in->query->dirname, frames.count);
    fsk_error_append(&error, frames.count == 1 ? " frame" : " frames");
    if (first->number != FSK_UNNUMBERED) {
        const bool lacks_start = first->number > 0 && last->number == in->query->count - 1;
        fsk_error_append(&error, ", so ");
        append_name(&error, last, lacks_start ? 0 : last->number + 1);
        fsk_error_append(&error, " is missing");
    }
    fsk_error_append(&error, "; add the rest, or set %s to %d", in->loader->config->number_key,
                     frames.count);
    fsk_loader_missing(in->loader, &error);
}

// How many frames of the run are played; zero after an error.
static int check_run(const search *in, fsk_frame_run frames) {
    const fsk_frames_query *query = in->query;
    fsk_problems *problems = &in->loader->problems;
    const int wanted = query->count > 0 ? query->count : frames.count;
    if (wanted > FSK_MAX_FRAMES) {
        fsk_problems_error(problems, FSK_ERROR_LIMIT,
                           "%s: the folder \"%s\" has %d frames, past the limit of %d a node",
                           query->label, query->dirname, wanted, FSK_MAX_FRAMES);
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
        fsk_problems_warn(problems, "%s: %s is %d, so %s and later frames are never shown",
                          query->label, in->loader->config->number_key, wanted,
                          path_of(&frames.names[wanted]));
    }
    if (frames.count > 1 &&
        (frames.names->number > 0 || !is_named_after_folder(in, frames.names))) {
        fsk_problems_warn(problems,
                          "%s: the frames start at %s; that plays here, but other players look for "
                          "%s_000.png",
                          query->label, path_of(frames.names), in->folder_name);
    }
    return wanted;
}

// The files that may hold a node's frames.
typedef struct listing {
    const char *folder;
    const fsk_source_file *files;
    size_t count;
    size_t folder_bytes; ///< Of their keys.
} listing;

static bool is_picture(const listing *list, const fsk_source_file *file) {
    const char *name = file->key + list->folder_bytes;
    return !strchr(name, '/') && fsk_is_picture_name(name);
}

// If folders differ only in case or Unicode form, uses the one spelled most like the config's.
static size_t list_pictures(const listing *list, fsk_frame_name *names) {
    const size_t size = strlen(list->folder);
    fsk_likeness closest = FSK_LIKENESS_KEY;
    size_t found = 0;
    for (const fsk_source_file *file = list->files; file != list->files + list->count; file++) {
        const fsk_likeness likeness = fsk_path_likeness(file->path, list->folder, size);
        if (likeness >= closest && is_picture(list, file)) {
            found = likeness > closest ? 0 : found;
            closest = likeness;
            names[found++] = (fsk_frame_name){.text = file->key + list->folder_bytes, .file = file};
        }
    }
    return found;
}

static fsk_result find_in_folder(const listing *list, const fsk_source *source, const char *name,
                                 const fsk_source_file **file, fsk_error *error) {
    char path[sizeof(fsk_pack_path) + 16];
    snprintf(path, sizeof path, "%s/%s", list->folder, name);
    return fsk_source_look_up(source, path, file, error);
}

// CainCamera plays the frames packed in a folder, and its loose ones only if that fails.
static fsk_result use_packed_frames(fsk_loader *loader, listing *list, fsk_error *error) {
    fsk_unpack_request request = {.max_count = FSK_MAX_FRAMES,
                                  .max_kept_bytes = loader->options.memory_budget_bytes / 2};
    FSK_TRY(find_in_folder(list, loader->source, "index.idx", &request.index, error));
    FSK_TRY(find_in_folder(list, loader->source, "resource.res", &request.data, error));
    if (request.index && request.data) {
        FSK_TRY(fsk_source_unpack(loader->source, &request, &list->files, &list->count, error));
        list->folder_bytes = strlen(request.data->path) + 1;
    }
    return FSK_OK;
}

static const char *find_animation(const listing *list) {
    static const char *const extensions[] = {".gif", ".apng", ".webm", ".mov", ".mp4"};
    for (size_t i = 0; i < list->count * FSK_COUNT_OF(extensions); i++) {
        const char *path = list->files[i / FSK_COUNT_OF(extensions)].path;
        if (fsk_path_ends_with(path, extensions[i % FSK_COUNT_OF(extensions)])) {
            return path;
        }
    }
    return NULL;
}

// Fails, and reports why, if the folder has no pictures.
static fsk_result list_files(const search *in, listing *list) {
    fsk_loader *loader = in->loader;
    list->files =
        fsk_source_files_under(loader->source, list->folder, &list->count, &list->folder_bytes);
    fsk_error error;
    const fsk_result unpacked = use_packed_frames(loader, list, &error);
    bool has_pictures = false;
    for (size_t i = 0; i < list->count && !has_pictures; i++) {
        has_pictures = is_picture(list, &list->files[i]);
    }
    if (unpacked != FSK_OK && (!has_pictures || fsk_if_fatal(unpacked) != FSK_OK)) {
        return fsk_problems_add(&loader->problems, &error);
    }
    if (unpacked != FSK_OK) {
        fsk_problems_warn(&loader->problems, "%s; the loose frames are played", error.message);
    }
    if (has_pictures) {
        return FSK_OK;
    }
    const char *animation = find_animation(list);
    if (animation) {
        return fsk_problems_error(&loader->problems, FSK_ERROR_FILE,
                                  "%s: %s is not a frame; " FSK_CONVERT_ANIMATION, in->query->label,
                                  animation);
    }
    fsk_error_set(&error, FSK_ERROR_FILE, "%s: %s is \"%s\", but %s%s", in->query->label,
                  in->loader->config->dirname_key, in->query->dirname,
                  list->count ? "that folder has no PNG, JPEG or WebP frames, only files such as "
                              : "there is no such folder beside the config, or it is empty",
                  list->count ? list->files[0].path : "");
    return fsk_loader_missing(loader, &error);
}

fsk_result fsk_frames_find(fsk_loader *loader, const fsk_frames_query *query,
                           fsk_sequence *sequence) {
    const fsk_allocator *allocator = &loader->options.allocator;
    const fsk_pack_path folder = fsk_loader_path(loader, NULL, query->dirname);
    search in = {.loader = loader,

                 .query = query,
                 .folder_name = fsk_path_name(query->dirname)};
    listing list = {.folder = folder.text};
    sequence->count = 0;
    const fsk_result listed = list_files(&in, &list);
    if (listed != FSK_OK) {
        return fsk_if_fatal(listed);
    }
    fsk_path_make_key(in.folder_name, &in.folder_name_key);
    fsk_frame_name *names = fsk_alloc_zeroed(allocator, list.count, sizeof *names);
    if (!names) {
        return fsk_loader_out_of_memory(loader);
    }
    fsk_frame_run frames;
    const bool is_chosen = choose_run(&in, names, list_pictures(&list, names), &frames);
    const int count = is_chosen ? check_run(&in, frames) : 0;
    sequence->frames = FSK_ARENA_NEW(loader->arena, fsk_frame_file, (size_t)count);
    for (; sequence->frames && sequence->count < count; sequence->count++) {
        sequence->frames[sequence->count].file = frames.names[sequence->count].file;
    }
    fsk_free(allocator, names);
    return sequence->frames ? FSK_OK : fsk_loader_out_of_memory(loader);
}
