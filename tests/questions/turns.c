/* turns.c: units, crowds, searches over frames, and queries that a game cannot rule out. */
#include "../engine/stage.h"

static void put_unit(gm_units *units, int32_t id, const gm_piece *piece, int32_t x, int32_t y) {
    gm_unit unit = gm_unit_defaults();
    unit.piece = piece;
    unit.place = gm_at(x, y);
    assert_ok(gm_units_put(units, id, &unit, NULL));
}

static void a_planner_tells_a_new_set_of_units_from_the_one_before(void **state) {
    (void)state;
    stage *on = stage_new(open_map(9, 2), "walker");
    on->goal = gm_at(8, 0);
    on->query.team = 1;
    for (int32_t y = 0; y < 2; y++) {
        gm_units *units = NULL;
        assert_ok(gm_units_new(on->map, NULL, &units, NULL));
        put_unit(units, 7, NULL, 4, y);
        assert_int_equal(gm_units_at(units, 4, y, 0), 7);
        assert_int_equal(gm_units_at(units, 4, 1 - y, 0), GM_NO_UNIT);
        on->query.units = units;
        assert_exactly(cost_of(on), y ? 8 : 10);
        gm_units_free(units);
    }
    stage_free(on);
}

static void each_of_many_units_sees_the_rest_as_blockers_and_allies(void **state) {
    (void)state;
    enum { SIDE = 140, UNITS = 400 };
    static double costs[2][SIDE * SIDE];
    const char *pieces[] = {"walker", "knight", "domino", "block:3x2"};
    for (int p = 0; p < COUNT_OF(pieces); p++) {
        stage *on = stage_new(open_map(SIDE, SIDE), pieces[p]);
        stage *listed = stage_new(open_map(SIDE, SIDE), pieces[p]);
        gm_units *units = NULL;
        assert_ok(gm_units_new(on->map, NULL, &units, NULL));
        gm_unit all[UNITS];
        for (int32_t id = 0; id < UNITS; id++) {
            all[id] = gm_unit_defaults();
            all[id].place = gm_at(id % 20 * 7 + id / 20 % 3, id / 20 * 7 + id % 3);
            all[id].team = id % 3;
            assert_ok(gm_units_put(units, id, &all[id], NULL));
        }
        for (int32_t turn = 0, mover = 0; turn < 12;
             turn++, mover = (mover + 31 + turn % 3) % 360) {
            gm_cell others[2][UNITS];
            size_t counts[2] = {0, 0};
            for (int32_t id = 0; id < UNITS; id++) {
                bool is_friend = all[id].team == all[mover].team;
                if (id != mover)
                    others[is_friend][counts[is_friend]++] =
                        (gm_cell){all[id].place.x, all[id].place.y};
            }
            on->query.units = units;
            on->query.unit = mover;
            listed->query.blockers = others[0];
            listed->query.blocker_count = counts[0];
            listed->query.allies = others[1];
            listed->query.ally_count = counts[1];
            on->start = listed->start = all[mover].place;
            for (int i = 0; i < 2; i++) {
                gm_field *field = field_of(i ? listed : on, false);
                assert_ok(gm_field_read(field, (gm_rect){0, 0, SIDE, SIDE}, GM_ANY_POSE, costs[i],
                                        SIDE, NULL));
                gm_field_free(field);
            }
            assert_memory_equal(costs[0], costs[1], sizeof costs[0]);
            all[mover].place.y += turn % 2;
            if (turn % 2) assert_ok(gm_units_put(units, mover, &all[mover], NULL));
        }
        gm_units_free(units);
        stage_free(listed);
        stage_free(on);
    }
}

static void every_cell_has_the_end_that_its_next_moves_lead_to(void **state) {
    (void)state;
    enum { SIDE = 90 };
    static int32_t ends[SIDE * SIDE];
    static gm_cell neighbours[SIDE * SIDE];
    const char *pieces[] = {"walker", "octile", "knight", "hex"};
    const gm_place goals[] = {gm_at(3, 80), gm_at(47, 15), gm_at(88, 64)};
    for (int p = 0; p < COUNT_OF(pieces); p++) {
        stage *on = stage_new(p % 2 ? open_map(SIDE, SIDE) : winding_map(SIDE), pieces[p]);
        on->query.goals = goals;
        on->query.goal_count = COUNT_OF(goals);
        gm_field *field = field_of(on, true);
        gm_field_arrays arrays = gm_field_arrays_defaults();
        arrays.area = (gm_rect){0, 0, SIDE, SIDE};
        arrays.ends = ends;
        arrays.neighbours = neighbours;
        assert_ok(gm_field_read_arrays(field, &arrays, NULL));
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            gm_plan_move next;
            gm_status status = gm_field_next(field, gm_at(i % SIDE, i / SIDE), &next, NULL);
            assert_int_equal(ends[i] >= 0, status == GM_OK);
            assert_memory_equal(&neighbours[i], &next.to, sizeof(gm_cell));
            assert_int_equal(ends[i], ends[next.to.y * SIDE + next.to.x]);
        }
        for (int i = 0; i < COUNT_OF(goals); i++)
            assert_int_equal(ends[goals[i].y * SIDE + goals[i].x], i);
        gm_field_free(field);
        stage_free(on);
    }
}

static void a_crowds_field_leads_each_unit_from_its_own_place(void **state) {
    (void)state;
    stage *on = stage_new(open_map(20, 2), "block:2x2");
    gm_units *units = NULL;
    assert_ok(gm_units_new(on->map, NULL, &units, NULL));
    put_unit(units, 0, on->piece, 2, 0);
    put_unit(units, 1, on->piece, 10, 0);
    on->query.units = units;
    on->query.friends = GM_BLOCK;
    gm_field *field = field_of(on, true);
    assert_exactly(gm_field_cost(field, gm_at(2, 0)), -1); /* the other is in its way */
    double costs[20];
    gm_field_arrays no_area = gm_field_arrays_defaults();
    no_area.costs = costs;
    assert_int_equal(gm_field_read_arrays(field, &no_area, NULL), GM_BAD_INPUT);
    assert_ok(gm_field_read(field, (gm_rect){0, 0, 20, 1}, GM_BARE, costs, 20, NULL));
    gm_plan_move next = {.to = gm_at(10, 0)};
    for (int32_t x = 10; x < 18; x++) {
        assert_exactly(costs[x], 18 - x);
        assert_ok(gm_field_next(field, next.to, &next, NULL));
        assert_int_equal(next.to.x, x + 1);
    }
    gm_plan *plan = NULL;
    assert_ok(gm_field_plan(field, gm_at(10, 0), &plan, NULL));
    assert_int_equal(gm_plan_length(plan), 8);
    gm_plan_free(plan);
    gm_field_free(field);
    gm_units_free(units);
    stage_free(on);
}

static void a_way_out_of_a_crowd_does_not_pass_a_stop(void **state) {
    (void)state;
    stage *on = stage_new(open_map(5, 1), "walker");
    gm_units *units = NULL;
    assert_ok(gm_units_new(on->map, NULL, &units, NULL));
    put_unit(units, 0, NULL, 0, 0);
    on->query.units = units;
    on->query.friends = GM_BLOCK;
    on->query.stops = &(gm_cell){1, 0};
    on->query.stop_count = 1;
    gm_field *field = field_of(on, true);
    assert_exactly(gm_field_cost(field, gm_at(1, 0)), 3);
    assert_exactly(gm_field_cost(field, gm_at(0, 0)), -1);
    gm_field_free(field);
    gm_units_free(units);
    stage_free(on);
}

static void a_way_out_does_not_turn_on_a_stop_and_then_leave_it(void **state) {
    (void)state;
    stage *on = stage_new(open_map(1, 4), "robot");
    gm_units *units = NULL;
    assert_ok(gm_units_new(on->map, NULL, &units, NULL));
    put_unit(units, 0, on->piece, 0, 0);
    on->query.units = units;
    on->query.friends = GM_BLOCK;
    on->query.stops = &(gm_cell){0, 0};
    on->query.stop_count = 1;
    gm_field *field = field_of(on, true);
    on->query.unit = 0;
    int stuck = 0;
    for (on->start.pose = 0; on->start.pose < 4; on->start.pose++) {
        double cost = 0;
        stuck += gm_planner_cost(on->planner, &on->query, &cost, NULL) == GM_UNREACHABLE;
        assert_exactly(gm_field_cost(field, on->start), cost);
    }
    assert_in_range(stuck, 1, 3);
    gm_field_free(field);
    gm_units_free(units);
    stage_free(on);
}

static void a_start_on_a_stop_may_be_left_by_a_plan_that_gets_there_for_less(void **state) {
    (void)state;
    const char *pieces[] = {
        "walker", "king", "rook:limit=1",
        "piece tired\nflag rested start 0\npose p\no\nmove east p -> p by 1,0\n"};
    for (int i = 0; i < 2 * COUNT_OF(pieces); i++) {
        stage *on = stage_new(open_map(4, 1), pieces[i / 2]);
        const gm_place starts[] = {gm_at(0, 0), gm_at(1, 0)};
        const double costs[] = {0, 10, -1, -1};
        on->query.starts = starts;
        on->query.start_count = i % 2 ? 0 : 2;
        *(i % 2 ? &on->query.start_grid : &on->query.start_costs) = costs;
        on->query.stops = &(gm_cell){1, 0};
        on->query.stop_count = 1;
        assert_exactly(cost_of(on), 3);
        on->query.max_cost = 5; /* which rules that start itself out */
        assert_exactly(cost_of(on), 3);
        on->query.via = &starts[1];
        on->query.via_count = 1;
        assert_exactly(cost_of(on), 3);
        stage_free(on);
    }
}

static void searches_over_frames_end_though_the_world_changes_in_every_one(void **state) {
    (void)state;
    enum { SEARCHES = 3 };
    stage *on = stage_new(winding_map(200), "robot");
    double expected = cost_of(on);
    gm_units *units = NULL;
    assert_ok(gm_units_new(on->map, NULL, &units, NULL));
    on->query.units = units;
    gm_query sliced = on->query;
    sliced.work_limit = 8;
    gm_search *searches[SEARCHES] = {NULL};
    int ended = 0;
    for (int frame = 0; ended < SEARCHES; frame++) {
        assert_true(frame < 5000);
        /* A corner that no cheapest plan needs. */
        paint(on->map, (gm_rect){0, 199, 1, 1}, frame % 2 ? GROUND : WALL);
        put_unit(units, 0, NULL, frame % 2, 198);
        if (frame < 10 * SEARCHES && frame % 10 == 0)
            assert_ok(gm_search_new(on->planner, &sliced, &searches[frame / 10], NULL));
        if (frame % 100 == 0) assert_exactly(cost_of(on), expected);
        for (int i = 0; i < SEARCHES; i++) {
            gm_plan *plan = NULL;
            if (!searches[i] || gm_search_solve(searches[i], &plan, NULL) == GM_PAUSED) continue;
            assert_exactly(gm_plan_cost(plan), expected);
            gm_plan_free(plan);
            assert_int_equal(gm_search_solve(searches[i], &plan, NULL), GM_BAD_INPUT);
            gm_search_free(searches[i]);
            searches[i] = NULL;
            ended++;
        }
    }
    gm_units_free(units);
    stage_free(on);
}

static void a_lenient_query_has_a_status_for_no_goal_and_for_one_off_the_map(void **state) {
    (void)state;
    stage *on = stage_new(open_map(6, 4), "walker");
    on->goal = gm_at(40, -3);
    on->query.nearest = true;
    assert_int_equal(status_of(on), GM_BAD_INPUT);
    on->query.lenient = true;
    gm_plan *plan = NULL;
    assert_int_equal(gm_planner_solve(on->planner, &on->query, &plan, NULL), GM_NEAREST);
    assert_exactly(gm_plan_cost(plan), 5);
    gm_plan_free(plan);
    on->query.goal_count = 0;
    assert_int_equal(status_of(on), GM_GOAL_BLOCKED);
    on->query.goal_count = 1;
    on->query.nearest = false;
    assert_int_equal(status_of(on), GM_GOAL_BLOCKED);
    paint(on->map, (gm_rect){0, 0, 1, 1}, WALL);
    assert_int_equal(status_of(on), GM_START_BLOCKED);
    stage_free(on);
}

static void a_patch_whose_area_was_forgotten_is_refused(void **state) {
    (void)state;
    gm_error error;
    gm_map *map = open_map(1, 1);
    gm_patch patch = gm_patch_defaults();
    patch.costs = (const double[]){2};
    assert_refused(gm_map_paste(map, &patch, &error), GM_BAD_INPUT, "no area");
    gm_map_free(map);
}

static void a_zone_of_goals_takes_memory_by_its_area(void **state) {
    (void)state;
    enum { SIDE = 60 };
    stage *on = stage_new(open_map(200, 200), "vehicle:12x8");
    gm_place *zone = must_allocate((size_t)SIDE * SIDE, sizeof *zone);
    for (int32_t i = 0; i < SIDE * SIDE; i++) zone[i] = gm_at(120 + i / SIDE, 120 + i % SIDE);
    on->start = gm_at(10, 10);
    on->goal = zone[0];
    double cost = cost_of(on);
    size_t for_one = on->book.peak_bytes;
    on->query.goals = zone;
    on->query.goal_count = (size_t)SIDE * SIDE;
    assert_exactly(cost_of(on), cost);
    assert_true(on->book.peak_bytes < 2 * for_one);
    free(zone);
    stage_free(on);
}

static void sixteen_places_are_visited_in_their_best_order(void **state) {
    (void)state;
    stage *on = stage_new(open_map(101, 101), "robot");
    gm_place picks[GM_MAX_VISITS + 1];
    for (int32_t i = 0; i <= GM_MAX_VISITS; i++) {
        int32_t along = 10 + i * 7 % 4 * 25;
        gm_place sides[] = {gm_at(along, 0), gm_at(along, 100), gm_at(100, along), gm_at(0, along)};
        picks[i] = sides[i / 4 % 4];
    }
    on->goal = on->start;
    on->query.visits = picks;
    on->query.visit_count = GM_MAX_VISITS;
    assert_exactly(cost_of(on), 403); /* once round, with three turns */
    on->query.visit_count++;
    assert_int_equal(status_of(on), GM_TOO_LARGE);
    stage_free(on);
}

static void one_wall_is_blamed_where_one_would_do_however_long_the_way_to_it(void **state) {
    (void)state;
    stage *on = stage_new(open_map(120, 120), "walker");
    /* The goal lies just behind a thick wall, which is thin only at the end of a long winding way.
     */
    for (int32_t x = 4; x < 118; x += 3) paint(on->map, (gm_rect){x, x % 2, 2, 116}, WALL);
    paint(on->map, (gm_rect){0, 117, 120, 2}, WALL);
    paint(on->map, (gm_rect){119, 117, 1, 1}, GROUND);
    on->goal = gm_at(0, 119);
    const gm_cell *walls = NULL;
    size_t count = 0;
    assert_ok(gm_planner_why(on->planner, &on->query, &walls, &count, NULL));
    assert_int_equal(count, 1);
    assert_int_equal(walls[0].x, 119);
    assert_int_equal(walls[0].y, 118);
    stage_free(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planner_tells_a_new_set_of_units_from_the_one_before),
        cmocka_unit_test(each_of_many_units_sees_the_rest_as_blockers_and_allies),
        cmocka_unit_test(every_cell_has_the_end_that_its_next_moves_lead_to),
        cmocka_unit_test(a_crowds_field_leads_each_unit_from_its_own_place),
        cmocka_unit_test(a_way_out_of_a_crowd_does_not_pass_a_stop),
        cmocka_unit_test(a_way_out_does_not_turn_on_a_stop_and_then_leave_it),
        cmocka_unit_test(a_start_on_a_stop_may_be_left_by_a_plan_that_gets_there_for_less),
        cmocka_unit_test(searches_over_frames_end_though_the_world_changes_in_every_one),
        cmocka_unit_test(a_lenient_query_has_a_status_for_no_goal_and_for_one_off_the_map),
        cmocka_unit_test(a_patch_whose_area_was_forgotten_is_refused),
        cmocka_unit_test(a_zone_of_goals_takes_memory_by_its_area),
        cmocka_unit_test(sixteen_places_are_visited_in_their_best_order),
        cmocka_unit_test(one_wall_is_blamed_where_one_would_do_however_long_the_way_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
