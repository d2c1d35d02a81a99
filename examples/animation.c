// The animation module on its own, with no pack, file or OpenGL: an arm fades from rest into a
// wave, then reaches for a cup. It prints where its skinned fingertip is.
#include <facesticker/anim.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    SHOULDER,
    ELBOW,
    HAND,
    JOINT_COUNT
};

enum {
    VERTEX_COUNT = 3,
    FINGERTIP = 2,
};

static fsk_error error;

static void check(fsk_result result) {
    if (result != FSK_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/// Two bones of 0.3 m along x.
static fsk_skeleton *make_arm(void) {
    const fsk_transform rest[] = {
        {.translation = {0, 0, 0}, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
        {.translation = {0.3f, 0, 0}, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
        {.translation = {0.3f, 0, 0}, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
    };
    const fsk_skeleton_desc desc =
        FSK_INIT(fsk_skeleton_desc, .joint_count = JOINT_COUNT,
                 .parents = (int32_t[]){FSK_NO_JOINT, SHOULDER, ELBOW}, .rest = rest);
    fsk_skeleton *skeleton = NULL;
    check(fsk_skeleton_create(&desc, NULL, &skeleton, &error));
    return skeleton;
}

/// The elbow swings from 60° to 120° and back, once a second.
static fsk_clip *make_wave(const fsk_skeleton *skeleton) {
    const float times_s[] = {0, 0.5f, 1};
    const float rotations[] = {0, 0, 0.5f, 0.866f, 0, 0, 0.866f, 0.5f, 0, 0, 0.5f, 0.866f};
    const fsk_channel elbow = FSK_INIT(fsk_channel, .path = FSK_PATH_ROTATION, .target = ELBOW,
                                       .key_count = 3, .times_s = times_s, .values = rotations);
    const fsk_clip_desc desc = FSK_INIT(fsk_clip_desc, .channel_count = 1, .channels = &elbow);
    fsk_clip *clip = NULL;
    check(fsk_clip_create(skeleton, &desc, NULL, &clip, &error));
    return clip;
}

/// A vertex at the shoulder, one that both bones share at the elbow, and the fingertip.
static fsk_mesh *make_skin(void) {
    const float positions[] = {0, 0.05f, 0, 0.3f, 0.05f, 0, 0.6f, 0, 0};
    const uint16_t joints[] = {SHOULDER, 0, SHOULDER, ELBOW, HAND, 0};
    const float weights[] = {1, 0, 0.5f, 0.5f, 1, 0};
    const fsk_mesh_desc desc =
        FSK_INIT(fsk_mesh_desc, .vertex_count = VERTEX_COUNT, .positions = positions,
                 .influence_count = 2, .joints = joints, .weights = weights);
    fsk_mesh *mesh = NULL;
    check(fsk_mesh_create(&desc, NULL, &mesh, &error));
    return mesh;
}

static void print_fingertip(const fsk_mesh *mesh, const fsk_matrix *models) {
    // Each takes a vertex from the model's space into that of a joint at rest.
    static const fsk_matrix inverse_binds[] = {
        {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}},
        {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -0.3f, 0, 0, 1}},
        {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -0.6f, 0, 0, 1}},
    };
    fsk_skin_matrix palette[JOINT_COUNT];
    float positions[VERTEX_COUNT][3];
    fsk_palette_build(models, NULL, inverse_binds, JOINT_COUNT, palette);
    const fsk_skin_job job =
        FSK_INIT(fsk_skin_job, .palette_count = JOINT_COUNT, .palette = palette,
                 .positions = positions[0], .stride_bytes = sizeof positions[0]);
    check(fsk_mesh_skin(mesh, &job, &error));
    for (int i = 0; i < VERTEX_COUNT; i++) {
        if (fsk_mesh_vertex_order(mesh)[i] == FINGERTIP) {
            printf("fingertip at %6.3f %6.3f %6.3f\n", positions[i][0], positions[i][1],
                   positions[i][2]);
        }
    }
}

int main(void) {
    fsk_skeleton *skeleton = make_arm();
    fsk_clip *wave = make_wave(skeleton);
    fsk_mesh *mesh = make_skin();
    fsk_pose *pose = NULL;
    fsk_animator *animator = NULL;
    check(fsk_pose_create(skeleton, NULL, &pose, &error));
    check(fsk_animator_create(skeleton, NULL, &animator, &error));

    const fsk_play_options options = FSK_INIT(fsk_play_options, .loop = true, .fade_s = 0.5f);
    check(fsk_animator_play(animator, wave, &options, &error));
    fsk_matrix models[JOINT_COUNT];
    for (int frame = 0; frame < 6; frame++) {
        check(fsk_animator_sample(animator, pose, &error));
        fsk_pose_to_model(pose, models);
        printf("%.2f s: ", frame * 0.25);
        print_fingertip(mesh, models);
        fsk_animator_advance(animator, 0.25);
    }

    const fsk_two_bone_ik cup =
        FSK_INIT(fsk_two_bone_ik, .start = SHOULDER, .middle = ELBOW, .end = HAND,
                 .target = {0.2f, 0.1f, 0.4f}, .pole = {0, -1, 0});
    bool reached = false;
    check(fsk_ik_two_bone(&cup, 1, pose, models, &reached, &error));
    printf("   cup: ");
    print_fingertip(mesh, models);

    fsk_animator_destroy(animator);
    fsk_pose_destroy(pose);
    fsk_mesh_destroy(mesh);
    fsk_clip_destroy(wave);
    fsk_skeleton_destroy(skeleton);
    return reached ? EXIT_SUCCESS : EXIT_FAILURE;
}
