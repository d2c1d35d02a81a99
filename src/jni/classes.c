#include "classes.h"

// Each table says which STRUCT it describes.
#define FIELD(member, kind, signature)                                                             \
    {                                                                                              \
#member, offsetof(STRUCT, member), sizeof(__typeof__(((STRUCT *)0)->member)),              \
            FSK_JNI_##kind, signature, NULL                                                        \
    }
#define BOOLEAN(member) FIELD(member, BOOLEAN, "Z")
#define INT(member) FIELD(member, INT, "I")
#define LONG(member) FIELD(member, LONG, "J")
#define FLOAT(member) FIELD(member, FLOAT, "F")
#define INTS(member) FIELD(member, INTS, "[I")
#define FLOATS(member) FIELD(member, FLOATS, "[F")
#define TEXT(member) FIELD(member, STRING, STRING)
#define ENUM(member, name) FIELD(member, ENUM, OURS(name))
#define POINTER_TO(member) FIELD(member, BUFFER, BUFFER)
#define OBJECT(member, signature) FIELD(member, OBJECT, signature)

#define STRUCT fsk_pack_options
fsk_jni_field fsk_jni_pack_options_fields[] = {LONG(memory_budget_bytes),
                                               INT(max_texture_size_px),
                                               BOOLEAN(preview_only),
                                               BOOLEAN(check_every_frame),
                                               {0}};
#undef STRUCT

#define STRUCT fsk_pack_info
fsk_jni_field fsk_jni_pack_info_fields[] = {
    TEXT(name),      LONG(node_count), LONG(streamed_node_count), LONG(sound_count),
    LONG(cpu_bytes), LONG(gpu_bytes),  LONG(loading_peak_bytes),  {0}};
#undef STRUCT

#define STRUCT fsk_node_info
fsk_jni_field fsk_jni_node_info_fields[] = {
    TEXT(name), TEXT(kind), TEXT(trigger), BOOLEAN(on_face), FLOATS(size_m), TEXT(ignored), {0}};
#undef STRUCT

#define STRUCT fsk_property_info
fsk_jni_field fsk_jni_property_info_fields[] = {
    TEXT(key), INT(type), LONG(value_count), FLOATS(values), FLOAT(min), FLOAT(max), {0}};
#undef STRUCT

#define STRUCT fsk_jni_tracking
fsk_jni_field fsk_jni_tracking_fields[] = {ENUM(c.layout, "Tracking$Layout"),
                                           LONG(c.time_us),
                                           INT(c.width_px),
                                           INT(c.height_px),
                                           INT(c.rotation_degrees),
                                           BOOLEAN(c.mirrored),
                                           BOOLEAN(c.normalized),
                                           BOOLEAN(upwards),
                                           BOOLEAN(c.has_z),
                                           INT(c.face_count),
                                           INT(contour_count),
                                           POINTER_TO(c.table),
                                           INT(c.table_count),
                                           ENUM(c.shape_order, "Tracking$ShapeOrder"),
                                           FLOATS(c.crop),
                                           POINTER_TO(records),
                                           POINTER_TO(numbers),
                                           {0}};
#undef STRUCT

#define STRUCT fsk_view
fsk_jni_field fsk_jni_view_fields[] = {INT(width_px),
                                       INT(height_px),
                                       INT(picture_width_px),
                                       INT(picture_height_px),
                                       FLOATS(crop),
                                       BOOLEAN(mirrored),
                                       BOOLEAN(mirror_stickers),
                                       INT(rotation_degrees),
                                       ENUM(fit, "Output$Fit"),
                                       BOOLEAN(top_down),
                                       BOOLEAN(no_passes),
                                       {0}};
#undef STRUCT

#define STRUCT fsk_placement
fsk_jni_field fsk_jni_placement_fields[] = {INT(slot),          INT(node),  BOOLEAN(on_face),
                                            LONG(face_id),      INT(frame), FLOAT(opacity),
                                            FLOATS(corners_px), {0}};
#undef STRUCT

#define STRUCT fsk_event
fsk_jni_field fsk_jni_event_fields[] = {INT(type),        LONG(time_us), INT(slot),   INT(node),
                                        BOOLEAN(on_face), LONG(face_id), INT(result), {0}};
#undef STRUCT

#define STRUCT fsk_face_state
fsk_jni_field fsk_jni_face_state_fields[] = {
    LONG(id), FLOAT(yaw), FLOAT(pitch), FLOAT(roll), INT(available_signals), FLOATS(signals), {0}};
#undef STRUCT

#define STRUCT fsk_face_geometry
fsk_jni_field fsk_jni_face_geometry_fields[] = {
    LONG(id), FLOATS(landmarks_px), FLOATS(box_px), FLOATS(view_from_head), {0}};
#undef STRUCT

#define STRUCT fsk_face_surface
fsk_jni_field fsk_jni_face_surface_fields[] = {BOOLEAN(measured),
                                               FLOATS(positions_px),
                                               FLOATS(normals),
                                               FLOATS(iris_centers_px),
                                               INT(width_px),
                                               INT(height_px),
                                               {0}};
#undef STRUCT

#define STRUCT fsk_player_usage
fsk_jni_field fsk_jni_usage_fields[] = {
    LONG(cpu_bytes), LONG(gpu_bytes), LONG(frames_shown), LONG(frames_late), {0}};
#undef STRUCT

#define STRUCT fsk_jni_property
fsk_jni_field fsk_jni_property_fields[] = {
    INT(c.slot),       INT(c.node),      LONG(c.ease_us), OBJECT(node_name, "[B"),
    OBJECT(key, "[B"), BOOLEAN(on_face), LONG(face_id),   {0}};
#undef STRUCT

#define STRUCT fsk_bitmap
fsk_jni_field fsk_jni_bitmap_fields[] = {POINTER_TO(pixels),
                                         INT(width_px),
                                         INT(height_px),
                                         INT(row_stride_bytes),
                                         BOOLEAN(premultiplied),
                                         BOOLEAN(fill),
                                         {0}};
#undef STRUCT

#define STRUCT fsk_camera_plane
fsk_jni_field fsk_jni_plane_fields[] = {
    POINTER_TO(bytes), INT(row_stride_bytes), INT(pixel_stride_bytes), {0}};
#undef STRUCT

#define STRUCT fsk_jni_mask
fsk_jni_field fsk_jni_mask_fields[] = {ENUM(c.format, "CameraMask$Format"),
                                       INT(c.width_px),
                                       INT(c.height_px),
                                       INT(c.texture),
                                       INT(c.rotation_degrees),
                                       BOOLEAN(c.mirrored),
                                       OBJECT(name, "[B"),
                                       OBJECT(plane, OURS("Plane")),
                                       OBJECT(texture_matrix, "[F"),
                                       {0}};
#undef STRUCT

#define STRUCT fsk_jni_frame
fsk_jni_field fsk_jni_frame_fields[] = {ENUM(c.format, "CameraFrame$Format"),
                                        INT(c.width_px),
                                        INT(c.height_px),
                                        INTS(c.textures),
                                        INT(c.rotation_degrees),
                                        BOOLEAN(c.mirrored),
                                        ENUM(c.color_matrix, "CameraFrame$ColorMatrix"),
                                        BOOLEAN(c.video_range),
                                        INT(c.mask_count),
                                        OBJECT(planes, "[" OURS("Plane")),
                                        OBJECT(checked_masks, "[" OURS("CameraMask")),
                                        OBJECT(texture_matrix, "[F"),
                                        {0}};
#undef STRUCT

#define STRUCT fsk_renderer_stats
fsk_jni_field fsk_jni_stats_fields[] = {
    INT(gl_objects), LONG(draw_calls), LONG(uploaded_bytes), {0}};
#undef STRUCT

bool fsk_jni_find_fields(JNIEnv *env) {
    return fsk_jni_bind(env, "facesticker/Pack$Options", fsk_jni_pack_options_fields) &&
           fsk_jni_bind(env, "facesticker/Pack$Info", fsk_jni_pack_info_fields) &&
           fsk_jni_bind(env, "facesticker/NodeInfo", fsk_jni_node_info_fields) &&
           fsk_jni_bind(env, "facesticker/PropertyInfo", fsk_jni_property_info_fields) &&
           fsk_jni_bind(env, "facesticker/Tracking", fsk_jni_tracking_fields) &&
           fsk_jni_bind(env, "facesticker/Output", fsk_jni_view_fields) &&
           fsk_jni_bind(env, "facesticker/Placement", fsk_jni_placement_fields) &&
           fsk_jni_bind(env, "facesticker/Event", fsk_jni_event_fields) &&
           fsk_jni_bind(env, "facesticker/FaceState", fsk_jni_face_state_fields) &&
           fsk_jni_bind(env, "facesticker/FaceGeometry", fsk_jni_face_geometry_fields) &&
           fsk_jni_bind(env, "facesticker/FaceSurface", fsk_jni_face_surface_fields) &&
           fsk_jni_bind(env, "facesticker/Player$Usage", fsk_jni_usage_fields) &&
           fsk_jni_bind(env, "facesticker/Property", fsk_jni_property_fields) &&
           fsk_jni_bind(env, "facesticker/Picture", fsk_jni_bitmap_fields) &&
           fsk_jni_bind(env, "facesticker/Plane", fsk_jni_plane_fields) &&
           fsk_jni_bind(env, "facesticker/CameraMask", fsk_jni_mask_fields) &&
           fsk_jni_bind(env, "facesticker/CameraFrame", fsk_jni_frame_fields) &&
           fsk_jni_bind(env, "facesticker/Renderer$Stats", fsk_jni_stats_fields);
}
