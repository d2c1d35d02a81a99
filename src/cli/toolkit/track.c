#include "toolkit/track.h"

#include "core/json.h"
#include "core/memory.h"
#include "toolkit/failure.h"
#include "toolkit/file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILE_LIMIT_MIB = 128,
    MAX_SIDE_PX = 65535,
};
static const double largest_exact_integer = 9007199254740991.0;

static const char *const layout_names[] = {
    [FSK_LAYOUT_FACEPP106] = "facepp106",
    [FSK_LAYOUT_MEDIAPIPE468] = "mediapipe468",
    [FSK_LAYOUT_MEDIAPIPE478] = "mediapipe478",
    [FSK_LAYOUT_IBUG68] = "ibug68",
    [FSK_LAYOUT_TABLE] = "table",
    [FSK_LAYOUT_CONTOURS] = "contours",
    [FSK_LAYOUT_MLKIT133] = "mlkit133",
    [FSK_LAYOUT_VISION76] = "vision76",
    NULL,
};

static const char *const feature_names[] = {
    [FSK_FEATURE_EYE] = "eye",
    [FSK_FEATURE_PUPIL] = "pupil",
    [FSK_FEATURE_BROW] = "brow",
    [FSK_FEATURE_BROW_TOP] = "browTop",
    [FSK_FEATURE_BROW_BOTTOM] = "browBottom",
    [FSK_FEATURE_JAW] = "jaw",
    [FSK_FEATURE_OVAL] = "oval",
    [FSK_FEATURE_NOSE_RIDGE] = "noseRidge",
    [FSK_FEATURE_NOSE_BASE] = "noseBase",
    [FSK_FEATURE_OUTER_LIPS] = "outerLips",
    [FSK_FEATURE_INNER_LIPS] = "innerLips",
    [FSK_FEATURE_UPPER_LIP_TOP] = "upperLipTop",
    [FSK_FEATURE_UPPER_LIP_BOTTOM] = "upperLipBottom",
    [FSK_FEATURE_LOWER_LIP_TOP] = "lowerLipTop",
    [FSK_FEATURE_LOWER_LIP_BOTTOM] = "lowerLipBottom",
    [FSK_FEATURE_MOUTH_CORNER] = "mouthCorner",
    NULL,
};

typedef struct reader {
    const char *path;
    const cJSON *root;
    track *loaded;
    fsk_error *error;
    fsk_tracking common; ///< What all frames share.
    int axis_count;      ///< Of the current frame's points; 0 until the first.
} reader;

/// Reports `object`'s member `key`, or `object` itself if `key` is NULL, in a message like
/// `a.json: frames[2].id is "a", but must be a number`.
static fsk_result refuse(const reader *in, const cJSON *object, const char *key,
                         const char *wanted) {
    const cJSON *value = key ? fsk_json_member(object, key) : object;
    char *text = value ? cJSON_PrintUnformatted(value) : NULL;
    const char *start = object == in->root ? (key ? "" : "the file") : (key ? "." : "");
    failure_set(in->error, FSK_ERROR_FORMAT, "%s%s is %.40s%s, but must be %s", start,
                key ? key : "", text ? text : "missing", text && strlen(text) > 40 ? "..." : "",
                wanted);
    cJSON_free(text);
    fsk_json_prefix_path(in->root, object, in->error);
    return FAILURE(in->error, FSK_ERROR_FORMAT, "%s: %s", in->path, in->error->message);
}

/// Also accepts a number in quotes, as JavaScript's toFixed writes it. NaN for anything else.
static double number_of(const cJSON *value) {
    const char *text = cJSON_GetStringValue(value);
    char *end = NULL;
    const double number = text ? strtod(text, &end) : cJSON_GetNumberValue(value);
    return text && (end == text || *end) ? NAN : number;
}

/// Trackers may report NaN. JavaScript writes it as null; for Python, see blank_non_finite.
static fsk_result read_float(const reader *in, const cJSON *value, float *number) {
    const char *text = cJSON_GetStringValue(value);
    const bool is_nan = text ? !*text || strcmp(text, "NaN") == 0 : cJSON_IsNull(value);
    *number = (float)number_of(value);
    return is_nan || !isnan(*number) ? FSK_OK : refuse(in, value, NULL, "a number");
}

static fsk_result read_floats(const reader *in, const cJSON *list, int count, const char *wanted,
                              float *numbers) {
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != count) {
        return refuse(in, list, NULL, wanted);
    }
    for (const cJSON *item = list->child; item; item = item->next) {
        TRY(read_float(in, item, numbers++));
    }
    return FSK_OK;
}

static fsk_result read_integer(const reader *in, const cJSON *object, const char *key, double min,
                               double max, double *number) {
    char wanted[96];
    snprintf(wanted, sizeof wanted, "a whole number from %.0f to %.0f", min, max);
    *number = number_of(fsk_json_member(object, key));
    const bool valid = *number >= min && *number <= max && *number == floor(*number);
    return valid ? FSK_OK : refuse(in, object, key, wanted);
}

static fsk_result read_flag(const reader *in, const char *key, bool *flag) {
    const cJSON *value = fsk_json_member(in->root, key);
    *flag = cJSON_IsTrue(value);
    return !value || cJSON_IsBool(value) ? FSK_OK : refuse(in, in->root, key, "true or false");
}

/// `names` ends in NULL.
static fsk_result read_name(const reader *in, const cJSON *object, const char *key,
                            const char *const *names, int *index) {
    const char *text = cJSON_GetStringValue(fsk_json_member(object, key));
    char wanted[256] = "one of";
    for (*index = 0; names[*index]; ++*index) {
        if (text && strcmp(text, names[*index]) == 0) {
            return FSK_OK;
        }
        const size_t used = strlen(wanted);
        snprintf(wanted + used, sizeof wanted - used, "%s %s", *index ? "," : "", names[*index]);
    }
    return refuse(in, object, key, wanted);
}

/// A JSON array, and zeroed memory for as many items.
typedef struct list {
    const cJSON *first;
    void *items;
    uint32_t count;
} list;

static fsk_result open_list(reader *in, const cJSON *object, const char *key, const char *wanted,
                            size_t item_size, list *opened) {
    const cJSON *array = fsk_json_member(object, key);
    if (!array || !cJSON_IsArray(array)) {
        return refuse(in, object, key, wanted);
    }
    const uint32_t count = (uint32_t)cJSON_GetArraySize(array);
    *opened = (list){array->child, fsk_arena_alloc(in->loaded->arena, count, item_size), count};
    return opened->items ? FSK_OK : OUT_OF_MEMORY(in->error);
}

static fsk_result read_points(reader *in, const cJSON *object, const void **points,
                              uint32_t *count) {
    list all = {0};
    TRY(open_list(in, object, "points", "a list of points", 3 * sizeof(float), &all));
    *points = all.items;
    *count = all.count;
    float *point = all.items;
    for (const cJSON *item = all.first; item; item = item->next, point += 3) {
        const char *wanted = in->axis_count == 3 ? "[x, y, z], like the points before it"
                                                 : "[x, y], like the points before it";
        if (in->axis_count == 0) {
            in->axis_count = cJSON_GetArraySize(item) == 3 ? 3 : 2;
            wanted = "[x, y] or [x, y, z]";
        }
        TRY(read_floats(in, item, in->axis_count, wanted, point));
    }
    return FSK_OK;
}

static fsk_result read_contours(reader *in, const cJSON *object, fsk_face *face) {
    list all = {0};
    TRY(open_list(in, object, "contours", "a list of {\"feature\", \"points\"}",
                  sizeof(fsk_contour), &all));
    face->contours = all.items;
    face->contour_count = all.count;
    fsk_contour *contour = all.items;
    for (const cJSON *item = all.first; item; item = item->next, contour++) {
        int feature = 0;
        TRY(read_name(in, item, "feature", feature_names, &feature));
        contour->feature = (fsk_feature)feature;
        TRY(read_points(in, item, &contour->points, &contour->point_count));
    }
    return FSK_OK;
}

static fsk_result read_shapes(reader *in, const cJSON *shapes, fsk_face *face) {
    if (!cJSON_IsObject(shapes)) {
        return refuse(in, shapes, NULL, "like {\"jawOpen\": 0.5}");
    }
    float *weights = FSK_ARENA_NEW(in->loaded->arena, float, FSK_SHAPE_COUNT);
    if (!weights) {
        return OUT_OF_MEMORY(in->error);
    }
    face->shapes = weights;
    for (const cJSON *item = shapes->child; item; item = item->next) {
        const fsk_blend_shape shape = fsk_shape_find(item->string);
        if (shape < FSK_SHAPE_COUNT) {
            TRY(read_float(in, item, &weights[shape]));
        } else if (strcmp(item->string, "_neutral") != 0) {
            return refuse(in, item, NULL, "under one of ARKit's 52 names, such as jawOpen");
        }
    }
    return FSK_OK;
}

static fsk_result read_angles(const reader *in, const cJSON *object, fsk_face *face) {
    static const char *const keys[] = {"yaw", "pitch", "roll"};
    float *const angles[] = {&face->yaw, &face->pitch, &face->roll};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const cJSON *angle = fsk_json_member(object, keys[i]);
        if (angle) {
            TRY(read_float(in, angle, angles[i]));
            face->has_angles = true;
        }
    }
    return FSK_OK;
}

static fsk_result read_face(reader *in, const cJSON *object, fsk_face *face) {
    if (!cJSON_IsObject(object)) {
        return refuse(in, object, NULL, "like {\"id\": 0, \"points\": [...]}");
    }
    if (fsk_json_member(object, "id")) {
        double id = 0;
        TRY(read_integer(in, object, "id", -largest_exact_integer, largest_exact_integer, &id));
        face->id = (int64_t)id;
        face->has_id = true;
    }
    const cJSON *box = fsk_json_member(object, "box");
    if (box) {
        float sides[4] = {0};
        TRY(read_floats(in, box, 4, "[x, y, width, height]", sides));
        face->has_box = true;
        face->box_x = sides[0];
        face->box_y = sides[1];
        face->box_width = sides[2];
        face->box_height = sides[3];
    }
    const cJSON *shapes = fsk_json_member(object, "shapes");
    if (shapes) {
        TRY(read_shapes(in, shapes, face));
    }
    TRY(read_angles(in, object, face));
    return in->common.layout == FSK_LAYOUT_CONTOURS
               ? read_contours(in, object, face)
               : read_points(in, object, &face->points, &face->point_count);
}

static fsk_result read_frame(reader *in, const cJSON *object, fsk_tracking *frame) {
    if (!cJSON_IsObject(object)) {
        return refuse(in, object, NULL, "like {\"time_ms\": 0, \"faces\": [...]}");
    }
    const double time_ms = number_of(fsk_json_member(object, "time_ms"));
    if (!(fabs(time_ms) <= TRACK_MAX_TIME_MS)) {
        return refuse(in, object, "time_ms", "a number of milliseconds, up to 1e14");
    }
    list faces = {0};
    TRY(open_list(in, object, "faces", "a list, which is empty if there are none", sizeof(fsk_face),
                  &faces));
    in->axis_count = 0;
    fsk_face *face = faces.items;
    for (const cJSON *item = faces.first; item; item = item->next) {
        TRY(read_face(in, item, face++));
    }
    *frame = in->common;
    frame->time_us = llround(time_ms * 1000);
    frame->faces = faces.items;
    frame->face_count = faces.count;
    frame->has_z = in->axis_count == 3;
    return FSK_OK;
}

static fsk_result read_table(reader *in) {
    list rows = {0};
    TRY(open_list(in, in->root, "table", "a list of {\"landmark\", \"point\", \"weight\"}",
                  sizeof(fsk_layout_term), &rows));
    in->common.table = rows.items;
    in->common.table_count = rows.count;
    fsk_layout_term *term = rows.items;
    for (const cJSON *row = rows.first; row; row = row->next) {
        double landmark = 0;
        double point = 0;
        TRY(read_integer(in, row, "landmark", 0, FSK_LANDMARK_COUNT - 1, &landmark));
        TRY(read_integer(in, row, "point", 0, UINT16_MAX, &point));
        const cJSON *weight = fsk_json_member(row, "weight");
        *term = (fsk_layout_term){.landmark = (uint16_t)landmark, .point = (uint16_t)point};
        TRY(weight ? read_float(in, weight, &term->weight) : refuse(in, row, "weight", "a number"));
        term++;
    }
    return FSK_OK;
}

// Also sets the size of the whole upright picture.
static fsk_result read_crop(reader *in, double width, double height) {
    const cJSON *crop = fsk_json_member(in->root, "tracker_crop");
    float sides[4] = {0, 0, 1, 1};
    if (crop) {
        const char *wanted = "[x, y, width, height], in fractions of the whole picture";
        TRY(read_floats(in, crop, 4, wanted, sides));
        width = round(width / sides[2]);
        height = round(height / sides[3]);
        if (!(width >= 1 && width <= MAX_SIDE_PX && height >= 1 && height <= MAX_SIDE_PX)) {
            return refuse(in, crop, NULL, wanted);
        }
    }
    in->common.crop = (fsk_rect){sides[0], sides[1], sides[2], sides[3]};
    in->loaded->width_px = (int)width;
    in->loaded->height_px = (int)height;
    return FSK_OK;
}

static fsk_result read_picture(reader *in) {
    fsk_tracking *common = &in->common;
    double width = 0;
    double height = 0;
    TRY(read_integer(in, in->root, "width", 1, MAX_SIDE_PX, &width));
    TRY(read_integer(in, in->root, "height", 1, MAX_SIDE_PX, &height));
    common->width_px = (int32_t)width;
    common->height_px = (int32_t)height;

    const cJSON *rotation = fsk_json_member(in->root, "rotation");
    const double degrees = rotation ? number_of(rotation) : 0;
    if (!(fabs(degrees) <= 360 && fmod(degrees, 90) == 0)) {
        return refuse(in, rotation, NULL, "0, 90, 180 or 270");
    }
    common->rotation_degrees = (int32_t)degrees;
    const bool sideways = common->rotation_degrees % 180 != 0;
    TRY(read_crop(in, sideways ? height : width, sideways ? width : height));
    TRY(read_flag(in, "mirrored", &common->mirrored));
    TRY(read_flag(in, "normalized", &common->normalized));
    return read_flag(in, "y_up", &common->y_up);
}

static fsk_result read_root(reader *in) {
    if (!cJSON_IsObject(in->root)) {
        return refuse(in, in->root, NULL, "an object with layout, width, height and frames");
    }
    int layout = 0;
    TRY(read_name(in, in->root, "layout", layout_names, &layout));
    in->common =
        FSK_INIT(fsk_tracking, .layout = (fsk_layout)layout,
                 .point_stride_bytes = 3 * sizeof(float), .face_stride_bytes = sizeof(fsk_face));
    TRY(read_picture(in));
    if (layout == FSK_LAYOUT_TABLE) {
        TRY(read_table(in));
    }

    list frames = {0};
    TRY(open_list(in, in->root, "frames", "a list of frames", sizeof(fsk_tracking), &frames));
    if (frames.count == 0) {
        return refuse(in, in->root, "frames", "a list of at least one frame");
    }
    in->loaded->frames = frames.items;
    for (const cJSON *item = frames.first; item; item = item->next) {
        TRY(read_frame(in, item, &in->loaded->frames[in->loaded->frame_count++]));
    }
    return FSK_OK;
}

// Python writes NaN and Infinity, which are not JSON. Replace each with "", since null is longer
// than NaN.
static void blank_non_finite(char *text) {
    static const char *const words[] = {"NaN", "Infinity", "-Infinity"};
    bool in_string = false;
    for (char *at = text; *at; at++) {
        for (size_t i = 0; i < COUNT_OF(words) && !in_string; i++) {
            if (*at == words[i][0] && strncmp(at, words[i], strlen(words[i])) == 0) {
                memset(at, ' ', strlen(words[i]));
                at[0] = at[1] = '"';
            }
        }
        in_string ^= *at == '"';
        at += *at == '\\' && at[1];
    }
}

fsk_result track_read(const char *path, track *loaded, fsk_error *error) {
    *loaded = (track){0};
    char *text = NULL;
    size_t size = 0;
    TRY(file_load(path, FILE_LIMIT_MIB, &text, &size, error));
    fsk_json_blank_comments_and_commas(text, size);
    blank_non_finite(text);
    cJSON *root = NULL;
    fsk_result result = fsk_json_parse(text, size, path, &root, error);
    free(text);
    loaded->arena = calloc(1, sizeof *loaded->arena);
    if (result == FSK_OK) {
        reader in = {.path = path, .root = root, .loaded = loaded, .error = error};
        result = loaded->arena ? read_root(&in) : OUT_OF_MEMORY(error);
    }
    cJSON_Delete(root);
    if (result != FSK_OK) {
        track_destroy(loaded);
    }
    return result;
}

void track_destroy(track *loaded) {
    if (loaded->arena) {
        fsk_arena_release(loaded->arena);
    }
    free(loaded->arena);
    *loaded = (track){0};
}
