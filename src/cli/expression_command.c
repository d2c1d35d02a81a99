// `facesticker expression`: one template's weights, as JSON.
#include "command.h"
#include "toolkit/file.h"

#include <facesticker/expression.h>

#include <stdio.h>

static const char *const region_options[FSK_REGION_COUNT] = {"brows", "eyes", "mouth"};

static fsk_result load_templates(const char *path, fsk_templates **templates, fsk_error *error) {
    fsk_templates_options options = FSK_INIT(fsk_templates_options, .overrides_file_name = path);
    char *text = NULL;
    if (path) {
        TRY(file_load(path, 1, &text, &options.overrides_size_bytes, error));
    }
    options.overrides = text;
    const fsk_result result = fsk_templates_create(&options, templates, error);
    free(text);
    return result;
}

static fsk_result choose(const arguments *given, fsk_expression *expression, fsk_error *error) {
    fsk_personality personality = FSK_PERSONALITY_HELPER;
    fsk_emotion emotion = FSK_EMOTION_NEUTRAL;
    fsk_templates *templates = NULL;
    TRY(fsk_personality_find(argument_text(given, "personality"), &personality, error));
    TRY(fsk_emotion_find(argument_text(given, "emotion"), &emotion, error));
    TRY(load_templates(argument_text(given, "templates"), &templates, error));
    fsk_expression_get(templates, personality, emotion,
                       (float)argument_number(given, "intensity", 1), expression);
    fsk_templates_destroy(templates);
    for (int region = 0; region < FSK_REGION_COUNT; region++) {
        fsk_expression_set_region(expression, (fsk_region)region, expression,
                                  (float)argument_number(given, region_options[region], 1));
    }
    return FSK_OK;
}

static int run(const arguments *given) {
    fsk_error error = {0};
    fsk_expression expression = {0};
    const fsk_result result = choose(given, &expression, &error);
    if (result != FSK_OK) {
        return exit_code(result, &error);
    }
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        printf("%s\"%s\":%.4g", shape == 0 ? "{" : ",", fsk_shape_name((fsk_blend_shape)shape),
               (double)expression.weights[shape]);
    }
    printf("}\n");
    return EXIT_SUCCESS;
}

const command expression_command = {
    .name = "expression",
    .summary = "Print an expression's 52 ARKit shape weights as JSON",
    .details = "Personalities: reformer, helper, achiever, individualist, investigator, loyalist,\n"
               "  enthusiast, challenger, peacemaker\n"
               "Emotions: neutral, happiness, sadness, fear, surprise, anger, jealousy, anxiety,\n"
               "  tension, melancholy, delightedSurprise\n",
    .options =
        {
            {"personality", "NAME", "The character's manner", .required = true},
            {"emotion", "NAME", "What it feels", .required = true},
            {"intensity", "N", "Scales every weight (1)", .type = OPTION_NUMBER, .max = 2},
            {"brows", "N", "Scales forehead and brows (1)", .type = OPTION_NUMBER, .max = 2},
            {"eyes", "N", "Scales eyes, lids and nose (1)", .type = OPTION_NUMBER, .max = 2},
            {"mouth", "N", "Scales cheeks, mouth and chin (1)", .type = OPTION_NUMBER, .max = 2},
            {"templates", "FILE", "Templates that override the built-in ones", .required = false},
        },
    .run = run,
};
