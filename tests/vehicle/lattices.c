/* Lattice files as pieces, and paths and shapes in metres. */
#include "../engine/stage.h"
#include "lattice_samples.h"

#include <gridmove/vehicles.h>

static const char environment[] = "discretization(cells): 5 3\nobsthresh: 254\n"
                                  "cost_inscribed_thresh: 253\n"
                                  "cost_possibly_circumscribed_thresh: 128\n"
                                  "cellsize(meters): 0.1\nnominalvel(mpersecs): 0.3\n"
                                  "timetoturn45degsinplace(secs): 0.25\n"
                                  "start(meters,rads): 0.05 0.05 0\nend(meters,rads): 0.45 0.15 0\n"
                                  "environment:\n0 9 2 254 1\n0 0 0 0 4\n0 0 0 0 253\n";

static gm_status parse(const char *text, gm_lattice_options options, gm_piece **piece,
                       gm_error *error) {
    return gm_lattice_parse(text, strlen(text), &options, piece, error);
}

static gm_piece *lattice_from(const char *text, gm_lattice_options options) {
    gm_piece *piece = NULL;
    gm_error error;
    assert_true(gm_is_lattice(text, strlen(text)));
    if (parse(text, options, &piece, &error)) fail_msg("%s", error.message);
    return piece;
}

static double cost_between(const gm_map *map, const gm_piece *piece, gm_place from, gm_place to) {
    gm_planner *planner = NULL;
    gm_query query = gm_query_between(&from, &to);
    double cost = 0;
    assert_ok(gm_planner_new(map, piece, NULL, &planner, NULL));
    assert_true(gm_planner_cost(planner, &query, &cost, NULL) >= 0);
    gm_planner_free(planner);
    return cost;
}

TEST(on_its_own_environment_a_plan_costs_what_sbpl_says) {
    gm_map_file *file = NULL;
    assert_ok(gm_map_file_parse(environment, sizeof environment - 1, NULL, &file, NULL));
    gm_lattice_options options = gm_lattice_defaults();
    options.map = file;
    gm_piece *piece = lattice_from(MPRIM, options);
    assert_string_equal(gm_piece_pose(piece, 1)->name, "south");
    /* Each time in ms, rounded up, times 1 more than the highest cell that holds one of its poses.
     * SBPL does not look between them, so the leap passes over the 9 and the wall. */
    gm_place start = {0, 0, 0};
    assert_exactly(cost_between(gm_map_file_map(file), piece, start, (gm_place){4, 1, 1}),
                   1334 * 3 + 500 * 3 * 2 + 334 * 5);
    assert_exactly(cost_between(gm_map_file_map(file), piece, start, (gm_place){4, 2, 1}), -1);
    gm_piece_free(piece);

    options.footprint = "[[0.04,0.14], [0.04, -0.04], [-0.04,-0.04], [-0.04, +0.14]]";
    assert_listing_has(lattice_from(MPRIM, options), "east facing 3: 0,0 0,1\n");
    gm_map_file_free(file);
}

TEST(on_any_other_map_y_runs_up_and_no_cell_is_leapt) {
    gm_piece *piece = lattice_from(MPRIM, gm_lattice_defaults());
    gm_map *map = open_map(5, 2);
    gm_place start = {0, 1, 0};
    gm_place goal = {4, 0, 1};
    assert_string_equal(gm_piece_pose(piece, 1)->name, "north");
    assert_exactly(cost_between(map, piece, start, goal), 1000 + 1200 * 3 + 250);
    paint(map, (gm_rect){3, 1, 1, 1}, WALL);
    assert_exactly(cost_between(map, piece, start, goal), -1);
    gm_map_free(map);
    assert_text_makes_it_again(piece);
}

TEST(uneven_angles_are_kept_whatever_the_line_ends) {
    gm_piece *piece = lattice_from("\xEF\xBB\xBF" UNEVEN_MPRIM, gm_lattice_defaults());
    assert_true(fabs(gm_piece_pose(piece, 1)->angle - 26.56505) < 1e-4);
    assert_listing_has(piece, "forward h1>h1 2,-1 cost 560");
}

TEST(a_nav2_lattice_has_its_planners_penalties_and_may_reverse) {
    if (!READS_JSON) skip();
    gm_lattice_options options = gm_lattice_defaults();
    gm_piece *piece = lattice_from(NAV2, options);
    const struct {
        const char *name;
        int32_t dx, dy;
        double cost;
    } moves[] = {{"left", 0, 0, 5}, {"forward-left", 2, -2, 3.299}, {"back-right", -2, 2, 6.598}};
    assert_int_equal(gm_piece_move_count(piece), 3);
    for (size_t i = 0; i < 3; i++) {
        const gm_move *move = gm_piece_move(piece, i);
        assert_string_equal(move->name, moves[i].name);
        assert_true(move->dx == moves[i].dx && move->dy == moves[i].dy && move->to == 1);
        assert_exactly(move->cost, moves[i].cost);
    }
    assert_int_equal(gm_piece_move(piece, 1)->priced_count, 5);
    gm_piece_free(piece);
    options.no_reverse = true;
    options.footprint = "0.3x0.1m";
    piece = lattice_from(NAV2, options);
    assert_int_equal(gm_piece_move_count(piece), 2);
    assert_listing_has(piece, "north facing 1: 0,-1 0,0 0,1\n");
}

TEST(a_bad_lattice_is_refused_with_its_cause_and_line) {
    static const struct {
        const char *text, *words;
        int line;
    } cases[] = {
        {"piece rook", "no lattice", 0},
        {"resolution_m: 0.05\nnumberofangles: 4", "resolution of 0.05 m, but the map's is 0.1 m",
         1},
        {"resolution_m: 0.1\nnumberofangels: 4", "expected 'numberofangles:'", 2},
        {"resolution_m: 0.1\nnumberofangles: 0", "no headings", 0},
        {"resolution_m: 0.1\nnumberofangles: 4 totalnumberofprimitives: 0", "no primitives", 0},
        {MPRIM_HEADER MPRIM_LEAP, "the file ends where 'primID:' should be", 11},
        {MPRIM MPRIM_LEAP, "goes on after the 3 primitives", 26},
        {MPRIM_HEADER "primID: 7 startangle_c: 0 endpose_c: 1 0 0 additionalactioncostmult: 1 "
                      "intermediateposes: 1 0.14 0.0 0.0",
         "primitive 7 of heading 0 does not end on a cell: its last pose is 1.4,0", 4},
        {MPRIM_HEADER "primID: 7 startangle_c: 0 endpose_c: 1 0 0 additionalactioncostmult: 1 "
                      "intermediateposes: 1 0.1 0.0 1.6",
         "nearer to heading 1", 4},
        {MPRIM_HEADER "primID: 7 startangle_c: 4 endpose_c: 1 0 0 additionalactioncostmult: 1 "
                      "intermediateposes: 1 0.1 0.0 0.0",
         "beyond 0 to 3", 4},
        {"{\"layers\": 1}", "no Nav2 lattice", 0},
        {NAV2_WITH("[0.23, 0.2, 1.57]"), "primitive 1 of heading 0 does not end on a cell", 0},
        {NAV2_WITH("[0.2, 0.2]"), "[x, y, yaw]", 0},
    };
    gm_lattice_options options = gm_lattice_defaults();
    options.resolution = 0.1F;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        if (cases[i].text[0] == '{' && !READS_JSON) continue;
        gm_piece *piece = NULL;
        gm_error error;
        assert_refused(parse(cases[i].text, options, &piece, &error), GM_BAD_INPUT, cases[i].words);
        assert_int_equal(error.line, cases[i].line);
        assert_null(piece);
    }
}

TEST(a_failed_allocation_leaves_nothing_behind) {
    for (int json = 0; json <= READS_JSON; json++) {
        for (size_t fail_at = 1;; fail_at++) {
            ledger book = {.fail_at = fail_at};
            gm_allocator allocator = ledger_allocator(&book);
            gm_lattice_options options = gm_lattice_defaults();
            options.allocator = &allocator;
            options.footprint = "round:0.3m";
            gm_piece *piece = NULL;
            gm_status status = parse(json ? NAV2 : MPRIM, options, &piece, NULL);
            assert_int_equal(status, book.refusals ? GM_NO_MEMORY : GM_OK);
            gm_piece_free(piece);
            assert_int_equal(book.live_blocks, 0);
            if (!status) break;
        }
    }
}

TEST(a_path_in_metres_follows_the_way_that_y_runs) {
    gm_frame frame = {0.5, {-1, 2}, 10, 4};
    gm_path_point point = {.x = 2, .y = 0.5, .angle = 270};
    gm_pose2d up = gm_frame_pose(&frame, false, &point);
    gm_pose2d down = gm_frame_pose(&frame, true, &point);
    assert_true(up.x == 0.25 && up.y == 3.5 && up.yaw == -acos(0));
    assert_true(down.x == 0.25 && down.y == 2.5 && down.yaw == acos(0));
    assert_exactly(gm_frame_pose(&frame, false, &(gm_path_point){.angle = 180}).yaw, acos(-1));
}

static void assert_cover(const gm_point *corners, size_t corner_count, bool y_down,
                         const char *expected) {
    gm_frame frame = {0.05F, {-0.1, 0}, 5, 3};
    gm_cell cells[15];
    size_t count = 0;
    char rows[] = "..... ..... .....";
    assert_ok(gm_frame_cover(&frame, y_down, corners, corner_count, cells, 15, &count, NULL));
    for (size_t i = 0; i < count; i++) rows[6 * cells[i].y + cells[i].x] = '#';
    assert_string_equal(rows, expected);
}

TEST(a_shape_in_metres_covers_what_it_overlaps_on_the_map) {
    assert_cover((gm_point[]){{0.1, 0.1}, {-0.05, 0}}, 2, false, "..... .###. .###.");
    assert_cover((gm_point[]){{0.1, 0.1}, {-0.05, 0}}, 2, true, ".###. .###. .....");
    assert_cover((gm_point[]){{0.01, 0.06}, {0.02, 0.07}}, 2, false, "..... ..#.. .....");
    assert_cover((gm_point[]){{-99, -99}, {99, 99}}, 2, false, "##### ##### #####");
    assert_cover((gm_point[]){{-9, -9}, {-8, 9}}, 2, false, "..... ..... .....");
    assert_cover((gm_point[]){{8, 8}, {9, 9}}, 2, false, "..... ..... .....");
    assert_cover((gm_point[]){{-0.1, 0}, {0.05, 0}, {-0.1, 0.15}}, 3, false, "#.... ##... ###..");

    gm_frame frame = {1, {0, 0}, 5, 5};
    const gm_point bow[] = {{0, 0}, {2, 2}, {2, 0}, {0, 2}, {NAN, 0}};
    size_t count = 0;
    gm_error error;
    assert_refused(gm_frame_cover(&frame, false, bow, 4, NULL, 0, &count, &error), GM_BAD_INPUT,
                   "crosses itself");
    assert_refused(gm_frame_cover(&frame, false, bow, 5, NULL, 0, &count, &error), GM_BAD_INPUT,
                   "corner 5");
    assert_refused(gm_frame_cover(&frame, false, bow + 1, 2, NULL, 0, &count, &error), GM_BAD_INPUT,
                   "no area");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_its_own_environment_a_plan_costs_what_sbpl_says),
        cmocka_unit_test(on_any_other_map_y_runs_up_and_no_cell_is_leapt),
        cmocka_unit_test(uneven_angles_are_kept_whatever_the_line_ends),
        cmocka_unit_test(a_nav2_lattice_has_its_planners_penalties_and_may_reverse),
        cmocka_unit_test(a_bad_lattice_is_refused_with_its_cause_and_line),
        cmocka_unit_test(a_failed_allocation_leaves_nothing_behind),
        cmocka_unit_test(a_path_in_metres_follows_the_way_that_y_runs),
        cmocka_unit_test(a_shape_in_metres_covers_what_it_overlaps_on_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
