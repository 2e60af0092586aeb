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
static gm_query sample_of(problem *task, const query_file *queries) {
    enum { MOST_SAMPLES = 64 };
    size_t valid = queries->count - queries->invalid_count;
    size_t wanted = valid < MOST_SAMPLES ? valid : MOST_SAMPLES;
    gm_place *starts = problem_allocate(task, wanted, sizeof *starts);
    gm_place *goals = problem_allocate(task, wanted, sizeof *goals);
    int32_t *start_layers = problem_allocate(task, wanted, sizeof *start_layers);
    int32_t *goal_layers = problem_allocate(task, wanted, sizeof *goal_layers);
    for (size_t i = 0, seen = 0, count = 0; count < wanted; i++) {
        const query_row *asked = &queries->rows[i];
        if (asked->refusal || (uint64_t)seen++ * wanted < (uint64_t)count * valid) continue;
        starts[count] = asked->from.place;
        goals[count] = asked->to.place;
        start_layers[count] = start_layer(asked->from);
        goal_layers[count++] = asked->to.layer;
    }
    gm_query sample = task->query;
    sample.starts = starts;
    sample.goals = goals;
    sample.start_layers = task->layered ? start_layers : NULL;
    sample.goal_layers = task->layered ? goal_layers : NULL;
    sample.start_count = sample.goal_count = wanted;
    return sample;
}

static void add_heading(text *out, const query_file *queries, const char *end) {
    text_format(out, "%s_x,%s_y,", end, end);
    if (queries->has_layers) text_format(out, "%s_z,", end);
    if (queries->has_poses) text_format(out, "%s_pose,", end);
}

static void add_place(text *out, const batch *work, const query_row *asked, spot end) {
    const query_file *queries = &work->queries;
    if (asked->refusal) {
        text_repeat(out, ',', (size_t)2 + queries->has_layers + queries->has_poses);
        return;
    }
    text_number(out, end.place.x);
    text_char(out, ',');
    text_number(out, end.place.y);
    text_char(out, ',');
    if (queries->has_layers && end.layer >= 0) text_number(out, end.layer);
    if (queries->has_layers) text_char(out, ',');
    if (!queries->has_poses) return;
    if (end.place.pose == GM_ANY_POSE) text_add(out, "any");
    if (end.place.pose >= 0)
        text_csv_field(out, gm_piece_pose(work->task->piece, (size_t)end.place.pose)->name);
    text_char(out, ',');
}

static gm_status search(const batch *work, gm_planner *planner, const query_row *asked,
                        double *cost, gm_count *count, gm_error *error) {
    gm_query query = work->task->query;
    int32_t first_layer = start_layer(asked->from);
    query.starts = &asked->from.place;
    query.goals = &asked->to.place;
    query.start_layers = work->task->layered ? &first_layer : NULL;
    query.goal_layers = work->task->layered ? &asked->to.layer : NULL;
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
    problem task = problem_read(line);
    batch work = {.task = &task,
                  .queries = queries_read(&task, line->last[FLAG_QUERIES]),
                  .counting = line->last[FLAG_COUNT] != NULL};
    text header = {0};
    if (work.queries.has_ids) text_add(&header, "id,");
    add_heading(&header, &work.queries, "from");
    add_heading(&header, &work.queries, "to");
    text_add(&header,
             work.counting ? "status,cost,optimal_plans,message\n" : "status,cost,message\n");
    size_t bare = 0;
    size_t valid = work.queries.count - work.queries.invalid_count;
    for (size_t i = 0; i < work.queries.count; i++)
        bare += !work.queries.rows[i].refusal && work.queries.rows[i].to.place.pose == GM_BARE;
    note_flags_without_goals(line, bare, valid - bare);
    /* Counting floods the map, and nothing prepared would shorten that. */
    job rows = {&task,     work.queries.count,        "queries",
                &work,     work.counting ? 0 : valid, sample_of(&task, &work.queries),
                answer_row};
    run_job(&rows, line, &header);
    bool all_valid = !work.queries.invalid_count && !atomic_load(&work.search_refused);
    queries_free(&work.queries);
    problem_free(&task);
    return all_valid ? EXIT_ANSWERED : EXIT_TROUBLE;
}

const command BATCH_COMMAND = {
    .name = "batch",
    .run = run_batch,
    .bit = IN_BATCH,
    .least_operands = 1,
    .most_operands = 1,
    .usage = "MAP [--piece NAME|FILE] --queries FILE [OPTIONS]",
    .summary = "answer a file of queries, as CSV",
    .details = "Prints the status and cost of each query as CSV, in the order of the file.\n"
               "The file may also have the columns from_pose, to_pose, from_z, to_z and id.\n"
               "A bad row gets the status 'invalid' and makes the exit code 2; the others are\n"
               "still answered.\n",
    .examples = "  gridmove batch examples/rooms.txt --queries examples/queries.csv\n"
                "  gridmove batch examples/rooms.txt --queries examples/queries.csv \\\n"
                "      --piece rook --threads 2 --output costs.csv\n",
};
