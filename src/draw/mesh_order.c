#include "draw/mesh_order.h"

#include <math.h>

// The order among the meshes of a fading node.
enum {
    DEPTH_ONLY,
    SOLID,
    BLENDED
};

static void add_command(fsk_list_builder *list, const fsk_draw_mesh *mesh) {
    fsk_draw_command *command = fsk_list_add(list, FSK_LIST_COMMANDS, 1);
    *command = (fsk_draw_command){.type = FSK_COMMAND_MESH, .mesh = *mesh};
}

static void keep(fsk_list_builder *list, const fsk_draw_mesh *mesh, int pass, float depth) {
    const uint32_t index = (uint32_t)list->arrays[FSK_LIST_SORT_KEYS].count;
    *(fsk_sort_key *)fsk_list_add(list, FSK_LIST_SORT_KEYS, 1) =
        (fsk_sort_key){depth, pass, depth, index};
    *(fsk_draw_mesh *)fsk_list_add(list, FSK_LIST_SORTED_MESHES, 1) = *mesh;
}

static fsk_fading_group *find_group(const fsk_list_builder *list, float opacity) {
    fsk_fading_group *groups = list->arrays[FSK_LIST_FADING_GROUPS].items;
    for (size_t index = 0; index < list->arrays[FSK_LIST_FADING_GROUPS].count; index++) {
        if (groups[index].opacity == opacity) {
            return &groups[index];
        }
    }
    return NULL;
}

static void add_solid(fsk_list_builder *list, const fsk_draw_mesh *mesh, int pass, float depth) {
    if (!(mesh->opacity < 1.0f)) {
        add_command(list, mesh);
        return;
    }
    fsk_fading_group *group = find_group(list, mesh->opacity);
    if (!group) {
        group = fsk_list_add(list, FSK_LIST_FADING_GROUPS, 1);
        *group = (fsk_fading_group){mesh->opacity, depth, depth};
    }
    group->near = fminf(group->near, depth);
    group->far = fmaxf(group->far, depth);
    keep(list, mesh, pass, depth);
}

void fsk_mesh_order_add(fsk_list_builder *list, const fsk_draw_mesh *mesh, float depth,
                        bool partly_solid) {
    if (mesh->material.surface != FSK_SURFACE_BLENDED) {
        add_solid(list, mesh, SOLID, depth);
        return;
    }
    if (partly_solid) {
        fsk_draw_mesh solid = *mesh;
        solid.material.surface = FSK_SURFACE_MASKED;
        solid.material.alpha_cutoff = FSK_FULL_ALPHA;
        add_solid(list, &solid, DEPTH_ONLY, depth);
    }
    keep(list, mesh, BLENDED, depth);
}

static bool goes_before(const fsk_sort_key *a, const fsk_sort_key *b) {
    if (a->group_depth != b->group_depth) {
        return a->group_depth > b->group_depth;
    }
    if (a->pass != b->pass) {
        return a->pass < b->pass;
    }
    return a->pass == BLENDED && a->depth != b->depth ? a->depth > b->depth : a->index < b->index;
}

// Puts `key` into the heap's empty place `at`, or as far below it as it belongs.
static void sift_down(fsk_sort_key *heap, size_t count, size_t at, fsk_sort_key key) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && goes_before(&heap[child], &heap[child + 1]);
        if (!goes_before(&key, &heap[child])) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = key;
}

// A heapsort, since qsort may allocate.
static void sort(fsk_sort_key *keys, size_t count) {
    for (size_t at = count / 2; at-- > 0;) {
        sift_down(keys, count, at, keys[at]);
    }
    while (count > 1) {
        const fsk_sort_key last = keys[--count];
        keys[count] = keys[0];
        sift_down(keys, count, 0, last);
    }
}

void fsk_mesh_order_finish(fsk_list_builder *list) {
    fsk_sort_key *keys = list->arrays[FSK_LIST_SORT_KEYS].items;
    fsk_draw_mesh *meshes = list->arrays[FSK_LIST_SORTED_MESHES].items;
    const size_t count = list->arrays[FSK_LIST_SORT_KEYS].count;
    for (fsk_sort_key *key = keys; key < keys + count; key++) {
        const fsk_fading_group *group = find_group(list, meshes[key->index].opacity);
        if (group) {
            // A fading node's blended meshes still come after its solid ones.
            const float middle = (group->near + group->far) / 2.0f;
            key->group_depth = key->pass == BLENDED ? fminf(key->depth, middle) : middle;
        }
    }
    sort(keys, count);
    for (const fsk_sort_key *key = keys; key < keys + count; key++) {
        fsk_draw_mesh *mesh = &meshes[key->index];
        // The blended copy of this mesh draws the colour, which must not be drawn twice.
        mesh->opacity = key->pass == DEPTH_ONLY ? 0.0f : mesh->opacity;
        add_command(list, mesh);
    }
    list->arrays[FSK_LIST_SORT_KEYS].count = list->arrays[FSK_LIST_SORTED_MESHES].count = 0;
    list->arrays[FSK_LIST_FADING_GROUPS].count = 0;
}
