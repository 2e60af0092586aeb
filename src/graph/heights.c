/* heights.c: the height that a step gains, and where that is allowed. */
#include "graph/windows.h"

#include "base/pool.h"

#include <assert.h>

/* The heights under a pose, as 64 rows `stride` apart. Those under one cell are read where they
 * lie, unless some are off the map. */
static const double *heights_under(const gmi_source *source, int32_t pose, gm_cell corner,
                                   double *square, size_t *stride) {
    const gm_map *map = source->graph->scene->map;
    gm_rect area = gmi_window_area(corner, source->graph->bodies[pose].box);
    if (area.width == GMI_BLOCK && area.height == GMI_BLOCK && area.x >= 0 && area.y >= 0 &&
        area.x + GMI_BLOCK <= map->width && area.y + GMI_BLOCK <= map->height) {
        *stride = (size_t)map->width;
        return map->heights + gmi_map_index_in(map, area.x, area.y, gmi_layer_z(source->layer));
    }
    gmi_highest_under(source, pose, corner, (gmi_values){square, false});
    *stride = GMI_BLOCK;
    return square;
}

const double *gmi_step_gains(const gmi_graph *graph, const gm_move *move, int32_t pose,
                             gmi_layer layer, gm_cell corner) {
    double *gains = gmi_scratch_square(graph, GMI_SQUARES - 1);
    int32_t z = gmi_map_step_layer(graph->scene->map, gmi_layer_z(layer), -move->dz);
    assert(z >= 0 && graph->scene->map->heights);
    gmi_source left = {graph, GMI_NONE, gmi_layer_of(z, 0)};
    gmi_source reached = {graph, GMI_NONE, layer};
    size_t strides[2];
    const double *before =
        heights_under(&left, pose, corner, gmi_scratch_square(graph, GMI_SQUARES - 2), &strides[0]);
    const double *after =
        heights_under(&reached, move->to, (gm_cell){corner.x + move->dx, corner.y + move->dy},
                      gains, &strides[1]);
    enum { AHEAD = 4 }; /* the map's rows lie too far apart for a CPU to fetch them unasked */
    for (size_t y = 0; y < GMI_BLOCK; y++) {
        for (size_t x = 0; y + AHEAD < GMI_BLOCK && x < GMI_BLOCK; x += GMI_LINE / sizeof *after)
            GMI_PREFETCH(after + (y + AHEAD) * strides[1] + x);
        for (size_t x = 0; x < GMI_BLOCK; x++)
            gains[y * GMI_BLOCK + x] = after[y * strides[1] + x] - before[y * strides[0] + x];
    }
    return gains;
}

void gmi_meet_rise(const gmi_graph *graph, int32_t move, int32_t pose, gmi_layer layer,
                   gm_cell corner, uint64_t *rows) {
    gm_move limits = *gm_piece_move(graph->net.piece, (size_t)move);
    const double *gains = gmi_step_gains(graph, &limits, pose, layer, corner);
    uint64_t columns[GMI_BLOCK];
    for (int x = 0; x < GMI_BLOCK; x++) columns[x] = (uint64_t)1 << x;
    for (int row = 0; row < GMI_BLOCK; row++, gains += GMI_BLOCK) {
        uint64_t allowed = 0;
        for (int x = 0; x < GMI_BLOCK; x++)
            allowed |= columns[x] & -gmi_rise_allows(&limits, gains[x]);
        rows[row] &= allowed;
    }
}
