/* Random walks in random worlds: the checker must accept exactly the moves that the oracle lists.
 */
#include "../piece/fixtures.h"
#include "random.h"

enum { SCENES = 600, WALK = 12, FORGERIES = 6 };

typedef struct walk {
    dice rolls;
    gm_map *map;
    rules *game;
    gm_query query;
    gm_place start;
    gm_plan_move moves[WALK];
    size_t count;
    double cost;
} walk;

static gm_plan_move move_for(const rules *game, landing found) {
    const gm_move *move = gm_piece_move(game->piece, (size_t)found.move);
    return (gm_plan_move){move ? move->name : "link", rules_place(game, found.placement), 0,
                          rules_cost(game, found.units)};
}

/* 1 if the oracle's latest landings have the move, 0 if not, and -1 if rounding could decide. */
static int oracle_verdict(const rules *game, gm_plan_move claim) {
    int verdict = 0;
    for (size_t i = 0; i < game->landing_count; i++) {
        gm_plan_move move = move_for(game, game->landings[i]);
        if (strcmp(move.name, claim.name) != 0 || move.to.x != claim.to.x ||
            move.to.y != claim.to.y || move.to.pose != claim.to.pose)
            continue;
        if (move.cost == claim.cost) return 1;
        if (claim.cost > move.cost * 0.99999 && claim.cost < move.cost * 1.00001) verdict = -1;
    }
    return verdict;
}

/* A move that would be right on an open map, or nearly. */
static gm_plan_move forge_move(walk *run, gm_place at) {
    const gm_piece *piece = run->game->piece;
    int index = dice_below(&run->rolls, (int)gm_piece_move_count(piece));
    const gm_move *move = gm_piece_move(piece, (size_t)index);
    int steps = dice_percent(&run->rolls, 60) ? 1 : dice_between(&run->rolls, -1, 5);
    gm_place to = {at.x + steps * move->dx, at.y + steps * move->dy, move->to};
    int32_t placement = rules_placement(run->game, to);
    double terrain = placement < 0 ? 1 : run->game->terrain[placement] / run->game->terrain_scale;
    return (gm_plan_move){move->name, to, 0, move->cost * terrain};
}

/* Returns whether the move was refused. Only the last move of the plan is in question. */
static bool compare_verdicts(walk *run, int32_t at, gm_plan_move claim, uint64_t seed) {
    bool may_leave = oracle_may_leave(run->game, &run->query, at);
    int expected = may_leave ? oracle_verdict(run->game, claim) : 0;
    size_t bad = 0;
    gm_error error = {0};
    run->moves[run->count] = claim;
    gm_status status =
        gm_plan_check(run->map, run->game->piece, &run->query, run->start, run->moves,
                      run->count + 1, run->cost + claim.cost, &bad, &error);
    if (status == GM_TOO_LARGE && run->cost + claim.cost > 9e9) status = GM_OK;
    bool refused = status == GM_ILLEGAL_PLAN && bad == run->count;
    bool on_ally = !refused && rules_on_ally(run->game, rules_placement(run->game, claim.to));
    if (expected >= 0 && (refused == expected || (!refused && (status != GM_OK) != on_ally)))
        fail_msg("seed %d: '%s' to %d,%d is %s, but: %s", (int)seed, claim.name, claim.to.x,
                 claim.to.y, expected ? "legal" : "illegal", status ? error.message : "accepted");
    return refused;
}

static void take_walk(walk *run, int32_t at, uint64_t seed, int tally[2]) {
    for (; run->count < WALK; run->count++) {
        rules_landings(run->game, at);
        for (int i = 0; i < FORGERIES && gm_piece_move_count(run->game->piece); i++)
            tally[compare_verdicts(run, at, forge_move(run, rules_place(run->game, at)), seed)]++;
        if (run->game->landing_count == 0) return;
        landing next = run->game->landings[dice_below(&run->rolls, (int)run->game->landing_count)];
        if (compare_verdicts(run, at, move_for(run->game, next), seed)) return;
        run->cost += run->moves[run->count].cost;
        at = next.placement;
    }
}

TEST(the_checker_and_the_oracle_agree_on_every_move) {
    int tally[2] = {0, 0};
    for (uint64_t seed = 0; seed < SCENES; seed++) {
        walk run = {.rolls = dice_seeded(seed)};
        gm_piece *piece = random_piece(&run.rolls, true);
        world *land = random_world(&run.rolls, piece, true, 20000);
        question asked = {.query = gm_query_defaults()};
        random_marks(&run.rolls, land, true, &asked);
        run.game = rules_new(land, piece, &asked.query, NULL, 0);
        run.game->corners_are_fenced = true;
        run.query = asked.query;
        run.query.starts = &run.start;
        run.query.start_count = 1;
        assert_int_equal(world_to_map(land, NULL, &run.map, NULL), GM_OK);
        for (int attempt = 0; attempt < 8; attempt++) {
            int32_t at = dice_below(&run.rolls, run.game->placements);
            run.start = rules_place(run.game, at);
            run.count = 0;
            run.cost = 0;
            bool fits = rules_placement(run.game, run.start) >= 0;
            assert_int_equal(
                gm_plan_check(run.map, piece, &run.query, run.start, NULL, 0, 0, NULL, NULL),
                fits && !rules_on_ally(run.game, at) ? GM_OK : GM_ILLEGAL_PLAN);
            if (fits) take_walk(&run, at, seed, tally);
        }
        gm_map_free(run.map);
        rules_free(run.game);
        world_free(land);
        gm_piece_free(piece);
    }
    print_message("%d forged moves were legal, and %d illegal\n", tally[0], tally[1]);
    assert_true(tally[0] > 10 * SCENES && tally[1] > 10 * SCENES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checker_and_the_oracle_agree_on_every_move)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
