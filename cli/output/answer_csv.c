/* answer_csv.c: an answer as one table. Without a plan it has only its header. */
#include "output/answer.h"

#include <gridmove/vehicles.h>

static void add_field(text *out, double value) {
    text_number(out, value);
    text_char(out, ',');
}

/* In place of the last comma. */
static void end_row(text *out) {
    out->bytes[out->length - 1] = '\n';
}

static void add_position_header(text *out, const problem *task) {
    text_add(out, task->layered ? "x,y,z," : "x,y,");
    if (task->frame.resolution > 0) text_add(out, "x_m,y_m,");
}

static void add_position(text *out, const problem *task, gm_state state) {
    add_field(out, state.place.x);
    add_field(out, state.place.y);
    if (task->layered) add_field(out, state.layer);
    if (task->frame.resolution <= 0) return;
    gm_point centre = metres_at(task, state.place.x, state.place.y);
    add_field(out, centre.x);
    add_field(out, centre.y);
}

static void add_path(text *out, const problem *task, const answer *found) {
    text_add(out, task->layered ? "x_m,y_m,z,yaw,reverse\n" : "x_m,y_m,yaw,reverse\n");
    for (const gm_path_point *point = found->path; point < found->path + found->path_count;
         point++) {
        gm_pose2d pose = gm_frame_pose(&task->frame, task->y_down, point);
        add_field(out, pose.x);
        add_field(out, pose.y);
        if (task->layered) add_field(out, point->layer);
        add_field(out, pose.yaw);
        text_add(out, point->reverse ? "1\n" : "0\n");
    }
}

static void add_waypoints(text *out, const problem *task, const answer *found) {
    add_position_header(out, task);
    end_row(out);
    for (size_t i = 0; i < found->waypoint_count; i++) {
        add_position(out, task, gm_plan_state(found->plan, found->waypoints[i]));
        end_row(out);
    }
}

/* A counter's column is prefixed, since it may be named like any other. */
static void add_moves(text *out, const problem *task, const gm_plan *plan) {
    size_t counters = gm_piece_counter_count(task->piece);
    text_add(out, "move,");
    add_position_header(out, task);
    text_add(out, "pose,direction,cost,");
    for (size_t i = 0; i < counters; i++)
        text_format(out, "counter_%s,", gm_piece_counter(task->piece, i)->name);
    end_row(out);
    for (size_t done = 0; plan && done <= gm_plan_length(plan); done++) {
        gm_state state = gm_plan_state(plan, done);
        text_csv_field(out, done ? gm_plan_moves(plan)[done - 1].name : "start");
        text_char(out, ',');
        add_position(out, task, state);
        text_csv_field(out, gm_piece_pose(task->piece, (size_t)state.place.pose)->name);
        text_char(out, ',');
        gm_direction direction = done ? gm_plan_direction(plan, done - 1) : GM_NO_DIRECTION;
        text_format(out, "%s,", direction ? DIRECTION_NAMES[direction] : "");
        add_field(out, done ? gm_plan_moves(plan)[done - 1].cost : 0);
        for (size_t i = 0; i < counters; i++) add_field(out, state.counters[i]);
        end_row(out);
    }
}

void answer_as_csv(text *out, const problem *task, const answer *found) {
    if (found->path) {
        add_path(out, task, found);
    } else if (found->waypoints) {
        add_waypoints(out, task, found);
    } else {
        add_moves(out, task, found->plan);
    }
}
