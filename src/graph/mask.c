/* mask.c: evaluates a predicate for 64x64 positions, a word at a time.
 *
 * Checks that lie close together share one window of their bitmap. A wide check is met by eroding
 * the window with doubling shifts, and a high one likewise, so the work grows with the logarithm of
 * a check's sides. */
#include "graph/graph.h"

enum {
    WINDOW_ROWS = GMI_BLOCK + GMI_CHECK_SIDE - 1,
    WINDOW_WORDS = GMI_CHECK_SIDE / 64 + 1,
};

/* Columns of words, so that loops run down contiguous memory. */
typedef struct bit_window {
    gm_rect box; /* of the checks */
    int32_t words, rows;
    int32_t span; /* a bit stands for this many cells, from its own on */
    uint64_t bits[WINDOW_WORDS + 1][WINDOW_ROWS];
} bit_window;

/* How many checks can share a window; sets its box. */
static size_t frame_checks(bit_window *window, const gmi_check *checks, size_t count) {
    gm_rect box = checks[0].area;
    size_t taken = 1;
    for (; taken < count && checks[taken].bitmap == checks[0].bitmap; taken++) {
        gm_rect area = checks[taken].area;
        gm_rect both = {gmi_min(box.x, area.x), gmi_min(box.y, area.y), 0, 0};
        both.width = gmi_max(box.x + box.width, area.x + area.width) - both.x;
        both.height = gmi_max(box.y + box.height, area.y + area.height) - both.y;
        if (both.width > GMI_CHECK_SIDE || both.height > GMI_CHECK_SIDE) break;
        box = both;
    }
    window->box = box;
    window->words = (box.width + 126) / 64;
    window->rows = GMI_BLOCK + box.height - 1;
    window->span = 1;
    return taken;
}

/* False if nothing in the window hinders. */
static bool load_window(bit_window *window, const gmi_scene *scene, int32_t bitmap, int32_t x,
                        int32_t y) {
    uint64_t hindered = 0;
    for (int32_t word = 0; word < window->words; word++) {
        uint64_t *column = window->bits[word];
        uint64_t all = UINT64_MAX;
        gmi_scene_read(scene, bitmap, x + window->box.x + 64 * word, y + window->box.y,
                       window->rows, column);
        for (int32_t row = 0, rows = window->rows; row < rows; row++) all &= column[row];
        hindered |= ~all & gmi_bit_span(0, window->box.width + 62 - 64 * word);
    }
    memset(window->bits[window->words], 0, (size_t)window->rows * sizeof(uint64_t));
    return hindered != 0;
}

/* into &= the 64 bits from `offset` on, in `count` rows from `top` on. */
static void meet_bits(uint64_t *into, const bit_window *window, int32_t offset, int32_t top,
                      int32_t count) {
    const uint64_t *low = window->bits[offset / 64] + top;
    const uint64_t *high = window->bits[offset / 64 + 1] + top;
    int shift = offset % 64;
    if (!shift)
        for (int32_t row = 0; row < count; row++) into[row] &= low[row];
    else
        for (int32_t row = 0; row < count; row++)
            into[row] &= low[row] >> shift | high[row] << (64 - shift);
}

static void meet_check(bit_window *window, gm_rect area, uint64_t *rows) {
    for (; window->span < 64 && 2 * window->span < area.width; window->span *= 2)
        for (int32_t word = 0; word < window->words; word++)
            meet_bits(window->bits[word], window, 64 * word + window->span, 0, window->rows);

    uint64_t tall[WINDOW_ROWS];
    uint64_t *into = area.height > 1 ? tall : rows;
    int32_t count = GMI_BLOCK + area.height - 1;
    int32_t left = area.x - window->box.x;
    int32_t last = left + area.width - window->span;
    if (into == tall) memset(tall, 255, (size_t)count * sizeof *tall);
    for (; left < last + window->span; left += window->span)
        meet_bits(into, window, gmi_min(left, last), area.y - window->box.y, count);
    if (into == rows) return;

    int32_t span = 1;
    for (; 2 * span < area.height; span *= 2) {
        count -= span;
        for (int32_t row = 0; row < count; row++) tall[row] &= tall[row + span];
    }
    const uint64_t *lower = tall + area.height - span;
    for (int32_t row = 0; row < GMI_BLOCK; row++) rows[row] &= tall[row] & lower[row];
}

static bool holds_nowhere(const uint64_t *rows) {
    uint64_t any = 0;
    for (int row = 0; row < GMI_BLOCK; row++) any |= rows[row];
    return !any;
}

static void meet_checks(const gmi_scene *scene, const gmi_check *checks, size_t count, int32_t x,
                        int32_t y, uint64_t *rows) {
    bit_window window;
    for (size_t done = 0; done < count && (!done || !holds_nowhere(rows));) {
        size_t taken = frame_checks(&window, checks + done, count - done);
        if (load_window(&window, scene, checks[done].bitmap, x, y))
            for (size_t i = done; i < done + taken; i++) meet_check(&window, checks[i].area, rows);
        done += taken;
    }
}

static void exempt_seeds(const gmi_graph *graph, const gmi_terms *terms, int32_t x, int32_t y,
                         uint64_t *rows) {
    uint64_t all = UINT64_MAX;
    for (int row = 0; row < GMI_BLOCK; row++) all &= rows[row];
    if (all == UINT64_MAX) return;
    uint64_t seeds[GMI_BLOCK] = {0};
    uint64_t allowed[GMI_BLOCK];
    for (size_t i = 0; i < graph->scene->unstopped.count; i++)
        gmi_place_rows(graph, &graph->scene->unstopped, i, terms->seed_pose, (gm_cell){x, y},
                       GMI_BLOCK, seeds);
    if (holds_nowhere(seeds)) return;
    gmi_predicate_rows(graph, terms->seed_predicate, x, y, allowed);
    for (int row = 0; row < GMI_BLOCK; row++) rows[row] |= seeds[row] & allowed[row];
}

void gmi_predicate_rows(const gmi_graph *graph, int32_t index, int32_t x, int32_t y,
                        uint64_t rows[GMI_BLOCK]) {
    const gmi_predicate *predicate = &graph->predicates.list.items[index];
    const gmi_terms *terms = &predicate->terms;
    memset(rows, 255, GMI_BLOCK * sizeof *rows);
    meet_checks(graph->scene, graph->predicates.checks.items + predicate->first, predicate->count,
                x, y, rows);
    if (terms->rows != GM_ALL_ROWS)
        for (int row = (y + (terms->rows == GM_EVEN_ROWS)) & 1; row < GMI_BLOCK; row += 2)
            rows[row] = 0;
    for (int which = 0; which < GMI_PARTS; which++) {
        const gmi_part *part = &terms->parts[which];
        uint64_t negation = which == GMI_PART_UNLESS ? UINT64_MAX : 0;
        for (int32_t i = 0; i < part->count && !holds_nowhere(rows); i++) {
            uint64_t other[GMI_BLOCK];
            gmi_predicate_rows(graph, part->predicate, x + part->at.x + i * part->stride.x,
                               y + part->at.y + i * part->stride.y, other);
            for (int row = 0; row < GMI_BLOCK; row++) rows[row] &= other[row] ^ negation;
        }
    }
    if (terms->exempts_seeds) exempt_seeds(graph, terms, x, y, rows);
}
