// Nodes that wait for or hang on others.
#include "pack/config_dialect.h"

#include <math.h>
#include <string.h>

// A name comes first, so that a folder called "2" is not mistaken for the third node.
static int find_node(fsk_reader *reader, const cJSON *reference) {
    const fsk_config *config = reader->config;
    const char *names[FSK_MAX_NODES + 1] = {0};
    int found = FSK_NONE;
    for (int i = 0; i < config->node_count; i++) {
        names[i] = config->nodes[i].name;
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
    fsk_append_names(&valid, names);
    fsk_reader_refuse(reader, reference, "it must be a node's index, from 0 to %d, or its name: %s",
                      config->node_count - 1, valid.message);
    return FSK_NONE;
}

static void link_after(fsk_reader *reader, int index, const cJSON *reference) {
    fsk_node_config *nodes = reader->config->nodes;
    const size_t mark = fsk_reader_enter(reader, "nodes[%d].after", index);
    const int awaited = find_node(reader, reference);
    nodes[index].after = awaited;
    if (awaited != FSK_NONE && nodes[awaited].loops && nodes[awaited].cue.trigger == FSK_NONE) {
        fsk_reader_warn(reader,
                        "waits for \"%s\", which never ends, so this node is never drawn; give "
                        "that node a trigger, or set its isloop to 0",
                        nodes[awaited].name);
    }
    fsk_reader_leave(reader, mark);
}

static void link_attachment(fsk_reader *reader, int index, const cJSON *reference) {
    fsk_node_config *nodes = reader->config->nodes;
    const size_t mark = fsk_reader_enter(reader, "nodes[%d].attach.node", index);
    const int holder = find_node(reader, reference);
    if (holder >= index) {
        fsk_reader_refuse(reader, reference, "that node must come earlier in the list than this");
    } else if (holder != FSK_NONE && !fsk_node_is_3d(&nodes[holder])) {
        fsk_reader_refuse(reader, reference, "only a 3dModel or 3dAnim node has joints");
    } else if (nodes[index].model.attach_joint) {
        nodes[index].model.attach_node = holder;
    }
    fsk_reader_leave(reader, mark);
}

// A node that `node` needs and that has no place in the order yet, or FSK_NONE.
static int unmet_need(const fsk_node_config *node, const bool *ordered) {
    if (node->after != FSK_NONE && !ordered[node->after]) {
        return node->after;
    }
    const int holder = node->model.attach_node;
    return holder != FSK_NONE && !ordered[holder] ? holder : FSK_NONE;
}

// Called when every node that is left needs another, so that following needs leads into a circle.
// Returns a node of that circle.
static int report_circle(fsk_reader *reader, int start, const bool *ordered) {
    const fsk_config *config = reader->config;
    for (int step = 0; step < config->node_count; step++) {
        start = unmet_need(&config->nodes[start], ordered);
    }
    fsk_error circle = {0};
    int at = start;
    do {
        fsk_error_append(&circle, "\"%.40s\" waits for ", config->nodes[at].name);
        at = unmet_need(&config->nodes[at], ordered);
    } while (at != start);
    const size_t mark = fsk_reader_enter(reader, "nodes[%d]", start);
    fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                    "can never start, since nodes wait in a circle: %s\"%.40s\"; remove one after",
                    circle.message, config->nodes[start].name);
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
            if (!ordered[i] && unmet_need(&config->nodes[i], ordered) == FSK_NONE) {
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

void fsk_link_nodes(fsk_reader *reader, fsk_config_draft *draft) {
    fsk_config *config = &draft->config;
    config->nodes = fsk_reader_allocate(reader, config->node_count, sizeof *config->nodes);
    if (!config->nodes) {
        config->node_count = 0;
        return;
    }
    for (int i = 0; i < config->node_count; i++) {
        config->nodes[i] = draft->nodes[i].node;
    }
    for (int i = 0; i < config->node_count; i++) {
        if (draft->nodes[i].after) {
            link_after(reader, i, draft->nodes[i].after);
        }
        if (draft->nodes[i].attach_node) {
            link_attachment(reader, i, draft->nodes[i].attach_node);
        }
    }
    order_updates(reader);
}
