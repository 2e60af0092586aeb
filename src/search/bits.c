/* bits.c: advances the fronts of the search on bits.
 *
 * Whether a ray leaves its square is a coin toss, so nothing branches on it: rays that go on are
 * listed, a direction at a time, by a store that counts only if they do. */
#include "search/bits.h"

#include "kernel/targets.h"

enum { BATCH = 64, PATCHES_IN_A_UNIT_OF_WORK = 4 };

/* Rays from one patch, all in one direction, as far as they have got in the square at x, y. */
typedef struct beam {
    uint64_t reached;
    int32_t x, y;
} beam;

/* The level that is being found, from a batch of patches. */
typedef struct advance {
    gmi_bits *bits;
    gmi_block *const *blocks; /* of its atlas */
    int32_t width;
    gmi_patch *next, *end; /* of the room for its patches */
    int side;
    uint64_t met;
} advance;

typedef struct batch {
    gmi_patch sources[BATCH];
    uint64_t open[BATCH];     /* in each one's square, where rays may go */
    uint64_t casts[2][BATCH]; /* along rows, and along columns */
    uint64_t own[2][BATCH];   /* what they reach in that square, by what it owes */
    size_t count;
} batch;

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

/* The same for rays that begin a run of `open`, by the carry of a sum. */
GMI_INLINE uint64_t filled_eastward(uint64_t from, uint64_t open) {
    uint64_t carrying = open & 0x7F7F7F7F7F7F7F7FU;
    return ((carrying + from) ^ carrying) & open;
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
        within |= moved_bits(source->owing[0], (taken - across) * step.x, (taken - down) * step.y);
    return within;
}

/* Returns where the next patch goes. If there is no memory, that is over an earlier one. */
static gmi_patch *make_room(gmi_bits *bits, const gmi_patch *next) {
    gmi_front *front = &bits->fronts[bits->side];
    size_t count = (size_t)(next - front->patches.items);
    if (GMI_RESERVE(bits->graph->scene->allocator, front->patches, count + 1))
        return front->patches.items + count;
    bits->failed = true;
    return front->patches.items + count - 1;
}

GMI_INLINE void add_to_level(advance *level, gmi_square *square, uint64_t row_owed,
                             uint64_t column_owed, int32_t x, int32_t y) {
    uint64_t reached = row_owed | column_owed;
    if (!GMI_LIKELY(level->next < level->end)) {
        const gmi_front *front = &level->bits->fronts[level->side];
        level->next = make_room(level->bits, level->next);
        level->end = front->patches.items + front->patches.capacity;
    }
    level->next->square = square;
    level->next->x = x;
    level->next->y = y;
    level->next += !(square->fresh[0] | square->fresh[1]) & (reached != 0);
    square->fresh[0] |= row_owed;
    square->fresh[1] |= column_owed;
    level->met |= reached & square->seen[!level->side];
}

/* Carries rays on through the square at x, y, and returns what they reach in it. `source` is NULL
 * if they have no limit. */
GMI_INLINE uint64_t cross_square(advance *level, uint64_t entering, int32_t x, int32_t y,
                                 gm_cell step, const gmi_patch *source, int32_t steps) {
    gmi_block *block = gmi_atlas_near(level->blocks, level->width, x >> 3, y >> 3);
    gmi_square *square =
        GMI_LIKELY(block) ? gmi_block_square(block, x, y) : gmi_bits_fill_square(level->bits, x, y);
    uint64_t open = square->fits & ~square->seen[level->side];
    uint64_t reached = step.x == 1 && !step.y ? filled_eastward(entering & open, open)
                                              : filled_bits(entering & open, open, step.x, step.y);
    if (source) reached &= within_steps(source, step, steps, x, y);
    add_to_level(level, square, source || step.y ? reached : 0, source || step.x ? reached : 0, x,
                 y);
    return reached;
}

/* A diagonal leaves a square for the two beside it as well, and all of it comes together again in
 * the next. */
GMI_INLINE beam carry_beam(advance *level, beam rays, int dx, int dy, const gmi_patch *source,
                           int32_t steps) {
    gm_cell step = {dx, dy};
    uint64_t entering = moved_bits(rays.reached, -7 * dx, -7 * dy);
    if (dx && dy) {
        uint64_t beside = cross_square(level, moved_bits(rays.reached, -7 * dx, dy), rays.x + dx,
                                       rays.y, step, source, steps);
        uint64_t beyond = cross_square(level, moved_bits(rays.reached, dx, -7 * dy), rays.x,
                                       rays.y + dy, step, source, steps);
        entering |= moved_bits(beside, dx, -7 * dy) | moved_bits(beyond, -7 * dx, dy);
    }
    rays.x += dx;
    rays.y += dy;
    rays.reached = cross_square(level, entering, rays.x, rays.y, step, source, steps);
    return rays;
}

GMI_INLINE void cast_rays(advance *level, batch *from, int dx, int dy, bool limited) {
    int way = 3 * (dy + 1) + dx + 1;
    int32_t steps = level->bits->rays[level->side ? 8 - way : way].steps;
    if (!steps) return;
    uint64_t leaving = ~moved_bits(UINT64_MAX, -dx, -dy);
    beam queue[BATCH];
    const gmi_patch *sources[BATCH];
    size_t tail = 0;
    uint64_t reached[BATCH];
    size_t count = from->count;
    for (size_t i = 0; i < count; i++) {
        const gmi_patch *source = &from->sources[i];
        uint64_t casts = dx && dy ? from->casts[0][i] | from->casts[1][i] : from->casts[dy != 0][i];
        reached[i] = filled_bits(casts, from->open[i], dx, dy);
        if (limited)
            reached[i] &= within_steps(source, (gm_cell){dx, dy}, steps, source->x, source->y);
        if (limited || dy) from->own[0][i] |= reached[i];
        if (limited || dx) from->own[1][i] |= reached[i];
    }
    for (size_t i = 0; i < count; i++) {
        queue[tail] = (beam){reached[i], from->sources[i].x, from->sources[i].y};
        if (limited) sources[tail] = &from->sources[i];
        tail += (reached[i] & leaving) != 0;
    }
    while (tail) {
        count = tail;
        tail = 0;
        for (size_t i = 0; i < count; i++) {
            const gmi_patch *source = limited ? sources[i] : NULL;
            beam rays = carry_beam(level, queue[i], dx, dy, source, steps);
            queue[tail] = rays;
            if (limited) sources[tail] = source;
            tail += (rays.reached & leaving) != 0;
        }
    }
}

GMI_INLINE void spread_batch(advance *level, batch *from, bool limited) {
    cast_rays(level, from, 1, 0, limited);
    cast_rays(level, from, -1, 0, limited);
    cast_rays(level, from, 0, 1, limited);
    cast_rays(level, from, 0, -1, limited);
    if (level->bits->has_diagonals) {
        cast_rays(level, from, 1, 1, limited);
        cast_rays(level, from, -1, 1, limited);
        cast_rays(level, from, 1, -1, limited);
        cast_rays(level, from, -1, -1, limited);
    }
    for (size_t i = 0; i < from->count; i++) {
        const gmi_patch *source = &from->sources[i];
        add_to_level(level, source->square, from->own[0][i] & from->open[i],
                     from->own[1][i] & from->open[i], source->x, source->y);
    }
}

/* Returns whether the fronts have met. */
GMI_INLINE bool advance_batch(gmi_bits *bits, size_t count, bool limited) {
    gmi_front *front = &bits->fronts[bits->side];
    gmi_patch *patches = front->patches.items;
    advance level = {bits,
                     bits->atlas.blocks,
                     bits->atlas.area.width,
                     patches + front->patches.count,
                     patches + front->patches.capacity,
                     bits->side,
                     0};
    /* With rows and columns only, what owes both was reached along both, unless it is a seed. */
    uint64_t settled = limited || bits->has_diagonals || front->levels.count == 1 ? 0 : UINT64_MAX;
    batch from;
    from.count = count;
    for (size_t i = 0; i < count; i++) {
        from.sources[i] = patches[bits->cursor + i];
        from.open[i] = from.sources[i].square->fits & ~from.sources[i].square->seen[level.side];
        const uint64_t *owing = from.sources[i].owing;
        from.casts[0][i] = owing[0] & ~(owing[1] & settled);
        from.casts[1][i] = owing[1] & ~(owing[0] & settled);
        from.own[0][i] = from.own[1][i] = 0;
    }
    spread_batch(&level, &from, limited);
    bits->cursor += count;
    front->patches.count = (size_t)(level.next - front->patches.items);
    return level.met != 0;
}

GMI_INLINE bool close_level(gmi_bits *bits) {
    int side = bits->side;
    gmi_front *front = &bits->fronts[side];
    if (!GMI_PUSH(bits->graph->scene->allocator, front->levels, front->level_end)) return false;
    for (size_t i = front->level_end; i < front->patches.count; i++) {
        gmi_patch *patch = &front->patches.items[i];
        gmi_square *square = patch->square;
        uint64_t fresh = square->fresh[0] | square->fresh[1];
        uint64_t shared = fresh & square->seen[!side];
        memcpy(patch->owing, square->fresh, sizeof patch->owing);
        square->seen[side] |= fresh;
        square->fresh[0] = square->fresh[1] = 0;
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
    if (bits->floods) bits->side = bits->seeded_side;
    bits->cursor = firsts[bits->side];
    return true;
}

bool gmi_bits_close_level(gmi_bits *bits) {
    return close_level(bits);
}

GMI_INLINE gm_status advance_front(gmi_bits *bits, gmi_effort *effort) {
    size_t end = bits->fronts[bits->side].level_end;
    for (bool met = false; bits->cursor < end && !met && !bits->failed;) {
        size_t count = end - bits->cursor < BATCH ? end - bits->cursor : BATCH;
        gm_status status = gmi_effort_spend(effort, count / PATCHES_IN_A_UNIT_OF_WORK + 1);
        if (status != GM_OK) return status;
        met =
            bits->has_limits ? advance_batch(bits, count, true) : advance_batch(bits, count, false);
    }
    return !bits->failed && close_level(bits) ? GM_OK : GM_NO_MEMORY;
}

GMI_INLINE gm_status advance_fronts(gmi_bits *bits, gmi_effort *effort) {
    gm_status status = GM_OK;
    while (status == GM_OK && !bits->met && bits->cursor < bits->fronts[bits->side].level_end &&
           (double)(gmi_bits_length(bits) + 1) <= bits->most_moves)
        status = advance_front(bits, effort);
    return status;
}

#ifdef GMI_HAS_AVX
/* The same code; the compiler fills four squares at once. */
GMI_AVX2_TARGET static gm_status advance_with_avx2(gmi_bits *bits, gmi_effort *effort) {
    return advance_fronts(bits, effort);
}
#endif

gm_status gmi_bits_run(gmi_bits *bits, gmi_effort *effort) {
#ifdef GMI_HAS_AVX
    if (bits->kernels != &gmi_portable_kernels) return advance_with_avx2(bits, effort);
#endif
    return advance_fronts(bits, effort);
}
