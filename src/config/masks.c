#include "config/masks.h"

#include <string.h>

uint32_t fsk_use_mask(fsk_reader *reader, const char *name) {
    fsk_config *config = reader->config;
    int index = 0;
    while (index < config->mask_count && strcmp(config->masks[index], name) != 0) {
        index++;
    }
    if (index == FSK_MAX_MASKS) {
        fsk_reader_fail(reader, FSK_ERROR_LIMIT,
                        "needs the mask \"%s\", but the limit is %d masks a pack", name,
                        FSK_MAX_MASKS);
        return 0;
    }
    config->masks[index] = name;
    config->mask_count = FSK_MAX(config->mask_count, index + 1);
    return 1U << index;
}

bool fsk_read_mask(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    static const char *const usual[] = {"person", "hair", "hands", NULL};
    const char *name = NULL;
    if (!FSK_WITH_EFFECTS) {
        return fsk_reader_fail(reader, FSK_ERROR_UNSUPPORTED,
                               "needs a build with FSK_WITH_EFFECTS");
    }
    if (!fsk_read_text(reader, key, value, &name)) {
        return false;
    }
    if (strlen(name) > FSK_MAX_MASK_NAME_BYTES) {
        return fsk_reader_refuse(reader, value, "a mask's name has at most %d bytes",
                                 FSK_MAX_MASK_NAME_BYTES);
    }
    const int known = fsk_name_index(usual, name);
    *(uint32_t *)field = fsk_use_mask(reader, known == FSK_NONE ? name : usual[known]);
    return *(uint32_t *)field != 0;
}
