// Small glTF files written out in the test that uses them.
//
// The text is the inside of the top-level object, with ' for ". Write data in place of its index:
// <VEC3 f32 0 1 2> becomes an accessor, and <view u8 1 2|'byteStride':4> a view alone. The types
// are i8, u8, i16, u16, u32 and f32; an n after one normalises it.
#pragma once

#include <facesticker/model.h>

#define TRIANGLE "'POSITION':<VEC3 f32 0 0 0  1 0 0  0 1 0>"
#define MESH_OF(primitive) "'meshes':[{'primitives':[{" primitive "}]}]"
#define TRIANGLE_MESH MESH_OF("'attributes':{" TRIANGLE "}")
#define ONE_NODE "'nodes':[{'mesh':0}],"

/// A little of everything: a skin, a named morph target, a texture, and clips "bend" and "smile".
extern const char RIGGED_FIXTURE[];

/// A .glb to free().
char *fixture_glb(const char *text, size_t *size);
void fixture_write(const char *file, const char *text);

fsk_result fixture_try(const char *text, const fsk_model_options *options, fsk_model **model,
                       fsk_error *error);

/// With exact clips. Fails the test if it does not open.
fsk_model *fixture_model(const char *text);

typedef struct posed_vertex {
    float position[3], normal[3], tangent[4];
} posed_vertex;

/// A primitive in the instance's current pose, in the order of the file; free() it.
posed_vertex *deform_in_file_order(const fsk_model *model, fsk_instance *instance,
                                   uint32_t primitive);

/// One vertex, by its index in the file, at a time of a clip, or at rest if that is NULL.
posed_vertex vertex_at(const fsk_model *model, const fsk_clip *clip, float time_s,
                       uint32_t primitive, uint32_t vertex);

#define assert_xyz(vector, x, y, z)                                                                \
    do {                                                                                           \
        assert_near((vector)[0], x, 1e-4);                                                         \
        assert_near((vector)[1], y, 1e-4);                                                         \
        assert_near((vector)[2], z, 1e-4);                                                         \
    } while (0)
