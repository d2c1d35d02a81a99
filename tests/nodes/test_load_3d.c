#include "nodes/tile_3d.h"

#include <math.h>
#include <string.h>

#define ANIMATED(keys) "{'nodes':[{'type':'3dAnim'," TILE "," keys "}]}"
#define TEXTURED "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"

static const harness_face centred = {.x_px = 360, .y_px = 640};

TEST(a_missing_name_lists_what_does_exist) {
    const struct {
        const char *config, *words;
    } cases[] = {
        {"{'nodes':[{'type':'3dModel','dirname':'m','model':'hat.glb','facePos':43}]}",
         "models are: m/tile.gltf"},
        {ANIMATED("'clip':'walk'"), "nodes[0].clip is \"walk\", but the named clips of m/tile.gltf "
                                    "are: slide, lift"},
        {ANIMATED("'reactions':[{'trigger':'tap','clip':'hop'}]"), "slide, lift"},
        {ANIMATED("'aim':{'joint':'head'}"), "joints of m/tile.gltf are: root, tile"},
        {ANIMATED("'springs':[{'joint':'ear'}]"), "root, tile"},
        {ANIMATED("'emotion':'glee'"), "happiness"},
        {ANIMATED("'shapes':{'jawOpen':'gape'}"), "gape"},
        {"{'expressions':'faces.json','nodes':[{'type':'3dAnim'," TILE "}]}", "faces.json"},
        {"{'nodes':[{'type':'3dModel','dirname':'m','modle':'tile.gltf','facePos':43},{'type':"
         "'3dModel','dirname':'m','model':'tile.gltf','attach':{'node':0,'joint':'tile'}}]}",
         "model"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fsk_pack *pack = NULL;
        fsk_error error;
        const path folder = tile_write_pack(cases[i].config, (tile_model){0});
        assert_int_not_equal(fsk_pack_open(folder.text, NULL, &pack, &error), FSK_OK);
        assert_contains(error.message, cases[i].words);
        assert_null(pack);
    }
}

static void keep_problem(void *user, fsk_severity severity, const char *message) {
    assert_int_equal(severity, FSK_SEVERITY_WARNING);
    *(path *)user = make_path("%s", message);
}

TEST(a_characters_missing_shapes_are_listed) {
    path warning = {0};
    const fsk_pack_options options =
        FSK_INIT(fsk_pack_options, .on_problem = keep_problem, .user = &warning);
    fsk_pack *pack = NULL;
    const path folder = tile_write_pack(ANIMATED("'emotion':'fear'"), (tile_model){0});
    assert_ok(fsk_pack_open(folder.text, &options, &pack, &error));
    assert_contains(warning.text, "jawLeft, jawRight");
    assert_contains(warning.text, "mouthShrugUpper, mouthSmileRight");
    fsk_pack_release(pack);
}

TEST(a_model_without_triangles_gets_a_warning_and_draws_nothing) {
    path warning = {0};
    const fsk_pack_options options =
        FSK_INIT(fsk_pack_options, .on_problem = keep_problem, .user = &warning);
    const path folder = tile_write_pack(ANIMATED("'ratio':1"), (tile_model){0});
    harness_write_json(make_path("%s/m/tile.gltf", folder.text).text,
                       "{'asset':{'version':'2.0'},'nodes':[{}]}");
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, &options, &pack, &error));
    assert_contains(warning.text, "has no triangles");
    harness *app = harness_play(pack);
    harness_step(app, 0, &centred, 1);
    assert_null(harness_find(app, 0, 0));
    harness_destroy(app);
}

TEST(failing_each_allocation_of_a_load_and_a_switch_leaks_nothing) {
    const path folder =
        tile_write_pack(ANIMATED("'maxcount':2,'emotion':'fear','springs':[{'joint':'root'}]"),
                        (tile_model){.material = TEXTURED});
    harness *app = harness_play(NULL);
    const size_t idle_bytes = app->heap.live_bytes;
    const fsk_pack_options options =
        FSK_INIT(fsk_pack_options, .allocator = test_heap_allocator(&app->heap));
    for (size_t failing = 1;; failing++) {
        app->heap.failing_call = app->heap.calls + failing;
        fsk_pack *pack = NULL;
        fsk_result result = fsk_pack_open(folder.text, &options, &pack, NULL);
        result = result == FSK_OK ? fsk_player_set_pack(app->player, pack) : result;
        fsk_pack_release(pack);
        if (result == FSK_OK) {
            assert_true(failing > 10);
            assert_true(app->heap.calls < app->heap.failing_call);
            break;
        }
        assert_int_equal(result, FSK_ERROR_MEMORY);
        assert_int_equal(app->heap.live_bytes, idle_bytes);
    }
    harness_destroy(app);
}

typedef struct watcher {
    int calls_left;
    float largest_step, last;
} watcher;

static bool watch(void *user, float fraction) {
    watcher *seen = user;
    seen->largest_step = fmaxf(seen->largest_step, fraction - seen->last);
    seen->last = fraction;
    return --seen->calls_left > 0;
}

TEST(models_and_their_textures_report_progress_and_can_be_cancelled) {
    const path folder =
        tile_write_pack("{'nodes':[{'type':'3dModel'," TILE "},{'type':'3dAnim'," TILE "}]}",
                        (tile_model){.material = TEXTURED});
    fsk_result result = FSK_ERROR_CANCELLED;
    for (int calls = 1; result != FSK_OK; calls++) {
        test_heap heap = {0};
        watcher seen = {.calls_left = calls};
        const fsk_pack_options options = FSK_INIT(fsk_pack_options, test_heap_allocator(&heap),
                                                  .on_progress = watch, .user = &seen);
        fsk_pack *pack = NULL;
        result = fsk_pack_open(folder.text, &options, &pack, NULL);
        assert_int_equal(result, seen.calls_left == 0 ? FSK_ERROR_CANCELLED : FSK_OK);
        assert_true(seen.largest_step < 0.3f);
        fsk_pack_release(pack);
        assert_int_equal(heap.live_bytes, 0);
    }
}

// Replaces the tile with a strip of triangles whose vertex i is at x = i micrometres.
static path write_long_strip(const char *config, size_t count) {
    const path folder = tile_write_pack(config, (tile_model){0});
    float(*positions)[3] = calloc(count, sizeof *positions);
    for (size_t i = 0; i < count; i++) {
        positions[i][0] = (float)i * 1e-6f;
        positions[i][1] = (float)(i % 2) * 0.01f;
    }
    const size_t size = count * sizeof *positions;
    write_file(make_path("%s/m/tile.bin", folder.text).text, positions, size);
    free(positions);
    harness_write_json(
        make_path("%s/m/tile.gltf", folder.text).text,
        make_path("{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':"
                  "0}],'meshes':[{'primitives':[{'mode':5,'attributes':{'POSITION':0},"
                  "'targets':[{'POSITION':0}]}]}],'accessors':[{'bufferView':0,"
                  "'componentType':5126,'type':'VEC3','count':%zu}],'bufferViews':[{"
                  "'buffer':0,'byteLength':%zu}],'buffers':[{'uri':'tile.bin',"
                  "'byteLength':%zu}]}",
                  count, size, size)
            .text);
    return folder;
}

// Returns the number of triangles, each of which must join three neighbours of the strip.
static size_t check_strip_part(const fsk_draw_list *list, const fsk_draw_mesh *mesh, bool moves) {
    const fsk_draw_buffer *shape = FSK_ITEM(fsk_draw_buffer, list->buffers, mesh->shape_buffer);
    const fsk_shape_vertex *vertices = shape->bytes;
    const uint16_t *indices = FSK_ITEM(fsk_draw_buffer, list->buffers, mesh->index_buffer)->bytes;
    assert_int_equal(shape->id == 0, moves);
    assert_in_range(shape->size_bytes / sizeof *vertices, 3, 65535);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        assert_near(vertices[indices[i]].position[0], vertices[indices[i - i % 3]].position[0],
                    2.1e-6);
    }
    return mesh->index_count / 3;
}

TEST(a_mesh_above_65535_vertices_is_split_and_loses_no_triangle) {
    const char *const configs[] = {"{'occluder':false,'nodes':[{'type':'3dModel'," TILE "}]}",
                                   "{'occluder':false,'nodes':[{'type':'3dAnim'," TILE
                                   ",'maxcount':1}]}"};
    for (int moves = 0; moves < 2; moves++) {
        fsk_pack *pack = NULL;
        assert_ok(fsk_pack_open(write_long_strip(configs[moves], 70000).text, NULL, &pack, &error));
        harness *app = harness_play(pack);
        harness_step(app, 0, &centred, 1);
        const fsk_items commands = app->list->commands;
        assert_int_equal(commands.count, 4);
        assert_int_equal(
            check_strip_part(app->list, &FSK_ITEM(fsk_draw_command, commands, 1)->mesh, moves) +
                check_strip_part(app->list, &FSK_ITEM(fsk_draw_command, commands, 2)->mesh, moves),
            69998);
        harness_destroy(app);
    }
}

TEST(models_count_toward_the_budget) {
    const path folder = write_long_strip(ANIMATED("'ratio':1"), 20000);
    harness *app = harness_play(NULL);
    path warning = {0};
    fsk_pack_options options =
        FSK_INIT(fsk_pack_options, .allocator = test_heap_allocator(&app->heap),
                 .memory_budget_bytes = 1 << 20);
    fsk_pack *pack = NULL;
    assert_fails(fsk_pack_open(folder.text, &options, &pack, &error), FSK_ERROR_LIMIT, "MiB");

    options.memory_budget_bytes = 12 << 20;
    options.on_problem = keep_problem;
    options.user = &warning;
    assert_ok(fsk_pack_open(folder.text, &options, &pack, &error));
    assert_contains(warning.text, "set maxcount");
    assert_int_equal(fsk_player_set_pack(app->player, pack), FSK_OK);
    fsk_pack_release(pack);
    harness_step(app, 0, &centred, 1);
    assert_non_null(harness_find(app, 0, 0));
    assert_in_range(app->heap.peak_bytes, 1, options.memory_budget_bytes);
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_name_lists_what_does_exist),
        cmocka_unit_test(a_characters_missing_shapes_are_listed),
        cmocka_unit_test(a_model_without_triangles_gets_a_warning_and_draws_nothing),
        cmocka_unit_test(failing_each_allocation_of_a_load_and_a_switch_leaks_nothing),
        cmocka_unit_test(models_and_their_textures_report_progress_and_can_be_cancelled),
        cmocka_unit_test(a_mesh_above_65535_vertices_is_split_and_loses_no_triangle),
        cmocka_unit_test(models_count_toward_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
