/* kind_bits.c: fills and reads the planes of kinds. */
#include "graph/kind_bits.h"

void gmi_kind_bits_release(gmi_kind_bits *bits, const gm_allocator *allocator) {
    gmi_release(allocator, bits->blocks);
    gmi_release(allocator, bits->rows);
    *bits = (gmi_kind_bits){0};
}

bool gmi_kind_bits_update(gmi_kind_bits *bits, const gmi_terrain *terrain,
                          const gm_allocator *allocator) {
    const gm_map *map = terrain->map;
    gmi_kind_bits next = {.serves = !terrain->names_own_costs, .others = {GMI_NONE, GMI_NONE}};
    for (int32_t kind = 0; kind < map->kind_limit; kind++) {
        if (!map->counts[kind]) continue;
        if (!map->kinds[kind].arrow && !(terrain->namings && terrain->namings[kind].count))
            next.others[map->kinds[kind].cost != GM_WALL] = kind;
        else if (next.count < GMI_MOST_KIND_PLANES)
            next.kinds[next.count++] = (uint8_t)kind;
        else
            next.serves = false;
    }
    if (!next.serves) next.count = 0;
    next.across = (map->width + 63) / 64;
    next.down = (map->height + 63) / 64;
    if (next.count == bits->count && !memcmp(next.kinds, bits->kinds, (size_t)next.count)) {
        next.blocks = bits->blocks;
        next.rows = bits->rows;
        *bits = next;
        return true;
    }
    gmi_kind_bits_release(bits, allocator);
    *bits = next;
    if (!bits->count) return true;
    size_t blocks = (size_t)bits->across * (size_t)bits->down * (size_t)map->layers;
    bits->blocks = gmi_allocate_zeroed(allocator, blocks, sizeof *bits->blocks);
    bits->rows = gmi_allocate(allocator, blocks, (size_t)bits->count * 64 * sizeof *bits->rows);
    if (bits->blocks && bits->rows) return true;
    gmi_kind_bits_release(bits, allocator);
    return false;
}

static size_t kind_block_at(const gmi_kind_bits *bits, int32_t x, int32_t y, int32_t z) {
    return ((size_t)z * (size_t)bits->down + (size_t)y) * (size_t)bits->across + (size_t)x;
}

void gmi_kind_bits_invalidate(gmi_kind_bits *bits, const gm_map *map, gm_rect cells) {
    for (int32_t z = 0; bits->count && cells.width && z < map->layers; z++)
        for (int32_t y = cells.y / 64; y * 64 < cells.y + cells.height; y++)
            for (int32_t x = cells.x / 64; x * 64 < cells.x + cells.width; x++)
                bits->blocks[kind_block_at(bits, x, y, z)] = 0;
}

/* A bit for each of eight bytes that equals `kind`. */
static uint64_t bytes_equal_to(uint64_t bytes, uint8_t kind) {
    const uint64_t low = 0x7F7F7F7F7F7F7F7FU;
    uint64_t differing = bytes ^ kind * 0x0101010101010101U;
    uint64_t equal = ~(((differing & low) + low) | differing | low);
    return (equal >> 7) * 0x0102040810204080U >> 56;
}

static uint64_t fill_kind_block(const gmi_kind_bits *bits, const gm_map *map, int32_t x, int32_t y,
                                int32_t z) {
    uint64_t *rows = bits->rows + kind_block_at(bits, x, y, z) * (size_t)bits->count * 64;
    int32_t width = gmi_min(map->width - x * 64, 64);
    uint64_t used = (uint64_t)1 << 32;
    memset(rows, 0, (size_t)bits->count * 64 * sizeof *rows);
    for (int32_t row = 0; row < gmi_min(map->height - y * 64, 64); row++) {
        uint8_t cells[64] = {0};
        memcpy(cells, map->cells + gmi_map_index_in(map, x * 64, y * 64 + row, z), (size_t)width);
        for (int32_t plane = 0; plane < bits->count; plane++) {
            if (!memchr(cells, bits->kinds[plane], (size_t)width)) continue;
            uint64_t word = 0;
            for (int at = 0; at < 64; at += 8)
                word |= bytes_equal_to(gmi_load_word(cells + at), bits->kinds[plane]) << at;
            rows[plane * 64 + row] = word & gmi_bit_span(0, width - 1);
            used |= (uint64_t)1 << plane;
        }
    }
    return used;
}

uint32_t gmi_kind_bits_near(const gmi_kind_bits *bits, const gm_map *map, gmi_reading part) {
    uint64_t used = 0;
    for (int32_t y = part.y / 64; bits->count && y * 64 < part.y + part.count; y++) {
        for (int32_t x = gmi_max(part.x, 0) / 64; x < bits->across && x * 64 < part.x + 64; x++) {
            uint64_t *block = &bits->blocks[kind_block_at(bits, x, y, part.z)];
            if (!*block) *block = fill_kind_block(bits, map, x, y, part.z);
            used |= *block;
        }
    }
    return (uint32_t)used;
}

void gmi_kind_bits_invert(const gmi_kind_bits *bits, uint32_t planes, gmi_reading part) {
    for (int32_t y = part.y / 64; planes && y * 64 < part.y + part.count; y++) {
        int32_t top = gmi_max(part.y, y * 64);
        int32_t count = gmi_min(part.y + part.count, y * 64 + 64) - top;
        uint64_t *restrict into = part.rows + (top - part.y);
        for (int32_t x = gmi_max(part.x, 0) / 64; x < bits->across && x * 64 < part.x + 64; x++) {
            size_t block = kind_block_at(bits, x, y, part.z);
            int left = gmi_max(x * 64 - part.x, 0);
            int right = gmi_max(part.x - x * 64, 0);
            for (uint64_t used = bits->blocks[block] & planes; used; used &= used - 1) {
                size_t plane = block * (size_t)bits->count + (size_t)gmi_lowest_bit(used);
                const uint64_t *from = bits->rows + plane * 64 + top % 64;
                for (int32_t i = 0; i < count; i++) into[i] ^= from[i] >> right << left;
            }
        }
    }
}
