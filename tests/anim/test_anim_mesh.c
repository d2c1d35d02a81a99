#include "anim/anim_rigs.h"
#include "anim/mesh.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

enum {
    JOINTS = 100,
    TARGETS = 52,
};

static const float untouched = 1234;

/// Where attributes lie in an interleaved vertex, in floats; -1 leaves one out.
typedef struct layout {
    int stride;
    int position;
    int normal;
    int tangent;
} layout;

static const layout layouts[] = {
    {6, 0, 3, -1}, {9, 1, 4, -1}, {3, 0, -1, -1}, {8, 4, 0, -1}, {10, 0, 3, 6}, {13, 9, 5, 0},
};

typedef struct palettes {
    fsk_skin_matrix actual[JOINTS];
    fsk_matrix points[JOINTS];
    fsk_matrix normals[JOINTS];
} palettes;

/// Joints in reverse order, with inverse binds. Stretched ones are mirrored too.
static palettes *random_palettes(test_rig *rig, bool stretched) {
    palettes *made = RIG_NEW(rig, palettes, 1);
    fsk_matrix models[JOINTS];
    fsk_matrix binds[JOINTS];
    int32_t joints[JOINTS];
    for (int32_t i = 0; i < JOINTS; i++) {
        fsk_transform model = rig_random_transform(rig, stretched ? 0.5f : 0);
        const fsk_transform bind = rig_random_transform(rig, 0);
        model.scale[0] *= stretched ? -1 : 1;
        joints[i] = JOINTS - 1 - i;
        models[joints[i]] = reference_matrix(&model);
        binds[i] = reference_matrix(&bind);
        made->points[i] = reference_product(&models[joints[i]], &binds[i]);
        made->normals[i] = reference_normal_matrix(&made->points[i]);
    }
    fsk_palette_build(models, joints, binds, JOINTS, made->actual);
    return made;
}

static float *skin(test_rig *rig, const fsk_mesh *mesh, const fsk_morphed *morphed,
                   const fsk_skin_matrix *palette, layout at) {
    const size_t count = (size_t)mesh->vertex_count * at.stride;
    float *output = RIG_NEW(rig, float, count);
    for (size_t i = 0; i < count; i++) {
        output[i] = untouched;
    }
    const fsk_skin_job job = FSK_INIT(fsk_skin_job, .palette_count = JOINTS, .palette = palette,
                                      .morphed = morphed, .positions = output + at.position,
                                      .normals = at.normal < 0 ? NULL : output + at.normal,
                                      .tangents = at.tangent < 0 ? NULL : output + at.tangent,
                                      .stride_bytes = at.stride * sizeof(float));
    assert_ok(fsk_mesh_skin(mesh, &job, &error));
    return output;
}

static void check_against_reference(test_rig *rig, const fsk_mesh_desc *desc, const fsk_mesh *mesh,
                                    const fsk_morphed *morphed, const float *weights,
                                    bool stretched, layout at) {
    const palettes *palette = random_palettes(rig, stretched);
    reference_vertex *expected = RIG_NEW(rig, reference_vertex, desc->vertex_count);
    reference_morph(desc, weights, expected);
    reference_skin(desc, expected, palette->points, palette->normals, expected);
    const float *output = skin(rig, mesh, morphed, palette->actual, at);
    bool *seen = RIG_NEW(rig, bool, desc->vertex_count);
    for (size_t i = 0; i < desc->vertex_count; i++) {
        const uint32_t vertex = fsk_mesh_vertex_order(mesh)[i];
        assert_false(seen[vertex]);
        seen[vertex] = true;
        float wanted[16];
        for (int k = 0; k < at.stride; k++) {
            wanted[k] = untouched;
        }
        memcpy(wanted + at.position, expected[vertex].position, 3 * sizeof(float));
        if (at.normal >= 0 && desc->normals) {
            memcpy(wanted + at.normal, expected[vertex].normal, 3 * sizeof(float));
        }
        if (at.tangent >= 0 && desc->tangents) {
            memcpy(wanted + at.tangent, expected[vertex].tangent, 4 * sizeof(float));
        }
        assert_all_near(output + i * at.stride, wanted, at.stride, 2e-5f);
    }
}

TEST(every_kernel_set_skins_as_the_reference_does_and_touches_no_other_byte) {
    for (size_t set = 0; rig_kernel_set(set); set++) {
        for (uint32_t seed = 0; seed < 72; seed++) {
            test_rig *rig = rig_create(JOINTS, 0, seed);
            const uint32_t count = seed < 9 ? seed + 1 : 1 + random_below(&rig->random, 300);
            fsk_mesh_desc desc =
                rig_mesh_desc(rig, count, 1 + seed % FSK_MAX_INFLUENCES, seed % 5 ? 9 : count);
            desc.normals = seed % 9 ? desc.normals : NULL;
            if (seed % 3) {
                rig_add_tangents(rig, &desc);
            }
            const fsk_mesh *mesh = rig_mesh(rig, &desc, rig_kernel_set(set));
            for (size_t i = 0; i < 2 * FSK_COUNT_OF(layouts); i++) {
                check_against_reference(rig, &desc, mesh, NULL, NULL, i % 2, layouts[i / 2]);
            }
            rig_destroy(rig);
        }
    }
}

TEST(all_52_targets_then_a_few_then_none_match_the_reference) {
    static const uint32_t one_in[] = {1, 30, 30, 30, 2, 1000000};
    for (size_t set = 0; rig_kernel_set(set); set++) {
        test_rig *rig = rig_create(JOINTS, 0, 1);
        fsk_mesh_desc desc = rig_mesh_desc(rig, 1001, 4, 20);
        rig_add_tangents(rig, &desc);
        rig_add_targets(rig, &desc, TARGETS, 60);
        const fsk_mesh *mesh = rig_mesh(rig, &desc, rig_kernel_set(set));
        fsk_morphed *morphed = NULL;
        assert_ok(fsk_morphed_create(mesh, &rig->allocator, &morphed, &error));
        for (size_t round = 0; round < FSK_COUNT_OF(one_in); round++) {
            float weights[TARGETS];
            for (int i = 0; i < TARGETS; i++) {
                const bool active = random_below(&rig->random, one_in[round]) == 0;
                weights[i] = active ? random_between(&rig->random, -1, 2) : 0;
            }
            fsk_morphed_update(morphed, weights);
            check_against_reference(rig, &desc, mesh, morphed, weights, false, layouts[4]);
        }
        assert_memory_equal(morphed->vertices, mesh->vertices,
                            fsk_mesh_value_count(mesh) * sizeof(float));
        rig_destroy(rig);
    }
}

TEST(a_dense_target_keeps_only_what_it_moves_and_a_rigid_mesh_its_order) {
    test_rig *rig = rig_create(1, 0, 1);
    float positions[99][3] = {{0}};
    float offsets[99][3] = {[50] = {1, 2, 3}};
    const fsk_morph_target target = FSK_INIT(fsk_morph_target, .positions = offsets[0]);
    const fsk_mesh_desc desc = FSK_INIT(fsk_mesh_desc, .vertex_count = 99, .targets = &target,
                                        .positions = positions[0], .target_count = 1);
    const fsk_mesh *mesh = rig_mesh(rig, &desc, fsk_kernels_best());
    assert_int_equal(mesh->morphs[0].patch_count, 1);
    fsk_morphed *morphed = NULL;
    assert_ok(fsk_morphed_create(mesh, &rig->allocator, &morphed, &error));
    fsk_morphed_update(morphed, (float[]){-2});
    assert_all_near(skin(rig, mesh, morphed, NULL, layouts[2]) + 3 * 50, (float[]){-2, -4, -6, 0},
                    4, 0);
    fsk_morphed_update(morphed, (float[]){NAN});
    assert_all_near(skin(rig, mesh, morphed, NULL, layouts[2]) + 3 * 50, positions[50], 3, 0);
    rig_destroy(rig);
}

TEST(a_normal_stays_perpendicular_to_a_squashed_and_mirrored_surface) {
    test_rig *rig = rig_create(1, 0, 1);
    const fsk_mesh_desc slope =
        FSK_INIT(fsk_mesh_desc, .vertex_count = 1, .positions = (float[]){1, 1, 1},
                 .normals = (float[]){1, 1, 0}, .tangents = (float[]){1, -1, 0, 1});
    const fsk_matrix stretch = {{-4, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1}};
    fsk_skin_matrix palette;
    fsk_palette_build(&stretch, NULL, NULL, 1, &palette);
    const float *vertex =
        skin(rig, rig_mesh(rig, &slope, fsk_kernels_best()), NULL, &palette, layouts[4]);
    assert_all_near(vertex, (float[]){-4, 1, 6}, 3, 0);
    assert_true(vertex[4] > 0);
    assert_near(vertex[3] / vertex[4], -0.25, 1e-6);
    assert_all_near(vertex + 6, (float[]){-4, -1, 0, -1}, 4, 0);
    rig_destroy(rig);
}

TEST(a_vertex_without_weights_follows_its_first_joint) {
    test_rig *rig = rig_create(1, 0, 1);
    const fsk_mesh_desc desc =
        FSK_INIT(fsk_mesh_desc, .vertex_count = 1, .positions = (float[3]){0}, .influence_count = 2,
                 .joints = (uint16_t[]){7, 60000}, .weights = (float[]){0, 0});
    const palettes *palette = random_palettes(rig, false);
    assert_all_near(
        skin(rig, rig_mesh(rig, &desc, fsk_kernels_best()), NULL, palette->actual, layouts[2]),
        palette->points[7].m + 12, 3, 1e-6f);
    rig_destroy(rig);
}

TEST(bad_meshes_are_refused_by_name) {
    const float point[] = {1, 2, 3};
    const float bad_point[] = {1, NAN, 3};
    const fsk_morph_target outside = FSK_INIT(fsk_morph_target, .index_count = 1,
                                              .indices = (uint32_t[]){1}, .positions = point);
    const fsk_morph_target not_finite = FSK_INIT(fsk_morph_target, .positions = bad_point);
#define ONE_VERTEX(...) FSK_INIT(fsk_mesh_desc, .vertex_count = 1, .positions = point, __VA_ARGS__)
    const struct {
        fsk_mesh_desc desc;
        fsk_result code;
        const char *words;
    } cases[] = {
        {FSK_INIT(fsk_mesh_desc), FSK_ERROR_ARGUMENT, "no positions"},
        {FSK_INIT(fsk_mesh_desc, .vertex_count = 1U << 22), FSK_ERROR_LIMIT, "4194304 vertices"},
        {ONE_VERTEX(.influence_count = 9), FSK_ERROR_LIMIT, "9 joints per vertex"},
        {ONE_VERTEX(.target_count = 257), FSK_ERROR_LIMIT, "257 morph targets"},
        {ONE_VERTEX(.influence_count = 1), FSK_ERROR_ARGUMENT, "joints or weights is NULL"},
        {ONE_VERTEX(.normals = bad_point), FSK_ERROR_FORMAT, "vertex 0 has a normal that is not"},
        {ONE_VERTEX(.influence_count = 1, .joints = (uint16_t[]){0}, .weights = (float[]){-1}),
         FSK_ERROR_FORMAT, "vertex 0 has a joint weight of -1"},
        {ONE_VERTEX(.target_count = 1, .targets = &outside), FSK_ERROR_FORMAT,
         "morph target 0: it moves vertex 1, but there are 1"},
        {ONE_VERTEX(.target_count = 1, .targets = &not_finite), FSK_ERROR_FORMAT, "not finite"},
    };
    fsk_mesh *mesh = NULL;
    for (size_t i = 0; i < FSK_COUNT_OF(cases); i++) {
        assert_fails(fsk_mesh_create(&cases[i].desc, NULL, &mesh, &error), cases[i].code,
                     cases[i].words);
    }
    assert_null(mesh);
}

TEST(bad_jobs_are_refused) {
    test_rig *rig = rig_create(2, 0, 1);
    const fsk_mesh_desc desc = rig_mesh_desc(rig, 20, 4, 20);
    const fsk_mesh *mesh = rig_mesh(rig, &desc, fsk_kernels_best());
    fsk_skin_matrix palette[2] = {0};
    fsk_skin_job job = FSK_INIT(fsk_skin_job, .palette = palette, .palette_count = 1);
    assert_fails(fsk_mesh_skin(mesh, &job, &error), FSK_ERROR_ARGUMENT,
                 "uses joint 1, but the palette has 1");
    job.palette_count = 2;
    assert_fails(fsk_mesh_skin(mesh, &job, &error), FSK_ERROR_ARGUMENT, "positions is NULL");
    job.positions = RIG_NEW(rig, float, 60);
    assert_fails(fsk_mesh_skin(mesh, &job, &error), FSK_ERROR_ARGUMENT, "stride_bytes is 0");
    fsk_morphed *morphed = NULL;
    assert_ok(fsk_morphed_create(rig_mesh(rig, &desc, NULL), &rig->allocator, &morphed, &error));
    job.morphed = morphed;
    assert_fails(fsk_mesh_skin(mesh, &job, &error), FSK_ERROR_ARGUMENT, "another mesh");
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_set_skins_as_the_reference_does_and_touches_no_other_byte),
        cmocka_unit_test(all_52_targets_then_a_few_then_none_match_the_reference),
        cmocka_unit_test(a_dense_target_keeps_only_what_it_moves_and_a_rigid_mesh_its_order),
        cmocka_unit_test(a_normal_stays_perpendicular_to_a_squashed_and_mirrored_surface),
        cmocka_unit_test(a_vertex_without_weights_follows_its_first_joint),
        cmocka_unit_test(bad_meshes_are_refused_by_name),
        cmocka_unit_test(bad_jobs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
