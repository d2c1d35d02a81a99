#include "config/easing.h"

#include "core/json.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const char *const names[] = {"linear",     "ease",     "ease-in", "ease-out", "ease-in-out",
                                    "step-start", "step-end", "bounce",  "spring",   NULL};
static const fsk_easing named[] = {
    {FSK_EASING_LINEAR, {0}},
    {FSK_EASING_BEZIER, {0.25f, 0.1f, 0.25f, 1}},
    {FSK_EASING_BEZIER, {0.42f, 0, 1, 1}},
    {FSK_EASING_BEZIER, {0, 0, 0.58f, 1}},
    {FSK_EASING_BEZIER, {0.42f, 0, 0.58f, 1}},
    {FSK_EASING_STEPS, {1, 1}},
    {FSK_EASING_STEPS, {1, 0}},
    {FSK_EASING_BOUNCE, {0}},
    {FSK_EASING_SPRING, {0}},
};

// Returns how many numbers the list has, or 0 if it has anything else or over four.
static int read_numbers(const cJSON *list, float numbers[4]) {
    int count = 0;
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; item; item = item->next) {
        double number = 0;
        if (count == 4 || !fsk_value_to_number(item, &number) || !(fabs(number) <= 1000)) {
            return 0;
        }
        numbers[count++] = (float)number;
    }
    return count;
}

// For "name(1, .5)". The numbers go through the JSON parser, which reads them in any locale.
static int read_call(const char *text, const char *name, float numbers[4]) {
    const size_t length = text ? strlen(text) : 0;
    if (length == 0 || length > 100 || strncasecmp(text, name, strlen(name)) != 0 ||
        text[length - 1] != ')' || strpbrk(text, "[{")) {
        return 0;
    }
    char list[2 * 100 + 2] = "[";
    size_t size = 1;
    for (const char *at = text + strlen(name); at < text + length - 1; at++) {
        if (*at == '.' && !strchr("0123456789", at[-1])) {
            list[size++] = '0';
        }
        list[size++] = *at;
    }
    list[size++] = ']';
    cJSON *parsed = NULL;
    fsk_json_parse(list, size, "", &parsed, NULL);
    const int count = read_numbers(parsed, numbers);
    cJSON_Delete(parsed);
    return count;
}

bool fsk_read_easing(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key;
    fsk_easing *easing = field;
    const char *text = cJSON_GetStringValue(value);
    const int index = fsk_name_index(names, text);
    if (index != FSK_NONE) {
        *easing = named[index];
        return true;
    }
    float *n = easing->numbers;
    if ((text ? read_call(text, "cubic-bezier(", n) : read_numbers(value, n)) == 4) {
        easing->curve = FSK_EASING_BEZIER;
        return (n[0] >= 0 && n[0] <= 1 && n[2] >= 0 && n[2] <= 1) ||
               fsk_reader_refuse(reader, value, "its first and third numbers must be from 0 to 1");
    }
    if (read_call(text, "steps(", n) == 1 && n[0] >= 1) {
        *easing = (fsk_easing){FSK_EASING_STEPS, {floorf(n[0]), 0}};
        return true;
    }
    fsk_error valid = {0};
    fsk_error_append_names(&valid, names, SIZE_MAX);
    return fsk_reader_refuse(reader, value, "it must be cubic-bezier(x1, y1, x2, y2), steps(n), %s",
                             valid.message);
}

static float bezier(float first, float second, float t) {
    return t * (3 * (1 - t) * ((1 - t) * first + t * second) + t * t);
}

// x grows with t, so halving the interval finds it.
static float ease_by_bezier(const float numbers[4], float x) {
    float t = 0.5f;
    for (int halving = 2; halving < 22; halving++) {
        t += (bezier(numbers[0], numbers[2], t) < x ? 1.0f : -1.0f) / (float)(1 << halving);
    }
    return bezier(numbers[1], numbers[3], t);
}

// A ball falls for one unit of time, and each of its three bounces lasts half as long as the last.
static float bounce(float fraction) {
    float time = 2.75f * fraction;
    if (time < 1) {
        return time * time;
    }
    float half = 0.5f;
    for (time -= 1; time > 2 * half && half > 0.125f; half /= 2) {
        time -= 2 * half;
    }
    return 1 - time * (2 * half - time);
}

float fsk_ease(const fsk_easing *easing, float fraction) {
    switch (easing->curve) {
    case FSK_EASING_BEZIER:
        return ease_by_bezier(easing->numbers, fraction);
    case FSK_EASING_STEPS:
        return fminf(
            (floorf(fraction * easing->numbers[0]) + easing->numbers[1]) / easing->numbers[0], 1);
    case FSK_EASING_BOUNCE:
        return bounce(fraction);
    case FSK_EASING_SPRING: // It overshoots by a quarter, and crosses 1 for the last time at the
                            // end.
        return 1 - expf(-5 * fraction) * cosf(3.5f * (float)M_PI * fraction);
    default:
        return fraction;
    }
}
