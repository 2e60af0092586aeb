/* field.h: a field is a copy of a search's labels, with the masks and prices behind them. */
#ifndef GMI_ANSWER_FIELD_FIELD_H
#define GMI_ANSWER_FIELD_FIELD_H

#include "answer/node_set.h"
#include "answer/plan.h"
#include "base/error.h"
#include "search/saved.h"

/* The next move from a state that the search left unlabelled because a unit stands in its way,
 * for that unit itself. Following these always leads to a labelled state. */
typedef struct gmi_way_out {
    gm_plan_move move;
    gmi_node next;
    double cost; /* of the whole plan from here */
} gmi_way_out;

struct gm_field {
    gm_allocator allocator;
    gmi_saved_labels saved;
    gm_rect body, bounds;
    int32_t layers;
    bool has_allies;
    bool takes_any_values; /* of the counters, as a field from starts does; else the next */
    uint32_t start_values;
    size_t listed_ends; /* the starts or goals that it was asked for, a grid's aside */
    bool has_one_end;

    gmi_node_set crowded;
    GMI_ARRAY(gmi_way_out) ways_out; /* one for each of those */
};

/* A field that has copied nothing yet, from a flood. NULL if there is no memory. */
gm_field *gmi_field_begin(const gmi_result *result);

/* GM_OK once it is whole; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_field_fill(gm_field *field, const gmi_result *result, gmi_budget *budget);

/* ---- Shared by the files of this folder ---- */

typedef struct gmi_pose_range {
    int32_t first, end;
} gmi_pose_range;

/* The poses that a place's pose stands for. */
static inline gmi_pose_range gmi_poses_named(const gm_field *field, int32_t pose) {
    return pose < 0 ? (gmi_pose_range){0, field->saved.net.poses}
                    : (gmi_pose_range){pose, pose + 1};
}

/* The cells, counted from a placement in `pose`, whose cost it bears on. */
static inline const gm_pose *gmi_field_cover(const gm_field *field, int32_t asked, int32_t pose) {
    static const gm_cell origin = {0, 0};
    static const gm_pose position = {.cells = &origin, .cell_count = 1};
    return asked == GM_BARE && !field->saved.net.reverse
               ? gm_piece_pose(field->saved.net.piece, (size_t)pose)
               : &position;
}

/* The tiles whose labels count at a position of layer z: the first if `last` is NULL, and else the
 * one after that. NULL at the end. */
static inline const gmi_tile *gmi_field_tile(const gm_field *field, int32_t x, int32_t y, int32_t z,
                                             const gmi_tile *last) {
    const gmi_labels *labels = &field->saved.labels;
    if (!field->takes_any_values)
        return last ? NULL : gmi_labels_tile(labels, x, y, gmi_layer_of(z, field->start_values));
    const gmi_tile *tile = last ? gmi_tile_below(labels, last) : gmi_labels_stack(labels, x, y);
    while (tile && gmi_layer_z(gmi_tile_layer(labels, tile)) != z)
        tile = gmi_tile_below(labels, tile);
    return tile;
}

/* The cheapest state behind a place in layer z, among those with the values if any are given. Its
 * label is infinite if there is none. */
gmi_labelled gmi_field_find(const gm_field *field, gm_place place, int32_t z,
                            const uint32_t *values);

/* The cheapest way out at a place, as an index, or -1. */
int32_t gmi_field_way_out(const gm_field *field, gm_place place, gmi_layer layer);

/* Sets `count` labels, of the field's own width, to the unreached. */
void gmi_clear_labels(gmi_lane lane, void *row, size_t count);

/* Lowers so many to the labels, where a plan may end, from a placement of layer z on, eastward. */
void gmi_lower_to_field(const gm_field *field, gm_place first, int32_t z, void *row, int32_t count);

void gmi_labels_to_costs(const gm_field *field, const void *row, double *costs, int32_t count);

/* These write an area that lies within the field's bounds. False if there is no memory. */
bool gmi_read_covered(const gm_field *field, const gm_field_arrays *arrays);
bool gmi_read_flow(const gm_field *field, const gm_field_arrays *arrays);

/* Which start or goal the plan of a labelled state has. False if there is no memory. */
bool gmi_field_end(const gm_field *field, gmi_node node, int32_t *end);

static inline gm_status gmi_check_field_pose(const gm_field *field, int32_t pose, int32_t layer,
                                             gm_error *error) {
    if (!field) return GMI_FAIL(error, GM_BAD_INPUT, "the field is NULL");
    if (pose < GM_ANY_POSE || pose >= field->saved.net.poses)
        return GMI_FAIL(error, GM_BAD_INPUT, "the piece has no pose %d", pose);
    if (layer < 0 || layer >= field->layers)
        return GMI_FAIL(error, GM_BAD_INPUT, "the map has no layer %d: it has only %d", layer,
                        field->layers);
    return GM_OK;
}

#endif
