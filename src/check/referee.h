/* referee.h: says where a piece fits and which steps it may take, straight from the rules. */
#ifndef GMI_CHECK_REFEREE_H
#define GMI_CHECK_REFEREE_H

#include "check/patch.h"
#include "map/map.h"

enum { GMI_CLEAR_PRICES = GM_MAX_POSES }; /* in place of a pose: the rules that hold for all */

typedef struct gmi_referee {
    const gm_map *map;
    const gm_piece *piece;
    gmi_lookup blockers;
    gmi_lookup numeric_rules; /* the rules whose symbol is a number, by that number's bits */
    /* For each pose, the price of each kind of cell; filled when it is first needed. */
    double *prices;
    bool priced[GM_MAX_POSES + 1];
    gm_cell cell_sums[GM_MAX_POSES]; /* of each priced pose's footprint */
} gmi_referee;

typedef enum gmi_foul_kind {
    GMI_FOUL_NONE,
    GMI_FOUL_OUTSIDE,
    GMI_FOUL_WALL,
    GMI_FOUL_BLOCKER,
    GMI_FOUL_FENCE,
    GMI_FOUL_ARROW,
    GMI_FOUL_ROW
} gmi_foul_kind;

/* What is wrong, and at which cell. */
typedef struct gmi_foul {
    gmi_foul_kind kind;
    gm_cell cell;
} gmi_foul;

/* A placement that fits. */
typedef struct gmi_stance {
    gm_place place;
    double terrain;  /* the highest under the footprint */
    unsigned arrows; /* a bit for each gm_direction under the footprint */
    gm_cell arrow_cells[GM_NORTHWEST + 1];
} gmi_stance;

/* False if there is no memory. Close it either way. `blockers` is borrowed. */
bool gmi_referee_open(gmi_referee *referee, const gm_map *map, const gm_piece *piece,
                      gmi_lookup blockers);
void gmi_referee_close(gmi_referee *referee);

/* Each fills its last argument unless there is a foul. `place` has a pose of the piece. */
gmi_foul gmi_referee_place(gmi_referee *referee, gm_place place, gmi_stance *stance);
gmi_foul gmi_referee_step(gmi_referee *referee, const gmi_stance *from, const gm_move *move,
                          gmi_stance *to);

#endif
