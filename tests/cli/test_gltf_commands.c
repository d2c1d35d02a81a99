// facesticker pose and facesticker import.
#include "cli/run_tool.h"
#include "gltf/fixture.h"
#include "support/files.h"
#include "support/test.h"

#include <cJSON.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static path write_model(const char *text) {
    const path file = make_path("%s/in.glb", scratch_folder().text);
    fixture_write(file.text, text);
    return file;
}

static const cJSON *first_of(const cJSON *parent, const char *key) {
    return cJSON_GetArrayItem(cJSON_GetObjectItem(parent, key), 0);
}

static int view_of(const cJSON *root, const cJSON *owner, const char *key) {
    const cJSON *accessor = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "accessors"),
                                               cJSON_GetObjectItem(owner, key)->valueint);
    return cJSON_GetObjectItem(accessor, "bufferView")->valueint;
}

static const cJSON *first_positions(const cJSON *pose) {
    return cJSON_GetObjectItem(first_of(pose, "primitives"), "positions");
}

static double distance_to(const cJSON *point, double x, double y, double z) {
    return hypot(hypot(cJSON_GetArrayItem(point, 0)->valuedouble - x,
                       cJSON_GetArrayItem(point, 1)->valuedouble - y),
                 cJSON_GetArrayItem(point, 2)->valuedouble - z);
}

static void check_printed(tool_run run, int vertex, double x, double y, double z,
                          double tolerance) {
    assert_exit(run, 0);
    cJSON *pose = cJSON_Parse(run.out);
    assert_near(distance_to(cJSON_GetArrayItem(first_positions(pose), vertex), x, y, z), 0,
                tolerance);
    cJSON_Delete(pose);
}

TEST(pose_prints_the_files_own_indices_and_order) {
    const path file = write_model(
        "'nodes':[{},{'mesh':0,'translation':[0,0,2]}],'meshes':[{'primitives':["
        "{'attributes':{}},{'attributes':{" TRIANGLE "},'indices':<SCALAR u8 2 1 0 0 1 2>}]}]");
    const tool_run run = RUN_TOOL("pose", file.text);
    assert_exit(run, 0);
    assert_string_equal(run.out, "{\"primitives\":[{\"node\":1,\"primitive\":1,"
                                 "\"positions\":[[0,0,2],[1,0,2],[0,1,2]]}]}\n");
}

TEST(pose_takes_a_clip_by_index_or_name) {
    const path file = write_model(RIGGED_FIXTURE);
    check_printed(RUN_TOOL("pose", file.text, "--clip", "0", "--time", "0.25", "--exact"), 2,
                  -sin(M_PI / 8), 1 + cos(M_PI / 8), 0, 1e-5);
    check_printed(RUN_TOOL("pose", file.text, "--clip", "smile", "--time", "9"), 1, 1, 0, 1, 4e-3);
    const tool_run run = RUN_TOOL("pose", file.text, "--clip", "2");
    assert_exit(run, 1);
    assert_contains(run.err, "no clip '2'; the model has 0 \"bend\", 1 \"smile\"");
    assert_string_equal(run.out, "");
    assert_exit(RUN_TOOL("pose", file.text, "--time", "1"), 2);
}

TEST(a_name_from_a_model_cannot_control_the_terminal) {
    const path file =
        write_model(ONE_NODE TRIANGLE_MESH
                    ",'animations':[{'name':'a\\u001b[2J','samplers':[{"
                    "'input':<SCALAR f32 0 1>,'output':<VEC3 f32 0 0 0 1 0 0>}],"
                    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]");
    assert_contains(RUN_TOOL("pose", file.text, "--clip", "absent").err, "0 \"a?[2J\"");
}

TEST(import_keeps_everything_but_redundant_keys) {
    const path file = write_model(RIGGED_FIXTURE);
    const path output = make_path("%s.out.glb", file.text);
    const tool_run run = RUN_TOOL("import", file.text, "-o", output.text);
    assert_exit(run, 0);
    assert_contains(run.out, "keys:  5 -> 4 in 2 clips");
    check_printed(RUN_TOOL("pose", output.text, "--clip", "bend", "--time", "0.5", "--exact"), 2,
                  -M_SQRT1_2, 1 + M_SQRT1_2, 0, 1e-5);
    fsk_model *model = NULL;
    assert_ok(fsk_model_open(output.text, NULL, &model, &error));
    assert_string_equal(fsk_model_weight_name(model, 0), "smile");
    const fsk_primitive *primitive = fsk_model_get_primitive(model, 0);
    assert_string_equal(primitive->material->name, "fur");
    assert_near(primitive->uvs[2 * primitive->indices[1]], 1, 0);
    assert_memory_equal(fsk_model_get_image(model, 0)->bytes, "\x89PNG\r", 5);
    fsk_model_destroy(model);
    char *glb = read_file(output.text, NULL);
    assert_contains(glb + 20, "\"extras\":{\"note\":\"kept\"}");
    // Validators refuse a view that holds both bind matrices and keys.
    cJSON *json = cJSON_Parse(glb + 20);
    assert_int_not_equal(
        view_of(json, first_of(json, "skins"), "inverseBindMatrices"),
        view_of(json, first_of(first_of(json, "animations"), "samplers"), "input"));
    cJSON_Delete(json);
    free(glb);
}

TEST(import_thins_steps_and_splines_and_keeps_jumps) {
#define CLIP(sampler)                                                                              \
    "{'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}],'samplers':[{" sampler   \
    "}]}"
    // The spline is x = t², which one cubic span holds exactly.
    const path file = write_model(ONE_NODE TRIANGLE_MESH ",'animations':[" CLIP(
        "'interpolation':'STEP','input':<SCALAR f32 0 1 2 3 4>,'output':<VEC3 f32 0 0 0 0 0 0 "
        "1 0 0 1 0 0 2 0 0>") "," CLIP("'interpolation':'CUBICSPLINE','input':<SCALAR f32 0 1 "
                                       "2>,'output':<VEC3 f32 "
                                       "0 0 0 0 0 0 0 0 0  2 0 0 1 0 0 2 0 0  4 0 0 4 0 0 4 0 "
                                       "0>") "," CLIP("'input':<SCALAR f32 0 1 1 "
                                                      "2>,'output':<VEC3 f32 0 0 0 0 0 0 5 0 0 "
                                                      "5 0 0>") "]");
    const path output = make_path("%s.out.glb", file.text);
    const tool_run run = RUN_TOOL("import", file.text, "-o", output.text);
    assert_contains(run.out, "keys:  12 -> 9");
    check_printed(RUN_TOOL("pose", output.text, "--exact", "--clip", "0", "--time", "2.5"), 0, 1, 0,
                  0, 1e-5);
    check_printed(RUN_TOOL("pose", output.text, "--exact", "--clip", "1", "--time", "1.5"), 0, 2.25,
                  0, 0, 1e-5);
    check_printed(RUN_TOOL("pose", output.text, "--exact", "--clip", "2", "--time", "0.9"), 0, 0, 0,
                  0, 1e-5);
}

TEST(import_holds_the_tolerance_where_errors_add_up) {
    // Each of three nested nodes deviates by 0.01 from a straight line, and the model measures √2.
    const path file =
        write_model("'nodes':[{'mesh':0},{'children':[0]},{'children':[1]}]," TRIANGLE_MESH
                    ",'animations':[{'samplers':[{'input':<SCALAR f32 0 1 2>,'output':<VEC3 f32 0 "
                    "0 0 0.01 0 0 0 0 0>}],"
                    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}},"
                    "{'sampler':0,'target':{'node':1,'path':'translation'}},"
                    "{'sampler':0,'target':{'node':2,'path':'translation'}}]}]");
    const path output = make_path("%s.out.glb", file.text);
    assert_contains(RUN_TOOL("import", file.text, "-o", output.text, "--tolerance", "0.01").out,
                    "3 -> 3");
    const tool_run run = RUN_TOOL("import", file.text, "-o", output.text, "--tolerance", "0.03");
    assert_contains(run.out, "3 -> 2");
    assert_contains(run.out, "(0.03 of 1.414 units)");
}

TEST(import_refuses_a_clip_that_it_cannot_measure) {
    // The two scales together overflow a float.
    const path file =
        write_model("'nodes':[{},{'children':[0],'scale':[1e30,1e30,1e30]},"
                    "{'children':[1],'scale':[1e30,1e30,1e30]}],'animations':[{'samplers':[{"
                    "'input':<SCALAR f32 0 1>,'output':<VEC3 f32 0 0 0 1 0 0>}],"
                    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]");
    const tool_run run =
        RUN_TOOL("import", file.text, "-o", make_path("%s.out.glb", file.text).text);
    assert_exit(run, 1);
    assert_contains(run.err, "animations[0] cannot be measured");
}

TEST(import_touches_no_output_on_failure) {
    const path file = write_model(ONE_NODE TRIANGLE_MESH ",'images':[{'uri':'absent.png'}]");
    const path output = make_path("%s.out.glb", file.text);
    write_text(output.text, "before");
    const tool_run run = RUN_TOOL("import", file.text, "-o", output.text);
    assert_exit(run, 1);
    assert_contains(run.err, "absent.png");
    const path junk = make_path("%s.fbx", file.text);
    write_text(junk.text, "not a model");
    assert_exit(RUN_TOOL("import", junk.text, "-o", output.text), 1);
    char *after = read_file(output.text, NULL);
    assert_string_equal(after, "before");
    free(after);
}

static tool_run import_with_assimp(const char *file, const char *output) {
    const tool_run run = RUN_TOOL("import", file, "-o", output);
    if (strstr(run.err, "built without Assimp")) {
        skip();
    }
    assert_exit(run, 0);
    return run;
}

TEST(import_finds_textures_beside_the_model_and_nowhere_else) {
    const path folder = scratch_folder();
    write_text(make_path("%s/outside.png", folder.text).text, "\x89PNG outside");
    write_text(make_path("%s/m/maps/fur.png", folder.text).text, "\x89PNG fur");
    write_text(make_path("%s/m/a.mtl", folder.text).text,
               "newmtl fur\nmap_Kd C:\\art\\maps\\fur.png\nmap_Ke ../outside.png\n");
    const path file = make_path("%s/m/a.obj", folder.text);
    write_text(file.text,
               "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0.25\nusemtl fur\nf 1/1 2/1 3/1\n");
    const path output = make_path("%s/a.glb", folder.text);
    assert_contains(import_with_assimp(file.text, output.text).err, "outside.png is left out");
    fsk_model *model = NULL;
    assert_ok(fsk_model_open(output.text, NULL, &model, &error));
    assert_int_equal(fsk_model_get_info(model)->image_count, 1);
    assert_memory_equal(fsk_model_get_image(model, 0)->bytes, "\x89PNG fur", 8);
    assert_near(fsk_model_get_primitive(model, 0)->uvs[1], 0.75, 1e-6); // glTF counts from the top.
    fsk_model_destroy(model);
}

// The farthest that any vertex of an OBJ lies from the nearest printed one.
static double distance_from_obj(const char *obj_file, const char *printed) {
    cJSON *pose = cJSON_Parse(printed);
    char *obj = read_file(obj_file, NULL);
    double farthest = -1;
    for (char *line = obj; (line = strstr(line, "\nv "));) {
        const double x = strtod(line + 3, &line);
        const double y = strtod(line, &line);
        const double z = strtod(line, &line);
        double nearest = INFINITY;
        const cJSON *point = NULL;
        cJSON_ArrayForEach(point, first_positions(pose)) {
            nearest = fmin(nearest, distance_to(point, x, y, z));
        }
        farthest = fmax(farthest, nearest);
    }
    free(obj);
    cJSON_Delete(pose);
    return farthest;
}

TEST(an_imported_fbx_matches_blenders_poses) {
    static const struct {
        const char *clip, *time_s, *obj;
    } takes[] = {{"Skeleton|Base", "0", "base_0"},
                 {"Skeleton|Spin", "0.625", "spin_15"},
                 {"Skeleton|Wiggle", "0.8333333", "wiggle_20"}};
    const path stem = make_path("%s/blender_279_sausage", shared_path("gltf/SausageFbx").text);
    const path output = make_path("%s/sausage.glb", scratch_folder().text);
    import_with_assimp(make_path("%s_7400_binary.fbx", stem.text).text, output.text);
    for (size_t i = 0; i < sizeof takes / sizeof *takes; i++) {
        const tool_run run = RUN_TOOL("pose", output.text, "--exact", "--clip", takes[i].clip,
                                      "--time", takes[i].time_s);
        assert_exit(run, 0);
        const double distance =
            distance_from_obj(make_path("%s_%s.obj", stem.text, takes[i].obj).text, run.out);
        print_message("%s: %.2g units off\n", takes[i].clip, distance);
        assert_near(distance, 0, 1e-4); // The model measures about 7.
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_from_a_model_cannot_control_the_terminal),
        cmocka_unit_test(import_refuses_a_clip_that_it_cannot_measure),
        cmocka_unit_test(pose_prints_the_files_own_indices_and_order),
        cmocka_unit_test(pose_takes_a_clip_by_index_or_name),
        cmocka_unit_test(import_keeps_everything_but_redundant_keys),
        cmocka_unit_test(import_thins_steps_and_splines_and_keeps_jumps),
        cmocka_unit_test(import_holds_the_tolerance_where_errors_add_up),
        cmocka_unit_test(import_touches_no_output_on_failure),
        cmocka_unit_test(import_finds_textures_beside_the_model_and_nowhere_else),
        cmocka_unit_test(an_imported_fbx_matches_blenders_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
