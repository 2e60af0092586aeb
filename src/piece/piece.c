#include "piece/piece.h"

#include "piece/angle.h"

#include <stdarg.h>
#include <stdio.h>

const char *const gmi_direction_words[GM_NORTHWEST + 1] = {
    "", "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"};
const char *const gmi_symmetry_words[GM_SYMMETRY_ALL + 1] = {"none", "rotate", "all"};
const char *const gmi_rows_words[GM_ODD_COLUMNS + 1] = {"", "even-rows", "odd-rows", "even-columns",
                                                        "odd-columns"};
const char *const gmi_comparison_words[GM_AT_LEAST + 1] = {"=", "!=", "<", "<=", ">", ">="};

void gmi_piece_release(gm_piece *piece) {
    const gm_allocator *allocator = &piece->arena.allocator;
    gmi_release(allocator, piece->poses.items);
    gmi_release(allocator, piece->moves.items);
    gmi_release(allocator, piece->rules.items);
    gmi_release(allocator, piece->counters.items);
    gmi_release(allocator, piece->touches.items);
    gmi_release(allocator, (void *)piece->symbols.items);
    gmi_release(allocator, (void *)piece->warnings.items);
    gmi_arena_release(&piece->arena);
}

void gm_piece_free(gm_piece *piece) {
    if (!piece) return;
    gm_allocator allocator = piece->arena.allocator;
    gmi_piece_release(piece);
    gmi_release(&allocator, piece);
}

const char *gm_piece_name(const gm_piece *piece) {
    return piece ? piece->name : NULL;
}

const char *gm_piece_text(const gm_piece *piece) {
    return piece ? piece->text : NULL;
}

size_t gm_piece_pose_count(const gm_piece *piece) {
    return piece ? piece->poses.count : 0;
}

size_t gm_piece_move_count(const gm_piece *piece) {
    return piece ? piece->moves.count : 0;
}

const gm_pose *gm_piece_pose(const gm_piece *piece, size_t index) {
    return piece && index < piece->poses.count ? &piece->poses.items[index] : NULL;
}

const gm_move *gm_piece_move(const gm_piece *piece, size_t index) {
    return piece && index < piece->moves.count ? &piece->moves.items[index] : NULL;
}

const gm_terrain_rule *gm_piece_terrain(const gm_piece *piece, size_t index) {
    return piece && index < piece->rules.count ? &piece->rules.items[index].rule : NULL;
}

gm_condition gm_piece_terrain_condition(const gm_piece *piece, size_t index) {
    bool exists = piece && index < piece->rules.count;
    return exists ? piece->rules.items[index].condition : (gm_condition){NULL, 0};
}

size_t gm_piece_counter_count(const gm_piece *piece) {
    return piece ? piece->counters.count : 0;
}

const gm_counter *gm_piece_counter(const gm_piece *piece, size_t index) {
    return piece && index < piece->counters.count ? &piece->counters.items[index] : NULL;
}

const gm_touch *gm_piece_touch(const gm_piece *piece, size_t index) {
    return piece && index < piece->touches.count ? &piece->touches.items[index] : NULL;
}

gm_condition gm_piece_goal(const gm_piece *piece) {
    return piece ? piece->goal : (gm_condition){NULL, 0};
}

const char *gm_piece_symbol(const gm_piece *piece, size_t index) {
    return piece && index < piece->symbols.count ? piece->symbols.items[index] : NULL;
}

const char *gm_piece_warning(const gm_piece *piece, size_t index) {
    return piece && index < piece->warnings.count ? piece->warnings.items[index] : NULL;
}

int32_t gmi_piece_pose_named(const gm_piece *piece, gmi_word name) {
    for (size_t i = 0; i < piece->poses.count; i++)
        if (gmi_word_is(name, piece->poses.items[i].name)) return (int32_t)i;
    return -1;
}

gm_status gmi_piece_no_such_pose(const gm_piece *piece, gmi_word name, gm_error *error) {
    const char *names[GM_MAX_POSES] = {0};
    size_t count = piece->poses.count;
    for (size_t i = 0; i < count; i++) names[i] = piece->poses.items[i].name;
    return GMI_FAIL(error, GM_BAD_INPUT, "unknown pose %s: expected %s%s", gmi_quoted(name).text,
                    gmi_alternatives(names, count).text, gmi_suggestion(name, names, count).text);
}

gm_status gm_piece_find_pose(const gm_piece *piece, const char *name, int32_t *pose,
                             gm_error *error) {
    if (!piece || !name || !pose)
        return GMI_FAIL(error, GM_BAD_INPUT, "the piece, the name or the place for a pose is NULL");
    gmi_word word = gmi_word_of(name);
    int32_t found = gmi_word_is(word, "any") ? GM_ANY_POSE : gmi_piece_pose_named(piece, word);
    if (found == -1) return gmi_piece_no_such_pose(piece, word, error);
    *pose = found;
    return GM_OK;
}

gm_status gm_piece_find_heading(const gm_piece *piece, double angle, int32_t *pose,
                                gm_error *error) {
    if (!piece || !pose)
        return GMI_FAIL(error, GM_BAD_INPUT, "the piece or the place for a pose is NULL");
    if (!isfinite(angle)) return GMI_FAIL(error, GM_BAD_INPUT, "the angle is not a finite number");
    int32_t best = -1;
    double least = INFINITY;
    for (size_t i = 0; i < piece->poses.count; i++) {
        double apart = gmi_angle_between(piece->poses.items[i].angle, gmi_plain_angle(angle));
        if (!piece->poses.items[i].has_angle || apart >= least) continue;
        best = (int32_t)i;
        least = apart;
    }
    if (best < 0)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the piece '%s' has no heading: none of its poses has a facing or an angle",
                        piece->name);
    *pose = best;
    return GM_OK;
}

int32_t gmi_piece_counter_named(const gm_piece *piece, gmi_word name) {
    for (size_t i = 0; i < piece->counters.count; i++)
        if (gmi_word_is(name, piece->counters.items[i].name)) return (int32_t)i;
    return -1;
}

gm_status gmi_piece_no_such_counter(const gm_piece *piece, gmi_word name, gm_error *error) {
    const char *names[GM_MAX_COUNTERS] = {0};
    size_t count = piece->counters.count;
    if (count == 0)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "unknown counter %s: the piece declares no 'counter' or 'flag'",
                        gmi_quoted(name).text);
    for (size_t i = 0; i < count; i++) names[i] = piece->counters.items[i].name;
    return GMI_FAIL(error, GM_BAD_INPUT, "unknown counter %s: expected %s%s", gmi_quoted(name).text,
                    gmi_alternatives(names, count).text, gmi_suggestion(name, names, count).text);
}

gm_status gm_piece_find_counter(const gm_piece *piece, const char *name, int32_t *counter,
                                gm_error *error) {
    if (!piece || !name || !counter)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the piece, the name or the place for a counter is NULL");
    int32_t found = gmi_piece_counter_named(piece, gmi_word_of(name));
    if (found < 0) return gmi_piece_no_such_counter(piece, gmi_word_of(name), error);
    *counter = found;
    return GM_OK;
}

gm_status gmi_piece_room_for_move(const gm_piece *piece, size_t cells, size_t points,
                                  gm_error *error) {
    if (piece->moves.count == GM_MAX_MOVES)
        return GMI_FAIL(error, GM_TOO_LARGE,
                        "too many moves: the limit is %d, with those that symmetry adds",
                        GM_MAX_MOVES);
    if (points > GMI_MAX_CURVE_POINTS - piece->curve_total)
        return GMI_FAIL(error, GM_TOO_LARGE,
                        "too many points of curves: the limit is %d in all moves together, with "
                        "those that symmetry adds",
                        GMI_MAX_CURVE_POINTS);
    if (cells > GMI_MAX_CLEAR_CELLS - piece->clear_total)
        return GMI_FAIL(error, GM_TOO_LARGE,
                        "too many clear cells: the limit is %d in all moves together, with those "
                        "that symmetry adds",
                        GMI_MAX_CLEAR_CELLS);
    return GM_OK;
}

bool gmi_piece_warn(gm_piece *piece, int32_t line, const char *format, ...) {
    char message[1024] = "";
    if (piece->warnings.count == GMI_MAX_WARNINGS) return true;
    size_t used = line ? (size_t)snprintf(message, sizeof message, "line %d: ", (int)line) : 0;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message + used, sizeof message - used, format, arguments);
    va_end(arguments);
    const char *kept = gmi_arena_string(&piece->arena, message, strlen(message));
    return kept && GMI_PUSH(&piece->arena.allocator, piece->warnings, kept);
}
