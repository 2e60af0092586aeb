/* queries.h: reads a batch's queries, from a table or a Moving AI scenario. */
#ifndef CLI_INPUT_QUERIES_H
#define CLI_INPUT_QUERIES_H

#include "input/place.h"

typedef struct query_row {
    spot from, to;
    const char *id;
    char *refusal; /* why the row is invalid, or NULL */
} query_row;

typedef struct query_file {
    query_row *rows;
    size_t count, capacity;
    size_t invalid_count;
    bool has_ids, has_poses, has_layers;
    const char *title;
    text content; /* the ids point into it */
} query_file;

/* Fails if the file as a whole is unreadable. A bad row is kept, and noted on standard error. */
query_file queries_read(const problem *task, const char *path);
void queries_free(query_file *queries);

#endif
