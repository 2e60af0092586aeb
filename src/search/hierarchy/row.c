/* row.c: for a row of a matrix, finds the way from the starts to every corner in one pass. A goal
 * then needs only its spans, and no climb of its own. */
#include "search/hierarchy/climb.h"

bool gmi_row_pays(const gmi_hierarchy *index, size_t goals) {
    enum { ROADS_PER_CLIMB = 1000, ROADS_PER_CORE_CORNER = 16 };
    size_t roads = index->first_road[index->count] + (size_t)ROADS_PER_CORE_CORNER * index->core;
    return goals > 1 + roads / ROADS_PER_CLIMB;
}

GMI_INLINE uint32_t lighter(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

void gmi_row_fill(uint32_t *restrict weights, const gmi_climb *climb, const gmi_hierarchy *index) {
    const uint32_t core = index->core;
    const uint32_t below = index->count - core;
    for (uint32_t corner = 0; corner < below + core; corner++) weights[corner] = GMI_NO_WAY;
    for (uint32_t i = 0; i < climb->reached_count; i++) {
        uint32_t corner = climb->reached[i];
        uint32_t weight = (uint32_t)(climb->labels[corner] >> 32);
        if (weights[corner] <= weight) continue;
        weights[corner] = weight;
        if (corner < below) continue;
        const uint32_t *restrict onward = gmi_core_row(index, corner);
        uint32_t *top = weights + below;
        for (size_t to = 0; to < core; to++) top[to] = lighter(top[to], weight + onward[to]);
    }
    /* The rest of any way only descends, so the higher corners are settled first. */
    for (uint32_t corner = below; corner--;) {
        uint32_t least = weights[corner];
        for (uint32_t at = index->first_road[corner]; at < index->first_road[corner + 1]; at++)
            least = lighter(least, weights[index->roads[at].to] + index->roads[at].weight);
        weights[corner] = least;
    }
}

uint32_t gmi_row_weight(const uint32_t *weights, const gmi_hierarchy *index, bool has_diagonals,
                        const gmi_cell_list *goals) {
    uint32_t least = GMI_NO_WAY;
    for (const gm_cell *goal = goals->items; goal < goals->items + goals->count; goal++) {
        for (int line = 0; line <= has_diagonals; line++) {
            gmi_spans spans = gmi_spans_at(index, has_diagonals, true, line, *goal);
            for (const uint32_t *span = spans.first; span < spans.end; span++) {
                uint32_t corner = *span >> 8;
                uint32_t weight =
                    weights[corner] + gmi_open_weight(index, index->cells[corner], *goal);
                least = lighter(least, gmi_span_covers(*span, spans.offset) ? weight : GMI_NO_WAY);
            }
        }
    }
    return least < GMI_NO_WAY ? least : UINT32_MAX;
}
