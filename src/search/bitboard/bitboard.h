/* bitboard.h: the search for short queries and small boards, of a small piece that only steps.
 *
 * It reads the walls of a window around the start and the goal as rows of bits, and needs neither
 * the lowered graph nor its masks, which would cost more than the whole search.
 *
 * It is A* on sets. Level k is the set of nodes whose cost is at most k more than the progress that
 * they have made to the east and south, where the goal is. A step that makes progress at full speed
 * stays in its level, so one sweep down the rows closes a level; any other step has some `slack`,
 * and leads from an earlier level to a later one. A piece that is not fastest along the axes, such
 * as the knight, is given no credit for progress, which makes this a breadth-first search.
 *
 * A frame puts the goal to the south-east: it turns the window upside down, or searches from the
 * goal to the start, or both. */
#ifndef GMI_SEARCH_BITBOARD_BITBOARD_H
#define GMI_SEARCH_BITBOARD_BITBOARD_H

#include "bound/heuristic.h"
#include "bound/plain.h"
#include "search/engine.h"

extern const gmi_engine gmi_bitboard_engine;

enum {
    GMI_BOARD_POSES = 8,
    GMI_BOARD_STEPS = 48,
    GMI_BOARD_REACH = 3, /* of a step and of the cells that it uses, from an anchor */
    GMI_BOARD_ENDS = 24,
    GMI_BOARD_LEVELS = 256,
    GMI_BOARD_CHUNK = 8 /* words that are worked on at once */
};

/* A set of cells around an anchor. Bit 8 * (y + REACH) + x + REACH is the cell x, y. */
typedef uint64_t gmi_stencil;

/* A move, in a frame. Costs and progress count half units, since a middle may lie between cells. */
typedef struct gmi_board_step {
    int8_t from, to, dx, dy; /* between anchors */
    uint8_t stencil;         /* that must be open around the arrival */
    int16_t slack;           /* its cost less its progress */
    int16_t delay;           /* the same in quanta */
} gmi_board_step;

typedef struct gmi_board_pose {
    gm_cell anchor;   /* the cell at or before the middle of its box, counted from the position */
    int32_t past;     /* the half cells, east and south together, from there to the middle */
    gmi_stencil body; /* the cells that it covers */
} gmi_board_pose;

/* The steps without slack into one pose. Its own steps south and east make long chains, so they are
 * kept apart, as their stencils; the one after the last holds nowhere. */
typedef struct gmi_board_sweep {
    uint8_t pose, south, east, others, others_end;
} gmi_board_sweep;

typedef struct gmi_board_frame {
    bool is_made, reverse, flipped;
    int32_t credit;   /* what a half cell of progress counts for; 0 for none */
    int32_t quantum;  /* every slack is a multiple of this */
    int32_t overhang; /* no cell that a step uses is further from its arrival */
    int32_t reach;    /* nor is that, or where a step comes from */
    int32_t stencil_count;
    double rows_for_slack; /* the most that a half unit of it can take a piece off its way */
    gmi_board_pose poses[GMI_BOARD_POSES];
    gmi_board_step steps[GMI_BOARD_STEPS];
    /* The steps with slack, by the pose that they lead to. */
    uint8_t gathered[GMI_BOARD_STEPS], gathered_ends[GMI_BOARD_POSES];
    /* The rest. One that stays in its row leads to a later sweep's pose. */
    int32_t sweep_count, other_count;
    gmi_board_sweep sweeps[GMI_BOARD_POSES];
    uint8_t others[GMI_BOARD_STEPS];
    gmi_stencil stencils[GMI_BOARD_STEPS];
} gmi_board_frame;

/* What is known of the piece, whatever the frame. */
typedef struct gmi_board_piece {
    const gm_piece *piece;
    int32_t pose_count, step_count;
    gm_rect boxes[GMI_BOARD_POSES];
    int32_t units[GMI_BOARD_STEPS];
    int32_t cheapest, dearest;
    int32_t credit;
    bool has_even_side;
    double speeds[3]; /* the most half cells for a unit: across, down, and both together */
    double paces[3];  /* their inverses */
    gmi_board_frame frames[4];
} gmi_board_piece;

/* A placement where the search begins or ends, in a frame. */
typedef struct gmi_board_end {
    gm_cell anchor;
    int32_t pose;
    int32_t behind; /* in progress, after the foremost source; a target's is mostly negative */
} gmi_board_end;

typedef struct gmi_board_ends {
    int32_t count;
    gmi_board_end items[GMI_BOARD_ENDS];
} gmi_board_ends;

/* Moves a sheet by a step. A word is made of the ends of two, at these offsets, `low` being to the
 * west. A narrow board needs only one, which is shifted up or down. */
typedef struct gmi_board_shift {
    ptrdiff_t high, low;
    uint64_t up, down;
} gmi_board_shift;

/* A step with slack, as it applies to one window. */
typedef struct gmi_board_pass {
    gmi_board_shift shift;
    uint32_t mask;
    int32_t delay; /* in levels */
} gmi_board_pass;

/* Some rows of the window. */
typedef struct gmi_board_span {
    int32_t first, end;
} gmi_board_span;

/* The window, and the levels found in it. A sheet has a bit for each of its cells:
 *
 *     word 0    word 1          A column of words lies in one piece of memory, so a step is the
 *   +---------+------+--+       same shift and the same offset everywhere. The closed margins,
 *   |         :      |##|       as wide as the frame's reach, keep what a step reads beyond one
 *   |         :      |##|       side from the bits of the other, and of the next sheet.
 *   +---------+------+##|
 *   |###################|  <- stride rows in all
 *
 * `words` holds a sheet of the open cells, a sheet for each stencil, and then for each level a
 * sheet for each pose. Empty padding lies around the first, and after the last. */
typedef struct gmi_board {
    const gmi_board_frame *frame;
    int32_t pose_count, step_count;
    gm_rect area; /* in the frame */
    int32_t stride, sheet, padding;
    GMI_ARRAY(uint64_t) words;
    int32_t quantum, level_count; /* the slack from one level to the next, and how many there are */
    int32_t fineness;             /* levels to a quantum of the frame's */
    /* Where each begins, from the empty one before the first. One that adds nothing shares the
     * last. */
    uint32_t levels[GMI_BOARD_LEVELS + 1];
    gmi_board_pass passes[GMI_BOARD_STEPS];
    int32_t last_source_level;
    gmi_board_ends sources, targets;
} gmi_board;

typedef struct gmi_bitboard {
    gmi_workspace *space;
    const gmi_task *task;
    bool is_read;
    gmi_scale scale; /* that the piece was read at */
    const char *unsuited;
    gmi_plain plain;
    gmi_pace pace;         /* for a map with links */
    uint64_t pace_version; /* of the lowering */

    gm_cell low, high; /* around the anchors of all ends */
    gmi_board_span source_rows, target_rows;
    gm_cell gap;          /* in half cells, between the middles of the sources and of the targets */
    int32_t least, bound; /* in units: no plan weighs less; the window holds all up to this */
    int32_t attempt;
    int64_t work_left;
    int32_t best_cost; /* in half units */
    int32_t best_level, best_target;
    gmi_best best;
    gmi_path path;
    gmi_board board;
    gmi_board_piece piece;
} gmi_bitboard;

/* ---- ends.c ---- */

/* Lists and measures the task's ends in the board's frame. False if there are too many. */
bool gmi_board_list_ends(gmi_bitboard *own);

/* Drops the ends that do not fit in the window, and gives each source its level. */
void gmi_board_fit_ends(gmi_board *board);

/* ---- trace.c ---- */

/* Writes the path. GM_OK, GM_NO_MEMORY, or GM_UNREACHABLE if the plan leaves plain ground. */
gm_status gmi_board_trace(gmi_bitboard *own);

/* ---- piece.c ---- */

/* Returns why this search cannot serve the piece at this scale, or NULL. */
const char *gmi_board_piece_read(gmi_board_piece *own, const gmi_scene *scene,
                                 const gmi_scale *scale);
const gmi_board_frame *gmi_board_frame_of(gmi_board_piece *own, bool reverse, bool flipped);

/* ---- levels.c ---- */

/* The words in a sheet of such an area. */
int32_t gmi_board_sheet_words(gm_rect area, int32_t reach);

/* Reads the walls of an area, and forgets all levels. These return false if there is no memory. */
bool gmi_board_load(gmi_board *board, const gmi_cache *cache, gm_rect area);

/* Finds the next level. A narrow board finds only the given rows of it. */
bool gmi_board_advance(gmi_board *board, const gmi_cache *cache, gmi_board_span rows);

static inline bool gmi_board_is_narrow(const gmi_board *board) {
    return board->area.width + board->frame->reach <= 64;
}

static inline int32_t gmi_board_delay(const gmi_board *board, const gmi_board_step *step) {
    return step->delay * board->fineness;
}

/* Whether a level has nodes that the one before lacks. */
static inline bool gmi_board_level_grew(const gmi_board *board, int32_t level) {
    return board->levels[level + 1] != board->levels[level];
}

static inline size_t gmi_board_open_sheet(const gmi_board *board) {
    return (size_t)board->padding;
}

static inline size_t gmi_board_stencil_sheet(const gmi_board *board, int32_t stencil) {
    return 2 * (size_t)board->padding + (1 + (size_t)stencil) * (size_t)board->sheet;
}

static inline size_t gmi_board_level_sheet(const gmi_board *board, int32_t level, int32_t pose) {
    return board->levels[level + 1] + (size_t)pose * (size_t)board->sheet;
}

/* The word of a sheet that has a cell of the area, or one within reach of it. */
static inline ptrdiff_t gmi_board_word(const gmi_board *board, gm_cell at) {
    return ((int32_t)((uint32_t)(at.x - board->area.x + 64) / 64) - 1) * board->stride + at.y -
           board->area.y;
}

static inline bool gmi_board_has(const gmi_board *board, size_t sheet, gm_cell at) {
    const uint64_t *words = board->words.items + sheet;
    return words[gmi_board_word(board, at)] >> ((at.x - board->area.x) & 63) & 1;
}

#endif
