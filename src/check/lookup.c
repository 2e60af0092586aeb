#include "check/lookup.h"

#include "base/bits.h"

#include <stdlib.h>

static int compare_lookup_entries(const void *first, const void *second) {
    const gmi_lookup_entry *a = first;
    const gmi_lookup_entry *b = second;
    return a->key != b->key ? GMI_COMPARE(a->key, b->key) : GMI_COMPARE(a->item, b->item);
}

bool gmi_lookup_fill(gmi_lookup *lookup, const gm_allocator *allocator, size_t count,
                     uint64_t (*key_of)(const void *items, size_t item), const void *items) {
    *lookup = (gmi_lookup){NULL, 0};
    if (count == 0) return true;
    gmi_lookup_entry *entries = gmi_allocate(allocator, count, sizeof *entries);
    if (!entries) return false;
    for (size_t i = 0; i < count; i++) entries[i] = (gmi_lookup_entry){key_of(items, i), i};
    qsort(entries, count, sizeof *entries, compare_lookup_entries);
    *lookup = (gmi_lookup){entries, count};
    return true;
}

static size_t count_keys_below(gmi_lookup lookup, uint64_t key) {
    size_t low = 0;
    for (size_t high = lookup.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (lookup.entries[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

gmi_lookup gmi_lookup_between(gmi_lookup lookup, uint64_t least, uint64_t most) {
    if (lookup.count == 0) return lookup;
    size_t first = count_keys_below(lookup, least);
    return (gmi_lookup){lookup.entries + first, count_keys_below(lookup, most + 1) - first};
}
