#include "controls.h"

#include "core/text.h"
#include "toolkit/picture.h"

#include <facesticker/property.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

// Reads the whole number that ends at `end_letter`. Returns what follows that, or NULL.
static const char *parse_integer(const char *text, char end_letter, int64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return end != text && *end == end_letter && errno == 0 ? end + (*end != '\0') : NULL;
}

static int check_slot(const arguments *given, const char *option, const char *text, int64_t slot) {
    int count = 0;
    while (argument_operand_at(given, count)) {
        count++;
    }
    return slot >= 0 && slot < count
               ? EXIT_SUCCESS
               : usage_error(given, "--%s is '%s', but the PACKs fill slots 0 to %d", option, text,
                             count - 1);
}

static int apply_face(const arguments *given, fsk_player *player, const char *text) {
    int64_t slot = 0;
    int64_t id = 0;
    const char *rest = parse_integer(text, '=', &slot);
    if (!rest || !parse_integer(rest, '\0', &id)) {
        return usage_error(given, "--face is '%s', but must be a slot and a face's id, like 1=7",
                           text);
    }
    const int status = check_slot(given, "face", text, slot);
    fsk_error error;
    return status == EXIT_SUCCESS
               ? exit_code(fsk_player_set_slot_face(player, (int32_t)slot, &id, &error), &error)
               : status;
}

static bool has_node_named(const fsk_pack *pack, const char *name, size_t size) {
    fsk_node_info node = FSK_INIT(fsk_node_info);
    for (size_t index = 0; fsk_pack_get_node(pack, index, &node); index++) {
        if (strlen(node.name) == size && strncmp(node.name, name, size) == 0) {
            return true;
        }
    }
    return false;
}

// Names and keys may both have dots, so `path` is cut after a node's name if it starts with one.
static void split_path(const fsk_pack *pack, char *path, fsk_property *property) {
    char *dot = path + strcspn(path, ".");
    for (char *other = dot; other; other = strchr(other + 1, '.')) {
        dot = has_node_named(pack, path, (size_t)(other - path)) ? other : dot;
    }
    *dot = '\0';
    int64_t index = 0;
    const bool is_index = !has_node_named(pack, path, strlen(path)) &&
                          parse_integer(path, '\0', &index) && index == (int32_t)index;
    property->node_name = is_index ? NULL : path;
    property->node = (int32_t)index;
    property->key = dot + 1;
}

// Returns how many values there are, or 0.
static size_t parse_values(const char *text, float values[3]) {
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
        values[0] = text[0] == 't' ? 1 : 0;
        return 1;
    }
    if (text[0] == '#') {
        return fsk_text_to_color(text, values) ? 3 : 0;
    }
    for (size_t count = 0; count < 3; count++) {
        char *end = NULL;
        values[count] = strtof(text, &end);
        if (end == text || *end != ',') {
            return end != text && *end == '\0' ? count + 1 : 0;
        }
        text = end + 1;
    }
    return 0;
}

const char *controls_picture_path(const char *text) {
    const char *equals = strchr(text, '=');
    return equals && picture_is_named(equals + 1) ? equals + 1 : NULL;
}

static fsk_result set_picture(fsk_player *player, const fsk_property *property, const char *path,
                              fsk_error *error) {
    picture image;
    TRY(picture_read(path, &image, error));
    const fsk_bitmap bitmap = FSK_INIT(fsk_bitmap, .pixels = image.pixels,
                                       .width_px = image.width_px, .height_px = image.height_px);
    const fsk_result result = fsk_player_set_picture(player, property, &bitmap, error);
    picture_destroy(&image);
    return result;
}

static int apply_setting(const arguments *given, fsk_player *player, fsk_pack *const *packs,
                         const char *text) {
    int64_t slot = 0;
    const char *rest = parse_integer(text, ':', &slot);
    slot = rest ? slot : 0;
    rest = rest ? rest : text;
    const size_t path_size = strcspn(rest, "=");
    char path[2048];
    snprintf(path, sizeof path, "%.*s", (int)path_size, rest);
    if (!rest[path_size] || !strchr(path, '.')) {
        return usage_error(
            given, "--set is '%s', but must be like ears.ratio=1.5 or 1:0.tint=#ff8000", text);
    }
    const int status = check_slot(given, "set", text, slot);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    fsk_property property = FSK_INIT(fsk_property, .slot = (int32_t)slot);
    split_path(packs[slot], path, &property);

    fsk_error error;
    if (controls_picture_path(text)) {
        return exit_code(set_picture(player, &property, controls_picture_path(text), &error),
                         &error);
    }
    float values[3];
    const size_t count = parse_values(rest + path_size + 1, values);
    if (count == 0) {
        return usage_error(
            given,
            "--set is '%s', but its value must be a number, true, false, a colour like "
            "#ff8000, three numbers like 0,90,0, or a .png or .jpg file",
            text);
    }
    return exit_code(fsk_player_set_property(player, &property, values, count, &error), &error);
}

int controls_apply(const arguments *given, fsk_player *player, fsk_pack *const *packs) {
    int status = EXIT_SUCCESS;
    for (size_t i = 0; status == EXIT_SUCCESS && argument_text_at(given, "face", i); i++) {
        status = apply_face(given, player, argument_text_at(given, "face", i));
    }
    for (size_t i = 0; status == EXIT_SUCCESS && argument_text_at(given, "set", i); i++) {
        status = apply_setting(given, player, packs, argument_text_at(given, "set", i));
    }
    return status;
}
