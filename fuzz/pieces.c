/* pieces.c: the three ways to make a piece. Whatever is accepted must print as a file that makes it
 * again, and if it is small, must agree with the oracle in a scene. */
#include "../tests/support/trial.h"
#include "fuzz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void require_same_ground(gm_ground a, gm_ground b) {
    REQUIRE(a.count == b.count && a.negated == b.negated);
    for (size_t i = 0; i < a.count; i++) REQUIRE(!strcmp(a.symbols[i], b.symbols[i]));
}

static void require_same_moves(const gm_piece *piece, const gm_piece *again) {
    REQUIRE(gm_piece_pose_count(again) == gm_piece_pose_count(piece));
    REQUIRE(gm_piece_move_count(again) == gm_piece_move_count(piece));
    for (size_t i = 0; i < gm_piece_move_count(piece); i++) {
        const gm_move *a = gm_piece_move(piece, i);
        const gm_move *b = gm_piece_move(again, i);
        REQUIRE(!strcmp(a->name, b->name) && a->from == b->from && a->to == b->to);
        REQUIRE(a->dx == b->dx && a->dy == b->dy && a->clear_count == b->clear_count);
        REQUIRE(a->kind == b->kind && a->cost == b->cost && a->rows == b->rows);
        REQUIRE(a->dz == b->dz && a->forced == b->forced && a->pricing == b->pricing);
        REQUIRE(a->min_rise == b->min_rise && a->max_rise == b->max_rise);
        REQUIRE(a->climb == b->climb && a->descend == b->descend);
        REQUIRE(a->priced_count == b->priced_count && a->curve_count == b->curve_count);
        REQUIRE(a->condition.count == b->condition.count && a->effects.count == b->effects.count);
        REQUIRE(
            !memcmp(a->condition.tests, b->condition.tests, a->condition.count * sizeof(gm_test)));
        REQUIRE(!memcmp(a->effects.items, b->effects.items, a->effects.count * sizeof(gm_effect)));
        require_same_ground(a->from_ground, b->from_ground);
        require_same_ground(a->onto_ground, b->onto_ground);
        require_same_ground(a->while_ground, b->while_ground);
    }
}

static bool is_small(const gm_piece *piece) {
    size_t size = 0;
    const gm_pose *pose = NULL;
    const gm_move *move = NULL;
    for (size_t i = 0; (pose = gm_piece_pose(piece, i)); i++) size += pose->cell_count;
    for (size_t i = 0; (move = gm_piece_move(piece, i)); i++)
        size += 1 + move->clear_count + move->priced_count;
    return size <= 150;
}

/* Frees the piece. */
static void examine(gm_status status, gm_piece *piece, const gm_error *error) {
    require_outcome(status, piece, error);
    if (!piece) return;
    const char *text = gm_piece_text(piece);
    gm_piece *again = NULL;
    gm_error cause;
    if (gm_piece_parse(text, strlen(text), NULL, &again, &cause))
        broken(text, cause.line, cause.message);
    require_same_moves(piece, again);
    gm_piece_free(again);

    uint64_t seed = 0;
    for (const char *at = text; *at; at++) seed = 31 * seed + (uint8_t)*at;
    dice rolls = dice_seeded(seed);
    record totals = {0};
    /* A scene takes far longer than parsing does. */
    if (seed % 8 == 0 && is_small(piece) && !trial_run_piece(&rolls, piece, 20000, NULL, &totals)) {
        rolls = dice_seeded(seed);
        trial_run_piece(&rolls, piece, 20000, stderr, &totals);
        broken(__FILE__, __LINE__, totals.failure);
    }
    gm_piece_free(piece);
}

void fuzz_piece(const uint8_t *bytes, size_t length) {
    ledger book = {0};
    gm_allocator allocator = capped_allocator(&book);
    gm_piece *piece = NULL;
    gm_error error = {0};
    gm_status status = gm_piece_parse((const char *)bytes, length, &allocator, &piece, &error);
    examine(status, piece, &error);
    REQUIRE(!book.live_blocks);
}

void sow_pieces(void) {
    dice rolls = dice_seeded(1);
    for (int i = 0; i < 120; i++) {
        gm_piece *piece = i % 2 ? random_ruled_piece(&rolls) : random_piece(&rolls, true);
        sow("", gm_piece_text(piece));
        gm_piece_free(piece);
    }
}

static const double NUMBERS[] = {1, 0.25, 0, 2, 0.05, 1e-300, 1e15, 1e300, -1, NAN, INFINITY};

/* The first byte picks the resolution. */
void fuzz_name(const uint8_t *bytes, size_t length) {
    if (!length) return;
    ledger book = {0};
    gm_allocator allocator = capped_allocator(&book);
    char *name = string_of(bytes + 1, length - 1);
    gm_piece *piece = NULL;
    gm_error error = {0};
    gm_status status =
        gm_piece_named(name, NUMBERS[bytes[0] % COUNT_OF(NUMBERS)], &allocator, &piece, &error);
    examine(status, piece, &error);
    free(name);
    REQUIRE(!book.live_blocks);
}

void sow_names(void) {
    static const char *const names[] = {
        "rook:limit=3",
        "robot:turn=2.5",
        "octile:diagonal=1.5",
        "hex:even-columns",
        "hiker:slope=20deg,climb=4,descend=1,cell=30",
        "vehicle:round:3,radius=2,margin=1,leave=yes",
        "vehicle:[[2,0],[-1,1],[-1,-1]]cells,headings=16",
        "block:2x3",
        "vehicle:3x1,pivot=0.5:0,headings=8,reverse=no",
        "vehicle:1.2x0.8m,margin=0.05m,speed=0.5m/s,turn=2s,sideways=0.2"};
    for (size_t i = 0; gm_builtin_name(i); i++) sow("\1", gm_builtin_name(i));
    for (int i = 0; i < COUNT_OF(names); i++) sow("\1", names[i]);
}

/* Mostly within the range, and now and then anything. */
static int32_t any_number(dice *rolls, int least, int most) {
    static const int32_t wild[] = {-3, 9, 64, 255, 256, -32768, 32769, INT32_MAX, INT32_MIN};
    return dice_percent(rolls, 94) ? dice_between(rolls, least, most) : DICE_PICK(rolls, wild);
}

static const char *any_name(dice *rolls) {
    static const char *const names[] = {"a",    "b",    "c",         "d", "left/right", "any",
                                        "link", "",     "two words", "#", "'",          "2",
                                        "\xff", "\033", "not",       ",", GM_ANY_WALL,  NULL};
    return names[dice_below(rolls, dice_percent(rolls, 85) ? 4 : COUNT_OF(names))];
}

static double any_cost(dice *rolls) {
    return NUMBERS[dice_below(rolls, dice_percent(rolls, 85) ? 4 : COUNT_OF(NUMBERS))];
}

/* Lists for one call to point into. */
typedef struct any_terms {
    gm_test tests[2];
    gm_effect effects[2];
    const char *symbols[2];
    gm_curve_point curve[2];
} any_terms;

static void fill_terms(dice *rolls, any_terms *terms) {
    for (int i = 0; i < 2; i++) {
        terms->tests[i].counter = terms->effects[i].counter = any_number(rolls, 0, 1);
        terms->tests[i].comparison = (gm_comparison)any_number(rolls, GM_EQUAL, GM_AT_LEAST);
        terms->effects[i].change = (gm_change)any_number(rolls, GM_SET, GM_TOGGLE);
        terms->tests[i].value = terms->effects[i].value = any_number(rolls, -1, 2);
        terms->symbols[i] = any_name(rolls);
        terms->curve[i].x = any_cost(rolls);
        terms->curve[i].y = terms->curve[i].angle = -any_cost(rolls);
    }
}

static size_t any_length(dice *rolls) {
    return dice_percent(rolls, 75) ? 0 : (size_t)dice_between(rolls, 1, 2);
}

static gm_status add_rule(dice *rolls, gm_builder *builder, const any_terms *terms,
                          gm_error *error) {
    gm_condition condition = {terms->tests, any_length(rolls)};
    int what = dice_below(rolls, 6);
    if (what == 0) return gm_builder_set_goal(builder, condition, error);
    if (what == 1) {
        gm_touch touch = {
            sizeof touch, {terms->symbols, 2, false}, 0, condition, {terms->effects, 1}};
        touch.pose = any_number(rolls, GM_ANY_POSE, 1);
        return gm_builder_add_touch(builder, &touch, error);
    }
    if (what == 2) {
        gm_terrain_rule rule = {terms->symbols[0], any_cost(rolls), 0};
        rule.pose = any_number(rolls, GM_ANY_POSE, 1);
        return gm_builder_add_terrain_if(builder, rule, condition, error);
    }
    gm_counter counter = {sizeof counter, terms->symbols[0], 0, 0, 0, GM_REFUSES};
    counter.min = counter.start = any_number(rolls, -1, 0);
    counter.max = any_number(rolls, 0, 3);
    counter.overflow = (gm_overflow)any_number(rolls, GM_REFUSES, GM_CLAMPS);
    return gm_builder_add_counter(builder, &counter, error);
}

static void add_clauses(dice *rolls, const any_terms *terms, gm_move *move) {
    move->condition = (gm_condition){terms->tests, any_length(rolls)};
    move->effects = (gm_effects){terms->effects, any_length(rolls)};
    gm_ground *grounds[] = {&move->from_ground, &move->onto_ground, &move->while_ground};
    for (int i = 0; i < COUNT_OF(grounds); i++) {
        *grounds[i] = (gm_ground){terms->symbols, any_length(rolls), false};
        grounds[i]->negated = dice_percent(rolls, 50);
    }
    if (dice_percent(rolls, 25)) move->min_rise = -any_cost(rolls);
    if (dice_percent(rolls, 25)) move->max_rise = any_cost(rolls);
    if (dice_percent(rolls, 25)) move->climb = move->descend = any_cost(rolls);
    if (dice_percent(rolls, 25)) move->dz = any_number(rolls, -1, 1);
    move->pricing = (gm_pricing)any_length(rolls);
    move->priced = move->clear;
    move->priced_count = move->pricing ? move->clear_count : 0;
    move->curve = terms->curve;
    move->curve_count = any_length(rolls);
    move->forced = dice_percent(rolls, 10);
    move->fixed = dice_percent(rolls, 10);
}

static gm_status add_something(dice *rolls, gm_builder *builder, gm_error *error) {
    gm_cell cells[4];
    size_t count = (size_t)dice_below(rolls, COUNT_OF(cells) + 1);
    for (size_t i = 0; i < count; i++) {
        cells[i].x = any_number(rolls, 0, 2);
        cells[i].y = any_number(rolls, 0, 2);
    }
    const char *name = any_name(rolls);
    any_terms terms;
    fill_terms(rolls, &terms);
    int what = dice_below(rolls, 6);
    if (what == 0 || what == 2) return add_rule(rolls, builder, &terms, error);
    if (what == 1) {
        gm_pose pose = {.size = sizeof pose,
                        .name = name,
                        .cells = cells,
                        .cell_count = count,
                        .anchored = dice_percent(rolls, 50)};
        pose.facing = (gm_direction)any_number(rolls, GM_NO_DIRECTION, GM_NORTHWEST);
        pose.has_angle = dice_percent(rolls, 25);
        pose.angle = terms.curve[0].angle;
        return gm_builder_add_pose(builder, &pose, error);
    }
    gm_move move = gm_move_defaults();
    move.name = name;
    move.clear = cells;
    move.clear_count = count;
    move.from = any_number(rolls, 0, 1);
    move.to = any_number(rolls, 0, 1);
    move.dx = any_number(rolls, -2, 2);
    move.dy = any_number(rolls, -2, 2);
    move.kind = (gm_move_kind)any_number(rolls, GM_PLAIN, GM_SLIDE);
    move.min_steps = any_number(rolls, 1, 2);
    move.max_steps = any_number(rolls, 0, 3);
    move.cost = any_cost(rolls);
    move.per_step = dice_percent(rolls, 20);
    move.flat = dice_percent(rolls, 20);
    move.rows = (gm_rows)(dice_percent(rolls, 80) ? 0 : any_number(rolls, 0, GM_ODD_COLUMNS));
    if (dice_percent(rolls, 50)) add_clauses(rolls, &terms, &move);
    return gm_builder_add_move(builder, &move, error);
}

void fuzz_builder(const uint8_t *bytes, size_t length) {
    dice rolls = dice_scripted(bytes, length);
    ledger book = {0};
    gm_allocator allocator = capped_allocator(&book);
    gm_builder *builder = NULL;
    gm_error error = {0};
    gm_symmetry symmetry = (gm_symmetry)any_number(&rolls, GM_SYMMETRY_NONE, GM_SYMMETRY_ALL);
    gm_status status = gm_builder_new(any_name(&rolls), symmetry, &allocator, &builder, &error);
    require_outcome(status, builder, &error);
    while (builder && rolls.script_length) {
        status = add_something(&rolls, builder, &error);
        if (status != GM_OK) require_outcome(status, NULL, &error);
    }
    gm_piece *piece = NULL;
    status = gm_builder_finish(builder, &piece, &error);
    gm_builder_free(builder);
    examine(status, piece, &error);
    REQUIRE(!book.live_blocks);
}
