/* terms.h: what a query asks of a plan: where it may begin, pass, rest and end. */
#ifndef GMI_CHECK_TERMS_H
#define GMI_CHECK_TERMS_H

#include "check/counters.h"
#include "check/region.h"
#include "map/map.h"

typedef struct gmi_plan_terms {
    const gm_map *map;
    const gm_piece *piece;
    gm_query query;
    gmi_lookup marks[GM_STOP + 1]; /* blockers, allies and stops, by gm_contact */
} gmi_plan_terms;

/* How much of the query's `via` and `visits` a plan has met. */
typedef struct gmi_errands {
    size_t vias;
    uint32_t visits; /* a bit for each */
} gmi_errands;

/* Refuses a bad query; `query` may be NULL. Close it either way. */
gm_status gmi_plan_terms_open(gmi_plan_terms *terms, const gm_map *map, const gm_piece *piece,
                              const gm_query *query, gm_error *error);
void gmi_plan_terms_close(gmi_plan_terms *terms);

/* Finds a blocker, an ally or a stop in a region that is inside the map. Units count too. */
bool gmi_finds_contact(const gmi_plan_terms *terms, gm_contact contact, gmi_region region,
                       int32_t layer, gm_cell *met);

bool gmi_has_starts(const gmi_plan_terms *terms);
bool gmi_has_goals(const gmi_plan_terms *terms);

/* The least that it costs to start or to end at a placement, or -1 if the query does not allow it.
 * Allies and `goal if` are the caller's affair. */
double gmi_cost_to_start(const gmi_plan_terms *terms, gm_place place, int32_t layer);
double gmi_cost_to_end(const gmi_plan_terms *terms, gm_place place, int32_t layer);

/* Notes what a piece meets by resting at a placement. */
void gmi_run_errands(const gmi_plan_terms *terms, gm_place place, int32_t layer,
                     gmi_errands *errands);

#endif
