#include "commands/commands.h"
#include "input/file.h"
#include "input/place.h"
#include "input/table.h"
#include "output/workers.h"

#include <stdlib.h>
#include <string.h>

enum { NAME, X, Y, Z, POSE };

static const column COLUMNS[] = {{"name", "id", true},
                                 {"x", NULL, true},
                                 {"y", NULL, true},
                                 {"z", NULL, false},
                                 {"pose", NULL, false}};

typedef struct named_place {
    const char *name;
    size_t line;
    spot at;
} named_place;

/* The places are also the goals of the problem's query. */
typedef struct matrix {
    problem *task;
    named_place *entries;
    size_t count;
} matrix;

static int by_name_then_line(const void *first, const void *second) {
    const named_place *a = first;
    const named_place *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

/* Readers find a column by its name, so no two may share one. */
static void check_names_differ(const matrix *work, const char *title) {
    named_place *sorted = allocate(work->count, sizeof *sorted);
    memcpy(sorted, work->entries, work->count * sizeof *sorted);
    qsort(sorted, work->count, sizeof *sorted, by_name_then_line);
    for (size_t i = 1; i < work->count; i++)
        if (strcmp(sorted[i].name, sorted[i - 1].name) == 0)
            fail("%s:%zu: the name '%s' is already used on line %zu", title, sorted[i].line,
                 sorted[i].name, sorted[i - 1].line);
    free(sorted);
}

static void read_named_places(matrix *work, char *content, const char *title) {
    table sheet;
    fault why;
    if (!table_open(&sheet, content, title, COLUMNS, COUNT_OF(COLUMNS), &why))
        fail("%s", why.message);
    if (!work->task->layered) table_drop_layers(&sheet);
    size_t capacity = 0;
    for (row next; table_next(&sheet, &next);) {
        const char *const *fields = next.fields;
        named_place entry = {.name = fields[NAME], .line = next.line};
        if (!*entry.name) fail("%s:%zu: the place has no name", title, next.line);
        if (!row_is_sound(&next, &why) ||
            !read_spot(work->task,
                       (spot_words){fields[X], fields[Y], fields[Z], fields[POSE], NULL}, &entry.at,
                       &why))
            fail("%s:%zu: %s", title, next.line, why.message);
        work->entries = with_room(work->entries, work->count, &capacity, sizeof entry);
        work->entries[work->count++] = entry;
    }
    if (!work->count) fail("%s: the file has no places", title);
    check_names_differ(work, title);
    gm_place *goals = problem_allocate(work->task, work->count, sizeof *goals);
    int32_t *layers = problem_allocate(work->task, work->count, sizeof *layers);
    for (size_t i = 0; i < work->count; i++) {
        goals[i] = work->entries[i].at.place;
        layers[i] = work->entries[i].at.layer;
    }
    work->task->query.goals = goals;
    work->task->query.goal_layers = work->task->layered ? layers : NULL;
    work->task->query.goal_count = work->count;
}

/* *layer must last as long as the query. */
static gm_query query_of_row(const matrix *work, size_t index, int32_t *layer) {
    gm_query query = work->task->query;
    *layer = start_layer(work->entries[index].at);
    query.starts = &work->entries[index].at.place;
    query.start_layers = work->task->layered ? layer : NULL;
    query.start_count = 1;
    return query;
}

static bool answer_start(void *context, gm_planner *planner, size_t index, text *out) {
    const matrix *work = context;
    int32_t layer = 0;
    gm_query query = query_of_row(work, index, &layer);
    double *costs = allocate(work->count, sizeof *costs);
    gm_error error;
    gm_status status = gm_planner_costs(planner, &query, costs, &error);
    if (status < 0) fail_in(work->entries[index].name, &error);
    if (status != GM_CANCELLED) {
        text_csv_field(out, work->entries[index].name);
        for (size_t i = 0; i < work->count; i++) {
            text_char(out, ',');
            text_number(out, costs[i]);
        }
        text_char(out, '\n');
    }
    free(costs);
    return status != GM_CANCELLED;
}

static int run_matrix(const args *line) {
    problem task = problem_read(line);
    text content = read_text(line->last[FLAG_PLACES]);
    matrix work = {.task = &task};
    read_named_places(&work, content.bytes, file_title(line->last[FLAG_PLACES]));
    note_idle_flags(&task, line);
    text header = {0};
    text_add(&header, "name");
    for (size_t i = 0; i < work.count; i++) {
        text_char(&header, ',');
        text_csv_field(&header, work.entries[i].name);
    }
    text_char(&header, '\n');
    int32_t layer = 0;
    gm_query sample = query_of_row(&work, 0, &layer);
    run_job(&(job){&task, work.count, "places", &work, work.count, sample, answer_start}, line,
            &header);
    free(work.entries);
    gmi_buffer_free(&content);
    problem_free(&task);
    return EXIT_ANSWERED;
}

const command MATRIX_COMMAND = {
    .name = "matrix",
    .run = run_matrix,
    .bit = IN_MATRIX,
    .least_operands = 1,
    .most_operands = 1,
    .usage = "MAP [--piece NAME|FILE] --places FILE [OPTIONS]",
    .summary = "find the costs between named places",
    .details = "Prints CSV with a row for each start and a column for each goal; -1 is no plan.\n",
    .examples = "  gridmove matrix examples/rooms.txt --places examples/places.csv\n"
                "  gridmove matrix examples/rooms.txt --places examples/places.csv \\\n"
                "      --piece robot --output costs.csv\n",
};
