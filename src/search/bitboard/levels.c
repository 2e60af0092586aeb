/* levels.c: reads a window of the map, and finds one level after another in it. */
#include "search/bitboard/bitboard.h"

#include "kernel/targets.h"

enum { LEVELS_AT_FIRST = 3 };

#if defined(__GNUC__) && !defined(GM_NO_SIMD)
typedef uint64_t word_vector __attribute__((vector_size(32), aligned(8), may_alias));
#else
typedef uint64_t word_vector;
#endif
enum {
    VECTOR_WORDS = sizeof(word_vector) / sizeof(uint64_t),
    CHUNK_VECTORS = GMI_BOARD_CHUNK / VECTOR_WORDS
};

/* Macros, since a function may not return a vector that is wider than the build's. */
#define VECTOR_AT(words, at, k) (*(word_vector *)((words) + (at) + (k)*VECTOR_WORDS))
#define MOVED_VECTOR(moved, at, k)                                                                 \
    (VECTOR_AT((moved)->high, at, k) << (moved)->up |                                              \
     VECTOR_AT((moved)->low, at, k) >> (moved)->down)

/* A sheet as it looks after a step. A word is made of the ends of two, `low` being to the west. */
typedef struct moved_sheet {
    const uint64_t *high, *low;
    const uint64_t *mask; /* where the step may arrive */
    uint64_t up, down;    /* what the two are shifted by */
} moved_sheet;

GMI_INLINE moved_sheet move_sheet(const gmi_board *board, size_t sheet, int32_t dx, int32_t dy) {
    const uint64_t *same = board->words.items + sheet - dy;
    return (moved_sheet){dx < 0 ? same + board->stride : same, dx > 0 ? same - board->stride : same,
                         NULL, (uint64_t)(dx & 63), (uint64_t)(-dx & 63)};
}

GMI_INLINE moved_sheet take_step(const gmi_board *board, const gmi_board_step *step,
                                 int32_t level) {
    moved_sheet moved =
        move_sheet(board, gmi_board_level_sheet(board, level, step->from), step->dx, step->dy);
    moved.mask = board->words.items + gmi_board_stencil_sheet(board, step->stencil);
    return moved;
}

GMI_INLINE uint64_t moved_word(const moved_sheet *moved, ptrdiff_t at) {
    return moved->high[at] << moved->up | moved->low[at] >> moved->down;
}

static int32_t columns_of(gm_rect area, int32_t reach) {
    return (area.width + reach + 63) / 64;
}

int32_t gmi_board_sheet_words(gm_rect area, int32_t reach) {
    return (columns_of(area, reach) * (area.height + reach) + GMI_BOARD_CHUNK - 1) &
           -GMI_BOARD_CHUNK;
}

static void read_walls(gmi_board *board, const gmi_scene *scene) {
    gm_rect area = board->area;
    bool flipped = board->frame->flipped;
    int32_t top = flipped ? -(area.y + area.height - 1) : area.y;
    uint64_t *column = board->words.items + gmi_board_open_sheet(board);
    for (int32_t x = 0; x < area.width; x += 64, column += board->stride) {
        gmi_scene_read(scene, GMI_BITMAP_NO_WALL, 0, (gm_cell){area.x + x, top}, area.height,
                       column);
        uint64_t inside = gmi_bit_span(0, area.width - 1 - x);
        for (int32_t low = 0, high = area.height - 1; low <= high; low++, high--) {
            uint64_t first = column[low] & inside;
            uint64_t last = column[high] & inside;
            column[low] = flipped ? last : first;
            column[high] = flipped ? first : last;
        }
    }
}

GMI_INLINE void find_masks(gmi_board *board) {
    for (int32_t i = 0; i < board->frame->stencil_count; i++) {
        uint64_t *mask = board->words.items + gmi_board_stencil_sheet(board, i);
        uint64_t none_yet = UINT64_MAX;
        for (gmi_stencil left = board->frame->stencils[i]; left; left &= left - 1, none_yet = 0) {
            int bit = gmi_lowest_bit(left);
            moved_sheet open = move_sheet(board, gmi_board_open_sheet(board),
                                          GMI_BOARD_REACH - bit % 8, GMI_BOARD_REACH - bit / 8);
            for (ptrdiff_t at = 0, end = board->sheet; at < end; at += GMI_BOARD_CHUNK)
                for (int k = 0; k < CHUNK_VECTORS; k++)
                    VECTOR_AT(mask, at, k) =
                        (VECTOR_AT(mask, at, k) | none_yet) & MOVED_VECTOR(&open, at, k);
        }
    }
}

/* Writes a pose's sheet of the newest level: what it had before, and what steps with slack add.
 * Returns whether they add any. */
GMI_INLINE bool gather_sheet(uint64_t *sheet, const uint64_t *before, ptrdiff_t words,
                             const moved_sheet *steps, int count) {
    word_vector added = {0};
    for (ptrdiff_t at = 0; at < words; at += GMI_BOARD_CHUNK) {
        word_vector reached[CHUNK_VECTORS];
        for (int k = 0; k < CHUNK_VECTORS; k++) reached[k] = VECTOR_AT(before, at, k);
        for (const moved_sheet *step = steps; step < steps + count; step++)
            for (int k = 0; k < CHUNK_VECTORS; k++)
                reached[k] |= MOVED_VECTOR(step, at, k) & VECTOR_AT(step->mask, at, k);
        for (int k = 0; k < CHUNK_VECTORS; k++) {
            added |= reached[k] ^ VECTOR_AT(before, at, k);
            VECTOR_AT(sheet, at, k) = reached[k];
        }
    }
    uint64_t each[VECTOR_WORDS];
    uint64_t any = 0;
    memcpy(each, &added, sizeof each);
    for (int k = 0; k < VECTOR_WORDS; k++) any |= each[k];
    return any != 0;
}

GMI_INLINE bool gather_level(gmi_board *board, int32_t level, size_t before) {
    const gmi_board_step *step = board->frame->steps;
    const gmi_board_step *end = step + board->step_count;
    uint64_t *words = board->words.items;
    uint32_t unwritten = (1U << board->pose_count) - 1;
    bool grew = false;
    while (unwritten) {
        int32_t pose = step < end ? step->to : gmi_lowest_bit(unwritten);
        moved_sheet steps[GMI_BOARD_STEPS];
        int count = 0;
        for (; step < end && step->to == pose; step++) {
            int32_t from = level - board->delays[step - board->frame->steps];
            if (from < level && gmi_board_level_grew(board, from))
                steps[count++] = take_step(board, step, from);
        }
        grew |= gather_sheet(words + gmi_board_level_sheet(board, level, pose),
                             words + before + pose * board->sheet, board->sheet, steps, count);
        unwritten ^= 1U << pose;
    }
    return grew;
}

/* The steps without slack into one pose. Its own steps south and east are kept apart, since they
 * make long chains. */
typedef struct swept_pose {
    uint64_t *sheet;
    const uint64_t *south, *east; /* masks */
    const moved_sheet *others, *others_end;
} swept_pose;

GMI_INLINE void sweep_poses(const gmi_board *board, const swept_pose *poses, int count) {
    uint64_t above[GMI_BOARD_POSES] = {0};
    for (ptrdiff_t at = 0, end = board->sheet, stride = board->stride; at < end; at++) {
        for (int i = 0; i < count; i++) {
            const swept_pose *pose = &poses[i];
            uint64_t east = pose->east[at];
            uint64_t word = pose->sheet[at] | (pose->sheet[at - stride] >> 63 & east);
            for (const moved_sheet *step = pose->others; step < pose->others_end; step++)
                word |= moved_word(step, at) & step->mask[at];
            word |= above[i] & pose->south[at];
            /* A sum carries each bit to the end of its run of legal steps. */
            uint64_t runs = east | word;
            above[i] = pose->sheet[at] = word | (runs & ~(runs + word));
        }
    }
}

/* Closes a level under the steps without slack, none of which leads north or west. */
GMI_INLINE void sweep_level(gmi_board *board, int32_t level) {
    uint64_t *words = board->words.items;
    const uint64_t *nowhere = words + gmi_board_stencil_sheet(board, board->frame->stencil_count);
    moved_sheet others[GMI_BOARD_STEPS];
    moved_sheet *other = others;
    swept_pose poses[GMI_BOARD_POSES];
    int count = 0;
    for (int32_t i = 0; i < board->step_count; i++) {
        const gmi_board_step *step = &board->frame->steps[i];
        if (step->slack) continue;
        uint64_t *sheet = words + gmi_board_level_sheet(board, level, step->to);
        if (!count || poses[count - 1].sheet != sheet)
            poses[count++] = (swept_pose){sheet, nowhere, nowhere, other, other};
        swept_pose *pose = &poses[count - 1];
        moved_sheet moved = take_step(board, step, level);
        bool is_unit = step->from == step->to && step->dx + step->dy == 1;
        if (is_unit && step->dx)
            pose->east = moved.mask;
        else if (is_unit && pose->south == nowhere)
            pose->south = moved.mask;
        else
            *other++ = moved;
        pose->others_end = other;
    }
    if (count == 1)
        sweep_poses(board, poses, 1);
    else if (count == 2)
        sweep_poses(board, poses, 2);
    else if (count)
        sweep_poses(board, poses, count);
}

static bool add_sources(gmi_board *board, int32_t level) {
    bool grew = false;
    for (int32_t i = 0; i < board->sources.count; i++) {
        const gmi_board_end *source = &board->sources.items[i];
        size_t sheet = gmi_board_level_sheet(board, level, source->pose);
        if (source->behind != level * board->quantum) continue;
        board->words.items[sheet + (size_t)gmi_board_word(board, source->anchor)] |=
            (uint64_t)1 << ((source->anchor.x - board->area.x) & 63);
        grew = true;
    }
    return grew;
}

/* The level before the first is empty, and follows the stencils. */
GMI_INLINE void find_level(gmi_board *board) {
    int32_t level = board->level_count++;
    size_t before = level ? board->levels[level - 1]
                          : gmi_board_stencil_sheet(board, board->frame->stencil_count);
    board->levels[level] = (uint32_t)board->words.count;
    if (!level) find_masks(board);
    bool grew = gather_level(board, level, before);
    grew |= add_sources(board, level);
    if (grew && board->frame->credit) sweep_level(board, level);
    if (grew || !level)
        board->words.count += (size_t)(board->pose_count * board->sheet);
    else
        board->levels[level] = (uint32_t)before;
}

#ifdef GMI_HAS_AVX
/* The same code; the compiler takes four words at once. */
GMI_AVX2_TARGET static void find_level_with_avx2(gmi_board *board) {
    find_level(board);
}
#endif

bool gmi_board_advance(gmi_board *board, const gmi_cache *cache) {
    size_t needed =
        board->words.count + (size_t)(board->pose_count * board->sheet + board->padding);
    if (!GMI_RESERVE(cache->scene.allocator, board->words, needed)) return false;
#ifdef GMI_HAS_AVX
    if (cache->kernels != &gmi_portable_kernels) {
        find_level_with_avx2(board);
        return true;
    }
#endif
    find_level(board);
    return true;
}

bool gmi_board_load(gmi_board *board, const gmi_cache *cache, gm_rect area) {
    int32_t reach = board->frame->reach;
    board->area = area;
    board->stride = area.height + reach;
    board->sheet = gmi_board_sheet_words(area, reach);
    board->padding = (board->stride + reach + GMI_BOARD_CHUNK - 1) & -GMI_BOARD_CHUNK;
    board->level_count = 0;
    size_t level = (size_t)(board->pose_count * board->sheet);
    size_t empty = gmi_board_stencil_sheet(board, board->frame->stencil_count);
    /* A step reads up to the padding before the first level, and a sheet is nearly that long. */
    size_t count = empty + level + GMI_BOARD_CHUNK;
    if (!GMI_RESERVE(cache->scene.allocator, board->words, count + LEVELS_AT_FIRST * level))
        return false;
    board->words.count = count;
    memset(board->words.items, 0, count * sizeof *board->words.items);
    read_walls(board, &cache->scene);
    return true;
}
