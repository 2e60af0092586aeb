#include "check/referee.h"

#include "base/table.h"
#include "common/decimal.h"

#include <math.h>
#include <stdlib.h>

static const gmi_foul no_foul = {GMI_FOUL_NONE, {0, 0}, 0};

static gmi_foul foul_at(gmi_foul_kind kind, int32_t x, int32_t y) {
    return (gmi_foul){kind, {x, y}, 0};
}

/* ---- Prices and symbols ---- */

/* No cell has the key 0, which goes to whatever is not a cost. */
static uint64_t key_of_price(double price) {
    uint64_t key = 0;
    if (price > 0) memcpy(&key, &price, sizeof key);
    return price >= 0 ? key + 1 : 0;
}

static uint64_t key_of_number_in(const char *symbol) {
    double number = 0;
    return gmi_parse_decimal(symbol, strlen(symbol), &number) ? key_of_price(number) : 0;
}

static uint64_t key_of_symbol(const char *symbol) {
    uint64_t hash = 0;
    for (; *symbol; symbol++) hash = gmi_hash_step(hash, (uint8_t)*symbol);
    return hash >> 1;
}

static uint64_t key_of_rule_number(const void *piece, size_t index) {
    return key_of_number_in(gm_piece_terrain(piece, index)->symbol);
}

static uint64_t key_of_rule_symbol(const void *piece, size_t index) {
    return key_of_symbol(gm_piece_terrain(piece, index)->symbol);
}

static bool symbol_names_cell(const char *symbol, const gmi_kind *kind, double cost) {
    if (strcmp(symbol, GM_ANY_WALL) == 0) return cost == GM_WALL;
    if (kind->symbol[0]) return strcmp(symbol, kind->symbol) == 0;
    return key_of_number_in(symbol) == key_of_price(cost);
}

/* A later rule wins, but a pose's own outranks one for all. `pose` is GM_ANY_POSE for a cell that
 * is not under the footprint. */
static double price_of_cell(const gmi_referee *referee, const gmi_tally *tally, int32_t pose,
                            size_t index) {
    const gmi_kind *kind = &referee->map->kinds[referee->map->cells[index]];
    double cost = gmi_map_cost(referee->map, index);
    if (!referee->named_rules.count) return cost;
    uint64_t key = kind->symbol[0] ? key_of_symbol(kind->symbol) : key_of_price(cost);
    const gmi_lookup candidates[] = {
        gmi_lookup_between(kind->symbol[0] ? referee->named_rules : referee->numeric_rules, key,
                           key),
        referee->wall_rules};
    double price = cost;
    uint64_t best = 0;
    for (int list = 0; list < 1 + (cost == GM_WALL); list++) {
        for (size_t i = 0; i < candidates[list].count; i++) {
            size_t item = candidates[list].entries[i].item;
            const gm_terrain_rule *rule = gm_piece_terrain(referee->piece, item);
            uint64_t rank = (uint64_t)(rule->pose != GM_ANY_POSE) << 32 | (item + 1);
            if (rank < best || (rule->pose != GM_ANY_POSE && rule->pose != pose) ||
                !symbol_names_cell(rule->symbol, kind, cost) ||
                gmi_tally_fails(tally, gm_piece_terrain_condition(referee->piece, item)) >= 0)
                continue;
            best = rank;
            price = rule->cost;
        }
    }
    return price;
}

bool gmi_referee_open(gmi_referee *referee, const gmi_plan_terms *terms) {
    const gm_map *map = terms->map;
    const gm_piece *piece = terms->piece;
    *referee = (gmi_referee){.terms = terms, .map = map, .piece = piece};
    for (int32_t kind = 0; kind < map->kind_limit; kind++)
        referee->has_arrows |= map->counts[kind] && map->kinds[kind].arrow;
    size_t count = 0;
    while (gm_piece_terrain(piece, count)) count++;
    if (!gmi_lookup_fill(&referee->named_rules, &map->allocator, count, key_of_rule_symbol, piece))
        return false;
    uint64_t walls = key_of_symbol(GM_ANY_WALL);
    referee->wall_rules = gmi_lookup_between(referee->named_rules, walls, walls);
    return gmi_lookup_fill(&referee->numeric_rules, &map->allocator, count, key_of_rule_number,
                           piece);
}

void gmi_referee_close(gmi_referee *referee) {
    if (!referee->map) return;
    gmi_release(&referee->map->allocator, referee->named_rules.entries);
    gmi_release(&referee->map->allocator, referee->numeric_rules.entries);
}

/* ---- Walls, terrain and ground ---- */

/* The first cell after x, up to the run's last + 1, that may differ from it in more than height. */
static int32_t skip_alike_cells(const gm_map *map, gmi_region_run run, int32_t layer, int32_t x) {
    const uint8_t *row = map->cells + gmi_map_index_in(map, 0, run.y, layer);
    uint8_t kind = row[x++];
    if (map->kinds[kind].own_cost) return x;
    while (x + 7 <= run.last && gmi_load_word(row + x) == kind * UINT64_C(0x0101010101010101))
        x += 8;
    while (x <= run.last && row[x] == kind) x++;
    return x;
}

typedef struct prices_met {
    double highest, sum;
} prices_met;

static gmi_foul survey_region(const gmi_referee *referee, const gmi_tally *tally, gmi_region region,
                              int32_t layer, int32_t pose, prices_met *found) {
    const gm_map *map = referee->map;
    gmi_region rest = region;
    *found = (prices_met){0, 0};
    for (gmi_region_run run; gmi_region_take_run(&rest, &run);) {
        if (!gmi_map_has(map, run.first, run.y)) return foul_at(GMI_FOUL_OUTSIDE, run.first, run.y);
        if (run.last >= map->width) return foul_at(GMI_FOUL_OUTSIDE, map->width, run.y);
        for (int32_t x = run.first, next = 0; x <= run.last; x = next) {
            double price =
                price_of_cell(referee, tally, pose, gmi_map_index_in(map, x, run.y, layer));
            if (price == GM_WALL) return foul_at(GMI_FOUL_WALL, x, run.y);
            next = skip_alike_cells(map, run, layer, x);
            found->highest = fmax(found->highest, price);
            found->sum += price * (next - x);
        }
    }
    gmi_foul foul = no_foul;
    if (gmi_finds_contact(referee->terms, GM_BLOCK, region, layer, &foul.cell))
        foul.kind = GMI_FOUL_BLOCKER;
    return foul;
}

bool gmi_referee_strays(const gmi_referee *referee, const gmi_stance *stance, gm_ground ground,
                        gm_cell *cell) {
    const gm_map *map = referee->map;
    gmi_region body = gmi_region_under(referee->piece, stance->place);
    for (gmi_region_run run; ground.count && gmi_region_take_run(&body, &run);) {
        for (int32_t x = run.first; x <= run.last;
             x = skip_alike_cells(map, run, stance->layer, x)) {
            size_t index = gmi_map_index_in(map, x, run.y, stance->layer);
            bool named = false;
            for (size_t i = 0; i < ground.count && !named; i++)
                named = symbol_names_cell(ground.symbols[i], &map->kinds[map->cells[index]],
                                          gmi_map_cost(map, index));
            *cell = (gm_cell){x, run.y};
            if (named == ground.negated) return true;
        }
    }
    return false;
}

static double height_under(const gm_map *map, gmi_region body, int32_t layer) {
    if (!map->heights) return 0;
    double highest = -INFINITY;
    for (size_t i = 0; i < body.count; i++) {
        /* Not fmax, which crashes GCC 12 for ARM in this loop. */
        double height = map->heights[gmi_map_index_in(map, body.origin.x + body.cells[i].x,
                                                      body.origin.y + body.cells[i].y, layer)];
        if (height > highest) highest = height;
    }
    return highest;
}

/* ---- Arrows ---- */

/* A bit for each gm_direction that the mean of the covered cells moves against. */
static unsigned directions_opposed(gmi_region before, gmi_region after) {
    int64_t east = 0; /* the shift of the mean, times both counts */
    int64_t south = 0;
    for (int side = 0; side < 2; side++) {
        gmi_region body = side ? after : before;
        int64_t weight = side ? (int64_t)before.count : -(int64_t)after.count;
        for (gmi_region_run run; gmi_region_take_run(&body, &run);) {
            int64_t length = run.last - run.first + 1;
            east += weight * ((int64_t)(run.first + run.last) * length / 2);
            south += weight * run.y * length;
        }
    }
    return (unsigned)(east < 0) << GM_EAST | (unsigned)(east > 0) << GM_WEST |
           (unsigned)(south < 0) << GM_SOUTH | (unsigned)(south > 0) << GM_NORTH;
}

static gmi_foul arrow_in_region(const gm_map *map, gmi_region region, int32_t layer,
                                unsigned opposed) {
    for (gmi_region_run run; gmi_region_take_run(&region, &run);)
        for (int32_t x = run.first; x <= run.last; x = skip_alike_cells(map, run, layer, x))
            if (opposed >> map->kinds[map->cells[gmi_map_index_in(map, x, run.y, layer)]].arrow & 1)
                return foul_at(GMI_FOUL_ARROW, x, run.y);
    return no_foul;
}

/* The arrows that count are those under the piece, before and after, on its priced cells, and
 * nearest to the points of its curve. */
static gmi_foul foul_against_arrow(const gmi_referee *referee, const gmi_stance *from,
                                   const gm_move *move, const gmi_stance *to) {
    const gm_map *map = referee->map;
    if (!referee->has_arrows) return no_foul;
    gmi_region before = gmi_region_under(referee->piece, from->place);
    gmi_region after = gmi_region_under(referee->piece, to->place);
    gmi_region priced = {before.origin, move->priced, move->priced_count};
    unsigned opposed = directions_opposed(before, after);
    gmi_foul foul = arrow_in_region(map, before, from->layer, opposed);
    if (!foul.kind) foul = arrow_in_region(map, after, to->layer, opposed);
    if (!foul.kind) foul = arrow_in_region(map, priced, to->layer, opposed);
    for (size_t i = 0; i < move->curve_count && !foul.kind; i++) {
        gm_cell offset = {(int32_t)floor(move->curve[i].x + 0.5),
                          (int32_t)floor(move->curve[i].y + 0.5)};
        if (gmi_map_has(map, before.origin.x + offset.x, before.origin.y + offset.y))
            foul =
                arrow_in_region(map, (gmi_region){before.origin, &offset, 1}, to->layer, opposed);
    }
    return foul;
}

/* ---- Fences. `layer` may be GM_EVERY_LAYER, for those that are in all of them ---- */

/* Finds a cell of the run with a fence on one side (0 is east, 1 south) and a used cell beyond. */
static gmi_foul fence_beside_run(const gm_map *map, int32_t layer, gmi_region_run run, int side,
                                 const gmi_region *used, int used_count) {
    const uint64_t *row = gmi_map_fence_plane(map, side, layer) + (size_t)run.y * map->row_words;
    for (int32_t left = run.first / 64 * 64; left <= run.last; left += 64) {
        uint64_t fences = row[left / 64] & gmi_bit_span(run.first - left, run.last - left);
        for (; fences; fences &= fences - 1) {
            gm_cell cell = {left + gmi_lowest_bit(fences), run.y};
            for (int i = 0; i < used_count; i++)
                if (gmi_region_has(used[i], (gm_cell){cell.x + 1 - side, cell.y + side}))
                    return foul_at(GMI_FOUL_FENCE, cell.x, cell.y);
        }
    }
    return no_foul;
}

/* The regions are inside the map. */
static gmi_foul fence_among(const gm_map *map, int32_t layer, const gmi_region *used,
                            int used_count) {
    gmi_foul foul = no_foul;
    for (int i = 0; map->fence_count && i < used_count; i++) {
        gmi_region rest = used[i];
        for (gmi_region_run run; !foul.kind && gmi_region_take_run(&rest, &run);) {
            foul = fence_beside_run(map, layer, run, 0, used, used_count);
            if (!foul.kind) foul = fence_beside_run(map, layer, run, 1, used, used_count);
        }
    }
    return foul;
}

static bool is_fenced_between(const gm_map *map, int32_t layer, gm_cell a, gm_cell b) {
    int32_t x = gmi_min(a.x, b.x);
    size_t word = (size_t)gmi_min(a.y, b.y) * map->row_words + (size_t)x / 64;
    return gmi_map_fence_plane(map, a.y != b.y, layer)[word] >> x % 64 & 1;
}

/* A diagonal step that keeps its footprint needs, for each cell, an unfenced way round the corner.
 */
static gmi_foul fence_at_corner(const gm_map *map, int32_t layer, gmi_region before,
                                gmi_region after) {
    gm_cell by = {after.origin.x - before.origin.x, after.origin.y - before.origin.y};
    if (!map->fence_count || abs(by.x) != 1 || abs(by.y) != 1 || before.count != after.count ||
        memcmp(before.cells, after.cells, before.count * sizeof *before.cells) != 0)
        return no_foul;
    for (size_t i = 0; i < before.count; i++) {
        gm_cell from = {before.origin.x + before.cells[i].x, before.origin.y + before.cells[i].y};
        gm_cell to = {from.x + by.x, from.y + by.y};
        const gm_cell corners[] = {{to.x, from.y}, {from.x, to.y}};
        int shut = 0;
        for (int way = 0; way < 2; way++)
            shut += is_fenced_between(map, layer, from, corners[way]) ||
                    is_fenced_between(map, layer, corners[way], to);
        if (shut == 2) return foul_at(GMI_FOUL_FENCE, from.x, from.y);
    }
    return no_foul;
}

/* ---- Placements and steps ---- */

gmi_foul gmi_referee_place(const gmi_referee *referee, const gmi_tally *tally, gm_place place,
                           int32_t layer, gmi_stance *stance) {
    if (!gmi_map_has(referee->map, place.x, place.y))
        return foul_at(GMI_FOUL_OUTSIDE, place.x, place.y);
    gmi_region body = gmi_region_under(referee->piece, place);
    prices_met prices;
    gmi_foul foul = survey_region(referee, tally, body, layer, place.pose, &prices);
    if (foul.kind) return foul;
    *stance = (gmi_stance){place, layer, prices.highest, height_under(referee->map, body, layer)};
    return fence_among(referee->map, layer, &body, 1);
}

static gmi_foul foul_by_parity(gm_rows rows, gm_cell position) {
    if (rows == (position.y % 2 ? GM_EVEN_ROWS : GM_ODD_ROWS))
        return foul_at(GMI_FOUL_ROW, position.x, position.y);
    if (rows == (position.x % 2 ? GM_EVEN_COLUMNS : GM_ODD_COLUMNS))
        return foul_at(GMI_FOUL_COLUMN, position.x, position.y);
    return no_foul;
}

gmi_foul gmi_referee_step(const gmi_referee *referee, const gmi_tally *tally,
                          const gmi_stance *from, const gm_move *move, gmi_stance *to) {
    const gm_map *map = referee->map;
    const double slack = 1e-9; /* so that 0.3 to 0.4 is a rise of 0.1 */
    gm_cell position = {from->place.x, from->place.y};
    gm_place landing = {position.x + move->dx, position.y + move->dy, move->to};
    int32_t layer = gmi_map_step_layer(map, from->layer, move->dz);
    if (layer < 0) return foul_at(GMI_FOUL_LAYER, position.x, position.y);
    int32_t fenced_in = move->dz ? GM_EVERY_LAYER : layer;
    gmi_region used[] = {gmi_region_under(referee->piece, from->place),
                         gmi_region_under(referee->piece, landing),
                         {position, move->clear, move->clear_count},
                         {position, move->priced, move->priced_count}};
    prices_met prices = {0, 0};
    gmi_foul foul = foul_by_parity(move->rows, position);
    if (!foul.kind) foul = gmi_referee_place(referee, tally, landing, layer, to);
    if (!foul.kind) foul = survey_region(referee, tally, used[2], layer, GM_ANY_POSE, &prices);
    if (!foul.kind) foul = survey_region(referee, tally, used[3], layer, GM_ANY_POSE, &prices);
    if (!foul.kind) foul = fence_among(map, fenced_in, used, 4);
    if (!foul.kind) foul = fence_at_corner(map, fenced_in, used[0], used[1]);
    if (!foul.kind) foul = foul_against_arrow(referee, from, move, to);
    if (foul.kind) return foul;
    if (move->pricing == GM_PRICE_MAX) to->terrain = prices.highest;
    if (move->pricing == GM_PRICE_MEAN) to->terrain = prices.sum / (double)move->priced_count;
    double gain = to->height - from->height;
    if ((move->min_rise > -GM_MAX_COST && gain < move->min_rise - slack) ||
        (move->max_rise < GM_MAX_COST && gain > move->max_rise + slack))
        return foul_at(GMI_FOUL_RISE, landing.x, landing.y);
    return no_foul;
}
