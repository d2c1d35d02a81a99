// Reads the target back, for a photo.
#include "core/error.h"
#include "gl/context.h"
#include "gl/renderer.h"

static void swap_rows(uint8_t *restrict upper, uint8_t *restrict lower, size_t row_bytes) {
    for (size_t i = 0; i < row_bytes; i++) {
        const uint8_t byte = upper[i];
        upper[i] = lower[i];
        lower[i] = byte;
    }
}

fsk_result fsk_renderer_read_pixels(fsk_renderer *renderer, const fsk_draw_list *list, void *pixels,
                                    size_t size_bytes, fsk_error *error) {
    FSK_REQUIRE(error, renderer);
    FSK_REQUIRE(error, list);
    FSK_REQUIRE(error, pixels);
    FSK_TRY(fsk_gl_begin_call(renderer, list, error));
    const unsigned long long needed_bytes = 4ULL * list->width_px * list->height_px;
    if (size_bytes < needed_bytes) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "size_bytes is %zu, but %d×%d pixels take %llu",
                        size_bytes, list->width_px, list->height_px, needed_bytes);
    }

    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_save(&renderer->state, FSK_GL_PACKING | FSK_GL_FRAMEBUFFERS);
    // ES 3 may have another framebuffer bound for reading.
    gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->state.saved.draw_framebuffer);
    fsk_gl_clear_errors(gl);
    gl->ReadPixels(0, 0, list->width_px, list->height_px, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    const fsk_result result = fsk_gl_check_errors(
        gl, "read the framebuffer, which must be complete and not multisampled", error);
    fsk_gl_restore(&renderer->state);

    if (result == FSK_OK && !list->top_down) {
        uint8_t *rows = pixels;
        const size_t row_bytes = (size_t)list->width_px * 4;
        for (size_t upper = 0, lower = list->height_px - 1; upper < lower; upper++, lower--) {
            swap_rows(rows + upper * row_bytes, rows + lower * row_bytes, row_bytes);
        }
    }
    return result;
}
