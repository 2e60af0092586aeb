/* shapes.c: the work is done in cells, with x along the lines that a staggered map shifts, so that
 * centres lie at x + 0.5, y + 0.5, and half a cell further on a shifted line. */
#include "tiled/shapes.h"

#include <math.h>
#include <stdlib.h>

/* So that quarter turns and cell borders are exact, and every maths library agrees. */
static double rounded(double value) {
    return round(value * 1e9) / 1e9;
}

gmf_affine gmf_turned(gm_point origin, double degrees) {
    double angle = fmod(degrees, 360) * (3.14159265358979323846 / 180);
    double cosine = rounded(cos(angle));
    double sine = rounded(sin(angle));
    return (gmf_affine){origin, {cosine, sine}, {-sine, cosine}};
}

gmf_affine gmf_compose(gmf_affine second, gmf_affine first) {
    gmf_affine linear = {{0, 0}, second.across, second.down};
    return (gmf_affine){gmf_apply(second, first.origin), gmf_apply(linear, first.across),
                        gmf_apply(linear, first.down)};
}

uint8_t *gmf_plane_flags(gmf_reader *reader, gmf_plane *plane) {
    if (!plane->flags)
        plane->flags = gmf_allocate_zeroed(reader, (size_t)(plane->width * plane->height), 1);
    return plane->flags;
}

/* An isometric map counts both axes of its objects in tile heights. */
gmf_affine gmf_plane_view(const gmf_plane *plane) {
    if (plane->projection != GMF_ISOMETRIC) return gmf_scaled((gm_point){0, 0}, (gm_point){1, 1});
    double slant = plane->tile_size.x / plane->tile_size.y / 2;
    return (gmf_affine){{0, 0}, {slant, 0.5}, {-slant, 0.5}};
}

static gm_point turned_over(const gmf_plane *plane, gm_point point) {
    return plane->by_columns ? (gm_point){point.y, point.x} : point;
}

static gm_point in_cells(const gmf_plane *plane, gm_point point) {
    gm_point size = turned_over(plane, plane->tile_size);
    gm_point corner = turned_over(plane, (gm_point){(double)plane->left, (double)plane->top});
    point = turned_over(plane, point);
    gm_point cell = {point.x / size.x, point.y / size.y};
    if (plane->projection == GMF_ISOMETRIC) cell = (gm_point){cell.y + cell.x, cell.y - cell.x};
    if (plane->projection == GMF_STAGGERED) {
        double pitch = (size.y + plane->side) / 2;
        cell.y = (point.y - (size.y - pitch) / 2) / pitch;
    }
    return (gm_point){rounded(cell.x - corner.x), rounded(cell.y - corner.y)};
}

static gm_point extent_of(const gmf_plane *plane) {
    return turned_over(plane, (gm_point){(double)plane->width, (double)plane->height});
}

static double shift_of(const gmf_plane *plane, double line) {
    double own = line + (double)(plane->by_columns ? plane->left : plane->top);
    return plane->projection == GMF_STAGGERED && (fmod(own, 2) == 0) == plane->even ? 0.5 : 0;
}

static bool cell_at(const gmf_plane *plane, gm_point point, gm_cell *cell) {
    gm_point best = {floor(point.x), floor(point.y)};
    double least = INFINITY;
    for (int i = -1; plane->projection == GMF_STAGGERED && i <= 1; i++) {
        double line = floor(point.y) + i;
        double along = point.x - shift_of(plane, line);
        double height = turned_over(plane, plane->tile_size).y;
        double dx = along - floor(along) - 0.5;
        double dy = (point.y - line - 0.5) * (height + plane->side) / (2 * height);
        if (dx * dx + dy * dy >= least) continue;
        least = dx * dx + dy * dy;
        best = (gm_point){floor(along), line};
    }
    best = turned_over(plane, best);
    if (!(best.x >= 0 && best.x < (double)plane->width && best.y >= 0 &&
          best.y < (double)plane->height))
        return false;
    *cell = (gm_cell){(int32_t)best.x, (int32_t)best.y};
    return true;
}

bool gmf_plane_cell(const gmf_plane *plane, gm_point point, gm_cell *cell) {
    return plane->tile_size.x > 0 && plane->tile_size.y > 0 &&
           cell_at(plane, in_cells(plane, point), cell);
}

/* ---- Scanning ---- */

typedef struct scan {
    gmf_reader *reader;
    gmf_plane *plane;
    gmf_shape shape; /* in cells */
    uint8_t flags;
    double slope; /* of the upright lines of centres: how far x moves from one line to the next */
    bool covered; /* anything, on the map or off it */
} scan;

/* A line along the map's own top or left edge blocks nothing. */
static void cover(scan *self, gm_point point) {
    gm_cell cell;
    if (point.x != 0 && point.y != 0 && cell_at(self->plane, point, &cell))
        self->plane->flags[cell.y * self->plane->width + cell.x] |= self->flags;
    self->covered = true;
}

/* How far an upright line of centres lies from its x + 0.5, at a height. */
static double lean(const scan *self, double y) {
    return self->slope ? self->slope * (y - 0.5) + shift_of(self->plane, 0) : 0;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Where the outline crosses the line y = at, or the `upright` one at x = at, in order. */
static size_t find_crossings(scan *self, double at, bool upright) {
    const gm_point *points = self->shape.points;
    size_t count = 0;
    for (size_t i = self->shape.open; i < self->shape.count; i++) {
        gm_point a = points[(i ? i : self->shape.count) - 1];
        gm_point b = points[i];
        if (upright) {
            a = (gm_point){a.y, a.x - lean(self, a.y)};
            b = (gm_point){b.y, b.x - lean(self, b.y)};
        }
        if ((a.y <= at) != (b.y <= at))
            self->plane->crossings[count++] = rounded(a.x + (b.x - a.x) * (at - a.y) / (b.y - a.y));
    }
    qsort(self->plane->crossings, count, sizeof(double), ascending);
    return count;
}

static bool spend(scan *self, double work) {
    self->plane->work += (uint64_t)work;
    return self->plane->work <= GM_MAX_CELLS / 4 ||
           GMF_TOO_LARGE(self->reader,
                         "the shapes together pass the limit of %d cells covered, or a quarter as "
                         "many edges crossed",
                         GM_MAX_CELLS);
}

static bool scan_line(scan *self, double at, bool upright) {
    const gmf_plane *plane = self->plane;
    if (!spend(self, (double)self->shape.count)) return false;
    size_t count = find_crossings(self, at, upright);
    size_t step = self->shape.open ? 1 : 2;
    double centre = 0.5 + (upright ? 0 : shift_of(plane, floor(at)));
    for (size_t i = 0; i + step <= count; i += step) {
        double from = plane->crossings[i];
        double to = plane->crossings[i + step - 1];
        double first = ceil(from - centre);
        double end = ceil(to - centre);
        double middle = (from + to) / 2;
        if (first >= end)
            cover(self,
                  upright ? (gm_point){at + lean(self, middle), middle} : (gm_point){middle, at});
        self->covered = true;
        first = fmax(first, 0);
        end = fmin(end, extent_of(plane).x);
        if (upright || first >= end) continue;
        if (!spend(self, (end - first) / 4)) return false;
        int64_t along = plane->by_columns ? plane->width : 1;
        uint8_t *line = plane->flags + (int64_t)at * (plane->by_columns ? 1 : plane->width);
        for (int64_t x = (int64_t)first; x < (int64_t)end; x++) line[x * along] |= self->flags;
    }
    return true;
}

/* Scans the lines of centres between `low` and `high`, of those from `first` up to `end`. */
static bool scan_lines(scan *self, double low, double high, double first, double end,
                       bool upright) {
    low = ceil(low - 0.5);
    high = ceil(high - 0.5);
    /* A line of centres that is off the map crosses it too. */
    self->covered |= low < high && !self->slope;
    for (int64_t line = (int64_t)fmax(low, first); (double)line < fmin(high, end); line++)
        if (!scan_line(self, (double)line + 0.5, upright)) return false;
    return true;
}

/* Staggered cells meet their neighbours along two slopes, and square ones along none. */
static bool scan_across(scan *self, gm_point low, gm_point high) {
    gm_point extent = extent_of(self->plane);
    if (self->plane->projection != GMF_STAGGERED)
        return scan_lines(self, low.x, high.x, 0, extent.x, true);
    for (int side = -1; side <= 1; side += 2) {
        self->slope = side / 2.0;
        double above = lean(self, low.y);
        double below = lean(self, high.y);
        if (!scan_lines(self, low.x - fmax(above, below), high.x - fmin(above, below), -extent.y,
                        extent.x + extent.y, true))
            return false;
    }
    return true;
}

bool gmf_lay_shape(gmf_reader *reader, gmf_plane *plane, gmf_shape shape, gmf_affine place,
                   unsigned flags) {
    if (!shape.count) return true;
    if (!(plane->tile_size.x > 0 && plane->tile_size.y > 0))
        return GMF_FAIL(reader, "tilewidth and tileheight must be above 0");
    plane->points =
        gmf_grow(reader, plane->points, &plane->point_capacity, shape.count, sizeof(gm_point));
    if (!plane->points || !gmf_plane_flags(reader, plane)) return false;
    plane->crossings =
        gmf_grow(reader, plane->crossings, &plane->crossing_capacity, shape.count, sizeof(double));
    scan self = {reader, plane, {plane->points, shape.count, shape.open}, (uint8_t)flags, 0, false};
    if (!plane->crossings || !spend(&self, (double)shape.count + 8)) return false;
    gm_point low = {INFINITY, INFINITY};
    gm_point high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < shape.count; i++) {
        gm_point point = plane->points[i] = in_cells(plane, gmf_apply(place, shape.points[i]));
        if (!(fabs(point.x) < 1e15 && fabs(point.y) < 1e15))
            return GMF_FAIL(reader, "a shape reaches further than 1e15 cells");
        low = (gm_point){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (gm_point){fmax(high.x, point.x), fmax(high.y, point.y)};
    }
    if (!scan_lines(&self, low.y, high.y, 0, extent_of(plane).y, false) ||
        !scan_across(&self, low, high))
        return false;
    if (!self.covered) cover(&self, (gm_point){(low.x + high.x) / 2, (low.y + high.y) / 2});
    return true;
}
