// The table of node kinds.
#pragma once

#include "nodes/node.h"

/// It ends with NULL. The first is the kind of a node without a `type`.
extern const fsk_node_kind *const fsk_node_kinds[];

/// Reads one entry of config.json's `nodes`, and adds it to the reader's config.
fsk_read fsk_read_any_node;
