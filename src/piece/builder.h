/* builder.h: a piece as it was declared. Every rule about one pose, move or price is enforced
 * here, for files and for calls alike. */
#ifndef GMI_PIECE_BUILDER_H
#define GMI_PIECE_BUILDER_H

#include "piece/piece.h"

struct gm_builder {
    gm_piece declared; /* before symmetry; a move's name may still be a pair */
    gm_symmetry symmetry;
    gmi_spot spot; /* where the parser says that the next pose or move was written */
    gmi_spot pose_spots[GM_MAX_POSES];
    GMI_ARRAY(gmi_spot) move_spots;
};

#define GMI_WHILE_NEEDS_STEPS "only a ride or a slide can have a 'while': for one step, use 'onto'"

/* `what` is "piece", "pose", "counter" or "move"; only a move's name may be a pair. */
gm_status gmi_check_name(gmi_word name, const char *what, gm_error *error);
bool gmi_is_name_character(char c);
gm_status gmi_check_pose(const gm_builder *builder, int32_t pose, gm_error *error);
gm_status gmi_check_symbol(gmi_word symbol, gm_error *error);
gm_status gmi_check_cost(double cost, gm_error *error);
gm_status gmi_check_reach(const gm_move *move, gm_error *error);

/* Refuses a move whose cells and curve would pass the piece's limits. */
gm_status gmi_check_room(const gm_piece *piece, const gm_move *move, gm_error *error);

/* Adds a move that there is room for, whose lists the piece owns. False if there is no memory. */
bool gmi_append_move(gm_piece *piece, const gm_move *move);

/* The pose of a piece that declares none. */
gm_pose gmi_default_pose(void);

/* Whether turning the piece can tell this pose's origin from its bounding box's corner. */
static inline bool gmi_pose_pivots(const gm_pose *pose) {
    return pose->anchored && pose->cell_count > 1;
}

/* Applies the symmetry, to give a piece that still lacks its text. */
gm_status gmi_expand_symmetry(const gm_builder *builder, gm_piece **piece, gm_error *error);

#endif
