/* grid.c: a cell is one byte that indexes its kind. If the kinds run out, as they do for measured
 * costs, every cell becomes a double instead and the symbols are given up. */
#include "cells/grid.h"

#include "base/source.h"
#include "cells/strays.h"

#include <math.h>
#include <string.h>

enum { SLOTS = 4 * GM_MAX_KINDS };

typedef struct entry {
    char symbol[GM_MAX_SYMBOL + 1];
    const char *name; /* of its kind */
    double number;    /* NaN for a symbol that is not one */
    gmf_meaning meaning;
} entry;

struct gmf_grid {
    gmf_reader *reader;
    gmf_alphabet alphabet;
    void *cells;
    size_t count, capacity;
    bool plain_costs; /* the cells are doubles: costs, or heights */
    bool has_symbols; /* some cell is neither a number nor a truth value */
    int32_t x, y, width;
    const char *first_row;
    gmf_strays *strays; /* NULL until there is one */
    size_t entry_count;
    entry entries[GM_MAX_KINDS];
    const entry *slots[SLOTS]; /* open addressing; never full */
    const entry *by_byte[256];
    uint32_t uses[GM_MAX_KINDS];
};

gmf_grid *gmf_grid_new(gmf_reader *reader, gmf_alphabet alphabet, size_t expected) {
    gmf_grid *grid = gmf_allocate_zeroed(reader, 1, sizeof *grid);
    if (!grid) return NULL;
    grid->reader = reader;
    grid->alphabet = alphabet;
    grid->plain_costs = reader->purpose == GMF_HEIGHTS;
    grid->cells = gmf_grow(reader, NULL, &grid->capacity, expected ? expected : 1024,
                           grid->plain_costs ? sizeof(double) : 1);
    return grid->cells ? grid : NULL;
}

static size_t first_slot(const void *key, size_t length) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++) hash = (hash ^ ((const uint8_t *)key)[i]) * 16777619U;
    return (hash ^ hash >> 16) % SLOTS;
}

static const entry **number_slot(gmf_grid *grid, double number) {
    size_t slot = first_slot(&number, sizeof number);
    while (grid->slots[slot] && grid->slots[slot]->number != number) slot = (slot + 1) % SLOTS;
    return &grid->slots[slot];
}

static const entry **symbol_slot(gmf_grid *grid, gmf_span symbol) {
    size_t slot = first_slot(symbol.at, gmf_length(symbol));
    while (grid->slots[slot] && !gmf_same(gmf_span_of(grid->slots[slot]->symbol), symbol))
        slot = (slot + 1) % SLOTS;
    return &grid->slots[slot];
}

/* NULL if the kinds have run out. */
static const entry *new_entry(gmf_grid *grid, gmf_span symbol, double number, gmf_meaning meaning) {
    if (grid->entry_count == GM_MAX_KINDS) return NULL;
    entry *made = &grid->entries[grid->entry_count++];
    made->name = meaning.symbol ? meaning.symbol : made->symbol;
    memcpy(made->symbol, symbol.at, gmf_length(gmf_head(symbol, GM_MAX_SYMBOL)));
    made->number = number;
    made->meaning = meaning;
    return made;
}

static const entry *number_entry(gmf_grid *grid, double number, gmf_meaning meaning) {
    if (grid->entry_count == GM_MAX_KINDS) return NULL;
    gmi_numeral numeral = gmi_print_number(number);
    return new_entry(grid, gmf_span_of(numeral.text), number, meaning);
}

void gmf_grid_define(gmf_grid *grid, double number, gmf_meaning meaning) {
    const entry **slot = number_slot(grid, number);
    if (!*slot) *slot = number_entry(grid, number, meaning);
}

static bool refuse_arrows(gmf_grid *grid) {
    return GMF_TOO_LARGE(grid->reader, "a map with arrows has a limit of %d different values",
                         GM_MAX_KINDS);
}

static bool switch_to_costs(gmf_grid *grid) {
    for (size_t i = 0; i < grid->entry_count; i++)
        if (grid->entries[i].meaning.arrow) return refuse_arrows(grid);
    double *costs = gmf_allocate(grid->reader, grid->capacity, sizeof *costs);
    if (!costs) return false;
    const uint8_t *kinds = grid->cells;
    for (size_t i = 0; i < grid->count; i++) costs[i] = grid->entries[kinds[i]].meaning.cost;
    gmf_release(grid->reader, grid->cells);
    grid->cells = costs;
    grid->plain_costs = true;
    return true;
}

/* `known` is NULL for a cell that has no kind. */
static bool put(gmf_grid *grid, const entry *known, const gmf_meaning *meaning) {
    if (grid->x == GM_MAX_SIDE) return gmf_check_size(grid->reader, GM_MAX_SIDE + 1, 1);
    if (!known && !grid->plain_costs && !switch_to_costs(grid)) return false;
    if (grid->count == grid->capacity) {
        grid->cells = gmf_grow(grid->reader, grid->cells, &grid->capacity, grid->count + 1,
                               grid->plain_costs ? sizeof(double) : 1);
        if (!grid->cells) return false;
    }
    if (!grid->plain_costs)
        ((uint8_t *)grid->cells)[grid->count++] = (uint8_t)(known - grid->entries);
    else if (meaning->arrow)
        return refuse_arrows(grid);
    else if (grid->reader->purpose == GMF_HEIGHTS)
        ((double *)grid->cells)[grid->count++] = meaning->height;
    else
        ((double *)grid->cells)[grid->count++] = meaning->cost;
    if (known) grid->uses[known - grid->entries]++;
    gm_cell cell = {grid->x++, grid->y};
    return meaning->mark == GMF_UNMARKED || gmf_add_mark(grid->reader, meaning->mark, cell);
}

static bool refuse_strays(gmf_grid *grid) {
    gmf_strays *strays = grid->strays;
    for (size_t i = 0; i < grid->entry_count; i++) {
        if (grid->entries[i].number == 0) strays->zeros = grid->uses[i];
        if (grid->entries[i].number == 1) strays->ones = grid->uses[i];
    }
    gmf_describe_strays(grid->reader, grid->alphabet, strays);
    return false;
}

/* The reading goes on, so that one refusal can name them all. */
static bool add_stray(gmf_grid *grid, gmf_span symbol, const char *at) {
    if (!grid->strays) grid->strays = gmf_allocate_zeroed(grid->reader, 1, sizeof *grid->strays);
    if (!grid->strays) return false;
    bool room = gmf_add_stray(grid->strays, symbol, at, (gm_cell){grid->x, grid->y});
    return (room && grid->x++ < GM_MAX_SIDE) || refuse_strays(grid);
}

const gmf_strays *gmf_grid_strays(const gmf_grid *grid) {
    return grid->strays;
}

static bool add_word(gmf_grid *grid, gmf_span symbol, const char *at) {
    const entry **slot = symbol_slot(grid, symbol);
    if (*slot) return put(grid, *slot, &(*slot)->meaning);
    gmf_meaning meaning = gmf_symbol_meaning(grid->reader, grid->alphabet, symbol);
    if (meaning.cost < 0) return add_stray(grid, symbol, at);
    if (gmf_count_glyphs(symbol) == 1) grid->has_symbols = true;
    *slot = new_entry(grid, symbol, NAN, meaning);
    if (gmf_length(symbol) == 1) grid->by_byte[(uint8_t)*symbol.at] = *slot;
    return put(grid, *slot, &meaning);
}

bool gmf_grid_add_number(gmf_grid *grid, double number, const char *at) {
    if (isnan(number)) return add_word(grid, gmf_span_of("nan"), at);
    if (number == 0) number = 0; /* minus zero */
    const entry **slot = number_slot(grid, number);
    if (*slot) return put(grid, *slot, &(*slot)->meaning);
    gmf_meaning meaning = gmf_number_meaning(grid->reader, grid->alphabet, number);
    if (meaning.cost < 0) {
        gmi_numeral numeral = gmi_print_number(number);
        return add_stray(grid, gmf_span_of(numeral.text), at);
    }
    if (grid->reader->purpose == GMF_GROUND && meaning.cost == 1 && meaning.mark == GMF_UNMARKED)
        return add_word(grid, gmf_span_of("."), at);
    *slot = number_entry(grid, number, meaning);
    return put(grid, *slot, &meaning);
}

bool gmf_grid_add(gmf_grid *grid, gmf_span symbol, const char *at) {
    bool one_byte = gmf_length(symbol) == 1;
    const entry *known = one_byte ? grid->by_byte[(uint8_t)*symbol.at] : NULL;
    if (known) return put(grid, known, &known->meaning);
    double number = 0;
    if (!gmf_parse_number(symbol, &number) || isinf(number))
        return add_word(grid, gmf_length(symbol) ? symbol : gmf_span_of(GMF_EMPTY_SYMBOL), at);
    if (!gmf_grid_add_number(grid, number, at)) return false;
    if (one_byte) grid->by_byte[(uint8_t)*symbol.at] = *number_slot(grid, number);
    return true;
}

/* Adds the first bytes of an ASCII line as heights, for as long as each has been met before and
 * there is room. Returns how many. */
static size_t put_known_heights(gmf_grid *grid, gmf_span line) {
    size_t most = gmf_length(line);
    if (most > grid->capacity - grid->count || most > (size_t)(GM_MAX_SIDE - grid->x)) return 0;
    double *heights = (double *)grid->cells + grid->count;
    size_t count = 0;
    for (; count < most; count++) {
        const entry *known = grid->by_byte[(uint8_t)line.at[count]];
        if (!known || known->meaning.mark != GMF_UNMARKED) break;
        heights[count] = known->meaning.height;
        grid->uses[known - grid->entries]++;
    }
    grid->count += count;
    grid->x += (int32_t)count;
    return count;
}

bool gmf_grid_add_glyphs(gmf_grid *grid, gmf_span line) {
    bool in_runs = grid->reader->purpose == GMF_HEIGHTS && gmf_is_ascii(line);
    for (gmf_span glyph;;) {
        if (in_runs) line.at += put_known_heights(grid, line);
        if (!gmf_cut_glyph(&line, &glyph)) return true;
        if (!gmf_grid_add(grid, glyph, glyph.at)) return false;
    }
}

bool gmf_grid_end_row(gmf_grid *grid, const char *at) {
    if (!grid->y) {
        grid->width = grid->x;
        grid->first_row = at;
    } else if (grid->x != grid->width) {
        if (grid->strays) return refuse_strays(grid);
        return GMF_FAIL_AT(grid->reader, at,
                           "row %d has %d cell%s, but the first, on line %d, has %d: all rows "
                           "must be as long",
                           grid->y + 1, grid->x, grid->x == 1 ? "" : "s",
                           gmf_line_of(grid->reader, grid->first_row), grid->width);
    }
    grid->x = 0;
    return gmf_check_size(grid->reader, grid->width, ++grid->y);
}

int32_t gmf_grid_rows(const gmf_grid *grid) {
    return grid->y;
}

/* As in a costmap of every byte. Its symbols say no more than its costs, and would leave no kind
 * for an edit. */
static bool costs_fill_the_kinds(const gmf_grid *grid) {
    for (const entry *known = grid->entries; known < grid->entries + grid->entry_count; known++)
        if (known->number != known->meaning.cost || known->meaning.arrow) return false;
    return grid->entry_count == GM_MAX_KINDS;
}

static bool make_layer(gmf_grid *grid) {
    gmf_reader *reader = grid->reader;
    if (grid->strays) return refuse_strays(grid);
    if (!gmf_check_size(reader, grid->width, grid->y)) return false;
    if (reader->purpose == GMF_HEIGHTS) {
        if (!reader->stack.heights) { /* the first layer needs no copy */
            reader->stack.heights = grid->cells;
            reader->stack.height_capacity = grid->capacity;
            grid->cells = NULL;
        }
        double *heights = gmf_stack_heights(reader, grid->width, grid->y);
        if (heights && grid->cells) memcpy(heights, grid->cells, grid->count * sizeof *heights);
        return heights != NULL;
    }
    if (!grid->plain_costs && costs_fill_the_kinds(grid) && !switch_to_costs(grid)) return false;
    gmf_close_source(reader);
    if (!reader->stack.count) gmf_state_rule(reader, grid->alphabet, !grid->has_symbols);
    if (grid->plain_costs) {
        if (grid->has_symbols || reader->legend_count)
            gmf_note(reader,
                     "the map has over %d different values, so its cells keep their costs but not "
                     "their symbols, which a piece's terrain rules cannot name",
                     GM_MAX_KINDS);
        return gmf_make_map_of_costs(reader, grid->cells, grid->width, grid->y);
    }
    gm_kind kinds[GM_MAX_KINDS];
    for (size_t i = 0; i < grid->entry_count; i++) {
        const entry *known = &grid->entries[i];
        kinds[i] = (gm_kind){known->name, known->meaning.cost, known->meaning.arrow};
    }
    gmf_raster raster = {grid->cells, grid->width, grid->y, grid->width};
    return gmf_make_map(reader, raster, kinds, grid->entry_count);
}

bool gmf_grid_finish(gmf_grid *grid) {
    if (!make_layer(grid)) return false;
    gmf_release(grid->reader, grid->cells);
    gmf_release(grid->reader, grid);
    return true;
}
