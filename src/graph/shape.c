/* shape.c: makes, joins and measures sets of runs. */
#include "graph/shape.h"

#include "base/bits.h"

#include <assert.h>

/* There must be room, and the run must not begin before the last one. */
static void append_run(gmi_shape *shape, gmi_run run) {
    assert(shape->items);
    gmi_run *last = shape->count ? &shape->items[shape->count - 1] : NULL;
    if (last && last->y == run.y && run.first <= last->last + 1)
        last->last = gmi_max(last->last, run.last);
    else
        shape->items[shape->count++] = run;
}

bool gmi_shape_of_cells(const gm_allocator *allocator, gmi_shape *shape, const gm_cell *cells,
                        size_t count) {
    shape->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!GMI_RESERVE(allocator, *shape, shape->count + 1)) return false;
        append_run(shape, (gmi_run){cells[i].y, cells[i].x, cells[i].x});
    }
    return true;
}

bool gmi_shape_join(const gm_allocator *allocator, gmi_shape *shape, const gmi_shape *other,
                    gm_cell at) {
    size_t total = shape->count + other->count;
    if (!other->count) return true;
    if (!GMI_RESERVE(allocator, *shape, total)) return false;
    /* Our runs move to the end, where the merge never overtakes them. */
    size_t ours = other->count;
    memmove(shape->items + ours, shape->items, shape->count * sizeof(gmi_run));
    shape->count = 0;
    for (size_t i = 0; i < other->count; i++) {
        gmi_run run = other->items[i];
        run = (gmi_run){run.y + at.y, run.first + at.x, run.last + at.x};
        for (; ours < total; ours++) {
            gmi_run next = shape->items[ours];
            if (next.y > run.y || (next.y == run.y && next.first > run.first)) break;
            append_run(shape, next);
        }
        append_run(shape, run);
    }
    for (; ours < total; ours++) append_run(shape, shape->items[ours]);
    return true;
}

bool gmi_shape_pairs(const gm_allocator *allocator, gmi_shape *pairs, const gmi_shape *whole,
                     bool south) {
    pairs->count = 0;
    if (!GMI_RESERVE(allocator, *pairs, 2 * whole->count)) return false;
    const gmi_run *runs = whole->items;
    size_t below = 0;
    for (size_t i = 0; i < whole->count; i++) {
        gmi_run run = runs[i];
        if (!south) {
            if (run.first < run.last) append_run(pairs, (gmi_run){run.y, run.first, run.last - 1});
            continue;
        }
        while (below < whole->count && (runs[below].y <= run.y || (runs[below].y == run.y + 1 &&
                                                                   runs[below].last < run.first)))
            below++;
        for (size_t j = below;
             j < whole->count && runs[j].y == run.y + 1 && runs[j].first <= run.last; j++)
            append_run(pairs, (gmi_run){run.y, gmi_max(run.first, runs[j].first),
                                        gmi_min(run.last, runs[j].last)});
    }
    return true;
}

gm_rect gmi_shape_box(const gmi_shape *shape) {
    int32_t left = INT32_MAX;
    int32_t right = INT32_MIN;
    for (size_t i = 0; i < shape->count; i++) {
        left = gmi_min(left, shape->items[i].first);
        right = gmi_max(right, shape->items[i].last);
    }
    int32_t top = shape->items[0].y;
    return (gm_rect){left, top, right - left + 1, shape->items[shape->count - 1].y - top + 1};
}
