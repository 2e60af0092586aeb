#include "rules.h"

#include "ledger.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ALLY = 1, STOP = 2, FENCE_EAST = 4, FENCE_SOUTH = 8, USED = 16, RAZED = 32 };
enum { UNTRIED, LEGAL, ILLEGAL };

static int32_t cell_at(const rules *game, int32_t x, int32_t y) {
    return y * game->land->width + x;
}

static int32_t cell_from(const rules *game, gm_place origin, gm_cell offset) {
    return cell_at(game, origin.x + offset.x, origin.y + offset.y);
}

static const gm_pose *pose_of(const rules *game, gm_place place) {
    return gm_piece_pose(game->piece, (size_t)place.pose);
}

/* ---- Prices ---- */

/* Raises *scale until it makes `cost` whole; false if that takes more than three decimals. */
static bool widen_scale(double *scale, double cost) {
    for (int tried = 1; tried <= 1000; tried *= 10) {
        if (round(cost * tried) / tried != cost) continue;
        *scale = fmax(*scale, tried);
        return true;
    }
    return false;
}

static void choose_units(rules *game) {
    const world *land = game->land;
    bool decimal = true;
    bool has_sqrt2 = false;
    game->move_scale = game->terrain_scale = 1;
    for (size_t i = 0; i < gm_piece_move_count(game->piece); i++) {
        double cost = gm_piece_move(game->piece, i)->cost;
        if (cost == sqrt(2))
            has_sqrt2 = true;
        else
            decimal &= widen_scale(&game->move_scale, cost);
    }
    for (int i = 0; i < land->link_count; i++)
        decimal &= widen_scale(&game->move_scale, land->links[i].cost);
    for (int32_t i = 0; i < game->cells; i++)
        if (land->cells[i].cost != 1 && land->cells[i].cost != GM_WALL)
            decimal &= widen_scale(&game->terrain_scale, land->cells[i].cost);
    for (size_t i = 0; gm_piece_terrain(game->piece, i); i++)
        decimal &= widen_scale(&game->terrain_scale, gm_piece_terrain(game->piece, i)->cost);

    game->precision = PRICES_DECIMAL;
    if (decimal && !has_sqrt2) return;
    bool whole = decimal && game->move_scale * game->terrain_scale == 1;
    game->precision = whole ? PRICES_SQRT2 : PRICES_FLOAT;
    game->move_scale = game->terrain_scale = 1;
}

static double scaled(double cost, double scale) {
    return scale == 1 ? cost : round(cost * scale);
}

static bool rule_matches(const gm_terrain_rule *rule, gm_kind cell) {
    if (cell.symbol[0]) return strcmp(rule->symbol, cell.symbol) == 0;
    char *end = NULL;
    double number = strtod(rule->symbol, &end);
    return *end == '\0' && number == cell.cost;
}

static void apply_terrain_rules(rules *game, int32_t pose, double *plane) {
    for (size_t i = 0; gm_piece_terrain(game->piece, i); i++) {
        const gm_terrain_rule *rule = gm_piece_terrain(game->piece, i);
        for (int32_t cell = 0; rule->pose == pose && cell < game->cells; cell++)
            if (rule_matches(rule, game->land->cells[cell]))
                plane[cell] = scaled(rule->cost, game->terrain_scale);
    }
}

static double *price_plane(const rules *game, int32_t pose) {
    return game->prices + (size_t)pose * game->cells;
}

static void set_price(rules *game, gm_cell cell, double price) {
    for (int32_t pose = 0; pose <= game->poses; pose++)
        price_plane(game, pose)[cell_at(game, cell.x, cell.y)] = price;
}

static void price_cells(rules *game) {
    for (int32_t pose = 0; pose <= game->poses; pose++) {
        double *plane = price_plane(game, pose);
        for (int32_t cell = 0; cell < game->cells; cell++)
            plane[cell] = scaled(game->land->cells[cell].cost, game->terrain_scale);
        apply_terrain_rules(game, GM_ANY_POSE, plane);
        apply_terrain_rules(game, pose, plane);
    }
}

/* ---- Fences and arrows ---- */

static void mark_cells(rules *game, const gm_cell *cells, size_t count, uint8_t mark) {
    for (size_t i = 0; i < count; i++) game->marks[cell_at(game, cells[i].x, cells[i].y)] |= mark;
}

static void mark_fence(rules *game, gm_fence fence) {
    int32_t a = cell_at(game, fence.a.x, fence.a.y);
    int32_t b = cell_at(game, fence.b.x, fence.b.y);
    game->marks[a < b ? a : b] |= fence.a.y == fence.b.y ? FENCE_EAST : FENCE_SOUTH;
}

/* Some cells of the map, counted from an origin. */
typedef struct patch {
    gm_place origin;
    const gm_cell *cells;
    size_t count;
} patch;

static patch footprint(const rules *game, gm_place place) {
    return (patch){place, pose_of(game, place)->cells, pose_of(game, place)->cell_count};
}

static void set_used(rules *game, const patch *patches, int count, bool used) {
    for (const patch *part = patches; part < patches + count; part++)
        for (size_t i = 0; i < part->count; i++) {
            uint8_t *mark = &game->marks[cell_from(game, part->origin, part->cells[i])];
            *mark = (uint8_t)(used ? *mark | USED : *mark & ~USED);
        }
}

static bool spans_fence(rules *game, const patch *patches, int count) {
    if (!game->land->fence_count) return false;
    bool spans = false;
    set_used(game, patches, count, true);
    for (const patch *part = patches; part < patches + count; part++)
        for (size_t i = 0; i < part->count; i++) {
            const uint8_t *mark = &game->marks[cell_from(game, part->origin, part->cells[i])];
            if ((*mark & FENCE_EAST) && (mark[1] & USED)) spans = true;
            if ((*mark & FENCE_SOUTH) && (mark[game->land->width] & USED)) spans = true;
        }
    set_used(game, patches, count, false);
    return spans;
}

typedef struct vector {
    int64_t x, y;
} vector;

static vector sum_of_cells(patch part) {
    vector sum = {0, 0};
    for (size_t i = 0; i < part.count; i++) {
        sum.x += part.origin.x + part.cells[i].x;
        sum.y += part.origin.y + part.cells[i].y;
    }
    return sum;
}

static bool covers_arrow_against(const rules *game, patch part, vector shift) {
    for (size_t i = 0; i < part.count; i++) {
        int32_t cell = cell_from(game, part.origin, part.cells[i]);
        gm_direction arrow = game->land->cells[cell].arrow;
        if (game->marks[cell] & RAZED) continue;
        if ((arrow == GM_NORTH && shift.y > 0) || (arrow == GM_SOUTH && shift.y < 0)) return true;
        if ((arrow == GM_WEST && shift.x > 0) || (arrow == GM_EAST && shift.x < 0)) return true;
    }
    return false;
}

static bool goes_against_arrow(const rules *game, patch before, patch after) {
    if (!game->has_arrows) return false;
    vector from = sum_of_cells(before);
    vector to = sum_of_cells(after);
    /* The shift of the mean, times both counts. */
    vector shift = {to.x * (int64_t)before.count - from.x * (int64_t)after.count,
                    to.y * (int64_t)before.count - from.y * (int64_t)after.count};
    return covers_arrow_against(game, before, shift) || covers_arrow_against(game, after, shift);
}

/* ---- Placements ---- */

/* The highest price in a patch, or 0 if it has a wall. */
static double highest_price(const rules *game, patch part, const double *plane) {
    double highest = 0;
    for (size_t i = 0; i < part.count; i++) {
        gm_cell offset = part.cells[i];
        if (!world_has(game->land, part.origin.x + offset.x, part.origin.y + offset.y)) return 0;
        double price = plane[cell_from(game, part.origin, offset)];
        if (price == GM_WALL) return 0;
        if (price > highest) highest = price;
    }
    return highest;
}

static void fit_placements(rules *game) {
    for (int32_t placement = 0; placement < game->placements; placement++) {
        patch body = footprint(game, rules_place(game, placement));
        double terrain = highest_price(game, body, price_plane(game, body.origin.pose));
        game->terrain[placement] = terrain > 0 && !spans_fence(game, &body, 1) ? terrain : 0;
    }
}

rules *rules_new(const world *land, const gm_piece *piece, const gm_query *query,
                 const gm_cell *razed, size_t razed_count) {
    rules *game = must_allocate(1, sizeof *game);
    game->land = land;
    game->corners_are_fenced = true;
    game->piece = piece;
    game->cells = land->width * land->height;
    game->poses = (int32_t)gm_piece_pose_count(piece);
    game->placements = game->cells * game->poses;
    game->prices = must_allocate((size_t)game->placements + game->cells, sizeof(double));
    game->marks = must_allocate((size_t)game->cells, 1);
    game->terrain = must_allocate((size_t)game->placements, sizeof(double));
    game->verdicts = must_allocate(gm_piece_move_count(piece) * 2 * game->cells, 1);

    choose_units(game);
    price_cells(game);
    for (size_t i = 0; i < query->blocker_count; i++) set_price(game, query->blockers[i], GM_WALL);
    for (size_t i = 0; i < razed_count; i++) set_price(game, razed[i], game->terrain_scale);
    mark_cells(game, razed, razed_count, RAZED);
    mark_cells(game, query->allies, query->ally_count, ALLY);
    mark_cells(game, query->stops, query->stop_count, STOP);
    for (int i = 0; i < land->fence_count; i++) mark_fence(game, land->fences[i]);
    for (int32_t i = 0; i < game->cells; i++) game->has_arrows |= land->cells[i].arrow != 0;
    fit_placements(game);
    return game;
}

void rules_free(rules *game) {
    if (!game) return;
    free(game->prices);
    free(game->marks);
    free(game->terrain);
    free(game->verdicts);
    free(game->landings);
    free(game);
}

static int32_t number_of(const rules *game, gm_place place) {
    return place.pose * game->cells + cell_at(game, place.x, place.y);
}

int32_t rules_placement(const rules *game, gm_place place) {
    if (place.pose < 0 || place.pose >= game->poses) return -1;
    if (!world_has(game->land, place.x, place.y)) return -1;
    return game->terrain[number_of(game, place)] > 0 ? number_of(game, place) : -1;
}

gm_place rules_place(const rules *game, int32_t placement) {
    int32_t cell = placement % game->cells;
    return (gm_place){cell % game->land->width, cell / game->land->width, placement / game->cells};
}

bool rules_is_wall(const rules *game, gm_cell cell) {
    if (!world_has(game->land, cell.x, cell.y)) return false;
    for (int32_t pose = 0; pose <= game->poses; pose++)
        if (price_plane(game, pose)[cell_at(game, cell.x, cell.y)] == GM_WALL) return true;
    return false;
}

static bool covers_mark(const rules *game, int32_t placement, uint8_t mark) {
    patch body = footprint(game, rules_place(game, placement));
    for (size_t i = 0; i < body.count; i++)
        if (game->marks[cell_from(game, body.origin, body.cells[i])] & mark) return true;
    return false;
}

bool rules_on_ally(const rules *game, int32_t placement) {
    return covers_mark(game, placement, ALLY);
}

bool rules_on_stop(const rules *game, int32_t placement) {
    return covers_mark(game, placement, STOP);
}

/* ---- Moves ---- */

static gm_place after_step(gm_place from, const gm_move *move) {
    return (gm_place){from.x + move->dx, from.y + move->dy, move->to};
}

static bool is_fenced(const rules *game, int32_t a, int32_t b) {
    bool beside = abs(a - b) == 1 && game->land->width > 1;
    return game->marks[a < b ? a : b] & (beside ? FENCE_EAST : FENCE_SOUTH);
}

static bool cuts_fenced_corner(const rules *game, gm_place from, gm_place to) {
    patch before = footprint(game, from);
    patch after = footprint(game, to);
    if (abs(to.x - from.x) != 1 || abs(to.y - from.y) != 1 || before.count != after.count ||
        memcmp(before.cells, after.cells, before.count * sizeof *before.cells) != 0)
        return false;
    for (size_t i = 0; i < before.count; i++) {
        int32_t a = cell_from(game, from, before.cells[i]);
        int32_t b = cell_from(game, to, before.cells[i]);
        int32_t dx = to.x - from.x;
        if ((is_fenced(game, a, a + dx) || is_fenced(game, a + dx, b)) &&
            (is_fenced(game, a, b - dx) || is_fenced(game, b - dx, b)))
            return true;
    }
    return false;
}

static bool judge_step(rules *game, gm_place from, const gm_move *move) {
    if (move->rows == GM_EVEN_ROWS && from.y % 2 != 0) return false;
    if (move->rows == GM_ODD_ROWS && from.y % 2 == 0) return false;
    gm_place to = after_step(from, move);
    if (rules_placement(game, to) < 0) return false;
    if (game->corners_are_fenced && cuts_fenced_corner(game, from, to)) return false;
    patch used[3] = {footprint(game, from), footprint(game, to),
                     (patch){from, move->clear, move->clear_count}};
    if (move->clear_count && highest_price(game, used[2], price_plane(game, game->poses)) == 0)
        return false;
    return !spans_fence(game, used, 3) && !goes_against_arrow(game, used[0], used[1]);
}

static bool step_is_legal(rules *game, gm_place from, const gm_move *move, int32_t index) {
    size_t plane = (size_t)index * 2 + (from.pose != move->from);
    uint8_t *verdict = &game->verdicts[plane * game->cells + cell_at(game, from.x, from.y)];
    if (*verdict == UNTRIED) *verdict = judge_step(game, from, move) ? LEGAL : ILLEGAL;
    return *verdict == LEGAL;
}

static void add_landing(rules *game, landing found) {
    if (game->landing_count == game->landing_capacity) {
        game->landing_capacity = game->landing_capacity * 2 + 64;
        game->landings = must_resize(game->landings, game->landing_capacity, sizeof found);
    }
    game->landings[game->landing_count++] = found;
}

static void add_landings_of_move(rules *game, gm_place at, const gm_move *move, int32_t index) {
    double price = scaled(move->cost, game->move_scale);
    double paid = 0;
    for (int32_t steps = 1; step_is_legal(game, at, move, index); steps++) {
        at = after_step(at, move);
        int32_t placement = number_of(game, at);
        double fare = price * (move->flat ? game->terrain_scale : game->terrain[placement]);
        paid = move->per_step ? paid + fare : fare;
        bool lands = move->kind == GM_PLAIN ||
                     (move->kind == GM_RIDE && steps >= move->min_steps) ||
                     (move->kind == GM_SLIDE && !step_is_legal(game, at, move, index));
        if (lands) add_landing(game, (landing){placement, index, paid});
        if (move->kind == GM_PLAIN || (move->kind == GM_RIDE && steps == move->max_steps)) break;
    }
}

void rules_landings(rules *game, int32_t placement) {
    gm_place from = rules_place(game, placement);
    game->landing_count = 0;
    const gm_move *move = NULL;
    for (int32_t i = 0; (move = gm_piece_move(game->piece, (size_t)i)) != NULL; i++)
        if (move->from == from.pose) add_landings_of_move(game, from, move, i);
    for (int i = 0; i < game->land->link_count; i++) {
        const gm_link *link = &game->land->links[i];
        if (link->from.x != from.x || link->from.y != from.y) continue;
        int32_t to = rules_placement(game, (gm_place){link->to.x, link->to.y, from.pose});
        double units = scaled(link->cost, game->move_scale) * game->terrain_scale;
        if (to >= 0) add_landing(game, (landing){to, GM_LINK, units});
    }
}

double rules_cost(const rules *game, double units) {
    return isinf(units) ? -1 : units / (game->move_scale * game->terrain_scale);
}

bool rules_agree(const rules *game, double expected, double got) {
    if (expected <= 0) return got == expected;
    double share = game->precision == PRICES_DECIMAL ? 1e-12 : 1e-6;
    return fabs(got - expected) <= expected * share;
}
