// Public models against vertex positions that three.js computed.
#include "gltf/fixture.h"
#include "support/files.h"
#include "support/test.h"

#include <cJSON.h>

#include <glob.h>
#include <math.h>
#include <string.h>

static const double BAKED_TOLERANCE = 2e-3;

static double number_in(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static void set_pose(const fsk_model *model, fsk_instance *instance, const cJSON *expected) {
    fsk_pose *pose = fsk_instance_pose(instance);
    fsk_pose_reset(pose);
    if (cJSON_IsNumber(cJSON_GetObjectItem(expected, "clip"))) {
        assert_ok(fsk_clip_sample(fsk_model_get_clip(model, (uint32_t)number_in(expected, "clip")),
                                  (float)number_in(expected, "time"), pose, &error));
    }
    const cJSON *weights = cJSON_GetObjectItem(expected, "weights");
    const fsk_primitive *primitive = NULL;
    for (uint32_t i = 0; weights && (primitive = fsk_model_get_primitive(model, i)); i++) {
        for (uint32_t target = 0; target < primitive->weight_count; target++) {
            fsk_pose_weights(pose)[primitive->first_weight + target] =
                (float)cJSON_GetNumberValue(cJSON_GetArrayItem(weights, (int)target));
        }
    }
    fsk_instance_update(instance);
}

static double primitive_error(const fsk_model *model, fsk_instance *instance,
                              const cJSON *expected) {
    uint32_t index = 0;
    const fsk_primitive *primitive = NULL;
    while ((primitive = fsk_model_get_primitive(model, index)) &&
           (primitive->node != number_in(expected, "node") ||
            primitive->index_in_mesh != number_in(expected, "primitive"))) {
        index++;
    }
    if (!primitive || primitive->file_vertex_count != number_in(expected, "vertex_count")) {
        return INFINITY;
    }
    posed_vertex *vertices = deform_in_file_order(model, instance, index);
    double worst = 0;
    const cJSON *vertex = NULL;
    cJSON_ArrayForEach(vertex, cJSON_GetObjectItem(expected, "vertices")) {
        double distance = 0;
        for (int axis = 0; axis < 3; axis++) {
            distance = hypot(distance, vertices[strtol(vertex->string, NULL, 10)].position[axis] -
                                           cJSON_GetArrayItem(vertex, axis)->valuedouble);
        }
        worst = fmax(worst, isnan(distance) ? INFINITY : distance);
    }
    free(vertices);
    return worst;
}

// The largest error, in parts of the model's size.
static double model_error(const char *file, const cJSON *expected, bool exact) {
    fsk_model *model = NULL;
    fsk_instance *instance = NULL;
    assert_ok(
        fsk_model_open(file, &FSK_INIT(fsk_model_options, .exact_clips = exact), &model, &error));
    assert_ok(fsk_instance_create(model, NULL, &instance, &error));
    double worst = 0;
    const cJSON *pose = NULL;
    cJSON_ArrayForEach(pose, cJSON_GetObjectItem(expected, "poses")) {
        set_pose(model, instance, pose);
        const cJSON *primitive = NULL;
        cJSON_ArrayForEach(primitive, cJSON_GetObjectItem(pose, "primitives")) {
            worst = fmax(worst, primitive_error(model, instance, primitive));
        }
    }
    fsk_instance_destroy(instance);
    fsk_model_destroy(model);
    return worst / number_in(expected, "extent");
}

static void check_samples(const char *pattern, bool exact) {
    glob_t files;
    assert_int_equal(
        glob(make_path("%s/*/%s", shared_path("gltf").text, pattern).text, 0, NULL, &files), 0);
    double worst_share = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *expected_path = files.gl_pathv[i];
        char *text = read_file(expected_path, NULL);
        cJSON *expected = cJSON_Parse(text);
        const path file =
            make_path("%.*s/%s", (int)(strrchr(expected_path, '/') - expected_path), expected_path,
                      cJSON_GetStringValue(cJSON_GetObjectItem(expected, "model")));
        const char *refusal = cJSON_GetStringValue(cJSON_GetObjectItem(expected, "refuse"));
        fsk_model *model = NULL;
        if (refusal && FSK_WITH_MESHOPT && strstr(refusal, "meshopt")) {
            assert_ok(fsk_model_open(file.text, NULL, &model, &error));
            assert_near(fsk_model_get_info(model)->bounds_max[0], 0.5, 1e-3); // A unit box.
            fsk_model_destroy(model);
        } else if (refusal) {
            assert_fails(fsk_model_open(file.text, NULL, &model, &error), FSK_ERROR_UNSUPPORTED,
                         refusal);
        } else {
            const double stated = fmax(number_in(expected, "tolerance"), 1e-4);
            const double share =
                model_error(file.text, expected, exact) / (exact ? stated : BAKED_TOLERANCE);
            if (share > 1) {
                print_error("%s misses by %.3g times its tolerance\n", file.text, share);
            }
            worst_share = fmax(worst_share, share);
        }
        cJSON_Delete(expected);
        free(text);
    }
    print_message("%zu models; the worst uses %.3g of its tolerance\n", files.gl_pathc,
                  worst_share);
    globfree(&files);
    assert_true(worst_share <= 1);
}

TEST(exact_clips_match_at_the_stated_tolerance) {
    check_samples("*.expected.json", true);
}

TEST(baked_clips_match_within_two_thousandths) {
    check_samples("*.expected.json", false);
}

TEST(weights_set_by_the_app_match) {
    check_samples("*.weights.json", true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_clips_match_at_the_stated_tolerance),
        cmocka_unit_test(baked_clips_match_within_two_thousandths),
        cmocka_unit_test(weights_set_by_the_app_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
