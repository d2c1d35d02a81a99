// Reads JSON objects into structs as tables of keys describe them, and words what is wrong.
//
// Configs are written by hand, so whatever has one meaning is accepted: keys and names in any
// case, numbers in quotes, true for 1, and null or "" for a key that is absent.
#ifndef FSK_PACK_CONFIG_READER_H
#define FSK_PACK_CONFIG_READER_H

#include "pack/config.h"

#include <cJSON.h>

typedef struct fsk_reader {
    const char *file_name;
    char path[96]; ///< Of the value being read: "nodes[1].facePos".
    fsk_arena *arena;
    fsk_problems *problems;
    fsk_config *config;
    fsk_result result; ///< Of the first error.
    /// The bit of the type of the node being read. Zero elsewhere, and if its type is unknown.
    unsigned node_type;
    const char *node_type_name;
} fsk_reader;

/// Sets of node types.
enum {
    FSK_STICKERS = 1 << FSK_NODE_STICKER,
    FSK_SCREENS = 1 << FSK_NODE_SCREEN,
    FSK_MASKS = 1 << FSK_NODE_MASK,
    FSK_ANIMATED_MODELS = 1 << FSK_NODE_ANIMATED,
    FSK_MODELS = 1 << FSK_NODE_MODEL | FSK_ANIMATED_MODELS,
    FSK_PICTURES = FSK_STICKERS | FSK_SCREENS | FSK_MASKS,
};

typedef struct fsk_key fsk_key;

/// Checks `value` and stores it in `field`; or reports it, leaves `field` usable and returns false.
typedef bool fsk_read(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field);

/// A table ends with a key without a name. Keys are read in the table's order.
struct fsk_key {
    const char *name;
    fsk_read *read;
    size_t offset;              ///< Of the field, within the struct that the table fills.
    double min, max;            ///< Of a number.
    const char *const *choices; ///< The names that it can be, ending with NULL.
    const fsk_key *members;     ///< Of an object, or of the objects in a list.
    uint8_t only_for;           ///< The node types that use the key; zero for all.
    bool required;              ///< Of those that use it.
};

enum {
    FSK_MAX_KEYS = 64 ///< In one table.
};

fsk_read fsk_read_float;        ///< float
fsk_read fsk_read_integer;      ///< int
fsk_read fsk_read_milliseconds; ///< int64_t, in microseconds
fsk_read fsk_read_vector;       ///< float[3]
fsk_read fsk_read_direction;    ///< float[3], made a unit vector
fsk_read fsk_read_flag;         ///< bool
fsk_read fsk_read_text;         ///< const char *
fsk_read fsk_read_path;         ///< const char *: within the pack, with single `/` between names
fsk_read fsk_read_choice;       ///< int or an enum: the index among the key's choices
fsk_read fsk_read_object;       ///< the struct that the key's members fill
fsk_read fsk_read_later;        ///< const cJSON *
fsk_read fsk_read_nothing;

typedef struct fsk_list {
    int max_count;
    size_t element_size;
    fsk_read *read_element; ///< Is given the list's own key.
} fsk_list;

/// Keeps the elements that are right, and returns how many those are.
int fsk_read_list(fsk_reader *reader, const fsk_key *key, const cJSON *value, fsk_list list,
                  void *elements);

/// Whether `value` is a number, one in quotes, or true or false. Reports nothing.
bool fsk_value_to_number(const cJSON *value, double *number);

/// The member with this name in any case, or NULL if it is absent or `object` is none.
const cJSON *fsk_value_member(const cJSON *object, const char *name);

/// The key with this name in any case, or NULL.
const fsk_key *fsk_key_find(const fsk_key *keys, const char *name);

/// The index of `name`, in any case, among names that end with NULL; or FSK_NONE.
int fsk_name_index(const char *const *names, const char *name);

/// Appends "a, b or c" to a message.
void fsk_append_names(fsk_error *message, const char *const *names);

/// Adds to the path, and returns what fsk_reader_leave needs to take that off again.
FSK_PRINTF(2) size_t fsk_reader_enter(fsk_reader *reader, const char *format, ...);
void fsk_reader_leave(fsk_reader *reader, size_t mark);

/// Reports "<file>: <path> <words>", and returns false.
FSK_PRINTF(3) bool fsk_reader_fail(fsk_reader *reader, fsk_result code, const char *format, ...);

/// Reports "<file>: <path> is <value>, but <words>", and returns false.
FSK_PRINTF(3)
bool fsk_reader_refuse(fsk_reader *reader, const cJSON *value, const char *format, ...);

FSK_PRINTF(2) void fsk_reader_warn(fsk_reader *reader, const char *format, ...);

/// Zeroed memory from the arena; or reports its lack and returns NULL.
void *fsk_reader_allocate(fsk_reader *reader, size_t count, size_t item_size);

/// Text from the arena; or reports its lack and returns NULL.
char *fsk_reader_join(fsk_reader *reader, const char *first, const char *between, const char *last);

#endif
