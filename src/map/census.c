/* census.c: counts a new map's cells by kind, and sets the bits of the open ones.
 *
 * Most maps have a few kinds. A stretch of cells is compared with each kind met so far, sixteen at
 * a time, and only a stretch that those do not account for is read cell by cell. */
#include "map/map.h"

enum { STRETCH = 1024, FEW_KINDS = 12 };

typedef struct census {
    gm_map *map;
    const uint8_t *is_open;
    int kind_count; /* met so far; only the first few are listed */
    uint8_t kinds[FEW_KINDS];
} census;

static void count_one_by_one(census *taken, const uint8_t *cells, int32_t count, uint64_t *open) {
    for (int32_t first = 0; first < count; first += 64) {
        uint64_t word = 0;
        for (int32_t i = 0; i < 64 && first + i < count; i++) {
            uint8_t kind = cells[first + i];
            word |= (uint64_t)taken->is_open[kind] << i;
            if (taken->map->counts[kind]++) continue;
            if (taken->kind_count < FEW_KINDS) taken->kinds[taken->kind_count] = kind;
            taken->kind_count++;
        }
        open[first / 64] = word;
    }
}

#if defined(__GNUC__) && !defined(GM_NO_SIMD)
typedef int8_t byte_vector __attribute__((vector_size(16)));

GMI_INLINE uint64_t bits_of_tests(byte_vector tests) {
#ifdef __SSE2__
    typedef char plain_vector __attribute__((vector_size(16)));
    return (uint64_t)__builtin_ia32_pmovmskb128((plain_vector)tests);
#else
    uint64_t bits = 0;
    for (int half = 0; half < 2; half++) {
        uint64_t ones = gmi_load_word((const uint8_t *)&tests + 8 * half) & 0x0101010101010101U;
        bits |= ones * 0x0102040810204080U >> 56 << 8 * half;
    }
    return bits;
#endif
}

/* Of lanes that are at most 127. */
GMI_INLINE uint32_t sum_of_bytes(byte_vector bytes) {
    uint64_t sum = gmi_load_word((const uint8_t *)&bytes) + gmi_load_word((const uint8_t *)&bytes + 8);
    sum = (sum & 0x00FF00FF00FF00FFU) + (sum >> 8 & 0x00FF00FF00FF00FFU);
    return (uint32_t)(sum * 0x0001000100010001U >> 48);
}

/* Counts one kind among at least 16 cells, and marks it if `found` is given. The last vector
 * overlaps the one before. */
GMI_INLINE uint32_t count_kind(const uint8_t *cells, int32_t count, int8_t kind,
                               byte_vector *found) {
    static const byte_vector lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    byte_vector tally = {0};
    byte_vector some;
    for (int32_t i = 0; i < count / 16; i++) {
        memcpy(&some, cells + 16 * i, sizeof some);
        tally -= some == kind;
        if (found) found[i] |= some == kind;
    }
    memcpy(&some, cells + count - 16, sizeof some);
    if (found) found[count / 16] |= some == kind;
    return sum_of_bytes(tally - ((some == kind) & (lanes >= (int8_t)(16 - count % 16))));
}

/* False if some cell is of a kind that is not listed. */
static bool count_by_kinds(census *taken, const uint8_t *cells, int32_t count, uint64_t *open) {
    if (count < 16 || taken->kind_count > FEW_KINDS) return false;
    byte_vector found[STRETCH / 16 + 1];
    uint32_t counts[FEW_KINDS];
    uint32_t total = 0;
    int tried = 0;
    int32_t whole = count / 16;
    for (int32_t i = 0; i <= whole; i++) found[i] = (byte_vector){0};
    for (; tried < taken->kind_count && total < (uint32_t)count; total += counts[tried++]) {
        uint8_t kind = taken->kinds[tried];
        counts[tried] = taken->is_open[kind] ? count_kind(cells, count, (int8_t)kind, found)
                                             : count_kind(cells, count, (int8_t)kind, NULL);
    }
    if (total < (uint32_t)count) return false;
    while (tried--) taken->map->counts[taken->kinds[tried]] += counts[tried];
    int32_t i = 0;
    for (; i + 4 <= whole; i += 4)
        open[i / 4] = bits_of_tests(found[i]) | bits_of_tests(found[i + 1]) << 16 |
                      bits_of_tests(found[i + 2]) << 32 | bits_of_tests(found[i + 3]) << 48;
    if (count % 64 == 0) return true;
    uint64_t word = bits_of_tests(found[whole]) >> (16 - count % 16) << whole % 4 * 16;
    for (; i < whole; i++) word |= bits_of_tests(found[i]) << i % 4 * 16;
    open[whole / 4] = word;
    return true;
}
#else
#define count_by_kinds(taken, cells, count, open) false
#endif

void gmi_take_census(gm_map *map, const uint8_t is_open[GM_MAX_KINDS]) {
    census taken = {map, is_open, 0, {0}};
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x += STRETCH) {
            const uint8_t *cells = map->cells + gmi_map_index(map, x, y);
            uint64_t *open = map->open + (size_t)y * map->row_words + (size_t)x / 64;
            int32_t count = gmi_min(map->width - x, STRETCH);
            if (!count_by_kinds(&taken, cells, count, open))
                count_one_by_one(&taken, cells, count, open);
        }
    }
    for (int32_t kind = 0; kind < GM_MAX_KINDS; kind++)
        if (map->counts[kind]) map->kind_limit = kind + 1;
}
