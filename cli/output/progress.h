/* progress.h: a line on standard error that shows how far a long job is, if that is a terminal. */
#ifndef CLI_OUTPUT_PROGRESS_H
#define CLI_OUTPUT_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
    double began, last_tick; /* in seconds */
    bool shown;
} progress;

progress progress_begin(void);

/* True a few times a second, and never in a job that is over at once. */
bool progress_tick(progress *line);

/* `done` is a share, from 0 to 1. */
void progress_show(progress *line, const char *what, double done);
void progress_clear(progress *line);

#endif
