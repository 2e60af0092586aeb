#define _POSIX_C_SOURCE 200809L
#include "job.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only some libcs do */

static void write_job(const job *j, FILE *file) {
    const grid *g = &j->ground;
    fprintf(file, "%d %d %d\n", g->width, g->height, j->count);
    for (int y = 0; y < g->height; y++) {
        for (int x = 0; x < g->width; x++) fputc('0' + *grid_at(g, x, y), file);
        fputc('\n', file);
    }
    for (int i = 0; i < j->count; i++)
        fprintf(file, "%d %d %d %d\n", j->starts[i].x, j->starts[i].y, j->goals[i].x,
                j->goals[i].y);
}

static void run_program(char *path, FILE *input, FILE *output) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, fileno(input), 0);
    posix_spawn_file_actions_adddup2(&files, fileno(output), 1);
    char *arguments[] = {path, NULL};
    pid_t child;
    int status;
    if (posix_spawn(&child, path, &files, NULL, arguments, environ) ||
        waitpid(child, &status, 0) < 0 || status)
        die("%s failed", path);
    posix_spawn_file_actions_destroy(&files);
}

static double read_number(FILE *file, const char *peer) {
    char line[64];
    if (!fgets(line, sizeof line, file)) die("%s gave too few answers", peer);
    return strtod(line, NULL);
}

double time_peer(job *j, const char *folder, const char *peer) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, peer);
    FILE *input = tmpfile(), *output = tmpfile();
    if (!input || !output) die("cannot make a temporary file");
    write_job(j, input);
    rewind(input);
    run_program(path, input, output);
    rewind(output);
    for (int i = 0; i < j->count; i++) job_agree(j, i, read_number(output, peer), peer);
    double seconds = read_number(output, peer);
    fclose(input);
    fclose(output);
    return seconds / j->count;
}
