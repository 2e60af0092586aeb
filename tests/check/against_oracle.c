/* Random walks in random worlds: the checker must accept exactly the moves that the oracle lists.
 */
#include "../piece/fixtures.h"
#include "random.h"

enum { SCENES = 900 / THINNING, WALK = 12, FORGERIES = 8 };

typedef struct walk {
    dice rolls;
    uint64_t seed;
    gm_map *map;
    rules *game;
    gm_query query;
    gm_state states[WALK + 1];
    gm_plan_move moves[WALK];
    size_t count;
    double cost;
    long verdicts[2]; /* on forgeries: accepted, and refused */
} walk;

typedef struct claim {
    gm_plan_move move;
    gm_state state;
} claim;

static claim claim_for(const rules *game, landing found) {
    const gm_move *move = gm_piece_move(game->piece, (size_t)found.move);
    gm_state state = rules_public_state(game, found.state);
    return (claim){{move ? move->name : "link", state.place, 0, rules_cost(game, found.units)},
                   state};
}

/* 1 if the oracle's latest landings have the move, 0 if not, and -1 if rounding could decide. */
static int oracle_verdict(const rules *game, claim made) {
    int verdict = 0;
    for (size_t i = 0; i < game->landing_count; i++) {
        gm_plan_move move = claim_for(game, game->landings[i]).move;
        if (strcmp(move.name, made.move.name) != 0 ||
            game->landings[i].state != rules_state_of(game, made.state))
            continue;
        if (move.cost == made.move.cost) return 1;
        if (made.move.cost > move.cost * 0.99999 && made.move.cost < move.cost * 1.00001)
            verdict = -1;
    }
    return verdict;
}

/* A move that would be right on an open map, or nearly. */
static claim forge_move(walk *run, spot at) {
    const rules *game = run->game;
    int index = dice_below(&run->rolls, (int)gm_piece_move_count(game->piece));
    const gm_move *move = gm_piece_move(game->piece, (size_t)index);
    int steps = dice_percent(&run->rolls, 60) ? 1 : dice_between(&run->rolls, -1, 5);
    spot to = {{at.place.x + steps * move->dx, at.place.y + steps * move->dy, move->to},
               (at.layer + move->dz + 2 * game->land->layers) % game->land->layers,
               tallies_after(&game->tallies, at.tally, move->effects)};
    if (to.tally < 0 || dice_percent(&run->rolls, 20))
        to.tally = dice_below(&run->rolls, game->tallies.count);
    int32_t state = rules_state(game, to);
    double terrain = state < 0 ? 1 : game->terrain[state] / game->terrain_scale;
    return (claim){{move->name, to.place, 0, move->cost * terrain},
                   {to.place, to.layer, game->tallies.values[to.tally]}};
}

/* Returns whether the move was refused. Only the last move of the plan is in question. */
static bool compare_verdicts(walk *run, int32_t at, claim made) {
    int expected =
        oracle_may_leave(run->game, &run->query, at) ? oracle_verdict(run->game, made) : 0;
    size_t bad = 0;
    gm_error error = {0};
    double cost = run->cost + made.move.cost;
    run->moves[run->count] = made.move;
    run->states[run->count + 1] = made.state;
    gm_status status = gm_plan_check_states(run->map, run->game->piece, &run->query, run->states,
                                            run->moves, run->count + 1, cost, &bad, &error);
    if (status == GM_TOO_LARGE && cost > 9e9) status = GM_OK;
    bool refused = status == GM_ILLEGAL_PLAN && bad == run->count;
    int32_t to = rules_state_of(run->game, made.state);
    bool on_ally = to >= 0 && rules_on_ally(run->game, to);
    if (expected >= 0 && (refused == expected || (!refused && (status != GM_OK) != on_ally)))
        fail_msg("seed %d: '%s' to %d,%d is %s, but: %s", (int)run->seed, made.move.name,
                 made.move.to.x, made.move.to.y, expected ? "legal" : "illegal",
                 status ? error.message : "accepted");
    return refused;
}

static void take_walk(walk *run, int32_t at) {
    rules *game = run->game;
    for (; run->count < WALK; run->count++) {
        rules_landings(game, at);
        for (int i = 0; i < FORGERIES && gm_piece_move_count(game->piece); i++)
            run->verdicts[compare_verdicts(run, at, forge_move(run, rules_spot(game, at)))]++;
        if (game->landing_count == 0) return;
        landing next = game->landings[dice_below(&run->rolls, (int)game->landing_count)];
        if (compare_verdicts(run, at, claim_for(game, next))) return;
        run->cost += run->moves[run->count].cost;
        at = next.state;
    }
}

static void walk_from_anywhere(walk *run) {
    int32_t at = dice_below(&run->rolls, run->game->states);
    run->states[0] = rules_public_state(run->game, at);
    run->query.starts = &run->states[0].place;
    run->query.start_layers = &run->states[0].layer;
    run->query.counters = run->states[0].counters;
    run->query.start_count = 1;
    run->query.nearest = true; /* so that `goal if` need not hold */
    run->count = 0;
    run->cost = 0;
    bool fits = run->game->terrain[at] > 0;
    assert_int_equal(gm_plan_check_states(run->map, run->game->piece, &run->query, run->states,
                                          NULL, 0, 0, NULL, NULL),
                     fits && !rules_on_ally(run->game, at) ? GM_OK : GM_ILLEGAL_PLAN);
    if (fits) take_walk(run, at);
}

TEST(the_checker_and_the_oracle_agree_on_every_move) {
    walk run = {0};
    for (run.seed = 0; run.seed < SCENES; run.seed++) {
        bool ruled = run.seed % 3;
        run.rolls = dice_seeded(run.seed);
        gm_piece *piece = ruled ? random_ruled_piece(&run.rolls) : random_piece(&run.rolls, true);
        world *land = ruled ? random_ruled_world(&run.rolls, piece, 40000)
                            : random_world(&run.rolls, piece, true, 20000);
        question asked = {0};
        random_marks(&run.rolls, land, ASKS_MARKS | ASKS_STATES, &asked);
        run.game = rules_new(land, piece, &asked, NULL, 0);
        run.query = asked.query;
        assert_int_equal(world_to_map(land, NULL, &run.map, NULL), GM_OK);
        for (int attempt = 0; attempt < 8; attempt++) walk_from_anywhere(&run);
        gm_map_free(run.map);
        rules_free(run.game);
        world_free(land);
        gm_piece_free(piece);
    }
    print_message("%ld forged moves were legal, and %ld illegal\n", run.verdicts[0],
                  run.verdicts[1]);
    assert_true(run.verdicts[0] > 10L * SCENES && run.verdicts[1] > 10L * SCENES);
}

/* Without moves, a plan stands exactly where its start meets the goals and the errands. */
TEST(the_checker_and_the_oracle_agree_on_every_end) {
    long met = 0;
    for (uint64_t seed = 0; seed < SCENES; seed++) {
        dice rolls = dice_seeded(seed);
        gm_piece *piece = random_ruled_piece(&rolls);
        world *land = random_ruled_world(&rolls, piece, 40000);
        unsigned asks = ASKS_MARKS | ASKS_STATES | ASKS_ENDS | ASKS_ERRANDS | ASKS_RANGES;
        question asked = {0};
        gm_map *map = NULL;
        assert_int_equal(world_to_map(land, NULL, &map, NULL), GM_OK);
        random_marks(&rolls, land, asks, &asked);
        rules *game = rules_new(land, piece, &asked, NULL, 0);
        random_starts(&rolls, game, asks, &asked);
        double *units = oracle_from_starts(game, &asked.query);
        random_goals(&rolls, game, units, asks, &asked);
        gm_query query = without_starts(asked.query);
        query.counters = NULL;
        for (int32_t at = 0; has_goals(&query) && at < game->states; at += 1 + game->states / 200) {
            gm_state where = rules_public_state(game, at);
            double cost = rules_cost(game, oracle_goal_units(game, &query, at));
            bool ends = cost >= 0 && oracle_errands_after(game, &query, 0, at) + 1 ==
                                         oracle_errand_count(&query);
            gm_error error = {0};
            if ((gm_plan_check_states(map, piece, &query, &where, NULL, 0, cost < 0 ? 0 : cost,
                                      NULL, &error) == GM_OK) != ends)
                fail_msg("seed %d, state %d: %s", (int)seed, at, ends ? error.message : "accepted");
            met += ends;
        }
        free(units);
        question_release(&asked);
        gm_map_free(map);
        rules_free(game);
        world_free(land);
        gm_piece_free(piece);
    }
    assert_true(met > SCENES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checker_and_the_oracle_agree_on_every_move),
        cmocka_unit_test(the_checker_and_the_oracle_agree_on_every_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
