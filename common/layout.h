/* layout.h: how to lay a map out, which the pictures and the terminal agree on. */
#ifndef GMI_COMMON_LAYOUT_H
#define GMI_COMMON_LAYOUT_H

#include <gridmove/gridmove.h>

/* The rows that are shifted right, or the columns that are shifted down. The values are those of
 * gm_layout. */
typedef enum gmi_stagger {
    GMI_UNSTAGGERED = 0,
    GMI_ODD_ROWS_SHIFTED,
    GMI_EVEN_ROWS_SHIFTED,
    GMI_ODD_COLUMNS_SHIFTED,
    GMI_EVEN_COLUMNS_SHIFTED
} gmi_stagger;

/* A shifted row's neighbours in the next row lie at dx = 0 and 1, and the other rows' at -1 and 0.
 */
static inline gmi_stagger gmi_piece_stagger(const gm_piece *piece) {
    gmi_stagger stagger = GMI_UNSTAGGERED;
    for (size_t i = 0; piece && i < gm_piece_move_count(piece); i++) {
        const gm_move *move = gm_piece_move(piece, i);
        if (move->rows == GM_ALL_ROWS) continue;
        bool columns = move->rows == GM_EVEN_COLUMNS || move->rows == GM_ODD_COLUMNS;
        bool odd = move->rows == GM_ODD_ROWS || move->rows == GM_ODD_COLUMNS;
        stagger = columns ? GMI_ODD_COLUMNS_SHIFTED : GMI_ODD_ROWS_SHIFTED;
        if (!move->dx || !move->dy) continue;
        if (odd == ((columns ? move->dy : move->dx) > 0)) return stagger;
        return columns ? GMI_EVEN_COLUMNS_SHIFTED : GMI_EVEN_ROWS_SHIFTED;
    }
    return stagger;
}

/* Writes the layers that are worth showing, in order, and returns how many: all of them if they are
 * at most `most`, else those that the plan enters, or the first few if there is no plan. Returns 0
 * if the plan enters more, as it does where layers are the frames of a clock. */
static inline size_t gmi_layers_to_show(const gm_map *map, const gm_plan *plan, int32_t *layers,
                                        size_t most) {
    size_t all = (size_t)gm_map_layers(map);
    size_t count = 0;
    if (!plan || all <= most) {
        for (; count < all && count < most; count++) layers[count] = (int32_t)count;
        return count;
    }
    for (size_t i = 0; i <= gm_plan_length(plan); i++) {
        int32_t layer = gm_plan_state(plan, i).layer;
        size_t at = 0;
        while (at < count && layers[at] < layer) at++;
        if (at < count && layers[at] == layer) continue;
        if (count == most) return 0;
        memmove(layers + at + 1, layers + at, (count++ - at) * sizeof *layers);
        layers[at] = layer;
    }
    return count;
}

#endif
