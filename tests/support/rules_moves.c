/* rules_moves.c: the steps, moves and links that are legal from a state. */
#include "ledger.h"
#include "rules_parts.h"

#include <stdlib.h>
#include <string.h>

enum { UNTRIED, LEGAL, ILLEGAL };

/* ---- Ground and heights ---- */

static size_t count_cells_on(const rules *game, patch body, gm_ground ground) {
    size_t count = 0;
    for (size_t i = 0; i < body.count; i++) {
        int32_t cell = cell_of_patch(game, body, i);
        bool is_on = false;
        for (size_t j = 0; j < ground.count && !(game->marks[cell] & RAZED); j++)
            is_on |= symbol_matches(ground.symbols[j], game->land->cells[cell]);
        count += is_on;
    }
    return count;
}

static bool stands_on(const rules *game, spot at, gm_ground ground) {
    if (ground.count == 0) return true;
    patch body = footprint(game, at);
    return count_cells_on(game, body, ground) == (ground.negated ? 0 : body.count);
}

static double height_of(const rules *game, spot at) {
    if (!game->land->heights) return 0;
    patch body = footprint(game, at);
    double highest = -INFINITY;
    for (size_t i = 0; i < body.count; i++) {
        double height = game->land->heights[cell_of_patch(game, body, i)];
        if (height > highest) highest = height;
    }
    return highest;
}

/* ---- Arrows and corners ---- */

typedef struct vector {
    int64_t x, y;
} vector;

static vector sum_of_cells(patch part) {
    vector sum = {0, 0};
    for (size_t i = 0; i < part.count; i++) {
        sum.x += part.origin.place.x + part.cells[i].x;
        sum.y += part.origin.place.y + part.cells[i].y;
    }
    return sum;
}

static bool covers_arrow_against(const rules *game, patch part, vector shift) {
    for (size_t i = 0; i < part.count; i++) {
        int32_t cell = cell_of_patch(game, part, i);
        gm_direction arrow = game->land->cells[cell].arrow;
        if (game->marks[cell] & RAZED) continue;
        if ((arrow == GM_NORTH && shift.y > 0) || (arrow == GM_SOUTH && shift.y < 0)) return true;
        if ((arrow == GM_WEST && shift.x > 0) || (arrow == GM_EAST && shift.x < 0)) return true;
    }
    return false;
}

static bool goes_against_arrow(const rules *game, patch before, patch after, patch priced,
                               const gm_move *move) {
    if (!game->has_arrows) return false;
    vector from = sum_of_cells(before);
    vector to = sum_of_cells(after);
    /* The shift of the mean, times both counts. */
    vector shift = {to.x * (int64_t)before.count - from.x * (int64_t)after.count,
                    to.y * (int64_t)before.count - from.y * (int64_t)after.count};
    for (size_t i = 0; i < move->curve_count; i++) {
        gm_cell offset = {(int32_t)floor(move->curve[i].x + 0.5),
                          (int32_t)floor(move->curve[i].y + 0.5)};
        gm_place origin = priced.origin.place;
        if (world_has(game->land, origin.x + offset.x, origin.y + offset.y) &&
            covers_arrow_against(game, (patch){priced.origin, &offset, 1}, shift))
            return true;
    }
    return covers_arrow_against(game, before, shift) || covers_arrow_against(game, after, shift) ||
           covers_arrow_against(game, priced, shift);
}

static bool cuts_fenced_corner(rules *game, patch before, const gm_move *move, int32_t layer) {
    const gm_pose *after = gm_piece_pose(game->piece, (size_t)move->to);
    if (!game->land->fence_count || abs(move->dx) != 1 || abs(move->dy) != 1 ||
        before.count != after->cell_count ||
        memcmp(before.cells, after->cells, before.count * sizeof *before.cells) != 0)
        return false;
    for (size_t i = 0; i < before.count; i++) {
        gm_cell from = before.cells[i];
        gm_cell to = {from.x + move->dx, from.y + move->dy};
        const gm_cell by_row[] = {from, {to.x, from.y}, to};
        const gm_cell by_column[] = {from, {from.x, to.y}, to};
        if (spans_fence(game, &(patch){before.origin, by_row, 3}, 1, layer) &&
            spans_fence(game, &(patch){before.origin, by_column, 3}, 1, layer))
            return true;
    }
    return false;
}

/* ---- Steps ---- */

static inline spot after_step(const rules *game, spot from, const gm_move *move) {
    int32_t layer = from.layer + move->dz;
    int32_t layers = game->land->layers;
    if (move->dz && game->land->wraps) layer = (layer % layers + layers) % layers;
    return (spot){{from.place.x + move->dx, from.place.y + move->dy, move->to}, layer, from.tally};
}

/* Cells that count from the position before a step, in the layer where it lands. */
static patch swept(spot from, spot to, const gm_cell *cells, size_t count) {
    from.layer = to.layer;
    return (patch){from, cells, count};
}

static bool judge_step(rules *game, spot from, const gm_move *move) {
    if (move->rows == GM_EVEN_ROWS && from.place.y % 2 != 0) return false;
    if (move->rows == GM_ODD_ROWS && from.place.y % 2 == 0) return false;
    if (move->rows == GM_EVEN_COLUMNS && from.place.x % 2 != 0) return false;
    if (move->rows == GM_ODD_COLUMNS && from.place.x % 2 == 0) return false;
    spot to = after_step(game, from, move);
    if (rules_state(game, to) < 0) return false;
    patch used[4] = {footprint(game, from), footprint(game, to),
                     swept(from, to, move->clear, move->clear_count),
                     swept(from, to, move->priced, move->priced_count)};
    for (int i = 2; i < 4; i++)
        if (used[i].count && highest_price(game, used[i], game->poses) == 0) return false;
    double gain = height_of(game, to) - height_of(game, from);
    if (gain < move->min_rise - 1e-9 || gain > move->max_rise + 1e-9) return false;
    int32_t fences = move->dz ? game->land->layers : from.layer;
    return !spans_fence(game, used, 4, fences) &&
           !cuts_fenced_corner(game, used[0], move, fences) &&
           !goes_against_arrow(game, used[0], used[1], used[3], move);
}

static inline bool step_is_legal(rules *game, spot from, const gm_move *move, int32_t index) {
    size_t plane =
        ((size_t)index * 2 + (from.place.pose != move->from)) * game->tallies.count + from.tally;
    uint8_t *verdict =
        &game->verdicts[plane * game->volume +
                        world_index(game->land, from.place.x, from.place.y, from.layer)];
    if (*verdict == UNTRIED) *verdict = judge_step(game, from, move) ? LEGAL : ILLEGAL;
    return *verdict == LEGAL;
}

static inline double terrain_of_step(const rules *game, spot from, spot to, const gm_move *move) {
    if (move->flat) return game->terrain_scale;
    if (move->pricing == GM_PRICE_LANDING) return game->terrain[state_number(game, to)];
    if (move->pricing == GM_PRICE_MAX)
        return highest_price(game, swept(from, to, move->priced, move->priced_count), game->poses);
    double sum = 0;
    for (size_t i = 0; i < move->priced_count; i++)
        sum += highest_price(game, swept(from, to, &move->priced[i], 1), game->poses);
    return sum / (double)move->priced_count;
}

static double price_of_height(const rules *game, spot from, spot to, const gm_move *move) {
    if (!game->land->heights) return 0;
    double gain = height_of(game, to) - height_of(game, from);
    return scaled(gain > 0 ? move->climb : move->descend, game->move_scale) *
           scaled(fabs(gain), game->terrain_scale);
}

/* ---- Moves ---- */

/* Fires the touches, and lists the landing if the piece still fits. */
static inline void land_at(rules *game, spot at, int32_t move, double units) {
    for (size_t i = 0; at.tally >= 0 && i < game->touches; i++) {
        const gm_touch *touch = gm_piece_touch(game->piece, i);
        if ((touch->pose == GM_ANY_POSE || touch->pose == at.place.pose) &&
            tallies_pass(&game->tallies, at.tally, touch->condition) &&
            count_cells_on(game, footprint(game, at), touch->ground))
            at.tally = tallies_after(&game->tallies, at.tally, touch->effects);
    }
    int32_t state = state_number(game, at);
    if (at.tally < 0 || game->terrain[state] == 0) return;
    if (game->landing_count == game->landing_capacity) {
        game->landing_capacity = game->landing_capacity * 2 + 64;
        game->landings = must_resize(game->landings, game->landing_capacity, sizeof(landing));
    }
    game->landings[game->landing_count++] = (landing){state, move, units};
}

static void add_landings_of_move(rules *game, spot at, const gm_move *move, int32_t index) {
    if (!tallies_pass(&game->tallies, at.tally, move->condition) ||
        !stands_on(game, at, move->from_ground))
        return;
    at.tally = tallies_after(&game->tallies, at.tally, move->effects);
    double price = scaled(move->cost, game->move_scale);
    double paid = 0;
    bool goes_on = at.tally >= 0 && step_is_legal(game, at, move, index);
    for (int32_t steps = 1; goes_on; steps++) {
        spot before = at;
        at = after_step(game, at, move);
        double fare = price * terrain_of_step(game, before, at, move);
        paid += price_of_height(game, before, at, move) + (move->per_step ? fare : 0);
        goes_on = move->kind != GM_PLAIN && steps != move->max_steps &&
                  stands_on(game, at, move->while_ground) && step_is_legal(game, at, move, index);
        bool lands = move->kind == GM_SLIDE ? !goes_on : steps >= move->min_steps;
        if (lands && stands_on(game, at, move->onto_ground))
            land_at(game, at, index, move->per_step ? paid : paid + fare);
    }
}

void rules_landings(rules *game, int32_t state) {
    spot from = rules_spot(game, state);
    game->landing_count = 0;
    for (int forced = game->has_forced; forced >= 0; forced--) {
        const gm_move *move = NULL;
        for (int32_t i = 0; (move = gm_piece_move(game->piece, (size_t)i)) != NULL; i++)
            if (move->forced == forced && move->from == from.place.pose)
                add_landings_of_move(game, from, move, i);
        if (forced && game->landing_count) return;
    }
    for (int i = 0; i < game->land->link_count; i++) {
        const world_link *each = &game->land->links[i];
        if (each->link.from.x != from.place.x || each->link.from.y != from.place.y) continue;
        if (each->from_layer != GM_EVERY_LAYER && each->from_layer != from.layer) continue;
        spot to = {{each->link.to.x, each->link.to.y, from.place.pose},
                   each->to_layer == GM_EVERY_LAYER ? from.layer : each->to_layer,
                   from.tally};
        if (rules_state(game, to) >= 0)
            land_at(game, to, GM_LINK, rules_units(game, each->link.cost));
    }
}
