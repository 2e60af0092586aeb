/* ldtk.c: LDtk projects and their separate level files. The map is one IntGrid layer of a level. */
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

static const gmf_node *find_layer(gmf_reader *reader, const gmf_node *level) {
    const char *wanted = reader->options.wall_layer;
    const gmf_node *best = NULL;
    int best_rank = -1;
    int count = 0;
    bool tied = false;
    gmf_names names = {0};
    const gmf_node *layer = gmf_child(level, "layerInstances");
    for (; layer; layer = gmf_sibling(layer)) {
        if (!gmf_is_word(gmf_text(layer, "__type"), "IntGrid")) continue;
        gmf_span name = gmf_text(layer, "__identifier");
        gmf_add_name(&names, name);
        count++;
        int rank = wanted ? gmf_is_word(name, wanted) : gmf_wall_likeness(name);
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

bool gmf_read_ldtk(gmf_reader *reader, gmf_span content) {
    const gmf_node *root = gmf_parse_document(reader, content, gmf_parse_json);
    const gmf_node *level = root ? find_level(reader, root) : NULL;
    if (!level) return false;
    gmf_span level_name = gmf_text(level, "identifier");
    gmf_span path = gmf_text(level, "externalRelPath");
    if (!gmf_child(level, "layerInstances") && gmf_length(path))
        level = gmf_open_document(reader, "level", path.at);
    const gmf_node *layer = level ? find_layer(reader, level) : NULL;
    if (!layer) return false;
    GMF_RULE(reader, "in the layer '%s' of the level '%s', ",
             gmf_show(gmf_text(layer, "__identifier")).text, gmf_show(level_name).text);
    return read_layer(reader, root, layer);
}
