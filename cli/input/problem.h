/* problem.h: the map, the piece and the query that a command line describes. */
#ifndef CLI_INPUT_PROBLEM_H
#define CLI_INPUT_PROBLEM_H

#include "args/args.h"

#include <gridmove/formats.h>

typedef struct problem {
    gm_map_file *file; /* NULL if the map came from no file, and is then the problem's own */
    gm_map *map;
    gm_frame frame;
    bool y_down;  /* the file's metres and yaws run down the rows */
    bool layered; /* the map has more than one layer */
    gm_piece *piece;
    gm_query query;
    void **blocks; /* the query's lists */
    size_t block_count, block_capacity;
} problem;

/* Each fails on bad input. The first reads the map, and the piece only if --piece is given; the
 * second also the default piece, the question and the world. Release with problem_free. */
problem problem_read_map(const args *line);
problem problem_read(const args *line);
void problem_free(problem *task);

/* Zeros that last as long as the problem, or NULL for a count of 0. */
void *problem_allocate(problem *task, size_t count, size_t size);

/* Each takes the map's S or G cells if the query has no starts or goals, and returns whether it
 * has any now. */
bool problem_mark_starts(problem *task);
bool problem_mark_goals(problem *task);

/* The same, but each fails if the query is still without what a plan needs. */
void problem_need_starts(problem *task);
void problem_need_goals(problem *task);

/* Honours GRIDMOVE_KERNEL. */
gm_planner *problem_planner(const problem *task);

/* Adds what the flags of places and of the world give to the query and the map, or fails. */
void read_lists(problem *task, const args *line);

/* Sets the rest of the query, or fails. */
void read_question(problem *task, const args *line);

/* Notes on standard error: those of the map's file; where the piece does not suit the map; and
 * flags that have no effect. */
void pass_on_notes(const problem *task, const args *line);
void note_mismatches(const problem *task, const args *line);
void note_idle_flags(const problem *task, const args *line);

/* The last, for goals that are not the query's: so many without a pose, and so many with. */
void note_flags_without_goals(const args *line, size_t bare, size_t posed);

#endif
