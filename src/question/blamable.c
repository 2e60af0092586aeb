/* blamable.c: whether a wall can only ever be in a piece's way. If it can also be of use, then
 * removing more walls does not always leave a plan, and no search for obstacles can be trusted. */
#include "question/questions.h"

#include "base/error.h"

static bool is_mapped_wall_symbol(const gm_map *map, const char *symbol) {
    for (int32_t i = 0; i < map->kind_limit; i++)
        if (map->counts[i] && map->kinds[i].cost == GM_WALL &&
            !strcmp(map->kinds[i].symbol, symbol))
            return true;
    return !strcmp(symbol, GM_ANY_WALL);
}

/* Whether the piece can stand on a cell with this symbol, which at other times is a wall to it. */
static bool is_passable_wall(const gm_map *map, const gm_piece *piece, const char *symbol) {
    bool is_mapped = is_mapped_wall_symbol(map, symbol);
    const gm_terrain_rule *rule = NULL;
    for (size_t i = 0; (rule = gm_piece_terrain(piece, i)); i++) {
        bool names_it =
            !strcmp(rule->symbol, symbol) ||
            (is_mapped &&
             (!strcmp(rule->symbol, GM_ANY_WALL) ||
              (!strcmp(symbol, GM_ANY_WALL) && is_mapped_wall_symbol(map, rule->symbol))));
        bool is_partial = rule->pose != GM_ANY_POSE || gm_piece_terrain_condition(piece, i).count;
        if (names_it && (rule->cost == GM_WALL ? is_partial : is_mapped || is_partial)) return true;
    }
    return false;
}

static bool needs_wall(const gm_map *map, const gm_piece *piece, gm_ground ground) {
    for (size_t i = 0; !ground.negated && i < ground.count; i++)
        if (is_passable_wall(map, piece, ground.symbols[i])) return true;
    return false;
}

gm_status gmi_check_blamable(const gm_map *map, const gm_piece *piece, gm_error *error) {
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(piece, i)); i++) {
        if (move->kind == GM_SLIDE)
            return GMI_FAIL(
                error, GM_BAD_INPUT,
                "no wall can be blamed for a piece that slides, since it needs walls to "
                "stop: the move '%s' does",
                move->name);
        const char *clause = move->forced                                 ? "forced"
                             : needs_wall(map, piece, move->from_ground)  ? "from"
                             : needs_wall(map, piece, move->onto_ground)  ? "onto"
                             : needs_wall(map, piece, move->while_ground) ? "while"
                                                                          : NULL;
        if (clause)
            return GMI_FAIL(error, GM_BAD_INPUT,
                            "no wall can be blamed, since removing one could take a plan away: the "
                            "move '%s' has the clause '%s'",
                            move->name, clause);
    }
    const gm_touch *touch = NULL;
    for (size_t i = 0; (touch = gm_piece_touch(piece, i)); i++)
        if (needs_wall(map, piece, touch->ground))
            return GMI_FAIL(error, GM_BAD_INPUT,
                            "no wall can be blamed, since removing one could take a plan away: a "
                            "'touch' names ground that may be a wall");
    return GM_OK;
}
