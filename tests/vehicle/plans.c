/* Plans for vehicles, held against the true rectangle. */
#include "../piece/fixtures.h"
#include "geometry.h"

enum { SCENES = 150 / THINNING, SAMPLES = 60, SIDE = 64 };

static void assert_clear_of_walls(const body *vehicle, const gm_piece *piece, const gm_map *map,
                                  gm_place from, gm_place to) {
    int reach = body_reach(vehicle);
    for (gm_cell cell = {0, from.y - reach}; cell.y <= from.y + reach; cell.y++) {
        for (cell.x = from.x - reach; cell.x <= from.x + reach; cell.x++) {
            if (gm_map_cell(map, cell.x, cell.y).cost != GM_WALL) continue;
            for (int i = 0; i <= SAMPLES; i++) {
                attitude at = attitude_between(piece, from, to, (double)i / SAMPLES);
                if (body_touches(vehicle, at, 0, cell))
                    fail_msg("%s at %g m touches the wall at %d,%d", vehicle->name,
                             vehicle->resolution, cell.x, cell.y);
            }
        }
    }
}

/* Plans, checks any plan against the geometry, and adds its turns to *turns. */
static gm_status drive(const body *vehicle, const uint8_t *walls, gm_place start, gm_place goal,
                       int *turns) {
    gm_piece *piece = piece_named(vehicle->name, vehicle->resolution);
    gm_map *map = NULL;
    gm_planner *planner = NULL;
    gm_plan *plan = NULL;
    gm_query query = gm_query_between(&start, &goal);
    assert_int_equal(gm_map_from_walls(walls, SIDE, SIDE, SIDE, NULL, &map, NULL), GM_OK);
    assert_int_equal(gm_planner_new(map, piece, NULL, &planner, NULL), GM_OK);
    gm_status status = gm_planner_solve(planner, &query, &plan, NULL);
    assert_true(status >= 0);
    if (plan) {
        const gm_plan_move *moves = gm_plan_moves(plan);
        gm_place at = gm_plan_start(plan);
        assert_int_equal(gm_plan_check(map, piece, &query, at, moves, gm_plan_length(plan),
                                       gm_plan_cost(plan), NULL, NULL),
                         GM_OK);
        for (size_t i = 0; i < gm_plan_length(plan); at = moves[i++].to) {
            assert_clear_of_walls(vehicle, piece, map, at, moves[i].to);
            *turns += at.pose != moves[i].to.pose;
        }
    }
    gm_plan_free(plan);
    gm_planner_free(planner);
    gm_map_free(map);
    gm_piece_free(piece);
    return status;
}

TEST(the_true_rectangle_never_touches_a_wall) {
    int plans = 0;
    int turns = 0;
    for (uint64_t seed = 0; seed < SCENES; seed++) {
        dice rolls = dice_seeded(seed);
        body vehicle = random_body(&rolls);
        uint8_t walls[SIDE * SIDE] = {0};
        int reach = body_reach(&vehicle);
        for (int i = 0; i < SIDE * SIDE / (2 * reach * reach); i++)
            walls[dice_below(&rolls, SIDE * SIDE)] = 1;
        gm_place start = {12, dice_between(&rolls, 12, SIDE - 12), GM_ANY_POSE};
        gm_place goal = {SIDE - 12, dice_between(&rolls, 12, SIDE - 12), 0};
        plans += drive(&vehicle, walls, start, goal, &turns) == GM_OK;
    }
    print_message("%d plans, with %d turns\n", plans, turns);
    assert_true(plans > SCENES / 3 && turns > (THINNING > 1 ? 1 : 2) * plans);
}

/* A corridor so many cells wide, along the top of the map and then down its right side. */
static gm_status drive_corridor(const body *vehicle, int width, bool round_corner) {
    uint8_t walls[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) walls[i] = i / SIDE >= width && i % SIDE < SIDE - width;
    int far = SIDE - 15;
    gm_place start = {14, width / 2, 0};
    gm_place goal = round_corner ? gm_at(SIDE - 1 - width / 2, far) : gm_at(far, width / 2);
    int turns = 0;
    return drive(vehicle, walls, start, goal, &turns);
}

TEST(a_cart_drives_along_a_narrow_corridor_but_turns_only_in_a_wide_one) {
    for (int per_metre = 10; per_metre <= 20; per_metre += 10) {
        for (int headings = 4; headings <= 8; headings += 4) {
            body cart = {.resolution = 1.0 / per_metre, .length = 1.2, .width = 0.8};
            (void)snprintf(cart.name, sizeof cart.name, "vehicle:1.2x0.8m,headings=%d", headings);
            assert_int_equal(drive_corridor(&cart, per_metre, false), GM_OK);
            assert_int_equal(drive_corridor(&cart, per_metre, true), GM_UNREACHABLE);
            assert_int_equal(drive_corridor(&cart, per_metre * 17 / 10, true), GM_OK);
        }
    }
}

/* Holds a plan across rough ground to the field, which another engine searches. One cheap cell
 * weakens the bounds, so that large sums come unforeseen. Returns whether there is a plan. */
static bool crosses_as_the_field_does(const gm_piece *piece, int ground, bool has_cheap_cell) {
    enum { LENGTH = 256, BREADTH = 24 };
    static double costs[LENGTH * BREADTH];
    dice rolls = dice_seeded((uint64_t)ground);
    for (int i = 0; i < LENGTH * BREADTH; i++)
        costs[i] = dice_below(&rolls, 300) ? ground + dice_below(&rolls, 3) / 1000.0 : GM_WALL;
    if (has_cheap_cell) costs[0] = 1;
    gm_place start = {6, 6, 0};
    gm_place goal = {LENGTH - 7, BREADTH - 7, 0};
    gm_query query = gm_query_between(&start, &goal);
    gm_map *map = NULL;
    gm_planner *planner = NULL;
    gm_landmarks *landmarks = NULL;
    gm_plan *plan = NULL;
    gm_field *field = NULL;
    assert_int_equal(gm_map_from_costs(costs, LENGTH, BREADTH, LENGTH, NULL, &map, NULL), GM_OK);
    assert_int_equal(gm_planner_new(map, piece, NULL, &planner, NULL), GM_OK);
    assert_int_equal(gm_planner_prepare(planner, 1000000, NULL, &landmarks, NULL), GM_OK);
    assert_null(landmarks);
    bool found = gm_planner_solve(planner, &query, &plan, NULL) == GM_OK;
    if (found)
        assert_int_equal(gm_plan_check(map, piece, &query, start, gm_plan_moves(plan),
                                       gm_plan_length(plan), gm_plan_cost(plan), NULL, NULL),
                         GM_OK);
    query.goal_count = 0;
    assert_true(gm_planner_field(planner, &query, &field, NULL) >= 0);
    assert_true((found ? gm_plan_cost(plan) : -1) == (field ? gm_field_cost(field, goal) : -1));
    gm_field_free(field);
    gm_plan_free(plan);
    gm_planner_free(planner);
    gm_map_free(map);
    return found;
}

TEST(a_lattice_needs_no_landmarks_and_stays_exact_when_sums_outgrow_32_bits) {
    gm_piece *piece = piece_named("vehicle:0.3x0.2m,radius=0.4", 0.1);
    int plans = 0;
    for (int ground = 1; ground <= 4096; ground *= THINNING > 1 ? 64 : 2)
        for (int cheap = 0; cheap < 2; cheap++)
            plans += crosses_as_the_field_does(piece, ground, cheap);
    assert_true(plans > 13 / THINNING);
    gm_piece_free(piece);
}

/* The bound of the core pays terrain here, so a core that ever paid too much would lose plans. */
TEST(plans_over_patchy_terrain_cost_what_the_field_says) {
    enum { GOALS = 12 };
    static const char *const names[] = {"vehicle:0.3x0.2m,radius=0.4",
                                        "vehicle:0.7x0.5m,radius=0.6"};
    static double costs[SIDE * SIDE];
    int plans = 0;
    for (int seed = 0; seed < 6; seed++) {
        dice rolls = dice_seeded((uint64_t)seed);
        int patch = 1 + 3 * (seed / 2);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int corner = (i / SIDE - i / SIDE % patch) * SIDE + i % SIDE - i % SIDE % patch;
            costs[i] = corner < i ? costs[corner] : 0.5 * dice_between(&rolls, 1, 12);
        }
        gm_piece *piece = piece_named(names[seed % 2], 0.1);
        gm_map *map = NULL;
        gm_planner *planner = NULL;
        gm_field *field = NULL;
        gm_place start = {SIDE / 2, SIDE / 2, 0};
        gm_place goal = start;
        gm_query query = gm_query_between(&start, &goal);
        assert_int_equal(gm_map_from_costs(costs, SIDE, SIDE, SIDE, NULL, &map, NULL), GM_OK);
        assert_int_equal(gm_planner_new(map, piece, NULL, &planner, NULL), GM_OK);
        query.goal_count = 0;
        assert_int_equal(gm_planner_field(planner, &query, &field, NULL), GM_OK);
        query.goal_count = 1;
        for (int i = 0; i < GOALS; i++) {
            double cost = -1;
            goal.x = dice_below(&rolls, SIDE);
            goal.y = dice_below(&rolls, SIDE);
            goal.pose = GM_ANY_POSE;
            plans += gm_planner_cost(planner, &query, &cost, NULL) == GM_OK;
            assert_memory_equal(gm_planner_engine(planner), "lattice;", 8);
            assert_true(cost == gm_field_cost(field, goal));
        }
        gm_field_free(field);
        gm_planner_free(planner);
        gm_map_free(map);
        gm_piece_free(piece);
    }
    assert_true(plans > 3 * GOALS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_true_rectangle_never_touches_a_wall),
        cmocka_unit_test(a_cart_drives_along_a_narrow_corridor_but_turns_only_in_a_wide_one),
        cmocka_unit_test(plans_over_patchy_terrain_cost_what_the_field_says),
        cmocka_unit_test(a_lattice_needs_no_landmarks_and_stays_exact_when_sums_outgrow_32_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
