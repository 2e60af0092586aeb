#include "cells/symbols.h"

#include <math.h>
#include <string.h>

enum { MAX_LEGEND = 4096, COSTMAP_BYTES = 256 };

typedef struct gmf_legend_entry {
    gmf_span symbol;
    double number; /* NaN if the symbol is not one */
    gmf_meaning meaning;
} gmf_legend_entry;

static gmf_meaning at_height(double height) {
    return (gmf_meaning){
        .cost = isfinite(height) ? 1 : GM_WALL, .mark = GMF_UNMARKED, .height = height};
}

/* ---- The legend ---- */

static bool parse_height(gmf_span text, gmf_meaning *meaning) {
    *meaning = at_height(gmf_is_word(text, "wall") ? NAN : 0);
    return meaning->cost == GM_WALL ||
           (gmf_parse_number(text, &meaning->height) && isfinite(meaning->height));
}

static bool parse_price(gmf_span text, gmf_meaning *meaning) {
    *meaning = gmf_priced(1);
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

/* An emoji is the same symbol with a variation selector and without. */
static gmf_span without_selector(gmf_span symbol) {
    if (gmf_length(symbol) > 3 && memcmp(symbol.end - 3, "\xEF\xB8", 2) == 0 &&
        (symbol.end[-1] & 0xF0) == 0x80)
        symbol.end -= 3;
    return symbol;
}

/* A symbol's first character is never read as punctuation, so that , and = can be symbols. */
static bool cut_entry(gmf_reader *reader, gmf_span *rest, gmf_legend_entry *entry) {
    while (gmf_length(*rest) > 1 && rest->at[0] == ' ' && rest->at[1] != '=') rest->at++;
    bool quoted_equals = gmf_starts(*rest, "'='=");
    const char *equals = gmf_find((gmf_span){rest->at + (quoted_equals ? 3 : 1), rest->end}, "=");
    const char *comma = gmf_find((gmf_span){equals ? equals : rest->at, rest->end}, ",");
    gmf_span whole = {rest->at, comma ? comma : rest->end};
    bool heights = reader->purpose == GMF_HEIGHTS;
    gmf_phrase option = gmf_option(reader, gmf_legend_option(reader), NULL);
    const char *value = heights ? "HEIGHT" : "COST";
    if (!equals)
        return GMF_FAIL(reader, "%s: '%s' is not SYMBOL=%s or SYMBOL=wall", option.text,
                        gmf_show(*rest).text, value);
    rest->at = comma ? comma + 1 : rest->end;

    gmf_span symbol = {whole.at, equals};
    if (!gmf_is_blank(symbol)) symbol = gmf_trim(symbol);
    if (gmf_length(symbol) > 2 && *symbol.at == '\'' && symbol.end[-1] == '\'')
        symbol = (gmf_span){symbol.at + 1, symbol.end - 1};
    else if (gmf_length(symbol) > 1 && gmf_find(symbol, ","))
        return GMF_FAIL(reader, "%s: in '%s', each symbol needs its own =%s or =wall", option.text,
                        gmf_show(whole).text, value);
    if (gmf_length(symbol) > GM_MAX_SYMBOL)
        return GMF_TOO_LARGE(reader, "%s: the symbol '%s' passes the limit of %d bytes",
                             option.text, gmf_show(symbol).text, GM_MAX_SYMBOL);
    entry->symbol = without_selector(symbol);
    if (!gmf_parse_number(symbol, &entry->number)) entry->number = NAN;
    gmf_span meant = gmf_trim((gmf_span){equals + 1, whole.end});
    if (!(heights ? parse_height : parse_price)(meant, &entry->meaning))
        return GMF_FAIL(reader, "%s: in '%s', expected %s", option.text, gmf_show(whole).text,
                        heights ? "a number or wall" : "a cost above 0, wall, free, start or goal");
    if (entry->meaning.cost > GM_MAX_COST)
        return GMF_TOO_LARGE(reader, "{legend}: the cost in '%s' passes the limit of %s",
                             gmf_show(whole).text, gmi_print_number(GM_MAX_COST).text);
    return true;
}

bool gmf_parse_legend(gmf_reader *reader) {
    if (reader->options.costmap) {
        reader->costmap = gmf_allocate(reader, COSTMAP_BYTES, sizeof *reader->costmap);
        if (!reader->costmap) return false;
        gm_costmap_kinds(reader->options.unknown, reader->costmap);
    }
    gmf_span rest = gmf_span_of(reader->options.legend ? reader->options.legend : "");
    size_t capacity = 0;
    for (; !gmf_is_blank(rest); reader->legend_count++) {
        if (reader->legend_count == MAX_LEGEND)
            return GMF_TOO_LARGE(reader, "a legend has a limit of %d symbols", MAX_LEGEND);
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
    symbol = without_selector(symbol);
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

/* ---- The piece ---- */

const char *gmf_piece_symbol(const gmf_reader *reader, gmf_span symbol) {
    const gm_piece *piece = reader->options.piece;
    symbol = without_selector(symbol);
    const char *named = NULL;
    for (size_t i = 0; piece && (named = gm_piece_symbol(piece, i)); i++)
        if (gmf_same(without_selector(gmf_span_of(named)), symbol)) break;
    return named;
}

static gmf_meaning with_piece(const gmf_reader *reader, gmf_span symbol, gmf_meaning meaning) {
    const char *named = gmf_piece_symbol(reader, symbol);
    if (named && meaning.cost < 0) meaning.cost = 1;
    if (named && !meaning.symbol) meaning.symbol = named;
    return meaning;
}

/* ---- Custom ---- */

static gmf_meaning costmap_meaning(const gmf_reader *reader, double number) {
    if (!(number >= 0 && number < COSTMAP_BYTES) || number != floor(number))
        return gmf_priced(GMF_NO_COST);
    const gm_kind *kind = &reader->costmap[(int)number];
    gmf_meaning meaning = gmf_priced(kind->cost);
    if (kind->symbol) (void)gmf_in_legend(reader, gmf_span_of(kind->symbol), &meaning);
    meaning.symbol = kind->symbol ? kind->symbol : "";
    return meaning;
}

static gmf_meaning customary_number(const gmf_reader *reader, gmf_alphabet alphabet,
                                    double number) {
    if (reader->purpose != GMF_TERRAIN) return at_height(number);
    if (alphabet == GMF_MOVING_AI) return gmf_priced(GMF_NO_COST);
    if (reader->costmap) return costmap_meaning(reader, number);
    if (reader->options.costs) {
        if (number == INFINITY) return gmf_priced(GM_WALL);
        return gmf_priced(number >= 0 && number <= GM_MAX_COST ? number : GMF_NO_COST);
    }
    if (number == 0) return gmf_priced(1);
    return gmf_priced(number == 1 || alphabet == GMF_NONZERO ? GM_WALL : GMF_NO_COST);
}

gmf_meaning gmf_number_meaning(const gmf_reader *reader, gmf_alphabet alphabet, double number) {
    const char *name = isnan(number) ? "nan" : "";
    if (number == INFINITY) name = "inf";
    gmf_meaning meaning;
    if (find_entry(reader, gmf_span_of(name), number, &meaning)) return meaning;
    meaning = customary_number(reader, alphabet, number);
    if (meaning.cost >= 0 || !reader->options.piece) return meaning;
    return with_piece(reader, gmf_span_of(gmi_print_number(number).text), meaning);
}

static bool is_one_of(gmf_span symbol, const char *characters) {
    return gmf_length(symbol) == 1 && *symbol.at && strchr(characters, *symbol.at);
}

static gmf_meaning typed_meaning(const gmf_reader *reader, gmf_span symbol) {
    static const char arrows[] = "^>v<";
    static const gm_direction directions[] = {GM_NORTH, GM_EAST, GM_SOUTH, GM_WEST};
    gmf_meaning meaning = gmf_priced(1);
    if (is_one_of(symbol, ". ") || gmf_is_word(symbol, "\xC2\xB7")) return meaning;
    if (is_one_of(symbol, "#Xx@") || gmf_is_word(symbol, "\xE2\x96\x88"))
        return gmf_priced(GM_WALL);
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

static gmf_meaning height_meaning(const gmf_reader *reader, gmf_span symbol) {
    if (gmf_length(symbol) == 1 && *symbol.at >= 'a' && *symbol.at <= 'z')
        return at_height(*symbol.at - 'a');
    if (is_one_of(symbol, "#") || gmf_is_word(symbol, "nan") || gmf_is_word(symbol, "na"))
        return at_height(NAN);
    if (reader->purpose == GMF_HEIGHTS) return gmf_priced(GMF_NO_COST);
    return is_one_of(symbol, "SG") ? typed_meaning(reader, symbol) : gmf_priced(1);
}

gmf_meaning gmf_symbol_meaning(const gmf_reader *reader, gmf_alphabet alphabet, gmf_span symbol) {
    double number = 0;
    if (gmf_parse_number(symbol, &number)) return gmf_number_meaning(reader, alphabet, number);
    gmf_meaning custom = gmf_priced(GMF_NO_COST);
    if (alphabet != GMF_MOVING_AI)
        custom = (reader->purpose == GMF_TERRAIN ? typed_meaning : height_meaning)(reader, symbol);
    else if (is_one_of(symbol, ".GSE"))
        custom.cost = 1;
    else if (is_one_of(symbol, "@OTW"))
        custom.cost = GM_WALL;
    gmf_meaning given;
    if (find_entry(reader, symbol, NAN, &given)) {
        if (given.cost != GM_WALL && given.mark == GMF_UNMARKED) {
            given.arrow = custom.arrow; /* a price leaves an arrow or a mark in place */
            given.mark = custom.mark;
        }
        custom = given;
    }
    return with_piece(reader, symbol, custom);
}

gm_kind gmf_named_kind(const gmf_reader *reader, const char *symbol, double cost) {
    gmf_meaning meaning = gmf_priced(cost);
    (void)gmf_in_legend(reader, gmf_span_of(symbol), &meaning);
    return (gm_kind){symbol, meaning.cost, GM_NO_DIRECTION};
}

void gmf_state_rule(gmf_reader *reader, gmf_alphabet alphabet, bool numbers_only) {
    if (alphabet == GMF_MOVING_AI)
        GMF_RULE(reader, "@ O T W are walls; . G S E are free");
    else if (reader->purpose == GMF_GROUND)
        GMF_RULE(reader, "the cells are heights, and free where they have one");
    else if (reader->costmap)
        GMF_RULE(reader,
                 "a costmap: 0 to 252 cost 1 to 3; 253 (inscribed) and 254 are walls; 255 is "
                 "unknown, and %s",
                 reader->options.unknown == GM_UNKNOWN_FREE ? "free" : "wall");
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
