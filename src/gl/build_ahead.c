// Compiles a pack's shaders while it loads, one a frame.
#include "gl/commands.h"
#include "gl/mesh.h"

typedef struct search {
    const fsk_renderer *renderer;
    bool has_found;
    fsk_gl_variant missing;
} search;

static void want(search *state, bool is_wanted, fsk_gl_shader shader, unsigned features) {
    if (is_wanted && !state->has_found) {
        state->missing = (fsk_gl_variant){shader, features};
        state->has_found = !fsk_gl_has_program(state->renderer, state->missing);
    }
}

static void want_for_effects(search *state, fsk_shader_needs needs) {
    const bool has_masks = needs.masked_passes || needs.masked_sprites;
    for (unsigned reduced = 0; reduced <= FSK_GL_CAMERA_REDUCED; reduced += FSK_GL_CAMERA_REDUCED) {
        want(state, needs.passes || needs.masked_sprites, FSK_GL_CAMERA_SHADER, reduced);
        want(state, has_masks, FSK_GL_CAMERA_SHADER, FSK_GL_CAMERA_GREY | reduced);
    }
    want(state, needs.masked_sprites, FSK_GL_SPRITE_SHADER, FSK_GL_MASKED);
    want(state, needs.masked_sprites, FSK_GL_TINTED_SPRITE_SHADER,
         FSK_GL_SPRITE_TINTED | FSK_GL_MASKED);
    for (fsk_pass_shader pass = 0; pass < FSK_PASS_SHADER_COUNT; pass++) {
        const fsk_gl_shader shader = fsk_gl_pass_variant(pass, 0).shader;
        want(state, needs.passes >> pass & 1U, shader, 0);
        want(state, needs.masked_passes >> pass & 1U, shader, FSK_GL_MASKED);
    }
}

#if FSK_WITH_3D
static void want_for_meshes(search *state, const fsk_draw_list *list) {
    want(state, list->mesh_needs.count > 0, FSK_GL_OCCLUDER_SHADER, 0);
    want(state, list->needs.shadows, FSK_GL_SHADOW_SHADER, 0);
    want(state, list->needs.shadows, FSK_GL_SHADOW_BLUR_SHADER, 0);
    for (uint32_t i = 0; i < list->mesh_needs.count; i++) {
        const uint32_t features = *FSK_ITEM(uint32_t, list->mesh_needs, i);
        fsk_gl_variant variants[2];
        for (int j = fsk_gl_mesh_variants(features, variants); j-- > 0;) {
            want(state, true, variants[j].shader, variants[j].features);
        }
        want(state, features & FSK_MESH_MATCHED, FSK_GL_PROBE_SHADER, 0);
    }
}
#endif

fsk_result fsk_gl_build_ahead(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error) {
    search state = {.renderer = renderer};
    if (fsk_gl_list_has_effects(list)) {
        want_for_effects(&state, list->needs);
    }
#if FSK_WITH_3D
    if (fsk_gl_list_has_lights(list)) {
        want_for_meshes(&state, list);
    }
#endif
    return state.has_found ? fsk_gl_build_program(renderer, state.missing, error) : FSK_OK;
}
