// The node hierarchy: parents, the order of joints, and which nodes the default scene shows.
#include "gltf/fields.h"
#include "gltf/loader.h"

static void link_parents(fsk_gltf_loader *loader) {
    fsk_gltf *gltf = &loader->gltf;
    const fsk_gltf_items *items = &gltf->lists[FSK_GLTF_NODES];
    for (uint32_t i = 0; i < items->count; i++) {
        loader->nodes[i] = (fsk_gltf_node){.parent = FSK_GLTF_NONE, .joint = FSK_NO_JOINT};
    }
    for (uint32_t i = 0; i < items->count; i++) {
        const cJSON *children = fsk_gltf_array(gltf, items->at[i], "children");
        const cJSON *item = NULL;
        cJSON_ArrayForEach(item, children) {
            const int32_t child = fsk_gltf_index(gltf, item, items);
            if (child == FSK_GLTF_NONE) {
                return;
            }
            if (loader->nodes[child].parent != FSK_GLTF_NONE) {
                FSK_GLTF_REFUSE(gltf, item,
                                "is %d, already a child of nodes[%d]; nodes must form a tree, "
                                "without a cycle or a second parent",
                                child, loader->nodes[child].parent);
            }
            loader->nodes[child].parent = (int32_t)i;
        }
    }
}

// Numbers the joints depth first, and returns how many it reached. It does not recurse, because a
// chain of thousands of nodes would overflow a small stack.
static uint32_t order_joints(fsk_gltf_loader *loader) {
    fsk_gltf *gltf = &loader->gltf;
    const fsk_gltf_items *items = &gltf->lists[FSK_GLTF_NODES];
    const cJSON **next_children = FSK_GLTF_NEW(gltf, &gltf->scratch, const cJSON *, items->count);
    uint32_t joint_count = 0;
    for (uint32_t root = 0; next_children && root < items->count; root++) {
        int32_t at = loader->nodes[root].parent == FSK_GLTF_NONE ? (int32_t)root : FSK_GLTF_NONE;
        while (at != FSK_GLTF_NONE) {
            if (loader->nodes[at].joint == FSK_NO_JOINT) {
                const cJSON *children = fsk_json_member(items->at[at], "children");
                next_children[at] = children ? children->child : NULL;
                loader->nodes[at].joint = (int32_t)joint_count;
                loader->joint_nodes[joint_count++] = (uint32_t)at;
            }
            const cJSON *child = next_children[at];
            next_children[at] = child ? child->next : NULL;
            at = child ? child->valueint : loader->nodes[at].parent;
        }
    }
    return joint_count;
}

// A node that no root leads to lies on a cycle, or below one.
static void refuse_cycle(fsk_gltf_loader *loader) {
    const fsk_gltf_items *items = &loader->gltf.lists[FSK_GLTF_NODES];
    int32_t at = 0;
    while (loader->nodes[at].joint != FSK_NO_JOINT) {
        at++;
    }
    for (uint32_t i = 0; i < items->count; i++) {
        at = loader->nodes[at].parent;
    }
    FSK_GLTF_REFUSE(&loader->gltf, items->at[at],
                    "is its own ancestor; remove the cycle from the nodes' children");
}

// Without `scene` the first one is shown, and without any scene, everything.
static void mark_scene(fsk_gltf_loader *loader) {
    fsk_gltf *gltf = &loader->gltf;
    const fsk_gltf_items *items = &gltf->lists[FSK_GLTF_NODES];
    const fsk_gltf_items *scenes = &gltf->lists[FSK_GLTF_SCENES];
    if (scenes->count > 0) {
        const int32_t scene = fsk_gltf_reference(gltf, gltf->root, "scene", FSK_GLTF_SCENES);
        const cJSON *roots =
            fsk_gltf_array(gltf, scenes->at[scene == FSK_GLTF_NONE ? 0 : scene], "nodes");
        const cJSON *item = NULL;
        cJSON_ArrayForEach(item, roots) {
            const int32_t root = fsk_gltf_index(gltf, item, items);
            if (root != FSK_GLTF_NONE) {
                loader->nodes[root].in_scene = true;
            }
        }
    }
    for (uint32_t joint = 0; joint < items->count; joint++) {
        fsk_gltf_node *node = &loader->nodes[loader->joint_nodes[joint]];
        node->in_scene = node->in_scene || scenes->count == 0 ||
                         (node->parent != FSK_GLTF_NONE && loader->nodes[node->parent].in_scene);
    }
}

void fsk_gltf_read_tree(fsk_gltf_loader *loader) {
    link_parents(loader);
    const uint32_t reached = order_joints(loader);
    if (fsk_gltf_failed(&loader->gltf)) {
        return;
    }
    if (reached < loader->gltf.lists[FSK_GLTF_NODES].count) {
        refuse_cycle(loader);
    } else {
        mark_scene(loader);
    }
}
