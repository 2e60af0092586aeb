/* strays.c: whoever follows the advice must not get a wrong plan for it. So a symbol that could be
 * anything is shown as a wall, and --costs, which turns the free 0 into a wall and the wall 1 into
 * floor, is not offered for a file that seems to use 0 for its floor. */
#include "cells/strays.h"

#include <math.h>
#include <string.h>

enum { SHOWN_OF_MANY = 3 }; /* when there are too many for any legend to be the answer */

bool gmf_add_stray(gmf_strays *strays, gmf_span symbol, const char *at, gm_cell cell) {
    if (!strays->count) {
        strays->at = at;
        strays->cell = cell;
    }
    strays->last_row = cell.y;
    if (cell.x > strays->last_column) strays->last_column = cell.x;
    symbol = gmf_head(symbol, sizeof strays->items[0].text);
    size_t i = 0;
    while (i < strays->count && !gmf_same(gmf_stray(strays, i), symbol)) i++;
    strays->more = i == GMF_MAX_STRAYS;
    if (strays->more) return false;
    if (i == strays->count) {
        memcpy(strays->items[strays->count++].text, symbol.at, gmf_length(symbol));
        strays->items[i].length = gmf_length(symbol);
    }
    strays->items[i].cells++;
    return true;
}

/* ---- Numbers ---- */

typedef struct survey {
    bool costs;   /* all could be costs */
    bool costmap; /* all are bytes, and some are those of a costmap's walls */
    size_t cells;
} survey;

static survey survey_numbers(const gmf_strays *strays) {
    survey found = {.costs = true};
    bool bytes = true;
    for (size_t i = 0; i < strays->count; i++) {
        double number = -1;
        bool parsed = gmf_parse_number(gmf_stray(strays, i), &number);
        found.costs &= !parsed || number >= 0;
        bytes &= parsed && number >= 0 && number <= 255 && number == floor(number);
        found.costmap |= number >= 253;
        found.cells += strays->items[i].cells;
    }
    found.costmap = bytes && (found.costmap || strays->more);
    return found;
}

/* Zero is the floor if it is much of the map, or if the rest is a 0-1 map with a few marks. */
static bool zero_is_floor(const gmf_strays *strays, survey found) {
    bool marks = found.cells == strays->count && strays->ones && strays->count <= 2;
    return strays->zeros && (marks || 2 * strays->zeros > strays->ones + found.cells);
}

static void describe_number(gmf_reader *reader, const gmf_strays *strays, double number) {
    bool too_large = reader->options.costs && number > GM_MAX_COST;
    gmf_describe(reader, too_large ? GM_TOO_LARGE : GM_BAD_INPUT, strays->at,
                 "the number %s at cell %s ", gmi_print_number(number).text,
                 gmf_cell_text(reader, strays->cell).text);
    if (too_large) {
        GMF_HINT(reader, "passes the limit of %s on a cost:", gmi_print_number(GM_MAX_COST).text);
    } else if (reader->options.costs || reader->costmap) {
        GMF_HINT(reader, "cannot be %s:", reader->costmap ? "a costmap's byte" : "a cost");
    } else {
        survey found = survey_numbers(strays);
        GMF_HINT(reader, "is neither 0 (free) nor 1 (wall):");
        if (found.costs && !zero_is_floor(strays, found))
            GMF_HINT(reader,
                     " add {costs true} if the numbers are terrain costs and 0 is a wall, or");
        else if (found.costmap)
            GMF_HINT(reader, " add {costmap true} if the numbers are a Nav2 costmap's, or");
    }
}

/* ---- The legend that would mend it ---- */

static bool stands_alone(const gmf_reader *reader, const gmf_strays *strays, size_t index) {
    gmf_span symbol = gmf_stray(strays, index);
    return reader->purpose == GMF_TERRAIN && strays->items[index].cells == 1 &&
           gmf_length(symbol) == 1 &&
           (gmf_is_letter(*symbol.at) || (gmf_is_digit(*symbol.at) && strays->zeros));
}

/* Picks the lone symbols that are likeliest to be the start and the goal; `count` for none. */
static void find_marks(const gmf_reader *reader, const gmf_strays *strays, size_t marks[2]) {
    static const char *const usual[] = {"SsAaPp2", "GgEeBbFfTt3"};
    marks[GMF_START] = marks[GMF_GOAL] = strays->count;
    for (int any = 0; any < 2; any++)
        for (int mark = 0; mark < 2; mark++)
            for (size_t i = 0; marks[mark] == strays->count && i < strays->count; i++)
                if (!reader->file->marked[mark].count && i != marks[!mark] &&
                    stands_alone(reader, strays, i) &&
                    (any || strchr(usual[mark], strays->items[i].text[0])))
                    marks[mark] = i;
}

static void add_entry(gmf_phrase *legend, gmf_span symbol, const char *meaning) {
    const char *quote = gmf_length(symbol) > 1 && gmf_find(symbol, ",") ? "'" : "";
    GMF_APPEND(legend->text, "%s%s%s%s=%s", legend->text[0] ? "," : "", quote,
               gmf_show(symbol).text, quote, meaning);
}

static gmf_phrase offer(const gmf_reader *reader, gmf_span symbol, const char *meaning) {
    gmf_phrase legend = {""};
    add_entry(&legend, symbol, meaning);
    return gmf_option(reader, gmf_legend_option(reader), legend.text);
}

static void advise(gmf_reader *reader, const gmf_strays *strays) {
    static const char *const mark_names[] = {"start", "goal"};
    bool heights = reader->purpose == GMF_HEIGHTS;
    size_t marks[2];
    find_marks(reader, strays, marks);
    if (strays->count == 1) {
        gmf_span symbol = gmf_stray(strays, 0);
        GMF_HINT(reader, " say what it is with %s or %s", offer(reader, symbol, "1").text,
                 offer(reader, symbol, "wall").text);
        if (!marks[GMF_START] || !marks[GMF_GOAL])
            GMF_HINT(reader, "; as it stands alone, perhaps %s",
                     offer(reader, symbol, mark_names[!marks[GMF_GOAL]]).text);
        return;
    }
    gmf_phrase legend = {""};
    for (size_t i = 0; i < (strays->more ? SHOWN_OF_MANY : strays->count); i++) {
        const char *meaning = heights ? "0" : "wall";
        if (i == marks[GMF_START] || i == marks[GMF_GOAL])
            meaning = mark_names[i == marks[GMF_GOAL]];
        add_entry(&legend, gmf_stray(strays, i), meaning);
    }
    GMF_HINT(reader, " give each of the %zu%s unknown symbols %s, as in %s", strays->count,
             strays->more ? " and more" : "",
             heights ? "a height" : "a cost, or wall, start or goal",
             gmf_option(reader, gmf_legend_option(reader), legend.text).text);
}

void gmf_describe_strays(gmf_reader *reader, gmf_alphabet alphabet, const gmf_strays *strays) {
    gmf_span symbol = gmf_stray(strays, 0);
    gmi_numeral cell = gmf_cell_text(reader, strays->cell);
    double number = 0;
    if (alphabet != GMF_MOVING_AI && gmf_parse_number(symbol, &number))
        describe_number(reader, strays, number);
    else if (gmf_is_word(symbol, GMF_EMPTY_SYMBOL))
        (void)GMF_FAIL_AT(reader, strays->at, "cell %s is empty:", cell.text);
    else
        (void)GMF_FAIL_AT(reader, strays->at,
                          "unknown symbol '%s' at cell %s:", gmf_show(symbol).text, cell.text);
    if (gmf_length(symbol) == 1 && (uint8_t)*symbol.at > 0x7F)
        GMF_HINT(reader, " save the file as UTF-8");
    else if (gmf_length(symbol) > GM_MAX_SYMBOL)
        GMF_HINT(reader, " mend it; a legend's symbol has at most %d bytes", GM_MAX_SYMBOL);
    else
        advise(reader, strays);
}
