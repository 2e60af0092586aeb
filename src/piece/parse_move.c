/* parse_move.c: `move NAME [FROM -> TO] by DX,DY[,DZ]`, then its clauses in any order. */
#include "piece/parse.h"

#include <math.h>

enum {
    SAYS_CLEAR,
    SAYS_RIDE,
    SAYS_SLIDE,
    SAYS_COST,
    SAYS_PER,
    SAYS_FLAT,
    SAYS_ON,
    SAYS_WHEN,
    SAYS_EFFECTS,
    SAYS_FROM,
    SAYS_ONTO,
    SAYS_WHILE,
    SAYS_FORCED,
    SAYS_FIXED,
    SAYS_RISE,
    SAYS_CLIMB,
    SAYS_DESCEND,
    SAYS_PRICE,
    SAYS_CURVE,
    MOVE_CLAUSES
};

static const char *const clause_words[MOVE_CLAUSES] = {
    "clear", "ride",  "slide",  "cost",  "per",  "flat",  "on",      "if",    "then", "from",
    "onto",  "while", "forced", "fixed", "rise", "climb", "descend", "price", "curve"};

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

static gm_status room_for_move_so_far(gmi_parser *parser, size_t more_cells, size_t more_points) {
    size_t cells = parser->cells.count + parser->priced.count + more_cells;
    return gmi_scan_blame(&parser->scanner,
                          gmi_piece_room_for_move(&parser->builder->declared, cells,
                                                  parser->curve.count + more_points,
                                                  parser->scanner.error));
}

static gm_status parse_cells(gmi_parser *parser, gmi_cell_list *cells) {
    gmi_scanner *scanner = &parser->scanner;
    do {
        gm_cell cell = {0, 0};
        gm_status status = room_for_move_so_far(parser, 1, 0);
        if (!status) status = gmi_scan_offset(scanner, &cell);
        if (status) return status;
        if (!GMI_PUSH(&parser->scratch.allocator, *cells, cell))
            return GMI_NO_MEMORY(scanner->error);
    } while (begins_like_a_number(scanner->word));
    return GM_OK;
}

static gm_status parse_curve(gmi_parser *parser) {
    static const char expected[] = "a point of the curve as X,Y,DEGREES, such as 0.5,-0.1,10";
    gmi_scanner *scanner = &parser->scanner;
    do {
        double parts[3] = {0};
        gm_status status = room_for_move_so_far(parser, 0, 1);
        for (int i = 0; i < 3 && !status; i++) {
            if (i && !gmi_scan_accept(scanner, ","))
                return gmi_scan_expected(scanner, expected, NULL, 0);
            status = gmi_scan_number(scanner, expected, &parts[i]);
        }
        if (status) return status;
        if (!GMI_PUSH(&parser->scratch.allocator, parser->curve,
                      (gm_curve_point){parts[0], parts[1], parts[2]}))
            return GMI_NO_MEMORY(scanner->error);
    } while (begins_like_a_number(scanner->word));
    return GM_OK;
}

static gm_status parse_price(gmi_parser *parser, gm_move *move) {
    static const char *const words[] = {"max", "mean"};
    int index = 0;
    gm_status status = gmi_scan_choice(&parser->scanner, words, 2, &index);
    move->pricing = index ? GM_PRICE_MEAN : GM_PRICE_MAX;
    return status ? status : parse_cells(parser, &parser->priced);
}

static gm_status parse_rise(gmi_scanner *scanner, gm_move *move) {
    gmi_word ends[2];
    if (!gmi_split_range(scanner->word, ends) || (!ends[0].length && !ends[1].length) ||
        (ends[0].length && !gmi_word_to_decimal(ends[0], &move->min_rise)) ||
        (ends[1].length && !gmi_word_to_decimal(ends[1], &move->max_rise)))
        return gmi_scan_expected(scanner, "a range of heights, such as ..1, -2..0.5 or 0..", NULL,
                                 0);
    if (fabs(move->min_rise) > GM_MAX_COST || fabs(move->max_rise) > GM_MAX_COST)
        return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_TOO_LARGE,
                                                "the rise is too large: the limit is %s either way",
                                                gmi_print_exact(GM_MAX_COST).text));
    if (move->max_rise < move->min_rise)
        return gmi_scan_expected(scanner, "a range that goes up", NULL, 0);
    (void)gmi_scan_take(scanner);
    return GM_OK;
}

static gm_status parse_ride_range(gmi_scanner *scanner, gm_move *move) {
    if (!begins_like_a_number(scanner->word)) return GM_OK;
    gmi_word ends[2];
    int64_t least = 0;
    int64_t most = INT32_MAX;
    if (!gmi_split_range(scanner->word, ends) || !gmi_word_to_integer(ends[0], &least) ||
        (ends[1].length && !gmi_word_to_integer(ends[1], &most)))
        return gmi_scan_expected(scanner, "a range of steps, such as 1..3, 3..3 or 3..", NULL, 0);
    if (least > INT32_MAX || most > INT32_MAX)
        return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_TOO_LARGE,
                                                "too many steps: the limit is %d", INT32_MAX));
    if (least < 1 || most < least)
        return gmi_scan_expected(scanner, "a range that starts at 1 or more and goes up", NULL, 0);
    move->min_steps = (int32_t)least;
    move->max_steps = ends[1].length ? (int32_t)most : 0;
    (void)gmi_scan_take(scanner);
    return GM_OK;
}

static gm_status parse_clause(gmi_parser *parser, int clause, gm_move *move) {
    static const char *const step = "step";
    gmi_scanner *scanner = &parser->scanner;
    int index = 0;
    switch (clause) {
    case SAYS_CLEAR:
        return parse_cells(parser, &parser->cells);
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
    case SAYS_WHEN:
        return gmi_parse_condition(parser, &move->condition);
    case SAYS_EFFECTS:
        return gmi_parse_effects(parser, &move->effects);
    case SAYS_FROM:
        return gmi_parse_ground(parser, &move->from_ground);
    case SAYS_ONTO:
        return gmi_parse_ground(parser, &move->onto_ground);
    case SAYS_WHILE:
        return gmi_parse_ground(parser, &move->while_ground);
    case SAYS_FORCED:
        move->forced = true;
        return GM_OK;
    case SAYS_FIXED:
        move->fixed = true;
        return GM_OK;
    case SAYS_RISE:
        return parse_rise(scanner, move);
    case SAYS_CLIMB:
        return gmi_scan_cost(scanner, false, &move->climb);
    case SAYS_DESCEND:
        return gmi_scan_cost(scanner, false, &move->descend);
    case SAYS_PRICE:
        return parse_price(parser, move);
    case SAYS_CURVE:
        return parse_curve(parser);
    default: {
        gm_status status =
            gmi_scan_choice(scanner, &gmi_rows_words[GM_EVEN_ROWS], GM_ODD_COLUMNS, &index);
        move->rows = (gm_rows)(GM_EVEN_ROWS + index);
        return status;
    }
    }
}

/* Where a clause does not suit the move's kind, the clause is blamed rather than the line. */
static gm_status check_clauses_suit(const gm_move *move, const gmi_spot *spots, gm_error *error) {
    if (move->kind == GM_PLAIN && spots[SAYS_WHILE].line)
        return GMI_FAIL_AT_SPOT(error, GM_BAD_INPUT, spots[SAYS_WHILE], GMI_WHILE_NEEDS_STEPS);
    for (int clause = SAYS_PRICE; move->kind != GM_PLAIN && clause <= SAYS_CURVE; clause++)
        if (spots[clause].line)
            return GMI_FAIL_AT_SPOT(error, GM_BAD_INPUT, spots[clause],
                                    "only a plain move can have a '%s', not a ride or a slide",
                                    clause_words[clause]);
    return GM_OK;
}

static gm_status parse_clauses(gmi_parser *parser, gm_move *move) {
    gmi_scanner *scanner = &parser->scanner;
    gmi_spot spots[MOVE_CLAUSES] = {{0, 0}};
    gm_status status = GM_OK;
    while (scanner->word.length && !status) {
        int clause = gmi_word_index(scanner->word, clause_words, MOVE_CLAUSES);
        if (clause < 0)
            return gmi_scan_expected(
                scanner,
                "clear, ride, slide, cost, per step, flat, on, if, then, from, "
                "onto, while, forced, fixed, rise, climb, descend, price, "
                "curve or the end of the line",
                clause_words, MOVE_CLAUSES);
        if (spots[clause].line) return gmi_scan_said_twice(scanner, "move");
        spots[clause] = gmi_scan_spot(scanner, scanner->word.text);
        if (spots[SAYS_RIDE].line && spots[SAYS_SLIDE].line)
            return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_BAD_INPUT,
                                                    "a move can ride or slide, but not both"));
        (void)gmi_scan_take(scanner);
        status = parse_clause(parser, clause, move);
    }
    return status ? status : check_clauses_suit(move, spots, scanner->error);
}

gm_status gmi_parse_move(gmi_parser *parser) {
    gmi_scanner *scanner = &parser->scanner;
    char name[GMI_MAX_NAME + 1] = "";
    gm_cell offset = {0, 0};
    gm_move move = gm_move_defaults();
    move.name = name;
    gm_status status = gmi_scan_name(scanner, "move", name);
    if (status) return status;
    if (gmi_word_is(scanner->word, "->"))
        return GMI_FAIL_AT_SPOT(scanner->error, GM_BAD_INPUT, parser->builder->spot,
                                "expected the move's name before '%s ->'", name);
    status = parse_from_and_to(parser, &move);
    if (!status) status = gmi_scan_offset(scanner, &offset);
    if (!status && gmi_scan_accept(scanner, ","))
        status = gmi_scan_coordinate(scanner, "a whole number of layers after the comma", &move.dz);
    if (!status) status = parse_clauses(parser, &move);
    if (status) return status;
    move.dx = offset.x;
    move.dy = offset.y;
    move.clear = parser->cells.items;
    move.clear_count = parser->cells.count;
    move.priced = parser->priced.items;
    move.priced_count = parser->priced.count;
    move.curve = parser->curve.items;
    move.curve_count = parser->curve.count;
    status = gm_builder_add_move(parser->builder, &move, scanner->error);
    return gmi_place_error(status, parser->builder->spot, scanner->error);
}
