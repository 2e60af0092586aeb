/* scan.c: rays and sweeps, compiled once for each direction. */
#include "search/jumps/scan.h"

typedef struct scanner {
    gmi_points *points;
    int32_t crossings;
    gmi_sighting *next; /* there is room for a few */
    gm_cell low, high;
} scanner;

GMI_INLINE gmi_ray_end trace_ray(gmi_points *points, gmi_location where,
                                 const gmi_point_block *block, int direction, int32_t crossings) {
    const bool is_vertical = direction % 4;
    const bool is_forward = direction < GMI_WEST;
    const ptrdiff_t stride = (is_vertical ? points->grid.area.width : 1) * (is_forward ? 1 : -1);
    int32_t line = is_vertical ? where.x : where.y;
    int32_t from = is_vertical ? where.y : where.x;
    uint64_t ahead = is_forward ? ~(uint64_t)1 << from : ((uint64_t)1 << from) - 1;
    uint64_t stops = ~block->passes[direction / 2][line] & ahead & GMI_INNER_BITS;
    while (!stops) {
        if (!crossings--) return (gmi_ray_end){is_forward ? GMI_INNER - from : from - 1, true};
        where.slot += stride;
        from += is_forward ? -GMI_INNER : GMI_INNER;
        block = gmi_block_at(points, where);
        stops = ~block->passes[direction / 2][line] & GMI_INNER_BITS;
    }
    int32_t to = is_forward ? gmi_lowest_bit(stops) : gmi_highest_bit(stops);
    bool is_found =
        block->jumps[direction][is_vertical ? to : line] >> (is_vertical ? line : to) & 1;
    return (gmi_ray_end){(is_forward ? to - from : from - to) - !is_found, is_found};
}

GMI_INLINE void widen_box(scanner *job, gm_cell cell, int direction) {
    gm_cell step = gmi_step(direction);
    if (step.x > 0) job->high.x = gmi_max(job->high.x, cell.x);
    if (step.x < 0) job->low.x = gmi_min(job->low.x, cell.x);
    if (step.y > 0) job->high.y = gmi_max(job->high.y, cell.y);
    if (step.y < 0) job->low.y = gmi_min(job->low.y, cell.y);
}

GMI_INLINE void cast_ray(scanner *job, gm_cell cell, gmi_location where,
                         const gmi_point_block *block, int direction) {
    gmi_ray_end end = trace_ray(job->points, where, block, direction, job->crossings);
    cell.x += gmi_step(direction).x * end.steps;
    cell.y += gmi_step(direction).y * end.steps;
    widen_box(job, cell, direction);
    *job->next = (gmi_sighting){cell, direction};
    job->next += end.is_found;
}

/* Room for a sweep across one block, and the rays from the origin. */
static bool make_room(scanner *job, gmi_scan *scan) {
    scan->found.count = (size_t)(job->next - scan->found.items);
    if (!GMI_RESERVE(job->points->allocator, scan->found, scan->found.count + 4 * GMI_BLOCK))
        job->points->failed = true;
    job->next = scan->found.items + scan->found.count;
    return !job->points->failed;
}

GMI_INLINE void cast_sweep(scanner *job, gmi_scan *scan, gm_cell cell, int direction) {
    const gm_cell step = gmi_step(direction);
    const int side = direction % 2 ? 1 : 2;
    for (int32_t crossings = job->crossings; make_room(job, scan); crossings--) {
        gmi_location where = gmi_locate(job->points, (gm_cell){cell.x + step.x, cell.y + step.y});
        const gmi_point_block *block = gmi_block_at(job->points, where);
        int32_t steps = step.y > 0 ? GMI_INNER + 1 - where.y : where.y;
        if (step.x) steps = gmi_min(steps, step.x > 0 ? GMI_INNER + 1 - where.x : where.x);
        for (; steps; steps--, where.x += step.x, where.y += step.y) {
            if (!gmi_bit_at(block->enters[direction], where)) return;
            cell = (gm_cell){cell.x + step.x, cell.y + step.y};
            widen_box(job, cell, direction);
            if (gmi_bit_at(block->jumps[direction], where) || crossings < 0) {
                *job->next++ = (gmi_sighting){cell, direction};
                return;
            }
            cast_ray(job, cell, where, block, (direction + side) % GMI_DIRECTIONS);
            cast_ray(job, cell, where, block, (direction + GMI_DIRECTIONS - side) % GMI_DIRECTIONS);
        }
    }
}

bool gmi_scan_from(gmi_points *points, gm_cell origin, unsigned ways, int32_t crossings,
                   gmi_scan *scan) {
    if (!GMI_RESERVE(points->allocator, scan->found, 4 * GMI_BLOCK)) return false;
    scanner job = {points, crossings, scan->found.items, origin, origin};
    gmi_location where = gmi_locate(points, origin);
    const gmi_point_block *block = gmi_block_at(points, where);
    if (ways >> GMI_EAST & 1) cast_ray(&job, origin, where, block, GMI_EAST);
    if (ways >> GMI_WEST & 1) cast_ray(&job, origin, where, block, GMI_WEST);
    if (points->stepper.has_diagonals) {
        if (ways >> GMI_SOUTH & 1) cast_ray(&job, origin, where, block, GMI_SOUTH);
        if (ways >> GMI_NORTH & 1) cast_ray(&job, origin, where, block, GMI_NORTH);
        if (ways >> 1 & 1) cast_sweep(&job, scan, origin, 1);
        if (ways >> 3 & 1) cast_sweep(&job, scan, origin, 3);
        if (ways >> 5 & 1) cast_sweep(&job, scan, origin, 5);
        if (ways >> 7 & 1) cast_sweep(&job, scan, origin, 7);
    } else {
        if (ways >> GMI_SOUTH & 1) cast_sweep(&job, scan, origin, GMI_SOUTH);
        if (ways >> GMI_NORTH & 1) cast_sweep(&job, scan, origin, GMI_NORTH);
    }
    scan->found.count = (size_t)(job.next - scan->found.items);
    scan->low = job.low;
    scan->high = job.high;
    return !points->failed;
}

gmi_ray_end gmi_scan_ray(gmi_points *points, gm_cell from, int direction, int32_t crossings) {
    gmi_location where = gmi_locate(points, from);
    return trace_ray(points, where, gmi_block_at(points, where), direction, crossings);
}

bool gmi_scan_reaches(gmi_points *points, gm_cell from, gm_cell to) {
    gmi_legs legs = gmi_legs_between(&points->stepper, from, to);
    int sweep = legs.directions[0];
    for (int32_t left = legs.steps[0]; left--;) {
        from = (gm_cell){from.x + gmi_step(sweep).x, from.y + gmi_step(sweep).y};
        gmi_location where = gmi_locate(points, from);
        const gmi_point_block *block = gmi_block_at(points, where);
        if (!gmi_bit_at(block->enters[sweep], where)) return false;
        if (gmi_bit_at(block->jumps[sweep], where)) return !left && !legs.steps[1];
    }
    int32_t steps = legs.steps[1];
    return !steps ||
           gmi_scan_ray(points, from, legs.directions[1], steps / GMI_INNER + 1).steps >= steps;
}
