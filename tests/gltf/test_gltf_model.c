// Opening: where files may come from, and what happens when memory runs out.
#include "gltf/fixture.h"
#include "gltf/model_source.h"
#include "support/files.h"
#include "support/heap.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

static const float POINT[3] = {1, 2, 3};

static path gltf_naming(const char *uri) {
    return make_path(
        "\xEF\xBB\xBF{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],\r\n"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":1,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":12}],"
        "\"buffers\":[{\"byteLength\":12,\"uri\":\"%s\"}]}",
        uri);
}

// Checks and destroys a model that opened.
static fsk_result expect_point(fsk_result result, fsk_model **model) {
    if (result == FSK_OK) {
        assert_xyz(fsk_model_get_info(*model)->bounds_min, 1, 2, 3);
        fsk_model_destroy(*model);
    }
    return result;
}

// The model is `folder`/model/a.gltf.
static fsk_result open_naming(const path *folder, const char *uri, fsk_error *error) {
    const path file = make_path("%s/model/a.gltf", folder->text);
    write_text(file.text, gltf_naming(uri).text);
    fsk_model *model = NULL;
    return expect_point(fsk_model_open(file.text, NULL, &model, error), &model);
}

static path folder_of_points(void) {
    static const char *const names[] = {"model/sub/猫 a.bin", "model/100%.bin", "outside.bin",
                                        "model2/near.bin"};
    const path folder = scratch_folder();
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        write_file(make_path("%s/%s", folder.text, names[i]).text, POINT, sizeof POINT);
    }
    return folder;
}

TEST(files_are_found_however_exporters_spell_them) {
    static const char *const uris[] = {
        "sub/猫 a.bin",         "sub/%E7%8c%AB%20a.bin",
        ".\\\\sub\\\\猫 a.bin", "sub/../100%.bin",
        "100%25.bin",           "data:application/octet-stream;base64,AACAPwAAAEAAAEBA"};
    const path folder = folder_of_points();
    for (size_t i = 0; i < sizeof uris / sizeof *uris; i++) {
        assert_ok(open_naming(&folder, uris[i], &error));
    }
    assert_fails(open_naming(&folder, "absent.bin", &error), FSK_ERROR_FILE, "model/absent.bin");
    assert_fails(open_naming(&folder, "sub", &error), FSK_ERROR_FILE, "not a file");
}

TEST(no_uri_leaves_the_folder) {
    const path folder = folder_of_points();
    const path absolute = make_path("%s/outside.bin", folder.text);
    const char *const uris[] = {
        "../outside.bin",    "sub/../../outside.bin", "%2e%2E%2foutside.bin",
        "..\\\\outside.bin", absolute.text,           "file:outside.bin",
        "C:\\\\outside.bin", "100%.bin%00.png",       ""};
    for (size_t i = 0; i < sizeof uris / sizeof *uris; i++) {
        assert_fails(open_naming(&folder, uris[i], &error), FSK_ERROR_FORMAT,
                     "not a file inside the model's folder");
    }
    fsk_model *model = NULL;
    assert_fails(fixture_try("'images':[{'uri':'../a.png'}]",
                             &FSK_INIT(fsk_model_options, .skip_images = true), &model, &error),
                 FSK_ERROR_FORMAT, "images[0].uri is \"../a.png\"");
}

TEST(links_are_followed_only_inside_the_folder) {
    const path folder = folder_of_points();
    assert_int_equal(symlink("100%.bin", make_path("%s/model/in.bin", folder.text).text), 0);
    assert_int_equal(symlink("../outside.bin", make_path("%s/model/out.bin", folder.text).text), 0);
    assert_int_equal(symlink("../model2", make_path("%s/model/door", folder.text).text), 0);
    assert_ok(open_naming(&folder, "in.bin", &error));
    assert_fails(open_naming(&folder, "out.bin", &error), FSK_ERROR_FILE, "link that leaves");
    assert_fails(open_naming(&folder, "door/near.bin", &error), FSK_ERROR_FILE, "link that leaves");
}

static const void *find_point(void *wanted, const char *file, size_t *size_bytes) {
    *size_bytes = sizeof POINT;
    return strcmp(file, wanted) == 0 ? POINT : NULL;
}

TEST(the_host_supplies_the_files_of_a_model_in_memory) {
    const path text = gltf_naming("./a%20b.bin");
    fsk_model_options options =
        FSK_INIT(fsk_model_options, .find_file = find_point, .user = "a b.bin");
    const size_t size = strlen(text.text);
    fsk_model *model = NULL;
    assert_ok(
        expect_point(fsk_model_open_memory(text.text, size, &options, &model, &error), &model));
    options.user = "other.bin";
    assert_fails(fsk_model_open_memory(text.text, size, &options, &model, &error), FSK_ERROR_FILE,
                 "a b.bin");
    assert_fails(fsk_model_open_memory(text.text, size, NULL, &model, &error), FSK_ERROR_FILE,
                 "find_file");
}

TEST(a_model_in_a_pack_finds_the_files_beside_it) {
    const path folder = folder_of_points();
    write_text(make_path("%s/model/a.gltf", folder.text).text, gltf_naming("100%25.bin").text);
    fsk_source *source = NULL;
    fsk_model *model = NULL;
    assert_ok(fsk_source_open_path(folder.text, NULL, &source, &error));
    assert_ok(expect_point(
        fsk_model_open_source(source, "model/a.gltf", NULL, NULL, &model, &error), &model));
    assert_fails(fsk_model_open_source(source, "model/b.gltf", NULL, NULL, &model, &error),
                 FSK_ERROR_FILE, "no file model/b.gltf");
    fsk_source_close(source);
}

static void fail_each_allocation(const char *file) {
    for (size_t failing = 1;; failing++) {
        test_heap heap = {.failing_call = failing};
        const fsk_model_options options =
            FSK_INIT(fsk_model_options, .allocator = test_heap_allocator(&heap));
        fsk_model *model = NULL;
        fsk_instance *instance = NULL;
        fsk_error error;
        fsk_result result = fsk_model_open(file, &options, &model, &error);
        if (result == FSK_OK) {
            result = fsk_instance_create(model, &options.allocator, &instance, &error);
        }
        fsk_instance_destroy(instance);
        fsk_model_destroy(model);
        assert_int_equal(heap.live_bytes, 0);
        assert_int_equal(result, heap.calls < failing ? FSK_OK : FSK_ERROR_MEMORY);
        if (result == FSK_OK) {
            return;
        }
    }
}

TEST(any_allocation_may_fail) {
    const path folder = folder_of_points();
    const path rigged = make_path("%s/rigged.glb", folder.text);
    fixture_write(rigged.text, RIGGED_FIXTURE);
    fail_each_allocation(rigged.text);
    assert_ok(open_naming(&folder, "100%.bin", &error));
    fail_each_allocation(make_path("%s/model/a.gltf", folder.text).text);
}

TEST(the_memory_limit_holds_and_the_size_is_accurate) {
    test_heap heap = {0};
    fsk_model_options options =
        FSK_INIT(fsk_model_options, .allocator = test_heap_allocator(&heap));
    fsk_model *model = NULL;
    assert_ok(fixture_try(RIGGED_FIXTURE, &options, &model, &error));
    assert_int_equal(fsk_model_get_info(model)->size_bytes, heap.live_bytes);
    fsk_model_destroy(model);

    const size_t needed = heap.peak_bytes;
    options.max_bytes = needed / 2;
    heap.peak_bytes = 0;
    assert_fails(fixture_try(RIGGED_FIXTURE, &options, &model, &error), FSK_ERROR_LIMIT,
                 "MiB to load");
    assert_true(heap.peak_bytes <= options.max_bytes);
}

TEST(wrong_calls_are_named) {
    fsk_model *model = NULL;
    assert_fails(fsk_model_open(NULL, NULL, &model, &error), FSK_ERROR_ARGUMENT, "path is NULL");
    assert_fails(
        fsk_model_open("a.glb", &FSK_INIT(fsk_model_options, .clip_tolerance = -1), &model, &error),
        FSK_ERROR_ARGUMENT, "clip_tolerance is -1");
}

TEST(matrices_that_are_edited_between_two_deformations_count) {
    fsk_model *model = NULL;
    assert_ok(fixture_try(
        MESH_OF("'attributes':{" TRIANGLE ",'JOINTS_0':<VEC4 u8 0 0 0 0 0 0 0 0 0 0 0 0>,"
                "'WEIGHTS_0':<VEC4 f32 1 0 0 0 1 0 0 0 1 0 0 0>}") ",'nodes':[{'mesh':0,'skin':0},{"
                                                                   "}],'skins':[{'joints':[1]}]",
        NULL, &model, &error));
    fsk_instance *instance = NULL;
    assert_ok(fsk_instance_create(model, NULL, &instance, &error));
    float points[3][3];
    const fsk_vertex_output output =
        FSK_INIT(fsk_vertex_output, .positions = points[0], .stride_bytes = sizeof points[0]);
    for (int z = 0; z < 3; z++) {
        fsk_instance_matrices(instance)[fsk_model_node_joint(model, 1)].m[14] = (float)z;
        assert_ok(fsk_instance_deform(instance, 0, &output, &error));
        assert_near(points[2][2], z, 0);
    }
    fsk_instance_destroy(instance);
    fsk_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_found_however_exporters_spell_them),
        cmocka_unit_test(no_uri_leaves_the_folder),
        cmocka_unit_test(links_are_followed_only_inside_the_folder),
        cmocka_unit_test(the_host_supplies_the_files_of_a_model_in_memory),
        cmocka_unit_test(a_model_in_a_pack_finds_the_files_beside_it),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(the_memory_limit_holds_and_the_size_is_accurate),
        cmocka_unit_test(wrong_calls_are_named),
        cmocka_unit_test(matrices_that_are_edited_between_two_deformations_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
