/* table.c: open addressing, at most half full. */
#include "base/table.h"

#include <string.h>

static bool grow_table(const gm_allocator *allocator, gmi_table *table) {
    gmi_table grown = {NULL, table->count, table->capacity ? table->capacity * 2 : 64, 1};
    grown.entries = gmi_allocate_zeroed(allocator, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) return false;
    for (size_t i = 0; i < table->capacity; i++) {
        gmi_table_entry entry = table->entries[i];
        if (entry.era != table->era) continue;
        entry.era = grown.era;
        *gmi_table_probe(&grown, entry.key) = entry;
    }
    gmi_release(allocator, table->entries);
    *table = grown;
    return true;
}

uint32_t *gmi_table_at(const gm_allocator *allocator, gmi_table *table, uint64_t key) {
    if (table->count >= table->capacity / 2 && !grow_table(allocator, table)) return NULL;
    gmi_table_entry *entry = gmi_table_probe(table, key);
    if (entry->era != table->era) {
        *entry = (gmi_table_entry){key, 0, table->era};
        table->count++;
    }
    return &entry->value;
}

bool gmi_table_copy(const gm_allocator *allocator, gmi_table *copy, const gmi_table *table) {
    gmi_table_release(allocator, copy);
    if (!table->count) return true;
    gmi_table_entry *entries =
        gmi_duplicate(allocator, table->entries, table->capacity, sizeof *entries);
    if (entries) *copy = (gmi_table){entries, table->count, table->capacity, table->era};
    return entries != NULL;
}

void gmi_table_empty(gmi_table *table) {
    if (!table->count) return;
    table->count = 0;
    if (++table->era != 0) return;
    memset(table->entries, 0, table->capacity * sizeof *table->entries);
    table->era = 1;
}

void gmi_table_release(const gm_allocator *allocator, gmi_table *table) {
    gmi_release(allocator, table->entries);
    *table = (gmi_table){0};
}
