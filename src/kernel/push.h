/* push.h: carries a settled tile's labels into its neighbours. Part of body.h. */

/* Lowers a neighbour's row. `fallen` gets the labels that fell, and unreached for the rest. */
KERNEL_INLINE bool lower_exit_row(lane_value *stored, lane_row candidate, lane_row *fallen) {
    bits_vector fell = {0};
    lane_row old = row_load(stored);
    lane_row row = row_lower(stored, candidate, &fell);
    lane_row unchanged;
    EACH_PART unchanged.part[p] = vector_barrier((bits_vector)(row.part[p] == old.part[p]));
    *fallen = row_bar(row, unchanged);
    return V_ANY(fell);
}

KERNEL_INLINE lane_row through_exit_row(const gmi_scratch *scratch, const gmi_exit_row *exit_row,
                                        const gmi_tile *tile, bool priced) {
    const lane_value *sheets = scratch->sheets;
    const uint16_t *masks = tile->masks + exit_row->row;
    const gmi_exit_edge *exit_edge = exit_row->exit_edges;
    lane_row best = row_splat(UNREACHED);
    do {
        const gmi_weight *weight = &exit_edge->weight;
        lane_row units = priced && weight->price >= 0
                             ? priced_row(weight, tile->prices, scratch->program->short_prices,
                                          scratch->program->wide_prices, exit_row->row)
                             : row_splat(units_of(weight));
        best = row_min(best, row_add(row_load(sheets + exit_edge->source),
                                     row_open(units, masks[weight->mask] & exit_edge->lanes)));
    } while (++exit_edge < exit_row->exit_edges_end);
    return best;
}

KERNEL_INLINE uint32_t push_exits_as(const gmi_scratch *scratch, const gmi_exit *exits,
                                     int32_t count, gmi_neighbour *neighbours,
                                     const gmi_heuristic *heuristic, bool priced) {
    uint32_t woken = 0;
    for (int32_t i = 0; i < count; i++) {
        gmi_neighbour *next = &neighbours[i];
        uint64_t least = GMI_NO_KEY;
        next->wakes = 0;
        for (const gmi_exit_row *exit_row = exits[i].exit_rows; exit_row < exits[i].exit_rows_end;
             exit_row++) {
            lane_row fallen;
            if (!lower_exit_row((lane_value *)next->labels + exit_row->target,
                                through_exit_row(scratch, exit_row, next->tile, priced), &fallen))
                continue;
            uint64_t key = key_of_exit_row(fallen, exit_row, next->tile, heuristic);
            least = key < least ? key : least;
            next->wakes |= exit_row->wakes;
            woken |= 1U << i;
        }
        next->key = least;
    }
    return woken;
}

KERNEL_FUNCTION uint32_t push_exits(const gmi_scratch *scratch, const gmi_exit *exits,
                                    int32_t count, gmi_neighbour *neighbours,
                                    const gmi_heuristic *heuristic) {
    return scratch->program->has_prices
               ? push_exits_as(scratch, exits, count, neighbours, heuristic, true)
               : push_exits_as(scratch, exits, count, neighbours, heuristic, false);
}
