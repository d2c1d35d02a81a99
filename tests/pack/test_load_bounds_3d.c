// What models may cost while loading, in memory and in work.
#include "gltf/fixture.h"
#include "pack/watching.h"
#include "support/random.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define MIB ((size_t)1 << 20)
#define MODEL_NODE "{\"type\":\"3dAnim\",\"dirname\":\"m\",\"model\":\"m.glb\",\"facePos\":43}"

// Frees `fixture`.
static path pack_of(char *fixture) {
    const path folder = scratch_pack(CONFIG(MODEL_NODE));
    fixture_write(make_path("%s/m/m.glb", folder.text).text, fixture);
    free(fixture);
    return folder;
}

typedef struct text {
    FILE *stream;
    char *letters;
    size_t size;
} text;

static FILE *start_text(text *made) {
    return made->stream = open_memstream(&made->letters, &made->size);
}

static char *finish_text(text *made) {
    fclose(made->stream);
    return made->letters;
}

static const char *comma(int index) {
    return index ? "," : "";
}

// A triangle for each image. Unequal files differ in a byte after their end.
static path pack_with_textures(blob png, int count, bool equal) {
    text made;
    FILE *out = start_text(&made);
    static const char *const lists[][2] = {
        {ONE_NODE "'meshes':[{'primitives':[", "{'attributes':{" TRIANGLE "},'material':%d}"},
        {"]}],'materials':[", "{'pbrMetallicRoughness':{'baseColorTexture':{'index':%d}}}"},
        {"],'textures':[", "{'source':%d}"},
        {"],'images':[", "{'uri':'%d.png'}"}};
    for (int i = 0; i < 4 * count; i++) {
        fputs(i % count ? "," : lists[i / count][0], out);
        fprintf(out, lists[i / count][1], i % count);
    }
    fputs("]", out);
    const path folder = pack_of(finish_text(&made));
    for (int i = 0; i < count; i++) {
        png.data[png.size - 1] = (uint8_t)(equal ? 0 : i);
        write_file(make_path("%s/m/%d.png", folder.text, i).text, png.data, png.size);
    }
    free(png.data);
    return folder;
}

TEST(a_large_texture_loads_within_the_budget_and_its_own_size) {
    const blob png = plain_png((png_form){1024, 1024, 6, .depth = 16, .interlaced = true}, 200);
    watched_load load = {.budget_bytes = 4 * MIB};
    assert_ok(watch_load(pack_with_textures(png, 1, true).text, &load, &error));
    assert_in_range(load.peak_bytes, 0, 8 * MIB);
    assert_in_range(load.reported_peak_bytes, load.peak_bytes, load.peak_bytes + MIB / 4);
}

TEST(equal_pictures_are_one_texture_and_too_many_others_are_refused_undecoded) {
    const png_form form = {4096, 4096, 0, .depth = 1};
    watched_load load = {0};
    assert_ok(watch_load(pack_with_textures(plain_png(form, 1), 200, true).text, &load, &error));
    assert_near((double)load.gpu_bytes, 2048 * 2048 * 4 * 4 / 3.0, 100000);

    const path folder = pack_with_textures(plain_png(form, 1), 200, false);
    load = (watched_load){0};
    assert_fails(watch_load(folder.text, &load, &error), FSK_ERROR_LIMIT, "limit on a load's work");
    assert_in_range(load.peak_bytes, 0, 16 * MIB);
}

static char *model_with_extras(size_t count) {
    return repeated(ONE_NODE TRIANGLE_MESH ",'extras':{'a':{},'b':[[],'\\u732b',", "0.5 , ", count,
                    "null]}");
}

TEST(a_models_json_counts_as_memory) {
    watched_load load = {0};
    assert_fails(watch_load(pack_of(model_with_extras(2000000)).text, &load, &error),
                 FSK_ERROR_LIMIT, "m/m.glb: takes more memory to load than the limit of 64 MiB");
    assert_true(load.peak_bytes < 16 * MIB && load.errors == 1);

    char *fixture = model_with_extras(200000);
    fsk_model *model = NULL;
    assert_fails(
        fixture_try(fixture, &FSK_INIT(fsk_model_options, .max_bytes = 4 * MIB), &model, &error),
        FSK_ERROR_LIMIT, "the limit of 4 MiB");
    free(fixture);
}

TEST(an_expression_files_json_counts_as_memory) {
    const path folder = pack_of(model_with_extras(0));
    write_text(make_path("%s/config.json", folder.text).text,
               "{\"expressions\":\"e.json\",\"nodes\":[" MODEL_NODE "]}");
    char *expressions = repeated("{\"templates\":[", "0,", 400000, "0]}");
    write_text(make_path("%s/e.json", folder.text).text, expressions);
    free(expressions);
    watched_load load = {.budget_bytes = 8 * MIB};
    assert_fails(watch_load(folder.text, &load, &error), FSK_ERROR_LIMIT, "the limit of 8 MiB");
    assert_in_range(load.peak_bytes, 0, 8 * MIB);
}

// Cancels at several places, of which none may leak or be taken for a problem of the pack's.
static void expect_progress(const char *pack_path, int least_calls) {
    watched_load whole = {0};
    assert_ok(watch_load(pack_path, &whole, &error));
    assert_in_range(whole.progress_calls, least_calls, 100000);
    assert_in_range(whole.reported_peak_bytes, whole.peak_bytes, whole.peak_bytes * 3 / 2);
    for (int call = 1; call < least_calls; call += 1 + call / 3) {
        watched_load load = {.cancels_at = call};
        assert_fails(watch_load(pack_path, &load, &error), FSK_ERROR_CANCELLED, "cancelled");
        assert_true(load.progress_calls == call && load.errors == 0);
    }
}

TEST(parsing_a_large_model_reports_progress_and_can_be_cancelled) {
    expect_progress(pack_of(model_with_extras(300000)).text, 30);
}

TEST(a_fault_in_a_large_model_is_named_as_in_a_small_one) {
    static const char *const ends[] = {"0 1]", "{'a' 1}]", "{7:1}]", "0,]", "0}"};
    for (size_t i = 0; i < FSK_COUNT_OF(ends); i++) {
        const path folder = pack_of(repeated("'extras':[", "\n0.000000000,", 100000, ends[i]));
        assert_fails(watch_load(folder.text, &(watched_load){0}, &error), FSK_ERROR_FORMAT,
                     "line 100001: broken JSON");
    }
}

// 64 joints that sway, in clips that share their keys. The slow clips come last. In those, each
// joint has uneven times of its own, which is the slowest to bake.
static char *character(int ordinary_count, int slow_count) {
    enum {
        JOINTS = 64,
        KEYS = 49
    };
    rng random = {5};
    text made;
    FILE *out = start_text(&made);
    fputs("'extras':[0", out);
    for (int joint = 0; joint < JOINTS; joint++) {
        for (int uneven = 0; uneven < 2; uneven++) {
            fputs(",<SCALAR f32", out);
            for (int key = 0; key < KEYS; key++) {
                fprintf(out, " %f", (key + (uneven ? random_below(&random, 900) / 1e3 : 0)) / 30);
            }
            fputs(">", out);
        }
        fputs(",<VEC4 f32", out);
        for (int key = 0; key < KEYS; key++) {
            fprintf(out, " %f 0 0 1", random_below(&random, 100) / 2e3);
        }
        fputs(">", out);
    }
    fputs("]," TRIANGLE_MESH ",'nodes':[{'mesh':0}", out);
    for (int joint = 1; joint < JOINTS; joint++) {
        fputs(",{}", out);
    }
    fputs("],'animations':[", out);
    for (int clip = 0; clip < ordinary_count + slow_count; clip++) {
        fprintf(out, "%s{'samplers':[", comma(clip));
        for (int i = 0; i < JOINTS; i++) {
            fprintf(out, "%s{'input':%d,'output':%d}", comma(i), 3 * i + (clip >= ordinary_count),
                    3 * i + 2);
        }
        fputs("],'channels':[", out);
        for (int i = 0; i < JOINTS; i++) {
            fprintf(out, "%s{'sampler':%d,'target':{'node':%d,'path':'rotation'}}", comma(i), i, i);
        }
        fputs("]}", out);
    }
    fputs("]", out);
    return finish_text(&made);
}

static int count_baked_clips(const fsk_model *model, uint32_t first, uint32_t end) {
    int count = 0;
    for (uint32_t i = first; i < end; i++) {
        fsk_clip_info info = FSK_INIT(fsk_clip_info);
        fsk_clip_get_info(fsk_model_get_clip(model, i), &info);
        count += info.form != FSK_CLIP_EXACT;
    }
    return count;
}

TEST(ordinary_clips_are_all_baked_and_slow_ones_only_for_a_while) {
    char *fixture = character(200, 20);
    fsk_model *model = NULL;
    assert_ok(fixture_try(fixture, NULL, &model, &error));
    assert_int_equal(count_baked_clips(model, 0, 200), 200);
    assert_in_range(count_baked_clips(model, 200, 220), 1, 10);
    fsk_model_destroy(model);
    free(fixture);
}

TEST(baking_one_clip_reports_progress_and_can_be_cancelled) {
    expect_progress(pack_of(character(0, 1)).text, 50);
}

TEST(uses_of_one_mesh_count_as_work_before_they_are_laid_out) {
    char *nodes = repeated("'nodes':[{'mesh':0}", ",{'mesh':0}", 4000, "],");
    char *indices =
        repeated("'meshes':[{'primitives':[{'attributes':{" TRIANGLE "},'indices':<SCALAR u8",
                 " 0 1 2", 100000, ">}]}]");
    const path folder = pack_of(repeated(nodes, indices, 1, ""));
    free(nodes);
    free(indices);
    watched_load load = {0};
    assert_fails(watch_load(folder.text, &load, &error), FSK_ERROR_LIMIT,
                 "m/m.glb: is past the limit on a load's work");
    assert_in_range(load.progress_calls, 1, 200);
}

TEST(the_shared_cases_keep_within_the_budget_and_their_largest_picture) {
    static const struct {
        const char *path;
        fsk_result result;
    } cases[] = {{"frame-4096/pack", FSK_OK},
                 {"model-texture-4096/pack", FSK_OK},
                 {"glb-many-textures/pack", FSK_OK},
                 {"glb-slow-bake/pack.zip", FSK_OK},
                 {"glb-json-memory/pack.zip", FSK_ERROR_LIMIT},
                 {"zip-slow/pack.zip", FSK_ERROR_LIMIT}};
    for (size_t i = 0; i < (FSK_WITH_ZIP ? FSK_COUNT_OF(cases) : 3); i++) {
        watched_load load = {.checks_every_frame = true};
        const path pack = shared_path(make_path("cases/%s", cases[i].path).text);
        assert_int_equal(watch_load(pack.text, &load, NULL), cases[i].result);
        assert_in_range(load.peak_bytes, 0, 64 * MIB);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_texture_loads_within_the_budget_and_its_own_size),
        cmocka_unit_test(equal_pictures_are_one_texture_and_too_many_others_are_refused_undecoded),
        cmocka_unit_test(a_models_json_counts_as_memory),
        cmocka_unit_test(an_expression_files_json_counts_as_memory),
        cmocka_unit_test(parsing_a_large_model_reports_progress_and_can_be_cancelled),
        cmocka_unit_test(a_fault_in_a_large_model_is_named_as_in_a_small_one),
        cmocka_unit_test(ordinary_clips_are_all_baked_and_slow_ones_only_for_a_while),
        cmocka_unit_test(baking_one_clip_reports_progress_and_can_be_cancelled),
        cmocka_unit_test(uses_of_one_mesh_count_as_work_before_they_are_laid_out),
        cmocka_unit_test(the_shared_cases_keep_within_the_budget_and_their_largest_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
