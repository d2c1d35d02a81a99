#include "nodes/particles/quads.h"

#include "core/hash.h"
#include "draw/sprites.h"
#include "nodes/particles/history.h"
#include "nodes/particles/motion.h"
#include "nodes/screen.h"

#define FACE_WIDTH_M 0.137f

/// A frame's visible part, about the particle's middle and in its widths.
typedef struct quad_shape {
    fsk_lanes xs, ys; ///< By corner.
    fsk_box in_texture;
    int texture;
} quad_shape;

typedef struct quad_writer {
    const fsk_particles *particles;
    vec4 pose; ///< x and y in picture space, the unit in pixels, and the roll in degrees.
    bool has_trail;
    vec4 trail[FSK_TRAIL_LENGTH + 1];
    float trail_start, trail_step_s;
    fsk_lanes clip[3]; ///< For x, for y, and constant.
    float opacity;
    quad_shape shapes[FSK_MAX_PARTICLE_FRAMES];
    int shape_count;

    int texture; ///< Only particles with this one are written.
    fsk_sprite_vertex *vertices;
    uint32_t *tints;
    int count, capacity;
    vec2 box[2];
} quad_writer;

static inline fsk_lanes value_over_life(const fsk_stops *stops, float life) {
    const float place = life * (float)(stops->count - 1);
    const int before = (int)place;
    const fsk_lanes first = fsk_lanes_load3(stops->values[before]);
    return stops->count == 1 ? first
                             : first + (fsk_lanes_load3(stops->values[before + 1]) - first) *
                                           (place - (float)before);
}

static inline void find_birth_pose(const quad_writer *writer, float age_s, vec4 pose) {
    const float steps = age_s / writer->trail_step_s;
    const float place =
        steps < writer->trail_start ? steps / writer->trail_start : 1 + steps - writer->trail_start;
    const int newer = FSK_MIN((int)place, FSK_TRAIL_LENGTH - 1);
    glm_vec4_lerp((float *)writer->trail[newer], (float *)writer->trail[newer + 1],
                  place - (float)newer, pose);
}

static inline const quad_shape *shape_of(const quad_writer *writer, const fsk_particle_lanes *moved,
                                         int lane, float age_s) {
    const fsk_particles *particles = writer->particles;
    if (particles->emitter.frames == FSK_PARTICLE_FRAMES_LOOP) {
        return &writer->shapes[(int)(age_s * 1e6f / (float)particles->node.frame_duration_us) %
                               writer->shape_count];
    }
    const float share = particles->emitter.frames == FSK_PARTICLE_FRAMES_LIFE ? moved->life[lane]
                                                                              : moved->frame[lane];
    return &writer->shapes[(int)(share * (float)writer->shape_count)];
}

static inline void write_quad(quad_writer *writer, const fsk_particle_lanes *moved, int lane,
                              const quad_shape *shape, const vec4 pose) {
    const fsk_emitter *emitter = &writer->particles->emitter;
    const float life = moved->life[lane];
    const float size_px =
        moved->size[lane] * value_over_life(&emitter->size_over_life, life)[0] * pose[2];
    vec2 middle = {pose[0] + moved->x[lane] * pose[2], pose[1] + moved->y[lane] * pose[2]};
    const fsk_lanes *clip = writer->clip;
    const fsk_lanes origin = clip[0] * middle[0] + clip[1] * middle[1] + clip[2];
    const fsk_lanes across =
        (clip[0] * moved->cosine[lane] + clip[1] * moved->sine[lane]) * size_px;
    const fsk_lanes down = (clip[1] * moved->cosine[lane] - clip[0] * moved->sine[lane]) *
                           (size_px * moved->flatness[lane]);
    const float opacity = writer->opacity * value_over_life(&emitter->opacity_over_life, life)[0];
    const fsk_signed_lanes color = __builtin_convertvector(
        fsk_lanes_load3(
            emitter->colors.values[(int)(moved->color[lane] * (float)emitter->colors.count)]) *
                value_over_life(&emitter->color_over_life, life) *
                fsk_lanes_load3(writer->particles->node.tint) * 255 +
            0.5f,
        fsk_signed_lanes);
    for (int corner = 0; corner < 4; corner++) {
        fsk_sprite_vertex *vertex = &writer->vertices[4 * writer->count + corner];
        const fsk_lanes position = origin + across * shape->xs[corner] + down * shape->ys[corner];
        memcpy(vertex->position, &position, sizeof position);
        vertex->uv[0] = corner & 1 ? shape->in_texture.right : shape->in_texture.left;
        vertex->uv[1] = corner & 2 ? shape->in_texture.bottom : shape->in_texture.top;
        vertex->opacity = opacity;
        writer->tints[4 * writer->count + corner] =
            (uint32_t)(color[0] | color[1] << 8 | color[2] << 16) | 0xFF000000U;
    }
    for (int axis = 0; axis < 2; axis++) {
        writer->box[0][axis] = glm_min(writer->box[0][axis], middle[axis] - size_px / 2);
        writer->box[1][axis] = glm_max(writer->box[1][axis], middle[axis] + size_px / 2);
    }
    writer->count++;
}

/// Particles with consecutive numbers, each born the same time after the one before.
typedef struct batch {
    uint32_t seed, first;
    int count;
    float first_age_s, interval_s;
} batch;

static void write_batch(quad_writer *writer, batch born) {
    for (int first = 0; first < born.count; first += 4) {
        const fsk_signed_lanes numbers = first + (fsk_signed_lanes){0, 1, 2, 3};
        const fsk_lanes age_s =
            born.first_age_s - __builtin_convertvector(numbers, fsk_lanes) * born.interval_s;
        vec4 poses[4];
        for (int lane = 0; lane < 4; lane++) {
            writer->has_trail ? find_birth_pose(writer, glm_max(age_s[lane], 0), poses[lane])
                              : glm_vec4_copy(writer->pose, poses[lane]);
        }
        const fsk_particle_lanes moved = fsk_move_particles(
            &writer->particles->emitter,
            ((fsk_whole_lanes)numbers + born.first) * 0x85EBCA6BU ^ born.seed, age_s,
            (fsk_lanes){poses[0][3], poses[1][3], poses[2][3], poses[3][3]});
        for (int lane = 0;
             lane < 4 && first + lane < born.count && writer->count < writer->capacity; lane++) {
            const bool is_alive = moved.life[lane] > -1e-4f && moved.life[lane] < 1;
            const quad_shape *shape = is_alive ? shape_of(writer, &moved, lane, age_s[lane]) : NULL;
            if (shape && shape->texture == writer->texture) {
                write_quad(writer, &moved, lane, shape, poses[lane]);
            }
        }
    }
}

// Of events at 0, `interval_s` and so on: gives the first that may still have living particles, and
// returns how many there have been from that one on.
static int recent_events(const fsk_particles *particles, double age_s, double end_s,
                         double interval_s, double *first) {
    *first = fmax(floor((age_s - particles->emitter.life_ms.most / 1000.0) / interval_s) + 1, 0);
    return (int)fmax(floor(fmin(age_s + 1e-9, end_s - 1e-7) / interval_s) + 1 - *first, 0);
}

static void write_run(quad_writer *writer, const fsk_particle_run *run, uint64_t now_us) {
    const fsk_emitter *emitter = &writer->particles->emitter;
    const double age_s = (double)(now_us - run->start_us) / 1e6;
    const double end_s = (double)FSK_MAX(run->length_us, 1) / 1e6;
    const double period_s = (double)emitter->period_us / 1e6;
    double first = 0;
    const int bursts =
        emitter->burst ? recent_events(writer->particles, age_s, end_s, period_s, &first) : 0;
    for (int i = 0; i < bursts; i++) {
        const uint64_t number = (uint64_t)first + (uint64_t)i;
        write_batch(writer,
                    (batch){(uint32_t)(fsk_hash(run->seed, &number, sizeof number) >> 32), 0,
                            emitter->burst, (float)(age_s - (double)number * period_s), 0});
    }
    if (emitter->rate > 0) {
        const int count =
            recent_events(writer->particles, age_s, end_s, 1.0 / emitter->rate, &first);
        write_batch(writer, (batch){(uint32_t)(run->seed >> 32), (uint32_t)(uint64_t)first, count,
                                    (float)(age_s - first / emitter->rate), 1 / emitter->rate});
    }
}

// `offset` is along the emitter's own axes, in its unit.
static void set_pose(const fsk_particles *particles, float x_px, float y_px, float unit_px,
                     float roll, vec4 pose) {
    vec2 offset;
    glm_vec2_rotate((float *)particles->offset, roll, offset);
    glm_vec4_copy((vec4){x_px + offset[0] * unit_px, y_px + offset[1] * unit_px,
                         unit_px * particles->ratio, glm_deg(roll)},
                  pose);
}

static void place_emitter(quad_writer *writer, const fsk_particle_history *history,
                          const fsk_draw_context *context) {
    const fsk_particles *particles = writer->particles;
    if (!context->face) {
        const fsk_box view = context->projection.visible;
        const div_t pin = div(particles->pin, 3);
        set_pose(particles, glm_lerp(view.left, view.right, (float)pin.rem / 2),
                 glm_lerp(view.top, view.bottom, (float)pin.quot / 2), view.right - view.left, 0,
                 writer->pose);
        return;
    }
    const fsk_head *head = &context->face->head;
    mat4 placed;
    fsk_anchor_on_head(&particles->anchor, head, placed);
    set_pose(particles, placed[3][0], placed[3][1], head->pixels_per_metre * FACE_WIDTH_M,
             head->roll, writer->pose);
    writer->has_trail = history->trail;
    if (!writer->has_trail) {
        return;
    }
    writer->trail_start =
        fsk_particles_read_trail(particles, history, context->projection.mirrors_faces,
                                 writer->trail, &writer->trail_step_s);
    // The trail is in the tracker's pixels, so it is taken relative to the face as it is now.
    vec4 now;
    glm_vec4_copy(writer->trail[0], now);
    const float scale = head->pixels_per_metre / now[2];
    for (float *pose = writer->trail[0]; pose <= writer->trail[FSK_TRAIL_LENGTH]; pose += 4) {
        set_pose(particles, placed[3][0] + (pose[0] - now[0]) * scale,
                 placed[3][1] + (pose[1] - now[1]) * scale, pose[2] * scale * FACE_WIDTH_M,
                 pose[3] - now[3] + head->roll, pose);
    }
}

static void shape_frames(quad_writer *writer, const fsk_draw_context *context) {
    const fsk_particles *particles = writer->particles;
    const bool is_apps = particles->node.picture != FSK_NONE;
    const fsk_range size = particles->emitter.size;
    const float width_px = (size.least + size.most) / 2 * writer->pose[2] *
                           hypotf(writer->clip[0][0] * (float)context->projection.view.width_px,
                                  writer->clip[0][1] * (float)context->projection.view.height_px) /
                           (2 * writer->clip[2][3]);
    writer->shape_count = is_apps ? 1 : particles->sequence->count;
    for (int i = 0; i < writer->shape_count; i++) {
        const fsk_frame *frame =
            is_apps ? context->appearance->frame : particles->sequence->frames[i].resident;
        const float aspect = (float)frame->height_px / (float)frame->width_px;
        const fsk_cell *cell = fsk_choose_cell(frame, width_px, width_px * aspect);
        const fsk_box box = cell->in_image;
        writer->shapes[i] =
            (quad_shape){(fsk_lanes){box.left, box.right, box.left, box.right} - 0.5f,
                         ((fsk_lanes){box.top, box.top, box.bottom, box.bottom} - 0.5f) * aspect,
                         cell->in_texture,
                         frame->level_count == 0 ? FSK_NONE
                         : is_apps               ? context->appearance->texture
                                                 : frame->texture};
    }
}

// Frames nearly always lie on one page of the atlas. Returns the next of their textures, or
// FSK_NONE.
static int next_texture(const quad_writer *writer) {
    int next = FSK_NONE;
    for (const quad_shape *shape = writer->shapes; shape < writer->shapes + writer->shape_count;
         shape++) {
        next = shape->texture > writer->texture && (next == FSK_NONE || shape->texture < next)
                   ? shape->texture
                   : next;
    }
    return next;
}

// A later texture's particles only enlarge the box of the first's.
static void report(const quad_writer *writer, fsk_draw_context *context, bool is_first) {
    fsk_box box_px = FSK_EMPTY_BOX;
    for (int end = 0; end < 2; end++) {
        const fsk_lanes clip = writer->clip[0] * writer->box[end][0] +
                               writer->clip[1] * writer->box[end][1] + writer->clip[2];
        vec2 position_px;
        fsk_projection_to_output(&context->projection, (const float *)&clip, position_px);
        fsk_box_include(&box_px, position_px);
    }
    context->list->arrays[FSK_LIST_PLACEMENTS].count -= !is_first;
    fsk_report_box(context, box_px);
}

void fsk_particles_draw(const fsk_node_state *state, fsk_draw_context *context) {
    const fsk_particle_history *history =
        (const fsk_particle_history *)state->own + context->face_index;
    fsk_list_builder *list = context->list;
    quad_writer writer = {.particles = context->appearance->settings,
                          .opacity = context->appearance->opacity,
                          .texture = FSK_NONE,
                          .box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
    for (int i = 0; i < 3; i++) {
        memcpy(&writer.clip[i], context->projection.clip_from_pixels[i < 2 ? i : 3],
               sizeof(fsk_lanes));
    }
    place_emitter(&writer, history, context);
    if (!(glm_vec4_norm_one(writer.pose) < 1e9f)) {
        return;
    }
    shape_frames(&writer, context);
    for (int drawn = 0; (writer.texture = next_texture(&writer)) != FSK_NONE;
         drawn += writer.count) {
        // They are written before they are added, since their count is not known yet.
        writer.vertices = fsk_list_add(list, FSK_LIST_VERTICES, 0);
        writer.tints = (void *)fsk_list_add_tints(list, 0);
        writer.count = 0;
        writer.capacity = writer.particles->capacity - drawn;
        for (int run = 0; run < history->run_count; run++) {
            write_run(&writer, &history->runs[run], history->now_us);
        }
        if (writer.count > 0) {
            report(&writer, context, drawn == 0);
            fsk_list_add_sprite(list, context->first_texture + writer.texture, context->blend,
                                4 * (size_t)writer.count, NULL, 6 * (size_t)writer.count);
            fsk_list_add_tints(list, 4 * (size_t)writer.count);
        }
    }
}
