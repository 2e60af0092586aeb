/* Rows are claimed in parcels. A finished parcel waits in a ring until those before it are done,
 * so the output is the same at any thread count, and memory is bounded by the ring. */
#include "output/workers.h"

#include "output/progress.h"
#include "output/sink.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_THREADS = 1024, MOST_PARCEL_ROWS = 16, PARCELS_A_THREAD = 64 };

typedef struct parcel {
    text rows;
    size_t row_count;
    bool ready;
} parcel;

typedef struct crew {
    const job *work;
    const gm_landmarks *landmarks;
    size_t parcel_rows, parcel_count, ring_size;
    pthread_mutex_t lock; /* guards all below, but for the rows of a parcel that is not ready */
    pthread_cond_t ring_moved;
    parcel *ring;
    size_t claimed, gathered; /* counts of parcels */
    size_t rows_done;
    bool cut_short; /* an unfinished parcel was gathered, so no later one may be */
    text pending;
    sink out;
    progress line;
} crew;

static int32_t usable_cores(void) {
    long cores = 0;
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    if (cores < 1) cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (cores > MOST_THREADS) cores = MOST_THREADS;
    return cores < 1 ? 1 : (int32_t)cores;
}

static void write_pending(crew *team) {
    progress_clear(&team->line);
    sink_drain(&team->out, &team->pending);
}

static void show_progress(crew *team) {
    char what[80];
    size_t rows = team->work->row_count;
    (void)snprintf(what, sizeof what, "%zu of %zu %s", team->rows_done, rows, team->work->noun);
    progress_show(&team->line, what, (double)team->rows_done / (double)rows);
}

static size_t rows_in(const crew *team, size_t index) {
    size_t left = team->work->row_count - index * team->parcel_rows;
    return left < team->parcel_rows ? left : team->parcel_rows;
}

static void gather(crew *team) {
    for (;;) {
        parcel *next = &team->ring[team->gathered % team->ring_size];
        if (!next->ready || team->cut_short) break;
        text_bytes(&team->pending, next->rows.bytes, next->rows.length);
        team->rows_done += next->row_count;
        team->cut_short = next->row_count < rows_in(team, team->gathered++);
        next->ready = false;
    }
    pthread_cond_broadcast(&team->ring_moved);
    bool due = progress_tick(&team->line);
    if (due || team->pending.length >= SINK_BLOCK) write_pending(team);
    if (due) show_progress(team);
}

static void fill(const crew *team, gm_planner *planner, size_t index, parcel *slot) {
    const job *work = team->work;
    size_t first = index * team->parcel_rows;
    text rows = slot->rows; /* a copy, since neighbouring slots share cache lines */
    rows.length = 0;
    size_t done = 0;
    while (done < rows_in(team, index) && !interrupted(NULL) &&
           work->answer(work->context, planner, first + done, &rows))
        done++;
    slot->rows = rows;
    slot->row_count = done;
}

static void answer_parcels(crew *team, gm_planner *planner) {
    gm_error error;
    if (team->landmarks) require(gm_planner_use(planner, team->landmarks, &error), &error);
    pthread_mutex_lock(&team->lock);
    while (team->claimed < team->parcel_count && !interrupted(NULL)) {
        if (team->claimed - team->gathered == team->ring_size) {
            pthread_cond_wait(&team->ring_moved, &team->lock);
            continue;
        }
        size_t index = team->claimed++;
        parcel *slot = &team->ring[index % team->ring_size];
        pthread_mutex_unlock(&team->lock);
        fill(team, planner, index, slot);
        pthread_mutex_lock(&team->lock);
        slot->ready = true;
        gather(team);
    }
    pthread_mutex_unlock(&team->lock);
}

static void *assist(void *shared) {
    crew *team = shared;
    gm_planner *planner = problem_planner(team->work->task);
    answer_parcels(team, planner);
    gm_planner_free(planner);
    return NULL;
}

/* The calling thread works too, so one thread means no new one. If the system refuses a thread,
 * those already started do its share. */
static void answer_all(crew *team, gm_planner *planner, size_t threads) {
    size_t rows = team->work->row_count;
    if (threads > rows) threads = rows ? rows : 1;
    team->parcel_rows = threads == 1 ? 1 : 1 + rows / (threads * 16 * PARCELS_A_THREAD);
    if (team->parcel_rows > MOST_PARCEL_ROWS) team->parcel_rows = MOST_PARCEL_ROWS;
    team->parcel_count = (rows + team->parcel_rows - 1) / team->parcel_rows;
    team->ring_size = 1 + (threads - 1) * PARCELS_A_THREAD;
    team->ring = allocate(team->ring_size, sizeof *team->ring);
    team->line = progress_begin();

    pthread_t *others = allocate(threads - 1, sizeof *others);
    size_t started = 0;
    while (started + 1 < threads && pthread_create(&others[started], NULL, assist, team) == 0)
        started++;
    answer_parcels(team, planner);
    while (started) pthread_join(others[--started], NULL);
    free(others);
    for (size_t i = 0; i < team->ring_size; i++) gmi_buffer_free(&team->ring[i].rows);
    free(team->ring);
}

static void show_preparation(void *line, double done) {
    if (progress_tick(line)) progress_show(line, "preparing", done);
}

/* One thread prepares while all wait, so it must repay one thread's share. Preparation only saves
 * time, so the job goes on without it if it fails. */
static gm_landmarks *prepare(const job *work, gm_planner *planner, size_t threads) {
    progress line = progress_begin();
    gm_query sample = work->sample;
    sample.progress = show_preparation;
    sample.cancel_context = &line;
    uint64_t count = (work->query_count + threads - 1) / threads;
    gm_landmarks *landmarks = NULL;
    if (count) gm_planner_prepare(planner, count, &sample, &landmarks, NULL);
    progress_clear(&line);
    return landmarks;
}

void run_job(const job *work, const args *line, text *header) {
    static const char *const preparations[] = {"auto", "never", NULL};
    bool may_prepare = args_choice(line, FLAG_PREPARE, preparations) == 0;
    size_t cores = (size_t)usable_cores();
    size_t threads = (size_t)args_whole(line, FLAG_THREADS, 1, MOST_THREADS, (int32_t)cores);
    gm_planner *planner = problem_planner(work->task);
    crew team = {.work = work,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .ring_moved = PTHREAD_COND_INITIALIZER,
                 .pending = *header,
                 .out = sink_open(line->last[FLAG_OUTPUT])};
    *header = (text){0};
    if (!team.out.target) catch_interrupts();
    gm_landmarks *landmarks =
        may_prepare ? prepare(work, planner, threads < cores ? threads : cores) : NULL;
    team.landmarks = landmarks;
    answer_all(&team, planner, threads);
    write_pending(&team);
    if (interrupted(NULL))
        note("stopped after %zu of %zu %s%s", team.rows_done, work->row_count, work->noun,
             team.out.target ? "; the output file was not written" : "");
    sink_close(&team.out);
    gmi_buffer_free(&team.pending);
    gm_planner_free(planner);
    gm_landmarks_free(landmarks);
}
