/* table.h: a hash table from 64-bit keys to 32-bit values. */
#ifndef GMI_BASE_TABLE_H
#define GMI_BASE_TABLE_H

#include "base/memory.h"

typedef struct gmi_table_entry {
    uint64_t key;
    uint32_t value;
    uint32_t era; /* an entry of an earlier era is empty, so emptying the table costs nothing */
} gmi_table_entry;

/* All zeros is an empty one. */
typedef struct gmi_table {
    gmi_table_entry *entries;
    size_t count, capacity;
    uint32_t era;
} gmi_table;

/* The key's value, which is 0 if the key is new. It moves at the next call. NULL if there is no
 * memory. */
uint32_t *gmi_table_at(const gm_allocator *allocator, gmi_table *table, uint64_t key);

void gmi_table_empty(gmi_table *table);
void gmi_table_release(const gm_allocator *allocator, gmi_table *table);

static inline uint64_t gmi_hash_step(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

#endif
