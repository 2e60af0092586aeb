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
            taken->map->kind_limit = gmi_max(taken->map->kind_limit, kind + 1);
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
    uint64_t sum =
        gmi_load_word((const uint8_t *)&bytes) + gmi_load_word((const uint8_t *)&bytes + 8);
    sum = (sum & 0x00FF00FF00FF00FFU) + (sum >> 8 & 0x00FF00FF00FF00FFU);
    return (uint32_t)(sum * 0x0001000100010001U >> 48);
}

/* Counts one kind among whole words' worth of cells, and marks it if `found` is given. */
GMI_INLINE uint32_t count_kind(const uint8_t *cells, size_t count, int8_t kind,
                               byte_vector *found) {
    byte_vector tally = {0};
    for (size_t first = 0; first < count / 16; first += 4) {
        for (size_t i = first; i < first + 4; i++) {
            byte_vector some;
            memcpy(&some, cells + 16 * i, sizeof some);
            tally -= some == kind;
            if (found) found[i] |= some == kind;
        }
    }
    return sum_of_bytes(tally);
}

/* False if some cell is of a kind that is not listed. */
static bool count_by_kinds(census *taken, const uint8_t *cells, size_t count, uint64_t *open) {
    if (count % 64 || taken->kind_count > FEW_KINDS) return false;
    byte_vector found[STRETCH / 16];
    uint32_t counts[FEW_KINDS];
    uint32_t total = 0;
    int tried = 0;
    memset(found, 0, count);
    for (; tried < taken->kind_count && total < count; total += counts[tried++]) {
        uint8_t kind = taken->kinds[tried];
        counts[tried] = taken->is_open[kind] ? count_kind(cells, count, (int8_t)kind, found)
                                             : count_kind(cells, count, (int8_t)kind, NULL);
    }
    if (total < count) return false;
    while (tried--) taken->map->counts[taken->kinds[tried]] += counts[tried];
    for (size_t i = 0; i < count / 16; i += 4)
        open[i / 4] = bits_of_tests(found[i]) | bits_of_tests(found[i + 1]) << 16 |
                      bits_of_tests(found[i + 2]) << 32 | bits_of_tests(found[i + 3]) << 48;
    return true;
}

/* Takes up to 64 cells, a multiple of 16, and returns the bits of the open ones. */
GMI_INLINE uint64_t take_wall_run(const uint8_t *walls, uint8_t *cells, int count) {
    uint64_t bits = 0;
    for (int x = 0; x < count; x += 16) {
        byte_vector some;
        memcpy(&some, walls + x, sizeof some);
        byte_vector is_open = some == 0;
        some = is_open + 1;
        memcpy(cells + x, &some, sizeof some);
        bits |= bits_of_tests(is_open) << x;
    }
    return bits;
}

/* Takes a row of walls in runs, of which the last may overlap the one before. Returns how many
 * cells it took: all, or none of a short row. */
GMI_INLINE int32_t take_wall_vectors(const uint8_t *walls, int32_t width, uint8_t *cells,
                                     uint64_t *open) {
    if (width < 16) return 0;
    *open = 0;
    for (int32_t x = 0; width < 64 && x < width; x += 16) {
        int32_t first = gmi_min(x, width - 16);
        *open |= take_wall_run(walls + first, cells + first, 16) << first;
    }
    for (int32_t x = 0; width >= 64 && x < width; x += 64) {
        int32_t first = gmi_min(x, width - 64);
        open[x / 64] = take_wall_run(walls + first, cells + first, 64) >> (x - first);
    }
    return width;
}
#else
#define count_by_kinds(taken, cells, count, open) false
#define take_wall_vectors(walls, width, cells, open) 0
#endif

void gmi_take_walls(gm_map *map, const uint8_t *walls, ptrdiff_t stride) {
    int32_t width = map->width;
    size_t words = map->row_words;
    uint8_t *cells = map->cells;
    uint64_t *open = map->open;
    uint32_t free_cells = 0;
    for (int32_t y = 0, height = map->height; y < height; y++, cells += width, open += words) {
        const uint8_t *row = walls + y * stride;
        for (int32_t x = take_wall_vectors(row, width, cells, open); x < width; x++) {
            cells[x] = row[x] != 0;
            open[x / 64] = (x % 64 ? open[x / 64] : 0) | (uint64_t)!row[x] << x % 64;
        }
        for (size_t word = 0; word < words; word++)
            free_cells += (uint32_t)gmi_count_bits(open[word]);
    }
    map->counts[0] = free_cells;
    map->counts[1] = (uint32_t)gmi_map_cell_count(map) - free_cells;
    map->kind_limit = map->counts[1] ? 2 : 1;
}

/* Moves bits that lie end to end apart, so that each row begins a word. The last moves first. */
static void part_rows(gm_map *map) {
    for (size_t y = (size_t)map->height * (size_t)map->layers; map->width % 64 && y--;) {
        for (size_t word = map->row_words; word--;) {
            size_t first = y * (size_t)map->width + 64 * word;
            int32_t count = gmi_min(map->width - 64 * (int32_t)word, 64);
            int32_t shift = (int32_t)(first % 64);
            uint64_t bits = map->open[first / 64] >> shift;
            if (shift + count > 64) bits |= map->open[first / 64 + 1] << (64 - shift);
            map->open[y * map->row_words + word] = bits & UINT64_MAX >> (64 - count);
        }
    }
}

void gmi_take_census(gm_map *map, const uint8_t is_open[GM_MAX_KINDS]) {
    census taken = {map, is_open, 0, {0}};
    size_t cells = gmi_map_cell_count(map);
    for (size_t at = 0, count = 0; at < cells; at += count) {
        size_t left = cells - at;
        count = left < 64 ? left : left < STRETCH ? left / 64 * 64 : STRETCH;
        if (count_by_kinds(&taken, map->cells + at, count, map->open + at / 64)) continue;
        /* A few cells may be enough to meet the new kind. */
        if (taken.kind_count <= FEW_KINDS && count > 64) count = 64;
        count_one_by_one(&taken, map->cells + at, (int32_t)count, map->open + at / 64);
    }
    part_rows(map);
}
