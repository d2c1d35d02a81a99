// Reads JSON objects into structs as tables of keys describe them, and reports what is wrong.
//
// Configs are written by hand, so whatever has one meaning is accepted: keys and names in any
// case, numbers in quotes, true for 1, and null or "" for a key that is absent.
#pragma once

#include "config/config.h"
#include "config/problems.h"
#include "core/memory.h"

#include <cJSON.h>

typedef struct fsk_reader {
    const char *file_name;
    char path[96]; ///< Of the value being read: "nodes[1].facePos".
    fsk_arena *arena;
    fsk_problems *problems;
    fsk_config *config;
    fsk_result result; ///< Of the first error.
    /// While a node is read: its type, and a test for keys that only other types have.
    const char *node_type;
    bool (*is_key_of_other_type)(const char *type, const char *key);
} fsk_reader;

typedef struct fsk_key fsk_key;

/// Checks `value` and stores it in `field`; or reports it, leaves `field` usable and returns false.
typedef bool fsk_read(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field);

/// A table ends with a key without a name. Keys are read in the table's order.
struct fsk_key {
    const char *name;
    fsk_read *read;             ///< NULL for a key that is ignored, or is read before the others.
    size_t offset;              ///< Of the field, within the struct that the table fills.
    double min, max;            ///< Of a number.
    const char *const *choices; ///< The names that it can be, ending with NULL.
    const fsk_key *members;     ///< Of an object, or of the objects in a list.
    bool required;
    bool changes; ///< While playing: it is a property, and its field is floats.
};

enum {
    FSK_MAX_KEYS = 64 ///< In one table.
};

/// Bounds that no pack comes near, and that keep the player's arithmetic in range.
#define FSK_RATIO_RANGE .min = 0.0001, .max = 10000
#define FSK_OFFSET_RANGE .min = -1000, .max = 1000
#define FSK_ROTATION_RANGE .min = -36000, .max = 36000
#define FSK_SIZE_RANGE .min = 1, .max = 65536
#define FSK_DURATION_RANGE .min = 1, .max = 3600000
#define FSK_FADE_RANGE .min = 0, .max = 60000

fsk_read fsk_read_float;        ///< float
fsk_read fsk_read_integer;      ///< int
fsk_read fsk_read_milliseconds; ///< int64_t, in microseconds
fsk_read fsk_read_vector;       ///< float[3]
fsk_read fsk_read_direction;    ///< float[3], made a unit vector
fsk_read fsk_read_flag;         ///< bool
fsk_read fsk_read_level;        ///< float: a flag, as 0 or 1
fsk_read fsk_read_color;        ///< float[3]: "#rrggbb", from 0 to 1 and still in sRGB
fsk_read fsk_read_text;         ///< const char *
fsk_read fsk_read_path;         ///< const char *: within the pack, with single `/` between names
fsk_read fsk_read_choice;       ///< int or an enum: the index among the key's choices
fsk_read fsk_read_object;       ///< the struct that the key's members fill
fsk_read fsk_read_json;         ///< const cJSON *, valid only while the config is read

typedef struct fsk_list_format {
    int max_count;
    size_t element_size;
    fsk_read *read_element; ///< Is given the list's own key.
} fsk_list_format;

/// Keeps the valid elements, and returns their count.
int fsk_read_list(fsk_reader *reader, const fsk_key *key, const cJSON *value, fsk_list_format list,
                  void *elements);

/// Whether `value` is a number, one in quotes, or true or false. Reports nothing.
bool fsk_value_to_number(const cJSON *value, double *number);

/// The member with this name in any case, or NULL if it is absent or `object` is none.
const cJSON *fsk_value_member(const cJSON *object, const char *name);

/// The key with this name in any case, or NULL.
const fsk_key *fsk_key_find(const fsk_key *keys, const char *name);

/// The index of `name`, in any case, among names that end with NULL; or FSK_NONE.
int fsk_name_index(const char *const *names, const char *name);

/// Adds to the path, and returns what fsk_reader_leave needs to take that off again.
FSK_PRINTF(2) size_t fsk_reader_enter(fsk_reader *reader, const char *format, ...);
void fsk_reader_leave(fsk_reader *reader, size_t mark);

/// Reports "<file>: <path> <words>", and returns false.
FSK_PRINTF(3) bool fsk_reader_fail(fsk_reader *reader, fsk_result code, const char *format, ...);

/// Reports "<file>: <path> is <value>, but <words>", and returns false.
FSK_PRINTF(3)
bool fsk_reader_refuse(fsk_reader *reader, const cJSON *value, const char *format, ...);

FSK_PRINTF(2) void fsk_reader_warn(fsk_reader *reader, const char *format, ...);

/// If `object` has this key, warns "<key> does nothing <reason>".
void fsk_reader_warn_if_given(fsk_reader *reader, const cJSON *object, const char *key,
                              const char *reason);

/// Zeroed memory from the arena. On failure, reports it and returns NULL.
void *fsk_reader_allocate(fsk_reader *reader, size_t count, size_t item_size);

/// Text from the arena. On failure, reports it and returns NULL.
char *fsk_reader_join(fsk_reader *reader, const char *first, const char *between, const char *last);
