/* listing.c: moves and states in aligned columns, for a person. */
#include "output/answer.h"

#include <stdlib.h>
#include <string.h>

/* A terminal gets the ends of a longer table, so that the map stays in sight. */
enum { MOST_RUNS_ON_A_TERMINAL = 30 };

/* Those from HEIGHT on are numbers. A column with no text at all takes no room. */
enum { FROM, MOVE, PLACE, METRES, COUNTERS, HEIGHT, COST, TOTAL, COLUMN_COUNT };

typedef struct listing {
    const problem *task;
    text fields; /* each ends with a zero */
    size_t field_start, field_count;
    size_t widths[COLUMN_COUNT];
    size_t fractions[COLUMN_COUNT]; /* what follows the width, from a decimal point on */
} listing;

static size_t fraction_length(size_t column, const char *field) {
    return column < HEIGHT ? 0 : strlen(field + strcspn(field, "."));
}

static void end_field(listing *table) {
    size_t column = table->field_count++ % COLUMN_COUNT;
    text_char(&table->fields, '\0');
    const char *field = table->fields.bytes + table->field_start;
    size_t fraction = fraction_length(column, field);
    size_t width = strlen(field) - fraction;
    if (width > table->widths[column]) table->widths[column] = width;
    if (fraction > table->fractions[column]) table->fractions[column] = fraction;
    table->field_start = table->fields.length;
}

/* Goes on to a later column of the row, and returns where to write. */
static text *in_column(listing *table, size_t column) {
    while (table->field_count % COLUMN_COUNT < column) end_field(table);
    return &table->fields;
}

static void end_row(listing *table) {
    in_column(table, COLUMN_COUNT - 1);
    end_field(table);
}

/* `headings` are by column, and NULL for none. Those of a state's details are added. */
static listing open_listing(const problem *task, const char *headings[COLUMN_COUNT]) {
    listing table = {.task = task};
    if (task->frame.resolution > 0) headings[METRES] = "metres";
    if (gm_piece_counter_count(task->piece)) headings[COUNTERS] = "counters";
    if (gm_map_has_heights(task->map)) headings[HEIGHT] = "height";
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        if (headings[i]) text_add(in_column(&table, i), headings[i]);
    end_row(&table);
    return table;
}

static const char *print_row(text *out, const listing *table, const char *field) {
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        size_t fraction = fraction_length(column, field);
        int width = (int)(table->widths[column] + fraction);
        int gap = (int)(table->fractions[column] - fraction) + 2;
        if (width) text_format(out, "%*s%*s", column < HEIGHT ? -width : width, field, gap, "");
        while (*field++) continue;
    }
    text_end_line(out);
    return field;
}

static void close_listing(text *out, listing *table, bool shorten) {
    size_t lines = table->field_count / COLUMN_COUNT;
    size_t hidden =
        shorten && lines > MOST_RUNS_ON_A_TERMINAL + 1 ? lines - MOST_RUNS_ON_A_TERMINAL : 0;
    size_t first_hidden = MOST_RUNS_ON_A_TERMINAL / 2;
    const char *field = table->fields.bytes;
    for (size_t line = 0; line < lines; line++) {
        if (hidden && line == first_hidden)
            text_format(out, "... %zu more lines, which a pipe or --json would show\n", hidden);
        size_t before = out->length;
        field = print_row(out, table, field);
        if (line >= first_hidden && line < first_hidden + hidden) out->length = before;
    }
    gmi_buffer_free(&table->fields);
}

/* ---- States and moves ---- */

static double height_at(const problem *task, gm_state state) {
    const gm_pose *pose = gm_piece_pose(task->piece, (size_t)state.place.pose);
    double highest = 0;
    for (size_t i = 0; i < pose->cell_count; i++) {
        double height = gm_map_elevation(task->map, state.place.x + pose->cells[i].x,
                                         state.place.y + pose->cells[i].y, state.layer);
        if (i == 0 || height > highest) highest = height;
    }
    return highest;
}

/* `shown` has a bit for each counter to show. */
static void add_state(listing *table, gm_state state, uint32_t shown) {
    const problem *task = table->task;
    describe_place(in_column(table, PLACE), task, state.place, state.layer);
    if (task->frame.resolution > 0) describe_metres(in_column(table, METRES), task, state.place);
    for (size_t i = 0, count = 0; i < gm_piece_counter_count(task->piece); i++)
        if (shown >> i & 1)
            text_format(in_column(table, COUNTERS), "%s%s=%d", count++ ? " " : "",
                        gm_piece_counter(task->piece, i)->name, state.counters[i]);
    if (gm_map_has_heights(task->map))
        describe_cost(in_column(table, HEIGHT), height_at(task, state));
}

/* A bit for each counter that a move changes. */
static uint32_t changed_by(const problem *task, const gm_plan *plan, size_t move) {
    uint32_t changed = 0;
    for (size_t i = 0; i < gm_piece_counter_count(task->piece); i++)
        if (gm_plan_state(plan, move).counters[i] != gm_plan_state(plan, move + 1).counters[i])
            changed |= UINT32_C(1) << i;
    return changed;
}

/* Symmetry gives a move one name in every direction. The way is left out where a heading tells it,
 * and where the offset would mislead: across a change of pose, and on hexagons. */
static void add_name(text *out, const gm_piece *piece, const gm_plan_move *made) {
    static const gm_direction ways[3][3] = {{GM_NORTHWEST, GM_NORTH, GM_NORTHEAST},
                                            {GM_WEST, GM_NO_DIRECTION, GM_EAST},
                                            {GM_SOUTHWEST, GM_SOUTH, GM_SOUTHEAST}};
    text_add(out, made->name);
    if (made->move == GM_LINK) return;
    const gm_move *move = gm_piece_move(piece, (size_t)made->move);
    if (move->from != move->to || move->rows != GM_ALL_ROWS ||
        gm_piece_pose(piece, (size_t)move->from)->has_angle)
        return;
    gm_direction way =
        ways[1 + (move->dy > 0) - (move->dy < 0)][1 + (move->dx > 0) - (move->dx < 0)];
    bool named_so = false;
    for (size_t i = GM_NORTH; i <= GM_NORTHWEST; i++)
        named_so |= !strcmp(DIRECTION_NAMES[i], move->name);
    if (move->dx && move->dy && abs(move->dx) != abs(move->dy)) {
        text_format(out, " %+d,%+d", move->dx, move->dy);
    } else if (way && !named_so) {
        text_format(out, " %s", DIRECTION_NAMES[way]);
    }
}

/* Repeats of a move are one row, until other counters change. Returns the index after the last. */
static size_t run_end(const problem *task, const gm_plan *plan, size_t first) {
    const gm_plan_move *made = gm_plan_moves(plan);
    uint32_t changed = changed_by(task, plan, first);
    size_t end = first + 1;
    while (end < gm_plan_length(plan) && made[end].move == made[first].move &&
           made[end].move != GM_LINK && changed_by(task, plan, end) == changed)
        end++;
    return end;
}

static void add_costs(listing *table, double cost, bool shown, double total) {
    if (shown) describe_cost(in_column(table, COST), cost);
    describe_cost(in_column(table, TOTAL), total);
    end_row(table);
}

void list_plan(text *out, const problem *task, const gm_plan *plan, gm_status status,
               bool shorten) {
    listing table = open_listing(
        task, (const char *[COLUMN_COUNT]){
                  [MOVE] = "move", [PLACE] = "to", [COST] = "cost", [TOTAL] = "total"});
    end_costs ends = costs_at_ends(task, plan, status);
    double total = ends.start;
    text_add(in_column(&table, MOVE), "start");
    add_state(&table, gm_plan_state(plan, 0), UINT32_MAX);
    add_costs(&table, total, total > 0, total);
    const gm_plan_move *made = gm_plan_moves(plan);
    size_t count = gm_plan_length(plan);
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = run_end(task, plan, first);
        double cost = 0;
        for (size_t i = first; i < end; i++) cost += made[i].cost;
        total = end == count ? gm_plan_cost(plan) - ends.goal : total + cost;
        add_name(in_column(&table, MOVE), task->piece, &made[first]);
        if (end - first > 1) text_format(&table.fields, " x%zu", end - first);
        add_state(&table, gm_plan_state(plan, end), changed_by(task, plan, first));
        add_costs(&table, cost, true, total);
    }
    if (ends.goal > 0) {
        text_add(in_column(&table, MOVE), "goal");
        add_costs(&table, ends.goal, true, gm_plan_cost(plan));
    }
    close_listing(out, &table, shorten);
}

void list_choices(text *out, const problem *task, gm_plan *const *plans, size_t count) {
    bool several = task->query.start_count > 1 || task->query.starts[0].pose == GM_ANY_POSE;
    listing table = open_listing(
        task,
        (const char *[COLUMN_COUNT]){
            [FROM] = several ? "from" : NULL, [MOVE] = "move", [PLACE] = "to", [COST] = "cost"});
    for (size_t i = 0; i < count; i++) {
        gm_state from = gm_plan_state(plans[i], 0);
        if (several) describe_place(in_column(&table, FROM), task, from.place, from.layer);
        add_name(in_column(&table, MOVE), task->piece, gm_plan_moves(plans[i]));
        add_state(&table, gm_plan_state(plans[i], 1), changed_by(task, plans[i], 0));
        describe_cost(in_column(&table, COST), gm_plan_moves(plans[i])->cost);
        end_row(&table);
    }
    close_listing(out, &table, false);
}

void list_states(text *out, const problem *task, const gm_state *states, size_t count) {
    listing table = open_listing(task, (const char *[COLUMN_COUNT]){[PLACE] = "place"});
    for (size_t i = 0; i < count; i++) {
        add_state(&table, states[i], UINT32_MAX);
        end_row(&table);
    }
    close_listing(out, &table, false);
}
