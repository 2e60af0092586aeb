/* terrain.c: matches a piece's symbols with a map's kinds. The symbols are sorted and the numbers
 * hashed, so a cell costs one lookup however many rules there are. */
#include "graph/terrain.h"

#include "common/decimal.h"

#include <stdlib.h>

static int compare_by_symbol(const void *left, const void *right) {
    return strcmp(((const gmi_naming *)left)->symbol, ((const gmi_naming *)right)->symbol);
}

static int compare_by_number(const void *left, const void *right) {
    return GMI_COMPARE(((const gmi_naming *)left)->number, ((const gmi_naming *)right)->number);
}

static uint64_t key_of_number(double number) {
    uint64_t bits = 0;
    if (number != 0) memcpy(&bits, &number, sizeof bits); /* minus zero is zero */
    return bits;
}

static gmi_namings find_number(const gmi_terrain *terrain, double number) {
    size_t end = gmi_table_find(&terrain->first_of_number, key_of_number(number));
    if (!end) return (gmi_namings){NULL, 0};
    size_t first = end - 1;
    while (end < terrain->by_number.count && terrain->by_number.items[end].number == number) end++;
    return (gmi_namings){terrain->by_number.items + first, end - first};
}

/* The namings of a symbol or, if that is empty, of a cost. */
static gmi_namings find_namings(const gmi_terrain *terrain, const char *symbol, double cost) {
    if (!symbol[0]) return find_number(terrain, cost);
    const gmi_naming *items = terrain->by_symbol.items;
    size_t count = terrain->by_symbol.count;
    size_t first = 0;
    for (size_t end = count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (strcmp(items[middle].symbol, symbol) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    size_t end = first;
    while (end < count && !strcmp(items[end].symbol, symbol)) end++;
    return (gmi_namings){end > first ? items + first : NULL, end - first};
}

/* What a cell that costs `number` is priced at, or GMI_OWN_COST if a pose or a counter has a say.
 */
static double fixed_price(const gmi_terrain *terrain, double number) {
    const gm_piece *piece = terrain->book->piece;
    gmi_namings namings = find_number(terrain, number);
    int32_t last = GMI_NONE;
    for (size_t i = 0; i < namings.count; i++) {
        int32_t index = namings.first[i].rule;
        if (index == GMI_NONE) continue;
        if (gm_piece_terrain(piece, (size_t)index)->pose != GM_ANY_POSE ||
            gm_piece_terrain_condition(piece, (size_t)index).count)
            return GMI_OWN_COST;
        last = gmi_max(last, index);
    }
    return last == GMI_NONE ? number : gm_piece_terrain(piece, (size_t)last)->cost;
}

static bool is_listed_number(const gmi_terrain *terrain, double number) {
    return number >= 0 && number < (double)terrain->whole_prices.count &&
           number == (double)(int64_t)number;
}

static bool index_numbers(gmi_terrain *terrain, const gm_allocator *allocator) {
    for (size_t i = 0; i < terrain->by_number.count; i++) {
        gmi_naming *naming = &terrain->by_number.items[i];
        uint32_t *first =
            gmi_table_at(allocator, &terrain->first_of_number, key_of_number(naming->number));
        if (!first) return false;
        if (*first) continue;
        *first = (uint32_t)i + 1;
        naming->price = fixed_price(terrain, naming->number);
    }
    return true;
}

static bool list_whole_prices(gmi_terrain *terrain, const gm_allocator *allocator) {
    enum { NUMBERS_PER_NAMING = 16 };
    size_t count = terrain->by_number.count * NUMBERS_PER_NAMING;
    if (!count) return true;
    const gmi_naming *namings = terrain->by_number.items;
    double last = namings[terrain->by_number.count - 1].number;
    if (last < (double)count / 2) count = last < 1 ? 1 : 2 * (size_t)last;
    if (!GMI_RESERVE(allocator, terrain->whole_prices, count)) return false;
    terrain->whole_prices.count = count;
    double *prices = terrain->whole_prices.items;
    for (size_t i = 0; i < count; i++) prices[i] = (double)i;
    for (size_t i = terrain->by_number.count; i--;) /* the first of a number's has its price */
        if (is_listed_number(terrain, namings[i].number))
            prices[(size_t)namings[i].number] = namings[i].price;
    return true;
}

static bool add_naming(gmi_terrain *terrain, gmi_naming naming, const gm_allocator *allocator) {
    bool is_number = gmi_parse_decimal(naming.symbol, strlen(naming.symbol), &naming.number);
    return GMI_PUSH(allocator, terrain->by_symbol, naming) &&
           (!is_number || GMI_PUSH(allocator, terrain->by_number, naming));
}

static bool sort_namings(gmi_terrain *terrain, const gm_allocator *allocator) {
    if (!terrain->by_symbol.count) return true;
    qsort(terrain->by_symbol.items, terrain->by_symbol.count, sizeof(gmi_naming),
          compare_by_symbol);
    if (terrain->by_number.count)
        qsort(terrain->by_number.items, terrain->by_number.count, sizeof(gmi_naming),
              compare_by_number);
    terrain->any_wall = find_namings(terrain, GM_ANY_WALL, 0);
    terrain->namings = gmi_allocate_zeroed(allocator, GM_MAX_KINDS, sizeof *terrain->namings);
    return terrain->namings && index_numbers(terrain, allocator) &&
           list_whole_prices(terrain, allocator);
}

bool gmi_terrain_init(gmi_terrain *terrain, const gm_map *map, const gmi_rulebook *book,
                      const gm_allocator *allocator) {
    *terrain = (gmi_terrain){.map = map, .book = book, .table_count = 1};
    const gm_terrain_rule *rule = NULL;
    for (int32_t i = 0; (rule = gm_piece_terrain(book->piece, (size_t)i)); i++) {
        if (rule->pose >= 0 && !terrain->table_of[rule->pose])
            terrain->table_of[rule->pose] = (uint16_t)terrain->table_count++;
        if (!add_naming(terrain, (gmi_naming){rule->symbol, 0, i, GMI_NONE, 0}, allocator))
            return false;
    }
    for (size_t set = 0; set < book->sets.count; set++) {
        for (size_t i = 0; i < book->sets.items[set].count; i++) {
            gmi_naming naming = {book->sets.items[set].symbols[i], 0, GMI_NONE, (int32_t)set, 0};
            if (!add_naming(terrain, naming, allocator)) return false;
        }
    }
    terrain->tables = gmi_allocate(allocator, (size_t)terrain->table_count, sizeof(gmi_cost_table));
    if (!terrain->tables) return false;
    for (size_t pose = 0; pose < gm_piece_pose_count(book->piece); pose++)
        terrain->tables[terrain->table_of[pose]].pose = (int32_t)pose;
    terrain->tables[0].pose = GM_ANY_POSE;
    return sort_namings(terrain, allocator);
}

void gmi_terrain_release(gmi_terrain *terrain, const gm_allocator *allocator) {
    gmi_release(allocator, terrain->by_symbol.items);
    gmi_release(allocator, terrain->by_number.items);
    gmi_table_release(allocator, &terrain->first_of_number);
    gmi_release(allocator, terrain->whole_prices.items);
    gmi_release(allocator, terrain->tables);
    gmi_release(allocator, terrain->namings);
}

static bool terrain_rule_holds(const gmi_terrain *terrain, int32_t index, gmi_layer layer) {
    const gm_piece *piece = terrain->book->piece;
    gm_condition condition = gm_piece_terrain_condition(piece, (size_t)index);
    if (!condition.count) return true;
    if (layer & GMI_BEST_VALUES) return gm_piece_terrain(piece, (size_t)index)->cost != GM_WALL;
    return !(layer & GMI_NO_VALUES) &&
           gmi_counters_meet(&terrain->book->counters, gmi_layer_values(layer), condition);
}

/* A later rule wins, and a rule for the pose outranks one for all. */
static double price_by_rules(const gmi_terrain *terrain, int32_t table, gmi_namings own,
                             double cost, gmi_layer layer) {
    const gmi_namings lists[2] = {own, terrain->any_wall};
    int32_t pose = terrain->tables[table].pose;
    int64_t best = -1;
    for (int list = 0, count = cost == GM_WALL ? 2 : 1; list < count; list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            int32_t index = lists[list].first[i].rule;
            if (index == GMI_NONE) continue;
            const gm_terrain_rule *rule = gm_piece_terrain(terrain->book->piece, (size_t)index);
            int64_t rank = (int64_t)(rule->pose != GM_ANY_POSE) << 32 | index;
            if (rank < best || (rule->pose != GM_ANY_POSE && rule->pose != pose) ||
                !terrain_rule_holds(terrain, index, layer))
                continue;
            best = rank;
            cost = rule->cost;
        }
    }
    return cost;
}

static double mapped_price(const gmi_kind *kind) {
    return kind->own_cost ? GMI_OWN_COST : kind->cost;
}

double gmi_kind_price(const gmi_terrain *terrain, int32_t table, int32_t kind, gmi_layer layer) {
    if (!terrain->is_conditional[kind]) return terrain->tables[table].prices[kind];
    return price_by_rules(terrain, table, terrain->namings[kind],
                          mapped_price(&terrain->map->kinds[kind]), layer);
}

static double price_of_number(const gmi_terrain *terrain, double number) {
    if (is_listed_number(terrain, number)) return terrain->whole_prices.items[(int64_t)number];
    uint32_t first = gmi_table_find(&terrain->first_of_number, key_of_number(number));
    return first ? terrain->by_number.items[first - 1].price : number;
}

double gmi_cell_price(const gmi_terrain *terrain, int32_t table, size_t cell, gmi_layer layer) {
    int32_t kind = terrain->map->cells[cell];
    double price = gmi_kind_price(terrain, table, kind, layer);
    if (price != GMI_OWN_COST) return price;
    price = terrain->map->own_costs[cell];
    if (!gmi_kind_is_mixed(terrain, kind)) return price;
    double fixed = price_of_number(terrain, price);
    if (fixed != GMI_OWN_COST) return fixed;
    return price_by_rules(terrain, table, find_number(terrain, price), price, layer);
}

static bool names_set(gmi_namings namings, int32_t set) {
    for (size_t i = 0; i < namings.count; i++)
        if (namings.first[i].set == set) return true;
    return false;
}

bool gmi_kind_is_in(const gmi_terrain *terrain, int32_t set, int32_t kind) {
    return names_set(terrain->namings[kind], set) ||
           (terrain->map->kinds[kind].cost == GM_WALL && names_set(terrain->any_wall, set));
}

bool gmi_cell_is_in(const gmi_terrain *terrain, int32_t set, size_t cell) {
    int32_t kind = terrain->map->cells[cell];
    if (!gmi_kind_is_mixed(terrain, kind)) return gmi_kind_is_in(terrain, set, kind);
    return names_set(find_number(terrain, terrain->map->own_costs[cell]), set);
}

/* Notes the prices that some rules may set: those with a condition, or `all`. Says if there are
 * any. */
static bool note_possible_prices(gmi_terrain *terrain, gmi_namings namings, bool all) {
    const gm_piece *piece = terrain->book->piece;
    bool any = false;
    for (size_t i = 0; i < namings.count; i++) {
        int32_t index = namings.first[i].rule;
        if (index == GMI_NONE || (!all && !gm_piece_terrain_condition(piece, (size_t)index).count))
            continue;
        double cost = gm_piece_terrain(piece, (size_t)index)->cost;
        gmi_spread_add(&terrain->spread, cost);
        for (int32_t table = 0; (!all || cost == GM_WALL) && table < terrain->table_count; table++)
            terrain->tables[table].walls_as_mapped = false;
        any = true;
    }
    return any;
}

static void price_kind(gmi_terrain *terrain, int32_t index) {
    const gmi_kind *kind = &terrain->map->kinds[index];
    gmi_namings own = {NULL, 0};
    if (terrain->namings) {
        if (kind->symbol[0] || !kind->own_cost)
            own = find_namings(terrain, kind->symbol, kind->cost);
        if (!strcmp(kind->symbol, GM_ANY_WALL)) own.count = 0;
        terrain->namings[index] = own;
        terrain->is_conditional[index] = note_possible_prices(terrain, own, false);
        if (kind->cost == GM_WALL && note_possible_prices(terrain, terrain->any_wall, false))
            terrain->is_conditional[index] = true;
        terrain->names_own_costs |= kind->own_cost && !kind->symbol[0] && terrain->by_number.count;
    }
    if (kind->own_cost) gmi_spread_merge(&terrain->spread, &terrain->map->own_spread);
    if (kind->arrow) terrain->arrows |= 1U << kind->arrow;
    for (int32_t i = 0; i < terrain->table_count; i++) {
        gmi_cost_table *table = &terrain->tables[i];
        double price = price_by_rules(terrain, i, own, mapped_price(kind), GMI_NO_VALUES);
        table->prices[index] = price;
        table->walls_as_mapped &= (price == GM_WALL) == (kind->cost == GM_WALL);
        gmi_spread_add(&terrain->spread, price);
    }
}

void gmi_terrain_update(gmi_terrain *terrain) {
    const gm_map *map = terrain->map;
    terrain->spread = (gmi_spread){0};
    terrain->arrows = 0;
    terrain->names_own_costs = false;
    for (int32_t i = 0; i < terrain->table_count; i++) terrain->tables[i].walls_as_mapped = true;
    for (int32_t kind = 0; kind < map->kind_limit; kind++) {
        terrain->is_conditional[kind] = false;
        for (int32_t i = 0; i < terrain->table_count; i++)
            terrain->tables[i].prices[kind] = GM_WALL;
        if (map->counts[kind]) price_kind(terrain, kind);
    }
    if (terrain->names_own_costs)
        note_possible_prices(
            terrain, (gmi_namings){terrain->by_number.items, terrain->by_number.count}, true);
}
