/* bits_begin.c: decides whether the search on bits applies, sets it up, and reads its plan back. */
#include "search/bits.h"

#include <stdlib.h>

enum { SHORTEST_WORTHWHILE_RIDE = 3 };

static bool is_unit_ray(const gm_move *move) {
    bool rides = move->kind == GM_RIDE && move->min_steps == 1 && !move->per_step;
    return (rides || move->kind == GM_PLAIN) && abs(move->dx) <= 1 && abs(move->dy) <= 1 &&
           !move->clear_count && move->rows == GM_ALL_ROWS;
}

bool gmi_bits_adopt(gmi_bits *bits, const gmi_graph *graph) {
    const gmi_network *net = &graph->net;
    const gmi_features *features = &graph->features;
    if (net->poses > 1 || net->price_count || net->arrivals.count || features->fences ||
        features->arrows || features->stops)
        return false;
    bits->graph = graph;
    memset(bits->rays, 0, sizeof bits->rays);
    int32_t longest = 0;
    const gm_move *move = NULL;
    for (int32_t i = 0; (move = gm_piece_move(net->piece, (size_t)i)); i++) {
        double units = gmi_scale_units(&net->scale, move->cost, move->flat);
        bool is_root = gmi_scale_is_root(&net->scale, move->cost);
        if (!is_unit_ray(move) || units == 0) return false;
        if (i > 0 && (units != bits->units || is_root != bits->is_root)) return false;
        bits->units = units;
        bits->is_root = is_root;
        int32_t steps = move->kind == GM_PLAIN ? 1 : move->max_steps;
        if (!steps || steps > GM_MAX_SIDE) steps = INT32_MAX;
        gmi_ray *ray = &bits->rays[3 * (move->dy + 1) + move->dx + 1];
        if (steps > ray->steps) *ray = (gmi_ray){i, steps};
        longest = gmi_max(longest, steps);
    }
    bits->rays[4].steps = 0;
    bits->has_diagonals = bits->has_limits = false;
    for (int way = 0; way < 9; way++) {
        int32_t steps = bits->rays[way].steps;
        bits->has_diagonals |= steps && way % 2 == 0;
        bits->has_limits |= steps && steps != INT32_MAX;
    }
    return longest >= SHORTEST_WORTHWHILE_RIDE;
}

void gmi_bits_forget(gmi_bits *bits) {
    gmi_atlas_drop_blocks(&bits->atlas);
    bits->fronts[0].patches.count = bits->fronts[1].patches.count = 0;
}

void gmi_bits_release(gmi_bits *bits) {
    if (!bits->graph) return;
    gmi_atlas_release(&bits->atlas);
    for (int side = 0; side < 2; side++) {
        gmi_release(bits->graph->scene->allocator, bits->fronts[side].patches.items);
        gmi_release(bits->graph->scene->allocator, bits->fronts[side].levels.items);
    }
}

GMI_INLINE void swap_byte_corners(uint64_t *rows, int half, uint64_t low) {
    for (int top = 0; top < GMI_BLOCK; top += 2 * half) {
        for (int row = top; row < top + half; row++) {
            uint64_t differing = (rows[row] >> 8 * half ^ rows[row + half]) & low;
            rows[row] ^= differing << 8 * half;
            rows[row + half] ^= differing;
        }
    }
}

/* Eight rows of 64 become eight squares, by transposing their bytes. */
static void rows_to_squares(uint64_t rows[GMI_BLOCK]) {
    swap_byte_corners(rows, 4, 0x00000000FFFFFFFFU);
    swap_byte_corners(rows, 2, 0x0000FFFF0000FFFFU);
    swap_byte_corners(rows, 1, 0x00FF00FF00FF00FFU);
}

gmi_square *gmi_bits_fill_square(gmi_bits *bits, int32_t x, int32_t y) {
    gmi_atlas *atlas = &bits->atlas;
    if (x < 0 || y < 0 || x >> 3 >= atlas->area.width - 2 || y >> 3 >= atlas->area.height - 2)
        return &bits->outside;
    gmi_square_block *block = (gmi_square_block *)gmi_atlas_claim(
        atlas, x >> 3, y >> 3, sizeof *block, sizeof block->head);
    bits->failed |= !block;
    if (!block) return &bits->outside;
    uint64_t rows[GMI_BLOCK];
    gmi_graph_rule_rows(bits->graph, bits->graph->bodies[0].fit, (x >> 3) * GMI_BLOCK,
                        (y >> 3) * GMI_BLOCK, rows);
    rows_to_squares(rows);
    for (int i = 0; i < 64; i++) block->squares[i] = (gmi_square){.unseen = {rows[i], rows[i]}};
    memcpy(block->fits, rows, sizeof rows);
    return gmi_block_square(&block->head, x, y);
}

static bool seed_square(gmi_bits *bits, const gmi_places *places, size_t index, gm_cell at) {
    const gmi_graph *graph = bits->graph;
    uint64_t rows[8] = {0};
    uint64_t ends[GMI_BLOCK];
    uint64_t seeds = 0;
    bool avoids_allies = places->are_goals && graph->features.allies;
    gmi_place_rows(graph, places, index, 0, (gm_cell){at.x * 8, at.y * 8}, 8, rows);
    if (avoids_allies) gmi_graph_rule_rows(graph, graph->bodies[0].end, at.x * 8, at.y * 8, ends);
    for (int row = 0; row < 8; row++)
        seeds |= (rows[row] & (avoids_allies ? ends[row] : 255) & 255) << 8 * row;
    gmi_block *block = gmi_atlas_block(&bits->atlas, at.x >> 3, at.y >> 3);
    gmi_square *square =
        block ? gmi_block_square(block, at.x, at.y) : gmi_bits_fill_square(bits, at.x, at.y);
    seeds &= square->unseen[bits->side];
    if (seeds && !square->fresh[0] &&
        !GMI_PUSH(graph->scene->allocator, bits->fronts[bits->side].patches,
                  (gmi_patch){square, {0, 0}, at.x, at.y}))
        return false;
    square->fresh[0] = square->fresh[1] |= seeds;
    return !bits->failed;
}

static bool seed_front(gmi_bits *bits, int side, const gmi_places *places) {
    bits->side = side;
    for (size_t i = 0; i < places->count; i++) {
        gm_rect box = gmi_place_box(bits->graph, places, i, 0);
        for (int32_t y = box.y / 8; y * 8 < box.y + box.height; y++)
            for (int32_t x = box.x / 8; x * 8 < box.x + box.width; x++)
                if (!seed_square(bits, places, i, (gm_cell){x, y})) return false;
    }
    return gmi_bits_close_level(bits);
}

gm_status gmi_bits_begin(gmi_bits *bits, const gmi_task *task) {
    const gmi_network *net = &bits->graph->net;
    if (!bits->atlas.blocks && !gmi_atlas_init(&bits->atlas, bits->graph->scene->allocator,
                                               (gm_rect){0, 0, net->width, net->height}))
        return GM_NO_MEMORY;
    if (bits->failed)
        gmi_bits_forget(bits); /* its patches may not list every square that it used */
    for (int side = 0; side < 2; side++) {
        gmi_front *front = &bits->fronts[side];
        for (size_t i = 0; i < front->patches.count; i++) {
            const gmi_patch *patch = &front->patches.items[i];
            if (i < front->level_end)
                patch->square->unseen[side] |= patch->owing[0] | patch->owing[1];
            else
                patch->square->fresh[0] = patch->square->fresh[1] = 0;
        }
        front->patches.count = front->levels.count = front->level_end = 0;
    }
    bits->met = bits->failed = false;
    bits->most_moves = gmi_scale_limit(&net->scale, task->max_cost) / bits->units;
    int side = bits->seeded_side = task->seeds.are_goals;
    bits->floods = !task->goals.count;
    if (!seed_front(bits, side, &task->seeds) || !seed_front(bits, !side, &task->goals))
        return GM_NO_MEMORY;
    bits->goal_fits = bits->fronts[1].patches.count > 0;
    return bits->fronts[side].patches.count ? GM_OK : GM_START_BLOCKED;
}

/* Walks along a ray to the first position that a side has seen. False if there is none. */
static bool walk_to_seen(gmi_bits *bits, int side, gm_cell *at, gm_cell step, int32_t steps) {
    gm_cell next = *at;
    while (steps--) {
        next = (gm_cell){next.x + step.x, next.y + step.y};
        const gmi_square_block *block =
            (gmi_square_block *)gmi_atlas_block(&bits->atlas, next.x >> 6, next.y >> 6);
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

/* Forgets a level. Whatever is still seen, and a move away from `at`, is then in the level before.
 * Moves `at` there, and returns the move. */
static int32_t step_down_level(gmi_bits *bits, int side, size_t level, gm_cell *at) {
    gmi_front *front = &bits->fronts[side];
    while (front->level_end > front->levels.items[level]) {
        const gmi_patch *patch = &front->patches.items[--front->level_end];
        patch->square->unseen[side] |= patch->owing[0] | patch->owing[1];
    }
    int sign = side ? 1 : -1;
    int32_t move = GMI_NONE;
    for (int way = 0; way < 9 && move == GMI_NONE; way++) {
        gm_cell step = {sign * (way % 3 - 1), sign * (way / 3 - 1)};
        if (walk_to_seen(bits, side, at, step, bits->rays[way].steps)) move = bits->rays[way].move;
    }
    return move;
}

gm_place gmi_bits_trace(gmi_bits *bits, gm_plan_move *moves) {
    size_t halfway = bits->fronts[0].levels.count - 1;
    gm_cell at = bits->meeting;
    gm_plan_move *move = moves + halfway;
    for (size_t level = bits->fronts[1].levels.count; --level; move++) {
        move->move = step_down_level(bits, 1, level, &at);
        move->to = (gm_place){at.x, at.y, 0};
    }
    at = bits->meeting;
    for (size_t level = halfway; level; level--) {
        moves[level - 1].to = (gm_place){at.x, at.y, 0};
        moves[level - 1].move = step_down_level(bits, 0, level, &at);
    }
    return (gm_place){at.x, at.y, 0};
}
