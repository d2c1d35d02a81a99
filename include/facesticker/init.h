/// FSK_INIT and FSK_ITEM as functions, for Swift, which imports no macro that takes arguments.
///
///     var view = fsk_view_init()
///     let command = fsk_draw_list_command(list, index).pointee
///
/// They are inline, so that `struct_size` is that of the headers that the app was compiled with.
#ifndef FSK_INIT_H
#define FSK_INIT_H

#include <facesticker/anim.h>
#include <facesticker/expression.h>
#include <facesticker/model.h>
#include <facesticker/property.h>
#include <facesticker/renderer.h>
#include <facesticker/surface.h>

/// TYPE_init() returns FSK_INIT(TYPE).
#define FSK_DEFINE_INIT(type)                                                                      \
    static inline type type##_init(void) {                                                         \
        return FSK_INIT(type);                                                                     \
    }

FSK_DEFINE_INIT(fsk_file_source)
FSK_DEFINE_INIT(fsk_pack_options)
FSK_DEFINE_INIT(fsk_pack_info)
FSK_DEFINE_INIT(fsk_node_info)
FSK_DEFINE_INIT(fsk_property_info)
FSK_DEFINE_INIT(fsk_sound)
FSK_DEFINE_INIT(fsk_tracking)
FSK_DEFINE_INIT(fsk_face_state)
FSK_DEFINE_INIT(fsk_view)
FSK_DEFINE_INIT(fsk_player_options)
FSK_DEFINE_INIT(fsk_face_geometry)
FSK_DEFINE_INIT(fsk_event)
FSK_DEFINE_INIT(fsk_player_usage)
FSK_DEFINE_INIT(fsk_property)
FSK_DEFINE_INIT(fsk_bitmap)
FSK_DEFINE_INIT(fsk_face_surface)
FSK_DEFINE_INIT(fsk_camera_mask)
FSK_DEFINE_INIT(fsk_camera_frame)
FSK_DEFINE_INIT(fsk_renderer_options)
FSK_DEFINE_INIT(fsk_video_frame)
FSK_DEFINE_INIT(fsk_renderer_stats)
FSK_DEFINE_INIT(fsk_play_options)
FSK_DEFINE_INIT(fsk_channel)
FSK_DEFINE_INIT(fsk_clip_desc)
FSK_DEFINE_INIT(fsk_clip_info)
FSK_DEFINE_INIT(fsk_two_bone_ik)
FSK_DEFINE_INIT(fsk_aim_ik)
FSK_DEFINE_INIT(fsk_morph_target)
FSK_DEFINE_INIT(fsk_mesh_desc)
FSK_DEFINE_INIT(fsk_skin_job)
FSK_DEFINE_INIT(fsk_blend_layer)
FSK_DEFINE_INIT(fsk_root_motion_desc)
FSK_DEFINE_INIT(fsk_skeleton_desc)
FSK_DEFINE_INIT(fsk_clip_step)
FSK_DEFINE_INIT(fsk_user_track_desc)
FSK_DEFINE_INIT(fsk_model_options)
FSK_DEFINE_INIT(fsk_vertex_output)
FSK_DEFINE_INIT(fsk_templates_options)

/// fsk_draw_list_NAME(list, index) returns an item of one of the list's arrays, or NULL past the
/// last.
#define FSK_DEFINE_ITEM(name, array, type)                                                         \
    static inline const type *fsk_draw_list_##name(const fsk_draw_list *list, uint32_t index) {    \
        return index < list->array.count ? FSK_ITEM(type, list->array, index) : NULL;              \
    }

FSK_DEFINE_ITEM(texture, textures, fsk_draw_texture)
FSK_DEFINE_ITEM(buffer, buffers, fsk_draw_buffer)
FSK_DEFINE_ITEM(command, commands, fsk_draw_command)
FSK_DEFINE_ITEM(placement, placements, fsk_placement)
FSK_DEFINE_ITEM(pass, passes, fsk_draw_pass)
FSK_DEFINE_ITEM(mask, masks, fsk_mask_name)
FSK_DEFINE_ITEM(light, lights, fsk_draw_light)
FSK_DEFINE_ITEM(mesh_need, mesh_needs, uint32_t)

#undef FSK_DEFINE_INIT
#undef FSK_DEFINE_ITEM

#endif
