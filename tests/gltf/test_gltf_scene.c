// Nodes, skins, morph weights and clips, against positions computed from the definitions.
#include "gltf/fixture.h"
#include "support/heap.h"
#include "support/test.h"

#include <stdio.h>

static void check_vertex(const char *text, uint32_t vertex, float x, float y, float z) {
    fsk_model *model = fixture_model(text);
    const posed_vertex found = vertex_at(model, NULL, 0, 0, vertex);
    assert_xyz(found.position, x, y, z);
    fsk_model_destroy(model);
}

static void check_primitive_count(const char *text, uint32_t count) {
    fsk_model *model = fixture_model(text);
    assert_int_equal(fsk_model_get_info(model)->primitive_count, count);
    assert_null(fsk_model_get_primitive(model, count));
    fsk_model_destroy(model);
}

TEST(only_the_default_scene_has_primitives) {
#define THREE_NODES "'nodes':[{'mesh':0},{'mesh':0,'children':[2]},{'mesh':0}]," TRIANGLE_MESH
    check_primitive_count(THREE_NODES ",'scenes':[{'nodes':[0]},{'nodes':[1]}],'scene':1", 2);
    check_primitive_count(THREE_NODES ",'scenes':[{'nodes':[0,0]},{'nodes':[1]}]", 1);
    check_primitive_count(THREE_NODES ",'scenes':[{}]", 0);
    check_primitive_count(THREE_NODES, 3);
    check_primitive_count(TRIANGLE_MESH, 0);
    check_primitive_count(ONE_NODE MESH_OF("'attributes':{}"), 0);
}

TEST(what_the_scene_does_not_need_is_skipped) {
    check_primitive_count(
        ONE_NODE TRIANGLE_MESH
        ",'extensionsUsed':['ACME_fur'],'skins':[{'joints':[0]}],'images':[{'uri':'absent.png'}],"
        "'animations':[{'samplers':[{}],'channels':[{'sampler':0,'target':{'path':'pointer'}},"
        "{'sampler':0,'target':{'node':0,'path':'weights'}}]}]",
        1);
}

TEST(children_may_come_before_their_parents) {
    check_vertex("'nodes':[{'mesh':0,'translation':[1,0,0]},"
                 "{'children':[0],'scale':[2,2,2],'rotation':[0,0,1,1]}]," TRIANGLE_MESH,
                 1, 0, 4, 0);
}

TEST(matrices_keep_their_effect_when_mirrored_or_flattened) {
    // A quarter turn about z, after each mix of these scales.
    static const float scales[] = {-2, 0, 3};
    for (int mix = 0; mix < 27; mix++) {
        const float x = scales[mix % 3];
        const float y = scales[mix / 3 % 3];
        const float z = scales[mix / 9];
        char text[256];
        snprintf(text, sizeof text,
                 "'nodes':[{'mesh':0,'matrix':[0,%g,0,0,%g,0,0,0,0,0,%g,0,5,6,7,1]}]," MESH_OF(
                     "'attributes':{'POSITION':<VEC3 f32 1 2 3>}"),
                 x, -y, z);
        check_vertex(text, 0, 5 - 2 * y, 6 + x, 7 + 3 * z);
    }
}

TEST(a_chain_of_thousands_of_nodes_loads) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs("'nodes':[{'mesh':0}", stream);
    for (int i = 0; i < 4096; i++) {
        fprintf(stream, ",{'children':[%d],'translation':[1,0,0]}", i);
    }
    fputs("]," TRIANGLE_MESH, stream);
    fclose(stream);
    check_vertex(text, 0, 4096, 0, 0);
    free(text);
}

#define RIG(node, joints, attributes)                                                              \
    "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,'translation':[0,0,9]" node "},"                  \
    "{'translation':[4,0,0]},{'translation':[0,8,0]}],'skins':[{'joints':" joints                  \
    "}]," MESH_OF("'attributes':{'POSITION':<VEC3 f32 0 0 1>" attributes "}")
#define SKIN ",'skin':0"
#define SET(set, joints, weights)                                                                  \
    ",'JOINTS_" #set "':<VEC4 u8 " joints ">,'WEIGHTS_" #set "':<VEC4 f32 " weights ">"

TEST(skins_follow_joints_in_any_order_and_outside_the_scene) {
    check_vertex(RIG(SKIN, "[1,2]", SET(0, "0 1 0 0", "0.75 0.25 0 0")), 0, 3, 2, 1);
    check_vertex(RIG(SKIN, "[2,1]", SET(0, "1 0 0 0", "0.75 0.25 0 0")), 0, 3, 2, 1);
}

TEST(odd_weights_give_what_viewers_show) {
    check_vertex(RIG(SKIN, "[1,2]", SET(0, "0 1 0 0", "3 1 0 0")), 0, 3, 2, 1);
    check_vertex(RIG(SKIN, "[1,2]", SET(0, "1 0 0 0", "0 0 0 0")), 0, 0, 8, 1);
    check_vertex(RIG(SKIN, "[1,2]", SET(0, "255 1 255 255", "0 1 0 0")), 0, 0, 8, 1);
}

TEST(a_second_set_of_joints_counts) {
    check_vertex(RIG(SKIN, "[1,2]", SET(0, "0 0 0 0", "1 1 1 1") SET(1, "1 1 1 1", "1 1 1 1")), 0,
                 2, 4, 1);
}

TEST(an_incomplete_skin_leaves_the_mesh_on_its_node) {
    check_vertex(RIG(SKIN, "[1,2]", ""), 0, 0, 0, 10);
    check_vertex(RIG("", "[1,2]", SET(0, "0 1 0 0", "1 1 0 0")), 0, 0, 0, 10);
}

TEST(nodes_share_a_mesh_but_not_its_weights) {
    fsk_model *model = fixture_model(
        "'nodes':[{'mesh':0},{'mesh':0,'weights':[0,-1]}],'meshes':[{'weights':[0.5,0],"
        "'extras':{'targetNames':['up']},'primitives':[{'attributes':{'POSITION':<VEC3 f32 0 0 0>},"
        "'targets':[{'POSITION':<VEC3 f32 0 2 0>},{'POSITION':<VEC3 f32 0 0 2>}]}]}]");
    assert_ptr_equal(fsk_model_get_primitive(model, 0)->mesh,
                     fsk_model_get_primitive(model, 1)->mesh);
    assert_int_equal(fsk_model_get_primitive(model, 1)->first_weight, 2);
    assert_string_equal(fsk_model_weight_name(model, 2), "up");
    assert_string_equal(fsk_model_weight_name(model, 3), "");
    assert_null(fsk_model_weight_name(model, 4));
    assert_xyz(fsk_model_get_info(model)->bounds_max, 0, 1, 0);
    assert_xyz(fsk_model_get_info(model)->bounds_min, 0, 0, -2);
    fsk_model_destroy(model);
}

TEST(clips_are_found_by_name_and_move_joints_and_weights) {
    fsk_model *model = fixture_model(RIGGED_FIXTURE);
    assert_ptr_equal(fsk_model_find_clip(model, "smile"), fsk_model_get_clip(model, 1));
    assert_null(fsk_model_find_clip(model, "Smile"));
    assert_null(fsk_model_get_clip(model, 2));
    const posed_vertex bent = vertex_at(model, fsk_model_find_clip(model, "bend"), 1 / 3.0f, 0, 2);
    assert_xyz(bent.position, -0.5, 1.8660254, 0);
    const posed_vertex morphed = vertex_at(model, fsk_model_find_clip(model, "smile"), 0.25f, 0, 1);
    assert_xyz(morphed.position, 1, 0, 0.25);
    fsk_model_destroy(model);
}

TEST(a_model_that_grows_from_zero_scale_plays_correctly) {
    fsk_model *model = NULL;
    assert_ok(
        fixture_try("'nodes':[{'mesh':0,'scale':[0,0,0]}]," TRIANGLE_MESH
                    ",'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}],"
                    "'samplers':[{'input':<SCALAR f32 0 1>,'output':<VEC3 f32 0 0 0 2 2 2>}]}]",
                    NULL, &model, &error));
    const posed_vertex vertex = vertex_at(model, fsk_model_get_clip(model, 0), 0.75f, 0, 1);
    assert_xyz(vertex.position, 1.5, 0, 0);
    fsk_model_destroy(model);
}

TEST(edits_between_the_stages_show_and_allocate_nothing) {
    test_heap heap = {0};
    const fsk_allocator allocator = test_heap_allocator(&heap);
    fsk_model *model = NULL;
    fsk_instance *instance = NULL;
    assert_ok(fixture_try(RIGGED_FIXTURE, &FSK_INIT(fsk_model_options, .allocator = allocator),
                          &model, &error));
    assert_ok(fsk_instance_create(model, &allocator, &instance, &error));
    const size_t calls = heap.calls;

    const int32_t tip = fsk_skeleton_find_joint(fsk_model_get_info(model)->skeleton, "tip");
    assert_int_equal(fsk_model_node_joint(model, 2), tip);
    assert_int_equal(fsk_model_node_joint(model, 3), FSK_NO_JOINT);
    fsk_instance_update(instance);
    fsk_instance_matrices(instance)[tip].m[12] = 5;
    fsk_pose_weights(fsk_instance_pose(instance))[0] = 2;
    posed_vertex *vertices = deform_in_file_order(model, instance, 0);
    assert_xyz(vertices[1].position, 1, 0, 2);
    assert_xyz(vertices[2].position, 5, 2, 0);
    assert_int_equal(heap.calls, calls);
    assert_fails(fsk_instance_deform(instance, 1, &FSK_INIT(fsk_vertex_output), &error),
                 FSK_ERROR_ARGUMENT, "no primitive 1");
    free(vertices);
    fsk_instance_destroy(instance);
    fsk_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_default_scene_has_primitives),
        cmocka_unit_test(what_the_scene_does_not_need_is_skipped),
        cmocka_unit_test(children_may_come_before_their_parents),
        cmocka_unit_test(matrices_keep_their_effect_when_mirrored_or_flattened),
        cmocka_unit_test(a_chain_of_thousands_of_nodes_loads),
        cmocka_unit_test(skins_follow_joints_in_any_order_and_outside_the_scene),
        cmocka_unit_test(odd_weights_give_what_viewers_show),
        cmocka_unit_test(a_second_set_of_joints_counts),
        cmocka_unit_test(an_incomplete_skin_leaves_the_mesh_on_its_node),
        cmocka_unit_test(nodes_share_a_mesh_but_not_its_weights),
        cmocka_unit_test(clips_are_found_by_name_and_move_joints_and_weights),
        cmocka_unit_test(a_model_that_grows_from_zero_scale_plays_correctly),
        cmocka_unit_test(edits_between_the_stages_show_and_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
