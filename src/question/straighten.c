/* straighten.c: wherever a plan turns back along an axis, tries to walk straight at a later state.
 * The walk replaces that stretch if it arrives, and for no more. */
#include "question/straighten.h"

#include "answer/node_set.h"

#include <stdlib.h>

void gmi_straightener_release(gmi_straightener *job) {
    gmi_successors_release(&job->successors, job->allocator);
    gmi_path_release(job->allocator, &job->path);
}

static void study_piece(gmi_straightener *job, const gm_piece *piece) {
    double dearest_straight = -1;
    double cheapest_diagonal = INFINITY;
    const gm_move *move = NULL;
    job->knows_piece = true;
    for (size_t i = 0; (move = gm_piece_move(piece, i)); i++) {
        if (move->kind != GM_PLAIN || abs(move->dx) > 1 || abs(move->dy) > 1) return;
        job->is_staggered |= move->rows != GM_ALL_ROWS;
        if (move->dx && move->dy) cheapest_diagonal = fmin(cheapest_diagonal, move->cost);
        if (!move->dx != !move->dy) dearest_straight = fmax(dearest_straight, move->cost);
    }
    job->swerves = gm_piece_pose_count(piece) == 1 && cheapest_diagonal <= dearest_straight;
}

static int32_t king_steps(gmi_node a, gmi_node b) {
    return gmi_max(abs(a.x - b.x), abs(a.y - b.y));
}

/* The first state at which the plan, from `first` on, has gone both ways along an axis; or 0. */
static size_t find_turn_back(const gmi_path *path, size_t first) {
    gmi_node at = gmi_path_node(path, first);
    gm_cell heading = {0, 0};
    for (size_t i = first; i < path->moves.count; i++) {
        gm_place to = path->moves.items[i].to;
        gm_cell step = {GMI_COMPARE(to.x, at.x), GMI_COMPARE(to.y, at.y)};
        if (step.x * heading.x < 0 || step.y * heading.y < 0) return i + 1;
        heading = (gm_cell){step.x ? step.x : heading.x, step.y ? step.y : heading.y};
        at.x = to.x;
        at.y = to.y;
    }
    return 0;
}

/* The legal step that gets closest to the target, and no further from it along either axis. */
static const gmi_successor *step_toward(const gmi_straightener *job, gmi_node at, gmi_node target) {
    const gmi_successor *best = NULL;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < job->successors.list.count; i++) {
        const gmi_successor *step = &job->successors.list.items[i];
        int32_t across = abs(target.x - step->node.x);
        int32_t down = abs(target.y - step->node.y);
        int64_t distance = (int64_t)gmi_max(across, down) * 4 * GM_MAX_SIDE + across + down;
        if (step->move == GM_LINK || step->node.layer != at.layer ||
            across > abs(target.x - at.x) || down > abs(target.y - at.y) || distance >= least)
            continue;
        best = step;
        least = distance;
    }
    return best;
}

/* Adds a walk in place of the moves from `first` up to `last`. GM_OK, GM_UNREACHABLE with nothing
 * added, or GM_NO_MEMORY. */
static gm_status walk_straight(gmi_straightener *job, gmi_cache *cache, const gmi_path *path,
                               size_t first, size_t last) {
    size_t before = job->path.moves.count;
    gmi_node at = gmi_path_node(path, first);
    gmi_node target = gmi_path_node(path, last);
    double saved = 0;
    for (size_t i = first; i < last && at.layer == target.layer; i++) {
        if (!gmi_list_successors(&job->successors, cache, at, false)) return GM_NO_MEMORY;
        const gmi_successor *step = step_toward(job, at, target);
        if (!step || (size_t)king_steps(step->node, target) >= last - i) break;
        gm_plan_move move =
            gmi_path_move(&cache->lowered[0].graph.net, step->move, step->units, step->is_root);
        saved += path->moves.items[i].cost - move.cost;
        at = step->node;
        if (!gmi_path_append(job->allocator, &job->path, move, at)) return GM_NO_MEMORY;
    }
    if (job->path.moves.count - before == last - first && saved >= -1e-15 * path->cost)
        return GM_OK;
    job->path.moves.count = job->path.layers.count = before;
    return GM_UNREACHABLE;
}

/* The furthest state that a walk of as many moves could reach only by never pausing along one axis.
 * On hexagons that is no test, and any state may do. */
static size_t furthest_in_reach(const gmi_straightener *job, const gmi_path *path, size_t first) {
    size_t last = job->is_staggered ? path->moves.count : first;
    gmi_node from = gmi_path_node(path, first);
    while (last < path->moves.count &&
           (size_t)king_steps(from, gmi_path_node(path, last + 1)) > last - first)
        last++;
    return last;
}

/* Adds the next stretch, straightened or as it is. False if there is no memory. */
static bool straighten_stretch(gmi_straightener *job, gmi_cache *cache, const gmi_path *path) {
    size_t first = job->done;
    size_t turn = find_turn_back(path, first);
    size_t last = turn ? furthest_in_reach(job, path, first) : 0;
    gm_status status = GM_UNREACHABLE;
    while (turn && last >= turn &&
           (status = walk_straight(job, cache, path, first, last)) == GM_UNREACHABLE)
        last = last == turn ? 0 : turn + (last - turn) / 2;
    if (status == GM_NO_MEMORY) return false;
    /* Failing that, begin again half way to the turn. */
    job->done = status == GM_OK ? last : turn ? (first + turn) / 2 : path->moves.count;
    for (; status != GM_OK && first < job->done; first++)
        if (!gmi_path_append(job->allocator, &job->path, path->moves.items[first],
                             gmi_path_node(path, first + 1)))
            return false;
    return true;
}

gm_status gmi_straighten(gmi_straightener *job, gmi_cache *cache, gmi_budget *budget,
                         const gmi_path **path) {
    const gmi_path *given = *path;
    if (!job->knows_piece) study_piece(job, cache->scene.piece);
    if (!job->done) {
        if (!job->swerves || !find_turn_back(given, 0)) return GM_OK;
        if (!gmi_path_make_room(job->allocator, &job->path, given->moves.count, true))
            return GM_NO_MEMORY;
        job->path.start = given->start;
        job->path.cost = given->cost;
    }
    while (job->done < given->moves.count) {
        size_t first = job->done;
        if (!straighten_stretch(job, cache, given)) return GM_NO_MEMORY;
        gm_status status = job->done < given->moves.count
                               ? gmi_budget_spend(budget, 1 + (job->done - first) / 4)
                               : GM_OK;
        if (status != GM_OK) return status;
    }
    *path = &job->path;
    return GM_OK;
}
