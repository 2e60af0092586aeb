#include "ledger.h"
#include "rules_parts.h"

#include <stdlib.h>
#include <string.h>

/* ---- Units ---- */

/* Raises *scale until it makes `cost` whole; false if that takes more than three decimals. */
static bool widen_scale(double *scale, double cost) {
    for (int tried = 1; tried <= 1000; tried *= 10) {
        if (round(cost * tried) / tried != cost) continue;
        *scale = fmax(*scale, tried);
        return true;
    }
    return false;
}

static void choose_units(rules *game, double end_step) {
    const world *land = game->land;
    game->move_scale = game->terrain_scale = 1;
    bool decimal = widen_scale(&game->move_scale, end_step);
    bool has_sqrt2 = false;
    bool pays_for_height = false;
    double steepest = 0;
    size_t shares = 1; /* a multiple of the count of every mean */
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(game->piece, i)) != NULL; i++) {
        has_sqrt2 |= move->cost == sqrt(2);
        pays_for_height |= move->climb > 0 || move->descend > 0;
        steepest = fmax(steepest, fmax(move->climb, move->descend));
        if (move->cost != sqrt(2)) decimal &= widen_scale(&game->move_scale, move->cost);
        decimal &= widen_scale(&game->move_scale, move->climb);
        decimal &= widen_scale(&game->move_scale, move->descend);
        for (size_t step = shares; move->pricing == GM_PRICE_MEAN && shares % move->priced_count;)
            shares += step;
        if (shares > 60) decimal = false, shares = 1;
    }
    for (int i = 0; i < land->link_count; i++)
        decimal &= widen_scale(&game->move_scale, land->links[i].link.cost);
    for (int32_t i = 0; i < game->volume; i++) {
        if (land->cells[i].cost != 1 && land->cells[i].cost != GM_WALL)
            decimal &= widen_scale(&game->terrain_scale, land->cells[i].cost);
        if (pays_for_height && land->heights)
            decimal &= widen_scale(&game->terrain_scale, land->heights[i]);
    }
    for (size_t i = 0; gm_piece_terrain(game->piece, i); i++)
        decimal &= widen_scale(&game->terrain_scale, gm_piece_terrain(game->piece, i)->cost);
    /* So high a rate times a fraction of a height has more digits than a cost may. */
    if (land->heights && steepest >= 1e12 && game->terrain_scale > 1) decimal = false;
    game->terrain_scale *= (double)shares;

    game->precision = PRICES_DECIMAL;
    if (decimal && !has_sqrt2) return;
    bool whole = decimal && game->move_scale * game->terrain_scale == 1;
    game->precision = whole ? PRICES_SQRT2 : PRICES_FLOAT;
    game->move_scale = game->terrain_scale = 1;
}

double rules_units(const rules *game, double cost) {
    return scaled(cost, game->move_scale) * game->terrain_scale;
}

double rules_cost(const rules *game, double units) {
    return isinf(units) ? -1 : units / (game->move_scale * game->terrain_scale);
}

bool rules_agree(const rules *game, double expected, double got) {
    if (expected <= 0) return got == expected;
    double share = game->precision == PRICES_DECIMAL ? 1e-12 : 1e-6;
    return fabs(got - expected) <= expected * share;
}

/* ---- Prices ---- */

bool symbol_matches(const char *symbol, gm_kind cell) {
    if (strcmp(symbol, GM_ANY_WALL) == 0) return cell.cost == GM_WALL;
    if (cell.symbol[0]) return strcmp(symbol, cell.symbol) == 0;
    char *end = NULL;
    double number = strtod(symbol, &end);
    return !symbol[strspn(symbol, "0123456789+-.eE")] && *end == '\0' && number == cell.cost;
}

static double *price_plane(const rules *game, int32_t tally, int32_t pose) {
    return game->prices + ((size_t)tally * (game->poses + 1) + pose) * game->volume;
}

static void apply_terrain_rules(rules *game, int32_t tally, int32_t pose, double *plane) {
    for (size_t i = 0; gm_piece_terrain(game->piece, i); i++) {
        const gm_terrain_rule *rule = gm_piece_terrain(game->piece, i);
        if (!tallies_pass(&game->tallies, tally, gm_piece_terrain_condition(game->piece, i)))
            continue;
        for (int32_t cell = 0; rule->pose == pose && cell < game->volume; cell++)
            if (symbol_matches(rule->symbol, game->land->cells[cell]))
                plane[cell] = scaled(rule->cost, game->terrain_scale);
    }
}

static void price_cells(rules *game) {
    for (int32_t tally = 0; tally < game->tallies.count; tally++)
        for (int32_t pose = 0; pose <= game->poses; pose++) {
            double *plane = price_plane(game, tally, pose);
            for (int32_t cell = 0; cell < game->volume; cell++)
                plane[cell] = scaled(game->land->cells[cell].cost, game->terrain_scale);
            apply_terrain_rules(game, tally, GM_ANY_POSE, plane);
            apply_terrain_rules(game, tally, pose, plane);
        }
}

static void set_price(rules *game, int32_t cell, double price) {
    for (int32_t tally = 0; tally < game->tallies.count; tally++)
        for (int32_t pose = 0; pose <= game->poses; pose++)
            price_plane(game, tally, pose)[cell] = price;
}

bool rules_is_wall(const rules *game, int32_t cell) {
    for (int32_t tally = 0; tally < game->tallies.count; tally++)
        for (int32_t pose = 0; pose <= game->poses; pose++)
            if (price_plane(game, tally, pose)[cell] == GM_WALL) return true;
    return false;
}

double rules_price(const rules *game, spot under, gm_cell cell) {
    if (!world_has(game->land, cell.x, cell.y)) return 0;
    return price_plane(game, under.tally,
                       under.place.pose)[world_index(game->land, cell.x, cell.y, under.layer)];
}

double highest_price(const rules *game, patch part, int32_t pose) {
    const double *plane = price_plane(game, part.origin.tally, pose);
    gm_place origin = part.origin.place;
    double highest = 0;
    for (size_t i = 0; i < part.count; i++) {
        if (!world_has(game->land, origin.x + part.cells[i].x, origin.y + part.cells[i].y))
            return 0;
        double price = plane[cell_of_patch(game, part, i)];
        if (price == GM_WALL) return 0;
        if (price > highest) highest = price;
    }
    return highest;
}

/* ---- Blockers, allies, stops and fences ---- */

static void mark_contact(rules *game, gm_contact contact, gm_cell cell, int32_t layer) {
    for (int32_t z = 0; z < game->land->layers && world_has(game->land, cell.x, cell.y); z++) {
        int32_t index = world_index(game->land, cell.x, cell.y, z);
        if (layer != GM_EVERY_LAYER && layer != z) continue;
        if (contact == GM_BLOCK) set_price(game, index, GM_WALL);
        if (contact != GM_BLOCK) game->marks[index] |= contact == GM_PASS ? ALLY : STOP;
    }
}

static void mark_list_of(rules *game, gm_contact contact, const gm_cell *cells,
                         const int32_t *layers, size_t count) {
    for (size_t i = 0; i < count; i++)
        mark_contact(game, contact, cells[i], layer_in(layers, i, GM_EVERY_LAYER));
}

static void mark_unit(rules *game, const gm_query *query, const gm_unit *unit, bool is_friend) {
    static const gm_cell one_cell = {0, 0};
    size_t index = unit->place.pose < 0 ? 0 : (size_t)unit->place.pose;
    const gm_pose *pose = gm_piece_pose(unit->piece, index);
    for (size_t i = 0; i < (pose ? pose->cell_count : 1); i++) {
        gm_cell offset = pose ? pose->cells[i] : one_cell;
        gm_cell cell = {unit->place.x + offset.x, unit->place.y + offset.y};
        mark_contact(game, is_friend ? query->friends : query->enemies, cell, unit->layer);
        for (int32_t dy = -unit->control; !is_friend && unit->control && dy <= unit->control; dy++)
            for (int32_t dx = abs(dy) - unit->control; dx <= unit->control - abs(dy); dx++)
                mark_contact(game, GM_STOP, (gm_cell){cell.x + dx, cell.y + dy}, unit->layer);
    }
}

static void mark_question(rules *game, const question *asked) {
    const gm_query *query = &asked->query;
    mark_list_of(game, GM_BLOCK, query->blockers, query->blocker_layers, query->blocker_count);
    mark_list_of(game, GM_PASS, query->allies, query->ally_layers, query->ally_count);
    mark_list_of(game, GM_STOP, query->stops, query->stop_layers, query->stop_count);
    for (int32_t id = 0; query->units && id < MOST_UNITS; id++) {
        int32_t team = query->unit == GM_NO_UNIT ? query->team : asked->units[query->unit].team;
        if (asked->units[id].size && id != query->unit)
            mark_unit(game, query, &asked->units[id], asked->units[id].team == team);
    }
}

static void mark_fences(rules *game) {
    const world *land = game->land;
    for (const world_fence *each = land->fences; each < land->fences + land->fence_count; each++) {
        int32_t a = world_index(land, each->fence.a.x, each->fence.a.y, 0);
        int32_t b = world_index(land, each->fence.b.x, each->fence.b.y, 0);
        uint8_t *mark = &game->marks[a < b ? a : b];
        uint8_t in_all = FENCE_EAST | FENCE_SOUTH;
        for (int32_t z = 0; z < land->layers; z++, mark += game->cells) {
            if (each->layers >> z & 1)
                *mark |= each->fence.a.y == each->fence.b.y ? FENCE_EAST : FENCE_SOUTH;
            in_all &= *mark;
        }
        *mark = in_all;
    }
}

static uint8_t *mark_in_layer(rules *game, patch part, size_t index, int32_t layer) {
    part.origin.layer = layer;
    return &game->marks[cell_of_patch(game, part, index)];
}

static void set_used(rules *game, const patch *patches, int count, int32_t layer, bool used) {
    for (const patch *part = patches; part < patches + count; part++)
        for (size_t i = 0; i < part->count; i++) {
            uint8_t *mark = mark_in_layer(game, *part, i, layer);
            *mark = (uint8_t)(used ? *mark | USED : *mark & ~USED);
        }
}

bool spans_fence(rules *game, const patch *patches, int count, int32_t layer) {
    if (!game->land->fence_count) return false;
    bool spans = false;
    set_used(game, patches, count, layer, true);
    for (const patch *part = patches; part < patches + count; part++)
        for (size_t i = 0; i < part->count; i++) {
            const uint8_t *mark = mark_in_layer(game, *part, i, layer);
            if ((*mark & FENCE_EAST) && (mark[1] & USED)) spans = true;
            if ((*mark & FENCE_SOUTH) && (mark[game->land->width] & USED)) spans = true;
        }
    set_used(game, patches, count, layer, false);
    return spans;
}

/* ---- States ---- */

static void fit_states(rules *game) {
    for (int32_t state = 0; state < game->states; state++) {
        patch body = footprint(game, rules_spot(game, state));
        double terrain = highest_price(game, body, body.origin.place.pose);
        game->terrain[state] =
            terrain > 0 && !spans_fence(game, &body, 1, body.origin.layer) ? terrain : 0;
    }
}

/* Whether removing a cell only lifts its blocker. */
static bool is_only_lifted(const rules *game, int32_t cell) {
    gm_kind kind = game->land->cells[cell];
    bool minds_ground = gm_piece_touch(game->piece, 0) != NULL;
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(game->piece, i)) != NULL; i++)
        minds_ground |=
            move->from_ground.count || move->onto_ground.count || move->while_ground.count;
    const gm_terrain_rule *rule = NULL;
    for (size_t i = 0; (rule = gm_piece_terrain(game->piece, i)) != NULL; i++)
        if (rule->cost == GM_WALL && strcmp(rule->symbol, kind.symbol) == 0) return false;
    return minds_ground && kind.cost != GM_WALL;
}

rules *rules_new(const world *land, const gm_piece *piece, const question *asked,
                 const int32_t *razed, size_t razed_count) {
    rules *game = must_allocate(1, sizeof *game);
    if (!tallies_list(&game->tallies, piece)) abort();
    game->land = land;
    game->piece = piece;
    game->cells = land->width * land->height;
    game->volume = world_volume(land);
    game->poses = (int32_t)gm_piece_pose_count(piece);
    size_t plane = (size_t)game->volume * game->tallies.count;
    game->states = (int32_t)plane * game->poses;
    game->prices = must_allocate(plane * (game->poses + 1), sizeof(double));
    game->marks = must_allocate((size_t)game->volume + game->cells, 1);
    game->terrain = must_allocate((size_t)game->states, sizeof(double));
    game->verdicts = must_allocate(gm_piece_move_count(piece) * 2 * plane, 1);

    choose_units(game, asked->end_step);
    price_cells(game);
    size_t prices = razed_count ? plane * (game->poses + 1) : 0;
    double *unblocked =
        memcpy(must_allocate(prices + 1, sizeof(double)), game->prices, prices * sizeof(double));
    mark_question(game, asked);
    if (razed_count) game->cleared = world_copy(land);
    for (size_t i = 0; i < razed_count; i++) {
        if (is_only_lifted(game, razed[i])) {
            for (size_t at = (size_t)razed[i]; at < prices; at += (size_t)game->volume)
                game->prices[at] = unblocked[at];
            continue;
        }
        game->cleared->cells[razed[i]].cost = 1;
        set_price(game, razed[i], game->terrain_scale);
        game->marks[razed[i]] |= RAZED;
    }
    free(unblocked);
    mark_fences(game);
    for (int32_t i = 0; i < game->volume; i++) game->has_arrows |= land->cells[i].arrow != 0;
    for (size_t i = 0; gm_piece_move(piece, i); i++)
        game->has_forced |= gm_piece_move(piece, i)->forced;
    while (gm_piece_touch(piece, game->touches)) game->touches++;
    for (size_t i = 0; gm_piece_pose(piece, i); i++) {
        const gm_pose *pose = gm_piece_pose(piece, i);
        int32_t rows = pose->cells[pose->cell_count - 1].y - pose->cells[0].y;
        if (rows > game->tallest) game->tallest = rows;
    }
    fit_states(game);
    return game;
}

void rules_free(rules *game) {
    if (!game) return;
    world_free(game->cleared);
    free(game->prices);
    free(game->marks);
    free(game->terrain);
    free(game->verdicts);
    free(game->landings);
    free(game);
}

int32_t rules_state(const rules *game, spot at) {
    if (at.place.pose < 0 || at.place.pose >= game->poses || at.tally < 0 || at.layer < 0 ||
        at.layer >= game->land->layers || !world_has(game->land, at.place.x, at.place.y))
        return -1;
    int32_t state = state_number(game, at);
    return game->terrain[state] > 0 ? state : -1;
}

int32_t rules_state_of(const rules *game, gm_state state) {
    return rules_state(
        game, (spot){state.place, state.layer, tallies_find(&game->tallies, state.counters)});
}

spot rules_spot(const rules *game, int32_t state) {
    int32_t plane = state / game->volume;
    int32_t row = state % game->volume / game->land->width;
    return (spot){{state % game->land->width, row % game->land->height, plane % game->poses},
                  row / game->land->height,
                  plane / game->poses};
}

gm_state rules_public_state(const rules *game, int32_t state) {
    spot at = rules_spot(game, state);
    bool counts = gm_piece_counter_count(game->piece) > 0;
    return (gm_state){at.place, at.layer, counts ? game->tallies.values[at.tally] : NULL};
}

static bool covers_mark(const rules *game, int32_t state, uint8_t mark) {
    patch body = footprint(game, rules_spot(game, state));
    for (size_t i = 0; i < body.count; i++)
        if (game->marks[cell_of_patch(game, body, i)] & mark) return true;
    return false;
}

bool rules_on_ally(const rules *game, int32_t state) {
    return covers_mark(game, state, ALLY);
}

bool rules_on_stop(const rules *game, int32_t state) {
    return covers_mark(game, state, STOP);
}
