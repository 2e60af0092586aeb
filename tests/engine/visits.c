/* A whole visit must give the labels and keys of the program, which 32-bit lanes always run. Then
 * both search the same tiles in the same order, and give the same plan. */
#include "stage.h"

#include "api/planner.h"
#include "dice.h"

enum { WIDTH = 101, HEIGHT = 83, QUERIES = 12 };

#define HEADINGS                                                                                   \
    "pose a facing south\npose b facing west\npose c facing east\npose d facing north\n"

static const char *const pieces[] = {
    "domino",
    "knight",
    "robot",
    "robot:turn=3",
    "piece upended\nsymmetry all\npose v\no\no\npose h\noo\nmove a v -> h by 0,0 clear 1,1 cost 2\n"
    "move b h -> h by 0,1\nmove c v -> v by 0,1\n",
    "piece shuffled\nsymmetry all\n" HEADINGS
    "move go c -> c by 1,0\nmove turn c -> a by 0,0 cost 0\n"};

static gm_cell any_cell(dice *rolls) {
    int x = dice_below(rolls, WIDTH - 1);
    return (gm_cell){x, dice_below(rolls, HEIGHT)};
}

/* Returns whether there is a plan. */
static bool lanes_agree(stage *on) {
    gmi_search *search = gmi_planner_search(on->planner);
    gm_plan *plans[2] = {NULL, NULL};
    uint64_t visits[2] = {0, 0};
    for (int wide = 0; wide < 2; wide++) {
        search->space.tuning.narrowest_lane = wide ? GMI_LANE_32 : GMI_LANE_16;
        assert_true(gm_planner_solve(on->planner, &on->query, &plans[wide], NULL) >= GM_OK);
        visits[wide] = search->result.work;
    }
    bool found = plans[0] != NULL;
    assert_exactly(gm_plan_cost(plans[0]), gm_plan_cost(plans[1]));
    assert_int_equal(gm_plan_length(plans[0]), gm_plan_length(plans[1]));
    if (found) assert_int_equal(visits[0], visits[1]);
    for (size_t i = 0; i < gm_plan_length(plans[0]); i++)
        assert_memory_equal(&gm_plan_moves(plans[0])[i].to, &gm_plan_moves(plans[1])[i].to,
                            sizeof(gm_place));
    for (int wide = 0; wide < 2; wide++) gm_plan_free(plans[wide]);
    return found;
}

TEST(whole_visits_search_as_the_program_does) {
    int plans = 0;
    for (int seed = 0; seed < 4 * COUNT_OF(pieces); seed++) {
        dice rolls = dice_seeded((uint64_t)seed);
        stage *on = stage_new(open_map(WIDTH, HEIGHT), pieces[seed / 4]);
        gmi_planner_search(on->planner)->space.tuning.skipped_engines = UINT32_MAX;
        for (int i = 0; i < 100 + 500 * (seed % 4); i++) {
            gm_cell at = any_cell(&rolls);
            paint(on->map, (gm_rect){at.x, at.y, 1, 1}, WALL);
            at = any_cell(&rolls);
            if (seed % 4 == 1)
                assert_ok(gm_map_add_fence(on->map, (gm_fence){at, {at.x + 1, at.y}}, NULL));
        }
        gm_landmarks *landmarks = NULL;
        for (int i = 0; i < 2 * QUERIES; i++) {
            if (i == QUERIES) {
                assert_ok(gm_planner_prepare(on->planner, 100000000, NULL, &landmarks, NULL));
                assert_ok(gm_planner_use(on->planner, landmarks, NULL));
            }
            gm_cell ends[2] = {any_cell(&rolls)};
            ends[1] = any_cell(&rolls);
            on->start = (gm_place){ends[0].x, ends[0].y,
                                   dice_below(&rolls, (int)gm_piece_pose_count(on->piece))};
            on->goal = gm_at(ends[1].x, ends[1].y);
            on->query.within = i % 3 ? 0 : 3;
            plans += lanes_agree(on);
        }
        gm_landmarks_free(landmarks);
        stage_free(on);
    }
    assert_true(plans > 4 * COUNT_OF(pieces) * QUERIES);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(whole_visits_search_as_the_program_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
