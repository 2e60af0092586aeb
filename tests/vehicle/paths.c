/* Dense paths of vehicles that steer, held against the true body. */
#include "../engine/stage.h"
#include "geometry.h"

#define DEGREE (3.14159265358979323846 / 180)

typedef struct drive {
    gm_status status;
    double cost;
    gm_path_point *points;
    size_t count;
    int reversals, spot_turns;
} drive;

static void assert_untouched(const body *vehicle, const gm_map *map, gm_path_point point) {
    int reach = body_reach(vehicle) + 1;
    attitude at = {point.x, point.y, -point.angle * DEGREE};
    for (gm_cell cell = {0, (int)at.y - reach}; cell.y <= at.y + reach; cell.y++)
        for (cell.x = (int)at.x - reach; cell.x <= at.x + reach; cell.x++)
            if (gm_map_cell(map, cell.x, cell.y).cost == GM_WALL &&
                body_touches(vehicle, at, 0, cell))
                fail_msg("%s at %g m touches the wall at %d,%d", vehicle->name, vehicle->resolution,
                         cell.x, cell.y);
}

static void assert_drivable(const body *vehicle, double step, gm_path_point from, gm_path_point to,
                            drive *made) {
    double distance = hypot(to.x - from.x, to.y - from.y);
    double turn = remainder(to.angle - from.angle, 360) * DEGREE;
    assert_true(distance <= step + 1e-9 && fabs(turn) <= 5 * DEGREE);
    assert_true(to.angle >= 0 && to.angle < 360 && to.moves - from.moves <= 2);
    if (distance == 0) {
        assert_true(vehicle->turns_on_the_spot && turn != 0);
        made->spot_turns++;
        return;
    }
    /* A chord of an arc points midway between the headings at its ends. */
    double way = atan2(from.y - to.y, to.x - from.x) - (to.reverse ? 180 * DEGREE : 0);
    assert_true(fabs(remainder(way - from.angle * DEGREE - turn / 2, 360 * DEGREE)) < 1e-6);
    double curvature = 2 * sin(fabs(turn) / 2) / distance;
    assert_true(vehicle->radius > 0 ? curvature * vehicle->radius / vehicle->resolution <= 1 + 1e-6
                                    : curvature < 1e-9);
    made->reversals += to.reverse != from.reverse;
}

/* Plans, and checks any path. The caller frees its points. */
static drive drive_on(const gm_map *map, const body *vehicle, gm_place start, gm_place goal,
                      double step) {
    gm_piece *piece = piece_named(vehicle->name, vehicle->resolution);
    gm_planner *planner = NULL;
    gm_plan *plan = NULL;
    gm_query query = gm_query_between(&start, &goal);
    assert_ok(gm_planner_new(map, piece, NULL, &planner, NULL));
    drive made = {.status = gm_planner_solve(planner, &query, &plan, NULL)};
    assert_true(made.status >= 0);
    if (plan) {
        made.cost = gm_plan_cost(plan);
        assert_ok(
            gm_plan_path(plan, piece, step, NULL, sizeof(gm_path_point), 0, &made.count, NULL));
        made.points = must_allocate(made.count, sizeof *made.points);
        size_t count = 0;
        assert_ok(gm_plan_path(plan, piece, step, made.points, sizeof(gm_path_point), made.count,
                               &count, NULL));
        assert_int_equal(count, made.count);
        assert_true(made.points[0].x == start.x && made.points[0].y == start.y);
        assert_true(made.points[count - 1].x == goal.x && made.points[count - 1].y == goal.y);
        for (size_t i = 0; i < count; i++) {
            assert_untouched(vehicle, map, made.points[i]);
            if (i) assert_drivable(vehicle, step, made.points[i - 1], made.points[i], &made);
        }
    }
    gm_plan_free(plan);
    gm_planner_free(planner);
    gm_piece_free(piece);
    return made;
}

TEST(a_path_touches_no_wall_keeps_its_radius_and_goes_the_way_that_it_faces) {
    enum { SCENES = 40 / THINNING, SIDE = 64 };
    int plans = 0;
    int reversals = 0;
    for (uint64_t seed = 0; seed < SCENES; seed++) {
        dice rolls = dice_seeded(seed);
        body vehicle = random_steerer(&rolls);
        gm_map *map = open_map(SIDE, SIDE);
        int reach = body_reach(&vehicle);
        for (int i = 0; i < SIDE * SIDE / (3 * reach * reach); i++) {
            int at = dice_below(&rolls, SIDE * SIDE);
            paint(map, (gm_rect){at % SIDE, at / SIDE, 1, 1}, WALL);
        }
        gm_place start = {12, dice_between(&rolls, 12, SIDE - 12), GM_ANY_POSE};
        gm_place goal = {SIDE - 12, dice_between(&rolls, 12, SIDE - 12), 1};
        drive made = drive_on(map, &vehicle, start, goal, dice_between(&rolls, 1, 20) / 10.0);
        plans += made.status == GM_OK;
        reversals += made.reversals;
        free(made.points);
        gm_map_free(map);
    }
    print_message("%d plans, with %d changes of gear\n", plans, reversals);
    assert_true(plans > SCENES / 3 && reversals > 3 / THINNING);
}

static body cart(const char *keys) {
    body made = {.resolution = 0.05, .length = 1.2, .width = 0.8, .radius = 0.5};
    (void)snprintf(made.name, sizeof made.name, "vehicle:1.2x0.8m,radius=0.5m%s", keys);
    return made;
}

/* 30 m along an aisle 1.6 m wide, which goes on for 1 m beyond each end. */
static drive drive_aisle(double degrees, const char *keys) {
    enum { WIDTH = 660, HEIGHT = 160, FIRST = 28 };
    double cosine = cos(degrees * DEGREE);
    double sine = sin(degrees * DEGREE);
    uint8_t *walls = must_allocate(WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int y = i / WIDTH - FIRST;
        walls[i] = fabs(y * cosine - (i % WIDTH - FIRST) * sine) > 16;
    }
    gm_map *map = NULL;
    assert_ok(gm_map_from_walls(walls, WIDTH, HEIGHT, WIDTH, NULL, &map, NULL));
    gm_place goal = {FIRST + (int)round(600 * cosine), FIRST + (int)round(600 * sine), 0};
    body vehicle = cart(keys);
    drive made = drive_on(map, &vehicle, (gm_place){FIRST, FIRST, 0}, goal, 1);
    assert_int_equal(made.status, GM_OK);
    free(made.points);
    free(walls);
    gm_map_free(map);
    return made;
}

TEST(an_aisle_at_ten_degrees_costs_at_most_five_percent_more_and_needs_no_stop) {
    assert_exactly(drive_aisle(0, "").cost, 600);
    for (int fine = 0; fine < 2; fine++) {
        drive askew = drive_aisle(10, fine ? ",headings=32" : "");
        print_message("%d headings: %.1f%% more\n", 16 << fine, askew.cost / 6 - 100);
        assert_true(askew.cost <= 630);
        assert_int_equal(askew.reversals + askew.spot_turns, 0);
    }
}

/* Along the top of a hall, with `gap` free cells between the footprint and the wall. */
static gm_status drive_out(const body *vehicle, int gap, int heading) {
    gm_map *map = open_map(110, 70);
    drive made = drive_on(map, vehicle, (gm_place){heading ? 95 : 14, 8 + gap, heading},
                          (gm_place){heading ? 25 : 85, 50, 4}, 0.5);
    free(made.points);
    gm_map_free(map);
    return made.status;
}

TEST(a_vehicle_parked_beside_a_wall_drives_out) {
    for (int gap = 0; gap < 2; gap++) {
        body either_way = cart("");
        body forward = cart(",reverse=no");
        assert_int_equal(drive_out(&either_way, gap, 0), GM_OK);
        assert_int_equal(drive_out(&forward, gap, 8), GM_OK);
    }
}

TEST(on_request_it_leaves_from_inside_its_margin_and_never_enters_it_again) {
    body wary = cart(",margin=0.1m");
    body leaving = cart(",margin=0.1m,leave=yes");
    assert_int_equal(drive_out(&wary, 0, 0), GM_START_BLOCKED);
    assert_int_equal(drive_out(&leaving, 0, 0), GM_OK);

    /* The body fits the door, but its margin does not. */
    gm_map *map = open_map(110, 30);
    paint(map, (gm_rect){0, 10, 20, 1}, WALL);
    paint(map, (gm_rect){85, 0, 1, 11}, WALL);
    paint(map, (gm_rect){85, 20, 1, 10}, WALL);
    gm_place start = {7, 15, 0};
    gm_place beyond = {100, 15, 0};
    body bare = cart("");
    bare.resolution = leaving.resolution = 0.1;
    drive through = drive_on(map, &bare, start, beyond, 1);
    assert_int_equal(through.status, GM_OK);
    assert_int_equal(drive_on(map, &leaving, start, beyond, 1).status, GM_UNREACHABLE);
    free(through.points);
    gm_map_free(map);
}

TEST(a_long_move_pays_for_what_it_passes_over_and_obeys_its_arrow) {
    stage *on = stage_new(open_map(41, 17), "vehicle:0.5x0.5,headings=32,reverse=no,turn=1000");
    on->start = (gm_place){0, 0, 1};
    on->goal = (gm_place){40, 8, 1};
    double plain = cost_of(on);
    assert_true(fabs(plain - 8 * 5.1) < 1e-9);
    paint(on->map, (gm_rect){12, 0, 1, 17}, (gm_kind){"", 9, GM_NO_DIRECTION});
    assert_true(fabs(cost_of(on) - 2 * plain) < 1e-3);
    paint(on->map, (gm_rect){12, 0, 1, 17}, (gm_kind){"", 1, GM_WEST});
    assert_int_equal(status_of(on), GM_UNREACHABLE);
    stage_free(on);
}

TEST(a_piece_without_headings_faces_the_way_that_it_goes_and_a_link_is_one_jump) {
    stage *on = stage_new(map_from("..#./#.#./", NULL), "rook");
    assert_ok(gm_map_add_link(on->map, (gm_link){{1, 1}, {3, 1}, 1}, NULL));
    gm_plan *plan = plan_of(on);
    gm_path_point points[32];
    size_t count = 0;
    gm_error error;
    assert_ok(gm_plan_path(plan, on->piece, 0.5, points, sizeof(gm_path_point), 32, &count, NULL));
    assert_int_equal(count, 1 + 2 + 19 + 2 + 1);
    assert_true(points[1].x == 0.5 && points[1].angle == 0 && points[1].moves == 1);
    assert_true(points[22].y == 0.5 && points[22].angle == 270 && !points[22].reverse);
    assert_true(points[24].x == 3 && points[24].moves == 3);
    points[2].x = -1;
    assert_ok(gm_plan_path(plan, on->piece, 0.5, points, sizeof(gm_path_point), 2, &count, NULL));
    assert_true(count == 25 && points[2].x == -1);
    assert_refused(gm_plan_path(plan, on->piece, 1, points, 8, 32, &count, &error), GM_BAD_INPUT,
                   "point_size");
    assert_refused(gm_plan_path(plan, on->piece, 0, NULL, sizeof(gm_path_point), 0, &count, &error),
                   GM_BAD_INPUT, "step");
    assert_refused(
        gm_plan_path(plan, on->piece, 1e-300, NULL, sizeof(gm_path_point), 0, &count, &error),
        GM_TOO_LARGE, "longer step");
    gm_plan_free(plan);
    stage_free(on);
}

TEST(a_path_changes_layer_where_its_plan_does) {
    gm_map *floors[] = {map_from("..#/", NULL), map_from("#../", NULL)};
    gm_map *map = NULL;
    assert_ok(gm_map_from_layers((const gm_map *const *)floors, 2, false, NULL, &map, NULL));
    stage *on = stage_new(map, "move step by 1,0\nmove lift by 0,0,1\n");
    gm_plan *plan = NULL;
    gm_path_point points[4];
    size_t count = 0;
    assert_ok(gm_planner_solve(on->planner, &on->query, &plan, NULL));
    assert_ok(gm_plan_path(plan, on->piece, 1, points, sizeof(gm_path_point), 4, &count, NULL));
    assert_int_equal(count, 4);
    for (int i = 0; i < 4; i++)
        assert_true(points[i].x == i - (i > 1) && points[i].layer == (i > 1));
    gm_plan_free(plan);
    stage_free(on);
    gm_map_free(floors[0]);
    gm_map_free(floors[1]);
}

TEST(a_body_may_be_given_to_any_piece_with_headings) {
    gm_piece *robot = piece_named("robot", 0);
    gm_piece *rook = piece_named("rook", 0);
    gm_piece *bodied = NULL;
    gm_error error;
    assert_ok(gm_piece_with_body(robot, "0.3x0.1m", 0.1, NULL, &bodied, NULL));
    assert_listing_has(bodied, "left east>north 0,0 clear 0,-2 1,-1 -2,0 2,0 -1,1 0,2\n");
    assert_refused(gm_piece_with_body(rook, "3x1", 0, NULL, &bodied, &error), GM_BAD_INPUT,
                   "no facing or angle");
    assert_refused(gm_piece_with_body(robot, "3x1,speed=2", 0, NULL, &bodied, &error), GM_BAD_INPUT,
                   "margin or pivot");
    gm_piece_free(robot);
    gm_piece_free(rook);
}

TEST(a_failed_allocation_leaves_nothing_behind) {
    for (size_t fail_at = 1;; fail_at++) {
        ledger book = {.fail_at = fail_at};
        gm_allocator allocator = ledger_allocator(&book);
        gm_piece *pieces[2] = {NULL, NULL};
        gm_status status =
            gm_piece_named("vehicle:1x1,radius=1,headings=4,reverse=no,margin=0.2,leave=yes", 0,
                           &allocator, &pieces[0], NULL);
        if (!status)
            status = gm_piece_with_body(pieces[0], "round:3", 0, &allocator, &pieces[1], NULL);
        assert_int_equal(status, book.refusals ? GM_NO_MEMORY : GM_OK);
        gm_piece_free(pieces[0]);
        gm_piece_free(pieces[1]);
        assert_int_equal(book.live_blocks, 0);
        if (!status) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_touches_no_wall_keeps_its_radius_and_goes_the_way_that_it_faces),
        cmocka_unit_test(an_aisle_at_ten_degrees_costs_at_most_five_percent_more_and_needs_no_stop),
        cmocka_unit_test(a_vehicle_parked_beside_a_wall_drives_out),
        cmocka_unit_test(on_request_it_leaves_from_inside_its_margin_and_never_enters_it_again),
        cmocka_unit_test(a_long_move_pays_for_what_it_passes_over_and_obeys_its_arrow),
        cmocka_unit_test(
            a_piece_without_headings_faces_the_way_that_it_goes_and_a_link_is_one_jump),
        cmocka_unit_test(a_path_changes_layer_where_its_plan_does),
        cmocka_unit_test(a_body_may_be_given_to_any_piece_with_headings),
        cmocka_unit_test(a_failed_allocation_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
