/* Threads share all that the header says they may. Answers are compared with one thread's, and
 * ThreadSanitizer sees the rest. */
#include "../engine/stage.h"

#include <pthread.h>

enum { THREADS = 4, SIDE = 96, QUERIES = 12, ANSWERS = 7 };

typedef struct worker {
    const stage *shared;
    const gm_field *field;
    const gm_landmarks *landmarks;
    const gm_plan *plan;
    double answers[QUERIES][ANSWERS];
    bool failed; /* cmocka's assertions are for one thread */
} worker;

static void ask(worker *self, gm_planner *planner, int32_t index) {
    const stage *on = self->shared;
    gm_place start = gm_at(index * 7 / 10 * 10 + 2, index * 7);
    gm_cell blocker = {4, index + 10};
    gm_query query = gm_query_between(&start, &on->goal);
    query.blockers = &blocker;
    query.blocker_count = index % 3 == 0;
    gm_plan *plan = NULL;
    gm_plan *from_field = NULL;
    gm_plan_move next;
    gm_count count;
    double *answers = self->answers[index];
    self->failed |=
        gm_planner_solve(planner, &query, &plan, NULL) ||
        gm_planner_count(planner, &query, &count, NULL) ||
        gm_field_plan(self->field, start, &from_field, NULL) ||
        gm_field_next(self->field, start, &next, NULL) ||
        gm_field_read(self->field, (gm_rect){1, index, 2, 1}, GM_BARE, answers, 2, NULL) ||
        gm_plan_check(on->map, on->piece, NULL, gm_plan_start(self->plan),
                      gm_plan_moves(self->plan), gm_plan_length(self->plan),
                      gm_plan_cost(self->plan), NULL, NULL);
    if (!self->failed) {
        answers[2] = gm_plan_cost(plan);
        answers[3] = (double)count.plans;
        answers[4] = gm_plan_cost(from_field);
        answers[5] = next.cost;
        answers[6] = (double)strlen(gm_piece_text(on->piece));
    }
    gm_plan_free(plan);
    gm_plan_free(from_field);
}

static void *work(void *context) {
    worker *self = context;
    gm_planner *planner = NULL;
    self->failed = gm_planner_new(self->shared->map, self->shared->piece, NULL, &planner, NULL) ||
                   gm_planner_use(planner, self->landmarks, NULL);
    for (int32_t i = 0; i < QUERIES && !self->failed; i++) ask(self, planner, i);
    gm_planner_free(planner);
    return NULL;
}

static void share(const char *piece) {
    stage *on = stage_new(winding_map(SIDE), piece);
    gm_landmarks *landmarks = NULL;
    assert_ok(gm_planner_prepare(on->planner, 1000000000, NULL, &landmarks, NULL));
    if (!strcmp(piece, "walker")) assert_non_null(landmarks);
    /* The counting allocator is for one thread, and a field's plans would use it. */
    gm_planner *planner = NULL;
    gm_field *field = NULL;
    gm_query to_goal = on->query;
    to_goal.start_count = 0;
    assert_ok(gm_planner_new(on->map, on->piece, NULL, &planner, NULL));
    assert_ok(gm_planner_field(planner, &to_goal, &field, NULL));
    gm_plan *plan = plan_of(on);

    worker alone = {.shared = on, .field = field, .landmarks = landmarks, .plan = plan};
    worker workers[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = alone;
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    work(&alone);
    for (int i = 0; i < THREADS; i++) {
        assert_false(alone.failed || workers[i].failed);
        assert_memory_equal(workers[i].answers, alone.answers, sizeof alone.answers);
    }
    gm_plan_free(plan);
    gm_field_free(field);
    gm_planner_free(planner);
    gm_landmarks_free(landmarks);
    stage_free(on);
}

TEST(planners_share_a_map_a_piece_a_field_a_plan_and_landmarks) {
    static const char *const pieces[] = {"walker", "rook", "octile", "domino"};
    for (int i = 0; i < COUNT_OF(pieces); i++) share(pieces[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planners_share_a_map_a_piece_a_field_a_plan_and_landmarks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
