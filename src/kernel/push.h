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

#define FOUR_OF(value) value, value, value, value
#define ROW_OF(value) FOUR_OF(value), FOUR_OF(value), FOUR_OF(value), FOUR_OF(value)

KERNEL_INLINE lane_row exit_source(const lane_value *sheets, const gmi_exit_edge *exit_edge) {
    static const lane_value barriers[3 * GMI_SIDE] = {ROW_OF(UNREACHED), ROW_OF(0),
                                                      ROW_OF(UNREACHED)};
    return row_bar(row_load(sheets + exit_edge->source),
                   row_load(barriers + GMI_SIDE - exit_edge->shift));
}

KERNEL_INLINE lane_row through_exit_row(const gmi_scratch *scratch, const gmi_exit_row *exit_row,
                                        const gmi_tile *tile, bool priced) {
    const lane_value *sheets = scratch->sheets;
    const uint16_t *masks = tile->masks + exit_row->row;
    const gmi_exit_edge *exit_edge = exit_row->exit_edges;
    lane_row best = row_splat(UNREACHED);
    do {
        lane_row from = exit_source(sheets, exit_edge);
        while (exit_edge->weighs_as_next) from = row_min(from, exit_source(sheets, ++exit_edge));
        const gmi_weight *weight = &exit_edge->weight;
        lane_row units = priced && weight->price >= 0
                             ? priced_row(weight, tile->prices, scratch->program->short_prices,
                                          scratch->program->wide_prices, exit_row->row)
                             : row_splat(units_of(weight));
        best = row_min(best, row_add(from, row_open(units, masks[weight->mask])));
    } while (++exit_edge < exit_row->exit_edges_end);
    return best;
}

KERNEL_INLINE uint32_t push_exits_as(const gmi_scratch *scratch, const gmi_exit *exits,
                                     int32_t count, gmi_neighbour *neighbours,
                                     const gmi_heuristic *heuristic, bool priced) {
    uint32_t woken = 0;
    assert(count <= GMI_EXITS_AT_ONCE);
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

#if CAN_FOLD
/* The same for a heuristic that `is_whole`. Its keys are cheap enough to reckon for every row, so
 * nothing branches on whether one fell. */
KERNEL_INLINE uint32_t push_whole_as(const gmi_scratch *scratch, const gmi_exit *exits,
                                     int32_t count, gmi_neighbour *neighbours,
                                     const gmi_heuristic *heuristic, bool priced) {
    uint32_t woken = 0;
    for (int32_t i = 0; i < count; i++) {
        gmi_neighbour *next = &neighbours[i];
        const gmi_tile *tile = next->tile;
        lane_value *labels = next->labels;
        int32_t corner[2] = {tile->x * GMI_SIDE, tile->y * GMI_SIDE};
        lane_value left[2][GMI_SIDE];
        EACH_HALF row_store(left[h],
                            row_times(ways_along(heuristic, h, corner[h]), heuristic->whole_pace));
        lane_row keys = row_splat(UNREACHED);
        lane_row least = keys;
        uint64_t wakes = 0;
        const gmi_exit_row *exit_row = exits[i].exit_rows;
        if (!exits[i].dx && !exits[i].dy) { /* its rows copy one sheet onto another, under a mask */
            const lane_value *source =
                (const lane_value *)scratch->sheets + exit_row->exit_edges->source;
            const uint16_t *mask = tile->masks + exit_row->exit_edges->weight.mask;
            lane_value *target = labels + exit_row->target;
            UNROLLED_ROWS for (int row = 0; row < GMI_SIDE; row++) {
                lane_row fallen;
                lower_exit_row(target + row * GMI_SIDE,
                               row_open(row_load(source + row * GMI_SIDE), mask[row]), &fallen);
                keys = row_min(keys, row_add(fallen, row_splat(left[1][row])));
                least = row_min(least, fallen);
            }
            keys = row_add(keys, row_load(left[0]));
            wakes = exit_row->wakes;
            exit_row = exits[i].exit_rows_end;
        }
        for (; exit_row < exits[i].exit_rows_end; exit_row++) {
            lane_row fallen;
            bool fell = lower_exit_row(labels + exit_row->target,
                                       through_exit_row(scratch, exit_row, tile, priced), &fallen);
            lane_row way = row_add(row_load(left[exit_row->transposed]),
                                   row_splat(left[!exit_row->transposed][exit_row->row]));
            keys = row_min(keys, row_add(fallen, way));
            least = row_min(least, fallen);
            wakes |= exit_row->wakes & -(uint64_t)fell;
        }
        lane_value lowest = row_least(least);
        next->key = (uint64_t)gmi_min(row_least(keys) + heuristic->whole_base,
                                      lowest + heuristic->whole_cap);
        next->wakes = wakes;
        woken |= (uint32_t)(lowest != UNREACHED) << i;
    }
    return woken;
}
#endif

KERNEL_FUNCTION uint32_t push_exits(const gmi_scratch *scratch, const gmi_exit *exits,
                                    int32_t count, gmi_neighbour *neighbours,
                                    const gmi_heuristic *heuristic) {
#if CAN_FOLD
    if (heuristic->is_whole)
        return scratch->program->has_prices
                   ? push_whole_as(scratch, exits, count, neighbours, heuristic, true)
                   : push_whole_as(scratch, exits, count, neighbours, heuristic, false);
#endif
    return scratch->program->has_prices
               ? push_exits_as(scratch, exits, count, neighbours, heuristic, true)
               : push_exits_as(scratch, exits, count, neighbours, heuristic, false);
}
