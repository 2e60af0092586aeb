#include "tour.h"

gm_status make_piece(tour *t) {
    const char *source = t->piece_source;
    gm_status status =
        !source ? gm_builder_finish(t->builder, &t->piece, &t->error)
        : strchr(source, ' ')
            ? gm_piece_parse(source, strlen(source), &t->allocator, &t->piece, &t->error)
            : gm_piece_named(source, 1, &t->allocator, &t->piece, &t->error);
    if (status == GM_OK) t->answer = (double)strlen(gm_piece_text(t->piece));
    return made(status, t->piece);
}

gm_status make_planner(tour *t) {
    gm_planner_options options = gm_planner_defaults();
    options.allocator = &t->allocator;
    gm_status status = gm_planner_new(t->map, t->piece, &options, &t->planner, &t->error);
    return made(status, t->planner);
}

gm_status solve(tour *t) {
    gm_plan_free(t->plan);
    gm_status status = gm_planner_solve(t->planner, &t->query, &t->plan, &t->error);
    t->answer = gm_plan_cost(t->plan);
    return made(status, t->plan);
}

gm_status cost_in_slices(tour *t) {
    gm_query query = t->query;
    query.work_limit = 2;
    gm_status status = GM_PAUSED;
    while (status == GM_PAUSED) status = gm_planner_cost(t->planner, &query, &t->answer, &t->error);
    return status;
}

gm_status matrix_row(tour *t) {
    double costs[2] = {0};
    gm_status status = gm_planner_costs(t->planner, &t->query, costs, &t->error);
    t->answer = costs[0] + 2 * costs[1];
    return status;
}

gm_status count(tour *t) {
    gm_count counted;
    gm_status status = gm_planner_count(t->planner, &t->query, &counted, &t->error);
    t->answer = (double)counted.plans + counted.kind;
    return status;
}

gm_status why(tour *t) {
    const gm_cell *walls = NULL;
    size_t wall_count = 0;
    gm_status status = gm_planner_why(t->planner, &t->query, &walls, &wall_count, &t->error);
    t->answer = (double)wall_count;
    if (status == GM_BAD_INPUT) return GM_UNREACHABLE; /* some pieces have no such answer */
    return made(status, walls);
}

gm_status nearest(tour *t) {
    t->query.nearest = true;
    gm_status status = solve(t);
    t->query.nearest = false;
    return status;
}

static gm_status make_field(tour *t, bool to_goals) {
    gm_query query = t->query;
    *(to_goals ? &query.start_count : &query.goal_count) = 0;
    gm_field_free(t->field);
    gm_status status = gm_planner_field(t->planner, &query, &t->field, &t->error);
    t->answer = gm_field_cost(t->field, to_goals ? t->query.starts[0] : t->query.goals[0]);
    return made(status, t->field);
}

gm_status field_from_starts(tour *t) {
    return make_field(t, false);
}

gm_status field_to_goals(tour *t) {
    return make_field(t, true);
}

gm_status field_plan(tour *t) {
    gm_plan_free(t->plan);
    gm_status status = gm_field_plan(t->field, t->query.starts[0], &t->plan, &t->error);
    t->answer = gm_plan_cost(t->plan);
    return made(status, t->plan);
}

gm_status prepare(tour *t) {
    gm_status status = gm_planner_prepare(t->planner, 1000000000, NULL, &t->landmarks, &t->error);
    return made(status, t->landmarks);
}

gm_status use_landmarks(tour *t) {
    return gm_planner_use(t->planner, t->landmarks, &t->error);
}

typedef enum reaction {
    REPEAT,       /* one allocation fails, and the call is made again */
    GO_ON,        /* the same, but an optional step is left out, so another call comes next */
    REPEAT_TWICE, /* every allocation fails until the call has failed twice */
    GIVE_UP,      /* every allocation fails, and all is freed */
    REACTIONS
} reaction;

typedef struct outcome {
    gm_status status;
    double answer;
} outcome;

static gm_status take_step(tour *t, const tour_step *steps, int step, reaction how) {
    for (int failures = 1;; failures++) {
        size_t refusals = t->book.refusals;
        t->error = (gm_error){0};
        t->answer = 0;
        gm_status status = steps[step].take(t);
        if (status != GM_NO_MEMORY) return status;
        if (t->book.refusals == refusals || t->error.status != status)
            fail_msg("step %d, allocation %zu: no cause, or no error", step, t->book.fail_at);
        assert_mentions(t->error.message, "memory");
        if (how == GIVE_UP || (how == GO_ON && steps[step].optional)) return status;
        if (failures == 2) t->book.fail_at = 0;
    }
}

/* With `fail_at` 0, it fills `expected`. Returns the number of allocations. */
static size_t take_tour(tour t, const tour_step *steps, size_t fail_at, reaction how,
                        outcome *expected) {
    t.book = (ledger){.fail_at = fail_at, .keep_failing = how >= REPEAT_TWICE};
    t.allocator = ledger_allocator(&t.book);
    for (int step = 0; steps[step].take; step++) {
        gm_status status = take_step(&t, steps, step, how);
        if (!fail_at) expected[step] = (outcome){status, t.answer};
        if (status == GM_NO_MEMORY && how == GIVE_UP) break;
        if (status == GM_NO_MEMORY) continue;
        if (status < GM_OK) fail_msg("%d: %s", step, t.error.message);
        if (status != expected[step].status || t.answer != expected[step].answer)
            fail_msg("step %d, allocation %zu, reaction %d: %s %g, not %s %g", step, fail_at, how,
                     gm_status_name(status), t.answer, gm_status_name(expected[step].status),
                     expected[step].answer);
    }
    gm_plan_free(t.plan);
    gm_field_free(t.field);
    gm_search_free(t.search);
    gm_units_free(t.units);
    gm_planner_free(t.planner);
    gm_landmarks_free(t.landmarks);
    gm_piece_free(t.piece);
    gm_builder_free(t.builder);
    gm_map_free(t.map);
    if (t.book.live_blocks) fail_msg("allocation %zu, reaction %d: a leak", fail_at, how);
    assert_int_equal(t.book.refusals > 0, fail_at > 0);
    return t.book.calls;
}

size_t sweep_tour(tour t, const tour_step *steps, size_t spared) {
    outcome expected[MOST_STEPS];
    size_t allocations = take_tour(t, steps, 0, REPEAT, expected);
    /* A sweep takes the square of its tour's length, so the usual one samples a long tour. */
    bool thorough = getenv("GRIDMOVE_THOROUGH") != NULL;
    size_t stride = thorough ? 1 : 1 + (allocations - spared) / (SANITIZED ? 15 : 80);
    for (size_t fail_at = spared + 1, turn = 0; fail_at <= allocations; fail_at += stride, turn++)
        for (reaction how = REPEAT; how < REACTIONS; how++)
            if (thorough || how == turn % REACTIONS) take_tour(t, steps, fail_at, how, expected);
    return allocations;
}
