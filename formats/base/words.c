#include "base/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* ---- Options ---- */

static gm_spelling spelling_of(const gmf_reader *reader) {
    return reader ? reader->options.spelling : GM_SPELL_FLAGS;
}

static void put(gmf_phrase *out, gmf_span text) {
    size_t used = strlen(out->text);
    text = gmf_head(text, sizeof out->text - 1 - used);
    memcpy(out->text + used, text.at, gmf_length(text));
    out->text[used + gmf_length(text)] = '\0';
}

static void put_text(gmf_phrase *out, const char *text) {
    put(out, gmf_span_of(text));
}

static void put_name(gmf_phrase *out, gm_spelling spelling, gmf_span name) {
    if (spelling == GM_SPELL_FLAGS) put_text(out, "--");
    for (; name.at < name.end; name.at++) {
        char c = *name.at;
        if (c == '-' && spelling == GM_SPELL_KEYWORDS) c = '_';
        if (c == '-' && spelling == GM_SPELL_PROPERTIES) c = (char)(*++name.at - 'a' + 'A');
        put(out, (gmf_span){&c, &c + 1});
    }
}

static bool is_plain_word(gmf_span text) {
    for (const char *c = text.at; c < text.end; c++)
        if (!gmf_is_letter(*c) && !gmf_is_digit(*c)) return false;
    return gmf_length(text) > 0;
}

static void put_string(gmf_phrase *out, gm_spelling spelling, gmf_span text) {
    bool shell = spelling == GM_SPELL_FLAGS;
    const char *quote = spelling == GM_SPELL_PROPERTIES ? "\"" : "'";
    if (shell && is_plain_word(text)) quote = "";
    put_text(out, quote);
    for (; text.at < text.end; text.at++) {
        if (*text.at == *quote || (!shell && *text.at == '\\'))
            put_text(out, shell ? "'\\'" : "\\");
        put(out, gmf_head(text, 1));
    }
    put_text(out, quote);
}

static void put_setting(gmf_phrase *out, gm_spelling spelling, gmf_span value, bool is_string) {
    static const char *const joins[] = {" ", "=", ": "};
    static const char *const truths[] = {"", "=True", ": true"};
    if (!is_string && gmf_is_word(value, "true")) {
        put_text(out, truths[spelling]);
        return;
    }
    put_text(out, spelling == GM_SPELL_FLAGS && gmf_starts(value, "-") ? "=" : joins[spelling]);
    if (is_string)
        put_string(out, spelling, value);
    else
        put(out, value);
}

gmf_phrase gmf_option(const gmf_reader *reader, const char *name, const char *value) {
    gmf_phrase out = {""};
    put_name(&out, spelling_of(reader), gmf_span_of(name));
    if (value) put_setting(&out, spelling_of(reader), gmf_span_of(value), true);
    return out;
}

static gmf_phrase respelt(const gmf_reader *reader, const char *format) {
    gm_spelling spelling = spelling_of(reader);
    gmf_phrase out = {""};
    for (const char *open, *close; (open = strchr(format, '{')) && (close = strchr(open, '}'));) {
        put(&out, (gmf_span){format, open});
        format = close + 1;
        gmf_span value = {open + 1, close};
        gmf_span name;
        (void)gmf_cut_word(&value, &name);
        put_name(&out, spelling, name);
        bool is_string = gmf_cut(&value, " '");
        value.end -= is_string;
        if (gmf_length(value))
            put_setting(&out, spelling, gmf_trim(value), is_string);
        else if (spelling == GM_SPELL_KEYWORDS && *format != ':')
            put_text(&out, "=");
    }
    put_text(&out, format);
    return out;
}

/* ---- Cells and sizes ---- */

gmi_numeral gmf_cell_text(const gmf_reader *reader, gm_cell cell) {
    gmi_numeral out = {""};
    if (reader->options.rows_first)
        GMF_APPEND(out.text, "(%d, %d)", cell.y, cell.x);
    else
        GMF_APPEND(out.text, "%d,%d", cell.x, cell.y);
    return out;
}

gmf_shown gmf_size_text(const gmf_reader *reader, int64_t width, int64_t height) {
    bool swap = reader->options.rows_first;
    gmf_shown out = {""};
    GMF_APPEND(out.text, "%lldx%lld", (long long)(swap ? height : width),
               (long long)(swap ? width : height));
    return out;
}

/* ---- Sentences ---- */

static void append_list(const gmf_reader *reader, char *sentence, size_t size, const char *format,
                        va_list arguments) {
    size_t used = strlen(sentence);
    int wanted = vsnprintf(sentence + used, size - used, respelt(reader, format).text, arguments);
    if (wanted < 0 || (size_t)wanted < size - used) return;
    size_t cut = size - sizeof "...";
    while (cut && (sentence[cut] & 0xC0) == 0x80) cut--;
    memcpy(sentence + cut, "...", sizeof "...");
}

void gmf_append(const gmf_reader *reader, char *sentence, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_list(reader, sentence, size, format, arguments);
    va_end(arguments);
}

static void locate(gmf_span text, const char *at, int32_t *line, int32_t *column) {
    gmf_span before = {text.at, at};
    gmf_span last = {at, at};
    *line = 1;
    while (gmf_cut_line(&before, &last))
        if (last.end < at) ++*line;
    *column = last.end == at ? (int32_t)gmf_count_characters(last) + 1 : 1;
}

int gmf_line_of(const gmf_reader *reader, const char *at) {
    int32_t line = 0;
    int32_t column = 0;
    locate(reader->source.bytes, at, &line, &column);
    return line;
}

void gmf_describe(gmf_reader *reader, gm_status status, const char *at, const char *format, ...) {
    gm_error *error = &reader->error;
    *error = (gm_error){.status = status};
    if (reader->source.name) {
        GMF_HINT(reader, "%s", GMF_SHOW(reader->source.name));
        if (at) GMF_HINT(reader, ":%d", gmf_line_of(reader, at));
        GMF_HINT(reader, ": ");
    } else if (at) {
        locate(reader->source.bytes, at, &error->line, &error->column);
    }
    va_list arguments;
    va_start(arguments, format);
    append_list(reader, error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void gmf_note(gmf_reader *reader, const char *format, ...) {
    gm_map_file *file = reader->file;
    if (file->note_count == GMF_MAX_NOTES) return;
    char *note = file->notes[file->note_count];
    note[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    append_list(reader, note, GMF_SENTENCE, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < file->note_count; i++)
        if (strcmp(file->notes[i], note) == 0) return;
    if (++file->note_count < GMF_MAX_NOTES) return;
    note[0] = '\0';
    gmf_append(reader, note, GMF_SENTENCE, "there is more to note, which is left out");
}
