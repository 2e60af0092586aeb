/* forced.c: where a forced move is legal, as a predicate of the position that it begins at. */
#include "graph/lower.h"

static int32_t lower_legality(gmi_lowering *job) {
    static const gm_cell here = {0, 0};
    gmi_graph *graph = job->graph;
    gmi_predicates *predicates = job->predicates;
    const gm_move *move = job->move;
    gmi_lengths steps = gmi_lengths_of(graph, move);
    gmi_draft draft = gmi_predicates_open(predicates);
    if (steps.least > steps.most) {
        gmi_require_fails(predicates, GMI_NONE, here);
        return gmi_predicates_close(predicates, draft);
    }
    gmi_require_landing(job, here, true);
    if (graph->bodies[move->to].touches && graph->scene->book.touches_can_fail) {
        gmi_require_term(predicates, (gmi_term){.kind = GMI_TERM_LANDS, .index = move->to});
        graph->reads_values = true;
    }
    int32_t landing = gmi_predicates_close(predicates, draft);
    gmi_require_steps(job, (gmi_steps){move->to, here, 1, false, true});
    int32_t onward = gmi_predicates_close(predicates, draft);

    gmi_require_steps(job, (gmi_steps){move->from, here, steps.least, true, true});
    gm_cell first = {steps.least * move->dx, steps.least * move->dy};
    /* A slide ends somewhere, so only `onto` and touches can make it illegal once it has begun. */
    bool may_fail = job->rules->onto_set != GMI_NONE || graph->reads_values;
    if (may_fail)
        gmi_require_term(predicates, (gmi_term){GMI_TERM_LEADS,
                                                onward,
                                                landing,
                                                steps.most - steps.least + 1,
                                                first,
                                                {move->dx, move->dy}});
    int32_t shifted = gmi_predicates_close(predicates, draft);
    gmi_require_term(predicates,
                     (gmi_term){GMI_TERM_HOLDS, shifted, job->rules->shift, 1, here, here});
    gmi_require_beginning(job, here);
    return gmi_predicates_close(predicates, draft);
}

int32_t gmi_lower_unforced(gmi_lowering *job, int32_t pose) {
    if (!job->graph->scene->book.has_forced) return GMI_NONE;
    gmi_draft draft = gmi_predicates_open(job->predicates);
    const gm_move *move = NULL;
    for (int32_t i = 0; (move = gm_piece_move(job->graph->net.piece, (size_t)i)); i++) {
        if (!move->forced || move->from != pose) continue;
        gmi_take_move(job, i);
        gmi_require_fails(job->predicates, lower_legality(job), (gm_cell){0, 0});
    }
    return gmi_predicates_close(job->predicates, draft);
}
