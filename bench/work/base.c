#define _POSIX_C_SOURCE 200809L
#include "base.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("\nbench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void must(gm_status status, const gm_error *error) {
    if (status != GM_OK) die("%s: %s", gm_status_name(status), error->message);
}

void *zeroed(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) die("out of memory");
    return block;
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double cpu_seconds(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double wall_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double best_seconds(void (*work)(void *context), void *context) {
    double best = INFINITY, spent = 0;
    for (int runs = 0; runs < 9 && spent < (runs < 3 ? 0.15 : 0.03); runs++) {
        double began = cpu_seconds();
        work(context);
        double took = cpu_seconds() - began;
        best = fmin(best, took);
        spent += took;
    }
    return best;
}

int roll(uint64_t *dice, int sides) {
    *dice = *dice * 6364136223846793005U + 1442695040888963407U;
    return (int)((*dice >> 32) * (uint64_t)sides >> 32);
}

typedef union meter_header {
    size_t bytes;
    max_align_t alignment;
} meter_header;

static void *meter_allocate(void *context, size_t bytes) {
    meter *used = context;
    meter_header *header = malloc(sizeof *header + bytes);
    if (!header) return NULL;
    header->bytes = bytes;
    used->live += bytes;
    if (used->live > used->peak) used->peak = used->live;
    return header + 1;
}

static void meter_release(void *context, void *block) {
    meter_header *header = (meter_header *)block - 1;
    ((meter *)context)->live -= header->bytes;
    free(header);
}

gm_allocator meter_allocator(meter *used) {
    return (gm_allocator){meter_allocate, meter_release, used};
}
