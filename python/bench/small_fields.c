/* small_fields.c: what MapStack.fields does, from C.
 *
 * Usage: small_fields COUNT SIDE < walls. Reads COUNT square maps, a byte a cell, and finds the
 * walker's field from the middle of each. Prints the CPU seconds and the sum of the costs. */
#include <gridmove/gridmove.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static gm_status one_field(const uint8_t *walls, int32_t side, const gm_piece *piece, double *costs,
                           gm_error *error) {
    gm_map *map = NULL;
    gm_planner *planner = NULL;
    gm_field *field = NULL;
    gm_place start = gm_at(side / 2, side / 2);
    gm_rect whole = {0, 0, side, side};
    gm_query query = gm_query_defaults();
    query.starts = &start;
    query.start_count = 1;
    gm_status status = gm_map_from_walls(walls, side, side, side, NULL, &map, error);
    if (status == GM_OK) status = gm_planner_new(map, piece, NULL, &planner, error);
    if (status == GM_OK) status = gm_planner_field(planner, &query, &field, error);
    if (status == GM_OK) status = gm_field_read(field, whole, GM_BARE, costs, side, error);
    gm_field_free(field);
    gm_planner_free(planner);
    gm_map_free(map);
    return status;
}

static bool time_fields(const uint8_t *walls, size_t count, int32_t side, double *costs) {
    size_t cells = (size_t)side * (size_t)side;
    gm_piece *piece = NULL;
    gm_error error;
    for (size_t i = 0; i < count * cells; i++) costs[i] = -1; /* page faults are not timed */
    gm_status status = gm_piece_named("walker", 0, NULL, &piece, &error);
    clock_t began = clock();
    for (size_t i = 0; i < count && status == GM_OK; i++)
        status = one_field(walls + i * cells, side, piece, costs + i * cells, &error);
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    gm_piece_free(piece);
    if (status != GM_OK) {
        fprintf(stderr, "small_fields: %s\n", error.message);
        return false;
    }
    double sum = 0;
    for (size_t i = 0; i < count * cells; i++) sum += costs[i] > 0 ? costs[i] : 0;
    printf("%.9f %.0f\n", seconds, sum);
    return true;
}

int main(int argc, char **argv) {
    long count = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    long side = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (count < 1 || side < 1 || side > 1024) {
        fprintf(stderr, "usage: small_fields COUNT SIDE < walls\n");
        return 2;
    }
    size_t cells = (size_t)(side * side);
    uint8_t *walls = calloc((size_t)count, cells);
    double *costs = calloc((size_t)count, cells * sizeof *costs);
    bool ready = walls && costs && fread(walls, cells, (size_t)count, stdin) == (size_t)count;
    if (!ready) fprintf(stderr, "small_fields: too little memory, or too few maps\n");
    bool done = ready && time_fields(walls, (size_t)count, (int32_t)side, costs);
    free(walls);
    free(costs);
    return done ? 0 : 1;
}
