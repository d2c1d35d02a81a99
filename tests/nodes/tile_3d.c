#include "nodes/tile_3d.h"

#include "gltf/fixture.h"

#include <stdio.h>

static const float numbers[] = {
    -0.01f, -0.01f, 0, 0.01f, -0.01f, 0, -0.01f, 0.01f,  0, 0.01f, 0.01f,  0, // corners
    0,      -0.01f, 0, 0,     -0.01f, 0, 0,      -0.01f, 0, 0,     -0.01f, 0, // jawOpen
    0.01f,  0,      0, 0.01f, 0,      0, 0.01f,  0,      0, 0.01f, 0,      0, // mouthSmile_L
    0,      0,      0, 0.1f,  0,      0, 0,      0.05f,  0, 0,     0.05f,  0, // slide, lift
    0,      1,      1, 1,     0,      0, 1,      0,                           // uvs; 0, 1: times
};

static const char gltf[] =
    "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],"
    "'nodes':[{'name':'root','children':[1]},{%s'name':'tile','mesh':0}],"
    "'meshes':[{'extras':{'targetNames':['jawOpen','mouthSmile_L']},'primitives':[{'mode':5,"
    "'attributes':{'POSITION':0,'TEXCOORD_0':5},'targets':[{'POSITION':1},{'POSITION':2}],"
    "'material':0}]}],"
    "'materials':[{%s}],'textures':[{'source':0}],'images':[{'uri':'skin.png'}],"
    "'animations':[{'name':'slide','samplers':[{'input':6,'output':3}],"
    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]},"
    "{'name':'lift','samplers':[{'input':6,'output':4}],"
    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}],"
    "'buffers':[{'uri':'tile.bin','byteLength':224}],'bufferViews':[{'buffer':0,'byteLength':224}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':4},"
    "{'bufferView':0,'componentType':5126,'type':'VEC3','count':4,'byteOffset':48},"
    "{'bufferView':0,'componentType':5126,'type':'VEC3','count':4,'byteOffset':96},"
    "{'bufferView':0,'componentType':5126,'type':'VEC3','count':2,'byteOffset':144},"
    "{'bufferView':0,'componentType':5126,'type':'VEC3','count':2,'byteOffset':168},"
    "{'bufferView':0,'componentType':5126,'type':'VEC2','count':4,'byteOffset':192},"
    "{'bufferView':0,'componentType':5126,'type':'SCALAR','count':2,'byteOffset':192}]}";

path tile_write_pack(const char *config, tile_model model) {
    const path folder = scratch_folder();
    harness_write_pack(folder.text, config);
    char text[4096];
    snprintf(text, sizeof text, gltf, model.tile_keys ? model.tile_keys : "",
             model.material ? model.material
                            : "'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]},"
                              "'extensions':{'KHR_materials_unlit':{}}");
    harness_write_json(make_path("%s/m/tile.gltf", folder.text).text, text);
    write_file(make_path("%s/m/tile.bin", folder.text).text, numbers, sizeof numbers);
    size_t size = 0;
    char *skin = read_file(make_path("%s/a/a_000.png", folder.text).text, &size);
    write_file(make_path("%s/m/skin.png", folder.text).text, skin, size);
    free(skin);
    return folder;
}

harness *tile_play(path folder) {
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    return harness_play(pack);
}

harness *tile_create(const char *config, tile_model model) {
    return tile_play(tile_write_pack(config, model));
}

harness *tile_create_with(const char *config, const char *fixture) {
    const path folder = tile_write_pack(config, (tile_model){0});
    fixture_write(make_path("%s/m/model.glb", folder.text).text, fixture);
    return tile_play(folder);
}

float tile_x(const harness *app, int node, int64_t face_id) {
    const fsk_placement *placed = harness_placement(app, node, face_id);
    return (placed->corners_px[0][0] + placed->corners_px[3][0]) / 2;
}

float tile_y(const harness *app, int node, int64_t face_id) {
    const fsk_placement *placed = harness_placement(app, node, face_id);
    return (placed->corners_px[0][1] + placed->corners_px[3][1]) / 2;
}
