// The library as functions of numbers and pointers, which is all that JavaScript can call.
// page/facesticker.js is the other half. Each instance of the module has a memory of its own, and
// so its own player.
#include <facesticker/facesticker.h>

#include <GLES2/gl2.h>
#include <emscripten/emscripten.h>

static struct {
    fsk_player *player;
    fsk_renderer *renderer;
    fsk_draw_list *list;
    GLuint camera_texture;
    fsk_error error;
} web;

/// A return value of several numbers or pointers. It is valid until the next one is returned.
typedef struct record {
    intptr_t words[4];
} record;

static const record *return_record(record value) {
    static record last;
    last = value;
    return &last;
}

static int64_t microseconds(double time_ms) {
    return (int64_t)(time_ms * 1000.0);
}

/// Why the last call that returned false or NULL failed.
EMSCRIPTEN_KEEPALIVE const char *web_error(void) {
    return web.error.message;
}

EMSCRIPTEN_KEEPALIVE bool web_create(void) {
    // Nothing else draws in this context, and in a browser the queries would be slow.
    const fsk_renderer_options options = FSK_INIT(fsk_renderer_options, .skip_state_restore = true);
    return fsk_player_create(NULL, &web.player, &web.error) == FSK_OK &&
           fsk_draw_list_create(NULL, &web.list, &web.error) == FSK_OK &&
           fsk_renderer_create(&options, &web.renderer, &web.error) == FSK_OK;
}

EMSCRIPTEN_KEEPALIVE fsk_pack *web_open_pack(const void *zip, size_t size_bytes, bool preview) {
    const fsk_pack_options options = FSK_INIT(fsk_pack_options, .preview_only = preview);
    fsk_pack *pack = NULL;
    return fsk_pack_open_memory(zip, size_bytes, &options, &pack, &web.error) == FSK_OK ? pack
                                                                                        : NULL;
}

EMSCRIPTEN_KEEPALIVE void web_release_pack(fsk_pack *pack) {
    fsk_pack_release(pack);
}

EMSCRIPTEN_KEEPALIVE const record *web_pack_info(const fsk_pack *pack) {
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(pack, &info);
    return return_record((record){{(intptr_t)info.name, (intptr_t)info.icon,
                                   (intptr_t)info.icon_size_bytes, (intptr_t)info.node_count}});
}

/// NULL for a node without a sound.
EMSCRIPTEN_KEEPALIVE const record *web_pack_sound(const fsk_pack *pack, size_t node) {
    fsk_sound sound = FSK_INIT(fsk_sound);
    if (!fsk_pack_get_sound(pack, node, &sound)) {
        return NULL;
    }
    return return_record((record){{(intptr_t)sound.file_name, (intptr_t)sound.bytes,
                                   (intptr_t)sound.size_bytes, sound.loops}});
}

/// Fails only for lack of memory, and leaves no message.
EMSCRIPTEN_KEEPALIVE bool web_set_pack(fsk_pack *pack) {
    return fsk_player_set_pack(web.player, pack) == FSK_OK;
}

/// `points` holds x, y and z in pixels for each point of each face.
EMSCRIPTEN_KEEPALIVE bool web_submit_faces(fsk_layout layout, double time_ms, int32_t width_px,
                                           int32_t height_px, const float *points, bool has_z,
                                           uint32_t point_count, uint32_t face_count) {
    fsk_face faces[FSK_MAX_FACES] = {0};
    face_count = face_count < FSK_MAX_FACES ? face_count : FSK_MAX_FACES;
    for (uint32_t i = 0; i < face_count; i++) {
        faces[i] = (fsk_face){.points = points + 3 * point_count * i, .point_count = point_count};
    }
    const fsk_tracking tracking = FSK_INIT(
        fsk_tracking, .layout = layout, .time_us = microseconds(time_ms), .width_px = width_px,
        .height_px = height_px, .has_z = has_z, .point_stride_bytes = 3 * sizeof(float),
        .faces = faces, .face_count = face_count, .face_stride_bytes = sizeof(fsk_face));
    return fsk_player_submit_faces(web.player, &tracking, &web.error) == FSK_OK;
}

EMSCRIPTEN_KEEPALIVE void web_reset_tracking(void) {
    fsk_player_reset_tracking(web.player);
}

EMSCRIPTEN_KEEPALIVE void web_set_seed(uint32_t seed) {
    fsk_player_set_seed(web.player, seed);
}

EMSCRIPTEN_KEEPALIVE bool web_fire(const char *trigger) {
    return fsk_player_fire(web.player, trigger, NULL, &web.error) == FSK_OK;
}

EMSCRIPTEN_KEEPALIVE bool web_update(double time_ms) {
    return fsk_player_update(web.player, microseconds(time_ms), &web.error) == FSK_OK;
}

/// NULL when there are no more.
EMSCRIPTEN_KEEPALIVE const record *web_poll_event(void) {
    fsk_event event = FSK_INIT(fsk_event);
    if (!fsk_player_poll_event(web.player, &event)) {
        return NULL;
    }
    return return_record((record){{(intptr_t)event.type, (intptr_t)event.name, event.node,
                                   event.on_face ? (intptr_t)event.face_id : -1}});
}

/// JavaScript uploads the picture next. The texture is made here because the renderer can only use
/// one that has a name in Emscripten's table.
EMSCRIPTEN_KEEPALIVE void web_bind_camera_texture(void) {
    if (!web.camera_texture) {
        glGenTextures(1, &web.camera_texture);
    }
    glBindTexture(GL_TEXTURE_2D, web.camera_texture);
}

EMSCRIPTEN_KEEPALIVE bool web_draw(int32_t width_px, int32_t height_px, int32_t picture_width_px,
                                   int32_t picture_height_px, bool mirrored) {
    const fsk_view view = FSK_INIT(fsk_view, .width_px = width_px, .height_px = height_px,
                                   .picture_width_px = picture_width_px,
                                   .picture_height_px = picture_height_px, .mirrored = mirrored);
    const fsk_camera_frame camera =
        FSK_INIT(fsk_camera_frame, .format = FSK_CAMERA_TEXTURE_2D, .width_px = picture_width_px,
                 .height_px = picture_height_px, .textures = {web.camera_texture});
    fsk_renderer_set_framebuffer(web.renderer, 0);
    return fsk_player_build(web.player, &view, web.list, &web.error) == FSK_OK &&
           fsk_renderer_draw_camera(web.renderer, &camera, web.list, &web.error) == FSK_OK &&
           fsk_renderer_draw(web.renderer, web.list, &web.error) == FSK_OK;
}

EMSCRIPTEN_KEEPALIVE void web_forget_context(void) {
    fsk_renderer_forget_context(web.renderer);
    web.camera_texture = 0;
}
