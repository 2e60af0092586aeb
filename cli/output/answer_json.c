/* answer_json.c: an answer as JSON. Keys may be added, but none may change. */
#include "output/answer.h"

#include <gridmove/vehicles.h>

static void add_number(text *out, const char *before, double value) {
    text_add(out, before);
    text_number(out, value);
}

void position_as_json(text *out, const problem *task, gm_cell cell, int32_t layer) {
    add_number(out, "\"x\": ", cell.x);
    add_number(out, ", \"y\": ", cell.y);
    if (task->layered && layer >= 0) add_number(out, ", \"z\": ", layer);
    if (task->frame.resolution <= 0) return;
    gm_point centre = metres_at(task, cell.x, cell.y);
    add_number(out, ", \"x_m\": ", centre.x);
    add_number(out, ", \"y_m\": ", centre.y);
}

void state_as_json(text *out, const problem *task, gm_state state) {
    position_as_json(out, task, (gm_cell){state.place.x, state.place.y}, state.layer);
    const gm_pose *pose = gm_piece_pose(task->piece, (size_t)state.place.pose);
    text_add(out, ", \"pose\": ");
    text_json_string(out, pose->name);
    if (pose->has_angle && task->frame.resolution > 0)
        add_number(out, ", \"yaw\": ", yaw_of(task, pose->angle));
    size_t count = gm_piece_counter_count(task->piece);
    for (size_t i = 0; i < count; i++) {
        text_add(out, i ? ", " : ", \"counters\": {");
        text_json_string(out, gm_piece_counter(task->piece, i)->name);
        add_number(out, ": ", state.counters[i]);
    }
    if (count) text_char(out, '}');
}

void move_as_json(text *out, const problem *task, const gm_plan *plan, size_t index) {
    const gm_plan_move *move = &gm_plan_moves(plan)[index];
    text_add(out, "\"name\": ");
    text_json_string(out, move->name);
    text_add(out, ", ");
    state_as_json(out, task, gm_plan_state(plan, index + 1));
    add_number(out, ", \"cost\": ", move->cost);
}

static void add_plan(text *out, const problem *task, const gm_plan *plan, gm_status status) {
    add_number(out, "\"cost\": ", gm_plan_cost(plan));
    if (task->query.advance >= 0) add_number(out, ", \"remaining\": ", gm_plan_remaining(plan));
    end_costs ends = costs_at_ends(task, plan, status);
    if (task->query.start_costs) add_number(out, ", \"start_cost\": ", ends.start);
    if (task->query.goal_costs) add_number(out, ", \"goal_cost\": ", ends.goal);
    text_add(out, ", \"start\": {");
    state_as_json(out, task, gm_plan_state(plan, 0));
    text_add(out, "}, \"moves\": [");
    for (size_t i = 0; i < gm_plan_length(plan); i++) {
        text_add(out, i ? ", {" : "{");
        move_as_json(out, task, plan, i);
        text_char(out, '}');
    }
    text_char(out, ']');
}

void cells_as_json(text *out, const problem *task, const gm_cell *cells, const int32_t *layers,
                   size_t count) {
    text_char(out, '[');
    for (size_t i = 0; i < count; i++) {
        text_add(out, i ? ", {" : "{");
        position_as_json(out, task, cells[i], layers ? layers[i] : GM_EVERY_LAYER);
        text_char(out, '}');
    }
    text_char(out, ']');
}

static void add_plans(text *out, const problem *task, const answer *found) {
    text_add(out, ", \"plans\": [");
    for (size_t i = 0; i < found->plan_count; i++) {
        text_add(out, i ? ", {" : "{");
        add_plan(out, task, found->plans[i], GM_OK);
        text_char(out, '}');
    }
    text_char(out, ']');
}

static void add_waypoints(text *out, const problem *task, const answer *found) {
    text_add(out, ", \"waypoints\": [");
    for (size_t i = 0; i < found->waypoint_count; i++) {
        gm_state state = gm_plan_state(found->plan, found->waypoints[i]);
        text_add(out, i ? ", {" : "{");
        position_as_json(out, task, (gm_cell){state.place.x, state.place.y}, state.layer);
        text_char(out, '}');
    }
    text_char(out, ']');
}

static void add_path(text *out, const problem *task, const answer *found) {
    text_add(out, ", \"path\": [");
    for (size_t i = 0; i < found->path_count; i++) {
        const gm_path_point *point = &found->path[i];
        gm_pose2d pose = gm_frame_pose(&task->frame, task->y_down, point);
        add_number(out, i ? ", {\"x_m\": " : "{\"x_m\": ", pose.x);
        add_number(out, ", \"y_m\": ", pose.y);
        if (task->layered) add_number(out, ", \"z\": ", point->layer);
        add_number(out, ", \"yaw\": ", pose.yaw);
        text_add(out, point->reverse ? ", \"reverse\": true}" : ", \"reverse\": false}");
    }
    text_char(out, ']');
}

void answer_as_json(text *out, const problem *task, const answer *found) {
    text_format(out, "{\"status\": \"%s\", ", gm_status_name(found->status));
    if (found->plan) {
        add_plan(out, task, found->plan, found->status);
    } else {
        text_add(out, "\"cost\": null, \"start\": null, \"moves\": []");
    }
    if (found->counted) {
        text_add(out, ", \"optimal_plans\": \"");
        describe_count(out, found->count);
        text_char(out, '"');
    }
    if (found->explained) {
        text_add(out, found->removable ? ", \"obstacles\": " : ", \"obstacles\": null");
        if (found->removable)
            cells_as_json(out, task, found->obstacles, found->obstacle_layers,
                          found->obstacle_count);
    }
    if (found->plans) add_plans(out, task, found);
    if (found->waypoints) add_waypoints(out, task, found);
    if (found->path) add_path(out, task, found);
    if (found->engine) {
        text_add(out, ", \"engine\": ");
        text_json_string(out, found->engine);
    }
    text_add(out, "}\n");
}
