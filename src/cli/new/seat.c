#include "new/seat.h"

#include <cglm/cglm.h>

// In metres on the mean head; docs/authoring.md has its measures.
#define FACE_WIDTH 0.137f
#define GLASSES_WIDTH 0.146f
#define HAT_OPENING 0.185f
#define HAT_DEPTH 0.062f // From the crown down to a hat's band.
#define FIGURE_SIZE 0.13f
#define EARRING_HEIGHT 0.04f

enum {
    BAND_STEPS = 32
};

typedef struct shape {
    triangle *triangles;
    size_t count;
    vec3 box[2], middle, size;
} shape;

static void measure(shape *model) {
    glm_aabb_invalidate(model->box);
    for (size_t i = 0; i < 3 * model->count; i++) {
        glm_vec3_minv(model->box[0], model->triangles[i / 3].corners[i % 3], model->box[0]);
        glm_vec3_maxv(model->box[1], model->triangles[i / 3].corners[i % 3], model->box[1]);
    }
    glm_aabb_center(model->box, model->middle);
    glm_vec3_sub(model->box[1], model->box[0], model->size);
}

// The middle of the surface that lies in front of `least_z`, or at it.
static void find_centroid(const shape *model, float least_z, vec3 centroid) {
    double sums[4] = {0};
    for (triangle *each = model->triangles; each < model->triangles + model->count; each++) {
        vec3 edges[2];
        glm_vec3_sub(each->corners[1], each->corners[0], edges[0]);
        glm_vec3_sub(each->corners[2], each->corners[0], edges[1]);
        glm_vec3_cross(edges[0], edges[1], edges[0]);
        const double area = glm_vec3_norm(edges[0]) + 1e-30;
        for (int i = 0; i < 12; i++) {
            const float *corner = each->corners[i / 4];
            sums[i % 4] += corner[2] < least_z ? 0 : area * (i % 4 < 3 ? corner[i % 4] : 1);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        centroid[axis] = (float)(sums[axis] / sums[3]);
    }
}

// How far a ray along an axis goes before it meets the model; infinite if it does not.
static float cast_ray(const shape *model, const vec3 origin, int axis, float sign) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    float nearest = INFINITY;
    for (triangle *each = model->triangles; each < model->triangles + model->count; each++) {
        double weights[3];
        for (int i = 0; i < 3; i++) {
            const float *a = each->corners[(i + 1) % 3];
            const float *b = each->corners[(i + 2) % 3];
            weights[i] = (double)(a[u] - origin[u]) * (b[v] - origin[v]) -
                         (double)(a[v] - origin[v]) * (b[u] - origin[u]);
        }
        const double sum = weights[0] + weights[1] + weights[2];
        double distance = -sign * origin[axis];
        bool is_inside = sum != 0;
        for (int i = 0; i < 3 && is_inside; i++) {
            is_inside = weights[i] / sum >= 0;
            distance += sign * weights[i] / sum * each->corners[i][axis];
        }
        nearest = is_inside && distance >= 0 ? fminf(nearest, (float)distance) : nearest;
    }
    return nearest;
}

// Most of a pair of glasses is its front. Turns that to +z, and returns the angle in degrees.
static float turn_to_front(shape *model) {
    vec3 way;
    find_centroid(model, -INFINITY, way);
    glm_vec3_sub(way, model->middle, way);
    if (fmaxf(fabsf(way[0]), fabsf(way[2])) < 0.1f * glm_vec3_max(model->size)) {
        return 0;
    }
    const float degrees = -90 * roundf(atan2f(way[0], way[2]) / GLM_PI_2f);
    for (size_t i = 0; i < 3 * model->count; i++) {
        glm_vec3_rotate(model->triangles[i / 3].corners[i % 3], glm_rad(degrees), GLM_YUP);
    }
    measure(model);
    return degrees;
}

/// A point of the model, and where it goes, from the anchor.
typedef struct contact {
    float ratio;
    vec3 on_model, on_head;
} contact;

static contact seat_glasses(const shape *model) {
    vec3 front;
    find_centroid(model, model->box[1][2] - 0.2f * model->size[0], front);
    // The anchor is the bridge of the nose. Lenses hang a little below the eyes.
    return (contact){GLASSES_WIDTH / model->size[0],
                     {model->middle[0], front[1], model->box[1][2]},
                     {0, -0.005f, 0.011f}};
}

// The lowest height at which the model surrounds its axis, and the opening there. A pompom or a
// tilted brim may hang lower. Returns the opening's width, or 0 if there is none.
static float find_band(const shape *model, vec3 middle) {
    find_centroid(model, -INFINITY, middle);
    for (int step = 1; step < BAND_STEPS; step++) {
        middle[1] = model->box[0][1] + 0.6f * model->size[1] * (float)step / BAND_STEPS;
        float reaches[4];
        for (int i = 0; i < 4; i++) {
            reaches[i] = cast_ray(model, middle, i & 2, i & 1 ? 1 : -1);
        }
        const float width = reaches[0] + reaches[1];
        if (isfinite(width + reaches[2] + reaches[3]) && width > 0.3f * model->size[0]) {
            middle[0] += (reaches[1] - reaches[0]) / 2;
            middle[2] += (reaches[3] - reaches[2]) / 2;
            return width;
        }
    }
    return 0;
}

// A hat goes round the head. What has no opening stands on it.
static contact seat_hat(const shape *model, float wanted_ratio) {
    contact touch = {0};
    const float opening = find_band(model, touch.on_model);
    if (opening > 0 && isinf(cast_ray(model, touch.on_model, 1, -1))) {
        touch.ratio = wanted_ratio > 0 ? wanted_ratio : HAT_OPENING / opening;
        const float room =
            fminf(cast_ray(model, touch.on_model, 1, 1), model->box[1][1] - touch.on_model[1]);
        glm_vec3_copy((vec3){0, -fminf(HAT_DEPTH, 0.8f * touch.ratio * room), -0.008f},
                      touch.on_head);
        return touch;
    }
    // A solid that is wider than high is taken for a hat whose inside was not modelled.
    const bool is_hat = model->size[1] < model->size[0] && model->size[2] < 1.4f * model->size[0];
    return (contact){is_hat ? 1.25f * HAT_OPENING / model->size[0]
                            : FIGURE_SIZE / glm_vec3_max((float *)model->size),
                     {model->middle[0], model->box[0][1], model->middle[2]},
                     {0, is_hat ? -0.04f : 0, 0}};
}

seating seat_model(triangle *triangles, size_t count, const place *where, float face_widths) {
    shape model = {.triangles = triangles, .count = count};
    measure(&model);
    seating seated = {.yaw_degrees = where->seat == SEAT_AS_GLASSES ? turn_to_front(&model) : 0};
    const float wanted_ratio = face_widths * FACE_WIDTH / model.size[0];
    const float largest = glm_vec3_max(model.size);
    contact touch = {(float)where->ratio * FACE_WIDTH * 0.7f / largest,
                     {model.middle[0], model.middle[1], model.box[0][2]},
                     {0, 0, 0}};
    if (where->seat == SEAT_AS_GLASSES) {
        touch = seat_glasses(&model);
    } else if (where->seat == SEAT_AS_HAT) {
        touch = seat_hat(&model, wanted_ratio);
    } else if (where->seat == SEAT_HANGING) {
        touch = (contact){EARRING_HEIGHT / largest,
                          {model.middle[0], model.box[1][1], model.middle[2]},
                          {0, 0.004f, 0}};
    }
    seated.ratio = wanted_ratio > 0 ? wanted_ratio : touch.ratio;
    glm_vec3_copy(touch.on_head, seated.offset);
    glm_vec3_muladds(touch.on_model, -seated.ratio, seated.offset);
    return seated;
}
