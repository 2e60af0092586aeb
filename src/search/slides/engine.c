/* engine.c: the search of slides. */
#include "search/slides/slides.h"

#include "base/pages.h"

#include <assert.h>
#include <stdlib.h>

enum {
    SLIDE_EAST,
    SLIDE_WEST,
    SLIDE_SOUTH,
    SLIDE_NORTH,
    SLIDE_WAYS,
    RESTS_IN_A_UNIT_OF_WORK = 16,
    RESTS_AT_ONCE = 64
};
static_assert(SLIDE_WAYS * RESTS_AT_ONCE < GMI_PAGE_SLACK, "their slides fit in the slack");

typedef struct slide_block {
    gmi_block head;
    uint64_t search; /* that `seen` and `goals` are of */
    uint64_t seen[GMI_BLOCK], goals[GMI_BLOCK];
    /* Where the next step each way is illegal: rows for east and west, and else columns. */
    uint64_t ends[SLIDE_WAYS][GMI_BLOCK];
    uint64_t stays[SLIDE_WAYS][GMI_BLOCK]; /* likewise, where the first step is */
    uint64_t fits[GMI_BLOCK];
} slide_block;

typedef struct slide_rest {
    slide_block *block;
    int32_t x, y;
    size_t parent; /* in the queue */
} slide_rest;

typedef struct slides_state {
    const gmi_graph *graph;
    const gmi_task *task;
    uint64_t version, mask_version; /* of the lowering, when it was last looked at */
    const char *unsuited;
    const gmi_edge *steps[SLIDE_WAYS]; /* within each slide's hidden plane; NULL for none */
    double units;
    bool is_root;
    gmi_block_grid grid;
    uint64_t search;
    gmi_pages queue;
    size_t next, level_end, length; /* `length` is in moves, to the rests before `level_end` */
    double most_moves;
    bool failed;
    gmi_best best;
    gmi_path path;
} slides_state;

static int slide_way_of(int32_t dx, int32_t dy) {
    return dx ? (dx > 0 ? SLIDE_EAST : SLIDE_WEST) : dy > 0 ? SLIDE_SOUTH : SLIDE_NORTH;
}

static const char *adopt_slides(slides_state *own, const gmi_graph *graph) {
    const gmi_network *net = &graph->net;
    if (!gmi_first_slide(net->piece)) return "the piece does not slide";
    if (net->layered || graph->scene->book.has_forced || net->kept_planes > 1)
        return "the piece has rules, poses or long steps";
    if (net->price_count || net->arrivals.count || graph->features.stops || graph->features.allies)
        return "there are prices, links, stops or allies";
    own->graph = graph;
    own->units = 0;
    for (int way = 0; way < SLIDE_WAYS; way++) own->steps[way] = NULL;
    for (size_t i = 0; i < net->edges.count; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (gm_piece_move(net->piece, (size_t)edge->move)->kind != GM_SLIDE ||
            abs(edge->dx) + abs(edge->dy) > 1)
            return "a move is no straight slide";
        if (graph->scene->book.moves[edge->move].onto_set != GMI_NONE)
            return "a slide may not end everywhere";
        if (edge->to == 0) {
            if (edge->units == 0 ||
                (own->units > 0 && (edge->units != own->units || edge->is_root != own->is_root)))
                return "the moves differ in cost";
            own->units = edge->units;
            own->is_root = edge->is_root;
        } else if (edge->from == edge->to) {
            const gmi_edge **step = &own->steps[slide_way_of(edge->dx, edge->dy)];
            if (*step) return "the piece has two slides one way";
            *step = edge;
        }
    }
    return own->units > 0 ? NULL : "the piece cannot move";
}

/* Off the ground that a slide runs on, it rests on every cell, and tiles label those faster. */
static bool ice_is_scarce(const slides_state *own) {
    enum { CELLS_TO_ONE_OF_ICE = 3 };
    const gmi_scene *scene = own->graph->scene;
    for (int way = 0; way < SLIDE_WAYS; way++) {
        int32_t move = own->steps[way] ? own->steps[way]->move : GMI_NONE;
        if (move == GMI_NONE || scene->book.moves[move].while_set == GMI_NONE) continue;
        bool negated = gm_piece_move(scene->piece, (size_t)move)->while_ground.negated;
        uint64_t cells[2] = {0, 0};
        for (int32_t kind = 0; kind < scene->map->kind_limit; kind++)
            if (scene->map->counts[kind] && scene->terrain.tables->prices[kind] != GM_WALL)
                cells[gmi_kind_is_in(&scene->terrain, scene->book.moves[move].while_set, kind) !=
                      negated] += scene->map->counts[kind];
        if (cells[1] * CELLS_TO_ONE_OF_ICE < cells[0] + cells[1]) return true;
    }
    return false;
}

static bool slides_apply(void *state, gmi_workspace *space, const gmi_task *task,
                         const char **why_not) {
    slides_state *own = state;
    const gmi_lowered *lowered = &space->cache.lowered[0];
    *why_not = "the question needs labels, or its ends have costs";
    if (task->want == GMI_WANT_LABELS || task->seeds.are_goals || !task->seeds.count ||
        !task->goals.count || gmi_task_has_extras(task))
        return false;
    if (own->mask_version != lowered->mask_version) gmi_blocks_drop(&own->grid);
    if (own->version != lowered->version) own->unsuited = adopt_slides(own, &lowered->graph);
    own->mask_version = lowered->mask_version;
    own->version = lowered->version;
    *why_not = !own->unsuited && ice_is_scarce(own) ? "few cells are slippery" : own->unsuited;
    return !*why_not;
}

/* ---- Blocks ---- */

/* Clears the positions from which an edge leads on. */
static void clear_departures(const gmi_graph *graph, const gmi_edge *edge, gm_cell corner,
                             uint64_t *rows) {
    uint64_t legal[GMI_BLOCK];
    gmi_predicate_rows(graph, graph->mask_predicates.items[edge->mask], corner.x + edge->dx,
                       corner.y + edge->dy, legal);
    for (int row = 0; row < GMI_BLOCK; row++) rows[row] &= ~legal[row];
}

static slide_block *fill_slide_block(slides_state *own, int32_t x, int32_t y) {
    const gmi_graph *graph = own->graph;
    slide_block *block = (slide_block *)gmi_blocks_claim(&own->grid, x, y, sizeof *block,
                                                         offsetof(slide_block, seen));
    if (!block) return NULL;
    gmi_predicate_rows(graph, graph->bodies[0].fit, x * GMI_BLOCK, y * GMI_BLOCK, block->fits);
    memset(block->ends, 255, sizeof block->ends);
    memset(block->stays, 255, sizeof block->stays);
    for (size_t i = 0; i < graph->net.edges.count; i++) {
        const gmi_edge *edge = &graph->net.edges.items[i];
        if (edge->dx || edge->dy)
            clear_departures(
                graph, edge, (gm_cell){x * GMI_BLOCK, y * GMI_BLOCK},
                (edge->from ? block->ends : block->stays)[slide_way_of(edge->dx, edge->dy)]);
    }
    for (int way = SLIDE_SOUTH; way < SLIDE_WAYS; way++) {
        gmi_transpose_block(block->ends[way]);
        gmi_transpose_block(block->stays[way]);
    }
    return block;
}

/* The block of a position on the map, ready for this search. NULL if there is no memory. */
static slide_block *enter_slide_block(slides_state *own, int32_t x, int32_t y) {
    slide_block *block =
        (slide_block *)gmi_blocks_near(own->grid.blocks, own->grid.area.width, x >> 6, y >> 6);
    if (!block) block = fill_slide_block(own, x >> 6, y >> 6);
    own->failed |= !block;
    if (block && block->search != own->search) {
        block->search = own->search;
        memset(block->seen, 0, sizeof block->seen);
        memset(block->goals, 0, sizeof block->goals);
    }
    return block;
}

static const slide_rest *rest_at(const slides_state *own, size_t index) {
    return gmi_pages_item(&own->queue, index, sizeof(slide_rest));
}

/* Marks the part of a place that lies in one block, and queues it if it is a start. */
static void mark_in_block(slides_state *own, const gmi_places *places, size_t index, gm_rect part) {
    slide_block *block = enter_slide_block(own, part.x, part.y);
    uint64_t rows[GMI_BLOCK];
    memset(rows, 0, (size_t)part.height * sizeof *rows);
    gmi_place_rows(own->graph, places, index, 0, (gm_cell){part.x, part.y}, part.height, rows);
    for (int32_t y = part.y; block && y < part.y + part.height; y++) {
        uint64_t bits = rows[y - part.y] & block->fits[y & 63];
        if (places->are_goals) {
            block->goals[y & 63] |= bits;
            own->best.fits |= bits != 0;
            continue;
        }
        for (bits &= ~block->seen[y & 63]; bits && !own->failed; bits &= bits - 1) {
            block->seen[y & 63] |= bits & -bits;
            slide_rest start = {block, part.x + gmi_lowest_bit(bits), y, own->queue.count};
            own->failed =
                !gmi_pages_push(own->graph->scene->allocator, &own->queue, &start, sizeof start);
        }
    }
}

static void mark_slide_places(slides_state *own, const gmi_places *places) {
    for (size_t i = 0; i < places->count && !own->failed; i++) {
        gm_rect box = gmi_place_box(own->graph, places, i, 0);
        for (int32_t y = box.y; y < box.y + box.height; y = (y | 63) + 1)
            for (int32_t x = box.x & -64; box.width > 0 && x < box.x + box.width; x += 64)
                mark_in_block(own, places, i,
                              (gm_rect){x, y, 64, gmi_min((y | 63) + 1, box.y + box.height) - y});
    }
}

static gm_status begin_slides(void *state, gmi_workspace *space, const gmi_task *task) {
    slides_state *own = state;
    if (!own->grid.blocks && !gmi_cache_watch(&space->cache, &own->grid)) return GM_NO_MEMORY;
    own->task = task;
    own->search++;
    own->queue.count = own->next = own->length = 0;
    own->failed = false;
    own->best = (gmi_best){.units = INFINITY};
    own->most_moves = gmi_scale_limit(&own->graph->net.scale, task->max_cost) / own->units;
    mark_slide_places(own, &task->seeds);
    mark_slide_places(own, &task->goals);
    own->level_end = own->queue.count;
    return own->failed ? GM_NO_MEMORY : own->queue.count ? GM_OK : GM_START_BLOCKED;
}

/* ---- Searching ---- */

/* Writes the end of a slide at `end`. Returns where the next goes: there again, if it has been
 * seen. */
GMI_INLINE slide_rest *slide_from(slides_state *own, slide_rest at, int way, slide_rest *end) {
    int32_t *along = way < SLIDE_SOUTH ? &at.x : &at.y;
    int line = (way < SLIDE_SOUTH ? at.y : at.x) & 63;
    bool onward = way == SLIDE_EAST || way == SLIDE_SOUTH;
    uint64_t here = (uint64_t)1 << (*along & 63);
    uint64_t ends = (at.block->ends[way][line] & ~here) | (at.block->stays[way][line] & here);
    for (;;) {
        ends = onward ? ends >> (*along & 63) : ends << (~*along & 63);
        if (GMI_LIKELY(ends)) {
            *along += onward ? gmi_lowest_bit(ends) : gmi_highest_bit(ends) - 63;
            break;
        }
        *along = onward ? (*along | 63) + 1 : (*along & -64) - 1;
        at.block = enter_slide_block(own, at.x, at.y);
        if (!at.block) return end;
        ends = at.block->ends[way][line];
    }
    uint64_t seen = at.block->seen[at.y & 63];
    at.block->seen[at.y & 63] = seen | (uint64_t)1 << (at.x & 63);
    *end = at;
    return end + (~seen >> (at.x & 63) & 1);
}

/* Expands some rests that lie together, but stops at a goal. Returns whether it did. */
static bool expand_rests(slides_state *own, size_t count) {
    const gm_allocator *allocator = own->graph->scene->allocator;
    const slide_rest *rests = rest_at(own, own->next);
    slide_rest *first = gmi_pages_end(allocator, &own->queue, sizeof *first);
    slide_rest *end = first;
    size_t done = 0;
    for (; first && done < count; done++) {
        slide_rest at = {rests[done].block, rests[done].x, rests[done].y, own->next + done};
        if (at.block->goals[at.y & 63] >> (at.x & 63) & 1) break;
        end = slide_from(own, at, SLIDE_EAST, end);
        end = slide_from(own, at, SLIDE_WEST, end);
        end = slide_from(own, at, SLIDE_SOUTH, end);
        end = slide_from(own, at, SLIDE_NORTH, end);
    }
    own->failed |=
        !first || !gmi_pages_add(allocator, &own->queue, (size_t)(end - first), sizeof *first);
    own->next += done;
    return done < count;
}

static bool write_slides(slides_state *own) {
    const gmi_network *net = &own->graph->net;
    gmi_path *path = &own->path;
    double units = own->best.units = own->units * (double)own->length;
    path->cost = gmi_scale_sum(&net->scale, own->is_root ? 0 : units, own->is_root ? units : 0);
    if (own->task->want == GMI_WANT_COST) return true;
    if (!GMI_RESERVE(own->graph->scene->allocator, path->moves, own->length + 1)) return false;
    path->moves.count = own->length;
    size_t index = own->next;
    for (size_t i = own->length; i--;) {
        slide_rest to = *rest_at(own, index);
        index = to.parent;
        slide_rest from = *rest_at(own, index);
        const gmi_edge *step = own->steps[slide_way_of(to.x - from.x, to.y - from.y)];
        path->moves.items[i] = gmi_path_move(net, step->move, own->units, own->is_root);
        path->moves.items[i].to = (gm_place){to.x, to.y, 0};
    }
    path->start = (gmi_node){rest_at(own, index)->x, rest_at(own, index)->y, 0, 0};
    return true;
}

static gm_status run_slides(void *state, gmi_budget *budget, gmi_result *result) {
    slides_state *own = state;
    result->bests = &own->best;
    result->goal_fits = own->best.fits;
    while (own->best.fits && own->next < own->queue.count) {
        if (own->next == own->level_end) {
            if ((double)(own->length + 1) > own->most_moves) break;
            own->length++;
            own->level_end = own->queue.count;
        }
        size_t count = gmi_pages_run(own->next, own->level_end, RESTS_AT_ONCE);
        gm_status status = gmi_budget_spend(budget, count / RESTS_IN_A_UNIT_OF_WORK + 1);
        if (status != GM_OK) return status;
        bool met = expand_rests(own, count);
        if (own->failed) return GM_NO_MEMORY;
        if (!met) continue;
        result->path = &own->path;
        return write_slides(own) ? GM_OK : GM_NO_MEMORY;
    }
    return GM_OK;
}

static void release_slides(void *state, const gm_allocator *allocator) {
    slides_state *own = state;
    gmi_blocks_release(&own->grid);
    gmi_pages_release(allocator, &own->queue);
    gmi_path_release(allocator, &own->path);
}

const gmi_engine gmi_slides_engine = {"slides",     sizeof(slides_state), slides_apply,
                                      begin_slides, run_slides,           release_slides};
