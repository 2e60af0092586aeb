/* rules.c: pieces with rules, and one that slides, against searches written for each. */
#include "../hand/rules.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 512, QUERIES = 24, ROOM = 20 };

#define KEY(key, door)                                                                             \
    "flag " key "\ntouch " key " then " key " = 1\nterrain " door " wall if not " key "\n"

static const struct {
    const char *name, *text, *goal;
} pieces[RULE_PIECES] = {
    {"digger",
     "piece digger\nsymmetry all\ncounter picks 0..10 start 10\nterrain any-wall 1\n"
     "move walk by 1,0 onto not any-wall\nmove dig by 1,0 onto any-wall then picks -= 1\n",
     "-"},
    {"thief",
     "piece thief\nsymmetry all\n" KEY("a", "A") KEY("b", "B") KEY("c", "C") KEY("d", "D")
         KEY("e", "E") KEY("f", "F") "move walk by 1,0\n",
     "-"},
    {"skater", "piece skater\nsymmetry all\nmove go by 1,0 slide while ~\n", "-"},
    {"hiker", "piece hiker\nsymmetry all\nmove walk by 1,0 rise ..1 climb 2\n", "-"},
    {"ice among 8% rocks", "piece slider\nsymmetry all\nmove go by 1,0 slide\n", "1, aim 2"}};

/* From -3 to 3, with hills some 100 cells apart. */
static double hills_at(int x, int y) {
    return sin(0.061 * x + 0.013 * y) + sin(0.047 * y - 0.022 * x + 1) + sin(0.031 * (x + y) + 2);
}

static uint8_t cell_for(rule_piece piece, int x, int y, uint64_t *dice) {
    int luck = roll(dice, 1000);
    if (piece == DIGGER) return luck < 380 ? '#' : '.';
    if (piece == HIKER) return (uint8_t)('m' + (int)floor(3.5 * hills_at(x, y)) + luck % 2);
    if (piece != THIEF) return luck < 80 ? '#' : piece == SKATER && hills_at(x, y) > 0 ? '~' : '.';
    int across = x % ROOM, down = y % ROOM;
    if (across == 5 && down == 5 && luck < 150) return (uint8_t)('a' + luck % 6);
    if (across && down) return '.';
    return across + down != ROOM / 2 ? '#' : luck < 500 ? '.' : (uint8_t)('A' + luck % 6);
}

static gm_map *map_for(rule_piece piece, const grid *g) {
    static char symbols[128][2];
    gm_kind kinds[128];
    for (int i = 0; i < 128; i++) {
        symbols[i][0] = (char)i;
        kinds[i] = (gm_kind){symbols[i], i == '#' ? GM_WALL : 1, GM_NO_DIRECTION};
    }
    gm_map *map;
    gm_error error;
    must(gm_map_from_kinds(g->cells, SIDE, SIDE, SIDE, kinds, 128, NULL, &map, &error), &error);
    if (piece != HIKER) return map;
    double *heights = zeroed((size_t)SIDE * SIDE, sizeof *heights);
    for (int i = 0; i < SIDE * SIDE; i++) heights[i] = g->cells[i] - 'a';
    gm_patch patch = gm_patch_defaults();
    patch.area = (gm_rect){0, 0, SIDE, SIDE};
    patch.heights = heights;
    must(gm_map_paste(map, &patch, &error), &error);
    free(heights);
    return map;
}

typedef struct rule_run {
    rule_hand *hand;
    gm_planner *planner;
    gm_cell ends[QUERIES][2];
    double costs[2][QUERIES];
} rule_run;

static void answer_by_hand(void *context) {
    rule_run *run = context;
    for (int i = 0; i < QUERIES; i++)
        run->costs[0][i] = rule_hand_search(run->hand, run->ends[i][0], run->ends[i][1]);
}

static void answer_by_gridmove(void *context) {
    rule_run *run = context;
    for (int i = 0; i < QUERIES; i++) {
        const gm_cell *ends = run->ends[i];
        run->costs[1][i] =
            ask(run->planner, COSTS, gm_at(ends[0].x, ends[0].y), gm_at(ends[1].x, ends[1].y));
    }
}

/* The slider rests only beside a wall, so its goals lie there. */
static gm_cell random_end(rule_piece piece, const grid *g, uint64_t *dice) {
    for (;;) {
        int x = roll(dice, SIDE - 1), y = roll(dice, SIDE);
        bool is_ground = *grid_at(g, x, y) == '.' || piece == HIKER;
        if (is_ground && (piece != SLIDER || *grid_at(g, x + 1, y) == '#')) return (gm_cell){x, y};
    }
}

static void race_piece(rule_piece id, const settings *o) {
    uint64_t dice = 11;
    grid g = grid_new("", SIDE, SIDE, 0);
    for (int i = 0; i < SIDE * SIDE; i++) g.cells[i] = cell_for(id, i % SIDE, i / SIDE, &dice);
    gm_map *map = map_for(id, &g);
    gm_piece *piece = piece_by_text(pieces[id].text);
    rule_run run = {.hand = rule_hand_new(&g, id),
                    .planner = planner_for(map, piece, o->kernel, NULL)};
    for (int i = 0; i < 2 * QUERIES; i++) run.ends[i / 2][i % 2] = random_end(id, &g, &dice);
    double theirs = best_seconds(answer_by_hand, &run),
           ours = best_seconds(answer_by_gridmove, &run);
    for (int i = 0; i < QUERIES; i++)
        if (run.costs[0][i] != run.costs[1][i])
            die("%s, query %d: gridmove says %g, not %g", pieces[id].name, i, run.costs[1][i],
                run.costs[0][i]);
    printf("%-22s %8.2f %9.1f | %s\n", pieces[id].name, theirs / ours, 1e6 * ours / QUERIES,
           pieces[id].goal);
    gm_planner_free(run.planner);
    rule_hand_free(run.hand);
    gm_piece_free(piece);
    gm_map_free(map);
    grid_free(&g);
}

void rules(const settings *o) {
    printf("%-22s %8s %9s | goal\n", "", "times", "us/query");
    for (rule_piece id = 0; id < RULE_PIECES; id++) race_piece(id, o);
}
