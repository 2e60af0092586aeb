/* hierarchy.h: a prepared index of one stepper on one map, and the engine that reads it.
 *
 * The *corners* are the jump points of the whole map, and *roads* join those that reach each other
 * directly. A cheapest plan is direct, or goes directly to a corner, along roads, and directly from
 * a corner to the goal. Three parts make each of those stages a lookup:
 *
 *   spans   list, for any position, the corners that it reaches and the corners that reach it
 *   roads   are contracted (see contract.h), so each end need only climb a few of them
 *   core    has the distance between every two of the highest corners, where a climb can stop
 *
 * Once built it is only read, so any number of threads may share it. */
#ifndef GMI_SEARCH_HIERARCHY_HIERARCHY_H
#define GMI_SEARCH_HIERARCHY_HIERARCHY_H

#include "search/engine.h"
#include "search/jumps/stepper.h"

extern const gmi_engine gmi_hierarchy_engine;

enum { GMI_WORK_PER_ANSWER = 2 }; /* in the units of a budget */

#define GMI_NO_CORNER UINT32_MAX
/* In place of the middle of a road that has none. A direct way may be clear from one end only, and
 * these say which: the corner that has the road, or the one that it leads to. */
#define GMI_FROM_HERE (UINT32_MAX - 1)
#define GMI_FROM_THERE UINT32_MAX
#define GMI_TOO_FAR ((uint32_t)1 << 29) /* no road, climb or direct way may weigh this much */
#define GMI_NO_WAY ((uint32_t)1 << 31)  /* in the core's table */

/* Each line of positions, in each of four directions, is cut into *stretches* of 16. A span is a
 * corner and the positions of one stretch that it is listed for: from the top bit down, 24 bits of
 * the corner, 4 of the first position and 4 of the last. */
enum { GMI_STRETCH = 16, GMI_MOST_CORNERS = 1 << 24 };

/* A position on a line. The lines that sweeps follow list the corners that a position reaches, and
 * those that rays follow list the corners that reach it. */
typedef struct gmi_line_place {
    size_t stretch;
    uint32_t offset;
} gmi_line_place;

static inline size_t gmi_stretches_per_direction(int32_t width, int32_t height) {
    return (size_t)(width + GMI_STRETCH - 1) / GMI_STRETCH * (size_t)(height + GMI_STRETCH - 1);
}

/* `direction` is from 0 to 3. Lines are measured along x, but columns along y. */
GMI_INLINE gmi_line_place gmi_line_place_of(int32_t width, int32_t height, int direction,
                                            gm_cell cell) {
    size_t first = gmi_stretches_per_direction(width, height) * (size_t)direction;
    uint32_t x = (uint32_t)cell.x;
    uint32_t y = (uint32_t)cell.y;
    if (direction == GMI_SOUTH)
        return (gmi_line_place){first + y / GMI_STRETCH * (size_t)width + x, y % GMI_STRETCH};
    uint32_t offset = x % GMI_STRETCH;
    uint32_t line =
        direction == GMI_EAST ? y : y + (direction == 1 ? GMI_STRETCH - 1 - offset : offset);
    return (gmi_line_place){first + x / GMI_STRETCH * (size_t)(height + GMI_STRETCH - 1) + line,
                            offset};
}

typedef struct gmi_up_road {
    uint32_t to, weight;
} gmi_up_road;

/* Corners are numbered by rank. Weights are the stepper's units over `unit`. */
typedef struct gmi_hierarchy {
    int32_t width, height;
    uint32_t straight, diagonal; /* what a step weighs; they have no common factor */
    uint32_t inverse;            /* times `diagonal`, this is 1 modulo `straight` */
    uint32_t count, core;        /* of corners; the last `core` of them are in the table */
    gm_cell *cells;
    uint32_t *first_span; /* of each stretch, then the count */
    uint32_t *spans;
    uint32_t *first_road; /* of each corner, then the count */
    gmi_up_road *roads;
    uint32_t *middles; /* of each road: the corner that it passes */
    uint32_t *table;
    size_t bytes;
} gmi_hierarchy;

GMI_INLINE uint32_t gmi_open_weight(const gmi_hierarchy *index, gm_cell a, gm_cell b) {
    uint32_t across = (uint32_t)abs(a.x - b.x);
    uint32_t down = (uint32_t)abs(a.y - b.y);
    uint32_t both = across < down ? across : down;
    return index->diagonal * both + index->straight * (across + down - 2 * both);
}

/* The spans of the stretch that a position lies in, and its place there. */
typedef struct gmi_spans {
    const uint32_t *first, *end;
    uint32_t offset;
} gmi_spans;

/* A start or a goal reads line 0 and, if the piece has diagonals, line 1. */
GMI_INLINE gmi_spans gmi_spans_at(const gmi_hierarchy *index, bool has_diagonals, bool is_goal,
                                  int line, gm_cell cell) {
    int direction = (is_goal ? GMI_EAST : has_diagonals ? 1 : GMI_SOUTH) + 2 * line;
    gmi_line_place place = gmi_line_place_of(index->width, index->height, direction, cell);
    const uint32_t *first = index->first_span + place.stretch;
    return (gmi_spans){index->spans + first[0], index->spans + first[1], place.offset};
}

GMI_INLINE bool gmi_span_covers(uint32_t span, uint32_t offset) {
    return (offset >= (span >> 4 & 15)) & (offset <= (span & 15));
}

/* The distances from a corner of the core, to be read at `corner - (count - core)`. */
GMI_INLINE const uint32_t *gmi_core_row(const gmi_hierarchy *index, uint32_t corner) {
    return index->table + (size_t)(corner - (index->count - index->core)) * index->core;
}

/* How long building may take, and whom to tell. */
typedef struct gmi_commission {
    double work; /* that the index would spare, in the units of a budget */
    gmi_budget *budget;
    void (*progress)(void *context, double done); /* the share, at most a hundred times */
    void *context;
} gmi_commission;

/* Whether a hierarchy can serve this graph, whatever it would cost. */
bool gmi_hierarchy_suits(const gmi_graph *graph);

/* Builds a hierarchy of the forward graph, which must suit, if that pays and it fits in memory;
 * else *index is NULL. GM_OK, GM_CANCELLED or GM_NO_MEMORY. */
gm_status gmi_hierarchy_build(gmi_workspace *space, const gmi_commission *commission,
                              gmi_hierarchy **index);
void gmi_hierarchy_free(const gm_allocator *allocator, gmi_hierarchy *index);

#endif
