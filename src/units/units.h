/* units.h: who stands where, and what the others are to the unit that moves.
 *
 * A planner searches a mirror of the caller's set, which it brings up to date from the log of
 * changes. So a paused search keeps the units as they were, and a query costs what has moved. */
#ifndef GMI_UNITS_UNITS_H
#define GMI_UNITS_UNITS_H

#include "common/memory.h"

enum { GMI_UNIT_LOG = 1024 }; /* a mirror further behind than this copies every unit */

/* Each unit is in two hash chains: by its id, and by the block that holds its box's top-left. */
enum { GMI_BY_ID, GMI_BY_BLOCK, GMI_UNIT_CHAINS };

typedef struct gmi_unit {
    int32_t id, team, layer, control;
    gm_cell position;
    gm_cell *cells; /* counted from the position, in reading order */
    size_t cell_count;
    gm_rect box;                    /* around its cells and its zone of control */
    uint32_t next[GMI_UNIT_CHAINS]; /* an index plus 1, or 0 */
} gmi_unit;

typedef struct gmi_unit_change {
    uint64_t history; /* of the set, before the change */
    int32_t id;
} gmi_unit_change;

struct gm_units {
    gm_allocator allocator;
    int32_t width, height, layers;
    GMI_ARRAY(gmi_unit) all;
    uint32_t *chains;   /* the first link of each chain */
    size_t chain_count; /* of each kind: a power of two, or 0 */
    int32_t widest;     /* no box was ever wider or higher */
    size_t controllers; /* the units that have a zone of control */

    uint64_t rearrangements; /* counts changes to `all` */
    uint64_t version;        /* counts changes; change n is at log[n % GMI_UNIT_LOG] */
    /* A hash of every change so far. It tells this set from one that was made at its address. */
    uint64_t history;
    gmi_unit_change *log; /* NULL in a mirror */
};

/* Whose eyes a query sees the units with. */
typedef struct gmi_mover {
    int32_t unit, team;
    gm_contact friends, enemies;
} gmi_mover;

/* NULL if there is none. */
const gmi_unit *gmi_units_find(const gm_units *units, int32_t id);

/* The query's unit, if it names one, must be among its units. */
gmi_mover gmi_mover_of(const gm_query *query);

/* Whether the set has units, and some unit could be such a contact to the mover. */
static inline bool gmi_units_may_be(const gm_units *units, const gmi_mover *mover,
                                    gm_contact contact) {
    return units->all.count && (mover->friends == contact || mover->enemies == contact ||
                                (contact == GM_STOP && units->controllers));
}

/* Clears the bits of the cells that are such a contact to the mover, in `count` rows of 64 from
 * `corner` on. */
void gmi_units_clear_rows(const gm_units *units, const gmi_mover *mover, gm_contact contact,
                          gm_cell corner, int32_t layer, int32_t count, uint64_t *rows);

/* The units that a window had, as indexes. All zeros knows nothing. */
typedef struct gmi_units_memo {
    uint64_t rearrangements; /* of the set, while this holds */
    uint32_t count, indexes[29];
} gmi_units_memo;

/* Tells `visit` of each unit that may lie in a window, perhaps twice. The memo is always for the
 * same set, window and layer, and spares the search while no unit changes. */
void gmi_units_visit(const gm_units *units, gm_rect window, int32_t layer, gmi_units_memo *memo,
                     void (*visit)(void *context, const gmi_unit *unit), void *context);

/* Makes a mirror, which starts as all zeros and an allocator, equal to a set; NULL is an empty one.
 * `changed` (optional) is told of each unit as it goes or comes. False if there is no memory. */
bool gmi_units_mirror(gm_units *mirror, const gm_units *units,
                      void (*changed)(void *context, const gmi_unit *unit), void *context);

/* Releases what a set holds, but not the struct itself. */
void gmi_units_release(gm_units *units);

#endif
