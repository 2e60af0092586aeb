/* terrain.h: what a piece makes of a map's cells: their prices, and which sets they are in. */
#ifndef GMI_GRAPH_TERRAIN_H
#define GMI_GRAPH_TERRAIN_H

#include "base/table.h"
#include "graph/rulebook.h"
#include "map/map.h"

#define GMI_OWN_COST (-1.0) /* as a kind's price: ask the cell */

/* What the piece pays for each kind of cell while no condition holds. The first table has the
 * rules for all poses; a pose with rules of its own has another. */
typedef struct gmi_cost_table {
    int32_t pose;
    bool walls_as_mapped; /* whatever the counters, so the map's `open` plane serves */
    double prices[GM_MAX_KINDS];
} gmi_cost_table;

/* A symbol of a terrain rule or of a set, as a text or as the number that it spells. */
typedef struct gmi_naming {
    const char *symbol;
    double number;
    int32_t rule, set; /* one is GMI_NONE */
    double price; /* in the first of a number's: what it costs, or GMI_OWN_COST if that varies */
} gmi_naming;

typedef struct gmi_namings {
    const gmi_naming *first;
    size_t count;
} gmi_namings;

typedef struct gmi_terrain {
    const gm_map *map;
    const gmi_rulebook *book;
    GMI_ARRAY(gmi_naming) by_symbol, by_number; /* sorted */
    gmi_table first_of_number;                  /* by its bits: an index in `by_number`, plus 1 */
    /* The `price` of each whole number from 0 on, as far as rules are likely to name them. Cells
     * ask in no order, and a probe of the hash table would be a branch that cannot be predicted. */
    GMI_ARRAY(double) whole_prices;
    gmi_namings any_wall;
    gmi_cost_table *tables;
    int32_t table_count;
    uint16_t table_of[GM_MAX_POSES];

    /* These follow the map's kinds. */
    gmi_namings *namings; /* of each kind, any-wall aside; NULL if the piece names nothing */
    bool is_conditional[GM_MAX_KINDS];
    bool names_own_costs; /* a number may name some cells of a kind and not others */
    gmi_spread spread;    /* of every price that the piece can meet */
    uint32_t arrows;      /* bit d is set if some cell points in direction d */
} gmi_terrain;

/* Release the terrain even if this fails. Call gmi_terrain_update next, and after any edit. */
bool gmi_terrain_init(gmi_terrain *terrain, const gm_map *map, const gmi_rulebook *book,
                      const gm_allocator *allocator);
void gmi_terrain_release(gmi_terrain *terrain, const gm_allocator *allocator);
void gmi_terrain_update(gmi_terrain *terrain);

/* GM_WALL for a wall; blockers are not counted. Only a kind's price may be GMI_OWN_COST. */
double gmi_kind_price(const gmi_terrain *terrain, int32_t table, int32_t kind, gmi_layer layer);
double gmi_cell_price(const gmi_terrain *terrain, int32_t table, size_t cell, gmi_layer layer);

/* Whether a number could tell this kind's cells apart, so that each must be asked. */
static inline bool gmi_kind_is_mixed(const gmi_terrain *terrain, int32_t kind) {
    const gmi_kind *own = &terrain->map->kinds[kind];
    return terrain->names_own_costs && own->own_cost && !own->symbol[0];
}

bool gmi_kind_is_in(const gmi_terrain *terrain, int32_t set, int32_t kind);
bool gmi_cell_is_in(const gmi_terrain *terrain, int32_t set, size_t cell);

#endif
