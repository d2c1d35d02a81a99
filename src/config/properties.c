#include "config/properties.h"

fsk_property_field fsk_property_of_key(const fsk_key *key) {
    fsk_property_field field = {.key = key->name, .offset = key->offset, .max = 1};
    if (key->read == fsk_read_level || key->read == fsk_read_color) {
        field.type = key->read == fsk_read_level ? FSK_PROPERTY_FLAG : FSK_PROPERTY_COLOR;
        return field;
    }
    field.type = key->read == fsk_read_vector ? FSK_PROPERTY_VECTOR : FSK_PROPERTY_NUMBER;
    field.min = (float)key->min;
    field.max = (float)key->max;
    return field;
}

size_t fsk_property_value_count(fsk_property_type type) {
    static const size_t counts[] = {[FSK_PROPERTY_NUMBER] = 1,
                                    [FSK_PROPERTY_FLAG] = 1,
                                    [FSK_PROPERTY_COLOR] = 3,
                                    [FSK_PROPERTY_VECTOR] = 3,
                                    [FSK_PROPERTY_PICTURE] = 0};
    return counts[type];
}
