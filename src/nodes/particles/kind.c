// The kind "particles": its keys and its limits.
#include "draw/sprites.h"
#include "nodes/particles/history.h"
#include "nodes/particles/quads.h"
#include "nodes/screen.h"

enum {
    /// Bursts that are set off one after another may overlap this many times, up to so many
    /// particles.
    OVERLAPPING_BURSTS = 4,
    OVERLAPPING_PARTICLES = 2000,
    BYTES_A_PARTICLE = 4 * (sizeof(fsk_sprite_vertex) + 4) + 6 * sizeof(uint16_t),
};

static bool read_range(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    float ends[2] = {0};
    const bool is_list = cJSON_IsArray(value);
    if (is_list && cJSON_GetArraySize(value) != 2) {
        return fsk_reader_refuse(reader, value,
                                 "it must be a number, or a list of two: the least and the most");
    }
    const bool valid =
        is_list ? fsk_read_list(reader, key, value,
                                (fsk_list_format){2, sizeof(float), fsk_read_float}, ends) == 2
                : fsk_read_float(reader, key, value, ends);
    if (valid) {
        *(fsk_range *)field =
            (fsk_range){fminf(ends[0], ends[is_list]), fmaxf(ends[0], ends[is_list])};
    }
    return valid;
}

// A key without a range is for colours.
static bool read_stops(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_stops *stops = field;
    const fsk_list_format list = {FSK_MAX_STOPS, sizeof stops->values[0],
                                  key->max > 0 ? fsk_read_float : fsk_read_color};
    if (!cJSON_IsArray(value) || !value->child) {
        return list.read_element(reader, key, value, stops->values);
    }
    const int count = fsk_read_list(reader, key, value, list, stops->values);
    stops->count = FSK_MAX(count, 1);
    return count == cJSON_GetArraySize(value);
}

static const char *const frame_modes[] = {"random", "loop", "life", NULL};

// clang-format off
#define FIELD(field) FSK_FIELD(fsk_emitter, field)
static const fsk_key emitter_keys[] = {
    {"rate",            fsk_read_float,        FIELD(rate), .max = 100000},
    {"burst",           fsk_read_integer,      FIELD(burst), .max = 1000000},
    {"period",          fsk_read_milliseconds, FIELD(period_us), FSK_DURATION_RANGE},
    {"life",            read_range,            FIELD(life_ms), 1, 60000},
    {"x",               read_range,            FIELD(x), -100, 100},
    {"y",               read_range,            FIELD(y), -100, 100},
    {"speed",           read_range,            FIELD(speed), -100, 100},
    {"direction",       read_range,            FIELD(direction), -720, 720},
    {"size",            read_range,            FIELD(size), .max = 100},
    {"angle",           read_range,            FIELD(angle), -720, 720},
    {"spin",            read_range,            FIELD(spin), FSK_ROTATION_RANGE},
    {"flutter",         read_range,            FIELD(flutter), FSK_ROTATION_RANGE},
    {"gravity",         read_range,            FIELD(gravity), -100, 100},
    {"drag",            read_range,            FIELD(drag), .max = 100},
    {"colors",          read_stops,            FIELD(colors)},
    {"colorOverLife",   read_stops,            FIELD(color_over_life)},
    {"opacityOverLife", read_stops,            FIELD(opacity_over_life), .max = 1},
    {"sizeOverLife",    read_stops,            FIELD(size_over_life), .max = 100},
    {"frames",          fsk_read_choice,       FIELD(frames), .choices = frame_modes},
    {"stay",            fsk_read_flag,         FIELD(stays)},
    {0},
};

static const fsk_key keys[] = {
    {"facePos", fsk_read_anchor, FSK_FIELD(fsk_particles, anchor)},
    {"pin",     fsk_read_choice, FSK_FIELD(fsk_particles, pin), .choices = fsk_pin_names},
    {"ratio",   fsk_read_float,  FSK_FIELD(fsk_particles, ratio), FSK_RATIO_RANGE, .changes = true},
    {"offsetX", fsk_read_float,  FSK_FIELD(fsk_particles, offset[0]), FSK_OFFSET_RANGE, .changes = true},
    {"offsetY", fsk_read_float,  FSK_FIELD(fsk_particles, offset[1]), FSK_OFFSET_RANGE, .changes = true},
    {"emitter", fsk_read_object, FSK_FIELD(fsk_particles, emitter), .members = emitter_keys, .required = true},
    {0},
};

#define ONE_STOP {1, {{1, 1, 1}}}
// clang-format on

static const fsk_particles defaults = {.anchor = FSK_ANCHOR_DEFAULTS,
                                       .pin = FSK_PIN_CENTER,
                                       .ratio = 1,
                                       .emitter = {.life_ms = {1000, 1000},
                                                   .speed = {0.5f, 0.5f},
                                                   .direction = {0, 360},
                                                   .size = {0.1f, 0.1f},
                                                   .colors = ONE_STOP,
                                                   .color_over_life = ONE_STOP,
                                                   .opacity_over_life = ONE_STOP,
                                                   .size_over_life = ONE_STOP}};

static fsk_result load(fsk_node *node, const fsk_load_context *context) {
    fsk_particles *particles = (fsk_particles *)node;
    particles->sequence = context->sequence;
    node->length_us = (uint64_t)particles->emitter.period_us;
    if (node->frame_count > FSK_MAX_PARTICLE_FRAMES) {
        return fsk_problems_error(&context->loader->problems, FSK_ERROR_LIMIT,
                                  "%s: has %d frames, but the limit for particles is %d",
                                  node->label, node->frame_count, FSK_MAX_PARTICLE_FRAMES);
    }
    context->resources->other_cpu_bytes +=
        (size_t)particles->capacity * node->max_faces * BYTES_A_PARTICLE;
    return FSK_OK;
}

static void capacity(const fsk_node *node, size_t *capacity) {
    const size_t count = (size_t)((const fsk_particles *)node)->capacity;
    fsk_sprite_capacity(4 * count, 6 * count, capacity);
    for (int frame = 1; frame < node->frame_count; frame++) {
        fsk_sprite_capacity(0, 0, capacity);
    }
}

#define PARTICLES_KIND                                                                             \
    .name = "particles", .defaults = &defaults, .size_bytes = sizeof defaults, .keys = {keys},     \
    .load = load, .create = fsk_particles_create, .copy = fsk_particles_copy,                      \
    .update = fsk_particles_update, .capacity = capacity, .draw = fsk_particles_draw

static const fsk_node_kind on_screen = {PARTICLES_KIND,
                                        .traits = FSK_HAS_FRAMES | FSK_SHOWS_ALL_FRAMES};

static void check_count(fsk_reader *reader, fsk_particles *particles) {
    const fsk_emitter *emitter = &particles->emitter;
    const fsk_node *node = &particles->node;
    const double life_s = emitter->life_ms.most / 1000.0;
    const double period_s = (double)emitter->period_us / 1e6;
    const double count =
        fsk_node_repeats(node)
            ? ceil(emitter->rate * life_s) + emitter->burst * ceil(life_s / period_s - 1e-6)
            : ceil(emitter->rate * fmin(life_s, period_s)) + emitter->burst;
    if (count == 0) {
        fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                        "emits nothing; give its emitter a rate or a burst");
    } else if (count + reader->config->particle_count > (double)FSK_MAX_PARTICLES) {
        fsk_reader_fail(reader, FSK_ERROR_LIMIT,
                        "brings the pack to %.0f particles at once, but the limit is %d; lower its "
                        "rate, burst or life",
                        count + reader->config->particle_count, FSK_MAX_PARTICLES);
    } else {
        reader->config->particle_count += (int)count;
        const bool starts_again = node->rule.trigger != FSK_NONE || node->after.value;
        particles->capacity =
            (int)fmax(count, starts_again ? fmin((double)OVERLAPPING_BURSTS * count,
                                                 (double)OVERLAPPING_PARTICLES)
                                          : 0);
    }
}

static void check(fsk_reader *reader, const cJSON *object, fsk_node *node) {
    fsk_particles *particles = (fsk_particles *)node;
    fsk_emitter *emitter = &particles->emitter;
    if (fsk_value_member(object, "facePos")) {
        fsk_reader_warn_if_given(reader, object, "pin", "on particles with a facePos");
    } else {
        fsk_reader_warn_if_given(reader, object, "maxcount", "on particles without a facePos");
        node->kind = &on_screen;
        node->max_faces = 1;
    }
    if (node->spin_us > 0 || node->frame_ends_us) {
        fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                        "has `pick` or a list for `duration`, which particles cannot have");
    }
    node->hold_last_frame = false;
    node->linger_us = llroundf(emitter->life_ms.most * 1000);
    if (emitter->period_us == 0) {
        emitter->period_us = fsk_node_repeats(node) ? node->linger_us
                             : emitter->rate > 0    ? 1000000
                                                    : 100000;
    }
    if (cJSON_IsObject(fsk_value_member(object, "emitter"))) {
        check_count(reader, particles);
    }
}

const fsk_node_kind fsk_particles_kind = {PARTICLES_KIND,
                                          .traits = FSK_ON_FACE | FSK_HAS_FRAMES |
                                                    FSK_SHOWS_ALL_FRAMES | FSK_CLOCK_PER_FACE,
                                          .check = check};
