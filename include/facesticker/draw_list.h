/// The draw list: one output of one frame, as plain data that any graphics API can draw.
///
/// fsk_player_build fills a list. Everything that it points to stays valid and unchanged until it
/// is built again or destroyed, whatever happens to the player and the pack, so another thread may
/// draw it. Only one thread may use a list at a time.
///
/// Clip space is OpenGL's: x, y and z run from -w to w, and y = -w is the target's first row.
/// Colours are sRGB-encoded and premultiplied unless a field says otherwise.
#ifndef FSK_DRAW_LIST_H
#define FSK_DRAW_LIST_H

#include <facesticker/passes.h>

/// With s the sticker and d the target, both premultiplied. Alpha is always sa + da·(1 − sa).
typedef enum fsk_blend {
    FSK_BLEND_NORMAL = 0, ///< s + d·(1 − sa)
    FSK_BLEND_ADD,        ///< s + d
    FSK_BLEND_MULTIPLY,   ///< s·d + d·(1 − sa)
    FSK_BLEND_SCREEN,     ///< s + d·(1 − s)
} fsk_blend;

/// Whole pixels of the target; y counts from its first row, as for glScissor.
typedef struct fsk_area {
    int32_t x, y, width, height;
} fsk_area;

typedef enum fsk_wrap {
    FSK_WRAP_CLAMP = 0,
    FSK_WRAP_REPEAT,
    FSK_WRAP_MIRROR,
} fsk_wrap;

/// Keep one GPU texture an id, and upload rows of it until `rows_due` are there. A pack's textures
/// come due a few rows a frame before any command uses them, so that no frame stalls.
typedef struct fsk_draw_texture {
    uint64_t id;         ///< Zero in an unused entry.
    uint64_t generation; ///< When it changes, upload from the first row again; the size may differ.
    int32_t width_px, height_px;
    int32_t rows_due;      ///< No command samples below these.
    const uint8_t *pixels; ///< RGBA, top row first, unpadded. May be NULL if no rows are due.
    /// A model's texture: alpha is straight, the sides are powers of two, and it wants mipmaps
    /// once all rows are due. Other textures have their own mip levels and are sampled bilinearly.
    bool for_meshes;
} fsk_draw_texture;

/// Vertices or indices of meshes. Keep one GPU buffer an id.
typedef struct fsk_draw_buffer {
    uint64_t id; ///< Equal ids mean equal bytes. Zero means bytes for this list only.
    const void *bytes;
    size_t size_bytes;
    bool holds_indices;
} fsk_draw_buffer;

typedef struct fsk_sprite_vertex {
    float position[4]; ///< Clip space: already multiplied by the sticker's MVP.
    float uv[2];
    float opacity; ///< Multiplies all four channels.
} fsk_sprite_vertex;

/// The part of a mesh's vertex that animation changes.
typedef struct fsk_shape_vertex {
    float position[3];
    float normal[3]; ///< Of any length.
} fsk_shape_vertex;

/// The part that it does not.
typedef struct fsk_surface_vertex {
    float uv[2];
    uint8_t color[4]; ///< sRGB-encoded, with straight alpha.
} fsk_surface_vertex;

/// For a mesh with a normal map or a second UV set.
typedef struct fsk_detail_vertex {
    float tangent[4]; ///< As in glTF, but of any length.
    float second_uv[2];
} fsk_detail_vertex;

/// Textured triangles, without depth test or culling.
typedef struct fsk_draw_sprites {
    int32_t texture; ///< Index into the list's textures.
    fsk_blend blend;
    uint32_t first_vertex; ///< Indices count from this vertex.
    uint32_t first_index, index_count;
} fsk_draw_sprites;

/// The light on a mesh, in linear RGB. Its space has x right, y up and z to the viewer.
typedef struct fsk_draw_light {
    /// What a white, matte surface with the unit normal n shows: the sum of three column-major
    /// matrices, times n, (xy, yz, zx) and (x², y², z²).
    float irradiance[3][9];
    int32_t environment_texture; ///< Or -1. shaders/reflection.glsl gives its layout.
} fsk_draw_light;

/// The shadow that a layer's meshes cast on the face. It darkens the target under the layer.
typedef struct fsk_draw_shadow {
    float strength; ///< The share of the light that it takes. With zero, the rest is unset.
    /// The face, as in fsk_draw_mesh. The alpha of its vertices fades the shadow out.
    int32_t shape_buffer, surface_buffer, index_buffer;
    uint32_t index_count;
    float clip_from_mesh[16];
    bool front_is_clockwise;
    /// Column-major, from (x, y, w, 1) of clip space to that of a view from the light.
    float shadow_from_clip[16];
} fsk_draw_shadow;

/// Meshes go into a layer with a depth buffer of its own, which starts transparent and far.
typedef struct fsk_draw_layer {
    fsk_area area;   ///< Holds all that the meshes cover, and lies within the list's `area`.
    fsk_blend blend; ///< How the finished layer goes onto the target.
    /// Simple lighting, for a backend or a list without `lights`. In linear RGB, a surface shows
    /// its colour times (ambient + color · facing), where facing runs from 0 to 1 as its normal
    /// turns to `light_direction`, a unit vector towards the light.
    float light_direction[3], light_color[3], ambient_color[3];

    /// Column-major, from (x, y, w) of clip space to the direction of the eye in the light's space.
    float eye_from_clip[9];
    fsk_draw_shadow shadow;
} fsk_draw_layer;

typedef enum fsk_surface {
    FSK_SURFACE_OPAQUE = 0, ///< Alpha is ignored.
    FSK_SURFACE_MASKED,     ///< Opaque where alpha reaches `alpha_cutoff`, absent elsewhere.
    FSK_SURFACE_BLENDED,    ///< Blended into the layer; tests depth but does not write it.
    FSK_SURFACE_OCCLUDER,   ///< Writes depth only.
} fsk_surface;

/// Those of a material's textures that hold data and no colour, with glTF's channels.
typedef enum fsk_map_kind {
    FSK_MAP_METAL = 0,
    FSK_MAP_NORMAL,
    FSK_MAP_OCCLUSION,
    FSK_MAP_TRANSMISSION,
    FSK_MAP_COUNT,
} fsk_map_kind;

typedef struct fsk_draw_map {
    int32_t texture; ///< Index into the list's textures.
    fsk_wrap wrap[2];
    bool nearest;
    bool uses_second_uv;
} fsk_draw_map;

/// What a material's shader must do. Each is the macro of its name in shaders/mesh.frag.
enum {
    FSK_MESH_METAL_MAP = 1 << FSK_MAP_METAL,
    FSK_MESH_NORMAL_MAP = 1 << FSK_MAP_NORMAL,
    FSK_MESH_OCCLUSION_MAP = 1 << FSK_MAP_OCCLUSION,
    FSK_MESH_TRANSMISSION_MAP = 1 << FSK_MAP_TRANSMISSION,
    FSK_MESH_BASE_MAP = 1 << 4,
    FSK_MESH_EMISSION_MAP = 1 << 5,
    FSK_MESH_PACKED_OCCLUSION = 1 << 6, ///< The metal map's red is occlusion.
    FSK_MESH_SECOND_UV = 1 << 7,
    FSK_MESH_MASKED = 1 << 8,
    FSK_MESH_UNLIT = 1 << 9,
    FSK_MESH_TWO_SIDED = 1 << 10,
    FSK_MESH_GLOSSY = 1 << 11,  ///< It reflects the environment.
    FSK_MESH_GLASS = 1 << 12,   ///< It has transmission. Its surface is blended.
    FSK_MESH_MATCHED = 1 << 13, ///< It takes on the light of the list's `light_probe`.
};

typedef struct fsk_draw_material {
    fsk_surface surface;
    float base_color[4];                    ///< Linear RGB, with straight alpha.
    float emission[3];                      ///< Linear RGB.
    int32_t base_texture, emission_texture; ///< Indices into the list's textures, or -1.
    fsk_wrap wrap[2];                       ///< Along u and v.
    float alpha_cutoff;
    bool nearest; ///< Magnified texels stay square.
    bool unlit;
    bool double_sided; ///< Otherwise back faces are culled.

    // With zeros from here on, it is matte.
    uint32_t features; ///< FSK_MESH_ bits. Those that the fields above imply may be left out.
    int32_t light;     ///< Index into the list's lights, if it has any.
    /// Of fsk_detail_vertex, with FSK_MESH_NORMAL_MAP or FSK_MESH_SECOND_UV.
    int32_t detail_buffer;
    float metallic, roughness, normal_scale, occlusion_strength, transmission; ///< As in glTF.
    float reflectance;                ///< Of what is not metal, seen head on: usually 0.04.
    float attenuation[3];             ///< Multiplies the light that passes through glass.
    fsk_draw_map maps[FSK_MAP_COUNT]; ///< Those that `features` names.
    bool emission_uses_second_uv;
    bool ignores_alpha; ///< Although it is blended.
} fsk_draw_material;

typedef struct fsk_draw_mesh {
    /// Indices into the list's buffers: of fsk_shape_vertex, of fsk_surface_vertex (-1 for plain
    /// white) and of uint16_t, three a triangle.
    int32_t shape_buffer, surface_buffer, index_buffer;
    uint32_t index_count;
    float clip_from_mesh[16]; ///< Column-major, into the clip space of the whole target.
    float light_from_mesh[9]; ///< Column-major; turns normals into the space of the light.
    bool front_is_clockwise;  ///< In clip space, with y up.
    /// Multiplies all four channels that the mesh writes. Opaque and masked meshes that follow each
    /// other with one opacity below 1 fade as one body: draw their depth, then blend their colour.
    float opacity;
    fsk_draw_material material;
} fsk_draw_mesh;

typedef enum fsk_command_type {
    FSK_COMMAND_SPRITES = 0,
    FSK_COMMAND_BEGIN_LAYER, ///< Only meshes follow, up to the end of the layer.
    FSK_COMMAND_MESH,
    FSK_COMMAND_END_LAYER, ///< Carries the same `layer` as its beginning.
    FSK_COMMAND_MASK,      ///< `mask` applies to the sprites and finished layers that follow.
    /// As FSK_COMMAND_SPRITES, but its texture is the list's `picture_image`.
    FSK_COMMAND_PICTURE_SPRITES,
} fsk_command_type;

/// Skip a command whose type you do not know.
typedef struct fsk_draw_command {
    fsk_command_type type;
    union {
        fsk_draw_sprites sprites;
        fsk_draw_layer layer;
        fsk_draw_mesh mesh;
        fsk_draw_mask mask;
    };
} fsk_draw_command;

/// Where one sticker landed. Drawing does not need it.
typedef struct fsk_placement {
    int32_t node;    ///< Index in config.json.
    bool on_face;    ///< False for a screen layer.
    int64_t face_id; ///< As in fsk_face_state.
    int32_t frame;   ///< Of the node's sequence; 0 for a model.
    float opacity;
    /// The untrimmed image's top-left, top-right, bottom-left and bottom-right, in pixels from the
    /// output's top-left. For a mask or a model, the corners of the box around it.
    float corners_px[4][2];
    int32_t slot;
} fsk_placement;

/// An array whose items may grow in later releases. Read it with FSK_ITEM.
typedef struct fsk_items {
    const void *data;
    uint32_t count;
    uint32_t stride_bytes;
} fsk_items;

/// `const fsk_draw_command *command = FSK_ITEM(fsk_draw_command, list->commands, i);`
#define FSK_ITEM(type, items, index)                                                               \
    ((const type *)(const void *)((const char *)(items).data +                                     \
                                  (size_t)(index) * (items).stride_bytes))

/// Where to measure the camera picture's light; shaders/probe.frag says how.
typedef struct fsk_light_probe {
    bool wanted;
    bool mirrored; ///< The light's x runs against the picture's.
    bool live;     ///< Otherwise the picture is a still, and its light is not smoothed.
    int64_t time_us;
    /// The left cheek, the right cheek and the forehead, in fractions of the upright, unmirrored
    /// picture; and then the size of such a patch.
    float patches[4][2];
    float right[2]; ///< The face's unit vector to the right, with y up.
} fsk_light_probe;

typedef struct fsk_draw_list {
    uint32_t struct_size;
    int32_t width_px, height_px; ///< Of the target, and so of the viewport.
    fsk_area area;               ///< What the picture covers; draw nothing outside it.
    bool top_down;               ///< As in the view.
    /// From (u, v, 1) in the upright, unmirrored picture, 0 to 1 from its top-left, to clip space:
    /// a row for x and a row for y.
    float clip_from_picture[2][3];

    /// The same for all lists of one player. Its GPU textures and buffers that a list no longer
    /// names can be deleted.
    uint64_t owner;
    fsk_items textures; ///< fsk_draw_texture
    fsk_items buffers;  ///< fsk_draw_buffer

    const fsk_sprite_vertex *vertices;
    const uint16_t *indices;
    uint32_t vertex_count, index_count;

    fsk_items commands;   ///< fsk_draw_command, in drawing order
    fsk_items placements; ///< fsk_placement, in drawing order

    /// As in the view, for a camera frame of another shape than `clip_from_picture` assumes: fit
    /// it anew, about the same centre. A `crop` of all zeros says to use the matrix as it is.
    fsk_rect crop;
    fsk_fit fit;

    /// NULL unless a sprite is tinted. Then four bytes for each of `vertices`, whose first three
    /// multiply the red, green and blue of its texture.
    const uint8_t *vertex_tints;

    /// Unless this is FSK_IMAGE_NONE, run `passes`, and show this image as the camera picture.
    fsk_pass_image picture_image;
    fsk_items passes; ///< fsk_draw_pass, in order
    fsk_items masks;  ///< fsk_mask_name: the app's masks that the packs use
    fsk_shader_needs needs;
    uint64_t serial; ///< Changes each time that this list is built.

    fsk_items lights; ///< fsk_draw_light
    fsk_light_probe light_probe;
    fsk_items mesh_needs; ///< uint32_t: as `needs`, the sets of FSK_MESH_ bits.
} fsk_draw_list;

/// Makes an empty list; keep one for each output. `allocator` may be NULL.
FSK_API fsk_result fsk_draw_list_create(const fsk_allocator *allocator, fsk_draw_list **list,
                                        fsk_error *error);

/// Accepts NULL.
FSK_API void fsk_draw_list_destroy(fsk_draw_list *list);

/// The topmost sticker that shows at a point, given in pixels from the output's top-left; or NULL.
/// Pixels that are nearly transparent, and what the head hides, do not count.
FSK_API const fsk_placement *fsk_draw_list_hit_test(const fsk_draw_list *list, float x_px,
                                                    float y_px);

#endif
