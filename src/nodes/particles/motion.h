// Where four particles are, from their numbers and ages.
#pragma once

#include "face/lanes.h"
#include "nodes/particles/settings.h"

typedef uint32_t fsk_whole_lanes __attribute__((vector_size(16)));
typedef int32_t fsk_signed_lanes __attribute__((vector_size(16)));

/// Lengths are in the emitter's unit, with y down.
typedef struct fsk_particle_lanes {
    fsk_lanes life;       ///< The share of it that has passed.
    fsk_lanes x, y, size; ///< From where the emitter was.
    fsk_lanes cosine, sine, flatness;
    fsk_lanes color, frame; ///< Random, from 0 to 1.
} fsk_particle_lanes;

/// Gives two new numbers from 0 to 1 for each lane.
static inline void fsk_draw_lanes(fsk_whole_lanes *state, fsk_lanes numbers[2]) {
    fsk_whole_lanes bits = *state += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x21F0AAADU;
    bits = (bits ^ bits >> 15) * 0x735A2D97U;
    bits ^= bits >> 15;
    numbers[0] = __builtin_convertvector((fsk_signed_lanes)(bits >> 16), fsk_lanes) / 65536;
    numbers[1] = __builtin_convertvector((fsk_signed_lanes)(bits & 0xFFFF), fsk_lanes) / 65536;
}

static inline fsk_lanes fsk_in_range(fsk_range range, fsk_lanes share) {
    return range.least + (range.most - range.least) * share;
}

/// Within 0.001.
static inline fsk_lanes fsk_cosine_of_degrees(fsk_lanes degrees) {
    const fsk_lanes turns = (fsk_lanes)((fsk_whole_lanes)degrees & INT32_MAX) * (1.0f / 360);
    const fsk_lanes from_half =
        turns -
        __builtin_convertvector(__builtin_convertvector(turns, fsk_signed_lanes), fsk_lanes) - 0.5f;
    const fsk_lanes x = (fsk_lanes)((fsk_whole_lanes)from_half & INT32_MAX) - 0.25f;
    return x * (6.28128f + x * x * (-41.0953f + x * x * 73.5855f));
}

/// `roll` is the emitter's, in degrees. Gravity does not turn with it.
static inline fsk_particle_lanes fsk_move_particles(const fsk_emitter *emitter,
                                                    fsk_whole_lanes seeds, fsk_lanes age_s,
                                                    fsk_lanes roll) {
    fsk_lanes random[14];
    for (int i = 0; i < 14; i += 2) {
        fsk_draw_lanes(&seeds, &random[i]);
    }
    // With d = drag · age, speed carries it (1 - e^-d) / d of the way, and gravity (d - 1 + e^-d) /
    // d². e^d is taken as its first six terms, which leaves no division by d.
    const fsk_lanes d = fsk_in_range(emitter->drag, random[0]) * age_s;
    const fsk_lanes series = 1 + d * (0.5f + d * (1.0f / 6 + d * (1.0f / 24 + d * (1.0f / 120))));
    const fsk_lanes per_growth = age_s / (1 + d * series);
    const fsk_lanes travel = fsk_in_range(emitter->speed, random[1]) * series * per_growth;
    const fsk_lanes fall =
        fsk_in_range(emitter->gravity, random[2]) * age_s * per_growth *
        (0.5f + d * (1.0f / 3 + d * (0.125f + d * (1.0f / 30 + d * (1.0f / 120)))));
    const fsk_lanes direction = fsk_in_range(emitter->direction, random[3]) + roll;
    const fsk_lanes angle = fsk_in_range(emitter->angle, random[4]) +
                            fsk_in_range(emitter->spin, random[5]) * age_s + roll;
    const fsk_lanes x = fsk_in_range(emitter->x, random[6]);
    const fsk_lanes y = fsk_in_range(emitter->y, random[7]);
    const fsk_lanes across = fsk_cosine_of_degrees(roll);
    const fsk_lanes down = fsk_cosine_of_degrees(roll - 90);
    return (fsk_particle_lanes){
        .life = age_s * 1000 / fsk_in_range(emitter->life_ms, random[8]),
        .x = x * across - y * down + travel * fsk_cosine_of_degrees(direction - 90),
        .y = x * down + y * across - travel * fsk_cosine_of_degrees(direction) + fall,
        .size = fsk_in_range(emitter->size, random[9]),
        .cosine = fsk_cosine_of_degrees(angle),
        .sine = fsk_cosine_of_degrees(angle - 90),
        .flatness = fsk_cosine_of_degrees(fsk_in_range(emitter->flutter, random[10]) * age_s),
        .color = random[11],
        .frame = random[12]};
}
