#include "import/rewrite.h"

#include "gltf/fields.h"
#include "gltf/files.h"
#include "gltf/keys.h"
#include "gltf/open.h"
#include "gltf/uri.h"
#include "import/decompress.h"
#include "import/glb_writer.h"
#include "import/thin.h"

#include <stdlib.h>
#include <string.h>

// These extensions refer to buffer data that is decompressed, or not copied.
static const char *const DROPPED_EXTENSIONS[] = {
    "KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression",
    "EXT_structural_metadata"};

static const struct {
    const char *signature;
    size_t offset;
    const char *type;
} IMAGE_TYPES[] = {{"PNG", 1, "image/png"},
                   {"\xFF\xD8\xFF", 0, "image/jpeg"},
                   {"WEBP", 8, "image/webp"},
                   {"KTX 20", 1, "image/ktx2"},
                   {"ftypavif", 4, "image/avif"}};

static cJSON *field(const cJSON *parent, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(parent, key);
}

static cJSON *first_in(const cJSON *parent, const char *key) {
    return field(parent, key) ? field(parent, key)->child : NULL;
}

// Deletes an item, and its parent if that is then empty, which glTF does not allow.
static void delete_from(cJSON *owner, const char *key, cJSON *item) {
    if (item) {
        cJSON_Delete(cJSON_DetachItemViaPointer(field(owner, key), item));
        if (!first_in(owner, key)) {
            cJSON_DeleteItemFromObjectCaseSensitive(owner, key);
        }
    }
}

static void unlist(cJSON *owner, const char *key, const char *name) {
    cJSON *item = first_in(owner, key);
    while (item && !(cJSON_IsString(item) && strcmp(item->valuestring, name) == 0)) {
        item = item->next;
    }
    delete_from(owner, key, item);
}

static void drop_extensions(cJSON *owner) {
    for (size_t i = 0; i < FSK_COUNT_OF(DROPPED_EXTENSIONS); i++) {
        delete_from(owner, "extensions", field(field(owner, "extensions"), DROPPED_EXTENSIONS[i]));
        unlist(owner, "extensionsUsed", DROPPED_EXTENSIONS[i]);
        unlist(owner, "extensionsRequired", DROPPED_EXTENSIONS[i]);
    }
}

static void copy_each(glb_writer *writer, cJSON *first, data_use use) {
    for (cJSON *reference = first; reference; reference = reference->next) {
        glb_writer_copy(writer, reference, use);
    }
}

static void copy_geometry(glb_writer *writer) {
    const cJSON *root = writer->gltf->root;
    for (cJSON *mesh = first_in(root, "meshes"); mesh; mesh = mesh->next) {
        for (cJSON *part = first_in(mesh, "primitives"); part; part = part->next) {
            decompress_primitive(writer->gltf, part);
            drop_extensions(part);
            copy_each(writer, first_in(part, "attributes"), USE_VERTICES);
            for (cJSON *target = first_in(part, "targets"); target; target = target->next) {
                copy_each(writer, target->child, USE_VERTICES);
            }
            glb_writer_copy(writer, field(part, "indices"), USE_INDICES);
            glb_writer_copy(writer,
                            field(fsk_gltf_extension(part, "CESIUM_primitive_outline"), "indices"),
                            USE_INDICES);
        }
    }
    for (cJSON *skin = first_in(root, "skins"); skin; skin = skin->next) {
        glb_writer_copy(writer, field(skin, "inverseBindMatrices"), USE_BIND_MATRICES);
    }
    for (cJSON *node = first_in(root, "nodes"); node; node = node->next) {
        copy_each(writer,
                  first_in(fsk_gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes"),
                  USE_INSTANCES);
    }
}

static const char *image_type(fsk_gltf_bytes bytes) {
    for (size_t i = 0; i < FSK_COUNT_OF(IMAGE_TYPES); i++) {
        const size_t size = strlen(IMAGE_TYPES[i].signature);
        if (bytes.size >= IMAGE_TYPES[i].offset + size &&
            memcmp(bytes.data + IMAGE_TYPES[i].offset, IMAGE_TYPES[i].signature, size) == 0) {
            return IMAGE_TYPES[i].type;
        }
    }
    return NULL;
}

static void embed_images(glb_writer *writer) {
    fsk_gltf *gltf = writer->gltf;
    for (cJSON *image = first_in(gltf->root, "images"); image; image = image->next) {
        const fsk_gltf_bytes bytes = fsk_gltf_read_image(gltf, image);
        const char *type = image_type(bytes);
        if (!type) {
            FSK_GLTF_REFUSE(gltf, image, "(%.80s) is not a PNG, a JPEG or a WebP; save it as one",
                            fsk_gltf_text(gltf, image, "uri", "embedded"));
            return;
        }
        glb_writer_add_image(writer, image, bytes);
        cJSON_DeleteItemFromObjectCaseSensitive(image, "uri");
        cJSON_DeleteItemFromObjectCaseSensitive(image, "mimeType");
        cJSON_AddStringToObject(image, "mimeType", type);
    }
}

static void note_times(fsk_gltf *gltf, const fsk_channel *channel, clip_plan *plan) {
    float *times_s = fsk_grow(NULL, plan->times_s, &plan->time_capacity,
                              plan->time_count + channel->key_count, sizeof *times_s);
    if (!times_s) {
        fsk_gltf_check(gltf, NULL, FSK_FAIL_MEMORY(gltf->error));
        return;
    }
    memcpy(times_s + plan->time_count, channel->times_s, channel->key_count * sizeof *times_s);
    plan->times_s = times_s;
    plan->time_count += channel->key_count;
}

// Writes the sampler's keys with some left out, unless that saves nothing. Returns whether it did.
static bool write_thinned(glb_writer *writer, const cJSON *sampler, fsk_channel channel,
                          double tolerance, clip_plan *plan) {
    fsk_gltf *gltf = writer->gltf;
    const fsk_gltf_accessor *input = fsk_gltf_accessor_at(gltf, field(sampler, "input"), 1, 0);
    const int32_t output_index = fsk_gltf_reference(gltf, sampler, "output", FSK_GLTF_ACCESSORS);
    if (!input || input->count == 0 || output_index == FSK_GLTF_NONE) {
        return false;
    }
    const fsk_gltf_accessor *output = &gltf->accessors[output_index];
    const size_t key_elements = output->count / input->count;
    const bool cubic =
        strcmp(fsk_gltf_text(gltf, sampler, "interpolation", ""), "CUBICSPLINE") == 0;
    channel.weight_count = (uint32_t)key_elements / (cubic ? 3 : 1);
    if (channel.weight_count == 0 || channel.weight_count > FSK_MAX_MORPH_TARGETS) {
        return false;
    }
    fsk_gltf_read_keys(gltf, &gltf->scratch, sampler, &channel);
    const size_t key_numbers = key_elements * output->width;
    bool *kept = FSK_GLTF_NEW(gltf, &gltf->scratch, bool, channel.key_count);
    const uint32_t count = kept ? thin_keys(&channel, tolerance, kept) : 0;
    float *times_s = FSK_GLTF_NEW(gltf, &gltf->scratch, float, count);
    float *values = FSK_GLTF_NEW(gltf, &gltf->scratch, float, count *key_numbers);
    if (!kept || !times_s || !values ||
        count * key_numbers * sizeof(float) > (size_t)output->count * output->element_bytes) {
        return false;
    }
    for (size_t key = 0, at = 0; key < channel.key_count; key++) {
        if (kept[key]) {
            times_s[at] = channel.times_s[key];
            memcpy(values + at++ * key_numbers, channel.values + key * key_numbers,
                   key_numbers * sizeof(float));
        }
    }
    glb_writer_add_floats(writer, field(sampler, "input"), times_s, count, 1);
    glb_writer_add_floats(writer, field(sampler, "output"), values, count * (uint32_t)key_elements,
                          output->width);
    if (count < channel.key_count) {
        plan->keys_after -= channel.key_count - count;
        note_times(gltf, &channel, plan);
    }
    return true;
}

static void write_animation(glb_writer *writer, const cJSON *animation, const rewrite_job *job,
                            clip_plan *plan) {
    fsk_gltf *gltf = writer->gltf;
    const fsk_gltf_items samplers = fsk_gltf_objects(gltf, animation, "samplers", UINT32_MAX);
    bool *written = FSK_GLTF_NEW(gltf, &gltf->scratch, bool, samplers.count);
    plan->keys_before = plan->time_count = 0;
    for (uint32_t i = 0; i < samplers.count; i++) {
        const fsk_gltf_accessor *input =
            fsk_gltf_accessor_at(gltf, field(samplers.at[i], "input"), 1, 0);
        plan->keys_before += input ? input->count : 0;
    }
    plan->keys_after = plan->keys_before;
    for (cJSON *json = first_in(animation, "channels"); json && written; json = json->next) {
        const int32_t sampler = fsk_gltf_index(gltf, field(json, "sampler"), &samplers);
        const int32_t node =
            fsk_gltf_reference(gltf, field(json, "target"), "node", FSK_GLTF_NODES);
        fsk_channel channel = {0};
        if (plan->tolerance >= 0 && sampler != FSK_GLTF_NONE && node != FSK_GLTF_NONE &&
            !written[sampler] && fsk_gltf_read_path(gltf, field(json, "target"), &channel.path)) {
            const double unit = channel.path == FSK_PATH_TRANSLATION ? job->node_extents[node] : 1;
            written[sampler] =
                write_thinned(writer, samplers.at[sampler], channel, plan->tolerance * unit, plan);
        }
    }
    for (uint32_t i = 0; written && i < samplers.count; i++) {
        if (!written[i]) {
            glb_writer_copy(writer, field(samplers.at[i], "input"), USE_OTHER);
            glb_writer_copy(writer, field(samplers.at[i], "output"), USE_OTHER);
        }
    }
}

static fsk_result fetch_and_count(const void *user, const char *path, fsk_arena *arena,
                                  fsk_gltf_bytes *bytes, fsk_error *error) {
    rewrite_job *job = *(rewrite_job *const *)user;
    FSK_TRY(fsk_gltf_fetch_beside(job->path, path, arena, bytes, error));
    job->external_size += bytes->size;
    return FSK_OK;
}

fsk_result rewrite(rewrite_job *job, fsk_error *error) {
    free(job->glb);
    job->external_size = 0;
    fsk_gltf gltf = {.file_name = job->path,
                     .files = {fetch_and_count, &job},
                     .error = error,
                     .caller_decodes_draco = true};
    fsk_gltf_open(&gltf, (fsk_gltf_bytes){(const uint8_t *)job->bytes, job->size});
    glb_writer writer = {.gltf = &gltf};
    drop_extensions(gltf.root);
    copy_geometry(&writer);
    const fsk_gltf_items *animations = &gltf.lists[FSK_GLTF_ANIMATIONS];
    for (uint32_t i = 0; i < animations->count; i++) {
        write_animation(&writer, animations->at[i], job,
                        job->clips ? &job->clips[i] : &(clip_plan){.tolerance = -1});
    }
    embed_images(&writer);
    job->glb = glb_writer_finish(&writer, &job->glb_size);
    fsk_gltf_close(&gltf);
    return gltf.result;
}
