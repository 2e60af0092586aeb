/* moves.c: a move as edges.
 *
 * A plain move is one edge, and a ride of a few lengths is an edge for each. A longer ride enters a
 * hidden plane with its first steps and is paid on leaving, since the landing sets the price. With
 * no limit, it goes on within that plane. A plane cannot count, so a limit becomes a chain of
 * planes, each reached by a jump of 1, 2, 4... steps or by none. A compact graph leaves the
 * counting to the search, and has one plane whose edge says how often it may be repeated. There, a
 * ride that pays for each step has only its shortest lengths, which a plan joins up again. */
#include "graph/lower.h"

#include <stdlib.h>

enum { MOST_DIRECT_LENGTHS = 8 };

int32_t gmi_steps_on_map(const gmi_graph *graph, const gm_move *move) {
    int32_t across = move->dx ? (graph->net.width - 1) / abs(move->dx) : INT32_MAX;
    int32_t down = move->dy ? (graph->net.height - 1) / abs(move->dy) : INT32_MAX;
    return gmi_min(across, down);
}

int32_t gmi_lower_mask(gmi_graph *graph, int32_t predicate) {
    if (predicate == GMI_NONE) return GMI_NONE;
    gmi_predicate *kept = &graph->predicates.list.items[predicate];
    if (kept->mask != GMI_NONE) return kept->mask;
    graph->predicates.failed |=
        !GMI_PUSH(graph->predicates.allocator, graph->mask_predicates, predicate);
    graph->reach = gmi_max(graph->reach, kept->reach);
    return kept->mask = graph->net.mask_count++;
}

int32_t gmi_outbox_plane(const gmi_network *net, int32_t pose, int32_t shift) {
    for (size_t i = 0; i < net->outboxes.count; i++)
        if (net->outboxes.items[i].pose == pose && net->outboxes.items[i].shift == shift)
            return net->poses + (int32_t)i;
    return GMI_NONE;
}

/* Whether some of a move's landings are in an outbox. */
static bool may_cross(const gmi_graph *graph, int32_t index) {
    return graph->scene->book.moves[index].shift ||
           graph->bodies[gm_piece_move(graph->net.piece, (size_t)index)->to].touches;
}

/* A slide with `while` mostly takes single steps on ordinary ground. Those get an edge of their
 * own, which a kernel can follow across a whole tile at once. */
static bool forks_after_first_step(const gmi_lowering *job) {
    return job->move->kind == GM_SLIDE && job->rules->while_set != GMI_NONE;
}

/* `start` is where the leg begins, counted from where its mask is read.
 *
 * Labels come into an outbox from another layer when the search runs in reverse, so there neither
 * end of a move that may cross is known to fit. */
static int32_t mask_of_leg(gmi_lowering *job, gmi_leg leg, gm_cell start, bool lands, bool spares) {
    gmi_graph *graph = job->graph;
    gmi_predicates *predicates = job->predicates;
    const gm_move *move = job->move;
    const gmi_body *from = &graph->bodies[move->from];
    const gmi_body *to = &graph->bodies[move->to];
    bool reverse = graph->net.reverse;
    bool begins = leg.from < graph->net.poses;
    bool crosses = may_cross(graph, job->index);
    gm_cell end = {start.x + leg.steps * move->dx, start.y + leg.steps * move->dy};
    gmi_draft draft = gmi_predicates_open(predicates);
    if (leg.steps)
        gmi_require_steps(job, (gmi_steps){begins ? move->from : move->to, start, leg.steps, begins,
                                           !reverse || crosses});
    bool forks = begins && forks_after_first_step(job);
    if (forks) gmi_require_while(job, end, !lands);
    if (lands) gmi_require_landing(job, end, !forks);
    if (job->rules->shift) {
        int32_t shifted = gmi_predicates_close(predicates, draft);
        gmi_require_term(predicates,
                         (gmi_term){GMI_TERM_HOLDS, shifted, job->rules->shift, 1, {0, 0}, {0, 0}});
    } else if (leg.to == move->to) {
        gmi_require_untouched(job, move->to, end);
        if (reverse) gmi_require_holds(predicates, spares ? to->spared : to->unstopped, end);
    } else if (lands) {
        gmi_require_fails(predicates, to->untouched, end);
    }
    if (begins) {
        gmi_require_beginning(job, start);
        if (!move->forced) gmi_require_holds(predicates, from->unforced, start);
        if (!reverse || crosses)
            gmi_require_holds(predicates,
                              reverse  ? from->fit
                              : spares ? from->spared
                                       : from->unstopped,
                              start);
    }
    return gmi_lower_mask(graph, gmi_predicates_close(predicates, draft));
}

static void add_edge(gmi_lowering *job, gmi_leg leg, bool lands) {
    gmi_graph *graph = job->graph;
    if (job->predicates->failed) return;
    gm_cell way = {leg.steps * job->move->dx, leg.steps * job->move->dy};
    gm_cell start = {-way.x, -way.y};
    gmi_edge edge = {.from = leg.from, .to = leg.to, .dx = way.x, .dy = way.y};
    if (graph->net.reverse) {
        edge = (gmi_edge){.from = leg.to, .to = leg.from, .dx = -way.x, .dy = -way.y};
        start = (gm_cell){0, 0};
    }
    edge.move = job->index;
    edge.price = GMI_NONE;
    edge.mask = mask_of_leg(job, leg, start, lands, false);
    if (job->predicates->failed) return;
    gmi_weigh_leg(job, leg, start, lands, &edge);
    job->predicates->failed |= !GMI_PUSH(job->predicates->allocator, graph->net.edges, edge);
    if (!graph->net.seed_planes || edge.from >= graph->net.poses) return;
    edge.from += graph->net.seed_planes;
    edge.mask = mask_of_leg(job, leg, start, lands, true);
    job->predicates->failed |= !GMI_PUSH(job->predicates->allocator, graph->net.edges, edge);
}

/* The last leg of a move: into its pose's plane, into an outbox, or by what it touches into either.
 */
static void add_landing(gmi_lowering *job, int32_t from, int32_t steps) {
    int32_t pose = job->move->to;
    if (!job->rules->shift) add_edge(job, (gmi_leg){from, pose, steps}, true);
    if (may_cross(job->graph, job->index))
        add_edge(
            job,
            (gmi_leg){from, gmi_outbox_plane(&job->graph->net, pose, job->rules->shift), steps},
            true);
}

static int32_t add_hidden_plane(gmi_lowering *job) {
    gmi_graph *graph = job->graph;
    graph->predicates.failed |=
        !GMI_PUSH(graph->predicates.allocator, graph->plane_poses, job->move->to);
    return graph->net.planes++;
}

gmi_lengths gmi_lengths_of(const gmi_graph *graph, const gm_move *move) {
    int32_t room = gmi_steps_on_map(graph, move);
    int32_t limit = move->kind == GM_PLAIN ? 1 : move->kind == GM_RIDE ? move->max_steps : 0;
    gmi_lengths found = {move->kind == GM_RIDE ? move->min_steps : 1,
                         limit ? gmi_min(limit, room) : room, false, !limit || limit >= room};
    found.direct = found.least > room || (limit && found.most - found.least < MOST_DIRECT_LENGTHS);
    return found;
}

/* Whether the labels of a move's hidden plane would only repeat others. */
static bool repeats_labels(const gmi_graph *graph, int32_t index) {
    const gm_move *move = gm_piece_move(graph->net.piece, (size_t)index);
    bool lands_twice = graph->bodies[move->to].touches && !graph->scene->book.moves[index].shift;
    bool pays_on_the_way = move->per_step || (gmi_pays_slope(move) && graph->features.heights);
    return !pays_on_the_way && !lands_twice && !graph->net.seed_planes;
}

/* Whether a limited ride costs just what shorter ones in a row do, and may pause wherever it
 * passes. Its few shortest lengths then add up to all others. */
static bool falls_apart(const gmi_graph *graph, const gm_move *move, gmi_lengths steps) {
    return move->per_step && !steps.direct && !steps.unlimited &&
           steps.least <= MOST_DIRECT_LENGTHS && move->from == move->to &&
           move->rows == GM_ALL_ROWS && !graph->net.has_rules && !graph->features.stops;
}

bool gmi_move_is_transient(const gmi_graph *graph, int32_t index) {
    const gm_move *move = gm_piece_move(graph->net.piece, (size_t)index);
    gmi_lengths steps = gmi_lengths_of(graph, move);
    bool suits_kernel =
        steps.unlimited && steps.least == 1 && abs(move->dx) <= 1 && abs(move->dy) <= 1;
    return !steps.direct && (suits_kernel || graph->is_compact) && repeats_labels(graph, index);
}

bool gmi_compacts_to_poses(const gmi_graph *graph, bool keeps_ties) {
    const gm_move *move = NULL;
    for (int32_t i = 0; (move = gm_piece_move(graph->net.piece, (size_t)i)); i++) {
        if (repeats_labels(graph, i)) continue;
        gmi_lengths steps = gmi_lengths_of(graph, move);
        if (!steps.direct && (keeps_ties || !falls_apart(graph, move, steps))) return false;
    }
    return !graph->net.outboxes.count && !graph->net.seed_planes;
}

static void limit_last_edge(gmi_lowering *job, int32_t steps) {
    gmi_network *net = &job->graph->net;
    if (!job->predicates->failed) net->edges.items[net->edges.count - 1].repeats = steps;
}

void gmi_lower_move(gmi_lowering *job) {
    const gm_move *move = job->move;
    gmi_lengths steps = gmi_lengths_of(job->graph, move);
    job->graph->net.has_free_moves |= move->cost == 0;
    if (job->graph->is_compact && falls_apart(job->graph, move, steps)) {
        for (int32_t length = 2 * steps.least - 1; length >= steps.least; length--) {
            add_landing(job, move->from, length);
            limit_last_edge(job, steps.most);
        }
        return;
    }
    if (steps.direct) {
        for (int32_t length = steps.most; length >= steps.least; length--)
            add_landing(job, move->from, length);
        return;
    }

    if (forks_after_first_step(job)) add_landing(job, move->from, 1);
    int32_t plane = add_hidden_plane(job);
    int32_t spare = steps.unlimited ? 0 : steps.most - steps.least;
    if (steps.unlimited || gmi_move_is_transient(job->graph, job->index)) {
        add_edge(job, (gmi_leg){plane, plane, 1}, false);
        limit_last_edge(job, spare);
        spare = 0;
    }
    add_edge(job, (gmi_leg){move->from, plane, steps.least}, false);
    for (int32_t covered = 0; covered < spare;) {
        int32_t jump = gmi_min(covered + 1, spare - covered);
        int32_t next = add_hidden_plane(job);
        add_edge(job, (gmi_leg){plane, next, jump}, false);
        add_edge(job, (gmi_leg){plane, next, 0}, false);
        covered += jump;
        plane = next;
    }
    add_landing(job, plane, 0);
}
