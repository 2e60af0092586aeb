/* points.c: fills the blocks of jump points. */
#include "search/jumps/points.h"

enum {
    BLOCK_POSITIONS = GMI_BLOCK * GMI_BLOCK,
    HALTS_TO_AN_OBSTACLE = 16,
    CONTACTS_TO_AN_OBSTACLE = 8
};

bool gmi_points_open(gmi_points *points, gmi_cache *cache) {
    points->failed = false;
    points->grid.overlap = 1;
    return points->grid.blocks || gmi_cache_watch(cache, &points->grid);
}

void gmi_points_release(gmi_points *points) {
    gmi_blocks_release(&points->grid);
}

/* A block that is missing now may have been invalidated, or never read. Both count as changed. */
bool gmi_points_stand(const gmi_points *points, gm_cell low, gm_cell high, uint64_t era) {
    const gmi_network *net = &points->graph->net;
    /* A scan also reads the position that it cannot enter. */
    int32_t right = gmi_min(high.x + 1, net->width - 1) / GMI_INNER;
    int32_t bottom = gmi_min(high.y + 1, net->height - 1) / GMI_INNER;
    for (int32_t y = gmi_max(low.y - 1, 0) / GMI_INNER; y <= bottom; y++) {
        for (int32_t x = gmi_max(low.x - 1, 0) / GMI_INNER; x <= right; x++) {
            const gmi_point_block *block = (gmi_point_block *)gmi_blocks_find(&points->grid, x, y);
            if (!block || block->era > era) return false;
        }
    }
    return true;
}

/* Bit x of the result is bit x + dx of `row`, for dx from -1 to 1. */
GMI_INLINE uint64_t row_beside(uint64_t row, int32_t dx) {
    return row >> (dx > 0) << (dx < 0);
}

/* Adds to `forced` the positions, in `count` rows from `top`, where a turn has no bypass. */
GMI_INLINE void add_forced(const gmi_point_block *block, gmi_bypass bypass, int out, int32_t top,
                           int32_t count, uint64_t *restrict forced) {
    bool is_single = bypass.first == GMI_NO_DIRECTION;
    gm_cell end = gmi_step(out);
    gm_cell last = gmi_step(is_single ? GMI_NO_DIRECTION : bypass.last);
    gm_cell middle = {end.x - last.x, end.y - last.y};
    const uint64_t *first = block->enters[is_single ? bypass.last : bypass.first];
    for (int32_t i = 0; i < count; i++) {
        int32_t y = top + i + end.y;
        int32_t before = top + i + middle.y;
        uint64_t turns = row_beside(block->enters[out][y], end.x);
        uint64_t spared =
            row_beside(block->enters[bypass.last][y], end.x) & row_beside(first[before], middle.x);
        forced[i] |= turns & ~spared;
    }
}

GMI_INLINE double price_in(const gmi_points *points, const gmi_point_block *block, int32_t at) {
    const gmi_network *net = &points->graph->net;
    return net->wide_prices    ? ((const double *)(block + 1))[at]
           : net->short_prices ? ((const uint16_t *)(block + 1))[at]
                               : ((const uint8_t *)(block + 1))[at];
}

/* Whether the steps of a legal bypass have the same price as those of its turn. */
static bool is_level(const gmi_points *points, const gmi_point_block *block, gmi_location where,
                     gmi_bypass bypass, int out) {
    gm_cell last = gmi_step(bypass.first == GMI_NO_DIRECTION ? GMI_NO_DIRECTION : bypass.last);
    int32_t at = where.y * GMI_BLOCK + where.x;
    int32_t end = at + gmi_step(out).y * GMI_BLOCK + gmi_step(out).x;
    double price = price_in(points, block, at);
    return price_in(points, block, end) == price &&
           price_in(points, block, end - last.y * GMI_BLOCK - last.x) == price;
}

unsigned gmi_points_ways_out(gmi_points *points, gm_cell cell, int way_in) {
    const gmi_stepper *stepper = &points->stepper;
    if (way_in == GMI_NO_DIRECTION) return stepper->directions;
    gmi_location where = gmi_locate(points, cell);
    const gmi_point_block *block = gmi_block_at(points, where);
    unsigned ways = stepper->natural[way_in];
    for (unsigned turns = stepper->turns[way_in]; turns; turns &= turns - 1) {
        int out = gmi_lowest_bit(turns);
        gmi_bypass bypass = stepper->bypasses[way_in][out];
        uint64_t forced = 0;
        add_forced(block, bypass, out, where.y, 1, &forced);
        if (forced >> where.x & 1 ||
            (!block->price && !is_level(points, block, where, bypass, out)))
            ways |= 1U << out;
    }
    return ways;
}

double gmi_points_price(gmi_points *points, gm_cell cell) {
    if (points->stepper.edges[0].price == GMI_NONE) return 1;
    gmi_location where = gmi_locate(points, cell);
    const gmi_point_block *block = gmi_block_at(points, where);
    return block->price ? block->price : price_in(points, block, where.y * GMI_BLOCK + where.x);
}

static size_t bytes_of_prices(const gmi_points *points) {
    if (points->stepper.edges[0].price == GMI_NONE) return 0;
    return BLOCK_POSITIONS * gmi_price_size(&points->graph->net);
}

/* The price of every position that fits, or 0 if they differ. */
static double common_price(const gmi_points *points, const gmi_point_block *block) {
    double price = 0;
    for (int32_t y = 0; y < GMI_BLOCK; y++) {
        for (uint64_t left = block->fits[y]; left; left &= left - 1) {
            double other = price_in(points, block, y * GMI_BLOCK + gmi_lowest_bit(left));
            if (other == price) continue;
            if (price) return 0;
            price = other;
        }
    }
    return price ? price : 1;
}

/* Sets the positions that have a neighbour of another price. */
static void mark_price_borders(const gmi_points *points, const gmi_point_block *block,
                               uint64_t *rows) {
    for (int direction = 0; direction < GMI_DIRECTIONS / 2; direction++) {
        gm_cell step = gmi_step(direction);
        for (int32_t y = 0; y + step.y < GMI_BLOCK; y++) {
            uint64_t pairs = block->fits[y] & row_beside(block->fits[y + step.y], step.x);
            uint64_t differing = 0;
            for (; pairs; pairs &= pairs - 1) {
                int32_t at = y * GMI_BLOCK + gmi_lowest_bit(pairs);
                if (price_in(points, block, at) !=
                    price_in(points, block, at + step.y * GMI_BLOCK + step.x))
                    differing |= pairs & -pairs;
            }
            rows[y] |= differing;
            rows[y + step.y] |= row_beside(differing, -step.x);
        }
    }
}

/* Adds to `halts` the positions where the price changes. */
static void read_prices(gmi_points *points, gmi_point_block *block, gm_cell corner,
                        uint64_t *halts) {
    int32_t price = points->stepper.edges[0].price;
    block->price = 1;
    if (price == GMI_NONE) return;
    memcpy(block + 1, gmi_graph_price_rows(points->graph, price, corner.x, corner.y),
           bytes_of_prices(points));
    block->price = common_price(points, block);
    if (!block->price) mark_price_borders(points, block, halts);
}

static void read_mask(const gmi_points *points, int32_t mask, gm_cell corner, uint64_t *rows) {
    gmi_predicate_rows_in(points->graph, points->graph->mask_predicates.items[mask],
                          points->grid.is_bare ? GMI_NO_OVERLAYS : 0, corner, rows);
}

/* Evaluates each mask once, however many directions share it. */
static void read_masks(const gmi_points *points, gmi_point_block *block, gm_cell corner) {
    const gmi_graph *graph = points->graph;
    int32_t masks[GMI_DIRECTIONS + 2] = {graph->net.pose_masks[0].fit,
                                         graph->net.pose_masks[0].end};
    uint64_t *rows[GMI_DIRECTIONS + 2] = {block->fits, block->ends};
    int count = 2;
    for (unsigned left = points->stepper.directions; left; left &= left - 1) {
        masks[count] = points->stepper.edges[gmi_lowest_bit(left)].mask;
        rows[count++] = block->enters[gmi_lowest_bit(left)];
    }
    for (int i = 0; i < count; i++) {
        int same = 0;
        while (masks[same] != masks[i]) same++;
        if (same < i)
            memcpy(rows[i], rows[same], sizeof block->fits);
        else
            read_mask(points, masks[i], corner, rows[i]);
    }
}

static void mark_departures(const gmi_points *points, gm_cell corner, uint64_t *rows) {
    const gmi_graph *graph = points->graph;
    const gmi_arc *arcs = graph->departures.items;
    size_t count = graph->departures.count;
    int32_t leave = graph->net.pose_masks[0].leave;
    memset(rows, 0, GMI_BLOCK * sizeof *rows);
    int32_t left = gmi_max(corner.x, 0);
    /* Links are in order of their bands of 16 rows, and then of their columns. */
    for (int32_t band = gmi_max(corner.y, 0) & ~15; count && band < corner.y + GMI_BLOCK;
         band += 16) {
        size_t i = gmi_arcs_from(arcs, count, false, (gm_cell){left, band});
        for (; i < count && arcs[i].from.y < band + 16 && arcs[i].from.x < corner.x + GMI_BLOCK;
             i++) {
            int32_t y = arcs[i].from.y - corner.y;
            if (y >= 0 && y < GMI_BLOCK) rows[y] |= (uint64_t)1 << (arcs[i].from.x - corner.x);
        }
    }
    if (!count || leave == GMI_NONE) return;
    uint64_t allowed[GMI_BLOCK];
    read_mask(points, leave, corner, allowed);
    for (int32_t y = 0; y < GMI_BLOCK; y++) rows[y] &= allowed[y];
}

static void find_jump_points(const gmi_stepper *stepper, gmi_point_block *block,
                             const uint64_t *halts) {
    for (unsigned left = stepper->directions; left; left &= left - 1) {
        int in = gmi_lowest_bit(left);
        gm_cell step = gmi_step(in);
        uint64_t *jumps = memcpy(block->jumps[in], halts, sizeof block->jumps[in]);
        for (unsigned turns = stepper->turns[in]; turns; turns &= turns - 1) {
            int out = gmi_lowest_bit(turns);
            add_forced(block, stepper->bypasses[in][out], out, 1, GMI_INNER, jumps + 1);
        }
        for (int32_t y = 1; y <= GMI_INNER; y++)
            jumps[y] &= block->enters[in][y] & row_beside(block->fits[y - step.y], -step.x) &
                        GMI_INNER_BITS;
    }
}

static void find_passes(const gmi_stepper *stepper, gmi_point_block *block) {
    for (int direction = 0; direction < GMI_DIRECTIONS;
         direction += stepper->has_diagonals ? 2 : 4) {
        uint64_t *passes = block->passes[direction / 2];
        for (int32_t y = 0; y < GMI_BLOCK; y++)
            passes[y] = block->enters[direction][y] & ~block->jumps[direction][y];
        if (direction % 4) gmi_transpose_block(passes);
    }
}

/* Jumps pay for each choice of way, and tiles for each area. A maze has many corners but few
 * choices, so what counts is the obstacles that can be passed on either side. By Euler's formula
 * they number about the pairs of neighbours, less the positions and the squares of four. */
static int32_t count_obstacles(const gmi_point_block *block) {
    int32_t obstacles = 0;
    for (int32_t y = 1; y <= GMI_INNER; y++) {
        uint64_t from_west = block->enters[GMI_EAST][y] & block->fits[y] << 1;
        uint64_t from_north = block->enters[GMI_SOUTH][y] & block->fits[y - 1];
        uint64_t squares =
            from_west & from_north & from_north << 1 & block->enters[GMI_EAST][y - 1];
        obstacles += gmi_count_bits(from_west & ~squares & GMI_INNER_BITS) -
                     gmi_count_bits(block->fits[y] & ~from_north & GMI_INNER_BITS);
    }
    return obstacles;
}

static int32_t count_inner_bits(const uint64_t *rows) {
    int32_t count = 0;
    for (int32_t y = 1; y <= GMI_INNER; y++) count += rows[y] ? gmi_count_bits(rows[y]) : 0;
    return count;
}

/* In dense noise the obstacles merge, and sealed pockets cancel the rest in that count. What tells
 * it from a maze is the many places where two walls meet only at a corner. */
static int32_t count_contacts(const gmi_point_block *block) {
    uint64_t contacts[GMI_BLOCK];
    for (int32_t y = 1; y <= GMI_INNER; y++) {
        uint64_t row = block->fits[y];
        uint64_t changes = row ^ block->fits[y - 1];
        contacts[y] = (row ^ row << 1) & changes & changes << 1 & GMI_INNER_BITS;
    }
    return count_inner_bits(contacts);
}

/* Tiles have a special kernel for four directions. A block at the map's edge may be a sliver. */
static bool is_crowded(const gmi_points *points, int32_t obstacles, gm_cell corner) {
    enum { AREA_PER_OBSTACLE = 160, AREA_WITHOUT_DIAGONALS = 480, FEW_OBSTACLES = 3 };
    const gmi_network *net = &points->graph->net;
    int32_t area =
        gmi_min(net->width - corner.x, GMI_INNER) * gmi_min(net->height - corner.y, GMI_INNER);
    return obstacles > FEW_OBSTACLES &&
           obstacles *
                   (points->stepper.has_diagonals ? AREA_PER_OBSTACLE : AREA_WITHOUT_DIAGONALS) >
               area;
}

static bool is_speckled(const gmi_points *points, const gmi_point_block *block, gm_cell corner) {
    enum { CELLS_PER_SPECK = 16 };
    const gmi_network *net = &points->graph->net;
    uint64_t columns = gmi_bit_span(1, gmi_min(net->width - 1 - corner.x, GMI_INNER));
    int32_t rows = gmi_min(net->height - 1 - corner.y, GMI_INNER);
    int32_t left = CELLS_PER_SPECK * block->obstacles;
    for (int32_t y = 1; y <= rows && left > 0; y++)
        left -= gmi_count_bits(~block->fits[y] & columns);
    return left > 0;
}

static gm_cell block_of_slot(const gmi_block_grid *grid, size_t index) {
    return (gm_cell){(int32_t)index % grid->area.width + grid->area.x,
                     (int32_t)index / grid->area.width + grid->area.y};
}

const gmi_point_block *gmi_points_fill(gmi_points *points, gmi_block *const *slot) {
    static const gmi_point_block walls = {.price = 1};
    gm_cell at = block_of_slot(&points->grid, (size_t)(slot - points->grid.blocks));
    gm_cell corner = {at.x * GMI_INNER - 1, at.y * GMI_INNER - 1};
    if (!gmi_map_has(points->graph->scene->map, corner.x + 1, corner.y + 1)) return &walls;
    gmi_point_block *block = (gmi_point_block *)gmi_blocks_claim(
        &points->grid, at.x, at.y, sizeof *block + bytes_of_prices(points), sizeof(gmi_block));
    points->failed |= !block;
    if (!block) return &walls;

    uint64_t halts[GMI_BLOCK]; /* jump points for every way in */
    block->era = gmi_points_era(points);
    read_masks(points, block, corner);
    mark_departures(points, corner, block->links);
    memcpy(halts, block->links, sizeof halts);
    read_prices(points, block, corner, halts);
    find_jump_points(&points->stepper, block, halts);
    find_passes(&points->stepper, block);
    block->obstacles = count_obstacles(block);
    block->is_speckled = is_speckled(points, block, corner);
    block->obstacles += count_inner_bits(halts) / HALTS_TO_AN_OBSTACLE;
    block->is_crowded = is_crowded(
        points, gmi_max(block->obstacles, count_contacts(block) / CONTACTS_TO_AN_OBSTACLE), corner);
    return block;
}

/* Links are no part of the masks, so the cache invalidates nothing when they change. */
static void invalidate_changed_links(gmi_points *points) {
    gmi_block_grid *grid = &points->grid;
    for (const gmi_block *head = grid->first; head; head = head->next) {
        if (grid->blocks[head->index] != head) continue;
        gm_cell at = block_of_slot(grid, head->index);
        gm_cell corner = {at.x * GMI_INNER - 1, at.y * GMI_INNER - 1};
        gm_rect middle = {corner.x + GMI_BLOCK / 2, corner.y + GMI_BLOCK / 2, 1, 1};
        uint64_t links[GMI_BLOCK];
        mark_departures(points, corner, links);
        if (memcmp(links, ((const gmi_point_block *)head)->links, sizeof links) != 0)
            gmi_blocks_invalidate(grid, middle, 0);
    }
}

bool gmi_points_adopt(gmi_points *points, gmi_cache *cache) {
    gmi_lowered *forward = &cache->lowered[0];
    if (points->version == forward->version) return points->is_stepper;
    double straight = points->stepper.straight;
    double diagonal = points->stepper.diagonal;
    points->allocator = cache->scene.allocator;
    points->graph = &forward->graph;
    points->is_stepper = gmi_stepper_of(&forward->graph.net, &points->stepper);
    if (points->is_stepper && points->mask_version == forward->mask_version &&
        points->stepper.straight == straight && points->stepper.diagonal == diagonal) {
        invalidate_changed_links(points);
    } else {
        gmi_blocks_drop(&points->grid);
        points->generation++;
    }
    points->version = forward->version;
    points->mask_version = forward->mask_version;
    return points->is_stepper;
}
