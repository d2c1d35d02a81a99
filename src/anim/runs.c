// Orders a mesh's vertices for skinning. Vertices with the same joints fill blocks that share their
// matrices, which is the fast way. What is left over is sorted by its number of joints.
#include "anim/checks.h"
#include "anim/mesh.h"
#include "core/meter.h"

#include <stdlib.h>

/// A vertex's influences: no zeros, no joint twice, joints rising, weights adding up to 1.
typedef struct binding {
    uint32_t vertex;
    uint32_t count;
    uint16_t joints[FSK_MAX_INFLUENCES];
    float weights[FSK_MAX_INFLUENCES];
} binding;

/// Up to a block of vertices. If `shared`, the first vertex has all the joints of the others.
typedef struct block_plan {
    const binding *lanes[FSK_BLOCK];
    bool shared;
} block_plan;

static void add_influence(binding *bound_vertex, uint16_t joint, float weight) {
    uint32_t at = 0;
    while (at < bound_vertex->count && bound_vertex->joints[at] < joint) {
        at++;
    }
    if (at < bound_vertex->count && bound_vertex->joints[at] == joint) {
        bound_vertex->weights[at] += weight;
        return;
    }
    for (uint32_t i = bound_vertex->count++; i > at; i--) {
        bound_vertex->joints[i] = bound_vertex->joints[i - 1];
        bound_vertex->weights[i] = bound_vertex->weights[i - 1];
    }
    bound_vertex->joints[at] = joint;
    bound_vertex->weights[at] = weight;
}

static fsk_result bind(const fsk_mesh_desc *desc, uint32_t vertex, binding *bound_vertex,
                       fsk_error *error) {
    const size_t first = (size_t)vertex * desc->influence_count;
    double total = 0;
    for (size_t i = first; i < first + desc->influence_count; i++) {
        if (!isfinite(desc->weights[i]) || desc->weights[i] < 0) {
            return FSK_FAIL(error, FSK_ERROR_FORMAT,
                            "vertex %u has a joint weight of %g; weights are finite and 0 or more",
                            vertex, desc->weights[i]);
        }
        total += desc->weights[i];
    }
    *bound_vertex = (binding){.vertex = vertex};
    for (size_t i = first; i < first + desc->influence_count; i++) {
        if (desc->weights[i] > 0) {
            add_influence(bound_vertex, desc->joints[i], (float)(desc->weights[i] / total));
        }
    }
    if (!bound_vertex->count) {
        add_influence(bound_vertex, desc->influence_count ? desc->joints[first] : 0, 1);
    }
    return FSK_OK;
}

/// Larger sets first.
static int compare_sets(const binding *a, const binding *b) {
    int difference = (int)b->count - (int)a->count;
    for (uint32_t i = 0; !difference && i < a->count; i++) {
        difference = a->joints[i] - b->joints[i];
    }
    return difference;
}

/// Keeps the original order within a set, so that a morph target touches few blocks.
static int compare_bindings(const void *first, const void *second) {
    const binding *a = first;
    const binding *b = second;
    const int difference = compare_sets(a, b);
    return difference ? difference : (int)a->vertex - (int)b->vertex;
}

enum {
    WORK_PER_SEARCH = 1024,
    WORK_PER_SORTED_VERTEX = 256,
};

/// The vertices with one set of joints that are not in a block yet.
typedef struct group {
    const binding *set;
    const binding *first;
    uint32_t count;
} group;

static int compare_with_group(const void *set, const void *candidate) {
    return compare_sets(set, ((const group *)candidate)->set);
}

/// Completes a block that holds `filled` vertices with vertices whose joints are a subset of
/// theirs. Changes nothing, and returns false, if there are too few.
static bool fill_block(block_plan *block, uint32_t filled, group *groups, uint32_t group_count) {
    const binding *set = block->lanes[0];
    group *sources[FSK_BLOCK];
    uint32_t found = filled;
    for (uint32_t subset = (1U << set->count) - 2; subset > 0 && found < FSK_BLOCK; subset--) {
        binding wanted = {0};
        for (uint32_t i = 0; i < set->count; i++) {
            wanted.joints[wanted.count] = set->joints[i];
            wanted.count += subset >> i & 1;
        }
        group *source = bsearch(&wanted, groups, group_count, sizeof *groups, compare_with_group);
        for (uint32_t i = 0; source && i < source->count && found < FSK_BLOCK; i++) {
            sources[found++] = source;
        }
    }
    for (uint32_t lane = filled; found == FSK_BLOCK && lane < FSK_BLOCK; lane++) {
        block->lanes[lane] = &sources[lane]->first[--sources[lane]->count];
    }
    return found == FSK_BLOCK;
}

/// Plans the blocks whose vertices share their joints, and returns their number. The remaining
/// vertices stay in their groups. Stops early if the meter stops.
static uint32_t plan_shared_blocks(group *groups, uint32_t group_count, block_plan *blocks,
                                   fsk_meter *meter) {
    uint32_t block_count = 0;
    for (group *own = groups; own < groups + group_count; own++) {
        // Starting a run has a cost, so it needs more vertices than extending one does.
        const uint32_t fewest = own->count >= FSK_BLOCK ? 2 : 4;
        while (own->count >= fewest) {
            block_plan block = {.shared = true};
            const uint32_t filled = own->count < FSK_BLOCK ? own->count : FSK_BLOCK;
            for (uint32_t lane = 0; lane < filled; lane++) {
                block.lanes[lane] = &own->first[lane];
            }
            // fill_block searches for every subset of the joints.
            const uint64_t work = filled < FSK_BLOCK ? WORK_PER_SEARCH << own->set->count : 0;
            if (!fsk_meter_spend(meter, work) || !fill_block(&block, filled, groups, group_count)) {
                break;
            }
            own->first += filled;
            own->count -= filled;
            blocks[block_count++] = block;
        }
    }
    return block_count;
}

static void plan_blocks(const binding *bindings, uint32_t count, group *groups, block_plan *blocks,
                        fsk_meter *meter) {
    uint32_t group_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || compare_sets(&bindings[i - 1], &bindings[i]) != 0) {
            groups[group_count++] = (group){&bindings[i], &bindings[i], 0};
        }
        groups[group_count - 1].count++;
    }
    uint32_t slot = plan_shared_blocks(groups, group_count, blocks, meter) * FSK_BLOCK;
    for (const group *left = groups; left < groups + group_count; left++) {
        for (uint32_t i = 0; i < left->count; i++, slot++) {
            blocks[slot / FSK_BLOCK].lanes[slot % FSK_BLOCK] = &left->first[i];
        }
    }
}

static bool starts_run(const block_plan *blocks, uint32_t index) {
    const block_plan *block = &blocks[index];
    if (index == 0 || block[-1].shared != block->shared || !block->lanes[FSK_BLOCK - 1]) {
        return true;
    }
    const binding *before = block[-1].lanes[0];
    return block->shared ? compare_sets(before, block->lanes[0]) != 0
                         : before->count != block->lanes[0]->count;
}

static float weight_of(const binding *bound_vertex, uint16_t joint) {
    for (uint32_t i = 0; i < bound_vertex->count; i++) {
        if (bound_vertex->joints[i] == joint) {
            return bound_vertex->weights[i];
        }
    }
    return 0;
}

static uint32_t palette_offset(uint16_t joint) {
    return joint * (uint32_t)sizeof(fsk_skin_matrix);
}

static void write_shared(const block_plan *block, uint32_t *joints, float *weights) {
    const binding *set = block->lanes[0];
    for (uint32_t i = 0; i < set->count; i++) {
        joints[i] = palette_offset(set->joints[i]);
        for (uint32_t lane = 0; i > 0 && lane < FSK_BLOCK; lane++) {
            *weights++ = weight_of(block->lanes[lane], set->joints[i]);
        }
    }
}

/// Vertices with fewer joints than the first are padded with weights of 0.
static void write_scattered(const block_plan *block, uint32_t *joints, float *weights) {
    for (uint32_t lane = 0; lane < FSK_BLOCK && block->lanes[lane]; lane++) {
        const binding *bound_vertex = block->lanes[lane];
        for (uint32_t i = 0; i < block->lanes[0]->count; i++) {
            joints[i * FSK_BLOCK + lane] =
                palette_offset(bound_vertex->joints[i < bound_vertex->count ? i : 0]);
            weights[i * FSK_BLOCK + lane] = bound_vertex->weights[i];
        }
    }
}

typedef struct totals {
    uint32_t runs;
    uint32_t joints;
    uint32_t weights;
} totals;

/// Before the mesh has its arrays, this only counts.
static totals write_runs(fsk_mesh *mesh, const block_plan *blocks) {
    totals used = {0};
    for (uint32_t i = 0; i < fsk_block_count(mesh->vertex_count); i++) {
        const block_plan *block = &blocks[i];
        const binding *set = block->lanes[0];
        const bool starts = starts_run(blocks, i);
        used.runs += starts;
        if (mesh->runs) {
            fsk_skin_run *run = &mesh->runs[used.runs - 1];
            if (starts) {
                *run = (fsk_skin_run){i, 0, set->count, block->shared, used.joints, used.weights};
            }
            run->block_count++;
            if (block->shared) {
                write_shared(block, mesh->joints + run->first_joint, mesh->weights + used.weights);
            } else {
                write_scattered(block, mesh->joints + used.joints, mesh->weights + used.weights);
            }
        }
        used.joints += set->count * (block->shared ? starts : FSK_BLOCK);
        used.weights += (set->count - block->shared) * FSK_BLOCK;
    }
    return used;
}

static fsk_result plan(fsk_mesh *mesh, const fsk_mesh_desc *desc, fsk_arena *scratch,
                       fsk_error *error) {
    const uint32_t count = mesh->vertex_count;
    binding *bindings = FSK_ARENA_NEW(scratch, binding, count);
    group *groups = FSK_ARENA_NEW(scratch, group, count);
    block_plan *blocks = FSK_ARENA_NEW(scratch, block_plan, fsk_block_count(count));
    if (!bindings || !groups || !blocks) {
        return FSK_FAIL_MEMORY(error);
    }
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        FSK_TRY(bind(desc, vertex, &bindings[vertex], error));
        const uint32_t highest = bindings[vertex].joints[bindings[vertex].count - 1];
        mesh->palette_count = highest < mesh->palette_count ? mesh->palette_count : highest + 1;
    }
    fsk_meter *meter = fsk_meter_of(&scratch->allocator);
    // The sort cannot be interrupted, so the host is polled just before it and just after.
    const uint64_t sorting_work = (uint64_t)count * WORK_PER_SORTED_VERTEX;
    if (desc->influence_count && fsk_meter_advance(meter, sorting_work / 2)) {
        qsort(bindings, count, sizeof *bindings, compare_bindings);
        fsk_meter_advance(meter, sorting_work / 2);
    }
    plan_blocks(bindings, count, groups, blocks, meter);

    const totals needed = write_runs(mesh, blocks);
    mesh->run_count = needed.runs;
    mesh->runs = FSK_ARENA_NEW(&mesh->arena, fsk_skin_run, needed.runs);
    mesh->joints = FSK_ARENA_NEW(&mesh->arena, uint32_t, needed.joints);
    // With a spare row, since the kernel's cursor steps into a block even if it has no weights.
    mesh->weights = FSK_ARENA_NEW(&mesh->arena, float, needed.weights + FSK_BLOCK);
    mesh->order = FSK_ARENA_NEW(&mesh->arena, uint32_t, count);
    if (!mesh->runs || !mesh->joints || !mesh->weights || !mesh->order) {
        return FSK_FAIL_MEMORY(error);
    }
    write_runs(mesh, blocks);
    for (uint32_t slot = 0; slot < count; slot++) {
        mesh->order[slot] = blocks[slot / FSK_BLOCK].lanes[slot % FSK_BLOCK]->vertex;
    }
    return FSK_OK;
}

fsk_result fsk_mesh_plan_runs(fsk_mesh *mesh, const fsk_mesh_desc *desc, fsk_error *error) {
    fsk_arena scratch = {.allocator = mesh->arena.allocator};
    const fsk_result result = plan(mesh, desc, &scratch, error);
    fsk_arena_release(&scratch);
    return result;
}
