/* settle.h: runs a program on one tile until it is quiet. Part of body.h. */

KERNEL_INLINE lane_value units_of(const gmi_weight *weight) {
#if LANE_BITS == 64
    return weight->units;
#else
    return (lane_value)weight->whole_units;
#endif
}

KERNEL_FUNCTION void gather_prices(lane_value *to, const double *prices, int row, bool flipped) {
    if (flipped)
        for (int i = 0; i < GMI_SIDE; i++) to[i] = (lane_value)prices[i * GMI_SIDE + row];
    else
        for (int i = 0; i < GMI_SIDE; i++) to[i] = (lane_value)prices[row * GMI_SIDE + i];
}

/* What an edge that reads a price weighs in one row of a tile, masks aside. */
KERNEL_INLINE lane_row priced_row(const gmi_weight *weight, const void *prices, bool wide,
                                  int row) {
    if (!wide) {
        const uint8_t *bytes = (const uint8_t *)prices + row * GMI_SIDE;
        return row_times(row_of_bytes(bytes + (2 * weight->price + weight->flipped) * GMI_SHEET),
                         units_of(weight));
    }
    lane_value gathered[GMI_SIDE];
    gather_prices(gathered, (const double *)prices + weight->price * GMI_SHEET, row,
                  weight->flipped);
    return row_times(row_load(gathered), units_of(weight));
}

KERNEL_INLINE void spread_weight(lane_value *restrict sheet, gmi_weight weight,
                                 const gmi_tile *tile, bool wide) {
    static const uint16_t everywhere[GMI_SIDE] = {0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF,
                                                  0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF,
                                                  0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};
    const uint16_t *mask = weight.mask < 0 ? everywhere : tile->masks + weight.mask;
    const void *prices = tile->prices;
    if (weight.price >= 0) {
        for (int row = 0; row < GMI_SIDE; row++)
            row_store(sheet + row * GMI_SIDE,
                      row_open(priced_row(&weight, prices, wide, row), mask[row]));
    } else if (weight.mask >= 0) {
        lane_row units = row_splat(units_of(&weight));
        UNROLLED_ROWS for (int row = 0; row < GMI_SIDE; row++)
            row_store(sheet + row * GMI_SIDE, row_open(units, mask[row]));
    }
}

KERNEL_INLINE void fill_lanes(lane_value *lanes, int32_t count, lane_value value) {
    for (int32_t at = 0; at < count; at += GMI_SIDE) row_store(lanes + at, row_splat(value));
}

KERNEL_FUNCTION void clear_labels(void *labels, int32_t lanes) {
    fill_lanes(labels, lanes, UNREACHED);
}

KERNEL_FUNCTION void prepare_scratch(const gmi_scratch *scratch) {
    const gmi_program *program = scratch->program;
    clear_labels(scratch->sheets, program->sheet_lanes);
    for (int which = 0; which < 2; which++) {
        lane_value *sheet = scratch->banks[which];
        for (int32_t i = 0; i < program->weight_count; i++, sheet += GMI_SHEET)
            fill_lanes(sheet, GMI_SHEET, units_of(&program->weights[i]));
        clear_labels(sheet, GMI_SHEET);
    }
}

KERNEL_FUNCTION double highest_label(const void *labels, int32_t lanes) {
    const lane_value *label = labels;
    lane_value highest = 0;
    for (int32_t i = 0; i < lanes; i++) {
        lane_value reached = label[i] == UNREACHED ? 0 : label[i];
        highest = reached > highest ? reached : highest;
    }
    return highest;
}

KERNEL_INLINE void copy_sheet(lane_value *restrict to, const lane_value *restrict from) {
    UNROLLED_ROWS for (int at = 0; at < GMI_SHEET; at += GMI_SIDE)
        row_store(to + at, row_load(from + at));
}

KERNEL_FUNCTION void flip_between(lane_value *to, const lane_value *from) {
    flip_sheet(to, from);
}

/* Trades a flipped sheet's outer rows with the tile's strips, leaving both with the lower. */
KERNEL_INLINE void trade_strips(lane_value *flipped, lane_value *labels, const gmi_plane *plane) {
    lane_value *strip = labels + plane->strips;
    for (int i = -plane->trailing; i < plane->leading; i++, strip += GMI_SIDE) {
        lane_value *edge = flipped + (i & (GMI_SIDE - 1)) * GMI_SIDE;
        lane_row lower = row_min(row_load(edge), row_load(strip));
        row_store(edge, lower);
        row_store(strip, lower);
    }
}

KERNEL_INLINE bool run_op(const gmi_op *op, const gmi_plane *planes, lane_value *sheets,
                          const lane_value *bank, lane_value *labels) {
    const lane_value *weight = bank + op->weights[0];
    switch (op->kind) {
    case GMI_OP_DOWN:
        return sweep_straight(sheets + op->target, weight, true, weight, false);
    case GMI_OP_UP:
        return sweep_straight(sheets + op->target, weight, false, bank + op->weights[1], true);
    case GMI_OP_BOTH:
        return sweep_straight(sheets + op->target, weight, true, bank + op->weights[1], true);
    case GMI_OP_KING:
        return sweep_king(sheets + op->target, bank, op->weights);
    case GMI_OP_KNIGHT:
        return sweep_knight(sheets + op->target, weight);
    case GMI_OP_BLEND_1:
        return blend_sheets(sheets, op, weight, 1);
    case GMI_OP_BLEND_2:
        return blend_sheets(sheets, op, weight, 2);
    case GMI_OP_BLEND_4:
        return blend_sheets(sheets, op, weight, 4);
    case GMI_OP_FLIP_OUT:
        flip_between(sheets + planes[op->target].flipped, sheets + planes[op->target].sheet);
        trade_strips(sheets + planes[op->target].flipped, labels, &planes[op->target]);
        return true;
    default:
        flip_between(sheets + planes[op->target].sheet, sheets + planes[op->target].flipped);
        return true;
    }
}

/* Ops run in the program's order, round and round: those on sheets, flips out, those on flipped
 * sheets, flips back. So a flip never overwrites newer labels. */
KERNEL_INLINE void run_ops(const gmi_scratch *scratch, const lane_value *bank, gmi_tile *tile) {
    const gmi_program *program = scratch->program;
    const gmi_op *ops = program->ops;
    bool tracked = program->op_count <= GMI_TRACKED_OPS;
    uint64_t pending = tile->pending | program->first_ops;
    int32_t quiet = -program->op_count; /* a first round may only bring the strips in */
    for (int32_t next = 0; tracked ? pending != 0 : quiet < program->op_count; next++) {
        if (tracked) {
            uint64_t ahead = next < GMI_TRACKED_OPS ? pending & UINT64_MAX << next : 0;
            next = gmi_lowest_bit(ahead ? ahead : pending);
            pending ^= (uint64_t)1 << next;
        } else if (next == program->op_count) {
            next = 0;
        }
        bool fell = run_op(&ops[next], program->planes, scratch->sheets, bank, tile->labels);
        pending |= ops[next].wakes & -(uint64_t)fell;
        if (!tracked)
            quiet = fell && quiet >= 0 && ops[next].kind < GMI_OP_FLIP_OUT ? 0 : quiet + 1;
    }
    tile->pending = 0;
}

KERNEL_FUNCTION void settle_tile(const gmi_scratch *scratch, gmi_tile *tile) {
    const gmi_program *program = scratch->program;
    const gmi_plane *planes = program->planes;
    lane_value *sheets = scratch->sheets;
    lane_value *labels = tile->labels;
    lane_value *bank = scratch->banks[tile->is_open];
    for (int32_t i = 0; i < program->plane_count; i++)
        copy_sheet(sheets + planes[i].sheet, labels + i * GMI_SHEET);
    for (int32_t i = 0; !tile->is_open && i < program->weight_count; i++)
        spread_weight(bank + i * GMI_SHEET, program->weights[i], tile, program->wide_prices);

    run_ops(scratch, bank, tile);

    for (int32_t i = 0; i < program->plane_count; i++) {
        const gmi_plane *plane = &planes[i];
        copy_sheet(labels + i * GMI_SHEET, sheets + plane->sheet);
        if (plane->flips_last) flip_between(sheets + plane->flipped, sheets + plane->sheet);
        if (plane->flipped >= 0) trade_strips(sheets + plane->flipped, labels, plane);
    }
}
