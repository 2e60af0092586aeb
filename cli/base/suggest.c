#include "base/suggest.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST = 31 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The fewest letters to add, drop, change or swap with a neighbour. */
static size_t edits_between(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) edits[i][0] = i;
    for (size_t j = 0; j <= b_length; j++) edits[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        for (size_t j = 1; j <= b_length; j++) {
            size_t best = edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            best = least(best, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[a_length][b_length];
}

void consider(suggestion *search, const char *name) {
    size_t typed_length = strlen(search->typed);
    size_t length = strlen(name);
    if (typed_length > LONGEST || length > LONGEST) return;
    size_t distance = edits_between(search->typed, typed_length, name, length);
    size_t shorter = least(typed_length, length);
    bool same_start = shorter >= 3 && strncasecmp(search->typed, name, shorter) == 0;
    if (!same_start && distance > (length < 5 ? 1 : 2)) return;
    if (search->best && distance >= search->distance) return;
    search->best = name;
    search->distance = distance;
}

size_t choose(const char *what, const char *typed, const char *const *names) {
    for (size_t i = 0; names[i]; i++)
        if (strcmp(typed, names[i]) == 0) return i;
    suggestion search = {.typed = typed};
    text choices = {0};
    for (size_t i = 0; names[i]; i++) {
        consider(&search, names[i]);
        if (i) text_add(&choices, names[i + 1] ? ", " : " or ");
        text_add(&choices, names[i]);
    }
    if (search.best) text_format(&choices, "; did you mean '%s'?", search.best);
    fail("%s cannot be '%s': expected %s", what, typed, choices.bytes);
}
