// Tells JavaScript where the fields of the public structs are, so that it holds no offsets of its
// own. lib/structs.ts is the other half.
#include <facesticker/facesticker.h>

/// As in lib/structs.ts.
typedef enum field_kind {
    WORD, ///< An address, a size or a count.
    INT32,
    INT64,
    UINT16,
    FLAG,
    FLOAT,
    FLOATS,
    RECT,
    TEXT,
    CHARACTERS,
} field_kind;

// clang-format off
#define KIND_OF(value) _Generic((value), int32_t: INT32, int64_t: INT64, uint64_t: INT64,          \
    uint16_t: UINT16, bool: FLAG, float: FLOAT, float *: FLOATS, float (*)[2]: FLOATS,             \
    float (*)[3]: FLOATS, fsk_rect: RECT, const char *: TEXT, char *: CHARACTERS, default: WORD)
// clang-format on

typedef struct field {
    const char *struct_name, *name;
    field_kind kind;
    size_t offset, size_bytes, struct_size_bytes;
} field;

// clang-format off
#define F(type, name) {#type, #name, KIND_OF(((fsk_##type *)0)->name), offsetof(fsk_##type, name), \
                       sizeof(((fsk_##type *)0)->name), sizeof(fsk_##type)}

// NOLINTBEGIN(bugprone-sizeof-expression): some fields are pointers.
static const field fields[] = {
    F(error, code), F(error, message),

    F(pack_options, struct_size), F(pack_options, memory_budget_bytes),
    F(pack_options, max_texture_size_px), F(pack_options, preview_only),
    F(pack_options, check_every_frame),

    F(pack_info, struct_size), F(pack_info, name), F(pack_info, icon),
    F(pack_info, icon_size_bytes), F(pack_info, streamed_node_count), F(pack_info, cpu_bytes),
    F(pack_info, gpu_bytes), F(pack_info, loading_peak_bytes), F(pack_info, sound_count),

    F(node_info, struct_size), F(node_info, name), F(node_info, kind), F(node_info, trigger),
    F(node_info, on_face), F(node_info, size_m), F(node_info, ignored),

    F(property_info, struct_size), F(property_info, key), F(property_info, type),
    F(property_info, value_count), F(property_info, values), F(property_info, min),
    F(property_info, max),

    F(sound, struct_size), F(sound, file_name), F(sound, bytes), F(sound, size_bytes),
    F(sound, loops),

    F(contour, feature), F(contour, point_count), F(contour, points),

    F(face, points), F(face, contours), F(face, point_count), F(face, contour_count), F(face, id),
    F(face, has_id), F(face, has_angles), F(face, has_box), F(face, yaw), F(face, pitch),
    F(face, roll), F(face, box_x), F(face, box_y), F(face, box_width), F(face, box_height),
    F(face, shapes),

    F(layout_term, landmark), F(layout_term, point), F(layout_term, weight),

    F(tracking, struct_size), F(tracking, layout), F(tracking, time_us), F(tracking, width_px),
    F(tracking, height_px), F(tracking, rotation_degrees), F(tracking, mirrored),
    F(tracking, normalized), F(tracking, y_up), F(tracking, has_z), F(tracking, point_stride_bytes),
    F(tracking, faces), F(tracking, face_count), F(tracking, table), F(tracking, table_count),
    F(tracking, shape_order), F(tracking, crop),

    F(face_state, struct_size), F(face_state, id), F(face_state, yaw), F(face_state, pitch),
    F(face_state, roll), F(face_state, available_signals), F(face_state, signals),

    F(face_geometry, struct_size), F(face_geometry, id), F(face_geometry, landmarks_px),
    F(face_geometry, box_px), F(face_geometry, view_from_head),

    F(face_surface, struct_size), F(face_surface, measured), F(face_surface, positions_px),
    F(face_surface, normals), F(face_surface, iris_centers_px), F(face_surface, width_px),
    F(face_surface, height_px),

    F(surface_topology, uvs), F(surface_topology, indices), F(surface_topology, triangle_count),
    F(surface_topology, skin_triangle_count),

    F(mask_template, uvs), F(mask_template, indices), F(mask_template, vertex_count),
    F(mask_template, triangle_count),

    F(event, struct_size), F(event, type), F(event, time_us), F(event, name), F(event, node),
    F(event, on_face), F(event, face_id), F(event, slot), F(event, result),

    F(player_usage, struct_size), F(player_usage, cpu_bytes), F(player_usage, gpu_bytes),
    F(player_usage, frames_shown), F(player_usage, frames_late),

    F(property, struct_size), F(property, slot), F(property, node_name), F(property, node),
    F(property, key), F(property, face_id), F(property, ease_us),

    F(bitmap, struct_size), F(bitmap, pixels), F(bitmap, width_px), F(bitmap, height_px),
    F(bitmap, fill),

    F(view, struct_size), F(view, width_px), F(view, height_px), F(view, picture_width_px),
    F(view, picture_height_px), F(view, crop), F(view, mirrored), F(view, mirror_stickers),
    F(view, rotation_degrees), F(view, fit), F(view, no_passes),

    F(placement, node), F(placement, on_face), F(placement, face_id), F(placement, frame),
    F(placement, opacity), F(placement, corners_px), F(placement, slot),

    F(renderer_options, struct_size), F(renderer_options, skip_state_restore),

    F(renderer_stats, struct_size), F(renderer_stats, gl_objects), F(renderer_stats, draw_calls),
    F(renderer_stats, uploaded_bytes),

    F(camera_mask, struct_size), F(camera_mask, format), F(camera_mask, name),
    F(camera_mask, width_px), F(camera_mask, height_px), F(camera_mask, plane.bytes),
    F(camera_mask, texture), F(camera_mask, rotation_degrees), F(camera_mask, mirrored),

    F(camera_frame, struct_size), F(camera_frame, format), F(camera_frame, width_px),
    F(camera_frame, height_px), F(camera_frame, textures[0]), F(camera_frame, masks),
    F(camera_frame, mask_count),

    F(video_frame, struct_size), F(video_frame, format), F(video_frame, planes[0].bytes),
    F(video_frame, planes[0].size_bytes), F(video_frame, planes[1].bytes),
    F(video_frame, planes[1].size_bytes), F(video_frame, planes[2].bytes),
    F(video_frame, planes[2].size_bytes), F(video_frame, color_matrix), F(video_frame, video_range),

    {0},
};
// NOLINTEND(bugprone-sizeof-expression)
// clang-format on

const field *web_fields(void) {
    return fields;
}

const fsk_placement *web_placement(const fsk_draw_list *list, uint32_t index) {
    return fsk_draw_list_placement(list, index);
}
