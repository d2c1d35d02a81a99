// `animate` and `follow`: a property that keyframes or the face drive.
#pragma once

#include "config/easing.h"
#include "config/properties.h"
#include "face/face_tracker.h"

enum {
    FSK_MAX_DRIVERS = 32, ///< In one `animate` or `follow`.
    FSK_MAX_KEYFRAMES = 256,
};

/// A value as the config gives it, before its property is known.
typedef struct fsk_driven_value {
    float numbers[3];
    fsk_property_type type; ///< A flag counts as a number.
} fsk_driven_value;

typedef struct fsk_keyframe {
    int64_t at_us;
    fsk_driven_value value;
    fsk_easing easing; ///< Of the way to this key.
} fsk_keyframe;

typedef struct fsk_driver {
    struct fsk_driver *next;
    const char *key;
    const fsk_property_field *field; ///< NULL until it is bound.

    fsk_keyframe *keyframes; ///< NULL for one that follows the face.
    int keyframe_count;
    bool loops;

    int input; ///< An fsk_signal, or from FSK_SIGNAL_COUNT on a shape, and then an angle.
    float input_range[2];
    fsk_driven_value ends[2];
} fsk_driver;

/// Adds to a list, given as its `fsk_driver *`. The key's members are those of one driver.
fsk_read fsk_read_drivers;
extern const fsk_key fsk_animate_keys[], fsk_follow_keys[];

/// Finds the drivers' properties, and reports those that are unknown or get wrong values.
void fsk_drivers_bind(fsk_driver *first, const fsk_property_field *fields, int field_count,
                      const char *label, fsk_problems *problems);

/// The time of the last key that does not loop, or 0.
int64_t fsk_drivers_end_us(const fsk_driver *first);

/// Changes a copy of a node's settings. `face` may be NULL.
void fsk_drivers_apply(const fsk_driver *first, uint64_t age_us, const fsk_tracked_face *face,
                       void *settings);
