/* inflate.c: Nav2's inflation, on exact distances between cells' centres.
 *
 * The distances come from Meijster's transform: first along each column, then along each row as the
 * lower envelope of one parabola a column. So the time does not grow with the radius. */
#include "map/inflate.h"

#include "base/error.h"
#include "map/draft.h"

#include <math.h>

enum { MOST_REACH = 1024, DEAREST_LEVEL = 252 };

void gmi_inflation_free(const gm_allocator *allocator, gmi_inflation *inflation) {
    if (!inflation) return;
    gm_map_free(inflation->plain);
    gmi_release(allocator, inflation->levels);
    gmi_release(allocator, inflation);
}

static gm_rect widen_on_map(const gm_map *map, gm_rect area, int32_t by) {
    int32_t left = gmi_max(area.x - by, 0);
    int32_t top = gmi_max(area.y - by, 0);
    return (gm_rect){left, top, gmi_min(area.x + area.width + by, map->width) - left,
                     gmi_min(area.y + area.height + by, map->height) - top};
}

typedef struct distances {
    const gmi_inflation *inflation;
    gm_rect area;     /* whose walls count */
    uint16_t *gaps;   /* to the nearest wall in the same column, but at most reach + 1 */
    int32_t *columns; /* the envelope: each parabola's column, */
    int32_t *starts;  /* and where it begins to be the lowest */
    uint8_t *levels;  /* of one row */
} distances;

static void measure_columns(const distances *job, int32_t layer) {
    const gm_map *plain = job->inflation->plain;
    int32_t far = job->inflation->reach + 1;
    int32_t width = job->area.width;
    uint16_t *row = job->gaps;
    for (int32_t y = 0; y < job->area.height; y++, row += width) {
        const uint64_t *open =
            gmi_map_open_plane(plain, layer) + (size_t)(job->area.y + y) * plain->row_words;
        for (int32_t i = 0; i < width; i++) {
            uint32_t x = (uint32_t)(job->area.x + i);
            int32_t gap = y ? gmi_min(row[i - width] + 1, far) : far;
            row[i] = (uint16_t)(open[x / 64] >> x % 64 & 1 ? gap : 0);
        }
    }
    for (row -= width; row > job->gaps; row -= width)
        for (int32_t i = 0; i < width; i++)
            row[i - width] = (uint16_t)gmi_min(row[i - width], row[i] + 1);
}

static int64_t wall_square(const uint16_t *gaps, int64_t column, int64_t x) {
    return (x - column) * (x - column) + (int64_t)gaps[column] * gaps[column];
}

static void measure_row(const distances *job, int32_t y) {
    const uint16_t *gaps = job->gaps + (size_t)y * (size_t)job->area.width;
    int32_t far = job->inflation->reach + 1;
    int32_t top = -1;
    for (int32_t x = 0; x < job->area.width; x++) {
        if (gaps[x] == far) continue;
        while (top >= 0 && wall_square(gaps, job->columns[top], job->starts[top]) >
                               wall_square(gaps, x, job->starts[top]))
            top--;
        int64_t start = 0;
        if (top >= 0)
            start = 1 + (wall_square(gaps, x, 0) - wall_square(gaps, job->columns[top], 0)) /
                            (2 * (int64_t)(x - job->columns[top]));
        if (start >= job->area.width) continue;
        job->columns[++top] = x;
        job->starts[top] = (int32_t)start;
    }
    memset(job->levels, 0, (uint32_t)job->area.width);
    for (int32_t end = job->area.width; top >= 0; end = job->starts[top--]) {
        int32_t column = job->columns[top];
        for (int32_t x = gmi_max(job->starts[top], column - far); x < gmi_min(end, column + far);
             x++) {
            int64_t square = wall_square(gaps, column, x);
            if (square < (int64_t)far * far) job->levels[x] = job->inflation->levels[square];
        }
    }
}

static gm_status draft_inflated_cell(gmi_cell_draft *draft, const gmi_inflation *inflation,
                                     size_t cell, int32_t level, gm_error *error) {
    const gmi_kind *kind = &inflation->plain->kinds[inflation->plain->cells[cell]];
    double cost = gmi_map_cost(inflation->plain, cell);
    if (!level || cost == GM_WALL) return gmi_draft_add(draft, kind, cost, error);
    /* Costs of up to three decimals are summed exactly. */
    double extra = cost * inflation->settings.weight * level / DEAREST_LEVEL;
    double thousandths = round((cost + extra) * 1000);
    if (thousandths > cost * 1000) cost = fmin(thousandths / 1000, GM_MAX_COST);
    return gmi_draft_add(draft, kind, cost, error);
}

static gm_status draft_inflated_layer(gmi_cell_draft *draft, const distances *job, int32_t layer,
                                      gm_error *error) {
    const gm_map *plain = job->inflation->plain;
    gm_rect area = draft->area;
    const uint8_t *levels = job->levels + (area.x - job->area.x);
    measure_columns(job, layer);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        measure_row(job, y - job->area.y);
        size_t first = gmi_map_index_in(plain, area.x, y, layer);
        const uint8_t *cells = plain->cells + first;
        for (int32_t x = 0, end = 0; x < area.width; x = end) {
            gm_status status =
                draft_inflated_cell(draft, job->inflation, first + (size_t)x, levels[x], error);
            if (status != GM_OK) return status;
            int32_t most = plain->kinds[cells[x]].own_cost ? x + 1 : area.width;
            end = x + 1;
            while (end < most && cells[end] == cells[x] && levels[end] == levels[x]) end++;
            gmi_draft_repeat(draft, (size_t)(end - x - 1));
        }
    }
    return GM_OK;
}

static gm_status draft_inflated(gmi_cell_draft *draft, const void *job, gm_error *error) {
    gm_status status = GM_OK;
    for (int32_t layer = draft->layers.first; status == GM_OK && layer < draft->layers.end; layer++)
        status = draft_inflated_layer(draft, job, layer, error);
    return status;
}

gm_status gmi_inflate_near(gm_map *map, const gmi_inflation *inflation, gm_rect *area,
                           gmi_layer_range layers, gm_error *error) {
    const gm_allocator *allocator = &map->allocator;
    *area = widen_on_map(map, *area, inflation->reach);
    distances job = {.inflation = inflation, .area = widen_on_map(map, *area, inflation->reach)};
    size_t width = (size_t)job.area.width;
    job.gaps = gmi_allocate(allocator, width * (size_t)job.area.height, sizeof *job.gaps);
    job.columns = gmi_allocate(allocator, width, sizeof *job.columns);
    job.starts = gmi_allocate(allocator, width, sizeof *job.starts);
    job.levels = gmi_allocate(allocator, width, 1);
    gm_status status = job.gaps && job.columns && job.starts && job.levels
                           ? gmi_redraw(map, *area, layers, draft_inflated, &job, NULL, error)
                           : GMI_NO_MEMORY(error);
    gmi_release(allocator, job.gaps);
    gmi_release(allocator, job.columns);
    gmi_release(allocator, job.starts);
    gmi_release(allocator, job.levels);
    return status;
}

static gm_status check_inflation(const gm_inflation *settings, gm_error *error) {
    const double values[] = {settings->radius, settings->inscribed, fabs(settings->decay),
                             settings->weight};
    const char *const names[] = {"radius", "inscribed radius", "decay", "weight"};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (!(values[i] >= 0 && values[i] <= GM_MAX_COST))
            return GMI_FAIL(error, GM_BAD_INPUT, "the inflation's %s must be a number, 0 or more",
                            names[i]);
    if (settings->radius > MOST_REACH || settings->inscribed > MOST_REACH)
        return GMI_FAIL(error, GM_TOO_LARGE, "the inflation's radius is over the limit of %d cells",
                        MOST_REACH);
    return GM_OK;
}

static void fill_levels(gmi_inflation *inflation, double radius, size_t count) {
    const gm_inflation *settings = &inflation->settings;
    const double slack = 1e-9; /* metres over a resolution may fall just short of a whole number */
    double decay =
        settings->decay >= 0 ? settings->decay : 3 / fmax(radius - settings->inscribed, slack);
    for (size_t square = 0; square < count; square++) {
        double distance = sqrt((double)square);
        double beyond = distance - settings->inscribed;
        double level = DEAREST_LEVEL * exp(-decay * fmax(beyond, 0)) + slack;
        inflation->levels[square] = distance <= radius + slack ? (uint8_t)level : 0;
    }
}

/* The plain map takes only the cells, so that its edits are the cheap part. */
static gmi_inflation *make_inflation(const gm_map *map, const gm_inflation *settings) {
    gmi_inflation *made = gmi_allocate_zeroed(&map->allocator, 1, sizeof *made);
    if (!made) return NULL;
    double radius = settings->radius > 0 ? fmax(settings->radius, settings->inscribed) : 0;
    made->settings = *settings;
    made->reach = (int32_t)ceil(radius);
    size_t count = (size_t)(made->reach + 1) * (size_t)(made->reach + 1);
    made->levels = gmi_allocate(&map->allocator, count, 1);
    gm_map cells_alone = *(map->inflation ? map->inflation->plain : map);
    cells_alone.heights = NULL;
    cells_alone.fences[0] = cells_alone.fences[1] = NULL;
    cells_alone.fence_count = cells_alone.links.count = cells_alone.link_layers.count = 0;
    made->plain = gmi_map_copy(&cells_alone, &map->allocator);
    if (!made->levels || !made->plain) {
        gmi_inflation_free(&map->allocator, made);
        return NULL;
    }
    fill_levels(made, radius, count);
    return made;
}

gm_status gm_map_inflate(gm_map *map, const gm_inflation *inflation, gm_error *error) {
    gm_inflation settings = gm_inflation_defaults();
    gm_status status = gmi_begin_edit(map, error);
    if (status == GM_OK)
        status = gmi_read_sized(&settings, sizeof settings, inflation, "gm_inflation", error);
    if (status == GM_OK) status = check_inflation(&settings, error);
    if (status != GM_OK) return status;
    gmi_inflation *made = make_inflation(map, &settings);
    if (!made) return GMI_NO_MEMORY(error);
    gm_rect all = {0, 0, map->width, map->height};
    status = gmi_inflate_near(map, made, &all, gmi_layers_of(map, GM_EVERY_LAYER), error);
    if (status == GM_OK) {
        gmi_inflation_free(&map->allocator, map->inflation);
        map->inflation = made->reach ? made : NULL;
        gmi_log_edit(map, all, (gmi_edit_note){.kind = GMI_EDIT_CELLS, .layer = GM_EVERY_LAYER});
    }
    if (made != map->inflation) gmi_inflation_free(&map->allocator, made);
    return status;
}
