/* heights.c: the height that a step gains, and where that is allowed. */
#include "graph/windows.h"

#include <assert.h>

const double *gmi_step_gains(const gmi_graph *graph, const gm_move *move, int32_t pose,
                             gmi_layer layer, gm_cell corner) {
    double *before = gmi_scratch_square(graph, GMI_SQUARES - 2);
    double *gains = gmi_scratch_square(graph, GMI_SQUARES - 1);
    int32_t z = gmi_map_step_layer(graph->scene->map, gmi_layer_z(layer), -move->dz);
    assert(z >= 0 && graph->scene->map->heights);
    gmi_source left = {graph, GMI_NONE, gmi_layer_of(z, 0)};
    gmi_source reached = {graph, GMI_NONE, layer};
    gmi_highest_under(&left, pose, corner, (gmi_values){before, false});
    gmi_highest_under(&reached, move->to, (gm_cell){corner.x + move->dx, corner.y + move->dy},
                      (gmi_values){gains, false});
    for (int cell = 0; cell < GMI_BLOCK_CELLS; cell++) gains[cell] -= before[cell];
    return gains;
}

void gmi_meet_rise(const gmi_graph *graph, int32_t move, int32_t pose, gmi_layer layer,
                   gm_cell corner, uint64_t *rows) {
    gm_move limits = *gm_piece_move(graph->net.piece, (size_t)move);
    const double *gains = gmi_step_gains(graph, &limits, pose, layer, corner);
    for (int row = 0; row < GMI_BLOCK; row++, gains += GMI_BLOCK) {
        uint64_t allowed = 0;
        for (int x = GMI_BLOCK; x--;) allowed = 2 * allowed + gmi_rise_allows(&limits, gains[x]);
        rows[row] &= allowed;
    }
}
