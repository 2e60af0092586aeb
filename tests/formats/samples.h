/* samples.h: map files, each with what must come of reading it. */
#ifndef TESTS_FORMATS_SAMPLES_H
#define TESTS_FORMATS_SAMPLES_H

#include <gridmove/formats.h>

typedef struct sample {
    const char *text; /* the file's content; or NULL, and then */
    const char *path; /* its name in files/ */
    const char *format;
    /* The map, with / between rows: . costs 1, # is a wall, any other cost is in brackets. */
    const char *cells;
    const char *note;    /* part of some note. Without it there must be none */
    const char *refusal; /* part of "LINE:COLUMN: MESSAGE" */
    bool too_large;
    gm_read_options options; /* but a number that is -1 by default is so where this has 0 */
} sample;

#define BOARD "...#./.#.#./.#..."

/* Each ends with an empty sample. */
extern const sample text_samples[], table_samples[], array_samples[], picture_samples[],
    ros_samples[], tiled_samples[], ldtk_samples[];

#endif
