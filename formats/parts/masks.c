/* masks.c: Nav2's filter masks, laid over the map by their own origin and resolution.
 *
 * A mask is read as any map is, and its occupancy, 0 to 100, is told from its cells. Each cell of
 * the map takes the highest occupancy that overlaps it, so that a thin zone is never lost. */
#include "parts/parts.h"

#include <math.h>

enum { OCCUPIED = 100 };

/* A map of terrain may have costs that stand for no occupancy. */
static bool is_occupancy(gm_kind kind) {
    return kind.cost == GM_WALL || (kind.cost >= 1 && kind.cost <= 2);
}

static uint8_t occupancy_of(gm_kind kind) {
    return kind.cost == GM_WALL ? OCCUPIED : (uint8_t)round((kind.cost - 1) * OCCUPIED);
}

/* How one axis of the map lies on the mask's, in the mask's cells. */
typedef struct axis {
    double offset, scale;
    int32_t length;
} axis;

/* A hair is taken off each end, so that edges which should meet do not overlap. */
static void overlap(axis along, int32_t cell, int32_t range[2]) {
    double hair = 1e-4 * fmin(along.scale, 1);
    double low = floor(along.offset + cell * along.scale + hair);
    double high = ceil(along.offset + (cell + 1) * along.scale - hair);
    range[0] = (int32_t)fmin(fmax(low, 0), along.length);
    range[1] = (int32_t)fmin(fmax(high, range[0]), along.length);
}

static bool find_axes(const gmf_reader *reader, gmf_reader *part, axis *across, axis *up) {
    const gm_frame *own = &reader->file->frame;
    const gm_frame *mask = &part->file->frame;
    *across = (axis){0, 1, part->stack.width};
    *up = (axis){0, 1, part->stack.height};
    if (own->resolution > 0 && mask->resolution > 0) {
        across->scale = up->scale = own->resolution / mask->resolution;
        across->offset = (own->origin.x - mask->origin.x) / mask->resolution;
        up->offset = (own->origin.y - mask->origin.y) / mask->resolution;
        return true;
    }
    return (across->length == own->width && up->length == own->height) ||
           GMF_FAIL(part,
                    "the mask is %s and the map is %s, and to align them both need a resolution",
                    gmf_size_text(part, across->length, up->length).text,
                    gmf_size_text(part, own->width, own->height).text);
}

/* The occupancy of each cell of the map, in the part's scratch. */
static uint8_t *resample(const gmf_reader *reader, gmf_reader *part) {
    const gm_frame *own = &reader->file->frame;
    axis across;
    axis up;
    if (part->stack.count > 1) return (void)GMF_FAIL(part, "a mask has one layer"), NULL;
    if (!find_axes(reader, part, &across, &up)) return NULL;
    uint8_t *cells = gmf_allocate_zeroed(part, (size_t)own->width, (size_t)own->height);
    bool flipped = reader->file->y_down && part->file->frame.resolution > 0;
    bool met = false;
    for (int32_t y = 0; cells && y < own->height; y++) {
        int32_t rows[2];
        overlap(up, flipped ? y : own->height - 1 - y, rows);
        for (int32_t x = 0; x < own->width; x++) {
            int32_t columns[2];
            overlap(across, x, columns);
            uint8_t *cell = &cells[(size_t)y * (size_t)own->width + (size_t)x];
            for (int32_t row = rows[0]; row < rows[1]; row++) {
                for (int32_t column = columns[0]; column < columns[1]; column++) {
                    gm_kind kind = gm_map_cell(gmf_last_map(part), column, up.length - 1 - row);
                    if (!is_occupancy(kind))
                        return (void)GMF_FAIL(part, "the mask has terrain, not occupancy"), NULL;
                    uint8_t found = occupancy_of(kind);
                    if (found > *cell) *cell = found;
                    met = true;
                }
            }
        }
    }
    if (cells && !met)
        return (void)GMF_FAIL(part, "by its origin and resolution the mask misses the map"), NULL;
    return cells;
}

static gm_patch whole_map(const gmf_reader *reader, const uint8_t *mask) {
    gm_patch patch = gm_patch_defaults();
    patch.area = (gm_rect){0, 0, reader->stack.width, reader->stack.height};
    patch.mask = mask;
    patch.spare_walls = true;
    return patch;
}

typedef double pricer(double cost, int occupancy);

/* Reprices the cells whose occupancy is neither 0 nor full. */
static bool reprice(gmf_reader *reader, gmf_reader *part, const uint8_t *cells, pricer *price) {
    size_t width = (size_t)reader->stack.width;
    size_t count = width * (size_t)reader->stack.height;
    size_t first = 0;
    while (first < count && cells[first] % OCCUPIED == 0) first++;
    if (first == count) return true;
    uint8_t *mask = gmf_allocate(part, count, 1);
    double *costs = mask ? gmf_allocate(part, count, sizeof *costs) : NULL;
    if (!costs) return false;
    gm_patch patch = whole_map(reader, mask);
    patch.costs = costs;
    patch.keep_symbols = true;
    gm_map *map = reader->file->map;
    for (patch.layer = 0; patch.layer < reader->stack.count; patch.layer++) {
        for (size_t i = 0; i < count; i++) {
            mask[i] = cells[i] % OCCUPIED != 0;
            costs[i] = 1;
            if (!mask[i]) continue;
            gm_kind kind =
                gm_map_cell_in(map, (int32_t)(i % width), (int32_t)(i / width), patch.layer);
            costs[i] = price(kind.cost, cells[i]);
        }
        if (!gmf_core_did(part, gm_map_paste(map, &patch, &part->error))) return false;
    }
    return true;
}

static double at_least_the_masks(double cost, int occupancy) {
    return fmax(cost, (OCCUPIED + occupancy) / (double)OCCUPIED);
}

static bool take_keepout(gmf_reader *reader, gmf_reader *part) {
    uint8_t *cells = resample(reader, part);
    if (!cells || !reprice(reader, part, cells, at_least_the_masks)) return false;
    for (size_t i = 0; i < (size_t)reader->stack.width * (size_t)reader->stack.height; i++)
        cells[i] = cells[i] == OCCUPIED;
    gm_kind zone = {"keepout", GM_WALL, GM_NO_DIRECTION};
    gm_patch patch = whole_map(reader, cells);
    patch.kinds = &zone;
    patch.kind_count = 1;
    GMF_RULE(reader, "; the keep-out mask's occupied cells are walls");
    return gmf_core_did(part, gm_map_paste(reader->file->map, &patch, &part->error));
}

/* The time that the cell takes at the reduced speed, in thousandths so that sums stay exact. */
static double slowed(double cost, int occupancy) {
    return fmax(cost, round(cost * 1000 * OCCUPIED / (OCCUPIED - occupancy)) / 1000);
}

static bool take_speeds(gmf_reader *reader, gmf_reader *part) {
    uint8_t *cells = resample(reader, part);
    if (!cells) return false;
    bool stops = false;
    const uint8_t *cell = cells;
    for (int32_t y = 0; y < reader->stack.height; y++)
        for (int32_t x = 0; x < reader->stack.width; x++)
            stops |= *cell++ == OCCUPIED && gm_map_cell(reader->file->map, x, y).cost != GM_WALL;
    if (stops)
        gmf_note(part, "its fully occupied cells set no limit, as in Nav2; {keepout} makes walls");
    GMF_RULE(reader, "; the speed mask's occupancy is the share of speed that is lost");
    return reprice(reader, part, cells, slowed);
}

bool gmf_add_masks(gmf_reader *reader) {
    const char *paths[] = {reader->options.keepout, reader->options.speed_mask};
    gmf_part_user *const users[] = {take_keepout, take_speeds};
    for (size_t i = 0; i < GMF_COUNT(paths); i++) {
        gmf_reader part = {.options = gmf_plain_options(reader), .shape = &reader->stack};
        part.options.unknown = GM_UNKNOWN_FREE; /* Nav2 passes over those cells */
        if (paths[i] && !gmf_use_part(reader, &part, paths[i], users[i])) return false;
    }
    return true;
}
