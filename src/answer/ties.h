/* ties.h: chooses among all the cheapest plans the one that reverses least and, if asked, keeps
 * nearest to a line. */
#ifndef GMI_ANSWER_TIES_H
#define GMI_ANSWER_TIES_H

#include "answer/previous.h"
#include "base/heap.h"

typedef struct gmi_tie_step {
    gmi_previous previous;
    double penalty; /* from here to the goal */
    uint32_t next;  /* toward the goal; a goal has its own index */
} gmi_tie_step;

/* Start from all zeros and the lister's allocator. */
typedef struct gmi_ties {
    gmi_lister lister;
    GMI_ARRAY(gmi_tie_step) steps;
    gmi_heap waiting;
    gmi_table settled;
    bool has_line;
    gm_cell line[2];
    uint64_t turn;
} gmi_ties;

/* Whether the piece can reverse for no more than it pays to drive as far forward. Only then is a
 * plan that reverses likely to tie with one that does not. */
bool gmi_reverses_freely(const gm_piece *piece);

/* For a result that kept its ties. The plan ends at `end` or, if that is NULL, at a cheapest goal.
 * `line` is NULL or has two ends. False if there is no memory. */
bool gmi_ties_begin(gmi_ties *ties, const gmi_result *result, const gmi_node *end,
                    const gm_cell *line);

/* GM_OK with the path set, but for its cost; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_ties_run(gmi_ties *ties, gmi_budget *budget, gmi_path *path);

void gmi_ties_release(gmi_ties *ties);

#endif
