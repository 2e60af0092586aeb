/* ldtk.c: LDtk projects and their separate level files. The map is the IntGrid of a level. */
#include "cells/grid.h"
#include "documents/document.h"
#include "editors/names.h"
#include "readers.h"

bool gmf_is_ldtk(const gmf_reader *reader, gmf_span content) {
    (void)reader;
    return gmf_json_mentions(content, "\"layerInstances\"") ||
           gmf_json_mentions(content, "\"LDtk Project JSON\"");
}

typedef struct level_search {
    const char *wanted; /* NULL for the first */
    const gmf_node *found;
    size_t count, matches;
    gmf_names names;
} level_search;

static void search_levels(level_search *search, const gmf_node *level) {
    for (; level; level = gmf_sibling(level), search->count++) {
        gmf_span name = gmf_text(level, "identifier");
        gmf_add_name(&search->names, name);
        bool match = search->wanted ? gmf_is_word(name, search->wanted) ||
                                          gmf_is_word(gmf_text(level, "iid"), search->wanted)
                                    : !search->count;
        if (match && !search->matches++) search->found = level;
    }
}

static const gmf_node *find_level(gmf_reader *reader, const gmf_node *root) {
    level_search search = {.wanted = reader->options.level};
    search_levels(&search, gmf_child(root, "pxWid") ? root : gmf_child(root, "levels"));
    for (const gmf_node *world = gmf_child(root, "worlds"); world; world = gmf_sibling(world))
        search_levels(&search, gmf_child(world, "levels"));
    if (!search.count)
        (void)GMF_FAIL(reader, "the LDtk project has no levels");
    else if (!search.matches)
        (void)GMF_FAIL(reader, "{level}: there is no '%s'; the levels are %s",
                       GMF_SHOW(search.wanted), search.names.text);
    else if (search.matches > 1)
        (void)GMF_FAIL(reader, "{level}: several worlds have a '%s': give the level's iid",
                       GMF_SHOW(search.wanted));
    else if (!search.wanted && search.count > 1)
        gmf_note(reader, "the first of %zu levels is read; {level} chooses among %s", search.count,
                 search.names.text);
    return search.matches == 1 ? search.found : NULL;
}

static bool is_grid(const gmf_node *layer) {
    return gmf_is_word(gmf_text(layer, "__type"), "IntGrid");
}

/* The IntGrid layer of that name, or with NULL the likeliest. */
static const gmf_node *find_layer(gmf_reader *reader, const gmf_node *level, const char *wanted) {
    const gmf_node *best = NULL;
    int best_rank = -1;
    int count = 0;
    bool tied = false;
    gmf_names names = {0};
    const gmf_node *layer = gmf_child(level, "layerInstances");
    for (; layer; layer = gmf_sibling(layer)) {
        if (!is_grid(layer)) continue;
        gmf_span name = gmf_text(layer, "__identifier");
        gmf_add_name(&names, name);
        count++;
        gmf_likeness likeness = gmf_likeness_of(name);
        int rank = likeness > GMF_LIKE_FLOOR ? (int)likeness : 0;
        if (wanted) rank = gmf_is_word(name, wanted);
        if (rank < best_rank) continue;
        tied = rank == best_rank;
        best = layer;
        best_rank = rank;
    }
    if (!count)
        (void)GMF_FAIL(reader, "the level has no IntGrid layer, so nothing marks its walls");
    else if (wanted && !best_rank)
        (void)GMF_FAIL(reader, "{wall-layer}: there is no IntGrid layer '%s'; the level has %s",
                       GMF_SHOW(wanted), names.text);
    else if (tied)
        (void)GMF_FAIL(reader, "the level has the IntGrid layers %s: choose with {wall-layer}",
                       names.text);
    else if (!wanted && count > 1)
        gmf_note(reader, "one IntGrid layer is read; {wall-layer} chooses among %s", names.text);
    return tied || (wanted && !best_rank) ? NULL : best;
}

/* Lets the legend call values by the names that the project gives them. */
static void name_values(gmf_reader *reader, gmf_grid *grid, const gmf_node *root, gmf_span layer) {
    const gmf_node *rules = gmf_child(gmf_child(root, "defs"), "layers");
    while (rules && !gmf_same(gmf_text(rules, "identifier"), layer)) rules = gmf_sibling(rules);
    gmf_names walls = {0};
    size_t count = 0;
    const gmf_node *value = gmf_child(rules, "intGridValues");
    for (; value; value = gmf_sibling(value)) {
        gmf_span name = gmf_text(value, "identifier");
        gmf_span digits = gmf_text(value, "value");
        double number = 0;
        gmf_meaning meaning;
        if (!gmf_parse_number(digits, &number) || gmf_in_legend(reader, digits, NULL)) continue;
        if (gmf_in_legend(reader, name, &meaning)) {
            gmf_grid_define(grid, number, meaning);
        } else {
            gmf_add_name(&walls, gmf_length(name) ? name : digits);
            count++;
        }
    }
    if (count > 1 && !reader->options.costs)
        gmf_note(reader, "%s are all walls; {legend} prices them", walls.text);
}

static bool read_layer(gmf_reader *reader, const gmf_node *root, const gmf_node *layer) {
    int64_t width = 0;
    int64_t height = 0;
    if (!gmf_whole(reader, layer, "__cWid", &width) ||
        !gmf_whole(reader, layer, "__cHei", &height) || !gmf_check_size(reader, width, height))
        return false;
    gmf_span name = gmf_text(layer, "__identifier");
    gmf_span rest = gmf_text(layer, "intGridCsv");
    int64_t count = gmf_length(rest) > 0;
    for (const char *c = rest.at; c < rest.end; c++) count += *c == ',';
    if (!count && gmf_child(layer, "intGrid"))
        return GMF_FAIL(reader, "the project is older than LDtk 0.8: open and save it again");
    if (count != width * height)
        return GMF_FAIL(reader, "the layer '%s' has %lld whole numbers for its %s cells",
                        gmf_show(name).text, (long long)count,
                        gmf_size_text(reader, width, height).text);
    gmf_grid *grid = gmf_grid_new(reader, GMF_NONZERO, (size_t)count);
    if (!grid) return false;
    name_values(reader, grid, root, name);
    for (int64_t cell = 1; cell <= count; cell++) {
        gmf_span value = {rest.at, cell < count ? gmf_find(rest, ",") : rest.end};
        if (!gmf_grid_add(grid, value, NULL)) return false;
        if (cell % width == 0 && !gmf_grid_end_row(grid, NULL)) return false;
        rest.at = value.end + 1;
    }
    return gmf_grid_finish(grid);
}

/* Reads a further layer, and lays its walls and its dearer cells over the first. */
static bool add_layer(gmf_reader *reader, const gmf_node *root, const gmf_node *layer) {
    if (reader->purpose == GMF_HEIGHTS) return true;
    gm_map *map = gmf_last_map(reader);
    if (!read_layer(reader, root, layer)) return false;
    gm_map *over = gmf_last_map(reader);
    bool laid = true;
    for (int32_t y = 0; laid && y < reader->stack.height; y++) {
        for (int32_t x = 0; laid && x < reader->stack.width; x++) {
            double below = gm_map_cell(map, x, y).cost;
            gm_kind kind = gm_map_cell(over, x, y);
            if (below != GM_WALL && (kind.cost == GM_WALL || kind.cost > below))
                laid = gmf_core_did(
                    reader, gm_map_set_cells(map, (gm_rect){x, y, 1, 1}, kind, &reader->error));
        }
    }
    gm_map_free(over);
    reader->stack.map_count--;
    reader->stack.count--;
    return laid;
}

/* Their layer may have a grid of another size. */
static bool read_entities(gmf_reader *reader, const gmf_node *level, const gmf_node *grid) {
    double cell = 0;
    if (!gmf_number(reader, grid, "__gridSize", &cell)) return false;
    const gmf_node *layer = gmf_child(level, "layerInstances");
    for (; layer && cell > 0; layer = gmf_sibling(layer)) {
        double own = cell;
        if (!gmf_number(reader, layer, "__gridSize", &own)) return false;
        const gmf_node *entity = gmf_child(layer, "entityInstances");
        for (; entity; entity = gmf_sibling(entity)) {
            gmf_span rest = gmf_text(entity, "__grid");
            int64_t column = 0;
            int64_t row = 0;
            if (!gmf_cut_whole(&rest, &column) || !gmf_cut(&rest, ",") ||
                !gmf_cut_whole(&rest, &row))
                continue;
            double x = ((double)column + 0.5) * own / cell;
            double y = ((double)row + 0.5) * own / cell;
            if (x >= 0 && x < reader->stack.width && y >= 0 && y < reader->stack.height &&
                !gmf_add_place(reader, gmf_text(entity, "__identifier"),
                               (gm_cell){(int32_t)x, (int32_t)y}, -1))
                return false;
        }
    }
    return true;
}

bool gmf_read_ldtk(gmf_reader *reader, gmf_span content) {
    const gmf_node *root = gmf_parse_document(reader, content, gmf_parse_json);
    const gmf_node *level = root ? find_level(reader, root) : NULL;
    if (!level) return false;
    gmf_span level_name = gmf_text(level, "identifier");
    gmf_span path = gmf_text(level, "externalRelPath");
    if (!gmf_child(level, "layerInstances") && gmf_length(path))
        level = gmf_open_document(reader, "level", path.at);
    const gm_read_options *options = &reader->options;
    const gmf_node *first = level ? find_layer(reader, level, gmf_wall_layer(options, 0)) : NULL;
    if (!first) return false;
    gmf_names names = {0};
    gmf_add_name(&names, gmf_text(first, "__identifier"));
    const char *wanted = NULL;
    for (size_t i = 1; (wanted = gmf_wall_layer(options, i)); i++)
        gmf_add_name(&names, gmf_span_of(wanted));
    GMF_RULE(reader, "in the layer %s of the level '%s', ", names.text, gmf_show(level_name).text);
    reader->more_layers = true;
    if (!read_layer(reader, root, first)) return false;
    for (size_t i = 1; (wanted = gmf_wall_layer(options, i)); i++) {
        const gmf_node *layer = find_layer(reader, level, wanted);
        if (!layer || !add_layer(reader, root, layer)) return false;
    }
    return read_entities(reader, level, first);
}
