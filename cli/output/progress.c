#include "output/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double SECONDS_BETWEEN_TICKS = 0.2;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

progress progress_begin(void) {
    double now = seconds_now();
    return (progress){now, now, false};
}

bool progress_tick(progress *line) {
    double now = seconds_now();
    if (now - line->last_tick < SECONDS_BETWEEN_TICKS) return false;
    line->last_tick = now;
    return true;
}

void progress_show(progress *line, const char *what, double done) {
    if (done <= 0 || !isatty(STDERR_FILENO)) return;
    progress_clear(line);
    (void)fprintf(stderr, "%s (%.0f%%), about %.0f s left", what, 100 * done,
                  (line->last_tick - line->began) * (1 - done) / done);
    line->shown = true;
}

void progress_clear(progress *line) {
    if (line->shown) (void)fputs("\r\x1b[K", stderr);
    line->shown = false;
}
