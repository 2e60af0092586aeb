/* oracle_count.c: counts cheapest plans as the paths through the moves that lose nothing.
 *
 * We peel that graph from the starts in topological order. What cannot be peeled lies on or beyond
 * a cycle, so the count is infinite exactly when a cheapest goal is left over. */
#include "ledger.h"
#include "oracle.h"

#include <stdlib.h>

typedef struct node {
    gm_count ways;
    int32_t unpeeled_arrivals;
    int64_t last_listing; /* so that parallel moves count once */
} node;

typedef struct tight_graph {
    rules *game;
    const gm_query *query;
    const double *units;
    double best, slack;
    node *nodes;
    int64_t listings;
} tight_graph;

static bool in_graph(const tight_graph *graph, int32_t state) {
    return graph->units[state] <= graph->best + graph->slack;
}

/* Leaves the distinct successors at the front of game->landings, and returns how many. */
static size_t list_successors(tight_graph *graph, int32_t from) {
    rules *game = graph->game;
    if (!oracle_may_leave(game, graph->query, from)) return 0;
    rules_landings(game, from);
    graph->listings++;
    size_t count = 0;
    for (size_t i = 0; i < game->landing_count; i++) {
        landing move = game->landings[i];
        node *to = &graph->nodes[move.state];
        if (!in_graph(graph, move.state) || to->last_listing == graph->listings) continue;
        if (graph->units[from] + move.units > graph->units[move.state] + graph->slack) continue;
        to->last_listing = graph->listings;
        game->landings[count++] = move;
    }
    return count;
}

static void add_ways(gm_count *sum, gm_count more) {
    if (more.kind == GM_COUNT_OVERFLOW || more.plans > UINT64_MAX - sum->plans)
        sum->kind = GM_COUNT_OVERFLOW;
    else
        sum->plans += more.plans;
}

static void peel(tight_graph *graph) {
    rules *game = graph->game;
    for (int32_t from = 0; from < game->states; from++)
        for (size_t i = in_graph(graph, from) ? list_successors(graph, from) : 0; i--;)
            graph->nodes[game->landings[i].state].unpeeled_arrivals++;

    int32_t *ready = must_allocate((size_t)game->states, sizeof *ready);
    size_t ready_count = 0;
    for (int32_t start = 0; start < game->states; start++) {
        if (!in_graph(graph, start) ||
            oracle_start_units(game, graph->query, start) > graph->units[start] + graph->slack)
            continue;
        graph->nodes[start].ways.plans = 1;
        if (!graph->nodes[start].unpeeled_arrivals) ready[ready_count++] = start;
    }
    while (ready_count) {
        int32_t from = ready[--ready_count];
        for (size_t i = list_successors(graph, from); i--;) {
            int32_t to = game->landings[i].state;
            add_ways(&graph->nodes[to].ways, graph->nodes[from].ways);
            if (--graph->nodes[to].unpeeled_arrivals == 0) ready[ready_count++] = to;
        }
    }
    free(ready);
}

bool oracle_count(rules *game, const gm_query *query, const double *from_starts, double best,
                  gm_count *count) {
    /* Under 500, unequal sums of whole numbers and sqrt2 differ by over one part in a million. */
    bool decimal = game->precision == PRICES_DECIMAL;
    if (game->precision == PRICES_FLOAT || best > (decimal ? 1e14 : 500)) return false;
    node *nodes = must_allocate((size_t)game->states, sizeof *nodes);
    tight_graph graph = {game, query, from_starts, best, decimal ? 0 : 1e-9, nodes, 0};
    peel(&graph);

    bool infinite = false;
    *count = (gm_count){GM_COUNT_EXACT, 0};
    for (int32_t goal = 0; goal < game->states; goal++) {
        if (!in_graph(&graph, goal) ||
            from_starts[goal] + oracle_goal_units(game, query, goal) > best + graph.slack)
            continue;
        infinite |= nodes[goal].unpeeled_arrivals > 0;
        add_ways(count, nodes[goal].ways);
    }
    if (infinite) count->kind = GM_COUNT_INFINITE;
    free(nodes);
    return true;
}
