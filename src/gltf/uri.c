#include "gltf/uri.h"

#include "core/source.h"
#include "gltf/fields.h"

#include <string.h>

bool fsk_gltf_is_data_uri(const char *uri) {
    return fsk_path_compare(uri, "data:", strlen("data:")) == 0;
}

static int hex_value(char letter) {
    static const char digits[] = "0123456789abcdef";
    const char *digit = letter >= '0' ? strchr(digits, letter | ('a' - 'A')) : NULL;
    return digit ? (int)(digit - digits) : -1;
}

// Decodes the next byte of percent-encoded text. A % without two hex digits is kept.
static char decode_byte(const char **text) {
    const char *at = *text;
    if (at[0] == '%' && hex_value(at[1]) >= 0 && hex_value(at[2]) >= 0) {
        *text += 3;
        return (char)(hex_value(at[1]) * 16 + hex_value(at[2]));
    }
    *text += 1;
    return at[0];
}

static fsk_gltf_bytes decode_data(fsk_gltf *gltf, const cJSON *uri) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = strstr(uri->valuestring, ";base64,");
    if (!text) {
        FSK_GLTF_REFUSE(gltf, uri, "holds data that is not base64; export the model again");
        return (fsk_gltf_bytes){0};
    }
    text += strlen(";base64,");
    uint8_t *data = fsk_gltf_alloc(gltf, &gltf->scratch, strlen(text) / 4 + 1, 3);
    int8_t values[256];
    memset(values, -1, sizeof values);
    for (int8_t i = 0; digits[i]; i++) {
        values[(uint8_t)digits[i]] = i;
    }
    size_t size = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    while (data && *text) {
        const uint8_t letter = (uint8_t)decode_byte(&text);
        if (values[letter] >= 0) {
            bits = (bits & 0xFF) << 6 | (uint32_t)values[letter];
            bit_count += 6;
        } else if (letter != '=' && letter > ' ') {
            FSK_GLTF_REFUSE(gltf, uri, "has '%c' in its base64 data; export the model again",
                            letter);
            return (fsk_gltf_bytes){0};
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            data[size++] = (uint8_t)(bits >> bit_count);
            // Counting the work also lets the host cancel.
            if (size % 65536 == 0 && !fsk_gltf_count_work(gltf, uri, 65536 / 4)) {
                return (fsk_gltf_bytes){0};
            }
        }
    }
    return (fsk_gltf_bytes){data, size};
}

static bool decode_path(fsk_gltf *gltf, const cJSON *uri, char normal[FSK_MAX_PATH_BYTES + 1]) {
    char path[FSK_MAX_PATH_BYTES + 1];
    size_t size = 0;
    for (const char *text = uri->valuestring; *text; size++) {
        if (size == FSK_MAX_PATH_BYTES) {
            fsk_gltf_fail(gltf, FSK_ERROR_LIMIT, uri, "is longer than the limit of %zu bytes",
                          size);
            return false;
        }
        path[size] = decode_byte(&text);
        if (path[size] == '\\') { // Exporters on Windows write these.
            path[size] = '/';
        }
    }
    path[size] = '\0';
    const bool has_scheme_or_drive = path[strcspn(path, ":/")] == ':';
    if (strlen(path) < size || has_scheme_or_drive || !fsk_path_normalise(path, normal) ||
        !normal[0]) {
        FSK_GLTF_REFUSE(gltf, uri,
                        "is \"%.200s\", which is not a file inside the model's folder; put the "
                        "file beside the model and name it by a relative path, or export a .glb",
                        uri->valuestring);
    }
    return !fsk_gltf_failed(gltf);
}

void fsk_gltf_check_uri(fsk_gltf *gltf, const cJSON *owner) {
    const char *text = fsk_gltf_text(gltf, owner, "uri", NULL);
    char path[FSK_MAX_PATH_BYTES + 1];
    if (text && !fsk_gltf_is_data_uri(text)) {
        decode_path(gltf, fsk_json_member(owner, "uri"), path);
    }
}

fsk_gltf_bytes fsk_gltf_read_uri(fsk_gltf *gltf, const cJSON *owner) {
    const cJSON *uri = fsk_gltf_required(gltf, owner, "uri");
    const char *text = fsk_gltf_text(gltf, owner, "uri", "");
    fsk_gltf_bytes bytes = {0};
    char path[FSK_MAX_PATH_BYTES + 1];
    if (fsk_gltf_failed(gltf)) {
        return bytes;
    }
    if (fsk_gltf_is_data_uri(text)) {
        return decode_data(gltf, uri);
    }
    const bool fetched = decode_path(gltf, uri, path) &&
                         fsk_gltf_check(gltf, uri,
                                        gltf->files.fetch(gltf->files.user, path, &gltf->scratch,
                                                          &bytes, gltf->error));
    return fetched ? bytes : (fsk_gltf_bytes){0};
}

fsk_gltf_bytes fsk_gltf_read_image(fsk_gltf *gltf, const cJSON *image) {
    const int32_t view = fsk_gltf_reference(gltf, image, "bufferView", FSK_GLTF_VIEWS);
    return view == FSK_GLTF_NONE ? fsk_gltf_read_uri(gltf, image) : gltf->views[view].bytes;
}
