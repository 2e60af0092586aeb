/* table.h: a hash table from 64-bit keys to 32-bit values. */
#ifndef GMI_BASE_TABLE_H
#define GMI_BASE_TABLE_H

#include "common/memory.h"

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

/* False if there is no memory. */
bool gmi_table_copy(const gm_allocator *allocator, gmi_table *copy, const gmi_table *table);

void gmi_table_empty(gmi_table *table);
void gmi_table_release(const gm_allocator *allocator, gmi_table *table);

static inline uint64_t gmi_hash_step(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

/* The key's entry, or the empty one where it would go. The table must have room. */
static inline gmi_table_entry *gmi_table_probe(const gmi_table *table, uint64_t key) {
    for (size_t at = (size_t)gmi_hash_step(gmi_hash_step(0, key), 0);; at++) {
        gmi_table_entry *entry = &table->entries[at & (table->capacity - 1)];
        if (entry->era != table->era || entry->key == key) return entry;
    }
}

/* The key's value, or 0. */
static inline uint32_t gmi_table_find(const gmi_table *table, uint64_t key) {
    if (!table->count) return 0;
    const gmi_table_entry *entry = gmi_table_probe(table, key);
    return entry->era == table->era ? entry->value : 0;
}

#endif
