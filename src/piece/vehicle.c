/* vehicle.c: a vehicle's poses and moves.
 *
 * Only the moves from east, and with 8 headings from southeast, are worked out; symmetry turns them
 * into the rest. It does not mirror them, since the pivot may lie to one side. */
#include "piece/vehicle.h"

#include "piece/number.h"

typedef struct vehicle_draft {
    const gmi_vehicle *vehicle;
    gm_builder *builder;
    gmi_cell_list cells;
    gm_error *error;
} vehicle_draft;

/* The way from one placement to the next. The hull is stretched over all that a drive passes. */
typedef struct vehicle_path {
    gmi_hull hull;
    gm_direction first, last; /* a turn's headings, in clockwise order */
} vehicle_path;

static gm_direction eighths_clockwise(gm_direction heading, int eighths) {
    return (gm_direction)(GM_NORTH + ((int)heading - GM_NORTH + eighths + 8) % 8);
}

/* Poses go clockwise from east. */
static gm_direction heading_of_pose(const gmi_vehicle *vehicle, int32_t pose) {
    return eighths_clockwise(GM_EAST, pose * 8 / vehicle->headings);
}

/* A move's `clear` leaves out what the two footprints check anyway. */
static bool move_covers_cell(const gmi_vehicle *vehicle, const gm_move *move, gm_cell cell) {
    gm_cell from_landing = {cell.x - move->dx, cell.y - move->dy};
    return gmi_hull_overlaps(vehicle->hull, heading_of_pose(vehicle, move->from), cell) ||
           gmi_hull_overlaps(vehicle->hull, heading_of_pose(vehicle, move->to), from_landing);
}

/* Lists the cells on a path, but for those that `move`, if there is one, covers at its ends. */
static bool list_path_cells(vehicle_draft *draft, vehicle_path path, const gm_move *move) {
    int32_t reach = gmi_hull_reach(path.hull);
    draft->cells.count = 0;
    for (gm_cell cell = {0, -reach}; cell.y <= reach; cell.y++) {
        for (cell.x = -reach; cell.x <= reach; cell.x++) {
            if (move && move_covers_cell(draft->vehicle, move, cell)) continue;
            bool on_path = path.first == path.last
                               ? gmi_hull_overlaps(path.hull, path.first, cell)
                               : gmi_hull_turns_into(path.hull, path.first, path.last, cell);
            if (on_path && !GMI_PUSH(&draft->builder->declared.arena.allocator, draft->cells, cell))
                return false;
        }
    }
    return true;
}

static gm_status declare_heading(vehicle_draft *draft, int32_t index) {
    gm_pose pose = gm_pose_defaults();
    pose.facing = heading_of_pose(draft->vehicle, index);
    pose.anchored = true;
    vehicle_path at_rest = {draft->vehicle->hull, pose.facing, pose.facing};
    if (!list_path_cells(draft, at_rest, NULL)) return GMI_NO_MEMORY(draft->error);
    pose.cells = draft->cells.items;
    pose.cell_count = draft->cells.count;
    return gm_builder_add_pose(draft->builder, &pose, draft->error);
}

static gm_status declare_along_path(vehicle_draft *draft, gm_move move, vehicle_path path) {
    if (!list_path_cells(draft, path, &move)) return GMI_NO_MEMORY(draft->error);
    move.clear = draft->cells.items;
    move.clear_count = draft->cells.count;
    return gm_builder_add_move(draft->builder, &move, draft->error);
}

/* One step, so many quarter turns clockwise from straight ahead. */
static gm_status declare_drive(vehicle_draft *draft, int32_t pose, int quarters) {
    static const char *const names[] = {"forward", "sideways-right", "back", "sideways-left"};
    const gmi_vehicle *vehicle = draft->vehicle;
    double pace = quarters % 2 ? vehicle->sideways : quarters ? vehicle->back : vehicle->forward;
    if (pace == 0) return GM_OK;
    gm_direction heading = heading_of_pose(vehicle, pose);
    gm_cell step = gmi_step_toward(eighths_clockwise(heading, 2 * quarters));
    double length = step.x && step.y ? GMI_SQRT2 : 1;
    vehicle_path path = {vehicle->hull, heading, heading};
    if (quarters < 2) {
        path.hull.high[quarters] += length;
    } else {
        path.hull.low[quarters - 2] -= length;
    }
    gm_move move = gm_move_defaults();
    move.name = names[quarters];
    move.from = move.to = pose;
    move.dx = step.x;
    move.dy = step.y;
    move.cost = pace * length;
    return declare_along_path(draft, move, path);
}

static gm_status declare_turn(vehicle_draft *draft, int32_t pose, bool clockwise) {
    const gmi_vehicle *vehicle = draft->vehicle;
    gm_move move = gm_move_defaults();
    move.name = clockwise ? "right" : "left";
    move.from = pose;
    move.to = (pose + (clockwise ? 1 : vehicle->headings - 1)) % vehicle->headings;
    move.cost = vehicle->quarter_turn * 4 / vehicle->headings;
    vehicle_path path = {vehicle->hull, heading_of_pose(vehicle, clockwise ? move.from : move.to),
                         heading_of_pose(vehicle, clockwise ? move.to : move.from)};
    return declare_along_path(draft, move, path);
}

gm_status gmi_vehicle_declare(const gmi_vehicle *vehicle, gm_builder *builder, gm_error *error) {
    vehicle_draft draft = {.vehicle = vehicle, .builder = builder, .error = error};
    gm_status status = GM_OK;
    builder->symmetry = GM_SYMMETRY_ROTATE;
    for (int32_t pose = 0; pose < vehicle->headings && !status; pose++)
        status = declare_heading(&draft, pose);
    for (int32_t pose = 0; pose < vehicle->headings / 4 && !status; pose++) {
        for (int quarters = 0; quarters < 4 && !status; quarters++)
            status = declare_drive(&draft, pose, quarters);
        if (!status) status = declare_turn(&draft, pose, false);
        if (!status) status = declare_turn(&draft, pose, true);
    }
    gmi_release(&builder->declared.arena.allocator, draft.cells.items);
    return status;
}
