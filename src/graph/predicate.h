/* predicate.h: says at which positions something is legal, as rectangles that must be free of some
 * hindrance. Footprints, swept cells, fences, arrows and stops all come down to these. */
#ifndef GMI_GRAPH_PREDICATE_H
#define GMI_GRAPH_PREDICATE_H

#include "base/table.h"
#include "graph/scene.h"
#include "graph/shape.h"

enum {
    GMI_NONE = -1,
    GMI_BLOCK = 64,      /* predicates are evaluated for squares of this side */
    GMI_CHECK_SIDE = 256 /* no check is wider or higher */
};

/* Every cell of `area`, counted from the position, is set in the bitmap. */
typedef struct gmi_check {
    int32_t bitmap;
    gm_rect area;
} gmi_check;

/* Another predicate, at `count` offsets from the position: at, at + stride, and so on. */
typedef struct gmi_part {
    int32_t predicate, count;
    gm_cell at, stride;
} gmi_part;

enum { GMI_PART_STEPS, GMI_PART_LEAVE, GMI_PART_UNLESS, GMI_PARTS };

/* What a predicate asks beyond its checks. All zeros asks nothing. */
typedef struct gmi_terms {
    gmi_part parts[GMI_PARTS]; /* the last must fail, the others hold */
    int32_t rows;              /* a gm_rows */
    int32_t exempts_seeds;     /* if so, it also holds at seeds in `seed_pose`... */
    int32_t seed_pose;
    int32_t seed_predicate; /* ...where this predicate does */
} gmi_terms;

typedef struct gmi_predicate {
    size_t first, count; /* checks, by bitmap and then by width */
    gmi_terms terms;
    int32_t reach; /* no cell further from the position, on either axis, matters */
    int32_t mask;  /* its number among the predicates that tiles keep, or GMI_NONE */
} gmi_predicate;

/* Equal predicates are kept once. A predicate is written by adding checks, then closed. A failure
 * to allocate sets `failed`, after which nothing written means anything. */
typedef struct gmi_predicates {
    const gm_allocator *allocator;
    GMI_ARRAY(gmi_predicate) list;
    GMI_ARRAY(gmi_check) checks;
    size_t closed_checks;
    gmi_table index;
    bool failed;
} gmi_predicates;

void gmi_predicates_clear(gmi_predicates *predicates);
void gmi_predicates_release(gmi_predicates *predicates);

/* Asks for a shape to be set in a bitmap all along a straight shift by `sweep`. */
void gmi_predicates_require(gmi_predicates *predicates, int32_t bitmap, const gmi_shape *shape,
                            gm_cell sweep);

/* The predicate's index, or GMI_NONE if it holds everywhere. `terms` may be NULL. */
int32_t gmi_predicates_close(gmi_predicates *predicates, const gmi_terms *terms);

#endif
