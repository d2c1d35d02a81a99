// Nodes that wait for other nodes, are attached to them, or are chosen among them.
#include "nodes/node.h"
#include "pack/read_config.h"

#include <math.h>
#include <string.h>

// A name comes first, so that a folder called "2" is not mistaken for the third node.
static int find_node(fsk_reader *reader, const cJSON *reference) {
    const fsk_config *config = reader->config;
    const char *names[FSK_MAX_NODES + 1] = {0};
    int found = FSK_NONE;
    for (int i = 0; i < config->node_count; i++) {
        names[i] = config->nodes[i]->name;
        if (!cJSON_IsString(reference) || strcmp(names[i], reference->valuestring) != 0) {
            continue;
        }
        if (found != FSK_NONE) {
            fsk_reader_refuse(reader, reference,
                              "nodes %d and %d are both called that; give one a name of its own",
                              found, i);
            return FSK_NONE;
        }
        found = i;
    }
    if (found != FSK_NONE) {
        return found;
    }
    double index = 0;
    if (!cJSON_IsBool(reference) && fsk_value_to_number(reference, &index) && index >= 0 &&
        index < config->node_count && index == floor(index)) {
        return (int)index;
    }
    fsk_error valid = {0};
    fsk_error_append_names(&valid, names, SIZE_MAX);
    fsk_reader_refuse(reader, reference, "it must be a node's index, from 0 to %d, or its name: %s",
                      config->node_count - 1, valid.message);
    return FSK_NONE;
}

static void link_after(fsk_reader *reader, fsk_node *node) {
    const size_t mark = fsk_reader_enter(reader, "nodes[%d].after", node->index);
    const int index = node->after.index = find_node(reader, node->after.value);
    const fsk_node *awaited = index == FSK_NONE ? NULL : reader->config->nodes[index];
    if (awaited && awaited->loops && awaited->rule.trigger == FSK_NONE) {
        fsk_reader_warn(reader,
                        "waits for \"%s\", which never ends, so this node is never drawn; give "
                        "that node a trigger, or set its isloop to 0",
                        awaited->name);
    }
    fsk_reader_leave(reader, mark);
}

static void link_parent(fsk_reader *reader, fsk_node *node) {
    const cJSON *reference = node->parent.value;
    const size_t mark = fsk_reader_enter(reader, "nodes[%d].attach.node", node->index);
    const int index = find_node(reader, reference);
    if (index >= node->index) {
        fsk_reader_refuse(reader, reference, "that node must come earlier in the list than this");
    } else if (index != FSK_NONE &&
               !(reader->config->nodes[index]->kind->traits & FSK_HAS_JOINTS)) {
        fsk_reader_refuse(reader, reference, "only a 3dModel or 3dAnim node has joints");
    } else {
        node->parent.index = index;
    }
    fsk_reader_leave(reader, mark);
}

// A node that `node` depends on and that is not in the order yet, or FSK_NONE.
static int unordered_dependency(const fsk_node *node, const bool *ordered) {
    if (node->after.index != FSK_NONE && !ordered[node->after.index]) {
        return node->after.index;
    }
    const int parent = node->parent.index;
    return parent != FSK_NONE && !ordered[parent] ? parent : FSK_NONE;
}

// Called when every remaining node depends on another, so that the dependencies form a circle.
// Returns a node of that circle.
static int report_circle(fsk_reader *reader, int start, const bool *ordered) {
    const fsk_config *config = reader->config;
    for (int step = 0; step < config->node_count; step++) {
        start = unordered_dependency(config->nodes[start], ordered);
    }
    fsk_error circle = {0};
    int at = start;
    do {
        fsk_error_append(&circle, "\"%.40s\" waits for ", config->nodes[at]->name);
        at = unordered_dependency(config->nodes[at], ordered);
    } while (at != start);
    const size_t mark = fsk_reader_enter(reader, "nodes[%d]", start);
    fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                    "can never start, since nodes wait in a circle: %s\"%.40s\"; remove one after",
                    circle.message, config->nodes[start]->name);
    fsk_reader_leave(reader, mark);
    return start;
}

static void order_updates(fsk_reader *reader) {
    fsk_config *config = reader->config;
    bool ordered[FSK_MAX_NODES] = {0};
    for (int place = 0; place < config->node_count; place++) {
        int next = FSK_NONE;
        int blocked = 0;
        for (int i = config->node_count - 1; i >= 0; i--) {
            if (!ordered[i] && unordered_dependency(config->nodes[i], ordered) == FSK_NONE) {
                next = i;
            } else if (!ordered[i]) {
                blocked = i;
            }
        }
        if (next == FSK_NONE) {
            next = report_circle(reader, blocked, ordered);
        }
        config->update_order[place] = (uint8_t)next;
        ordered[next] = true;
    }
}

static void link_choice(fsk_reader *reader, fsk_node *node) {
    fsk_node_choice *choice = &node->choice;
    choice->is_per_face = true;
    bool has_other_option = false;
    for (int i = reader->config->node_count - 1; i >= 0; i--) {
        const fsk_node *other = reader->config->nodes[i];
        if (other->choice.group && strcmp(other->choice.group, choice->group) == 0) {
            const bool is_same = strcmp(other->choice.option, choice->option) == 0;
            choice->first_of_group = i;
            choice->first_of_option = is_same ? i : choice->first_of_option;
            choice->is_per_face &= (other->kind->traits & FSK_ON_FACE) != 0;
            has_other_option |= !is_same;
        }
    }
    if (!has_other_option && choice->first_of_group == node->index) {
        const size_t mark = fsk_reader_enter(reader, "nodes[%d].choice", node->index);
        fsk_reader_warn(reader, "has the only option of the group \"%s\", so it is always chosen",
                        choice->group);
        fsk_reader_leave(reader, mark);
    }
}

void fsk_link_nodes(fsk_reader *reader) {
    for (int i = 0; i < reader->config->node_count; i++) {
        fsk_node *node = reader->config->nodes[i];
        if (node->after.value) {
            link_after(reader, node);
        }
        if (node->parent.value) {
            link_parent(reader, node);
        }
        if (node->choice.group) {
            link_choice(reader, node);
        }
    }
    order_updates(reader);
}
