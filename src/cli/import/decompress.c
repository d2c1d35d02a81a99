#include "import/decompress.h"

#include "gltf/accessor.h"
#include "gltf/extensions.h"
#include "gltf/fields.h"
#include "import/draco.h"

#if FSK_WITH_DRACO

// Draco may have changed the count. Returns memory for the accessor's elements, or NULL.
static void *replace_data(fsk_gltf *gltf, fsk_gltf_accessor *accessor, uint32_t count) {
    accessor->count = count;
    accessor->stride_bytes = accessor->element_bytes =
        accessor->width * fsk_gltf_component_bytes(accessor->component);
    cJSON_SetNumberHelper((cJSON *)fsk_json_member(accessor->json, "count"), count);
    cJSON_SetNumberHelper((cJSON *)fsk_json_member(accessor->json, "componentType"),
                          accessor->component);
    void *data = fsk_gltf_alloc(gltf, &gltf->scratch, count, accessor->element_bytes);
    accessor->data = data;
    return data;
}

static void read_mesh(fsk_gltf *gltf, const cJSON *primitive, const cJSON *ids,
                      const draco_mesh *mesh) {
    const int32_t index = fsk_gltf_reference(gltf, primitive, "indices", FSK_GLTF_ACCESSORS);
    if (index != FSK_GLTF_NONE) {
        gltf->accessors[index].component = FSK_GLTF_UINT32;
        uint32_t *indices = replace_data(gltf, &gltf->accessors[index], draco_index_count(mesh));
        if (indices) {
            draco_read_indices(mesh, indices);
        }
    }
    for (const cJSON *id = cJSON_IsObject(ids) ? ids->child : NULL; id; id = id->next) {
        const int32_t target = fsk_gltf_reference(gltf, fsk_json_member(primitive, "attributes"),
                                                  id->string, FSK_GLTF_ACCESSORS);
        fsk_gltf_accessor *accessor = target == FSK_GLTF_NONE ? NULL : &gltf->accessors[target];
        void *values = accessor ? replace_data(gltf, accessor, draco_vertex_count(mesh)) : NULL;
        if (values && !draco_read_attribute(mesh, fsk_gltf_integer(gltf, ids, id->string, 0),
                                            accessor->component, accessor->width, values)) {
            FSK_GLTF_REFUSE(gltf, id, "is not in the Draco data; export the model again");
        }
    }
}

static void decode(fsk_gltf *gltf, const cJSON *primitive, const cJSON *extension) {
    fsk_gltf_required(gltf, extension, "bufferView");
    const int32_t view = fsk_gltf_reference(gltf, extension, "bufferView", FSK_GLTF_VIEWS);
    draco_mesh *mesh = view == FSK_GLTF_NONE ? NULL
                                             : draco_decode(gltf->views[view].bytes.data,
                                                            gltf->views[view].bytes.size);
    if (mesh) {
        read_mesh(gltf, primitive, fsk_json_member(extension, "attributes"), mesh);
    } else {
        FSK_GLTF_REFUSE(gltf, extension, "is damaged; export the model again");
    }
    draco_destroy(mesh);
}

#else

static void decode(fsk_gltf *gltf, const cJSON *primitive, const cJSON *extension) {
    (void)primitive;
    fsk_gltf_fail(gltf, FSK_ERROR_UNSUPPORTED, extension,
                  "needs a build of the tool with Draco; install libdraco-dev, and build it again");
}

#endif

void decompress_primitive(fsk_gltf *gltf, const cJSON *primitive) {
    const cJSON *extension = fsk_gltf_extension(primitive, FSK_GLTF_DRACO);
    const int32_t positions = fsk_gltf_reference(gltf, fsk_json_member(primitive, "attributes"),
                                                 "POSITION", FSK_GLTF_ACCESSORS);
    if (extension && positions != FSK_GLTF_NONE && !gltf->accessors[positions].data) {
        decode(gltf, primitive, extension);
    }
}
