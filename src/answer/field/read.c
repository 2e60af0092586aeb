/* read.c: writes an area of a field out to a caller's arrays. */
#include "answer/field/field.h"

#include "base/box.h"
#include "base/error.h"

enum {
    READ_STRETCH = 512,
    FEW_COVERED_CELLS = 4 /* a footprint of no more is read cell by cell */
};

static void read_cost_row(const gm_field *field, gm_place first, int32_t z, double *costs,
                          int32_t count) {
    union {
        uint16_t narrow[READ_STRETCH];
        int32_t wide[READ_STRETCH];
        double real[READ_STRETCH];
    } row;
    gmi_pose_range poses = gmi_poses_named(field, first.pose);
    gmi_clear_labels(field->saved.labels.lane, &row, (size_t)count);
    for (int32_t pose = poses.first; pose < poses.end; pose++) {
        const gm_pose *cover = gmi_field_cover(field, first.pose, pose);
        for (const gm_cell *cell = cover->cells; cell < cover->cells + cover->cell_count; cell++)
            gmi_lower_to_field(field, (gm_place){first.x - cell->x, first.y - cell->y, pose}, z,
                               &row, count);
    }
    gmi_labels_to_costs(field, &row, costs, count);
}

static bool read_costs(const gm_field *field, const gm_field_arrays *arrays) {
    gm_rect area = arrays->area;
    for (int32_t pose = 0; pose < field->saved.net.poses; pose++)
        if (gmi_field_cover(field, arrays->pose, pose)->cell_count > FEW_COVERED_CELLS)
            return gmi_read_covered(field, arrays);
    for (int32_t y = 0; y < area.height; y++)
        for (int32_t x = 0; x < area.width; x += READ_STRETCH)
            read_cost_row(field, (gm_place){area.x + x, area.y + y, arrays->pose}, arrays->layer,
                          arrays->costs + y * arrays->stride + x,
                          gmi_min(area.width - x, READ_STRETCH));
    return true;
}

static void write_nothing(const gm_field_arrays *arrays) {
    gm_rect area = arrays->area;
    for (int32_t y = 0; y < area.height; y++) {
        ptrdiff_t row = y * arrays->stride;
        for (int32_t x = 0; arrays->costs && x < area.width; x++) arrays->costs[row + x] = -1;
        for (int32_t x = 0; arrays->moves && x < area.width; x++)
            arrays->moves[row + x] = GM_NO_MOVE;
        for (int32_t x = 0; arrays->ends && x < area.width; x++) arrays->ends[row + x] = -1;
        for (int32_t x = 0; arrays->neighbours && x < area.width; x++)
            arrays->neighbours[row + x] = (gm_cell){area.x + x, area.y + y};
    }
}

/* The same arrays, for the part of the area that lies in a box. */
static gm_field_arrays part_within(gm_field_arrays arrays, gm_rect box) {
    gm_rect all = arrays.area;
    gm_rect part = arrays.area = gmi_box_within(all, box);
    ptrdiff_t first = arrays.area.width ? (part.y - all.y) * arrays.stride + (part.x - all.x) : 0;
    if (arrays.costs) arrays.costs += first;
    if (arrays.moves) arrays.moves += first;
    if (arrays.neighbours) arrays.neighbours += first;
    if (arrays.ends) arrays.ends += first;
    return arrays;
}

/* The labels know nothing of the ways out, so their places are written afterward, one at a time. */
static bool write_ways_out(const gm_field *field, const gm_field_arrays *arrays) {
    gmi_layer layer = gmi_layer_of(arrays->layer, field->start_values);
    for (size_t i = 0; i < field->ways_out.count; i++) {
        gmi_node node = field->crowded.nodes.items[i];
        gm_state state = {{node.x, node.y, arrays->pose}, arrays->layer, NULL};
        gm_field_arrays cell = part_within(*arrays, (gm_rect){node.x, node.y, 1, 1});
        const gmi_way_out *way = &field->ways_out.items[i];
        if (!cell.area.width || gmi_field_way_out(field, state.place, layer) != (int32_t)i ||
            gm_field_state_cost(field, state) < way->cost)
            continue;
        if (cell.costs) *cell.costs = way->cost;
        if (cell.moves) *cell.moves = way->move.move;
        if (cell.neighbours) *cell.neighbours = (gm_cell){way->next.x, way->next.y};
        if (!cell.ends) continue;
        for (int32_t next = (int32_t)i; next >= 0; next = gmi_node_set_find(&field->crowded, node))
            node = field->ways_out.items[next].next;
        if (!gmi_field_end(field, node, cell.ends)) return false;
    }
    return true;
}

static gm_status read_field(const gm_field *field, const gm_field_arrays *arrays, gm_error *error) {
    gm_status status = gmi_check_field_pose(field, arrays->pose, arrays->layer, error);
    if (status != GM_OK) return status;
    const gmi_network *net = &field->saved.net;
    gm_rect area = arrays->area;
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
        area.width > net->width - area.x || area.height > net->height - area.y)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the rectangle of " GMI_SIZE " at " GMI_CELL
                        " is not within the map, which is %d wide "
                        "and %d high",
                        area.width, area.height, area.x, area.y, net->width, net->height);
    gm_field_arrays part = part_within(*arrays, field->bounds);
    if (part.area.width < area.width || part.area.height < area.height) write_nothing(arrays);
    if (!part.area.width) return GM_OK;
    bool flows = part.moves || part.neighbours || part.ends;
    bool done = (!part.costs || read_costs(field, &part)) &&
                (!flows || gmi_read_flow(field, &part)) && write_ways_out(field, &part);
    return done ? GM_OK : GMI_NO_MEMORY(error);
}

gm_status gm_field_read_arrays(const gm_field *field, const gm_field_arrays *arrays,
                               gm_error *error) {
    gm_field_arrays given = gm_field_arrays_defaults();
    gm_status status = gmi_read_sized(&given, sizeof given, arrays, "gm_field_arrays", error);
    /* An empty field's own bounds are no mistake. */
    if (status == GM_OK && !given.area.width && !given.area.height && field &&
        gm_field_bounds(field).width)
        return GMI_FAIL(error, GM_BAD_INPUT, "the arrays have no area");
    if (!given.stride) given.stride = given.area.width;
    return status == GM_OK ? read_field(field, &given, error) : status;
}

gm_status gm_field_read(const gm_field *field, gm_rect area, int32_t pose, double *costs,
                        ptrdiff_t stride, gm_error *error) {
    gm_field_arrays arrays = {.area = area, .pose = pose, .stride = stride};
    arrays.costs = costs;
    gm_status status = read_field(field, &arrays, error);
    if (status != GM_OK || costs || !area.width || !area.height) return status;
    return GMI_FAIL(error, GM_BAD_INPUT, "the place for the costs is NULL");
}
