// A new context reuses GL names and EGL handles, so they cannot identify a context. Instead we look
// for a mark inside one of our objects. Contexts of one share group share shaders, textures and
// buffers, but no vertex arrays and, on most drivers, no framebuffers.
#include "gl/context.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"
#include "gl/commands.h"
#include "gl/renderer.h"
#include "gl/shaders.h"

#include <stdio.h>
#include <string.h>

enum {
    /// Every device has eight attributes. We never enable this one; its offset is our array's mark.
    MARKED_ATTRIBUTE = 7
};

static bool share_group_is_ours(const fsk_renderer *renderer) {
    const fsk_gl_api *gl = &renderer->device.api;
    const GLuint marker = renderer->objects.marker;
    if (!marker || !fsk_gl_is_callable() || !gl->IsShader(marker)) {
        return false;
    }
    char text[sizeof renderer->marker_text] = {0};
    gl->GetShaderSource(marker, sizeof text, NULL, text);
    return strcmp(text, renderer->marker_text) == 0;
}

// Between 1 and 2 GiB, so that it differs from any offset that the host uses.
static const void *marked_offset(const fsk_renderer *renderer) {
    const uint64_t hash = fsk_hash(0, renderer->marker_text, strlen(renderer->marker_text));
    return fsk_gl_offset((size_t)(0x40000000U | (hash & 0x3FFFFFFCU)));
}

static bool has_marked_vertex_array(const fsk_renderer *renderer) {
    return renderer->state.vertex_array && renderer->device.IsVertexArray;
}

static bool vertex_array_is_ours(const fsk_renderer *renderer) {
    const fsk_gl_device *device = &renderer->device;
    if (!device->IsVertexArray(renderer->state.vertex_array)) {
        return false;
    }
    GLint host_array = 0;
    void *offset = NULL;
    fsk_gl_query(&renderer->state, FSK_GL_VERTEX_ARRAY_BINDING, &host_array);
    device->BindVertexArray(renderer->state.vertex_array);
    device->api.GetVertexAttribPointerv(MARKED_ATTRIBUTE, GL_VERTEX_ATTRIB_ARRAY_POINTER, &offset);
    device->BindVertexArray(host_array);
    return offset == marked_offset(renderer);
}

// Recognises the framebuffer by its texture's name, so the share group must be ours.
static bool framebuffer_is_ours(fsk_renderer *renderer, const fsk_gl_target *target) {
    const fsk_gl_api *gl = &renderer->device.api;
    if (!gl->IsFramebuffer(target->framebuffer)) {
        return false;
    }
    GLint type = GL_NONE;
    GLint name = 0;
    fsk_gl_save(&renderer->state, FSK_GL_FRAMEBUFFERS);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                            GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    if (type == GL_TEXTURE) {
        gl->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
    }
    fsk_gl_restore(&renderer->state);
    return name != 0 && (GLuint)name == target->texture.name;
}

// They are all of one context, so the first tells.
static bool framebuffers_are_ours(fsk_renderer *renderer) {
    for (int i = 0; i < FSK_GL_TARGET_COUNT; i++) {
        if (renderer->objects.targets[i].framebuffer) {
            return framebuffer_is_ours(renderer, &renderer->objects.targets[i]);
        }
    }
    return true;
}

// Whether all our names are valid in the current context. If our vertex array is, all are.
static bool context_is_ours(fsk_renderer *renderer) {
    if (has_marked_vertex_array(renderer)) {
        return vertex_array_is_ours(renderer);
    }
    return share_group_is_ours(renderer) &&
           (!fsk_gl_has(&renderer->device, FSK_GL_HAS_SHARE_GROUPS) ||
            framebuffers_are_ours(renderer));
}

// Deletes those that were last used at the draw with this number, or all for UINT64_MAX.
static void delete_optional_objects(fsk_renderer *renderer, uint64_t draw) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_objects *objects = &renderer->objects;
    const bool all = draw == UINT64_MAX;
    for (fsk_gl_target *target = objects->targets; target < objects->targets + FSK_GL_TARGET_COUNT;
         target++) {
        if (all || target->last_draw == draw) {
            fsk_gl_delete(renderer, gl->DeleteFramebuffers, &target->framebuffer);
            fsk_gl_delete(renderer, gl->DeleteTextures, &target->texture.name);
        }
    }
    if (all || objects->targets[FSK_GL_LAYER_TARGET].last_draw == draw) {
        fsk_gl_delete(renderer, gl->DeleteRenderbuffers, &objects->layer_depth);
        fsk_gl_delete(renderer, gl->DeleteTextures, &objects->white.name);
    }
    for (int i = 0; i < FSK_MAX_MASKS && !objects->targets[FSK_GL_MASKS_TARGET].texture.name; i++) {
        fsk_gl_delete(renderer, gl->DeleteTextures, &objects->mask_planes[i].name);
    }
    if (all || objects->last_camera_draw == draw) {
        fsk_gl_delete(renderer, gl->DeleteTextures, &objects->camera_planes[0].name);
        fsk_gl_delete(renderer, gl->DeleteTextures, &objects->camera_planes[1].name);
    }
    if (all || objects->last_video_draw == draw) {
        fsk_gl_delete(renderer, gl->DeleteTextures, &objects->video_source.name);
        fsk_gl_delete(renderer, gl->DeleteTextures, &objects->video_plane.name);
    }
}

void fsk_gl_delete_idle_objects(fsk_renderer *renderer) {
    if (renderer->draws >= FSK_GL_IDLE_DRAWS) {
        delete_optional_objects(renderer, renderer->draws - FSK_GL_IDLE_DRAWS);
    }
}

// The share group must be ours. A vertex array or framebuffer in another of its contexts cannot be
// deleted from here; GL frees it with that context.
static void delete_objects(fsk_renderer *renderer) {
    fsk_gl_objects *objects = &renderer->objects;
    if (has_marked_vertex_array(renderer)
            ? vertex_array_is_ours(renderer)
            : !fsk_gl_has(&renderer->device, FSK_GL_HAS_SHARE_GROUPS)) {
        fsk_gl_delete(renderer, renderer->device.DeleteVertexArrays, &renderer->state.vertex_array);
    }
    const bool has_framebuffers = framebuffers_are_ours(renderer);
    for (int i = 0; i < FSK_GL_TARGET_COUNT && !has_framebuffers; i++) {
        objects->targets[i].framebuffer = 0;
    }
    fsk_gl_empty_cache(renderer);
    delete_optional_objects(renderer, UINT64_MAX);
    GLuint *buffers[] = {&objects->sprite_vertices,      &objects->sprite_tints,
                         &objects->sprite_indices,       &objects->quad_vertices,
                         &objects->transient_buffers[0], &objects->transient_buffers[1]};
    for (size_t i = 0; i < FSK_COUNT_OF(buffers); i++) {
        fsk_gl_delete(renderer, renderer->device.api.DeleteBuffers, buffers[i]);
    }
    fsk_gl_delete_programs(renderer);
    renderer->device.api.DeleteShader(objects->marker);
}

void fsk_gl_detach_context(fsk_renderer *renderer) {
    if (share_group_is_ours(renderer)) {
        delete_objects(renderer);
    }
    renderer->objects = (fsk_gl_objects){0};
    renderer->state = (fsk_gl_state){.device = &renderer->device,
                                     .host_framebuffer = renderer->state.host_framebuffer,
                                     .restores = renderer->state.restores};
}

static void make_markers(fsk_renderer *renderer) {
    const fsk_gl_api *gl = &renderer->device.api;
    const char *text = renderer->marker_text;
    (void)snprintf(renderer->marker_text, sizeof renderer->marker_text, "// facesticker %p %u",
                   (void *)renderer, ++renderer->context_number);
    renderer->objects.marker = gl->CreateShader(GL_VERTEX_SHADER);
    renderer->objects.count++;
    gl->ShaderSource(renderer->objects.marker, 1, &text, NULL);
    if (renderer->device.GenVertexArrays) {
        fsk_gl_make(renderer, renderer->device.GenVertexArrays, &renderer->state.vertex_array);
    }
    if (has_marked_vertex_array(renderer)) {
        fsk_gl_save(&renderer->state, FSK_GL_BUFFERS);
        gl->BindBuffer(GL_ARRAY_BUFFER,
                       fsk_gl_make(renderer, gl->GenBuffers, &renderer->objects.quad_vertices));
        gl->VertexAttribPointer(MARKED_ATTRIBUTE, 1, GL_FLOAT, GL_FALSE, 0,
                                marked_offset(renderer));
        fsk_gl_restore(&renderer->state);
    }
}

fsk_result fsk_gl_attach_context(fsk_renderer *renderer, fsk_error *error) {
    // This fails if no context is current. Ours may become current again, so we keep its objects.
    FSK_TRY(fsk_gl_load(&renderer->device, error));
    fsk_gl_detach_context(renderer);
    FSK_TRY(fsk_gl_build_program(renderer, (fsk_gl_variant){FSK_GL_SPRITE_SHADER, 0}, error));
    // The app may set a tint in any frame, which must not wait for a compiler then.
    FSK_TRY(fsk_gl_build_program(renderer, FSK_GL_TINTED_SPRITES, error));
    make_markers(renderer);
    return FSK_OK;
}

// The names are kept, since the next context may share the objects and can then delete them.
void fsk_renderer_forget_context(fsk_renderer *renderer) {
    if (renderer) {
        renderer->objects.context_lost = true;
    }
}

fsk_result fsk_gl_begin_call(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error) {
    if (list->width_px <= 0 || list->height_px <= 0) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the draw list is %d×%d px; fill it with fsk_player_build first",
                        list->width_px, list->height_px);
    }
    // A host that wants no queries reports a lost context itself.
    const bool is_trusted = !renderer->state.restores && renderer->objects.marker &&
                            fsk_gl_is_callable() && fsk_gl_context_seems_same(&renderer->device);
    return !renderer->objects.context_lost && (is_trusted || context_is_ours(renderer))
               ? FSK_OK
               : fsk_gl_attach_context(renderer, error);
}
