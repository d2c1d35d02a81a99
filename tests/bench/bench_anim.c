// Each animation stage beside the scalar reference, for every kernel set, at one size and at ten
// times that size. Then five characters in a cross-fade, as a frame of a 3D sticker has them.
#include "anim/anim_rigs.h"
#include "support/test.h"
#include "support/timing.h"

#include <stdio.h>

enum {
    ROUNDS = 31,
    ITEMS_A_ROUND = 40000,
    JOINTS = 64,
    VERTICES = 10000,
    JOINT_SETS = 200,
    KEYS = 49,
    TARGETS = 52,
    ACTIVE_TARGETS = 8,
    CHARACTERS = 5,
};

/// One character, in the library's form and in the reference's.
typedef struct scene {
    test_rig *rig;
    fsk_clip_desc clip_desc;
    fsk_mesh_desc mesh_desc;
    fsk_clip *uniform;
    fsk_clip *keyed;
    fsk_pose *poses[3];
    fsk_transform *joints[3];
    fsk_matrix *models;
    fsk_matrix *normal_matrices;
    fsk_skin_matrix *palette;
    fsk_mesh *grouped;
    fsk_mesh *scattered;
    fsk_morphed *morphed;
    float weights[TARGETS];
    reference_vertex *base;
    reference_vertex *moved;
    float *output;
} scene;

static float any_time_s(scene *s) {
    return random_between(&s->rig->random, 0, 2);
}

static void sample_uniform(scene *s) {
    fsk_clip_sample(s->uniform, any_time_s(s), s->poses[2], NULL);
}

static void sample_keyed(scene *s) {
    fsk_clip_sample(s->keyed, any_time_s(s), s->poses[2], NULL);
}

static void plain_sample(scene *s) {
    reference_sample(&s->clip_desc, any_time_s(s), s->joints[2], NULL);
}

static void blend(scene *s) {
    const fsk_blend_layer layers[] = {
        FSK_INIT(fsk_blend_layer, .weight = 0.25f, .pose = s->poses[0]),
        FSK_INIT(fsk_blend_layer, .weight = 0.75f, .pose = s->poses[1]),
    };
    fsk_pose_blend(layers, 2, s->poses[2], NULL);
}

static void plain_blend(scene *s) {
    for (uint32_t i = 0; i < s->rig->desc.joint_count; i++) {
        const reference_layer layers[] = {{&s->joints[0][i], NULL, 0.25f},
                                          {&s->joints[1][i], NULL, 0.75f}};
        s->joints[2][i] = reference_blend(layers, 2, &s->rig->desc.rest[i]);
    }
}

static void to_model(scene *s) {
    fsk_pose_to_model(s->poses[0], s->models);
}

static void plain_to_model(scene *s) {
    reference_to_model(&s->rig->desc, s->joints[0], s->models);
}

static void morph(scene *s) {
    s->weights[0] = -s->weights[0]; // Unchanged weights would cost nothing.
    fsk_morphed_update(s->morphed, s->weights);
}

static void plain_morph(scene *s) {
    reference_morph(&s->mesh_desc, s->weights, s->moved);
}

static void skin(scene *s, const fsk_mesh *mesh) {
    const fsk_skin_job job = FSK_INIT(fsk_skin_job, .palette_count = s->rig->desc.joint_count,
                                      .palette = s->palette, .positions = s->output,
                                      .normals = s->output + 3, .stride_bytes = 6 * sizeof(float));
    assert_ok(fsk_mesh_skin(mesh, &job, &error));
}

static void skin_grouped(scene *s) {
    skin(s, s->grouped);
}

static void skin_scattered(scene *s) {
    skin(s, s->scattered);
}

static void plain_skin(scene *s) {
    reference_skin(&s->mesh_desc, s->base, s->models, s->normal_matrices, s->moved);
}

static void make_meshes(scene *s, uint32_t size, const fsk_kernels *kernels) {
    test_rig *rig = s->rig;
    const uint32_t count = size * VERTICES;
    s->mesh_desc = rig_mesh_desc(rig, count, 4, size * JOINT_SETS);
    rig_add_targets(rig, &s->mesh_desc, TARGETS, count / 10);
    const fsk_mesh_desc scattered = rig_mesh_desc(rig, count, 4, count);
    s->grouped = rig_mesh(rig, &s->mesh_desc, kernels);
    s->scattered = rig_mesh(rig, &scattered, kernels);
    assert_ok(fsk_morphed_create(s->grouped, &rig->allocator, &s->morphed, &error));
    for (int i = 0; i < ACTIVE_TARGETS; i++) {
        s->weights[i] = 0.5f;
    }
    s->base = RIG_NEW(rig, reference_vertex, count);
    s->moved = RIG_NEW(rig, reference_vertex, count);
    s->output = RIG_NEW(rig, float, 6 * count);
    reference_morph(&s->mesh_desc, NULL, s->base);
}

static scene make_scene(uint32_t size, const fsk_kernels *kernels, uint64_t seed) {
    const uint32_t count = size * JOINTS;
    test_rig *rig = rig_create(count, 0, seed);
    rig->skeleton->kernels = kernels;
    scene s = {.rig = rig};
    s.clip_desc = rig_clip_desc(rig, KEYS, RIG_OFF_GRID, FSK_INTERPOLATION_LINEAR, false);
    s.keyed = rig_clip(rig, &s.clip_desc);
    s.clip_desc = rig_clip_desc(rig, KEYS, RIG_ON_GRID, FSK_INTERPOLATION_LINEAR, false);
    s.uniform = rig_clip(rig, &s.clip_desc);
    for (int i = 0; i < 3; i++) {
        s.poses[i] = rig_rest_pose(rig);
        s.joints[i] = RIG_NEW(rig, fsk_transform, count);
        assert_ok(fsk_clip_sample(s.uniform, (float)i, s.poses[i], &error));
        for (uint32_t joint = 0; joint < count; joint++) {
            s.joints[i][joint] = fsk_pose_joint(s.poses[i], (int32_t)joint);
        }
    }
    s.models = RIG_NEW(rig, fsk_matrix, count);
    s.normal_matrices = s.models; // Nothing is scaled.
    s.palette = RIG_NEW(rig, fsk_skin_matrix, count);
    to_model(&s);
    fsk_palette_build(s.models, NULL, NULL, count, s.palette);
    make_meshes(&s, size, kernels);
    return s;
}

typedef struct stage {
    const char *name;
    uint32_t item_count;
    void (*ours)(scene *s);
    void (*plain)(scene *s);
} stage;

static const stage stages[] = {
    {"sample, uniform", JOINTS, sample_uniform, plain_sample},
    {"sample, keyed", JOINTS, sample_keyed, plain_sample},
    {"blend two", JOINTS, blend, plain_blend},
    {"local to model", JOINTS, to_model, plain_to_model},
    {"morph 8 of 52", VERTICES, morph, plain_morph},
    {"skin", VERTICES, skin_grouped, plain_skin},
    {"skin, scattered", VERTICES, skin_scattered, plain_skin},
};

static double ns_per_item(void (*work)(scene *s), scene *s, uint32_t item_count) {
    const uint32_t calls = 1 + ITEMS_A_ROUND / item_count;
    work(s); // Warms the caches.
    const double start_ns = thread_time_ns();
    for (uint32_t i = 0; i < calls; i++) {
        work(s);
    }
    return (thread_time_ns() - start_ns) / calls / item_count;
}

static void time_stage(const stage *timed, scene *small, scene *large) {
    double ours_ns[ROUNDS];
    double speedups[ROUNDS];
    double growths[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        ours_ns[round] = ns_per_item(timed->ours, small, timed->item_count);
        growths[round] = ns_per_item(timed->ours, large, 10 * timed->item_count) / ours_ns[round];
        speedups[round] = ns_per_item(timed->plain, small, timed->item_count) / ours_ns[round];
    }
    printf("%-18s %8.2f %10.1f %12.2f\n", timed->name, median(ours_ns, ROUNDS),
           median(speedups, ROUNDS), median(growths, ROUNDS));
}

static void time_characters(const fsk_kernels *kernels) {
    scene s = make_scene(1, kernels, 2);
    fsk_animator *animators[CHARACTERS];
    float *outputs[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++) {
        fsk_play_options options =
            FSK_INIT(fsk_play_options, .loop = true, .start_s = (float)i / 3);
        assert_ok(fsk_animator_create(s.rig->skeleton, &s.rig->allocator, &animators[i], &error));
        assert_ok(fsk_animator_play(animators[i], s.uniform, &options, &error));
        options.fade_s = 1000;
        assert_ok(fsk_animator_play(animators[i], s.keyed, &options, &error));
        outputs[i] = RIG_NEW(s.rig, float, 6 * VERTICES);
    }
    double frames_ns[10 * ROUNDS];
    for (size_t frame = 0; frame < FSK_COUNT_OF(frames_ns); frame++) {
        const double start_ns = thread_time_ns();
        for (int i = 0; i < CHARACTERS; i++) {
            fsk_animator_advance(animators[i], 1.0 / 30);
            assert_ok(fsk_animator_sample(animators[i], s.poses[0], &error));
            to_model(&s);
            fsk_palette_build(s.models, NULL, NULL, JOINTS, s.palette);
            s.output = outputs[i];
            skin_grouped(&s);
        }
        frames_ns[frame] = thread_time_ns() - start_ns;
    }
    printf("%d characters in a cross-fade: %.3f ms a frame\n\n", CHARACTERS,
           median(frames_ns, FSK_COUNT_OF(frames_ns)) / 1e6);
    rig_destroy(s.rig);
}

int main(void) {
    printf("%d joints and %d vertices; ns are for one joint or vertex\n\n", JOINTS, VERTICES);
    for (size_t set = 0; rig_kernel_set(set); set++) {
        const fsk_kernels *kernels = rig_kernel_set(set);
        scene small = make_scene(1, kernels, 1);
        scene large = make_scene(10, kernels, 1);
        printf("%-18s %8s %10s %12s\n", kernels->name, "ns", "x scalar", "cost at 10x");
        for (size_t i = 0; i < FSK_COUNT_OF(stages); i++) {
            time_stage(&stages[i], &small, &large);
        }
        rig_destroy(large.rig);
        rig_destroy(small.rig);
        time_characters(kernels);
    }
    return 0;
}
