/* oddities.c: one odd thing on a map should not slow every query on it. */
#include "sections.h"

#include <math.h>
#include <stdio.h>

/* The first five lie in a corner. Mud and the unit are where the first query starts. The crowd is
 * ten units, which all move between one query and the next. */
typedef enum oddity {
    FENCE,
    LINK,
    ARROW,
    DEAR_CELL,
    CHEAP_CELL,
    STAIRS,
    MUD,
    UNIT,
    CROWD,
    ODDITIES
} oddity;

static const char *const oddity_labels[ODDITIES] = {"fence",  "link", "arrow", "dear", "cheap",
                                                    "stairs", "mud",  "unit",  "crowd"};

enum { QUERIES = 30, STAIR_COUNT = 10, MUD_SIDE = 100, CROWD_SIZE = 10 };

typedef struct odd_run {
    const job *work;
    gm_planner *planner;
    gm_cell blockers[CROWD_SIZE];
    size_t blocker_count;
    uint64_t dice;
} odd_run;

static void move_crowd(odd_run *run) {
    const grid *g = &run->work->ground;
    for (gm_cell *unit = run->blockers; unit < run->blockers + CROWD_SIZE; unit++) {
        gm_cell next = {unit->x + roll(&run->dice, 3) - 1, unit->y + roll(&run->dice, 3) - 1};
        if (next.x >= 0 && next.y >= 0 && next.x < g->width && next.y < g->height &&
            g->cells[next.y * g->width + next.x])
            *unit = next;
    }
}

static void answer_all(void *context) {
    odd_run *run = context;
    for (int i = STAIR_COUNT; i < run->work->count; i++) {
        gm_query query = gm_query_between(&run->work->starts[i], &run->work->goals[i]);
        if (run->blocker_count == CROWD_SIZE) move_crowd(run);
        query.blockers = run->blockers;
        query.blocker_count = run->blocker_count;
        double cost;
        gm_error error;
        if (gm_planner_cost(run->planner, &query, &cost, &error) < 0) die("%s", error.message);
    }
}

static gm_cell cell_at(gm_place place) {
    return (gm_cell){place.x, place.y};
}

/* The first free cell that has another to its east. */
static gm_cell corner_of(const grid *g) {
    int i = 0;
    while (!g->cells[i] || !g->cells[i + 1] || (i + 1) % g->width == 0) i++;
    return (gm_cell){i % g->width, i / g->width};
}

static void add_oddity(gm_map *map, const job *j, oddity odd) {
    gm_cell at = odd == MUD ? cell_at(j->starts[0]) : corner_of(&j->ground),
            next = {at.x + 1, at.y};
    gm_error error;
    gm_kind kind = {"",
                    odd == ARROW        ? 1
                    : odd == CHEAP_CELL ? 0.5
                                        : 3,
                    odd == ARROW ? GM_EAST : GM_NO_DIRECTION};
    int side = odd == MUD ? MUD_SIDE : odd == ARROW || odd == DEAR_CELL || odd == CHEAP_CELL;
    for (int i = 0; i < side * side; i++) {
        gm_rect cell = {at.x + i % side - side / 2, at.y + i / side - side / 2, 1, 1};
        if (gm_map_cell(map, cell.x, cell.y).cost != GM_WALL)
            must(gm_map_set_cells(map, cell, kind, &error), &error);
    }
    for (int i = 0; odd == STAIRS && i < 2 * STAIR_COUNT; i++) {
        gm_cell ends[2] = {cell_at(j->starts[i / 2]), cell_at(j->goals[i / 2])};
        must(gm_map_add_link(map, (gm_link){ends[i % 2], ends[1 - i % 2], 5}, &error), &error);
    }
    if (odd == LINK)
        must(gm_map_add_link(map, (gm_link){at, cell_at(j->goals[0]), 5}, &error), &error);
    if (odd == FENCE) must(gm_map_add_fence(map, (gm_fence){at, next}, &error), &error);
}

/* ODDITIES is for none. The job's first queries only say where things go. */
static double seconds_with(const job *j, oddity odd, const settings *o) {
    gm_map *map = grid_to_map(&j->ground);
    gm_piece *piece = piece_by_id(j->piece);
    add_oddity(map, j, odd);
    odd_run run = {j, planner_for(map, piece, o->kernel, NULL),
                   .blocker_count = odd == CROWD ? CROWD_SIZE : odd == UNIT, .dice = 1};
    for (int i = 0; i < CROWD_SIZE; i++) run.blockers[i] = cell_at(j->starts[i]);
    double seconds = best_seconds(answer_all, &run);
    gm_planner_free(run.planner);
    gm_piece_free(piece);
    gm_map_free(map);
    return seconds;
}

static void print_oddities(piece_id piece, const settings *o) {
    double logs[ODDITIES] = {0}, worst[ODDITIES] = {0};
    int measured = 0;
    for (int i = 0; i < o->map_count; i++) {
        job j;
        if (!job_new(&j, &o->maps[i], piece, ANYWHERE, STAIR_COUNT + QUERIES)) continue;
        double plain = seconds_with(&j, ODDITIES, o);
        for (oddity odd = 0; odd < ODDITIES; odd++) {
            double ratio = seconds_with(&j, odd, o) / plain;
            logs[odd] += log(ratio);
            worst[odd] = fmax(worst[odd], ratio);
        }
        measured++;
        job_free(&j);
    }
    printf("%-10s", piece_names[piece]);
    for (oddity odd = 0; measured && odd < ODDITIES; odd++)
        printf(" %4.1f (%4.1f)", exp(logs[odd] / measured), worst[odd]);
    printf(" | 3 at most\n");
}

void oddities(const settings *o) {
    const piece_id pieces[] = {ROOK, WALKER, ROBOT, OCTILE};
    printf("%-10s", "");
    for (oddity odd = 0; odd < ODDITIES; odd++) printf(" %11s", oddity_labels[odd]);
    printf(" | goal\n");
    for (int i = 0; i < COUNT(pieces); i++)
        if (!o->skipped[pieces[i]]) print_oddities(pieces[i], o);
}
