/* games.c: what a game's turn asks, over the plain question of the same size. */
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    UNITS = 500,
    RANGE = 8,
    ROUNDS = 6,
    FRAME_SIDE = 4096,
    FRAME_WORK = 256,
    MOST_FRAMES = 1 << 16
};

typedef struct game {
    gm_map *map;
    gm_planner *planner;
    gm_query query;
    gm_place places[UNITS];
    gm_field_arrays arrays;
} game;

static gm_field *field_of(game *g) {
    gm_field *field;
    gm_error error;
    must(gm_planner_field(g->planner, &g->query, &field, &error), &error);
    return field;
}

/* Each range is read out, as a game must to show it. */
static void find_all_ranges(void *context) {
    game *g = context;
    double costs[(2 * RANGE + 1) * (2 * RANGE + 1)];
    gm_error error;
    for (int i = 0; i < UNITS; i++) {
        g->query.starts = &g->places[i];
        g->query.unit = i;
        gm_field *field = field_of(g);
        gm_rect area = {g->places[i].x - RANGE, g->places[i].y - RANGE, 2 * RANGE + 1,
                        2 * RANGE + 1};
        must(gm_field_read(field, area, GM_BARE, costs, area.width, &error), &error);
        gm_field_free(field);
    }
}

static void print_ratio(const char *label, double seconds, double plain, const char *goal) {
    printf("%-50s %7.2f %10.1f | %s\n", label, seconds / plain, 1e6 * seconds, goal);
}

/* A machine's speed drifts, so the two are timed by turns, and each counts at its quickest. */
static void compare_games(const char *label, void (*work)(void *), game *g, game *plain,
                          const char *goal) {
    double seconds[2] = {INFINITY, INFINITY};
    for (int round = 0; round < 2 * ROUNDS; round++)
        seconds[round % 2] = fmin(seconds[round % 2], best_seconds(work, round % 2 ? g : plain));
    print_ratio(label, seconds[1], seconds[0], goal);
}

static void time_ranges(game *g, bool teams_alternate) {
    gm_units *units;
    gm_error error;
    must(gm_units_new(g->map, NULL, &units, &error), &error);
    for (int i = 0; i < UNITS; i++) {
        gm_unit unit = gm_unit_defaults();
        unit.place = g->places[i];
        unit.team = teams_alternate ? i % 2 : 2 * i / UNITS;
        must(gm_units_put(units, i, &unit, &error), &error);
    }
    g->query = gm_query_defaults();
    g->query.start_count = 1;
    g->query.max_cost = RANGE;
    game plain = *g;
    g->query.units = units;
    compare_games(teams_alternate ? "the same, as the two teams alternate"
                                  : "500 ranges among 500 units, over none",
                  find_all_ranges, g, &plain, "1.5 at most");
    gm_units_free(units);
}

static void find_whole_field(void *context) {
    game *g = context;
    gm_field *field = field_of(g);
    gm_error error;
    must(gm_field_read_arrays(field, &g->arrays, &error), &error);
    gm_field_free(field);
}

static void time_fields(game *g) {
    gm_rect all = {0, 0, gm_map_width(g->map), gm_map_height(g->map)};
    size_t cells = (size_t)all.width * (size_t)all.height;
    double *costs = zeroed(cells, sizeof *costs), *fear = zeroed(cells, sizeof *fear);
    g->arrays = gm_field_arrays_defaults();
    g->arrays.area = all;
    g->arrays.costs = costs;
    g->query = gm_query_defaults();
    g->query.goals = g->places;
    g->query.goal_count = 8;
    game plain = *g;
    find_whole_field(g);
    double farthest = 0;
    for (size_t i = 0; i < cells; i++) farthest = fmax(farthest, costs[i]);
    for (size_t i = 0; i < cells; i++) fear[i] = costs[i] < 0 ? -1 : (farthest - costs[i]) * 6 / 5;

    g->arrays.costs = NULL;
    g->arrays.moves = zeroed(cells, sizeof(int32_t));
    g->arrays.neighbours = zeroed(cells, sizeof(gm_cell));
    compare_games("a field's next moves, over its costs", find_whole_field, g, &plain, "3 at most");
    free(g->arrays.neighbours);
    g->arrays = (gm_field_arrays){
        .size = sizeof g->arrays, .area = all, .pose = GM_BARE, .ends = g->arrays.moves};
    compare_games("its nearest goals, over its costs", find_whole_field, g, &plain, "3 at most");
    free(g->arrays.ends);

    g->arrays.ends = NULL;
    g->arrays.costs = costs;
    g->query.goal_count = 0;
    g->query.goal_grid = fear;
    compare_games("a flee map, over that field", find_whole_field, g, &plain, "3 at most");
    free(costs);
    free(fear);
}

static int compare_seconds(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

typedef enum errand { A_FIELD, A_FLEE_MAP, A_PLAN, A_WINDING_PLAN } errand;

static grid make_frames_ground(errand what) {
    grid ground = make_noise(FRAME_SIDE, what == A_WINDING_PLAN ? 0 : 15);
    for (int y = 63; what == A_WINDING_PLAN && y < FRAME_SIDE - 64; y += 64)
        grid_fill(&ground, (gm_rect){y / 64 % 2 * 4, y, FRAME_SIDE - 4, 1}, 0);
    grid_fill(&ground, (gm_rect){0, 0, 40, 40}, 1);
    grid_fill(&ground, (gm_rect){FRAME_SIDE - 40, FRAME_SIDE - 40, 40, 40}, 1);
    return ground;
}

static double *make_fear_of_corner(void) {
    double *fear = zeroed((size_t)FRAME_SIDE * FRAME_SIDE, sizeof *fear);
    for (int y = 0; y < FRAME_SIDE; y++)
        for (int x = 0; x < FRAME_SIDE; x++)
            fear[y * FRAME_SIDE + x] = (2.0 * FRAME_SIDE - x - y) * 6 / 5;
    return fear;
}

/* The calls are the same in every run, so each counts at its quickest of three. */
static void time_frames(const settings *o, piece_id id, const char *label, errand what) {
    bool wants_field = what == A_FIELD || what == A_FLEE_MAP;
    grid ground = make_frames_ground(what);
    double *fear = what == A_FLEE_MAP ? make_fear_of_corner() : NULL;
    gm_piece *piece = piece_by_id(id);
    double *seconds = zeroed(MOST_FRAMES, sizeof *seconds);
    int frames = 0;
    for (int run = 0; run < 3; run++) {
        gm_map *map = grid_to_map(&ground);
        gm_planner *planner = planner_for(map, piece, o->kernel, NULL);
        gm_place start = gm_at(1, 1), goal = gm_at(FRAME_SIDE - 2, FRAME_SIDE - 2);
        gm_query query = gm_query_between(&start, &goal);
        query.start_count = !fear;
        query.goal_count = !wants_field;
        query.goal_grid = fear;
        query.work_limit = FRAME_WORK;
        gm_search *search;
        gm_plan *plan = NULL;
        gm_field *field = NULL;
        gm_error error;
        must(gm_search_new(planner, &query, &search, &error), &error);
        gm_status status = GM_PAUSED;
        for (frames = 0; status == GM_PAUSED && frames < MOST_FRAMES; frames++) {
            gm_kind door = {NULL, frames % 2 ? 1 : GM_WALL, GM_NO_DIRECTION};
            must(gm_map_set_cells(map, (gm_rect){20, 20, 1, 1}, door, &error), &error);
            double began = cpu_seconds();
            status = wants_field ? gm_search_field(search, &field, &error)
                                 : gm_search_solve(search, &plan, &error);
            double spent = cpu_seconds() - began;
            seconds[frames] = run ? fmin(seconds[frames], spent) : spent;
        }
        must(status, &error);
        gm_plan_free(plan);
        gm_field_free(field);
        gm_search_free(search);
        gm_planner_free(planner);
        gm_map_free(map);
    }
    qsort(seconds, (size_t)frames, sizeof *seconds, compare_seconds);
    print_ratio(label, seconds[frames - 1], seconds[frames / 2], "10 at most");
    free(seconds);
    free(fear);
    gm_piece_free(piece);
    grid_free(&ground);
}

void games(const settings *o) {
    grid ground = make_noise(512, 15);
    gm_piece *piece = piece_by_id(WALKER);
    game *g = zeroed(1, sizeof *g);
    uint64_t dice = 1;
    for (int i = 0; i < UNITS; i++) {
        g->places[i] =
            gm_at(RANGE + roll(&dice, 512 - 2 * RANGE), RANGE + roll(&dice, 512 - 2 * RANGE));
        *grid_at(&ground, g->places[i].x, g->places[i].y) = 1;
    }
    g->map = grid_to_map(&ground);
    g->planner = planner_for(g->map, piece, o->kernel, NULL);
    printf("%-50s %7s %10s | goal\n", "", "ratio", "us");
    time_ranges(g, false);
    time_ranges(g, true);
    time_fields(g);
    time_frames(o, WALKER, "a field over frames: slowest call, over the median", A_FIELD);
    time_frames(o, ROOK, "the same for the rook", A_FIELD);
    time_frames(o, ROBOT, "the same for the robot's plan", A_PLAN);
    time_frames(o, WALKER, "the same for a flee map", A_FLEE_MAP);
    time_frames(o, DOMINO, "the same for a domino's winding plan", A_WINDING_PLAN);
    gm_planner_free(g->planner);
    gm_map_free(g->map);
    gm_piece_free(piece);
    grid_free(&ground);
    free(g);
}
