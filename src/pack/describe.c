// What a pack says of its nodes, their properties, and what they need from the app.
#include "core/sized.h"
#include "pack/pack.h"

#include <string.h>

static const fsk_node *node_at(const fsk_pack *pack, size_t node) {
    return pack && node < (size_t)pack->config.node_count ? pack->config.nodes[node] : NULL;
}

bool fsk_pack_get_node(const fsk_pack *pack, size_t node, fsk_node_info *info) {
    const fsk_node *found = node_at(pack, node);
    if (found && info) {
        const int trigger = found->rule.trigger;
        const fsk_node_info known = {
            .name = found->name,
            .kind = found->kind->name,
            .trigger = trigger == FSK_NONE ? NULL : fsk_trigger_name(&pack->config, trigger),
            .on_face = found->kind->traits & FSK_ON_FACE,
            .property_count = (size_t)found->property_count,
            .size_m = {found->size_m[0], found->size_m[1], found->size_m[2]},
            .ignored = found->ignored ? found->ignored : ""};
        fsk_sized_write(info, &known, sizeof known);
    }
    return found != NULL;
}

bool fsk_pack_get_property(const fsk_pack *pack, size_t node, size_t index,
                           fsk_property_info *info) {
    const fsk_node *found = node_at(pack, node);
    if (!found || index >= (size_t)found->property_count) {
        return false;
    }
    const fsk_property_field *field = &found->properties[index];
    fsk_property_info known = {.key = field->key,
                               .type = field->type,
                               .value_count = fsk_property_value_count(field->type),
                               .min = field->min,
                               .max = field->max};
    memcpy(known.values, (const char *)found + field->offset, known.value_count * sizeof(float));
    if (info) {
        fsk_sized_write(info, &known, sizeof known);
    }
    return true;
}

// The number of the set bit that has `index` set bits below it, or FSK_NONE.
static int nth_bit(uint32_t bits, size_t index) {
    for (; bits && index > 0; index--) {
        bits &= bits - 1;
    }
    return bits ? __builtin_ctz(bits) : FSK_NONE;
}

const char *fsk_pack_need_name(const fsk_pack *pack, fsk_need kind, size_t index) {
    if (!pack) {
        return NULL;
    }
    const fsk_config *config = &pack->config;
    const int trigger = nth_bit(config->used_triggers, index);
    const int signal = nth_bit(config->used_signals, index);
    switch (kind) {
    case FSK_NEED_TRIGGER:
        return trigger == FSK_NONE ? NULL : fsk_trigger_name(config, trigger);
    case FSK_NEED_SIGNAL:
        return signal == FSK_NONE ? NULL : fsk_signal_name((fsk_signal)signal);
    case FSK_NEED_MASK:
        return index < (size_t)config->mask_count ? config->masks[index] : NULL;
    default:
        return NULL;
    }
}
