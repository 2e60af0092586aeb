/* windows.h: values of cells, and their highest under a footprint, for 64x64 positions.
 *
 * All of it works in the graph's scratch, which is four squares of doubles and then three windows:
 * one that a pricing keeps, and two that gmi_highest_under uses up. */
#ifndef GMI_GRAPH_WINDOWS_H
#define GMI_GRAPH_WINDOWS_H

#include "graph/graph.h"

enum { GMI_BLOCK_CELLS = GMI_BLOCK * GMI_BLOCK, GMI_SQUARES = 4 };

/* Values in memory: 16-bit whole numbers if `narrow`, or else doubles. */
typedef struct gmi_values {
    void *first;
    bool narrow;
} gmi_values;

static inline gmi_values gmi_values_from(gmi_values all, size_t index) {
    all.first = (char *)all.first + index * (all.narrow ? sizeof(uint16_t) : sizeof(double));
    return all;
}

/* Where values come from: the prices of a cost table, in the scale's units, or else the heights. */
typedef struct gmi_source {
    const gmi_graph *graph;
    int32_t table; /* GMI_NONE for heights */
    gmi_layer layer;
} gmi_source;

/* The doubles that the scratch needs. */
size_t gmi_window_size(const gmi_graph *graph);

static inline double *gmi_scratch_square(const gmi_graph *graph, int index) {
    return graph->window.items + (size_t)index * GMI_BLOCK_CELLS;
}

/* The cells that 64x64 positions from `corner` on reach, with a box of offsets. */
static inline gm_rect gmi_window_area(gm_cell corner, gm_rect box) {
    return (gm_rect){corner.x + box.x, corner.y + box.y, GMI_BLOCK + box.width - 1,
                     GMI_BLOCK + box.height - 1};
}

/* Cells off the map, and walls, get 0: nothing legal reads them. */
void gmi_load_values(const gmi_source *source, gm_rect area, gmi_values window);

GMI_INLINE void gmi_take_higher(gmi_values into, gmi_values a, gmi_values b, int32_t count) {
    if (into.narrow) {
        const uint16_t *x = a.first;
        const uint16_t *y = b.first;
        uint16_t *to = into.first;
        for (int32_t i = 0; i < count; i++) to[i] = x[i] > y[i] ? x[i] : y[i];
    } else {
        const double *x = a.first;
        const double *y = b.first;
        double *to = into.first;
        for (int32_t i = 0; i < count; i++) to[i] = x[i] > y[i] ? x[i] : y[i];
    }
}

void gmi_highest_under(const gmi_source *source, int32_t pose, gm_cell corner, gmi_values highest);

/* ---- heights.c ---- */

/* The height that one step of a move gains, from `pose` at each position, if it lands in `layer`.
 * It is in the last square, and the one before that is used up. */
const double *gmi_step_gains(const gmi_graph *graph, const gm_move *move, int32_t pose,
                             gmi_layer layer, gm_cell corner);

/* 1 or 0. */
static inline uint64_t gmi_rise_allows(const gm_move *move, double gain) {
    /* The slack lets 0.4 - 0.3 pass for 0.1. Signs vectorise where comparisons of doubles do not.
     */
    double margins[2] = {gain + (1e-9 - move->min_rise), (move->max_rise + 1e-9) - gain};
    uint64_t bits[2];
    memcpy(&bits[0], &margins[0], sizeof *bits);
    memcpy(&bits[1], &margins[1], sizeof *bits);
    return ~(bits[0] | bits[1]) >> 63;
}

/* Evaluates a GMI_TERM_RISE. */
void gmi_meet_rise(const gmi_graph *graph, int32_t move, int32_t pose, gmi_layer layer,
                   gm_cell corner, uint64_t *rows);

#endif
