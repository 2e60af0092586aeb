/* node_set.c: a node has more bits than a table's key, so the key is a hash that is checked. */
#include "answer/node_set.h"

/* The key that holds the node's number or, with *number 0, is free for it. */
static uint64_t key_of_node(const gmi_node_set *set, gmi_node node, uint32_t *number) {
    uint64_t key = gmi_hash_step(0, node.layer) ^
                   ((uint64_t)node.plane << 40 | (uint64_t)node.y << 20 | (uint64_t)node.x);
    for (;; key++) {
        *number = gmi_table_find(&set->numbers, key);
        if (!*number || gmi_nodes_equal(set->nodes.items[*number - 1], node)) return key;
    }
}

int32_t gmi_node_set_find(const gmi_node_set *set, gmi_node node) {
    uint32_t number = 0;
    key_of_node(set, node, &number);
    return (int32_t)number - 1;
}

int32_t gmi_node_set_add(const gm_allocator *allocator, gmi_node_set *set, gmi_node node) {
    uint32_t number = 0;
    uint64_t key = key_of_node(set, node, &number);
    if (number) return (int32_t)number - 1;
    uint32_t *slot =
        set->nodes.count < INT32_MAX ? gmi_table_at(allocator, &set->numbers, key) : NULL;
    if (!slot || !GMI_PUSH(allocator, set->nodes, node)) return -1;
    *slot = (uint32_t)set->nodes.count;
    return (int32_t)*slot - 1;
}

void gmi_node_set_empty(gmi_node_set *set) {
    set->nodes.count = 0;
    gmi_table_empty(&set->numbers);
}

void gmi_node_set_release(const gm_allocator *allocator, gmi_node_set *set) {
    gmi_release(allocator, set->nodes.items);
    gmi_table_release(allocator, &set->numbers);
}
