/* Searches over more states than memory holds end cleanly, and declared values cost nothing. */
#include "../engine/stage.h"

/* Every step makes a new state, none better than another, and the goal needs a billion of them. */
static const char ENDLESS[] =
    "symmetry all\ncounter n 0..2000000000 wraps\ngoal if n = 1000000000\n"
    "move step by 1,0 then n += 1";

enum { QUESTIONS = 8 };

static gm_status ask(gm_planner *planner, gm_query query, int question, gm_error *error) {
    double cost = 0;
    size_t found = 0;
    gm_count count;
    gm_plan *plan = NULL;
    gm_field *field = NULL;
    const gm_state *traps = NULL;
    query.nearest = question == 1;
    query.via = query.goals;
    query.via_count = question == 2;
    if (question == 3) query.goal_count = 0;
    if (question == 4) query.start_count = 0;
    gm_status status = question <= 2   ? gm_planner_solve(planner, &query, &plan, error)
                       : question <= 4 ? gm_planner_field(planner, &query, &field, error)
                       : question == 5 ? gm_planner_costs(planner, &query, &cost, error)
                       : question == 6
                           ? gm_planner_count(planner, &query, &count, error)
                           : gm_planner_traps(planner, &query, 1, &traps, &found, error);
    assert_true(!plan && !field && !traps);
    return status;
}

static void assert_still_works(gm_planner *planner, gm_query query) {
    double cost = 0;
    query.cancel = NULL;
    query.counters = &(int32_t){1000000000 - 6};
    assert_ok(gm_planner_cost(planner, &query, &cost, NULL));
    assert_exactly(cost, 6);
}

typedef struct cap {
    ledger book;
    gm_allocator counted;
    size_t most_bytes;
} cap;

static void *allocate_under_cap(void *context, size_t bytes) {
    cap *limit = context;
    if (limit->book.live_bytes + bytes > limit->most_bytes) return NULL;
    return limit->counted.allocate(&limit->book, bytes);
}

static void release_under_cap(void *context, void *block) {
    cap *limit = context;
    limit->counted.release(&limit->book, block);
}

static bool cancel_when_counted_out(void *context) {
    int *calls_left = context;
    return --*calls_left < 0;
}

static void ask_all(size_t most_bytes, bool cancels) {
    stage *on = stage_new(open_map(4, 4), ENDLESS);
    for (int question = 0; question < QUESTIONS; question++) {
        cap limit = {.most_bytes = most_bytes};
        limit.counted = ledger_allocator(&limit.book);
        gm_planner_options options = gm_planner_defaults();
        options.allocator = &(gm_allocator){allocate_under_cap, release_under_cap, &limit};
        gm_planner *planner = NULL;
        assert_ok(gm_planner_new(on->map, on->piece, &options, &planner, NULL));
        int calls_left = 3;
        gm_query query = on->query;
        query.cancel = cancels ? cancel_when_counted_out : NULL;
        query.cancel_context = &calls_left;
        gm_error error = {0};
        gm_status status = ask(planner, query, question, &error);
        if (status != (cancels ? GM_CANCELLED : GM_NO_MEMORY) || error.status != status)
            fail_msg("question %d gave %s: %s", question, gm_status_name(status), error.message);
        assert_still_works(planner, query);
        gm_planner_free(planner);
        assert_int_equal(limit.book.live_blocks, 0);
    }
    stage_free(on);
}

TEST(a_search_that_outgrows_memory_ends_cleanly) {
    ask_all(8 << 20, false);
}

TEST(such_a_search_can_be_cancelled_long_before) {
    ask_all(256 << 20, true);
}

static size_t bytes_with_a_counter_to(int most) {
    page text = {0};
    put(&text, "symmetry all\ncounter tolls 0..%d\ntouch ~ then tolls += 1\nmove step by 1,0",
        most);
    stage *on = stage_new(open_map(100, 100), text.text);
    paint(on->map, (gm_rect){50, 0, 1, 100}, (gm_kind){"~", 100, GM_NO_DIRECTION});
    assert_exactly(cost_of(on), 297);
    size_t bytes = on->book.peak_bytes;
    stage_free(on);
    free(text.text);
    return bytes;
}

TEST(values_that_are_declared_and_not_reached_take_no_memory) {
    assert_in_range(bytes_with_a_counter_to(1000000), 1, 2 * bytes_with_a_counter_to(5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_that_outgrows_memory_ends_cleanly),
        cmocka_unit_test(such_a_search_can_be_cancelled_long_before),
        cmocka_unit_test(values_that_are_declared_and_not_reached_take_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
