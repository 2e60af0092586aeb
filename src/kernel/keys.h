/* keys.h: ranks an exit row by the least of label plus heuristic along it. Part of body.h. */

#if LANE_BITS == 64
KERNEL_INLINE uint64_t key_of_exit_row(lane_row fallen, const gmi_exit_row *exit_row,
                                       const gmi_tile *tile, const gmi_heuristic *heuristic) {
    lane_value labels[GMI_SIDE];
    row_store(labels, fallen);
    int along = exit_row->transposed;
    double corner[2] = {tile->x * GMI_SIDE, tile->y * GMI_SIDE};
    double aside = gmi_distance_to_box(heuristic, !along, corner[!along] + exit_row->anchor[1]);
    for (int i = 0; heuristic->facets && i < GMI_SIDE; i++) {
        double way = gmi_distance_to_box(heuristic, along, corner[along] + exit_row->anchor[0] + i);
        double left = 0;
        for (int32_t f = 0; f < heuristic->facets; f++) {
            double bound = heuristic->pace[f][along] * way + heuristic->pace[f][!along] * aside;
            left = bound > left ? bound : left;
        }
        left += heuristic->base;
        labels[i] += left < heuristic->cap ? left : heuristic->cap;
    }
    UNROLLED for (int half = GMI_SIDE / 2; half; half /= 2) UNROLLED for (int i = 0; i < half; i++)
        labels[i] = labels[i + half] < labels[i] ? labels[i + half] : labels[i];
    return gmi_key_of_double(labels[0] * (1 - 0x1p-40)); /* a margin for rounding */
}
#else

#if V_BYTES
typedef float float_vector __attribute__((vector_size(V_BYTES)));
typedef int32_t int_vector __attribute__((vector_size(V_BYTES)));
#else
typedef float float_vector;
#endif

KERNEL_INLINE float_vector floats_of_words(const uint16_t *words) {
#if !V_BYTES
    return *words;
#elif defined(V_WIDEN_16)
    return __builtin_convertvector((int_vector)V_WIDEN_16(words), float_vector);
#else
    uint16_t narrow __attribute__((vector_size(V_BYTES / 2)));
    memcpy(&narrow, words, sizeof narrow);
    return __builtin_convertvector(__builtin_convertvector(narrow, int_vector), float_vector);
#endif
}

KERNEL_INLINE float_vector floats_of_labels(const lane_value *labels) {
#if LANE_BITS == 16
    return floats_of_words(labels);
#elif V_BYTES
    return __builtin_convertvector(vector_load(labels), float_vector);
#else
    return (float)*labels;
#endif
}

KERNEL_INLINE float_vector floats_max(float_vector a, float_vector b) {
    return (float_vector)V_MAX_FLOAT(a, b);
}

KERNEL_INLINE float_vector floats_min(float_vector a, float_vector b) {
    return (float_vector)V_MIN_FLOAT(a, b);
}

KERNEL_INLINE float least_float(float_vector floats) {
#if V_BYTES > 32
    floats = floats_min(floats, (float_vector)V_SKIP(floats, floats, 32));
#endif
#if V_BYTES > 16
    floats = floats_min(floats, (float_vector)V_SKIP(floats, floats, 16));
#endif
#if V_BYTES
    floats = floats_min(floats, (float_vector)V_SKIP(floats, floats, 8));
    return floats[1] < floats[0] ? floats[1] : floats[0];
#else
    return floats;
#endif
}

KERNEL_INLINE float_vector floats_to_box(const gmi_heuristic *heuristic, int axis,
                                         float_vector at) {
    return floats_max(floats_max(heuristic->quick_low[axis] - at, at - heuristic->quick_high[axis]),
                      (float_vector){0});
}

KERNEL_INLINE float_vector turning_to_box(const gmi_heuristic *heuristic, int axis, float_vector at,
                                          const float *turning) {
    /* A select without a branch: any distance beyond the box is at least a half, so times 2^20 it
     * exceeds the turning, and the minimum picks that. Within the box it is 0 or below. */
    float_vector back =
        floats_min((at - heuristic->quick_high[axis]) * 0x1p20F, turning[0] - (float_vector){0});
    float_vector onward =
        floats_min((heuristic->quick_low[axis] - at) * 0x1p20F, turning[1] - (float_vector){0});
    return floats_max(floats_max(back, onward), (float_vector){0});
}

/* Floats round the same way on every CPU. The margin covers that rounding, and what is left is
 * rounded up, since costs are whole. */
KERNEL_INLINE uint64_t key_of_exit_row(lane_row fallen, const gmi_exit_row *exit_row,
                                       const gmi_tile *tile, const gmi_heuristic *heuristic) {
    enum { FLOATS = sizeof(float_vector) / sizeof(float), PARTS = GMI_SIDE / FLOATS };
    static const float steps[GMI_SIDE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#if CAN_FOLD
    if (!heuristic->facets && !heuristic->landmark_count) return row_least(fallen);
#endif
    int along = exit_row->transposed;
    float_vector zero = {0};
    float first = (float)((along ? tile->y : tile->x) * GMI_SIDE) + exit_row->anchor[0];
    float level = (float)((along ? tile->x : tile->y) * GMI_SIDE) + exit_row->anchor[1];
    float_vector aside = floats_to_box(heuristic, !along, level - zero);
    float_vector at[PARTS];
    float_vector way[PARTS];
    float_vector left[PARTS];
    UNROLLED for (int p = 0; p < PARTS; p++) {
        memcpy(&at[p], steps + p * FLOATS, sizeof at[p]);
        at[p] += first;
        way[p] = floats_to_box(heuristic, along, at[p]);
        left[p] = zero;
    }
    for (int32_t f = 0; f < heuristic->facets; f++) {
        const float *pace = heuristic->quick_pace[f];
        float_vector across = aside * pace[!along] + heuristic->quick_base;
        UNROLLED for (int p = 0; p < PARTS; p++) left[p] =
            floats_max(left[p], way[p] * pace[along] + across);
    }
    if (exit_row->turns) {
        float_vector across = turning_to_box(heuristic, !along, level - zero, exit_row->turning[1]);
        UNROLLED for (int p = 0; p < PARTS; p++) left[p] +=
            floats_max(across, turning_to_box(heuristic, along, at[p], exit_row->turning[0]));
    }
    UNROLLED for (int p = 0; p < PARTS; p++) left[p] =
        floats_min(left[p], heuristic->quick_cap - zero);
    for (int32_t i = 0; i < heuristic->landmark_count; i++) {
        const gmi_landmark *landmark = &heuristic->landmarks[i];
        const uint16_t *potentials = gmi_potentials(landmark, tile) + exit_row->target;
        UNROLLED for (int p = 0; p < PARTS; p++) {
            float_vector own = floats_of_words(potentials + p * FLOATS);
            float_vector apart =
                floats_max((float)landmark->low - own, own - (float)landmark->high);
            left[p] = floats_max(left[p], apart * landmark->quantum);
        }
    }

    lane_value labels[GMI_SIDE];
    row_store(labels, fallen);
    float_vector least = floats_of_labels(labels) + left[0];
    UNROLLED for (int p = 1; p < PARTS; p++) least =
        floats_min(least, floats_of_labels(labels + p * FLOATS) + left[p]);
    return (uint64_t)(int64_t)(least_float(least) * (1 - 0x1p-21F) + 0.999F);
}
#endif

#if CAN_FOLD
KERNEL_INLINE lane_row row_outside(lane_row at, lane_value low, lane_value high) {
    return row_add(row_subtract(row_splat(low), at), row_subtract(at, row_splat(high)));
}

/* The way from each of 16 positions to the heuristic's box, along one axis. */
KERNEL_INLINE lane_row ways_along(const gmi_heuristic *heuristic, int axis, int32_t first) {
    static const lane_value steps[GMI_SIDE] = {0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
    lane_row at = row_add(row_splat((lane_value)first), row_load(steps));
    return row_outside(at, heuristic->whole_low[axis], heuristic->whole_high[axis]);
}

KERNEL_INLINE lane_value way_across(const gmi_heuristic *heuristic, int axis, int32_t at) {
    return (lane_value)gmi_max(
        gmi_max(heuristic->whole_low[axis] - at, at - heuristic->whole_high[axis]), 0);
}
#endif
