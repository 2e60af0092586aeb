/* The jumps and the hierarchy against a plain search, on maps that span several blocks.
 *
 *     test_steppers_random_fields [FIRST_SEED COUNT] */
#include "dice.h"
#include "engines.h"
#include "plain.h"

static int first_seed = 1, seed_count = 100;

enum { MOST_CELLS = 6, GOALS = 12 };

typedef struct scene {
    dice rolls;
    int seed;
    stage *on;
    plain_piece piece;
    gm_place starts[2];
    gm_cell blockers[MOST_CELLS], stops[MOST_CELLS];
} scene;

static struct {
    int by_jumps, by_hierarchy, rows_by_hierarchy, handed_over, with_links, unreachable;
} met;

static gm_cell any_cell(scene *s) {
    int x = dice_below(&s->rolls, gm_map_width(s->on->map));
    return (gm_cell){x, dice_below(&s->rolls, gm_map_height(s->on->map))};
}

static gm_place free_place(scene *s) {
    gm_cell cell = any_cell(s);
    for (int tries = 0; tries < 5 && gm_map_cell(s->on->map, cell.x, cell.y).cost == GM_WALL;
         tries++)
        cell = any_cell(s);
    return gm_at(cell.x, cell.y);
}

static void paint_box(scene *s, gm_cell at, int largest, gm_kind kind) {
    int width = dice_between(&s->rolls, 1, gmi_min(largest, gm_map_width(s->on->map) - at.x));
    int height = dice_between(&s->rolls, 1, gmi_min(largest, gm_map_height(s->on->map) - at.y));
    paint(s->on->map, (gm_rect){at.x, at.y, width, height}, kind);
}

/* A wall at any slant, which makes a row of corners. */
static void paint_line(scene *s) {
    gm_cell from = any_cell(s);
    gm_cell to = any_cell(s);
    int steps = gmi_max(abs(to.x - from.x), abs(to.y - from.y)) + 1;
    int thickness = dice_between(&s->rolls, 1, 2);
    for (int i = 0; i < steps / 2; i++)
        paint_box(
            s,
            (gm_cell){from.x + (to.x - from.x) * i / steps, from.y + (to.y - from.y) * i / steps},
            thickness, WALL);
}

static void build_walls(scene *s) {
    static const int per_thousand[] = {0, 0, 2, 20, 100, 300};
    int cells = gm_map_width(s->on->map) * gm_map_height(s->on->map);
    for (int i = dice_below(&s->rolls, 30); i--;) paint_box(s, any_cell(s), 20, WALL);
    for (int i = dice_below(&s->rolls, 8); i--;) paint_line(s);
    int specks = gmi_min(cells, 8000) * DICE_PICK(&s->rolls, per_thousand) / 1000;
    for (int i = specks / (s->piece.side * s->piece.side); i--;) paint_box(s, any_cell(s), 1, WALL);
}

static void edit_map(scene *s) {
    static const double costs[] = {0.5, 1.5, 3, 300, 1.23456789};
    static const gm_direction arrows[] = {GM_NORTH, GM_EAST, GM_SOUTH, GM_WEST};
    int kind = dice_below(&s->rolls, 6);
    gm_cell at = any_cell(s);
    if (kind < 3) {
        paint_box(s, at, 12, kind ? WALL : GROUND);
    } else if (kind == 3) {
        paint_box(s, at, 50, (gm_kind){"", DICE_PICK(&s->rolls, costs), GM_NO_DIRECTION});
    } else if (kind == 4) {
        paint_box(s, at, 8, (gm_kind){"", 1, DICE_PICK(&s->rolls, arrows)});
    } else {
        gm_link link = {at, any_cell(s), 0};
        link.cost = dice_below(&s->rolls, 20);
        assert_ok(gm_map_add_link(s->on->map, link, NULL));
    }
}

static void expect_cost(const scene *s, double got, double expected) {
    double limit = s->on->query.max_cost;
    if (limit >= 0 && expected > limit) expected = INFINITY;
    if (got < 0 ? expected == INFINITY : fabs(got - expected) <= 1e-6 * got) return;
    fail_msg("seed %d: the cost is %.10g, not %.10g", s->seed, got, expected);
}

/* In slices, on whatever the planner has kept. */
static gm_plan *sliced_plan(scene *s) {
    gm_query query = s->on->query;
    gm_plan *plan = NULL;
    gm_status status = GM_PAUSED;
    query.work_limit = (uint64_t)dice_below(&s->rolls, 40);
    while (status == GM_PAUSED) status = gm_planner_solve(s->on->planner, &query, &plan, NULL);
    assert_true(status >= GM_OK);
    met.unreachable += status == GM_UNREACHABLE;
    return plan;
}

static void ask_for_plan(scene *s, double expected) {
    stage *on = s->on;
    double cost = 0;
    gm_plan *plan = sliced_plan(s);
    expect_cost(s, gm_plan_cost(plan), expected);
    assert_true(gm_planner_cost(on->planner, &on->query, &cost, NULL) >= GM_OK);
    assert_exactly(cost, gm_plan_cost(plan));
    if (!plan) return;
    assert_legal(on, &on->query, plan);
    met.by_jumps += was_served_by(on, "jumps");
    met.with_links += was_served_by(on, "jumps") && gm_map_links(on->map, NULL, 0);
    met.by_hierarchy += was_served_by(on, "hierarchy");
    met.handed_over += some_engine_gave_up(on);
    gm_plan_free(plan);
}

/* A planner with no past, and no pauses, must give the same plan. */
static void ask_a_new_planner(scene *s, const gm_landmarks *index) {
    gm_planner *planner = NULL;
    gm_plan *plans[2] = {sliced_plan(s), NULL};
    assert_ok(gm_planner_new(s->on->map, s->on->piece, NULL, &planner, NULL));
    assert_ok(gm_planner_use(planner, index, NULL));
    gmi_planner_search(planner)->space.tuning = *tuning_of(s->on);
    gm_planner_solve(planner, &s->on->query, &plans[1], NULL);
    assert_int_equal(gm_plan_length(plans[0]), gm_plan_length(plans[1]));
    for (size_t i = 0; i < gm_plan_length(plans[0]); i++)
        assert_memory_equal(&gm_plan_moves(plans[0])[i].to, &gm_plan_moves(plans[1])[i].to,
                            sizeof(gm_place));
    gm_plan_free(plans[0]);
    gm_plan_free(plans[1]);
    gm_planner_free(planner);
}

static void ask_round(scene *s, const gm_landmarks *index, bool is_hindered) {
    stage *on = s->on;
    gm_query *query = &on->query;
    gm_place goals[GOALS];
    double expected[GOALS];
    double row[GOALS];
    *query = gm_query_between(s->starts, goals);
    for (int i = 0; i < 2; i++) s->starts[i] = free_place(s);
    for (int i = 0; i < MOST_CELLS; i++)
        (i % 2 ? s->blockers : s->stops)[dice_below(&s->rolls, 3)] = any_cell(s);
    query->start_count += dice_percent(&s->rolls, 20);
    query->within = dice_percent(&s->rolls, 20) ? 2 : 0;
    query->max_cost = dice_percent(&s->rolls, 15) ? 70.123 : -1;
    query->blockers = s->blockers;
    query->stops = s->stops;
    query->blocker_count = is_hindered ? MOST_CELLS : 0;
    query->stop_count = is_hindered && dice_percent(&s->rolls, 30) ? MOST_CELLS : 0;

    double *costs = plain_costs(on->map, s->piece, query);
    for (int i = 0; i < GOALS; i++) {
        goals[i] = free_place(s);
        expected[i] = plain_cost_to(on->map, s->piece, costs, goals[i], query->within);
        query->goals = &goals[i];
        ask_for_plan(s, expected[i]);
    }
    free(costs);
    query->goals = goals;
    query->goal_count = 2;
    ask_for_plan(s, fmin(expected[0], expected[1]));
    ask_a_new_planner(s, index);
    query->goal_count = GOALS;
    assert_ok(gm_planner_costs(on->planner, query, row, NULL));
    for (int i = 0; i < GOALS; i++) expect_cost(s, row[i], expected[i]);
    met.rows_by_hierarchy += was_served_by(on, "hierarchy");
}

/* A hindrance at random seldom bars the plan of the bare map, so these are put on the last plan. */
static void hinder_each_plan(scene *s) {
    gm_query *query = &s->on->query;
    gm_place goal = free_place(s);
    *query = gm_query_between(s->starts, &goal);
    query->blockers = s->blockers;
    query->stops = s->stops;
    for (int round = 0; round < 3; round++) {
        gm_plan *plan = sliced_plan(s);
        int length = (int)gm_plan_length(plan);
        gm_place at = length ? gm_plan_moves(plan)[dice_below(&s->rolls, length)].to : goal;
        gm_plan_free(plan);
        if (dice_percent(&s->rolls, 70))
            s->blockers[query->blocker_count++] = (gm_cell){at.x, at.y};
        else
            s->stops[query->stop_count++] = (gm_cell){at.x, at.y};
        double *costs = plain_costs(s->on->map, s->piece, query);
        ask_for_plan(s, plain_cost_to(s->on->map, s->piece, costs, goal, 0));
        free(costs);
    }
    ask_a_new_planner(s, NULL);
}

static void play_scene(int seed) {
    static const gm_cell sizes[] = {{9, 7},    {30, 30},  {62, 62}, {63, 125},
                                    {140, 90}, {700, 12}, {20, 500}};
    const double diagonals[] = {0, 0, 1, 1, sqrt(2), sqrt(2), sqrt(2), 1.4, 1.999, 1.41421356};
    scene s = {.rolls = dice_seeded((uint64_t)seed), .seed = seed};
    gm_cell size = seed % 200 == 7 ? (gm_cell){1000, 1000} : DICE_PICK(&s.rolls, sizes);
    s.piece.side = dice_percent(&s.rolls, 70) ? 1 : dice_between(&s.rolls, 2, 4);
    s.piece.diagonal = DICE_PICK(&s.rolls, diagonals);
    s.piece.cuts_corners = dice_percent(&s.rolls, 40);
    s.on = stage_new(open_map(size.x, size.y), plain_piece_text(s.piece));
    build_walls(&s);
    if (dice_percent(&s.rolls, 80)) skip_other_engines(s.on);
    tuning_of(s.on)->jumps_avoid_crowds = dice_percent(&s.rolls, 40);
    tuning_of(s.on)->first_probe = dice_percent(&s.rolls, 50) ? 4096 : 1;
    tuning_of(s.on)->index_bytes_per_cell = 1000;
    tuning_of(s.on)->core_share = dice_below(&s.rolls, 4) / 3.0;

    ask_round(&s, NULL, false);
    gm_landmarks *index = prepare_stage(s.on);
    for (int round = 0; round < (size.x < 1000 ? 9 : 1); round++) {
        if (round > 3) edit_map(&s);
        ask_round(&s, index, round > 1 && dice_percent(&s.rolls, 50));
    }
    if (size.x < 1000) hinder_each_plan(&s);
    gm_landmarks_free(index);
    stage_free(s.on);
}

static void every_cost_is_that_of_a_plain_search(void **state) {
    (void)state;
    for (int seed = first_seed; seed < first_seed + seed_count; seed++) play_scene(seed);
    print_message("%d plans by jumps, %d with links, %d handed over; %d plans and %d rows by the "
                  "hierarchy; %d unreachable\n",
                  met.by_jumps, met.with_links, met.handed_over, met.by_hierarchy,
                  met.rows_by_hierarchy, met.unreachable);
    if (seed_count < 100) return;
    assert_true(met.rows_by_hierarchy > 0);
    assert_true(met.by_jumps && met.with_links && met.by_hierarchy && met.unreachable);
}

int main(int argc, char **argv) {
    if (argc == 3) {
        first_seed = (int)strtol(argv[1], NULL, 10);
        seed_count = (int)strtol(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_cost_is_that_of_a_plain_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
