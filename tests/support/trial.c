/* trial.c: the course of a scene. */
#include "trial_parts.h"

#include <stdlib.h>

/* A search by the oracle is dear, so each serves several sets of goals. */
enum { GOALS_PER_SEARCH = 3, LANDMARK_SAMPLES = 8 };

static bool make_planners(trial *run) {
    gm_planner_options options = gm_planner_defaults();
    options.allocator = &run->allocator;
    trial_begin(run, "setting up", 0, NULL);
    gm_status status = world_to_map(run->land, &run->allocator, &run->map, &run->error);
    for (; status == GM_OK && run->kernels < MOST_KERNELS; run->kernels++) {
        options.kernel = gm_kernel_name((size_t)run->kernels);
        if (!options.kernel) break;
        status = gm_planner_new(run->map, run->piece, &options, &run->planners[run->kernels],
                                &run->error);
    }
    return expect_status(run, GM_OK, status);
}

static bool lend_landmarks(trial *run, gm_landmarks *landmarks) {
    gm_status status = GM_OK;
    for (int kernel = 0; status == GM_OK && kernel < run->kernels; kernel++)
        status = gm_planner_use(run->planners[kernel], landmarks, &run->error);
    gm_landmarks_free(run->landmarks);
    run->landmarks = landmarks;
    run->landmarks_stale = false;
    return expect_status(run, GM_OK, status);
}

static bool prepare(trial *run) {
    gm_place starts[LANDMARK_SAMPLES];
    gm_place goals[LANDMARK_SAMPLES];
    dice places = dice_split(run->rolls);
    for (int i = 0; i < LANDMARK_SAMPLES; i++) {
        gm_cell start = random_cell(&places, run->land);
        gm_cell goal = random_cell(&places, run->land);
        starts[i] = (gm_place){start.x, start.y, GM_ANY_POSE};
        goals[i] = gm_at(goal.x, goal.y);
    }
    gm_query sample = gm_query_between(starts, goals);
    sample.start_count = sample.goal_count = LANDMARK_SAMPLES;
    const gm_query *given = dice_percent(run->rolls, 30) ? &sample : NULL;
    gm_landmarks *landmarks = NULL;
    gm_planner *planner = trial_begin(run, "prepare", run->favourite, given);
    gm_status status = gm_planner_prepare(planner, 1000000000, given, &landmarks, &run->error);
    trial_note(run, "  %s\n", landmarks ? "built landmarks" : "built nothing");
    return expect_status(run, GM_OK, status) && lend_landmarks(run, landmarks);
}

static void consult_oracle(trial *run, bool new_question) {
    gm_query *query = &run->asked.query;
    if (new_question) random_marks(run->rolls, run->land, run->worldly, &run->asked);
    rules_free(run->game);
    free(run->from_starts);
    run->game = rules_new(run->land, run->piece, query, NULL, 0);
    if (new_question) random_starts(run->rolls, run->game, &run->asked);
    run->from_starts = oracle_from_starts(run->game, query);
    if (oracle_limit_is_delicate(run->game, query, run->from_starts)) query->max_cost = -1;
}

static bool ask_everything(trial *run) {
    static const struct {
        bool (*check)(trial *run);
        int chance;
    } checks[] = {
        {check_solve, 100},         {check_cost, 25},        {check_matrix_row, 12},
        {check_count, 15},          {check_why, 12},         {check_field_from_starts, 12},
        {check_field_to_goals, 12}, {interrupt_a_search, 25}};
    for (int i = 0; i < COUNT_OF(checks); i++)
        if (dice_percent(run->rolls, checks[i].chance) && !checks[i].check(run)) return false;
    return true;
}

static bool play_round(trial *run, bool first) {
    int edits = !first && dice_percent(run->rolls, 65) ? dice_between(run->rolls, 1, 6) : 0;
    /* A planner catches up on a few edits one by one, but not on thousands. */
    if (edits && dice_percent(run->rolls, 2)) edits *= 500;
    for (int i = 0; i < edits; i++)
        if (!edit_at_random(run)) return false;
    if (dice_percent(run->rolls, first ? 25 : 8) && !prepare(run)) return false;
    /* The very same query after an edit is the likeliest to get a stale answer. */
    bool repeats = edits && dice_percent(run->rolls, 60);
    consult_oracle(run, !repeats);
    for (int i = 0; i < GOALS_PER_SEARCH; i++) {
        if (i > 0 || !repeats)
            random_goals(run->rolls, run->game, run->from_starts, run->worldly, &run->asked);
        if (!ask_everything(run)) return false;
    }
    return true;
}

static bool play_scene(trial *run, int effort) {
    run->land = random_world(run->rolls, run->piece, run->worldly, effort);
    run->allocator = ledger_allocator(&run->book);
    run->totals->placements =
        run->land->width * run->land->height * (int32_t)gm_piece_pose_count(run->piece);
    trial_note(run, "--- piece\n%s", gm_piece_text(run->piece));
    if (run->log) world_print(run->land, run->log);

    bool right = make_planners(run);
    if (right) run->favourite = dice_below(run->rolls, 12) % run->kernels;
    run->work_limit = (uint64_t)dice_between(run->rolls, 1, dice_percent(run->rolls, 60) ? 2 : 30);
    int rounds = dice_between(run->rolls, 1, 3);
    for (int round = 0; right && round < rounds; round++) right = play_round(run, round == 0);

    for (int kernel = 0; kernel < run->kernels; kernel++) gm_planner_free(run->planners[kernel]);
    gm_landmarks_free(run->landmarks);
    gm_map_free(run->map);
    if (right && run->book.live_blocks)
        right = trial_fail(run, "%zu blocks were never released", run->book.live_blocks);
    free(run->from_starts);
    rules_free(run->game);
    world_free(run->land);
    return right;
}

bool trial_run_piece(dice *rolls, const gm_piece *piece, int effort, FILE *log, record *totals) {
    trial run = {.rolls = rolls, .log = log, .totals = totals, .worldly = true, .piece = piece};
    return play_scene(&run, effort);
}

bool trial_run(dice *rolls, int effort, FILE *log, record *totals) {
    /* The fastest paths serve only scenes without fences, links, blockers and the like. */
    bool worldly = dice_percent(rolls, 42);
    gm_piece *piece = random_piece(rolls, worldly);
    trial run = {.rolls = rolls, .log = log, .totals = totals, .worldly = worldly, .piece = piece};
    bool right = play_scene(&run, effort);
    gm_piece_free(piece);
    return right;
}
