/* natural.c: which of the cheapest plans is given, and what its moves say of themselves. */
#include "../engine/stage.h"

static void assert_within_box(const gm_plan *plan, gm_place a, gm_place b) {
    for (size_t i = 0; i < gm_plan_length(plan); i++) {
        gm_place to = gm_plan_moves(plan)[i].to;
        if ((to.x - a.x) * (to.x - b.x) > 0 || (to.y - a.y) * (to.y - b.y) > 0)
            fail_msg("from %d,%d to %d,%d by %d,%d", a.x, a.y, b.x, b.y, to.x, to.y);
    }
}

static void on_open_ground_a_stepping_piece_stays_within_the_box_of_its_ends(void **state) {
    (void)state;
    static const char *const pieces[] = {"king", "walker", "octile", "hex"};
    static const gm_cell offsets[] = {{0, 6},  {0, -90},  {7, 1},  {-80, 33},
                                      {5, 90}, {40, -40}, {-91, 0}};
    for (size_t piece = 0; piece < sizeof pieces / sizeof *pieces; piece++) {
        stage *on = stage_new(open_map(200, 200), pieces[piece]);
        for (size_t i = 0; i < 3 * sizeof offsets / sizeof *offsets; i++) {
            on->start = gm_at(100, 101);
            on->goal = gm_at(100 + offsets[i / 3].x, 101 + offsets[i / 3].y);
            on->query.ties = i % 3 == 1 ? GM_TIES_LINE : GM_TIES_RUNS;
            on->query.nearest = i % 3 == 2; /* which another engine answers */
            gm_plan *plan = plan_of(on);
            assert_within_box(plan, on->start, on->goal);
            gm_plan_free(plan);
        }
        stage_free(on);
    }
}

static void a_king_that_follows_a_field_stays_within_that_box_too(void **state) {
    (void)state;
    stage *on = stage_new(open_map(60, 60), "king");
    on->goal = gm_at(30, 5);
    gm_field *field = field_of(on, true);
    for (int32_t x = 20; x <= 40; x += 5) {
        gm_plan *plan = NULL;
        assert_ok(gm_field_plan(field, gm_at(x, 55), &plan, NULL));
        assert_within_box(plan, gm_at(x, 55), on->goal);
        gm_plan_free(plan);
    }
    gm_field_free(field);
    stage_free(on);
}

static void a_walker_keeps_to_the_line_if_asked_and_else_turns_once(void **state) {
    (void)state;
    stage *on = stage_new(open_map(61, 21), "walker");
    gm_plan *plan = plan_of(on);
    int turns = 0;
    for (size_t i = 1; i < gm_plan_length(plan); i++)
        turns += gm_plan_direction(plan, i) != gm_plan_direction(plan, i - 1);
    assert_int_equal(turns, 1);
    gm_plan_free(plan);

    on->query.ties = GM_TIES_LINE;
    plan = plan_of(on);
    for (size_t i = 0; i < gm_plan_length(plan); i++)
        assert_in_range(gm_plan_moves(plan)[i].to.x - 3 * gm_plan_moves(plan)[i].to.y + 2, 0, 4);
    gm_plan_free(plan);
    stage_free(on);
}

static void a_vehicle_drives_forward_where_that_costs_no_more(void **state) {
    (void)state;
    stage *on = stage_new(open_map(80, 80), "vehicle:3x1");
    int32_t west = 0;
    assert_ok(gm_piece_find_pose(on->piece, "west", &west, NULL));
    /* It must turn twice anyway, so it can face every stretch that it drives. */
    for (int i = 0; i < 4; i++) {
        on->start = gm_at(40, 40);
        on->goal = (gm_place){i % 2 ? 10 : 70, i / 2 ? 10 : 70, west};
        gm_plan *plan = plan_of(on);
        assert_exactly(gm_plan_cost(plan), 62);
        for (size_t k = 0; k < gm_plan_length(plan); k++)
            assert_string_not_equal(gm_plan_moves(plan)[k].name, "back");
        gm_plan_free(plan);
    }
    stage_free(on);
}

static gm_direction first_direction(const char *piece, gm_place start, gm_place goal) {
    stage *on = stage_new(open_map(9, 9), piece);
    on->start = start;
    on->goal = goal;
    gm_plan *plan = plan_of(on);
    gm_direction direction = gm_plan_direction(plan, 0);
    gm_plan_free(plan);
    stage_free(on);
    return direction;
}

static void a_move_tells_the_way_that_it_is_seen_to_go(void **state) {
    (void)state;
    assert_int_equal(first_direction("rook", gm_at(4, 4), gm_at(4, 0)), GM_NORTH);
    assert_int_equal(first_direction("knight", gm_at(4, 4), gm_at(2, 5)), GM_SOUTHWEST);
    assert_int_equal(first_direction("robot", gm_at(4, 4), (gm_place){4, 4, 1}), GM_NO_DIRECTION);
    assert_int_equal(first_direction("domino", gm_at(4, 4), (gm_place){4, 4, 1}), GM_SOUTHWEST);
    assert_int_equal(first_direction("hex", gm_at(4, 4), gm_at(4, 5)), GM_SOUTHEAST);
    assert_int_equal(first_direction("hex", gm_at(4, 3), gm_at(4, 4)), GM_SOUTHWEST);
    assert_int_equal(first_direction("hex:even-rows", gm_at(4, 4), gm_at(4, 5)), GM_SOUTHWEST);
    assert_int_equal(first_direction("hex:odd-columns", gm_at(4, 4), gm_at(5, 4)), GM_SOUTHEAST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_open_ground_a_stepping_piece_stays_within_the_box_of_its_ends),
        cmocka_unit_test(a_king_that_follows_a_field_stays_within_that_box_too),
        cmocka_unit_test(a_walker_keeps_to_the_line_if_asked_and_else_turns_once),
        cmocka_unit_test(a_vehicle_drives_forward_where_that_costs_no_more),
        cmocka_unit_test(a_move_tells_the_way_that_it_is_seen_to_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
