/* pieces.c: the three ways to make a piece. Whatever is accepted must print as a file that makes it
 * again, and if it is small, must agree with the oracle in a scene. */
#include "../tests/support/trial.h"
#include "fuzz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void require_same_moves(const gm_piece *piece, const gm_piece *again) {
    REQUIRE(gm_piece_pose_count(again) == gm_piece_pose_count(piece));
    REQUIRE(gm_piece_move_count(again) == gm_piece_move_count(piece));
    for (size_t i = 0; i < gm_piece_move_count(piece); i++) {
        const gm_move *a = gm_piece_move(piece, i);
        const gm_move *b = gm_piece_move(again, i);
        REQUIRE(!strcmp(a->name, b->name) && a->from == b->from && a->to == b->to);
        REQUIRE(a->dx == b->dx && a->dy == b->dy && a->clear_count == b->clear_count);
        REQUIRE(a->kind == b->kind && a->cost == b->cost && a->rows == b->rows);
    }
}

static bool is_small(const gm_piece *piece) {
    size_t size = 0;
    const gm_pose *pose = NULL;
    const gm_move *move = NULL;
    for (size_t i = 0; (pose = gm_piece_pose(piece, i)); i++) size += pose->cell_count;
    for (size_t i = 0; (move = gm_piece_move(piece, i)); i++) size += 1 + move->clear_count;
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
    for (int i = 0; i < 60; i++) {
        gm_piece *piece = random_piece(&rolls, true);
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
    static const char *const names[] = {"a",   "b",    "c",    "d",         "left/right",
                                        "any", "link", "",     "two words", "#",
                                        "'",   "2",    "\xff", "\033",      NULL};
    return names[dice_below(rolls, dice_percent(rolls, 85) ? 4 : COUNT_OF(names))];
}

static double any_cost(dice *rolls) {
    return NUMBERS[dice_below(rolls, dice_percent(rolls, 85) ? 4 : COUNT_OF(NUMBERS))];
}

static gm_status add_something(dice *rolls, gm_builder *builder, gm_error *error) {
    gm_cell cells[4];
    size_t count = (size_t)dice_below(rolls, COUNT_OF(cells) + 1);
    for (size_t i = 0; i < count; i++) {
        cells[i].x = any_number(rolls, 0, 2);
        cells[i].y = any_number(rolls, 0, 2);
    }
    const char *name = any_name(rolls);
    int what = dice_below(rolls, 5);
    if (what == 0) {
        gm_terrain_rule rule = {name, any_cost(rolls), 0};
        rule.pose = any_number(rolls, GM_ANY_POSE, 1);
        return gm_builder_add_terrain(builder, rule, error);
    }
    if (what == 1) {
        gm_pose pose = {.size = sizeof pose,
                        .name = name,
                        .cells = cells,
                        .cell_count = count,
                        .anchored = dice_percent(rolls, 50)};
        pose.facing = (gm_direction)any_number(rolls, GM_NO_DIRECTION, GM_NORTHWEST);
        return gm_builder_add_pose(builder, &pose, error);
    }
    gm_move move = {.size = sizeof move, .name = name, .clear = cells, .clear_count = count};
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
    move.rows = (gm_rows)(dice_percent(rolls, 80) ? 0 : any_number(rolls, 0, GM_ODD_ROWS));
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
