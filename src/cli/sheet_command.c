// `facesticker sheet`: a model's 54 expressions, as the player and the renderer show them.
#include "command.h"
#include "sheet_model.h"
#include "toolkit/gl_context.h"
#include "toolkit/paint.h"

#include <facesticker/player.h>
#include <facesticker/renderer.h>

#include <stdio.h>
#include <string.h>

enum {
    ROW_COUNT = FSK_EMOTION_JEALOUSY - FSK_EMOTION_HAPPINESS + 1,
    SHEET_COLOR = 0x16191EFF,
    CELL_COLOR = 0x2E3540FF,
    LABEL_COLOR = 0x7FD8FFFF,
};

// The synthetic face below gives a view about 0.3 m wide, so this width leaves a margin.
static const float face_width_m = 0.17f;

typedef struct sheet {
    int cell_px, text_scale, label_px;
    picture canvas, cell;
    gl_context gl;
    fsk_pack *pack;
    fsk_player *player;
    fsk_renderer *renderer;
    fsk_draw_list *list;
    int64_t time_us;
} sheet;

// The model is placed on a face, so submit the mask template's, centred on landmark 43.
static fsk_result advance(sheet *work, int64_t step_us, fsk_error *error) {
    const float *uvs = fsk_get_mask_template().uvs;
    float points[FSK_LANDMARK_COUNT * 2];
    for (int i = 0; i < FSK_LANDMARK_COUNT * 2; i++) {
        points[i] = 0.5f + (uvs[i] - uvs[43 * 2 + i % 2]) * 0.8f;
    }
    work->time_us += step_us;
    const fsk_face face = {
        .points = points, .point_count = FSK_LANDMARK_COUNT, .has_id = true, .has_angles = true};
    const fsk_tracking tracking =
        FSK_INIT(fsk_tracking, .time_us = work->time_us, .width_px = 1024, .height_px = 1024,
                 .normalized = true, .faces = &face, .face_count = 1);
    TRY(fsk_player_submit_faces(work->player, &tracking, error));
    return fsk_player_update(work->player, work->time_us, error);
}

static fsk_result draw_cell(sheet *work, const char *personality, const char *emotion,
                            float intensity, fsk_error *error) {
    TRY(fsk_player_set_emotion(work->player, personality, emotion, intensity, error));
    TRY(advance(work, 1000, error));
    TRY(advance(work, 60000000, error)); // The longest onset that a template may have.
    const fsk_view view =
        FSK_INIT(fsk_view, .width_px = work->cell_px, .height_px = work->cell_px, .top_down = true);
    TRY(fsk_player_build(work->player, &view, work->list, error));
    gl_context_clear(&work->gl, CELL_COLOR);
    TRY(fsk_renderer_draw(work->renderer, work->list, error));
    gl_context_read(&work->gl, &work->cell);
    return FSK_OK;
}

static void label(sheet *work, int x, int y, const char *text) {
    const int scale = work->text_scale;
    paint_text(&work->canvas, x + (work->cell_px - paint_text_width_px(text, scale)) / 2, y, scale,
               text, LABEL_COLOR);
}

static fsk_result draw_cells(sheet *work, float intensity, fsk_error *error) {
    const int line_px = work->label_px / 2;
    for (int row = 0; row < ROW_COUNT; row++) {
        for (int column = 0; column < FSK_PERSONALITY_COUNT; column++) {
            const char *personality = fsk_personality_name(column);
            const char *emotion = fsk_emotion_name(FSK_EMOTION_HAPPINESS + row);
            const int x = column * work->cell_px;
            const int y = row * (work->cell_px + work->label_px);
            TRY(draw_cell(work, personality, emotion, intensity, error));
            paint_picture(&work->canvas, x, y, &work->cell);
            label(work, x, y + work->cell_px + work->text_scale * 2, personality);
            label(work, x, y + work->cell_px + line_px, emotion);
        }
    }
    return FSK_OK;
}

static fsk_result set_up(sheet *work, fsk_error *error) {
    work->text_scale = work->cell_px / 96;
    work->label_px = 2 * (PAINT_TEXT_HEIGHT_PX + 3) * work->text_scale;
    const int width_px = FSK_PERSONALITY_COUNT * work->cell_px;
    const int height_px = ROW_COUNT * (work->cell_px + work->label_px);
    TRY(picture_create(width_px, height_px, &work->canvas, error));
    paint_box(&work->canvas, 0, 0, width_px, height_px, SHEET_COLOR);
    TRY(picture_create(work->cell_px, work->cell_px, &work->cell, error));
    TRY(gl_context_create(2, work->cell_px, work->cell_px, &work->gl, error));
    TRY(fsk_renderer_create(NULL, &work->renderer, error));
    TRY(fsk_draw_list_create(NULL, &work->list, error));
    TRY(fsk_player_create(NULL, &work->player, error));
    fsk_player_set_blocking(work->player, true);
    fsk_player_set_smoothing(work->player, false);
    if (fsk_player_set_pack(work->player, work->pack) != FSK_OK) {
        return OUT_OF_MEMORY(error);
    }
    return advance(work, 0, error);
}

static void print_lacking(const char *model_path, fsk_shape_set lacking) {
    printf("%s has %d of ARKit's %d shapes", model_path,
           FSK_SHAPE_COUNT - __builtin_popcountll(lacking), FSK_SHAPE_COUNT);
    const char *separator = "; it lacks ";
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        if (lacking >> shape & 1) {
            printf("%s%s", separator, fsk_shape_name(shape));
            separator = ", ";
        }
    }
    printf("\n");
}

static fsk_result make_sheet(sheet *work, const arguments *given, const character_request *request,
                             fsk_error *error) {
    fsk_shape_set lacking = 0;
    TRY(character_open(request, &work->pack, &lacking, error));
    TRY(set_up(work, error));
    TRY(draw_cells(work, (float)argument_number(given, "intensity", 1), error));
    TRY(picture_write(&work->canvas, request->output_path, error));
    print_lacking(request->model_path, lacking);
    return FSK_OK;
}

static bool parse_alias(const char *text, character_request *request) {
    const size_t size = strcspn(text, "=");
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)size, text);
    const fsk_blend_shape shape = fsk_shape_find(name);
    if (shape == FSK_SHAPE_COUNT || text[size] != '=') {
        return false;
    }
    request->aliases[shape] = text + size + 1;
    return true;
}

static int run(const arguments *given) {
    character_request request = {.model_path = argument_operand(given),
                                 .output_path = argument_text(given, "output"),
                                 .templates_path = argument_text(given, "templates"),
                                 .face_width_m = face_width_m};
    for (size_t i = 0; argument_text_at(given, "shape", i); i++) {
        if (!parse_alias(argument_text_at(given, "shape", i), &request)) {
            return usage_error(given,
                               "--shape is %s, but must be an ARKit shape and a morph "
                               "target, as in jawOpen=Aah",
                               argument_text_at(given, "shape", i));
        }
    }
    sheet work = {.cell_px = (int)argument_number(given, "size", 200)};
    fsk_error error = {0};
    const fsk_result result = make_sheet(&work, given, &request, &error);
    fsk_player_destroy(work.player);
    fsk_draw_list_destroy(work.list);
    fsk_renderer_destroy(work.renderer);
    fsk_pack_release(work.pack);
    gl_context_destroy(&work.gl);
    picture_destroy(&work.cell);
    picture_destroy(&work.canvas);
    return exit_code(result, &error);
}

const command sheet_command = {
    .name = "sheet",
    .operand = "MODEL",
    .summary = "Draw a glTF model's 54 expressions, and say which shapes it lacks",
    .details = "Each column is a personality and each row an emotion.\n"
               "\n"
               "  facesticker sheet head.glb --shape jawOpen=Aah -o sheet.png\n",
    .options =
        {
            {"output", "FILE", "The PNG or JPEG to write", 'o', .required = true},
            {"size", "PX", "The side of each picture (200)", .type = OPTION_INTEGER, .min = 96,
             .max = 1024},
            {"intensity", "N", "Scales every weight (1)", .type = OPTION_NUMBER, .max = 2},
            {"shape", "ARKIT=TARGET", "The morph target for a shape", .repeats = true},
            {"templates", "FILE", .help = "Templates that override the built-in ones"},
        },
    .run = run,
};
