#include "pack/dialects/dialects.h"

// The other keys of a newer format may have other meanings, so they are not read.
static bool version_is_known(fsk_reader *reader, const cJSON *root) {
    const cJSON *value = fsk_value_member(root, "formatVersion");
    if (!value) {
        return true;
    }
    const size_t mark = fsk_reader_enter(reader, "formatVersion");
    double version = 0;
    if (!fsk_value_to_number(value, &version) || version < 1) {
        fsk_reader_refuse(reader, value, "it must be a whole number, from 1");
    } else if (version > (double)FSK_FORMAT_VERSION) {
        fsk_reader_fail(reader, FSK_ERROR_NEWER_FORMAT,
                        "is %.10g, so the pack needs a newer library; this one reads version %d",
                        version, FSK_FORMAT_VERSION);
    }
    fsk_reader_leave(reader, mark);
    return reader->result != FSK_ERROR_NEWER_FORMAT;
}

// The first list or object under a key that is not ours: where another kit keeps its stickers.
static const cJSON *foreign_content(const cJSON *root) {
    for (const cJSON *member = root->child; member; member = member->next) {
        if ((cJSON_IsArray(member) || cJSON_IsObject(member)) &&
            !fsk_key_find(fsk_config_keys, member->string)) {
            return member;
        }
    }
    return NULL;
}

// CainCamera's other downloads also have a file named `json`.
static bool refuse_other_cain_file(fsk_reader *reader, const cJSON *root) {
    static const struct {
        const char *key, *kind;
    } kinds[] = {{"filterList", "colour filter"},
                 {"makeupList", "makeup pack"},
                 {"effectList", "video effect"}};
    for (size_t i = 0; i < FSK_COUNT_OF(kinds); i++) {
        if (fsk_value_member(root, kinds[i].key)) {
            fsk_reader_fail(reader, FSK_ERROR_UNSUPPORTED,
                            "has \"%s\", so this is a CainCamera %s and not a sticker pack; only "
                            "its packs with a \"stickerList\" are read",
                            kinds[i].key, kinds[i].kind);
            return true;
        }
    }
    return false;
}

const fsk_key *fsk_choose_dialect(fsk_reader *reader, const cJSON *root) {
    if (!version_is_known(reader, root)) {
        return NULL;
    }
    if (!cJSON_IsObject(root) || fsk_value_member(root, "nodes")) {
        return fsk_config_keys;
    }
    if (fsk_value_member(root, "stickerList")) {
        return fsk_cain_keys;
    }
    if (refuse_other_cain_file(reader, root)) {
        return NULL;
    }
    const cJSON *foreign = foreign_content(root);
    if (!foreign) {
        return fsk_config_keys;
    }
    fsk_reader_fail(reader, FSK_ERROR_UNSUPPORTED,
                    "has \"%.60s\" but no \"nodes\", so it seems to be in another vendor's format; "
                    "only config.json with \"nodes\" and CainCamera's \"stickerList\" are read",
                    foreign->string);
    return NULL;
}
