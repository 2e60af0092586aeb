/* ties.c: Dijkstra's search back from the goals, over the cheapest plans alone, by a penalty.
 *
 * Among equal penalties the newest step goes first, and the newest repeats the last move. So where
 * nothing is penalised, the search follows one plan in straight runs and looks at no other. */
#include "answer/ties.h"

/* A cell in reverse weighs as much as a move that strays a hundred cells from the line. */
#define REVERSING_PENALTY 1e4

/* How far a move goes the way that the piece faces, if it faces any; negative in reverse. The
 * facing is rounded to an eighth, which needs no trigonometry and so is the same on every CPU. */
static double drive_of(const gm_piece *piece, int32_t from, double dx, double dy) {
    static const gm_cell ahead[8] = {{1, 0},  {1, -1}, {0, -1}, {-1, -1},
                                     {-1, 0}, {-1, 1}, {0, 1},  {1, 1}};
    const gm_pose *pose = gm_piece_pose(piece, (size_t)from);
    if (!pose->has_angle) return 0;
    gm_cell facing = ahead[(int)(pose->angle / 45 + 0.5) % 8];
    return GMI_COMPARE(facing.x * dx + facing.y * dy, 0) * sqrt(dx * dx + dy * dy);
}

bool gmi_reverses_freely(const gm_piece *piece) {
    double cheapest[2] = {INFINITY, INFINITY}; /* for a cell forward, and in reverse */
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(piece, i)); i++) {
        double drive = drive_of(piece, move->from, move->dx, move->dy);
        if (drive != 0) cheapest[drive < 0] = fmin(cheapest[drive < 0], move->cost / fabs(drive));
    }
    return cheapest[0] < INFINITY && cheapest[1] <= cheapest[0] * (1 + 1e-9);
}

static double penalty_of(const gmi_ties *ties, const gmi_previous *previous, size_t next) {
    const gm_piece *piece = ties->lister.labels->net->piece;
    gmi_node from = previous->state.node;
    gmi_node to = previous->move < 0 ? from : ties->steps.items[next].previous.state.node;
    double drive = drive_of(piece, from.plane, to.x - from.x, to.y - from.y);
    double penalty = drive < 0 ? -drive * REVERSING_PENALTY : 0;
    if (!ties->has_line) return penalty;
    double across = ties->line[1].x - ties->line[0].x;
    double down = ties->line[1].y - ties->line[0].y;
    double aside = across * (previous->state.node.y - ties->line[0].y) -
                   down * (previous->state.node.x - ties->line[0].x);
    return penalty + aside * aside / fmax(across * across + down * down, 1);
}

static bool queue_step(gmi_ties *ties, const gmi_previous *previous, double penalty, size_t next) {
    const gm_allocator *allocator = ties->lister.allocator;
    gmi_tie_step step = {*previous, penalty + penalty_of(ties, previous, next), (uint32_t)next};
    float rounded = (float)step.penalty;
    uint32_t key = 0; /* the bits of floats above 0 are in their order */
    memcpy(&key, &rounded, sizeof key);
    if (ties->steps.count == UINT32_MAX ||
        !GMI_RESERVE(allocator, ties->waiting, ties->waiting.count + 1))
        return false;
    gmi_heap_push(&ties->waiting, (uint64_t)key << 32 | (UINT32_MAX - ties->steps.count));
    return GMI_PUSH(allocator, ties->steps, step);
}

bool gmi_ties_begin(gmi_ties *ties, const gmi_result *result, const gmi_node *end,
                    const gm_cell *line) {
    gmi_lister *lister = &ties->lister;
    lister->labels = result->labels;
    lister->found.count = lister->hidden.count = ties->steps.count = ties->waiting.count = 0;
    ties->turn = 0;
    gmi_table_empty(&ties->settled);
    ties->has_line = line != NULL;
    if (line) memcpy(ties->line, line, sizeof ties->line);
    if (end) {
        gmi_previous last = {.state = gmi_labelled_at(result->labels, *end), .move = GM_NO_MOVE};
        return queue_step(ties, &last, 0, 0);
    }
    if (!gmi_list_cheapest_goals(lister, result->bests[0].units)) return false;
    for (size_t i = 0; i < lister->found.count; i++)
        if (!queue_step(ties, &lister->found.items[i], 0, i)) return false;
    return true;
}

static bool queue_previous(gmi_ties *ties, size_t index) {
    gmi_lister *lister = &ties->lister;
    gmi_tie_step step = ties->steps.items[index];
    lister->found.count = 0;
    if (!gmi_list_previous(lister, step.previous.state)) return false;
    for (int repeats = 0; repeats < 2; repeats++)
        for (size_t i = lister->found.count; i--;)
            if ((lister->found.items[i].move == step.previous.move) == repeats &&
                !queue_step(ties, &lister->found.items[i], step.penalty, index))
                return false;
    return true;
}

static bool path_from_step(gmi_ties *ties, size_t index, gmi_path *path) {
    gmi_lister *lister = &ties->lister;
    for (lister->found.count = 0;; index = ties->steps.items[index].next) {
        if (!GMI_PUSH(lister->allocator, lister->found, ties->steps.items[index].previous))
            return false;
        if (ties->steps.items[index].next == index) break;
    }
    return gmi_path_of_chain(lister->allocator, lister->labels->net, lister->found.items,
                             lister->found.count, path);
}

gm_status gmi_ties_run(gmi_ties *ties, gmi_budget *budget, gmi_path *path) {
    /* Labels always lead down to a seed, so the heap cannot run dry. */
    for (;; ties->turn++) {
        gm_status status = gmi_spend_on_state(budget, ties->turn);
        if (status != GM_OK) return status;
        size_t index = UINT32_MAX - (uint32_t)ties->waiting.items[0];
        const gmi_labelled *state = &ties->steps.items[index].previous.state;
        gmi_heap_pop(&ties->waiting);
        uint32_t *settled =
            gmi_table_at(ties->lister.allocator, &ties->settled, gmi_labelled_key(state));
        if (!settled) return GM_NO_MEMORY;
        if (*settled) continue;
        *settled = 1;
        if (gmi_is_seed(ties->lister.labels, state))
            return path_from_step(ties, index, path) ? GM_OK : GM_NO_MEMORY;
        if (!queue_previous(ties, index)) return GM_NO_MEMORY;
    }
}

void gmi_ties_release(gmi_ties *ties) {
    const gm_allocator *allocator = ties->lister.allocator;
    gmi_lister_release(&ties->lister);
    gmi_release(allocator, ties->steps.items);
    gmi_release(allocator, ties->waiting.items);
    gmi_table_release(allocator, &ties->settled);
}
