/// What every module shares: results, errors, the allocator and file sources.
///
/// The library has no global state, never prints and never aborts. A call that fails leaves its
/// object as it was. Angles are in radians unless named `_degrees`; other units are in the names.
#ifndef FSK_CORE_H
#define FSK_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FSK_VERSION_MAJOR 1
#define FSK_VERSION_MINOR 1
#define FSK_VERSION_PATCH 0

#ifdef __cplusplus

#define FSK_API extern "C" __attribute__((visibility("default")))
#define FSK_INIT(type)                                                                             \
    ([] {                                                                                          \
        type value{};                                                                              \
        value.struct_size = sizeof value;                                                          \
        return value;                                                                              \
    }())

#else

#define FSK_API __attribute__((visibility("default")))

/// Makes a struct that starts with `struct_size`, which lets a later library tell which fields the
/// program knew. Fields left out are zero, and zero means the default.
///
///     fsk_view view = FSK_INIT(fsk_view, .width_px = 720, .height_px = 1280);
///
/// In C++ it takes the type alone; assign the fields afterwards. Swift uses init.h.
#define FSK_INIT(...)                                                                              \
    FSK_INIT_SECOND(FSK_INIT_SECOND(__VA_ARGS__, FSK_INIT_NO_FIELDS, )(), FSK_INIT_FIELDS, )       \
    (__VA_ARGS__)

// C11 does not let `...` be left out, so a type without fields needs a macro of its own. It is
// chosen when the second argument is missing: FSK_INIT_NO_FIELDS() then takes that place.
#define FSK_INIT_FIELDS(type, ...) ((type){.struct_size = sizeof(type), __VA_ARGS__})
#define FSK_INIT_TYPE(type) FSK_INIT_FIELDS(type, )
#define FSK_INIT_NO_FIELDS() , FSK_INIT_TYPE
#define FSK_INIT_SECOND(...) FSK_INIT_SECOND_OF(__VA_ARGS__)
#define FSK_INIT_SECOND_OF(first, second, ...) second

#endif

typedef enum fsk_result {
    FSK_OK = 0,
    FSK_ERROR_ARGUMENT,     ///< The call was wrong: a null, a size or a name.
    FSK_ERROR_MEMORY,       ///< An allocation failed.
    FSK_ERROR_FILE,         ///< A file is missing or cannot be read.
    FSK_ERROR_FORMAT,       ///< A file's content is wrong.
    FSK_ERROR_LIMIT,        ///< The input is past a limit in docs/limits.md.
    FSK_ERROR_UNSUPPORTED,  ///< Valid, but this build or device lacks the feature.
    FSK_ERROR_NEWER_FORMAT, ///< The pack needs a newer library.
    FSK_ERROR_CANCELLED,    ///< The host's progress callback stopped the work.
    FSK_ERROR_GL,           ///< No current context, or an OpenGL call failed.
} fsk_result;

/// Filled by a call that fails, and untouched by one that succeeds. Every `error` may be NULL.
typedef struct fsk_error {
    fsk_result code;
    char message[1020]; ///< UTF-8: where, what and how to fix it.
} fsk_error;

/// The host's heap. All zero means malloc and free. Both functions must be safe from any thread
/// and outlive every object made with them. Only cJSON, minizip and libwebp use malloc.
typedef struct fsk_allocator {
    void *(*allocate)(void *user, size_t size); ///< Aligned as by malloc; NULL on failure.
    void (*release)(void *user, void *memory);  ///< Never given NULL.
    void *user;
} fsk_allocator;

/// Takes one file's path, relative to the source with `/` between folders, and its size.
/// Returns false when the listing should stop.
typedef bool (*fsk_file_visitor)(void *context, const char *path, uint64_t size_bytes);

/// Files that the host reads for us, from an Android asset manager, say. The calls may come from
/// any thread, but never two at once.
typedef struct fsk_file_source {
    uint32_t struct_size;
    /// Calls `visit` for every file, those in folders too. Returns false if it could not list.
    bool (*list)(void *user, fsk_file_visitor visit, void *context);
    /// Fills `buffer` with the first `size_bytes` of a listed file. Returns false on failure.
    bool (*read)(void *user, const char *path, void *buffer, size_t size_bytes);
    /// Optional. Called once, when the library is done with the source, also after a failed open.
    void (*close)(void *user);
    void *user;
} fsk_file_source;

/// The version of the library that is running, such as "1.1.0".
FSK_API const char *fsk_version(void);

#endif
