// Declarations that the manual's snippets assume.
#pragma once

#include <facesticker/facesticker.h>

extern fsk_error error;
extern fsk_pack *pack, *hat, *glasses;
extern fsk_player *player;
extern fsk_renderer *renderer;
extern fsk_draw_list *list, *preview_list, *recording_list, *photo_list;
extern fsk_view view, photo_view;
extern fsk_tracking tracking, photo_faces;
extern fsk_camera_frame frame, photo;
extern int64_t time_us, face_id;
extern float x_px, y_px;
extern size_t size_bytes;
extern int32_t width, height, image_rotation, y_row_stride, uv_row_stride, uv_pixel_stride;
extern uint8_t *pixels, *y, *u, *v;
extern uint32_t texture;
extern float *matrix;
void play_sound(const void *bytes, size_t size, bool loops);
void draw_triangles(float (*positions)[3], const uint16_t *indices, uint32_t triangle_count);
void show_hint(const char *trigger);

extern fsk_skeleton *skeleton;
extern fsk_animator *animator;
extern fsk_pose *pose, *walking, *waving, *breathing, *at_rest;
extern fsk_matrix *models, *inverse_binds;
extern fsk_skin_matrix *palette;
extern fsk_mesh *mesh;
extern fsk_morphed *morphed;
extern fsk_clip *walk;
extern fsk_root_motion *travel;
extern fsk_motion place;
extern int32_t hips, spine, *skin_joints;
extern uint32_t count, joint_count;
extern float step_s, time_s, *upper, *lower, *numbers;
extern fsk_shape_vertex *vertices;
void draw(const fsk_shape_vertex *deformed, const fsk_primitive *primitive);

extern fsk_templates *templates;
extern const char **target_names;
extern size_t target_count;
extern fsk_shape_set *links, lacking;
extern float *target_weights;
