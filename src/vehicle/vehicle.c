/* vehicle.c: a vehicle's poses and moves.
 *
 * Only the headings from east up to south are worked out; symmetry turns them into the rest. It
 * does not mirror them, since the pivot may lie to one side. */
#include "vehicle/body.h"
#include "vehicle/primitives.h"

#include <stdio.h>

/* An arc is driven this much slower than a line. Otherwise the shortest way between two headings
 * would be to weave from one to the other all along. */
#define ARC_SLOWNESS 1.05

/* And every move this much slower while a wall is inside the margin. */
#define CREEP_SLOWNESS 2

/* A flag, and the cells that it may still creep. With no limit it could hug the walls all the way,
 * and so pass a far door that its margin does not fit. */
enum { LEAVING, CREEP };

typedef struct vehicle_draft {
    const gmi_vehicle *vehicle;
    gmi_sweeper sweeper;
} vehicle_draft;

static gm_cell quarters_clockwise(gm_cell cell, int32_t quarters) {
    for (; quarters > 0; quarters--) cell = (gm_cell){-cell.y, cell.x};
    return cell;
}

static int32_t pose_after(const gmi_vehicle *vehicle, int32_t pose, int32_t turn) {
    return (pose + turn + vehicle->headings) % vehicle->headings;
}

/* A later quarter takes its cells from the one before, so that rounding cannot tell them apart. */
static gm_status declare_heading(vehicle_draft *draft, int32_t index) {
    const gmi_vehicle *vehicle = draft->vehicle;
    gmi_sweeper *sweeper = &draft->sweeper;
    char name[16];
    gm_pose pose = gm_pose_defaults();
    pose.angle = gmi_bearing_of(vehicle->headings, index).angle;
    pose.has_angle = true;
    if (index * 8 % vehicle->headings == 0) {
        pose.facing = (gm_direction)(GM_NORTH + (index * 8 / vehicle->headings + 2) % 8);
    } else {
        (void)snprintf(name, sizeof name, "yaw%d", (int)round(pose.angle));
        pose.name = name;
    }
    if (index < vehicle->headings / 4)
        return gmi_add_swept_pose(
            sweeper, pose, gmi_figure_of(vehicle->leaves ? &vehicle->bare : &vehicle->padded));

    const gm_pose *earlier = &sweeper->builder->declared.poses.items[index - vehicle->headings / 4];
    if (!GMI_RESERVE(sweeper->canvas.allocator, sweeper->cells, earlier->cell_count))
        return GMI_NO_MEMORY(sweeper->error);
    for (size_t i = 0; i < earlier->cell_count; i++)
        sweeper->cells.items[i] = quarters_clockwise(earlier->cells[i], 1);
    pose.anchored = true;
    pose.cells = sweeper->cells.items;
    pose.cell_count = earlier->cell_count;
    return gm_builder_add_pose(sweeper->builder, &pose, sweeper->error);
}

static gm_move vehicle_move(const char *name, int32_t from, int32_t to, gm_cell step, double cost) {
    gm_move move = gm_move_defaults();
    move.name = name;
    move.from = from;
    move.to = to;
    move.dx = step.x;
    move.dy = step.y;
    move.cost = cost;
    return move;
}

static gm_condition while_leaving(bool leaving) {
    static const gm_test tests[] = {{LEAVING, GM_EQUAL, 0}, {LEAVING, GM_NOT_EQUAL, 0}};
    return (gm_condition){&tests[leaving], 1};
}

/* Decimal costs are searched as integers, in about half the time and memory. Where a cell takes so
 * little time that thousandths would distort it, they stay as they are. */
static double rounded_move_cost(const gmi_vehicle *vehicle, double cost) {
    double quickest = vehicle->forward;
    if (vehicle->back > 0) quickest = fmin(quickest, vehicle->back);
    if (vehicle->sideways > 0) quickest = fmin(quickest, vehicle->sideways);
    double parts = quickest >= 1 ? 100 : 1000;
    return quickest >= 0.025 && cost < 1e9 ? ceil(cost * parts * (1 - 1e-12)) / parts : cost;
}

static gm_status declare_vehicle_move(vehicle_draft *draft, gm_move move) {
    const gmi_vehicle *vehicle = draft->vehicle;
    if (vehicle->headings > 8 || vehicle->radius > 0) {
        /* Its moves span several cells, so the landing alone could miss a dear one. */
        move.pricing = GM_PRICE_MAX;
        move.cost = rounded_move_cost(vehicle, move.cost);
    }
    if (vehicle->leaves) move.condition = while_leaving(false);
    gm_status status = gmi_add_swept_move(&draft->sweeper, move, gmi_figure_of(&vehicle->padded));
    if (status || !vehicle->leaves) return status;
    move.condition = while_leaving(true);
    gm_effect crept = {CREEP, GM_ADD,
                       -(int32_t)fmax(round(gmi_norm((gmi_vector){move.dx, move.dy})), 1)};
    move.effects = (gm_effects){&crept, 1};
    move.cost *= CREEP_SLOWNESS;
    return gmi_add_swept_move(&draft->sweeper, move, gmi_figure_of(&vehicle->bare));
}

/* It is forced as soon as the margin is clear, so the vehicle never creeps again. */
static gm_status declare_departure(vehicle_draft *draft, int32_t pose) {
    static const gm_effect has_left[] = {{LEAVING, GM_SET, 0}, {CREEP, GM_SET, 0}};
    gm_move move = vehicle_move("margin-clear", pose, pose, (gm_cell){0, 0}, 0);
    move.condition = while_leaving(true);
    move.effects = (gm_effects){has_left, 2};
    move.forced = true;
    return gmi_add_swept_move(&draft->sweeper, move, gmi_figure_of(&draft->vehicle->padded));
}

/* One step, so many quarter turns clockwise from straight ahead. */
static gm_status declare_drive(vehicle_draft *draft, int32_t pose, int quarters) {
    static const char *const names[] = {"forward", "sideways-right", "back", "sideways-left"};
    const gmi_vehicle *vehicle = draft->vehicle;
    double pace = quarters % 2 ? vehicle->sideways : quarters ? vehicle->back : vehicle->forward;
    if (pace == 0) return GM_OK;
    gm_cell step = quarters_clockwise(gmi_bearing_of(vehicle->headings, pose).step, quarters);
    double length = gmi_norm((gmi_vector){step.x, step.y});
    return declare_vehicle_move(draft,
                                vehicle_move(names[quarters], pose, pose, step, pace * length));
}

static gm_status declare_turn(vehicle_draft *draft, int32_t pose, int32_t turn) {
    const gmi_vehicle *vehicle = draft->vehicle;
    if (vehicle->quarter_turn < 0) return GM_OK;
    double degrees = fabs(remainder(gmi_bearing_of(vehicle->headings, pose + turn).angle -
                                        gmi_bearing_of(vehicle->headings, pose).angle,
                                    360));
    return declare_vehicle_move(
        draft, vehicle_move(turn > 0 ? "right" : "left", pose, pose_after(vehicle, pose, turn),
                            (gm_cell){0, 0}, vehicle->quarter_turn * (degrees / 90)));
}

/* Driven backward, a curve is its own image through the start, with the same headings. With no
 * second name, it is only driven forward. */
static gm_status declare_curve(vehicle_draft *draft, int32_t pose, gmi_primitive curve,
                               const char *const names[2]) {
    const gmi_vehicle *vehicle = draft->vehicle;
    double length = curve.straight + curve.bent * ARC_SLOWNESS;
    gm_status status = GM_OK;
    for (int back = 0; back <= (vehicle->back > 0 && names[1]) && !status; back++) {
        double sign = back ? -1 : 1;
        gm_curve_point joint = {sign * curve.joint.x, sign * curve.joint.y, curve.joint.angle};
        gm_move move = vehicle_move(names[back], pose, pose_after(vehicle, pose, curve.turn),
                                    quarters_clockwise(curve.end, 2 * back),
                                    length * (back ? vehicle->back : vehicle->forward));
        move.curve = &joint;
        move.curve_count = 1;
        status = declare_vehicle_move(draft, move);
    }
    return status;
}

/* Having to end on a cell lengthens each arc, so one that turns through several headings is tighter
 * than a chain of them. It is kept only where it is much shorter than the best chain. */
static gm_status declare_arcs(vehicle_draft *draft, int32_t side) {
    static const char *const names[2][2] = {{"forward-left", "back-right"},
                                            {"forward-right", "back-left"}};
    const gmi_vehicle *vehicle = draft->vehicle;
    int32_t per_quarter = vehicle->headings / 4;
    double shortest[8][9]; /* from each heading, by how many it turns */
    gm_status status = GM_OK;
    for (int32_t turn = 1; turn <= per_quarter; turn++) {
        for (int32_t pose = 0; pose < per_quarter && !status; pose++) {
            double chain = INFINITY;
            for (int32_t part = 1; part < turn; part++)
                chain = fmin(chain, shortest[pose][part] +
                                        shortest[pose_after(vehicle, pose, side * part) %
                                                 per_quarter][turn - part]);
            gmi_primitive arc =
                gmi_turn_primitive(vehicle->headings, pose, side * turn, vehicle->radius);
            bool kept = arc.straight + arc.bent < 0.9 * chain;
            shortest[pose][turn] = kept ? arc.straight + arc.bent : chain;
            if (kept) status = declare_curve(draft, pose, arc, names[side > 0]);
        }
    }
    return status;
}

/* Steering away from a wall swings the tail toward it, by overhang^2 / (2 * radius). This is the
 * radius at which the swing stays within the cells that the footprint covers, and `gap` more. */
static double parting_radius(const gmi_vehicle *vehicle, int32_t pose, double gap) {
    const gmi_outline *body = &vehicle->padded;
    double overhang = 0;
    double sides[2] = {0, 0};
    for (size_t i = 0; i < body->count; i++) {
        overhang = fmax(overhang, fabs(body->corners[i].x));
        sides[0] = fmax(sides[0], -body->corners[i].y);
        sides[1] = fmax(sides[1], body->corners[i].y);
    }
    double room = 0.5;
    for (int side = 0; side < 2 && pose == 0; side++) {
        double edge = sides[side] + body->radius + 0.5;
        double spare = ceil(edge) - edge;
        if (spare > 0.05) room = fmin(room, spare);
    }
    return fmax(vehicle->radius, overhang * overhang / (2 * 0.9 * (room + gap)));
}

/* A shift gains a cell from a wall that is right beside it, and from there it can veer away. */
static gm_status declare_partings(vehicle_draft *draft, int32_t pose, int32_t side) {
    static const char *const shifts[2][2] = {{"shift-left", "back-shift-right"},
                                             {"shift-right", "back-shift-left"}};
    static const char *const veers[2][2] = {{"veer-left"}, {"veer-right"}};
    const gmi_vehicle *vehicle = draft->vehicle;
    gmi_primitive shift =
        gmi_shift_primitive(vehicle->headings, pose, side, parting_radius(vehicle, pose, 0));
    gmi_primitive veer =
        gmi_turn_primitive(vehicle->headings, pose, side, parting_radius(vehicle, pose, 1));
    gmi_primitive tight = gmi_turn_primitive(vehicle->headings, pose, side, vehicle->radius);
    gm_status status = declare_curve(draft, pose, shift, shifts[side > 0]);
    if (status || veer.bent < 1.01 * tight.bent || veer.bent > GM_MAX_FOOTPRINT) return status;
    return declare_curve(draft, pose, veer, veers[side > 0]);
}

static gm_status declare_vehicle_moves(vehicle_draft *draft) {
    const gmi_vehicle *vehicle = draft->vehicle;
    gm_status status = GM_OK;
    for (int32_t pose = 0; pose < vehicle->headings / 4 && !status; pose++) {
        for (int quarters = 0; quarters < 4 && !status; quarters++)
            status = declare_drive(draft, pose, quarters);
        for (int32_t side = -1; side <= 1 && !status; side += 2) {
            status = declare_turn(draft, pose, side);
            if (!status && vehicle->radius > 0) status = declare_partings(draft, pose, side);
        }
        if (!status && vehicle->leaves) status = declare_departure(draft, pose);
    }
    for (int32_t side = -1; side <= 1 && !status && vehicle->radius > 0; side += 2)
        status = declare_arcs(draft, side);
    return status;
}

static gm_status declare_leaving_counters(const gmi_vehicle *vehicle, gm_builder *builder,
                                          gm_error *error) {
    gm_counter leaving = gm_counter_defaults();
    gm_counter creep = gm_counter_defaults();
    leaving.name = "leaving";
    leaving.start = 1;
    creep.name = "creep";
    creep.start = creep.max =
        (int32_t)ceil(6 * gmi_figure_reach(gmi_figure_of(&vehicle->padded)) + 2 * vehicle->radius);
    gm_status status = gm_builder_add_counter(builder, &leaving, error);
    return status ? status : gm_builder_add_counter(builder, &creep, error);
}

gm_status gmi_vehicle_declare(gmi_word description, double resolution, gm_builder *builder,
                              gm_error *error) {
    gmi_vehicle vehicle;
    gm_status status = gmi_vehicle_read(description, resolution, false, &vehicle, error);
    if (status) return status;
    vehicle_draft draft = {&vehicle, gmi_sweeper_for(builder, error)};
    builder->symmetry = GM_SYMMETRY_ROTATE;
    status = gmi_open_inscribed(&draft.sweeper);
    if (!status && vehicle.leaves) status = declare_leaving_counters(&vehicle, builder, error);
    for (int32_t pose = 0; pose < vehicle.headings && !status; pose++)
        status = declare_heading(&draft, pose);
    if (!status) status = declare_vehicle_moves(&draft);
    gmi_sweeper_release(&draft.sweeper);
    return status;
}
