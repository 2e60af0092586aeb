/* spans.h: relaxes one edge from some rows of a sheet into one tile. Part of body.h, for 32 bits.
 */

/* `source` is the sheet, between rows that may be read. Returns the rows of `target` that fell. */
KERNEL_INLINE uint32_t relax_rows(const gmi_span *span, const lane_value *source, uint32_t rows,
                                  const gmi_span_target *into, lane_value *target, lane_row *keys,
                                  bool priced) {
    const gmi_weight *weight = &span->weight;
    const uint16_t *mask = into->tile->masks + weight->mask;
    const lane_value *left = into->left;
    uint16_t lanes = span->lanes;
    lane_row units = row_splat(units_of(weight));
    uint32_t fallen_rows = 0;
    source += span->source;
    for (; rows; rows &= rows - 1) {
        int row = gmi_lowest_bit(rows);
        size_t at = (size_t)row * GMI_SIDE;
        if (priced)
            units =
                priced_row(weight, into->tile->prices, into->short_prices, into->wide_prices, row);
        lane_row candidate = row_add(row_load(source + at), row_open(units, mask[row] & lanes));
        lane_row fallen;
        fallen_rows |= (uint32_t)lower_exit_row(target + at, candidate, &fallen) << row;
        if (keys) *keys = row_min(*keys, row_add(fallen, row_load(left + at)));
    }
    return fallen_rows;
}

KERNEL_FUNCTION uint32_t relax_span(const gmi_span *span, const void *source, uint32_t rows,
                                    const gmi_span_target *into, int32_t *key) {
    lane_row keys = row_splat(INT32_MAX);
    lane_value *target = (lane_value *)into->tile->labels + span->plane * GMI_SHEET;
    uint32_t fallen = span->weight.price < 0
                          ? relax_rows(span, source, rows, into, target, &keys, false)
                          : relax_rows(span, source, rows, into, target, &keys, true);
    if (!fallen) return 0;
    lane_value each[GMI_SIDE];
    row_store(each, keys);
    lane_value least = each[0];
    for (int i = 0; i < GMI_SIDE; i++) least = each[i] < least ? each[i] : least;
    *key = least;
    return fallen;
}

KERNEL_FUNCTION uint32_t close_spans(const gmi_span *spans, int32_t count, void *sheet,
                                     uint32_t rows, const gmi_span_target *own) {
    lane_value *stored = (lane_value *)own->tile->labels + own->plane * GMI_SHEET;
    uint32_t all = rows;
    copy_sheet(sheet, stored);
    if (!count) return all;
    while (rows) {
        uint32_t fallen = 0;
        for (const gmi_span *span = spans; span < spans + count; span++) {
            uint32_t reached = gmi_span_rows(span, rows | fallen);
            fallen |= span->weight.price < 0
                          ? relax_rows(span, sheet, reached, own, sheet, NULL, false)
                          : relax_rows(span, sheet, reached, own, sheet, NULL, true);
        }
        all |= rows = fallen;
    }
    copy_sheet(stored, sheet);
    return all;
}
