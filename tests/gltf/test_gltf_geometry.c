// What a renderer gets: accessors, triangles, normals, UVs, colours and materials.
#include "gltf/fixture.h"
#include "support/test.h"

// Two faces that meet along the y axis at a right angle, like the ridge of a roof.
#define ROOF "'POSITION':<VEC3 f32 0 0 0  0 1 0  -1 0 -1  1 0 -1>"
#define ROOF_FACES "'indices':<SCALAR u8 0 1 2 1 0 3>"

static const float HALF_ROOT = 0.70710678f;

static posed_vertex vertex_of(const char *text, uint32_t vertex) {
    fsk_model *model = fixture_model(text);
    const posed_vertex found = vertex_at(model, NULL, 0, 0, vertex);
    fsk_model_destroy(model);
    return found;
}

TEST(quantised_positions_follow_the_specification) {
#define POINT(data) ONE_NODE MESH_OF("'attributes':{'POSITION':<VEC3 " data ">}")
    static const struct {
        const char *text;
        float x, y, z;
    } cases[] = {
        {POINT("i8 -128 127 -1"), -128, 127, -1}, {POINT("i8n -128 127 -127"), -1, 1, -1},
        {POINT("u8n 255 51 0"), 1, 0.2f, 0},      {POINT("i16 -32768 32767 -2"), -32768, 32767, -2},
        {POINT("i16n -32768 32767 0"), -1, 1, 0}, {POINT("u16n 65535 13107 0"), 1, 0.2f, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const posed_vertex vertex = vertex_of(cases[i].text, 0);
        assert_xyz(vertex.position, cases[i].x, cases[i].y, cases[i].z);
    }
}

TEST(sparse_values_replace_strided_ones) {
    const char *text = ONE_NODE MESH_OF(
        "'attributes':{'POSITION':0}") ",'accessors':[{'type':'VEC3','componentType':5126,'count':"
                                       "2,'byteOffset':4,"
                                       "'bufferView':<view f32 9 1 2 3 9 4 5 "
                                       "6|'byteStride':16>,'sparse':{'count':1,"
                                       "'indices':{'componentType':5123,'bufferView':<view u16 0>},"
                                       "'values':{'bufferView':<view f32 7 8 9>}}}]";
    const posed_vertex vertices[] = {vertex_of(text, 0), vertex_of(text, 1)};
    assert_xyz(vertices[0].position, 7, 8, 9);
    assert_xyz(vertices[1].position, 4, 5, 6);
}

static void check_triangles(const char *text, const uint32_t *expected, uint32_t count) {
    fsk_model *model = fixture_model(text);
    const fsk_primitive *primitive = fsk_model_get_primitive(model, 0);
    assert_int_equal(primitive->triangle_count, count);
    for (uint32_t i = 0; i < 3 * count; i++) {
        assert_int_equal(primitive->file_vertices[primitive->indices[i]], expected[i]);
    }
    fsk_model_destroy(model);
}

TEST(strips_and_fans_become_triangles_and_lines_do_not) {
    check_triangles(ONE_NODE MESH_OF("'attributes':{" ROOF "},'mode':5"),
                    (uint32_t[]){0, 1, 2, 1, 3, 2}, 2);
    check_triangles(ONE_NODE MESH_OF("'attributes':{" ROOF "},'mode':6"),
                    (uint32_t[]){0, 1, 2, 0, 2, 3}, 2);
    check_triangles(ONE_NODE MESH_OF("'attributes':{" ROOF "}"), (uint32_t[]){0, 1, 2}, 1);
    check_triangles(ONE_NODE MESH_OF("'attributes':{" ROOF "},'mode':3"), NULL, 0);
}

TEST(arrays_follow_the_order_of_skinning) {
    // The joints alternate, so skinning regroups the vertices. Each one's u and red are its x.
    fsk_model *model =
        fixture_model("'nodes':[{'mesh':0,'skin':0},{},{}],'skins':[{'joints':[1,2]}]," MESH_OF(
            "'indices':<SCALAR u8 3 0 1>,'attributes':{"
            "'POSITION':<VEC3 f32 0 0 0 0.25 1 0 0.5 0 0 1 1 0>,'TEXCOORD_0':<VEC2 f32 0 0 0.25 0 "
            "0.5 0 1 0>,"
            "'COLOR_0':<VEC3 f32 0 0 0 0.25 0 0 0.5 0 0 1 0 0>,"
            "'JOINTS_0':<VEC4 u8 1 0 0 0 0 1 0 0 1 0 0 0 0 1 0 0>,"
            "'WEIGHTS_0':<VEC4 f32 1 0 0 0 1 1 0 0 1 0 0 0 1 1 0 0>}"));
    fsk_instance *instance = NULL;
    assert_ok(fsk_instance_create(model, NULL, &instance, &error));
    float points[4][3];
    const fsk_vertex_output output =
        FSK_INIT(fsk_vertex_output, .positions = points[0], .stride_bytes = sizeof *points);
    assert_ok(fsk_instance_deform(instance, 0, &output, &error));
    const fsk_primitive *primitive = fsk_model_get_primitive(model, 0);
    for (int i = 0; i < 4; i++) {
        assert_near(primitive->uvs[2 * i], points[i][0], 1e-6);
        assert_near(primitive->colors[4 * i], points[i][0], 1e-6);
        assert_near(primitive->colors[4 * i + 3], 1, 0);
    }
    assert_xyz(points[primitive->indices[0]], 1, 1, 0);
    assert_xyz(points[primitive->indices[2]], 0.25, 1, 0);
    fsk_instance_destroy(instance);
    fsk_model_destroy(model);
}

TEST(a_rigid_mesh_without_normals_is_flat_shaded) {
    fsk_model *model = fixture_model(ONE_NODE MESH_OF("'attributes':{" ROOF "}," ROOF_FACES));
    const fsk_primitive *primitive = fsk_model_get_primitive(model, 0);
    assert_int_equal(primitive->file_vertex_count, 4);
    assert_int_equal(primitive->vertex_count, 6);
    posed_vertex vertices[6];
    const fsk_skin_job job =
        FSK_INIT(fsk_skin_job, .positions = vertices->position, .normals = vertices->normal,
                 .stride_bytes = sizeof *vertices);
    assert_ok(fsk_mesh_skin(primitive->mesh, &job, &error));
    for (int i = 0; i < 6; i++) {
        assert_xyz(vertices[primitive->indices[i]].normal, i < 3 ? -HALF_ROOT : HALF_ROOT, 0,
                   HALF_ROOT);
    }
    fsk_model_destroy(model);
}

TEST(a_morphed_mesh_is_smooth_across_seams_but_not_through_sheets) {
    const posed_vertex ridge =
        vertex_of(ONE_NODE MESH_OF("'targets':[{}],'attributes':{'POSITION':"
                                   "<VEC3 f32 0 0 0 0 1 0 -1 0 -1  0 1 0 -0 0 0 1 0 -1>}"),
                  0);
    assert_xyz(ridge.normal, 0, 0, 1);
    const posed_vertex back =
        vertex_of(ONE_NODE MESH_OF("'targets':[{}],'attributes':{'POSITION':"
                                   "<VEC3 f32 0 0 0 1 0 0 0 1 0  0 0 0 0 1 0 1 0 0>}"),
                  3);
    assert_xyz(back.normal, 0, 0, -1);
}

TEST(normals_turn_with_a_target_that_has_none) {
#define TILTED(attributes, target)                                                                 \
    "'nodes':[{'mesh':0,'weights':[1]}]," MESH_OF(                                                 \
        "'attributes':{" TRIANGLE attributes "},'targets':[{"                                      \
        "'POSITION':<VEC3 f32 0 0 0 0 0 1 0 0 0>" target "}]")
#define NORMALS ",'NORMAL':<VEC3 f32 0 0 1 0 0 1 0 0 1>"
    const posed_vertex made = vertex_of(TILTED("", ""), 0);
    assert_xyz(made.normal, -HALF_ROOT, 0, HALF_ROOT);
    const posed_vertex half_made = vertex_of(TILTED(NORMALS, ""), 0);
    assert_xyz(half_made.normal, -HALF_ROOT, 0, HALF_ROOT);
    const posed_vertex given =
        vertex_of(TILTED(NORMALS, ",'NORMAL':<VEC3 f32 0 1 -1 0 0 0 0 0 0>"), 0);
    assert_xyz(given.normal, 0, 1, 0);
}

TEST(tangents_are_kept_and_a_broken_normal_is_replaced) {
    const posed_vertex vertex =
        vertex_of(ONE_NODE MESH_OF(
                      "'attributes':{'POSITION':<VEC3 f32 0 0 0>,'NORMAL':<VEC3 f32 nan nan nan>,"
                      "'TANGENT':<VEC4 f32 0 1 0 -1>}"),
                  0);
    assert_xyz(vertex.normal, 0, 0, 1);
    assert_xyz(vertex.tangent, 0, 1, 0);
    assert_near(vertex.tangent[3], -1, 0);
}

#define PAINTED(material)                                                                          \
    ONE_NODE MESH_OF(                                                                              \
        "'material':0,'attributes':{'POSITION':<VEC3 f32 0 0 0>,"                                  \
        "'TEXCOORD_0':<VEC2 f32 9 9>,'TEXCOORD_1':<VEC2 f32 1 2>}") ",'materials':[{" material     \
                                                                    "}],'textures':[{'source':1,'" \
                                                                    "sampler':0},{'source':1}],"   \
                                                                    "'samplers':[{'wrapS':33071,'" \
                                                                    "wrapT':33648,'magFilter':"    \
                                                                    "9728}],"                      \
                                                                    "'images':[{'uri':'unused."    \
                                                                    "png'},{'uri':'data:image/"    \
                                                                    "png;base64,AQID/w=='}]"

TEST(every_material_field_is_read) {
    fsk_model *model = fixture_model(PAINTED(
        "'name':'glass','alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,"
        "'emissiveFactor':[1,0.5,0],'emissiveTexture':{'index':1},'extensions':{"
        "'KHR_materials_unlit':{},'KHR_materials_emissive_strength':{'emissiveStrength':2}},"
        "'pbrMetallicRoughness':{'baseColorFactor':[0.1,0.2,0.3,0.5],'baseColorTexture':{'index':0}"
        "}"));
    const fsk_model_material *material = fsk_model_get_primitive(model, 0)->material;
    assert_string_equal(material->name, "glass");
    assert_xyz(material->base_color + 1, 0.2, 0.3, 0.5);
    assert_xyz(material->emission, 2, 1, 0);
    assert_int_equal(material->alpha_mode, FSK_ALPHA_MASK);
    assert_near(material->alpha_cutoff, 0.25, 0);
    assert_true(material->unlit && material->double_sided && material->base_texture.nearest);
    assert_int_equal(material->base_texture.wrap[0], FSK_MODEL_WRAP_CLAMP);
    assert_int_equal(material->base_texture.wrap[1], FSK_MODEL_WRAP_MIRROR);
    assert_int_equal(material->emission_texture.wrap[0], FSK_MODEL_WRAP_REPEAT);
    assert_int_equal(material->emission_texture.image, 0);
    assert_int_equal(fsk_model_get_info(model)->image_count, 1);
    const fsk_model_image *image = fsk_model_get_image(model, 0);
    assert_string_equal(image->name, "images[1]");
    assert_int_equal(image->size_bytes, 4);
    assert_memory_equal(image->bytes, "\x01\x02\x03\xFF", 4);
    fsk_model_destroy(model);
}

TEST(without_a_material_a_primitive_is_plain_white) {
    fsk_model *model = fixture_model(ONE_NODE TRIANGLE_MESH);
    const fsk_primitive *primitive = fsk_model_get_primitive(model, 0);
    assert_xyz(primitive->material->base_color, 1, 1, 1);
    assert_int_equal(primitive->material->base_texture.image, -1);
    assert_int_equal(primitive->material->alpha_mode, FSK_ALPHA_OPAQUE);
    assert_null(primitive->uvs);
    assert_null(primitive->colors);
    fsk_model_destroy(model);
}

TEST(uvs_are_the_set_of_the_texture_under_its_transform) {
    // (1, 2) scales to (2, 6), turns a quarter to (6, -2), and moves.
    fsk_model *model = fixture_model(
        PAINTED("'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':{'index':0,"
                "'texCoord':1,'extensions':{'KHR_texture_transform':"
                "{'scale':[2,3],'rotation':1.5707963,'offset':[10,20]}}}}}"));
    const float *uv = fsk_model_get_primitive(model, 0)->uvs;
    assert_near(uv[0], 16, 1e-5);
    assert_near(uv[1], 18, 1e-5);
    fsk_model_destroy(model);
}

TEST(a_webp_texture_is_taken_before_its_fallback) {
    fsk_model *model = fixture_model(ONE_NODE MESH_OF(
        "'attributes':{" TRIANGLE
        "},'material':0") ",'materials':[{'emissiveTexture':{'index':0}}],"
                          "'textures':[{'source':0,'extensions':{'EXT_texture_webp':{'source':1}}}]"
                          ","
                          "'images':[{'bufferView':<view u8 1>},{'bufferView':<view u8 2 2>}]");
    assert_int_equal(fsk_model_get_info(model)->image_count, 1);
    assert_int_equal(fsk_model_get_image(model, 0)->size_bytes, FSK_WITH_WEBP ? 2 : 1);
    fsk_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantised_positions_follow_the_specification),
        cmocka_unit_test(sparse_values_replace_strided_ones),
        cmocka_unit_test(strips_and_fans_become_triangles_and_lines_do_not),
        cmocka_unit_test(arrays_follow_the_order_of_skinning),
        cmocka_unit_test(a_rigid_mesh_without_normals_is_flat_shaded),
        cmocka_unit_test(a_morphed_mesh_is_smooth_across_seams_but_not_through_sheets),
        cmocka_unit_test(normals_turn_with_a_target_that_has_none),
        cmocka_unit_test(tangents_are_kept_and_a_broken_normal_is_replaced),
        cmocka_unit_test(every_material_field_is_read),
        cmocka_unit_test(without_a_material_a_primitive_is_plain_white),
        cmocka_unit_test(uvs_are_the_set_of_the_texture_under_its_transform),
        cmocka_unit_test(a_webp_texture_is_taken_before_its_fallback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
