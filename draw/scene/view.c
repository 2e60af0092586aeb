#include "scene/view.h"

#include "common/motion.h"

#include <math.h>

#define HEX_RADIUS 0.57735026919 /* to a corner, in cells */
#define HEX_ROW (1.5 * HEX_RADIUS)

/* Hexagons in staggered columns are those in staggered rows, with x and y swapped. */
static bool in_columns(const gmd_view *view) {
    return view->hex == GMI_ODD_COLUMNS_SHIFTED || view->hex == GMI_EVEN_COLUMNS_SHIFTED;
}

gmd_box gmd_view_box(const gmd_view *view) {
    double size[] = {view->area.width, view->area.height};
    bool swapped = in_columns(view);
    if (view->hex) {
        size[swapped] += 0.5;
        size[!swapped] = (size[!swapped] - 1) * HEX_ROW + 2 * HEX_RADIUS;
    }
    return (gmd_box){view->corner.x, view->corner.y, size[0] * view->cell, size[1] * view->cell};
}

gmd_point gmd_centre(const gmd_view *view, int64_t x, int64_t y) {
    double at[] = {(double)(x - view->area.x) + 0.5, (double)(y - view->area.y) + 0.5};
    if (view->hex) {
        bool swapped = in_columns(view), odd = (swapped ? x : y) % 2 != 0;
        if (odd == (view->hex == GMI_ODD_ROWS_SHIFTED || view->hex == GMI_ODD_COLUMNS_SHIFTED))
            at[swapped] += 0.5;
        at[!swapped] = (at[!swapped] - 0.5) * HEX_ROW + HEX_RADIUS;
    }
    return gmd_offset(view->corner, at[0] * view->cell, at[1] * view->cell);
}

/* A curve of few points is made of long arcs, each of which takes several lines to draw. */
static size_t lines_an_arc(const gm_move *move) {
    return 1 + 12 / (move->curve_count + 1);
}

size_t gmd_curve_points(const gm_move *move) {
    return move->curve_count ? (move->curve_count + 1) * lines_an_arc(move) - 1 : 0;
}

gmd_point gmd_on_move(const gmd_view *view, const gm_piece *piece, const gm_move *move,
                      gm_place from, size_t index) {
    size_t lines = lines_an_arc(move), arc = (index + 1) / lines;
    gm_curve_point first = {0, 0, gm_piece_pose(piece, (size_t)move->from)->angle};
    gm_curve_point last = {move->dx, move->dy, gm_piece_pose(piece, (size_t)move->to)->angle};
    gm_curve_point at = gmi_motion_at(arc ? move->curve[arc - 1] : first,
                                      arc < move->curve_count ? move->curve[arc] : last,
                                      (double)((index + 1) % lines) / (double)lines);
    return gmd_offset(gmd_centre(view, from.x, from.y), at.x * view->cell, at.y * view->cell);
}

bool gmd_in_view(const gmd_view *view, gmd_point at, double margin) {
    gmd_box box = gmd_view_box(view);
    return at.x >= box.x - margin && at.x <= box.x + box.width + margin && at.y >= box.y - margin &&
           at.y <= box.y + box.height + margin;
}

void gmd_cell_shape(const gmd_view *view, int64_t x, int64_t y, double inset) {
    gmd_point at = gmd_centre(view, x, y);
    double half = view->cell / 2 - inset;
    if (view->hex)
        gmd_polygon(view->figure, at, 2 * half * HEX_RADIUS, 6, in_columns(view) ? 0 : 0.25);
    else
        gmd_rectangle(view->figure, (gmd_box){at.x - half, at.y - half, 2 * half, 2 * half});
}

void gmd_grid_lines(const gmd_view *view) {
    if (view->cell < 8) return;
    gm_rect area = view->area;
    gmd_box box = gmd_view_box(view);
    gmd_path(view->figure, (gmd_style){view->hex ? gmd_faded(GMD_WHITE, 0) : 0, GMD_GRID_LINE, 1});
    if (view->hex) {
        for (int32_t y = area.y; y < area.y + area.height; y++)
            for (int32_t x = area.x; x < area.x + area.width; x++) gmd_cell_shape(view, x, y, 0);
        return;
    }
    for (int32_t x = 0; x <= area.width; x++) {
        gmd_point top = gmd_offset(view->corner, x * view->cell, 0);
        gmd_segment(view->figure, top, gmd_offset(top, 0, box.height));
    }
    for (int32_t y = 0; y <= area.height; y++) {
        gmd_point left = gmd_offset(view->corner, 0, y * view->cell);
        gmd_segment(view->figure, left, gmd_offset(left, box.width, 0));
    }
}

gm_rect gmd_cell_bounds(const gm_cell *cells, size_t count) {
    gm_cell low = cells[0], high = cells[0];
    for (size_t i = 1; i < count; i++) {
        if (cells[i].x < low.x) low.x = cells[i].x;
        if (cells[i].y < low.y) low.y = cells[i].y;
        if (cells[i].x > high.x) high.x = cells[i].x;
        if (cells[i].y > high.y) high.y = cells[i].y;
    }
    return (gm_rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

/* Cells as flags, with an empty border all round. */
typedef struct stencil {
    uint8_t *flags;
    int64_t left, top, width, height;
} stencil;

enum { COVERED = 1, TOP_TRACED = 2, LARGEST_STENCIL = 1 << 20 };

static uint8_t *flags_at(const stencil *cells, int64_t x, int64_t y) {
    return &cells->flags[(y - cells->top) * cells->width + (x - cells->left)];
}

/* Walks one loop of the boundary with the cells on its right, from the top edge of x,y. Outer
 * loops run clockwise and holes the other way, which is what a fill needs. */
static void trace_loop(const gmd_view *view, const stencil *cells, int64_t x, int64_t y,
                       double inset) {
    const int64_t first_x = x, first_y = y;
    int dx = 1, dy = 0;
    bool started = false;
    do {
        if (dx == 1) *flags_at(cells, x, y) |= TOP_TRACED;
        int left_x = dy, left_y = -dx;
        bool ahead = *flags_at(cells, x + dx, y + dy) & COVERED;
        if (ahead && !(*flags_at(cells, x + dx + left_x, y + dy + left_y) & COVERED)) {
            x += dx;
            y += dy;
            continue;
        }
        double out = view->cell / 2 - inset, on = ahead ? view->cell / 2 + inset : out;
        gmd_point corner =
            gmd_offset(gmd_centre(view, x, y), dx * on + left_x * out, dy * on + left_y * out);
        (started ? gmd_line_to : gmd_move_to)(view->figure, corner);
        started = true;
        if (ahead) {
            x += dx + left_x;
            y += dy + left_y;
        }
        dx = ahead ? left_x : -left_x;
        dy = ahead ? left_y : -left_y;
    } while (x != first_x || y != first_y || dx != 1);
}

static stencil stencil_around(const gmd_patch *patches, size_t count) {
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (const gmd_patch *patch = patches; patch < patches + count; patch++) {
        if (patch->count == 0) continue;
        gm_rect bounds = gmd_cell_bounds(patch->cells, patch->count);
        double x = (double)patch->at.x + bounds.x, y = (double)patch->at.y + bounds.y;
        left = fmin(left, x - 1);
        top = fmin(top, y - 1);
        right = fmax(right, x + bounds.width + 1);
        bottom = fmax(bottom, y + bounds.height + 1);
    }
    if (left > right) return (stencil){0};
    return (stencil){NULL, (int64_t)left, (int64_t)top, (int64_t)(right - left),
                     (int64_t)(bottom - top)};
}

void gmd_outline(const gmd_view *view, const gmd_patch *patches, size_t count, double inset) {
    stencil cells = stencil_around(patches, count);
    if (!view->hex && cells.width * cells.height <= LARGEST_STENCIL)
        cells.flags =
            gmi_memory_take(view->figure->memory, (size_t)(cells.width * cells.height), 1);
    for (const gmd_patch *patch = patches; patch < patches + count; patch++) {
        for (const gm_cell *cell = patch->cells; cell != patch->cells + patch->count; cell++) {
            int64_t x = (int64_t)patch->at.x + cell->x, y = (int64_t)patch->at.y + cell->y;
            if (cells.flags)
                *flags_at(&cells, x, y) = COVERED;
            else
                gmd_cell_shape(view, x, y, inset);
        }
    }
    for (int64_t y = cells.top + 1; cells.flags && y < cells.top + cells.height; y++)
        for (int64_t x = cells.left; x < cells.left + cells.width; x++)
            if (*flags_at(&cells, x, y) == COVERED && !*flags_at(&cells, x, y - 1))
                trace_loop(view, &cells, x, y, inset);
    gmi_release(&view->figure->memory->allocator, cells.flags);
}

static gmd_point middle(const gmd_view *view, const gm_pose *pose, gm_place place) {
    gmd_point sum = {0, 0};
    for (size_t i = 0; i < pose->cell_count; i++) {
        gm_cell cell = pose->cells[i];
        gmd_point at = gmd_centre(view, (int64_t)place.x + cell.x, (int64_t)place.y + cell.y);
        sum = gmd_offset(sum, at.x, at.y);
    }
    return (gmd_point){sum.x / (double)pose->cell_count, sum.y / (double)pose->cell_count};
}

gmd_point gmd_anchor(const gmd_view *view, const gm_piece *piece, gm_place place) {
    const gm_pose *pose = gm_piece_pose(piece, (size_t)place.pose);
    return pose->anchored ? gmd_centre(view, place.x, place.y) : middle(view, pose, place);
}

gmd_point gmd_heading(double angle) {
    return (gmd_point){cos(angle * GMD_PI / 180), -sin(angle * GMD_PI / 180)};
}

/* The chevron sits toward the front, clear of the route and of the marks at the middle. */
static void show_facing(const gmd_view *view, const gm_pose *pose, gm_place place,
                        gmd_colour colour) {
    gmd_point ahead = gmd_heading(pose->angle), centre = middle(view, pose, place);
    double front = 0, side = 0;
    for (size_t i = 0; i < pose->cell_count; i++) {
        gm_cell cell = pose->cells[i];
        gmd_point off = gmd_toward(
            centre, gmd_centre(view, (int64_t)place.x + cell.x, (int64_t)place.y + cell.y));
        front = fmax(front, off.x * ahead.x + off.y * ahead.y);
        side = fmax(side, fabs(off.x * ahead.y - off.y * ahead.x));
    }
    double size = 0.4 * (fmin(front, side) + view->cell / 2);
    double forward = fmax(0, front + view->cell / 2 - 2.5 * size * (front > 0 ? 0.6 : 1));
    if (size < 2) return;
    gmd_path(view->figure, (gmd_style){0, colour, fmin(fmax(size / 2.5, 1), 3)});
    gmd_chevron(view->figure, gmd_offset(centre, ahead.x * forward, ahead.y * forward), ahead,
                size);
}

void gmd_body(const gmd_view *view, const gm_piece *piece, gm_place place, gmd_colour colour,
              gmd_look look) {
    bool solid = look == GMD_SOLID;
    const gm_pose *pose = gm_piece_pose(piece, (size_t)place.pose);
    gmd_style ghost = {gmd_faded(colour, look == GMD_GHOST ? 0.14 : 0), gmd_faded(colour, 0.6), 1};
    gmd_style filled = {colour, colour, view->cell * 0.2};
    gmd_path(view->figure, solid ? filled : ghost);
    gmd_outline(view, &(gmd_patch){pose->cells, pose->cell_count, place}, 1,
                view->cell * (solid ? 0.19 : 0.11));
    if (pose->has_angle) show_facing(view, pose, place, solid ? GMD_WHITE : ghost.stroke);
}
