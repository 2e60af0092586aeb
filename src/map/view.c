/* view.c: casts shadows, one octant at a time, in whole numbers.
 *
 * An octant counts columns away from the eye, and rows from 0 up to the diagonal. The wall in row j
 * of column i hides, in all later columns, the slopes strictly between those of its two outermost
 * corners. A line that only touches a corner goes on, unless another wall meets it there. */
#include "map/view.h"

#include <assert.h>

typedef struct octant {
    gmi_view *view;
    const gm_map *map;
    const uint64_t *open;
    gm_cell out, side; /* from one column to the next, and from one row to the next */
    int32_t last_row;
} octant;

bool gmi_view_reserve(gmi_view *view, const gm_allocator *allocator, const gm_map *map,
                      int32_t reach) {
    view->reach = reach = gmi_min(reach, GM_MAX_SIDE);
    view->is_cast = false;
    view->row_words = (size_t)gmi_min(2 * reach + 1, map->width) / 64 + 1;
    size_t words = view->row_words * (size_t)gmi_min(2 * reach + 1, map->height);
    /* Each shadow between two beams is at least a row wide. */
    size_t beams = (size_t)gmi_min(reach, gmi_min(map->width, map->height)) + 4;
    return GMI_RESERVE(allocator, view->bits, words) &&
           GMI_RESERVE(allocator, view->beams[0], beams) &&
           GMI_RESERVE(allocator, view->beams[1], beams);
}

void gmi_view_release(gmi_view *view, const gm_allocator *allocator) {
    gmi_release(allocator, view->bits.items);
    for (int i = 0; i < 2; i++) gmi_release(allocator, view->beams[i].items);
}

static bool is_flatter(gmi_slope a, gmi_slope b) {
    return (int64_t)a.rise * b.run < (int64_t)b.rise * a.run;
}

static gm_cell octant_cell(const octant *part, int32_t column, int32_t row) {
    return (gm_cell){part->view->eye.x + column * part->out.x + row * part->side.x,
                     part->view->eye.y + column * part->out.y + row * part->side.y};
}

static bool casts_shadow(const octant *part, int32_t column, int32_t row) {
    gm_cell at = octant_cell(part, column, row);
    return row <= part->last_row &&
           !(part->open[(size_t)at.y * part->map->row_words + (size_t)at.x / 64] >> at.x % 64 & 1);
}

static void mark_seen(gmi_view *view, gm_cell at) {
    size_t x = (size_t)(at.x - view->area.x);
    view->bits.items[(size_t)(at.y - view->area.y) * view->row_words + x / 64] |= (uint64_t)1
                                                                                  << x % 64;
}

static void pass_on(gmi_view *view, gmi_beam beam) {
    assert(view->beams[1].count < view->beams[1].capacity);
    view->beams[1].items[view->beams[1].count++] = beam;
}

/* Marks the centres that a beam meets in a column, and passes on what the column's walls leave. */
static void cross_column(const octant *part, int32_t column, gmi_beam beam) {
    int64_t lowest = ((int64_t)beam.low.rise * column + beam.low.run - 1) / beam.low.run;
    int64_t highest = (int64_t)beam.high.rise * column / beam.high.run;
    if (lowest > part->last_row) return;
    for (int32_t row = (int32_t)lowest; row <= highest && row <= part->last_row; row++)
        if (row < column || !casts_shadow(part, column, row - 1) ||
            !casts_shadow(part, column - 1, row))
            mark_seen(part->view, octant_cell(part, column, row));

    int32_t last = gmi_min((int32_t)highest + 1, gmi_min(column, part->last_row));
    for (int32_t row = gmi_max((int32_t)lowest - 1, 0); row <= last; row++) {
        if (!casts_shadow(part, column, row)) continue;
        gmi_slope below = {2 * row - 1, 2 * column + 1};
        gmi_slope above = {2 * row + 1, 2 * column - 1};
        if (!is_flatter(below, beam.high)) break;
        if (is_flatter(above, beam.low)) continue;
        if (!is_flatter(below, beam.low)) pass_on(part->view, (gmi_beam){beam.low, below});
        if (is_flatter(beam.high, above) || casts_shadow(part, column - 1, row + 1)) return;
        beam.low = above;
    }
    pass_on(part->view, beam);
}

/* How many cells of the view lie that way from the eye. */
static int32_t room_toward(const gmi_view *view, gm_cell way) {
    gm_rect area = view->area;
    if (way.x) return way.x > 0 ? area.x + area.width - 1 - view->eye.x : view->eye.x - area.x;
    return way.y > 0 ? area.y + area.height - 1 - view->eye.y : view->eye.y - area.y;
}

static void cast_octant(octant part) {
    gmi_view *view = part.view;
    part.last_row = room_toward(view, part.side);
    view->beams[1].count = 0;
    pass_on(view, (gmi_beam){{0, 1}, {1, 1}});
    for (int32_t column = 1; view->beams[1].count && column <= room_toward(view, part.out);
         column++) {
        size_t count = view->beams[1].count;
        memcpy(view->beams[0].items, view->beams[1].items, count * sizeof(gmi_beam));
        view->beams[1].count = 0;
        for (size_t i = 0; i < count; i++) cross_column(&part, column, view->beams[0].items[i]);
    }
}

void gmi_view_cast(gmi_view *view, const gm_map *map, gm_cell eye, int32_t z) {
    if (view->is_cast && view->eye.x == eye.x && view->eye.y == eye.y && view->z == z) return;
    gm_cell low = {gmi_max(eye.x - view->reach, 0), gmi_max(eye.y - view->reach, 0)};
    view->area = (gm_rect){low.x, low.y, gmi_min(eye.x + view->reach + 1, map->width) - low.x,
                           gmi_min(eye.y + view->reach + 1, map->height) - low.y};
    view->is_cast = true;
    view->eye = eye;
    view->z = z;
    memset(view->bits.items, 0, view->row_words * (size_t)view->area.height * sizeof(uint64_t));
    mark_seen(view, eye);
    for (int i = 0; i < 8; i++) {
        gm_cell across = {i & 1 ? -1 : 1, 0};
        gm_cell down = {0, i & 2 ? -1 : 1};
        cast_octant((octant){view, map, gmi_map_open_plane(map, z), i & 4 ? down : across,
                             i & 4 ? across : down, 0});
    }
}

uint64_t gmi_view_row(const gmi_view *view, gm_cell first) {
    int32_t x = first.x - view->area.x;
    int32_t y = first.y - view->area.y;
    if (y < 0 || y >= view->area.height || x <= -64 || x >= view->area.width) return 0;
    const uint64_t *row = view->bits.items + (size_t)y * view->row_words;
    if (x < 0) return row[0] << -x;
    bool has_next = x % 64 && (size_t)x / 64 + 1 < view->row_words;
    return row[x / 64] >> x % 64 | (has_next ? row[x / 64 + 1] << (64 - x % 64) : 0);
}
