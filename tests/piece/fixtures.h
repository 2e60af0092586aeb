/* fixtures.h: cmocka, and short ways to make pieces and maps, for every suite of the core. */
#ifndef TESTS_PIECE_FIXTURES_H
#define TESTS_PIECE_FIXTURES_H

#include "dice.h"
#include "ledger.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

static inline void assert_mentions(const char *text, const char *part) {
    if (!text || !strstr(text, part)) fail_msg("\"%s\" is not in \"%s\"", part, text ? text : "");
}

static inline gm_piece *piece_from(const char *text) {
    gm_piece *piece = NULL;
    gm_error error;
    if (gm_piece_parse(text, strlen(text), NULL, &piece, &error))
        fail_msg("%d:%d: %s, in\n%.400s", error.line, error.column, error.message, text);
    return piece;
}

static inline gm_piece *piece_named(const char *name, double resolution) {
    gm_piece *piece = NULL;
    gm_error error;
    if (gm_piece_named(name, resolution, NULL, &piece, &error))
        fail_msg("%s: %s", name, error.message);
    return piece;
}

/* Rows end in '/'. '~' costs 3, and '>' is one-way. */
static inline gm_map *map_from(const char *rows, const gm_allocator *allocator) {
    static const char symbols[] = ".#~>/";
    static const gm_kind kinds[] = {{".", 1, 0}, {"#", GM_WALL, 0}, {"~", 3, 0}, {">", 1, GM_EAST}};
    uint8_t *cells = must_allocate(strlen(rows), 1);
    for (size_t i = 0; rows[i]; i++) cells[i] = (uint8_t)(strchr(symbols, rows[i]) - symbols);
    int32_t width = (int32_t)strcspn(rows, "/");
    gm_map *map = NULL;
    assert_int_equal(gm_map_from_kinds(cells, width, (int32_t)strlen(rows) / (width + 1), width + 1,
                                       kinds, 4, allocator, &map, NULL),
                     GM_OK);
    free(cells);
    return map;
}

typedef struct refusal {
    const char *name;
    gm_status status;
    const char *message;
} refusal;

static inline void assert_name_refused(refusal expected, double resolution) {
    gm_piece *piece = NULL;
    gm_error error = {0};
    if (gm_piece_named(expected.name, resolution, NULL, &piece, &error) != expected.status)
        fail_msg("%s: %s", expected.name, piece ? "accepted" : error.message);
    assert_null(piece);
    assert_mentions(error.message, expected.message);
}

typedef struct mistake {
    const char *text;
    int line, column;
    const char *message;
} mistake;

static inline void assert_mistake(mistake wrong) {
    gm_piece *piece = NULL;
    gm_error error = {0};
    gm_status status = gm_piece_parse(wrong.text, strlen(wrong.text), NULL, &piece, &error);
    if (status != GM_BAD_INPUT || error.line != wrong.line || error.column != wrong.column)
        fail_msg("%s\ngave %d:%d: %s", wrong.text, error.line, error.column, error.message);
    assert_null(piece);
    assert_mentions(error.message, wrong.message);
}

/* Text that grows; all zeros is empty. The caller frees `text`. */
typedef struct page {
    char *text;
    size_t length, capacity;
} page;

__attribute__((format(printf, 2, 3))) static inline void put(page *out, const char *format, ...) {
    enum { LONGEST = 1024 };
    if (out->length + LONGEST > out->capacity) {
        out->capacity = 2 * out->capacity + LONGEST;
        out->text = must_resize(out->text, out->capacity, 1);
    }
    va_list arguments;
    va_start(arguments, format);
    out->length += (size_t)vsnprintf(out->text + out->length, LONGEST, format, arguments);
    va_end(arguments);
}

static inline void put_cells(page *out, const gm_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) put(out, " %d,%d", cells[i].x, cells[i].y);
}

static inline void put_condition(page *out, gm_condition condition) {
    static const char *const signs[] = {"=", "!=", "<", "<=", ">", ">="};
    for (const gm_test *test = condition.tests; condition.count--; test++)
        put(out, " if #%d%s%d", test->counter, signs[test->comparison], test->value);
}

static inline void put_effects(page *out, gm_effects effects) {
    for (const gm_effect *effect = effects.items; effects.count--; effect++)
        put(out, " then #%d%c%d", effect->counter, "=+^"[effect->change], effect -> value);
}

static inline void put_ground(page *out, const char *word, gm_ground ground) {
    if (ground.count) put(out, "%s%s", word, ground.negated ? " not" : "");
    for (size_t i = 0; i < ground.count; i++) put(out, " [%s]", ground.symbols[i]);
}

static inline void put_move_rules(page *out, const gm_move *move) {
    if (move->dz) put(out, " dz %d", move->dz);
    put_condition(out, move->condition);
    put_effects(out, move->effects);
    put_ground(out, " from", move->from_ground);
    put_ground(out, " onto", move->onto_ground);
    put_ground(out, " while", move->while_ground);
    if (move->min_rise > -GM_MAX_COST || move->max_rise < GM_MAX_COST)
        put(out, " rise %.15g..%.15g", move->min_rise, move->max_rise);
    if (move->climb > 0) put(out, " climb %.15g", move->climb);
    if (move->descend > 0) put(out, " descend %.15g", move->descend);
    if (move->pricing) put(out, move->pricing == GM_PRICE_MAX ? " max" : " mean");
    put_cells(out, move->priced, move->priced_count);
    for (size_t i = 0; i < move->curve_count; i++)
        put(out, " (%.15g %.15g %.15g)", move->curve[i].x, move->curve[i].y, move->curve[i].angle);
    put(out, "%s%s", move->forced ? " forced" : "", move->fixed ? " fixed" : "");
}

static inline void put_move(page *out, const gm_piece *piece, const gm_move *move) {
    put(out, "%s %s>%s %d,%d", move->name, gm_piece_pose(piece, (size_t)move->from)->name,
        gm_piece_pose(piece, (size_t)move->to)->name, move->dx, move->dy);
    if (move->clear_count) put(out, " clear");
    put_cells(out, move->clear, move->clear_count);
    if (move->kind == GM_RIDE) put(out, " ride %d..%d", move->min_steps, move->max_steps);
    if (move->kind == GM_SLIDE) put(out, " slide");
    if (move->cost != 1) put(out, " cost %.15g", move->cost);
    put(out, "%s%s", move->per_step ? " per-step" : "", move->flat ? " flat" : "");
    static const char *const rows[] = {"", " even", " odd", " even-x", " odd-x"};
    put_move_rules(out, move);
    put(out, "%s\n", rows[move->rows]);
}

/* All that a piece means, after symmetry, a line for each pose, move and rule. Frees the piece. */
static inline char *listing_of(gm_piece *piece) {
    page out = {0};
    const gm_pose *pose = NULL;
    const gm_move *move = NULL;
    const gm_terrain_rule *rule = NULL;
    for (size_t i = 0; (pose = gm_piece_pose(piece, i)) != NULL; i++) {
        put(&out, "pose %s facing %d:", pose->name, (int)pose->facing);
        put_cells(&out, pose->cells, pose->cell_count);
        if (pose->has_angle &&
            pose->angle != (11 - (int)pose->facing) % 8 * 45 + 360 * !pose->facing)
            put(&out, " angle %.15g", pose->angle);
        put(&out, "\n");
    }
    for (size_t i = 0; (move = gm_piece_move(piece, i)) != NULL; i++) put_move(&out, piece, move);
    for (size_t i = 0; (rule = gm_piece_terrain(piece, i)) != NULL; i++) {
        put(&out, "terrain [%s] %.15g pose %d", rule->symbol, rule->cost, rule->pose);
        put_condition(&out, gm_piece_terrain_condition(piece, i));
        put(&out, "\n");
    }
    const gm_counter *counter = NULL;
    for (size_t i = 0; (counter = gm_piece_counter(piece, i)) != NULL; i++)
        put(&out, "counter %s %d..%d start %d overflow %d\n", counter->name, counter->min,
            counter->max, counter->start, (int)counter->overflow);
    const gm_touch *touch = NULL;
    for (size_t i = 0; (touch = gm_piece_touch(piece, i)) != NULL; i++) {
        put_ground(&out, "touch", touch->ground);
        put(&out, " pose %d", touch->pose);
        put_condition(&out, touch->condition);
        put_effects(&out, touch->effects);
        put(&out, "\n");
    }
    if (gm_piece_goal(piece).count) put(&out, "goal");
    put_condition(&out, gm_piece_goal(piece));
    if (gm_piece_goal(piece).count) put(&out, "\n");
    gm_piece_free(piece);
    return out.text;
}

/* Each frees what it is given. */
static inline void assert_same_piece(gm_piece *a, gm_piece *b) {
    char *first = listing_of(a);
    char *second = listing_of(b);
    assert_string_equal(first, second);
    free(first);
    free(second);
}

static inline void assert_listing_has(gm_piece *piece, const char *part) {
    char *listing = listing_of(piece);
    assert_mentions(listing, part);
    free(listing);
}

static inline void assert_text_makes_it_again(gm_piece *piece) {
    assert_same_piece(piece_from(gm_piece_text(piece)), piece);
}

#endif
