#include "input/table.h"

#include "base/number.h"
#include "common/csv.h"
#include "common/message.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TITLE_LINES = 100, LONGEST_HEADER = 1 << 20, LONGEST_NAME = 32 };

/* ---- Fields ---- */

/* Ends the field with a zero, in place. */
static gmi_csv_end cut_field(table *sheet, const char **field) {
    char *start = sheet->rest;
    const char *rest = start;
    gmi_csv_field cut = gmi_csv_cut(&rest, sheet->end, sheet->separator);
    for (; sheet->rest < rest; sheet->rest++) sheet->next_line += *sheet->rest == '\n';
    *field = start;
    for (size_t i = 0; i < cut.length; i++) {
        i += cut.quoted && cut.text[i] == '"';
        *start++ = cut.text[i];
    }
    *start = '\0';
    return cut.end;
}

/* ---- The header ---- */

/* Keeps a name's letters and digits, in lower case. */
static void simplify(const char *name, char simple[LONGEST_NAME]) {
    size_t length = 0;
    for (; *name && length + 1 < LONGEST_NAME; name++) {
        char letter = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            simple[length++] = letter;
    }
    simple[length] = '\0';
}

static bool same_name(const char *field, const char *name) {
    if (!name) return false;
    char a[LONGEST_NAME];
    char b[LONGEST_NAME];
    simplify(field, a);
    simplify(name, b);
    return strcmp(a, b) == 0;
}

/* Whether a field is a column's name or alias, with `other` in place of its `ending`. */
static bool is_respelt(const char *field, const column *wanted, const char *ending,
                       const char *other) {
    const char *names[] = {wanted->name, wanted->alias};
    for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++) {
        const char *own = strrchr(names[i], '_') ? strrchr(names[i], '_') + 1 : names[i];
        char respelt[LONGEST_NAME];
        (void)snprintf(respelt, sizeof respelt, "%.*s%s", (int)(own - names[i]), names[i], other);
        if (strcmp(own, ending) == 0 && same_name(field, respelt)) return true;
    }
    return false;
}

static bool names_metres(const char *field, const column *wanted) {
    return is_respelt(field, wanted, "x", "xm") || is_respelt(field, wanted, "y", "ym");
}

static bool names_layer(const char *field, const column *wanted) {
    return is_respelt(field, wanted, "z", "layer") || is_respelt(field, wanted, "z", "floor");
}

static bool names_yaw(const char *field, const column *wanted) {
    static const char *const words[] = {"yaw", "yaw_deg", "yaw_rad", "theta", "heading", "angle"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (is_respelt(field, wanted, "pose", words[i])) return true;
    return false;
}

typedef struct header {
    char *copy; /* of the line, cut into the names */
    const char **names;
    size_t count;
} header;

static header cut_header(const char *line, size_t length, char separator) {
    header cut = {.copy = memcpy(allocate(length + 1, 1), line, length)};
    table scratch = {.rest = cut.copy, .end = cut.copy + length, .separator = separator};
    size_t capacity = 0;
    for (gmi_csv_end end = GMI_CSV_MORE; end == GMI_CSV_MORE; cut.count++) {
        cut.names = with_room(cut.names, cut.count, &capacity, sizeof *cut.names);
        end = cut_field(&scratch, &cut.names[cut.count]);
    }
    while (cut.count && !*cut.names[cut.count - 1]) cut.count--;
    return cut;
}

static size_t position_of(const header *cut, const char *name, size_t from) {
    for (size_t i = from; i < cut->count; i++)
        if (same_name(cut->names[i], name)) return i;
    return SIZE_MAX;
}

/* Places the columns. Returns how many needed ones it found; *missing is another, or NULL. */
static size_t place_columns(table *sheet, const header *cut, const char **missing) {
    size_t found = 0;
    *missing = NULL;
    for (size_t i = 0; i < sheet->column_count; i++) {
        const column *wanted = &sheet->columns[i];
        sheet->positions[i] = position_of(cut, wanted->name, 0);
        if (!table_has(sheet, i)) sheet->positions[i] = position_of(cut, wanted->alias, 0);
        sheet->in_metres[i] = false;
        for (size_t j = 0; j < cut->count && !table_has(sheet, i); j++) {
            sheet->in_metres[i] = names_metres(cut->names[j], wanted);
            if (sheet->in_metres[i] || names_layer(cut->names[j], wanted)) sheet->positions[i] = j;
        }
        if (wanted->needed && table_has(sheet, i)) found++;
        if (wanted->needed && !table_has(sheet, i) && !*missing) *missing = wanted->name;
    }
    sheet->width = cut->count;
    return found;
}

/* A misspelt pose column would otherwise change the answers without a word. */
static void note_near_misses(const table *sheet, const header *cut, const char *absent) {
    for (size_t i = 0; i < cut->count && strlen(absent) >= 4; i++) {
        bool used = false;
        for (size_t j = 0; j < sheet->column_count; j++) used |= sheet->positions[j] == i;
        const char *name = cut->names[i];
        if (!used && (gmi_likely_name(name, strlen(name), &absent, 1) ||
                      (strstr(absent, "pose") && same_name(name, "pose"))))
            note("%s:%zu: the column '%s' is not read; did you mean '%s'?", sheet->title,
                 sheet->next_line, cut->names[i], absent);
    }
}

/* A bare number does not say whether it is degrees or radians. */
static void note_yaws(const table *sheet, const header *cut, const column *absent) {
    for (size_t i = 0; i < cut->count; i++)
        if (names_yaw(cut->names[i], absent))
            note("%s:%zu: the column '%s' is not read; name it '%s', and write 90deg or 1.57rad",
                 sheet->title, sheet->next_line, cut->names[i], absent->name);
}

static void review_header(const table *sheet, const header *cut) {
    for (size_t i = 0; i < sheet->column_count; i++) {
        size_t position = sheet->positions[i];
        if (!table_has(sheet, i)) {
            note_near_misses(sheet, cut, sheet->columns[i].name);
            note_yaws(sheet, cut, &sheet->columns[i]);
        } else if (position_of(cut, cut->names[position], position + 1) != SIZE_MAX) {
            fail("%s:%zu: two columns are named '%s'", sheet->title, sheet->next_line,
                 cut->names[position]);
        }
    }
}

/* Tries the line at sheet->rest as the header. *best is the most needed columns seen so far. */
static bool try_header(table *sheet, size_t length, size_t *best, fault *why) {
    for (const char *separator = ",;\t| "; *separator; separator++) {
        if (length > LONGEST_HEADER || !memchr(sheet->rest, *separator, length)) continue;
        header cut = cut_header(sheet->rest, length, *separator);
        const char *missing = NULL;
        size_t found = place_columns(sheet, &cut, &missing);
        if (!missing) review_header(sheet, &cut);
        free(cut.copy);
        free((void *)cut.names);
        sheet->separator = *separator;
        if (!missing) return true;
        if (found <= *best) continue;
        *best = found;
        refuse(why, "%s:%zu: the header has no column '%s'", sheet->title, sheet->next_line,
               missing);
    }
    return false;
}

bool table_open(table *sheet, char *content, const char *title, const column *columns,
                size_t column_count, fault *why) {
    *sheet = (table){.title = title, .columns = columns, .column_count = column_count};
    sheet->rest = content;
    sheet->end = content + strlen(content);
    size_t best = 0;
    for (sheet->next_line = 1; *sheet->rest && sheet->next_line <= MOST_TITLE_LINES;) {
        size_t length = strcspn(sheet->rest, "\n");
        bool found = try_header(sheet, length, &best, why);
        sheet->rest += length + (sheet->rest[length] == '\n');
        sheet->next_line++;
        if (found) return true;
    }
    if (best) return false;
    text names = {0};
    for (size_t i = 0; i < column_count; i++)
        if (columns[i].needed)
            text_format(&names, "%s%s", names.length ? "," : "", columns[i].name);
    refuse(why, "%s: %s; expected a header row with %s", title,
           *content ? "no row names the columns" : "the file is empty", names.bytes);
    gmi_buffer_free(&names);
    return false;
}

bool table_has(const table *sheet, size_t index) {
    return sheet->positions[index] != SIZE_MAX;
}

void table_drop_layers(table *sheet) {
    for (size_t i = 0; i < sheet->column_count; i++) {
        const char *name = sheet->columns[i].name;
        if (!table_has(sheet, i) || name[strlen(name) - 1] != 'z') continue;
        note("%s: the column %s is not read, since the map has one layer", sheet->title, name);
        sheet->positions[i] = SIZE_MAX;
    }
}

/* ---- Rows ---- */

static bool repeats_header(const table *sheet, const row *read) {
    for (size_t i = 0; i < sheet->column_count; i++) {
        const column *wanted = &sheet->columns[i];
        const char *field = read->fields[i];
        if (!wanted->needed) continue;
        if (*field >= '0' && *field <= '9') return false;
        if (!same_name(field, wanted->name) && !same_name(field, wanted->alias) &&
            !names_metres(field, wanted))
            return false;
    }
    return true;
}

/* Returns whether the row holds anything. An id may start with '#', so "# " starts a comment.
 * The fence around a table pasted from Markdown is passed over too. */
static bool cut_row(table *sheet, row *next) {
    *next = (row){.line = sheet->next_line};
    if (strncmp(sheet->rest, "# ", 2) == 0 || strncmp(sheet->rest, "```", 3) == 0) {
        next_line(&sheet->rest);
        sheet->next_line++;
        return false;
    }
    for (size_t i = 0; i < sheet->column_count; i++) next->fields[i] = "";
    bool filled = false;
    gmi_csv_end end = GMI_CSV_MORE;
    for (size_t position = 0; end == GMI_CSV_MORE; position++) {
        const char *field = NULL;
        end = cut_field(sheet, &field);
        if (end == GMI_CSV_OPEN_QUOTE)
            fail("%s:%zu: a quote is never closed", sheet->title, next->line);
        if (!*field) continue;
        filled = true;
        next->too_long |= position >= sheet->width;
        for (size_t i = 0; i < sheet->column_count; i++)
            if (sheet->positions[i] == position) next->fields[i] = field;
    }
    return filled;
}

/* A field that is no number stays as it is, for the message. */
static void add_units(table *sheet, row *read) {
    for (size_t i = 0; i < sheet->column_count; i++) {
        if (!sheet->in_metres[i]) continue;
        (void)snprintf(sheet->metres[i], LONGEST_METRES, "%sm", read->fields[i]);
        if (in_metres(sheet->metres[i])) read->fields[i] = sheet->metres[i];
    }
}

bool table_next(table *sheet, row *next) {
    while (*sheet->rest) {
        if (!cut_row(sheet, next) || repeats_header(sheet, next)) continue;
        add_units(sheet, next);
        return true;
    }
    return false;
}

bool row_is_sound(const row *read, fault *why) {
    return !read->too_long || refuse(why, "the row has more fields than the header");
}

char *next_line(char **rest) {
    char *line = *rest;
    if (!*line) return NULL;
    char *end = line + strcspn(line, "\n");
    *rest = end + (*end == '\n');
    *end = '\0';
    return line;
}

size_t split_words(char *line, const char *separators, const char **words, size_t capacity) {
    size_t count = 0;
    while (*(line += strspn(line, separators))) {
        if (count < capacity) words[count] = line;
        count++;
        line += strcspn(line, separators);
        if (*line) *line++ = '\0';
    }
    return count;
}
