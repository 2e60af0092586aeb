/* rulebook.h: a piece's rules, sorted out for lowering. It knows no map.
 *
 * Equal conditions, sets of symbols and shifts are kept once, so that the images of a move share
 * their masks. */
#ifndef GMI_GRAPH_RULEBOOK_H
#define GMI_GRAPH_RULEBOOK_H

#include "graph/counters.h"

enum { GMI_NONE = -1 };

/* A layer is a floor of the map together with the values of the piece's counters: z in the high
 * half, and the packed values in the low. It is 0 for a piece without counters on one floor. */
typedef uint64_t gmi_layer;

static inline gmi_layer gmi_layer_of(int32_t z, uint32_t values) {
    return (uint64_t)z << 32 | values;
}

static inline int32_t gmi_layer_z(gmi_layer layer) {
    return (int32_t)(layer >> 32) & (GM_MAX_LAYERS - 1);
}

static inline uint32_t gmi_layer_values(gmi_layer layer) {
    return (uint32_t)layer;
}

/* Flags that turn a layer into a question about all values: a terrain rule with a condition then
 * holds if it opens a cell, or never. */
#define GMI_BEST_VALUES ((gmi_layer)1 << 63)
#define GMI_NO_VALUES ((gmi_layer)1 << 62)
/* A flag that reads the bare map, without blockers, allies, stops and units. */
#define GMI_NO_OVERLAYS ((gmi_layer)1 << 61)

/* What a move does to the layer, before any touch. */
typedef struct gmi_shift {
    gm_effects effects;
    int32_t dz;
} gmi_shift;

typedef struct gmi_symbol_set {
    const char *const *symbols;
    size_t count;
} gmi_symbol_set;

/* Indices into the rulebook. Shift 0 changes nothing; the others may be GMI_NONE. */
typedef struct gmi_move_rules {
    int32_t shift, condition;
    int32_t from_set, onto_set, while_set;
} gmi_move_rules;

typedef GMI_ARRAY(gm_condition) gmi_condition_list;

typedef struct gmi_rulebook {
    const gm_piece *piece;
    gmi_counters counters;
    bool has_rules; /* some move does more than footprints, walls and terrain can say */
    bool has_forced, has_slides, has_posed_touches;
    bool touches_can_fail; /* a touch may make a move illegal */
    gmi_condition_list move_conditions, terrain_conditions;
    GMI_ARRAY(gmi_shift) shifts;
    GMI_ARRAY(gmi_symbol_set) sets;
    gmi_move_rules *moves;
    GMI_ARRAY(int32_t) touch_sets;
    /* For each counter, 1 if more of it can never hurt, -1 if less cannot, and otherwise 0. */
    int8_t better[GM_MAX_COUNTERS];
    bool has_order;                   /* some are not 0, and ranks fit a word */
    uint64_t rank_guards, rank_exact; /* the bit above each field; the fields that must be equal */
} gmi_rulebook;

/* Release the book even if this fails. */
bool gmi_rulebook_init(gmi_rulebook *book, const gm_piece *piece, const gm_allocator *allocator);
void gmi_rulebook_release(gmi_rulebook *book, const gm_allocator *allocator);

static inline bool gmi_limits_rise(const gm_move *move) {
    return move->min_rise > -GM_MAX_COST || move->max_rise < GM_MAX_COST;
}

static inline bool gmi_pays_slope(const gm_move *move) {
    return move->climb > 0 || move->descend > 0;
}

static inline bool gmi_touch_is_for(const gm_touch *touch, int32_t pose) {
    return touch->pose == GM_ANY_POSE || touch->pose == pose;
}

/* Whether a touch rule, if met with these values, would change them or forbid the move. */
bool gmi_touch_is_live(const gmi_rulebook *book, const gm_touch *touch, uint32_t values);

/* ---- dominance.c ---- */

/* Sets `better`, `has_order` and the masks of ranks. */
void gmi_find_counter_order(gmi_rulebook *book);

/* A rank has a field for each counter, in which more is better. */
uint64_t gmi_values_rank(const gmi_rulebook *book, uint32_t values);

/* Whether a piece of rank `a` can do all that one of the different rank `b` can, and as cheaply. A
 * field of `b` that is greater borrows its guard bit. */
static inline bool gmi_rank_dominates(const gmi_rulebook *book, uint64_t a, uint64_t b) {
    return (((a | book->rank_guards) - b) & book->rank_guards) == book->rank_guards &&
           !((a ^ b) & book->rank_exact) && a != b;
}

#endif
