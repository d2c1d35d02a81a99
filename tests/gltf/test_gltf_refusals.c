// Invalid files, and the messages that help an artist fix them.
#include "gltf/fixture.h"
#include "support/heap.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define USING_ACCESSOR(accessor)                                                                   \
    ONE_NODE MESH_OF("'attributes':{'POSITION':0}") ",'accessors':[{'type':'VEC3'," accessor "}]"
#define THREE_ZEROS "'bufferView':<view f32 0 0 0>"
#define SKINNED(attributes)                                                                        \
    "'nodes':[{'mesh':0,'skin':0},{}],'skins':[{'joints':[1]}]," MESH_OF(                          \
        "'attributes':{'POSITION':<VEC3 f32 0 0 0>," attributes "}")
#define INFLUENCES(set) "'JOINTS_" #set "':<VEC4 u8 0 0 0 0>,'WEIGHTS_" #set "':<VEC4 f32 1 1 1 1>"
#define MOVED_BY(sampler)                                                                          \
    "'nodes':[{}],'animations':[{'samplers':[{" sampler "}],"                                      \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]"
#define TWO_VALUES ",'output':<VEC3 f32 0 0 0 1 1 1>"

typedef struct refusal {
    const char *text;
    const char *words;
} refusal;

static void check_refusals(const refusal *cases, size_t count, fsk_result code) {
    for (size_t i = 0; i < count; i++) {
        test_heap heap = {0};
        const fsk_model_options options =
            FSK_INIT(fsk_model_options, .name = "a.glb", .allocator = test_heap_allocator(&heap));
        fsk_model *model = NULL;
        assert_fails(fixture_try(cases[i].text, &options, &model, &error), code, cases[i].words);
        assert_int_equal(fixture_try(cases[i].text, &options, &model, NULL), code);
        assert_null(model);
        assert_int_equal(heap.live_bytes, 0);
    }
}
#define CHECK_REFUSALS(cases, code) check_refusals(cases, sizeof(cases) / sizeof(refusal), code)

TEST(data_outside_its_buffer_is_refused) {
    static const refusal cases[] = {
        {USING_ACCESSOR("'componentType':5126,'count':2," THREE_ZEROS),
         "a.glb: accessors[0] ends at byte 24, outside bufferViews[0], which has 12"},
        {USING_ACCESSOR("'componentType':5126,'count':1,'byteOffset':4294967295," THREE_ZEROS),
         "accessors[0] ends at byte 4294967307"},
        {USING_ACCESSOR("'componentType':5126,'count':1,'byteOffset':-4," THREE_ZEROS),
         "accessors[0].byteOffset is -4"},
        {USING_ACCESSOR(
             "'componentType':5126,'count':1,'bufferView':<view f32 0 0 0|'byteStride':4>"),
         "byteStride of bufferViews[0] is 4"},
        {USING_ACCESSOR("'componentType':5124,'count':1"), "componentType is 5124"},
        {USING_ACCESSOR("'componentType':5126,'count':1,'sparse':{'count':1,'values':{" THREE_ZEROS
                        "},'indices':{'componentType':5121,'bufferView':<view u8 1>}}"),
         "accessors[0] has the sparse index 1, but only 1 elements"},
        {USING_ACCESSOR("'componentType':5126,'count':9,'sparse':{'count':2,'values':{" THREE_ZEROS
                        "},'indices':{'componentType':5121,'bufferView':<view u8 1 2>}}"),
         "accessors[0].sparse.values ends at byte 24"},
        {"'bufferViews':[{'buffer':0,'byteLength':8}]",
         "bufferViews[0] ends at byte 8, outside buffers[0]"},
        {"'buffers':[{'byteLength':9,'uri':'data:;base64,AAAA'}]",
         "buffers[0] is truncated: it has 3"},
        {"'buffers':[{'byteLength':3,'uri':'data:;base64,AA*A'}]", "uri has '*' in its base64"},
        {"'buffers':[{'byteLength':0},{'byteLength':8}],'bufferViews':[{'buffer':1,'byteLength':8}"
         "]",
         "uses buffers[1], which has neither"},
    };
    CHECK_REFUSALS(cases, FSK_ERROR_FORMAT);
}

TEST(bad_nodes_are_refused) {
    static const refusal cases[] = {
        {"'nodes':[{'children':[0]}]", "nodes[0] is its own ancestor"},
        {"'nodes':[{},{'children':[2,0]},{'children':[1]}]", "is its own ancestor"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]",
         "children[0] is 2, already a child of nodes[0]"},
        {"'nodes':[{'children':[1]}]", "nodes[0].children[0] is 1, but there are only 1 nodes"},
        {"'nodes':[{'mesh':0.5}]", "nodes[0].mesh is 0.5"},
        {"'nodes':[{'scale':[1,1]}]", "nodes[0].scale has 2 numbers, but needs 3"},
        {"'nodes':[{'scale':[1,1e999,1]}]", "nodes[0].scale[1] must be a finite number"},
        {"'nodes':[7]", "nodes[0] must be an object"},
        {"'scene':1,'scenes':[{}]", "scene is 1, but there are only 1 scenes"},
    };
    CHECK_REFUSALS(cases, FSK_ERROR_FORMAT);
}

TEST(bad_meshes_are_refused) {
    static const refusal cases[] = {
        {ONE_NODE MESH_OF("'attributes':{" TRIANGLE "},'indices':<SCALAR u16 0 1 3>"),
         "meshes[0].primitives[0].indices has the vertex index 3 in element 2"},
        {ONE_NODE MESH_OF("'attributes':{" TRIANGLE "},'indices':<SCALAR f32 0 1 2>"), "unsigned"},
        {ONE_NODE MESH_OF("'attributes':{" TRIANGLE "},'mode':7"), "mode is 7"},
        {ONE_NODE MESH_OF("'attributes':{'POSITION':<VEC3 f32 0 0 0 0 nan 0>}"),
         "NaN in element 1"},
        {ONE_NODE MESH_OF("'attributes':{'POSITION':<VEC2 f32 0 0>}"),
         "POSITION needs elements of 3"},
        {ONE_NODE MESH_OF("'attributes':{" TRIANGLE ",'NORMAL':<VEC3 f32 0 0 1>}"),
         "NORMAL needs 3 elements, but accessors[1] has 1"},
        {ONE_NODE MESH_OF("'attributes':{" TRIANGLE "},'targets':[{'POSITION':<VEC3 f32 0 0 1>}]"),
         "targets[0].POSITION needs 3 elements"},
        {ONE_NODE MESH_OF("'attributes':{" TRIANGLE
                          "},'material':0") ",'materials':[{'alphaMode':'blend'}]",
         "alphaMode is \"blend\", but must be one of OPAQUE, MASK, BLEND"},
        {SKINNED("'JOINTS_0':<VEC4 u8 1 0 0 0>,'WEIGHTS_0':<VEC4 f32 1 0 0 0>"),
         "uses the joint index 1, but skins[0] has only 1 joints"},
        {SKINNED("'JOINTS_0':<VEC4 u32 65536 0 0 0>,'WEIGHTS_0':<VEC4 f32 1 0 0 0>"),
         "joint index 65536"},
        {SKINNED("'JOINTS_0':<VEC4 u8 0 0 0 0>,'WEIGHTS_0':<VEC4 f32 2 -1 0 0>"), "the weight -1"},
        {SKINNED("'JOINTS_0':<VEC4 u8 0 0 0 0>"), "has JOINTS_0 but no WEIGHTS_0"},
        {"'skins':[{'joints':[0,1],'inverseBindMatrices':<MAT4 f32 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 "
         "1>}]," SKINNED(INFLUENCES(0)),
         "has 1 matrices for 2 joints"},
    };
    CHECK_REFUSALS(cases, FSK_ERROR_FORMAT);
}

TEST(bad_keys_are_refused) {
    static const refusal cases[] = {
        {MOVED_BY("'input':<SCALAR f32 1 0.5>" TWO_VALUES),
         "animations[0].samplers[0].input has unsorted keys: key 1 at 0.5 s follows one at 1 s"},
        {MOVED_BY("'input':<SCALAR f32 0 nan>" TWO_VALUES), "accessors[0] has NaN"},
        {MOVED_BY("'input':<SCALAR f32 -1 0>" TWO_VALUES), "starts at -1 s"},
        {MOVED_BY("'input':<SCALAR f32 0>,'output':<VEC3 f32 0 inf 0>"),
         "accessors[1] has infinity"},
        {MOVED_BY("'input':<SCALAR f32 0 1 2>" TWO_VALUES), "output needs 3 elements"},
        {MOVED_BY("'interpolation':'CUBICSPLINE','input':<SCALAR f32 0 1>" TWO_VALUES), "needs 6"},
        {MOVED_BY("'input':<SCALAR f32 >" TWO_VALUES), "input has no keys"},
        {MOVED_BY("'input':<SCALAR f32 0>"), "has no \"output\""},
    };
    CHECK_REFUSALS(cases, FSK_ERROR_FORMAT);
}

TEST(unsupported_features_are_named_with_a_workaround) {
    static const refusal cases[] = {
        {"'extensionsRequired':['KHR_mesh_quantization','KHR_draco_mesh_compression']",
         "KHR_draco_mesh_compression, which facesticker lacks; it is compressed with Draco, so "
         "convert it with `facesticker import`"},
        {"'extensionsRequired':['KHR_texture_basisu']", "PNG or JPEG"},
        {"'extensionsRequired':['ACME_fur']", "ACME_fur"},
        {ONE_NODE MESH_OF("'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':{"
                          "}}") ",'accessors':[{'type':'VEC3','componentType':5126,'count':3}]",
         "KHR_draco_mesh_compression"},
        {"'asset':{'version':'1.0'}", "asset.version is \"1.0\""},
    };
    CHECK_REFUSALS(cases, FSK_ERROR_UNSUPPORTED);
}

TEST(counts_past_the_limits_are_refused) {
    static const refusal cases[] = {
        {USING_ACCESSOR("'componentType':5126,'count':4000000000"),
         "has 4000000000 vertices, but the limit is 2097152"},
        {SKINNED(INFLUENCES(0) "," INFLUENCES(1) "," INFLUENCES(2)), "limit of 8 joints"},
        {MOVED_BY("'input':0,'output':0") ",'accessors':[{'type':'SCALAR','componentType':5126,'"
                                          "count':9000000}]",
         "27000000 numbers in its keys"},
        {ONE_NODE MESH_OF(
             "'attributes':{'POSITION':<VEC3 f32 0 0 0>},'indices':1") ",'accessors':["
                                                                       "{'type':'VEC3','"
                                                                       "componentType':5126,'count'"
                                                                       ":1},{'type':'SCALAR','"
                                                                       "componentType':5125,'count'"
                                                                       ":200000000}]",
         "needs more than the limit of 512 MiB"},
        {"'nodes':[{'mesh':0,'scale':[1e30,1,1]}]," TRIANGLE_MESH, "nodes[0] has a vertex past"},
    };
    CHECK_REFUSALS(cases, FSK_ERROR_LIMIT);
}

// The list is the item, `count` times over.
static fsk_result open_repeated(const char *before, const char *item, int count, const char *after,
                                fsk_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs(before, stream);
    for (int i = 0; i < count; i++) {
        fputs(i ? "," : "", stream);
        fputs(item, stream);
    }
    fputs(after, stream);
    fclose(stream);
    fsk_model *model = NULL;
    const fsk_result result = fixture_try(text, NULL, &model, error);
    fsk_model_destroy(model);
    free(text);
    return result;
}

TEST(lists_load_up_to_their_limits_and_no_further) {
    assert_ok(open_repeated("'nodes':[", "{}", 8192, "]", &error));
    assert_fails(open_repeated("'nodes':[", "{}", 8193, "]", &error), FSK_ERROR_LIMIT,
                 "nodes has 8193 entries, but the limit is 8192");
    const char *mesh = ONE_NODE "'meshes':[{'primitives':[{'attributes':{" TRIANGLE "},'targets':[";
    assert_ok(open_repeated(mesh, "{'POSITION':0}", 256, "]}]}]", &error));
    assert_fails(open_repeated(mesh, "{'POSITION':0}", 257, "]}]}]", &error), FSK_ERROR_LIMIT,
                 "257 morph targets");
    assert_fails(open_repeated("'nodes':[{", "'a':0", 257, "}]", &error), FSK_ERROR_LIMIT,
                 "257 keys");
    assert_fails(open_repeated("'extras':[", "0,0,0,0,0,0,0,0", 1 << 18, "]", &error),
                 FSK_ERROR_LIMIT, "JSON values");
    assert_fails(open_repeated("'nodes':[", "{'mesh':0}", 8192,
                               "]," USING_ACCESSOR("'componentType':5126,'count':1025"), &error),
                 FSK_ERROR_LIMIT, "8396800 vertices in its scene");
}

TEST(a_file_cut_anywhere_is_refused) {
    size_t size = 0;
    char *glb = fixture_glb(RIGGED_FIXTURE, &size);
    fsk_model *model = NULL;
    for (size_t cut = 4; cut < size; cut++) {
        assert_fails(fsk_model_open_memory(glb, cut, NULL, &model, &error), FSK_ERROR_FORMAT,
                     "truncated");
    }
    assert_fails(fsk_model_open_memory(glb, 0, NULL, &model, &error), FSK_ERROR_FORMAT, "empty");
    free(glb);
    const char fbx[] = "Kaydara FBX Binary";
    assert_fails(fsk_model_open_memory(fbx, sizeof fbx, NULL, &model, &error), FSK_ERROR_FORMAT,
                 "facesticker import");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_outside_its_buffer_is_refused),
        cmocka_unit_test(bad_nodes_are_refused),
        cmocka_unit_test(bad_meshes_are_refused),
        cmocka_unit_test(bad_keys_are_refused),
        cmocka_unit_test(unsupported_features_are_named_with_a_workaround),
        cmocka_unit_test(counts_past_the_limits_are_refused),
        cmocka_unit_test(lists_load_up_to_their_limits_and_no_further),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
