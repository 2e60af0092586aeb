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
#define MOVED(high, low, shift, narrow)                                                            \
    ((high) << (shift)->up >> ((narrow) ? (shift)->down : 0) |                                     \
     ((low) >> (shift)->down & ((narrow) ? 0 : UINT64_MAX)))
#define MOVED_VECTOR(words, shift, at, k, narrow)                                                  \
    MOVED(VECTOR_AT((words) + (shift)->high, at, k), VECTOR_AT((words) + (shift)->low, at, k),     \
          shift, narrow)

GMI_INLINE gmi_board_shift shift_of(const gmi_board *board, int32_t sheet, int32_t dx, int32_t dy,
                                    bool narrow) {
    int32_t same = sheet * board->sheet - dy;
    if (narrow)
        return (gmi_board_shift){same, same, (uint64_t)gmi_max(dx, 0), (uint64_t)gmi_max(-dx, 0)};
    return (gmi_board_shift){dx < 0 ? same + board->stride : same,
                             dx > 0 ? same - board->stride : same, (uint64_t)(dx & 63),
                             (uint64_t)(-dx & 63)};
}

GMI_INLINE gmi_board_pass pass_of(const gmi_board *board, int32_t index, bool narrow) {
    const gmi_board_step *step = &board->frame->steps[index];
    return (gmi_board_pass){shift_of(board, step->from, step->dx, step->dy, narrow),
                            (uint32_t)gmi_board_stencil_sheet(board, step->stencil),
                            gmi_board_delay(board, step)};
}

static size_t level_words(const gmi_board *board) {
    return (size_t)board->pose_count * (size_t)board->sheet;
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
        for (int32_t row = 0; !flipped && row < area.height; row++) column[row] &= inside;
        for (int32_t low = 0, high = area.height - 1; flipped && low <= high; low++, high--) {
            uint64_t first = column[low] & inside;
            column[low] = column[high] & inside;
            column[high] = first;
        }
    }
}

GMI_INLINE void find_masks(gmi_board *board, bool narrow) {
    const uint64_t *open = board->words.items + gmi_board_open_sheet(board);
    for (int32_t i = 0; i < board->frame->stencil_count; i++) {
        uint64_t *mask = board->words.items + gmi_board_stencil_sheet(board, i);
        uint64_t none_yet = UINT64_MAX;
        for (gmi_stencil left = board->frame->stencils[i]; left; left &= left - 1, none_yet = 0) {
            int bit = gmi_lowest_bit(left);
            gmi_board_shift shift =
                shift_of(board, 0, GMI_BOARD_REACH - bit % 8, GMI_BOARD_REACH - bit / 8, narrow);
            for (ptrdiff_t at = 0, end = board->sheet; at < end; at += GMI_BOARD_CHUNK)
                for (int k = 0; k < CHUNK_VECTORS; k++)
                    VECTOR_AT(mask, at, k) = (VECTOR_AT(mask, at, k) | none_yet) &
                                             MOVED_VECTOR(open, &shift, at, k, narrow);
        }
    }
}

/* Adds what the steps with slack reach to some words of a level. Returns whether any is new. */
GMI_INLINE bool gather_level(gmi_board *board, int32_t level, gmi_board_span span, bool narrow) {
    const gmi_board_frame *frame = board->frame;
    uint64_t *words = board->words.items;
    const uint32_t *levels = board->levels + 1;
    ptrdiff_t length = (span.end - span.first + GMI_BOARD_CHUNK - 1) & -GMI_BOARD_CHUNK;
    ptrdiff_t first = gmi_min(span.first, board->sheet - (int32_t)length);
    word_vector added = {0};
    const gmi_board_pass *passes = board->passes;
    for (int32_t pose = 0; pose < board->pose_count; pose++) {
        const gmi_board_pass *end = board->passes + frame->gathered_ends[pose];
        uint64_t *sheet = words + gmi_board_level_sheet(board, level, pose);
        for (ptrdiff_t at = first; end > passes && at < first + length; at += GMI_BOARD_CHUNK) {
            word_vector reached[CHUNK_VECTORS] = {0};
            for (const gmi_board_pass *pass = passes; pass < end; pass++) {
                const uint64_t *from = words + levels[gmi_max(level - pass->delay, -1)];
                for (int k = 0; k < CHUNK_VECTORS; k++)
                    reached[k] |= MOVED_VECTOR(from, &pass->shift, at, k, narrow) &
                                  VECTOR_AT(words + pass->mask, at, k);
            }
            for (int k = 0; k < CHUNK_VECTORS; k++) {
                added |= reached[k] & ~VECTOR_AT(sheet, at, k);
                VECTOR_AT(sheet, at, k) |= reached[k];
            }
        }
        passes = end;
    }
    uint64_t each[VECTOR_WORDS];
    uint64_t any = 0;
    memcpy(each, &added, sizeof each);
    for (int k = 0; k < VECTOR_WORDS; k++) any |= each[k];
    return any != 0;
}

/* Closes a level under the steps without slack, none of which leads north or west. `each` is how
 * many other steps every pose has, or negative if they differ. */
GMI_INLINE void sweep_poses(gmi_board *board, int32_t level, gmi_board_span span, int count,
                            int each, bool narrow) {
    uint64_t *words = board->words.items;
    const gmi_board_frame *frame = board->frame;
    gmi_board_sweep sweeps[GMI_BOARD_POSES];
    const uint64_t *souths[GMI_BOARD_POSES];
    const uint64_t *easts[GMI_BOARD_POSES];
    uint64_t *sheets[GMI_BOARD_POSES];
    uint64_t above[GMI_BOARD_POSES];
    gmi_board_pass others[GMI_BOARD_STEPS];
    const uint64_t *from = words + gmi_board_level_sheet(board, level, 0);
    for (int i = 0; i < count; i++) {
        sweeps[i] = frame->sweeps[i];
        souths[i] = words + gmi_board_stencil_sheet(board, sweeps[i].south);
        easts[i] = words + gmi_board_stencil_sheet(board, sweeps[i].east);
        sheets[i] = words + gmi_board_level_sheet(board, level, sweeps[i].pose);
        above[i] = 0;
    }
    for (int i = 0; i < (each < 0 ? frame->other_count : each * count); i++)
        others[i] = pass_of(board, frame->others[i], narrow);
    for (ptrdiff_t at = span.first, stride = board->stride; at < span.end; at++) {
        for (int i = 0; i < count; i++) {
            uint64_t east = easts[i][at];
            uint64_t word = sheets[i][at] | (above[i] & souths[i][at]);
            if (!narrow) word |= sheets[i][at - stride] >> 63 & east;
            int first = each < 0 ? sweeps[i].others : i * each;
            for (int k = first; k < (each < 0 ? sweeps[i].others_end : first + each); k++) {
                const gmi_board_shift *shift = &others[k].shift;
                word |= MOVED(from[shift->high + at], from[shift->low + at], shift, narrow) &
                        words[others[k].mask + at];
            }
            /* A sum carries each bit to the end of its run of legal steps. */
            uint64_t runs = east | word;
            above[i] = sheets[i][at] = word | (runs & ~(runs + word));
        }
    }
}

/* With the commonest counts as constants, a sweep stays in registers. */
GMI_INLINE void sweep_level(gmi_board *board, int32_t level, gmi_board_span span, bool narrow) {
    const gmi_board_frame *frame = board->frame;
    int count = frame->sweep_count;
    if (count == 1 && !frame->other_count)
        sweep_poses(board, level, span, 1, 0, narrow);
    else if (count == 2 && !frame->other_count)
        sweep_poses(board, level, span, 2, 0, narrow);
    else if (count == 2 && frame->other_count == 2 && frame->sweeps[0].others_end == 1)
        sweep_poses(board, level, span, 2, 1, narrow);
    else if (count)
        sweep_poses(board, level, span, count, -1, narrow);
}

/* Inlined, since after a call GCC forgets to clear the upper halves of the vectors, and the next
 * instruction of SSE then stalls for a fifth of a short query. */
GMI_INLINE bool add_sources(gmi_board *board, int32_t level) {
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

GMI_INLINE void find_level_as(gmi_board *board, gmi_board_span span, bool narrow) {
    int32_t level = board->level_count++;
    size_t before = gmi_board_level_sheet(board, level - 1, 0);
    size_t size = level_words(board);
    uint64_t *words = board->words.items;
    uint64_t *copy = words + board->words.count;
    board->levels[level + 1] = (uint32_t)board->words.count;
    for (size_t at = 0; at < size; at += GMI_BOARD_CHUNK)
        for (int k = 0; k < CHUNK_VECTORS; k++)
            VECTOR_AT(copy, at, k) = VECTOR_AT(words + before, at, k);
    if (level == 0) find_masks(board, narrow);
    for (int32_t i = 0; level == 1 && i < board->frame->gathered_ends[board->pose_count - 1]; i++)
        board->passes[i] = pass_of(board, board->frame->gathered[i], narrow);
    bool grew = level && gather_level(board, level, span, narrow);
    if (level <= board->last_source_level) grew |= add_sources(board, level);
    if (grew) sweep_level(board, level, span, narrow);
    if (grew)
        board->words.count += size;
    else
        board->levels[level + 1] = (uint32_t)before;
}

GMI_INLINE void find_level(gmi_board *board, gmi_board_span rows) {
    if (gmi_board_is_narrow(board))
        find_level_as(board, rows, true);
    else
        find_level_as(board, (gmi_board_span){0, board->sheet}, false);
}

#ifdef GMI_HAS_AVX
/* The same code, on wider vectors. */
GMI_AVX2_TARGET static void find_level_with_avx2(gmi_board *board, gmi_board_span rows) {
    find_level(board, rows);
}
#endif

bool gmi_board_advance(gmi_board *board, const gmi_cache *cache, gmi_board_span rows) {
    size_t needed = board->words.count + level_words(board) + (size_t)board->padding;
    if (!GMI_RESERVE(cache->scene.allocator, board->words, needed)) return false;
#ifdef GMI_HAS_AVX
    if (cache->kernels != &gmi_portable_kernels) {
        find_level_with_avx2(board, rows);
        return true;
    }
#endif
    find_level(board, rows);
    return true;
}

bool gmi_board_load(gmi_board *board, const gmi_cache *cache, gm_rect area) {
    int32_t reach = board->frame->reach;
    board->area = area;
    board->stride = area.height + reach;
    board->sheet = gmi_board_sheet_words(area, reach);
    board->padding = (board->stride + reach + GMI_BOARD_CHUNK - 1) & -GMI_BOARD_CHUNK;
    board->level_count = 0;
    size_t level = level_words(board);
    size_t empty = gmi_board_stencil_sheet(board, board->frame->stencil_count);
    /* A step reads up to the padding before the first level, and a sheet is nearly that long. */
    size_t count = empty + level + GMI_BOARD_CHUNK;
    if (!GMI_RESERVE(cache->scene.allocator, board->words, count + LEVELS_AT_FIRST * level))
        return false;
    board->words.count = count;
    board->levels[0] = (uint32_t)empty;
    memset(board->words.items, 0, count * sizeof *board->words.items);
    read_walls(board, &cache->scene);
    return true;
}
