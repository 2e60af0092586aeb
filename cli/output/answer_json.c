/* answer_json.c: an answer as JSON. Keys may be added, but none may change. */
#include "output/answer.h"

static void add_position(text *out, const gm_frame *frame, gm_cell cell) {
    text_add(out, "\"x\": ");
    text_number(out, cell.x);
    text_add(out, ", \"y\": ");
    text_number(out, cell.y);
    if (frame->resolution <= 0) return;
    gm_point centre = gm_frame_point(frame, cell);
    text_add(out, ", \"x_m\": ");
    text_number(out, centre.x);
    text_add(out, ", \"y_m\": ");
    text_number(out, centre.y);
}

static void add_placement(text *out, const problem *task, gm_place place) {
    add_position(out, &task->frame, (gm_cell){place.x, place.y});
    text_add(out, ", \"pose\": ");
    text_json_string(out, gm_piece_pose(task->piece, (size_t)place.pose)->name);
}

static void add_plan(text *out, const problem *task, const gm_plan *plan) {
    text_add(out, ", \"cost\": ");
    text_number(out, gm_plan_cost(plan));
    text_add(out, ", \"start\": {");
    add_placement(out, task, gm_plan_start(plan));
    text_add(out, "}, \"moves\": [");
    const gm_plan_move *moves = gm_plan_moves(plan);
    for (size_t i = 0; i < gm_plan_length(plan); i++) {
        text_add(out, i ? ", {\"name\": " : "{\"name\": ");
        text_json_string(out, moves[i].name);
        text_add(out, ", ");
        add_placement(out, task, moves[i].to);
        text_add(out, ", \"cost\": ");
        text_number(out, moves[i].cost);
        text_char(out, '}');
    }
    text_char(out, ']');
}

void cells_as_json(text *out, const gm_frame *frame, const gm_cell *cells, size_t count) {
    text_char(out, '[');
    for (size_t i = 0; i < count; i++) {
        text_add(out, i ? ", {" : "{");
        add_position(out, frame, cells[i]);
        text_char(out, '}');
    }
    text_char(out, ']');
}

void answer_as_json(text *out, const problem *task, const answer *found) {
    text_add(out, "{\"status\": ");
    text_json_string(out, gm_status_name(found->status));
    if (found->plan) {
        add_plan(out, task, found->plan);
    } else {
        text_add(out, ", \"cost\": null, \"start\": null, \"moves\": []");
    }
    if (found->counted) {
        text_add(out, ", \"optimal_plans\": \"");
        describe_count(out, found->count);
        text_char(out, '"');
    }
    if (found->explained) {
        text_add(out, found->removable ? ", \"obstacles\": " : ", \"obstacles\": null");
        if (found->removable)
            cells_as_json(out, &task->frame, found->obstacles, found->obstacle_count);
    }
    text_add(out, "}\n");
}
