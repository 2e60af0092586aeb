/* parse_rules.c: counters, touches and `goal if`, and the conditions, effects and sets of ground
 * that other statements share. An operator needs no blanks around it. */
#include "piece/parse.h"
#include "piece/rules.h"

static size_t length_of_run(gmi_word word, bool (*belongs)(char)) {
    size_t length = 0;
    while (length < word.length && belongs(word.text[length])) length++;
    return length;
}

static bool is_operator_character(char c) {
    return c == '=' || c == '!' || c == '<' || c == '>';
}

static gm_status scan_counter(gmi_parser *parser, int32_t *counter) {
    gmi_scanner *scanner = &parser->scanner;
    const gm_piece *declared = &parser->builder->declared;
    gmi_word word = scanner->word;
    size_t length = length_of_run(word, gmi_is_name_character);
    if (length && length < word.length && word.text[length - 1] == '-' && word.text[length] == '=')
        length--;
    if (length == 0) return gmi_scan_expected(scanner, "a counter's name", NULL, 0);
    scanner->word.length = length;
    *counter = gmi_piece_counter_named(declared, scanner->word);
    if (*counter < 0)
        return gmi_scan_blame(scanner,
                              gmi_piece_no_such_counter(declared, scanner->word, scanner->error));
    (void)gmi_scan_take(scanner);
    return GM_OK;
}

/* Shortens the current word to the operator that it begins with, if any, and says whether. */
static bool isolate_operator(gmi_scanner *scanner) {
    gmi_word word = scanner->word;
    size_t sign = word.length > 1 && (*word.text == '+' || *word.text == '-');
    size_t length =
        length_of_run((gmi_word){word.text + sign, word.length - sign}, is_operator_character);
    if (length) scanner->word.length = sign + length;
    return length > 0;
}

/* Reads a whole number and leaves it as the current word, so that it can still be blamed. */
static gm_status peek_value(gmi_scanner *scanner, int sign, int32_t *value) {
    int64_t read = 0;
    if (!gmi_word_to_integer(scanner->word, &read))
        return gmi_scan_expected(scanner, "a whole number", NULL, 0);
    read *= sign;
    if (read < INT32_MIN || read > INT32_MAX)
        return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_TOO_LARGE,
                                                "%s is too large: the limit is %d either way",
                                                gmi_quoted(scanner->word).text, INT32_MAX));
    *value = (int32_t)read;
    return GM_OK;
}

/* Takes the current word if `status`, a verdict on it, is GM_OK; otherwise blames it. */
static gm_status take_unless(gmi_scanner *scanner, gm_status status) {
    if (status) return gmi_scan_blame(scanner, status);
    (void)gmi_scan_take(scanner);
    return GM_OK;
}

static gm_status room_for_one_more(gmi_parser *parser) {
    size_t count = parser->tests.count + parser->effects.count + parser->symbols.count + 1;
    return gmi_scan_blame(&parser->scanner, gmi_room_for_terms(&parser->builder->declared, count,
                                                               parser->scanner.error));
}

static gm_status parse_test(gmi_parser *parser, gm_test *test) {
    gmi_scanner *scanner = &parser->scanner;
    bool negated = gmi_scan_accept(scanner, "not");
    *test = (gm_test){0, negated ? GM_EQUAL : GM_NOT_EQUAL, 0};
    gm_status status = scan_counter(parser, &test->counter);
    if (status || !isolate_operator(scanner)) return status;
    if (negated)
        return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_BAD_INPUT,
                                                "'not' takes only a name: use the opposite "
                                                "comparison, such as != or >="));
    int index = 0;
    status = gmi_scan_choice(scanner, gmi_comparison_words, GM_AT_LEAST + 1, &index);
    test->comparison = (gm_comparison)index;
    if (!status) status = peek_value(scanner, 1, &test->value);
    if (status) return status;
    return take_unless(scanner, gmi_check_test(&parser->builder->declared, *test, scanner->error));
}

gm_status gmi_parse_condition(gmi_parser *parser, gm_condition *condition) {
    gmi_scanner *scanner = &parser->scanner;
    do {
        gm_test test;
        gm_status status = room_for_one_more(parser);
        if (!status) status = parse_test(parser, &test);
        if (status) return status;
        if (!GMI_PUSH(&parser->scratch.allocator, parser->tests, test))
            return GMI_NO_MEMORY(scanner->error);
    } while (gmi_scan_accept(scanner, "and"));
    *condition = (gm_condition){parser->tests.items, parser->tests.count};
    if (!gmi_word_is(scanner->word, "or")) return GM_OK;
    return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_BAD_INPUT,
                                            "tests are joined only by 'and': for 'or', write the "
                                            "rule once for each case"));
}

static gm_status parse_effect(gmi_parser *parser, gm_effect *effect) {
    enum { ASSIGNS, ADDS, SUBTRACTS, OPERATORS };
    static const char *const operators[OPERATORS] = {"=", "+=", "-="};
    gmi_scanner *scanner = &parser->scanner;
    const gm_piece *declared = &parser->builder->declared;
    bool toggles = gmi_scan_accept(scanner, "toggle");
    gmi_scanner at_name = *scanner;
    *effect = (gm_effect){0, GM_TOGGLE, 0};
    gm_status status = scan_counter(parser, &effect->counter);
    if (status) return status;
    if (toggles)
        return gmi_scan_blame(&at_name, gmi_check_effect(declared, *effect, scanner->error));
    int index = 0;
    (void)isolate_operator(scanner);
    status = gmi_scan_choice(scanner, operators, OPERATORS, &index);
    effect->change = index == ASSIGNS ? GM_SET : GM_ADD;
    if (!status) status = peek_value(scanner, index == SUBTRACTS ? -1 : 1, &effect->value);
    if (status) return status;
    return take_unless(scanner, gmi_check_effect(declared, *effect, scanner->error));
}

gm_status gmi_parse_effects(gmi_parser *parser, gm_effects *effects) {
    do {
        gm_effect effect;
        gm_status status = room_for_one_more(parser);
        if (!status) status = parse_effect(parser, &effect);
        if (status) return status;
        if (!GMI_PUSH(&parser->scratch.allocator, parser->effects, effect))
            return GMI_NO_MEMORY(parser->scanner.error);
    } while (gmi_scan_accept(&parser->scanner, "and"));
    *effects = (gm_effects){parser->effects.items, parser->effects.count};
    return GM_OK;
}

gm_status gmi_parse_ground(gmi_parser *parser, gm_ground *ground) {
    gmi_scanner *scanner = &parser->scanner;
    size_t first = parser->symbols.count;
    ground->negated = gmi_scan_accept(scanner, "not");
    do {
        char symbol[GM_MAX_SYMBOL + 1] = "";
        const char *kept = symbol;
        gm_status status = room_for_one_more(parser);
        if (!status) status = gmi_scan_symbol(scanner, true, symbol);
        if (status) return status;
        if (!gmi_keep_string(&parser->scratch, &kept) ||
            !GMI_PUSH(&parser->scratch.allocator, parser->symbols, kept))
            return GMI_NO_MEMORY(scanner->error);
    } while (gmi_scan_accept(scanner, ","));
    /* A copy, since the statement's next set may move the list. */
    ground->count = parser->symbols.count - first;
    ground->symbols =
        gmi_arena_copy(&parser->scratch, (const void *)(parser->symbols.items + first),
                       ground->count, sizeof *ground->symbols);
    return ground->symbols ? GM_OK : GMI_NO_MEMORY(scanner->error);
}

static gm_status parse_counter_range(gmi_scanner *scanner, gm_counter *counter) {
    gmi_word ends[2];
    int64_t least = 0;
    int64_t most = 0;
    if (!gmi_split_range(scanner->word, ends) || !gmi_word_to_integer(ends[0], &least) ||
        !gmi_word_to_integer(ends[1], &most))
        return gmi_scan_expected(scanner, "the counter's range, such as 0..3", NULL, 0);
    if (most < least) return gmi_scan_expected(scanner, "a range that goes up", NULL, 0);
    if (least < INT32_MIN || most > INT32_MAX)
        return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_TOO_LARGE,
                                                "the range is too wide: the limit is %d either way",
                                                INT32_MAX));
    counter->min = counter->start = (int32_t)least;
    counter->max = (int32_t)most;
    (void)gmi_scan_take(scanner);
    return GM_OK;
}

static gm_status parse_counter_clauses(gmi_scanner *scanner, gm_counter *counter) {
    static const char *const words[] = {"start", "wraps", "clamps"}; /* then as gm_overflow */
    bool started = false;
    gm_status status = GM_OK;
    while (scanner->word.length && !status) {
        int clause = gmi_word_index(scanner->word, words, 3);
        if (clause < 0)
            return gmi_scan_expected(scanner, "start, wraps, clamps or the end of the line", words,
                                     3);
        if (clause ? (int)counter->overflow == clause : started)
            return gmi_scan_said_twice(scanner, "counter");
        if (clause && counter->overflow)
            return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_BAD_INPUT,
                                                    "a counter can wrap or clamp, but not both"));
        (void)gmi_scan_take(scanner);
        if (clause) {
            counter->overflow = (gm_overflow)clause;
            continue;
        }
        started = true;
        status = peek_value(scanner, 1, &counter->start);
        if (!status)
            status = take_unless(scanner,
                                 gmi_check_counter_value(counter, counter->start, scanner->error));
    }
    return status;
}

gm_status gmi_parse_counter(gmi_parser *parser, bool flag) {
    gmi_scanner *scanner = &parser->scanner;
    char name[GMI_MAX_NAME + 1] = "";
    gm_counter counter = gm_counter_defaults();
    counter.name = name;
    gmi_scanner at_name = *scanner;
    gm_status status = gmi_scan_name(scanner, "counter", name);
    if (!status)
        status = gmi_scan_blame(&at_name, gmi_check_counter_name(&parser->builder->declared,
                                                                 at_name.word, scanner->error));
    if (!status && !flag) status = parse_counter_range(scanner, &counter);
    if (!status) status = parse_counter_clauses(scanner, &counter);
    if (status) return status;
    status = gm_builder_add_counter(parser->builder, &counter, scanner->error);
    return gmi_scan_blame(&at_name, status);
}

/* Reads `for POSE` and `if CONDITION`, in either order, and `then EFFECTS` if there is a place for
 * them. */
static gm_status parse_rule_clauses(gmi_parser *parser, int32_t *pose, gm_condition *condition,
                                    gm_effects *effects) {
    enum { SAYS_FOR, SAYS_IF, SAYS_THEN, RULE_CLAUSES };
    static const char *const words[RULE_CLAUSES] = {"for", "if", "then"};
    gmi_scanner *scanner = &parser->scanner;
    size_t count = effects ? RULE_CLAUSES : SAYS_THEN;
    bool seen[RULE_CLAUSES] = {false};
    gm_status status = GM_OK;
    while (!status && (scanner->word.length || (effects && !seen[SAYS_THEN]))) {
        int clause = gmi_word_index(scanner->word, words, count);
        if (clause < 0)
            return gmi_scan_expected(scanner,
                                     effects && !seen[SAYS_THEN]
                                         ? "'for', 'if' or 'then' and some effects"
                                         : "'for', 'if' or the end of the line",
                                     words, count);
        if (seen[clause]) return gmi_scan_said_twice(scanner, "rule");
        seen[clause] = true;
        (void)gmi_scan_take(scanner);
        if (clause == SAYS_FOR) status = gmi_scan_pose(scanner, &parser->builder->declared, pose);
        if (clause == SAYS_IF) status = gmi_parse_condition(parser, condition);
        if (clause == SAYS_THEN && effects) status = gmi_parse_effects(parser, effects);
    }
    return status;
}

gm_status gmi_parse_terrain(gmi_parser *parser) {
    gmi_scanner *scanner = &parser->scanner;
    char symbol[GM_MAX_SYMBOL + 1] = "";
    gm_terrain_rule rule = {symbol, GM_WALL, GM_ANY_POSE};
    gm_condition condition = {NULL, 0};
    gm_status status = gmi_scan_symbol(scanner, false, symbol);
    if (!status) status = gmi_scan_cost(scanner, true, &rule.cost);
    if (!status) status = parse_rule_clauses(parser, &rule.pose, &condition, NULL);
    if (status) return status;
    status = gm_builder_add_terrain_if(parser->builder, rule, condition, scanner->error);
    return gmi_place_error(status, parser->builder->spot, scanner->error);
}

gm_status gmi_parse_touch(gmi_parser *parser) {
    gmi_scanner *scanner = &parser->scanner;
    gm_touch touch = gm_touch_defaults();
    if (gmi_word_is(scanner->word, "not"))
        return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_BAD_INPUT,
                                                "a touch takes no 'not': list what it fires on"));
    gm_status status = gmi_parse_ground(parser, &touch.ground);
    if (!status) status = parse_rule_clauses(parser, &touch.pose, &touch.condition, &touch.effects);
    if (status) return status;
    status = gm_builder_add_touch(parser->builder, &touch, scanner->error);
    return gmi_place_error(status, parser->builder->spot, scanner->error);
}

gm_status gmi_parse_goal(gmi_parser *parser) {
    gmi_scanner *scanner = &parser->scanner;
    gm_condition condition = {NULL, 0};
    if (!gmi_scan_accept(scanner, "if"))
        return gmi_scan_expected(scanner, "'if' and a condition, as in 'goal if key'", NULL, 0);
    gm_status status = gmi_parse_condition(parser, &condition);
    if (!status) status = gmi_scan_end(scanner, "and");
    if (status) return status;
    status = gm_builder_set_goal(parser->builder, condition, scanner->error);
    return gmi_place_error(status, parser->builder->spot, scanner->error);
}
