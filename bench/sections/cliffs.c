/* cliffs.c: questions that once cost far more than their plain twins. */
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 1024, MANY = 100000, ROUNDS = 200, PLACES = 24, TERRAIN_RULES = 4000 };

typedef struct scene {
    gm_map *map;
    gm_piece *piece;
    gm_planner *planner;
    gm_query query;
    gm_place start, goal;
    int32_t pose;
    bool adds_links;
    uint64_t dice;
    const char *kernel;
} scene;

/* Takes the map and the piece. */
static void open_scene(scene *s, gm_map *map, gm_piece *piece, const settings *o) {
    *s = (scene){map, piece, planner_for(map, piece, o->kernel, NULL), .dice = 5,
                 .kernel = o->kernel};
    s->query = gm_query_between(&s->start, &s->goal);
}

static void close_scene(scene *s) {
    gm_planner_free(s->planner);
    gm_piece_free(s->piece);
    gm_map_free(s->map);
}

static void print_cliff(const char *label, double plain, double odd) {
    printf("%-52s %8.2f %9.3f | 3 at most\n", label, odd / plain, 1e3 * odd);
}

static void find_cost(void *context) {
    scene *s = context;
    double cost;
    gm_error error;
    if (gm_planner_cost(s->planner, &s->query, &cost, &error) < 0) die("%s", error.message);
}

static void add_random_link(scene *s) {
    int at[4];
    gm_error error;
    for (int i = 0; i < 4; i++) at[i] = roll(&s->dice, SIDE);
    must(gm_map_add_link(s->map, (gm_link){{at[0], at[1]}, {at[2], at[3]}, 20}, &error), &error);
}

static void cross_short_ways(void *context) {
    scene *s = context;
    int32_t way = s->goal.x - s->start.x;
    for (int i = 0; i < ROUNDS; i++) {
        if (s->adds_links) add_random_link(s);
        s->start = gm_at(100 + 3 * i, 100 + i);
        s->goal = gm_at(s->start.x + way, s->start.y);
        find_cost(s);
    }
}

static void among_links(const grid *open, const settings *o) {
    scene s;
    open_scene(&s, grid_to_map(open), piece_by_id(WALKER), o);
    s.goal.x = 1;
    double plain = best_seconds(cross_short_ways, &s);
    for (int i = 0; i < MANY; i++) add_random_link(&s);
    find_cost(&s);
    print_cliff("200 one-step queries among 100,000 links; none", plain,
                best_seconds(cross_short_ways, &s));
    s.goal.x = s.start.x + 25;
    plain = best_seconds(cross_short_ways, &s);
    s.adds_links = true;
    print_cliff("200 queries, each after one more link; no more", plain,
                best_seconds(cross_short_ways, &s));
    close_scene(&s);
}

static void nearest_to_zone(const grid *open, const settings *o) {
    grid split = grid_copy(open);
    grid_fill(&split, (gm_rect){SIDE / 2, 0, 1, SIDE}, 0);
    gm_place *zone = zeroed(MANY, sizeof *zone);
    for (int i = 0; i < MANY; i++) zone[i] = gm_at(600 + i % 400, 300 + i / 400);
    scene s;
    open_scene(&s, grid_to_map(&split), piece_by_id(DOMINO), o);
    s.start = gm_at(5, 5);
    s.query.goals = zone;
    s.query.goal_count = MANY;
    double plain = best_seconds(find_cost, &s);
    s.query.nearest = true;
    print_cliff("nearest to a zone of 100,000 goals; no plan", plain, best_seconds(find_cost, &s));
    close_scene(&s);
    free(zone);
    grid_free(&split);
}

static void read_field(void *context) {
    scene *s = context;
    gm_field *field;
    gm_error error;
    double *costs = zeroed((size_t)SIDE * SIDE, sizeof *costs);
    must(gm_planner_field(s->planner, &s->query, &field, &error), &error);
    must(gm_field_read(field, (gm_rect){0, 0, SIDE, SIDE}, s->pose, costs, SIDE, &error), &error);
    gm_field_free(field);
    free(costs);
}

static void field_by_covered_cell(const grid *open, const settings *o) {
    scene s;
    open_scene(&s, grid_to_map(open), piece_by_name("vehicle:40x26", 0), o);
    s.start = gm_at(200, 200);
    s.query.goal_count = 0;
    s.pose = GM_ANY_POSE;
    double plain = best_seconds(read_field, &s);
    s.pose = GM_BARE;
    print_cliff("a 40x26 vehicle's field by covered cell; by position", plain,
                best_seconds(read_field, &s));
    close_scene(&s);
}

static void fill_matrix(void *context) {
    scene *s = context;
    double costs[PLACES];
    gm_error error;
    for (int i = 0; i < PLACES; i++) {
        s->start = s->query.goals[i];
        must(gm_planner_costs(s->planner, &s->query, costs, &error), &error);
    }
}

static double matrix_seconds(const job *j, const char *diagonal, const settings *o) {
    char text[160];
    snprintf(
        text, sizeof text,
        "piece eight\nsymmetry all\nmove step by 1,0\nmove slant by 1,1 clear 1,0 0,1 cost %s\n",
        diagonal);
    scene s;
    open_scene(&s, grid_to_map(&j->ground), piece_by_text(text), o);
    s.query.goals = j->goals;
    s.query.goal_count = PLACES;
    double seconds = best_seconds(fill_matrix, &s);
    close_scene(&s);
    return seconds;
}

static void matrix_with_roots(const settings *o) {
    job j;
    if (!job_new(&j, &o->maps[0], OCTILE, ANYWHERE, PLACES)) return;
    print_cliff("a matrix of 24 with sqrt2; with 1.4", matrix_seconds(&j, "1.4", o),
                matrix_seconds(&j, "sqrt2", o));
    job_free(&j);
}

static void find_first_cost(void *context) {
    scene *s = context;
    gm_planner_free(s->planner);
    s->planner = planner_for(s->map, s->piece, s->kernel, NULL);
    find_cost(s);
}

static double seconds_under_rules(int count, const settings *o) {
    enum { WIDTH = 512, LINE = 32 };
    char *text = zeroed((size_t)count + 2, LINE), *end = text;
    end += snprintf(end, 2 * (size_t)LINE, "piece picky\nsymmetry all\nmove step by 1,0\n");
    for (int i = 0; i < count; i++)
        end += snprintf(end, LINE, "terrain %d %d\n", 1000 + i, 1001 + i);
    double *costs = zeroed((size_t)WIDTH * WIDTH, sizeof *costs);
    uint64_t dice = 3;
    for (int i = 0; i < WIDTH * WIDTH; i++) costs[i] = 1000 + roll(&dice, 2 * TERRAIN_RULES);
    gm_map *map;
    gm_error error;
    must(gm_map_from_costs(costs, WIDTH, WIDTH, WIDTH, NULL, &map, &error), &error);
    scene s;
    open_scene(&s, map, piece_by_text(text), o);
    s.start = gm_at(0, 0);
    s.goal = gm_at(WIDTH - 1, WIDTH - 1);
    double seconds = best_seconds(find_first_cost, &s);
    close_scene(&s);
    free(costs);
    free(text);
    return seconds;
}

static void find_field(void *context) {
    scene *s = context;
    gm_field *field;
    gm_error error;
    must(gm_planner_field(s->planner, &s->query, &field, &error), &error);
    gm_field_free(field);
}

/* The seconds for each cell of a field on open ground, whose costs have many decimals. */
static double field_seconds_a_cell(gm_piece *piece, int side, const settings *o) {
    size_t cells = (size_t)side * (size_t)side;
    double *costs = zeroed(cells, sizeof *costs);
    uint64_t dice = 3;
    for (size_t i = 0; i < cells; i++) costs[i] = 1 + roll(&dice, 80000) / 9973.0;
    gm_map *map;
    gm_error error;
    must(gm_map_from_costs(costs, side, side, side, NULL, &map, &error), &error);
    free(costs);
    scene s;
    open_scene(&s, map, piece, o);
    s.start = gm_at(side / 3, side / 3);
    s.query.goal_count = 0;
    double seconds = best_seconds(find_field, &s);
    close_scene(&s);
    return seconds / (double)cells;
}

static void fields_of_riders(const settings *o) {
    enum { SMALL = 316, LARGE = 1000, CELLS = LARGE * LARGE };
    print_cliff("a queen's field on 1,000 a side; on 316, by the cell",
                CELLS * field_seconds_a_cell(piece_by_name("queen", 0), SMALL, o),
                CELLS * field_seconds_a_cell(piece_by_name("queen", 0), LARGE, o));
    print_cliff("the field of a rook that rides 200 cells; no limit",
                CELLS * field_seconds_a_cell(piece_by_name("rook", 0), LARGE, o),
                CELLS * field_seconds_a_cell(piece_by_name("rook:limit=200", 0), LARGE, o));
}

void cliffs(const settings *o) {
    grid open = grid_new("open", SIDE, SIDE, 1);
    printf("%-52s %8s %9s | goal\n", "the question; its twin", "times", "ms");
    among_links(&open, o);
    nearest_to_zone(&open, o);
    field_by_covered_cell(&open, o);
    matrix_with_roots(o);
    fields_of_riders(o);
    print_cliff("4,000 terrain rules on 8,000 costs; none", seconds_under_rules(0, o),
                seconds_under_rules(TERRAIN_RULES, o));
    grid_free(&open);
}
