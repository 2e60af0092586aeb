/* settle.h: runs a program on one tile until it is quiet. Part of body.h. */

KERNEL_INLINE lane_value units_of(const gmi_weight *weight) {
#if LANE_BITS == 64
    return weight->units;
#else
    return (lane_value)weight->whole_units;
#endif
}

KERNEL_FUNCTION void gather_prices(lane_value *to, const double *prices, int row, bool transposed) {
    if (transposed)
        for (int i = 0; i < GMI_SIDE; i++) to[i] = (lane_value)prices[i * GMI_SIDE + row];
    else
        for (int i = 0; i < GMI_SIDE; i++) to[i] = (lane_value)prices[row * GMI_SIDE + i];
}

/* What an edge that reads a price weighs in one row of a tile, masks aside. */
KERNEL_INLINE lane_row priced_row(const gmi_weight *weight, const void *prices, bool is_short,
                                  bool wide, int row) {
    lane_value gathered[GMI_SIDE];
    if (is_short && !wide) {
        const uint16_t *words = (const uint16_t *)prices + row * GMI_SIDE +
                                (2 * weight->price + weight->transposed) * GMI_SHEET;
        for (int i = 0; i < GMI_SIDE; i++) gathered[i] = words[i];
        return row_times(row_load(gathered), units_of(weight));
    }
    if (!wide) {
        const uint8_t *bytes = (const uint8_t *)prices + row * GMI_SIDE;
        return row_times(row_of_bytes(bytes + (2 * weight->price + weight->transposed) * GMI_SHEET),
                         units_of(weight));
    }
    gather_prices(gathered, (const double *)prices + weight->price * GMI_SHEET, row,
                  weight->transposed);
    return row_times(row_load(gathered), units_of(weight));
}

KERNEL_FUNCTION void spread_prices(lane_value *restrict sheet, gmi_weight weight,
                                   const gmi_tile *tile, const gmi_program *program) {
    bool is_short = program->short_prices;
    bool wide = program->wide_prices;
    const void *prices = tile->prices;
    lane_value converted[GMI_SHEET];
    if (wide) {
        const double *doubles = (const double *)prices + weight.price * GMI_SHEET;
        lane_value *to = weight.transposed ? converted : sheet;
        for (int i = 0; i < GMI_SHEET; i++) to[i] = (lane_value)doubles[i];
        if (weight.transposed) transpose_sheet(sheet, converted);
    }
    for (int row = 0; row < GMI_SIDE; row++) {
        lane_value *to = sheet + row * GMI_SIDE;
        lane_row each = wide ? row_times(row_load(to), units_of(&weight))
                             : priced_row(&weight, prices, is_short, false, row);
        row_store(to,
                  row_open(each, weight.mask < 0 ? UINT16_MAX : tile->masks[weight.mask + row]));
    }
#if CAN_FOLD
    lane_pair pairs[FOLDED_PAIRS];
    if (!weight.folded) return;
    if (weight.transposed)
        fold_sheet(pairs, sheet, true);
    else
        fold_sheet(pairs, sheet, false);
    EACH_PAIR pair_store(sheet + 2 * q * GMI_SIDE, pairs[q]);
#endif
}

#if CAN_FOLD
/* The weights of a mask in all its rows, from the words of its columns. */
KERNEL_INLINE void spread_columns(lane_value *sheet, const uint16_t *columns, lane_value units) {
    lane_pair bits = pair_join(row_load(columns), row_load(columns));
    EACH_PAIR pair_store(sheet + 2 * q * GMI_SIDE,
                         pair_open_where(pair_splat(units), bits, pair_load(gmi_row_bits[q])));
}
#endif

KERNEL_INLINE void spread_mask(lane_value *restrict sheet, const gmi_weight *weight,
                               const uint16_t *mask) {
    lane_pair units = pair_splat(units_of(weight));
#if CAN_FOLD
    if (weight->folded) {
        lane_pair pairs[FOLDED_PAIRS];
        EACH_PAIR pairs[q] = units;
        if (weight->transposed)
            open_folded(pairs, mask - GMI_SIDE, true);
        else
            open_folded(pairs, mask + GMI_SIDE, false);
        EACH_PAIR pair_store(sheet + 2 * q * GMI_SIDE, pairs[q]);
        return;
    }
    spread_columns(sheet, weight->transposed ? mask - GMI_SIDE : mask + GMI_SIDE, units_of(weight));
#else
    UNROLLED_ROWS for (int row = 0; row < GMI_SIDE; row += 2)
        pair_store(sheet + row * GMI_SIDE, pair_open(units, mask[row], mask[row + 1]));
#endif
}

KERNEL_INLINE void fill_lanes(lane_value *lanes, int32_t count, lane_value value) {
    assert(count % (2 * GMI_SIDE) == 0);
    for (int32_t at = 0; at < count; at += 2 * GMI_SIDE) pair_store(lanes + at, pair_splat(value));
}

KERNEL_FUNCTION void clear_labels(void *labels, int32_t lanes) {
    fill_lanes(labels, lanes, UNREACHED);
}

KERNEL_FUNCTION void prepare_scratch(const gmi_scratch *scratch) {
    const gmi_program *program = scratch->program;
    clear_labels(scratch->sheets, program->sheet_lanes);
    lane_value *sheet = scratch->weight_table;
    clear_labels(sheet, GMI_SHEET);
    for (int32_t i = 0; i < program->weight_count; i++) {
        const gmi_weight *weight = &program->weights[i];
        if (weight->mask < 0 && weight->price < 0)
            fill_lanes(sheet + (i + 1) * GMI_SHEET, GMI_SHEET, units_of(weight));
    }
}

#if LANE_BITS < 64
/* Vectors have only a minimum here, so this takes that of UNREACHED - 1 - label. For an unreached
 * label that wraps round to UNREACHED, which never wins. */
KERNEL_FUNCTION int32_t highest_label(const void *labels, int32_t lanes) {
    lane_row least = row_splat(UNREACHED);
    for (int32_t at = 0; at < lanes; at += GMI_SIDE) {
        lane_row row = row_load((const lane_value *)labels + at);
        EACH_PART row.part[p] = (lane_vector)(~(row.part[p] + 1) & UNREACHED);
        least = row_min(least, row);
    }
    lane_value each[GMI_SIDE];
    row_store(each, least);
    int32_t lowest = UNREACHED - 1;
    for (int i = 0; i < GMI_SIDE; i++) lowest = gmi_min(lowest, each[i]);
    return UNREACHED - 1 - lowest;
}
#endif

KERNEL_INLINE void copy_sheet(lane_value *restrict to, const lane_value *restrict from) {
    UNROLLED_ROWS for (int at = 0; at < GMI_SHEET; at += 2 * GMI_SIDE)
        pair_store(to + at, pair_load(from + at));
}

KERNEL_INLINE bool run_op(const gmi_op *op, const gmi_program *program, lane_value *sheets,
                          const lane_value *weight_table, lane_value *labels) {
    switch (op->kind) {
    case GMI_OP_BLEND_1:
        return blend_sheets(sheets, op, weight_table, 1);
    case GMI_OP_BLEND_2:
        return blend_sheets(sheets, op, weight_table, 2);
    case GMI_OP_BLEND_4:
        return blend_sheets(sheets, op, weight_table, 4);
#if CAN_FOLD
    case GMI_OP_CLOSE_FOLDED:
        return close_folded(op, &program->planes[op->target], sheets, weight_table, labels);
#endif
    case GMI_OP_CLOSE_HEADINGS:
        close_headings(program, sheets, weight_table, labels);
        return true;
    case GMI_OP_CLOSE_RIDES:
        return close_rides(program, sheets, weight_table, labels);
    default:
        return close_plane(op, &program->planes[op->target], sheets, weight_table, labels);
    }
}

/* Ops run in the program's order, round and round, for as long as one has something new to read. */
KERNEL_INLINE void run_ops(const gmi_scratch *scratch, const lane_value *weight_table,
                           gmi_tile *tile) {
    const gmi_program *program = scratch->program;
    const gmi_op *ops = program->ops;
    bool tracked = program->op_count <= GMI_TRACKED_OPS;
    uint64_t pending = tile->pending | program->first_ops;
    for (int32_t next = tracked ? program->first_op : 0, quiet = 0;
         tracked ? pending != 0 : quiet < program->op_count; next++) {
        if (tracked) {
            uint64_t ahead = next < GMI_TRACKED_OPS ? pending & UINT64_MAX << next : 0;
            next = gmi_lowest_bit(ahead ? ahead : pending);
            pending ^= (uint64_t)1 << next;
        } else if (next == program->op_count) {
            next = 0;
        }
        assert(next < program->op_count);
        bool fell = run_op(&ops[next], program, scratch->sheets, weight_table, tile->labels);
        pending |= ops[next].wakes & -(uint64_t)fell;
        if (!tracked) quiet = fell ? 0 : quiet + 1;
    }
    tile->pending = 0;
}

KERNEL_FUNCTION void settle_tile(const gmi_scratch *scratch, gmi_tile *tile) {
    const gmi_program *program = scratch->program;
    const gmi_plane *planes = program->planes;
    int32_t plane_count = program->plane_count;
    lane_value *sheets = scratch->sheets;
    lane_value *labels = tile->labels;
    lane_value *weight_table = scratch->weight_table;
    for (int32_t i = 0; i < program->kept_planes; i++)
        copy_sheet(sheets + planes[i].sheet, labels + i * GMI_SHEET);
    for (const gmi_plane *plane = planes + program->kept_planes; plane < planes + plane_count;
         plane++) {
        fill_lanes(sheets + plane->sheet, GMI_SHEET, UNREACHED);
        if (plane->entry)
            row_store(sheets + plane->sheet + plane->entry_row, row_load(labels + plane->entry));
    }
    for (int32_t i = 0, count = program->weight_count; i < count; i++) {
        const gmi_weight *weight = &program->weights[i];
        if (weight->price >= 0)
            spread_prices(weight_table + (i + 1) * GMI_SHEET, *weight, tile, program);
        else if (weight->mask >= 0)
            spread_mask(weight_table + (i + 1) * GMI_SHEET, weight, tile->masks + weight->mask);
    }

    run_ops(scratch, weight_table, tile);

    for (int32_t i = 0; i < plane_count; i++) {
        const gmi_plane *plane = &planes[i];
        if (i < program->kept_planes)
            copy_sheet(labels + i * GMI_SHEET, sheets + plane->sheet);
        else if (plane->entry)
            row_store(labels + plane->entry, row_load(sheets + plane->sheet + plane->entry_row));
    }
}
