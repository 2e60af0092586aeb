/* marks.c: turns the seeds and goals of a task into the marks of tiles. */
#include "search/labels.h"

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
        if (!GMI_RESERVE(labels->grid->allocator, labels->extras, labels->extras.count + GMI_SHEET))
            return false;
        for (int at = 0; at < GMI_SHEET; at++)
            labels->extras.items[labels->extras.count++] = twin->place;
        twin->owners = (uint32_t)(labels->extras.count / GMI_SHEET);
    }
    for (int row = 0; row < GMI_SIDE; row++) {
        for (uint32_t bits = mark->rows[row] & ~twin->rows[row]; twin->owners && bits;
             bits &= bits - 1)
            labels->extras
                .items[gmi_lane_at(gmi_lowest_bit(bits), row, (int32_t)twin->owners - 1)] =
                mark->place;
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

static bool mark_place(gmi_labels *labels, const gmi_places *places, size_t index, gmi_mark mark) {
    const gmi_graph *graph = &labels->lowered->graph;
    gm_rect box = gmi_place_box(graph, places, index, mark.pose);
    if (box.width <= 0 || box.height <= 0) return true;
    for (int32_t y = box.y & -GMI_SIDE; y < box.y + box.height; y += GMI_SIDE) {
        for (int32_t x = box.x & -GMI_SIDE; x < box.x + box.width; x += GMI_SIDE) {
            uint64_t rows[GMI_SIDE] = {0};
            uint32_t any = 0;
            mark.corner = (gm_cell){x, y};
            gmi_place_rows(graph, places, index, mark.pose, mark.corner, GMI_SIDE, rows);
            for (int row = 0; row < GMI_SIDE; row++) any |= mark.rows[row] = (uint16_t)rows[row];
            if (any && !add_mark(labels, mark)) return false;
        }
    }
    return true;
}

/* What sees a goal differs from floor to floor, so one that is on all is marked on each. */
static bool mark_place_on_floors(gmi_labels *labels, const gmi_places *places, gmi_mark mark) {
    int32_t floors = labels->lowered->graph.scene->map->layers;
    if (!places->sight || mark.z != GMI_EVERY_Z || floors == 1)
        return mark_place(labels, places, mark.place, mark);
    gmi_places alone = *places;
    alone.items += mark.place;
    alone.zs = &mark.z;
    for (mark.z = 0; mark.z < floors; mark.z++)
        if (!mark_place(labels, &alone, 0, mark)) return false;
    return true;
}

static bool mark_every_pose(gmi_labels *labels, gmi_mark mark) {
    for (; mark.pose < labels->net->poses; mark.pose++)
        if (!add_mark(labels, mark)) return false;
    return true;
}

/* Turns up to a tile's width of a grid's costs into units, and says which of them are listed. */
static uint16_t weigh_grid_row(const gmi_scale *scale, const gmi_places *places,
                               const double *costs, int32_t count, double *units) {
    /* Each cost is a whole number of factors. */
    double factor = (double)scale->factors[1] / 1000;
    double per_cost = factor > 0 ? 1 / factor : 0;
    double each = scale->has_roots ? gmi_scale_units(scale, factor, true) : scale->units[1];
    bool rounds = scale->whole && factor > 0 && places->dearest <= GMI_MOST_ROUNDED;
    uint32_t listed = 0;
    for (int32_t x = 0; x < count; x++) {
        double cost = gmi_listed_or_zero(costs[x]);
        units[x] = rounds ? gmi_round(cost * per_cost) * each : gmi_scale_units(scale, cost, true);
        listed |= (uint32_t)(cost == costs[x]) << x;
    }
    return (uint16_t)listed;
}

/* Marks the part of a cost grid that lies in the tile at mark.corner. All poses share its sheet. */
static bool mark_grid_tile(gmi_labels *labels, const gmi_places *places, gmi_mark mark) {
    const gm_map *map = labels->lowered->graph.scene->map;
    if (!GMI_RESERVE(labels->grid->allocator, labels->extras, labels->extras.count + GMI_SHEET))
        return false;
    double *sheet = labels->extras.items + labels->extras.count;
    uint32_t any = 0;
    for (int32_t row = 0; row < GMI_SIDE && mark.corner.y + row < map->height; row++)
        any |= mark.rows[row] = weigh_grid_row(
            &labels->net->scale, places,
            places->cost_grid + gmi_map_index_in(map, mark.corner.x, mark.corner.y + row, mark.z),
            gmi_min(map->width - mark.corner.x, GMI_SIDE), sheet + row * GMI_SIDE);
    if (!any) return true;
    labels->extras.count += GMI_SHEET;
    mark.sheet = (uint32_t)(labels->extras.count / GMI_SHEET);
    return mark_every_pose(labels, mark);
}

static bool mark_whole_map(gmi_labels *labels, const gmi_places *places, gmi_mark mark) {
    const gmi_network *net = labels->net;
    if (!places->cost_grid) memset(mark.rows, 255, sizeof mark.rows);
    for (; mark.corner.y < net->height; mark.corner.y += GMI_SIDE)
        for (mark.corner.x = 0; mark.corner.x < net->width; mark.corner.x += GMI_SIDE)
            if (!(places->cost_grid ? mark_grid_tile(labels, places, mark)
                                    : mark_every_pose(labels, mark)))
                return false;
    return true;
}

static bool mark_places(gmi_labels *labels, const gmi_task *task, bool as_seeds) {
    const gmi_network *net = labels->net;
    const gmi_places *places = as_seeds ? &task->seeds : &task->goals;
    gmi_mark model = {.goal = as_seeds ? GMI_SEED : 0,
                      .z = GMI_EVERY_Z,
                      .values = task->start_values,
                      .needs_values = !places->are_goals,
                      .needs_goal_if = places->are_goals && !places->unconditional,
                      .ends = places->are_goals};
    bool each = task->each_goal && !as_seeds;
    for (; model.place < places->count; model.place++, model.goal += each) {
        gmi_mark mark = model;
        mark.z = gmi_place_z(places, mark.place);
        mark.needs_values |= places->values != NULL;
        if (places->values) mark.values = places->values[mark.place];
        if (places->costs)
            mark.extra = gmi_scale_units(&net->scale, places->costs[mark.place], true);

        for (; mark.pose < net->poses; mark.pose++)
            if (!mark_place_on_floors(labels, places, mark)) return false;
    }
    if (!places->cost_grid) return !places->everywhere || mark_whole_map(labels, places, model);
    for (model.z = 0; model.z < labels->lowered->graph.scene->map->layers; model.z++)
        if (!mark_whole_map(labels, places, model)) return false;
    return true;
}

double gmi_label_seeds(const gmi_labels *labels, gmi_tile *tile, const gmi_mark *mark) {
    double least = INFINITY;
    GMI_WITH_LABEL_TYPE(labels->lane, {
        label *own = (label *)tile->labels + mark->pose * GMI_SHEET;
        for (int row = 0; row < GMI_SIDE; row++) {
            for (uint32_t bits = gmi_mark_row(labels, tile, mark, row); bits; bits &= bits - 1) {
                int x = gmi_lowest_bit(bits);
                double units = gmi_mark_extra(labels, mark, x, row);
                label *at = &own[row * GMI_SIDE + x];
                *at = (label)units < *at ? (label)units : *at;
                least = units < least ? units : least;
            }
        }
    });
    return least;
}

bool gmi_mark_task(gmi_labels *labels, const gmi_task *task) {
    labels->dearest_seed = gmi_scale_units(&labels->net->scale, task->seeds.dearest, true);
    return mark_places(labels, task, false) && mark_places(labels, task, true);
}
