/* lists.c: rows as JSON, or as Python, NumPy and C print them. A row is a list of cells or a
 * string. No JSON library takes the other spellings, or gives the place of a bad cell. */
#include "arrays/tokens.h"
#include "cells/grid.h"
#include "readers.h"

#include <string.h>

typedef struct lists {
    gmf_reader *reader;
    gmf_grid *grid;
    gmf_span rest;
    bool spaced; /* the strings have a space in every second column */
} lists;

/* Skips code such as `grid = np.array(`, and counts the calls that it opens. */
static gmf_span after_code(gmf_span content, int *calls) {
    gmf_span rest = gmf_head(content, 4096);
    gmf_span line;
    rest.at = gmf_peek_token(rest).text.at;
    gmf_span ahead = rest;
    if (gmf_cut_line(&ahead, &line) && (gmf_is_letter(*line.at) || *line.at == '_')) {
        const char *equals = gmf_find(line, "=");
        const char *call = gmf_find(line, "([");
        if (equals && (!call || equals < call)) rest.at = equals + 1;
    }
    for (ahead = rest; gmf_cut_token(&ahead).type == GMF_WORD && gmf_cut(&ahead, "("); ++*calls)
        rest = ahead;
    return (gmf_span){rest.at, content.end};
}

bool gmf_is_lists(const gmf_reader *reader, gmf_span content) {
    int calls = 0;
    gmf_span rest = gmf_head(after_code(content, &calls), 4096);
    gmf_token first = gmf_cut_token(&rest);
    if (first.type != GMF_OPEN || gmf_in_legend(reader, first.text, NULL)) return false;
    if (gmf_starts(rest, ",1]")) return false; /* a matrix as R prints it */
    return *first.text.at == '[' || gmf_peek_token(rest).type != GMF_WORD;
}

static bool expected(lists *self, gmf_token found, const char *what) {
    gmf_reader *reader = self->reader;
    const char *at = found.text.at;
    if (found.type == GMF_END) return GMF_FAIL_AT(reader, at, "the file ends inside a list");
    if (found.type == GMF_UNCLOSED_STRING)
        return GMF_FAIL_AT(reader, at, "the string has no closing quote");
    if (found.type == GMF_WORD && gmf_is_word(found.text, "..."))
        return GMF_FAIL_AT(reader, at,
                           "'...' stands for cells that were left out in printing: save the array "
                           "with numpy.save");
    return GMF_FAIL_AT(reader, at, "expected %s, not '%s'", what,
                       gmf_show(gmf_head(found.text, 24)).text);
}

static void skip_comma(lists *self) {
    gmf_span after = self->rest;
    if (gmf_cut_token(&after).type == GMF_COMMA) self->rest = after;
}

typedef bool item_reader(lists *self, gmf_token first);

static bool read_items(lists *self, gmf_token open, item_reader *read_item) {
    char closer = (char)(*open.text.at == '(' ? ')' : *open.text.at + 2);
    for (;; skip_comma(self)) {
        gmf_token token = gmf_cut_token(&self->rest);
        if (token.type == GMF_CLOSE)
            return *token.text.at == closer || expected(self, token, "the matching bracket");
        if (!read_item(self, token)) return false;
    }
}

static bool add_string_cell(lists *self, gmf_span text) {
    char symbol[GM_MAX_SYMBOL + 8];
    char spare[4];
    size_t used = 0;
    gmf_span rest = gmf_is_blank(text) ? text : gmf_trim(text);
    for (gmf_span next; used <= GM_MAX_SYMBOL && gmf_cut_unescaped(&rest, spare, &next);) {
        memcpy(symbol + used, next.at, gmf_length(next));
        used += gmf_length(next);
    }
    return gmf_grid_add(self->grid, used > GM_MAX_SYMBOL ? text : (gmf_span){symbol, symbol + used},
                        text.at);
}

static bool read_cell(lists *self, gmf_token token) {
    if (token.type == GMF_STRING) return add_string_cell(self, token.text);
    if (token.type == GMF_OPEN)
        return GMF_FAIL_AT(
            self->reader, token.text.at,
            "expected a cell, not a list: a map has 2 dimensions, or 3 with {layers true}");
    if (token.type != GMF_WORD) return expected(self, token, "a cell");
    gmf_span word = token.text;
    if (gmf_length(word) > 2) {
        if (gmf_is_word(word, "...")) return expected(self, token, "a cell");
        /* NumPy 2 prints np.int64(0) and np.True_. */
        if (gmf_cut(&word, "np.") && gmf_cut(&self->rest, "(")) {
            word = gmf_cut_token(&self->rest).text;
            if (!gmf_cut(&self->rest, ")")) return expected(self, token, "a cell");
        } else if (word.at > token.text.at && word.end[-1] == '_') {
            word.end--;
        }
    }
    return gmf_grid_add(self->grid, word, token.text.at);
}

static bool read_row(lists *self, gmf_token token) {
    if (token.type == GMF_OPEN)
        return read_items(self, token, read_cell) && gmf_grid_end_row(self->grid, token.text.at);
    if (token.type != GMF_STRING) return expected(self, token, "a row: a list or a string");
    gmf_span rest = token.text;
    gmf_span character;
    char spare[4];
    for (const char *at = rest.at; gmf_cut_unescaped(&rest, spare, &character); at = rest.at) {
        if (!gmf_grid_add(self->grid, character, at)) return false;
        if (self->spaced) (void)gmf_cut(&rest, " ");
    }
    return gmf_grid_end_row(self->grid, token.text.at);
}

static bool strings_are_spaced(gmf_span rest) {
    bool any = false;
    for (gmf_token token; (token = gmf_cut_token(&rest)).type != GMF_CLOSE;) {
        if (token.type == GMF_COMMA) continue;
        if (token.type != GMF_STRING) return false;
        char spare[4];
        for (gmf_span cell; gmf_cut_unescaped(&token.text, spare, &cell);) {
            if (*cell.at == ' ') return false;
            if (!gmf_length(token.text)) break;
            if (!gmf_cut(&token.text, " ") || !gmf_length(token.text)) return false;
            any = true;
        }
    }
    return any;
}

/* Whether the list that has just been opened is itself a row, with others after it. */
static bool is_bare_row(gmf_span rest) {
    gmf_token_type type = gmf_cut_token(&rest).type;
    if (type != GMF_STRING) return type == GMF_WORD;
    while (type != GMF_CLOSE && type != GMF_END) type = gmf_cut_token(&rest).type;
    type = gmf_cut_token(&rest).type;
    return (type == GMF_COMMA ? gmf_cut_token(&rest).type : type) == GMF_OPEN;
}

static bool read_rows(lists *self) {
    gmf_token open = gmf_cut_token(&self->rest);
    if (open.type != GMF_OPEN) return expected(self, open, "a list of rows");
    if (!is_bare_row(self->rest)) {
        self->spaced = strings_are_spaced(self->rest);
        if (self->spaced)
            gmf_note(self->reader, "the space in every second column is taken for a separator");
        return read_items(self, open, read_row);
    }
    for (; read_row(self, open); open = gmf_cut_token(&self->rest)) {
        skip_comma(self);
        if (gmf_peek_token(self->rest).type == GMF_OPEN) continue;
        if (gmf_grid_rows(self->grid) == 1) gmf_note(self->reader, "a flat list is one row");
        return true;
    }
    return false;
}

/* After the rows come only the ends of the calls, with arguments such as dtype. */
static bool read_ending(lists *self, int calls) {
    for (;;) {
        gmf_token token = gmf_cut_token(&self->rest);
        if (calls && token.type != GMF_END) {
            calls += (token.type == GMF_OPEN) - (token.type == GMF_CLOSE);
        } else if (token.type != GMF_WORD || !gmf_is_word(token.text, ";")) {
            return token.type == GMF_END || expected(self, token, "the end of the file");
        }
    }
}

/* Reads the one list of rows that an object holds. Lists of lists outrank lists of strings. */
static bool read_object(lists *self) {
    gmf_span found[2][2]; /* of strings, then of lists: the key, and the text from the list on */
    int counts[2] = {0, 0};
    gmf_span key = gmf_span_of("");
    int64_t depth = 0;
    int64_t list_depth = 0; /* of the outermost list that is open, or 0 */
    do {
        gmf_token token = gmf_cut_token(&self->rest);
        if (token.type == GMF_END || token.type == GMF_UNCLOSED_STRING)
            return expected(self, token, "");
        if (token.type == GMF_STRING) key = token.text;
        if (token.type == GMF_CLOSE && depth-- == list_depth) list_depth = 0;
        if (token.type != GMF_OPEN) continue;
        if (++depth > GM_MAX_NESTING) return GMF_TOO_DEEP(self->reader);
        if (*token.text.at != '[' || list_depth) continue;
        gmf_token first = gmf_peek_token(self->rest);
        bool nested = first.type == GMF_OPEN && *first.text.at == '[';
        if (!nested && first.type != GMF_STRING) continue;
        list_depth = depth;
        counts[nested]++;
        found[nested][0] = key;
        found[nested][1] = (gmf_span){token.text.at, self->rest.end};
    } while (depth);
    if (!read_ending(self, 0)) return false;
    bool nested = counts[1] > 0;
    if (counts[nested] != 1)
        return GMF_FAIL(self->reader,
                        "the JSON object is no Tiled or LDtk map, and holds %d lists of rows: give "
                        "one such list, as [[0, 1], [0, 0]]",
                        counts[nested]);
    gmf_note(self->reader, "the rows are those of '%s'; the rest of the object is skipped",
             gmf_show(found[nested][0]).text);
    self->rest = found[nested][1];
    return read_rows(self);
}

static bool is_object(gmf_span rest) {
    gmf_token open = gmf_cut_token(&rest);
    if (open.type != GMF_OPEN || *open.text.at != '{') return false;
    return gmf_cut_token(&rest).type == GMF_STRING && gmf_starts(gmf_peek_token(rest).text, ":");
}

/* A list of lists of rows. */
static bool holds_layers(gmf_span rest) {
    for (int depth = 0; depth < 2; depth++)
        if (gmf_cut_token(&rest).type != GMF_OPEN) return false;
    gmf_token row = gmf_cut_token(&rest);
    return row.type == GMF_OPEN || (row.type == GMF_STRING && gmf_count_glyphs(row.text) > 1);
}

static bool read_layer(lists *self, gmf_token open) {
    if (open.type != GMF_OPEN) return expected(self, open, "a layer: a list of rows");
    self->reader->layer = self->reader->stack.count;
    self->grid = gmf_grid_new(self->reader, GMF_TYPED, 0);
    return self->grid && read_items(self, open, read_row) && gmf_grid_finish(self->grid);
}

bool gmf_read_lists(gmf_reader *reader, gmf_span content) {
    int calls = 0;
    lists self = {reader, NULL, after_code(content, &calls), false};
    if (reader->options.layers && holds_layers(self.rest)) {
        reader->more_layers = true;
        return read_items(&self, gmf_cut_token(&self.rest), read_layer) &&
               read_ending(&self, calls);
    }
    self.grid = gmf_grid_new(reader, GMF_TYPED, 0);
    if (!self.grid) return false;
    bool read =
        is_object(self.rest) ? read_object(&self) : read_rows(&self) && read_ending(&self, calls);
    return read && gmf_grid_finish(self.grid);
}
