#include "common/csv.h"

/* The bytes of the space, tab or no-break space at `at`, or 0. */
static size_t padding_length(const char *at, const char *end, char separator) {
    if (at == end) return 0;
    if (*at == ' ' || (*at == '\t' && separator != '\t')) return 1;
    return at[0] == '\xC2' && end - at > 1 && at[1] == '\xA0' ? 2 : 0;
}

static const char *skip_padding(const char *at, const char *end, char separator) {
    for (size_t length = 0; (length = padding_length(at, end, separator));) at += length;
    return at;
}

static const char *drop_padding(const char *first, const char *end) {
    for (size_t size = 1; size <= 2 && size <= (size_t)(end - first); size++) {
        if (padding_length(end - size, end, '\0') != size) continue;
        end -= size;
        size = 0;
    }
    return end;
}

static const char *closing_quote(const char *at, const char *end) {
    for (at++; at < end; at++)
        if (*at == '"' && (++at == end || *at != '"')) return at - 1;
    return NULL;
}

gmi_csv_field gmi_csv_cut(const char **at, const char *end, char separator) {
    const char *first = skip_padding(*at, end, separator);
    bool opens = first < end && *first == '"';
    const char *closing = opens ? closing_quote(first, end) : NULL;
    const char *last = closing ? closing : first;
    while (last < end && *last != separator && *last != '\n') last++;
    gmi_csv_field field = {.end = last < end && *last != '\n' ? GMI_CSV_MORE : GMI_CSV_ROW_ENDS};
    if (opens && !closing) field.end = GMI_CSV_OPEN_QUOTE;
    *at = last + (last < end);
    last = drop_padding(first, last);
    field.quoted = closing && closing + 1 == last;
    if (field.quoted) {
        first = skip_padding(first + 1, closing, '\0');
        last = drop_padding(first, closing);
    }
    field.text = first;
    field.length = (size_t)(last - first);
    return field;
}
