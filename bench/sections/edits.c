/* edits.c: work near one spot should not grow with the map around it. */
#include "sections.h"

#include <stdio.h>

enum { SMALL = 256, LARGE = 4096, ROUNDS = 400 };

typedef struct local_work {
    gm_map *map;
    gm_planner *planner;
    double total; /* of the costs found, which both maps must share */
} local_work;

static const gm_place centre = {128, 128, GM_BARE};

static void edit_and_solve(void *context) {
    local_work *work = context;
    gm_error error;
    work->total = 0;
    for (int i = 0; i < ROUNDS; i++) {
        gm_kind kind = {NULL, i % 2 ? 1 : GM_WALL, GM_NO_DIRECTION};
        must(gm_map_set_cells(work->map, (gm_rect){131 + i / 2 % 5, 128, 1, 1}, kind, &error),
             &error);
        work->total += ask(work->planner, PLANS, centre, gm_at(138, 128));
    }
}

static void find_ranges(void *context) {
    local_work *work = context;
    gm_query query = gm_query_defaults();
    query.starts = &centre;
    query.start_count = 1;
    query.max_cost = 12;
    gm_error error;
    work->total = 0;
    for (int i = 0; i < ROUNDS; i++) {
        gm_field *field;
        must(gm_planner_field(work->planner, &query, &field, &error), &error);
        work->total += gm_field_cost(field, gm_at(118 + i % 20, 118 + i / 20));
        gm_field_free(field);
    }
}

/* The small map, repeated to fill `side`. */
static gm_map *repeated_map(piece_id piece, int side) {
    grid small = make_noise(SMALL, 15), g = grid_new("", side, side, 0);
    grid_fill(&small, (gm_rect){127, 127, 13, 3}, 1);
    if (piece == TERRAIN) add_terrain(&small);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) *grid_at(&g, x, y) = *grid_at(&small, x % SMALL, y % SMALL);
    gm_map *map = grid_to_map(&g);
    grid_free(&small);
    grid_free(&g);
    return map;
}

static void print_growth(local_work sizes[2], void (*work)(void *context)) {
    double small = best_seconds(work, &sizes[0]), large = best_seconds(work, &sizes[1]);
    if (sizes[0].total != sizes[1].total) die("the small and the large map give different costs");
    printf(" %8.2f %8.1f", large / small, 1e6 * large / ROUNDS);
}

void edits(const settings *o) {
    printf("%-22s %8s %8s %8s %8s | goal\n", "", "edit", "us", "range", "us");
    for (piece_id id = DOMINO; id < PIECES;
         id++) { /* twelve rook moves would leave the small map */
        if (o->skipped[id]) continue;
        gm_piece *piece = piece_by_id(id);
        local_work sizes[2];
        for (int i = 0; i < 2; i++) {
            sizes[i].map = repeated_map(id, i ? LARGE : SMALL);
            sizes[i].planner = planner_for(sizes[i].map, piece, o->kernel, NULL);
        }
        printf("%-22s", piece_names[id]);
        print_growth(sizes, edit_and_solve);
        print_growth(sizes, find_ranges);
        printf(" | 2 at most\n");
        for (int i = 0; i < 2; i++) {
            gm_planner_free(sizes[i].planner);
            gm_map_free(sizes[i].map);
        }
        gm_piece_free(piece);
    }
}
