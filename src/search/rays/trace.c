/* trace.c: reads the plan of the search on bits back, from where its fronts met to both ends. */
#include "search/rays/rays.h"

#include <assert.h>
#include <stdlib.h>

/* Walks along a ray to the first position that a side has seen. False if there is none. */
static bool walk_to_seen(gmi_rays *rays, int side, gm_cell *at, gm_cell step, int32_t steps) {
    gm_cell next = *at;
    while (steps--) {
        next = (gm_cell){next.x + step.x, next.y + step.y};
        const gmi_square_block *block =
            (gmi_square_block *)gmi_blocks_find(&rays->grid, next.x >> 6, next.y >> 6);
        int square = gmi_square_index(next.x >> 3, next.y >> 3);
        int bit = gmi_square_index(next.x, next.y);
        if (!block || !(block->fits[square] >> bit & 1)) return false;
        if (!(block->squares[square].unseen[side] >> bit & 1)) {
            *at = next;
            return true;
        }
    }
    return false;
}

/* Forgets the levels from one on. Whatever is still seen, and a move away from a position in that
 * level, is then in the level before. */
static gm_status forget_levels(gmi_rays *rays, int side, size_t level, gmi_budget *budget) {
    enum { FORGOTTEN_IN_A_UNIT_OF_WORK = 32 };
    gmi_front *front = &rays->fronts[side];
    for (size_t first = gmi_level_start(front, level); front->level_end > first;) {
        bool pays = front->level_end > GMI_FREE_ENTRIES &&
                    front->level_end % FORGOTTEN_IN_A_UNIT_OF_WORK == 0;
        gm_status status = pays ? gmi_budget_spend(budget, 1) : GM_OK;
        if (status != GM_OK) return status;
        const gmi_level_entry *entry = gmi_front_entry(front, --front->level_end);
        entry->square->unseen[side] |= entry->owing[0] | entry->owing[1];
    }
    return GM_OK;
}

/* Moves `at` to the last level that is not forgotten, and returns the move. */
static int32_t step_down_level(gmi_rays *rays, int side, gm_cell *at) {
    int sign = side ? 1 : -1;
    for (int way = 0;; way++) {
        assert(way < 9);
        gm_cell step = {sign * (way % 3 - 1), sign * (way / 3 - 1)};
        if (walk_to_seen(rays, side, at, step, rays->directions[way].steps))
            return rays->directions[way].move;
    }
}

/* Whether the piece keeps to plain ground on a ray. Only its landing pays, so the cells before that
 * matter only to fences and arrows. A diagonal is taken a step at a time. */
static bool ray_is_plain(const gmi_rays *rays, gm_cell from, gm_cell to) {
    gm_rect body = rays->graph->bodies[0].box;
    gm_rect landing = {to.x + body.x, to.y + body.y, body.width, body.height};
    if (!rays->graph->features.fences && !rays->graph->features.arrows)
        return gmi_plain_covers(&rays->plain, rays->graph->scene->map, landing);
    gm_cell step = {to.x - from.x, to.y - from.y};
    if (step.x && step.y) step = (gm_cell){GMI_COMPARE(step.x, 0), GMI_COMPARE(step.y, 0)};
    for (; from.x != to.x || from.y != to.y; from = (gm_cell){from.x + step.x, from.y + step.y}) {
        gm_rect swept = {from.x + body.x + gmi_min(step.x, 0), from.y + body.y + gmi_min(step.y, 0),
                         body.width + abs(step.x), body.height + abs(step.y)};
        if (!gmi_plain_covers(&rays->plain, rays->graph->scene->map, swept)) return false;
    }
    return true;
}

/* The path must have room. False if the link was rounded. */
static bool add_link_move(gmi_rays *rays, const gmi_ray_link *link) {
    gm_plan_move move =
        gmi_path_move(&rays->graph->net, GM_LINK, link->arc->units, link->arc->is_root);
    move.to = (gm_place){link->ends[1].x, link->ends[1].y, 0};
    rays->path.moves.items[rays->path.moves.count++] = move;
    return link->is_exact;
}

/* Adds the moves from the traced position to one end, which it becomes. GM_UNREACHABLE if one of
 * them is no move of the true map at its cost. */
static gm_status trace_side(gmi_rays *rays, int side, gmi_budget *budget) {
    gm_cell *at = &rays->traced;
    for (;;) {
        const gmi_ray_link *link = gmi_rays_link_to(rays, side, *at);
        if (link) {
            if (!add_link_move(rays, link)) return GM_UNREACHABLE;
            *at = link->ends[side];
            rays->traced_level = link->seen_at[side];
            continue;
        }
        if (!rays->traced_level) return GM_OK;
        gm_status status = forget_levels(rays, side, rays->traced_level, budget);
        if (status != GM_OK) return status;
        gm_cell was = *at;
        int32_t index = step_down_level(rays, side, at);
        rays->traced_level--;
        if (!rays->is_plain && !ray_is_plain(rays, side ? was : *at, side ? *at : was))
            return GM_UNREACHABLE;
        gm_plan_move move = gmi_path_move(&rays->graph->net, index, rays->units, rays->is_root);
        move.to = side ? (gm_place){at->x, at->y, 0} : (gm_place){was.x, was.y, 0};
        rays->path.moves.items[rays->path.moves.count++] = move;
    }
}

static void begin_side(gmi_rays *rays, int side, const gmi_ray_link *bridge) {
    rays->traced_side = side;
    rays->traced = bridge ? bridge->ends[side] : rays->meeting;
    rays->traced_level = bridge ? bridge->seen_at[side] : rays->fronts[side].levels.count - 1;
}

gm_status gmi_rays_trace(gmi_rays *rays, size_t length, gmi_budget *budget) {
    gmi_path *path = &rays->path;
    const gmi_ray_link *bridge = rays->met ? NULL : rays->bridge;
    if (!rays->is_tracing) {
        if (!GMI_RESERVE(rays->graph->scene->allocator, path->moves,
                         length + 2 * rays->links.count + 1))
            return GM_NO_MEMORY;
        path->moves.count = 0;
        rays->is_tracing = true;
        begin_side(rays, 0, bridge);
    }
    if (rays->traced_side == 0) {
        gm_status status = trace_side(rays, 0, budget);
        if (status != GM_OK) return status;
        gmi_path_reverse_moves(path);
        path->start = (gmi_node){rays->traced.x, rays->traced.y, 0, 0};
        if (bridge && !add_link_move(rays, bridge)) return GM_UNREACHABLE;
        begin_side(rays, 1, bridge);
    }
    return trace_side(rays, 1, budget);
}
