#include "text/fields.h"

#include "cells/symbols.h"
#include "common/csv.h"

#include <string.h>

gmf_fields gmf_fields_of(gmf_span line, char separator, bool keep_empty) {
    while (!keep_empty && line.at < line.end) {
        if (gmf_is_space(line.end[-1]) || line.end[-1] == separator)
            line.end--;
        else if (gmf_length(line) > 2 && line.end[-3] == separator &&
                 memcmp(line.end - 2, "\"\"", 2) == 0)
            line.end -= 2;
        else
            break;
    }
    return (gmf_fields){line, separator, line.at == line.end};
}

/* Python writes single quotes, and spaced text may have either kind. */
static gmf_span unquoted(gmf_span field) {
    bool quoted = gmf_length(field) > 1 && (*field.at == '"' || *field.at == '\'') &&
                  field.end[-1] == *field.at;
    return quoted ? gmf_trim((gmf_span){field.at + 1, field.end - 1}) : field;
}

bool gmf_cut_field(gmf_fields *row, gmf_span *field) {
    if (row->done) return false;
    if (row->separator == ' ') {
        if (!gmf_cut_word(&row->rest, field)) return false;
    } else {
        gmi_csv_field cut = gmi_csv_cut(&row->rest.at, row->rest.end, row->separator);
        *field = (gmf_span){cut.text, cut.text + cut.length};
        row->done =
            cut.end == GMI_CSV_ROW_ENDS || (cut.end != GMI_CSV_MORE && !gmf_length(row->rest));
    }
    *field = unquoted(*field);
    return true;
}

static bool has_letter(gmf_span field) {
    for (; field.at < field.end; field.at++)
        if (gmf_is_letter(*field.at) || (uint8_t)*field.at > 0x7F) return true;
    return false;
}

gmf_census gmf_take_census(const gmf_reader *reader, gmf_fields row) {
    gmf_census found = {0};
    gmf_span first = row.rest;
    for (gmf_span field; gmf_cut_field(&row, &field);) {
        if (found.fields++)
            found.repeats |= gmf_same(field, first);
        else
            first = field;
        double number = 0;
        bool known = gmf_symbol_meaning(reader, GMF_TYPED, field).cost >= 0;
        found.cells += known;
        found.long_fields += gmf_count_glyphs(field) > 1;
        if (gmf_parse_number(field, &number))
            found.numbers +=
                gmf_length(field) == 1 || *field.at != '0' || !gmf_is_digit(field.at[1]);
        else if (gmf_count_glyphs(field) == 1)
            found.characters++;
        else if (known)
            found.names++;
        else
            found.words += has_letter(field);
    }
    return found;
}
