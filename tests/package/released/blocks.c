/* Moving Blocks: prints the fewest moves that take a 1x2 robot from the top left of a board until
 * it covers the bottom right cell, or -1.
 *
 *     cc blocks.c $(pkg-config --cflags --libs gridmove) -o blocks && ./blocks < blocks.json
 *
 * The input is a JSON array of rows, in which 1 is a wall. */
#include <gridmove/gridmove.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Three moves say it all: symmetry makes the rest. */
static const char ROBOT[] = "piece robot\n"
                            "symmetry all\n"
                            "pose horizontal\n"
                            "  oo\n"
                            "pose vertical\n"
                            "  o\n"
                            "  o\n"
                            "move shift horizontal -> horizontal by 1,0\n"
                            "move shift horizontal -> horizontal by 0,1\n"
                            "move pivot horizontal -> vertical by 0,0 clear 1,1\n";

static uint8_t walls[4096 * 4096];

static void expect(bool condition, const char *complaint) {
    if (condition) return;
    fprintf(stderr, "blocks: %s\n", complaint);
    exit(2);
}

static void read_board(int32_t *width, int32_t *height) {
    int32_t cells = 0;
    int depth = 0;
    for (char symbol = 0; scanf(" %c", &symbol) == 1;) {
        if (symbol == '0' || symbol == '1') {
            expect(cells < (int32_t)sizeof walls, "the board is too large");
            walls[cells++] = symbol == '1';
        } else if (symbol == '[') {
            depth++;
        } else if (symbol == ']' && --depth == 1) {
            if (++*height == 1) *width = cells;
            expect(cells == *width * *height, "the rows differ in length");
        } else {
            expect(symbol == ',' || symbol == ']', "a cell is neither 0 nor 1");
        }
    }
    expect(depth == 0 && *width > 0, "expected rows such as [[0,0],[1,0]]");
}

int main(void) {
    int32_t width = 0;
    int32_t height = 0;
    read_board(&width, &height);
    gm_place start = gm_at(0, 0);                 /* in the first pose */
    gm_place goal = gm_at(width - 1, height - 1); /* covered by either end */

    gm_error error;
    gm_map *map = NULL;
    gm_piece *robot = NULL;
    gm_planner *planner = NULL;
    gm_query query = gm_query_between(&start, &goal);
    double moves = -1; /* and so it stays if there is no plan */
    gm_status status = gm_map_from_walls(walls, width, height, width, NULL, &map, &error);
    if (status == GM_OK) status = gm_piece_parse(ROBOT, strlen(ROBOT), NULL, &robot, &error);
    if (status == GM_OK) status = gm_planner_new(map, robot, NULL, &planner, &error);
    if (status == GM_OK) status = gm_planner_cost(planner, &query, &moves, &error);
    expect(status >= 0, error.message);
    printf("%.0f\n", moves);

    gm_planner_free(planner);
    gm_piece_free(robot);
    gm_map_free(map);
    return 0;
}
