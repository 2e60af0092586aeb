/* marks.c: turns the seeds and goals of a task into the marks of tiles. */
#include "search/grids.h"

#include <assert.h>

static_assert((int)GMI_MARK_SIDE == (int)GMI_SIDE, "a mark covers one tile");

/* Whether some position of a mark fits on some floor: with its own values if it has them, and else
 * with the best. */
static bool mark_may_fit(const gmi_graph *graph, const gmi_mark *mark) {
    const gmi_body *body = &graph->bodies[mark->pose];
    int32_t last = mark->z == GMI_EVERY_Z ? graph->scene->map->layers - 1 : mark->z;
    for (int32_t z = gmi_max(mark->z, 0); z <= last; z++) {
        uint64_t rows[GMI_BLOCK];
        gmi_layer layer =
            gmi_layer_of(z, mark->values) | (mark->needs_values ? 0 : GMI_BEST_VALUES);
        gmi_predicate_rows_in(graph, mark->ends ? body->end : body->fit, layer, mark->corner, rows);
        for (int row = 0; row < GMI_SIDE; row++)
            if (rows[row] & mark->rows[row]) return true;
    }
    return false;
}

/* A mark near the head of a tile's list that differs only in its place and its positions. */
static gmi_mark *find_twin(gmi_labels *labels, uint32_t link, const gmi_mark *mark) {
    for (int32_t tries = 0; link && tries < 4 * labels->net->poses; tries++) {
        gmi_mark *other = &labels->marks.items[link - 1];
        if (other->pose == mark->pose && other->goal == mark->goal && other->extra == mark->extra &&
            other->z == mark->z && other->values == mark->values && !mark->sheet && !other->sheet)
            return other;
        link = other->next;
    }
    return NULL;
}

static bool merge_marks(gmi_labels *labels, gmi_mark *twin, const gmi_mark *mark) {
    if (mark->goal == GMI_SEED && !twin->owners) {
        twin->owners = gmi_pool_take(labels->grid->allocator, &labels->mark_pool,
                                     GMI_SHEET * sizeof *twin->owners);
        if (!twin->owners) return false;
        for (int at = 0; at < GMI_SHEET; at++) twin->owners[at] = twin->place;
    }
    for (int row = 0; row < GMI_SIDE; row++) {
        for (uint32_t bits = mark->rows[row] & ~twin->rows[row]; twin->owners && bits;
             bits &= bits - 1)
            twin->owners[gmi_lane_at(gmi_lowest_bit(bits), row, 0)] = mark->place;
        twin->rows[row] |= mark->rows[row];
    }
    return true;
}

/* Keeps the positions of a mark that may fit, if any do. */
static bool add_mark(gmi_labels *labels, gmi_mark mark) {
    const gm_allocator *allocator = labels->grid->allocator;
    uint32_t *first = NULL;
    if (labels->net->layered) {
        assert(!labels->touched.count); /* a tile learns its marks when it is made */
        first = gmi_table_at(
            allocator, &labels->tile_index,
            gmi_tile_key(GMI_FIRST_MARK, mark.corner.x / GMI_SIDE, mark.corner.y / GMI_SIDE));
    } else {
        gmi_tile *tile = gmi_labels_touch(labels, mark.corner.x, mark.corner.y, 0);
        if (!tile) return false;
        const gmi_pose_masks *masks = &labels->net->pose_masks[mark.pose];
        const uint16_t *fits = tile->masks + (mark.ends ? masks->end : masks->fit) * GMI_MASK_WORDS;
        uint32_t any = 0;
        for (int row = 0; row < GMI_SIDE; row++) any |= mark.rows[row] &= fits[row];
        if (!any) return true;
        first = &tile->first_mark;
    }
    if (!first) return false;
    gmi_mark *twin = find_twin(labels, *first, &mark);
    if (twin) return merge_marks(labels, twin, &mark);
    if (labels->net->layered && !mark_may_fit(&labels->lowered->graph, &mark)) return true;
    mark.next = *first;
    if (!GMI_PUSH(allocator, labels->marks, mark)) return false;
    *first = (uint32_t)labels->marks.count;
    *(mark.goal == GMI_SEED ? &labels->has_seeds : &labels->has_goals) = true;
    return true;
}

/* A long list takes long to move, so it grows at once by all that may come. */
static bool expect_marks(gmi_labels *labels, size_t more) {
    enum { MANY_MARKS = 2048 };
    return labels->marks.count < MANY_MARKS ||
           GMI_RESERVE(labels->grid->allocator, labels->marks, labels->marks.count + more);
}

/* Marks the first of some places, in one pose. */
static gm_status mark_place(gmi_labels *labels, const gmi_places *place, gmi_mark mark,
                            gmi_budget *budget) {
    enum { WORK_FOR_SIGHT = 16 };
    const gmi_graph *graph = &labels->lowered->graph;
    gm_rect box = gmi_place_box(graph, place, 0, mark.pose);
    if (box.width <= 0 || box.height <= 0) return GM_OK;
    gm_cell first = {box.x / GMI_SIDE, box.y / GMI_SIDE};
    int32_t across = (box.x + box.width - 1) / GMI_SIDE - first.x + 1;
    int32_t tiles = across * ((box.y + box.height - 1) / GMI_SIDE - first.y + 1);
    int32_t poses_left = labels->net->poses - mark.pose;
    for (int32_t *done = &labels->marking.tile; *done < tiles; ++*done) {
        gm_status status = gmi_budget_spend(budget, place->sight ? WORK_FOR_SIGHT : 1);
        if (status != GM_OK) return status;
        uint64_t rows[GMI_SIDE] = {0};
        uint32_t any = 0;
        mark.corner =
            (gm_cell){(first.x + *done % across) * GMI_SIDE, (first.y + *done / across) * GMI_SIDE};
        gmi_place_rows(graph, place, 0, mark.pose, mark.corner, GMI_SIDE, rows);
        for (int row = 0; row < GMI_SIDE; row++) any |= mark.rows[row] = (uint16_t)rows[row];
        if (any && !(expect_marks(labels, (size_t)tiles * (size_t)poses_left - (size_t)*done) &&
                     add_mark(labels, mark)))
            return GM_NO_MEMORY;
    }
    labels->marking.tile = 0;
    return GM_OK;
}

/* What sees a goal differs from floor to floor, so one that is on all is marked on each. */
static gm_status mark_place_on_floors(gmi_labels *labels, const gmi_places *places, gmi_mark mark,
                                      gmi_budget *budget) {
    int32_t floors =
        places->sight && mark.z == GMI_EVERY_Z ? labels->lowered->graph.scene->map->layers : 1;
    gmi_places alone = *places;
    alone.items += mark.place;
    alone.zs = &mark.z;
    for (int32_t *floor = &labels->marking.floor; *floor < floors; ++*floor) {
        if (floors > 1) mark.z = *floor;
        gm_status status = mark_place(labels, &alone, mark, budget);
        if (status != GM_OK) return status;
    }
    labels->marking.floor = 0;
    return GM_OK;
}

static bool mark_every_pose(gmi_labels *labels, gmi_mark mark) {
    for (; mark.pose < labels->net->poses; mark.pose++)
        if (!add_mark(labels, mark)) return false;
    return true;
}

/* Marks the part of a cost grid that lies in the tile at mark.corner. All poses share its sheet. */
static bool mark_grid_tile(gmi_labels *labels, const gmi_places *places, gmi_mark mark) {
    gmi_lane lane = gmi_sheet_lane(labels, &mark);
    size_t bytes = GMI_SHEET * gmi_lane_bytes(lane);
    mark.sheet = gmi_pool_take(labels->grid->allocator, &labels->mark_pool, bytes);
    if (!mark.sheet) return false;
    if (gmi_weigh_grid(&labels->lowered->graph, places, &mark, lane, mark.sheet))
        return mark_every_pose(labels, mark);
    gmi_pool_return(&labels->mark_pool, bytes);
    return true;
}

/* What the marks of the task's seeds, or of its goals, have in common. */
static gmi_mark model_mark(const gmi_task *task, const gmi_places *places) {
    return (gmi_mark){.goal = places == &task->seeds ? GMI_SEED : 0,
                      .z = GMI_EVERY_Z,
                      .values = task->start_values,
                      .needs_values = !places->are_goals,
                      .needs_goal_if = places->are_goals && !places->unconditional,
                      .ends = places->are_goals};
}

/* Marks one of the tiles of all floors, in reading order. */
static bool mark_map_tile(gmi_labels *labels, const gmi_task *task, const gmi_places *places,
                          size_t number) {
    const gm_map *map = labels->lowered->graph.scene->map;
    size_t across = (size_t)(map->width + GMI_SIDE - 1) / GMI_SIDE;
    size_t tiles = gmi_tile_count(map);
    gmi_mark mark = model_mark(task, places);
    mark.corner = (gm_cell){(int32_t)(number % across) * GMI_SIDE,
                            (int32_t)(number % tiles / across) * GMI_SIDE};
    mark.place = (uint32_t)places->count;
    if (task->each_goal && mark.goal != GMI_SEED) mark.goal = (int32_t)places->count;
    if (places->cost_grid) {
        mark.z = (int32_t)(number / tiles);
        return mark_grid_tile(labels, places, mark);
    }
    memset(mark.rows, 255, sizeof mark.rows);
    return mark_every_pose(labels, mark);
}

static size_t tiles_to_mark(const gm_map *map, const gmi_places *places) {
    return gmi_tile_count(map) * (places->cost_grid ? (size_t)map->layers : places->everywhere);
}

static gm_status mark_maps(gmi_labels *labels, const gmi_task *task, gmi_budget *budget) {
    const gm_map *map = labels->lowered->graph.scene->map;
    size_t poses = (size_t)labels->net->poses;
    size_t for_goals = tiles_to_mark(map, &task->goals);
    size_t all = for_goals + tiles_to_mark(map, &task->seeds);
    for (size_t *done = &labels->marking.map_tiles; *done < all; ++*done) {
        gm_status status = gmi_budget_spend(budget, 1 + poses);
        if (status != GM_OK) return status;
        bool is_goal = *done < for_goals;
        if (!expect_marks(labels, (all - *done) * poses) ||
            !mark_map_tile(labels, task, is_goal ? &task->goals : &task->seeds,
                           *done - (is_goal ? 0 : for_goals)))
            return GM_NO_MEMORY;
    }
    return GM_OK;
}

static gmi_mark mark_of_place(const gmi_labels *labels, const gmi_task *task,
                              const gmi_places *places, size_t index) {
    gmi_mark mark = model_mark(task, places);
    mark.place = (uint32_t)index;
    if (task->each_goal && mark.goal != GMI_SEED) mark.goal = (int32_t)index;
    mark.z = gmi_place_z(places, index);
    mark.needs_values |= places->values != NULL;
    if (places->values) mark.values = places->values[index];
    if (places->costs)
        mark.extra = gmi_scale_units(&labels->net->scale, places->costs[index], true);
    return mark;
}

gm_status gmi_mark_task(gmi_labels *labels, const gmi_task *task, gmi_budget *budget) {
    gmi_marking *at = &labels->marking;
    for (; at->place < task->goals.count + task->seeds.count; at->place++, at->pose = 0) {
        bool is_goal = at->place < task->goals.count;
        const gmi_places *places = is_goal ? &task->goals : &task->seeds;
        gmi_mark mark =
            mark_of_place(labels, task, places, at->place - (is_goal ? 0 : task->goals.count));
        for (; at->pose < labels->net->poses; at->pose++) {
            mark.pose = at->pose;
            gm_status status = mark_place_on_floors(labels, places, mark, budget);
            if (status != GM_OK) return status;
        }
    }
    return mark_maps(labels, task, budget);
}

static double label_from_sheet(const gmi_labels *labels, gmi_tile *tile, const gmi_mark *mark) {
    uint16_t rows[GMI_SIDE];
    uint16_t counts[GMI_SHEET];
    for (int row = 0; row < GMI_SIDE; row++)
        rows[row] = (uint16_t)gmi_mark_row(labels, tile, mark, row);
    gmi_spread_rows(rows, counts);
    GMI_WITH_LABEL_TYPE(labels->lane, {
        label *restrict own = (label *)tile->labels + mark->pose * GMI_SHEET;
        label unreached = (label)gmi_lane_unreached(labels->lane);
        label units[GMI_SHEET];
        memcpy(units, mark->sheet, sizeof units);
        for (int at = 0; at < GMI_SHEET; at++) units[at] = counts[at] ? units[at] : unreached;
        gmi_lower_labels(labels->lane, own, units, GMI_SHEET);
        for (size_t half = GMI_SHEET / 2; half; half /= 2)
            gmi_lower_labels(labels->lane, units, units + half, half);
        return units[0] < unreached ? (double)units[0] : INFINITY;
    });
}

double gmi_label_seeds(const gmi_labels *labels, gmi_tile *tile, const gmi_mark *mark) {
    if (mark->sheet) return label_from_sheet(labels, tile, mark);
    double least = INFINITY;
    for (int row = 0; row < GMI_SIDE; row++) {
        for (uint32_t bits = gmi_mark_row(labels, tile, mark, row); bits; bits &= bits - 1) {
            size_t at = gmi_lane_at(gmi_lowest_bit(bits), row, mark->pose);
            if (mark->extra < gmi_lane_value(tile->labels, labels->lane, at))
                gmi_set_label(tile, labels->lane, at, mark->extra);
            least = mark->extra;
        }
    }
    return least;
}
