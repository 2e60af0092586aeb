/* spans.h: relaxes one edge from some rows of a sheet into one tile. Part of body.h. */

/* Those of `rows` that would fall in some parts, if the span weighed its least everywhere. */
KERNEL_INLINE uint32_t sift_parts(const gmi_span *span, const lane_value *source, uint32_t rows,
                                  const uint16_t *mask, const lane_value *target, int first,
                                  int end) {
    static const lane_bits lane_bit[GMI_SIDE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    lane_vector least = vector_splat((lane_value)span->least);
    bits_vector within[ROW_PARTS];
    memcpy(within, lane_bit, sizeof within);
    EACH_PART within[p] &= (lane_bits)span->lanes;
    uint32_t kept = 0;
    for (; rows; rows &= rows - 1) {
        int row = gmi_lowest_bit(rows);
        bits_vector falls = {0};
        EACH_PART {
            if (p < first || p >= end) continue;
            size_t at = (size_t)row * GMI_SIDE + (size_t)(p * VECTOR_LANES);
            bits_vector lower =
                (bits_vector)(vector_load(source + at) + least < vector_load(target + at));
            falls |= (V_BYTES ? lower : -lower) & within[p];
        }
        falls &= (lane_bits)mask[row];
        kept |= (uint32_t)(V_ANY(falls) != 0) << row;
    }
    return kept;
}

/* Most rows do not fall, and this shows it without a price, a bound or a store. */
KERNEL_INLINE uint32_t sift_rows(const gmi_span *span, const lane_value *source, uint32_t rows,
                                 const gmi_tile *tile, const lane_value *target) {
    const uint16_t *mask = tile->masks + span->weight.mask;
    source += span->source;
    if (span->lanes <= UINT8_MAX)
        return sift_parts(span, source, rows, mask, target, 0, (ROW_PARTS + 1) / 2);
    if (!(span->lanes & UINT8_MAX))
        return sift_parts(span, source, rows, mask, target, ROW_PARTS / 2, ROW_PARTS);
    return sift_parts(span, source, rows, mask, target, 0, ROW_PARTS);
}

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

KERNEL_FUNCTION uint32_t relax_one_span(const gmi_span *span, const void *source, uint32_t rows,
                                        const gmi_span_target *into, int32_t *key) {
    lane_row keys = row_splat(LANE_BITS == 64 ? UNREACHED : INT32_MAX);
    lane_value *target = (lane_value *)into->tile->labels + span->plane * GMI_SHEET;
    rows = sift_rows(span, source, rows, into->tile, target);
    if (!rows) return 0;
    uint32_t fallen = span->weight.price < 0
                          ? relax_rows(span, source, rows, into, target, &keys, false)
                          : relax_rows(span, source, rows, into, target, &keys, true);
    if (!fallen) return 0;
    lane_value each[GMI_SIDE];
    row_store(each, keys);
    lane_value least = each[0];
    for (int i = 0; i < GMI_SIDE; i++) least = each[i] < least ? each[i] : least;
    *key = gmi_span_key(LANE_BITS == 64 ? GMI_LANE_DOUBLE : GMI_LANE_32, least);
    return fallen;
}

KERNEL_FUNCTION uint32_t close_own_spans(const gmi_span *spans, int32_t count, void *sheet,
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
