/* push.h: carries a settled tile's labels into its neighbours. Part of body.h. */

/* Lowers a neighbour's row. `fallen` gets the labels that fell, and unreached for the rest. */
KERNEL_INLINE bool lower_gate(lane_value *stored, lane_row candidate, lane_row *fallen) {
    bits_vector fell = {0};
    lane_row old = row_load(stored);
    lane_row row = row_lower(stored, candidate, &fell);
    lane_row unchanged;
    EACH_PART unchanged.part[p] = vector_barrier((bits_vector)(row.part[p] == old.part[p]));
    *fallen = row_bar(row, unchanged);
    return V_ANY(fell);
}

KERNEL_INLINE lane_row through_gate(const gmi_scratch *scratch, const gmi_gate *gate,
                                    const gmi_tile *tile, bool priced) {
    const lane_value *sheets = scratch->sheets;
    const uint16_t *masks = tile->masks + gate->row;
    const gmi_tap *tap = gate->taps;
    lane_row best = row_splat(UNREACHED);
    do {
        const gmi_weight *weight = &tap->weight;
        lane_row units =
            priced && weight->price >= 0
                ? priced_row(weight, tile->prices, scratch->program->wide_prices, gate->row)
                : row_splat(units_of(weight));
        best = row_min(best, row_add(row_load(sheets + tap->source),
                                     row_open(units, masks[weight->mask] & tap->lanes)));
    } while (++tap < gate->taps_end);
    return best;
}

KERNEL_INLINE uint32_t push_exits_as(const gmi_scratch *scratch, const gmi_exit *exits,
                                     int32_t count, gmi_neighbour *neighbours,
                                     const gmi_estimate *estimate, bool priced) {
    uint32_t woken = 0;
    for (int32_t i = 0; i < count; i++) {
        gmi_neighbour *next = &neighbours[i];
        uint64_t least = GMI_NO_KEY;
        next->wakes = 0;
        for (const gmi_gate *gate = exits[i].gates; gate < exits[i].gates_end; gate++) {
            lane_row fallen;
            if (!lower_gate((lane_value *)next->labels + gate->target,
                            through_gate(scratch, gate, next->tile, priced), &fallen))
                continue;
            uint64_t key = key_of_gate(fallen, gate, next->tile, estimate);
            least = key < least ? key : least;
            next->wakes |= gate->wakes;
            woken |= 1U << i;
        }
        next->key = least;
    }
    return woken;
}

KERNEL_FUNCTION uint32_t push_exits(const gmi_scratch *scratch, const gmi_exit *exits,
                                    int32_t count, gmi_neighbour *neighbours,
                                    const gmi_estimate *estimate) {
    return scratch->program->has_prices
               ? push_exits_as(scratch, exits, count, neighbours, estimate, true)
               : push_exits_as(scratch, exits, count, neighbours, estimate, false);
}
