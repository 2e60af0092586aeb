/* One turn of a tactics game: a 2x2 tank with a facing shows its range, then drives to a cell.
 *
 *     cc tactics.c $(pkg-config --cflags --libs gridmove) -o tactics && ./tactics
 *
 * One field answers both questions. The other units are part of the query, so the map, which
 * every unit shares, never changes. */
#include <gridmove/gridmove.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 12, HEIGHT = 8, MOVE_POINTS = 9 };

static const char GROUND[HEIGHT][WIDTH + 1] = {
    "......##....", //
    "......##....", //
    "............", //
    "...~~.......", //
    "...~~.......", //
    "............", //
    "##..........", //
    "##.......###", //
};

/* Symmetry gives every facing the moves of the first. */
static const char TANK[] = "piece tank\n"
                           "symmetry all\n"
                           "pose east facing east\n oo\n oo\n"
                           "pose south facing south\n oo\n oo\n"
                           "pose west facing west\n oo\n oo\n"
                           "pose north facing north\n oo\n oo\n"
                           "move forward east -> east by 1,0\n"
                           "move reverse east -> east by -1,0 cost 2\n"
                           "move left/right east -> north by 0,0 flat\n"
                           "terrain ~ 2\n";

static const gm_cell ENEMIES[] = {{4, 1}, {8, 4}};
static const gm_cell ALLIES[] = {{2, 3}};
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static void require(gm_status status, const gm_error *error) {
    if (status == GM_OK) return;
    fprintf(stderr, "tactics: %s\n", error->message);
    exit(1);
}

/* A cell's character is its index among the kinds. */
static gm_map *make_map(void) {
    static const gm_kind kinds[128] = {['.'] = {.symbol = ".", .cost = 1},
                                       ['~'] = {.symbol = "~", .cost = 1},
                                       ['#'] = {.symbol = "#", .cost = GM_WALL}};
    gm_map *map = NULL;
    gm_error error;
    require(gm_map_from_kinds((const uint8_t *)GROUND, WIDTH, HEIGHT, WIDTH + 1, kinds,
                              COUNT_OF(kinds), NULL, &map, &error),
            &error);
    return map;
}

static bool is_among(const gm_cell *cells, size_t count, int32_t x, int32_t y) {
    for (size_t i = 0; i < count; i++)
        if (cells[i].x == x && cells[i].y == y) return true;
    return false;
}

static void print_range(const gm_field *range) {
    printf("Points to cover each cell (E enemy, A ally):\n");
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            double cost = gm_field_cost(range, gm_at(x, y));
            int symbol = cost < 0 ? GROUND[y][x] : '0' + (int)cost;
            if (is_among(ENEMIES, COUNT_OF(ENEMIES), x, y)) symbol = 'E';
            if (is_among(ALLIES, COUNT_OF(ALLIES), x, y)) symbol = 'A';
            printf(" %c", symbol);
        }
        printf("\n");
    }
}

static void print_route(const gm_field *range, const gm_piece *tank, gm_place target) {
    gm_plan *plan = NULL;
    gm_error error;
    require(gm_field_plan(range, target, &plan, &error), &error);
    printf("To cover %d,%d takes %g points:\n", target.x, target.y, gm_plan_cost(plan));
    for (size_t i = 0; i < gm_plan_length(plan); i++) {
        const gm_plan_move *move = &gm_plan_moves(plan)[i];
        printf(" %-7s to %d,%d facing %s\n", move->name, move->to.x, move->to.y,
               gm_piece_pose(tank, (size_t)move->to.pose)->name);
    }
    gm_plan_free(plan);
}

int main(void) {
    gm_error error;
    gm_map *map = make_map();
    gm_piece *tank = NULL;
    gm_planner *planner = NULL;
    require(gm_piece_parse(TANK, strlen(TANK), NULL, &tank, &error), &error);
    require(gm_planner_new(map, tank, NULL, &planner, &error), &error);

    gm_place at = gm_at(0, 0);
    require(gm_piece_find_pose(tank, "south", &at.pose, &error), &error);
    gm_query query = gm_query_defaults();
    query.starts = &at;
    query.start_count = 1;
    query.blockers = ENEMIES;
    query.blocker_count = COUNT_OF(ENEMIES);
    query.allies = ALLIES;
    query.ally_count = COUNT_OF(ALLIES);
    query.max_cost = MOVE_POINTS;
    gm_field *range = NULL;
    require(gm_planner_field(planner, &query, &range, &error), &error);

    print_range(range);
    print_route(range, tank, gm_at(4, 2));

    gm_field_free(range);
    gm_planner_free(planner);
    gm_piece_free(tank);
    gm_map_free(map);
    return 0;
}
