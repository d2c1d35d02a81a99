// The Douglas-Peucker algorithm: between two kept keys, keep the one with the largest error.
#include "import/thin.h"

#include "gltf/keys.h"

#include <math.h>

enum {
    MAX_SPAN_KEYS =
        1024 ///< Longer spans are halved, since splitting off one key at a time is slow.
};

typedef double value[FSK_MAX_MORPH_TARGETS];

static double dot(const double *a, const double *b, uint32_t width) {
    double sum = 0;
    for (uint32_t i = 0; i < width; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

// The factors on two quaternions that take the shorter arc between them at a steady rate.
static void slerp_factors(const float *from, const float *to, double t, double factors[2]) {
    const double a[4] = {from[0], from[1], from[2], from[3]};
    const double b[4] = {to[0], to[1], to[2], to[3]};
    const double cosine = dot(a, b, 4) / sqrt(dot(a, a, 4) * dot(b, b, 4));
    const double angle = fmax(acos(fmin(fabs(cosine), 1)), 1e-9);
    factors[0] = sin((1 - t) * angle) / sin(angle);
    factors[1] = copysign(sin(t * angle) / sin(angle), cosine);
}

// The value at `time_s` if there were no keys between `first` and `last`.
static void interpolate(const fsk_channel *channel, uint32_t first, uint32_t last, double time_s,
                        value result) {
    const size_t width = fsk_channel_width(channel);
    const double span_s = channel->times_s[last] - channel->times_s[first];
    const double t = (time_s - channel->times_s[first]) / span_s;
    const float *from = fsk_channel_key(channel, first);
    const float *to = fsk_channel_key(channel, last);
    if (channel->interpolation == FSK_INTERPOLATION_CUBIC) {
        const double share = t * t * (3 - 2 * t);
        for (size_t i = 0; i < width; i++) {
            result[i] = (1 - share) * from[i] + share * to[i] +
                        span_s * t * (1 - t) * ((1 - t) * (from + width)[i] - t * (to - width)[i]);
        }
        return;
    }
    double factors[2] = {1 - t, t};
    if (channel->interpolation == FSK_INTERPOLATION_STEP) {
        factors[0] = 1;
        factors[1] = 0;
    } else if (channel->path == FSK_PATH_ROTATION) {
        slerp_factors(from, to, t, factors);
    }
    for (size_t i = 0; i < width; i++) {
        result[i] = factors[0] * from[i] + factors[1] * to[i];
    }
}

static double difference(const fsk_channel *channel, const value a, const value b) {
    const uint32_t width = fsk_channel_width(channel);
    if (channel->path == FSK_PATH_ROTATION) {
        const double cosine = fabs(dot(a, b, width)) / sqrt(dot(a, a, width) * dot(b, b, width));
        return isfinite(cosine) ? 2 * acos(fmin(cosine, 1)) : INFINITY;
    }
    double squared = 0;
    for (uint32_t i = 0; i < width; i++) {
        squared += (a[i] - b[i]) * (a[i] - b[i]);
    }
    const bool relative = channel->path == FSK_PATH_SCALE && squared > 0;
    return sqrt(relative ? squared / dot(a, a, width) : squared);
}

// The error at and around `key` if there were no keys between `first` and `last`.
static double error_near(const fsk_channel *channel, uint32_t first, uint32_t last, uint32_t key) {
    const float *times_s = channel->times_s;
    if (times_s[key - 1] == times_s[key] || times_s[key] == times_s[key + 1]) {
        return INFINITY; // One side of a jump.
    }
    const struct {
        uint32_t key;
        double time_s;
    } probes[] = {{key, times_s[key]},
                  {key, (times_s[key] + times_s[key + 1]) / 2.0},
                  {key - 1, (times_s[key - 1] + times_s[key]) / 2.0}};
    double error = 0;
    for (int i = 0; i < (channel->interpolation == FSK_INTERPOLATION_CUBIC ? 3 : 1); i++) {
        value authored = {0};
        value thinned = {0};
        interpolate(channel, probes[i].key, probes[i].key + 1, probes[i].time_s, authored);
        interpolate(channel, first, last, probes[i].time_s, thinned);
        error = fmax(error, difference(channel, authored, thinned));
    }
    return error;
}

// The key to keep between `first` and `last`, or `first` if they need none.
static uint32_t find_split(const fsk_channel *channel, uint32_t first, uint32_t last,
                           double tolerance) {
    uint32_t worst = first;
    double worst_error = tolerance;
    for (uint32_t key = first + 1; key < last; key++) {
        const double error = error_near(channel, first, last, key);
        if (error <= worst_error) {
            continue;
        }
        if (channel->interpolation == FSK_INTERPOLATION_STEP) {
            return key; // A step must come where the change starts.
        }
        if (last - first > MAX_SPAN_KEYS) {
            return first + (last - first) / 2;
        }
        worst = key;
        worst_error = error;
    }
    return worst;
}

uint32_t thin_keys(const fsk_channel *channel, double tolerance, bool *kept) {
    const uint32_t end = channel->key_count - 1;
    kept[0] = kept[end] = true;
    uint32_t kept_count = end > 0 ? 2 : 1;
    for (uint32_t first = 0; first < end;) {
        uint32_t last = channel->interpolation == FSK_INTERPOLATION_STEP ? end : first + 1;
        while (!kept[last]) {
            last++;
        }
        const uint32_t split = find_split(channel, first, last, tolerance);
        if (split == first) {
            first = last;
            continue;
        }
        kept[split] = true;
        kept_count++;
        // Steps are decided from left to right, so the keys before the split are final.
        first = channel->interpolation == FSK_INTERPOLATION_STEP ? split : first;
    }
    return kept_count;
}
