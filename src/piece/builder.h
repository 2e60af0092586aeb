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

/* `what` is "piece", "pose" or "move"; only a move's name may be a pair. */
gm_status gmi_check_name(gmi_word name, const char *what, gm_error *error);
gm_status gmi_check_symbol(gmi_word symbol, gm_error *error);
gm_status gmi_check_cost(double cost, gm_error *error);
gm_status gmi_check_reach(const gm_move *move, gm_error *error);

/* The pose of a piece that declares none. */
gm_pose gmi_default_pose(void);

/* Whether turning the piece can tell this pose's origin from its bounding box's corner. */
static inline bool gmi_pose_pivots(const gm_pose *pose) {
    return pose->anchored && pose->cell_count > 1;
}

/* Applies the symmetry, to give a piece that still lacks its text. */
gm_status gmi_expand_symmetry(const gm_builder *builder, gm_piece **piece, gm_error *error);

#endif
