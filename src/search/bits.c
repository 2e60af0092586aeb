/* bits.c: advances the fronts of the search on bits. */
#include "search/bits.h"

enum { PATCHES_IN_A_UNIT_OF_WORK = 4 };

/* The level that is being found. */
typedef struct advance {
    gmi_bits *bits;
    gmi_patch *next; /* there is room for all that one patch can reach */
    int side;
    uint64_t met;
} advance;

/* A square's positions moved by less than 8 either way, without those that leave it. */
GMI_INLINE uint64_t moved_bits(uint64_t positions, int dx, int dy) {
    uint64_t staying = (dx >= 0 ? 255U >> dx : (255U << -dx & 255)) * 0x0101010101010101U;
    int shift = dx + 8 * dy;
    return shift >= 0 ? (positions & staying) << shift : (positions & staying) >> -shift;
}

GMI_INLINE uint64_t shifted_bits(uint64_t positions, int shift) {
    return shift >= 0 ? positions << shift : positions >> -shift;
}

/* `from` and all that rays from it reach through `open`, in three doublings. */
GMI_INLINE uint64_t filled_bits(uint64_t from, uint64_t open, int dx, int dy) {
    int shift = dx + 8 * dy;
    open &= moved_bits(UINT64_MAX, dx, 0);
    from |= open & shifted_bits(from, shift);
    open &= shifted_bits(open, shift);
    from |= open & shifted_bits(from, 2 * shift);
    open &= shifted_bits(open, 2 * shift);
    return from | (open & shifted_bits(from, 4 * shift));
}

/* The positions of the square at x, y from a patch that lie within so many steps of it. */
static uint64_t within_steps(const gmi_patch *source, gm_cell step, int32_t steps, int32_t x,
                             int32_t y) {
    int32_t across = 8 * (x - source->x) * step.x;
    int32_t down = 8 * (y - source->y) * step.y;
    int32_t nearest = gmi_max(across, down) - 7;
    int32_t furthest = (!step.x ? down : !step.y ? across : gmi_min(across, down)) + 7;
    if (steps >= furthest) return UINT64_MAX;
    uint64_t within = 0;
    for (int32_t taken = gmi_max(nearest, 0); taken <= steps; taken++)
        within |= moved_bits(source->bits, (taken - across) * step.x, (taken - down) * step.y);
    return within;
}

GMI_INLINE void add_to_level(advance *level, gmi_square *square, uint64_t reached, int32_t x,
                             int32_t y) {
    *level->next = (gmi_patch){square, 0, x, y};
    level->next += !square->fresh & (reached != 0);
    square->fresh |= reached;
    level->met |= reached & square->seen[!level->side];
}

/* Carries rays on through the square at x, y, and returns what they reach in it. */
GMI_INLINE uint64_t cross_square(advance *level, const gmi_patch *source, uint64_t entering,
                                 int32_t x, int32_t y, int dx, int dy, int32_t steps) {
    if (!entering) return 0;
    gmi_square *square = gmi_bits_square(level->bits, x, y);
    uint64_t open = square->fits & ~square->seen[level->side];
    uint64_t reached = filled_bits(entering & open, open, dx, dy);
    if (steps != INT32_MAX) reached &= within_steps(source, (gm_cell){dx, dy}, steps, x, y);
    add_to_level(level, square, reached, x, y);
    return reached;
}

/* Returns what the rays reach in the patch's own square. A diagonal leaves a square for the two
 * beside it as well, and all of it comes together again in the next. */
GMI_INLINE uint64_t cast_rays(advance *level, const gmi_patch *source, uint64_t open, int dx,
                              int dy) {
    int way = 3 * (dy + 1) + dx + 1;
    int32_t steps = level->bits->rays[level->side ? 8 - way : way].steps;
    if (!steps) return 0;
    int32_t x = source->x;
    int32_t y = source->y;
    uint64_t own = filled_bits(source->bits, open, dx, dy);
    if (steps != INT32_MAX) own &= within_steps(source, (gm_cell){dx, dy}, steps, x, y);
    for (uint64_t reached = own; reached; x += dx, y += dy) {
        uint64_t entering = moved_bits(reached, -7 * dx, -7 * dy);
        if (dx && dy) {
            uint64_t beside = cross_square(level, source, moved_bits(reached, -7 * dx, dy), x + dx,
                                           y, dx, dy, steps);
            uint64_t beyond = cross_square(level, source, moved_bits(reached, dx, -7 * dy), x,
                                           y + dy, dx, dy, steps);
            entering |= moved_bits(beside, dx, -7 * dy) | moved_bits(beyond, -7 * dx, dy);
        }
        reached = cross_square(level, source, entering, x + dx, y + dy, dx, dy, steps);
    }
    return own;
}

GMI_INLINE void spread_patch(advance *level, gmi_patch source, bool diagonals) {
    uint64_t open = source.square->fits & ~source.square->seen[level->side];
    uint64_t own = cast_rays(level, &source, open, 1, 0);
    own |= cast_rays(level, &source, open, -1, 0);
    own |= cast_rays(level, &source, open, 0, 1);
    own |= cast_rays(level, &source, open, 0, -1);
    if (diagonals) {
        own |= cast_rays(level, &source, open, 1, 1);
        own |= cast_rays(level, &source, open, -1, 1);
        own |= cast_rays(level, &source, open, 1, -1);
        own |= cast_rays(level, &source, open, -1, -1);
    }
    add_to_level(level, source.square, own & open, source.x, source.y);
}

bool gmi_bits_close_level(gmi_bits *bits) {
    int side = bits->side;
    gmi_front *front = &bits->fronts[side];
    if (!GMI_PUSH(bits->graph->scene->allocator, front->levels, front->level_end)) return false;
    for (size_t i = front->level_end; i < front->patches.count; i++) {
        gmi_patch *patch = &front->patches.items[i];
        gmi_square *square = patch->square;
        uint64_t shared = square->fresh & square->seen[!side];
        patch->bits = square->fresh;
        square->seen[side] |= square->fresh;
        square->fresh = 0;
        if (!shared || bits->met) continue;
        bits->met = true;
        bits->meeting = (gm_cell){patch->x * 8 + gmi_lowest_bit(shared) % 8,
                                  patch->y * 8 + gmi_lowest_bit(shared) / 8};
    }
    front->level_end = front->patches.count;

    /* The narrower front goes next. */
    size_t firsts[2] = {0};
    for (int i = 0; i < 2; i++)
        if (bits->fronts[i].levels.count)
            firsts[i] = bits->fronts[i].levels.items[bits->fronts[i].levels.count - 1];
    bits->side = bits->fronts[1].level_end - firsts[1] < bits->fronts[0].level_end - firsts[0];
    bits->cursor = firsts[bits->side];
    return true;
}

static gm_status advance_front(gmi_bits *bits, gmi_effort *effort) {
    const gmi_network *net = &bits->graph->net;
    const gmi_ray *rays = bits->rays;
    bool diagonals = rays[0].steps || rays[2].steps || rays[6].steps || rays[8].steps;
    size_t room = (size_t)(net->width + net->height) + 64;
    gmi_front *front = &bits->fronts[bits->side];
    advance level = {bits, NULL, bits->side, 0};
    while (bits->cursor < front->level_end && !level.met) {
        if (bits->cursor % PATCHES_IN_A_UNIT_OF_WORK == 0) {
            gm_status status = gmi_effort_spend(effort, 1);
            if (status != GM_OK) return status;
        }
        if (!GMI_RESERVE(bits->graph->scene->allocator, front->patches,
                         front->patches.count + room))
            return GM_NO_MEMORY;
        level.next = front->patches.items + front->patches.count;
        spread_patch(&level, front->patches.items[bits->cursor++], diagonals);
        front->patches.count = (size_t)(level.next - front->patches.items);
    }
    return !bits->failed && gmi_bits_close_level(bits) ? GM_OK : GM_NO_MEMORY;
}

gm_status gmi_bits_run(gmi_bits *bits, gmi_effort *effort) {
    gm_status status = GM_OK;
    while (status == GM_OK && !bits->met && bits->cursor < bits->fronts[bits->side].level_end &&
           (double)(gmi_bits_length(bits) + 1) <= bits->most_moves)
        status = advance_front(bits, effort);
    return status;
}
