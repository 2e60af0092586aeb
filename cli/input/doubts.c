/* doubts.c: notes on input that is valid, but probably not what was meant. */
#include "common/decimal.h"
#include "common/layout.h"
#include "input/file.h"
#include "input/piece.h"
#include "input/problem.h"

#include <stdlib.h>
#include <string.h>

/* What a terrain rule or a touch looks for: a symbol, or the cost of cells that have none. */
typedef struct sought {
    const char *symbol;
    double cost;
    size_t rule;
} sought;

static int by_symbol_then_cost(const void *first, const void *second) {
    const sought *a = first;
    const sought *b = second;
    int order = strcmp(a->symbol, b->symbol);
    return order ? order : (a->cost > b->cost) - (a->cost < b->cost);
}

typedef struct symbol_search {
    sought *keys; /* sorted */
    size_t key_count;
    bool *seen; /* by rule */
    size_t unseen;
} symbol_search;

static void see_kind(symbol_search *search, gm_kind kind) {
    const char *symbol = kind.symbol ? kind.symbol : "";
    sought key = {symbol, *symbol ? 0 : kind.cost, 0};
    const sought *end = search->keys + search->key_count;
    const sought *at =
        bsearch(&key, search->keys, search->key_count, sizeof key, by_symbol_then_cost);
    if (!at || search->seen[at->rule]) return;
    while (at > search->keys && !by_symbol_then_cost(at - 1, &key)) at--;
    for (; at < end && !by_symbol_then_cost(at, &key); at++) {
        search->unseen -= !search->seen[at->rule];
        search->seen[at->rule] = true;
    }
}

/* It stops as soon as every rule has been seen. Most cells are of one of the last two kinds. */
static void search_map(symbol_search *search, const gm_map *map, gm_frame frame) {
    gm_kind last = {0};
    gm_kind before = {0};
    for (int32_t row = 0; search->unseen && row < frame.height * gm_map_layers(map); row++) {
        int32_t y = row % frame.height;
        int32_t layer = row / frame.height;
        for (int32_t x = 0; x < frame.width; x++) {
            gm_kind kind = gm_map_cell_in(map, x, y, layer);
            if (kind.symbol == last.symbol && kind.cost == last.cost) continue;
            if (kind.symbol != before.symbol || kind.cost != before.cost) see_kind(search, kind);
            before = last;
            last = kind;
        }
    }
}

/* Lists the symbols of the terrain rules and the touches, unless `symbols` is NULL, and counts
 * them. */
static size_t list_symbols(const gm_piece *piece, const char **symbols) {
    size_t count = 0;
    for (; gm_piece_terrain(piece, count); count++)
        if (symbols) symbols[count] = gm_piece_terrain(piece, count)->symbol;
    for (size_t i = 0; gm_piece_touch(piece, i); i++) {
        gm_ground ground = gm_piece_touch(piece, i)->ground;
        for (size_t j = 0; j < ground.count; j++, count++)
            if (symbols) symbols[count] = ground.symbols[j];
    }
    return count;
}

static void note_absent_terrain(const problem *task, const char *title) {
    const char **symbols = allocate(list_symbols(task->piece, NULL), sizeof *symbols);
    size_t count = list_symbols(task->piece, symbols);
    symbol_search search = {allocate(2 * count, sizeof(sought)), 0, allocate(count, sizeof(bool)),
                            count};
    for (size_t i = 0; i < count; i++) {
        const char *symbol = symbols[i];
        search.keys[search.key_count++] = (sought){symbol, 0, i};
        double cost = 0;
        if (gmi_parse_decimal(symbol, strlen(symbol), &cost))
            search.keys[search.key_count++] = (sought){"", cost, i};
    }
    qsort(search.keys, search.key_count, sizeof(sought), by_symbol_then_cost);
    see_kind(&search, (gm_kind){.symbol = GM_ANY_WALL});
    see_kind(&search, (gm_kind){.symbol = GM_INSCRIBED}); /* a lattice has it, whatever the map */
    search_map(&search, task->map, task->frame);
    text absent = {0};
    for (size_t i = 0; i < search.key_count && absent.length < 200; i++) {
        sought key = search.keys[i];
        if (search.seen[key.rule] || !*key.symbol) continue;
        text_format(&absent, "%s'%s'", absent.length ? ", " : "", key.symbol);
        see_kind(&search, (gm_kind){.symbol = key.symbol});
    }
    if (absent.length)
        note("%s: the piece has rules for what is nowhere in the map: %s%s", title, absent.bytes,
             search.unseen ? ", ..." : "");
    gmi_buffer_free(&absent);
    free((void *)symbols);
    free(search.keys);
    free(search.seen);
}

/* Part of a cell is a likelier slip than a wish, and gives a route for a body far too small. */
static void note_body_in_cells(const problem *task, const char *piece) {
    static const char prefix[] = "vehicle:";
    if (task->frame.resolution <= 0 || strncmp(piece, prefix, strlen(prefix)) != 0) return;
    const char *body = piece + strlen(prefix);
    size_t length = strcspn(body, ",");
    if (*body != '[' && memchr(body, '.', length) && !memchr(body, 'm', length))
        note("the vehicle's size is in cells; for metres write vehicle:%.*sm", (int)length, body);
}

static void note_length_in_cells(const problem *task, const args *line, flag which) {
    const char *typed = line->last[which];
    if (!typed || task->frame.resolution <= 0) return;
    size_t length = strcspn(typed, ",");
    if (memchr(typed, '.', length) && !memchr(typed, 'm', length))
        note("%s %.*s is in cells; for metres write %.*sm", FLAGS[which].name, (int)length, typed,
             (int)length, typed);
}

static void note_absent_heights(const problem *task) {
    if (gm_map_has_heights(task->map)) return;
    for (size_t i = 0; i < gm_piece_move_count(task->piece); i++) {
        const gm_move *move = gm_piece_move(task->piece, i);
        if (move->climb > 0 || move->descend > 0 || move->min_rise > -GM_MAX_COST ||
            move->max_rise < GM_MAX_COST) {
            note("the piece has rules for heights, but every height is 0: give --heights FILE");
            return;
        }
    }
}

void pass_on_notes(const problem *task, const args *line) {
    for (size_t i = 0; gm_map_file_note(task->file, i); i++)
        note("%s: %s", file_title(line->operands[0]), gm_map_file_note(task->file, i));
}

void note_mismatches(const problem *task, const args *line) {
    const char *title = file_title(line->operands[0]);
    gm_layout layout = gm_map_file_layout(task->file);
    gm_layout moves_on = (gm_layout)gmi_piece_stagger(task->piece);
    if (layout != GM_LAYOUT_SQUARE && moves_on != layout)
        note("%s: the map is hexagonal, but the piece '%s' moves on %s; try --piece hex", title,
             gm_piece_name(task->piece), moves_on ? "hexagons of another stagger" : "squares");
    const char *piece = line->last[FLAG_PIECE];
    if (piece && names_a_piece_file(piece)) note_absent_terrain(task, file_title(piece));
    if (piece) note_body_in_cells(task, piece);
    note_length_in_cells(task, line, FLAG_INFLATE);
    note_length_in_cells(task, line, FLAG_TOLERANCE);
    note_length_in_cells(task, line, FLAG_PATH);
    if (!line->last[FLAG_HEIGHTS]) note_absent_heights(task);

    if (!line->last[FLAG_WITHIN] || moves_on == GM_LAYOUT_SQUARE) return;
    const char *metric = line->last[FLAG_METRIC];
    if (moves_on == GM_LAYOUT_HEX_ODD_ROWS && (!metric || strcmp(metric, "hex") != 0))
        note("the piece moves on hexagons, but --within counts squares; try --metric hex");
    if (moves_on != GM_LAYOUT_HEX_ODD_ROWS)
        note("--within has no metric for these hexagons: --metric hex is for odd rows shifted "
             "right");
}

static void note_if_alone(const args *line, flag which, flag needed) {
    if (line->last[which] && !line->last[needed])
        note("%s has no effect without %s", FLAGS[which].name, FLAGS[needed].name);
}

void note_flags_without_goals(const args *line, size_t bare, size_t posed) {
    if (line->last[FLAG_WITHIN] && !bare)
        note("--within has no effect: it acts on a bare goal, X,Y with no pose, and there is none");
    if (line->last[FLAG_TOLERANCE] && !posed)
        note("--tolerance has no effect: it acts on a goal with a pose or :any, and there is none");
    note_if_alone(line, FLAG_METRIC, FLAG_WITHIN);
    note_if_alone(line, FLAG_SIGHT, FLAG_WITHIN);
    note_if_alone(line, FLAG_KEEP_HEADING, FLAG_NEAREST);
}

void note_idle_flags(const problem *task, const args *line) {
    const gm_query *query = &task->query;
    size_t bare = 0;
    for (size_t i = 0; i < query->goal_count; i++) bare += query->goals[i].pose == GM_BARE;
    note_flags_without_goals(line, bare, query->goal_count - bare);
}
