/* lattice.h: A* over the single planes of tiles, for pieces with many headings and long moves.
 *
 * Such a piece reaches the planes of one tile at very different costs, so a visit to all of them
 * mostly redoes what has not changed. Here each plane of each tile waits on its own, and a visit
 * follows only the edges from its rows that have changed. */
#ifndef GMI_SEARCH_LATTICE_LATTICE_H
#define GMI_SEARCH_LATTICE_LATTICE_H

#include "program/spans.h"
#include "search/lattice/guide.h"

extern const gmi_engine gmi_lattice_engine;

/* Whether the engine takes the usual single plans on a graph. It reads no landmarks. */
bool gmi_lattice_suits(const gmi_graph *graph, const gmi_tuning *tuning);

typedef struct gmi_lattice {
    gmi_workspace *space;
    const gmi_task *task;
    gmi_labels *labels;
    uint64_t version; /* of the lowering that the next two were made from */
    gmi_pace pace;
    gmi_span_table spans;
    gmi_heuristic heuristic;
    gmi_guide guide;
    gmi_tiles probe;
    enum {
        GMI_LATTICE_MARKING,
        GMI_LATTICE_GUIDING,
        GMI_LATTICE_SEEDING,
        GMI_LATTICE_SEARCHING,
        GMI_LATTICE_PROBING,
        GMI_LATTICE_FINISHING
    } phase;
    gmi_heap waiting;
    double limit; /* in units, of a plan with its extras */
    gmi_best best;
    uint64_t visits;
} gmi_lattice;

/* After a tile's planes come a sheet of lower bounds, and then for each plane its changed rows and
 * its key. */
static inline int32_t gmi_lattice_lanes(int32_t planes) {
    return (planes + 1) * GMI_SHEET +
           (2 * planes + 2 * GMI_SIDE - 1) / (2 * GMI_SIDE) * (2 * GMI_SIDE);
}

/* Gives the marked tiles their bounds, and the seeds their labels. False if there is no memory. */
bool gmi_lattice_seed(gmi_lattice *lattice);

/* GM_OK once nothing that waits can matter; GM_PAUSED if the budget is spent or there have been so
 * many visits in all; GM_CANCELLED or GM_NO_MEMORY. */
gm_status gmi_lattice_run(gmi_lattice *lattice, gmi_budget *budget, uint64_t most_visits);

#endif
