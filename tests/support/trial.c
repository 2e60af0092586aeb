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
        status = trial_planner(run, &options, &run->planners[run->kernels]);
    }
    if (status == GM_OK && (run->asks & ASKS_UNITS))
        status = gm_units_new(run->map, &run->allocator, &run->units, &run->error);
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
    /* For a billion queries, a large map is worth many seconds. */
    uint64_t queries = run->kind == SCENE_LARGE && !run->is_indexed ? 3000 : 1000000000;
    gm_status status = gm_planner_prepare(planner, queries, given, &landmarks, &run->error);
    trial_note(run, "  %s\n", landmarks ? "built landmarks" : "built nothing");
    return expect_status(run, GM_OK, status) && lend_landmarks(run, landmarks);
}

static void choose_mover(trial *run) {
    gm_query *query = &run->asked.query;
    if (!run->units || dice_percent(run->rolls, 20)) return;
    int32_t id = dice_below(run->rolls, MOST_UNITS);
    query->units = run->units;
    query->unit = run->asked.units[id].size ? id : GM_NO_UNIT;
    query->team = dice_below(run->rolls, 3);
    if (dice_percent(run->rolls, 40)) query->friends = (gm_contact)dice_below(run->rolls, 3);
    if (dice_percent(run->rolls, 40)) query->enemies = (gm_contact)dice_below(run->rolls, 3);
}

void consult_oracle(trial *run, bool new_question) {
    gm_query *query = &run->asked.query;
    if (new_question) random_marks(run->rolls, run->land, run->asks, &run->asked);
    /* Most of the engines for level ground take blockers, but no allies or stops. */
    if (new_question && run->kind == SCENE_LEVEL && dice_percent(run->rolls, 60))
        query->ally_count = query->stop_count = 0;
    if (new_question) choose_mover(run);
    rules_free(run->game);
    free(run->from_starts);
    run->game = rules_new(run->land, run->piece, &run->asked, NULL, 0);
    run->totals->states = run->game->states;
    if (new_question) random_starts(run->rolls, run->game, run->asks, &run->asked);
    run->from_starts = oracle_from_starts(run->game, query);
    if (oracle_limit_is_delicate(run->game, query, run->from_starts)) query->max_cost = -1;
}

static bool ask_everything(trial *run) {
    static const struct {
        bool (*check)(trial *run);
        int chance;
        scene_kind first, last; /* the scenes that ask it */
    } checks[] = {{check_solve, 100, SCENE_PLAIN, SCENE_LARGE},
                  {check_cost, 25, SCENE_PLAIN, SCENE_LARGE},
                  {check_matrix_row, 12, SCENE_PLAIN, SCENE_LARGE},
                  {check_count, 15, SCENE_PLAIN, SCENE_LEVEL},
                  {check_why, 12, SCENE_PLAIN, SCENE_LEVEL},
                  {check_field_from_starts, 12, SCENE_PLAIN, SCENE_LEVEL},
                  {check_field_to_goals, 12, SCENE_PLAIN, SCENE_LEVEL},
                  {check_advance, 15, SCENE_QUESTIONS, SCENE_LEVEL},
                  {check_plans, 12, SCENE_QUESTIONS, SCENE_RULES},
                  {check_moves, 10, SCENE_QUESTIONS, SCENE_RULES},
                  {check_traps, 8, SCENE_QUESTIONS, SCENE_RULES},
                  {check_smooth, 12, SCENE_QUESTIONS, SCENE_LEVEL},
                  {check_kept_heading, 12, SCENE_QUESTIONS, SCENE_RULES},
                  {check_lenient, 10, SCENE_QUESTIONS, SCENE_LEVEL},
                  {check_ties, 25, SCENE_QUESTIONS, SCENE_LEVEL},
                  {check_crowd, 25, SCENE_QUESTIONS, SCENE_LEVEL},
                  {check_searches, 10, SCENE_QUESTIONS, SCENE_LEVEL},
                  {interrupt_a_search, 25, SCENE_PLAIN, SCENE_LARGE}};
    for (int i = 0; i < COUNT_OF(checks); i++)
        if (run->kind >= checks[i].first && run->kind <= checks[i].last &&
            dice_percent(run->rolls, checks[i].chance) && !checks[i].check(run))
            return false;
    return true;
}

static bool play_round(trial *run, bool first) {
    int edits = !first && dice_percent(run->rolls, 65) ? dice_between(run->rolls, 1, 6) : 0;
    /* A planner catches up on a few edits one by one, but not on thousands. */
    if (edits && dice_percent(run->rolls, 2)) edits *= 500;
    for (int i = 0; i < edits; i++)
        if (!edit_at_random(run)) return false;
    for (int moves = run->units ? dice_below(run->rolls, first ? 12 : 4) : 0; moves > 0; moves--)
        if (!move_a_unit(run)) return false;
    int eagerness = run->kind == SCENE_LEVEL ? 2 : 1;
    bool prepares = dice_percent(run->rolls, (first ? 25 : 8) * eagerness);
    if ((prepares || (first && run->is_indexed)) && !prepare(run)) return false;
    /* The very same query after an edit is the likeliest to get a stale answer. */
    bool repeats = edits && dice_percent(run->rolls, 60);
    consult_oracle(run, !repeats);
    for (int i = 0; i < GOALS_PER_SEARCH * (run->kind >= SCENE_LEVEL ? 2 : 1); i++) {
        if (i > 0 || !repeats)
            random_goals(run->rolls, run->game, run->from_starts, run->asks, &run->asked);
        if (run->kind == SCENE_LARGE && i > 0)
            run->asked.query.nearest = false; /* only tiles take it */
        if (!ask_everything(run)) return false;
    }
    return true;
}

static unsigned random_asks(trial *run) {
    unsigned asks = run->worldly ? ASKS_MARKS : 0;
    if (run->kind == SCENE_PLAIN || run->kind == SCENE_LARGE) return asks;
    for (unsigned what = ASKS_ENDS; what <= ASKS_TIES; what *= 2)
        if (dice_percent(run->rolls, run->kind == SCENE_QUESTIONS ? 55
                                     : run->kind == SCENE_RULES   ? 35
                                                                  : 12))
            asks |= what;
    return asks | (run->kind == SCENE_RULES ? ASKS_STATES : 0);
}

/* Frees the world. */
static bool play_scene(trial *run) {
    run->asks = random_asks(run);
    if (run->kind != SCENE_PLAIN) run->tuning = dice_split(run->rolls);
    run->allocator = ledger_allocator(&run->book);
    trial_note(run, "--- piece\n%s", gm_piece_text(run->piece));
    if (run->log) world_print(run->land, run->log);

    bool right = make_planners(run);
    if (right) run->favourite = dice_below(run->rolls, 12) % run->kernels;
    run->work_limit = (uint64_t)dice_between(run->rolls, 1, dice_percent(run->rolls, 60) ? 2 : 30);
    int rounds = dice_between(run->rolls, 1, run->kind == SCENE_LARGE ? 2 : 3);
    for (int round = 0; right && round < rounds; round++) right = play_round(run, round == 0);

    for (int kernel = 0; kernel < run->kernels; kernel++) gm_planner_free(run->planners[kernel]);
    gm_landmarks_free(run->landmarks);
    gm_units_free(run->units);
    gm_map_free(run->map);
    right |= run->refused;
    if (right && run->book.live_blocks)
        right = trial_fail(run, "%zu blocks were never released", run->book.live_blocks);
    question_release(&run->asked);
    free(run->from_starts);
    rules_free(run->game);
    world_free(run->land);
    return right;
}

static bool has_rules(const gm_piece *piece) {
    bool any = gm_piece_counter_count(piece) > 0;
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(piece, i)) != NULL; i++)
        any |= move->dz || move->from_ground.count || move->onto_ground.count ||
               move->while_ground.count || move->climb + move->descend > 0 ||
               move->max_rise - move->min_rise < 2 * GM_MAX_COST;
    return any;
}

bool trial_run_piece(dice *rolls, const gm_piece *piece, int effort, FILE *log, record *totals) {
    tallies all;
    if (!tallies_list(&all, piece)) return true;
    trial run = {.rolls = rolls, .log = log, .totals = totals, .worldly = true, .piece = piece};
    run.kind = has_rules(piece) ? SCENE_RULES : SCENE_PLAIN;
    run.land = run.kind == SCENE_RULES ? random_ruled_world(rolls, piece, effort)
                                       : random_world(rolls, piece, true, effort);
    return play_scene(&run);
}

static gm_piece *piece_called(const char *name) {
    gm_piece *piece = NULL;
    if (gm_piece_named(name, 0, NULL, &piece, NULL) != GM_OK) abort();
    return piece;
}

static gm_piece *random_simple_piece(dice *rolls) {
    static const char *const names[] = {"rook", "rook", "rook:limit=40", "queen",
                                        "ice",  "ice",  "domino",        "knight"};
    return dice_percent(rolls, 60) ? random_stepper(rolls) : piece_called(DICE_PICK(rolls, names));
}

bool trial_run_large(dice *rolls, size_t turn, FILE *log, record *totals) {
    enum { SIDE = 1000 };
    /* The first few reach the engines for long ways; the last is any simple piece. */
    static const char *const names[] = {"walker", "octile", "rook", "ice", "domino", NULL};
    turn %= COUNT_OF(names);
    gm_piece *piece = names[turn] ? piece_called(names[turn]) : random_simple_piece(rolls);
    trial run = {.rolls = rolls, .log = log, .totals = totals, .kind = SCENE_LARGE, .piece = piece};
    run.is_indexed = turn == 0;
    run.worldly = turn > 2 && dice_percent(rolls, 60);
    run.land = run.is_indexed ? random_tidy_world(rolls, SIDE)
                              : random_level_world(rolls, piece, SIDE, USUAL_EFFORT);
    bool right = play_scene(&run);
    gm_piece_free(piece);
    return right;
}

bool trial_run_rides(dice *rolls, FILE *log, record *totals) {
    enum { BLOCK = 64, EFFORT = 2 * USUAL_EFFORT };
    bool ruled = dice_percent(rolls, 20);
    gm_piece *piece = random_rider(rolls, ruled);
    trial run = {.rolls = rolls,
                 .log = log,
                 .totals = totals,
                 .kind = ruled ? SCENE_RULES : SCENE_QUESTIONS,
                 .favours_lines = true,
                 .piece = piece};
    run.worldly = ruled || dice_percent(rolls, 40);
    for (int tries = 0; !run.land; tries++) {
        run.land = ruled ? random_ruled_world(rolls, piece, EFFORT)
                         : random_world(rolls, piece, run.worldly, EFFORT);
        if (tries == 8 || run.land->width > BLOCK || run.land->height > BLOCK) break;
        world_free(run.land);
        run.land = NULL;
    }
    bool right = play_scene(&run);
    gm_piece_free(piece);
    return right;
}

/* Few random pieces have a heading and reverse as cheaply as they drive. */
static gm_piece *random_reverser(dice *rolls) {
    static const char *const turns[] = {"by 0,0", "by 0,0 cost 2", "by 1,-1 cost 2",
                                        "by 0,0 cost 0"};
    static const char *const drives[] = {"", "", "ride 1..3", "ride 1.. per step"};
    const char *drive = DICE_PICK(rolls, drives);
    char text[400];
    int length =
        snprintf(text, sizeof text,
                 "piece reverser\nsymmetry all\npose east facing east\npose south facing south\n"
                 "pose west facing west\npose north facing north\n"
                 "move back east -> east by -1,0 %s\nmove forward east -> east by 1,0 %s\n"
                 "move turn east -> north %s\n",
                 drive, drive, DICE_PICK(rolls, turns));
    gm_piece *piece = NULL;
    if (gm_piece_parse(text, (size_t)length, NULL, &piece, NULL) != GM_OK) abort();
    return piece;
}

bool trial_run(dice *rolls, scene_kind kind, int effort, FILE *log, record *totals) {
    /* The fastest paths serve only scenes without fences, links, blockers and the like. */
    bool worldly = dice_percent(rolls, 42);
    bool reverses = kind == SCENE_QUESTIONS && dice_percent(rolls, 12);
    gm_piece *piece = reverses              ? random_reverser(rolls)
                      : kind == SCENE_RULES ? random_ruled_piece(rolls)
                      : kind == SCENE_LEVEL ? random_simple_piece(rolls)
                                            : random_piece(rolls, worldly);
    trial run = {.rolls = rolls,
                 .log = log,
                 .totals = totals,
                 .kind = kind,
                 .worldly = worldly,
                 .piece = piece};
    if (kind == SCENE_RULES)
        run.land = random_ruled_world(rolls, piece, effort);
    else if (kind == SCENE_LEVEL)
        run.land = random_level_world(rolls, piece, 0, effort);
    else
        run.land = random_world(rolls, piece, worldly, effort);
    bool right = play_scene(&run);
    gm_piece_free(piece);
    return right;
}
