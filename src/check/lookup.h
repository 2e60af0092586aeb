/* lookup.h: numbered items, found by a key. Several may share one. */
#ifndef GMI_CHECK_LOOKUP_H
#define GMI_CHECK_LOOKUP_H

#include "common/memory.h"

typedef struct gmi_lookup_entry {
    uint64_t key;
    size_t item;
} gmi_lookup_entry;

typedef struct gmi_lookup {
    gmi_lookup_entry *entries; /* by key, then by item */
    size_t count;
} gmi_lookup;

/* Lists the items from 0 to count - 1, under the keys that `key_of` gives. False if there is no
 * memory. The caller releases `entries`. */
bool gmi_lookup_fill(gmi_lookup *lookup, const gm_allocator *allocator, size_t count,
                     uint64_t (*key_of)(const void *items, size_t item), const void *items);

/* The entries whose keys are from `least` to `most`. They still belong to `lookup`. */
gmi_lookup gmi_lookup_between(gmi_lookup lookup, uint64_t least, uint64_t most);

#endif
