/* advance.c: advances the fronts of the search on bits.
 *
 * Whether a ray goes on into the next square is a coin toss, so nothing branches on it. Entries are
 * taken 64 at a time, and a word has a bit for each whose rays are still going. */
#include "search/rays/rays.h"

#include "kernel/targets.h"

#include <assert.h>

enum { BATCH = 64, ENTRIES_IN_A_UNIT_OF_WORK = 4, CLOSED_IN_A_UNIT_OF_WORK = 64 };
/* On open ground one entry's rays cross very many squares. A batch is then cut down to cross about
 * so many, and those are paid for too. */
enum { MOST_CROSSED_BY_A_BATCH = 1024, CROSSED_IN_A_UNIT_OF_WORK = 16 };
static_assert(3 * BATCH < GMI_PAGE_SLACK, "a round of diagonal rays fits in the slack");

/* Rays from one entry, all in one direction, as they enter a square. */
typedef struct beam {
    gmi_square *square;
    uint64_t entering;
} beam;

/* The level that is being found, from a batch of entries. */
typedef struct advance {
    gmi_rays *rays;
    gmi_block *const *blocks; /* of its block grid */
    int32_t width;
    /* Its entries are counted up to the first of these, and written up to the second. */
    gmi_level_entry *counted, *next, *page_end;
    int side;
    size_t crossed; /* squares, by rays that have left their own */
    uint64_t met;
} advance;

typedef struct batch {
    const gmi_level_entry *sources;
    size_t count;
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

/* The positions of the square `at` from an entry that lie within so many steps of it. */
static uint64_t within_steps(const gmi_level_entry *source, gm_cell step, int32_t steps,
                             gm_cell at) {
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

/* Counts the entries that were written, and goes on at the end of the list. A failure sets
 * `failed`. */
GMI_INLINE bool count_entries(advance *level) {
    gmi_rays *rays = level->rays;
    const gm_allocator *allocator = rays->graph->scene->allocator;
    gmi_pages *entries = &rays->fronts[level->side].entries;
    size_t added = level->next ? (size_t)(level->next - level->counted) : 0;
    gmi_level_entry *end = !rays->failed && gmi_pages_add(allocator, entries, added, sizeof *end)
                               ? gmi_pages_end(allocator, entries, sizeof *end)
                               : NULL;
    rays->failed = !end;
    if (!end) return false;
    level->counted = level->next = end;
    level->page_end = end + (GMI_PAGE_ITEMS - entries->count % GMI_PAGE_ITEMS);
    return true;
}

/* For a round of a batch's rays. */
GMI_INLINE bool make_entry_room(advance *level) {
    return GMI_LIKELY(level->next < level->page_end) || count_entries(level);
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
    gmi_block *block = gmi_blocks_near(level->blocks, level->width, at.x >> 3, at.y >> 3);
    gmi_square *square = GMI_LIKELY(block) ? gmi_block_square(block, at.x, at.y)
                         : entering        ? gmi_rays_fill_square(level->rays, at.x, at.y)
                                           : &level->rays->outside;
    return (beam){square, entering & square->unseen[level->side]};
}

GMI_INLINE int32_t steps_of(const advance *level, gm_cell step) {
    int way = 3 * (step.y + 1) + step.x + 1;
    return level->rays->directions[level->side ? 8 - way : way].steps;
}

/* Carries a beam through its square, and returns what it reaches. `source` is NULL if rays have no
 * limit. */
GMI_INLINE uint64_t cross_square(advance *level, beam light, gm_cell at, gm_cell step,
                                 const gmi_level_entry *source) {
    uint64_t open = light.square->unseen[level->side];
    uint64_t reached = step.x == 1 && !step.y ? filled_eastward(light.entering, open)
                                              : filled_bits(light.entering, open, step.x, step.y);
    if (source) reached &= within_steps(source, step, steps_of(level, step), at);
    bool never_empty = !source && !(step.x && step.y);
    add_to_level(level, light.square, source || step.y ? reached : 0,
                 source || step.x ? reached : 0, at, never_empty || reached);
    return reached;
}

/* The beam into the next square. A diagonal crosses the two beside its own on the way. */
GMI_INLINE beam leave_square(advance *level, uint64_t reached, gm_cell at, gm_cell step,
                             const gmi_level_entry *source) {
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
    if (diagonal && !make_entry_room(level)) return;
    for (uint64_t left = from->leaving[way]; left; left &= left - 1) {
        size_t i = (size_t)gmi_lowest_bit(left);
        beams[i] = leave_square(level, from->reached[way][i], from->at[i], step,
                                limited ? &from->sources[i] : NULL);
        going |= (uint64_t)(beams[i].entering != 0) << i;
    }
    for (int32_t far = 1; going && make_entry_room(level); far++) {
        for (uint64_t left = going; left; left &= left - 1) {
            size_t i = (size_t)gmi_lowest_bit(left);
            const gmi_level_entry *source = limited ? &from->sources[i] : NULL;
            gm_cell at = {from->at[i].x + far * step.x, from->at[i].y + far * step.y};
            uint64_t reached = cross_square(level, beams[i], at, step, source);
            beams[i] = leave_square(level, reached, at, step, source);
            going ^= (uint64_t)!beams[i].entering << i;
            level->crossed++;
        }
    }
}

GMI_INLINE uint64_t cast_in_square(const advance *level, batch *from, size_t i, int way,
                                   bool diagonal, bool limited, uint64_t allowed) {
    gm_cell step = step_of(way, diagonal);
    uint64_t casts = diagonal ? from->casts[0][i] | from->casts[1][i] : from->casts[step.y != 0][i];
    uint64_t reached = filled_bits(casts & allowed, from->open[i], step.x, step.y);
    if (limited && reached)
        reached &= within_steps(&from->sources[i], step, steps_of(level, step), from->at[i]);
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
    if (level->rays->has_diagonals) cast_rays(level, from, true, limited);
    if (!make_entry_room(level)) return;
    const gmi_level_entry *sources = from->sources;
    for (size_t i = 0; i < from->count; i++) {
        uint64_t owed[2] = {from->own[0][i] & from->open[i], from->own[1][i] & from->open[i]};
        add_to_level(level, sources[i].square, owed[0], owed[1], from->at[i], owed[0] | owed[1]);
    }
}

/* Returns whether the fronts have met. */
GMI_INLINE bool advance_batch(gmi_rays *rays, size_t count, bool limited) {
    gmi_front *front = &rays->fronts[rays->side];
    advance level = {.rays = rays,
                     .blocks = rays->grid.blocks,
                     .width = rays->grid.area.width,
                     .side = rays->side};
    if (!count_entries(&level)) return false;
    /* With rows and columns only, what owes both was reached along both, unless it is a seed or
     * the end of a link. */
    uint64_t settled =
        limited || rays->has_diagonals || rays->links.count || front->levels.count == 1
            ? 0
            : UINT64_MAX;
    batch from;
    from.sources = gmi_front_entry(front, rays->cursor);
    from.count = count;
    for (size_t i = (count - 1) / 4 * 4, end = i + 4; i < end; i++) /* casting takes whole fours */
        from.open[i] = from.casts[0][i] = from.casts[1][i] = from.own[0][i] = from.own[1][i] = 0;
    for (size_t i = 0; i < count; i++) {
        const gmi_level_entry *entry = &from.sources[i];
        from.open[i] = entry->square->unseen[level.side];
        /* `own` is later masked by `open`, which lacks these bits, so it need not start at 0. */
        from.casts[0][i] = from.own[1][i] = entry->owing[0] & ~(entry->owing[1] & settled);
        from.casts[1][i] = from.own[0][i] = entry->owing[1] & ~(entry->owing[0] & settled);
        from.at[i] = (gm_cell){entry->x, entry->y};
    }
    spread_batch(&level, &from, limited);
    rays->cursor += count;
    rays->batched = count;
    rays->crossed = level.crossed;
    count_entries(&level);
    return level.met != 0;
}

/* Makes the fresh positions a level, which is then to be closed. False if there is no memory. */
GMI_INLINE bool open_level(gmi_rays *rays) {
    gmi_front *front = &rays->fronts[rays->side];
    if (rays->links.count) gmi_rays_take_links(rays);
    rays->is_closing = true;
    return !rays->failed && gmi_pages_push(rays->graph->scene->allocator, &front->levels,
                                           &front->level_end, sizeof front->level_end);
}

GMI_INLINE void close_entries(gmi_rays *rays, gmi_level_entry *entries, size_t count) {
    int side = rays->side;
    for (gmi_level_entry *entry = entries; entry < entries + count; entry++) {
        gmi_square *square = entry->square;
        uint64_t fresh = square->fresh[0] | square->fresh[1];
        uint64_t shared = fresh & ~square->unseen[!side];
        memcpy(entry->owing, square->fresh, sizeof entry->owing);
        square->unseen[side] &= ~fresh;
        square->fresh[0] = square->fresh[1] = 0;
        if (!shared || rays->met) continue;
        rays->met = true;
        rays->meeting = (gm_cell){entry->x * 8 + gmi_lowest_bit(shared) % 8,
                                  entry->y * 8 + gmi_lowest_bit(shared) / 8};
    }
}

/* Marks the level as seen, and gives the next turn to the narrower front. */
GMI_INLINE gm_status close_level(gmi_rays *rays, gmi_budget *budget) {
    gmi_front *front = &rays->fronts[rays->side];
    while (front->level_end < front->entries.count) {
        size_t count = gmi_pages_run(front->level_end, front->entries.count, GMI_PAGE_ITEMS);
        gm_status status = count < CLOSED_IN_A_UNIT_OF_WORK || front->level_end < GMI_FREE_ENTRIES
                               ? GM_OK
                               : gmi_budget_spend(budget, count / CLOSED_IN_A_UNIT_OF_WORK);
        if (status != GM_OK) return status;
        close_entries(rays, gmi_front_entry(front, front->level_end), count);
        front->level_end += count;
    }
    size_t firsts[2] = {0};
    for (int i = 0; i < 2; i++)
        if (rays->fronts[i].levels.count)
            firsts[i] = gmi_level_start(&rays->fronts[i], rays->fronts[i].levels.count - 1);
    rays->side = rays->fronts[1].level_end - firsts[1] < rays->fronts[0].level_end - firsts[0];
    if (rays->floods) rays->side = rays->seeded_side;
    rays->cursor = firsts[rays->side];
    rays->is_closing = false;
    return GM_OK;
}

bool gmi_rays_close_level(gmi_rays *rays) {
    gmi_budget unlimited = {.work_left = UINT64_MAX};
    return open_level(rays) && close_level(rays, &unlimited) == GM_OK;
}

GMI_INLINE gm_status advance_front(gmi_rays *rays, gmi_budget *budget) {
    const gmi_pages *entries = &rays->fronts[rays->side].entries;
    size_t end = rays->fronts[rays->side].level_end;
    if (rays->cursor == end) { /* it waits for a link */
        gm_status status = gmi_budget_spend(budget, 1);
        if (status != GM_OK) return status;
    }
    for (bool met = false; rays->cursor < end && !met && !rays->failed;) {
        size_t most = rays->crossed * BATCH <= MOST_CROSSED_BY_A_BATCH * rays->batched
                          ? BATCH
                          : MOST_CROSSED_BY_A_BATCH * rays->batched / rays->crossed + 1;
        size_t count = gmi_pages_run(rays->cursor, end, most);
        size_t owed =
            entries->count > GMI_FREE_ENTRIES ? rays->crossed / CROSSED_IN_A_UNIT_OF_WORK : 0;
        gm_status status = gmi_budget_spend(budget, count / ENTRIES_IN_A_UNIT_OF_WORK + owed + 1);
        if (status != GM_OK) return status;
        met =
            rays->has_limits ? advance_batch(rays, count, true) : advance_batch(rays, count, false);
    }
    return !rays->failed && open_level(rays) ? GM_OK : GM_NO_MEMORY;
}

/* A plan that the fronts have yet to find is longer than they are together. */
GMI_INLINE bool may_find_more(const gmi_rays *rays) {
    const gmi_front *front = &rays->fronts[rays->side];
    size_t next = gmi_rays_length(rays) + 1;
    if (rays->met || (rays->bridge && rays->bridge_length <= next)) return false;
    return (rays->cursor < front->level_end || front->levels.count <= rays->due[rays->side]) &&
           (double)next <= rays->most_moves;
}

GMI_INLINE gm_status advance_fronts(gmi_rays *rays, gmi_budget *budget) {
    gm_status status = GM_OK;
    while (status == GM_OK && (rays->is_closing || may_find_more(rays))) {
        if (!rays->is_closing) status = advance_front(rays, budget);
        if (status == GM_OK) status = close_level(rays, budget);
    }
    return status;
}

#ifdef GMI_HAS_AVX
/* The same code; the compiler fills four squares at once. */
GMI_AVX2_TARGET static gm_status advance_with_avx2(gmi_rays *rays, gmi_budget *budget) {
    return advance_fronts(rays, budget);
}
#endif

gm_status gmi_rays_run(gmi_rays *rays, gmi_budget *budget) {
#ifdef GMI_HAS_AVX
    if (rays->kernels != &gmi_portable_kernels) return advance_with_avx2(rays, budget);
#endif
    return advance_fronts(rays, budget);
}
