#include "panel.h"

#include "toolkit/failure.h"
#include "toolkit/paint.h"

#include <stdio.h>
#include <string.h>

enum {
    MARGIN_PX = 12,
    ROW_PX = 24,
    COLUMN_PX = (PANEL_WIDTH_PX - 2 * MARGIN_PX) / 2,
    TEXT_SCALE = 2,
    KEYS_ROW = FSK_EMOTION_COUNT + 2,
    LAST_ROW = (PANEL_HEIGHT_PX - 2 * MARGIN_PX) / ROW_PX - 1,
};

static const uint32_t background_color = 0x1E2329FF;
static const uint32_t text_color = 0xE8ECF0FF;
static const uint32_t faint_color = 0x8A94A0FF;
static const uint32_t chosen_color = 0x2F6FD0FF;
static const uint32_t error_color = 0xFF8A80FF;

static const char *const keys[][2] = {
    {"Space: pause", "Right: step"},
    {"L: landmarks", "M: mirror"},
    {"T or click: tap", "Esc: quit"},
};

static void paint_cell(picture *image, int column, int row, const char *text, uint32_t color,
                       bool chosen) {
    const int x = MARGIN_PX + column * COLUMN_PX;
    const int y = MARGIN_PX + row * ROW_PX;
    if (chosen) {
        paint_box(image, x - 4, y, COLUMN_PX, ROW_PX, chosen_color);
    }
    paint_text(image, x, y + 4, TEXT_SCALE, text, color);
}

// Breaks lines at spaces where it can.
static void paint_message(picture *image, int row, const char *text, uint32_t color) {
    for (; *text && row <= LAST_ROW; row++) {
        char line[96];
        snprintf(line, sizeof line, "%.*s", (int)sizeof line - 1, text);
        while (paint_text_width_px(line, TEXT_SCALE) > 2 * COLUMN_PX) {
            char *space = strrchr(line, ' ');
            *(space ? space : line + strlen(line) - 1) = '\0';
        }
        paint_cell(image, 0, row, line, color, false);
        text += strlen(line);
        text += strspn(text, " ");
    }
}

void panel_paint(panel *controls) {
    picture *image = &controls->image;
    paint_box(image, 0, 0, image->width_px, image->height_px, background_color);
    paint_cell(image, 0, 0, "Personality (P)", faint_color, false);
    for (int i = 0; i < FSK_PERSONALITY_COUNT; i++) {
        paint_cell(image, 0, i + 1, fsk_personality_name((fsk_personality)i), text_color,
                   i == controls->personality);
    }
    paint_cell(image, 1, 0, "Emotion (E, 0-6)", faint_color, false);
    for (int i = 0; i < FSK_EMOTION_COUNT; i++) {
        paint_cell(image, 1, i + 1, fsk_emotion_name((fsk_emotion)i), text_color,
                   i == controls->emotion);
    }
    for (int i = 0; i < 2 * (int)COUNT_OF(keys); i++) {
        paint_cell(image, i % 2, KEYS_ROW + i / 2, keys[i / 2][i % 2], faint_color, false);
    }
    paint_message(image, KEYS_ROW + COUNT_OF(keys) + 1, controls->message.message,
                  controls->message.code == FSK_OK ? text_color : error_color);
}

bool panel_click(panel *controls, int x_px, int y_px) {
    const bool is_left = x_px < MARGIN_PX + COLUMN_PX;
    const int item = (y_px - MARGIN_PX) / ROW_PX - 1;
    if (item < 0 || item >= (is_left ? (int)FSK_PERSONALITY_COUNT : (int)FSK_EMOTION_COUNT)) {
        return false;
    }
    int *choice = is_left ? &controls->personality : &controls->emotion;
    *choice = *choice == item ? PANEL_UNCHOSEN : item;
    return true;
}
