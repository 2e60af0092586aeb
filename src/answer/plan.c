/* plan.c: plans, and their public accessors. */
#include "answer/plan.h"

#include "base/error.h"

struct gm_plan {
    gm_allocator allocator;
    const gm_piece *piece;
    double cost, remaining;
    gm_place start;
    size_t length, counter_count;
    size_t filled; /* while it is being made */
    /* For each state its layer and then its counters, after the moves. NULL if all would be 0. */
    int32_t *numbers;
    gm_plan_move moves[];
};

double gmi_tidy_cost(double cost) {
    double tidy = floor(cost * 1e6 + 0.5) / 1e6;
    return fabs(tidy - cost) <= 1e-9 && cost < 1e9 ? tidy : cost;
}

gm_status gmi_check_counters(const gm_piece *piece, const int32_t *counters, gm_error *error) {
    const gm_counter *counter = NULL;
    for (size_t i = 0; counters && (counter = gm_piece_counter(piece, i)); i++)
        if (counters[i] < counter->min || counters[i] > counter->max)
            return GMI_FAIL(error, GM_BAD_INPUT,
                            "the counter '%s' runs from %d to %d, so it cannot be %d",
                            counter->name, counter->min, counter->max, counters[i]);
    return GM_OK;
}

const gm_piece *gmi_plan_piece(const gm_plan *plan) {
    return plan->piece;
}

gm_state gmi_state_of(const gmi_network *net, gmi_node node, int32_t *counters) {
    if (counters) gmi_counters_unpack(&net->counters, gmi_layer_values(node.layer), counters);
    return (gm_state){{node.x, node.y, node.plane}, gmi_layer_z(node.layer), counters};
}

gm_plan *gmi_plan_begin(const gm_allocator *allocator, const gmi_network *net, const gmi_path *path,
                        size_t length, double cost) {
    size_t counters = (size_t)net->counters.count;
    size_t each = net->layered ? 1 + counters : 0;
    size_t state_bytes = sizeof(gm_plan_move) + each * sizeof(int32_t);
    if (length >= (SIZE_MAX - sizeof(gm_plan)) / state_bytes) return NULL;
    gm_plan *plan = gmi_allocate(allocator, 1, sizeof(gm_plan) + (length + 1) * state_bytes);
    if (!plan) return NULL;
    *plan = (gm_plan){.allocator = *allocator,
                      .piece = net->piece,
                      .cost = cost,
                      .remaining = fmax(gmi_tidy_cost(path->cost - cost), 0),
                      .start = {path->start.x, path->start.y, path->start.plane},
                      .length = length,
                      .counter_count = counters,
                      .numbers = each ? (int32_t *)(plan->moves + length) : NULL};
    return plan;
}

gm_status gmi_plan_fill(gm_plan *plan, const gmi_network *net, const gmi_path *path,
                        gmi_budget *budget) {
    enum { STRIDE = 16 * GMI_MOVES_IN_A_UNIT };
    for (; plan->filled <= plan->length; plan->filled += STRIDE) {
        gm_status status =
            plan->filled ? gmi_budget_spend(budget, STRIDE / GMI_MOVES_IN_A_UNIT) : GM_OK;
        if (status != GM_OK) return status;
        size_t first = plan->filled;
        size_t count = plan->length - first < STRIDE ? plan->length - first : STRIDE;
        if (count)
            memcpy(plan->moves + first, path->moves.items + first, count * sizeof *plan->moves);
        for (size_t i = first; plan->numbers && i <= first + count; i++) {
            int32_t *numbers = plan->numbers + i * (1 + plan->counter_count);
            numbers[0] = gmi_state_of(net, gmi_path_node(path, i), numbers + 1).layer;
        }
    }
    return GM_OK;
}

gm_plan *gmi_plan_of_part(const gm_allocator *allocator, const gmi_network *net,
                          const gmi_path *path, size_t length, double cost) {
    gmi_budget unlimited = {.work_left = UINT64_MAX};
    gm_plan *plan = gmi_plan_begin(allocator, net, path, length, cost);
    if (plan) gmi_plan_fill(plan, net, path, &unlimited);
    return plan;
}

gm_plan *gmi_plan_of_path(const gm_allocator *allocator, const gmi_network *net,
                          const gmi_path *path) {
    return gmi_plan_of_part(allocator, net, path, path->moves.count, path->cost);
}

double gm_plan_cost(const gm_plan *plan) {
    return plan ? plan->cost : -1;
}

double gm_plan_remaining(const gm_plan *plan) {
    return plan ? plan->remaining : 0;
}

gm_place gm_plan_start(const gm_plan *plan) {
    return plan ? plan->start : (gm_place){-1, -1, GM_BARE};
}

size_t gm_plan_length(const gm_plan *plan) {
    return plan ? plan->length : 0;
}

const gm_plan_move *gm_plan_moves(const gm_plan *plan) {
    return plan ? plan->moves : NULL;
}

gm_state gm_plan_state(const gm_plan *plan, size_t moves) {
    if (!plan || moves > plan->length) return (gm_state){gm_plan_start(NULL), 0, NULL};
    gm_state state = {moves ? plan->moves[moves - 1].to : plan->start, 0, NULL};
    if (!plan->numbers) return state;
    const int32_t *numbers = plan->numbers + moves * (1 + plan->counter_count);
    state.layer = numbers[0];
    state.counters = plan->counter_count ? numbers + 1 : NULL;
    return state;
}

static void add_middle(const gm_piece *piece, gm_place place, double sign, double shift[2]) {
    const gm_pose *pose = gm_piece_pose(piece, (size_t)place.pose);
    int64_t sum[2] = {0, 0};
    for (size_t i = 0; i < pose->cell_count; i++) {
        sum[0] += pose->cells[i].x;
        sum[1] += pose->cells[i].y;
    }
    shift[0] += sign * (double)sum[0] / (double)pose->cell_count;
    shift[1] += sign * (double)sum[1] / (double)pose->cell_count;
}

/* A piece whose moves depend on the row or the column walks hexagons, where every other one is
 * drawn half a cell aside. Which ones shows in how the moves from the odd ones lean. */
static void add_stagger(const gm_piece *piece, gm_place from, gm_place to, double shift[2]) {
    int64_t lean[2] = {0, 0};
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(piece, i)); i++) {
        if (move->rows == GM_ODD_ROWS && move->dy % 2) lean[0] += move->dx;
        if (move->rows == GM_ODD_COLUMNS && move->dx % 2) lean[1] += move->dy;
    }
    shift[0] += 0.5 * GMI_COMPARE(lean[0], 0) * (to.y % 2 - from.y % 2);
    shift[1] += 0.5 * GMI_COMPARE(lean[1], 0) * (to.x % 2 - from.x % 2);
}

gm_direction gm_plan_direction(const gm_plan *plan, size_t move) {
    static const gm_direction directions[3][3] = {{GM_NORTHWEST, GM_NORTH, GM_NORTHEAST},
                                                  {GM_WEST, GM_NO_DIRECTION, GM_EAST},
                                                  {GM_SOUTHWEST, GM_SOUTH, GM_SOUTHEAST}};
    const double tan_of_a_sixteenth = 0.41421356237309503;
    if (!plan || move >= plan->length) return GM_NO_DIRECTION;
    gm_place from = gm_plan_state(plan, move).place;
    gm_place to = plan->moves[move].to;
    double shift[2] = {to.x - from.x, to.y - from.y};
    if (from.pose != to.pose) {
        add_middle(plan->piece, from, -1, shift);
        add_middle(plan->piece, to, 1, shift);
    }
    add_stagger(plan->piece, from, to, shift);
    int sides[2];
    for (int axis = 0; axis < 2; axis++) {
        bool counts = fabs(shift[axis]) > tan_of_a_sixteenth * fabs(shift[!axis]) + 1e-9;
        sides[axis] = 1 + counts * GMI_COMPARE(shift[axis], 0);
    }
    return directions[sides[1]][sides[0]];
}

void gm_plan_free(gm_plan *plan) {
    if (!plan) return;
    gm_allocator allocator = plan->allocator;
    gmi_release(&allocator, plan);
}

void gmi_free_plans(gm_plan **plans, size_t *count) {
    for (; *count; plans[*count] = NULL) gm_plan_free(plans[--*count]);
}
