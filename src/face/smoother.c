#include "face/smoother.h"

#include "face/lanes.h"

#include <math.h>

// A value approaches its samples at RESTING_RATE + CATCH_UP_RATE * (lag / tolerance)^2 +
// MOVING_RATE * speed. The last term is there because jitter is not visible on a moving face.
#define RESTING_RATE 2.0f
#define CATCH_UP_RATE 30.0f
#define MOVING_RATE 8.0f
#define POINT_TOLERANCE 0.035f
#define ANGLE_TOLERANCE 0.06f
#define SIZE_TOLERANCE 0.04f
#define LAG_RATE 10.0f

// Motion slower than this, in eye distances a second, is mostly taken for noise.
#define NOISE_SPEED 0.35f
#define DRIFT_RATE 5.0f

// A tracker that reports 15 times a second and 66 ms late needs 133 ms.
#define LONGEST_LEAD_S 0.15f
#define SETTLING_S 0.15f

static float gain(float rate, float elapsed_s) {
    return rate * elapsed_s / (1.0f + rate * elapsed_s);
}

/// The shift, turn and scaling that best take one sample's landmarks to the next one's.
static fsk_face_motion measure_step(const fsk_head *previous, const float from[2],
                                    const fsk_head *sample, const float to[2], float elapsed_s) {
    const fsk_lanes old_center = fsk_lanes_repeat(from[0], from[1]);
    const fsk_lanes center = fsk_lanes_repeat(to[0], to[1]);
    fsk_lanes dots = {0};
    fsk_lanes crosses = {0};
    fsk_lanes squares = {0};
    for (int i = 0; i < FSK_LANDMARK_COUNT; i += 2) {
        const fsk_lanes before = fsk_lanes_load(previous->points, i) - old_center;
        const fsk_lanes after = fsk_lanes_load(sample->points, i) - center;
        dots += before * after;
        crosses += before * fsk_lanes_swap(after);
        squares += before * before;
    }
    const float along = fsk_lanes_sum(dots);
    const float across = fsk_lanes_sum(crosses * fsk_lanes_repeat(1, -1));
    const float spread = fsk_lanes_sum(squares);
    fsk_face_motion step = {
        .shift = {(to[0] - from[0]) / elapsed_s, (to[1] - from[1]) / elapsed_s}};
    if (along > 0.0f && spread > 0.0f) {
        step.spin = atan2f(across, along) / elapsed_s;
        step.growth = logf(hypotf(along, across) / spread) / elapsed_s;
    }
    return step;
}

/// Van Leer's limiter: the harmonic mean of two speeds of the same sign, otherwise zero. So a
/// single jump gives no speed, and the result does not overshoot a face that stops.
static float limited_speed(float earlier, float later) {
    return earlier * later > 0.0f ? 2.0f * earlier * later / (earlier + later) : 0.0f;
}

/// Near 0 below NOISE_SPEED, and soon 1 above it.
static float confidence(float speed) {
    const float squared = speed * speed / (NOISE_SPEED * NOISE_SPEED);
    return 1.0f - 1.0f / (1.0f + squared * squared);
}

static fsk_face_motion denoise_motion(const fsk_smoother *smoother, const fsk_face_motion *later,
                                      float eye_distance) {
    const fsk_face_motion *earlier = &smoother->step;
    const float x = limited_speed(earlier->shift[0], later->shift[0]);
    const float y = limited_speed(earlier->shift[1], later->shift[1]);
    const float spin = limited_speed(earlier->spin, later->spin);
    const float growth = limited_speed(earlier->growth, later->growth);
    // Trackers also shake the whole face. So a shift counts only if it lasts or is very fast.
    const float *drift = smoother->drift;
    const float evidence = drift[0] * drift[0] + drift[1] * drift[1] + (x * x + y * y) / 25.0f;
    const float weight = confidence(sqrtf(evidence) / eye_distance);
    return (fsk_face_motion){
        {x * weight, y * weight}, spin * confidence(spin), growth * confidence(growth)};
}

static void extrapolate(fsk_head *head, const float center[2], const fsk_face_motion *motion,
                        float time_s) {
    const float scale = expf(fminf(fmaxf(motion->growth * time_s, -0.5f), 0.5f));
    const float turn = motion->spin * time_s;
    // As changes, which are exactly zero for a face at rest.
    const float along = scale * cosf(turn) - 1.0f;
    const fsk_lanes across = fsk_lanes_repeat(-1, 1) * (scale * sinf(turn));
    const fsk_lanes shift = fsk_lanes_repeat(motion->shift[0], motion->shift[1]) * time_s;
    const fsk_lanes pivot = fsk_lanes_repeat(center[0], center[1]);
    for (int i = 0; i < FSK_LANDMARK_COUNT; i += 2) {
        const fsk_lanes points = fsk_lanes_load(head->points, i);
        const fsk_lanes offsets = points - pivot;
        fsk_lanes_store(head->points, i,
                        points + (shift + along * offsets + across * fsk_lanes_swap(offsets)));
    }
    head->roll += turn;
    head->pixels_per_metre *= scale;
}

typedef struct filter_rates {
    float elapsed_s;
    float rate;
    float lag_gain;
} filter_rates;

/// Updates `lag`, and returns how much of `residual` to add to the value.
static float filter_step(const filter_rates *rates, float *lag, float residual, float tolerance) {
    *lag += rates->lag_gain * (residual - *lag);
    const float excess = *lag / tolerance;
    return residual * gain(rates->rate + CATCH_UP_RATE * excess * excess, rates->elapsed_s);
}

/// The result stays within half a turn of the sample, so it keeps to the host's range of angles.
static void filter_angle(const filter_rates *rates, float *angle, float *lag, float sample) {
    const float residual = fsk_angle_wrap(sample - *angle);
    *angle = sample - (residual - filter_step(rates, lag, residual, ANGLE_TOLERANCE));
}

/// As `filter_step`, with one lag for a point's x and y together.
static void filter_points(fsk_smoother *smoother, const fsk_head *sample, filter_rates rates) {
    const float tolerance_px = POINT_TOLERANCE * fsk_head_eye_distance(sample);
    const float catch_up = CATCH_UP_RATE / (tolerance_px * tolerance_px);
    for (int i = 0; i < FSK_LANDMARK_COUNT; i += 2) {
        const fsk_lanes points = fsk_lanes_load(smoother->head.points, i);
        const fsk_lanes residual = fsk_lanes_load(sample->points, i) - points;
        fsk_lanes lag = fsk_lanes_load(smoother->lag.points, i);
        lag += rates.lag_gain * (residual - lag);
        const fsk_lanes squares = lag * lag;
        const fsk_lanes steps =
            (rates.rate + catch_up * (squares + fsk_lanes_swap(squares))) * rates.elapsed_s;
        fsk_lanes_store(smoother->lag.points, i, lag);
        fsk_lanes_store(smoother->head.points, i, points + residual * (steps / (1.0f + steps)));
    }
}

void fsk_smoother_start(fsk_smoother *smoother, const fsk_head *sample) {
    *smoother = (fsk_smoother){.head = *sample};
    fsk_head_center(sample, smoother->center);
}

void fsk_smoother_step(fsk_smoother *smoother, const fsk_head *previous, const fsk_head *sample,
                       float elapsed_s) {
    const float eye_distance = fsk_head_eye_distance(sample);
    float center[2];
    fsk_head_center(sample, center);
    const fsk_face_motion step =
        measure_step(previous, smoother->center, sample, center, elapsed_s);
    for (int axis = 0; axis < 2; axis++) {
        smoother->drift[axis] +=
            gain(DRIFT_RATE, elapsed_s) * (step.shift[axis] - smoother->drift[axis]);
    }
    const fsk_face_motion motion = denoise_motion(smoother, &step, eye_distance);
    fsk_head *head = &smoother->head;
    extrapolate(head, smoother->center, &motion, elapsed_s);
    smoother->step = step;
    smoother->motion = motion;
    smoother->center[0] = center[0];
    smoother->center[1] = center[1];

    const float speed = (fabsf(motion.shift[0]) + fabsf(motion.shift[1])) / eye_distance +
                        fabsf(motion.spin) + fabsf(motion.growth);
    const filter_rates rates = {elapsed_s, RESTING_RATE + MOVING_RATE * speed,
                                gain(LAG_RATE, elapsed_s)};
    filter_points(smoother, sample, rates);
    filter_angle(&rates, &head->yaw, &smoother->lag.yaw, sample->yaw);
    filter_angle(&rates, &head->pitch, &smoother->lag.pitch, sample->pitch);
    filter_angle(&rates, &head->roll, &smoother->lag.roll, sample->roll);
    const float size_residual = logf(sample->pixels_per_metre / head->pixels_per_metre);
    head->pixels_per_metre *=
        expf(filter_step(&rates, &smoother->lag.pixels_per_metre, size_residual, SIZE_TOLERANCE));
}

void fsk_smoother_read(const fsk_smoother *smoother, const fsk_head *latest, float age_s,
                       fsk_head *head) {
    const float settled = (age_s - LONGEST_LEAD_S) / SETTLING_S;
    if (settled >= 1.0f) {
        *head = *latest;
        return;
    }
    *head = smoother->head;
    if (age_s > 0.0f) {
        extrapolate(head, smoother->center, &smoother->motion, fminf(age_s, LONGEST_LEAD_S));
    }
    if (settled > 0.0f) {
        for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
            head->points[i][0] += settled * (latest->points[i][0] - head->points[i][0]);
            head->points[i][1] += settled * (latest->points[i][1] - head->points[i][1]);
        }
        head->yaw += settled * (latest->yaw - head->yaw);
        head->pitch += settled * (latest->pitch - head->pitch);
        head->roll += settled * (latest->roll - head->roll);
        head->pixels_per_metre += settled * (latest->pixels_per_metre - head->pixels_per_metre);
    }
}
