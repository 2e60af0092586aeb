/* previous.h: the cheapest plans of a result, as a graph of states: the goals where they end, and
 * the whole moves that lead to each state. Counting, listing and choosing among them all walk it.
 */
#ifndef GMI_ANSWER_PREVIOUS_H
#define GMI_ANSWER_PREVIOUS_H

#include "answer/plan.h"

/* How far a list of the labelled states that meet a goal has got. It starts at all zeros. */
typedef struct gmi_goal_cursor {
    size_t next_tile;
    const gmi_mark *mark;
    int32_t lane;
} gmi_goal_cursor;

/* Finds the next, and what ending there adds. A state comes up once for each goal that it meets. */
bool gmi_next_goal(const gmi_labels *labels, gmi_goal_cursor *cursor, gmi_labelled *goal,
                   double *extra);

/* A state, and the move by which it leads to the one that was asked about. */
typedef struct gmi_previous {
    gmi_labelled state;
    int32_t move; /* an index, GM_LINK, or GM_NO_MOVE for a goal */
    bool is_root;
    double units;
} gmi_previous;

typedef GMI_ARRAY(gmi_previous) gmi_previous_list;

/* Start from all zeros, an allocator and labels that kept their ties. */
typedef struct gmi_lister {
    const gm_allocator *allocator;
    const gmi_labels *labels;
    gmi_previous_list found; /* each call adds to its end */
    gmi_previous_list hidden;
    gmi_table listed;
} gmi_lister;

/* These list each state once, however many moves or goals it is there for. False if there is no
 * memory. */
bool gmi_list_cheapest_goals(gmi_lister *lister, double best_units);
bool gmi_list_previous(gmi_lister *lister, gmi_labelled state);

void gmi_lister_release(gmi_lister *lister);

/* Sets a path, but for its cost, from a chain that begins with a seed and ends with a goal. */
bool gmi_path_of_chain(const gm_allocator *allocator, const gmi_network *net,
                       const gmi_previous *chain, size_t count, gmi_path *path);

/* Answers that handle states one at a time count so many of them as a unit of work. */
enum { GMI_STATES_IN_A_UNIT = 8 };

static inline gm_status gmi_spend_on_state(gmi_budget *budget, uint64_t turn) {
    return turn % GMI_STATES_IN_A_UNIT ? GM_OK : gmi_budget_spend(budget, 1);
}

#endif
