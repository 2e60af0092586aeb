/* piece.h: what a piece holds. Outside this folder it is read through the public accessors. */
#ifndef GMI_PIECE_PIECE_H
#define GMI_PIECE_PIECE_H

#include "base/error.h"
#include "piece/arena.h"
#include "piece/cells.h"
#include "piece/words.h"

enum {
    GMI_MAX_NAME = 255,
    GMI_MAX_TERRAIN_RULES = 4096, /* before symmetry */
    GMI_MAX_TOUCHES = 4096,       /* before symmetry */
    GMI_MAX_TERMS = 1 << 16,      /* tests, effects and symbols of sets together, before symmetry */
    GMI_MAX_CLEAR_CELLS = 1 << 22,  /* of all moves, priced cells too, after symmetry */
    GMI_MAX_CURVE_POINTS = 1 << 18, /* of all moves, after symmetry */
    GMI_MAX_PIECE_TEXT = 128 << 20, /* room for the text of any piece within the other limits */
    GMI_MAX_WARNINGS = 100
};

typedef struct gmi_terrain_if {
    gm_terrain_rule rule;
    gm_condition condition;
} gmi_terrain_if;

struct gm_piece {
    gmi_arena arena; /* holds every string and every list that an item points to */
    const char *name, *text;
    GMI_ARRAY(gm_pose) poses;
    GMI_ARRAY(gm_move) moves;
    GMI_ARRAY(gmi_terrain_if) rules;
    GMI_ARRAY(gm_counter) counters;
    GMI_ARRAY(gm_touch) touches;
    gm_condition goal;
    GMI_ARRAY(const char *) symbols; /* distinct and sorted */
    GMI_ARRAY(const char *) warnings;
    size_t clear_total, curve_total, term_total;
};

/* Where something was written, or 0,0. */
typedef struct gmi_spot {
    int32_t line, column;
} gmi_spot;

#define GMI_FAIL_AT_SPOT(error, status, spot, ...)                                                 \
    GMI_FAIL_AT(error, status, (spot).line, (spot).column, __VA_ARGS__)

/* Gives an error that has been described its place, and passes the status on. */
static inline gm_status gmi_place_error(gm_status status, gmi_spot spot, gm_error *error) {
    if (error && status != GM_OK && status != GM_NO_MEMORY) {
        error->line = spot.line;
        error->column = spot.column;
    }
    return status;
}

/* The language's words, indexed by gm_direction, gm_symmetry, gm_rows and gm_comparison. */
extern const char *const gmi_direction_words[GM_NORTHWEST + 1];
extern const char *const gmi_symmetry_words[GM_SYMMETRY_ALL + 1];
extern const char *const gmi_rows_words[GM_ODD_COLUMNS + 1];
extern const char *const gmi_comparison_words[GM_AT_LEAST + 1];

/* Releases what a piece holds, but not the struct itself. */
void gmi_piece_release(gm_piece *piece);

/* The index of a pose or a counter, or -1. */
int32_t gmi_piece_counter_named(const gm_piece *piece, gmi_word name);
int32_t gmi_piece_pose_named(const gm_piece *piece, gmi_word name);

/* Each says that none has this name, and which there are. Returns GM_BAD_INPUT. */
gm_status gmi_piece_no_such_counter(const gm_piece *piece, gmi_word name, gm_error *error);
gm_status gmi_piece_no_such_pose(const gm_piece *piece, gmi_word name, gm_error *error);

/* Refuses one more move, with so many clear or priced cells and points of a curve, if that would
 * pass a limit. */
gm_status gmi_piece_room_for_move(const gm_piece *piece, size_t cells, size_t points,
                                  gm_error *error);

/* Adds a warning, which names its line if it has one. False if there is no memory. */
bool gmi_piece_warn(gm_piece *piece, int32_t line, const char *format, ...) GMI_PRINTF(3);

#endif
