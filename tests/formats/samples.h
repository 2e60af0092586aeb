/* samples.h: map files, each with what must come of reading it. */
#ifndef TESTS_FORMATS_SAMPLES_H
#define TESTS_FORMATS_SAMPLES_H

#include <gridmove/formats.h>

typedef struct sample {
    const char *text; /* the file's content; or NULL, and then */
    const char *path; /* its name in files/ */
    const char *format;
    /* The map, with / between rows and | between layers: . costs 1, # is a wall, any other cost is
     * in brackets. After a cell come its arrow, its height in parentheses unless that is 0, and its
     * fences: ! on the east and _ on the south. */
    const char *cells;
    const char *marks; /* if given, all starts, goals and named places, as "S0,0 G1,0,2 door1,1" */
    const char *piece; /* the text of the options' piece */
    const char *files[3][2]; /* the names and contents of those that are supplied */
    const char *note;        /* part of some note. Without it there must be none */
    const char *refusal;     /* part of "LINE:COLUMN: MESSAGE" */
    bool too_large;
    gm_read_options options; /* but a number that is -1 by default is so where this has 0 */
} sample;

#define BOARD "...#./.#.#./.#..."

#define LIST(...) ((const char *const[]){__VA_ARGS__})

/* Each ends with an empty sample. */
extern const sample text_samples[], table_samples[], label_samples[], maze_samples[],
    array_samples[], picture_samples[], ros_samples[], raster_samples[], part_samples[],
    tiled_samples[], ldtk_samples[];

#define ALL_SAMPLES                                                                                \
    {                                                                                              \
        text_samples, table_samples, label_samples, maze_samples, array_samples, picture_samples,  \
            ros_samples, raster_samples, part_samples, tiled_samples, ldtk_samples                 \
    }

#endif
