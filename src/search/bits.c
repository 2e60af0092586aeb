/* bits.c: advances the fronts of the search on bits.
 *
 * Whether a ray goes on into the next square is a coin toss, so nothing branches on it. Patches are
 * taken 64 at a time, and a word has a bit for each whose rays are still going. */
#include "search/bits.h"

#include "kernel/targets.h"

enum { BATCH = 64, PATCHES_IN_A_UNIT_OF_WORK = 4 };

/* Rays from one patch, all in one direction, as they enter a square. */
typedef struct beam {
    gmi_square *square;
    uint64_t entering;
} beam;

/* The level that is being found, from a batch of patches. */
typedef struct advance {
    gmi_bits *bits;
    gmi_block *const *blocks; /* of its atlas */
    int32_t width;
    gmi_patch *next; /* of its patches */
    int side;
    uint64_t met;
} advance;

typedef struct batch {
    size_t first, count;      /* among the front's patches */
    uint64_t open[BATCH];     /* in each one's square, where rays may go */
    uint64_t casts[2][BATCH]; /* along rows, and along columns */
    uint64_t own[2][BATCH];   /* what they reach in that square, by what it owes */
    gm_cell at[BATCH];
    /* For each of four directions: what its rays reach in each square, and which of them leave. */
    uint64_t reached[4][BATCH], leaving[4];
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

/* The positions of the square `at` from a patch that lie within so many steps of it. */
static uint64_t within_steps(const gmi_patch *source, gm_cell step, int32_t steps, gm_cell at) {
    int32_t across = 8 * (at.x - source->x) * step.x;
    int32_t down = 8 * (at.y - source->y) * step.y;
    int32_t nearest = gmi_max(across, down) - 7;
    int32_t furthest = (!step.x ? down : !step.y ? across : gmi_min(across, down)) + 7;
    if (steps >= furthest) return UINT64_MAX;
    uint64_t within = 0;
    for (int32_t taken = gmi_max(nearest, 0); taken <= steps; taken++)
        within |= moved_bits(source->owing[0], (taken - across) * step.x, (taken - down) * step.y);
    return within;
}

/* Makes room for more patches, which may move them all. A failure sets `failed`. */
GMI_INLINE bool make_room(advance *level, size_t more) {
    gmi_bits *bits = level->bits;
    gmi_front *front = &bits->fronts[level->side];
    size_t count = (size_t)(level->next - front->patches.items);
    if (GMI_LIKELY(count + more <= front->patches.capacity)) return true;
    bits->failed |= !GMI_RESERVE(bits->graph->scene->allocator, front->patches, count + more);
    level->next = front->patches.items + count;
    return !bits->failed;
}

/* `reaches` says whether any position is owed, which a caller may know without a test. */
GMI_INLINE void add_to_level(advance *level, gmi_square *square, uint64_t row_owed,
                             uint64_t column_owed, gm_cell at, bool reaches) {
    uint64_t fresh[2] = {square->fresh[0], square->fresh[1]};
    level->met |= (row_owed | column_owed) & ~square->unseen[!level->side];
    square->fresh[0] = fresh[0] | row_owed;
    square->fresh[1] = fresh[1] | column_owed;
    level->next->square = square;
    level->next->x = at.x;
    level->next->y = at.y;
    level->next += !(fresh[0] | fresh[1]) & reaches;
}

GMI_INLINE beam enter_square(const advance *level, uint64_t entering, gm_cell at) {
    gmi_block *block = gmi_atlas_near(level->blocks, level->width, at.x >> 3, at.y >> 3);
    gmi_square *square = GMI_LIKELY(block) ? gmi_block_square(block, at.x, at.y)
                         : entering        ? gmi_bits_fill_square(level->bits, at.x, at.y)
                                           : &level->bits->outside;
    return (beam){square, entering & square->unseen[level->side]};
}

GMI_INLINE int32_t steps_of(const advance *level, gm_cell step) {
    int way = 3 * (step.y + 1) + step.x + 1;
    return level->bits->rays[level->side ? 8 - way : way].steps;
}

/* Carries a beam through its square, and returns what it reaches. `source` is NULL if rays have no
 * limit. */
GMI_INLINE uint64_t cross_square(advance *level, beam rays, gm_cell at, gm_cell step,
                                 const gmi_patch *source) {
    uint64_t open = rays.square->unseen[level->side];
    uint64_t reached = step.x == 1 && !step.y ? filled_eastward(rays.entering, open)
                                              : filled_bits(rays.entering, open, step.x, step.y);
    if (source) reached &= within_steps(source, step, steps_of(level, step), at);
    bool never_empty = !source && !(step.x && step.y);
    add_to_level(level, rays.square, source || step.y ? reached : 0, source || step.x ? reached : 0,
                 at, never_empty || reached);
    return reached;
}

/* The beam into the next square. A diagonal crosses the two beside its own on the way. */
GMI_INLINE beam leave_square(advance *level, uint64_t reached, gm_cell at, gm_cell step,
                             const gmi_patch *source) {
    uint64_t entering = moved_bits(reached, -7 * step.x, -7 * step.y);
    gm_cell next = {at.x + step.x, at.y + step.y};
    if (step.x && step.y) {
        gm_cell beside = {next.x, at.y};
        gm_cell beyond = {at.x, next.y};
        beam sideways = enter_square(level, moved_bits(reached, -7 * step.x, step.y), beside);
        beam onward = enter_square(level, moved_bits(reached, step.x, -7 * step.y), beyond);
        entering |=
            moved_bits(cross_square(level, sideways, beside, step, source), step.x, -7 * step.y) |
            moved_bits(cross_square(level, onward, beyond, step, source), -7 * step.x, step.y);
    }
    return enter_square(level, entering, next);
}

GMI_INLINE const gmi_patch *source_of(const advance *level, const batch *from, size_t index) {
    return &level->bits->fronts[level->side].patches.items[from->first + index];
}

GMI_INLINE gm_cell step_of(int way, bool diagonal) {
    static const gm_cell steps[2][4] = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}},
                                        {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    return steps[diagonal][way];
}

/* Takes the rays that leave their own squares a square further in each round. */
GMI_INLINE void follow_rays(advance *level, const batch *from, int way, bool diagonal,
                            bool limited) {
    gm_cell step = step_of(way, diagonal);
    beam beams[BATCH];
    uint64_t going = 0;
    if (diagonal && !make_room(level, 2 * BATCH)) return;
    for (uint64_t left = from->leaving[way]; left; left &= left - 1) {
        size_t i = (size_t)gmi_lowest_bit(left);
        beams[i] = leave_square(level, from->reached[way][i], from->at[i], step,
                                limited ? source_of(level, from, i) : NULL);
        going |= (uint64_t)(beams[i].entering != 0) << i;
    }
    for (int32_t far = 1; going && make_room(level, diagonal ? 3 * BATCH : BATCH); far++) {
        for (uint64_t left = going; left; left &= left - 1) {
            size_t i = (size_t)gmi_lowest_bit(left);
            const gmi_patch *source = limited ? source_of(level, from, i) : NULL;
            gm_cell at = {from->at[i].x + far * step.x, from->at[i].y + far * step.y};
            uint64_t reached = cross_square(level, beams[i], at, step, source);
            beams[i] = leave_square(level, reached, at, step, source);
            going ^= (uint64_t)!beams[i].entering << i;
        }
    }
}

GMI_INLINE uint64_t cast_in_square(const advance *level, batch *from, size_t i, int way,
                                   bool diagonal, bool limited, uint64_t allowed) {
    gm_cell step = step_of(way, diagonal);
    uint64_t casts = diagonal ? from->casts[0][i] | from->casts[1][i] : from->casts[step.y != 0][i];
    uint64_t reached = filled_bits(casts & allowed, from->open[i], step.x, step.y);
    if (limited && reached)
        reached &=
            within_steps(source_of(level, from, i), step, steps_of(level, step), from->at[i]);
    if (limited || step.y) from->own[0][i] |= reached;
    if (limited || step.x) from->own[1][i] |= reached;
    from->reached[way][i] = reached;
    return (uint64_t)((reached & ~moved_bits(UINT64_MAX, -step.x, -step.y)) != 0) << i;
}

/* Along the rows and columns, or else the diagonals. */
GMI_INLINE void cast_rays(advance *level, batch *from, bool diagonal, bool limited) {
    uint64_t allowed[4];
    uint64_t leaving[4] = {0};
    for (int way = 0; way < 4; way++)
        allowed[way] = steps_of(level, step_of(way, diagonal)) ? UINT64_MAX : 0;
    for (size_t i = 0, count = (from->count + 3) / 4 * 4; i < count; i++) {
        leaving[0] |= cast_in_square(level, from, i, 0, diagonal, limited, allowed[0]);
        leaving[1] |= cast_in_square(level, from, i, 1, diagonal, limited, allowed[1]);
        leaving[2] |= cast_in_square(level, from, i, 2, diagonal, limited, allowed[2]);
        leaving[3] |= cast_in_square(level, from, i, 3, diagonal, limited, allowed[3]);
    }
    memcpy(from->leaving, leaving, sizeof leaving);
    follow_rays(level, from, 0, diagonal, limited);
    follow_rays(level, from, 1, diagonal, limited);
    follow_rays(level, from, 2, diagonal, limited);
    follow_rays(level, from, 3, diagonal, limited);
}

GMI_INLINE void spread_batch(advance *level, batch *from, bool limited) {
    cast_rays(level, from, false, limited);
    if (level->bits->has_diagonals) cast_rays(level, from, true, limited);
    if (!make_room(level, BATCH)) return;
    const gmi_patch *sources = source_of(level, from, 0);
    for (size_t i = 0; i < from->count; i++) {
        uint64_t owed[2] = {from->own[0][i] & from->open[i], from->own[1][i] & from->open[i]};
        add_to_level(level, sources[i].square, owed[0], owed[1], from->at[i], owed[0] | owed[1]);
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
                     bits->side,
                     0};
    /* With rows and columns only, what owes both was reached along both, unless it is a seed. */
    uint64_t settled = limited || bits->has_diagonals || front->levels.count == 1 ? 0 : UINT64_MAX;
    batch from;
    from.first = bits->cursor;
    from.count = count;
    for (size_t i = (count - 1) / 4 * 4, end = i + 4; i < end; i++) /* casting takes whole fours */
        from.open[i] = from.casts[0][i] = from.casts[1][i] = from.own[0][i] = from.own[1][i] = 0;
    for (size_t i = 0; i < count; i++) {
        const gmi_patch *patch = &patches[from.first + i];
        from.open[i] = patch->square->unseen[level.side];
        /* What a patch casts from is not open, so it serves to begin `own` without a clearing. */
        from.casts[0][i] = from.own[1][i] = patch->owing[0] & ~(patch->owing[1] & settled);
        from.casts[1][i] = from.own[0][i] = patch->owing[1] & ~(patch->owing[0] & settled);
        from.at[i] = (gm_cell){patch->x, patch->y};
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
        uint64_t shared = fresh & ~square->unseen[!side];
        memcpy(patch->owing, square->fresh, sizeof patch->owing);
        square->unseen[side] &= ~fresh;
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
