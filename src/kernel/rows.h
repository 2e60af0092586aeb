/* rows.h: arithmetic on a row of 16 labels, which is one vector or several. Part of body.h.
 *
 * Labels and weights never pass UNREACHED. A sum may, in 32 bits, until its minimum is taken. */

#if LANE_BITS == 16
typedef uint16_t lane_value;
typedef uint16_t lane_bits;
#define UNREACHED GMI_UNREACHED_16
#elif LANE_BITS == 32
typedef int32_t lane_value;
typedef int32_t lane_bits;
#define UNREACHED GMI_UNREACHED_32
#else
typedef double lane_value;
typedef int64_t lane_bits;
#ifdef __clang__ /* whose MSVC mode may get an INFINITY that is no constant */
#define UNREACHED __builtin_inf()
#else
#define UNREACHED INFINITY
#endif
#endif

#if V_BYTES
typedef lane_value lane_vector __attribute__((vector_size(V_BYTES)));
typedef lane_bits bits_vector __attribute__((vector_size(V_BYTES)));
#else
typedef lane_value lane_vector;
typedef lane_bits bits_vector;
#endif

typedef struct lane_row {
    lane_vector part[ROW_PARTS];
} lane_row;

KERNEL_INLINE lane_vector vector_load(const lane_value *from) {
    lane_vector vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

KERNEL_INLINE lane_vector vector_splat(lane_value value) {
    return (lane_vector)(value - (lane_vector){0});
}

KERNEL_INLINE lane_row row_load(const lane_value *from) {
    lane_row row;
    EACH_PART row.part[p] = vector_load(from + p * VECTOR_LANES);
    return row;
}

KERNEL_INLINE void row_store(lane_value *to, lane_row row) {
    EACH_PART memcpy(to + p * VECTOR_LANES, &row.part[p], sizeof row.part[p]);
}

KERNEL_INLINE lane_row row_splat(lane_value value) {
    lane_row row;
    EACH_PART row.part[p] = vector_splat(value);
    return row;
}

KERNEL_INLINE lane_row row_min(lane_row a, lane_row b) {
    EACH_PART a.part[p] = (lane_vector)BY_LANE(V_MIN_)(a.part[p], b.part[p]);
    return a;
}

KERNEL_INLINE lane_row row_add(lane_row a, lane_row b) {
#if LANE_BITS == 16
    EACH_PART a.part[p] = (lane_vector)V_ADD_16(a.part[p], b.part[p]);
#else
    EACH_PART a.part[p] += b.part[p];
#endif
    return a;
}

/* A barrier's lanes are 0 or UNREACHED. */
KERNEL_INLINE lane_row row_bar(lane_row row, lane_row barrier) {
#if LANE_BITS == 64
    return row_add(row, barrier);
#else
    EACH_PART row.part[p] |= barrier.part[p];
    return row;
#endif
}

/* UNREACHED where a test came out true, else 0. */
KERNEL_INLINE lane_vector vector_barrier(bits_vector test) {
#if V_BYTES
    return (lane_vector)(test & (bits_vector)vector_splat(UNREACHED));
#else
    return test ? UNREACHED : 0;
#endif
}

/* Bars the lanes whose bits are clear. */
KERNEL_INLINE lane_row row_barrier(uint16_t open) {
    static const lane_bits bit[GMI_SIDE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                            256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    lane_row row;
    EACH_PART {
        bits_vector bits;
        memcpy(&bits, bit + p * VECTOR_LANES, sizeof bits);
        row.part[p] = vector_barrier((bits_vector)((bits & (lane_bits)open) == 0));
    }
    return row;
}

KERNEL_INLINE lane_row row_open(lane_row row, uint16_t open) {
#if defined(V_BAR_16) && LANE_BITS == 16
    return (lane_row){{(lane_vector)V_BAR_16(row.part[0], open)}};
#elif defined(V_BAR_32) && LANE_BITS == 32
    return (lane_row){{(lane_vector)V_BAR_32(row.part[0], open)}};
#else
    return row_bar(row, row_barrier(open));
#endif
}

/* Sets some bits of `changes` if the rows differ. */
KERNEL_INLINE void note_row_changes(bits_vector *changes, lane_row old, lane_row row) {
#if V_BYTES
    EACH_PART *changes |= (bits_vector)old.part[p] ^ (bits_vector)row.part[p];
#else
    EACH_PART *changes |= old.part[p] != row.part[p];
#endif
}

/* Lowers a stored row to a candidate, and returns it. */
KERNEL_INLINE lane_row row_lower(lane_value *stored, lane_row candidate, bits_vector *changes) {
    lane_row old = row_load(stored);
    lane_row row = row_min(old, candidate);
    note_row_changes(changes, old, row);
    row_store(stored, row);
    return row;
}

/* Each lane takes its neighbour, `by` lanes (1 or 2, either way) further on. */
KERNEL_INLINE lane_row row_shift(lane_row row, int by) {
    lane_vector outside = vector_splat(UNREACHED);
    lane_row shifted;
    EACH_PART {
#if V_BYTES
        lane_vector here = row.part[p];
        lane_vector before = p > 0 ? row.part[p - 1] : outside;
        lane_vector after = p + 1 < ROW_PARTS ? row.part[p + 1] : outside;
        shifted.part[p] = (lane_vector)(by == 1    ? V_SKIP(here, after, LANE_BITS / 8)
                                        : by == 2  ? V_SKIP(here, after, LANE_BITS / 4)
                                        : by == -1 ? V_BACK(before, here, LANE_BITS / 8)
                                                   : V_BACK(before, here, LANE_BITS / 4));
#else
        shifted.part[p] = p + by >= 0 && p + by < ROW_PARTS ? row.part[p + by] : outside;
#endif
    }
    return shifted;
}

KERNEL_INLINE lane_row row_of_bytes(const uint8_t *bytes) {
    lane_row row;
    EACH_PART {
        const uint8_t *from = bytes + p * VECTOR_LANES;
#if !V_BYTES
        row.part[p] = *from;
#elif defined(V_WIDEN_BYTES_16) && LANE_BITS < 64
        row.part[p] = (lane_vector)BY_LANE(V_WIDEN_BYTES_)(from);
#else
        uint8_t narrow __attribute__((vector_size(V_BYTES * 8 / LANE_BITS)));
        memcpy(&narrow, from, sizeof narrow);
        row.part[p] = __builtin_convertvector(narrow, lane_vector);
#endif
    }
    return row;
}

#if CAN_FOLD
KERNEL_INLINE lane_row row_subtract(lane_row a, lane_row b) {
    EACH_PART a.part[p] = (lane_vector)V_SUBTRACT_16(a.part[p], b.part[p]);
    return a;
}

KERNEL_INLINE lane_value row_least(lane_row row) {
#ifdef V_LEAST_16
    return V_LEAST_16(row.part[0]);
#else
    lane_vector least = (lane_vector)V_MIN_16(row.part[0], row.part[1]);
    least = (lane_vector)V_MIN_16(least, (lane_vector)V_SKIP(least, least, 8));
    least = (lane_vector)V_MIN_16(least, (lane_vector)V_SKIP(least, least, 4));
    least = (lane_vector)V_MIN_16(least, (lane_vector)V_SKIP(least, least, 2));
    return least[0];
#endif
}
#endif

KERNEL_INLINE lane_row row_times(lane_row row, lane_value factor) {
    EACH_PART row.part[p] *= factor;
    return row;
}

#if V_BYTES
/* Transposes squares of 128 bits a side, as many at once as a vector holds. */
KERNEL_INLINE void transpose_squares(lane_vector rows[SQUARE]) {
    UNROLLED for (int round = 0; round < 3 - LANE_BITS / 32; round++) {
        lane_vector zipped[SQUARE];
        UNROLLED for (int i = 0; i < SQUARE / 2; i++) {
            zipped[2 * i] = (lane_vector)ZIP(LOW, rows[i], rows[i + SQUARE / 2]);
            zipped[2 * i + 1] = (lane_vector)ZIP(HIGH, rows[i], rows[i + SQUARE / 2]);
        }
        UNROLLED for (int i = 0; i < SQUARE; i++) rows[i] = zipped[i];
    }
}
#endif

KERNEL_FUNCTION void transpose_sheet(void *transposed, const void *sheet) {
    lane_value *restrict to = transposed;
    const lane_value *restrict from = sheet;
#if V_BYTES
    for (int top = 0; top < GMI_SIDE; top += VECTOR_LANES) {
        UNROLLED for (int left = 0; left < GMI_SIDE; left += SQUARE) {
            lane_vector rows[SQUARE];
            UNROLLED for (int i = 0; i < SQUARE; i++) {
                const lane_value *start = from + (top + i) * GMI_SIDE + left;
#ifdef V_GATHER
                rows[i] = (lane_vector)V_GATHER(start, SQUARE * GMI_SIDE);
#else
                rows[i] = vector_load(start);
#endif
            }
            transpose_squares(rows);
            UNROLLED for (int i = 0; i < SQUARE; i++)
                memcpy(to + (left + i) * GMI_SIDE + top, &rows[i], sizeof rows[i]);
        }
    }
#else
    for (int y = 0; y < GMI_SIDE; y++)
        for (int x = 0; x < GMI_SIDE; x++)
            memcpy(to + x * GMI_SIDE + y, from + y * GMI_SIDE + x, sizeof *to);
#endif
}
