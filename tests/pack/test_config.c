// What each key of config.json means, however it is written.
#include "face/names.h"
#include "pack/config_reading.h"
#include "support/files.h"
#include "support/heap.h"

#include <facesticker/tracking.h>

#include <locale.h>
#include <math.h>
#include <string.h>

TEST(absent_keys_have_their_documented_defaults) {
    const fsk_config *config = read_clean_config(NODES(STICKER("")));
    assert_string_equal(config->name, "");
    assert_null(config->icon);
    assert_true(config->occluder);
    assert_int_equal(config->app_trigger_count, 1);
    assert_string_equal(config->app_triggers[0], "tap");
    const float *light = config->lighting.direction;
    assert_near(hypotf(hypotf(light[0], light[1]), light[2]), 1, 1e-6);
    assert_near(config->lighting.color[1] + config->lighting.ambient[1], 1, 1e-6);

    const fsk_node *node = config->nodes[0];
    const fsk_sticker *sticker = (const fsk_sticker *)node;
    assert_string_equal(node->kind->name, "2dAnim");
    assert_string_equal(node->name, "ears");
    assert_string_equal(node->label, "cat/config.json: nodes[0]");
    assert_true(sticker->quad.ratio == 1 && node->opacity == 1 && sticker->quad.offset[0] == 0);
    assert_true(sticker->quad.width == 0 && sticker->quad.height == 0 && node->frame_count == 0);
    assert_true(node->loops && sticker->anchor.max_yaw > 3.14f &&
                sticker->anchor.max_pitch > 3.14f);
    assert_int_equal(node->frame_duration_us, 100000);
    assert_int_equal(node->max_faces, FSK_MAX_FACES);
    assert_int_equal(node->rule.trigger, FSK_NONE);
    assert_int_equal(node->after.index, FSK_NONE);
    assert_int_equal(sticker->anchor.place, FSK_NONE);
    assert_int_equal(node->blend, FSK_BLEND_NORMAL);
}

static void expect_the_cat(const char *json) {
    const fsk_config *config = read_clean_config(json);
    assert_string_equal(config->name, "白猫");
    assert_string_equal(config->icon, "art/icon.png");
    assert_int_equal(config->node_count, 1);
    const fsk_node *node = config->nodes[0];
    const fsk_sticker *sticker = (const fsk_sticker *)node;
    assert_string_equal(node->dirname, "art/ears");
    assert_int_equal(sticker->anchor.landmark_count, 1);
    assert_int_equal(sticker->anchor.landmarks[0], 45);
    assert_true(sticker->start_index == 52 && sticker->end_index == 43);
    assert_true(sticker->quad.offset[0] == -1.25f && sticker->quad.offset[1] == 0.5f &&
                sticker->quad.ratio == 1.5f);
    assert_true(sticker->quad.width == 200 && sticker->quad.height == 150);
    assert_int_equal(node->frame_count, 72);
    assert_int_equal(node->frame_duration_us, 33333);
    assert_false(node->loops);
    assert_int_equal(node->max_faces, 5);
    assert_null(node->sound);
}

static const char quoted_cat[] =
    "{'name': '白猫', 'icon': 'art/icon.png', 'formatVersion': '1', 'nodes': [{'dirname': "
    "'art/ears', 'facePos': '45', 'startIndex': ' 52 ', 'endIndex': '43.0', 'offsetX': '-1.25', "
    "'offsetY': '0.5', 'ratio': '1.5', 'width': '200', 'height': '150', 'number': '072', "
    "'duration': '33.333', 'isloop': 'false', 'maxcount': '5'}]}";

TEST(a_config_as_people_save_it_equals_the_clean_one) {
    expect_the_cat(
        "{'$schema': 'x', 'name': '白猫', 'icon': 'art/icon.png', 'nodes': [{'type': '2dAnim', "
        "'dirname': 'art/ears', 'facePos': 45, 'startIndex': 52, 'endIndex': 43, 'offsetX': -1.25, "
        "'offsetY': 0.5, 'ratio': 1.5, 'width': 200, 'height': 150, 'number': 72, "
        "'duration': 33.333, 'isloop': 0, 'maxcount': 5}]}");
    expect_the_cat(quoted_cat);
    expect_the_cat(
        "\xEF\xBB\xBF// pasted\r\n{'Name': '\\u767d\\u732b', 'ICON': '.\\\\art\\\\icon.png',\r\n"
        "'Nodes': [{'type': '2DANIM', 'dirName': './art//ears/', 'facepos': [45], /* eye */\r\n"
        "'startindex': 52, 'EndIndex': 43, 'offsetx': -125e-2, 'offsety': 0.50, 'Ratio': 1.5,\r\n"
        "'width': 200.0, 'height': 150, 'number': 72, 'duration': 33.333, 'isLoop': false,\r\n"
        "'maxCount': 5, 'sound': '', 'trigger': null, 'opacity': null,},\r\n],}\r\n");
}

TEST(the_hosts_locale_changes_nothing) {
    if (!setlocale(LC_ALL, "tr_TR") && !setlocale(LC_ALL, "de_DE.UTF-8")) {
        skip();
    }
    expect_the_cat(quoted_cat);
    assert_false(read_clean_config(NODES(STICKER(", 'ISLOOP': 0")))->nodes[0]->loops);
    setlocale(LC_ALL, "C");
}

TEST(stray_spaces_in_a_key_or_a_name_do_not_matter) {
    const fsk_config *config = read_clean_config(
        NODES("{'type': ' screen ', 'dirname': 'a', 'opacity ': 0.5, 'trigger': 'mouth open'}"));
    assert_string_equal(config->nodes[0]->kind->name, "screen");
    assert_true(config->nodes[0]->opacity == 0.5f);
    assert_int_equal(config->nodes[0]->rule.trigger, FSK_FACE_TRIGGER_MOUTH_OPEN);
}

TEST(a_number_may_be_a_name) {
    const fsk_config *config =
        read_clean_config("{'name': 2024, 'nodes': [{'type': 'mask', 'dirname': 7}]}");
    assert_string_equal(config->name, "2024");
    assert_string_equal(config->nodes[0]->dirname, "7");
}

TEST(more_faces_than_are_tracked_means_every_face) {
    assert_int_equal(read_clean_config(NODES(STICKER(", 'maxcount': 999")))->nodes[0]->max_faces,
                     FSK_MAX_FACES);
}

TEST(an_anchor_is_landmarks_or_a_place) {
    const fsk_config *config = read_clean_config(
        NODES("{'dirname': 'a', 'facePos': [74, 77, 105], 'startIndex': 0, 'endIndex': 32},"
              "{'dirname': 'b', 'facePos': 'leftCheek', 'startIndex': 0, 'endIndex': 32}"));
    assert_int_equal(((const fsk_sticker *)config->nodes[0])->anchor.landmark_count, 3);
    assert_memory_equal(((const fsk_sticker *)config->nodes[0])->anchor.landmarks,
                        ((uint8_t[]){74, 77, 105}), 3);
    assert_int_equal(((const fsk_sticker *)config->nodes[1])->anchor.place, FSK_PLACE_LEFT_CHEEK);
}

TEST(a_sticker_reacts_as_its_keys_say) {
    const fsk_config *config = read_clean_config("{'nodes': [" STICKER(
        ", 'trigger': 'wave', 'triggerMode': 'toggle', 'blend': 'multiply',"
        "'opacity': 0.25, 'fadeIn': 100, 'fadeOut': 250, 'isloop': 0,"
        "'holdLastFrame': true, 'sound': 'purr.ogg', 'soundLoop': 1,"
        "'followYaw': false, 'keepSize': false") "],"
                                                 "'appTriggers': ['tap', 'gift', 'wave'], "
                                                 "'thresholds': {'smile': 0.75}}");
    assert_int_equal(config->app_trigger_count, 3);
    assert_string_equal(config->app_triggers[2], "wave");
    assert_true(config->thresholds[FSK_FACE_TRIGGER_SMILE] == 0.75f);
    assert_true(config->thresholds[FSK_FACE_TRIGGER_MOUTH_OPEN] == 0);
    const fsk_node *node = config->nodes[0];
    const fsk_sticker *sticker = (const fsk_sticker *)node;
    assert_int_equal(node->rule.trigger, FSK_FACE_TRIGGER_COUNT + 2);
    assert_int_equal(node->rule.mode, FSK_TRIGGER_MODE_TOGGLE);
    assert_int_equal(node->blend, FSK_BLEND_MULTIPLY);
    assert_true(node->opacity == 0.25f && node->hold_last_frame && !sticker->keep_size);
    assert_true(node->fade_in_us == 100000 && node->fade_out_us == 250000);
    assert_string_equal(node->sound, "purr.ogg");
    assert_true(node->sound_loops && sticker->anchor.max_yaw == 0 && sticker->anchor.max_pitch > 3);
}

TEST(lasting_triggers_hold_and_the_others_play_once) {
    const fsk_config *config = read_clean_config(
        NODES(STICKER(", 'trigger': 'mouthOpen'") "," STICKER(", 'trigger': 'smile'") "," //
              STICKER(", 'trigger': 'browRaise'") "," STICKER(", 'trigger': 'blink'") "," //
              STICKER(", 'trigger': 'faceFound'") "," STICKER(", 'trigger': 'tap'")));
    for (int i = 0; i < 6; i++) {
        assert_int_equal(config->nodes[i]->rule.mode,
                         i < 3 ? FSK_TRIGGER_MODE_HOLD : FSK_TRIGGER_MODE_ONCE);
    }
}

TEST(screen_layers_and_masks_need_no_landmarks) {
    const fsk_config *config =
        read_clean_config(NODES("{'type': 'screen', 'dirname': 'a', 'fit': 'fit'},"
                                "{'type': 'screen', 'dirname': 'b', 'pin': 'right', 'ratio': 0.25},"
                                "{'type': 'screen', 'dirname': 'c', 'pin': 'bottomLeft'},"
                                "{'type': 'mask', 'dirname': 'd'}"));
    assert_int_equal(screen_at(config, 0)->pin, FSK_NONE);
    assert_int_equal(screen_at(config, 0)->fit, FSK_FIT_INSIDE);
    assert_int_equal(screen_at(config, 1)->pin, 1 * 3 + 2);
    assert_int_equal(screen_at(config, 2)->pin, 2 * 3 + 0);
    assert_string_equal(config->nodes[3]->kind->name, "mask");
}

static const char pet[] =
    "{'occluder': false, 'expressions': 'faces.json', 'lighting': {'direction': [0, 3, 4],"
    "'ambient': [0.5, 0.25, 1]}, 'nodes': [" //
    MODEL(
        ", 'rotation': [0, 90, -180], 'offsetZ': 0.02, 'clip': 'idle', 'speed': 2,"
        "'reactions': [{'trigger': 'nod', 'clip': 'jump'},"
        "              {'trigger': 'smile', 'emotion': 'happiness', 'fade': 80}],"
        "'aim': {'joint': 'neck', 'axis': [2, 0, 0]}, 'springs': [{'joint': 'ear', 'damping': 1}],"
        "'personality': 'loyalist', 'emotion': 'fear', 'intensity': 0.5, 'mirrorFace': true,"
        "'shapes': {'jawOpen': 'Aah'}") //
    ", {'type': '3dModel', 'dirname': 'hat', 'model': 'hat.gltf',"
    "   'attach': {'node': 'pet', 'joint': 'head'}}]}";

TEST(a_model_is_set_up_as_its_keys_say) {
    const fsk_config *config = read_clean_config(pet);
    const fsk_model_node *model = (const fsk_model_node *)config->nodes[0];
    assert_false(config->occluder);
    assert_string_equal(config->expressions, "faces.json");
    assert_near(config->lighting.direction[1], 0.6, 1e-6);
    assert_true(config->lighting.ambient[1] == 0.25f && model->offset[2] == 0.02f);

    assert_string_equal(model->file, "pet.glb");
    assert_near(model->rotation_degrees[1], 90, 0);
    assert_near(model->rotation_degrees[2], -180, 0);
    assert_string_equal(model->clip, "idle");
    assert_true(model->speed == 2 && model->intensity == 0.5f && model->mirror_face);
    assert_int_equal(model->reaction_count, 2);
    assert_string_equal(model->reactions[0].clip, "jump");
    assert_int_equal(model->reactions[0].rule.mode, FSK_TRIGGER_MODE_ONCE);
    assert_int_equal(model->reactions[0].fade_us, 250000);
    assert_string_equal(model->reactions[1].emotion, "happiness");
    assert_int_equal(model->reactions[1].fade_us, 80000);
    assert_string_equal(model->aim_joint, "neck");
    assert_true(model->aim_axis[0] == 1 && model->aim_axis[2] == 0 && model->aim_weight == 1);
    assert_int_equal(model->spring_count, 1);
    assert_true(model->springs[0].stiffness == 0.5f && model->springs[0].damping == 1);
    assert_string_equal(model->personality, "loyalist");
    assert_string_equal(model->shape_targets[FSK_SHAPE_JAW_OPEN], "Aah");
    assert_null(model->shape_targets[FSK_SHAPE_JAW_LEFT]);
    assert_int_equal(model->node.parent.index, FSK_NONE);
    assert_int_equal(config->nodes[1]->parent.index, 0);
    assert_string_equal(((const fsk_model_node *)config->nodes[1])->attach_joint, "head");
}

TEST(nodes_update_after_those_they_wait_for) {
    const fsk_config *config = read_clean_config(
        NODES("{'type': 'mask', 'dirname': 'a', 'after': '0'},"
              "{'type': 'mask', 'dirname': 'b', 'name': '0', 'after': 2, 'isloop': 0},"
              "{'type': 'mask', 'dirname': 'c', 'trigger': 'smile'},"
              "{'type': 'mask', 'dirname': 'd', 'after': 'c'}"));
    assert_int_equal(config->nodes[0]->after.index, 1);
    assert_int_equal(config->nodes[1]->after.index, 2);
    assert_int_equal(config->nodes[3]->after.index, 2);
    assert_memory_equal(config->update_order, ((uint8_t[]){2, 1, 0, 3}), 4);
}

TEST(caincameras_keys_map_onto_ours) {
    const fsk_config *config = read_clean_config(
        "{'stickerList': [{'type': 'sticker', 'stickerName': 'ear', 'centerIndexList': [43, 44],"
        "'offsetX': 0.25, 'offsetY': -1.5, 'baseScale': 1.25, 'startIndex': 6, 'endIndex': 26,"
        "'width': 454, 'height': 150, 'frames': 2, 'action': 0, 'duration': 50,"
        "'stickerLooping': 0, 'audioPath': 'meow.mp3', 'audioLooping': 1, 'maxCount': 3},"
        "{'type': 'frame', 'stickerName': 'rain', 'alignMode': 1, 'audioPath': '', 'maxcount': 5},"
        "{'type': 'static', 'stickerName': 'logo', 'alignMode': 0, 'width': 180, 'height': 90}]}");
    const fsk_node *ear = config->nodes[0];
    const fsk_sticker *sticker = (const fsk_sticker *)ear;
    assert_string_equal(ear->label, "cat/config.json: stickerList[0]");
    assert_string_equal(ear->dirname, "ear");
    assert_int_equal(sticker->anchor.landmark_count, 2);
    assert_true(sticker->quad.offset[0] == 0.5f && sticker->quad.offset[1] == -3 &&
                sticker->quad.ratio == 1.25f);
    assert_near(sticker->anchor.max_yaw, 0.872665, 1e-6);
    assert_near(sticker->anchor.max_pitch, 0.523599, 1e-6);
    assert_true(ear->frame_count == 2 && ear->frame_duration_us == 50000 && ear->max_faces == 3);
    assert_string_equal(ear->sound, "ear/meow.mp3");
    assert_true(ear->sound_loops && !ear->loops);

    const fsk_screen *rain = screen_at(config, 1);
    assert_true(rain->pin == FSK_NONE && !rain->quad.node.sound);
    assert_int_equal(rain->fit, FSK_FIT_STRETCH);
    const fsk_screen *logo = screen_at(config, 2);
    assert_true(logo->pin == 2 * 3 + 0 && logo->quad.ratio == 0.25f);
}

TEST(failing_each_allocation_gives_an_error_and_leaks_nothing) {
    fsk_result result = FSK_ERROR_MEMORY;
    for (size_t failing = 1; result != FSK_OK; failing++) {
        char text[sizeof pet];
        double_quotes(memcpy(text, pet, sizeof pet));
        test_heap heap = {.failing_call = failing};
        fsk_arena arena = {.allocator = test_heap_allocator(&heap)};
        fsk_problems problems = {0};
        fsk_config config;
        result = fsk_config_read(text, strlen(text), "config.json", &arena, &problems, &config);
        assert_int_equal(result, heap.calls < failing ? FSK_OK : FSK_ERROR_MEMORY);
        assert_int_equal(problems.first_error.code, result);
        fsk_arena_release(&arena);
        assert_int_equal(heap.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absent_keys_have_their_documented_defaults),
        cmocka_unit_test(a_config_as_people_save_it_equals_the_clean_one),
        cmocka_unit_test(the_hosts_locale_changes_nothing),
        cmocka_unit_test(stray_spaces_in_a_key_or_a_name_do_not_matter),
        cmocka_unit_test(a_number_may_be_a_name),
        cmocka_unit_test(more_faces_than_are_tracked_means_every_face),
        cmocka_unit_test(an_anchor_is_landmarks_or_a_place),
        cmocka_unit_test(a_sticker_reacts_as_its_keys_say),
        cmocka_unit_test(lasting_triggers_hold_and_the_others_play_once),
        cmocka_unit_test(screen_layers_and_masks_need_no_landmarks),
        cmocka_unit_test(a_model_is_set_up_as_its_keys_say),
        cmocka_unit_test(nodes_update_after_those_they_wait_for),
        cmocka_unit_test(caincameras_keys_map_onto_ours),
        cmocka_unit_test(failing_each_allocation_gives_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
