/* workers.h: answers numbered rows on several threads, and writes them out in order. */
#ifndef CLI_OUTPUT_WORKERS_H
#define CLI_OUTPUT_WORKERS_H

#include "input/problem.h"

typedef struct job {
    const problem *task;
    size_t row_count;
    const char *noun; /* what progress calls the rows */
    void *context;
    /* For preparation: how many rows search, and a few of them, as gm_planner_prepare takes them.
     */
    uint64_t query_count;
    gm_query sample;
    /* Adds one row to `out`, on any thread. Returns false if the search was cancelled. */
    bool (*answer)(void *context, gm_planner *planner, size_t index, text *out);
} job;

/* Writes `header`, which it frees, and then the rows, honouring --prepare, --threads and --output.
 * After an interrupt it writes the whole rows that it has, and does not return. */
void run_job(const job *work, const args *line, text *header);

#endif
