/* parse.c: reads a piece file into a builder.
 *
 * Statements may come in any order, so the text is read twice: first for the name, the symmetry,
 * the poses and the counters, then for the moves and rules that depend on them. */
#include "piece/parse.h"

/* A file has at most one of those up to SAYS_GOAL. */
enum {
    SAYS_PIECE,
    SAYS_SYMMETRY,
    SAYS_GOAL,
    SAYS_POSE,
    SAYS_MOVE,
    SAYS_TERRAIN,
    SAYS_COUNTER,
    SAYS_FLAG,
    SAYS_TOUCH,
    STATEMENT_KINDS
};

static const char *const statement_words[STATEMENT_KINDS] = {
    "piece", "symmetry", "goal", "pose", "move", "terrain", "counter", "flag", "touch"};

static gm_status parse_piece_name(gmi_parser *parser) {
    gm_piece *declared = &parser->builder->declared;
    char name[GMI_MAX_NAME + 1] = "";
    gm_status status = gmi_scan_name(&parser->scanner, "piece", name);
    if (status) return status;
    declared->name = gmi_arena_string(&declared->arena, name, strlen(name));
    if (!declared->name) return GMI_NO_MEMORY(parser->scanner.error);
    return gmi_scan_end(&parser->scanner, NULL);
}

static gm_status parse_symmetry(gmi_parser *parser) {
    int index = 0;
    gm_status status =
        gmi_scan_choice(&parser->scanner, gmi_symmetry_words, GM_SYMMETRY_ALL + 1, &index);
    parser->builder->symmetry = (gm_symmetry)index;
    return status ? status : gmi_scan_end(&parser->scanner, NULL);
}

/* Takes the keyword at the start of a line that is not empty. */
static gm_status begin_statement(gmi_parser *parser, int *statement) {
    gmi_scanner *scanner = &parser->scanner;
    parser->builder->spot = gmi_scan_spot(scanner, scanner->word.text);
    if (gmi_is_picture_row(scanner->word))
        return GMI_FAIL_AT_SPOT(scanner->error, GM_BAD_INPUT, parser->builder->spot,
                                "expected a line 'pose NAME' above this picture");
    return gmi_scan_choice(scanner, statement_words, STATEMENT_KINDS, statement);
}

static gm_status parse_first_pass(gmi_parser *parser) {
    gmi_scanner *scanner = &parser->scanner;
    int32_t said_on_line[STATEMENT_KINDS] = {0};
    bool empty = true;
    while (gmi_scan_line(scanner)) {
        if (scanner->word.length == 0) continue;
        int statement = 0;
        gm_status status = begin_statement(parser, &statement);
        if (status) return status;
        if (statement <= SAYS_GOAL && said_on_line[statement])
            return GMI_FAIL_AT_SPOT(scanner->error, GM_BAD_INPUT, parser->builder->spot,
                                    "expected one '%s' line in a file, but line %d is another",
                                    statement_words[statement], (int)said_on_line[statement]);
        said_on_line[statement] = scanner->line;
        empty = false;
        if (statement == SAYS_PIECE) status = parse_piece_name(parser);
        if (statement == SAYS_SYMMETRY) status = parse_symmetry(parser);
        if (statement == SAYS_POSE) status = gmi_parse_pose(parser);
        if (statement == SAYS_COUNTER || statement == SAYS_FLAG)
            status = gmi_parse_counter(parser, statement == SAYS_FLAG);
        if (status) return status;
    }
    if (empty)
        return GMI_FAIL_AT(scanner->error, GM_BAD_INPUT, 1, 1,
                           "the piece file is empty: expected 'piece NAME' and some moves");
    if (said_on_line[SAYS_POSE]) return GM_OK;
    gm_pose pose = gmi_default_pose();
    return gm_builder_add_pose(parser->builder, &pose, scanner->error);
}

static gm_status parse_second_pass(gmi_parser *parser) {
    gmi_scanner *scanner = &parser->scanner;
    gm_status status = GM_OK;
    while (!status && gmi_scan_line(scanner)) {
        parser->builder->spot = gmi_scan_spot(scanner, scanner->word.text);
        parser->cells.count = parser->priced.count = parser->curve.count = 0;
        parser->tests.count = parser->effects.count = parser->symbols.count = 0;
        int statement = gmi_word_index(gmi_scan_take(scanner), statement_words, STATEMENT_KINDS);
        if (statement == SAYS_MOVE) status = gmi_parse_move(parser);
        if (statement == SAYS_TERRAIN) status = gmi_parse_terrain(parser);
        if (statement == SAYS_TOUCH) status = gmi_parse_touch(parser);
        if (statement == SAYS_GOAL) status = gmi_parse_goal(parser);
    }
    return status;
}

gm_status gmi_parse_declarations(gmi_word text, gm_builder *builder, gm_error *error) {
    const gm_allocator *allocator = &builder->declared.arena.allocator;
    gmi_parser parser = {.scanner = gmi_scanner_over(text, error),
                         .builder = builder,
                         .scratch.allocator = *allocator};
    gm_status status = parse_first_pass(&parser);
    parser.scanner = gmi_scanner_over(text, error);
    if (!status) status = parse_second_pass(&parser);
    gmi_release(allocator, parser.cells.items);
    gmi_release(allocator, parser.priced.items);
    gmi_release(allocator, parser.curve.items);
    gmi_release(allocator, parser.tests.items);
    gmi_release(allocator, parser.effects.items);
    gmi_release(allocator, (void *)parser.symbols.items);
    gmi_arena_release(&parser.scratch);
    return status;
}

static gm_status check_is_text(gmi_word text, gm_error *error) {
    if (text.length > GMI_MAX_PIECE_TEXT)
        return GMI_FAIL(error, GM_TOO_LARGE, "the piece file is too large: the limit is %d MiB",
                        GMI_MAX_PIECE_TEXT >> 20);
    gmi_word mark = {text.text, text.length < 2 ? 0 : 2};
    const char *zero = memchr(text.text, '\0', text.length);
    if (gmi_word_is(mark, "\xFF\xFE") || gmi_word_is(mark, "\xFE\xFF") ||
        (zero && zero < text.text + 2 && text.length > 3 && zero[2] == '\0'))
        return GMI_FAIL_AT(error, GM_BAD_INPUT, 1, 1,
                           "the piece file is in UTF-16 or UTF-32: save it as UTF-8");
    if (!zero) return GM_OK;
    gmi_scanner scanner = gmi_scanner_over(text, error);
    while (scanner.line_end <= zero && gmi_scan_line(&scanner)) continue;
    gmi_spot spot = gmi_scan_spot(&scanner, zero);
    return GMI_FAIL_AT_SPOT(error, GM_BAD_INPUT, spot,
                            "expected the text of a piece file, but here is a zero byte");
}

/* Keeps the text as printable UTF-8. Having parsed, it has no other bytes but in comments and
 * blanks, so it means the same. */
static bool keep_piece_text(gm_piece *piece, gmi_word text) {
    char *kept = gmi_arena_string(&piece->arena, text.text, text.length);
    for (size_t at = 0; kept && at < text.length; at++) {
        char c = kept[at];
        if ((c >= ' ' && c <= '~') || c == '\n' || c == '\r' || c == '\t') continue;
        size_t length = gmi_printable_length((gmi_word){kept + at, text.length - at});
        if (length == 0) kept[at] = (unsigned char)c < ' ' ? ' ' : '?';
        at += length ? length - 1 : 0;
    }
    piece->text = kept;
    return kept != NULL;
}

gm_status gm_piece_parse(const char *text, size_t length, const gm_allocator *allocator,
                         gm_piece **piece, gm_error *error) {
    if (piece) *piece = NULL;
    if (!piece || (!text && length))
        return GMI_FAIL(error, GM_BAD_INPUT, "the text or the place for the piece is NULL");
    gmi_word source = {text ? text : "", length};
    if (length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0)
        source = (gmi_word){text + 3, length - 3};
    gm_builder *builder = NULL;
    gm_status status = check_is_text(source, error);
    if (!status) status = gm_builder_new(NULL, GM_SYMMETRY_NONE, allocator, &builder, error);
    if (!status) status = gmi_parse_declarations(source, builder, error);
    if (!status) status = gmi_expand_symmetry(builder, piece, error);
    if (!status && !keep_piece_text(*piece, source)) {
        gm_piece_free(*piece);
        *piece = NULL;
        status = GMI_NO_MEMORY(error);
    }
    gm_builder_free(builder);
    return status;
}
