/* parameters.h: varies a built-in piece, as in "rook:limit=3" or "hex:odd-columns". */
#ifndef GMI_PIECE_PARAMETERS_H
#define GMI_PIECE_PARAMETERS_H

#include "piece/piece.h"

/* Whether the built-in piece of this name depends on the metres in a cell, which may be 0. */
static inline bool gmi_is_scaled(gmi_word name, double resolution) {
    return resolution > 0 && gmi_word_is(name, "hiker");
}

/* Changes the declared moves as `list`, the text after the colon, says. */
gm_status gmi_apply_parameters(gm_piece *declared, gmi_word list, double resolution,
                               gm_error *error);

#endif
