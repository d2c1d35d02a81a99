#include "frames/names.h"

#include "core/path.h"

#include <stdlib.h>

enum {
    MAX_DIGITS = 9,
    /// A number's place counts the numbers before it in the name. Later ones are not tried.
    MAX_PLACES = 6,
    BEFORE_EXTENSION = -1,
};

static const char digits[] = "0123456789";

bool fsk_is_picture_name(const char *name) {
    return fsk_path_ends_with(name, ".png") || fsk_path_ends_with(name, ".jpg") ||
           fsk_path_ends_with(name, ".jpeg") || fsk_path_ends_with(name, ".webp");
}

// Where the digits of a number end, or else where the extension starts.
static const char *end_of_number(const char *text, int place) {
    const char *at = text + strcspn(text, digits);
    for (; place != BEFORE_EXTENSION && *at; at += strcspn(at, digits)) {
        const bool follows_at_sign = at > text && at[-1] == '@';
        at += strspn(at, digits);
        const bool is_scale = follows_at_sign && *at == 'x'; // As in @2x.
        if (!is_scale && place-- == 0) {
            return at;
        }
    }
    return strrchr(text, '.');
}

static void split(fsk_frame_name *name, int place) {
    name->prefix_bytes = (int)(end_of_number(name->text, place) - name->text);
    name->digit_count = 0;
    while (name->prefix_bytes > 0 && name->digit_count < MAX_DIGITS &&
           strchr(digits, name->text[name->prefix_bytes - 1])) {
        name->prefix_bytes--;
        name->digit_count++;
    }
    name->number = name->digit_count > 0 ? (int)strtol(name->text + name->prefix_bytes, NULL, 10)
                                         : FSK_UNNUMBERED;
}

// Zero for two names of one run.
static int compare_runs(const fsk_frame_name *a, const fsk_frame_name *b) {
    if (a->number == FSK_UNNUMBERED || b->number == FSK_UNNUMBERED) {
        return a->number == b->number ? strcmp(a->text, b->text) : b->digit_count - a->digit_count;
    }
    return a->prefix_bytes != b->prefix_bytes
               ? a->prefix_bytes - b->prefix_bytes
               : fsk_path_compare(a->text, b->text, (size_t)a->prefix_bytes);
}

static int compare_names(const void *left, const void *right) {
    const fsk_frame_name *a = left;
    const fsk_frame_name *b = right;
    const int order = compare_runs(a, b);
    if (order != 0) {
        return order;
    }
    return a->number != b->number ? a->number - b->number : strcmp(a->text, b->text);
}

static void sort_by(int place, fsk_frame_name *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        split(&names[i], place);
    }
    qsort(names, count, sizeof *names, compare_names);
}

void fsk_frame_names_sort(fsk_frame_name *names, size_t count) {
    sort_by(BEFORE_EXTENSION, names, count);
}

// The most different numbers that one run has.
static int most_frames(const fsk_frame_name *names, size_t count) {
    int most = 0;
    int frames = 0;
    for (size_t i = 0; i < count && names[i].number != FSK_UNNUMBERED; i++) {
        const bool goes_on = i > 0 && compare_runs(&names[i - 1], &names[i]) == 0;
        frames = goes_on ? frames + (names[i].number != names[i - 1].number) : 1;
        most = frames > most ? frames : most;
    }
    return most;
}

void fsk_frame_names_sort_by_counter(fsk_frame_name *names, size_t count, int known_count) {
    int best_place = BEFORE_EXTENSION;
    int needed = known_count + 1;
    int frames = 1;
    for (int place = 0; place < MAX_PLACES && frames > 0 && (size_t)needed <= count; place++) {
        sort_by(place, names, count);
        frames = most_frames(names, count);
        // In a tie the later number wins, since the earlier one repeats throughout its run.
        if (frames >= needed) {
            best_place = place;
            needed = frames;
        }
    }
    sort_by(best_place, names, count);
}

fsk_frame_run fsk_frame_run_from(const fsk_frame_name *first, const fsk_frame_name *end) {
    fsk_frame_run run = {first, 1};
    while (first + run.count < end && compare_runs(first, first + run.count) == 0) {
        run.count++;
    }
    return run;
}
