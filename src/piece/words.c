#include "piece/words.h"

#include <stdio.h>

enum { LONGEST_SHOWN_WORD = 64 };

int gmi_word_index(gmi_word word, const char *const *choices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (gmi_word_is(word, choices[i])) return (int)i;
    return -1;
}

size_t gmi_printable_length(gmi_word word) {
    static const uint32_t least[] = {0, 0, 0xA0, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)word.text;
    if (word.length == 0) return 0;
    if (bytes[0] < 0x80) return bytes[0] >= ' ' && bytes[0] != 0x7F;
    size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || length > word.length) return 0;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

gmi_phrase gmi_quoted(gmi_word word) {
    gmi_phrase phrase = {"'"};
    size_t used = 1;
    while (word.length && used <= LONGEST_SHOWN_WORD) {
        size_t length = gmi_printable_length(word);
        if (length) {
            memcpy(phrase.text + used, word.text, length);
            used += length;
        } else {
            used += (size_t)snprintf(phrase.text + used, 5, "\\x%02X", (unsigned char)*word.text);
            length = 1;
        }
        word = (gmi_word){word.text + length, word.length - length};
    }
    (void)snprintf(phrase.text + used, sizeof phrase.text - used, "%s'", word.length ? "..." : "");
    return phrase;
}

static bool same_but_for_case(char a, char b) {
    return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

static size_t lesser_distance(size_t a, size_t b) {
    return a < b ? a : b;
}

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static size_t edit_distance(gmi_word a, gmi_word b) {
    size_t rows[3][LONGEST_SHOWN_WORD + 1] = {{0}};
    if (a.length > LONGEST_SHOWN_WORD || b.length > LONGEST_SHOWN_WORD) return SIZE_MAX;
    for (size_t j = 0; j <= b.length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            size_t changed = above[j - 1] + !same_but_for_case(a.text[i - 1], b.text[j - 1]);
            row[j] = lesser_distance(changed, lesser_distance(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a.text[i - 1] == b.text[j - 2] && a.text[i - 2] == b.text[j - 1])
                row[j] = lesser_distance(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[a.length % 3][b.length];
}

gmi_phrase gmi_suggestion(gmi_word word, const char *const *choices, size_t count) {
    gmi_phrase phrase = {""};
    size_t too_far = word.length < 2 ? 1 : 2 + word.length / 5;
    for (size_t i = 0; i < count; i++) {
        gmi_word choice = gmi_word_of(choices[i]);
        size_t distance = edit_distance(word, choice);
        bool abbreviates = word.length >= 3 && word.length < choice.length &&
                           memcmp(word.text, choice.text, word.length) == 0;
        if (abbreviates) distance = 1;
        if (distance >= too_far) continue;
        too_far = distance;
        (void)snprintf(phrase.text, sizeof phrase.text, "; did you mean '%s'?", choices[i]);
    }
    return phrase;
}

gmi_phrase gmi_listed(const char *const *choices, size_t count) {
    static const char more[] = ", ...";
    gmi_phrase phrase = {""};
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const char *joint = i + 1 < count ? ", " : " or ";
        if (used + strlen(joint) + strlen(choices[i]) + sizeof more > sizeof phrase.text) {
            memcpy(phrase.text + used, more, sizeof more);
            break;
        }
        used += (size_t)snprintf(phrase.text + used, sizeof phrase.text - used, "%s%s",
                                 i ? joint : "", choices[i]);
    }
    return phrase;
}
