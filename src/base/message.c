/* message.c: writes an error's message, and remembers where its cells and sizes are.
 *
 * gm_error is fixed, so those places are kept in the last bytes of `message`, past the end of the
 * text. Other code fills errors too and leaves anything there; a hash of the text tells. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MARK_CELL = 1, MARK_SIZE, MARK_IF_X_FIRST }; /* the first bytes of the macros in error.h */
enum { MOST_MARKS = 8, MESSAGE_BYTES = sizeof((gm_error *)0)->message };

typedef struct message_marks {
    uint32_t hash;
    uint16_t length, count;
    uint16_t at[MOST_MARKS]; /* in rising order */
    uint8_t kind[MOST_MARKS];
} message_marks;

enum { MARKS_AT = MESSAGE_BYTES - sizeof(message_marks) };

typedef struct marked_text {
    char text[MESSAGE_BYTES];
    message_marks marks;
} marked_text;

static uint32_t message_hash(const char *text, size_t length) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (size_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)text[i]) * 16777619U;
    return hash;
}

static void add_message_mark(message_marks *marks, size_t at, int kind) {
    if (marks->count == MOST_MARKS || at >= MARKS_AT) return;
    marks->at[marks->count] = (uint16_t)at;
    marks->kind[marks->count++] = (uint8_t)kind;
}

/* A mark's place is the length of what the format prints before it. */
static void format_marked(marked_text *out, const char *format, va_list arguments) {
    char plain[MESSAGE_BYTES];
    size_t used = 0;
    memset(&out->marks, 0, sizeof out->marks);
    for (; *format && used + 1 < sizeof plain; format++) {
        if (*format < MARK_CELL || *format > MARK_IF_X_FIRST) {
            plain[used++] = *format;
            continue;
        }
        va_list again;
        va_copy(again, arguments);
        plain[used] = '\0';
        add_message_mark(&out->marks, (size_t)vsnprintf(NULL, 0, plain, again), *format);
        va_end(again);
    }
    plain[used] = '\0';
    (void)vsnprintf(out->text, sizeof out->text, plain, arguments);
}

static void store_marked(gm_error *error, marked_text *from) {
    if (from->marks.count) from->text[MARKS_AT - 1] = '\0';
    size_t length = strlen(from->text);
    from->marks.length = (uint16_t)length;
    from->marks.hash = message_hash(from->text, length);
    memcpy(error->message + MARKS_AT, &from->marks, sizeof from->marks);
    memcpy(error->message, from->text, length + 1);
}

/* Words may have been added at the end since. */
static message_marks stored_marks(const gm_error *error) {
    message_marks marks;
    memcpy(&marks, error->message + MARKS_AT, sizeof marks);
    size_t length = strlen(error->message);
    if (length >= MARKS_AT || marks.length > length || marks.count > MOST_MARKS ||
        marks.hash != message_hash(error->message, marks.length))
        marks.count = 0;
    return marks;
}

static void append_marked(marked_text *out, const char *text, size_t length) {
    size_t used = strlen(out->text);
    (void)snprintf(out->text + used, sizeof out->text - used, "%.*s", (int)length, text);
}

void gmi_describe(gm_error *error, gm_status status, int32_t line, int32_t column,
                  const char *format, ...) {
    if (!error) return;
    error->status = status;
    error->line = line;
    error->column = column;
    marked_text message;
    va_list arguments;
    va_start(arguments, format);
    format_marked(&message, format, arguments);
    va_end(arguments);
    store_marked(error, &message);
}

void gmi_prefix(gm_error *error, const char *format, ...) {
    if (!error) return;
    marked_text message;
    va_list arguments;
    va_start(arguments, format);
    format_marked(&message, format, arguments);
    va_end(arguments);
    message_marks inner = stored_marks(error);
    for (size_t i = 0; i < inner.count; i++)
        add_message_mark(&message.marks, strlen(message.text) + inner.at[i], inner.kind[i]);
    append_marked(&message, error->message, strlen(error->message));
    store_marked(error, &message);
}

static size_t whole_number_length(const char *text) {
    size_t sign = *text == '-';
    size_t digits = strspn(text + sign, "0123456789");
    return digits ? sign + digits : 0;
}

/* Appends the cell or size at `text` with its numbers reversed, and returns what follows it. */
static const char *append_reversed(marked_text *out, const char *text, bool is_cell) {
    const char *numbers[3] = {text};
    size_t count = 1;
    const char *end = text + whole_number_length(text);
    while (count < 3 && *end == (is_cell ? ',' : 'x') && whole_number_length(end + 1)) {
        numbers[count++] = ++end;
        end += whole_number_length(end);
    }
    if (count == 1) return text;
    if (is_cell) append_marked(out, "(", 1);
    while (count--) {
        append_marked(out, numbers[count], whole_number_length(numbers[count]));
        if (count) append_marked(out, is_cell ? ", " : "x", is_cell ? 2 : 1);
    }
    if (is_cell) append_marked(out, ")", 1);
    return end;
}

void gm_error_rows_first(gm_error *error) {
    if (!error) return;
    message_marks marks = stored_marks(error);
    marked_text out = {0};
    const char *rest = error->message;
    const char *end = rest + strlen(rest);
    for (size_t i = 0; i < marks.count && marks.at[i] <= end - error->message; i++) {
        const char *mark = error->message + marks.at[i];
        if (mark < rest) continue;
        append_marked(&out, rest, (size_t)(mark - rest));
        rest = marks.kind[i] == MARK_IF_X_FIRST
                   ? end
                   : append_reversed(&out, mark, marks.kind[i] == MARK_CELL);
    }
    append_marked(&out, rest, (size_t)(end - rest));
    store_marked(error, &out); /* with no marks, so a second call changes nothing */
}
