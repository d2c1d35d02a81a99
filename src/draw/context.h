// What a node kind is given to draw one node on one face, for one view.
#pragma once

#include "draw/list.h"
#include "draw/projection.h"
#include "face/flat_mesh.h"
#include "face/surface.h"

enum {
    /// The face index of a node that is on no face, and of a photo's face that is not a live one.
    FSK_NO_FACE = FSK_MAX_FACES
};

/// How a node appears on one face after an update.
typedef struct fsk_appearance {
    /// The node's settings struct, with the values that its properties have now.
    const void *settings;
    bool shown;
    bool just_started;
    uint64_t age_us;     ///< On the node's clock.
    uint64_t end_age_us; ///< When it ended or will end; UINT64_MAX if that is not known.
    uint64_t seed;       ///< New at each start.
    float opacity;       ///< With its fade, and those of the nodes that it is attached to.
    const float *tint;
    int frame_index;
    const fsk_frame *frame; ///< NULL for a node without frames.
    int texture;            ///< The frame's, counted from its pack's first.
} fsk_appearance;

typedef struct fsk_view_face {
    fsk_head head;                    ///< In picture space.
    const fsk_surface_detail *detail; ///< NULL unless the tracker measures its surface.
    const fsk_head *unwarped;         ///< The head before the warp, or NULL if there is none.
    int64_t id;
} fsk_view_face;

/// The depth layer that meshes are being added to; see layer.h.
typedef struct fsk_layer {
    fsk_draw_command *begin;
    int number;              ///< Differs between the layers of a list.
    fsk_draw_mesh head;      ///< Its occluder; all zero while it has none.
    fsk_draw_layer settings; ///< Its nodes fill in the eye and the shadow.
    fsk_box box_px;
    float near_w, far_w;
} fsk_layer;

/// What the passes so far have made; see passes.h. Those of one face are added together.
typedef struct fsk_effects {
    fsk_warp warp;
    int warped_count;
    struct fsk_warped_face {
        const fsk_view_face *face;
        fsk_box box_px;
        fsk_draw_mask mask;
    } warped[FSK_MAX_FACES];
    bool has_matte;

    const fsk_view_face *skin_face; ///< That the rest is of; see skin.h.
    fsk_box skin_box;               ///< In fractions of the image.
    fsk_flat_mesh skin;
} fsk_effects;

typedef struct fsk_draw_context {
    fsk_projection projection;
    fsk_list_builder *list;
    fsk_layer layer;
    fsk_effects effects;
    const fsk_view_face *faces; ///< All of the view's, those tracked longest first.
    int face_count;

    // Of the node being drawn:
    int slot, node;
    fsk_blend blend;
    fsk_draw_mask mask;
    const uint32_t *mask_bits;       ///< The list's bit for each mask of its pack.
    int first_texture, first_buffer; ///< Where its pack's textures and buffers start in the list.
    int first_picture;               ///< Where the textures of the app's pictures start.
    const fsk_view_face *face;       ///< NULL for a node that is on no face.
    int face_index;                  ///< Of the live face whose animation it shows, or FSK_NO_FACE.
    const fsk_appearance *appearance;
} fsk_draw_context;

/// For the functions of face/surface.h, which then give the face's surface in picture space.
static inline fsk_surface_source fsk_surface_source_of(const fsk_draw_context *context) {
    const fsk_view_face *face = context->face;
    return (fsk_surface_source){face->unwarped ? face->unwarped : &face->head, face->detail,
                                context->projection.mirrors_faces,
                                face->unwarped ? &context->effects.warp : NULL};
}

/// Adds the node's fsk_placement to the list. Call one of them once for each draw.
void fsk_report_corners(const fsk_draw_context *context, vec2 corners_px[4]);
void fsk_report_box(const fsk_draw_context *context, fsk_box box_px);

/// Start from FSK_EMPTY_BOX.
void fsk_box_include(fsk_box *box, const float point[2]);
#define FSK_EMPTY_BOX ((fsk_box){INFINITY, INFINITY, -INFINITY, -INFINITY})

/// False if extreme landmarks have overflowed a matrix, which must not reach the GPU.
bool fsk_is_drawable(mat4 matrix);
