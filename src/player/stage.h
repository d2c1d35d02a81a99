// What one build draws, and where to.
#ifndef FSK_PLAYER_STAGE_H
#define FSK_PLAYER_STAGE_H

#include "player/camera.h"
#include "player/list.h"
#include "player/scene.h"

typedef struct fsk_staged_face {
    fsk_head head; ///< On the stage.
    int64_t id;
    int seat; ///< Whose animation it shows, or FSK_NONE.
} fsk_staged_face;

typedef struct fsk_stage {
    fsk_camera camera;
    const fsk_scene *scene;
    fsk_list *list;
    int face_count;
    fsk_staged_face faces[FSK_MAX_FACES];
} fsk_stage;

/// Tells the host where a node landed. `face` is NULL for a screen layer.
void fsk_stage_report(const fsk_stage *stage, int node, const fsk_staged_face *face,
                      const fsk_look *look, vec2 corners_px[4]);
void fsk_stage_report_box(const fsk_stage *stage, int node, const fsk_staged_face *face,
                          const fsk_look *look, fsk_box box_px);

/// Start from FSK_EMPTY_BOX.
void fsk_box_include(fsk_box *box, const float point[2]);
#define FSK_EMPTY_BOX ((fsk_box){INFINITY, INFINITY, -INFINITY, -INFINITY})

/// False where absurd landmarks have overflowed a matrix, which must not reach the GPU.
bool fsk_is_drawable(mat4 matrix);

#endif
