/* answer.c: an answer in words, with its moves in a table. */
#include "output/answer.h"

#include "output/board.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A terminal gets the ends of a longer table, so that the map stays in sight. */
enum { MOST_RUNS_ON_A_TERMINAL = 30, MOST_OBSTACLES_NAMED = 12 };

static void add_rounded(text *out, double cost) {
    text_number(out, cost >= 0.001 && cost < 1e9 ? round(cost * 1e6) / 1e6 : cost);
}

void describe_outcome(text *out, const problem *task, const answer *found) {
    text_format(out, "%s: ", gm_piece_name(task->piece));
    if (found->status != GM_OK) text_format(out, "%s: ", gm_status_name(found->status));
    if (found->plan) {
        text_add(out, found->status == GM_NEAREST ? "short of the goal, at cost " : "cost ");
        add_rounded(out, gm_plan_cost(found->plan));
        text_add(out, " in ");
        text_counted(out, gm_plan_length(found->plan), "move");
    } else if (found->status == GM_START_BLOCKED) {
        text_add(out, "the piece does not fit at the start");
    } else if (found->status == GM_GOAL_BLOCKED) {
        text_add(out, "the piece does not fit anywhere that meets the goal");
    } else if (found->status == GM_OVER_LIMIT) {
        text_add(out, "no plan costs ");
        text_number(out, task->query.max_cost);
        text_add(out, " or less");
    } else {
        text_add(out, "no plan reaches the goal");
    }
}

void describe_count(text *out, gm_count count) {
    if (count.kind == GM_COUNT_EXACT) {
        text_format(out, "%" PRIu64, count.plans);
    } else {
        text_add(out, count.kind == GM_COUNT_INFINITE ? "infinite" : "overflow");
    }
}

void describe_place(text *out, const gm_piece *piece, gm_place place) {
    text_format(out, "%d,%d", place.x, place.y);
    if (place.pose >= 0 && gm_piece_pose_count(piece) > 1)
        text_format(out, ":%s", gm_piece_pose(piece, (size_t)place.pose)->name);
}

static void describe_obstacles(text *out, const answer *found) {
    if (!found->removable) {
        text_add(out, "No removal of walls would give a plan.\n");
        return;
    }
    text_counted(out, found->obstacle_count, "wall");
    text_add(out, " in the way:");
    for (size_t i = 0; i < found->obstacle_count && i < MOST_OBSTACLES_NAMED; i++)
        text_format(out, " %d,%d", found->obstacles[i].x, found->obstacles[i].y);
    text_add(out, found->obstacle_count > MOST_OBSTACLES_NAMED ? " ... (--json has all)\n" : "\n");
}

static void add_metres(text *out, const gm_frame *frame, gm_place place) {
    gm_point centre = gm_frame_point(frame, (gm_cell){place.x, place.y});
    text_number(out, centre.x);
    text_add(out, "m,");
    text_number(out, centre.y);
    text_char(out, 'm');
}

/* The checker judges a plan of no moves from there. */
static gm_status check_fit(const problem *task, gm_place place, gm_error *error) {
    gm_query world = task->query;
    world.start_count = world.goal_count = 0;
    return gm_plan_check(task->map, task->piece, &world, place, NULL, 0, 0, NULL, error);
}

static void suggest_pose(text *out, const problem *task, gm_place start) {
    for (start.pose = 0; (size_t)start.pose < gm_piece_pose_count(task->piece); start.pose++) {
        if (check_fit(task, start, NULL) != GM_OK) continue;
        text_add(out, "It would fit with --from ");
        describe_place(out, task->piece, start);
        text_add(out, ".\n");
        return;
    }
}

static void describe_blocked_start(text *out, const problem *task) {
    gm_place start = task->query.starts[0];
    if (task->query.start_count > 1 || start.pose == GM_ANY_POSE) return;
    gm_error error;
    if (check_fit(task, start, &error) != GM_ILLEGAL_PLAN) return;
    error.message[0] = (char)toupper((unsigned char)error.message[0]);
    text_tamed(out, error.message);
    text_add(out, ".\n");
    suggest_pose(out, task, start);
    if (task->frame.resolution <= 0) return;
    /* A forgotten m is the usual cause. */
    text_format(out, "The start is the cell %d,%d, which is at ", start.x, start.y);
    add_metres(out, &task->frame, start);
    text_add(out, ".\n");
}

/* ---- The table of moves ---- */

enum { MOVE, PLACE, METRES, COST, TOTAL, COLUMN_COUNT };

typedef struct listing {
    const problem *task;
    text fields; /* each ends with a zero */
    size_t field_start, field_count;
    size_t widths[COLUMN_COUNT];
    size_t fractions[COLUMN_COUNT]; /* what follows the width, from a decimal point on */
} listing;

static size_t fraction_length(size_t column, const char *field) {
    return column < COST ? 0 : strlen(field + strcspn(field, "."));
}

static void end_field(listing *moves) {
    size_t column = moves->field_count++ % COLUMN_COUNT;
    text_char(&moves->fields, '\0');
    const char *field = moves->fields.bytes + moves->field_start;
    size_t fraction = fraction_length(column, field);
    size_t width = strlen(field) - fraction;
    if (width > moves->widths[column]) moves->widths[column] = width;
    if (fraction > moves->fractions[column]) moves->fractions[column] = fraction;
    moves->field_start = moves->fields.length;
}

/* Symmetry gives a move one name in every direction. The way is left out where a facing tells it,
 * and where the offset would mislead: across a change of pose, and on hexagons. */
static void add_way(text *out, const gm_piece *piece, const gm_move *move) {
    static const char *const ways[3][3] = {{"northwest", "north", "northeast"},
                                           {"west", NULL, "east"},
                                           {"southwest", "south", "southeast"}};
    if (move->from != move->to || move->rows != GM_ALL_ROWS ||
        gm_piece_pose(piece, (size_t)move->from)->facing)
        return;
    const char *way =
        ways[1 + (move->dy > 0) - (move->dy < 0)][1 + (move->dx > 0) - (move->dx < 0)];
    if (move->dx && move->dy && abs(move->dx) != abs(move->dy)) {
        text_format(out, " %+d,%+d", move->dx, move->dy);
    } else if (way && strcmp(way, move->name) != 0) {
        text_format(out, " %s", way);
    }
}

/* `last` is the last move of the run. */
static void add_run(listing *moves, const gm_plan_move *last, size_t times, double cost,
                    double total) {
    text *out = &moves->fields;
    const gm_piece *piece = moves->task->piece;
    gm_place to = last->to;
    text_add(out, last->name);
    if (times && last->move != GM_LINK)
        add_way(out, piece, gm_piece_move(piece, (size_t)last->move));
    if (times > 1) text_format(out, " x%zu", times);
    end_field(moves);
    describe_place(out, piece, to);
    end_field(moves);
    if (moves->task->frame.resolution > 0) add_metres(out, &moves->task->frame, to);
    end_field(moves);
    if (times) add_rounded(out, cost);
    end_field(moves);
    add_rounded(out, total);
    end_field(moves);
}

static listing list_runs(const problem *task, const gm_plan *plan) {
    listing moves = {.task = task};
    const char *headings[] = {"move", "to", task->frame.resolution > 0 ? "metres" : "", "cost",
                              "total"};
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        text_add(&moves.fields, headings[i]);
        end_field(&moves);
    }
    add_run(&moves, &(gm_plan_move){.name = "start", .to = gm_plan_start(plan)}, 0, 0, 0);
    const gm_plan_move *made = gm_plan_moves(plan);
    size_t count = gm_plan_length(plan);
    double total = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        double cost = made[end++].cost;
        while (end < count && made[end].move == made[first].move && made[end].move != GM_LINK)
            cost += made[end++].cost;
        total = end == count ? gm_plan_cost(plan) : total + cost;
        add_run(&moves, &made[end - 1], end - first, cost, total);
    }
    return moves;
}

static const char *print_run(text *out, const listing *moves, const char *field) {
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        size_t fraction = fraction_length(column, field);
        int width = (int)(moves->widths[column] + fraction);
        int gap = (int)(moves->fractions[column] - fraction) + 2;
        if (width) text_format(out, "%*s%*s", column < COST ? -width : width, field, gap, "");
        while (*field++) continue;
    }
    text_end_line(out);
    return field;
}

static void describe_moves(text *out, const problem *task, const gm_plan *plan, bool shorten) {
    listing moves = list_runs(task, plan);
    size_t lines = moves.field_count / COLUMN_COUNT;
    size_t hidden =
        shorten && lines > MOST_RUNS_ON_A_TERMINAL + 1 ? lines - MOST_RUNS_ON_A_TERMINAL : 0;
    size_t first_hidden = MOST_RUNS_ON_A_TERMINAL / 2;
    const char *field = moves.fields.bytes;
    for (size_t line = 0; line < lines; line++) {
        if (hidden && line == first_hidden)
            text_format(out, "... %zu more lines, which a pipe or --json would show\n", hidden);
        size_t before = out->length;
        field = print_run(out, &moves, field);
        if (line >= first_hidden && line < first_hidden + hidden) out->length = before;
    }
    gmi_buffer_free(&moves.fields);
}

void describe_answer(text *out, const problem *task, const answer *found, const gm_scene *scene) {
    describe_outcome(out, task, found);
    text_char(out, '\n');
    if (found->status == GM_START_BLOCKED) describe_blocked_start(out, task);
    if (found->counted) {
        text_add(out, "Cheapest plans: ");
        describe_count(out, found->count);
        text_char(out, '\n');
    }
    if (found->explained) describe_obstacles(out, found);
    text_char(out, '\n');
    terminal screen = terminal_measure();
    draw_board(out, scene, &screen);
    if (!found->plan) return;
    text_char(out, '\n');
    describe_moves(out, task, found->plan, screen.attached);
}
