/* predicate.h: says at which positions something is legal.
 *
 * A predicate holds where all its checks and all its terms do. A check is a rectangle that must be
 * free of some hindrance: footprints, swept cells, fences, arrows, stops and sets of symbols all
 * come down to these. A term says anything else. */
#ifndef GMI_GRAPH_PREDICATE_H
#define GMI_GRAPH_PREDICATE_H

#include "base/table.h"
#include "graph/scene.h"
#include "graph/shape.h"

enum {
    GMI_BLOCK = 64,      /* predicates are evaluated for squares of this side */
    GMI_CHECK_SIDE = 256 /* no check is wider or higher */
};

/* Every cell of `area`, counted from the position, is set in the bitmap. */
typedef struct gmi_check {
    int32_t bitmap;
    gm_rect area;
} gmi_check;

/* In the order of evaluation, which puts the cheap ones first. */
typedef enum gmi_term_kind {
    GMI_TERM_CONDITION, /* the rulebook's move condition `index` holds */
    GMI_TERM_PARITY,    /* `at` lies on the gm_rows `index` */
    /* The predicate `index` holds at `count` offsets: at, at + stride, and so on. It is read in the
     * layer after the shift `other`, which must be legal. */
    GMI_TERM_HOLDS,
    GMI_TERM_FAILS, /* the predicate `index` does not hold at `at` */
    /* A step of the move `index`, from the pose `other` at `at`, keeps within its limits of rise.
     * This is read in the layer where it lands. */
    GMI_TERM_RISE,
    GMI_TERM_UNSTOPPED, /* the scene's `unstopped` names the position in the pose `index` */
    /* The pose `index` may land here: its touches are not refused, and it fits after them. */
    GMI_TERM_LANDS,
    /* From `at`, fewer than `count` strides, each from where the predicate `index` holds, lead to
     * where the predicate `other` does. */
    GMI_TERM_LEADS
} gmi_term_kind;

typedef struct gmi_term {
    int32_t kind, index, other, count;
    gm_cell at, stride;
} gmi_term;

typedef struct gmi_predicate {
    size_t first, count; /* checks, by bitmap and then by width */
    size_t first_term, term_count;
    int32_t reach; /* no cell further from the position, on either axis, matters */
    int32_t mask;  /* its number among the predicates that tiles keep, or GMI_NONE */
} gmi_predicate;

/* Equal predicates are kept once, and GMI_NONE is the one that holds everywhere. A failure to
 * allocate sets `failed`, after which nothing written means anything. */
typedef struct gmi_predicates {
    const gm_allocator *allocator;
    GMI_ARRAY(gmi_predicate) list;
    GMI_ARRAY(gmi_check) checks, open_checks;
    GMI_ARRAY(gmi_term) terms, open_terms;
    gmi_table index;
    bool failed;
} gmi_predicates;

void gmi_predicates_clear(gmi_predicates *predicates);
void gmi_predicates_release(gmi_predicates *predicates);

/* A predicate is opened, given checks and terms, and closed. Others may be written meanwhile. */
typedef struct gmi_draft {
    size_t checks, terms;
} gmi_draft;

static inline gmi_draft gmi_predicates_open(const gmi_predicates *predicates) {
    return (gmi_draft){predicates->open_checks.count, predicates->open_terms.count};
}

/* Returns its index. */
int32_t gmi_predicates_close(gmi_predicates *predicates, gmi_draft draft);

/* Asks for a shape, moved by `at`, to be set in a bitmap all along a straight shift by `sweep`. */
void gmi_require_shape(gmi_predicates *predicates, int32_t bitmap, const gmi_shape *shape,
                       gm_cell at, gm_cell sweep);
void gmi_require_term(gmi_predicates *predicates, gmi_term term);

static inline void gmi_require_holds(gmi_predicates *predicates, int32_t index, gm_cell at) {
    gmi_require_term(predicates, (gmi_term){GMI_TERM_HOLDS, index, 0, 1, at, {0, 0}});
}

static inline void gmi_require_fails(gmi_predicates *predicates, int32_t index, gm_cell at) {
    gmi_require_term(predicates, (gmi_term){GMI_TERM_FAILS, index, 0, 1, at, {0, 0}});
}

#endif
