/* What a vehicle's size and keys mean, and how wrong ones are refused. */
#include "../piece/fixtures.h"

TEST(a_small_vehicle_stands_for_this_file) {
    assert_same_piece(
        piece_named("vehicle:3x1", 0),
        piece_from("symmetry rotate\n"
                   "pose east facing east\no@o\npose south facing south\no\n@\no\n"
                   "pose west facing west\no@o\npose north facing north\no\n@\no\n"
                   "terrain inscribed 3\n"
                   "move forward east -> east by 1,0\n"
                   "move back east -> east by -1,0\n"
                   "move left east -> north by 0,0 clear 1,-1 -1,1 2,0 -2,0 0,2 0,-2\n"
                   "move right east -> south by 0,0 clear 1,1 -1,-1 2,0 -2,0 0,2 0,-2\n"));
}

TEST(one_vehicle_may_be_written_in_many_ways) {
    static const char *const cases[][2] = {
        {"vehicle:1.2x0.8m", "vehicle:12x8"},
        {"vehicle: 1.2 m x 0.8 m, headings = 4, reverse=true", "vehicle:12x8"},
        {"vehicle:0.7x0.3m", "vehicle:7x3"},
        {"vehicle:1.2x0.8m,margin=0.1", "vehicle:14x10"},
        {"vehicle:12x8,margin=0.1m", "vehicle:12x8,margin=1"},
        {"vehicle:[[0.6,0.4],[0.6,-0.4],[-0.6,-0.4],[-0.6,0.4]]", "vehicle:12x8"},
        {"vehicle:polygon:\"[ [0.6, 0.4], [-0.6, 0.4],\n [-0.6, -0.4], [0.6, -0.4], [0.6, 0.4] "
         "]\",turn=2",
         "vehicle:12x8,turn=2"},
        {"vehicle:[[0.5,0.3],[0.5,-0.1],[-0.1,-0.1],[-0.1,0.3]]m", "vehicle:6x4,pivot=-2:-1"},
        {"vehicle:[[3,0],[-2,2],[-2,-2]]m,radius=0.5",
         "vehicle:[[30,0],[-20,20],[-20,-20]]cells,radius=5"},
        {"vehicle:round:0.5m,margin=0.1", "vehicle:round:7"},
        {"vehicle:0.3x0.2m,radius=0.4,leave=no", "vehicle:3x2,radius=4,headings=16"},
        {"vehicle:1x1m,speed=0.5m/s,turn=2s", "vehicle:10x10,speed=5,turn=2"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_same_piece(piece_named(cases[i][0], 0.1), piece_named(cases[i][1], 0));
}

TEST(each_key_has_its_effect) {
    static const char *const cases[][2] = {
        {"vehicle:3.001x1", "east facing 3: -2,0 -1,0 0,0 1,0 2,0\n"},
        {"vehicle:round:2.8", "east facing 3: -1,-1 0,-1 1,-1 -1,0 0,0 1,0 -1,1 0,1 1,1\n"},
        {"vehicle:round:1.4", "east facing 3: 0,-1 -1,0 0,0 1,0 0,1\n"},
        {"vehicle:1x1,headings=16", "forward yaw27>yaw27 2,-1"},
        {"vehicle:1x1,headings=16,speed=10", "yaw27>yaw27 2,-1 cost 0.224"},
        {"vehicle:1x1,headings=16,speed=100", "yaw27>yaw27 2,-1 cost 0.0223606"},
        {"vehicle:1x1,headings=32", "forward yaw11>yaw11 5,-1"},
        {"vehicle:1x1,radius=6", "forward-left east>north 6,-6"},
        {"vehicle:1x1,radius=6", "back-left east>south -6,-6"},
        {"vehicle:1x1,radius=6,turn=1", "left east>yaw27 0,0"},
        {"vehicle:2x1", "east facing 3: -1,0 0,0 1,0\n"},
        {"vehicle:1e-12x1e-12", "east facing 3: 0,0\n"},
        {"vehicle:3x1,pivot=-1", "east facing 3: 0,0 1,0 2,0\n"},
        {"vehicle:1x3,pivot=0:1", "east facing 3: 0,0 0,1 0,2\n"},
        {"vehicle:1x1,speed=4", "back east>east -1,0 cost 0.25\n"},
        {"vehicle:1x1,speed=4,reverse=2", "back north>north 0,1 cost 0.5\n"},
        {"vehicle:1x1,reverse=no", "forward east>east 1,0\nleft "},
        {"vehicle:1x1,sideways=yes", "sideways-left east>east 0,-1\n"},
        {"vehicle:1x1,speed=1,sideways=0.5", "sideways-right east>east 0,1 cost 2\n"},
        {"vehicle:0.5x0.5,turn=3", "left east>north 0,0 cost 3\n"},
        {"vehicle:0.5x0.5,turn=3,headings=8", "right east>southeast 0,0 cost 1.5\n"},
        {"vehicle:0.5x0.5,headings=8", "southeast>southeast 1,1 clear 1,0 0,1 cost 1.41421356"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_listing_has(piece_named(cases[i][0], 0), cases[i][1]);
}

static double forward_cost(const char *name, double resolution) {
    gm_piece *piece = piece_named(name, resolution);
    double cost = gm_piece_move(piece, 0)->cost;
    gm_piece_free(piece);
    return cost;
}

TEST(a_time_that_is_a_short_decimal_is_exactly_that_and_no_other_is_rounded) {
    assert_true(forward_cost("vehicle:1x1m,speed=0.1", 0.03) == 0.3);
    assert_true(forward_cost("vehicle:1x1m,speed=0.5", 0.05F) == 0.1);
    double sixth = forward_cost("vehicle:1x1m,speed=0.3", 0.05);
    assert_true(sixth > 0.16666666666 && sixth < 0.16666666667);
}

TEST(a_bad_vehicle_says_what_was_expected) {
    static const refusal cases[] = {
        {"vehicle", GM_BAD_INPUT, "length and width"},
        {"vehicle:1,2x0,8m", GM_BAD_INPUT, "vehicle:1.2x0.8m"},
        {"vehicle:120x80cm", GM_BAD_INPUT, "not '80cm'"},
        {"vehicle:0x1", GM_BAD_INPUT, "'length' must be a number above 0"},
        {"vehicle:1x1e999", GM_BAD_INPUT, "'width' must be"},
        {"vehicle:3x1,margn=1", GM_BAD_INPUT, "did you mean 'margin'?"},
        {"vehicle:3x1,margin=-1", GM_BAD_INPUT, "0 or more"},
        {"vehicle:3x1,pivot=1.6", GM_BAD_INPUT, "within the body"},
        {"vehicle:3x1,pivot=0:0:0", GM_BAD_INPUT, "AHEAD:LEFT"},
        {"vehicle:3x1,speed=0", GM_BAD_INPUT, "above 0"},
        {"vehicle:3x1,speed=1e-16", GM_TOO_LARGE, "the limit is"},
        {"vehicle:3x1,reverse=2", GM_BAD_INPUT, "add speed="},
        {"vehicle:3x1,sideways=maybe", GM_BAD_INPUT, "yes, no or a speed"},
        {"vehicle:3x1,turn=-1", GM_BAD_INPUT, "0 or more"},
        {"vehicle:3x1,headings=12", GM_BAD_INPUT, "4, 8, 16 or 32"},
        {"vehicle:3x1,radius=0.05m", GM_BAD_INPUT, "0.5 cells is too tight for the grid"},
        {"vehicle:3x1,radius=-2", GM_BAD_INPUT, "above 0"},
        {"vehicle:3x1,radius=2000", GM_TOO_LARGE, "1024 cells"},
        {"vehicle:3x1,leave=soon", GM_BAD_INPUT, "yes or no"},
        {"vehicle:round", GM_BAD_INPUT, "'diameter' must be a number above 0"},
        {"vehicle:round:30m", GM_TOO_LARGE, "256 cells across"},
        {"vehicle:[[1,1],[-1,-1],[1,-1],[-1,1]]", GM_BAD_INPUT, "crosses itself"},
        {"vehicle:[[1,0],[0,0],[-1,0]]", GM_BAD_INPUT, "no area"},
        {"vehicle:[[1,1],[1,1],[0,0]]", GM_BAD_INPUT, "three different corners"},
        {"vehicle:[[1,1],[1],[0,0]]", GM_BAD_INPUT, "broken at corner 2"},
        {"vehicle:[[1,1],[1,0],[0,0]", GM_BAD_INPUT, "broken at corner 3"},
        {"vehicle:[[1,1],[1,0],[0,1e9]]", GM_TOO_LARGE, "corner 3"},
        {"vehicle:30x1m", GM_TOO_LARGE, "300 cells long: the limit is 256 cells across"},
        {"vehicle:3x1,margin=1e308", GM_TOO_LARGE, "256 cells across"},
        {"vehicle:256x1", GM_TOO_LARGE, "256 cells across"},
        {"vehicle:200x200,headings=8", GM_TOO_LARGE, "256 cells across"},
    };
    for (const refusal *wrong = cases; wrong < cases + COUNT_OF(cases); wrong++)
        assert_name_refused(*wrong, 0.1);
    assert_name_refused((refusal){"vehicle:[[1,1],[1,0],[0,0]]", GM_BAD_INPUT, "'cells'"}, 0);
    assert_name_refused((refusal){"vehicle:1.2x0.8m", GM_BAD_INPUT, "no resolution"}, 0);
    assert_name_refused((refusal){"vehicle:3x1,speed=1m/s", GM_BAD_INPUT, "no resolution"}, -1);
}

TEST(the_largest_vehicle_is_within_the_other_limits) {
    gm_piece *piece = piece_named("vehicle:255x255,pivot=127:127", 0);
    assert_int_equal(gm_piece_pose(piece, 3)->cell_count, 255 * 255);
    gm_piece_free(piece);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_vehicle_stands_for_this_file),
        cmocka_unit_test(one_vehicle_may_be_written_in_many_ways),
        cmocka_unit_test(each_key_has_its_effect),
        cmocka_unit_test(a_time_that_is_a_short_decimal_is_exactly_that_and_no_other_is_rounded),
        cmocka_unit_test(a_bad_vehicle_says_what_was_expected),
        cmocka_unit_test(the_largest_vehicle_is_within_the_other_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
