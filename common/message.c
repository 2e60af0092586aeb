#include "common/message.h"

#include "common/utf8.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_GUESSED_NAME = 64 };

gmi_excerpt gmi_escaped(const char *text, size_t length, size_t most) {
    gmi_excerpt shown = {""};
    size_t used = 0;
    const char *end = text + length;
    while (text < end && used < most && used + 16 < sizeof shown.text) {
        uint32_t code = 0;
        for (size_t left = gmi_utf8_decode(text, (size_t)(end - text), &code); left; left--)
            used += (size_t)snprintf(shown.text + used, 5,
                                     gmi_is_printable(code) ? "%c" : "\\x%02X", (uint8_t)*text++);
    }
    if (text < end) memcpy(shown.text + used, "...", sizeof "...");
    return shown;
}

gmi_excerpt gmi_alternatives(const char *const *names, size_t count) {
    static const char more[] = ", ...";
    gmi_excerpt list = {""};
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const char *joint = i + 1 < count ? ", " : " or ";
        if (used + strlen(joint) + strlen(names[i]) + sizeof more > sizeof list.text) {
            memcpy(list.text + used, more, sizeof more);
            break;
        }
        used += (size_t)snprintf(list.text + used, sizeof list.text - used, "%s%s", i ? joint : "",
                                 names[i]);
    }
    return list;
}

static bool same_in_any_case(char a, char b) {
    return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

static size_t fewer_edits(size_t a, size_t b) {
    return a < b ? a : b;
}

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static size_t edits_between(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_GUESSED_NAME + 1] = {{0}};
    if (a_length > LONGEST_GUESSED_NAME || b_length > LONGEST_GUESSED_NAME) return SIZE_MAX;
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t changed = above[j - 1] + !same_in_any_case(a[i - 1], b[j - 1]);
            row[j] = fewer_edits(changed, fewer_edits(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = fewer_edits(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

const char *gmi_likely_name(const char *typed, size_t length, const char *const *names,
                            size_t count) {
    const char *best = NULL;
    size_t too_far = length < 2 ? 1 : 2 + length / 5;
    for (size_t i = 0; i < count; i++) {
        size_t name_length = strlen(names[i]);
        size_t distance = edits_between(typed, length, names[i], name_length);
        bool abbreviates = length >= 3 && length < name_length && !memcmp(typed, names[i], length);
        if (abbreviates) distance = 1;
        if (distance >= too_far) continue;
        too_far = distance;
        best = names[i];
    }
    return best;
}

gmi_excerpt gmi_did_you_mean(const char *typed, size_t length, const char *const *names,
                             size_t count) {
    gmi_excerpt question = {""};
    const char *name = gmi_likely_name(typed, length, names, count);
    if (name) (void)snprintf(question.text, sizeof question.text, "; did you mean '%s'?", name);
    return question;
}
