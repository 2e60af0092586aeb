/* tiles_begin.c: sets a search of tiles up: its lanes, scratch, goals and seeds. */
#include "search/tiles.h"

#include <float.h>

void gmi_tiles_init(gmi_tiles *tiles, gmi_graph *graph, const gmi_kernel_set *kernels) {
    *tiles = (gmi_tiles){.graph = graph, .kernels = kernels, .labels.net = &graph->net};
}

void gmi_tiles_forget(gmi_tiles *tiles, bool keeps_masks) {
    tiles->is_compiled = false;
    for (int lane = 0; lane < GMI_LANES; lane++) {
        gmi_release(tiles->graph->scene->allocator, tiles->scratch_memory[lane]);
        tiles->scratch_memory[lane] = NULL;
    }
    if (!keeps_masks) gmi_atlas_drop_blocks(&tiles->labels.atlas);
}

void gmi_tiles_release(gmi_tiles *tiles) {
    const gm_allocator *allocator = tiles->graph->scene->allocator;
    gmi_tiles_forget(tiles, false);
    gmi_atlas_release(&tiles->labels.atlas);
    gmi_compiled_release(allocator, &tiles->compiled);
    gmi_pool_release(allocator, &tiles->pool);
    gmi_release(allocator, (void *)tiles->labels.touched.items);
    gmi_release(allocator, tiles->labels.marks.items);
    gmi_release(allocator, tiles->waiting.items);
    gmi_release(allocator, tiles->bests.items);
    gmi_release(allocator, tiles->zeros);
}

static bool ready_scratch(gmi_tiles *tiles, gmi_lane lane) {
    if (tiles->scratch_memory[lane]) return true;
    const gmi_program *program = &tiles->compiled.program;
    size_t size = gmi_lane_bytes(lane);
    size_t bank = ((size_t)program->weight_count + 1) * GMI_SHEET;
    void *memory = gmi_allocate(tiles->graph->scene->allocator,
                                (size_t)program->sheet_lanes + 2 * bank + GMI_LINE, size);
    if (!memory) return false;
    char *first = gmi_line_up(memory);
    tiles->scratch_memory[lane] = memory;
    tiles->scratches[lane] =
        (gmi_scratch){program, first + 2 * bank * size, {first, first + bank * size}};
    tiles->kernels->by_lane[lane]->prepare(&tiles->scratches[lane]);
    return true;
}

/* Marks the placements of one place and pose in one tile, if any fit. */
static bool mark_tile(gmi_tiles *tiles, const gmi_places *places, size_t index, gmi_mark mark,
                      gm_cell corner) {
    uint64_t rows[GMI_SIDE] = {0};
    uint64_t any = 0;
    gmi_place_rows(tiles->graph, places, index, mark.pose, corner, GMI_SIDE, rows);
    for (int row = 0; row < GMI_SIDE; row++) any |= rows[row];
    if (!(uint16_t)any) return true;
    gmi_tile *tile = gmi_tiles_touch(tiles, corner.x, corner.y);
    if (!tile) return false;

    const gmi_pose_masks *masks = &tiles->graph->net.pose_masks[mark.pose];
    const uint16_t *fits =
        tile->masks + (places->are_goals ? masks->end : masks->fit) * GMI_MASK_WORDS;
    any = 0;
    for (int row = 0; row < GMI_SIDE; row++) any |= mark.rows[row] = rows[row] & fits[row];
    if (!any) return true;
    mark.next = tile->first_mark;
    if (!GMI_PUSH(tiles->graph->scene->allocator, tiles->labels.marks, mark)) return false;
    tile->first_mark = (uint32_t)tiles->labels.marks.count;
    if (mark.goal != GMI_SEED) {
        tiles->unmet += !tiles->bests.items[mark.goal].fits;
        tiles->bests.items[mark.goal].fits = tiles->goal_fits = true;
        return true;
    }
    for (int row = 0; row < GMI_SIDE; row++) {
        for (uint32_t bits = mark.rows[row]; bits; bits &= bits - 1) {
            gmi_node node = {corner.x + gmi_lowest_bit(bits), corner.y + row, mark.pose};
            if (!gmi_tiles_offer(tiles, tile, node, 0)) return false;
        }
    }
    return true;
}

static bool mark_places(gmi_tiles *tiles, const gmi_places *places, bool as_seeds) {
    for (size_t i = 0; i < places->count; i++) {
        gmi_mark mark = {.goal = as_seeds ? GMI_SEED : tiles->task.each_goal ? (int32_t)i : 0};
        for (; mark.pose < tiles->graph->net.poses; mark.pose++) {
            gm_rect box = gmi_place_box(tiles->graph, places, i, mark.pose);
            if (box.width <= 0 || box.height <= 0) continue;
            for (int32_t y = box.y & -GMI_SIDE; y < box.y + box.height; y += GMI_SIDE)
                for (int32_t x = box.x & -GMI_SIDE; x < box.x + box.width; x += GMI_SIDE)
                    if (!mark_tile(tiles, places, i, mark, (gm_cell){x, y})) return false;
        }
    }
    return true;
}

/* Whether a limited ride goes through a chain of planes before it is paid. */
static bool has_unpaid_jumps(const gmi_network *net) {
    for (size_t i = net->first_edge.items[net->poses]; i < net->first_edge.items[net->kept_planes];
         i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (edge->from >= net->poses && edge->from != edge->to && (edge->dx || edge->dy) &&
            edge->units == 0)
            return true;
    }
    return false;
}

static bool clear_search(gmi_tiles *tiles, gmi_lane lane) {
    const gm_allocator *allocator = tiles->graph->scene->allocator;
    gmi_labels *labels = &tiles->labels;
    if (++labels->stamp == 0) {
        gmi_atlas_drop_blocks(&labels->atlas);
        labels->stamp = 1;
    }
    double limit = gmi_scale_limit(&tiles->graph->net.scale, tiles->task.max_cost);
    double most = lane == GMI_LANE_DOUBLE ? DBL_MAX : gmi_lane_unreached(lane) - 1;
    labels->lane = lane;
    labels->limit = limit < most ? limit : most;
    labels->touched.count = labels->marks.count = tiles->waiting.count = 0;
    tiles->last_key = gmi_key_of(lane, limit);
    tiles->parity_mask = 0;
    tiles->oldest_first = lane == GMI_LANE_DOUBLE || has_unpaid_jumps(&tiles->graph->net);
    tiles->unmet = 0;
    tiles->goal_fits = false;

    size_t bests = tiles->task.each_goal ? tiles->task.goals.count : 1;
    if (!ready_scratch(tiles, lane) || !GMI_RESERVE(allocator, tiles->bests, bests)) return false;
    tiles->bests.count = bests;
    for (size_t i = 0; i < bests; i++) tiles->bests.items[i] = (gmi_best){.units = INFINITY};

    const gmi_program *program = &tiles->compiled.program;
    tiles->kernel = tiles->kernels->by_lane[lane];
    tiles->tile_lanes = tiles->task.is_painted ? GMI_SHEET : program->tile_lanes;
    tiles->tile_bytes = (size_t)tiles->tile_lanes * gmi_lane_bytes(lane);
    gmi_pool_rewind(&tiles->pool);
    for (int i = 0; i < gmi_min(gmi_max(program->exit_count, 1), GMI_EXITS_AT_ONCE); i++)
        if (!gmi_tiles_replace_spare(tiles, i)) return false;
    return true;
}

static bool compile_tiles(gmi_tiles *tiles) {
    const gmi_network *net = &tiles->graph->net;
    size_t mask_bytes = (size_t)net->mask_count * GMI_MASK_WORDS * sizeof(uint16_t);
    size_t price_bytes = (size_t)net->price_count * gmi_price_bytes(net);
    gmi_release(tiles->graph->scene->allocator, tiles->zeros);
    tiles->zeros = gmi_allocate_zeroed(tiles->graph->scene->allocator,
                                       mask_bytes > price_bytes ? mask_bytes : price_bytes, 1);
    tiles->beyond = (gmi_tile){.masks = tiles->zeros, .prices = tiles->zeros};
    return tiles->zeros && gmi_compile(&tiles->compiled, tiles->graph);
}

gm_status gmi_tiles_seed(gmi_tiles *tiles, gmi_lane lane) {
    if (!clear_search(tiles, lane) || !mark_places(tiles, &tiles->task.goals, false) ||
        !mark_places(tiles, &tiles->task.seeds, true))
        return GM_NO_MEMORY;
    if (!tiles->waiting.count) return GM_START_BLOCKED;
    if (!gmi_tiles_aim(tiles) && !tiles->task.keeps_range) tiles->waiting.count = 0;
    return GM_OK;
}

gm_status gmi_tiles_begin(gmi_tiles *tiles, const gmi_task *task) {
    const gmi_graph *graph = tiles->graph;
    gm_rect map = {0, 0, graph->net.width, graph->net.height};
    if (!tiles->labels.atlas.blocks &&
        !gmi_atlas_init(&tiles->labels.atlas, graph->scene->allocator, map))
        return GM_NO_MEMORY;
    tiles->is_compiled = tiles->is_compiled || compile_tiles(tiles);
    if (!tiles->is_compiled) return GM_NO_MEMORY;
    tiles->task = *task;
    tiles->visits = 0;
    /* The narrowest lanes that hold a few of the heaviest edge. The search widens them if it must.
     */
    gmi_lane lane = graph->net.scale.whole ? GMI_LANE_16 : GMI_LANE_DOUBLE;
    while (4 * graph->heaviest > gmi_lane_unreached(lane)) lane++;
    return gmi_tiles_seed(tiles, lane);
}
