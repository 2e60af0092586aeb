#include "commands/commands.h"
#include "input/queries.h"
#include "output/answer.h"
#include "output/workers.h"

#include <stdatomic.h>

typedef struct batch {
    const problem *task;
    query_file queries;
    bool counting;
    atomic_bool search_refused; /* some row passed one of the library's limits */
} batch;

/* The sample is spread over the file, because scenario files start with their shortest queries. */
static gm_landmarks *prepare(void *context, gm_planner *planner) {
    enum { MOST_SAMPLES = 64 };
    const batch *work = context;
    const query_file *queries = &work->queries;
    gm_place starts[MOST_SAMPLES];
    gm_place goals[MOST_SAMPLES];
    size_t valid = queries->count - queries->invalid_count;
    size_t wanted = valid < MOST_SAMPLES ? valid : MOST_SAMPLES;
    size_t count = 0;
    for (size_t i = 0, seen = 0; count < wanted; i++) {
        if (queries->rows[i].refusal || (uint64_t)seen++ * wanted < (uint64_t)count * valid)
            continue;
        starts[count] = queries->rows[i].from;
        goals[count++] = queries->rows[i].to;
    }
    if (!count) return NULL;
    gm_query sample = work->task->query;
    sample.starts = starts;
    sample.goals = goals;
    sample.start_count = sample.goal_count = count;
    /* Landmarks only save time, so the batch goes on without them if they cannot be made. */
    gm_landmarks *landmarks = NULL;
    gm_planner_prepare(planner, valid, &sample, &landmarks, NULL);
    return landmarks;
}

static void add_place(text *out, const batch *work, const query_row *asked, gm_place place) {
    if (asked->refusal) {
        text_add(out, work->queries.has_poses ? ",,," : ",,");
        return;
    }
    text_number(out, place.x);
    text_char(out, ',');
    text_number(out, place.y);
    text_char(out, ',');
    if (!work->queries.has_poses) return;
    if (place.pose == GM_ANY_POSE) text_add(out, "any");
    if (place.pose >= 0)
        text_csv_field(out, gm_piece_pose(work->task->piece, (size_t)place.pose)->name);
    text_char(out, ',');
}

static gm_status search(const batch *work, gm_planner *planner, const query_row *asked,
                        double *cost, gm_count *count, gm_error *error) {
    gm_query query = work->task->query;
    query.starts = &asked->from;
    query.goals = &asked->to;
    query.start_count = query.goal_count = 1;
    gm_status status = gm_planner_cost(planner, &query, cost, error);
    if (status == GM_OK && work->counting) status = gm_planner_count(planner, &query, count, error);
    if (status == GM_NO_MEMORY) fail_in(NULL, error);
    return status;
}

static bool answer_row(void *context, gm_planner *planner, size_t index, text *out) {
    batch *work = context;
    const query_row *asked = &work->queries.rows[index];
    const char *refusal = asked->refusal;
    double cost = -1;
    gm_count count = {GM_COUNT_EXACT, 0};
    gm_error error;
    gm_status status = refusal ? GM_BAD_INPUT : search(work, planner, asked, &cost, &count, &error);
    if (status == GM_CANCELLED) return false;
    if (status < 0 && !refusal) {
        refusal = error.message;
        if (!atomic_exchange(&work->search_refused, true))
            note("query %zu: %s", index + 1, refusal);
    }
    if (work->queries.has_ids) {
        text_csv_field(out, asked->id);
        text_char(out, ',');
    }
    add_place(out, work, asked, asked->from);
    add_place(out, work, asked, asked->to);
    text_add(out, refusal ? "invalid" : gm_status_name(status));
    text_char(out, ',');
    if (!refusal && cost >= 0) text_number(out, cost);
    text_char(out, ',');
    if (work->counting && !refusal) describe_count(out, count);
    if (work->counting) text_char(out, ',');
    if (refusal) text_csv_field(out, refusal);
    text_char(out, '\n');
    return true;
}

static int run_batch(const args *line) {
    static const char *const preparations[] = {"auto", "never", NULL};
    bool may_prepare = args_choice(line, FLAG_PREPARE, preparations) == 0;
    problem task = problem_read(line);
    batch work = {.task = &task,
                  .queries = queries_read(&task, line->last[FLAG_QUERIES]),
                  .counting = line->last[FLAG_COUNT] != NULL};
    text header = {0};
    if (work.queries.has_ids) text_add(&header, "id,");
    text_add(&header, work.queries.has_poses ? "from_x,from_y,from_pose,to_x,to_y,to_pose"
                                             : "from_x,from_y,to_x,to_y");
    text_add(&header,
             work.counting ? ",status,cost,optimal_plans,message\n" : ",status,cost,message\n");
    job rows = {&task, work.queries.count,           "queries",
                &work, may_prepare ? prepare : NULL, answer_row};
    run_job(&rows, line, &header);
    bool all_valid = !work.queries.invalid_count && !atomic_load(&work.search_refused);
    queries_free(&work.queries);
    problem_free(&task);
    return all_valid ? EXIT_ANSWERED : EXIT_TROUBLE;
}

const command BATCH_COMMAND = {
    .name = "batch",
    .run = run_batch,
    .takes = TAKES(PIECE) | TAKES(QUERIES) | TAKES(WITHIN) | TAKES(NEAREST) | TAKES(MAX_COST) |
             TAKES(COUNT) | TAKES(THREADS) | TAKES(PREPARE) | TAKES(OUTPUT) | TAKES_WORLD |
             TAKES_MAP,
    .needs = TAKES(QUERIES),
    .least_operands = 1,
    .most_operands = 1,
    .usage = "MAP [--piece NAME|FILE] --queries FILE [OPTIONS]",
    .summary = "answer a file of queries, as CSV",
    .details = "Prints the status and cost of each query as CSV, in the order of the file.\n"
               "The file may also have the columns from_pose, to_pose and id.\n"
               "A bad row gets the status 'invalid' and makes the exit code 2; the others are\n"
               "still answered.\n",
    .examples = "  gridmove batch examples/rooms.txt --queries examples/queries.csv\n"
                "  gridmove batch examples/rooms.txt --queries examples/queries.csv \\\n"
                "      --piece rook --threads 2 --output costs.csv\n",
};
