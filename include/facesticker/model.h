/// glTF 2.0 models, loaded into the skeleton, clips and meshes of anim.h.
///
///     fsk_model_open("fox.glb", NULL, &model, &error);
///     fsk_instance_create(model, NULL, &fox, &error);
///
///     /* each frame */
///     fsk_clip_sample(fsk_model_find_clip(model, "Run"), time_s, fsk_instance_pose(fox), &error);
///     fsk_instance_update(fox);
///     fsk_instance_deform(fox, primitive_index, &output, &error);
///
/// Threads: a model opens on any thread and never changes, so any number may share it. An instance
/// belongs to one thread at a time. Everything that a model returns lasts as long as the model.
#ifndef FSK_MODEL_H
#define FSK_MODEL_H

#include <facesticker/anim.h>

typedef struct fsk_model_options {
    uint32_t struct_size;
    fsk_allocator allocator;
    /// The most memory that loading may hold at once, files and their parsed JSON included. The
    /// default is 512 MiB.
    size_t max_bytes;
    /// How far baking a clip may move a vertex, as a fraction of the diagonal of the model's
    /// bounds. The default is 0.001.
    float clip_tolerance;
    bool exact_clips; ///< Keep the authored keys and do not bake: larger and slower.
    bool skip_images; ///< Read no pictures; materials then have no textures.

    /// Only for fsk_model_open_memory: what messages call the model.
    const char *name;
    /// Only for fsk_model_open_memory: returns a file that the model names, or NULL. The bytes must
    /// last until the open returns. `path` is relative to the model's folder and stays inside it.
    const void *(*find_file)(void *user, const char *path, size_t *size_bytes);
    void *user;
} fsk_model_options;

/// A picture as the file holds it, normally PNG, JPEG or WebP.
typedef struct fsk_model_image {
    const char *name; ///< Its file, or "images[2]" for an embedded one.
    const uint8_t *bytes;
    size_t size_bytes;
} fsk_model_image;

typedef enum fsk_model_wrap {
    FSK_MODEL_WRAP_CLAMP,
    FSK_MODEL_WRAP_REPEAT,
    FSK_MODEL_WRAP_MIRROR,
} fsk_model_wrap;

typedef struct fsk_model_texture {
    int32_t image;          ///< For fsk_model_get_image, or -1 for no texture.
    fsk_model_wrap wrap[2]; ///< Along u and v.
    bool nearest;           ///< Magnified texels stay square.
    bool uses_second_uvs;   ///< The primitive's `second_uvs`, and not its `uvs`.
} fsk_model_texture;

typedef enum fsk_alpha_mode {
    FSK_ALPHA_OPAQUE,
    FSK_ALPHA_MASK,
    FSK_ALPHA_BLEND,
} fsk_alpha_mode;

typedef struct fsk_model_material {
    const char *name;
    float base_color[4]; ///< Linear RGB, with straight alpha.
    float emission[3];   ///< Linear RGB, times KHR_materials_emissive_strength.
    fsk_model_texture base_texture, emission_texture;
    fsk_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool unlit;
    bool double_sided;

    /// As in glTF. `metal_texture` has roughness in green and metalness in blue.
    float metallic, roughness, normal_scale, occlusion_strength;
    fsk_model_texture metal_texture, normal_texture, occlusion_texture;
    float ior, transmission;
    fsk_model_texture transmission_texture;
    float attenuation[3]; ///< What KHR_materials_volume lets through its thickness. Linear RGB.
} fsk_model_material;

/// One primitive of one node of the default scene. Its arrays are in the order in which `mesh`
/// writes vertices. Nodes that use the same mesh of the file share `mesh` and the arrays.
typedef struct fsk_primitive {
    uint32_t node;          ///< Index in the file's `nodes`.
    uint32_t index_in_mesh; ///< Index in the `primitives` of that node's mesh.
    int32_t joint;          ///< That node in the skeleton.
    /// Otherwise it follows `joint`, and a mirroring matrix there makes its front faces clockwise.
    bool skinned;
    /// Its morph targets take these of the pose's weights. A primitive with neither skin nor
    /// targets is rigid: call fsk_mesh_skin once with no palette, and draw that with the matrix of
    /// `joint`.
    uint32_t first_weight, weight_count;

    const fsk_mesh *mesh;               ///< Positions and normals, which are computed if absent.
    const fsk_model_material *material; ///< Never NULL.
    bool has_tangents;                  ///< They are computed if a normal texture needs them.

    uint32_t vertex_count;
    uint32_t triangle_count; ///< 0 for points and lines.
    const uint32_t *indices; ///< 3 per triangle, anticlockwise from the front.
    /// 2 numbers per vertex, or NULL: the set that the base colour texture uses, or failing that
    /// the next texture, with KHR_texture_transform applied.
    const float *uvs;
    const float *colors; ///< 4 numbers per vertex, or NULL. Linear RGB, with straight alpha.

    /// Each vertex's index in the file. All of those occur, and some twice where flat normals had
    /// to be made.
    const uint32_t *file_vertices;
    uint32_t file_vertex_count;

    const float *second_uvs; ///< As `uvs`, if a texture has another set or transform; or NULL.
} fsk_primitive;

typedef struct fsk_model_info {
    const fsk_skeleton *skeleton; ///< Every node of the file is a joint, with the node's name.
    uint32_t clip_count;
    uint32_t primitive_count;
    uint32_t image_count;               ///< Only those that the primitives' materials use.
    uint32_t max_vertex_count;          ///< Of the largest primitive.
    float bounds_min[3], bounds_max[3]; ///< Of all vertices at rest, in the model's space.
    size_t size_bytes;                  ///< The memory that the model holds.
    /// What its materials use that is not read, such as "KHR_materials_sheen, ..."; or "".
    const char *ignored;
    bool requires_ignored; ///< The file lists some of that as required.
} fsk_model_info;

typedef struct fsk_model fsk_model;

/// Opens a .glb or a .gltf, and those files in or below its folder that it needs. `options` may be
/// NULL.
FSK_API fsk_result fsk_model_open(const char *path, const fsk_model_options *options,
                                  fsk_model **model, fsk_error *error);

/// The same from memory, which may be released once this returns.
FSK_API fsk_result fsk_model_open_memory(const void *bytes, size_t size_bytes,
                                         const fsk_model_options *options, fsk_model **model,
                                         fsk_error *error);

/// Accepts NULL. Destroy the model's instances, poses and animators first.
FSK_API void fsk_model_destroy(fsk_model *model);

/// The structs that these return may grow at their ends. An index past the end gives NULL.
/// Clips keep the file's order; primitives come parents first.
FSK_API const fsk_model_info *fsk_model_get_info(const fsk_model *model);
FSK_API const fsk_primitive *fsk_model_get_primitive(const fsk_model *model, uint32_t index);
FSK_API const fsk_model_image *fsk_model_get_image(const fsk_model *model, uint32_t index);
FSK_API const fsk_clip *fsk_model_get_clip(const fsk_model *model, uint32_t index);

/// The first clip of this name, or NULL.
FSK_API const fsk_clip *fsk_model_find_clip(const fsk_model *model, const char *name);

/// The joint for an entry of the file's `nodes`, or FSK_NO_JOINT past the end.
FSK_API int32_t fsk_model_node_joint(const fsk_model *model, uint32_t node);

/// The name of the morph target behind one of the skeleton's weights: "" if it has none, and NULL
/// past the end. Each morphed node has weights of its own, so a name may occur more than once.
FSK_API const char *fsk_model_weight_name(const fsk_model *model, uint32_t weight);

/// One posed copy of a model: the buffers between the stages of anim.h. Only creation allocates.
typedef struct fsk_instance fsk_instance;

/// Starts at rest and up to date. The model must outlive it. `allocator` may be NULL.
FSK_API fsk_result fsk_instance_create(const fsk_model *model, const fsk_allocator *allocator,
                                       fsk_instance **instance, fsk_error *error);
/// Accepts NULL.
FSK_API void fsk_instance_destroy(fsk_instance *instance);

/// Sample, blend or edit into this, morph weights included. The address never changes.
FSK_API fsk_pose *fsk_instance_pose(fsk_instance *instance);

/// Brings the matrices up to date with the pose.
FSK_API void fsk_instance_update(fsk_instance *instance);

/// One matrix per joint, in the model's space. IK goes here, between updating and deforming.
/// The address never changes.
FSK_API fsk_matrix *fsk_instance_matrices(fsk_instance *instance);

/// Buffers for a primitive's `vertex_count` vertices. The fields are those of fsk_skin_job.
typedef struct fsk_vertex_output {
    uint32_t struct_size;
    float *positions;
    float *normals;  ///< May be NULL.
    float *tangents; ///< May be NULL.
    size_t stride_bytes;
} fsk_vertex_output;

/// Morphs and skins any primitive into the model's space, by the pose's weights and the matrices as
/// they are now.
FSK_API fsk_result fsk_instance_deform(fsk_instance *instance, uint32_t primitive,
                                       const fsk_vertex_output *output, fsk_error *error);

#endif
