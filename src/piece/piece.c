#include "piece/piece.h"

#include <stdarg.h>
#include <stdio.h>

const char *const gmi_direction_words[GM_NORTHWEST + 1] = {
    "", "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"};
const char *const gmi_symmetry_words[GM_SYMMETRY_ALL + 1] = {"none", "rotate", "all"};
const char *const gmi_rows_words[GM_ODD_ROWS + 1] = {"", "even-rows", "odd-rows"};

void gmi_piece_release(gm_piece *piece) {
    const gm_allocator *allocator = &piece->arena.allocator;
    gmi_release(allocator, piece->poses.items);
    gmi_release(allocator, piece->moves.items);
    gmi_release(allocator, piece->rules.items);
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
    return piece && index < piece->rules.count ? &piece->rules.items[index] : NULL;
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
                    gmi_listed(names, count).text, gmi_suggestion(name, names, count).text);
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

gm_status gmi_piece_room_for_move(const gm_piece *piece, size_t clear_count, gm_error *error) {
    if (piece->moves.count == GM_MAX_MOVES)
        return GMI_FAIL(error, GM_TOO_LARGE,
                        "too many moves: the limit is %d, with those that symmetry adds",
                        GM_MAX_MOVES);
    if (clear_count > GMI_MAX_CLEAR_CELLS - piece->clear_total)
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
