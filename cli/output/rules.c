/* rules.c: a piece's rules in words. */
#include "output/board.h"

#include <stdlib.h>
#include <string.h>

static const char *counter_name(const gm_piece *piece, int32_t index) {
    return gm_piece_counter(piece, (size_t)index)->name;
}

static bool is_flag(const gm_piece *piece, int32_t index) {
    const gm_counter *counter = gm_piece_counter(piece, (size_t)index);
    return counter->min == 0 && counter->max == 1 && counter->overflow == GM_REFUSES;
}

static void add_condition(text *out, const gm_piece *piece, const char *before,
                          gm_condition holds) {
    static const char *const comparisons[] = {"",         "not ",   "below ",
                                              "at most ", "above ", "at least "};
    for (size_t i = 0; i < holds.count; i++) {
        gm_test test = holds.tests[i];
        text_format(out, "%s%s is ", i ? " and " : before, counter_name(piece, test.counter));
        if (is_flag(piece, test.counter) && test.comparison <= GM_NOT_EQUAL) {
            text_add(out, (test.value == 1) == (test.comparison == GM_EQUAL) ? "on" : "off");
        } else {
            text_format(out, "%s%d", comparisons[test.comparison], test.value);
        }
    }
}

static void add_effects(text *out, const gm_piece *piece, const char *before, gm_effects effects) {
    for (size_t i = 0; i < effects.count; i++) {
        gm_effect effect = effects.items[i];
        const char *name = counter_name(piece, effect.counter);
        text_add(out, i ? " and " : before);
        if (effect.change == GM_TOGGLE) {
            text_format(out, "switches %s", name);
        } else if (effect.change == GM_ADD) {
            text_format(out, effect.value < 0 ? "takes %lld from %s" : "adds %lld to %s",
                        llabs(effect.value), name);
        } else if (is_flag(piece, effect.counter)) {
            text_format(out, "turns %s %s", name, effect.value ? "on" : "off");
        } else {
            text_format(out, "sets %s to %d", name, effect.value);
        }
    }
}

static void add_symbol(text *out, const char *symbol) {
    if (strcmp(symbol, GM_ANY_WALL) == 0) {
        text_add(out, "a wall");
    } else {
        text_format(out, "'%s'", symbol);
    }
}

static void add_ground(text *out, const char *before, gm_ground ground) {
    if (!ground.count) return;
    text_format(out, "%s%s", before, ground.negated ? "anything but " : "");
    for (size_t i = 0; i < ground.count; i++) {
        if (i) text_add(out, i + 1 < ground.count ? ", " : " or ");
        add_symbol(out, ground.symbols[i]);
    }
}

static void add_pose(text *out, const gm_piece *piece, int32_t pose) {
    if (pose >= 0) text_format(out, " in the pose %s", gm_piece_pose(piece, (size_t)pose)->name);
}

static void add_amount(text *out, const char *before, double value, const char *after) {
    text_add(out, before);
    text_number(out, value);
    text_add(out, after);
}

static void describe_counter(text *out, const gm_piece *piece, int32_t index) {
    static const char *const overflows[] = {"A move that would take it further is illegal.",
                                            "Past one end it comes round to the other.",
                                            "It stops at either end."};
    const gm_counter *counter = gm_piece_counter(piece, (size_t)index);
    if (is_flag(piece, index)) {
        text_format(out, "%s is a flag, %s at first.", counter->name,
                    counter->start ? "on" : "off");
    } else {
        text_format(out, "%s counts from %d to %d, and is %d at first. %s", counter->name,
                    counter->min, counter->max, counter->start, overflows[counter->overflow]);
    }
}

static void describe_terrain(text *out, const gm_piece *piece, size_t index) {
    const gm_terrain_rule *rule = gm_piece_terrain(piece, index);
    add_symbol(out, rule->symbol);
    if (rule->cost == GM_WALL) {
        text_add(out, " is a wall");
    } else {
        add_amount(out, " costs ", rule->cost, "");
    }
    add_pose(out, piece, rule->pose);
    add_condition(out, piece, " while ", gm_piece_terrain_condition(piece, index));
    text_char(out, '.');
}

static void describe_touch(text *out, const gm_piece *piece, const gm_touch *touch) {
    add_ground(out, "Landing on ", touch->ground);
    add_pose(out, piece, touch->pose);
    add_condition(out, piece, " while ", touch->condition);
    add_effects(out, piece, " ", touch->effects);
    text_char(out, '.');
}

static void add_slope(text *out, const gm_move *move) {
    double least = move->min_rise;
    double most = move->max_rise;
    if (most < GM_MAX_COST)
        add_amount(out, most < 0 ? "; drops at least " : "; climbs at most ",
                   most < 0 ? -most : most, " a step");
    if (least > -GM_MAX_COST)
        add_amount(out, least > 0 ? "; climbs at least " : "; drops at most ",
                   least > 0 ? least : -least, " a step");
    if (move->climb > 0) add_amount(out, "; pays ", move->climb, " for each unit climbed");
    if (move->descend > 0) add_amount(out, "; pays ", move->descend, " for each unit dropped");
}

/* Adds nothing for a move with no rule of its own. */
static void describe_move_rules(text *out, const gm_piece *piece, const gm_move *move) {
    text clauses = {0};
    add_condition(&clauses, piece, "; only while ", move->condition);
    add_ground(&clauses, "; starts only on ", move->from_ground);
    add_ground(&clauses, "; lands only on ", move->onto_ground);
    add_ground(&clauses, "; goes on only over ", move->while_ground);
    if (move->dz) text_format(&clauses, "; changes layer by %+d", move->dz);
    add_slope(&clauses, move);
    if (move->pricing != GM_PRICE_LANDING)
        text_format(&clauses, "; pays the %s terrain of the cells that it prices",
                    move->pricing == GM_PRICE_MAX ? "highest" : "mean");
    add_effects(&clauses, piece, "; ", move->effects);
    if (move->forced) text_add(&clauses, "; is forced wherever it is legal");
    if (clauses.length) text_format(out, "%s:%s.", move->name, clauses.bytes + 1);
    gmi_buffer_free(&clauses);
}

/* ---- The page ---- */

typedef struct rule_page {
    text *out;
    size_t columns;
    text sentence;
    text said; /* every sentence so far, each between newlines */
} rule_page;

static void wrap(text *out, const char *words, size_t columns) {
    size_t used = 0;
    for (size_t length = 0; *words; words += length + strspn(words + length, " ")) {
        length = strcspn(words, " ");
        const char *gap = used ? " " : "  ";
        if (used && used + 1 + length > columns) {
            text_char(out, '\n');
            gap = "    ";
            used = 0;
        }
        text_format(out, "%s%.*s", gap, (int)length, words);
        used += strlen(gap) + length;
    }
    text_char(out, '\n');
}

/* Prints the sentence, unless it is empty or, being an image by symmetry, was just said. */
static void say_once(rule_page *page) {
    enum { RECENT_BYTES = 1 << 14 };
    if (!page->sentence.length) return;
    if (!page->said.length) text_add(page->out, "\nRules\n\n");
    size_t start = page->said.length;
    tame(page->sentence.bytes, page->sentence.length);
    text_format(&page->said, "\n%s\n", page->sentence.bytes);
    const char *own = page->said.bytes + start;
    if (strstr(start > RECENT_BYTES ? own - RECENT_BYTES : page->said.bytes, own) == own) {
        wrap(page->out, page->sentence.bytes, page->columns);
    } else {
        page->said.length = start;
    }
    page->sentence.length = 0;
}

void describe_rules(text *out, const gm_piece *piece, const terminal *screen) {
    rule_page page = {.out = out, .columns = (size_t)screen->columns};
    text *sentence = &page.sentence;
    for (size_t i = 0; i < gm_piece_counter_count(piece); i++, say_once(&page))
        describe_counter(sentence, piece, (int32_t)i);
    for (size_t i = 0; gm_piece_terrain(piece, i); i++, say_once(&page))
        describe_terrain(sentence, piece, i);
    for (size_t i = 0; gm_piece_touch(piece, i); i++, say_once(&page))
        describe_touch(sentence, piece, gm_piece_touch(piece, i));
    for (size_t i = 0; gm_piece_move(piece, i); i++, say_once(&page))
        describe_move_rules(sentence, piece, gm_piece_move(piece, i));
    add_condition(sentence, piece, "A goal is met only while ", gm_piece_goal(piece));
    if (sentence->length) text_char(sentence, '.');
    say_once(&page);
    gmi_buffer_free(sentence);
    gmi_buffer_free(&page.said);
}
