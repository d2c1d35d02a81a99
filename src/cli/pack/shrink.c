#include "pack/shrink.h"

#include "core/json.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MARGIN_PX = 4, ///< Keeps the edge transparent in smaller mip levels too.
    ALIGNMENT_PX = 4,
};

typedef struct shrinker {
    pack_files *files;
    int webp_quality;
    cJSON *config;
    const char *config_name;
    int folder_bytes; ///< Of the config's own folder in that name, with its slash.
    bool has_changed;
} shrinker;

/// The frames in one folder, and the box round what any of them shows.
typedef struct sequence {
    const char *dirname;
    int width_px, height_px; ///< Zero if the frames differ.
    int left, top, right, bottom;
} sequence;

static const char *text_of(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

// Whether a path as a config may spell it starts `name`. Returns the rest of that, or NULL.
static const char *after_path(const char *name, const char *path) {
    while (path[0] == '.' && (path[1] == '/' || path[1] == '\\')) {
        path += 2;
    }
    for (; *path && !(strchr("/\\", *path) && !path[1]); path++, name++) {
        if (*path == '\\' ? *name != '/' : strncasecmp(path, name, 1) != 0) {
            return NULL;
        }
    }
    return name;
}

static bool is_in_folder(const shrinker *job, const named_file *file, const char *dirname) {
    const bool is_within = strncmp(file->name, job->config_name, (size_t)job->folder_bytes) == 0;
    const char *rest =
        is_within && dirname[0] ? after_path(file->name + job->folder_bytes, dirname) : NULL;
    return rest && rest[0] == '/' && !strchr(rest + 1, '/') && picture_is_named(rest);
}

static bool is_named_by(const shrinker *job, const named_file *file, const char *path) {
    const char *rest = path[0] && strlen(file->name) > (size_t)job->folder_bytes
                           ? after_path(file->name + job->folder_bytes, path)
                           : NULL;
    return rest && !rest[0];
}

static cJSON *node_at(const shrinker *job, size_t index, fsk_node_info *info) {
    *info = FSK_INIT(fsk_node_info);
    return fsk_pack_get_node(job->files->pack, index, info)
               ? cJSON_GetArrayItem(cJSON_GetObjectItem(job->config, "nodes"), (int)index)
               : NULL;
}

static bool has_frames(const shrinker *job, size_t node) {
    fsk_property_info property = FSK_INIT(fsk_property_info);
    bool has_picture = false;
    for (size_t i = 0; fsk_pack_get_property(job->files->pack, node, i, &property); i++) {
        has_picture |= strcmp(property.key, "picture") == 0;
    }
    return has_picture;
}

typedef enum folder_use {
    USE_AS_QUADS,
    USE_AS_FRAMES, ///< Of a kind that needs their whole size.
    USE_OTHERWISE, ///< A picture there may be a texture or a table, or an earlier node has the
                   ///< folder.
} folder_use;

static folder_use find_use(const shrinker *job, const named_file *frame, size_t first_node) {
    folder_use use = USE_AS_QUADS;
    fsk_node_info info;
    const cJSON *node = NULL;
    for (size_t i = 0; (node = node_at(job, i, &info)); i++) {
        const bool is_within =
            after_path(frame->name + job->folder_bytes, text_of(node, "dirname")) &&
            text_of(node, "dirname")[0];
        if (has_frames(job, i)
                ? i < first_node && is_in_folder(job, frame, text_of(node, "dirname"))
                : is_within) {
            return USE_OTHERWISE;
        }
        const bool is_quad = strcmp(info.kind, "2dAnim") == 0 || strcmp(info.kind, "screen") == 0;
        if (is_in_folder(job, frame, text_of(node, "dirname")) &&
            (!is_quad || cJSON_HasObjectItem(node, "trimmed") ||
             cJSON_HasObjectItem(node, "width") != cJSON_HasObjectItem(node, "height"))) {
            use = USE_AS_FRAMES;
        }
    }
    return is_named_by(job, frame,
                       text_of(cJSON_GetObjectItem(job->config, "lighting"), "environment"))
               ? USE_OTHERWISE
               : use;
}

static void include_pixel(sequence *frames, int x, int y) {
    frames->left = x < frames->left ? x : frames->left;
    frames->top = y < frames->top ? y : frames->top;
    frames->right = x >= frames->right ? x + 1 : frames->right;
    frames->bottom = y >= frames->bottom ? y + 1 : frames->bottom;
}

static void include_frame(const picture *image, bool is_first, sequence *frames) {
    const bool is_alike =
        is_first || (frames->width_px == image->width_px && frames->height_px == image->height_px);
    frames->width_px = is_alike ? image->width_px : 0;
    frames->height_px = is_alike ? image->height_px : 0;
    for (int y = 0; y < image->height_px; y++) {
        for (int x = 0; x < image->width_px; x++) {
            if (picture_pixel(image, x, y)[3]) {
                include_pixel(frames, x, y);
            }
        }
    }
}

static void widen(int *low, int *high, int side_px) {
    *low = *low > MARGIN_PX ? (*low - MARGIN_PX) / ALIGNMENT_PX * ALIGNMENT_PX : 0;
    *high = (*high + MARGIN_PX + ALIGNMENT_PX - 1) / ALIGNMENT_PX * ALIGNMENT_PX;
    *high = *high < side_px ? *high : side_px;
}

// Sets `width_px` to zero if there is nothing to cut off.
static fsk_result measure(const shrinker *job, sequence *frames, fsk_error *error) {
    bool is_first = true;
    for (const named_file *file = job->files->files; file < job->files->files + job->files->count;
         file++) {
        picture image = {0};
        if (is_in_folder(job, file, frames->dirname)) {
            TRY(picture_decode(file->file.bytes, file->file.size, file->name, &image, error));
            include_frame(&image, is_first, frames);
            picture_destroy(&image);
            is_first = false;
        }
    }
    const bool shows = frames->right > 0;
    widen(&frames->left, &frames->right, frames->width_px);
    widen(&frames->top, &frames->bottom, frames->height_px);
    frames->width_px *= shows && (frames->right - frames->left < frames->width_px ||
                                  frames->bottom - frames->top < frames->height_px);
    return FSK_OK;
}

static fsk_result encode(const shrinker *job, const named_file *file, const sequence *frames,
                         file_bytes *encoded, fsk_error *error) {
    picture image;
    picture part = {0};
    TRY(picture_decode(file->file.bytes, file->file.size, file->name, &image, error));
    const bool cuts = frames->width_px > 0;
    fsk_result result =
        picture_create(cuts ? frames->right - frames->left : image.width_px,
                       cuts ? frames->bottom - frames->top : image.height_px, &part, error);
    if (result == FSK_OK) {
        picture_cut(&image, cuts ? frames->left : 0, cuts ? frames->top : 0, &part);
        result = job->webp_quality ? encode_webp(&part, job->webp_quality, encoded, error)
                                   : encode_png(&part, encoded, error);
    }
    picture_destroy(&part);
    picture_destroy(&image);
    return result;
}

static void set_item(cJSON *object, const char *key, cJSON *item) {
    cJSON_DeleteItemFromObject(object, key);
    cJSON_AddItemToObject(object, key, item);
}

// A node may declare another size than its files have.
static void note_trimming(shrinker *job, const named_file *frame, const sequence *frames) {
    fsk_node_info info;
    cJSON *node = NULL;
    for (size_t i = 0; (node = node_at(job, i, &info)); i++) {
        if (!is_in_folder(job, frame, text_of(node, "dirname"))) {
            continue;
        }
        const char *const keys[2] = {"width", "height"};
        const int sides_px[2] = {frames->width_px, frames->height_px};
        double box[4] = {frames->left, frames->top, frames->right - frames->left,
                         frames->bottom - frames->top};
        for (int axis = 0; axis < 2; axis++) {
            const cJSON *given = cJSON_GetObjectItem(node, keys[axis]);
            double side = cJSON_IsNumber(given) ? given->valuedouble
                                                : strtod(text_of(node, keys[axis]), NULL);
            side = side > 0 ? side : sides_px[axis];
            box[axis] *= side / sides_px[axis];
            box[axis + 2] *= side / sides_px[axis];
            set_item(node, keys[axis], cJSON_CreateNumber(side));
        }
        set_item(node, "trimmed", cJSON_CreateDoubleArray(box, 4));
        job->has_changed = true;
    }
}

static fsk_result replace(shrinker *job, named_file *file, file_bytes *encoded, fsk_error *error) {
    const char *extension = job->webp_quality ? "webp" : "png";
    const int stem_bytes = (int)(strrchr(file->name, '.') - file->name);
    const size_t size = (size_t)stem_bytes + sizeof ".webp";
    char *name = malloc(size);
    if (!name) {
        return OUT_OF_MEMORY(error);
    }
    snprintf(name, size, "%.*s.%s", stem_bytes, file->name, extension);
    if (is_named_by(job, file, text_of(job->config, "icon"))) {
        set_item(job->config, "icon", cJSON_CreateString(name + job->folder_bytes));
        job->has_changed = true;
    }
    free(file->name);
    free(file->file.bytes);
    *file = (named_file){name, *encoded};
    *encoded = (file_bytes){0};
    return FSK_OK;
}

// `encoded` has a place for each of the pack's files. All frames are replaced, or none.
static fsk_result shrink_folder(shrinker *job, size_t node, const char *dirname,
                                file_bytes *encoded, fsk_error *error) {
    named_file *files = job->files->files;
    size_t first = 0;
    while (first < job->files->count && !is_in_folder(job, &files[first], dirname)) {
        first++;
    }
    const folder_use use =
        first < job->files->count ? find_use(job, &files[first], node) : USE_OTHERWISE;
    sequence frames = {.dirname = dirname, .left = INT_MAX, .top = INT_MAX};
    TRY(use == USE_AS_QUADS ? measure(job, &frames, error) : FSK_OK);
    long long saved_bytes = 0;
    for (size_t i = first; use != USE_OTHERWISE && i < job->files->count; i++) {
        if (is_in_folder(job, &files[i], dirname)) {
            TRY(encode(job, &files[i], &frames, &encoded[i], error));
            saved_bytes += (long long)files[i].file.size - (long long)encoded[i].size;
        }
    }
    if (saved_bytes > 0 && frames.width_px > 0) {
        note_trimming(job, &files[first], &frames);
    }
    for (size_t i = first; saved_bytes > 0 && i < job->files->count; i++) {
        TRY(is_in_folder(job, &files[i], dirname) ? replace(job, &files[i], &encoded[i], error)
                                                  : FSK_OK);
    }
    return FSK_OK;
}

static fsk_result shrink_nodes(shrinker *job, fsk_error *error) {
    fsk_result result = FSK_OK;
    fsk_node_info info;
    const cJSON *node = NULL;
    for (size_t i = 0; result == FSK_OK && (node = node_at(job, i, &info)); i++) {
        file_bytes *encoded = calloc(job->files->count, sizeof *encoded);
        if (!encoded) {
            return OUT_OF_MEMORY(error);
        }
        result = has_frames(job, i)
                     ? shrink_folder(job, i, text_of(node, "dirname"), encoded, error)
                     : FSK_OK;
        for (size_t file = 0; file < job->files->count; file++) {
            free(encoded[file].bytes);
        }
        free(encoded);
    }
    return result;
}

static bool is_config(const char *name) {
    return strcasecmp(strrchr(name, '/') ? strrchr(name, '/') + 1 : name, "config.json") == 0;
}

fsk_result shrink_frames(pack_files *files, int webp_quality, fsk_error *error) {
    named_file *config = files->files;
    while (config < files->files + files->count && !is_config(config->name)) {
        config++;
    }
    if (config == files->files + files->count) {
        return FSK_OK; // A pack in another dialect keeps its frames.
    }
    char *text = strndup(config->file.bytes, config->file.size);
    if (!text) {
        return OUT_OF_MEMORY(error);
    }
    shrinker job = {files, webp_quality, .config_name = config->name,
                    .folder_bytes = (int)(strlen(config->name) - strlen("config.json"))};
    fsk_json_blank_comments_and_commas(text, strlen(text));
    fsk_result result = fsk_json_parse(text, strlen(text), config->name, &job.config, error);
    result = result == FSK_OK ? shrink_nodes(&job, error) : result;
    char *printed = result == FSK_OK && job.has_changed ? cJSON_Print(job.config) : NULL;
    if (printed) {
        free(config->file.bytes);
        config->file = (file_bytes){printed, strlen(printed)};
    }
    cJSON_Delete(job.config);
    free(text);
    return result == FSK_OK && job.has_changed && !printed ? OUT_OF_MEMORY(error) : result;
}
