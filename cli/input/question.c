/* question.c: reads the flags that say what meets a goal, and how the piece starts. */
#include "base/number.h"
#include "input/problem.h"
#include "input/table.h"

#include <stdlib.h>
#include <string.h>

/* `given` has a bit for each counter that is set already. */
static bool set_counter(const gm_piece *piece, char *setting, int32_t *values, uint32_t *given,
                        fault *why) {
    const char *words[2];
    if (!strchr(setting, '=') || split_words(setting, "= ", words, 2) != 2)
        return refuse(why, "expected NAME=N");
    int32_t index = 0;
    int32_t value = 0;
    gm_error error;
    if (gm_piece_find_counter(piece, words[0], &index, &error) != GM_OK)
        return refuse(why, "%s", error.message);
    if (!read_whole(words[1], &value, why)) return false;
    const gm_counter *counter = gm_piece_counter(piece, (size_t)index);
    if (value < counter->min || value > counter->max)
        return refuse(why, "the counter '%s' runs from %d to %d, so it cannot be %d", counter->name,
                      counter->min, counter->max, value);
    if (*given >> index & 1 && values[index] != value)
        note("--set %s=%d overrides %s=%d", counter->name, value, counter->name, values[index]);
    *given |= UINT32_C(1) << index;
    values[index] = value;
    return true;
}

static const int32_t *read_counters(problem *task, const args *line) {
    int32_t *values = problem_allocate(task, GM_MAX_COUNTERS, sizeof *values);
    for (size_t i = 0; i < gm_piece_counter_count(task->piece); i++)
        values[i] = gm_piece_counter(task->piece, i)->start;
    uint32_t given = 0;
    for (size_t i = 0; i < line->given_count; i++) {
        if (line->given[i].which != FLAG_SET) continue;
        char *copy = copy_string(line->given[i].value);
        fault why;
        for (char *rest = copy; rest;)
            if (!set_counter(task->piece, strsep(&rest, ","), values, &given, &why))
                fail("--set %s: %s", line->given[i].value, why.message);
        free(copy);
    }
    return values;
}

static void read_tolerance(problem *task, const char *typed) {
    char *copy = copy_string(typed);
    char *angle = copy;
    const char *length = strsep(&angle, ",");
    gm_query *query = &task->query;
    fault why;
    if (!angle && is_angle(length))
        fail("--tolerance %s: a length comes before the angle, as in 0,%s", typed, typed);
    if (!read_length(length, task->frame.resolution, &query->tolerance, &why) ||
        (angle && !read_angle(angle, &query->angle_tolerance, &why)))
        fail("--tolerance %s: %s", typed, why.message);
    if (query->angle_tolerance < 0) fail("--tolerance %s: the angle cannot be negative", typed);
    free(copy);
}

void read_question(problem *task, const args *line) {
    static const char *const metrics[] = {"manhattan", "chebyshev", "euclid", "hex", NULL};
    static const char *const ties[] = {"runs", "line", NULL};
    gm_query *query = &task->query;
    query->max_cost = args_amount(line, FLAG_MAX_COST, query->max_cost);
    if (line->last[FLAG_WITHIN] && in_metres(line->last[FLAG_WITHIN]))
        fail("--within counts whole cells; for metres, give the goal a pose or :any, and use "
             "--tolerance");
    query->within = args_whole(line, FLAG_WITHIN, 0, INT32_MAX, 0);
    query->metric = (gm_metric)args_choice(line, FLAG_METRIC, metrics);
    query->ties = (gm_ties)args_choice(line, FLAG_TIES, ties);
    query->sight = line->last[FLAG_SIGHT] != NULL;
    query->nearest = line->last[FLAG_NEAREST] != NULL;
    query->keep_heading = line->last[FLAG_KEEP_HEADING] != NULL;
    query->advance = args_amount(line, FLAG_ADVANCE, query->advance);
    query->cancel = interrupted;
    if (line->last[FLAG_SET]) query->counters = read_counters(task, line);
    if (line->last[FLAG_TOLERANCE]) read_tolerance(task, line->last[FLAG_TOLERANCE]);
}
