// The settings of the kind "particles". Lengths are in widths of the face or of the screen.
#pragma once

#include "nodes/anchor.h"

enum {
    FSK_MAX_PARTICLES = 4000, ///< Alive at once in one pack, on one face.
    FSK_MAX_PARTICLE_FRAMES = 64,
    FSK_MAX_STOPS = 16,
};

typedef struct fsk_range {
    float least, most;
} fsk_range;

/// Colours or, in the first of each three floats, numbers.
typedef struct fsk_stops {
    int count;
    float values[FSK_MAX_STOPS][3];
} fsk_stops;

typedef enum fsk_particle_frames {
    FSK_PARTICLE_FRAMES_RANDOM,
    FSK_PARTICLE_FRAMES_LOOP,
    FSK_PARTICLE_FRAMES_LIFE,
} fsk_particle_frames;

typedef struct fsk_emitter {
    float rate; ///< A second.
    int burst;
    int64_t period_us;
    fsk_range life_ms, speed, direction, size, angle, spin, flutter, gravity, drag, x, y;
    fsk_stops colors, color_over_life, opacity_over_life, size_over_life;
    fsk_particle_frames frames;
    bool stays;
} fsk_emitter;

typedef struct fsk_particles {
    fsk_node node;
    fsk_anchor anchor;
    int pin;
    float ratio, offset[2];
    fsk_emitter emitter;

    int capacity; ///< The most that it draws on one face.
    const fsk_sequence *sequence;
} fsk_particles;
