/* cells.c: settles what each cell of a Tiled map is, once all its layers are laid.
 *
 * The rules of grid-engine are those of its GridTilemap: a cell with no tile blocks; a cell costs
 * the most that any of its tiles does; and a tile's side governs entering by it, never leaving. */
#include "tiled/tiled.h"

#include <string.h>

/* ---- Costs ---- */

bool gmf_tiled_kind(gmf_tiled *self, gmf_span symbol, double cost, uint8_t *kind) {
    size_t i = 0;
    if (gmf_length(symbol) || cost != self->kinds[GMF_FREE_KIND].cost)
        while (i < self->kind_count && (self->kinds[i].cost != cost ||
                                        !gmf_same(gmf_span_of(self->kinds[i].symbol), symbol)))
            i++;
    if (i == GM_MAX_KINDS)
        return GMF_TOO_LARGE(self->reader,
                             "the tiles pass the limit of %d different costs and symbols",
                             GM_MAX_KINDS);
    *kind = (uint8_t)i;
    if (i < self->kind_count) return true;
    self->kinds[self->kind_count++] =
        (gm_kind){gmf_copy(self->reader, symbol), cost, GM_NO_DIRECTION};
    return self->kinds[i].symbol != NULL;
}

/* A wall is the dearest. Any other kind replaces the plain one, even if it is cheaper. */
static void raise_to(const gmf_tiled *self, uint8_t *held, uint8_t kind) {
    double before = self->kinds[*held].cost;
    double after = self->kinds[kind].cost;
    if (kind != GMF_FREE_KIND &&
        (*held == GMF_FREE_KIND || after == GM_WALL || (before != GM_WALL && after >= before)))
        *held = kind;
}

bool gmf_tiled_price(gmf_tiled *self, const gmf_tile *tile, size_t cell) {
    size_t cells = (size_t)(self->plane.width * self->plane.height);
    if (self->one_sided) {
        if (!self->sides) self->sides = gmf_allocate_zeroed(self->reader, cells, GMF_SIDES);
        if (!self->sides) return false;
        for (int side = 0; side < GMF_SIDES; side++)
            raise_to(self, &self->sides[cell][side], tile->side_kinds[side]);
    }
    if (tile->kind == GMF_FREE_KIND) return true;
    if (!self->ground) self->ground = gmf_allocate_zeroed(self->reader, cells, 1);
    if (self->ground) raise_to(self, &self->ground[cell], tile->kind);
    return self->ground != NULL;
}

/* ---- Sides ---- */

static bool add_way(gmf_tiled *self, gm_cell from, gm_cell to, double cost) {
    gmf_reader *reader = self->reader;
    return cost == GM_WALL ||
           gmf_core_did(reader, gm_map_add_link(gmf_last_map(reader), (gm_link){from, to, cost},
                                                &reader->error));
}

/* Where a step either way is not what its landing costs, a fence parts the two cells, and a link
 * stands for each step that is allowed. */
static bool join_cells(gmf_tiled *self, gm_cell a, gm_cell b, int side_of_a) {
    gmf_reader *reader = self->reader;
    const uint8_t *kinds = self->plane.flags;
    int64_t at_a = a.y * self->plane.width + a.x;
    int64_t at_b = b.y * self->plane.width + b.x;
    double cost_a = self->kinds[kinds[at_a]].cost;
    double cost_b = self->kinds[kinds[at_b]].cost;
    double into_a = self->kinds[self->sides[at_a][side_of_a]].cost;
    double into_b = self->kinds[self->sides[at_b][(side_of_a + 2) % GMF_SIDES]].cost;
    if (cost_a == GM_WALL || cost_b == GM_WALL || (into_a == cost_a && into_b == cost_b))
        return true;
    self->fenced = true;
    return gmf_core_did(reader,
                        gm_map_add_fence(gmf_last_map(reader), (gm_fence){a, b}, &reader->error)) &&
           add_way(self, a, b, into_b) && add_way(self, b, a, into_a);
}

static bool join_all(gmf_tiled *self) {
    enum { RIGHT = 1, DOWN = 2 };
    for (int32_t y = 0; self->sides && y < self->plane.height; y++)
        for (int32_t x = 0; x < self->plane.width; x++)
            if ((x && !join_cells(self, (gm_cell){x - 1, y}, (gm_cell){x, y}, RIGHT)) ||
                (y && !join_cells(self, (gm_cell){x, y - 1}, (gm_cell){x, y}, DOWN)))
                return false;
    if (self->fenced)
        gmf_note(self->reader,
                 "the sides of one-sided tiles are fences, with a link for each step "
                 "that may cross one: that suits a piece that walks a cell at a time");
    return true;
}

/* ---- Walls ---- */

typedef struct census {
    unsigned any;                     /* flag that some cell has */
    bool unpainted, unmarked;         /* some open cell has no tile; or has, and is no floor */
    int64_t left, top, right, bottom; /* of the painted cells */
} census;

enum { FLOORS = GMF_CELL_FLOOR | GMF_CELL_TOP_FLOOR };

static census take_census(const gmf_plane *plane) {
    census found = {.left = plane->width, .top = plane->height, .right = -1, .bottom = -1};
    const uint8_t *flags = plane->flags;
    for (int64_t y = 0; y < plane->height; y++) {
        for (int64_t x = 0; x < plane->width; x++, flags++) {
            found.any |= *flags;
            found.unpainted |= !(*flags & (GMF_CELL_PAINTED | GMF_CELL_WALL));
            if (!(*flags & GMF_CELL_PAINTED)) continue;
            found.unmarked |= !(*flags & (FLOORS | GMF_CELL_WALL | GMF_CELL_SPOKEN));
            if (x < found.left) found.left = x;
            if (x > found.right) found.right = x;
            if (y < found.top) found.top = y;
            found.bottom = y;
        }
    }
    return found;
}

/* A cell is a wall if it has one of `walls`, or lacks all of `floors` unless that is 0. */
typedef struct ruling {
    unsigned walls, floors;
    bool voids, outside; /* so is a cell with no tile; or only outside the painted box */
} ruling;

static void add_clause(gmf_reader *reader, const char *clause, const char *names) {
    if (!names || names[0])
        GMF_RULE(reader, "%s%s%s", reader->file->rule[0] ? "; " : "walls are ", clause,
                 names ? names : "");
}

static void state_options(gmf_tiled *self) {
    gmf_reader *reader = self->reader;
    const gm_read_options *options = &reader->options;
    gmf_names properties = {0};
    gmf_names layers = {0};
    const char *name = NULL;
    for (size_t i = 0; (name = gmf_wall_property(options, i)); i++)
        gmf_add_name(&properties, gmf_span_of(name));
    for (size_t i = 0; (name = gmf_wall_layer(options, i)); i++)
        gmf_add_name(&layers, gmf_span_of(name));
    add_clause(reader, "whatever has the property ", properties.text);
    add_clause(reader, "the tiles ", options->wall_tiles ? GMF_SHOW(options->wall_tiles) : "");
    add_clause(reader, self->by_tile ? "only in the layer " : "all in the layer ", layers.text);
    if (self->passed_layers.text[0])
        gmf_note(reader, "the file marks more walls in %s, which the options leave out",
                 self->passed_layers.text);
}

static bool refuse_unmarked(gmf_tiled *self) {
    (void)GMF_FAIL(self->reader,
                   "nothing marks the walls: add {wall-layer NAME} (the layers: %s), "
                   "{wall-property NAME} (the properties: %s) or {wall-tiles NUMBERS}",
                   gmf_tiled_layer_names(self).text, gmf_listed(&self->properties));
    if (self->doubts.text[0])
        GMF_HINT(self->reader, "; %s may be what marks them", self->doubts.text);
    return gmf_tiled_hint_at_project(self);
}

static bool rule_by_marks(gmf_tiled *self, census found, ruling *rule) {
    gmf_reader *reader = self->reader;
    bool walled = found.any & GMF_CELL_WALL;
    add_clause(reader, "whatever is marked ", self->reasons.text);
    if (self->reasons.text[0]) GMF_RULE(reader, ", in %s", self->marked_layers.text);
    add_clause(reader, "all in the layer ", self->solid_layers.text);
    if (self->has_shapes) add_clause(reader, "the shapes drawn on tiles", NULL);
    if (self->has_floor && !self->reasons.text[0] && !self->grid_engine) {
        rule->floors = FLOORS;
        add_clause(reader, "all that is not marked as walkable", NULL);
        if (found.any & GMF_CELL_COVERED)
            gmf_note(
                reader,
                "a cell is a wall where a tile that is not marked walkable lies on one that is");
        walled = true;
    } else if (self->has_floor && (found.unmarked || found.any & GMF_CELL_COVERED)) {
        gmf_note(reader, "the tiles that are marked neither as walkable nor as walls are free");
    }
    if (self->maybe_layers.text[0] && !walled) {
        rule->walls |= GMF_CELL_MAYBE;
        add_clause(reader, "all in the layer ", self->maybe_layers.text);
        gmf_note(
            reader,
            "nothing else marks walls, so %s is taken for them by its name; {wall-layer} chooses",
            self->maybe_layers.text);
    } else if (self->maybe_layers.text[0]) {
        gmf_note(reader, "%s is not taken for walls, since others are marked; {wall-layer} chooses",
                 self->maybe_layers.text);
    }
    if (self->qualified_layers.text[0] &&
        (self->reasons.text[0] ||
         strcmp(self->qualified_layers.text, self->solid_layers.text) != 0))
        gmf_note(reader,
                 "%s counts as walls by its name, though it may stop other things than the player; "
                 "{wall-layer} chooses",
                 self->qualified_layers.text);
    if (self->idle_layers.text[0] && !rule->floors)
        gmf_note(reader,
                 "nothing marks %s as walls, so it is passed over; {wall-layer} would take it",
                 self->idle_layers.text);
    if (reader->file->rule[0] || self->grid_engine || self->ground) {
        if (self->doubts.text[0])
            gmf_note(reader,
                     "%s may mark walls or costs, but is not read; see {wall-property}, "
                     "{wall-tiles} and {legend}",
                     self->doubts.text);
        return true;
    }
    if (!self->has_marks || self->doubts.text[0]) return refuse_unmarked(self);
    gmf_note(reader, "nothing that the file marks as a wall is placed in this map");
    return true;
}

static bool find_ruling(gmf_tiled *self, census found, ruling *rule) {
    gmf_reader *reader = self->reader;
    *rule = (ruling){.walls = GMF_CELL_WALL};
    if (self->by_layer || self->by_tile)
        state_options(self);
    else if (!rule_by_marks(self, found, rule))
        return false;
    rule->voids = self->grid_engine && !self->by_layer && !self->by_tile;
    const char *name = NULL;
    for (size_t i = 0; !self->by_layer && (name = gmf_wall_property(&reader->options, i)); i++)
        rule->voids |= gmf_is_word(gmf_span_of(name), "ge_collide");
    rule->outside = self->infinite && found.any & GMF_CELL_PAINTED;
    if (rule->voids && found.unpainted) {
        add_clause(reader, "the cells with no tile", NULL);
        gmf_note(reader, "the map has grid-engine's properties, so a cell with no tile is a wall");
    } else if (rule->outside) {
        add_clause(reader, "the cells outside the painted tiles' box", NULL);
    }
    if (!reader->file->rule[0]) GMF_RULE(reader, "nothing is marked as a wall");
    if (self->grid_engine && self->ground) GMF_RULE(reader, "; tiles cost their ge_cost");
    return true;
}

bool gmf_tiled_make_map(gmf_tiled *self) {
    gmf_plane *plane = &self->plane;
    uint8_t *cells = gmf_plane_flags(self->reader, plane);
    if (!cells) return false;
    census found = take_census(plane);
    ruling rule;
    if (!find_ruling(self, found, &rule)) return false;
    for (int64_t y = 0, at = 0; y < plane->height; y++) {
        for (int64_t x = 0; x < plane->width; x++, at++) {
            bool boxed = x >= found.left && x <= found.right && y >= found.top && y <= found.bottom;
            bool wall = cells[at] & rule.walls || (rule.floors && !(cells[at] & rule.floors)) ||
                        (rule.voids && !(cells[at] & GMF_CELL_PAINTED)) || (rule.outside && !boxed);
            cells[at] = self->ground ? self->ground[at] : GMF_FREE_KIND;
            if (wall && self->kinds[cells[at]].cost != GM_WALL) cells[at] = GMF_WALL_KIND;
        }
    }
    gmf_raster raster = {cells, (int32_t)plane->width, (int32_t)plane->height, plane->width};
    return gmf_make_map(self->reader, raster, self->kinds, self->kind_count) && join_all(self);
}
