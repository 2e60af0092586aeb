/* mask.c: evaluates a predicate for 64x64 positions, a word at a time.
 *
 * Checks that lie close together share one window of their bitmap. A wide check is met by eroding
 * the window with doubling shifts, and a high one likewise, so the work grows with the logarithm of
 * a check's sides. */
#include "graph/windows.h"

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
static bool load_window(bit_window *window, const gmi_scene *scene, int32_t bitmap, gmi_layer layer,
                        int32_t x, int32_t y) {
    uint64_t hindered = 0;
    for (int32_t word = 0; word < window->words; word++) {
        uint64_t *column = window->bits[word];
        uint64_t all = UINT64_MAX;
        gmi_scene_read(scene, bitmap, layer,
                       (gm_cell){x + window->box.x + 64 * word, y + window->box.y}, window->rows,
                       column);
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

static void meet_checks(const gmi_scene *scene, const gmi_check *checks, size_t count,
                        gmi_layer layer, int32_t x, int32_t y, uint64_t *rows) {
    bit_window window;
    for (size_t done = 0; done < count && (!done || !holds_nowhere(rows));) {
        size_t taken = frame_checks(&window, checks + done, count - done);
        if (load_window(&window, scene, checks[done].bitmap, layer, x, y))
            for (size_t i = done; i < done + taken; i++) meet_check(&window, checks[i].area, rows);
        done += taken;
    }
}

static void meet_rows(uint64_t *restrict rows, const uint64_t *restrict other, uint64_t negation) {
    for (int row = 0; row < GMI_BLOCK; row++) rows[row] &= other[row] ^ negation;
}

static void meet_parity(gm_rows wanted, gm_cell corner, uint64_t *rows) {
    bool by_rows = wanted == GM_EVEN_ROWS || wanted == GM_ODD_ROWS;
    int odd = wanted == GM_ODD_ROWS || wanted == GM_ODD_COLUMNS;
    uint64_t columns = (uint64_t)0x5555555555555555U << ((corner.x + odd) & 1);
    for (int row = 0; row < GMI_BLOCK; row++)
        rows[row] &= !by_rows ? columns : ((corner.y + row) & 1) == odd ? UINT64_MAX : 0;
}

/* Sets the bits of those positions in `asked` that a cost grid lists. */
static void set_listed_cells(const gm_map *map, const double *grid, int32_t z, gm_cell corner,
                             const uint64_t *asked, uint64_t *listed) {
    for (int row = 0; row < GMI_BLOCK; row++) {
        for (uint64_t bits = asked[row]; bits; bits &= bits - 1) {
            gm_cell at = {corner.x + gmi_lowest_bit(bits), corner.y + row};
            if (gmi_map_has(map, at.x, at.y) &&
                gmi_is_listed_cost(grid[gmi_map_index_in(map, at.x, at.y, z)]))
                listed[row] |= bits & -bits;
        }
    }
}

static void meet_unstopped(const gmi_graph *graph, int32_t pose, gmi_layer layer, gm_cell corner,
                           uint64_t *rows) {
    const gmi_places *places = &graph->scene->unstopped;
    /* A forward flood that serves a search from goals begins everywhere. */
    if (places->are_goals != graph->net.reverse) return;
    uint64_t spared[GMI_BLOCK] = {0};
    bool spares = gmi_scene_spares(graph->scene, gmi_layer_values(layer));
    if (spares && places->everywhere) return;
    if (spares && places->cost_grid)
        set_listed_cells(graph->scene->map, places->cost_grid, gmi_layer_z(layer), corner, rows,
                         spared);
    size_t count = spares ? places->count : 0;
    for (size_t i = 0; i < count; i++) {
        int32_t z = gmi_layer_z(layer);
        if (gmi_place_z(places, i) != GMI_EVERY_Z && gmi_place_z(places, i) != z) continue;
        gmi_places here = *places; /* so that sight is judged on this floor */
        here.items += i;
        here.zs = &z;
        gmi_place_rows(graph, &here, 0, pose, corner, GMI_BLOCK, spared);
    }
    meet_rows(rows, spared, 0);
}

/* Neighbours mostly touch alike, so the fit in the last layer that came out is kept. */
static void meet_landings(const gmi_graph *graph, int32_t pose, gmi_layer layer, gm_cell corner,
                          uint64_t *rows) {
    uint64_t fits[GMI_BLOCK];
    gmi_layer known = layer;
    gmi_predicate_rows_in(graph, graph->bodies[pose].fit, layer, corner, fits);
    meet_rows(rows, fits, 0);
    for (int row = 0; row < GMI_BLOCK; row++) {
        for (uint64_t bits = rows[row]; bits; bits &= bits - 1) {
            gm_place at = {corner.x + gmi_lowest_bit(bits), corner.y + row, pose};
            gmi_layer after = layer;
            bool lands = gmi_scene_touch(graph->scene, at, &after);
            if (lands && after != layer && after != known) {
                known = after;
                gmi_predicate_rows_in(graph, graph->bodies[pose].fit, known, corner, fits);
            }
            if (!lands || (after != layer && !(fits[row] & bits & -bits)))
                rows[row] ^= bits & -bits;
        }
    }
}

static void meet_predicate(const gmi_graph *graph, int32_t index, gmi_layer layer, gm_cell corner,
                           uint64_t *rows);

static void meet_leads(const gmi_graph *graph, const gmi_term *term, gmi_layer layer,
                       gm_cell corner, uint64_t *rows) {
    uint64_t going[GMI_BLOCK];
    uint64_t landing[GMI_BLOCK];
    memcpy(going, rows, sizeof going);
    memset(rows, 0, sizeof going);
    for (int32_t i = 0; i < term->count && !holds_nowhere(going); i++) {
        memcpy(landing, going, sizeof going);
        meet_predicate(graph, term->other, layer, corner, landing);
        for (int row = 0; row < GMI_BLOCK; row++) rows[row] |= landing[row];
        meet_rows(going, landing, UINT64_MAX);
        meet_predicate(graph, term->index, layer, corner, going);
        corner = (gm_cell){corner.x + term->stride.x, corner.y + term->stride.y};
    }
}

/* `corner` has the term's `at` added. False if the term holds nowhere, whatever `rows` then has. */
static bool meet_term(const gmi_graph *graph, const gmi_term *term, gmi_layer layer, gm_cell corner,
                      uint64_t *rows) {
    const gmi_rulebook *book = &graph->scene->book;
    uint64_t other[GMI_BLOCK];
    switch ((gmi_term_kind)term->kind) {
    case GMI_TERM_CONDITION:
        return gmi_counters_meet(&book->counters, gmi_layer_values(layer),
                                 book->move_conditions.items[term->index]);
    case GMI_TERM_PARITY:
        meet_parity((gm_rows)term->index, corner, rows);
        break;
    case GMI_TERM_HOLDS:
        if (!gmi_scene_shift(graph->scene, term->other, &layer)) return false;
        for (int32_t i = 0; i < term->count && !holds_nowhere(rows); i++) {
            meet_predicate(graph, term->index, layer, corner, rows);
            corner = (gm_cell){corner.x + term->stride.x, corner.y + term->stride.y};
        }
        break;
    case GMI_TERM_FAILS:
        memcpy(other, rows, sizeof other);
        meet_predicate(graph, term->index, layer, corner, other);
        meet_rows(rows, other, UINT64_MAX);
        break;
    case GMI_TERM_RISE:
        gmi_meet_rise(graph, term->index, term->other, layer, corner, rows);
        break;
    case GMI_TERM_UNSTOPPED:
        meet_unstopped(graph, term->index, layer, corner, rows);
        break;
    case GMI_TERM_LANDS:
        meet_landings(graph, term->index, layer, corner, rows);
        break;
    case GMI_TERM_LEADS:
        meet_leads(graph, term, layer, corner, rows);
        break;
    }
    return true;
}

/* Clears the bits of the positions where a predicate does not hold. */
static void meet_predicate(const gmi_graph *graph, int32_t index, gmi_layer layer, gm_cell corner,
                           uint64_t *rows) {
    if (index == GMI_NONE) return;
    const gmi_predicates *all = &graph->predicates;
    const gmi_predicate *predicate = &all->list.items[index];
    meet_checks(graph->scene, all->checks.items + predicate->first, predicate->count, layer,
                corner.x, corner.y, rows);
    for (size_t i = 0; i < predicate->term_count && !holds_nowhere(rows); i++) {
        const gmi_term *term = &all->terms.items[predicate->first_term + i];
        gm_cell moved = {corner.x + term->at.x, corner.y + term->at.y};
        if (!meet_term(graph, term, layer, moved, rows)) memset(rows, 0, GMI_BLOCK * sizeof *rows);
    }
}

void gmi_predicate_rows_in(const gmi_graph *graph, int32_t index, gmi_layer layer, gm_cell corner,
                           uint64_t rows[GMI_BLOCK]) {
    memset(rows, 255, GMI_BLOCK * sizeof *rows);
    meet_predicate(graph, index, layer, corner, rows);
}
