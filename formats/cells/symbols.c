#include "cells/symbols.h"

#include <math.h>
#include <string.h>

enum { MAX_LEGEND = 4096 };

typedef struct gmf_legend_entry {
    gmf_span symbol;
    double number; /* NaN if the symbol is not one */
    gmf_meaning meaning;
} gmf_legend_entry;

static gmf_meaning priced(double cost) {
    return (gmf_meaning){cost, GM_NO_DIRECTION, GMF_UNMARKED};
}

static bool parse_price(gmf_span text, gmf_meaning *meaning) {
    *meaning = priced(1);
    if (gmf_is_word(text, "wall"))
        meaning->cost = GM_WALL;
    else if (gmf_is_word(text, "start"))
        meaning->mark = GMF_START;
    else if (gmf_is_word(text, "goal"))
        meaning->mark = GMF_GOAL;
    else if (gmf_is_word(text, "sqrt2"))
        meaning->cost = sqrt(2);
    else if (!gmf_is_word(text, "free"))
        return gmf_parse_number(text, &meaning->cost) && meaning->cost > 0;
    return true;
}

/* A symbol's first character is never read as punctuation, so that , and = can be symbols. */
static bool cut_entry(gmf_reader *reader, gmf_span *rest, gmf_legend_entry *entry) {
    while (gmf_length(*rest) > 1 && rest->at[0] == ' ' && rest->at[1] != '=') rest->at++;
    bool quoted_equals = gmf_starts(*rest, "'='=");
    const char *equals = gmf_find((gmf_span){rest->at + (quoted_equals ? 3 : 1), rest->end}, "=");
    const char *comma = gmf_find((gmf_span){equals ? equals : rest->at, rest->end}, ",");
    gmf_span whole = {rest->at, comma ? comma : rest->end};
    if (!equals)
        return GMF_FAIL(reader, "--legend: '%s' is not SYMBOL=COST or SYMBOL=wall",
                        gmf_show(*rest).text);
    rest->at = comma ? comma + 1 : rest->end;

    gmf_span symbol = {whole.at, equals};
    if (!gmf_is_blank(symbol)) symbol = gmf_trim(symbol);
    if (gmf_length(symbol) > 2 && *symbol.at == '\'' && symbol.end[-1] == '\'')
        symbol = (gmf_span){symbol.at + 1, symbol.end - 1};
    else if (gmf_length(symbol) > 1 && gmf_find(symbol, ","))
        return GMF_FAIL(reader, "--legend: in '%s', each symbol needs its own =COST or =wall",
                        gmf_show(whole).text);
    if (gmf_length(symbol) > GM_MAX_SYMBOL)
        return GMF_TOO_LARGE(reader, "--legend: the symbol '%s' passes the limit of %d bytes",
                             gmf_show(symbol).text, GM_MAX_SYMBOL);
    entry->symbol = symbol;
    if (!gmf_parse_number(symbol, &entry->number)) entry->number = NAN;
    if (!parse_price(gmf_trim((gmf_span){equals + 1, whole.end}), &entry->meaning))
        return GMF_FAIL(reader,
                        "--legend: in '%s', expected a cost above 0, wall, free, start or goal",
                        gmf_show(whole).text);
    if (entry->meaning.cost > GM_MAX_COST)
        return GMF_TOO_LARGE(reader, "--legend: the cost in '%s' passes the limit of %s",
                             gmf_show(whole).text, gmf_print_number(GM_MAX_COST).text);
    return true;
}

bool gmf_parse_legend(gmf_reader *reader) {
    gmf_span rest = gmf_span_of(reader->options.legend ? reader->options.legend : "");
    size_t capacity = 0;
    for (; !gmf_is_blank(rest); reader->legend_count++) {
        if (reader->legend_count == MAX_LEGEND)
            return GMF_TOO_LARGE(reader, "--legend passes the limit of %d symbols", MAX_LEGEND);
        reader->legend = gmf_grow(reader, reader->legend, &capacity, reader->legend_count + 1,
                                  sizeof *reader->legend);
        if (!reader->legend || !cut_entry(reader, &rest, &reader->legend[reader->legend_count]))
            return false;
    }
    return true;
}

/* The last entry holds. */
static bool find_entry(const gmf_reader *reader, gmf_span symbol, double number,
                       gmf_meaning *meaning) {
    for (size_t i = reader->legend_count; i-- > 0;) {
        const gmf_legend_entry *entry = &reader->legend[i];
        if (entry->number != number && !gmf_same(entry->symbol, symbol)) continue;
        if (meaning) *meaning = entry->meaning;
        return true;
    }
    return false;
}

bool gmf_in_legend(const gmf_reader *reader, gmf_span symbol, gmf_meaning *meaning) {
    double number = NAN;
    return reader->legend_count &&
           find_entry(reader, symbol, gmf_parse_number(symbol, &number) ? number : NAN, meaning);
}

gmf_meaning gmf_number_meaning(const gmf_reader *reader, gmf_alphabet alphabet, double number) {
    gmf_meaning meaning = priced(GMF_NO_COST);
    const char *name = isnan(number) ? "nan" : "";
    if (number == INFINITY) name = "inf";
    if (find_entry(reader, gmf_span_of(name), number, &meaning) || alphabet == GMF_MOVING_AI)
        return meaning;
    if (reader->options.costs) {
        if (number == INFINITY) return priced(GM_WALL);
        return priced(number >= 0 && number <= GM_MAX_COST ? number : GMF_NO_COST);
    }
    if (number == 0) return priced(1);
    return priced(number == 1 || alphabet == GMF_NONZERO ? GM_WALL : GMF_NO_COST);
}

static bool is_one_of(gmf_span symbol, const char *characters) {
    return gmf_length(symbol) == 1 && *symbol.at && strchr(characters, *symbol.at);
}

static gmf_meaning typed_meaning(const gmf_reader *reader, gmf_span symbol) {
    static const char arrows[] = "^>v<";
    static const gm_direction directions[] = {GM_NORTH, GM_EAST, GM_SOUTH, GM_WEST};
    gmf_meaning meaning = priced(1);
    if (is_one_of(symbol, ". ") || gmf_is_word(symbol, "\xC2\xB7")) return meaning;
    if (is_one_of(symbol, "#Xx@") || gmf_is_word(symbol, "\xE2\x96\x88")) return priced(GM_WALL);
    if (is_one_of(symbol, "SG")) {
        meaning.mark = *symbol.at == 'S' ? GMF_START : GMF_GOAL;
    } else if (is_one_of(symbol, arrows)) {
        meaning.arrow = directions[strchr(arrows, *symbol.at) - arrows];
    } else if (gmf_is_word(symbol, "true")) {
        if (!gmf_in_legend(reader, gmf_span_of("true"), &meaning) &&
            !gmf_in_legend(reader, gmf_span_of("1"), &meaning))
            meaning.cost = GM_WALL;
    } else if (gmf_is_word(symbol, "false")) {
        if (!gmf_in_legend(reader, gmf_span_of("false"), &meaning))
            (void)gmf_in_legend(reader, gmf_span_of("0"), &meaning);
    } else if (gmf_is_word(symbol, "inf") || gmf_is_word(symbol, "infinity")) {
        meaning = gmf_number_meaning(reader, GMF_TYPED, INFINITY);
    } else {
        meaning.cost = GMF_NO_COST;
    }
    return meaning;
}

gmf_meaning gmf_symbol_meaning(const gmf_reader *reader, gmf_alphabet alphabet, gmf_span symbol) {
    double number = 0;
    if (gmf_parse_number(symbol, &number)) return gmf_number_meaning(reader, alphabet, number);
    gmf_meaning custom = priced(GMF_NO_COST);
    if (alphabet != GMF_MOVING_AI)
        custom = typed_meaning(reader, symbol);
    else if (is_one_of(symbol, ".GS"))
        custom.cost = 1;
    else if (is_one_of(symbol, "@OTW"))
        custom.cost = GM_WALL;
    gmf_meaning given;
    if (!find_entry(reader, symbol, NAN, &given)) return custom;
    if (given.cost == GM_WALL || given.mark != GMF_UNMARKED) return given;
    custom.cost = given.cost; /* a price leaves an arrow or a mark in place */
    return custom;
}

gm_kind gmf_named_kind(const gmf_reader *reader, const char *symbol, double cost) {
    gmf_meaning meaning = priced(cost);
    (void)gmf_in_legend(reader, gmf_span_of(symbol), &meaning);
    return (gm_kind){symbol, meaning.cost, GM_NO_DIRECTION};
}

static void describe_number(gmf_reader *reader, double number, const char *at, gm_cell cell) {
    bool too_large = reader->options.costs && number > GM_MAX_COST;
    gmf_describe(reader, too_large ? GM_TOO_LARGE : GM_BAD_INPUT, at,
                 "the number %s at cell %d,%d ", gmf_print_number(number).text, cell.x, cell.y);
    if (too_large)
        GMF_HINT(reader, "passes the limit of %s on a cost:", gmf_print_number(GM_MAX_COST).text);
    else if (reader->options.costs)
        GMF_HINT(reader, "cannot be a cost:");
    else if (number < 0)
        GMF_HINT(reader, "is neither 0 (free) nor 1 (wall), and --costs takes none below 0:");
    else
        GMF_HINT(reader, "is neither 0 (free) nor 1 (wall): add --costs if the numbers are "
                         "terrain costs and 0 is a wall, or");
}

void gmf_describe_unknown(gmf_reader *reader, gmf_alphabet alphabet, gmf_span symbol,
                          const char *at, gm_cell cell) {
    gmf_shown shown = gmf_show(symbol);
    double number = 0;
    if (alphabet != GMF_MOVING_AI && gmf_parse_number(symbol, &number))
        describe_number(reader, number, at, cell);
    else if (gmf_is_word(symbol, GMF_EMPTY_SYMBOL))
        (void)GMF_FAIL_AT(reader, at, "cell %d,%d is empty:", cell.x, cell.y);
    else
        (void)GMF_FAIL_AT(reader, at, "unknown symbol '%s' at cell %d,%d:", shown.text, cell.x,
                          cell.y);
    if (gmf_length(symbol) == 1 && (uint8_t)*symbol.at > 0x7F) {
        GMF_HINT(reader, " save the file as UTF-8");
    } else if (gmf_length(symbol) > GM_MAX_SYMBOL) {
        GMF_HINT(reader, " mend it; a --legend symbol has at most %d bytes", GM_MAX_SYMBOL);
    } else {
        char quote = strchr(shown.text, '\'') ? '"' : '\'';
        GMF_HINT(reader, " say what it is with --legend%c%c%s=1%c or --legend%c%c%s=wall%c",
                 *shown.text == '-' ? '=' : ' ', quote, shown.text, quote,
                 *shown.text == '-' ? '=' : ' ', quote, shown.text, quote);
    }
}

void gmf_state_rule(gmf_reader *reader, gmf_alphabet alphabet, bool numbers_only) {
    if (alphabet == GMF_MOVING_AI)
        GMF_RULE(reader, "@ O T W are walls; . G S are free");
    else if (reader->options.costs)
        GMF_RULE(reader, "numbers are terrain costs; %s",
                 numbers_only ? "0 is a wall" : "0 # X x @ \xE2\x96\x88 are walls");
    else if (alphabet == GMF_NONZERO)
        GMF_RULE(reader, "0 is free; other values are walls");
    else if (numbers_only)
        GMF_RULE(reader, "1 or true is a wall; 0 or false is free");
    else
        GMF_RULE(reader, "# X x 1 @ \xE2\x96\x88 are walls; . 0 \xC2\xB7 S G and space are free");
}
