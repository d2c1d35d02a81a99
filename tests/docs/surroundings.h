// Declarations that the manual's snippets assume.
#pragma once

#include <facesticker/facesticker.h>

extern fsk_error error;
extern fsk_pack *pack, *hat, *glasses;
extern fsk_player *player;
extern fsk_renderer *renderer;
extern fsk_draw_list *list, *preview_list, *recording_list;
extern fsk_view view, recording;
extern fsk_camera_frame frame;
extern int64_t time_us, face_id;
extern float x_px, y_px;
extern size_t size_bytes;
extern int32_t width, height, image_rotation, y_row_stride, uv_row_stride, uv_pixel_stride;
extern uint8_t *pixels, *y, *u, *v;
void play_sound(const void *bytes, size_t size, bool loops);

extern fsk_skeleton *skeleton;
extern fsk_animator *animator;
extern fsk_pose *pose, *walking, *waving, *breathing, *at_rest;
extern fsk_matrix *models, *inverse_binds;
extern fsk_skin_matrix *palette;
extern fsk_mesh *mesh;
extern fsk_morphed *morphed;
extern int32_t spine, *skin_joints;
extern uint32_t count, joint_count;
extern float step_s, time_s, *upper, *lower, *numbers;
extern fsk_shape_vertex *vertices;
void draw(const fsk_shape_vertex *deformed, const fsk_primitive *primitive);

extern fsk_templates *templates;
extern const char **target_names;
extern size_t target_count;
extern fsk_shape_set *links, lacking;
extern float *target_weights;
