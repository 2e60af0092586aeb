/* problem.h: the map, the piece and the query that a command line describes. */
#ifndef CLI_INPUT_PROBLEM_H
#define CLI_INPUT_PROBLEM_H

#include "args/args.h"

#include <gridmove/formats.h>

typedef struct problem {
    gm_map_file *file; /* NULL if the map came from no file, and is then the problem's own */
    gm_map *map;
    gm_frame frame;
    gm_piece *piece;
    gm_query query; /* its lists belong to the problem */
} problem;

/* Each fails on bad input. The first reads the map alone; the second also the piece, the places
 * and the world. Release with problem_free. */
problem problem_read_map(const args *line);
problem problem_read(const args *line);
void problem_free(problem *task);

/* Each takes the map's S or G cells if the query has no starts or goals, and returns whether it
 * has any now. */
bool problem_mark_starts(problem *task);
bool problem_mark_goals(problem *task);

/* Honours GRIDMOVE_KERNEL. */
gm_planner *problem_planner(const problem *task);

/* Reads a built-in piece or a piece file, or fails. */
gm_piece *read_piece(const char *name, double resolution);

/* Whether some moves exist only from even or odd rows, as on hexagons. */
bool piece_is_hexagonal(const gm_piece *piece);

/* The value of --resolution, or 0. */
double read_resolution(const args *line);

/* Reads two coordinates, as cells or metres, and a pose, which may be "". */
bool read_place(const problem *task, const char *x, const char *y, const char *pose,
                gm_place *place, fault *why);

/* Adds what --from, --to and the world's flags give to the query and the map, or fails. */
void read_lists(problem *task, const args *line);

#endif
