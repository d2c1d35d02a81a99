#include "import/draco.h"

#include <draco/compression/decode.h>

struct draco_mesh {
    std::unique_ptr<draco::Mesh> decoded;
};

template <typename Number>
static bool convert(const draco::Mesh &mesh, const draco::PointAttribute &attribute, uint32_t width,
                    void *values) {
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        Number *to = static_cast<Number *>(values) + size_t{width} * point.value();
        if (!attribute.ConvertValue(attribute.mapped_index(point), static_cast<int8_t>(width),
                                    to)) {
            return false;
        }
    }
    return true;
}

draco_mesh *draco_decode(const void *bytes, size_t size_bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(bytes), size_bytes);
    try {
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        return decoded.ok() ? new draco_mesh{std::move(decoded).value()} : nullptr;
    } catch (const std::exception &) { // A damaged count asks for too much memory.
        return nullptr;
    }
}

void draco_destroy(draco_mesh *mesh) {
    delete mesh;
}

uint32_t draco_vertex_count(const draco_mesh *mesh) {
    return mesh->decoded->num_points();
}

uint32_t draco_index_count(const draco_mesh *mesh) {
    return 3 * mesh->decoded->num_faces();
}

void draco_read_indices(const draco_mesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->decoded->num_faces(); ++face) {
        for (const draco::PointIndex &corner : mesh->decoded->face(face)) {
            *indices++ = corner.value();
        }
    }
}

bool draco_read_attribute(const draco_mesh *mesh, uint32_t id, uint32_t component, uint32_t width,
                          void *values) {
    // From glTF's first component type on. It has no signed integers of 32 bits.
    static constexpr decltype(&convert<float>) converters[] = {
        convert<int8_t>,  convert<uint8_t>,  convert<int16_t>, convert<uint16_t>,
        convert<int32_t>, convert<uint32_t>, convert<float>};
    const draco::PointAttribute *attribute = mesh->decoded->GetAttributeByUniqueId(id);
    return attribute != nullptr &&
           converters[component - 5120](*mesh->decoded, *attribute, width, values);
}
