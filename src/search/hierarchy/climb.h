/* climb.h: searches a hierarchy upward from both ends, and reads the way between them back. */
#ifndef GMI_SEARCH_HIERARCHY_CLIMB_H
#define GMI_SEARCH_HIERARCHY_CLIMB_H

#include "search/hierarchy/hierarchy.h"
#include "search/jumps/route.h"

/* A label is a weight, and below it where the climb came from: a corner, or GMI_FROM_END plus the
 * index of one of its ends. */
#define GMI_FROM_END ((uint32_t)1 << 31)
#define GMI_UNCLIMBED UINT64_MAX

/* A corner of the core that a climb has reached. */
typedef struct gmi_access {
    uint32_t at; /* its place in a row of the table */
    uint32_t weight;
} gmi_access;

/* All zeros is an empty one. */
typedef struct gmi_climb {
    gmi_cell_list ends;
    size_t room; /* for so many corners */
    uint64_t *labels;
    uint64_t *waiting; /* a bit for each corner, and then one for each word of those */
    uint32_t *reached; /* in order of rank, so those of the core are last */
    uint32_t reached_count, below_core;
    gmi_access *accesses; /* scratch for a meeting */
} gmi_climb;

void gmi_climb_release(const gm_allocator *allocator, gmi_climb *climb);

/* Forgets the last climb, and makes room for one in this index. False if there is no memory. */
bool gmi_climb_reset(const gm_allocator *allocator, gmi_climb *climb, const gmi_hierarchy *index);

/* Begins to fetch the spans of a start and a goal, which are seldom in the CPU's caches. */
void gmi_climb_prefetch(const gmi_hierarchy *index, bool has_diagonals, const gm_cell ends[2]);

/* Climbs from the ends, which are starts or goals, as far as the core. */
void gmi_climb_from_ends(gmi_climb *climb, const gmi_hierarchy *index, bool has_diagonals,
                         bool are_goals);

/* The cheapest way between two climbs. Its summits are one corner, or two of the core. */
typedef struct gmi_meeting {
    uint32_t weight; /* UINT32_MAX if there is none */
    uint32_t summits[2];
} gmi_meeting;

gmi_meeting gmi_climbs_meet(gmi_climb *climbs, const gmi_hierarchy *index);

/* Whether so many goals are worth a pass over every corner. */
bool gmi_row_pays(const gmi_hierarchy *index, size_t goals);

/* Sets the weight of the way from a climb's starts to each corner, or GMI_NO_WAY. */
void gmi_row_fill(uint32_t *restrict weights, const gmi_climb *climb, const gmi_hierarchy *index);

/* The weight that a meeting with a climb from these goals would have. */
uint32_t gmi_row_weight(const uint32_t *weights, const gmi_hierarchy *index, bool has_diagonals,
                        const gmi_cell_list *goals);

/* A part of a way, up to a corner: a road, or a crossing of the core. */
typedef struct gmi_hop {
    uint32_t to, weight;
    bool crosses_core;
} gmi_hop;

/* Scratch, and what was read back. All zeros is an empty one. */
typedef struct gmi_descent {
    GMI_ARRAY(gmi_hop) hops;
    gmi_jump_route route;
    uint64_t diagonals;
} gmi_descent;

/* Sets the route of a meeting or, if it is not wanted, only counts the diagonal steps. False if
 * there is no memory. */
bool gmi_descend(gmi_descent *descent, const gm_allocator *allocator, const gmi_hierarchy *index,
                 const gmi_climb *climbs, gmi_meeting meeting, bool wants_route);

#endif
