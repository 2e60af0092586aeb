/* push.h: carries a settled tile's labels into a neighbour, and ranks it. Part of body.h. */

#if LANE_BITS == 64
/* The least of label plus estimate along a gate, with a margin for rounding. */
KERNEL_INLINE uint64_t key_of_gate(const lane_value *labels, const gmi_gate *gate,
                                   const gmi_tile *tile, const gmi_estimate *estimate) {
    int along = gate->flipped;
    double corner[2] = {tile->x * GMI_SIDE, tile->y * GMI_SIDE};
    double level = corner[!along] + gate->anchor[1];
    double aside = fmax(fmax(estimate->low[!along] - level, level - estimate->high[!along]), 0);
    double least = INFINITY;
    for (int i = 0; i < GMI_SIDE; i++) {
        double at = corner[along] + gate->anchor[0] + i;
        double way = at < estimate->low[along]    ? estimate->low[along] - at
                     : at > estimate->high[along] ? at - estimate->high[along]
                                                  : 0;
        double left = 0;
        for (int32_t f = 0; f < estimate->facets; f++) {
            double bound = estimate->pace[f][along] * way + estimate->pace[f][!along] * aside;
            left = bound > left ? bound : left;
        }
        double total = labels[i] + (left < estimate->cap ? left : estimate->cap);
        least = total < least ? total : least;
    }
    return gmi_key_of_double(least * (1 - 0x1p-40));
}
#else

#if V_BYTES
typedef float float_vector __attribute__((vector_size(V_BYTES)));
typedef int32_t int_vector __attribute__((vector_size(V_BYTES)));
#else
typedef float float_vector;
#endif

KERNEL_INLINE float_vector floats_of(const lane_value *labels) {
#if !V_BYTES
    return (float)*labels;
#elif LANE_BITS == 32
    return __builtin_convertvector(vector_load(labels), float_vector);
#elif defined(V_WIDEN_16)
    return __builtin_convertvector((int_vector)V_WIDEN_16(labels), float_vector);
#else
    uint16_t narrow __attribute__((vector_size(V_BYTES / 2)));
    memcpy(&narrow, labels, sizeof narrow);
    return __builtin_convertvector(__builtin_convertvector(narrow, int_vector), float_vector);
#endif
}

KERNEL_INLINE float_vector way_to_span(float_vector at, float low, float high) {
    float_vector zero = {0};
    float_vector beyond = (float_vector)V_MAX_FLOAT(low - at, at - high);
    return (float_vector)V_MAX_FLOAT(beyond, zero);
}

/* The least of label plus estimate along a gate. Floats round the same way on every CPU. The
 * margin covers that rounding, and what is left is rounded up, since costs are whole. */
KERNEL_INLINE uint64_t key_of_gate(const lane_value *labels, const gmi_gate *gate,
                                   const gmi_tile *tile, const gmi_estimate *estimate) {
    enum { FLOATS = sizeof(float_vector) / sizeof(float), PARTS = GMI_SIDE / FLOATS };
    static const float steps[GMI_SIDE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    int along = gate->flipped;
    float_vector zero = {0};
    float first = (float)((along ? tile->y : tile->x) * GMI_SIDE) + gate->anchor[0];
    float level = (float)((along ? tile->x : tile->y) * GMI_SIDE) + gate->anchor[1];
    float_vector aside =
        way_to_span(level - zero, estimate->quick_low[!along], estimate->quick_high[!along]);
    float_vector way[PARTS];
    float_vector left[PARTS];
    UNROLLED for (int p = 0; p < PARTS; p++) {
        memcpy(&way[p], steps + p * FLOATS, sizeof way[p]);
        way[p] =
            way_to_span(way[p] + first, estimate->quick_low[along], estimate->quick_high[along]);
        left[p] = zero;
    }
    for (int32_t f = 0; f < estimate->facets; f++) {
        const float *pace = estimate->quick_pace[f];
        float_vector across = aside * pace[!along];
        UNROLLED for (int p = 0; p < PARTS; p++) left[p] =
            (float_vector)V_MAX_FLOAT(left[p], way[p] * pace[along] + across);
    }
    float_vector least = INFINITY - zero;
    UNROLLED for (int p = 0; p < PARTS; p++) {
        float_vector total = floats_of(labels + p * FLOATS) +
                             (float_vector)V_MIN_FLOAT(left[p], estimate->quick_cap - zero);
        least = (float_vector)V_MIN_FLOAT(least, total);
    }
    float lanes[FLOATS];
    memcpy(lanes, &least, sizeof lanes);
    UNROLLED for (int half = FLOATS / 2; half; half /= 2) UNROLLED for (int i = 0; i < half; i++)
        lanes[i] = lanes[i] < lanes[i + half] ? lanes[i] : lanes[i + half];
    return (uint64_t)(int64_t)(lanes[0] * (1 - 0x1p-21F) + 0.999F);
}
#endif

KERNEL_FUNCTION uint64_t push_exit(const gmi_scratch *scratch, const gmi_exit *exit,
                                   gmi_tile *neighbour, const gmi_estimate *estimate) {
    const lane_value *sheets = scratch->sheets;
    uint64_t least = GMI_NO_KEY;
    for (const gmi_gate *gate = exit->gates; gate < exit->gates_end; gate++) {
        lane_value *stored = (lane_value *)neighbour->labels + gate->target;
        lane_row old = row_load(stored);
        lane_row best = old;
        for (const gmi_tap *tap = gate->taps; tap < gate->taps_end; tap++) {
            const gmi_weight *weight = &tap->weight;
            lane_row units = weight->price < 0
                                 ? row_splat(units_of(weight))
                                 : priced_row(weight, neighbour->prices,
                                              scratch->program->wide_prices, gate->row);
            lane_row barrier = row_barrier(neighbour->masks[weight->mask + gate->row] & tap->lanes);
            best = row_min(best, row_add(row_load(sheets + tap->source), row_bar(units, barrier)));
        }
        bits_vector fell = {0};
        row_lower(stored, best, &fell);
        if (!V_ANY(fell)) continue;

        lane_row unchanged;
        lane_value fallen[GMI_SIDE];
        EACH_PART unchanged.part[p] = vector_barrier((bits_vector)(best.part[p] == old.part[p]));
        row_store(fallen, row_bar(best, unchanged));
        uint64_t key = key_of_gate(fallen, gate, neighbour, estimate);
        least = key < least ? key : least;
        neighbour->pending |= gate->wakes;
    }
    return least;
}
