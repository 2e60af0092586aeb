/* parse_move.c: `move NAME [FROM -> TO] by DX,DY`, then its clauses in any order. */
#include "piece/number.h"
#include "piece/parse.h"

enum { SAYS_CLEAR, SAYS_RIDE, SAYS_SLIDE, SAYS_COST, SAYS_PER, SAYS_FLAT, SAYS_ON, MOVE_CLAUSES };

static const char *const clause_words[MOVE_CLAUSES] = {"clear", "ride", "slide", "cost",
                                                       "per",   "flat", "on"};

static bool begins_like_a_number(gmi_word word) {
    return word.length && *word.text && strchr("0123456789+-.", *word.text);
}

static gm_status parse_from_and_to(gmi_parser *parser, gm_move *move) {
    static const char *const by = "by";
    gmi_scanner *scanner = &parser->scanner;
    const gm_piece *declared = &parser->builder->declared;
    gmi_scanner ahead = *scanner;
    gmi_word first = gmi_scan_take(&ahead);
    bool has_arrow = gmi_word_is(ahead.word, "->");
    gm_status status = GM_OK;
    if (has_arrow || (!gmi_word_is(first, by) && gmi_piece_pose_named(declared, first) >= 0)) {
        status = gmi_scan_pose(scanner, declared, &move->from);
        if (status) return status;
        if (!gmi_scan_accept(scanner, "->"))
            return gmi_scan_expected(scanner, "'->' and the pose after the move", NULL, 0);
        status = gmi_scan_pose(scanner, declared, &move->to);
    } else if (strcmp(move->name, by) == 0 && begins_like_a_number(first)) {
        return GMI_FAIL_AT_SPOT(scanner->error, GM_BAD_INPUT, parser->builder->spot,
                                "expected the move's name before 'by', as in 'move step by 1,0'");
    } else if (declared->poses.count > 1) {
        return gmi_scan_expected(scanner, "FROM -> TO, since there are several poses", NULL, 0);
    }
    if (status || gmi_scan_accept(scanner, by)) return status;
    return gmi_scan_expected(scanner, "'by' and an offset, as in 'by 1,0'", &by, 1);
}

static gm_status parse_clear_cells(gmi_parser *parser) {
    gmi_scanner *scanner = &parser->scanner;
    gm_piece *declared = &parser->builder->declared;
    do {
        gm_cell cell = {0, 0};
        gm_status status = gmi_scan_blame(
            scanner, gmi_piece_room_for_move(declared, parser->cells.count + 1, scanner->error));
        if (!status) status = gmi_scan_offset(scanner, &cell);
        if (status) return status;
        if (!GMI_PUSH(&declared->arena.allocator, parser->cells, cell))
            return GMI_NO_MEMORY(scanner->error);
    } while (begins_like_a_number(scanner->word));
    return GM_OK;
}

static gm_status parse_ride_range(gmi_scanner *scanner, gm_move *move) {
    gmi_word word = scanner->word;
    if (!begins_like_a_number(word)) return GM_OK;
    const char *dots = memchr(word.text, '.', word.length);
    size_t before = dots ? (size_t)(dots - word.text) : word.length;
    size_t after = before + 2;
    int64_t least = 0;
    int64_t most = INT32_MAX;
    if (after > word.length || word.text[before + 1] != '.' ||
        !gmi_word_to_integer((gmi_word){word.text, before}, &least) ||
        (after < word.length &&
         !gmi_word_to_integer((gmi_word){word.text + after, word.length - after}, &most)))
        return gmi_scan_expected(scanner, "a range of steps, such as 1..3, 3..3 or 3..", NULL, 0);
    if (least > INT32_MAX || most > INT32_MAX)
        return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_TOO_LARGE,
                                                "too many steps: the limit is %d", INT32_MAX));
    if (least < 1 || most < least)
        return gmi_scan_expected(scanner, "a range that starts at 1 or more and goes up", NULL, 0);
    move->min_steps = (int32_t)least;
    move->max_steps = after < word.length ? (int32_t)most : 0;
    (void)gmi_scan_take(scanner);
    return GM_OK;
}

static gm_status parse_clause(gmi_parser *parser, int clause, gm_move *move) {
    static const char *const step = "step";
    gmi_scanner *scanner = &parser->scanner;
    int index = 0;
    switch (clause) {
    case SAYS_CLEAR:
        return parse_clear_cells(parser);
    case SAYS_RIDE:
        move->kind = GM_RIDE;
        return parse_ride_range(scanner, move);
    case SAYS_SLIDE:
        move->kind = GM_SLIDE;
        return GM_OK;
    case SAYS_COST:
        return gmi_scan_cost(scanner, false, &move->cost);
    case SAYS_PER:
        move->per_step = true;
        if (gmi_scan_accept(scanner, step)) return GM_OK;
        return gmi_scan_expected(scanner, "'step' after 'per'", &step, 1);
    case SAYS_FLAT:
        move->flat = true;
        return GM_OK;
    default: {
        gm_status status = gmi_scan_choice(scanner, &gmi_rows_words[GM_EVEN_ROWS], 2, &index);
        move->rows = (gm_rows)(GM_EVEN_ROWS + index);
        return status;
    }
    }
}

static gm_status parse_clauses(gmi_parser *parser, gm_move *move) {
    gmi_scanner *scanner = &parser->scanner;
    bool seen[MOVE_CLAUSES] = {false};
    gm_status status = GM_OK;
    while (scanner->word.length && !status) {
        int clause = gmi_word_index(scanner->word, clause_words, MOVE_CLAUSES);
        if (clause < 0)
            return gmi_scan_expected(scanner,
                                     "clear, ride, slide, cost, per step, flat, on or the end of "
                                     "the line",
                                     clause_words, MOVE_CLAUSES);
        if (seen[clause])
            return gmi_scan_blame(scanner,
                                  GMI_FAIL(scanner->error, GM_BAD_INPUT,
                                           "this move says '%s' twice", clause_words[clause]));
        seen[clause] = true;
        if (seen[SAYS_RIDE] && seen[SAYS_SLIDE])
            return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_BAD_INPUT,
                                                    "a move can ride or slide, but not both"));
        (void)gmi_scan_take(scanner);
        status = parse_clause(parser, clause, move);
    }
    return status;
}

gm_status gmi_parse_move(gmi_parser *parser) {
    gmi_scanner *scanner = &parser->scanner;
    char name[GMI_MAX_NAME + 1] = "";
    gm_cell offset = {0, 0};
    gm_move move = gm_move_defaults();
    move.name = name;
    parser->cells.count = 0;
    gm_status status = gmi_scan_name(scanner, "move", name);
    if (status) return status;
    if (gmi_word_is(scanner->word, "->"))
        return GMI_FAIL_AT_SPOT(scanner->error, GM_BAD_INPUT, parser->builder->spot,
                                "expected the move's name before '%s ->'", name);
    status = parse_from_and_to(parser, &move);
    if (!status) status = gmi_scan_offset(scanner, &offset);
    if (!status) status = parse_clauses(parser, &move);
    if (status) return status;
    move.dx = offset.x;
    move.dy = offset.y;
    move.clear = parser->cells.items;
    move.clear_count = parser->cells.count;
    status = gm_builder_add_move(parser->builder, &move, scanner->error);
    return gmi_place_error(status, parser->builder->spot, scanner->error);
}
