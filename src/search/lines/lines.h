/* lines.h: Dijkstra's search for pieces with rides, in time and memory that follow the cells.
 *
 * It searches the compact graph, where a ride pays the same however far it goes. Rays are cast in
 * the order of their cost, so the first ray of a ride to pass a position is the cheapest that ever
 * will. The position is then *covered* for that ride, and later rays skip it.
 *
 * A ray is always counted at the position where it would land.
 *
 * Invariant: where an unlimited ride has covered a position, it has covered the rest of its run. */
#ifndef GMI_SEARCH_LINES_LINES_H
#define GMI_SEARCH_LINES_LINES_H

#include "base/radix.h"
#include "search/engine.h"

extern const gmi_engine gmi_lines_engine;

/* The work that the tiles get for a task, before it is handed to the lines. UINT64_MAX if it never
 * is. The piece must be lowered in the task's direction. */
uint64_t gmi_lines_patience(const gmi_workspace *space, const gmi_task *task);

/* What one ride knows of a block. The bits are turned so that a ray runs up the bits of one word.
 * A diagonal that leaves by the side shares its word with the one that enters opposite. */
typedef struct gmi_line_bits {
    uint64_t enters[GMI_BLOCK]; /* where a ray may begin; with no limit, less what is covered */
    uint64_t passes[GMI_BLOCK]; /* where it may come by one more step */
    uint64_t uncovered[GMI_BLOCK];
    uint64_t lands[GMI_BLOCK]; /* where it may land, and no ride of its price has */
} gmi_line_bits;

/* In place of a number of steps: all is covered up to where the next step is illegal. */
enum { GMI_TO_THE_END = UINT16_MAX };

/* Where one ray has covered new positions in one block. */
typedef struct gmi_landings {
    uint32_t ride;
    uint32_t hint; /* of a landing at x, y */
    double key;
    uint64_t positions; /* in the word of... */
    int32_t x, y;       /* ...this one, which comes after none of them */
} gmi_landings;

enum { GMI_LANDINGS_IN_A_PAGE = 15 };

/* They are in the order of their keys. */
typedef struct gmi_landing_page {
    struct gmi_landing_page *next;
    size_t count;
    gmi_landings items[GMI_LANDINGS_IN_A_PAGE];
} gmi_landing_page;

/* After the bits come the *skips* of the limited rides. Each line has one: how many positions
 * beyond the block are known to be passable and covered. They are the parents of a union-find. */
typedef struct gmi_line_block {
    gmi_block head;
    gmi_block *tiles;                         /* the cache's, which all have labels */
    uint32_t linked;                          /* a bit for each of those that a link leaves */
    gmi_landing_page *first_page, *last_page; /* of the landings that it is owed */
    struct gmi_line_block *next_owed;
    gmi_line_bits bits[];
} gmi_line_block;

/* The three edges of a transient plane. */
typedef struct gmi_line_ride {
    const gmi_edge *enter, *within, *land;
    gm_cell step, reach; /* the latter from a node to its first landing */
    int32_t landings;    /* the most of one ray, or 0 for no limit */
    bool leaps;          /* its step is longer than one cell, so each position counts as a line */
    uint32_t spot[3];    /* see gmi_line_spot_of */
    uint32_t first_spot; /* in place of the last of those, gives the spot of the first landing */
    uint32_t first_hint; /* of its first landing */
    size_t index, skips; /* of its bits, and of its first skip */
    const struct gmi_line_ride
        *alike; /* the next in a ring of those that land in the same pose at the same price */
} gmi_line_ride;

/* What leads on from a pose. */
typedef struct gmi_line_pose {
    size_t first_step, end_step, first_ride, end_ride;
    bool pays_first; /* some ride is paid on entering, as in reverse */
    bool pays_alike; /* all weigh the same on entering */
} gmi_line_pose;

typedef struct gmi_line_ray {
    const gmi_line_ride *ride; /* NULL once it is over */
    gmi_line_block *block;
    int32_t x, y;  /* where it has come to */
    int32_t left;  /* of its landings, with that one */
    int32_t taken; /* steps within its plane */
} gmi_line_ray;

typedef struct gmi_line_node {
    gmi_line_block *block;
    int32_t x, y, pose;
} gmi_line_node;

/* Effort is counted in tests of one bit, more or less. */
enum { GMI_EFFORT_OF_A_UNIT = 256, GMI_EFFORT_OF_A_NODE = 8 };

typedef struct gmi_lines {
    gmi_workspace *space;
    const gm_allocator *allocator;
    const gmi_task *task;
    gmi_lowered *lowered;
    gmi_labels *labels;

    /* Derived from the graph. */
    const gmi_lowered *listed; /* which, and... */
    uint64_t version;          /* ...as of when */
    GMI_ARRAY(gmi_line_pose) poses;
    GMI_ARRAY(gmi_edge) steps; /* the edges between poses */
    GMI_ARRAY(gmi_line_ride) rides;
    size_t skip_count; /* of a block */
    int32_t furthest;  /* no ride's reach is longer, along either axis */
    double lightest;   /* no edge into a pose weighs less */
    /* A ray's landings have nothing to do for less than so much above its key: where no links
     * leave, and anywhere. */
    double delay, linked_delay;

    gmi_block_grid grid; /* made afresh by each search */
    bool is_marked;      /* ends that lie all over the map are, too */
    size_t next_mark;    /* whose seeds are yet to be queued */
    gmi_radix waiting; /* nodes, by the bits of the units at which each next has something to do */
    /* The node in hand, which casts the rides that it enters for `key` units. */
    gmi_line_node node;
    double key;
    size_t next_ride, end_ride;
    gmi_line_ray ray;
    gmi_line_block *first_owed; /* the blocks with landings to make, before a key passes... */
    double deadline;            /* ...this */
    bool is_landing;
    gmi_pool pages;

    double limit; /* in units, of a plan with its extras */
    double bound; /* a plan that weighs more cannot matter */
    GMI_ARRAY(gmi_best) bests;
    size_t unmet;
    uint64_t effort; /* since the last unit of work */
    uint64_t work;
    bool outgrew_lanes, failed;
} gmi_lines;

/* Where a position lies among a ride's bits. */
typedef struct gmi_line_spot {
    uint32_t word, bit;
} gmi_line_spot;

GMI_INLINE gmi_line_spot gmi_line_spot_of_sum(uint32_t both) {
    return (gmi_line_spot){both >> 16 & 63, both & 63};
}

/* Word and bit are both linear in x and y, modulo 64, so one sum holds them in its two halves. */
GMI_INLINE gmi_line_spot gmi_line_spot_of(const gmi_line_ride *ride, int32_t x, int32_t y) {
    return gmi_line_spot_of_sum((uint32_t)(x & 63) * ride->spot[0] +
                                (uint32_t)(y & 63) * ride->spot[1] + ride->spot[2]);
}

/* ---- moves.c ---- */

/* Lists the graph's steps and rides by pose. False if there is no memory. */
bool gmi_lines_list_moves(gmi_lines *lines);

/* ---- blocks.c ---- */

/* For a position whose block is missing. NULL if it is off the map; a failure also sets `failed`.
 */
gmi_line_block *gmi_lines_fill_block(gmi_lines *lines, int32_t x, int32_t y);

GMI_INLINE gmi_line_block *gmi_lines_block(gmi_lines *lines, int32_t x, int32_t y) {
    gmi_block *block = gmi_blocks_find(&lines->grid, x >> 6, y >> 6);
    return GMI_LIKELY(block) ? (gmi_line_block *)block : gmi_lines_fill_block(lines, x, y);
}

/* The same for a position some way from a node. */
GMI_INLINE gmi_line_block *gmi_lines_block_near(gmi_lines *lines, gmi_line_node node, gm_cell at) {
    return GMI_LIKELY(!(((at.x ^ node.x) | (at.y ^ node.y)) >> 6))
               ? node.block
               : gmi_lines_block(lines, at.x, at.y);
}

GMI_INLINE uint16_t *gmi_line_skips(const gmi_lines *lines, gmi_line_block *block) {
    return (uint16_t *)(block->bits + lines->rides.count);
}

/* ---- cast.c ---- */

/* Casts the rays of the node in hand, until they are over or a unit of work is done. */
void gmi_lines_cast(gmi_lines *lines);

/* Spreads some of the open bucket, and drops the nodes whose rays would find everything covered. */
void gmi_lines_spread(gmi_lines *lines);

/* ---- land.c ---- */

/* Gives a block one more page of landings. A failure sets `failed`. */
gmi_landing_page *gmi_lines_add_page(gmi_lines *lines, gmi_line_block *block);

/* Makes a page of the landings that are owed, and sets `is_landing` if more are. */
void gmi_lines_land(gmi_lines *lines);

/* ---- run.c ---- */

/* GM_OK once nothing that waits can matter, or a sum has outgrown the lanes; or GM_PAUSED,
 * GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_lines_run(gmi_lines *lines, gmi_budget *budget);

#endif
