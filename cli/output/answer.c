/* answer.c: an answer in words. */
#include "output/answer.h"

#include "output/board.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

enum { MOST_OBSTACLES_NAMED = 12 };

const char *const DIRECTION_NAMES[] = {NULL,    "north",     "northeast", "east",     "southeast",
                                       "south", "southwest", "west",      "northwest"};

/* The plan's start is the cheapest of those that name its state. What is left of its cost, after
 * the moves, is one of the goals' costs but for rounding. */
end_costs costs_at_ends(const problem *task, const gm_plan *plan, gm_status status) {
    const gm_query *query = &task->query;
    gm_state first = gm_plan_state(plan, 0);
    end_costs ends = {query->start_costs ? INFINITY : 0, 0};
    for (size_t i = 0; query->start_costs && i < query->start_count; i++) {
        gm_place start = query->starts[i];
        if (start.pose == GM_BARE) start.pose = 0;
        if (start.x == first.place.x && start.y == first.place.y &&
            (start.pose == first.place.pose || start.pose == GM_ANY_POSE) &&
            (!query->start_layers || query->start_layers[i] == first.layer))
            ends.start = fmin(ends.start, query->start_costs[i]);
    }
    if (!query->goal_costs || status != GM_OK) return ends;
    double rest = gm_plan_cost(plan) - ends.start;
    for (size_t i = 0; i < gm_plan_length(plan); i++) rest -= gm_plan_moves(plan)[i].cost;
    ends.goal = query->goal_costs[0];
    for (size_t i = 1; i < query->goal_count; i++)
        if (fabs(query->goal_costs[i] - rest) < fabs(ends.goal - rest))
            ends.goal = query->goal_costs[i];
    return ends;
}

void describe_cost(text *out, double cost) {
    text_number(out, cost >= 0.001 && cost < 1e9 ? round(cost * 1e6) / 1e6 : cost);
}

void describe_outcome(text *out, const problem *task, const answer *found) {
    text_format(out, "%s: ", gm_piece_name(task->piece));
    if (found->status != GM_OK) text_format(out, "%s: ", gm_status_name(found->status));
    if (found->plan) {
        text_add(out, found->status == GM_NEAREST ? "short of the goal, at cost " : "cost ");
        describe_cost(out, gm_plan_cost(found->plan));
        text_add(out, " in ");
        text_counted(out, gm_plan_length(found->plan), "move");
        if (found->status != GM_PARTIAL) return;
        text_add(out, ", with ");
        describe_cost(out, gm_plan_remaining(found->plan));
        text_add(out, " remaining");
    } else if (found->status == GM_START_BLOCKED) {
        text_add(out, "the piece does not fit at the start");
    } else if (found->status == GM_GOAL_BLOCKED) {
        text_add(out,
                 task->query.via_count || task->query.visit_count
                     ? "the piece does not fit anywhere that meets the goal, or a place on the way"
                     : "the piece does not fit anywhere that meets the goal");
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

void describe_place(text *out, const problem *task, gm_place place, int32_t layer) {
    text_format(out, "%d,%d", place.x, place.y);
    if (task->layered && layer >= 0) text_format(out, ",%d", layer);
    if (place.pose >= 0 && gm_piece_pose_count(task->piece) > 1)
        text_format(out, ":%s", gm_piece_pose(task->piece, (size_t)place.pose)->name);
}

static void describe_obstacles(text *out, const problem *task, const answer *found) {
    if (!found->removable) {
        text_add(out, "No removal of walls would give a plan.\n");
        return;
    }
    text_counted(out, found->obstacle_count, "wall");
    text_add(out, " in the way:");
    for (size_t i = 0; i < found->obstacle_count && i < MOST_OBSTACLES_NAMED; i++) {
        text_char(out, ' ');
        describe_place(out, task, gm_at(found->obstacles[i].x, found->obstacles[i].y),
                       found->obstacle_layers ? found->obstacle_layers[i] : GM_EVERY_LAYER);
    }
    text_add(out, found->obstacle_count > MOST_OBSTACLES_NAMED ? " ... (--json has all)\n" : "\n");
}

void describe_metres(text *out, const problem *task, gm_place place) {
    gm_point centre = metres_at(task, place.x, place.y);
    text_number(out, centre.x);
    text_add(out, "m,");
    text_number(out, centre.y);
    text_char(out, 'm');
}

/* The checker judges a plan of no moves from there. */
static gm_status check_fit(const problem *task, gm_state start, gm_error *error) {
    gm_query world = task->query;
    world.start_count = world.goal_count = world.via_count = world.visit_count = 0;
    return gm_plan_check_states(task->map, task->piece, &world, &start, NULL, 0, 0, NULL, error);
}

static void suggest_pose(text *out, const problem *task, gm_state start) {
    for (size_t pose = 0; pose < gm_piece_pose_count(task->piece); pose++) {
        start.place.pose = (int32_t)pose;
        if (check_fit(task, start, NULL) != GM_OK) continue;
        text_add(out, "It would fit with --from ");
        describe_place(out, task, start.place, start.layer);
        text_add(out, ".\n");
        return;
    }
}

static void describe_blocked_start(text *out, const problem *task) {
    const gm_query *query = &task->query;
    gm_state start = {query->starts[0], query->start_layers ? query->start_layers[0] : 0, NULL};
    if (query->start_count > 1 || start.place.pose == GM_ANY_POSE) return;
    if (start.place.pose == GM_BARE) start.place.pose = 0;
    gm_error error;
    if (check_fit(task, start, &error) != GM_ILLEGAL_PLAN) return;
    error.message[0] = (char)toupper((unsigned char)error.message[0]);
    text_tamed(out, error.message);
    text_add(out, ".\n");
    suggest_pose(out, task, start);
    if (task->frame.resolution <= 0) return;
    /* A forgotten m is the usual cause. */
    text_format(out, "The start is the cell %d,%d, which is at ", start.place.x, start.place.y);
    describe_metres(out, task, start.place);
    text_add(out, ".\n");
}

static void describe_waypoints(text *out, const problem *task, const answer *found) {
    text_add(out, "Waypoints:");
    for (size_t i = 0; i < found->waypoint_count; i++) {
        gm_state state = gm_plan_state(found->plan, found->waypoints[i]);
        text_char(out, ' ');
        describe_place(out, task, gm_at(state.place.x, state.place.y), state.layer);
    }
    text_char(out, '\n');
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
    if (found->explained) describe_obstacles(out, task, found);
    if (found->waypoint_count) describe_waypoints(out, task, found);
    if (found->path_count)
        text_format(out, "Path: %zu points, which --json or --csv would show\n", found->path_count);
    if (found->engine) text_format(out, "Engine: %s\n", found->engine);
    text_char(out, '\n');
    terminal screen = terminal_measure();
    draw_board(out, scene, &screen);
    if (found->plan && !found->plan_count) {
        text_char(out, '\n');
        list_plan(out, task, found->plan, found->status, screen.attached);
    }
    for (size_t i = 0; i < found->plan_count; i++) {
        text_format(out, "\nPlan %zu of %zu\n", i + 1, found->plan_count);
        list_plan(out, task, found->plans[i], GM_OK, screen.attached);
    }
}
