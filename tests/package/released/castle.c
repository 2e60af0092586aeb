/* Castle on the Grid: prints the fewest moves that take a rook from a start to a goal, or -1.
 *
 *     cc castle.c $(pkg-config --cflags --libs gridmove) -o castle && ./castle < castle.txt
 *
 * The input is N, then N rows of . and X, then the row and column of the start and of the goal. */
#include <gridmove/gridmove.h>

#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_SIDE = 32768 };

static void expect(bool condition, const char *complaint) {
    if (condition) return;
    fprintf(stderr, "castle: %s\n", complaint);
    exit(2);
}

static int32_t read_number_below(int32_t limit) {
    char word[16];
    char *end = word;
    long number = scanf("%15s", word) == 1 ? strtol(word, &end, 10) : -1;
    expect(number >= 0 && number < limit && !*end, "a number is missing or out of range");
    return (int32_t)number;
}

static gm_place read_place(int32_t side) {
    int32_t row = read_number_below(side);
    return gm_at(read_number_below(side), row); /* gridmove takes the column first */
}

int main(void) {
    int32_t side = read_number_below(LARGEST_SIDE + 1);
    expect(side > 0, "the board is empty");
    uint8_t *walls = calloc((size_t)side, (size_t)side);
    expect(walls, "out of memory");
    for (int32_t i = 0; i < side * side; i++) {
        char cell = 0;
        expect(scanf(" %c", &cell) == 1 && (cell == '.' || cell == 'X'), "expected . or X");
        walls[i] = cell == 'X';
    }
    gm_place start = read_place(side);
    gm_place goal = read_place(side);
    walls[start.y * side + start.x] = 0; /* the puzzle counts the start as free */

    gm_error error;
    gm_map *map = NULL;
    gm_piece *rook = NULL;
    gm_planner *planner = NULL;
    gm_query query = gm_query_between(&start, &goal);
    double moves = -1; /* and so it stays if there is no plan */
    gm_status status = gm_map_from_walls(walls, side, side, side, NULL, &map, &error);
    if (status == GM_OK) status = gm_piece_named("rook", 0, NULL, &rook, &error);
    if (status == GM_OK) status = gm_planner_new(map, rook, NULL, &planner, &error);
    if (status == GM_OK) status = gm_planner_cost(planner, &query, &moves, &error);
    expect(status >= 0, error.message);
    printf("%.0f\n", moves);

    gm_planner_free(planner);
    gm_piece_free(rook);
    gm_map_free(map);
    free(walls);
    return 0;
}
