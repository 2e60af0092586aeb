/* corners.c: follows, once for the whole map, every scan that a search could make.
 *
 * One thing differs from a search: a sweep ends at any corner, and that corner carries it on. So
 * the corners along a slanting wall share their rays, where each would repeat the next one's. */
#include "search/hierarchy/corners.h"

void gmi_survey_release(gmi_survey *survey) {
    const gm_allocator *allocator = survey->points->allocator;
    gmi_release(allocator, survey->rows);
    gmi_release(allocator, survey->scan.found.items);
    gmi_release(allocator, survey->corners.items);
    gmi_release(allocator, survey->untraced.items);
    gmi_release(allocator, survey->spans.items);
}

static gmi_corner_row *corner_row(const gmi_survey *survey, gmi_location where) {
    return survey->rows + (where.slot - survey->points->grid.blocks) * GMI_BLOCK + where.y;
}

static uint32_t corner_at(const gmi_survey *survey, gmi_location where) {
    const gmi_corner_row *row = corner_row(survey, where);
    if (!(row->bits >> where.x & 1)) return GMI_NO_CORNER;
    return row->first + (uint32_t)gmi_count_bits(row->bits << (GMI_BLOCK - where.x));
}

static gm_cell cell_after(gm_cell cell, int direction, int32_t steps) {
    return (gm_cell){cell.x + gmi_step(direction).x * steps,
                     cell.y + gmi_step(direction).y * steps};
}

static unsigned ways_in_of(gmi_points *points, gm_cell cell) {
    gmi_location where = gmi_locate(points, cell);
    const gmi_point_block *block = gmi_block_at(points, where);
    unsigned ways = 0;
    for (unsigned left = points->stepper.directions; left; left &= left - 1)
        if (gmi_bit_at(block->jumps[gmi_lowest_bit(left)], where)) ways |= left & -left;
    return ways;
}

static void add_corner(gmi_survey *survey, gm_cell cell) {
    enum { CORNERS_PER_SCAN = 17 };
    gmi_points *points = survey->points;
    gmi_corner corner = {cell, 0, 0};
    for (unsigned left = ways_in_of(points, cell); left; left &= left - 1)
        corner.wanted |= (uint8_t)gmi_points_ways_out(points, cell, gmi_lowest_bit(left));
    if (survey->corners.count % CORNERS_PER_SCAN == 0) {
        survey->failed |= !gmi_scan_from(points, cell, corner.wanted, INT32_MAX, &survey->scan);
        survey->scans++;
        survey->sightings += survey->scan.found.count;
    }
    survey->failed |=
        !GMI_PUSH(points->allocator, survey->untraced, (uint32_t)survey->corners.count) ||
        !GMI_PUSH(points->allocator, survey->corners, corner);
}

void gmi_survey_block(gmi_survey *survey, int32_t x, int32_t y) {
    gmi_points *points = survey->points;
    gm_rect area = points->grid.area;
    if (!survey->rows)
        survey->rows = gmi_allocate(points->allocator, (size_t)area.width * (size_t)area.height,
                                    GMI_BLOCK * sizeof *survey->rows);
    gm_cell first = {x * GMI_INNER, y * GMI_INNER};
    gmi_location where = gmi_locate(points, first);
    const gmi_point_block *block = gmi_block_at(points, where);
    survey->failed |= !survey->rows || points->failed;
    survey->obstacles += gmi_max(block->obstacles, 0);
    for (; where.y <= GMI_INNER && !survey->failed; where.y++, first.y++) {
        uint64_t bits = 0;
        for (unsigned left = points->stepper.directions; left; left &= left - 1)
            bits |= block->jumps[gmi_lowest_bit(left)][where.y];
        *corner_row(survey, where) = (gmi_corner_row){bits, (uint32_t)survey->corners.count};
        for (; bits; bits &= bits - 1)
            add_corner(survey, (gm_cell){first.x + gmi_lowest_bit(bits) - 1, first.y});
    }
}

/* Lists a corner for the positions from `first` to `last` steps along a line. */
static void add_spans(gmi_survey *survey, uint32_t corner, gm_cell from, int direction,
                      int32_t first, int32_t last) {
    const gmi_hierarchy *index = survey->index;
    /* Spans are laid toward growing x, or for columns growing y. */
    int onward = direction % 4 == 3 ? 7 : direction % 4;
    gm_cell cell = cell_after(from, direction, direction == onward ? first : last);
    for (int32_t left = last - first + 1; left > 0;) {
        gmi_line_place place = gmi_line_place_of(index->width, index->height, direction % 4, cell);
        int32_t count = gmi_min(left, GMI_STRETCH - (int32_t)place.offset);
        gmi_placed_span span = {(uint32_t)place.stretch,
                                corner << 8 | place.offset << 4 | (place.offset + count - 1)};
        survey->failed |= !GMI_PUSH(survey->points->allocator, survey->spans, span);
        cell = cell_after(cell, onward, count);
        left -= count;
    }
}

/* From how many steps back a ray or a sweep arrives at a position, without ending on the way. */
static int32_t steps_before(gmi_points *points, gm_cell cell, int direction) {
    gm_cell step = gmi_step(direction);
    for (int32_t steps = 0;; steps++, cell = cell_after(cell, direction, -1)) {
        gmi_location where = gmi_locate(points, cell);
        const gmi_point_block *block = gmi_block_at(points, where);
        if ((steps && gmi_bit_at(block->jumps[direction], where)) ||
            !gmi_bit_at(block->enters[direction], where) ||
            !(block->fits[where.y - step.y] >> (where.x - step.x) & 1))
            return steps;
    }
}

/* Lists a corner for the positions whose scan finds it. */
static void trace_ways_in(gmi_survey *survey, uint32_t corner, gm_cell cell) {
    gmi_points *points = survey->points;
    for (unsigned left = ways_in_of(points, cell); left; left &= left - 1) {
        int in = gmi_lowest_bit(left);
        int32_t steps = steps_before(points, cell, in);
        if (gmi_sweeps(&points->stepper, in)) {
            add_spans(survey, corner, cell, in ^ 4, 1, steps);
            continue;
        }
        for (; steps; steps--) {
            gm_cell turn = cell_after(cell, in, -steps);
            unsigned halting = ways_in_of(points, turn);
            for (int side = 0; side < 2; side++) {
                int sweep = gmi_side_of(&points->stepper, in, side);
                int32_t before = halting >> sweep & 1 ? 0 : steps_before(points, turn, sweep);
                add_spans(survey, corner, turn, sweep ^ 4, side, before);
            }
        }
    }
}

static void add_direct_road(gmi_survey *survey, uint32_t from, uint32_t to) {
    const gmi_corner *corners = survey->corners.items;
    uint32_t weight = gmi_open_weight(survey->index, corners[from].cell, corners[to].cell);
    survey->failed |=
        !gmi_contraction_join(survey->graph, from, (gmi_road){to, weight, GMI_FROM_HERE});
}

/* The corner is listed for the ray's positions from `first` steps on. */
static void trace_corner_ray(gmi_survey *survey, uint32_t corner, gm_cell from, int direction,
                             int32_t first) {
    gmi_ray_end end = gmi_scan_ray(survey->points, from, direction, INT32_MAX);
    add_spans(survey, corner, from, direction, first, end.steps - end.is_found);
    if (!end.is_found) return;
    gmi_location where = gmi_locate(survey->points, cell_after(from, direction, end.steps));
    add_direct_road(survey, corner, corner_at(survey, where));
}

static void trace_corner_sweep(gmi_survey *survey, uint32_t corner, gm_cell cell, int direction) {
    gmi_points *points = survey->points;
    uint32_t met = GMI_NO_CORNER;
    while (met == GMI_NO_CORNER) {
        cell = cell_after(cell, direction, 1);
        gmi_location where = gmi_locate(points, cell);
        if (!gmi_bit_at(gmi_block_at(points, where)->enters[direction], where)) return;
        met = corner_at(survey, where);
        for (int side = 0; side < 2 && met == GMI_NO_CORNER; side++)
            trace_corner_ray(survey, corner, cell, gmi_side_of(&points->stepper, direction, side),
                             side);
    }
    add_direct_road(survey, corner, met);
    gmi_corner *next = &survey->corners.items[met];
    bool was_traced = next->wanted == next->traced;
    next->wanted |= points->stepper.natural[direction];
    if (was_traced && next->wanted != next->traced)
        survey->untraced.items[survey->untraced.count++] = met;
}

void gmi_survey_trace(gmi_survey *survey) {
    uint32_t index = survey->untraced.items[--survey->untraced.count];
    gmi_corner *corner = &survey->corners.items[index];
    unsigned ways = corner->wanted & ~corner->traced;
    if (!corner->traced) {
        trace_ways_in(survey, index, corner->cell);
        add_spans(survey, index, corner->cell, GMI_EAST, 0, 0);
    }
    corner->traced = corner->wanted;
    for (; ways; ways &= ways - 1) {
        int out = gmi_lowest_bit(ways);
        if (gmi_sweeps(&survey->points->stepper, out))
            trace_corner_sweep(survey, index, corner->cell, out);
        else
            trace_corner_ray(survey, index, corner->cell, out, 1);
    }
}
